package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
)

// milestones has a table for each year. A milestone is a group, or a row that is in none, and it
// computes. Storage that belongs to no milestone of the year is in a note.
func (c *composer) milestones() {
	var all [][]entry
	for _, group := range byGroup(c.entries) {
		if group[0].row.Group >= 0 {
			all = append(all, group)
		} else {
			all = slices.AppendSeq(all, slices.Chunk(group, 1))
		}
	}
	for year := 1; year == 1 || 12*(year-1) < c.Schedule.Months.Last; year++ {
		table := document.Table{ID: fmt.Sprint("year-", year), Title: fmt.Sprint("Year ", year),
			Columns: []document.Column{{Title: "Milestone"}, {Title: "Details"}, {Title: "Dates"}}}
		months := result.Months{First: 12*year - 11, Last: 12 * year}
		var storage []entry
		for _, rows := range all {
			rows = where(rows, func(e entry) bool { return !c.shareIn(months, e).IsZero() })
			if slices.ContainsFunc(rows, entry.computes) {
				table.Rows = append(table.Rows, c.milestone(rows, months))
			} else {
				storage = append(storage, rows...)
			}
		}
		if lines := c.storageLines(storage); len(lines) > 0 {
			table.Notes = append([]string{"The project as a whole also needs storage."}, lines...)
		}
		if len(table.Rows) > 0 {
			c.add(table)
		}
	}
}

// shareIn is all of a row where the plan has no months.
func (c *composer) shareIn(months result.Months, e entry) exact.Num {
	return cmp.Or(c.monthsOf(e), months).PartIn(months)
}

func (c *composer) milestone(rows []entry, year result.Months) document.Row {
	work := where(rows, entry.computes)
	first, dates := work[0], "–"
	if span := c.spanOf(work); span.Count() > 0 {
		span.First, span.Last = max(span.First, year.First), min(span.Last, year.Last)
		dates = monthsInWords(span)
	}
	return document.Row{Cells: []document.Cell{
		{Text: cmp.Or(c.groupName(first), nameInTable(first), "–"), Key: first.key("name")},
		{Text: c.details(rows, year), Key: first.mainKey()},
		{Text: dates, Key: first.key("months")},
	}}
}

// details are a milestone's machine, hours, storage, codes and tasks in one year.
func (c *composer) details(rows []entry, year result.Months) string {
	var lines []string
	line := func(label string, items ...string) {
		if len(items) > 0 {
			lines = append(lines, label+": "+strings.Join(items, "; ")+".")
		}
	}
	work := where(rows, entry.computes)
	for _, b := range distinct(work, func(e entry) *budget { return e.budget }) {
		own := where(work, func(e entry) bool { return e.budget == b })
		if name := c.machineName(b.pool.Machine); name != "" {
			line("Resource", name)
		}
		used := sum(own, func(e entry) exact.Num { return e.amount().Mul(c.shareIn(year, e)) })
		line(phrase.Capital(b.ownUnit.Plural), c.shown(used).Full())
	}
	lines = append(lines, c.storageLines(rows)...)
	codes := distinct(rows, func(e entry) string { return c.words(e.row.Code) })
	line("Software application", codes...)
	if rows[0].row.Group >= 0 {
		line("Tasks", distinct(work, entry.label)...)
	}
	return strings.Join(lines, "\n")
}

// storageLines give the space that each of some rows keeps in a tier, or pays for.
func (c *composer) storageLines(rows []entry) (lines []string) {
	for _, e := range rows {
		tier, space := c.tierName(e.row.Tier), data(c.shown(e.kept()))
		if e.isStorage() {
			tier = "storage on " + e.Partition
			space = c.given(e.Asked.Volume.Mul(e.Runs).Mul(e.Scale), e.VolumeUnit)
		}
		if e.isStorage() && !e.Asked.Volume.IsZero() || e.row.Tier != "" && !e.kept().IsZero() {
			lines = append(lines, fmt.Sprintf("%s: %s%s.", phrase.Capital(tier), space, during(e)))
		}
	}
	return lines
}
