package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// SetField changes one field's text, and whatever must change with it for the others to keep
// their meaning.
func (p *Planner) SetField(s scenario.Scenario, key, text string) scenario.Scenario {
	own, problem := p.Card(s)
	if problem != nil {
		return s.With(key, text)
	}
	s = p.Claim(s)
	switch name, row := s.Locate(key); {
	case key == award.AsOfKey && text != "":
		// Only a link from before the key "renewal" leaves that choice to its dates.
		return p.pinRenewal(s.With(key, text).
			With(renewalKey, cmp.Or(s.Get(renewalKey), yesOrNo(wasRenewal(s)))))
	case strings.HasPrefix(key, valuePrefix):
		// A value that is being retyped keeps its name.
		return s.With(key, cmp.Or(text, " "))
	case row < 0 || row >= len(s.Rows):
	case name == plankey.Way:
		s.Rows = slices.Clone(s.Rows)
		s.Rows[row] = WithWay(s.Rows[row], result.Way(text))
		return s
	case name == plankey.Store && isForSpace(s.Rows[row]):
		return s.With(key, text).With(scenario.Key(plankey.Way, row), string(result.ForSpace))
	case name == plankey.Cost, name == plankey.Work:
		s.Rows = slices.Clone(s.Rows)
		s.Rows[row] = withCostOrWork(s.Rows[row], name, text)
		return s
	case name == plankey.Period:
		return p.withPeriod(s, row, text)
	case name == plankey.On:
		return p.pinMachines(p.onMachine(s, row, text), own.About.Site)
	case name == plankey.Partition:
		return p.withoutLackingPriority(s.With(key, text), row)
	}
	return s.With(key, text)
}

// cardOf is that of a row's machine, or nil if there is none.
func (p *Planner) cardOf(s scenario.Scenario, row int) *card.Card {
	entry, _ := p.Card(s)
	if site, _ := splitMachine(s.Rows[row].Get(plankey.On)); site != "" && site != entry.About.Site {
		entry, _ = p.catalog.Find(site, s.Get(editionKey+"@"+site))
	}
	return entry.Card
}

// onMachine puts a row on a machine, without a queue or a coefficient that the machine lacks.
func (p *Planner) onMachine(s scenario.Scenario, row int, machine string) scenario.Scenario {
	s = s.With(scenario.Key(plankey.On, row), machine)
	c := p.cardOf(s, row)
	if c == nil {
		return s
	}
	if _, found := c.Partition(strings.TrimSpace(s.Rows[row].Get(plankey.Partition))); !found {
		s = s.With(scenario.Key(plankey.Partition, row), "")
	}
	if c.Coefficient(plankey.ByPeriod) == nil {
		s.Rows[row] = s.Rows[row].With(plankey.ByPeriod, "") // With has copied the rows.
	}
	return p.withoutLackingPriority(s, row)
}

// withoutLackingPriority drops a row's priority if its partition has none of that name.
func (p *Planner) withoutLackingPriority(s scenario.Scenario, row int) scenario.Scenario {
	c, fields := p.cardOf(s, row), s.Rows[row]
	if c == nil {
		return s
	}
	partition, found := c.Partition(strings.TrimSpace(fields.Get(plankey.Partition)))
	if !found {
		partition = &c.Partitions[c.Default]
	}
	if _, found := partition.Tariff(strings.TrimSpace(fields.Get(plankey.Priority))); found {
		return s
	}
	return s.With(scenario.Key(plankey.Priority, row), "")
}

