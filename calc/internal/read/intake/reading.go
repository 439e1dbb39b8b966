package intake

import (
	"errors"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/scenario"
)

// A Reading is what a reader made of a file.
type Reading struct {
	Kind string
	// Fields are the keys of no row. With "site" the file belongs to that calculator, whichever is
	// open.
	Fields map[string]string
	Rows   []scenario.Fields
	// RowLines has the line that each row came from.
	RowLines []int
	// Used has the link keys that say what the file's jobs have used of an allocation, where they
	// are jobs that ran.
	Used map[string]string
	// Unplaced counts the first rows, which name a partition that the card lacks and are left in
	// error for the user to mend.
	Unplaced int
	// LacksWork says that rows by speed have no work yet, which only the user knows.
	LacksWork bool
	// Foreign are the queues for which a file was refused. Another card may have them.
	Foreign []string
	// Ignored is what cannot change the answer. Whatever might is in Warnings.
	Understood, Ignored, Warnings []string
}

// Refuse makes the error for a line, or with line 0, for the whole file.
func Refuse(line int, format string, args ...any) error {
	return errors.New(at(line, format, args))
}

func at(line int, format string, args []any) string {
	message := fmt.Sprintf(format, args...)
	if line == 0 {
		return message
	}
	return fmt.Sprintf("Line %d: %s", line, message)
}

// Add appends a row, unless that would pass the limit.
func (r *Reading) Add(line int, texts map[string]string) error {
	if len(r.Rows) == scenario.MaxRows {
		return TooManyRows(line)
	}
	r.Rows, r.RowLines = append(r.Rows, scenario.NewFields(texts)), append(r.RowLines, line)
	return nil
}

// TooManyRows is the refusal of a row past the limit.
func TooManyRows(line int) error {
	return Refuse(line,
		"This row is past the limit of 1,000 rows. Split the file, or merge rows that are alike.")
}

// Set gives a key of no row its text.
func (r *Reading) Set(key, text string) {
	if r.Fields == nil {
		r.Fields = map[string]string{}
	}
	r.Fields[key] = text
}

// Say records something that was understood.
func (r *Reading) Say(line int, format string, args ...any) {
	note(&r.Understood, line, format, args)
}

// Ignore records something that was left out and cannot change the answer.
func (r *Reading) Ignore(line int, format string, args ...any) {
	note(&r.Ignored, line, format, args)
}

// Warn records something that the user should check.
func (r *Reading) Warn(line int, format string, args ...any) {
	note(&r.Warnings, line, format, args)
}

// note keeps a list short, whatever the file's length.
func note(list *[]string, line int, format string, args []any) {
	const most = 100
	if len(*list) == most {
		*list = append(*list, at(line, "There is more from here on, which is not listed.", nil))
	}
	if len(*list) < most {
		if message := at(line, format, args); !slices.Contains(*list, message) {
			*list = append(*list, message)
		}
	}
}
