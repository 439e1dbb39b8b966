package view

import (
	"fmt"

	"github.com/corehours/corehours/calc/result"
)

// ValuePrefix starts the link key of a named value, and ValuesFold holds them all.
const ValuePrefix, ValuesFold = "let.", "values"

// ValueControl starts the name of the control that renames a value. Its place in ValueNames ends
// it.
const ValueControl = "ui-value-"

func (s *State) valuesFold() *node {
	open := s.unfolded(ValuesFold, len(s.ValueNames) > 0)
	return s.fold(ValuesFold, "Named values", open, func() []*node {
		list := el("ul", "values")
		for k := range s.ValueNames {
			list.Add(s.valueLine(k))
		}
		const intro = "Name a value once. Then type { in a field or a reason to use it."
		add := focusable(button("small", "Add a value", "add-value", ""))
		return []*node{words("p", "intro", intro), when(len(s.ValueNames) > 0, list), div("tools", add)}
	})
}

func (s *State) valueLine(k int) *node {
	// A value that has just been emptied is no longer in the scenario.
	value := result.NamedValue{
		Name: s.ValueNames[k], Field: result.Field{Key: ValuePrefix + s.ValueNames[k]},
	}
	for _, given := range s.Result.Values {
		if given.Name == value.Name {
			value = given
		}
	}
	value.Field.Label = "Value of " + value.Name
	name := s.nameField(ValueControl+itoa(k), fmt.Sprintf("Name of value %d", k+1), value.Name)
	remove := iconButton("×", "Delete "+value.Name, "delete-value", itoa(k))
	return el("li", "", field(name, fieldOptions{}),
		words("span", "equals", "=").Set("aria-hidden", "true"),
		s.input(value.Field, fieldOptions{}), s.uses(value.UsedBy), remove)
}

// uses leads to the fields that refer to a value. The same field of several rows is named once.
func (s *State) uses(keys []string) *node {
	const most = 4
	if len(keys) == 0 {
		return words("p", "uses", "Not used yet")
	}
	var names []string
	keysOf := map[string][]string{}
	for _, key := range keys {
		name, _ := s.Scenario.Locate(key)
		if keysOf[name] == nil {
			names = append(names, name)
		}
		keysOf[name] = append(keysOf[name], key)
	}
	uses := el("p", "uses", words("span", "", "Used in"))
	for _, name := range names[:min(len(names), most)] {
		uses.Add(button("link", s.labelOf(keysOf[name]...), "show-field", keysOf[name][0]))
	}
	return uses.Add(when(len(names) > most,
		words("span", "", fmt.Sprintf("and %d more", len(names)-most))))
}
