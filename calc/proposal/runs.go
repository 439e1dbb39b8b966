package proposal

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/phrase"
)

// Of more kinds of run than mostShown, the text has those with the writer's words, and the largest.
const mostShown, largestShown = 30, 5

// runs gives each kind of run a paragraph, under its group's heading.
func (c *composer) runs() {
	computing := where(c.entries, entry.isPlanned)
	shown := c.worthShowing(computing)
	level := 1
	if c.heading != "" {
		level = 2
	}
	c.namedValues()
	number := 0
	for _, group := range byGroup(computing) {
		if at := group[0].row.Group; at >= 0 {
			number++
			name, g := c.groupName(group[0]), c.Groups[at]
			c.add(document.Heading{Level: level, Text: fmt.Sprintf("%d. %s", number, name)})
			c.inGroup = true
			c.paragraph(c.prose(g.AboutField.Key, "About "+name, g.About))
		}
		for _, e := range group {
			switch {
			case c.isBareSum():
				c.paragraph(c.reason(e)...)
			case shown[e.index]:
				c.paragraph(slices.Concat(c.reason(e), c.working(e))...)
			}
		}
	}
	c.level = level
	if rest := len(computing) - len(shown); rest > 0 {
		c.paragraph(plain(fmt.Sprintf("The table has %s.",
			phrase.CountOf(rest, "more kind of run", "more kinds of run"))))
	}
}

// namedValues works out those that the rows' products would otherwise take from nowhere.
func (c *composer) namedValues() {
	var lines []document.Run
	for _, v := range c.Values {
		if a := v.Amount; a.Arithmetic != "" && len(v.UsedBy) > 0 {
			shown, _ := a.Value.Shortened()
			text := fmt.Sprintf("%s: %s = %s.\n", v.Name, a.Arithmetic, aboutIf(a.Value, shown, a.Unit))
			lines = append(lines, keyed(v.Field.Key, phrase.Capital(text)))
		}
	}
	c.paragraph(lines...)
}

// isBareSum reports whether all the computing is one amount with no name, and nothing to work out.
func (c *composer) isBareSum() bool {
	if len(c.budgets) != 1 || len(c.budgets[0].entries) != 1 {
		return false
	}
	e := c.budgets[0].entries[0]
	return e.isLumpSum() && e.costIsCharge() && e.Scale.IsOne() &&
		e.name()+e.Cost.Arithmetic+c.size(e) == ""
}

// worthShowing gives the indices of the rows that have a paragraph.
func (c *composer) worthShowing(computing []entry) map[int]bool {
	shown := map[int]bool{}
	for _, e := range computing {
		if len(computing) <= mostShown || len(e.row.Why)+len(e.row.Basis) > 0 {
			shown[e.index] = true
		}
	}
	for _, b := range c.budgets {
		largest := where(b.entries, entry.isPlanned)
		slices.SortStableFunc(largest, func(x, y entry) int { return y.Charge.Cmp(x.Charge) })
		for _, e := range largest[:min(len(largest), largestShown)] {
			shown[e.index] = true
		}
	}
	return shown
}

// summary takes each budget from its rows to its request, in words and in its tables.
func (c *composer) summary() {
	if c.inGroup && c.heading == "" {
		c.add(document.Heading{Level: c.level, Text: "Summary"})
	}
	for _, b := range c.budgets {
		c.paragraph(slices.Concat(c.margins(b), c.chaining(b))...)
		if !c.isSaidInFull(b) {
			c.budgetTables(b)
		}
	}
}

// isSaidInFull reports whether a further machine is asked for one allowance, which a table would
// only repeat. No rate bears on it, so there is none to cite.
func (c *composer) isSaidInFull(b *budget) bool {
	e := b.entries[0]

	return b != c.budgets[0] && len(c.budgetsOn(b.pool.Machine)) == 1 && len(b.entries) == 1 &&
		e.isLumpSum() && e.costIsCharge() && b.asked.Equal(e.Cost.Value)
}

// chaining answers the reviewer who knows the queue's time limit.
func (c *composer) chaining(b *budget) []document.Run {
	limits := distinct(b.entries, func(e entry) string {
		if e.Chained.IsOne() || e.MaxHours.IsZero() {
			return ""
		}
		limit := inTimeUnit(e.MaxHours)
		return c.given(limit.Value, limit.Unit)
	})
	if len(limits) == 0 {
		return nil
	}
	return sentence("A run longer than its queue’s limit of %s is split into chained jobs.",
		plain(phrase.OneOf(limits)))
}
