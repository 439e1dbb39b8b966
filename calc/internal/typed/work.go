package typed

import (
	"cmp"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// ReadWork reads the science in one run: 500 ns, 20 + 30 years, 1.4T tokens, 5e7 steps at 2 fs or
// 100 epochs × 1.2M images. It has no unit if either of two counts could be that.
func ReadWork(text string, names Names) (Quantity, error) {
	r, v, err := read(text, field{doubtful: "K"}, names)
	if err != nil {
		return Quantity{}, err
	}
	whole := v
	measure, isMeasure := v.take(func(f factor) bool {
		return isMeasured(f) && !f.under && !f.isHardware() && f.dimension != charge
	})
	each, err := r.takePer(&v, false)
	switch {
	case err != nil:
		return Quantity{}, err
	case v.has(isUnder), each.Unit.Kind > unit.Other:
		return Quantity{}, refuse(result.Unreadable, text,
			"%s is a rate. Write the whole of one run's work, such as 500 ns.")
	case v.has(isMeasured):
		extra, _ := v.take(isMeasured)
		return Quantity{}, r.doubt(extra.from, result.UnitsDisagree, "%s comes to %s, which is no work. "+
			"Give one factor a unit, and leave out what only describes the run.", nameOf(whole))
	}
	// 5e7 steps at 2 fs are 100 ns.
	for _, larger := range []string{"ps", "ns"} {
		to := dictionary[larger]
		if n := v.n.Mul(measure.size).Quo(to.size); measure.isTiny() && len(r.seen) > 1 &&
			v.has(above(word)) && to.size.Above(measure.size) && n.Above(exact.Int(1)) {
			v.n, measure = n, to
		}
	}
	q, err := r.finish(v, measure.name)
	if err == nil {
		err = r.checkPower()
	}
	u, isClear := innermost(q.counts)
	if isMeasure {
		u, isClear = measure.name, true
	}
	isSize := func(f factor) bool {
		return f.name != u && (f.isMesh() || listed(sizeNouns+" "+meshNouns+" "+layerNouns, head(f.name)))
	}
	switch size, hasSize := v.take(isSize); {
	case err != nil:
		return Quantity{}, err
	case hasSize:
		return Quantity{}, r.mayDescribe(cmp.Or(size.from, r.root))
	case !isMeasure && len(v.factors) > 0 && !v.has(func(f factor) bool { return !f.partial }):
		return Quantity{}, refuse(result.UnitsDisagree, text,
			"%s adds unlike things. Give every part of the sum the same unit.")
	case !isClear || !isMeasure && v.has(func(f factor) bool { return f.name == u && f.partial }):
		u = unit.None
	}
	r.convert(q.Value, u)
	q.Unit, q.Per = u, each
	q.Shown.Unit = cmp.Or(q.Shown.Unit, u)
	return q, nil
}
