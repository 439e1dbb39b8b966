package intake

import (
	"encoding/csv"
	"errors"
	"regexp"
	"strings"
)

// encoding/csv takes a separator of one character, and trims the spaces before a quote only if
// that is no space itself.
const unitSeparator = "\x1f"

// People leave spaces after a closing quote, to line up their columns.
var padding = regexp.MustCompile(`" +(\x1f|$)`)

// Split gives a record's cells, trimmed and with CSV's quotes undone. closed is false if the text
// ends inside quotes.
func Split(text, separator string) (cells []string, closed bool) {
	if !strings.Contains(text, `"`) {
		return Trimmed(strings.Split(text, separator)), true
	}
	record := padding.ReplaceAllString(strings.ReplaceAll(text, separator, unitSeparator), `"$1`)
	cells, err := readCSV(record, false)
	if errors.Is(err, csv.ErrBareQuote) {
		cells, err = readCSV(record, true)
	}
	if err != nil {
		// Unless one is open, the quotes are no CSV's: in a paste, a cell may be `"big" run`.
		_, err = readCSV(record+`"`, false)
		return Trimmed(strings.Split(text, separator)), err != nil
	}
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, unitSeparator, separator)
	}
	return Trimmed(cells), true
}

func readCSV(record string, lazy bool) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(record))
	reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = rune(unitSeparator[0]), true, lazy
	return reader.Read()
}

// Trimmed takes the spaces off each cell, in place.
func Trimmed(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// Record is Split for the record that starts at line, and reads on while a quoted cell holds line
// breaks.
func (l *Lines) Record(line Line, separator string) ([]string, error) {
	const mostLines = 1100
	cells, closed := Split(line.Text, separator)
	for count, text, at := 0, line.Text, line.Number; !closed; count++ {
		next, ok := l.Next()
		if !ok || count == mostLines || len(text) > maxLine {
			return nil, errors.New(`A cell opens a quote (") that is never closed.`)
		}
		// A blank line ends a paragraph.
		text, at = text+strings.Repeat("\n", min(next.Number-at, 2))+next.Text, next.Number
		if strings.Count(next.Text, `"`)%2 == 1 {
			cells, closed = Split(text, separator)
		}
	}
	return cells, nil
}
