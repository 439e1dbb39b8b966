package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/scenario"
)

// A rename gives the scenario with another name for a row, group, value or machine, and its
// references rewritten.
type rename func(name string) (scenario.Scenario, error)

// renamed answers a keystroke in a name, and reports whether the control holds one. Each keystroke
// starts from the scenario before the first, so a name on the way that is empty or taken does no
// harm.
func (p *page) renamed(control, text string) bool {
	if p.Renaming.Control != control {
		p.rename = p.renamerOf(control)
	}
	if p.rename == nil {
		return false
	}
	next, err := p.rename(text)
	p.Typing = true
	k, isValue := indexAfter(control, view.ValueControl, len(p.ValueNames))
	if isValue {
		p.ValueNames[k] = "" // for listValues to fill
	}
	p.changeWith(next, p.draft.origins.following(p.Scenario.Rows, next.Rows), control)
	if isValue && p.ValueNames[k] == "" {
		p.ValueNames = slices.Delete(p.ValueNames, k, k+1)
		p.listValues()
	}
	p.Renaming = view.Renaming{Control: control, Text: text}
	if err != nil {
		p.Renaming.Problem = err.Error()
	}
	return true
}

func (p *page) renamerOf(control string) rename {
	s := p.Scenario
	if k, found := indexAfter(control, view.GroupControl, len(p.Result.Groups)); found {
		old := p.Result.Groups[k].Name
		return func(name string) (scenario.Scenario, error) { return calc.RenameGroup(s, old, name) }
	}
	if k, found := indexAfter(control, view.ValueControl, len(p.ValueNames)); found {
		old := p.ValueNames[k]
		if key := view.ValuePrefix + old; s.Get(key) == "" {
			// Only a value that has some text has a name in the link.
			s = s.With(key, "1")
		}
		return func(name string) (scenario.Scenario, error) { return calc.RenameValue(s, old, name) }
	}
	if row, found := indexAfter(control, view.MachineControl, len(s.Rows)); found {
		old := s.Rows[row].Get(calc.OnKey)
		return func(name string) (scenario.Scenario, error) {
			return calc.RenameMachine(s, old, view.NoCard+name)
		}
	}
	if key, row := s.Locate(control); key == calc.NameKey && row >= 0 && row < len(s.Rows) &&
		p.IsRequest() && !p.Start.Embedded {
		p.Touched[control] = true
		return func(name string) (scenario.Scenario, error) {
			return calc.RenameRow(s, row, name), nil
		}
	}
	return nil
}

// indexAfter reads the index that ends a control's name.
func indexAfter(control, start string, length int) (index int, found bool) {
	digits, found := strings.CutPrefix(control, start)
	index, err := strconv.Atoi(digits)
	return index, found && err == nil && index >= 0 && index < length
}
