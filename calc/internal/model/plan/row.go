package plan

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A row is one row as read and, unless it is in error, priced.
type row struct {
	result.Row
	form *form.Form
	// order has no Tariff in a row that only asks for space, or whose machine is unknown.
	order charge.Order
	given result.Given
	// record is the working that comes before the charge's own.
	record working.Record

	work, time, steps, runs, volume typed.Quantity
	speed                           typed.Speed
	cost                            typed.Cost
	// keptOn is the storage partition that a row which asks for space names, if any.
	keptOn *card.Partition
	// circle is the error of a row that is in a circle of references, or refers to one.
	circle error

	period string

	byPeriod    form.Value // the coefficient that is set by row or period, if the card has one
	assumptions []string
	notes       []string // those that come before the charge's own
	fits        bool     // within the tariff's limits of size
}

// isBilled reports whether the row draws on a pool.
func (r *row) isBilled() bool { return r.order.Tariff != nil }

// billedUnit is that of the pool that the row draws on.
func (r *row) billedUnit() unit.Unit { return r.order.Card.Pools[r.order.Tariff.Pool].Unit }

// computes reports whether the row is billed, and not for storage.
func (r *row) computes() bool { return r.isBilled() && r.order.Tariff.Allocation != card.Storage }

func (e *evaluation) readRow(m *machine, key cacheKey) *row {
	f := form.New(key.fields)
	f.Skip(e.machines[0].coefficientKeys)
	r := &row{form: f, order: charge.Order{Card: m.card}}
	f.Names = (&lookup{resolver: e.names, machine: m, row: r}).quantity
	r.Name = f.Words(form.Spec{Key: plankey.Name, Label: "Name", Extra: true})
	r.readWay()
	var output typed.Quantity
	switch {
	case key.noMachine != "":
		r.showUnread(key.fields)
	case r.Way == result.ForSpace:
		r.readSpace()
	default:
		r.readJob(m.partitions, key.fields)
		output = r.readOutput()
	}
	r.readPlace(key.noMachine)
	if r.isBilled() {
		if m.byPeriod != nil {
			r.readPeriodCoefficient(*m.byPeriod, key.inherited)
		}
		m.rates.apply(&r.order, r.byPeriod.Num)
		r.Coefficients = m.rates.inForce(m.card, r.byPeriod)
		r.checkMixedCost()
	}
	r.readWords()
	f.WarnUnread()
	f.Names = nil // The row outlasts this evaluation, and must not keep it.
	switch {
	case !f.OK() || !m.rates.ok:
	case r.Way == result.ForSpace:
		r.countSpace()
	default:
		r.keep(r.price())
		r.Job.Pool += m.keySuffix
		r.countOutput(output)
	}
	r.Fields = inColumns(f.Fields())
	return r
}

func (r *row) readJob(partitions []result.Choice, fields scenario.Fields) {
	r.readQueue(partitions, fields)
	r.readSize()
	switch r.Way {
	case result.ByJob:
		r.readTime()
	case result.BySpeed:
		r.readSpeed()
	case result.ByCost:
		r.readCost()
	}
	r.refuseOtherWays()
	r.readRuns()
	r.checkUnits()
}

// showUnread shows what a row says of its job, while there is no card to read it by.
func (r *row) showUnread(fields scenario.Fields) {
	for _, key := range plankey.Job() {
		if fields.Get(key) != "" {
			r.form.Words(form.Spec{Key: key, Label: phrase.Capital(key)})
		}
	}
}

// readPlace reads where the row stands in the request.
func (r *row) readPlace(noMachine string) {
	f := r.form
	spec := func(key, label, example string) form.Spec {
		return form.Spec{Key: key, Label: label, Example: example, Extra: true, Topic: result.OfRequest}
	}
	f.Words(spec(plankey.Group, "Group", "Work package 1"))
	f.Words(spec(plankey.On, "Machine", ""))
	if noMachine != "" {
		f.Fail(plankey.On, result.NoSuchChoice, noMachine)
	}
	r.readMonths(spec(plankey.Months, "Months", "1-6"))
	if r.Way == result.ForSpace && !f.Has(plankey.Period) && !f.Has(plankey.Optional) {
		return
	}
	r.period = f.Words(spec(plankey.Period, "Period", "Q1"))

	r.Optional = f.Switch(spec(plankey.Optional, "Optional", ""))
	if r.Way != result.ForSpace && (f.Has(plankey.Store) || f.Has(plankey.Output)) {
		r.Tier = f.Words(spec(plankey.Store, "Kept in", "archive"))
	}
}

func (r *row) price() charge.Quote {
	if r.Way == result.ByCost {
		return r.priceCost()
	}
	if !r.form.Has(plankey.Partition) {
		r.route()
	}
	r.order.SaysNoGPUs = r.form.Has(plankey.GPUs) && r.order.Asked.GPUs.IsZero()
	return charge.Price(r.order)
}

// keep gives the row its job, figures and working.
func (r *row) keep(quote charge.Quote) {
	job := quote.Job
	job.Name, job.Period, job.Way, job.Given = r.Name, r.period, r.Way, r.given
	r.Job, r.fits, r.Unshown = &job, quote.Fits, quote.Unshown
	r.Steps, r.Notes = slices.Concat(r.record.Steps, quote.Steps), slices.Concat(r.notes, quote.Notes)
	r.Figures = append([]result.Figure{
		{Name: "charge", Label: "Charge", Value: job.Charge, Unit: job.Unit},
	}, quote.Figures...)
	r.assumptions = append(r.assumptions, quote.Assumptions...)
	r.form.Relay(quote.Warnings)
}

// recordAmount writes down a field's arithmetic, and gives its amount as a job keeps it.
func (r *row) recordAmount(spec form.Spec, value form.Value) result.Amount {
	r.record.Typed(cmp.Or(spec.Heading, spec.Label), value.Quantity.Steps)
	return r.amount(spec.Key, value.Quantity)
}

func (r *row) amount(key string, q typed.Quantity) result.Amount {
	return result.Amount{
		Value: q.Shown.Value, Unit: q.Shown.Unit, Text: r.form.Text(key), Arithmetic: q.Arithmetic,
	}
}

// count reads a whole number, and writes down its arithmetic.
func (r *row) count(spec form.Spec) form.Value {
	value := r.form.Count(spec)
	r.recordAmount(spec, value)
	return value
}

func (r *row) readRuns() {
	runs := r.count(form.Spec{
		Key: plankey.Runs, Label: "Runs", Unit: unit.Runs, Default: "1", Extra: !r.computes(),
	})
	r.runs, r.order.Runs = runs.Quantity, runs.Num
	r.given.Count = r.amount(plankey.Runs, r.runs)
	r.order.Scale = r.form.Decimal(form.Spec{
		Key: plankey.Scale, Label: "Scale", Example: "1.3", Hint: "for a renewal",
		Positive: true, Extra: true,
	}).Num
}

func rowName(job *result.Job, index int) string {
	if job.Name != "" {
		return job.Name
	}
	return "Row " + strconv.Itoa(index+1)
}
