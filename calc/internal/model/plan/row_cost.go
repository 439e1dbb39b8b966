package plan

import (
	"cmp"
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// readCost reads a lump sum, a cost for one run, or a cost for a unit of the work.
func (r *row) readCost() {
	f, billed := r.form, r.billedUnit()
	spec := form.Spec{
		Key: plankey.Cost, Label: "Cost of one run", Heading: "Cost", Example: "10,000", Required: true,
		Hint: fmt.Sprintf("%s, or such as 40 node-hours per year", billed),
	}
	if f.Has(plankey.Work) {
		spec.Label = "Cost"
	}
	f.Quantity(spec, func(text string, names typed.Names) (q typed.Quantity, err error) {
		r.cost, err = typed.ReadCost(text, billed, names)
		return r.cost.Quantity, err
	})
	r.readWork(form.Spec{Example: "50 years", Hint: "optional"})
	if r.cost.Of != unit.None && f.OK(plankey.Partition) {
		r.checkHardware(billed)
	}
}

func (r *row) checkHardware(billed unit.Unit) {
	t, id, of := r.order.Tariff, r.order.Partition.ID, quantityOf(r.cost.Of)
	switch {
	case !charge.PricesHours(t, of) && of == card.GPUs && !charge.HasGPUs(t):
		r.form.Fail(plankey.Cost, result.Conflict,
			fmt.Sprintf("%s has no GPUs. Choose a partition that has them.", id))
	case !charge.PricesHours(t, of):
		r.form.Fail(plankey.Cost, result.Conflict, fmt.Sprintf("%s has no price for %s. "+
			"Write a bare number for %s as billed, or choose another partition.", id, r.cost.Unit,
			billed))
	default:
		r.checkGPU(plankey.Cost, r.cost.Of,
			fmt.Sprintf("GCD-hours or module-hours, or a bare number for %s as billed", billed))
	}
}

// checkMixedCost refuses {Main} + 50 core-hours where an hour is not billed as one.
func (r *row) checkMixedCost() {
	if !r.cost.Mixed || !r.form.OK() {
		return
	}
	billed := r.cost.Unit
	of := []card.Quantity{card.Nodes, card.Cores, card.GPUs, card.GPUs}[billed.Kind-unit.NodeTime]
	if r.order.Tariff.GPUName == unit.GCDs && of == card.GPUs ||
		!charge.PricesHours(r.order.Tariff, of) ||
		!charge.PriceHours(r.order, nil, of, exact.Int(1)).Job.PerRun.IsOne() {
		r.form.Fail(plankey.Cost, result.UnitsDisagree, fmt.Sprintf("This adds a charge as billed "+
			"to hours of hardware, which are yet to be priced. Write a bare number for %s as billed.",
			billed))
	}
}

// checkCost settles what the cost is for. Its Per is left only if the work multiplies it.
func (r *row) checkCost() {
	f, cost := r.form, &r.cost.Quantity
	if !f.OK(plankey.Cost, plankey.Work) {
		return
	}
	r.sayPer(plankey.Cost, *cost)
	if cost.Per.Unit == unit.None && f.Has(plankey.Work) {
		r.askPerWhat()
	} else if !r.perWork(plankey.Cost, *cost) {
		cost.Per = typed.Per{}
	}
}

func (r *row) priceCost() charge.Quote {
	var record working.Record
	cost, given := r.cost, &r.given
	record.Typed("Cost", cost.Steps)
	given.Cost = r.amount(plankey.Cost, cost.Quantity)
	given.Cost.Value, given.Cost.Unit = cost.Value, cost.Unit
	given.CostUnits, given.CostPer = exact.Int(1), cost.Per.Words
	given.CostBilled = cost.Of == unit.None
	perRun := working.Of(cost.Value, cost.Unit)
	if cost.Per.Unit != unit.None {
		perRun, given.CostUnits = timesPer(&record, "One run", cost.Quantity, r.workDone())
	}
	if each := r.gcdsIn(cost.Of); !each.IsOne() {
		perRun = record.Do("One run", unit.GCDs.For(unit.Hours), result.Product,
			perRun, working.Of(each, unit.GCDs.Per(unit.Modules)))
	}
	if !given.CostBilled {
		return charge.PriceHours(r.order, record.Steps, quantityOf(cost.Of), perRun.Value)
	}
	if len(record.Steps) > 0 {
		record.As(result.GivesPerRun)
	}
	quote := charge.PriceCharge(r.order, record.Steps, perRun.Value)
	if !quote.Job.Factor.IsOne() || r.order.Rate != nil {
		quote.Notes = append(quote.Notes,
			"A bare cost is a charge as billed, so no rate or priority changes it.")
	}
	return quote
}

// costAnswers are the readings of a cost with no "per" beside work: per unit of it, and per run.
// The first is chosen where it is the manual's, and nothing in either field says otherwise.
func costAnswers(text string, cost, work typed.Quantity) []result.Answer {
	each := typed.Each(unitOfWork(work))
	manual := work.OneUnit && !cost.Each && !cost.Total && !cost.WholeRun
	return []result.Answer{
		{Label: "per " + each, Text: withPer(text, cost, each), Chosen: manual},
		{Label: "per run", Text: withPer(text, cost, "run")},
	}
}

// unitOfWork names even work that is a bare number.
func unitOfWork(work typed.Quantity) unit.Unit {
	return cmp.Or(work.Unit, unit.New("unit", "units"))
}

func (r *row) askPerWhat() {
	f := r.form
	answers := costAnswers(f.Text(plankey.Cost), r.cost.Quantity, r.work)
	answers[0].Chosen = answers[0].Chosen && !f.Has(plankey.Ask)
	f.Ask(plankey.Cost, "What is this the cost of?", answers)
	if !answers[0].Chosen {
		f.Fail(plankey.Cost, result.TwoReadings, fmt.Sprintf("Beside work, a cost has two readings. "+
			"Write “%s”, or “%s”.", answers[0].Text, answers[1].Text))
		return
	}
	r.work.Unit = unitOfWork(r.work)
	r.cost.Per = typed.Per{Value: exact.Int(1), Unit: r.work.Unit, Words: typed.Each(r.work.Unit)}
	if !r.work.Value.IsOne() {
		product := r.cost.Unit.After(r.cost.Value.Mul(r.work.Value).Short())
		f.Say(plankey.Cost, fmt.Sprintf("%s, so %s a run", answers[0].Label, product))
		r.notes = append(r.notes, fmt.Sprintf("The cost is taken %s, so one run costs %s. Add "+
			"“%[1]s” to confirm that, or “per run” if it is the whole run’s.", answers[0].Label, product))
	}
}
