package view

import (
	"strconv"

	"github.com/corehours/corehours/calc/result"
)

// A Renaming is a name that is being typed. The scenario has it only while it has no Problem.
type Renaming struct{ Control, Text, Problem string }

// nameField is the control that renames a group, a value or a machine.
func (s *State) nameField(control, label, name string) result.Field {
	f := result.Field{Key: control, Label: label, Kind: result.Words, Text: name}
	if s.Renaming.Control == control {
		f.Text, f.Error = s.Renaming.Text, s.Renaming.Problem
	}
	return f
}

// Suggestions are the names that could follow the brace that was just typed in a field.
type Suggestions struct {
	Key    string
	Names  []result.Name
	Chosen int
}

// draw also ties the list to the control, which keeps the focus while the arrow keys choose.
func (s *Suggestions) draw(control *node) *node {
	if s == nil {
		return nil
	}
	const id = "suggestions"
	list := el("ul", id).Set("id", id).Set("role", "listbox").Set("aria-label", "Names").
		Set("tabindex", "-1")
	for i, name := range s.Names {
		list.Add(el("li", "", words("b", "", name.Name+" "), words("span", "aside", name.Reading)).
			Set("id", id+itoa(i)).Set("role", "option").
			Set("aria-selected", strconv.FormatBool(i == s.Chosen)).
			Set("data-action", "take-name").Set("data-arg", itoa(i)))
	}
	control.Set("aria-autocomplete", "list").Set("aria-controls", id).
		Set("aria-activedescendant", id+itoa(s.Chosen)).Flag("data-arrows", true)
	return list
}
