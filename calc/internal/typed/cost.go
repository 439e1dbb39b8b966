package typed

import (
	"cmp"

	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A Cost is a charge, or hours of hardware.
type Cost struct {
	Quantity
	// Of is the hardware that Value counts hours of, or None for a charge.
	Of unit.Unit
	// Mixed says that hours of hardware were added to a charge, as if billed one for one.
	Mixed bool
}

// ReadCost reads a charge in the billed unit, or hours of hardware, perhaps per some work:
// 5 kSU, 128 cores × 24 h, 79,000 core-hours per year or 230 GPU-hours/100 ns.
func ReadCost(text string, billed unit.Unit, names Names) (Cost, error) {
	r, v, err := read(text, field{
		own: billed, target: []factor{chargeIn(billed)}, amount: true, perPeriod: true,
	}, names)
	if err != nil {
		return Cost{}, err
	}
	cost := Cost{Mixed: r.mixed}
	whole, u := v, billed
	hasUnit := v.convertTo(r.target)
	if hours, held := new(v).take(func(f factor) bool { return f.held && !f.under }); held &&
		!hasUnit {
		// 4 nodes × 128 cores × 24 h are core-hours.
		hardware, hasNodes := v.take(above(nodes))
		if f, found := v.take(func(f factor) bool { return f.dimension > nodes && !f.under }); found {
			hardware, hasNodes = f, true
		}
		if hasUnit = hasNodes; hasUnit {
			v.take(func(f factor) bool { return f.held && !f.under })
			v.n, cost.Of, u = v.n.Mul(hours.size), hardware.name, hardware.name.For(unit.Hours)
		}
	}
	per, err := r.takePer(&v, true)
	// Other words are counts, unless they stand where a unit would.
	looksBilled := v.has(func(f factor) bool {
		return f.dimension == foreign || f.dimension == word && listed("point unit", head(f.name))
	})
	other, isCharge := new(v).take(above(charge))
	switch {
	case err != nil:
		return Cost{}, err
	case isCharge && !hasUnit:
		return Cost{}, refuse(result.UnitsDisagree, text, "%s is in %s, and this row is billed in %s. "+
			"Refer to a charge in the same unit, or write the number.", other.name, billed)
	case !hasUnit && (looksBilled || len(v.factors) > 0 && len(r.record.Steps) == 0):
		return Cost{}, refuse(result.UnitsDisagree, text, "%s is in no unit that can be priced here. "+
			"Write a bare number for %s as billed, or end it in core-hours, node-hours or GPU-hours.",
			cmp.Or(billed.Plural, "a charge"))
	case !hasUnit && v.has(factor.isClock):
		return Cost{}, refuse(result.UnitsDisagree, text,
			"%s is a time, and not a cost. Say what runs for that long, as in 128 cores × 2 h.")
	case v.has(isMeasured), v.has(isUnder):
		return Cost{}, r.notPer(whole, v, "a cost")
	}
	cost.Quantity, err = r.finishPer(v, u, per)
	return cost, err
}
