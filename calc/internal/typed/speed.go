package typed

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A Speed is so much work in so much time.
type Speed struct {
	// Quantity is the speed as it was typed: work per time or, with TimePerWork, time per work.
	Quantity
	TimePerWork bool
	// WorkUnit is the unit of the work, and Clock that of the time, of which one takes ClockHours.
	WorkUnit, Clock unit.Unit
	ClockHours      exact.Num
	// Of is the hardware of which one has this speed, or None for the whole job's.
	Of unit.Unit
}

// PerHour is the work that an hour does.
func (s Speed) PerHour() exact.Num {
	if s.TimePerWork {
		return exact.Int(1).Quo(s.Value.Mul(s.ClockHours))
	}
	return s.Value.Quo(s.ClockHours)
}

// JobUnit names the unit of the whole job's speed so that it reads back: ns/day, s/step.
func (s Speed) JobUnit() unit.Unit {
	text := s.WorkUnit.Plural + "/" + s.Clock.Singular
	if s.TimePerWork {
		text = s.Clock.Plural + "/" + s.WorkUnit.Singular
	}
	return unit.Unit{Kind: unit.Ratio, Singular: text, Plural: text}
}

// ReadSpeed reads work per time or time per work: 80 ns/day, 0.3 SYPD, 55 s/step, 10 it/s,
// 380 tokens/s/GPU, 80 ns/GPU-day or 500 ns / 6 h.
func ReadSpeed(text string, names Names) (Speed, error) {
	r, v, err := read(text, field{
		rate: true, style: speedStyle, letters: timeLetters,
	}, names)
	if err != nil {
		return Speed{}, err
	}
	var speed Speed
	if f, found := v.take(func(f factor) bool { return f.under && f.isHardware() }); found {
		speed.Of = f.name
	}
	switch last := r.root.bareLastFactor(); {
	case v.each && speed.Of == unit.None:
		return Speed{}, refuse(result.TwoReadings, text, "In %s, “each” may be each run, or each GPU, "+
			"core or node. Leave it out for the whole job’s speed, or write such as /GPU.")
	case speed.Of != unit.None && last != nil && last.operand.IsInt():
		return Speed{}, r.doubt(last, result.TwoReadings, "In %s, the last number may be the %s, which "+
			"the row’s size gives. Leave it out, or write it first if it multiplies.", speed.Of)
	}
	if len(v.factors) == 1 && above(operations)(v.factors[0]) &&
		strings.HasSuffix(strings.ToLower(v.factors[0].words), "s") {
		second := dictionary["s"] // the S of TFLOPS
		second.under = true
		v.factors = append(slices.Clone(v.factors), second)
	}
	if len(v.factors) > 2 {
		v.take(func(f factor) bool { return f.under && isRun(f.name) })
	}
	if err := speed.findClock(text, v); err != nil {
		return Speed{}, err
	}
	u := speed.JobUnit()
	if speed.Of != unit.None {
		u.Plural += "/" + speed.Of.Singular
		u.Singular = u.Plural
	}
	speed.Quantity, err = r.finish(v, u)
	return speed, err
}

// speedStyle takes 12.345 for a decimal, but 3,000 tokens/s for thousands, as counts come in them.
func speedStyle(t *term, label value) style {
	if label.has(above(duration)) && !t.divides() {
		return measurement
	}
	return eitherStyle(t, label)
}

// clockRank says how surely a time is the clock. Milliseconds and weeks are it only where the
// other is not.
func clockRank(f factor) int {
	switch {
	case f.dimension == duration && (f.wall || f.held):
		return 3
	case f.isClock():
		return 2
	case f.dimension == duration && !f.simulated && !f.isTiny() && exact.Int(1).Above(f.size),
		f.name == unit.Weeks:
		return 1
	}
	return 0
}

func (s *Speed) findClock(text string, v value) error {
	isHeld := v.has(func(f factor) bool { return f.held && !f.under })
	hasSize := v.has(factor.isHardware)
	top, hasTop := v.take(func(f factor) bool { return !f.under })
	bottom, hasBottom := v.take(isUnder)
	// In 4.5 µs/step nothing else can be the clock.
	if top.name == dictionary["µs"].name && bottom.dimension == word &&
		!listed(repeatNouns, head(bottom.name)) {
		top.wall = true
	}
	over, under := clockRank(top), clockRank(bottom)
	switch {
	case isHeld:
		return refuse(result.Unreadable, text,
			"%s is a cost, and no speed. Price the row by what it costs, and write it there.")
	case hasSize:
		return refuse(result.Unreadable, text, "In %s, leave out the size. Write the speed at this "+
			"row’s own size, or that of one GPU, core or node, as in 80 ns/day/GPU.")
	case !hasTop || !hasBottom || len(v.factors) > 0:
		return refuse(result.Unreadable, text, "%s needs a unit of work and one of time. "+
			"Write it as 80 ns/day, 0.3 SYPD or 55 s/step.")
	case over == 0 && under == 0:
		return refuse(result.Unreadable, text, "%s has no clock. "+
			"Give its time in seconds, minutes, hours or days, as in 80 ns/day.")
	case over == under:
		return refuse(result.TwoReadings, text, "In %s, either side could be the clock. "+
			"Say which is simulated, as in 1600 s/simulated day.")
	case v.n.IsZero():
		return refuse(result.OutOfRange, text, "%s is no speed that a job can have. Write one above 0.")
	}
	work, clock := top, bottom
	if s.TimePerWork = over > under; s.TimePerWork {
		work, clock = clock, work
	}
	if work.isClock() {
		work.name = work.name.Qualified("simulated")
	}
	s.WorkUnit, s.Clock, s.ClockHours = work.name, clock.name, clock.size
	return nil
}
