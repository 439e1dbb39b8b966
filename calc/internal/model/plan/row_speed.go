package plan

import (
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

// operationsPerToken is the usual estimate of training a dense model, for each of its parameters:
// 2 forward and 4 back.
const operationsPerToken = 6

// readSpeed gives the job the time that its work takes.
func (r *row) readSpeed() {
	f, given := r.form, &r.given
	r.readWork(form.Spec{Example: r.exampleOfWork(), Required: true})
	spec := form.Spec{Key: plankey.Speed, Label: "Speed", Example: "80 ns/day", Required: true}
	if f.Quantity(spec, func(text string, names typed.Names) (q typed.Quantity, err error) {
		r.speed, err = typed.ReadSpeed(text, names)
		return r.speed.Quantity, err
	}).Given {
		f.Say(plankey.Speed, r.speed.Unit.After(r.speed.Value.Short()))
	}
	r.checkGPU(plankey.Speed, r.speed.Of, "/GCD or /module")
	given.Speed, given.TimePerWork = r.amount(plankey.Speed, r.speed.Quantity), r.speed.TimePerWork
	given.SpeedOf, given.SpeedUnit = r.speed.Of, r.speed.JobUnit()
	inOperations := r.speed.WorkUnit.Kind == unit.Operations
	parameters := r.count(form.Spec{
		Key: plankey.Parameters, Label: "Model parameters", Heading: "Parameters",
		Unit: unit.Parameters, Example: "7B", Positive: true, Extra: !inOperations,
	})
	given.Parameters = r.amount(plankey.Parameters, parameters.Quantity)
	r.order.Chains = true
	work := r.workDone()
	switch {
	case !f.OK(plankey.Work, plankey.Speed, plankey.Parameters):
	case inOperations && typed.Same(work.Unit, unit.Tokens):
		work = r.operations(parameters)
	case inOperations && work.Unit == unit.None:
		r.refuseWork(plankey.Speed, unit.Tokens)
	case !typed.Same(work.Unit, r.speed.WorkUnit):
		r.refuseWork(plankey.Speed, r.speed.WorkUnit)
	}
	if f.OK() {
		r.timeWork(converted(&r.record, "Work", work, r.speed.WorkUnit))
	}
}

// operations are those of training on the row's tokens.
func (r *row) operations(parameters form.Value) result.Operand {
	if !parameters.Given {
		r.form.Fail(plankey.Parameters, result.Missing,
			"Tokens become operations by the model’s size. Give its parameters, such as 7B.")
	}
	r.assumptions = append(r.assumptions,
		"Training takes 6 operations for each parameter and token, "+
			"the usual estimate for a dense model.")
	return r.record.Do("Operations", unit.FLOP, result.Product,
		working.Of(exact.Int(operationsPerToken), unit.None),
		working.Of(parameters.Num, unit.Parameters), working.Of(r.work.Value, unit.Tokens))
}

// jobSpeed multiplies a speed for each GPU, core or node by the size that is asked for.
func (r *row) jobSpeed() (speed result.Operand, known bool) {
	r.record.Typed("Speed", r.speed.Steps)
	speed = working.Of(r.speed.Value, r.speed.Unit)
	if r.speed.Of == unit.None {
		r.sayShareOfGPU()
		return speed, true
	}
	t, of := r.order.Tariff, quantityOf(r.speed.Of)
	count := working.Of(askedFor(r.order, of).Quo(r.gcdsIn(r.speed.Of)), r.speed.Of)
	if count.Value.IsZero() || of == card.GPUs && !charge.HasGPUs(t) {
		r.form.Fail(plankey.Speed, result.Conflict, fmt.Sprintf("This is the speed of one %s, "+
			"and the job has no number of them on %s. Give one, or write the whole job’s speed.",
			count.Unit.Singular, r.order.Partition.ID))
		return speed, false
	}
	if of == card.GPUs && t.GPUName != unit.GCDs && t.GPUName != count.Unit {
		r.assumptions = append(r.assumptions, fmt.Sprintf(
			"On %s, a speed for each %s is taken as that of one %s.",
			r.order.Partition.ID, count.Unit.Singular, t.GPUName.Singular))
		count.Unit = t.GPUName
	}
	op := result.Product
	if r.speed.TimePerWork {
		op = result.Quotient
	}
	return r.record.Do("The job’s speed", r.speed.JobUnit(), op, speed, count), true
}

// sayShareOfGPU spells out a whole job's speed in the units that are usually quoted for one GPU.
func (r *row) sayShareOfGPU() {
	s, gpus := r.speed, askedFor(r.order, card.GPUs)
	quotedPerGPU := s.WorkUnit.Kind == unit.Operations || typed.Same(s.WorkUnit, unit.Tokens)
	if gpus.Above(exact.Int(1)) && !s.TimePerWork && quotedPerGPU {
		r.form.Say(plankey.Speed, fmt.Sprintf("%s for the whole job, %s per %s",
			s.Unit.Count(s.Value), s.Value.Quo(gpus).Short(), r.order.Tariff.GPUName.Singular))
	}
}

func (r *row) timeWork(work result.Operand) {
	speed, known := r.jobSpeed()
	if !known {
		return
	}
	op := result.Quotient
	if r.speed.TimePerWork {
		op = result.Product
	}
	time := converted(&r.record, "Time", r.record.Do("Time", r.speed.Clock, op, work, speed), unit.H)
	r.record.As(result.GivesTime)
	if _, err := time.Value.Checked(); err != nil {
		r.form.Fail(plankey.Speed, result.PastLimit,
			"A run’s hours would be outside the limit of 1e-18 to 1e18. Check the work and the speed.")
	} else if exact.Frac(1, 3600).Above(time.Value) {
		r.form.Warn(plankey.Speed, result.Unusual,
			"At this speed a run takes under a second. Check the units of the work and the speed.")
	}
	r.order.Hours = time.Value
}

// keepsItsSpeed reports whether the row would take the same time as another order, which a speed
// for each node need not.
func (r *row) keepsItsSpeed(other charge.Order) bool {
	of := quantityOf(r.speed.Of)
	return of == "" || askedFor(r.order, of).Equal(askedFor(other, of)) &&
		(of != card.GPUs || charge.HasGPUs(other.Tariff))
}

// exampleOfWork looks ahead at the speed, so that an empty field suggests work in its unit.
func (r *row) exampleOfWork() string {
	if !r.form.Has(plankey.Work) {
		speed, err := typed.ReadSpeed(r.form.Text(plankey.Speed), r.form.Names)
		if err == nil && speed.WorkUnit.Kind != unit.Operations {
			return speed.WorkUnit.Count(exact.Int(500))
		}
	}
	return "500 ns"
}
