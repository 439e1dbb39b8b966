// Package preview is the exchange between the importer and its user. A File comes out of an import:
// its own grid or quoted lines, and the questions that it raises. Answers go into the next.
package preview

import (
	"fmt"
	"maps"
	"strconv"

	"github.com/corehours/corehours/calc/result"
)

// Answers are what the user says about a file, by what each is about.
type Answers map[string]string

// The keys of the answers about a whole file. Each is also a flag of the command.
const (
	Encoding  = "encoding"  // a label such as "shift_jis"
	Sheet     = "sheet"     // one of File.Sheets
	Decimal   = "decimal"   // the mark before a fraction: "." or ","
	Partition = "partition" // for the rows that name none
	Totals    = "totals"    // "ours" or "printed": which to go by where they differ
	Blanks    = "blanks"    // "above" or "default": what an empty cell under a filled one means
	Marks     = "marks"     // "notes" or "powers": what a raised digit is
)

// OfColumn, and then a heading or a ColumnID, is the key of a column's meaning: "runs",
// "time:min" or Ignore. OfRow, and then a line, is that of Keep, Skip or Factor.
const (
	OfColumn, OfRow    = "column ", "row "
	Ignore             = "ignore"
	Keep, Skip, Factor = "keep", "skip", "factor"
)

// ColumnID names the column at an index, counted from 0, whatever its heading: "#1".
func ColumnID(index int) string { return "#" + strconv.Itoa(index+1) }

// ColumnKey is the key of the answer about the column at an index.
func ColumnKey(index int) string { return OfColumn + ColumnID(index) }

// RowKey is the key of the answer about the row on a line.
func RowKey(line int) string { return OfRow + strconv.Itoa(line) }

// With returns the answers with later ones laid over them.
func (a Answers) With(later Answers) Answers {
	all := Answers{}
	maps.Copy(all, a)
	maps.Copy(all, later)
	return all
}

// A File is how a file was read. Only a table has columns and rows.
type File struct {
	// Encoding is set where the file is not plainly Unicode.
	Encoding string
	// Sheets are a workbook's sheets or a document's tables, and Sheet the one that was read.
	Sheets []string
	Sheet  string

	// Transposed says that the headings run down the side, so that a Row is a column of the file,
	// and its Line that column's number.
	Transposed bool

	Columns []Column
	Rows    []Row
	Quotes  []Quote
	// Meanings are the keys that a column may have, and Partitions the answers to Partition.
	Meanings, Partitions []result.Choice
	Questions            []Question
}

// Blocked gives the first question that withholds the plan, or nil.
func (f *File) Blocked() *Question {
	for i, q := range f.Questions {
		if q.Blocks {
			return &f.Questions[i]
		}
	}
	return nil
}

// A Column is one that has a heading or a cell.
type Column struct {
	Index   int
	Heading string
	// Key is empty where the column's meaning is a question.
	Key, Unit string
	Units     []result.Choice
}

// A Row has a cell for each of File.Columns. In a workbook its Line is the row's number.
type Row struct {
	Line    int
	Cells   []string
	Counted bool
	// Note says in a few words why the row is left out.
	Note string
}

// A Quote is a line of a file, and what it gave.
type Quote struct {
	File       string
	Line       int
	Text, Gave string
}

// A Question is a doubt about a cell, a row, a column or the whole file.
type Question struct {
	// Line is that of a row or of the header, or 0. Column is a Column's Index, or −1.
	Line, Column int
	Transposed   bool // as in File
	Message      string
	// Blocks says that there is no plan until this is settled. Otherwise the first option holds.
	Blocks  bool
	Options []Option
}

// Error is the message with its line. A question that blocks is the error of its import.
func (q *Question) Error() string {
	switch {
	case q.Line == 0:
		return q.Message
	case q.Transposed:
		return fmt.Sprintf("Column %d: %s", q.Line, q.Message)
	}
	return fmt.Sprintf("Line %d: %s", q.Line, q.Message)
}

// An Option is one way to settle a question.
type Option struct {
	Label   string
	Answers Answers
}

// Encodings lists the usual answers to Encoding. Any label of the WHATWG standard works.
func Encodings() []result.Choice {
	return []result.Choice{
		{Value: "utf-8", Label: "Unicode (UTF-8)"},
		{Value: "utf-16le", Label: "Unicode (UTF-16)"},
		{Value: "windows-1252", Label: "Western (Windows-1252)"},
		{Value: "shift_jis", Label: "Japanese (Shift-JIS)"},
		{Value: "euc-jp", Label: "Japanese (EUC-JP)"},
		{Value: "gb18030", Label: "Chinese (GB 18030)"},
		{Value: "big5", Label: "Chinese (Big5)"},
		{Value: "euc-kr", Label: "Korean (EUC-KR)"},
		{Value: "windows-1250", Label: "Central European (Windows-1250)"},
		{Value: "windows-1251", Label: "Cyrillic (Windows-1251)"},
		{Value: "macintosh", Label: "Western (Mac Roman)"},
	}
}
