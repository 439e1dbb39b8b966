package charge

import (
	"cmp"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/unit"
)

// A Meter gives the charge for runs of one size and any length, without working, for a reader of
// many records.
type Meter struct {
	// PerSecond is the charge for a second, and no run costs less than Least. In the band ByTime,
	// charges go up by Step, unless that is zero.
	PerSecond, Least, Step exact.Num
	// A run's seconds and its charge are rounded up to multiples of these, unless they are zero.
	timeStep, chargeStep exact.Num
}

// NewMeter prices an order's size at the card's own coefficients. Its time and runs are not read.
func NewMeter(r Order) Meter {
	t := r.Tariff
	r.Coefficients = nil
	for _, k := range r.Card.Coefficients {
		r.Coefficients = append(r.Coefficients, working.Of(k.Value, unit.None))
	}
	hourly := PerHour(r)
	return Meter{
		PerSecond: hourly.Quo(exact.Int(3600)),
		Least:     hourly.Mul(t.MinHours.UpTo(t.RoundHours)).Max(t.MinCharge),
		Step:      cmp.Or(t.RoundCharge, hourly.Mul(t.RoundHours)),
		timeStep:  t.RoundHours.Mul(exact.Int(3600)), chargeStep: t.RoundCharge,
	}
}

// The usual bands: runs that pay by their time, and runs that pay the least.
const ByTime, AtLeast int64 = 0, -1

// Band sorts runs by their length. In any band but ByTime they all cost the same, as does a run of
// their mean time.
func (m Meter) Band(seconds int64) int64 {
	billed := exact.Int(seconds).UpTo(m.timeStep)
	switch {
	case m.PerSecond.IsZero():
	case !m.Least.IsZero() && m.Least.Above(m.PerSecond.Mul(billed)):
		return AtLeast
	case !m.timeStep.IsZero() && !m.chargeStep.IsZero():
		// Rounded twice, charges go up by no one step.
		steps, _ := billed.Quo(m.timeStep).Int64()
		return steps + 1
	}
	return ByTime
}

// Run is the charge for one run.
func (m Meter) Run(seconds int64) exact.Num {
	charge := m.PerSecond.Mul(exact.Int(seconds).UpTo(m.timeStep))
	return charge.Max(m.Least).UpTo(m.chargeStep)
}

// PerHour is the charge for an hour of an order's size, with no minimum or rounding of a job. Its
// time and runs are not read.
func PerHour(r Order) exact.Num {
	linear := *r.Tariff
	linear.MinHours, linear.MinCharge, linear.RoundCharge = exact.Num{}, exact.Num{}, exact.Num{}
	linear.RoundHours = exact.Num{}
	r.Tariff, r.Hours, r.Steps, r.Runs = &linear, exact.Int(1), exact.Num{}, exact.Int(1)
	return Price(r).Job.PerRun
}
