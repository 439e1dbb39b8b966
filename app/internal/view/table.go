package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A grid is what the lines under one heading have in common, so that they line up.
type grid struct {
	columns []column
	gridShape
	// version changes with any of the above.
	version int
}

// Widths are in digits.
type gridShape struct {
	// answer heads the rows' own figures. Where they have several units, each gives its own.
	answerLabel string
	answerUnit  unit.Unit
	mixedUnits  bool
	answerWidth int
	// restWidth is for the filled fields that have no column, and is zero where there are none.
	restWidth int
	// machines names those that a row's menu offers.
	machines string
}

// restCounted is the restWidth at which such fields are counted, there being no room to name them.
const restCounted = 4

// refit brings the grid up to date with the rows that are under it. While the user types it only
// widens, for the rows that changed: a field must not move, nor the rest shift while a row has no
// figure.
func (g *grid) refit(s *State, rows []int) {
	const leastAnswer = 10
	next := grid{gridShape: gridShape{answerWidth: leastAnswer}, version: g.version}
	typing := s.Typing && g.columns != nil
	if typing {
		rows = slices.DeleteFunc(slices.Clone(rows), s.isAsDrawn)
		next.gridShape, next.columns = g.gridShape, s.measured(slices.Clone(g.columns), rows)
	}
	next.fitAnswers(s, rows)
	room := lineRoom - next.answerWidth
	if !typing {
		next.columns = s.fitColumns(rows, room-restCounted)
	}
	for _, c := range next.columns {
		room -= c.width + cellPadding
	}
	for _, i := range rows {
		next.restWidth = max(next.restWidth, length(strings.Join(next.rest(s, i), separator)))
	}
	if next.restWidth > max(room, 0) || typing && g.restWidth == restCounted {
		next.restWidth = restCounted
	}
	next.machines = ""
	for _, machine := range s.Result.Machines {
		next.machines += machine.ID + machine.About.Name
	}
	if !slices.Equal(next.columns, g.columns) || next.gridShape != g.gridShape {
		next.version++
	}
	*g = next
}

func (g *grid) fitAnswers(s *State, rows []int) {
	for _, i := range rows {
		if figures := s.Result.Rows[i].Figures; len(figures) > 0 {
			f := &figures[0]
			g.mixedUnits = g.mixedUnits || g.answerLabel != "" && g.answerUnit != f.Unit
			g.answerLabel, g.answerUnit = f.Label, f.Unit
			g.answerWidth = roundWidth(max(g.answerWidth, length(s.number(f.Value))+1,
				length(f.Unit.Plural)*4/5))
		}
	}
}

// has reports whether a field has a column.
func (g *grid) has(f *result.Field) bool {
	id := columnOf(f)
	return slices.ContainsFunc(g.columns, func(c column) bool { return c.id == id })
}

// rest names a row's filled fields that have no column, since nothing that sets its price may be
// out of sight.
func (g *grid) rest(s *State, i int) []string {
	return s.inWords(i, func(f *result.Field) bool { return !g.has(f) && f.Key != calc.OptionalKey })
}

// planTable is the plan: the rows on this page, a line for each.
func (s *State) planTable() *node {
	table := div("plan").Set("role", "table").Set("aria-label", "Rows")
	rows := s.rowsOnPage()
	runs := rows
	if at := slices.IndexFunc(rows, func(i int) bool { return s.PartOf(i).IsStorage }); at >= 0 {
		runs = rows[:at]
	}
	s.runs.refit(s, runs)
	s.stores.refit(s, rows[len(runs):])
	g, group := &s.runs, -1
	drawn := make(map[int]drawnRow, len(rows))
	for at, i := range rows {
		if at == len(runs) {
			g = &s.stores
		}
		if at == 0 || at == len(runs) {
			table.Add(g.head(at == len(runs)))
		}
		if next := s.PartOf(i).Group; next != group && next >= 0 {
			group = next
			table.Add(s.groupLine(g, group))
		}
		drawn[i] = s.tableRow(g, i)
		table.Add(drawn[i].node)
	}
	s.drawnRows = drawn
	tools := div("tools", s.addRowButton(), s.requestButtons(), s.pager(), startEmptyButton())
	return el("section", "panel rows", words("h2", "unseen", "Inputs"), s.machineName(), table, tools)
}

// requestButtons add what a request has beside its rows.
func (s *State) requestButtons() *node {
	group := "Add a group"
	if len(s.Result.Groups) == 0 {
		group = "Group the rows"
	}
	return when(s.IsRequest(), div("request-buttons",
		focusable(button("quiet", group, "add-group", "")),
		button("quiet", "Add storage", "add-storage", "")))
}

func (g *grid) head(ofStorage bool) *node {
	class, answer := "line head", div(g.answerClass())
	if ofStorage {
		class += " storage-head"
	}
	head := div(class, div("lead", words("span", "unseen", "Row")))
	for _, c := range g.columns {
		if ofStorage && isRowName(c.id) {
			c.heading = "Storage"
		}
		head.Add(div(c.class, words("span", "", c.heading)))
	}
	if g.restWidth > 0 {
		head.Add(div("rest "+widthClass(g.restWidth), words("span", "", "Also")))
	}
	answer.Add(words("span", "", cmp.Or(g.answerLabel, "Total")+" "))
	if !g.mixedUnits {
		answer.Add(words("span", "unit", g.answerUnit.Plural))
	}
	head.Add(answer, div("actions", words("span", "unseen", "Actions")))
	for _, heading := range head.Children {
		heading.Set("role", "columnheader")
	}
	return head.Set("role", "row")
}

// FieldBelow gives the link key of the field under another on this page of the table, or "".
func (s *State) FieldBelow(key string) string {
	at, rows := s.Locate(key), s.rowsOnPage()
	for _, i := range rows[slices.Index(rows, at.Row)+1:] {
		g := &s.runs
		if s.PartOf(i).IsStorage {
			g = &s.stores
		}
		for _, c := range g.columns {
			if f := s.onLine(c, i); f != nil && c.id == columnOf(at.Field) {
				return scenario.Key(f.Key, i)
			}
		}
	}
	return ""
}

func (g *grid) answerClass() string {
	if g.mixedUnits {
		return "outcome with-unit " + widthClass(g.answerWidth)
	}
	return "outcome " + widthClass(g.answerWidth)
}

func (s *State) pager() *node {
	first, total := s.FirstRow, len(s.Result.Rows)
	end := min(first+RowsPerPage, total)
	place := fmt.Sprintf("%d to %d of %s", first+1, end, count(total, "row", "rows"))
	return when(total > RowsPerPage, div("pager",
		enabled(button("quiet", "First", "show-rows", "0"), first > 0),
		enabled(button("quiet", "Previous", "show-rows", itoa(first-1)), first > 0),
		words("span", "", place).Set("role", "status"),
		enabled(button("quiet", "Next", "show-rows", itoa(end)), end < total),
		enabled(button("quiet", "Last", "show-rows", itoa(total-1)), end < total)))
}
