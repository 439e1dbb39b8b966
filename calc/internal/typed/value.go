package typed

import (
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// A value is a number, the units that it is in, and what was said of it on the way.
type value struct {
	n       exact.Num
	factors []factor
	// percent marks a lone 25%, and multiplied a number with a k or a million.
	percent, multiplied bool
	hasPercent          bool
	// each and total are the words that were typed.
	each, total bool
	// counted says that some factor is a plain count, which may be that of a "per" or of nodes, and
	// bare that one has no word either.
	counted, bare bool
	// dangling says that a bare number follows a "per": 30 GB per year × 100.
	dangling bool
	// wholeRun says that this has been multiplied out: 128 cores × 24 h, or another row's charge.
	wholeRun bool
	// severalUnits says that it was converted from more than one.
	severalUnits bool
}

func (v value) has(test func(factor) bool) bool { return slices.ContainsFunc(v.factors, test) }

// isCount reports whether the value is bare, or only counts things.
func (v value) isCount() bool { return !v.has(isMeasured) && !v.has(isUnder) }

// counts reports whether some factor may be how many there are of a unit. The 16 ranks of
// 16 ranks × 8 threads per node are no number of nodes.
func (v value) counts(f factor) bool {
	return v.bare || v.counted && (!f.under || !f.isHardware())
}

// take removes the first factor that passes a test.
func (v *value) take(test func(factor) bool) (factor, bool) {
	at := slices.IndexFunc(v.factors, test)
	if at < 0 {
		return factor{}, false
	}
	f := v.factors[at]
	v.factors = slices.Concat(v.factors[:at], v.factors[at+1:])
	return f, true
}

// noting adds what was said of w.
func (v value) noting(w value) value {
	v.each, v.total, v.counted = v.each || w.each, v.total || w.total, v.counted || w.counted
	v.dangling, v.wholeRun = v.dangling || w.dangling, v.wholeRun || w.wholeRun
	v.severalUnits, v.bare = v.severalUnits || w.severalUnits, v.bare || w.bare
	v.hasPercent = v.hasPercent || w.hasPercent
	return v
}

func (v value) inverse() value {
	v.n, v.factors = exact.Int(1).Quo(v.n), slices.Clone(v.factors)
	for i := range v.factors {
		v.factors[i].under = !v.factors[i].under
	}
	return v
}

// times multiplies, and cancels what needs no conversion.
func (v value) times(w value) value {
	v = v.noting(w)
	v.n, v.percent = v.n.Mul(w.n), false
	var kept []factor
	for _, g := range w.factors {
		_, cancelled := v.take(func(f factor) bool {
			return (f.cancels(g) || g.cancels(f)) && f.size.Equal(g.size) && f.simulated == g.simulated
		})
		if !cancelled {
			kept = append(kept, g)
		}
		v.wholeRun = v.wholeRun || cancelled
	}
	v.factors = slices.Concat(v.factors, kept)
	return v
}

// holding makes hardware and a time on the clock into hours of that hardware.
func (v value) holding() value {
	hardware := v.has(func(f factor) bool { return f.isHardware() && !f.under })
	if hardware && !v.has(func(f factor) bool { return f.held && !f.under }) {
		// In 4 GPUs × 30 days × 24 h, the hours are those of each day.
		isClock := func(f factor) bool { return (f.isClock() || f.isWeeksOrMonths()) && !f.under }
		isShortest := func(f factor) bool {
			return isClock(f) && !v.has(func(g factor) bool { return isClock(g) && f.size.Above(g.size) })
		}
		if clock, found := v.take(isShortest); found {
			clock.held = true
			v.factors, v.wholeRun = append(v.factors, clock), true
		}
	}
	return v
}

// cancelled converts and cancels what is left: 500 ns ÷ 2 fs. A clock goes last, so that
// 10 min/ns × 1 µs is in minutes.
func (v value) cancelled() value {
	for _, clocks := range []bool{false, true} {
		for _, under := range v.factors {
			f, found := v.take(func(f factor) bool { return f.cancels(under) && (clocks || !f.isClock()) })
			if found {
				v.take(func(g factor) bool { return g.under && g.from == under.from && g.name == under.name })
				v.n, v.wholeRun, v.severalUnits = v.n.Mul(f.size).Quo(under.size), true, true
			}
		}
	}
	return v
}

// common gives the units of v + w: the smaller of each, so that the order of a sum changes nothing.
func (v value) common(w value) (units value, alike bool) {
	units = value{}.noting(v).noting(w)
	for _, f := range v.factors {
		g, found := w.take(func(g factor) bool { return f.like(g) && f.under == g.under })
		switch {
		case !found && (isMeasured(f) || f.under):
			return units, false
		case found && f.size.Above(g.size):
			f, g = g, f
		}
		f.partial = f.partial || g.partial || !found
		units.severalUnits = units.severalUnits || found && !f.size.Equal(g.size)
		units.factors = append(units.factors, f)
	}
	for _, g := range w.factors {
		g.partial = true
		units.factors = append(units.factors, g)
	}
	return units, w.isCount()
}

// scale is the size of the value's units, each in its dimension's own.
func (v value) scale() exact.Num {
	size := exact.Int(1)
	for _, f := range v.factors {
		if f.under {
			size = size.Quo(f.size)
		} else {
			size = size.Mul(f.size)
		}
	}
	return size
}

// unit names the value's units for a line of working. Several counts have no name together.
func (v value) unit() (u unit.Unit) {
	var counts []factor
	for _, f := range v.factors {
		switch {
		case f.under:
		case f.dimension == word:
			counts = append(counts, f)
		case u == unit.None:
			u = f.name
		case f.name == unit.H:
			u = u.For(unit.Hours)
		default:
			u = u.For(f.name)
		}
	}
	if u == unit.None && len(counts) == 1 && !counts[0].partial {
		u = counts[0].name
	}
	for _, f := range v.factors {
		if f.under {
			u = u.Per(f.name)
		}
	}
	return u
}

// convertTo takes the target's units out of a value and converts it to them, if it has them all.
func (v *value) convertTo(target []factor) bool {
	rest := *v
	for _, want := range target {
		f, found := rest.take(func(f factor) bool {
			return !f.under && f.like(want) && f.held == want.held
		})
		if !found {
			return false
		}
		rest.n = rest.n.Mul(f.size).Quo(want.size)
	}
	*v = rest
	return len(target) > 0
}
