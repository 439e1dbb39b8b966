package view

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/result"
)

// paper draws the document. While it is live, its figures lead to their fields and the writer's
// words can be typed in.
func (s *State) paper(live bool) []*node {
	d, top := s.Paper.Document, 1
	title := words("h1", "paper-title", document.OneLine(d.Title))
	if live {
		title, top = el("h2", "paper-title", fieldLink(document.OneLine(d.Title), TitleKey)), 2
	}
	nodes := []*node{title}
	for _, block := range d.Blocks {
		switch block := block.(type) {
		case document.Heading:
			nodes = append(nodes, words("h"+itoa(top+block.Level), "level"+itoa(block.Level),
				document.OneLine(block.Text)))
		case document.Paragraph:
			if live && slices.ContainsFunc(block.Runs, s.isEditable) {
				nodes = append(nodes, s.editableParagraph(block))
			} else {
				nodes = append(nodes, paragraphs(block, live)...)
			}
		case document.Table:
			nodes = append(nodes, paperTable(block, live))
		case document.Chart:
			nodes = append(nodes, paperChart(block.Title, chartPicture(block.Chart)))
		case document.Gantt:
			nodes = append(nodes, paperChart(block.Title, ganttPicture(block.Gantt)))
		}
	}
	return nodes
}

func paperChart(title string, picture *node) *node {
	return el("figure", "chart", words("figcaption", "", document.OneLine(title)), picture)
}

// fieldLink is text that leads to the field of a link key. A button could not break across lines.
func fieldLink(text, key string) *node {
	return words("span", "to-field", text).Set("role", "link").Set("tabindex", "0").
		Set("data-action", "show-field").Set("data-arg", key)
}

func paragraphs(paragraph document.Paragraph, live bool) (all []*node) {
	for _, lines := range paragraph.Split() {
		p := el("p", "")
		for i, line := range lines {
			if i > 0 {
				p.Add(el("br", ""))
			}
			for _, run := range line {
				p.Add(runNode(run, live))
			}
		}
		all = append(all, p)
	}
	return all
}

func runNode(run document.Run, live bool) *node {
	n := markup.Text(run.Text)
	switch {
	case run.IsLink():
		// Without an action of its own, the press would be the paper's and the link would not open.
		n = externalLink("", run.Shown(), run.URL).Set("data-action", "write")
	case live && run.Key != "" && run.Prompt == "" && strings.TrimSpace(run.Text) != "":
		n = fieldLink(run.Text, run.Key)
	}
	if run.Strong {
		return el("b", "", n)
	}
	return n
}

func (s *State) isEditable(run document.Run) bool { return run.Prompt != "" && !s.Locked(run.Key) }

// editableParagraph stays one element however the writer's words break it, so that their field
// keeps its place and its caret.
func (s *State) editableParagraph(paragraph document.Paragraph) *node {
	p, runs := div("editable"), paragraph.Runs
	tookStop := false
	for i, run := range runs {
		if tookStop {
			run.Text, tookStop = run.Text[1:], false
		}
		run.Text = document.Printable(run.Text)
		if !s.isEditable(run) {
			p.Add(runNode(run, true))
			continue
		}
		// A full stop that closes the words goes with them, or it would stand alone under their field.
		if i+1 < len(runs) && strings.HasPrefix(runs[i+1].Text, ". ") {
			run.Text, tookStop = run.Text+".", true
		}
		p.Add(s.writersWords(run))
	}
	return p
}

// writersWords are as they read, with their figures filled in, until their field has the focus.
func (s *State) writersWords(run document.Run) *node {
	f := result.Field{
		Key: run.Key, Label: run.Prompt, Kind: result.Prose, Text: s.Scenario.Get(run.Key),
	}
	f.Placeholder = run.Prompt + ". Type { for a figure that stays up to date."
	for _, problem := range s.Result.Errors {
		if problem.Field == run.Key {
			f.Error = problem.Message
		}
	}
	class := "writers-words"
	if s.Paper.Writing == run.Key || f.Error != "" {
		class += " open"
	}
	shown := words("span", "as-read", strings.TrimSpace(run.Text)).Set("data-prompt", run.Prompt)
	typed := rowForm("as-typed").Add(s.input(f, fieldOptions{row: "in the document"}), errorOf(f))
	return div(class, shown, typed).Set("data-action", "write").Set("data-arg", run.Key)
}

func paperTable(t document.Table, live bool) *node {
	head, body := el("tr", ""), el("tbody", "")
	for _, column := range t.Columns {
		title := document.OneLine(column.Title)
		head.Add(words("th", cellClass(column, title), title).Set("scope", "col"))
	}
	for i := range t.Rows {
		body.Add(paperRow(t, i, live))
	}
	title := document.OneLine(t.Title)
	table := el("table", "", words("caption", "", title), el("thead", "", head), body)
	if live {
		table = scroller(title, table)
	}
	return div("paper-table", table,
		words("p", "paper-note", document.OneLine(strings.Join(t.Notes, " "))))
}

// paperRow has one stop for the keyboard, which leads to the plan's row. A pointer may press any
// cell.
func paperRow(t document.Table, i int, live bool) *node {
	row := t.Rows[i]
	class := [...]string{"", "of-group", "sum", "sum last"}[row.Kind]
	if t.RuleAbove(i) {
		class += " ruled"
	}
	line, span, hasStop := el("tr", strings.TrimSpace(class)), row.LabelSpan(), false
	for j, c := range row.Cells {
		if j > 0 && j < span {
			continue
		}
		text := strings.Join(c.Lines(), "\n")
		cell := words("td", cellClass(t.Columns[j], text), text)
		if live && c.Key != "" {
			if cell.Set("data-action", "show-field").Set("data-arg", c.Key); !hasStop && text != "" {
				cell.Children, hasStop = []*node{fieldLink(text, c.Key)}, true
			}
		}
		if j == 0 && span > 1 {
			cell.Set("colspan", itoa(span))
		}
		line.Add(cell)
	}
	return line
}

// cellClass keeps a short name, or a word such as standard-g, on one line. It breaks only a word
// so long that it would widen the table past the paper.
func cellClass(column document.Column, text string) string {
	const longestWord, shortEms = 16, 8
	all := strings.Fields(text)
	switch {
	case column.Numeric:
		return "digits"
	case slices.ContainsFunc(all, func(word string) bool {
		return utf8.RuneCountInString(word) > longestWord
	}):
		return "breaks"
	case len(all) == 1, document.Ems(text) <= shortEms && !strings.Contains(text, "\n"):
		return "unbroken"
	}
	return ""
}

// printout takes the page's place on paper. Without it the page prints as it stands: that of a
// plan with no total, or a model's calculator, whose working the document does not have.
func (s *State) printout() *node {
	switch {
	case !s.Printing, s.Paper.Problem != "", !s.pricesJobs() && s.Showing != ProposalView:
		return gap()
	case !s.Paper.Current:
		return div("printout", words("p", "", "The document was still being written. Print it again."))
	}
	return div("printout paper", s.paper(false)...)
}

// isInPlace reports whether the document has the field of a link key.
func (s *State) isInPlace(key string) bool {
	has := func(run document.Run) bool { return run.Key == key && s.isEditable(run) }
	return slices.ContainsFunc(s.Paper.Document.Blocks, func(block document.Block) bool {
		paragraph, _ := block.(document.Paragraph)
		return slices.ContainsFunc(paragraph.Runs, has)
	})
}
