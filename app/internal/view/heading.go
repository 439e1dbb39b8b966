package view

import (
	"cmp"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

// TitleKey is the link key of a request's title, which is typed in the heading.
const TitleKey = "title"

// heading names what is open, and leads to its views. It keeps its height in all of them.
func (s *State) heading() *node {
	// Past this many digits' width a title takes two lines of smaller type.
	const longTitle = 52
	about, title := &s.Result.About, s.Scenario.Get(TitleKey)
	class := "title"
	if length(title) > longTitle {
		class += " long"
	}
	// A text field cannot wrap, so the title's lies unseen over the heading until it is typed in.
	var input *node
	if s.Showing == PlanView && s.IsRequest() {
		f := result.Field{Kind: result.Words, Text: title, Placeholder: "Title of the request"}
		input = control(f, fieldOptions{}).Set("id", FieldID(TitleKey)).Set("name", TitleKey).
			Set("aria-label", "Title").Set("autocomplete", "off")
	}
	above := about.Centre
	if title != "" || input != nil {
		above = about.Title
	}
	history := div("history",
		enabled(historyButton("undo", "Undo", "Ctrl+Z", "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3"),
			s.CanUndo),
		enabled(historyButton("redo", "Redo", "Ctrl+Shift+Z", "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3"),
			s.CanRedo))
	return div("heading",
		el("p", "eyebrow", words("span", "centre", above), badge(about)),
		div(class, words("h1", "", cmp.Or(title, about.Title)), input),
		div("views-line", s.viewTabs(), history))
}

func historyButton(action, label, keys, path string) *node {
	return button("quiet", "", action, "").Set("title", label+" ("+keys+")").
		Add(icon(path), words("span", "", label))
}

func badge(about *result.About) *node {
	switch {
	case about.Origin == result.Custom:
		return words("span", "badge caution", "Custom rate card, not one of Corehours’ own")
	case about.Origin == result.Hosted:
		return words("span", "badge", "This site’s own rate card")
	case about.Retired:
		return words("span", "badge", "Retired")
	}
	return nil
}

// examples are other places to start from.
func (s *State) examples() *node {
	about := &s.Result.About
	own := el("p", "examples", words("span", "", "Examples"))
	for i, example := range about.Examples {
		own.Add(button("link", example.Name, "example", itoa(i)))
	}
	if about.Origin == result.Custom {
		own.Add(button("link", "Edit the card", "dialog", "editor"))
	}
	requests := el("p", "examples", words("span", "", "Whole requests"))
	for i, example := range calc.Showcase() {
		requests.Add(button("link", example.Name, "showcase", itoa(i)))
	}
	requests.Add(button("link", "How to write one", "dialog", "help"))
	return div("starts", own, when(s.pricesJobs(), requests))
}
