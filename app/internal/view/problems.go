package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/result"
)

// ProblemsID is the id of the list of errors and warnings.
const ProblemsID = "problems"

// problems lists the first few errors and warnings, each once and with a way to its field.
func (s *State) problems() *node {
	const few = 3
	// A damaged link has its own notice.
	if s.Scenario.Damaged() {
		return gap()
	}
	all := result.Repeats(slices.DeleteFunc(slices.Clone(s.Result.Errors), s.saidAtItsField))
	errors := len(all)
	all = append(all, result.Repeats(s.Result.Warnings)...)
	return s.shortList("problems", len(all), few, func(i int) *node {
		if i < errors {
			return el("li", "error", s.problem(all[i])...)
		}
		return el("li", "warning", s.problem(all[i])...)
	})
}

// saidAtItsField reports whether an error needs no line in the list, since the total leads to it
// or it is in plain sight.
func (s *State) saidAtItsField(p result.Problem) bool {
	at := s.Locate(p.Field)
	switch {
	case !at.Found:
		return false
	case s.Start.Embedded:
		return at.Row < RowsPerPage
	}
	return p.Field == s.Result.Errors[0].Field ||
		at.Row >= 0 && (p.Code == result.Missing || len(s.Result.Rows) == 1)
}

// sortWarnings files the warnings by field and by row, in one pass for them all.
func (s *State) sortWarnings() {
	s.warningAt, s.rowWarnings = map[string]string{}, map[int]string{}
	for _, w := range s.Result.Warnings {
		s.warningAt[w.Field] = strings.TrimSpace(s.warningAt[w.Field] + " " + w.Message)
		_, row := s.Scenario.Locate(w.Field)
		s.rowWarnings[row] += w.Field + w.Message
	}
}

func (s *State) problem(p result.Repeated) []*node {
	at, label := s.Locate(p.Field), s.labelOf(p.Fields...)
	message := words("span", "", p.Message+" ")
	var after *node
	if len(p.Alike) > 0 {
		after = words("span", "", fmt.Sprintf("Likewise in %s.", result.RowsOf(p.Alike)))
	}
	switch {
	case s.Start.Embedded:
		return []*node{words("b", "", label), message, after}
	case at.Found:
		needless := p.Code == result.NotCounted || p.Code == result.SizeLimit && at.Field.Extra
		if needless && at.Field.Kind != result.Select {
			after = clearButton("Clear it", label, p.Fields...)
		}
		return []*node{button("link", label+":", "show-field", p.Field), message, after}
	case p.Field == "edition":
		newer := &result.Edit{Label: "Use it", Set: map[string]string{"edition": s.Result.About.Newer}}
		return []*node{message, editButton(newer, "the newer edition")}
	case s.Scenario.Get(p.Field) != "":
		return []*node{message, clearButton("Remove it", p.Field, p.Fields...)}
	}
	return []*node{message}
}

func clearButton(label, subject string, keys ...string) *node {
	edit := &result.Edit{Label: label, Set: map[string]string{}}
	for _, key := range keys {
		edit.Set[key] = ""
	}
	return editButton(edit, subject)
}
