package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A resolver works out what names stand for, each once, and prices rows as it comes to them.
type resolver struct {
	*evaluation
	meanings map[string]meaning
	known    map[node]*resolved
	// open are the nodes whose needs are being worked out, outermost first.
	open []node
	// beforeRows is set while the rates are read, when no row has a charge yet.
	beforeRows bool
}

// A resolved node has a quantity, or an error. It has neither while it is open.
type resolved struct {
	quantity typed.Quantity
	err      error
	done     bool
	// from is the pool that the quantity is a charge of, if it is one.
	from *origin
	// stamp stands for all of the above, to tell when a priced row is out of date.
	stamp string
}

type origin struct {
	machine *machine
	pool    int // on its card
}

func (o origin) unit() unit.Unit { return o.machine.card.Pools[o.pool].Unit }

func (o origin) String() string {
	if len(o.machine.card.Pools) == 1 {
		return fmt.Sprintf("%s on %s", o.unit(), o.machine.About.Name)
	}
	return fmt.Sprintf("%s of the %s budget on %s", o.unit(), o.machine.card.Pools[o.pool].Label,
		o.machine.About.Name)
}

func (e *evaluation) newResolver() *resolver {
	return &resolver{evaluation: e, known: map[node]*resolved{}}
}

// meaningOf looks a name up. A plan with no braces never pays for the index.
func (r *resolver) meaningOf(name string) (m meaning, found bool) {
	if r.meanings == nil {
		r.meanings = meanings(r.outlines, r.values)
	}
	m, found = r.meanings[name]
	return m, found
}

// needs lists what a node is worked out from.
func (r *resolver) needs(n node) (needed []node) {
	var names []string
	switch {
	case n.kind == valueNode:
		names = typed.References(r.values[n.index].text)
	case r.beforeRows:
	case n.kind == rowNode:
		names = r.outlines[n.index].needs
	default:
		for _, i := range r.rowsOf(n) {
			needed = append(needed, node{rowNode, i})
		}
	}
	for _, name := range names {
		if m, found := r.meaningOf(nameKey(name)); found && m.twice == "" {
			needed = append(needed, m.node)
		}
	}
	return needed
}

// rowsOf lists the rows that a row, a group or the output sums.
func (r *resolver) rowsOf(n node) []int {
	switch n.kind {
	case rowNode:
		return []int{n.index}
	case groupNode:
		return slices.DeleteFunc(slices.Clone(r.result.Groups[n.index].Rows), func(i int) bool {
			return r.outlines[i].forSpace
		})
	}
	return r.rowsWithOutput()
}

// resolve works a node out after all that it needs. It keeps a stack of its own, since a
// browser's would not hold a chain of a thousand rows.
func (r *resolver) resolve(start node) *resolved {
	for stack := []node{start}; len(stack) > 0; {
		n := stack[len(stack)-1]
		switch state := r.known[n]; {
		case state == nil:
			r.known[n], r.open = &resolved{}, append(r.open, n)
			for _, needed := range r.needs(n) {
				if r.known[needed] == nil {
					stack = append(stack, needed)
				}
			}
			continue
		case !state.done:
			r.workOut(n, state)
			state.done, r.open = true, r.open[:len(r.open)-1]
		}
		stack = stack[:len(stack)-1]
	}
	return r.known[start]
}

func (r *resolver) workOut(n node, into *resolved) {
	switch {
	case n.kind == valueNode:
		names := &lookup{resolver: r}
		if text := r.values[n.index].text; strings.TrimSpace(text) == "" {
			into.err = refuse(result.Missing, "%s has no value yet. Give it one.",
				phrase.Quote(r.nameOf(n)))
		} else {
			into.quantity, into.err = typed.ReadValue(text, names.quantity)
		}
		into.from = names.from
	case r.beforeRows:
		into.err = refuse(result.Circle,
			"A rate cannot depend on %s, which is worked out from the rates. "+
				"Write a number.", phrase.Quote(r.nameOf(n)))
	default:
		if n.kind == rowNode {
			r.rows[n.index] = r.price(n.index, r.scenario.Rows[n.index])
		}
		into.err = r.sumRows(n, into)
	}
}

