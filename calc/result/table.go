package result

import (
	"github.com/corehours/corehours/calc/exact"
)

// A Table is a titled grid of cells.
type Table struct {
	ID, Title string
	Columns   []Column
	Rows      []TableRow
}

// A Column is a table's heading. Numeric columns are right-aligned.
type Column struct {
	Title   string
	Numeric bool
}

// A TableRow is one line of a table. Strong marks a total or the line in force.
type TableRow struct {
	Cells  []Cell
	Strong bool
	Edit   *Edit
}

// A Cell holds text, or a number when IsNumber. A number with Text is displayed as that.
type Cell struct {
	Text     string
	Value    exact.Num
	IsNumber bool
	// Verbatim is what a file holds in place of text that is rounded, or that advises the writer.
	Verbatim string
	Figure   string // the name of the figure that the cell shows, if it is one
}

// TextCell makes a cell of text.
func TextCell(text string) Cell { return Cell{Text: text} }

// NumberCell makes a cell that shows a number as every figure is shown.
func NumberCell(n exact.Num) Cell { return Cell{Value: n, IsNumber: true} }

// GivenCell makes a cell of a number that the user gave. Its Text has every
// digit, so that an exported table reads back as the same scenario.
func GivenCell(n exact.Num) Cell { return Cell{Value: n, IsNumber: true, Text: n.Full()} }

// FigureCell makes a cell that shows a figure.
func FigureCell(f Figure) Cell { return Cell{Value: f.Value, IsNumber: true, Figure: f.Name} }

// String is the cell as it is displayed.
func (c Cell) String() string {
	if c.IsNumber && c.Text == "" {
		return c.Value.Text()
	}
	return c.Text
}

// Headings makes a table's columns: that many of text, and then numeric ones.
func Headings(textColumns int, titles ...string) []Column {
	columns := make([]Column, len(titles))
	for i, title := range titles {
		columns[i] = Column{Title: title, Numeric: i >= textColumns}
	}
	return columns
}

// Line makes a table row of a label and numbers.
func Line(label string, numbers ...exact.Num) TableRow {
	cells := make([]Cell, 1, 1+len(numbers))
	cells[0] = TextCell(label)
	for _, n := range numbers {
		cells = append(cells, NumberCell(n))
	}
	return TableRow{Cells: cells}
}

// Short is the cell as the screen shows it.
func (c Cell) Short() string {
	if c.IsNumber && c.Text == "" {
		return c.Value.Short()
	}
	return c.Text
}
