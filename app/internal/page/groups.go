package page

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/scenario"
)

// addGroup makes the first group of the runs that there are, and each later one of a new row. It
// leads to the name that it has made up.
func (p *page) addGroup() {
	name := p.NewGroupName()
	runs := slices.DeleteFunc(p.RowOrder(), func(i int) bool { return p.PartOf(i).IsStorage })
	switch {
	case len(runs) == 0:
		p.toast("A group holds runs. Add a row first.")
	case len(p.Result.Groups) == 0:
		p.change(inGroup(p.Scenario, name, runs...))
	default:
		last := slices.Max(runs)
		p.addRow(last+1, p.rowAfter(last, p.Result.Rows[last].Way).With(calc.GroupKey, name))
	}
	if k := p.GroupNamed(name); k >= 0 {
		p.selectField(view.GroupControl + strconv.Itoa(k))
	}
}

func inGroup(s scenario.Scenario, name string, rows ...int) scenario.Scenario {
	for _, i := range rows {
		s = s.With(scenario.Key(calc.GroupKey, i), name)
	}
	return s
}

func (p *page) ungroup(k int) {
	group := p.Result.Groups[k]
	delete(p.Folds, view.GroupFold(k))
	p.change(inGroup(p.Scenario.With(group.AboutField.Key, ""), "", group.Rows...))
	p.toast(fmt.Sprintf("“%s” is no longer a group. Undo brings it back.", group.Name))
	p.focusButton("add-group", "")
}

// regrouped answers a row's menu of groups, and reports whether key is one. The row goes to the
// end of its new group.
func (p *page) regrouped(key, name string) bool {
	field, row := p.Scenario.Locate(key)
	if field != calc.GroupKey || !p.IsMenu(key) {
		return false
	}
	if k := p.GroupNamed(name); k >= 0 {
		row = p.moveBeside(row, slices.Max(p.Result.Groups[k].Rows), true)
	} else if name != "" {
		row = p.moveTo(p.Scenario.With(key, name), row, len(p.Scenario.Rows)-1)
	} else {
		row = p.moveTo(p.Scenario.With(key, ""), row, row)
	}
	p.focusField(scenario.Key(field, row))
	return true
}
