package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// NextRow is what a row added after last starts with. A named period passes its coefficient on by
// itself.
func NextRow(last scenario.Fields) scenario.Fields {
	texts := map[string]string{}
	for _, key := range plankey.Row() {
		if key.Inherited {
			texts[key.Name] = last.Get(key.Name)
		}
	}
	if isForSpace(last) {
		delete(texts, plankey.Partition)
	}
	if periodOf(last) != "" {
		delete(texts, plankey.ByPeriod)
	}
	return scenario.NewFields(texts)
}

// CopyOf is a row's duplicate. It follows its period's coefficient, so that it brings none to
// another period.
func CopyOf(s scenario.Scenario, i int) scenario.Fields {
	rows, copied := s.Rows, s.Rows[i].With(plankey.Name, nameForCopy(s, i))
	if period := periodOf(rows[i]); period != "" &&
		periodCoefficients(rows)[period] == ownCoefficient(rows[i]) {
		return copied.With(plankey.ByPeriod, "")
	}
	return copied
}

// periodOf names a row's period on its machine, or is empty.
func periodOf(row scenario.Fields) string {
	period := typed.Normal(row.Get(plankey.Period))
	if period == "" {
		return ""
	}
	return period + "@" + machineID(row.Get(plankey.On))
}

func ownCoefficient(row scenario.Fields) string {
	return strings.TrimSpace(row.Get(plankey.ByPeriod))
}

// periodCoefficients gives the text of each period's coefficient, which is that of its first row
// to have one.
func periodCoefficients(rows []scenario.Fields) map[string]string {
	texts := map[string]string{}
	for _, row := range rows {
		if period := periodOf(row); period != "" && texts[period] == "" {
			texts[period] = ownCoefficient(row)
		}
	}
	return texts
}

// FollowRows makes what referred to before's rows follow them into after, where newIndex says
// each now stands, or −1 if it is deleted. No row that stays in its period changes its price, and
// the scaling evidence keeps its row.
func FollowRows(before, after scenario.Scenario, newIndex func(row int) int) scenario.Scenario {
	after = withoutIdleEditions(keepCoefficients(before, after, newIndex, ""))
	for _, set := range timingsSets(before.Fields) {
		after = followTimingsRow(before, after, set, newIndex)
	}
	return after
}

// withPeriod moves a row to another period, and changes the price of no other row.
func (p *Planner) withPeriod(s scenario.Scenario, row int, period string) scenario.Scenario {
	after := s.With(scenario.Key(plankey.Period, row), period)
	c := p.cardOf(s, row)
	if c == nil || c.Coefficient(plankey.ByPeriod) == nil {
		return after
	}
	usual := c.Coefficient(plankey.ByPeriod).Value.String()
	return keepCoefficients(s, after, func(i int) int { return i }, usual)
}

// keepCoefficients writes a coefficient into the rows that would otherwise follow another than
// they did. usual is the card's.
func keepCoefficients(
	before, after scenario.Scenario, newIndex func(row int) int, usual string,
) scenario.Scenario {
	was, now := periodCoefficients(before.Rows), periodCoefficients(after.Rows)
	after.Rows = slices.Clone(after.Rows)
	for i, row := range before.Rows {
		at, period := newIndex(i), periodOf(row)
		if at < 0 || periodOf(after.Rows[at]) != period || ownCoefficient(row) != "" ||
			cmp.Or(was[period], usual) == cmp.Or(now[period], usual) {
			continue
		}
		after.Rows[at] = after.Rows[at].With(plankey.ByPeriod, cmp.Or(was[period], usual))
		// Where no other row gives one, the rest of the period follows this one.
		now[period] = cmp.Or(now[period], was[period])
	}
	return after
}

// followTimingsRow keeps a set of measurements priced as it was. One that names no row follows
// the first row of its kind of hardware, which for nodes is the first of all.
func followTimingsRow(
	before, after scenario.Scenario, set string, newIndex func(row int) int,
) scenario.Scenario {
	key := timingsRowKey + set
	text := strings.TrimSpace(before.Get(key))
	number, err := strconv.Atoi(cmp.Or(text, "1"))
	if err != nil || number < 1 || number > len(before.Rows) {
		return after
	}
	was, at := before.Rows[number-1], newIndex(number-1)
	if text == "" && (at == 0 || isForSpace(was) || !countsNodes(before, set)) {
		return after
	}
	if at < 0 {
		at = slices.IndexFunc(after.Rows, func(row scenario.Fields) bool { return sameQueue(was, row) })
	}
	switch {
	case at < 0:
		return after.With(key, noRow)
	case at == 0 && countsNodes(before, set):
		return after.With(key, "")
	}
	return after.With(key, strconv.Itoa(at+1))
}

func countsNodes(s scenario.Scenario, set string) bool {
	measured := timings{
		unit: s.Get(timingsUnitKey + set), of: typed.HardwareOf(s.Get(timingsSizeKey + set)),
	}
	_ = measured.read(s.Get(timingsKey + set)) // What was read before an error still tells.
	return s.Get(timingsKey+set) != "" && cmp.Or(measured.of, unit.Nodes) == unit.Nodes
}

// sameQueue reports whether two rows would put the same price on one measured run.
func sameQueue(a, b scenario.Fields) bool {
	for _, key := range []string{
		plankey.On, plankey.Partition, plankey.Priority, plankey.Period, plankey.ByPeriod,
	} {
		if typed.Normal(a.Get(key)) != typed.Normal(b.Get(key)) {
			return false
		}
	}
	return (a.Get(plankey.GPUs) == "") == (b.Get(plankey.GPUs) == "") && !isForSpace(b)
}

// nameForCopy is a row's own, unless something refers to it, which must not get a second meaning.
func nameForCopy(s scenario.Scenario, i int) string {
	name := s.Rows[i].Get(plankey.Name)
	refers := func(fields scenario.Fields) bool {
		return slices.ContainsFunc(referencesIn(fields), func(r reference) bool {
			return r.name == nameKey(name)
		})
	}
	if !refers(s.Fields) && !slices.ContainsFunc(s.Rows, refers) {
		return name
	}
	names := namesOf(s)
	for n := 2; ; n++ {
		numbered := fmt.Sprintf("%s (%d)", document.OneLine(name), n)
		if _, taken := names[nameKey(numbered)]; !taken {
			return numbered
		}
	}
}
