package proposal

import (
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A budget is the rows that one table sums: a pool's or, where a form wants them apart, its work
// on CPUs or on GPUs.
type budget struct {
	pool    result.Pool
	entries []entry
	// hardware is empty where the amounts are those that the centre bills.
	hardware result.Hardware
	unit     unit.Unit
	// ownUnit tells the unit from another of the machine's that has its name: "GPU node-hours".
	ownUnit unit.Unit
	// power is that of ten by which a table divides the amounts.
	power int
	tally
}

// A tally takes a column from its sum to the request.
type tally struct {
	subtotal, contingency, total, asked exact.Num
	// addsUp is false where the printed parts miss a printed sum in its last digit.
	addsUp bool
}

// gather sorts the rows by group, and into budgets, and settles the digits of their sums.
func (c *composer) gather() {
	for i := range c.Rows {
		if row := &c.Rows[i]; row.Job != nil {
			c.entries = append(c.entries, entry{Job: row.Job, row: row, index: i})
		}
	}
	slices.SortStableFunc(c.entries, func(a, b entry) int { return a.row.Group - b.row.Group })
	for _, pool := range c.Pools {
		for _, ask := range c.Asks(pool, result.Hardware(c.layout.Unit)) {
			c.addBudget(pool, ask)
		}
	}
	budgetOf := map[int]*budget{}
	for _, b := range c.budgets {
		for i, e := range b.entries {
			b.entries[i].budget, budgetOf[e.index] = b, b
			if e.Cost.Arithmetic+e.CostPer == "" && e.Cost.Value.Equal(e.PerRun) {
				c.keep(e.Cost.Value)
			}
		}
		c.keep(b.pool.Asked)
	}
	for i, e := range c.entries {
		c.entries[i].budget = budgetOf[e.index]
	}
	for _, b := range c.budgets {
		b.tally, b.ownUnit = c.tallyOf(b, entry.amount, b.hardware == ""), b.unit
		if slices.ContainsFunc(c.budgets, func(other *budget) bool {
			return other.unit == b.unit && other.pool.Machine == b.pool.Machine && other.pool.ID != b.pool.ID
		}) {
			b.ownUnit = b.unit.Qualified(b.pool.Label)
		}
	}
	c.settleStorage()
	// Rows that share a time print it alike, so each says first what its product needs.
	for _, e := range where(c.entries, entry.isBilled) {
		c.runTime(e)
		c.measured(e, e.stepTime())
		c.perRunShown(e)
	}
}

func (c *composer) addBudget(pool result.Pool, ask result.Ask) {
	b := &budget{pool: pool, hardware: ask.Hardware, unit: ask.Unit, power: c.Proposal.Power}
	b.entries = where(c.entries, func(e entry) bool {
		_, found := slices.BinarySearch(ask.Rows, e.index)
		return found
	})
	if len(b.entries) == 0 {
		return
	}
	if magnitude := c.layout.Magnitude; !c.Proposal.HasPower && !every(b.entries, entry.isStorage) {
		if every(b.entries, entry.UsesGPUs) {
			magnitude = c.layout.GPUMagnitude
		}
		b.power = 3 * (1 + slices.Index([]string{"thousands", "millions"}, magnitude))
	}
	c.budgets = append(c.budgets, b)
}

func indices(rows ...entry) []int { return each(rows, func(e entry) int { return e.index }) }

// tallyOf sums a column of a budget's rows, with its groups, and settles their digits.
func (c *composer) tallyOf(b *budget, value func(entry) exact.Num, billed bool) tally {
	t := tally{subtotal: sum(b.entries, value), asked: b.pool.Asked}
	t.contingency = t.subtotal.Mul(b.pool.Percent).Quo(exact.Int(100))
	t.total = t.subtotal.Add(t.contingency)
	if !billed {
		t.asked = c.keep(c.AskedFor(b.pool, t.total))
	}
	additions := []addition{{each(b.entries, value), t.subtotal}}
	for _, group := range byGroup(b.entries) {
		additions = append(additions, addition{each(group, value), sum(group, value)})
	}
	// The reader must get from the printed total to the request, and not to another.
	givesRequest := func() bool {
		total := c.shown(t.total)
		return !total.Above(t.asked) &&
			(!b.pool.Round.IsZero() || total.UpToDigits(c.digits).Equal(t.asked))
	}
	additions = append(additions, addition{[]exact.Num{t.subtotal, t.contingency}, t.total})
	t.addsUp = c.settle(givesRequest, additions...)
	return t
}

// byGroup parts rows that are in their groups' order. Those of no group are first.
func byGroup(entries []entry) [][]entry {
	var groups [][]entry
	for i, e := range entries {
		if i == 0 || e.row.Group != entries[i-1].row.Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], e)
	}
	return groups
}

func (c *composer) groupName(e entry) string {
	if e.row.Group < 0 {
		return ""
	}
	return document.OneLine(c.Groups[e.row.Group].Name)
}

// machineName is empty for a machine that has neither a card nor a name from the user.
func (c *composer) machineName(machine int) string {
	if m := c.Machines[machine]; !m.Unnamed {
		return document.OneLine(m.About.Name)
	}
	return ""
}

// on is " on LUMI" where the plan has several machines, and otherwise empty.
func (c *composer) on(machine int) string {
	several := slices.ContainsFunc(c.entries, func(e entry) bool { return e.row.Machine != machine })
	if name := c.machineName(machine); several && name != "" {
		return " on " + name
	}
	return ""
}

func (c *composer) budgetsOn(machine int) []*budget {
	return where(c.budgets, func(b *budget) bool { return b.pool.Machine == machine })
}