// withCostOrWork types into one of the two. A cost that is then beside work with no "per" is
// marked to be asked about, since only a link has the manual's reading. A link's cost keeps that
// reading, in words, when its work changes.
func withCostOrWork(row scenario.Fields, key, text string) scenario.Fields {

	lacksPer := func() (typed.Cost, bool) {
		// Only the plan knows the billed unit, without which a cost in it reads as a free value.
		cost, err := typed.ReadCost(row.Get(plankey.Cost), unit.None, nil)
		if err != nil {
			cost.Quantity, _ = typed.ReadValue(row.Get(plankey.Cost), nil)
		}
		hasPer := cost.Per.Unit != unit.None || cost.Unit.Kind == unit.Ratio
		return cost, row.Has(plankey.Cost) && row.Has(plankey.Work) && !hasPer
	}
	if cost, lacks := lacksPer(); lacks && key == plankey.Work && !row.Has(plankey.Ask) {
		work, err := typed.ReadWork(row.Get(plankey.Work), nil)
		manual := costAnswers(strings.TrimSpace(row.Get(plankey.Cost)), cost.Quantity, work)[0]
		if err == nil && cost.Typed != "" && manual.Chosen {
			row = row.With(plankey.Cost, manual.Text)
		}
	}
	row = row.With(key, text).With(plankey.Ask, "")
	if _, lacks := lacksPer(); lacks {
		return row.With(plankey.Ask, plankey.Cost)
	}
	return row
}

// WithWay returns a row that is priced in a way, without the keys of the other ways. Text that is
// no way is kept, to be refused.
func WithWay(row scenario.Fields, way result.Way) scenario.Fields {
	wasForSpace := isForSpace(row)
	known := slices.ContainsFunc(wayChoices(), func(c result.Choice) bool {
		return c.Value == string(way)
	})
	for _, k := range wayKeys {
		if known && !slices.Contains(k.ways, way) {
			row = row.With(k.key, "")
		}
	}
	switch {
	case way == result.ForSpace:
		for _, key := range plankey.Job() {
			if key != plankey.Volume && key != plankey.Store {
				row = row.With(key, "")
			}
		}
		row = row.With(plankey.ByPeriod, "").With(plankey.Period, "")
	case known && wasForSpace:
		row = row.With(plankey.Store, "").With(plankey.Volume, "").With(plankey.Partition, "")
	}
	if known && way != result.ByCost {
		row = row.With(plankey.Ask, "")
	}
	if way == result.ByJob {
		way = ""
	}
	return row.With(plankey.Way, string(way))
}

// editRow offers to set some keys of a row, which may be the one after the last.
func editRow(label string, at int, texts map[string]string) *result.Edit {
	edit := &result.Edit{Label: label, Set: map[string]string{}}
	for key, text := range texts {
		edit.Set[scenario.Key(key, at)] = text
	}
	return edit
}

// ScaleUp multiplies every row's key "scale" by a factor. A row that is worked out from others
// grows with them, and is left as it is.
func ScaleUp(s scenario.Scenario, factor string) (scenario.Scenario, error) {
	by, err := typed.Decimal(factor)
	switch _, row := s.Locate(plankey.Scale); {
	case strings.TrimSpace(factor) == "" || (err == nil && by.IsZero()):
		return s, errors.New("Give a factor above 0, such as 1.3 for 30% more.")
	case err != nil:
		return s, err
	case row < 0:
		return s, errors.New("This card has a coefficient named “scale”, so its rows cannot have one. " +
			"Change their runs instead.")
	}
	scaled, names := s, namesOf(s)
	scaled.Rows = slices.Clone(s.Rows)
	for i, row := range s.Rows {
		if followsOtherRows(s, names, outlineOf(row).needs, map[string]bool{}) {
			continue
		}
		scale, err := typed.Decimal(cmp.Or(strings.TrimSpace(row.Get(plankey.Scale)), "1"))
		if err != nil {
			return s, fmt.Errorf("Mend %s first. %w", scenario.Key(plankey.Scale, i), err)
		}
		scaled.Rows[i] = row.With(plankey.Scale, "")
		if scale = scale.Mul(by); !scale.IsOne() {
			scaled.Rows[i] = row.With(plankey.Scale, scale.String())
		}
	}
	return scaled, nil
}

// followsOtherRows reports whether some names lead to a charge or to the runs' output.
// seen are the values that were looked into already.
func followsOtherRows(
	s scenario.Scenario, all map[string]meaning, names []string, seen map[string]bool,
) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		m, found := all[nameKey(name)]
		if !found || m.kind != valueNode || seen[nameKey(name)] {
			return found && m.kind != valueNode
		}
		seen[nameKey(name)] = true
		return followsOtherRows(s, all,
			typed.References(withPrefix(s.Fields, valuePrefix)[m.index].text), seen)
	})
}