// sumRows gives a row's or a group's charge, or the runs' output.
func (r *resolver) sumRows(n node, into *resolved) error {
	var terms []exact.Num
	name := phrase.Quote(r.nameOf(n))
	for _, i := range r.rowsOf(n) {
		row := r.rows[i]
		switch {
		case row == nil:
			return r.circle(node{rowNode, i})
		case row.Job == nil && row.circle != nil:
			return row.circle
		case row.Job == nil:
			return refuse(result.Missing, "%s has no figure while row %d is in error. Mend that first.",
				name, i+1)
		case n.kind == outputNode:
			terms = append(terms, row.Job.Storage)
			continue
		case !row.isBilled():
			continue
		}
		from := origin{r.places[i].machine, row.order.Tariff.Pool}
		if into.from != nil && *into.from != from {
			return refuse(result.UnitsDisagree,
				"The group %s has %s and %s, which cannot be added. Refer to one of its rows.",
				name, into.from, from)
		}
		terms, into.from = append(terms, row.Job.Charge), &from
	}
	sum, fits := sumOf(terms)
	switch {
	case len(terms) == 0 && n.kind == outputNode:
		return refuse(result.Missing,
			"No row gives its output, so there is no %s. Give a row's output, or write a size.", name)
	case len(terms) == 0:
		return refuse(result.Missing,
			"The group %s only asks for space, so it has no charge. Write a number.", name)
	case !fits || sum.Bits() > mostDenominatorBits:
		return refuse(result.PastLimit,
			"%s is a fraction past the limit of about 2,600 digits. Write a number.", name)
	case n.kind == outputNode:
		into.quantity = typed.Measured(sum, unit.TB)
		into.quantity.Called = "the runs’ output"
	default:
		into.quantity = typed.Charge(sum, into.from.unit())
		into.quantity.Called = name
	}
	return nil
}

func (r *resolver) nameOf(n node) string {
	switch n.kind {
	case rowNode:
		name := document.OneLine(r.scenario.Rows[n.index].Get(plankey.Name))
		return cmp.Or(name, "row "+strconv.Itoa(n.index+1))
	case valueNode:
		return r.values[n.index].name
	case groupNode:
		return r.result.Groups[n.index].Name
	}
	return storageFigure
}

// circle names the way from an open node back to itself.
func (r *resolver) circle(start node) error {
	const most = 6
	var names []string
	for _, n := range r.open[max(slices.Index(r.open, start), 0):] {
		if len(names) == most {
			names = append(names, "…")
			break
		}
		names = append(names, phrase.Quote(r.nameOf(n)))
	}
	return refuse(result.Circle,
		"These refer to each other in a circle: %s → %s. Write a number in one of them.",
		strings.Join(names, " → "), names[0])
}

func isCircle(err error) bool { return err != nil && typed.CodeOf(err) == result.Circle }

// find gives what a name stands for.
func (r *resolver) find(name string) *resolved {
	m, found := r.meaningOf(nameKey(name))
	switch {
	case !found:
		return &resolved{err: unknownName(name)}
	case m.twice != "":
		return &resolved{err: twoMeanings(name, m)}
	}
	state := r.known[m.node]
	switch {
	case state == nil:
		state = r.resolve(m.node)
	case !state.done:
		return &resolved{err: r.circle(m.node)}
	}
	if m.kind == valueNode && state.err != nil && !isCircle(state.err) &&
		strings.TrimSpace(r.values[m.index].text) != "" {
		return &resolved{
			err: refuse(result.Missing, "The value %s is in error. Mend that first.", phrase.Quote(name)),
		}
	}
	return state
}

// stampOf stands for all that some names mean.
func (r *resolver) stampOf(names []string) string {
	var b strings.Builder
	for _, name := range names {
		found := r.find(name)
		switch q := found.quantity; {
		case found.stamp != "":
		case found.err != nil:
			found.stamp = found.err.Error() + "&"
		default:
			found.stamp = q.Typed + "|" + q.Unit.After(q.Value.String()) + "&"
			if from := found.from; from != nil {
				found.stamp += from.machine.ID + "|" + strconv.Itoa(from.pool) + "&"
			}
		}
		b.WriteString(found.stamp)
	}
	return b.String()
}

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
		return typed.Quantity{}, refuse(result.UnitsDisagree,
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
		return typed.Quantity{}, refuse(result.UnitsDisagree,
			"%s is in %s, and this row in %s. Put both on one budget, or write a number.",
			phrase.Quote(name), from, to)
	}
	return found.quantity, nil
}

// anyName serves the plan's own fields, which have nothing to do with each other.
func (r *resolver) anyName(name string) (typed.Quantity, error) {
	return (&lookup{resolver: r}).quantity(name)
}
