package result

import (
	"github.com/corehours/corehours/calc/exact"
)

// A Field is one input of the form, and how its text was read.
type Field struct {
	Key, Label  string
	Text        string // as typed; for a choice, the value in force
	Placeholder string // what an empty field means, or an example
	Reading     string // how Text was read, or a hint while it is empty
	Error       string
	Kind        FieldKind
	Choices     []Choice
	// Extra marks a field that one simple job does not need, so it is folded away while empty.
	Extra bool
	// Heading is a short Label for a table's column, the same in every row. Where it is empty, the
	// Label serves.
	Heading string
	// IsExample says that the Placeholder is an example, and not what an empty field means.
	IsExample bool
	Topic     Topic
	// Column is shared by row fields that exclude each other, so that a table can give them one.
	Column string
	// Question is set where Text has two readings.
	Question *Question
	Formula  *Formula
}

// A Topic says which side of a row a field is about.
type Topic int

// The topics.
const (
	OfJob     Topic = iota // what is run, and what it costs
	OfRequest              // where it stands in the request: machine, group, months
	OfWords                // what the writer says of it
)

// FieldKind says which control suits a field.
type FieldKind int

// The kinds of field. A Switch is on when its text is "1".
const (
	Number FieldKind = iota
	Words
	Lines
	Select
	Switch
	Prose // paragraphs, which wrap
)

// A Choice is one option of a Select field.
type Choice struct {
	Value, Label string
	// Unlisted keeps a rare option out of the menu until the extra fields are unfolded.
	Unlisted bool
	// Note describes a choice whose Value is a name that people use. The Label then has both.
	Note string
}

// A Question asks which of two or more readings a field's text has. Until one is
// Chosen the field is in error, and there is no total.
type Question struct {
	Prompt  string
	Answers []Answer
}

// An Answer is one reading. Text says it beyond doubt, and takes the place of the field's.
type Answer struct {
	Label, Text string
	Chosen      bool
}

// A Formula is a field's arithmetic for a spreadsheet, where it has names: 0.25*{Production}.
// Each name stands for its value in its own unit, and the Text comes to Value.
type Formula struct {
	Text  string
	Value exact.Num
}
