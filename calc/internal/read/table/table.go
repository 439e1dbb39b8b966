// Package table makes a plan of a table: jobs, the grid's node types, Wynton's contributions or
// its shares. Rows of cells go in, and a plan's rows come out, with a question wherever the table
// has two readings or does not come to its own total.
//
// A sheet is cut into tables (split.go). Each column gets a meaning (meanings.go), each cell an
// amount (cells.go) and each row a kind (rows.go, sums.go, margin.go). The rows that count become a
// plan's (fields.go, place.go). Whatever is unsure on the way, such as a remark, is a doubt, with
// its readings as answers. Once the plan is priced, it is checked against every printed total
// (check.go), and the sheet is read again under other answers, to settle the doubts or to explain a
// difference (reconcile.go).
package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
)

// A Reading is the tables of one sheet, under the user's answers so far.
type Reading struct {
	// Card is the open one, or nil. CardNamed finds another by its name as heading.Fold gives it.
	Card      *card.Card
	CardNamed func(name string) *card.Card
	// Price evaluates the plan of another reading.
	Price   func(*intake.Reading) result.Result
	Answers preview.Answers
	// Out and File are filled in even where a question blocks the plan.
	Out  *intake.Reading
	File *preview.File
	// Whole says that the sheet is our own export, which carries every setting of its plan.
	Whole bool

	vocabularies heading.Vocabularies
	sheet        tabular.Sheet
	tables       []*table
	// leftOut are the headers of the other tables, and prose the lines that are no table's rows.
	leftOut, prose []*row
	doubts         []preview.Question
	retries        int
}

// A table is a header and its rows. A later one's columns are numbered on from an earlier one's.
type table struct {
	*Reading
	// above are the lines over the header, of which the last is its title.
	above   []*row
	header  *row
	words   heading.Vocabulary
	columns []column // more than the header's, where a row is wider
	rows    []*row
	// decimal is the mark before a fraction, or "" if nothing shows which it is.
	decimal string
}

// A row is a record, and what became of it.
type row struct {
	tabular.Record
	// transposed says that it is a column of the file, whose number is its Line.
	transposed bool

	// Its cells as read: by key, and as numbers by column, with 0 where a cell holds none.
	fields  map[string]string
	amounts []exact.Num
	// total is the column of its own printed total, or −1.
	total int
	name  string
	label label

	kind rowKind
	// counted rows are those of the plan. The user's tick outranks the kind.
	counted bool
	// heads says that it is the sum of the rows under it.
	heads bool
	// isSplit says that it is the rest of the row above, in another budget.
	isSplit bool
	// section is the name of the row that heads it, such as "GPU jobs".
	section string
	// block is the line of the last row above it that does not count.
	block int
	// margin is the percentage that it adds, or that is added to it.
	margin exact.Num

	// The rest is what a counted row became. Its pool is as a link's keys end: ".gpu@lumi".
	planRow int
	pool    string
	job     *result.Job
	// isByTotal says that it is priced by its own total, which is then no check.
	isByTotal bool
	// confirmed says that a printed total agrees with its price.
	confirmed bool
}

func (r *row) text() string { return strings.Join(r.Filled(), " ") }

// Read reads the sheet that the user chose, or else the first with a header.
func (s *Reading) Read(sheets []tabular.Sheet) error {
	s.vocabularies = heading.NewVocabularies()
	if err := s.chooseSheet(sheets); err != nil {
		return err
	}
	defer s.show()
	return s.readSheet()
}

func (s *Reading) readSheet() error {
	rows, err := s.takeSettings(s.upright())
	if err = cmp.Or(err, s.findTables(rows), s.checkAnswers(rows)); err != nil {
		s.tables = nil
		return err
	}
	// Our export of an award with no jobs starts with its pace, and has only settings to read.
	if t := s.tables[0]; s.Whole && t.words.Kind == heading.Jobs && !t.has(sizeKeys...) &&
		!t.has(plankey.Cost) {
		s.Out.Kind, s.tables = "Corehours settings", nil
	}
	for _, t := range s.tables {
		t.settleColumns()
		t.findDecimalMark()
		switch t.Out.Kind = "table of node types"; t.words.Kind {
		case heading.Shares:
			return t.readShares()
		case heading.NodeTypes:
			t.Out.Set("site", "gridpp")
		case heading.Contributions:
			t.Out.Set("site", "wynton")
		default:
			t.Out.Kind = "table of jobs"
		}
		if t.hasColumnsNeeded() {
			t.classifyRows()
			t.splitBudgets()
			if err := t.addRows(); err != nil {
				return err
			}
		}
	}
	s.setContingency()
	return nil
}

