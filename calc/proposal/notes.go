package proposal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// The notes that stand under a table.

// stepNote says what a table's steps are, where they are not the program's own.
func stepNote(b *budget, columns []column) []string {
	if indexOf(columns, "steps") < 0 && indexOf(columns, "step-time") < 0 &&
		indexOf(columns, "step-hours") < 0 {
		return nil
	}
	var notes []string
	stepOf := func(e entry) unit.Unit { return e.workAsSteps().Unit }
	for _, u := range distinct(b.entries, stepOf) {
		rows := where(b.entries, func(e entry) bool { return stepOf(e) == u })
		note := fmt.Sprintf("a step stands for %s of the work.", u.Count(exact.Int(1)))
		if names := distinct(rows, entry.name); len(rows) < len(b.entries) && len(names) > 0 {
			note = fmt.Sprintf("in %s, %s", phrase.All(names), note)
		}
		notes = append(notes, phrase.Capital(note))
	}
	return notes
}

// queueNote names the partition that all rows share, and a priority that bears on their price.
// A machine with no card has only kinds of budget, and a bare charge may be spent anywhere.
func (c *composer) queueNote(b *budget, columns []column) []string {
	isBare := func(e entry) bool { return e.CostBilled }
	if c.Machines[b.pool.Machine].About.AnyMachine || every(b.entries, isBare) {
		return nil
	}
	var notes []string
	note := func(id string, value func(entry) string) {
		if alike(b.entries, value) && indexOf(columns, id) < 0 {
			notes = append(notes, fmt.Sprintf("%s: %s.", phrase.Capital(id), value(b.entries[0])))
		}
	}
	note("partition", func(e entry) string { return e.Partition })
	if e := b.entries[0]; e.Priority != "" && (e.Billing.RateByPriority || !e.Factor.IsOne()) {
		note("priority", func(e entry) string { return e.Priority })
	}
	return notes
}

// ownRates say which rates are not the source's, since a table may stand without the text.
func (c *composer) ownRates(b *budget) []string {
	return distinct(b.entries, func(e entry) string {
		if !e.Billing.OwnRate {
			return ""
		}
		return fmt.Sprintf("The rate on %s is assumed.", e.Partition)
	})
}

// roundingNote forestalls the reviewer whose sum of a column is off in its last digit.
func (c *composer) roundingNote(t document.Table, addsUp bool) []string {
	note := "Figures are rounded to at least %s."
	if !addsUp {
		note += " Sums are taken before rounding, so their last digit may differ."
	}
	isRounded := func(cell document.Cell) bool {
		return cell.IsNumber && cell.Text != cell.Value.Full()
	}
	for _, row := range t.Rows {
		if slices.ContainsFunc(row.Cells, isRounded) {
			return []string{fmt.Sprintf(note,
				phrase.CountOf(c.digits, "significant digit", "significant digits"))}
		}
	}
	return nil
}

// sourceNote cites a machine's rates under the last of its tables.
func (c *composer) sourceNote(b *budget) []string {
	ofMachine := c.budgetsOn(b.pool.Machine)
	sources := c.Machines[b.pool.Machine].About.Sources
	if len(sources) == 0 || b != ofMachine[len(ofMachine)-1] {
		return nil
	}
	return []string{"Source of the rates: " + c.cite(sources[0])}
}

// cite gives a source's title, its date unless the title has it, and its address.
func (c *composer) cite(s result.Source) string {
	title, date := strings.TrimSuffix(s.Title, "."), s.Date
	if t, err := time.Parse(time.DateOnly, date); err == nil {
		date = phrase.Day(t)
	} else if t, err := time.Parse("2006-01", date); err == nil {
		date = t.Format("January 2006")
	}
	if !strings.Contains(title, date) {
		title = fmt.Sprintf("%s (%s)", title, date)
	}
	if c.layout.NoURLs {
		return title + "."
	}
	return strings.TrimSpace(title + ". " + s.URL)
}
