package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// Widths in digits: of a line at 1280 px without its buttons, of a cell's padding, and of the
// widest cell.
const lineRoom, cellPadding, widestCell = 136, 2, 28

// A column is a field that the rows show on their lines. The others are in the row once it is
// opened.
type column struct {
	id, heading, class string
	kind               result.FieldKind
	need               need
	width              int
	// main says that some row is priced by the field. To the other rows it is then a detail.
	main bool
}

// A need says how much a field has to have a column. The lowest come first, while there is room.
type need int

const (
	essential need = iota // it names the row, or the row is priced by it
	askedBySection
	extraWithText
	mainButEmpty
	unneeded
)

// columnOf lets fields of which a row has only one share a column.
func columnOf(f *result.Field) string { return cmp.Or(f.Column, f.Key) }

// isDetail reports whether a field stays off its row's line, whatever it holds.
func isDetail(f *result.Field) bool {
	return f.Key == calc.WayKey || f.Key == calc.GroupKey || f.Topic == result.OfWords
}

// isRowName reports whether a row's key names it. A grid's rows are named by their type.
func isRowName(key string) bool { return key == calc.NameKey || key == "type" }

// in gives a row's field in this column, or nil.
func (c column) in(row *result.Row) *result.Field {
	for at := range row.Fields {
		if f := &row.Fields[at]; columnOf(f) == c.id {
			return f
		}
	}
	return nil
}

// onLine gives the field that a row's line has in a column, or nil. Most empty ones are left out,
// since their boxes would crowd out what the line says.
func (s *State) onLine(c column, row int) *result.Field {
	f := c.in(&s.Result.Rows[row])
	if f != nil && f.Extra && c.main && f.Text == "" && row != s.OpenRow &&
		!s.Touched[scenario.Key(f.Key, row)] {
		return nil
	}
	return f
}

// headingOf is a field's label in a table.
func headingOf(f *result.Field) string { return cmp.Or(f.Heading, f.Label) }

// fitColumns gives some rows the columns that they need most, within the room.
func (s *State) fitColumns(rows []int, room int) []column {
	all := s.measured(s.everyColumn(rows), rows)
	for n := essential; n < unneeded; n++ {
		for at := range all {
			switch c := &all[at]; {
			case c.need != n:
			case n == essential || n == askedBySection || c.width+cellPadding <= room:
				room -= c.width + cellPadding
			default:
				c.need = unneeded
			}
		}
	}
	return slices.DeleteFunc(all, func(c column) bool { return c.need == unneeded })
}

// everyColumn merges the rows' fields, keeping the order of each row's.
func (s *State) everyColumn(rows []int) []column {
	var columns []column
	var asked []string
	for _, section := range s.sectionsOf(PlanView) {
		if s.Folds[section.ID] {
			asked = append(asked, section.RowKeys...)
		}
	}
	headings := map[string][]string{}
	for _, i := range rows {
		next, fields := 0, s.Result.Rows[i].Fields
		for n := range fields {
			f := &fields[n]
			id := columnOf(f)
			at := slices.IndexFunc(columns, func(c column) bool { return c.id == id })
			if at < 0 {
				at = next
				columns = slices.Insert(columns, at, column{id: id, kind: f.Kind, need: unneeded})
			}
			next = max(next, at+1)
			columns[at].need = min(columns[at].need, s.needOf(f, i, asked))
			columns[at].main = columns[at].main || !f.Extra
			if heading := headingOf(f); !slices.Contains(headings[id], heading) {
				headings[id] = append(headings[id], heading)
			}
		}
	}
	for at := range columns {
		columns[at].heading = joinHeadings(headings[columns[at].id])
	}
	// The machine settles what the other fields mean, so it comes before them.
	if at := slices.IndexFunc(columns, func(c column) bool { return c.id == calc.OnKey }); at > 1 {
		machine := columns[at]
		columns = slices.Insert(slices.Delete(columns, at, at+1), 1, machine)
	}
	return slices.DeleteFunc(columns, func(c column) bool { return c.need == unneeded })
}

func (s *State) needOf(f *result.Field, row int, asked []string) need {
	hasText := s.Scenario.Rows[row].Get(f.Key) != ""
	switch {
	case isDetail(f) || f.Key == calc.OptionalKey:
		return unneeded
	case f.Key == calc.OnKey && len(s.Result.Machines) > 1:
		return essential
	case isRowName(f.Key) ||
		!f.Extra && (hasText || f.Error != "" || f.Key == "runs"):
		return essential
	case slices.Contains(asked, f.Key):
		return askedBySection
	case hasText && row != s.OpenRow:
		return extraWithText
	case !f.Extra && (f.Kind == result.Select || row == s.NewRow):
		return mainButEmpty
	}
	return unneeded
}

// joinHeadings heads a shared column: "Time, Speed or Cost".
func joinHeadings(headings []string) string {
	last := len(headings) - 1
	if last == 0 {
		return headings[0]
	}
	return strings.Join(headings[:last], ", ") + " or " + headings[last]
}

// measured widens each column to its text.
func (s *State) measured(columns []column, rows []int) []column {
	const least, leastName, optionalMark = 6, 14, 7
	for at := range columns {
		c := &columns[at]
		width := max(least, c.width)
		if isRowName(c.id) {
			width = max(width, leastName)
		}
		for _, i := range rows {
			if f := c.in(&s.Result.Rows[i]); f != nil {
				own := textWidth(s.inCell(*f, i))
				if isRowName(c.id) && s.Result.Rows[i].Optional {
					own += optionalMark
				}
				width = max(width, own)
			}
		}
		c.width = roundWidth(min(width, widestCell))
		c.class = c.classAt(c.width)
	}
	return columns
}

// inCell gives a field as the table draws it. Hints and examples are only for a row that is being
// filled in.
func (s *State) inCell(f result.Field, row int) result.Field {
	if f.Text == "" && f.IsExample && f.Error == "" && row != s.NewRow {
		f.Placeholder = ""
	}
	return s.withMenu(f, row, row == s.OpenRow)
}

// classAt gives the column's cells room for their text, and for the heading on two lines.
func (c column) classAt(width int) string {
	width = max(width, length(c.heading)/2)
	for word := range strings.FieldsSeq(c.heading) {
		width = max(width, length(word))
	}
	class := "cell " + widthClass(width)
	switch {
	case isRowName(c.id):
		return class + " name"
	case c.kind == result.Number:
		return class + " digits"
	}
	return class
}

const separator = " · "

// inWords lists those of a row's filled fields that are wanted, where they stand without headings.
func (s *State) inWords(i int, wanted func(*result.Field) bool) []string {
	row, texts := &s.Result.Rows[i], s.Scenario.Rows[i]
	var parts []string
	for at := range row.Fields {
		f := &row.Fields[at]
		switch {
		case f.Text == "" || isRowName(f.Key) || isDetail(f):
		case !wanted(f) || texts.Get(f.Key) == "":
		case f.Key == calc.OnKey && f.Error == "":
			parts = append(parts, s.Result.Machines[row.Machine].About.Name)
		case f.Kind == result.Switch:
			parts = append(parts, headingOf(f))
		case f.Kind == result.Select:
			parts = append(parts, closedLabel(chosen(*f)))
		default:
			parts = append(parts, headingOf(f)+" "+f.Text)
		}
	}
	return parts
}
