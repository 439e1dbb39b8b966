package wynton

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A nodeType is one row: some identical nodes.
type nodeType struct {
	name             string
	nodes, cores, pu exact.Num
	adds             power
	// shaped says that one node is known, and ok that the whole row is.
	shaped, ok bool
}

// Evaluate answers a scenario that has at least one row.
func Evaluate(s scenario.Scenario) result.Result {
	s = s.Claiming(BasisKey)
	r := result.Result{About: About()}
	f := form.New(s.Fields)
	c := readCluster(f)
	types := make([]nodeType, len(s.Rows))
	for i, texts := range s.Rows {
		types[i] = readType(&r, texts, i, f.Has("prior"))
	}

	var now *standing
	if f.OK() && allOK(types) {
		now = answer(&r, f, c, types)
	}
	r.Sections = []result.Section{
		{ID: "cluster", Title: "The lab and the cluster", Open: true,
			Fields: f.Fields("prior", "total-pu", "total-slots", "basis", "title")},
		wantedSection(f, c, types),
		labsSection(f, c),
		growthSection(f, now),
		basesSection(c, types, now != nil),
	}
	f.WarnUnread()
	f.Report(&r, 0)
	return r
}

// readType reads a row into r. A lab with earlier PUs need not contribute anything more.
func readType(r *result.Result, texts scenario.Fields, i int, hasPrior bool) nodeType {
	f := form.New(texts)
	needed := !hasPrior || f.Has(wyntonkey.Nodes) || f.Has(wyntonkey.Cores) || f.Has(wyntonkey.PU)
	k := nodeType{
		name: f.Words(form.Spec{Key: wyntonkey.Name, Label: "Name", Extra: true}),
		nodes: f.Count(form.Spec{
			Key: wyntonkey.Nodes, Label: "Nodes", Unit: unit.Nodes, Example: "4", Required: needed,
			Positive: !hasPrior,
		}).Num,
		cores: f.Count(form.Spec{
			Key: wyntonkey.Cores, Label: "Cores per node", Unit: unit.Cores, Per: unit.Nodes, Example: "12",
			Required: needed, Positive: true,
		}).Num,
		pu: f.Decimal(form.Spec{
			Key: wyntonkey.PU, Label: "PU per node", Unit: puUnit, Per: unit.Nodes, Example: "1.6",
			Hint: "from Wynton’s benchmark", Required: needed, Positive: true,
		}).Num,
	}
	k.shaped, k.ok = needed && f.OK(wyntonkey.Cores, wyntonkey.PU), f.OK()
	row := result.Row{Fields: f.Fields()}
	if k.ok {
		var record working.Record
		k.adds = k.powerOf(&record, k.nodes)
		row.Steps = record.Steps
		row.Figures = []result.Figure{working.Figure("row-pu", "PU", k.adds.pu),
			working.Figure("row-slots", "Slots added", k.adds.slots)}
	}
	if !needed {
		row.Steps = nil
		row.Notes = []string{"No new contribution: the answer is for the lab’s earlier PUs alone."}
	}
	r.Rows = append(r.Rows, row)
	f.WarnUnread()
	f.Report(r, i)
	return k
}

// powerOf is what that many nodes of this kind add.
func (k nodeType) powerOf(record *working.Record, nodes exact.Num) power {
	count := working.Of(nodes, unit.Nodes)
	pu := record.Do("PU added", puUnit, result.Product, count,
		working.Of(k.pu, puUnit.Per(unit.Nodes)))
	record.As(result.GivesAnswer)
	return power{pu, record.Do("Slots added", unit.Slots, result.Product, count,
		working.Of(k.cores, unit.Cores.Per(unit.Nodes)))}
}

func allOK(types []nodeType) bool {
	return !slices.ContainsFunc(types, func(k nodeType) bool { return !k.ok })
}

func contribution(record *working.Record, types []nodeType) power {
	pu, slots := make([]result.Operand, len(types)), make([]result.Operand, len(types))
	for i, k := range types {
		pu[i], slots[i] = k.adds.pu, k.adds.slots
	}
	return power{record.Tally("PU added", puUnit, pu), record.Tally("Slots added", unit.Slots, slots)}
}

// answer fills in r's figures, unless the totals cannot hold the lab.
func answer(r *result.Result, f *form.Form, c cluster, types []nodeType) *standing {
	var record working.Record
	adds := contribution(&record, types)
	now, problem := c.standingAfter(&record, adds, c.basis)
	if problem != nil {
		f.Fail(problem.Field, problem.Code, problem.Message)
		return nil
	}
	if c.basis == included && adds.slots.Value.Above(c.totals.slots.Value) {
		f.Warn("total-slots", result.Unusual,
			fmt.Sprintf("The contribution alone has %s, so a total of %s cannot already count it. %s",
				adds.slots, c.totals.slots, useAdded))
	}
	r.Steps = record.Steps
	r.Headlines = []result.Figure{working.Figure("slots", "Estimated member.q slots", now.slots)}
	r.Summary = []result.Figure{
		working.Figure("share", "Share of the cluster", now.share),
		working.Figure("slot-share", "Slots before rounding", now.slotShare),
		working.Figure("lab-pu", "The lab’s PU", now.lab),
		working.Figure("added-pu", "PU added", adds.pu),
		working.Figure("added-slots", "Slots added to the cluster", adds.slots),
	}
	gain(r, c, adds, now)
	r.Statement = statement(f, types, adds, now)
	r.Assumptions = []string{"Slots are an estimate. " +
		"Wynton’s table followed the formula for all 35 labs in April 2019, " +
		"but for only 5 of 39 in April 2020, when slots were set lab by lab."}
	if !f.Has("total-pu") || !f.Has("total-slots") {
		r.Assumptions = append(r.Assumptions,
			fmt.Sprintf("A cluster total that is left empty is that of April 2020: %s PU or %s slots.",
				publishedPU, publishedSlots))
	}
	return &now
}

// gain tells a lab that has contributed before what this contribution adds to its slots.
func gain(r *result.Result, c cluster, adds power, now standing) {
	if c.prior.Value.IsZero() || adds.pu.Value.IsZero() {
		return
	}
	record := working.Record{Steps: r.Steps}
	totals := c.totals
	if c.basis != added {
		totals = totals.adjusted(&record, result.Difference, adds,
			"These were the totals before the contribution.")
	}
	if totals.slots.Value.Sign() <= 0 {
		return
	}
	weighted := record.Do("Earlier PU × total slots", unit.None, result.Product, c.prior,
		totals.slots)
	earlier := record.Do("Earlier share of the slots", unit.Slots, result.Quotient, weighted,
		totals.pu)
	before := record.Do("Slots before", unit.Slots, result.RoundNearest, earlier,
		working.Of(exact.Int(1), unit.None))
	gained := record.Do("Slots gained", unit.Slots, result.Difference, now.slots, before)
	r.Steps = record.Steps
	r.Summary = append([]result.Figure{
		working.Figure("slots-before", "Slots before the contribution", before),
		working.Figure("slots-gained", "Slots gained", gained),
	}, r.Summary...)
}
