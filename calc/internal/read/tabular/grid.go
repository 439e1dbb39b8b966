package tabular

import (
	"strings"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A grid builds a sheet from markup, whose cells may span columns and rows.
type grid struct {
	Sheet
	row  Record
	line int
	// starts says that the next row of several cells is a table's first.
	starts bool
	// spans has, by column, how many more rows the cell above serves, and begun those of this row.
	spans, begun [mostColumns + 1]int
}

// addCell adds a cell. With a negative number of rows it spans those above.
func (g *grid) addCell(text string, columns, rows int) {
	at, last := len(g.row.Cells), len(g.Records)-1
	if at+max(columns, 1) > mostColumns {
		g.Err = tooLarge(g.line)
		return
	}
	if g.row.Line == 0 {
		// Rows are told apart by their lines, so two on one line count as two lines.
		if g.row.Line = g.line; last >= 0 {
			g.row.Line = max(g.line, g.Records[last].Line+1)
		}
	}
	g.row.Cells = append(append(g.row.Cells, text), make([]string, max(columns-1, 0))...)
	g.begun[at] = rows - 1
	for i := last; i > last+1+rows && i >= 0; i-- {
		g.Records[i].repeat(at, text)
	}
}

func (g *grid) endRow() {
	for column, rows := range g.spans {
		if len(g.row.Cells) == 0 {
			return
		} else if rows > 0 && len(g.Records) > 0 {
			g.row.repeat(column, g.Records[len(g.Records)-1].At(column))
		}
		g.spans[column], g.begun[column] = max(rows-1, g.begun[column]), 0
	}
	if g.starts && len(g.row.Filled()) > 1 {
		g.row.IsFirst, g.starts = true, false
	}
	if g.Err == nil {
		g.add(g.row)
	}
	g.row = Record{}
}

// repeat fills an empty cell with the text of one that spans it.
func (r *Record) repeat(column int, text string) {
	if r.At(column) == "" {
		r.Cells = append(r.Cells, make([]string, max(column+1-len(r.Cells), 0))...)
		r.Cells[column], r.Repeated = text, append(r.Repeated, column)
	}
}

// gather joins the rest of a file, with each line changed and in its place.
func gather(lines *intake.Lines, change func(string) string) (string, error) {
	var source strings.Builder
	written := 1
	for line := range lines.All() {
		if source.Len()+line.Number > intake.MaxTableBytes {
			return "", tooLarge(line.Number)
		}
		source.WriteString(strings.Repeat("\n", line.Number-written) + change(line.Text))
		written = line.Number
	}
	return source.String(), nil
}
