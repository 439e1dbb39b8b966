package view

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

// NoCard starts the ID of a machine that has no card.
const NoCard = calc.AnySite + ":"

// MachineControl starts the name of the control that renames a machine with no card. A row's
// index ends it.
const MachineControl = "ui-machine-"

// machineMenu offers a row the plan's machines and, where every choice is asked for, all the
// others.
func (s *State) machineMenu(f result.Field, row int, everyChoice bool) result.Field {
	f.Kind, f.Choices, f.Reading = result.Select, nil, ""
	for m, machine := range s.Result.Machines {
		choice := result.Choice{Value: machine.ID, Label: machine.About.Name}
		if m == 0 {
			choice.Value = ""
		}
		if m == s.Result.Rows[row].Machine && f.Error == "" {
			f.Text = choice.Value
		}
		f.Choices = append(f.Choices, choice)
	}
	if !everyChoice {
		return f
	}
	for _, centre := range s.Centres {
		if !s.HasMachine(centre.Site) {
			f.Choices = append(f.Choices, result.Choice{Value: centre.Site, Label: centre.Name})
		}
	}
	other := NoCard + "Machine " + itoa(len(s.Result.Machines)+1)
	f.Choices = append(f.Choices, result.Choice{Value: other, Label: "One that is not listed"})
	return f
}

// machineNameField names a row's machine, where no card does.
func (s *State) machineNameField(row int) *node {
	name, found := strings.CutPrefix(s.Scenario.Rows[row].Get(calc.OnKey), NoCard)
	f := s.nameField(MachineControl+itoa(row), "The machine’s name", name)
	return when(found, field(f, fieldOptions{}))
}

// withMenu gives a row's field the page's own list of choices, where it has one.
func (s *State) withMenu(f result.Field, row int, everyChoice bool) result.Field {
	switch {
	case f.Key == calc.WayKey:
		return withoutStorage(f)
	case f.Key == calc.OnKey:
		return s.machineMenu(f, row, everyChoice)
	case f.Key == calc.GroupKey && !s.Start.Embedded:
		return s.groupMenu(f, row)
	}
	return f
}

// HasMachine reports whether the plan is on a machine, or has a row there.
func (s *State) HasMachine(id string) bool {
	return slices.ContainsFunc(s.Result.Machines, func(m result.Machine) bool { return m.ID == id })
}

// machineName names the plan's own machine, where no card does. It stands above the rows.
func (s *State) machineName() *node {
	for _, section := range s.sectionsOf(PlanView) {
		if section.ID == machineSection {
			return div("machine", fieldGrid(section.Fields...))
		}
	}
	return gap()
}
