package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
)

// firstGridRows are always drawn. Of the rest, only those that need a look are, until the user asks
// for all.
const firstGridRows = 20

// ImportMeaning is the name of the menu for a column's meaning.
func ImportMeaning(column int) string { return "ui-import-column-" + itoa(column+1) }

// ImportUnit is the name of the menu for a column's unit.
func ImportUnit(column int) string { return "ui-import-unit-" + itoa(column+1) }

// ImportTick is the name of a row's tick.
func ImportTick(line int) string { return "ui-import-row-" + itoa(line) }

// ImportQuestion is the id of a question, by its place in the file's list.
func ImportQuestion(index int) string { return "import-question-" + itoa(index+1) }

// grid draws the file's own cells. Each row is a body of its own, with its questions, so that no
// tick moves when a question comes or goes.
func (m *Import) grid() *node {
	lines := map[int]bool{0: true}
	for _, row := range m.File.Rows {
		lines[row.Line] = true
	}
	ofHeader := func(q preview.Question) bool { return !lines[q.Line] }
	headings := el("tr", "", words("th", "", m.rowWord()).Set("scope", "col"))
	menus := el("tr", "import-meanings", words("th", "", "Read as").Set("scope", "row"))
	for _, c := range m.File.Columns {
		name := cmp.Or(c.Heading, fmt.Sprintf("Column %d", c.Index+1))
		headings.Add(words("th", m.cellClass(c, ofHeader), name).Set("scope", "col"))
		menus.Add(m.columnMenus(c, name, ofHeader))
	}
	table := el("table", "", el("thead", "", headings, menus, m.questionRow(ofHeader)))
	folded := 0
	for i, row := range m.File.Rows {
		ofRow := func(q preview.Question) bool { return q.Line == row.Line }
		_, ticked := m.Answers[preview.RowKey(row.Line)]
		if !m.AllRows && i >= firstGridRows && row.Counted && !ticked &&
			!slices.ContainsFunc(m.File.Questions, ofRow) {
			folded++
			continue
		}
		table.Add(el("tbody", "", m.gridRow(row, ofRow), m.questionRow(ofRow)))
	}
	more := button("link", fmt.Sprintf("Show %s more", count(folded, "row", "rows")),
		"import-all-rows", "")
	if m.AllRows {
		more = button("link", "Show fewer rows", "import-all-rows", "")
	}
	return div("", div("import-grid", table).Set("role", "region").Set("aria-label",
		"The file’s table").Set("tabindex", "0"),
		when(folded > 0 || m.AllRows, more))
}

// rowWord is what a row of the grid is in the file.
func (m *Import) rowWord() string {
	if m.File.Transposed {
		return "Column"
	}
	return "Line"
}

func (m *Import) cellClass(c preview.Column, here func(preview.Question) bool) string {
	switch {
	case slices.ContainsFunc(m.File.Questions, func(q preview.Question) bool {
		return here(q) && q.Column == c.Index
	}):
		return "asked"
	case c.Key == preview.Ignore:
		return "unread"
	}
	return ""
}

func (m *Import) columnMenus(c preview.Column, name string, ofHeader func(
	preview.Question,
) bool) *node {
	meanings := m.File.Meanings
	if c.Key == "" {
		meanings = append([]result.Choice{{Label: "Choose…"}}, meanings...)
	}
	meaning := menu(result.Field{Text: c.Key, Choices: meanings}, fieldOptions{}).
		Set("name", ImportMeaning(c.Index)).
		Set("aria-label", fmt.Sprintf("Meaning of %s", name))
	if at := slices.IndexFunc(m.File.Questions,
		func(q preview.Question) bool { return ofHeader(q) && q.Column == c.Index }); at >= 0 {
		meaning.Set("aria-describedby", ImportQuestion(at))
	}
	unit := menu(result.Field{Text: c.Unit, Choices: c.Units}, fieldOptions{}).
		Set("name", ImportUnit(c.Index)).
		Set("aria-label", fmt.Sprintf("Unit of %s", name))
	return el("td", m.cellClass(c, ofHeader), meaning, when(len(c.Units) > 0, unit))
}

func (m *Import) gridRow(row preview.Row, ofRow func(preview.Question) bool) *node {
	tick := el("input", "").Set("type", "checkbox").Set("name", ImportTick(row.Line)).Set("value",
		"1").Flag("checked", row.Counted).
		Set("aria-label", fmt.Sprintf("Count %s %d", strings.ToLower(m.rowWord()), row.Line))
	class := ""
	if !row.Counted {
		class = "unread"
	}
	drawn := el("tr", class, el("th", "",
		el("label", "", tick, words("span", "", itoa(row.Line)), words("span", "aside", row.Note))).
		Set("scope", "row"))
	for i, c := range m.File.Columns {
		drawn.Add(words("td", m.cellClass(c, ofRow), row.Cells[i]))
	}
	return drawn
}

func (m *Import) questionRow(here func(preview.Question) bool) *node {
	cell := el("td", "", m.questions(here)).Set("colspan", itoa(len(m.File.Columns)+1))
	return el("tr", "import-asks", cell).Flag("hidden", !slices.ContainsFunc(m.File.Questions, here))
}

func (m *Import) questions(here func(preview.Question) bool) *node {
	list := div("import-questions")
	for i, q := range m.File.Questions {
		if !here(q) {
			continue
		}
		class := "warning"
		if q.Blocks {
			class = "error"
		}
		drawn := div("tools", words("p", class, q.Message).Set("id", ImportQuestion(i)).
			Set("tabindex", "-1"))
		for j, option := range q.Options {
			drawn.Add(button("small", option.Label, "import-answer",
				fmt.Sprint(i, j)).Set("aria-describedby", ImportQuestion(i)))
		}
		list.Add(drawn)
	}
	return list
}
