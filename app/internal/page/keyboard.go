package page

import (
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func (p *page) Shortcut(key host.Key) bool {
	if picker, picking := p.Dialog.(*pickerDialog); picking {
		return picker.keyed(key)
	}
	if p.chooseSuggestion(key) {
		return true
	}
	if key.Name == "Enter" && !key.Ctrl && !key.Alt {
		return p.entered(key.Control)
	}
	if p.Dialog != nil || p.Start.Embedded {
		return false
	}
	field, row := p.Scenario.Locate(key.Control)
	// On a menu Alt+Down opens it.
	movable := key.Alt && row >= 0 && p.Showing == view.PlanView && !p.IsMenu(key.Control)
	switch name := strings.ToLower(key.Name); {
	case key.Ctrl && !key.Alt && (name == "z" || name == "y"):
		// This field's text is no part of the scenario, so its undo is the browser's.
		if key.Control == view.ScaleField {
			return false
		}
		p.undoOrRedo(name == "z" && !key.Shift)
	case key.Ctrl && !key.Alt && !key.Shift && name == "p":
		p.print()
	case key.Ctrl && name == "enter":
		if row < 0 {
			p.addRun()
		} else {
			p.addRowNear(row)
		}
	case movable && name == "arrowup":
		p.focusField(scenario.Key(field, p.moveRow(row, -1)))
	case movable && name == "arrowdown":
		p.focusField(scenario.Key(field, p.moveRow(row, 1)))
	default:
		return false
	}
	return true
}

// entered goes on from a field: it presses the button that goes with it, or leads to the next thing
// to type. It reports whether there was either.
func (p *page) entered(control string) bool {
	group, isGroup := indexAfter(control, view.GroupControl, len(p.Result.Groups))
	value, isValue := indexAfter(control, view.ValueControl, len(p.ValueNames))
	switch row := p.Locate(control).Row; {
	case control == view.SaveName:
		p.Pressed("save", "")
	case control == view.ScaleField:
		p.scale()
	case control == view.TitleKey && p.IsRequest():
		p.selectField(scenario.Key(calc.NameKey, p.RowOrder()[0]))
	case isGroup:
		p.selectField(scenario.Key(calc.NameKey, p.FirstOfGroup(group)))
	case isValue:
		p.selectField(view.ValuePrefix + p.ValueNames[value])
	case row >= 0 && p.Showing == view.PlanView && p.Dialog == nil:
		return p.leaveRowField(control, row)
	default:
		return false
	}
	return true
}

// leaveRowField leads to another field that the row lacks. In a table it otherwise goes down the
// column, and from its foot to the button that adds a row.
func (p *page) leaveRowField(key string, row int) bool {
	for _, problem := range p.Result.Errors {
		if problem.Code == result.Missing && p.Locate(problem.Field).Row == row {
			if problem.Field == key {
				return false
			}
			p.selectField(problem.Field)
			return true
		}
	}
	if !p.IsTable() || p.Start.Embedded {
		return false
	}
	if below := p.FieldBelow(key); below != "" {
		p.selectField(below)
	} else {
		p.focusButton("add-row", "")
	}
	return true
}
