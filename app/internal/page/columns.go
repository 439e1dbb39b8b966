package page

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// chooseLayout drops the columns that were picked for the last one, which would hide the new one's.
func (p *page) chooseLayout(id string) {
	if id == layout.Default {
		id = ""
	}
	next := p.withoutColumns()
	reshaped := !next.Equal(p.Scenario)
	if p.change(next.With(result.LayoutKey, id)) && reshaped {
		p.toast("The columns are now this form’s own. Undo brings yours back.")
	}
}

// withoutColumns is the scenario with its layout's own columns and headings.
func (p *page) withoutColumns() scenario.Scenario {
	next := p.Scenario
	for _, f := range p.Result.Proposal.Fields {
		if view.ShapesColumns(f) {
			next = next.With(f.Key, "")
		}
	}
	return next
}

// changeColumns moves the focus with the column, since the list's controls keep their places.
func (p *page) changeColumns(action, id string) {
	shown := p.Paper.ShownColumns()
	at, focus := slices.Index(shown, id), view.ButtonID(action, id)
	switch {
	case action == "add-column" && at < 0:
		// The last column is usually the total, and stays last.
		shown = slices.Insert(shown, max(len(shown)-1, 0), id)
		focus = view.FieldID(result.HeadingKey + id)
	case action == "remove-column" && at >= 0 && len(shown) > 1:
		shown = slices.Delete(shown, at, at+1)
		focus = view.ButtonID(action, shown[min(at, len(shown)-1)])
	case action == "column-up" && at > 0:
		shown[at-1], shown[at] = shown[at], shown[at-1]
	case action == "column-down" && at >= 0 && at+1 < len(shown):
		shown[at], shown[at+1] = shown[at+1], shown[at]
	default:
		return
	}
	// The list changes at once, so that the next press need not wait for the worker.
	columns := make([]task.Column, len(shown))
	for _, c := range p.Paper.Columns {
		place := slices.Index(shown, c.ID)
		if c.Shown = place >= 0; c.Shown {
			columns[place] = c
		} else {
			columns = append(columns, c)
		}
	}
	p.Paper.Columns = columns
	p.change(p.Scenario.With(result.ColumnsKey, strings.Join(shown, ",")))
	p.browser.Focus(focus)
}
