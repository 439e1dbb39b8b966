package plan

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// The keys of a set of measurements. Those of a further set end in its number: timings.2.
const (
	timingsKey     = "timings"
	timingsUnitKey = "timings-unit"
	timingsSizeKey = "timings-size"
	timingsKindKey = "timings-kind"
	timingsRowKey  = "timings-row"
	// noRow is the text of timingsRowKey for evidence that is not priced.
	noRow           = "none"
	mostTimingsSets = 20
)

// timingsSets lists the endings of the sets' keys, in order: "", ".2", ".3". The first is always
// there.
func timingsSets(fields scenario.Fields) []string {
	sets := []string{""}
	for key := range fields.All() {
		name, number, _ := strings.Cut(key, ".")
		isTimings := slices.Contains([]string{
			timingsKey, timingsUnitKey, timingsSizeKey, timingsKindKey, timingsRowKey,
		}, name)
		if n, err := strconv.Atoi(number); isTimings && err == nil && n > 0 &&
			!slices.Contains(sets, "."+number) {
			sets = append(sets, "."+number)
		}
	}
	// As text, 10 is before 2.
	slices.Sort(sets)
	sort.SliceStable(sets, func(a, b int) bool { return len(sets[a]) < len(sets[b]) })
	return sets
}

// scalings gives a section for each set of measurements. The last offers to start another.
func (e *evaluation) scalings() (sections []result.Section) {
	sets := timingsSets(e.scenario.Fields)
	if len(sets) > mostTimingsSets {
		e.form.Fail(timingsKey+sets[mostTimingsSets], result.PastLimit,
			fmt.Sprintf("A plan is limited to %d sets of measurements. Remove some.", mostTimingsSets))
		sets = sets[:mostTimingsSets]
	}
	for _, set := range sets {
		sections = append(sections, e.scaling(set))
	}
	if last := sets[len(sets)-1]; e.form.Has(timingsKey+last) && len(sets) < mostTimingsSets {
		number, _ := strconv.Atoi(cmp.Or(strings.TrimPrefix(last, "."), "1"))
		// Blank text keeps the key in the link.
		next := map[string]string{timingsKey + "." + strconv.Itoa(number+1): " "}
		sections[len(sections)-1].Edit = &result.Edit{Label: "Add another set", Set: next}
	}
	return sections
}

