package proposal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// request opens the section with what is asked for, and then the writer's introduction.
func (c *composer) request() {
	runs := []document.Run{plain("We request ")}
	if c.layout.ThirdPerson {
		runs = []document.Run{plain("This proposal requests ")}
	}
	worth := c.worth()
	if c.Proposal.Exchanged && len(worth) > 0 {
		runs = slices.Concat(runs, listed(worth, " and "), []document.Run{plain(", for ")})
	}
	var items [][]document.Run
	compound := false
	for machine := range c.Machines {
		amounts, apart := c.askedOf(machine)
		if len(amounts) == 0 {
			continue
		}
		item, name := listed(amounts, " and "), c.machineName(machine)
		// A unit such as Titan core-hours names the machine already.
		if name != "" && (len(amounts) > 1 || !strings.Contains(item[0].Text, " "+name+" ")) {
			item = append(item, plain(" on "+name))
		}
		items, compound = append(append(items, item), apart...), compound || len(amounts) > 1
	}
	for _, s := range c.Stores {
		if s.Billed == nil {
			text := data(c.space(s)) + " of " + c.tierName(s.Tier) + c.storedOn(s.Machine)
			items = append(items, []document.Run{keyed(c.storeKey(s), text)})
		}
	}
	last := " and "
	if compound || len(items) > 2 {
		last = ", and "
	}
	runs = append(append(runs, listed(items, last)...), plain(". "))
	c.paragraph(slices.Concat(runs, c.exchanges(), c.course())...)
	c.paragraph(c.prose("intro", "Introduction", c.Intro))
}

// askedOf lists what one machine is asked for in its own units. Beside plain core-hours, a pool
// whose unit starts with its own name, such as Casper core-hours, is a cluster apart.
func (c *composer) askedOf(machine int) (amounts, apart [][]document.Run) {
	isNamed := func(b *budget) bool {
		name, _, several := strings.Cut(b.unit.Plural, " ")
		return several && strings.HasPrefix(b.pool.Label, name)
	}
	own := c.budgetsOn(machine)
	isApart := func(b *budget) bool { return isNamed(b) && !isNamed(own[0]) }
	for i, b := range own {
		text := withUnit(b.asked, b.ownUnit)
		sharesPool := func(at int) bool {
			return at >= 0 && at < len(own) && own[at].pool.ID == b.pool.ID
		}
		switch billed := c.given(b.pool.Asked, b.pool.Unit); {
		case b.hardware == "" || sharesPool(i+1):
		case sharesPool(i - 1):
			text += fmt.Sprintf(" (together charged as %s)", billed)
		default:
			text += fmt.Sprintf(" (charged as %s)", billed)
		}
		if amount := []document.Run{keyed(result.DigitsKey, text)}; len(amounts) > 0 && isApart(b) {
			apart = append(apart, amount)
		} else {
			amounts = append(amounts, amount)
		}
	}
	for _, s := range c.Stores {
		if s.Machine == machine && s.Billed != nil {
			amounts = append(amounts, []document.Run{keyed(c.storeKey(s), fmt.Sprintf(
				"%s (%s of %s for %s)", c.given(s.Billed.Asked.Value, s.Billed.Asked.Unit),
				data(c.shown(s.TB)), c.tierName(s.Tier), c.given(s.Billed.Months, unit.Months)))})
		}
	}
	return amounts, apart
}

// worth is the request in each second unit, summed over its pools.
func (c *composer) worth() [][]document.Run {
	var all [][]document.Run
	for _, u := range distinct(c.Exchanges, func(x result.Exchange) unit.Unit { return x.Unit }) {
		same := where(c.Exchanges, func(x result.Exchange) bool { return x.Unit == u })
		worth := sum(same, func(x result.Exchange) exact.Num { return x.Asked })
		all = append(all, []document.Run{keyed("exchange", c.amount(c.asWorth(worth), u))})
	}
	return all
}

// asWorth has a product rounded up, but to its whole units or a small one's cents, so that a
// reviewer can redo it.
func (c *composer) asWorth(product exact.Num) exact.Num {
	printed := product.UpToDigits(c.digits)
	if cent := exact.Pow10(-2); product.Above(exact.Pow10(c.digits)) {
		printed = product.Ceil()
	} else if product.Above(exact.Int(1)) {
		printed = product.UpTo(cent)
	}
	c.printed[product.String()] = printed
	return product
}

