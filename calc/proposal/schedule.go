package proposal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

// monthsOf gives a row with no months all of the plan's.
func (c *composer) monthsOf(e entry) result.Months {
	return cmp.Or(e.row.Months, c.Schedule.Months)
}

// spanOf runs from the first month of some rows to their last.
func (c *composer) spanOf(rows []entry) (span result.Months) {
	for _, e := range rows {
		span = span.With(c.monthsOf(e))
	}
	return span
}

func monthsInWords(m result.Months) string {
	return phrase.ByCount(exact.Int(int64(m.Count())), "Month ", "Months ") + m.String()
}

// during is ", in months 1–6" for a row that has its own.
func during(e entry) string {
	if e.row.Months.Count() == 0 {
		return ""
	}
	return ", in " + lowerFirst(monthsInWords(e.row.Months))
}

// useIn is what some rows of one budget use in each period, before the contingency.
func (c *composer) useIn(periods []result.Period, rows []entry) []exact.Num {
	if periods[0].Months.Count() == 0 {
		named := map[string]exact.Num{}
		for _, e := range rows {
			named[typed.Normal(e.Period)] = named[typed.Normal(e.Period)].Add(e.amount())
		}
		return each(periods, func(p result.Period) exact.Num { return named[typed.Normal(p.Name)] })
	}
	// Each row raises the monthly use when it starts, and lowers it after its end.
	change := map[int]exact.Num{}
	for _, e := range rows {
		m := c.monthsOf(e)
		monthly := e.amount().Quo(count(m.Count()))
		change[m.First], change[m.Last+1] = change[m.First].Add(monthly), change[m.Last+1].Sub(monthly)
	}
	month, monthly := 0, exact.Num{}
	return each(periods, func(p result.Period) (used exact.Num) {
		for month < p.Months.Last {
			month++
			if monthly = monthly.Add(change[month]); month >= p.Months.First {
				used = used.Add(monthly)
			}
		}
		return used
	})
}

// A use is a column of a table over time: some of a budget's rows.
type use struct {
	heading string
	budget  *budget
	rows    []entry
}

func (c *composer) useOf(b *budget) use {
	return use{phrase.Capital(inPowers(b.ownUnit, b.power)) + c.on(b.pool.Machine), b, b.entries}
}

// overTime has a line for each period, and their sum. The contingency is in no period.
func (c *composer) overTime(
	id, title, heading string, periods []result.Period, uses []use,
) document.Table {
	table := document.Table{ID: id, Title: title, Columns: []document.Column{{Title: heading}}}
	for _, p := range periods {
		label := cmp.Or(document.OneLine(p.Name), "Any time")
		if p.Months.Count() > 1 {
			label += " (" + lowerFirst(monthsInWords(p.Months)) + ")"
		}
		table.Rows = append(table.Rows, document.Row{Cells: []document.Cell{{Text: label}}})
	}
	table.Rows = append(table.Rows, document.Row{
		Kind: document.Total, Cells: []document.Cell{{Text: "Total"}},
	})
	addsUp := true
	for _, u := range uses {
		table.Columns = append(table.Columns, document.Column{Title: u.heading, Numeric: true})
		parts := c.useIn(periods, u.rows)
		total := sum(parts, func(n exact.Num) exact.Num { return n })
		magnitude := exact.Pow10(u.budget.power)
		addsUp = c.settle(always, addition{parts, total}) && addsUp
		for i, n := range append(parts, total) {
			cell := number(n.Quo(magnitude), c.shown(n).Quo(magnitude))
			cell.Key = u.rows[0].key("months")
			if periods[0].Months.Count() == 0 {
				cell.Key = u.rows[0].key("period")
			}
			table.Rows[i].Cells = append(table.Rows[i].Cells, cell)
		}
	}
	if slices.ContainsFunc(uses, func(u use) bool { return !u.budget.contingency.IsZero() }) {
		table.Title += ", before the contingency"
	}
	table.Notes = c.roundingNote(table, addsUp)
	return table
}

