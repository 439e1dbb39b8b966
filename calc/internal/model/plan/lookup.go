package plan

import (
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A lookup finds the names in one row, value or setting, and keeps it from mixing charges.
type lookup struct {
	*resolver
	// machine and row are set for a row.
	machine *machine
	row     *row
	from    *origin
}

func (l *lookup) quantity(name string) (typed.Quantity, error) {
	found := l.find(name)
	if isCircle(found.err) && l.row != nil {
		l.row.circle = found.err
	}
	if found.err != nil || found.from == nil {
		return found.quantity, found.err
	}
	from, own := *found.from, l.from
	if own != nil && own.machine != from.machine {
		return typed.Quantity{}, refuseName(result.UnitsDisagree,
			"This joins %s and %s, and hours on different machines are never added. Give each a row.",
			own, from)
	}
	if l.from = &from; l.row == nil || !l.row.isBilled() {
		return found.quantity, nil
	}
	// An hour of hardware is one on any machine, but a centre's own unit is not another's.
	to := origin{l.machine, l.row.order.Tariff.Pool}
	hours := from.machine != to.machine && from.unit().Kind >= unit.NodeTime &&
		from.unit() == to.unit()
	if from != to && !hours {
		return typed.Quantity{}, refuseName(result.UnitsDisagree,
			"%s is in %s, and this row in %s. Put both on one budget, or write a number.",
			phrase.Quote(name), from, to)
	}
	return found.quantity, nil
}

// anyName serves the plan's own fields, which have nothing to do with each other.
func (r *resolver) anyName(name string) (typed.Quantity, error) {
	return (&lookup{resolver: r}).quantity(name)
}