// scaling turns measured times or speeds into speed-up, efficiency and cost. No total depends on
// it.
func (e *evaluation) scaling(set string) result.Section {
	key, unitKey, sizeKey := timingsKey+set, timingsUnitKey+set, timingsSizeKey+set
	kindKey, rowKey := timingsKindKey+set, timingsRowKey+set
	f := e.form
	section := result.Section{
		ID: "scaling" + set, Group: result.TheEvidence, Title: "Scaling evidence", Open: set != "",
		Intro: "Reviewers look for measurements at four or more sizes.",
	}
	if set != "" {
		section.Title, section.Intro = fmt.Sprintf("Scaling evidence, set %s", set[1:]), ""
	}
	text := f.Lines(form.Spec{
		Key: key, Label: "Measured times or speeds", Example: "\n1 10h\n2 5h 10min\n4 2h 45min",
		Hint: "A line for each run: its size, then its time or speed.",
	})
	measured := timings{unit: f.Words(form.Spec{
		Key: unitKey, Label: "Unit", Example: "ns/day", Hint: "of bare numbers",
	})}
	e.checkTimingsUnit(unitKey, measured.unit)
	sizes := []result.Choice{{Value: "", Label: "As written, or nodes"},
		{Value: "nodes", Label: "Nodes"}, {Value: "cores", Label: "Cores"},
		{Value: "gpus", Label: "GPUs"}}
	if i := f.Choice(form.Spec{Key: sizeKey, Label: "Sizes count"}, sizes); i >= 0 {
		measured.of = typed.HardwareOf(sizes[i].Value)
	}
	weak := f.Choice(form.Spec{Key: kindKey, Label: "Kind", Default: "strong"}, []result.Choice{
		{Value: "strong", Label: "Strong: fixed size"}, {Value: "weak", Label: "Weak: growing size"},
	}) == 1
	keys := []string{key, unitKey, sizeKey, kindKey, rowKey}
	if f.OK(unitKey) {
		if err := measured.read(text); err != nil {
			f.Refuse(key, err)
		}
	}
	measured.of = cmp.Or(measured.of, unit.Nodes)
	pricedAs := e.readTimingsRow(rowKey, quantityOf(measured.of))
	switch {
	case !f.OK(keys...) || len(measured.runs) == 0:
	case measured.lookLikeSpeeds(weak):
		f.Warn(key, result.TwoReadings,
			"These numbers have no unit, and rise with the size as speeds do. "+
				"Give their unit, such as ns/day, or h if they are hours.")
	case measured.runs[0].speed.Of != unit.None &&
		quantityOf(measured.runs[0].speed.Of) != quantityOf(measured.of):
		f.Fail(key, result.UnitsDisagree,
			fmt.Sprintf("These are the speeds of one %s, and the sizes count %s. Give both in one.",
				measured.runs[0].speed.Of.Singular, measured.of))
	default:
		f.Say(key, phrase.CountOf(len(measured.runs), "measurement", "measurements"))
		all := evidence{measured, set, weak, pricedAs}
		s := e.speedUps(all, section.ID)
		e.result.Scalings = append(e.result.Scalings, s)
		section.Tables, section.Charts = []result.Table{e.scalingTable(all, s)}, []result.Chart{s.Chart}
		section.Notes = []string{scalingFormulas(all.runs[0], all.of, weak), e.pricingNote(all)}
	}
	if len(e.rows) == 1 && !f.Has(rowKey) {
		keys = keys[:len(keys)-1]
	}
	section.Fields = f.Fields(keys...)
	return section
}

func (e *evaluation) checkTimingsUnit(key, name string) {
	if name == "" {
		return
	}
	_, notTime := typed.Hours("1 " + name)
	if _, notSpeed := typed.ReadSpeed("1 "+name, nil); notTime != nil && notSpeed != nil {
		e.form.Fail(key, result.Unreadable,
			fmt.Sprintf("%s is no unit of time or speed. Write one such as h, s, ns/day or SYPD.",
				phrase.Quote(name)))
	}
}

// readTimingsRow gives the index of the row whose queue prices the evidence, or −1.
// Unless the link says, that is the first whose hardware is of the kind that was measured.
func (e *evaluation) readTimingsRow(key string, of card.Quantity) int {
	first := slices.IndexFunc(e.rows, func(r *row) bool { return r.runsOn(of) })
	if first < 0 && of == card.Cores {
		// Where every node has GPUs, CPU jobs run on those.
		first = slices.IndexFunc(e.rows, func(r *row) bool {
			return r.computes() && r.order.Asked.GPUs.IsZero()
		})
	}
	spec := form.Spec{Key: key, Label: "Priced as row", Default: noRow, Positive: true}
	if first >= 0 {
		spec.Default = strconv.Itoa(first + 1)
	}
	if typed.Normal(cmp.Or(e.form.Text(key), spec.Default)) == noRow {
		e.form.Measure(spec)
		return -1
	}
	switch number, _ := e.form.Count(spec).Int64(); {
	case !e.form.OK(key):
	case number > int64(len(e.rows)):
		e.form.Fail(key, result.OutOfRange,
			fmt.Sprintf("There is no such row. Write a number from 1 to %d.", len(e.rows)))
	case !e.rows[number-1].computes(), of == card.GPUs && !e.rows[number-1].runsOn(of):
		e.form.Warn(key, result.Conflict, fmt.Sprintf(
			"Row %d does not run on what was measured, so the runs are not priced. Choose a row that does.",
			number))
	default:
		return int(number - 1)
	}
	return -1
}

// runsOn reports whether a row's queue is of the kind that measurements by this size are of.
func (r *row) runsOn(of card.Quantity) bool {
	return r.computes() && (of == card.Nodes || charge.HasGPUs(r.order.Tariff) == (of == card.GPUs))
}