// schedule is the use by the plan's months, and by the periods that its rows name.
func (c *composer) schedule() {
	if len(c.budgets) > 0 && len(c.Schedule.Periods) > 0 {
		steps := map[int]string{1: "month", 3: "quarter", 6: "half year", 12: "year"}
		title := "Use by " + steps[c.Schedule.Step]
		c.add(c.overTime("schedule", title, "Period", c.Schedule.Periods, each(c.budgets, c.useOf)))
	}
	c.periods()
}

func (c *composer) periods() {
	named := where(c.budgets, func(b *budget) bool {
		return slices.ContainsFunc(b.entries, func(e entry) bool { return e.Period != "" })
	})
	used := map[string]bool{}
	for _, b := range named {
		for _, e := range b.entries {
			used[typed.Normal(e.Period)] = true
		}
	}
	periods := where(c.Periods, func(p result.Period) bool { return used[typed.Normal(p.Name)] })
	switch {
	case len(periods) == 0:
	case len(periods) == 1:
		c.paragraph(plain(fmt.Sprintf("Period: %s.", document.OneLine(periods[0].Name))))
	default:
		c.add(c.overTime("periods", "Use by period", "Period", periods, each(named, c.useOf)))
	}
}

// months has a table of twelve for each year, by group and summed both ways.
func (c *composer) months() {
	var uses, sums []use
	for _, b := range c.budgets {
		all, groups := c.useOf(b), byGroup(b.entries)
		for _, group := range groups {
			if name := c.groupName(group[0]); len(groups) > 1 || name != "" {
				heading := fmt.Sprintf("%s [%s]", cmp.Or(name, "Other work"), lowerFirst(all.heading))
				uses = append(uses, use{heading, b, group})
			}
		}
		if len(groups) > 1 || groups[0][0].row.Group < 0 {
			all.heading = fmt.Sprintf("Sum [%s]", lowerFirst(all.heading))
			sums = append(sums, all)
		}
	}
	for year := 1; len(c.budgets) > 0 && 12*(year-1) < c.Schedule.Months.Last; year++ {
		periods := eachMonth(12*year-11, 12*year)
		title := fmt.Sprintf("Use in year %d", year)
		c.add(c.overTime(fmt.Sprint("year-", year), title, "Project month", periods,
			slices.Concat(uses, sums)))
	}
	c.periods()
}

func eachMonth(first, last int) (periods []result.Period) {
	for month := first; month <= last; month++ {
		span := result.Months{First: month, Last: month}
		periods = append(periods, result.Period{Name: span.String(), Months: span})
	}
	return periods
}

func (c *composer) gantt() { c.ganttOver("Work schedule", c.Schedule.Periods) }

// monthlyGantt covers a year at least.
func (c *composer) monthlyGantt() {
	c.ganttOver("Work by project month", eachMonth(1, max(12, c.Schedule.Months.Last)))
}

// ganttOver has a bar for each group, and for each row that has a paragraph.
func (c *composer) ganttOver(title string, periods []result.Period) {
	if len(c.Schedule.Periods) == 0 {
		return
	}
	chart := result.NewGantt(title, periods)
	computing := where(c.entries, entry.isPlanned)
	shown := c.worthShowing(computing)
	for _, group := range byGroup(computing) {
		if name := c.groupName(group[0]); name != "" {
			chart.AddGroup(name, c.spanOf(group))
		}
		for _, e := range where(group, func(e entry) bool { return shown[e.index] }) {
			label := cmp.Or(e.label(), c.amount(e.amount(), e.budget.unit))
			chart.Bars = append(chart.Bars, c.monthsOf(e).Named(label))
		}
	}
	if len(chart.Bars) > 0 {
		c.add(document.Gantt{Gantt: chart})
	}
}
