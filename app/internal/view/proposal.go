package view

import (
	"strconv"

	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/result"
)

// Paper is the proposal as the worker last composed it.
type Paper struct {
	task.Composed
	// Current says that the worker has answered for the open plan: with this, or with a Problem.
	Current bool
	Problem string
	// Failed says that the Problem is the worker's own, so that another try may do.
	Failed       bool
	EndsWithLink bool
	// Writing is the link key of the words last pressed or typed in. Their field stays open until
	// the next press is over, since closing with the focus would move what that press is aimed at.
	Writing string
}

// proposalView has its controls first, so that the keyboard reaches them before a long document.
func (s *State) proposalView() *node {
	p := &s.Paper
	side := div("proposal-side", s.exports(), s.formChoice(), s.stillToDo(), s.tableOptions(),
		when(s.pricesJobs(), words("p", "intro hint",
			"Press your words to edit them, or a figure to reach its field.")))
	written, class := len(p.Document.Blocks) > 0, "paper"
	if p.Problem != "" {
		class += " outdated"
	}
	paper := el("article", class, s.paper(true)...).Set("aria-label", "The document").
		Set("aria-busy", strconv.FormatBool(!p.Current && p.Problem == "")).Set("data-action", "write").
		Flag("data-proposal", written && p.Problem == "").Flag("hidden", !written)
	return div("proposal", side, div("proposal-main", s.wordsOutside(), paper, s.paperStatus(written)))
}

// wordsOutside are this view's fields of words while there is no document to hold them, so that
// the error that withholds it can be mended.
func (s *State) wordsOutside() *node {
	all := div("fields")
	for _, f := range s.Result.Proposal.Fields {
		if f.Kind == result.Prose && (f.Error != "" || s.Paper.Writing == f.Key) && !s.isInPlace(f.Key) {
			all.Add(s.input(f, fieldOptions{locked: s.Locked(f.Key)}))
		}
	}
	return when(len(all.Children) > 0, all)
}

// paperStatus comes after the document, so that it moves no field that is being typed in.
func (s *State) paperStatus(written bool) *node {
	p, status := &s.Paper, div("paper-status").Set("role", "status")
	switch {
	case p.Problem != "":
		text := p.Problem
		switch {
		case s.Scenario.Damaged():
			text = "Nothing is written from a damaged link. See the notice above."
		case written && p.Failed:
			text += " This document is out of date."
		case written:
			text = "Out of date while a field is in error."
		}
		status.Add(div("notice bad", words("p", "", text),
			when(p.Failed, button("small", "Try again", "recompose", ""))))
	case !written:
		status.Add(words("p", "intro", "Writing the document…"))
	case !p.Current:
		// A screen reader has the paper's aria-busy, and would hear this on every key.
		status.Add(words("p", "updating", "Bringing the document up to date…").Set("aria-hidden", "true"))
	}
	return status
}

func (s *State) exports() *node {
	p := &s.Paper
	ready := p.Problem == ""
	main := div("tools proposal-exports",
		enabled(button("primary", "Download for Word", "download", "docx"), ready),
		enabled(button("", "Copy the section", "copy-section", ""), ready))
	return div("", main, s.fold("formats", "Other formats", s.Folds["formats"], func() []*node {
		files, tables := el("ul", "formats"), el("ul", "formats")
		item := func(label, action, arg string) *node {
			return el("li", "", enabled(button("quiet", label, action, arg), ready))
		}
		for _, format := range p.Formats {
			if format.ID != "docx" {
				files.Add(item(format.Label, "download", format.ID))
			}
		}
		for _, table := range p.Tables {
			tables.Add(item(table.Label, "download", "csv "+table.ID))
		}
		files.Add(item("Print, or save as PDF", "print", ""))
		return []*node{files, headed("h3", "Another table, as CSV", tables, len(p.Tables) > 0)}
	}))
}

// stillToDo lists the fields in error, and then what the document lacks.
func (s *State) stillToDo() *node {
	const few = 5
	// A damaged link has its own notice.
	if s.Scenario.Damaged() {
		return gap()
	}
	var lacks []document.Lack
	for _, problem := range s.Result.Errors {
		message := problem.Message
		if _, row := s.Scenario.Locate(problem.Field); row >= 0 && len(s.Result.Rows) > 1 {
			message = "Row " + itoa(row+1) + ": " + message
		}
		lacks = append(lacks, document.Lack{Key: problem.Field, Message: message})
	}
	errors, written := len(lacks), s.Paper.Problem == ""
	if written {
		lacks = append(lacks, s.Paper.Document.Lacking...)
	}
	list := s.shortList("to-do", len(lacks), few, func(i int) *node {
		class, lack := "", lacks[i]
		if i < errors {
			class = "error"
		}
		switch {
		case lack.Key == "":
			return words("li", class, lack.Message)
		case s.isInPlace(lack.Key):
			return el("li", class, button("link", lack.Message, "write", lack.Key))
		}
		return el("li", class, button("link", lack.Message, "show-field", lack.Key))
	})
	leftOut := words("p", "error", "The document leaves out what depends on a field in error.")
	return when(len(lacks) > 0, el("section", "lacking", words("h2", "", "Still to do"),
		when(errors > 0 && written, leftOut), list))
}
