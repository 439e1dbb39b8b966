package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/preview"
)

// question is about a row's cell, or with column −1 about the row. The header stands for a column.
func question(r *row, column int, message string, options []preview.Option) preview.Question {
	return preview.Question{
		Line: r.Line, Transposed: r.transposed, Column: column, Message: message, Options: options,
	}
}

// assume raises a question whose first option holds until it is answered.
func (s *Reading) assume(r *row, column int, message string, options ...preview.Option) {
	s.add(question(r, column, message, options), false)
}

// stop raises a question that withholds the plan.
func (s *Reading) stop(r *row, column int, message string, options ...preview.Option) {
	s.add(question(r, column, message, options), true)
}

// doubt goes on with its first option, and withholds the plan unless the printed totals bear out
// that reading and no other.
func (s *Reading) doubt(r *row, column int, message string, options ...preview.Option) {
	if q := question(r, column, message, options); isNew(q, s.doubts) {
		s.doubts = append(s.doubts, q)
	}
}

func (s *Reading) add(q preview.Question, blocks bool) {
	q.Blocks, q.Options = blocks, slices.Clone(q.Options)
	for i, option := range q.Options {
		q.Options[i].Label = phrase.Capital(option.Label)
	}
	if isNew(q, s.File.Questions) || blocks && s.File.Blocked() == nil {
		s.File.Questions = append(s.File.Questions, q)
	}
}

// isNew keeps a list short, and asks once where the same answers would settle several cells.
func isNew(q preview.Question, asked []preview.Question) bool {
	const most = 100
	alike := func(a, b preview.Option) bool { return maps.Equal(a.Answers, b.Answers) }
	return len(asked) < most && !slices.ContainsFunc(asked, func(other preview.Question) bool {
		return other.Blocks == q.Blocks && q.Options != nil &&
			slices.EqualFunc(other.Options, q.Options, alike)
	})
}

// at puts a row's place before a message.
func (r *row) at(format string, args ...any) string {
	q := question(r, -1, fmt.Sprintf(format, args...), nil)
	return q.Error()
}

func (s *Reading) warn(r *row, format string, args ...any) {
	s.Out.Warn(0, "%s", r.at(format, args...))
}

// An option's label is a statement, so that it can also follow "They agree if".
func answer(label, key, text string) preview.Option {
	return preview.Option{Label: label, Answers: preview.Answers{key: text}}
}

var (
	printedTotals = answer("use the printed totals", preview.Totals, "printed")
	ourTotals     = answer("use what the rows come to", preview.Totals, "ours")
)

func (t *table) columnIs(i int, what, meaning string) preview.Option {
	return answer(t.name(i)+" is "+what, preview.ColumnKey(i), meaning)
}

func (t *table) leaveColumn(i int) preview.Option {
	return t.columnIs(i, "left out", preview.Ignore)
}

func (t *table) columnsAre(label, meaning string, is func(column) bool) preview.Option {
	option := preview.Option{Label: label, Answers: preview.Answers{}}
	for i, c := range t.columns {
		if is(c) {
			option.Answers[preview.ColumnKey(i)] = meaning
		}
	}
	return option
}

func rowsAre(label, text string, rows ...*row) preview.Option {
	option := preview.Option{Label: label, Answers: preview.Answers{}}
	for _, r := range rows {
		option.Answers[preview.RowKey(r.Line)] = text
	}
	return option
}

func onlyRow(label string, r *row, of []*row) preview.Option {
	option := rowsAre(label, preview.Skip, of...)
	option.Answers[preview.RowKey(r.Line)] = preview.Keep
	return option
}

func (r *row) quoted() string { return phrase.Quote(cmp.Or(r.Cells...)) }

func countRow(r *row) preview.Option { return rowsAre(r.quoted()+" counts", preview.Keep, r) }
func leaveRow(r *row) preview.Option { return rowsAre(r.quoted()+" is left out", preview.Skip, r) }

func (s *Reading) answerOf(r *row) string { return s.Answers[preview.RowKey(r.Line)] }

// refuseRow withholds the plan at a row that cannot be read. Its printed total may still serve.
func (t *table) refuseRow(r *row, column int, message string) {
	options := []preview.Option{leaveRow(r)}
	if r.total >= 0 && t.Answers[preview.Totals] != "printed" {
		options = append(options, printedTotals)
	}
	t.stop(r, column, message, options...)
}

func (s *Reading) checkAnswers(rows []*row) error {
	choices := map[string][]string{preview.Decimal: {".", ","}, preview.Totals: {"ours", "printed"},
		preview.Blanks: {"above", "default"}, preview.Marks: {"notes", "powers"}}
	for key, text := range s.Answers {
		line, isRow := strings.CutPrefix(key, preview.OfRow)
		starts := func(r *row) bool { return preview.RowKey(r.Line) == key }
		name, isColumn := strings.CutPrefix(key, preview.OfColumn)
		hasColumn := func(t *table) bool { return t.columnNamed(name) >= 0 }
		switch all := choices[key]; {
		case isRow && !slices.ContainsFunc(rows, starts):
			return fmt.Errorf("Line %s: No row of the table starts here. Check the number.", line)
		case isColumn && s.tables != nil && !slices.ContainsFunc(s.tables, hasColumn):
			return intake.Refuse(0, "The table has no column %s. Its headings are %s.",
				phrase.Quote(name), strings.Join(s.tables[0].header.Filled(), ", "))
		case all != nil && text != "" && !slices.Contains(all, text):
			return fmt.Errorf("%s is no answer for %s. Give “%s” or “%s”.",
				phrase.Quote(text), key, all[0], all[1])
		}
	}
	return nil
}