// exchanges show how each pool's request becomes the second unit.
func (c *composer) exchanges() []document.Run {
	var runs []document.Run
	for _, x := range c.Exchanges {
		pool, found := c.poolOf(x.Suffix)
		if !found || len(c.budgets) == 0 {
			continue
		}
		rate, worth := x.Rate, c.asWorth(x.Asked)
		if !rate.IsDecimal() {
			rate = c.factor(rate, worth)
		}
		what := "this is"
		if len(c.budgets)+len(c.Stores) > 1 || c.Proposal.Exchanged || c.budgets[0].hardware != "" {
			what = "the request for " + c.given(pool.Asked, pool.Unit) + c.on(pool.Machine) + " is"
		}
		runs = append(runs, sentence("At %s, %s %s.",
			keyed("exchange"+pool.KeySuffix, withUnit(rate, x.Unit)+" per "+pool.Unit.Singular),
			plain(what), plain(c.amount(worth, x.Unit)))...)
	}
	if worth := c.worth(); len(worth) < len(c.Exchanges) && !c.Proposal.Exchanged {
		runs = slices.Concat(runs, sentence("In all, that is"), listed(worth, " and "), sentence("."))
	}
	return runs
}

func (c *composer) poolOf(suffix string) (result.Pool, bool) {
	for _, pool := range c.Pools {
		if pool.Suffix == suffix {
			return pool, true
		}
	}
	return result.Pool{}, false
}

// course is what the request costs where the centre sells it.
func (c *composer) course() []document.Run {
	var runs, prices []document.Run
	for _, f := range c.Figures() {
		if name, _, _ := strings.Cut(f.Name, "@"); name == "price" || name == "price-with-tax" {
			prices = append(prices, plain(c.given(f.Value, f.Unit)))
		}
	}
	for pair := range slices.Chunk(prices[:len(prices)/2*2], 2) {
		runs = append(runs, sentence("The course that covers it costs %s, or %s with tax.", pair...)...)
	}
	return runs
}

// margins go from a budget's rows to its request, where there is more to it than one row.
func (c *composer) margins(b *budget) []document.Run {
	var runs []document.Run
	subtotal, total := plain(c.about(b.subtotal, b.ownUnit)), plain(c.about(b.total, b.unit))
	roundedUp := b.asked.Above(c.shown(b.total))
	justSeen := len(c.budgets) == 1 && !c.isBareSum()
	if len(b.entries) > 1 || !justSeen && (roundedUp || !b.contingency.IsZero()) {
		runs = sentence("The %s comes to %s.", plain(c.subject(b)+c.on(b.pool.Machine)), subtotal)
	}
	if !b.contingency.IsZero() {
		runs = append(runs, sentence("A contingency of %s adds %s, which makes %s.",
			keyed(c.contingencyKey(b), c.given(b.pool.Percent, unit.Percent)),
			plain(c.amount(b.contingency, unit.None)), total)...)
	}
	if roundedUp {
		runs = append(runs, sentence("The request is rounded up to %s.",
			keyed(result.DigitsKey, withUnit(b.asked, b.unit)))...)
	}
	if needed := where(b.entries, func(e entry) bool { return !e.row.Optional }); len(needed) == 0 {
		runs = append(runs, sentence("All of the %s%s are for optional work.",
			plain(b.ownUnit.Plural), plain(c.on(b.pool.Machine)))...)
	} else if len(needed) < len(b.entries) {
		least := b.pool.LeastAsked
		if b.hardware != "" {
			least = sum(needed, entry.amount).Mul(b.total).Quo(b.subtotal).UpToDigits(c.digits)
		}
		runs = append(runs, sentence("Without the optional work, the least award that would serve is %s.",
			plain(c.given(least, b.unit)))...)
	}
	return runs
}

// subject tells a budget from the others of its machine.
func (c *composer) subject(b *budget) string {
	onGPUs := func(b *budget) bool { return every(b.entries, entry.UsesGPUs) }
	onCPUs := func(b *budget) bool {
		return every(b.entries, func(e entry) bool { return e.computes() && !e.UsesGPUs() })
	}
	switch own := c.budgetsOn(b.pool.Machine); {
	case every(b.entries, entry.isStorage):
		return "storage"
	case onGPUs(b) && slices.ContainsFunc(own, onCPUs):
		return "GPU work"
	case onCPUs(b) && slices.ContainsFunc(own, onGPUs):
		return "CPU work"
	}
	return "work"
}

// contingencyKey is the pool's own where the link gives that.
func (c *composer) contingencyKey(b *budget) string {
	for _, section := range c.Sections {
		for _, field := range section.Fields {
			if field.Key == "contingency"+b.pool.KeySuffix && field.Text != "" {
				return field.Key
			}
		}
	}
	return "contingency"
}
