package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// choose sets a row's way, machine, partition or priority. The fields that do not suit the choice
// are set aside, and those that this menu set aside before come back if they do.
func (p *page) choose(menu string, row int, choice string) (scenario.Scenario, origins) {
	whole, origins, aside := p.Scenario, p.draft.origins.chosen(row, menu), setAsideBy(menu)
	for _, o := range origins {
		if key := scenario.Key(o.key, row); o.kind == aside && o.row == row && whole.Get(key) == "" {
			whole = whole.With(key, o.text)
		}
	}
	next := p.calc.SetField(whole, scenario.Key(menu, row), choice)
	for key, text := range whole.Rows[row].All() {
		if key == menu || next.Rows[row].Get(key) != "" {
			text = ""
		}
		origins = origins.with(aside, row, key, text)
	}
	return next, origins
}

// chooseQueue is choose for a machine, partition or priority. No size that was meant for the old
// queue may set the price unseen: an example's goes, and the user's own is marked as left over.
func (p *page) chooseQueue(menu string, row int, choice string) (scenario.Scenario, origins) {
	next, origins := p.choose(menu, row, choice)
	before := p.Result.Rows[row].Fields
	was := view.FieldIn(before, menu).Text
	// An embed's sizes are its writer's choice, and a priority is mostly a price for the same job.
	moved := menu == calc.PartitionKey && !p.Start.Embedded && was != choice
	next = p.withoutExampleSizes(next, row, moved)
	queue := cmp.Or(was, view.FieldIn(before, calc.PartitionKey).Text)
	for _, f := range p.calc.Evaluate(next).Rows[row].Fields {
		if calc.IsSize(f.Key) && f.Text != "" && f.Extra && !view.FieldIn(before, f.Key).Extra {
			origins = origins.with(leftOver, row, f.Key, queue)
		}
	}
	return next, origins
}

// withoutExampleSizes clears the sizes of a row that are still the example's: always, or else
// if next asks for other sizes.
func (p *page) withoutExampleSizes(next scenario.Scenario, row int, always bool) scenario.Scenario {
	before := p.Result.Rows[row]
	if !always && slices.Equal(mainSizes(before), mainSizes(p.calc.Evaluate(next).Rows[row])) {
		return next
	}
	for _, f := range before.Fields {
		if key := scenario.Key(f.Key, row); !p.Locked(key) && p.isFromExample(f.Key, row) {
			next = next.With(key, "")
		}
	}
	return next
}

func mainSizes(row result.Row) []string {
	var keys []string
	for _, f := range row.Fields {
		if calc.IsSize(f.Key) && !f.Extra {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// setWay takes a row's index and a way, and moves on to the first field that the row then needs.
func (p *page) setWay(arg string) {
	index, way, _ := strings.Cut(arg, " ")
	i, _ := strconv.Atoi(index) // the view wrote it
	if i >= len(p.Scenario.Rows) {
		return
	}
	next, origins := p.choose(calc.WayKey, i, way)
	if !p.changeWith(p.withoutExampleSizes(next, i, false), origins, "") {
		return
	}
	p.turnTo(i)
	for _, f := range p.Result.Rows[i].Fields {
		if f.Error != "" {
			p.focusField(scenario.Key(f.Key, i))
			return
		}
	}
}