func (s *Reading) chooseSheet(sheets []tabular.Sheet) error {
	wanted := s.Answers[preview.Sheet]
	if wanted != "" && sheets[0].Name == "" {
		return intake.Refuse(0, "Only a workbook has sheets. Choose among tables by their lines.")
	}
	var plans, others []tabular.Sheet
	var options []preview.Option
	for _, sheet := range sheets {
		s.File.Sheets = append(s.File.Sheets, sheet.Name)
		at, known := s.vocabularies.FindHeader(sheet.Records)
		if known && s.vocabularies.MayListJobs(sheet.Records[at].Cells) {
			label := sheet.Name
			if sheet.Hidden {
				label += ", which is hidden"
			}
			plans = append(plans, sheet)
			options = append(options, answer(label, preview.Sheet, sheet.Name))
		} else if sheet.Err != nil || len(sheet.Records) > 1 {
			others = append(others, sheet)
		}
	}
	sheets = slices.Concat(plans, others, sheets)
	at := slices.IndexFunc(sheets, func(sheet tabular.Sheet) bool {
		return wanted == "" || strings.EqualFold(sheet.Name, wanted)
	})
	switch {
	case at < 0:
		return intake.Refuse(0, "The file has no sheet %s. Choose %s.",
			phrase.Quote(wanted), phrase.OneOf(s.File.Sheets))
	case wanted == "" && len(plans) > 1:
		s.stop(&row{}, -1, "Several sheets hold a table, and one can be read.", options...)
	case wanted == "" && sheets[0].Hidden:
		s.stop(&row{}, -1, "The table is on the hidden sheet "+phrase.Quote(sheets[0].Name)+".",
			answer("read it", preview.Sheet, sheets[0].Name))
	}
	s.sheet, s.File.Sheet = sheets[at], sheets[at].Name
	if s.sheet.Err == nil && len(s.sheet.Records) == 0 {
		return intake.Refuse(0, "The table has no cells. Choose another sheet, or another file.")
	}
	return s.sheet.Err
}

// show puts the grid in the preview, less its empty columns.
func (s *Reading) show() {
	if s.tables == nil {
		return
	}
	s.File.Meanings = []result.Choice{{Value: preview.Ignore, Label: "Leave out"}}
	for _, key := range s.tables[0].words.Keys {
		choice := result.Choice{Value: key.Name, Label: heading.Label(key.Name)}
		s.File.Meanings = append(s.File.Meanings, choice)
	}
	rows := s.leftOut
	for at, t := range s.tables {
		// The tick of a later header is that of its whole table.
		if at > 0 || len(s.leftOut) > 0 && s.leftOut[0].Line < t.header.Line {
			rows = append(rows, t.header)
		}
		rows = append(rows, where(t.rows, func(r *row) bool { return !r.isSplit })...)
		for i, c := range t.columns {
			if c.title != "" || slices.ContainsFunc(t.rows,
				func(r *row) bool { return r.At(i) != "" }) {
				s.File.Columns = append(s.File.Columns, c.shown(i))
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b *row) int { return a.Line - b.Line })
	for _, r := range rows {
		shown := preview.Row{Line: r.Line, Counted: r.counted}
		for _, c := range s.File.Columns {
			shown.Cells = append(shown.Cells, r.At(c.Index))
		}
		if r.kind == foreignRow {
			clear(shown.Cells)
			copy(shown.Cells, []string{strings.Join(r.Filled(), ", ")})
		}
		if !r.counted {
			shown.Note = string(cmp.Or(r.kind, "Left out"))
		}
		s.File.Rows = append(s.File.Rows, shown)
	}
}
