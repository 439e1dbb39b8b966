// Package document is a proposal as a tree of headings, paragraphs, tables and charts.
//
// Package proposal composes the tree from a result. Package export prints it as a file, and the
// page draws it. Every text in it is plain and final: a printer escapes it and lays it out, and
// never words or rounds anything.
package document

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

// A Document is the resource section of a proposal.
type Document struct {
	Title  string
	Blocks []Block
	// Macros are the totals as the text prints them, for a format that can name them.
	Macros []Macro
	// Lacking is for the writer. The page lists it beside the document, and no format prints it.
	Lacking []Lack
}

// A Macro is a named text. Its Name is of ASCII letters, such as RequestGpu.
type Macro struct{ Name, Text string }

// A Lack is something that the writer has still to supply, in the field of a link key.
type Lack struct{ Key, Message string }

// A Block is a Heading, a Paragraph, a Table, a Chart or a Gantt.
type Block interface{ isBlock() }

func (Heading) isBlock()   {}
func (Paragraph) isBlock() {}
func (Table) isBlock()     {}
func (Chart) isBlock()     {}
func (Gantt) isBlock()     {}

// A Heading is of Level 1 under the document's title, and of Level 2 under one of those.
type Heading struct {
	Level int
	Text  string
}

// A Paragraph is its runs end to end, so they hold their own spaces. Spaces that meet, or that
// start or end a line, are dropped. One with no text is not printed.
type Paragraph struct{ Runs []Run }

// A Run is a stretch of a paragraph. In its Text, a new line breaks the line, and a blank line
// starts another paragraph.
type Run struct {
	Text   string
	Strong bool
	// Key is the link key of the field behind the text, to which the page leads: "runs.2".
	Key string
	// Prompt marks the writer's own words, which the page edits in place under Key, and is their
	// label there: "Introduction". Such a run is in the tree even while its Text is empty.
	Prompt string
	// URL is where the text links to.
	URL string
}

// A Table is whole, however wide or long. A printer splits it to fit its page.
type Table struct {
	ID, Title string
	Columns   []Column
	Rows      []Row
	// Notes go under the table in small type, such as how it is rounded and its source.
	Notes []string
}

// A Column is a table's heading. Numeric columns are right-aligned.
type Column struct {
	Title   string
	Numeric bool
}

// A Row has a cell for each column. In all but an Item, the first spans the empty ones after it.
type Row struct {
	Kind  RowKind
	Cells []Cell
}

// RowKind says what a row is to the rows around it.
type RowKind int

// The kinds of row.
const (
	Item     RowKind = iota
	Group            // names the items below it, in its first cell
	Subtotal         // a group's sum, or a line on the way to the Total, such as the contingency
	Total            // printed bold
)

// A Cell is printed as its Text.
type Cell struct {
	Text string
	// Key is the link key of the field behind it, to which the page leads.
	Key string
	// Value is the number before any rounding, if IsNumber, for a spreadsheet.
	Value    exact.Num
	IsNumber bool
}

// A Chart is lines over two axes of numbers, with no Bars or Categories. Its numbers should be in
// a table too.
type Chart struct{ result.Chart }

// A Gantt is a chart of when each piece of work runs.
type Gantt struct{ result.Gantt }
