package view

import (
	"net/url"
	"slices"

	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// asking reports whether a field's text has two readings, and neither has been chosen.
func asking(f *result.Field) bool {
	return f.Question != nil && !slices.ContainsFunc(f.Question.Answers, func(a result.Answer) bool {
		return a.Chosen
	})
}

// questions draws those of some fields, of a row or with row 0 of the plan. Each takes
// a line under them all, so that no field moves when one is asked.
func (s *State) questions(fields []result.Field, row int) []*node {
	var lines []*node
	for at := range fields {
		f := &fields[at]
		if f.Question == nil {
			continue
		}
		key, answers := scenario.Key(f.Key, row), div("answers")
		for _, answer := range f.Question.Answers {
			b := button("small", answer.Label, "answer", url.Values{key: {answer.Text}}.Encode())
			answers.Add(enabled(pressed(b, answer.Chosen).Set("title", answer.Text), !s.Locked(key)))
		}
		class, id := "question", FieldID(key)+"-question"
		if asking(f) {
			class += " unanswered"
		}
		prompt := el("span", "", words("span", "aside", f.Label+": "),
			words("span", "", f.Question.Prompt)).Set("id", id)
		lines = append(lines, div(class, prompt, answers).Set("role", "group").Set("aria-labelledby", id))
	}
	return lines
}
