package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
)

// LinkSwitch is the control that ends the section with the plan's link.
const LinkSwitch = "ui-end-with-link"

// ownForms are those of the programmes that award time on the plan's machines, its own first.
func (s *State) ownForms() (ids []string) {
	for _, machine := range s.Result.Machines {
		for _, id := range machine.About.Forms {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// formChoice offers the machines' own forms first, and says where the chosen one was read.
func (s *State) formChoice() *node {
	const key = result.LayoutKey
	if !s.pricesJobs() || !s.OwnsKey(key) {
		return gap()
	}
	id := cmp.Or(s.Result.Proposal.Layout, s.Scenario.Get(key), layout.Default)
	chosen, known := layout.Find(id)
	ours, plain, others := el("optgroup", ""), el("optgroup", ""), el("optgroup", "")
	own, offers := s.ownForms(), div("tools")
	for _, id := range own {
		if l, found := layout.Find(id); found {
			ours.Add(option(l.ID, l.Title, l.ID == chosen.ID))
			offers.Add(button("link", "Use the form: "+l.Title, "choose-layout", l.ID))
		}
	}
	for _, l := range layout.All() {
		switch choice := option(l.ID, l.Title, l.ID == chosen.ID); {
		case slices.Contains(own, l.ID):
		case l.IsForm():
			others.Add(choice)
		default:
			plain.Add(choice)
		}
	}
	menu := el("select", "").Set("id", FieldID(key)).Set("name", key).
		Set("aria-describedby", FieldID(key)+"-reading").Flag("disabled", s.Locked(key))
	if !known {
		menu.Add(option(id, id, true))
	}
	if len(ours.Children) > 0 {
		menu.Add(ours.Set("label", "Forms for this machine"))
	}
	menu.Add(plain.Set("label", "Plain tables"), others.Set("label", "Other programmes’ forms"))
	notice := words("span", "reading", chosen.Notice()).Set("id", FieldID(key)+"-reading")
	if chosen.Source.URL != "" {
		notice.Add(markup.Text(" "), externalLink("", "Open the source", chosen.Source.URL))
	}
	offered := chosen.ID == layout.Default && len(offers.Children) > 0 && !s.Locked(key)
	return div("field form-choice", words("label", "", "Form").Set("for", FieldID(key)), menu, notice,
		when(offered, offers))
}

// TableOptionsOpen is true by default while one is in error, since only there can it be mended.
func (s *State) TableOptionsOpen() bool {
	needed := func(f result.Field) bool {
		return f.Kind != result.Prose && (f.Error != "" || s.Touched[f.Key])
	}
	return s.unfolded(TableOptions, slices.ContainsFunc(s.Result.Proposal.Fields, needed))
}

func (s *State) tableOptions() *node {
	content := func() []*node {
		grid := div("fields")
		for _, key := range []string{result.UnitKey, result.MagnitudeKey, result.DigitsKey} {
			if f := *FieldIn(s.Result.Proposal.Fields, key); f.Key != "" {
				f.Reading = ""
				grid.Add(field(f, fieldOptions{locked: s.Locked(key)}))
			}
		}
		link := result.Field{Key: LinkSwitch, Label: "End with a link", Kind: result.Switch}
		if s.Paper.EndsWithLink {
			link.Text = "1"
		}
		// A reviewer could not open a link to the writer's own disk.
		grid.Add(field(link, fieldOptions{hidden: !strings.HasPrefix(s.Start.Base, "http")}))
		return []*node{grid, s.columnChooser()}
	}
	fold := s.fold(TableOptions, "Units and columns", s.TableOptionsOpen(), content)
	return when(s.pricesJobs(), fold)
}

// TableOptions is the ID of the fold that has the proposal's fields.
const TableOptions = "columns"

// ShapesColumns reports whether a field picks or renames columns.
func ShapesColumns(f result.Field) bool {
	return f.Key == result.ColumnsKey || strings.HasPrefix(f.Key, result.HeadingKey)
}

// ShownColumns gives the IDs of those that the request's tables show, in their order.
func (p *Paper) ShownColumns() (ids []string) {
	for _, c := range p.Columns {
		if c.Shown {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func (s *State) columnChooser() *node {
	if !s.OwnsKey(result.ColumnsKey) || s.Locked(result.ColumnsKey) {
		return gap()
	}
	list, more, shown := el("ol", "column-list"), div("tools"), s.Paper.ShownColumns()
	for _, c := range s.Paper.Columns {
		if c.Shown {
			list.Add(s.columnLine(c, len(list.Children), len(shown)))
		} else {
			more.Add(button("small", "+ "+c.Heading, "add-column", c.ID).
				Set("aria-label", "Add the column "+c.Heading))
		}
	}
	changed := slices.ContainsFunc(s.Result.Proposal.Fields, ShapesColumns)
	reset := button("small quiet", "Reset the columns", "reset-columns", "").
		Set("id", FieldID(result.ColumnsKey))
	return div("column-chooser", words("p", "intro", "Type over a heading to rename it."), list, more,
		div("tools", enabled(reset, changed)))
}

func (s *State) columnLine(c task.Column, place, places int) *node {
	key := result.HeadingKey + c.ID
	given := FieldIn(s.Result.Proposal.Fields, key)
	heading := result.Field{Key: key, Label: "Heading of the column " + c.Heading, Kind: result.Words,
		Text: s.Scenario.Get(key), Placeholder: c.Heading, Error: given.Error}
	tool := func(sign, action, name string, on bool) *node {
		return enabled(focusable(iconButton(sign, fmt.Sprintf(name, c.Heading), action, c.ID)), on)
	}
	return el("li", "", field(heading, fieldOptions{}), tool("↑", "column-up", "Move %s left", place > 0),
		tool("↓", "column-down", "Move %s right", place+1 < places),
		tool("×", "remove-column", "Remove %s", places > 1))
}
