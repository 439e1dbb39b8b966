package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/corehours/corehours/calc/cardform"
	"github.com/corehours/corehours/calc/result"
)

// form draws the card's fields, and those of one partition at a time.
func (e *Editor) form(s *State) *node {
	if !e.HasForm {
		return div("card-form", words("p", "",
			"The text is not valid JSON, so it has no form. Mend it as JSON, or start from another card."))
	}
	details := s.fold(CardDetails, "More about the card", s.Folds[CardDetails], func() []*node {
		budgets := div("tools", button("quiet", "+ Separate budget", "add-budget", ""),
			when(e.Form.Budgets > 1, button("small", "Remove the last budget", "remove-budget", "")))
		return []*node{cardFields(e.Form.Details), budgets, words("p", "aside", e.Form.OtherKeys)}
	})
	tabs := div("tools partition-tabs").Set("role", "group").Set("aria-labelledby", "partitions-title")
	for i, p := range e.Form.Partitions {
		tab := button("", partitionName(p), "open-partition", itoa(i)).Set("aria-pressed",
			strconv.FormatBool(i == e.Open))
		if slices.ContainsFunc(e.Form.Problems,
			func(problem cardform.Problem) bool { return problem.Partition == i }) {
			tab.Add(words("span", "error", " (to mend)"))
		}
		tabs.Add(tab)
	}
	adders := div("tools", button("quiet", "+ CPU partition", "add-partition", "cpu"),
		button("quiet", "+ GPU partition", "add-partition", "gpu"))
	return div("card-form", cardFields(e.Form.Fields), details,
		div("tools partitions-head",
			words("h3", "", "Partitions").Set("id", "partitions-title"), adders),
		tabs, e.partition(), e.examples())
}

func (e *Editor) examples() *node {
	intro := "Jobs whose real charge you know. The card is refused if it prices one otherwise."
	if len(e.Form.Examples) == 0 {
		intro = "Price a job whose real charge you know as the trial job, " +
			"and add it here to guard the rates."
	}
	return div("card-examples", words("h3", "", "Examples"), words("p", "aside", intro),
		cardEntries(e.Form.Examples, "example"))
}

// cardEntries draws priorities or examples. Each is named by its first field.
func cardEntries(entries [][]result.Field, kind string) *node {
	list := div("card-entries")
	for i, fields := range entries {
		name := kind + " " + cmp.Or(fields[0].Text, itoa(i+1))
		remove := button("small", "Remove", "remove-"+kind, itoa(i)).Set("aria-label",
			"Remove the "+name)
		list.Add(div("card-entry card-"+kind, cardFields(fields), remove).
			Set("role", "group").Set("aria-label", "The "+name))
	}
	return list
}

func partitionName(p cardform.Partition) string { return cmp.Or(p.Name, "unnamed") }

func (e *Editor) partition() *node {
	if len(e.Form.Partitions) == 0 {
		return nil
	}
	p := e.Form.Partitions[e.Open]
	group := func(class, title string, fields []result.Field) *node {
		return el("fieldset", class, words("legend", "", title), cardFields(fields))
	}
	priorities := el("fieldset", "", words("legend", "", "Priorities"),
		cardEntries(p.Priorities, "priority"),
		div("tools", button("quiet", "+ Priority", "add-priority", "")))
	return div("partition", cardFields(p.Fields), group("", "One node has", p.Node),
		group("partition-price", "The charge", p.Price),
		when(len(p.Slice) > 0, group("", "One slice has", p.Slice)), priorities,
		group("", "Limits on one job", p.Limits), words("p", "aside", p.OtherKeys),
		div("tools", button("small", "Remove this partition", "remove-partition", "")))
}

func cardFields(fields []result.Field) *node {
	grid := div("fields")
	for _, f := range fields {
		f.Key = CardFormPrefix + f.Key
		grid.Add(field(f, fieldOptions{}))
	}
	return grid
}
