package charge

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/unit"
)

// A Meter gives the charge for runs of one size and any length, without working, for a reader of
// many records.
type Meter struct {
	// PerSecond is the charge for a second. No run costs less than Least, and each is rounded up to
	// a multiple of Step, unless that is zero.
	PerSecond, Least, Step exact.Num
	// timeStep is the seconds that a run's time is rounded up to a multiple of, unless it is zero.
	timeStep exact.Num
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
		Step:      t.RoundCharge, timeStep: t.RoundHours.Mul(exact.Int(3600)),
	}
}

// Rounds reports whether each run is rounded, so that runs cannot be priced by their sum.
func (m Meter) Rounds() bool { return !m.Step.IsZero() || !m.timeStep.IsZero() }

// Run is the charge for one run.
func (m Meter) Run(seconds int64) exact.Num {
	charge := m.PerSecond.Mul(exact.Int(seconds).UpTo(m.timeStep))
	return charge.Max(m.Least).UpTo(m.Step)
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
