package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A drawnRow is a row as last drawn, with what it was drawn from. Drawing rows is most of a
// keystroke's cost.
type drawnRow struct {
	from rowSource
	node *node
}

// The engine keeps a row's fields and figures where they are until the row changes.
type rowSource struct {
	fields       *result.Field
	figures      *result.Figure
	grid         *grid
	gridVersion  int
	warnings     string
	exact, alone bool
}

func sourceOf(row *result.Row) rowSource {
	from := rowSource{fields: &row.Fields[0]}
	if len(row.Figures) > 0 {
		from.figures = &row.Figures[0]
	}
	return from
}

// isAsDrawn reports whether a row has the fields and figures with which it was last drawn.
func (s *State) isAsDrawn(i int) bool {
	now, last := sourceOf(&s.Result.Rows[i]), s.drawnRows[i].from
	return now.fields == last.fields && now.figures == last.figures
}

// tableRow draws a row, unless nothing that it shows has changed.
func (s *State) tableRow(g *grid, i int) drawnRow {
	_, offering := s.Scenario.Locate(s.Suggestions.Key)
	if i == s.OpenRow || i == s.NewRow || i == offering || len(s.leftovers(i)) > 0 {
		return drawnRow{node: s.drawRow(g, i)}
	}
	from := sourceOf(&s.Result.Rows[i])
	from.grid, from.gridVersion, from.warnings = g, g.version, s.rowWarnings[i]
	from.exact, from.alone = s.Folds[exactValues], len(s.Result.Rows) == 1
	if last := s.drawnRows[i]; last.from == from {
		return last
	}
	return drawnRow{from, s.drawRow(g, i)}
}

func (s *State) drawRow(g *grid, i int) *node {
	row, open := &s.Result.Rows[i], s.OpenRow == i
	cells := rowForm("cells")
	for _, c := range g.columns {
		cell := div(c.class).Set("role", "cell")
		if f := s.onLine(c, i); f != nil {
			cell.Add(s.cellField(s.inCell(*f, i), i))
		}
		if row.Optional && isRowName(c.id) {
			cell.Add(words("span", "chip", "optional"))
		}
		cells.Add(cell)
	}
	line := div("line", s.opener(i), cells).Set("role", "row")
	if g.restWidth > 0 {
		line.Add(opening(g.restCell(g.rest(s, i)), i))
	}
	answer := cmp.Or(s.rowFigure(i), words("span", "aside", "–"))
	line.Add(opening(div(g.answerClass()+" live", answer), i), s.rowButtons(i))
	class := "row"
	if open {
		class += " open"
	}
	question := gap()
	if s.NewRow == i {
		class += " new"
		question = when(row.Way != "" && row.Way != result.ForSpace,
			wholeLine("way-line", s.wayChooser(i)))
	}
	return div(class, question, line, s.rowDetails(g, i)).Set("role", "rowgroup")
}

func (g *grid) restCell(fields []string) *node {
	named := strings.Join(fields, separator)
	cell := div("rest " + widthClass(g.restWidth))
	switch {
	case len(fields) == 0:
		return cell
	case g.restWidth > restCounted:
		return cell.Add(words("span", "", named))
	}
	return cell.Set("title", named).Add(words("span", "chip", "+"+itoa(len(fields))),
		words("span", "unseen", ": "+named))
}

// opening makes a cell open its row when it is clicked. The keyboard has the row's own button.
func opening(cell *node, i int) *node {
	return cell.Set("role", "cell").Set("data-action", "open-row").Set("data-arg", itoa(i))
}

// wholeLine is a line of the table with one cell.
func wholeLine(class string, content ...*node) *node {
	return div("", div(class, content...).Set("role", "cell")).Set("role", "row")
}

func (s *State) cellField(f result.Field, i int) *node {
	if f.Key == calc.NameKey {
		f.Placeholder = "Name"
	}
	f.Key = scenario.Key(f.Key, i)
	drawn := s.input(f, fieldOptions{row: "row " + itoa(i+1), everyChoice: s.OpenRow == i})
	if f.Error != "" && f.Text != "" && !asking(&f) && s.Suggestions.Key != f.Key {
		// On a narrow screen the row's own list of errors is far below.
		drawn.Add(words("span", "error", f.Error).Set("aria-hidden", "true"))
	}
	if i == s.OpenRow || i == s.NewRow {
		// Only such a row shows its fields on a narrow screen, which has no headings. The label comes
		// last, so that the control keeps its place.
		drawn.Add(words("label", "", f.Label).Set("for", FieldID(f.Key)))
	}
	return drawn
}

// opener is the row's number and, on a narrow screen, its summary.
func (s *State) opener(i int) *node {
	filled := s.inWords(i, func(*result.Field) bool { return true })
	summary := el("span", "summary", words("b", "", s.rowName(i)+" "),
		words("span", "aside", strings.Join(filled, separator)))
	b := focusable(button("opener", "", "open-row", itoa(i))).
		Set("title", "The row’s other fields, and its working").
		Set("aria-expanded", strconv.FormatBool(s.OpenRow == i))
	b.Add(words("span", "unseen", "Details of row "),
		words("span", "row-number", itoa(i+1)+" "), summary)
	return div("lead", b).Set("role", "cell")
}

func (s *State) rowName(i int) string {
	for key, text := range s.Scenario.Rows[i].All() {
		if isRowName(key) {
			return text
		}
	}
	return "Row " + itoa(i+1)
}

func (s *State) rowButtons(i int) *node {
	duplicate := iconButton("", "Duplicate row "+itoa(i+1), "duplicate-row", itoa(i))
	remove := iconButton("×", "Delete row "+itoa(i+1), "delete-row", itoa(i))
	return div("actions", focusable(duplicate), enabled(focusable(remove), len(s.Result.Rows) > 1)).
		Set("role", "cell")
}
