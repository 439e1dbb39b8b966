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

// retype sets a field of a scenario that has no history, such as the card editor's trial.
func (p *page) retype(s scenario.Scenario, key, text string) scenario.Scenario {
	s = p.calc.SetField(s, key, text)
	if name, row := s.Locate(key); name == calc.PartitionKey {
		s, _ = p.withPriority(s, nil, row)
	}
	return s
}

// choose sets a row's way or machine. The fields that do not suit the choice are set aside, and
// those that this menu set aside before come back if they do.
func (p *page) choose(menu string, row int, choice string) (scenario.Scenario, origins) {
	whole, origins, aside := p.Scenario, p.draft.origins, setAsideBy(menu)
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

// onQueue follows a change of a row's machine, partition or priority. No size that was meant for
// the old queue may set the price unseen: an example's goes, and the user's own is marked as left
// over.
func (p *page) onQueue(
	next scenario.Scenario, origins origins, key string,
) (scenario.Scenario, origins) {
	name, row := next.Locate(key)
	before := p.Result.Rows[row]
	if name == calc.PartitionKey {
		next, origins = p.withPriority(next, origins, row)
	}
	// An embed's sizes are its writer's choice, and a priority is mostly a price for the same job.
	was := view.FieldIn(before.Fields, name).Text
	moved := name == calc.PartitionKey && !p.Start.Embedded && was != next.Get(key)
	next = p.withoutExampleSizes(next, row, moved)
	queue := cmp.Or(was, view.FieldIn(before.Fields, calc.PartitionKey).Text)
	for _, f := range p.calc.Evaluate(next).Rows[row].Fields {
		if calc.IsSize(f.Key) && f.Text != "" && f.Extra && !view.FieldIn(before.Fields, f.Key).Extra {
			origins = origins.with(leftOver, row, f.Key, queue)
		}
	}
	return next, origins
}

// withPriority gives a row the priority that was last chosen for it. While its partition lacks
// that one, it is set aside, since no menu could show it.
func (p *page) withPriority(
	s scenario.Scenario, origins origins, row int,
) (scenario.Scenario, origins) {
	key, aside := scenario.Key(calc.PriorityKey, row), setAsideBy(calc.PartitionKey)
	chosen := cmp.Or(s.Get(key), origins.text(aside, row, calc.PriorityKey))
	s = s.With(key, chosen)
	r, ofPriority := p.calc.Evaluate(s), func(e result.Problem) bool { return e.Field == key }
	if slices.ContainsFunc(r.Errors, ofPriority) || slices.ContainsFunc(r.Warnings, ofPriority) {
		return s.With(key, ""), origins.with(aside, row, calc.PriorityKey, chosen)
	}
	return s, origins.with(aside, row, calc.PriorityKey, "")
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
	fields := p.Result.Rows[i].Fields
	if at := slices.IndexFunc(fields, func(f result.Field) bool { return f.Error != "" }); at >= 0 {
		p.focusField(scenario.Key(fields[at].Key, i))
	}
}
