package view

import (
	"fmt"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// MoreFields is the fold that shows a single job's extra fields.
const MoreFields = "more-fields"

// jobForm is the form of a single job.
func (s *State) jobForm() *node {
	grid, more, folded := rowForm("fields"), s.Folds[MoreFields], false
	// The extra fields come last, so that unfolding them moves no other.
	for _, extra := range []bool{false, true} {
		for _, f := range s.Result.Rows[0].Fields {
			// The way has buttons of its own, which cannot show text that is no way.
			if f.Extra != extra || s.foldOfRowKey(f.Key) != "" || f.Key == calc.GroupKey ||
				(f.Key == calc.WayKey && f.Error == "") {
				continue
			}
			spare := s.isSpare(&f)
			folded = folded || spare
			opts := fieldOptions{hidden: spare && !more, everyChoice: more}
			grid.Add(s.input(s.withMenu(f, 0, more), opts))
			if f.Key == calc.OnKey {
				grid.Add(s.machineNameField(0))
			}
		}
	}
	tools := div("tools", s.addRowButton(), when(folded || more, s.moreFields(MoreFields)),
		when(s.pricesJobs(), button("quiet", "Make it a request", "make-request", "")),
		startEmptyButton())
	details := div("details", s.questions(s.Result.Rows[0].Fields, 0)...).Add(s.leftovers(0)...)
	form := div("job-form", s.wayChooser(0), grid, details)
	return el("section", "panel rows", words("h2", "unseen", "Inputs"),
		words("p", "formula", s.Result.About.Formula), s.machineName(), form, tools)
}

// isSpare reports whether a field of a single job, or of the plan, may wait under "More fields".
func (s *State) isSpare(f *result.Field) bool { return f.Extra && f.Error == "" && !s.hasText(f.Key) }

func (s *State) moreFields(fold string) *node {
	return s.toggle("quiet more", fold, "More fields", "Fewer fields")
}

func (s *State) addRowButton() *node {
	hint := fmt.Sprintf("Add a %s (Ctrl+Enter)", s.Result.About.RowNoun)
	return focusable(button("", "Add a row", "add-row", "")).Set("title", hint)
}

func startEmptyButton() *node { return button("quiet last", "Start empty", "start-empty", "") }

// withoutStorage leaves storage out of the ways on offer, since it has a button of its own.
func withoutStorage(way result.Field) result.Field {
	all := way.Choices
	way.Choices = nil
	for _, choice := range all {
		if choice.Value != string(result.ForSpace) || choice.Value == way.Text {
			way.Choices = append(way.Choices, choice)
		}
	}
	return way
}

// wayChooser asks what the user knows about a row, which settles its fields.
func (s *State) wayChooser(row int) *node {
	f, choices := FieldIn(s.Result.Rows[row].Fields, calc.WayKey), div("choices")
	for _, choice := range withoutStorage(*f).Choices {
		b := button("", choice.Label, "set-way", itoa(row)+" "+choice.Value)
		if choice.Value == f.Text && f.Error == "" {
			// What leads to the way's field leads here.
			b.Set("id", FieldID(scenario.Key(f.Key, row)))
		}
		choices.Add(pressed(b, choice.Value == f.Text))
	}
	group := div("ways", words("span", "", f.Label), choices)
	return when(f.Key != "", group.Set("role", "group").Set("aria-label", f.Label))
}

// leftovers names the sizes that were typed for another queue, and that this one does not ask for.
func (s *State) leftovers(row int) []*node {
	if len(s.Leftovers) == 0 {
		return nil
	}
	var lines []*node
	for _, f := range s.Result.Rows[row].Fields {
		key := scenario.Key(f.Key, row)
		if queue, left := s.Leftovers[key]; left {
			message := fmt.Sprintf("%s is still %s, as on %s, and may change the price here. ",
				f.Label, f.Text, queue)
			lines = append(lines, words("p", "warning", message).
				Add(clearButton("Clear it", s.labelOf(key), key)))
		}
	}
	return lines
}
