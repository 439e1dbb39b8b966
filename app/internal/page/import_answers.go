package page

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/preview"
)

// answer takes a change to a menu or a tick, and shows it at once while the file is read again.
func (d *importDialog) answer(name, text string) {
	later := preview.Answers{}
	for _, key := range view.ImportMenus {
		if name == view.ImportMenu(key) {
			later[key] = text
		}
	}
	for i, c := range d.File.Columns {
		switch key := preview.ColumnKey(c.Index); {
		case name == view.ImportMeaning(c.Index) && text != "":
			d.File.Columns[i].Key, later[key] = text, text
		case name == view.ImportUnit(c.Index):
			d.File.Columns[i].Unit, later[key] = text, c.Key+":"+text
		}
	}
	for i, row := range d.File.Rows {
		if key := preview.RowKey(row.Line); name == view.ImportTick(row.Line) {
			d.File.Rows[i].Counted, later[key] = text != "", preview.Keep
			if text == "" {
				later[key] = preview.Skip
			}
		}
	}
	d.take(later, nil)
}

// choose takes the option that a button names as "question option".
func (d *importDialog) choose(arg string) {
	for i, question := range d.File.Questions {
		for j, option := range question.Options {
			if arg == fmt.Sprint(i, j) && !d.Busy {
				d.take(option.Answers, d.focusNext)
				return
			}
		}
	}
}

// take adds answers. Those about one sheet's columns and rows do not hold for another's.
func (d *importDialog) take(later preview.Answers, then func()) {
	if sheet := later[preview.Sheet]; sheet != "" && sheet != d.File.Sheet {
		d.Answers = preview.Answers{preview.Encoding: d.Answers[preview.Encoding]}
	}
	d.Answers = d.Answers.With(later)
	d.reread(then)
}

// focusNext goes to the next open question, since the button that was pressed has gone.
func (d *importDialog) focusNext() {
	switch next := slices.IndexFunc(d.File.Questions, func(q preview.Question) bool {
		return q.Blocks
	}); {
	case next >= 0:
		d.page.browser.Focus(view.ImportQuestion(next))
	case d.AddLeads:
		d.page.browser.Focus("import-add")
	case d.Kind != "":
		d.page.browser.Focus("import-replace")
	default:
		d.page.browser.Focus(view.FieldID("ui-paste"))
	}
}
