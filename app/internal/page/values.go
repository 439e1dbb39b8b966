package page

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/corehours/corehours/app/internal/view"
)

// listValues keeps each named value in its place while the user types, even one that is emptied
// or renamed.
func (p *page) listValues() {
	names := make([]string, len(p.Result.Values))
	for i, value := range p.Result.Values {
		names[i] = value.Name
	}
	if !p.Typing {
		p.ValueNames = slices.DeleteFunc(p.ValueNames, func(name string) bool {
			return !slices.Contains(names, name)
		})
	}
	for _, name := range names {
		if slices.Contains(p.ValueNames, name) {
			continue
		}
		if at := slices.Index(p.ValueNames, ""); at >= 0 {
			p.ValueNames[at] = name
		} else {
			p.ValueNames = append(p.ValueNames, name)
		}
	}
}

func (p *page) addValue() {
	name := "value"
	for n := 2; p.Scenario.Get(view.ValuePrefix+name) != ""; n++ {
		name = "value" + strconv.Itoa(n)
	}
	if p.change(p.Scenario.With(view.ValuePrefix+name, "1")) {
		p.selectField(view.ValueControl + strconv.Itoa(slices.Index(p.ValueNames, name)))
	}
}

func (p *page) deleteValue(k int) {
	name := p.ValueNames[k]
	p.Folds[view.ValuesFold], p.Requested = true, true
	p.change(p.Scenario.With(view.ValuePrefix+name, ""))
	p.toast(fmt.Sprintf("“%s” is deleted. Undo brings it back.", name))
	p.focusButton("add-value", "")
}
