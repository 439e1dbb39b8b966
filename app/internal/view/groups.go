package view

import (
	"slices"

	"github.com/corehours/corehours/calc/result"
)

// GroupControl starts the name of the control that renames a group. The group's index ends it.
const GroupControl = "ui-group-"

// GroupFold is the fold that holds a group's words.
func GroupFold(group int) string { return "group-" + itoa(group) }

// NewGroupName is a name that no group has.
func (s *State) NewGroupName() string {
	for n := len(s.Result.Groups) + 1; ; n++ {
		name := "Group " + itoa(n)
		if s.GroupNamed(name) < 0 {
			return name
		}
	}
}

// GroupNamed gives a group's index, or −1.
func (s *State) GroupNamed(name string) int {
	return slices.IndexFunc(s.Result.Groups, func(g result.Group) bool { return g.Name == name })
}

// groupMenu offers a row the plan's groups. A typed name would move the row at every key.
func (s *State) groupMenu(f result.Field, row int) result.Field {
	f.Kind, f.Choices = result.Select, []result.Choice{{Label: "None"}}
	for k, group := range s.Result.Groups {
		f.Choices = append(f.Choices, result.Choice{Value: group.Name, Label: group.Name})
		if k == s.Result.Rows[row].Group {
			f.Text = group.Name
		}
	}
	f.Choices = append(f.Choices, result.Choice{Value: s.NewGroupName(), Label: "A new group"})
	f.Reading = ""
	return f
}

// groupLine heads a group's rows with its name and its subtotals. It opens for the writer's words
// about it.
func (s *State) groupLine(g *grid, k int) *node {
	group := &s.Result.Groups[k]
	name := s.nameField(GroupControl+itoa(k), "Name", group.Name)
	about := s.toggle("small quiet", GroupFold(k), "About", "About").
		Set("aria-label", "About the group "+group.Name)
	subtotals := div("subtotals live")
	for _, subtotal := range group.Subtotals {
		place := ""
		if len(group.Subtotals) > 1 && len(s.Result.Machines) > 1 {
			place = subtotal.Place
		}
		subtotals.Add(div("subtotal", words("span", "aside", place),
			div(g.answerClass(), s.figure(subtotal.Figure, true))))
	}
	named := field(name, fieldOptions{row: "group " + itoa(k+1)})
	add := iconButton("+", "Add a row to "+group.Name, "add-to-group", itoa(k))
	line := div("group-line", div("group-name", named, about), subtotals, div("actions", add))
	for _, cell := range line.Children {
		cell.Set("role", "cell")
	}
	var details *node
	if s.Folds[GroupFold(k)] {
		ungroup := div("tools", button("small", "Ungroup these rows", "ungroup", itoa(k)))
		details = wholeLine("details", errorOf(name),
			div("about", s.input(group.AboutField, fieldOptions{}), ungroup))
	} else if name.Error != "" {
		details = wholeLine("details", errorOf(name))
	}
	return div("row group", line.Set("role", "row"), details).Set("role", "rowgroup")
}
