// Package tabular cuts a file into rows of cells, and knows nothing of what they mean. Delimited
// or aligned text, Markdown, LaTeX, HTML or a workbook goes in, and a Sheet of records comes out.
package tabular

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/scenario"
)

// Beyond these, a file cannot be a table of 1,000 rows and its notes.
const (
	mostRecords = 5 * scenario.MaxRows
	mostColumns = 1000
	mostCells   = 500_000
)

// A Record is one row of a sheet, with no empty cells at its end.
type Record struct {
	Line  int
	Cells []string
	// Stored marks the cells that a workbook holds as numbers, whose point is a decimal one.
	Stored []bool
	// Uncut says that the cells do not line up with the header's, so the line is left in one piece.
	Uncut bool
	// IsFirst says that the markup starts a table with this row.
	IsFirst bool
	// Repeated are the columns whose cell is merged with the one above, and so is a copy of it.
	Repeated []int
	// Hidden says that a workbook hides the row, or filters it out.
	Hidden bool
}

// At gives a cell, which is empty if there is no such column.
func (r Record) At(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// IsStored reports whether a workbook holds the cell as a number.
func (r Record) IsStored(column int) bool { return column < len(r.Stored) && r.Stored[column] }

// Shifted gives the record with some empty cells before its first.
func (r Record) Shifted(by int) Record {
	r.Cells, r.Stored = append(make([]string, by), r.Cells...), append(make([]bool, by), r.Stored...)
	r.Repeated = slices.Clone(r.Repeated)
	for i := range r.Repeated {
		r.Repeated[i] += by
	}
	return r
}

// Filled gives the cells that are not empty.
func (r Record) Filled() []string {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" })
}

func (r Record) String() string { return phrase.Quote(strings.Join(r.Filled(), ", ")) }

// A Sheet is the records that are not empty, in order.
type Sheet struct {
	Name      string
	Separator string // of delimited text
	Records   []Record
	// Hidden says that a workbook hides the sheet.
	Hidden bool
	// Err is why the sheet could not be read. It matters only if this sheet is the one wanted.
	Err         error
	size, cells int
}

// Transposed gives a record for each column of some records, on lines numbered from the first
// one's.
func Transposed(records []Record) (columns []Record) {
	for i, r := range records {
		for at, cell := range r.Cells {
			if at == len(columns) {
				columns = append(columns, Record{Line: records[0].Line + at,
					Cells: make([]string, len(records)), Stored: make([]bool, len(records))})
			}
			columns[at].Cells[i], columns[at].Stored[i] = cell, r.IsStored(at)
		}
	}
	return slices.DeleteFunc(columns, func(r Record) bool { return len(r.Filled()) == 0 })
}

// add keeps a record, and reports false once the sheet is past a limit.
func (s *Sheet) add(r Record) bool {
	r.Cells = withoutEmptyEnd(r.Cells)
	s.size, s.cells = s.size+sizeOf(r.Cells), s.cells+len(r.Cells)
	switch {
	case len(r.Cells) == 0:
	case len(s.Records) == mostRecords:
		s.Err = intake.TooManyRows(s.Records[scenario.MaxRows+1].Line)
	case s.size > intake.MaxTableBytes || s.cells > mostCells || len(r.Cells) > mostColumns:
		s.Err = tooLarge(r.Line)
	default:
		r.Cells = slices.Clone(r.Cells)
		s.Records = append(s.Records, r)
	}
	return s.Err == nil
}

func sizeOf(cells []string) (size int) {
	for _, cell := range cells {
		size += len(cell)
	}
	return size
}

func tooLarge(line int) error {
	return intake.Refuse(line, "The table is past the limit of 1,000 columns, 500,000 cells "+
		"or 8 MiB of text. Remove the columns that are not needed.")
}

func withoutEmptyEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
