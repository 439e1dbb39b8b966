package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func (p *page) Typed(name, text string) {
	p.Paper.Writing = name
	p.Suggestions = view.Suggestions{}
	switch {
	case p.renamed(name, text):
	case name == view.ScaleField:
		p.Scale, p.ScaleProblem = text, ""
	case name == view.LinkSwitch:
		p.Paper.EndsWithLink = text == "1"
		p.recompose()
	case name == result.LayoutKey && p.OwnsKey(name) && !p.Locked(name):
		p.chooseLayout(text)
	case strings.HasPrefix(name, "ui-"):
		if d, open := p.Dialog.(dialog); open {
			d.typed(name, text)
		}
	case name != "" && !p.Locked(name) && len(p.Preset.Refusals) == 0:
		p.Touched[name], p.Typing = true, !p.IsMenu(name)
		if !p.regrouped(name, text) {
			p.typeInto(name, text)
			p.suggestNames(name, text)
		}
	}
}

func (p *page) typeInto(key, text string) {
	name, row := p.Scenario.Locate(key)
	if row >= len(p.Scenario.Rows) {
		return
	}
	next, origins := p.calc.SetField(p.Scenario, key, text), p.draft.origins.chosen(row, name)
	switch {
	case row < 0:
	case name == calc.PartitionKey || name == calc.PriorityKey:
		next, origins = p.chooseQueue(name, row, text)
	case name == calc.WayKey:
		next, origins = p.choose(name, row, text)
	case name == calc.OnKey:
		if strings.HasPrefix(text, view.NoCard) && !p.HasMachine(text) {
			// Until it is named, the proposal would ask for time on "Machine 2".
			p.OpenRow, p.NewRow = row, -1
			p.selectField(view.MachineControl + strconv.Itoa(row))
		}
		next, origins = p.chooseQueue(name, row, text)
	case strings.TrimSpace(text) == "":
		next = p.keepingWay(next, row)
	}
	p.changeWith(next, origins, key)
}

// keepingWay names a row's way where only the field that is being cleared implied it.
func (p *page) keepingWay(next scenario.Scenario, row int) scenario.Scenario {
	way := p.Result.Rows[row].Way
	inTwoWays := slices.ContainsFunc(p.Result.Errors, func(problem result.Problem) bool {
		_, at := next.Locate(problem.Field)
		return problem.Code == result.TwoWays && at == row
	})
	if inTwoWays || p.calc.Evaluate(next).Rows[row].Way == way {
		return next
	}
	return next.With(scenario.Key(calc.WayKey, row), string(way))
}

// keepEmptiedFields carries over from the last result the fields that the user has emptied. A model
// lists some only while they have text, such as a size that the queue does not use, and they must
// not go from under the caret.
func (p *page) keepEmptiedFields(last *result.Result) {
	keep := func(fields *[]result.Field, before []result.Field, row int) {
		for at := range before {
			key := scenario.Key(before[at].Key, row)
			if p.Touched[key] && !p.Locate(key).Found && p.Scenario.Get(key) == "" {
				empty := before[at]
				empty.Text, empty.Reading, empty.Error = "", "", ""
				// It changes a copy, because results share their rows' fields.
				*fields = slices.Insert(slices.Clone(*fields), min(at, len(*fields)), empty)
			}
		}
	}
	for key := range p.Touched {
		if p.Scenario.Get(key) != "" {
			continue
		}
		if _, i := p.Scenario.Locate(key); i >= 0 && i < min(len(last.Rows), len(p.Result.Rows)) {
			keep(&p.Result.Rows[i].Fields, last.Rows[i].Fields, i)
		}
		for i := range p.Result.Sections {
			for j := range last.Sections {
				if section := &p.Result.Sections[i]; section.ID == last.Sections[j].ID {
					keep(&section.Fields, last.Sections[j].Fields, 0)
				}
			}
		}
	}
}
