package view

import (
	"fmt"

	"github.com/corehours/corehours/calc/result"
)

// total holds a live region, so a screen reader hears each new answer, or why there is none.
func (s *State) total() *node {
	const mostHeadlines = 3
	r, content := &s.Result, div("live").Set("role", "status").Set("aria-atomic", "true")
	for i := range r.Headlines {
		content.Add(s.headline(i))
	}
	if len(r.Headlines) == 0 {
		content.Add(div("headline", words("span", "caption", "No total"), s.whyWithheld()))
	}
	// The totals keep their room while a half-typed text withholds them, or the form would jump.
	if len(r.Headlines) > 0 || !s.Typing {
		s.headlineRoom = min(len(r.Headlines), mostHeadlines)
	}
	for range s.headlineRoom - len(content.Children) {
		content.Add(el("span", "headline-room"))
	}
	if len(r.Errors) > 0 {
		content.Add(words("span", "unseen", r.Errors[0].Message))
	} else if len(r.Warnings) > 0 {
		content.Add(s.warningFlag())
	}
	// The total is pinned, so a long list of them scrolls.
	if len(r.Headlines) > mostHeadlines && !s.Start.Embedded {
		return div("total long", content).Set("tabindex", "0").Set("role", "group").
			Set("aria-label", "Totals")
	}
	return div("total", content)
}

// headline has, beneath what a request asks for, the exact total that it was rounded up from.
func (s *State) headline(i int) *node {
	r, f := &s.Result, s.Result.Headlines[i]
	headline := div("headline", words("span", "caption", f.Label), s.figure(f, true))
	var totals []result.Figure
	switch {
	case !r.IsRequest:
	case len(r.Totals) == len(r.Headlines):
		totals = r.Totals[i : i+1]
	case i == 0:
		totals = r.Totals
	}
	for _, total := range totals {
		if total.Unit == f.Unit && total.Value.Equal(f.Value) {
			// One number is both figures.
			tagged(headline, total.Name, total.Value)
			continue
		}
		lead := "for a total of "
		if len(totals) > 1 {
			lead = total.Label + " "
		}
		headline.Add(words("span", "beneath", lead).Add(s.figure(total, total.Unit != f.Unit)))
	}
	return headline
}

func (s *State) warningFlag() *node {
	warnings := count(len(result.Repeats(s.Result.Warnings)), "warning", "warnings")
	if s.Start.Embedded {
		return words("span", "flag", warnings)
	}
	return button("link flag", warnings, "show-problems", "")
}

func (s *State) whyWithheld() *node {
	if len(s.Result.Errors) == 0 || s.Scenario.Damaged() {
		return words("span", "withheld", "Check the link first.")
	}
	problem := s.Result.Errors[0]
	label := s.labelOf(problem.Field)
	why, class := fmt.Sprintf("Check %s.", label), "withheld"
	switch {
	case label == "":
		return words("span", class, "Check the message below.")
	case asking(s.Locate(problem.Field).Field):
		why, class = fmt.Sprintf("Say what %s means.", label), "withheld waiting"
	case problem.Code == result.Missing:
		why, class = fmt.Sprintf("Fill in %s.", label), "withheld waiting"
	}
	if s.Start.Embedded {
		return words("span", class, why)
	}
	return button(class, why, "show-field", problem.Field)
}
