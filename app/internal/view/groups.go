package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/corehours/corehours/calc/result"
)

// GroupKey is the row key that names a row's group.
const GroupKey = "group"

// GroupControl starts the name of the control that renames a group. The group's index ends it.
const GroupControl = "ui-group-"

// GroupFold is the fold that holds a group's words.
func GroupFold(group int) string { return "group-" + itoa(group) }

// The parts of the table that are no group of the user's.
const (
	ungrouped   = -1
	storagePart = 1 << 30
)

// PartOf gives the part of the table that holds a row. The parts follow each other in this order.
func (s *State) PartOf(row int) int {
	switch r := &s.Result.Rows[row]; {
	case r.Way == result.ForSpace:
		return storagePart
	case len(s.Result.Groups) == 0:
		return ungrouped
	default:
		return r.Group
	}
}

// RowOrder lists the rows as the table shows them: those of no group, then each group's, then
// storage.
func (s *State) RowOrder() []int {
	order := make([]int, len(s.Result.Rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.PartOf(a), s.PartOf(b)) })
	return order
}

// Neighbour gives the row that the table shows before (−1) or after (1) another, or −1.
// Runs and storage are not each other's neighbours.
func (s *State) Neighbour(row, step int) int {
	order := s.RowOrder()
	at := slices.Index(order, row) + step
	if at < 0 || at >= len(order) ||
		(s.PartOf(row) == storagePart) != (s.PartOf(order[at]) == storagePart) {
		return -1
	}
	return order[at]
}

// FirstRun is the first row that the table shows under a group's heading, or −1.
func (s *State) FirstRun(group int) int {
	for _, i := range s.Result.Groups[group].Rows {
		if s.PartOf(i) == group {
			return i
		}
	}
	return -1
}

// NewGroupName is a name that no group has.
func (s *State) NewGroupName() string {
	for n := len(s.Result.Groups) + 1; ; n++ {
		name := "Group " + itoa(n)
		if !slices.ContainsFunc(s.Result.Groups, func(g result.Group) bool { return g.Name == name }) {
			return name
		}
	}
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
	group, open := &s.Result.Groups[k], s.Folds[GroupFold(k)]
	action := "unfold"
	if open {
		action = "fold"
	}
	opener := button("opener", "", action, GroupFold(k)).Set("aria-expanded", strconv.FormatBool(open))
	name := s.nameField(GroupControl+itoa(k), "Name", group.Name)
	line := div("group-line",
		div("lead", named(opener, "About the group "+group.Name)).Set("role", "cell"),
		div("group-name", field(name, placing{row: "group " + itoa(k+1), selects: true})).
			Set("role", "cell"))
	subtotals := div("subtotals live").Set("role", "cell")
	for _, subtotal := range group.Subtotals {
		figure := div(g.answerClass(), s.figure(subtotal.Figure, true))
		place := ""
		if len(group.Subtotals) > 1 && len(s.Result.Machines) > 1 {
			place = subtotal.Place
		}
		subtotals.Add(div("subtotal", words("span", "aside", place), figure))
	}
	add := button("icon", "", "add-to-group", itoa(k)).Add(icon("M12 5v14M5 12h14"))
	line.Add(subtotals, div("actions", named(add, "Add a row to "+group.Name)).Set("role", "cell"))
	details := div("details", when(name.Error != "", nameError(name)))
	if open {
		details.Add(div("about", s.input(group.AboutField, placing{}),
			div("tools", button("small", "Ungroup these rows", "ungroup", itoa(k)))))
	}
	return div("row group", line.Set("role", "row"),
		when(open || name.Error != "", div("", details.Set("role", "cell")).Set("role", "row"))).
		Set("role", "rowgroup")
}
