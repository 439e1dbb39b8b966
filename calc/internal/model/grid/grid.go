package grid

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// mostLikelyScore is our own assumption, and only draws a warning. The tutorial's slots score 11 to
// 15.
const mostLikelyScore = 100

// A nodeType is one row: some identical worker nodes.
type nodeType struct {
	name               string
	nodes, slots, cpus exact.Num
	score              result.Operand // of one slot
	vac, ok            bool
	capacity
	scaling result.Operand // zero while the baseline is in error
}

// capacity is what some nodes add up to.
type capacity struct{ power, logical, physical result.Operand }

// Evaluate answers a scenario that has at least one row.
func Evaluate(s scenario.Scenario) result.Result {
	r := result.Result{About: About()}
	f := form.New(s.Fields)
	b := readBenchmark(f)
	baseline := working.Of(f.Decimal(form.Spec{
		Key: "baseline", Label: "Baseline", Unit: b.perSlot(), Per: unit.Slots,
		Default: "10", Positive: true,
		Hint: fmt.Sprintf("%s per slot, for scaling job times", b.unit),
	}).Num, b.unit)
	types := make([]nodeType, len(s.Rows))
	for i, texts := range s.Rows {
		types[i] = readType(&r, texts, i, b, baseline)
	}

	var whole *site
	if !slices.ContainsFunc(types, func(t nodeType) bool { return !t.ok }) {
		whole = answer(&r, f, types, b, baseline)
	}
	publishing, ces := publishingSections(f, whole)
	choices := typeChoices(s.Rows)
	r.Sections = []result.Section{
		publishing,
		ces,
		powerSection(whole),
		softwareSection(whole, f.OK("baseline", "ces")),
		pledgeSection(f, whole, b, choices),
		workSection(f, types, choices, b, baseline),
		convertSection(f),
	}
	f.WarnUnread()
	f.Report(&r, 0)
	return r
}

// readType reads a row into r. baseline is zero while it is in error.
func readType(r *result.Result, texts scenario.Fields, i int, b benchmark,
	baseline result.Operand) nodeType {
	f := form.New(texts)
	needed := func(key, label string, u, per unit.Unit, example string) form.Spec {
		return form.Spec{Key: key, Label: label, Unit: u, Per: per, Example: example, Required: true,
			Positive: true}
	}
	t := nodeType{
		name:  typeName(f.Words(form.Spec{Key: gridkey.Type, Label: "Type", Example: "F5620"}), i),
		nodes: f.Count(needed(gridkey.Nodes, "Nodes", unit.Nodes, unit.None, "64")).Num,
		slots: f.Count(needed(gridkey.Slots, "Slots per node", unit.Slots, unit.Nodes, "10")).Num,
		score: working.Of(
			f.Decimal(needed(gridkey.HS06, b.perSlot().Plural, b.unit, unit.Slots, "14.7875")).Num,
			b.perSlot()),
		cpus: f.Count(needed(gridkey.CPUs, "CPUs per node", unit.Word("CPUs"), unit.Nodes, "2")).Num,
		vac:  f.Switch(form.Spec{Key: gridkey.VAC, Label: "VAC"}),
	}
	t.ok = f.OK()
	row := result.Row{Fields: f.Fields()}
	if t.ok {
		t.measure(&row, b, baseline)
		if t.cpus.Above(t.slots) {
			f.Warn(gridkey.CPUs, result.Unusual,
				"These nodes have more physical CPUs than slots. Count sockets here, not cores.")
		}
		if t.slots.Above(exact.Int(1)) && t.score.Value.Above(exact.Int(mostLikelyScore)) {
			f.Warn(gridkey.HS06, result.Unusual,
				fmt.Sprintf("Corehours assumes that one slot scores at most %d %s. "+
					"If this is the score of a whole node, write %s/%s.", mostLikelyScore, b.unit,
					t.score.Value, t.slots))
		}
	}
	r.Rows = append(r.Rows, row)
	f.WarnUnread()
	f.Report(r, i)
	return t
}

func (t *nodeType) measure(row *result.Row, b benchmark, baseline result.Operand) {
	var record working.Record
	nodes := working.Of(t.nodes, unit.Nodes)
	t.logical = record.Do("Logical CPUs", unit.Slots, result.Product, nodes,
		working.Of(t.slots, unit.Slots.Per(unit.Nodes)))
	t.physical = record.Do("Physical CPUs", cpus, result.Product, nodes,
		working.Of(t.cpus, cpus.Per(unit.Nodes)))
	t.power = record.Do("Power", b.unit, result.Product, t.logical, t.score)
	record.As(result.GivesAnswer)
	row.Figures = []result.Figure{working.Figure("power", "Power", t.power)}
	if !baseline.Value.IsZero() {
		t.scaling = t.scale(&record, baseline)
		row.Figures = append(row.Figures, working.Figure("scaling", "Scaling factor", t.scaling))
	}
	row.Steps = record.Steps
}

func (t *nodeType) scale(record *working.Record, baseline result.Operand) result.Operand {
	return record.Do("Scaling factor", unit.None, result.Quotient,
		working.Of(t.score.Value, baseline.Unit), baseline)
}

func total(record *working.Record, types []nodeType, b benchmark) capacity {
	var power, logical, physical []result.Operand
	for _, t := range types {
		power = append(power, t.power)
		logical, physical = append(logical, t.logical), append(physical, t.physical)
	}
	return capacity{
		power:    record.Tally("Total power", b.unit, power),
		logical:  record.Tally("Logical CPUs", unit.Slots, logical),
		physical: record.Tally("Physical CPUs", cpus, physical),
	}
}
