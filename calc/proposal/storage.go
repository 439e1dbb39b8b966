package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

func outputOf(e entry) exact.Num { return e.Storage }

func leavesOutput(e entry) bool { return e.Way != result.ForSpace && !e.Storage.IsZero() }

// output is the terabytes that all runs leave.
func (c *composer) output() exact.Num { return sum(where(c.entries, leavesOutput), outputOf) }

// settleStorage keeps the digits of the volumes that were typed, and has the output add up.
func (c *composer) settleStorage() {
	for _, e := range c.entries {
		isTyped := e.Way == result.ForSpace && e.Volume.Arithmetic == ""
		if tb := e.Asked.Volume; isTyped && isShort(tb) && !tb.Equal(c.output()) {
			c.keep(tb)
		}
	}
	if runs := where(c.entries, leavesOutput); len(runs) > 0 {
		all := c.output()
		givesRequest := func() bool {
			return c.shown(all).UpToDigits(c.digits).Equal(all.UpToDigits(c.digits))
		}
		c.settle(givesRequest, addition{each(runs, outputOf), all})
	}
}

// space is what a store asks for, which is never less than it needs.
func (c *composer) space(s result.Store) exact.Num {
	if isTyped := c.shown(s.TB).Equal(s.TB) && !s.TB.Equal(c.output()); isTyped {
		return s.TB
	}
	return s.TB.UpToDigits(c.digits)
}

// tierName is "scratch storage", from the writer's word or else the form's.
func (c *composer) tierName(tier string) string {
	tier = document.OneLine(cmp.Or(tier, c.layout.Archive))
	if word := typed.Normal(tier); strings.HasSuffix(word, "storage") ||
		strings.HasSuffix(word, "space") {
		return tier
	}
	return strings.TrimSpace(tier + " storage")
}

// storedOn names a machine only where storage is asked of several.
func (c *composer) storedOn(machine int) string {
	if every(c.Stores, func(s result.Store) bool { return s.Machine == machine }) {
		return ""
	}
	return c.on(machine)
}

// isTier reports whether the writer's name for a tier has a form's word in it.
func isTier(tier, word string) bool {
	return word != "" && strings.Contains(typed.Normal(tier), typed.Normal(word))
}

func (c *composer) storeKey(s result.Store) string {
	for _, e := range c.entries {
		if slices.Contains(s.Rows, e.index) && e.Way == result.ForSpace {
			return e.key("volume")
		} else if slices.Contains(s.Rows, e.index) {
			return e.key("output")
		}
	}
	return ""
}

// storage works out what the runs leave, and then gives each request for space its reason.
func (c *composer) storage() {
	runs := where(c.entries, leavesOutput)
	var lines []document.Run
	for _, e := range runs {
		if len(runs) > mostShown {
			break
		}
		of := "Output"
		if e.name() != "" && len(c.entries) > 1 {
			of = "Output of " + e.name()
		}
		lines = append(lines, sentence("%s: %s.\n", plain(of),
			keyed(e.key("output"), c.outputWorking(e)))...)
	}
	if len(runs) > 1 {
		lines = append(lines, plain(fmt.Sprintf("The runs leave %s in all.", c.aboutData(c.output()))))
	}
	c.paragraph(lines...)
	for _, e := range where(c.entries, func(e entry) bool { return e.Way == result.ForSpace }) {
		arithmetic := e.Volume.Arithmetic
		if !e.Runs.IsOne() || !e.Scale.IsOne() {
			arithmetic = c.timesRuns(e, data(c.shown(e.Asked.Volume)), arithmetic)
		}
		text := equation(arithmetic, c.aboutData(e.kept())) + " of " + c.tierName(e.row.Tier) +
			c.storedOn(e.row.Machine) + during(e)
		c.paragraph(append(c.reason(e),
			sentence("%s.", keyed(e.key("volume"), phrase.Capital(text)))...)...)
	}
	for _, s := range c.Stores {
		space := c.aboutData(s.TB) + " of " + c.tierName(s.Tier) + c.storedOn(s.Machine)
		if b := s.Billed; b != nil {
			c.paragraph(plain(fmt.Sprintf("Kept on %s for %s, %s is requested as %s.", b.Partition,
				c.given(b.Months, unit.Months), space, c.given(b.Asked.Value, b.Asked.Unit))))
		} else if c.space(s).Above(c.shown(s.TB)) {
			c.paragraph(
				plain(fmt.Sprintf("The request for %s is rounded up to %s.", space, data(c.space(s)))))
		}
	}
	c.storageTable()
}

func (c *composer) aboutData(terabytes exact.Num) string {
	if c.shown(terabytes).Equal(terabytes) {
		return data(terabytes)
	}
	return "about " + data(c.shown(terabytes))
}

// outputShown is one run's, in TB.
func (c *composer) outputShown(e entry) exact.Num {
	if e.Output.Value.Equal(e.Storage) {
		return c.shown(e.Storage)
	}
	if n := e.Output.Value; round(n, c.digits+2).Equal(n) {
		return n
	}
	return c.factor(e.Output.Value, e.Storage)
}

func (c *composer) outputWorking(e entry) string {
	one, typedAs := data(c.outputShown(e)), e.Output.Arithmetic
	if e.OutputPerWork {
		typedAs = c.brief(e.Work, "") + " × " + cmp.Or(typedAs, e.Output.Text)
	}
	if e.Runs.IsOne() && e.Scale.IsOne() {
		return equation(typedAs, c.aboutData(e.Storage))
	}
	return c.timesRuns(e, one, typedAs) + " = " + c.aboutData(e.Storage)
}

// timesRuns multiplies the data of one run, with its own arithmetic, by the runs and the scale.
func (c *composer) timesRuns(e entry, one, typedAs string) string {
	if typedAs != "" {
		one += " (" + bracketed(typedAs) + ")"
	}
	if !e.Runs.IsOne() {
		one = c.brief(e.count(), "") + " × " + one
	}
	if !e.Scale.IsOne() {
		one += " × " + c.given(e.Scale, unit.None) + " (scale)"
	}
	return one
}

// storageTable lists the tiers, or else the rows whose output is asked for, if there are several.
func (c *composer) storageTable() {
	runs := where(c.entries, leavesOutput)
	if every(c.Stores, func(s result.Store) bool { return s.Tier == "" }) {
		if len(runs) > 1 {
			columns := each([]string{"name", "output", "runs", "storage"}, func(id string) column {
				return c.specified(layout.Column{ID: id}, runs[0].budget, runs)
			})
			table := tableOf("storage", "Output of the runs", columns, runs)
			total := sumRow(columns, document.Total, document.Cell{Text: "Total"}, totalLine, runs)
			table.Rows = append(table.Rows, total)
			table.Notes = c.roundingNote(table, every(columns, column.addsUp))
			c.add(table)
		}
		return
	}
	if len(c.Stores) < 2 {
		return
	}
	table := document.Table{ID: "storage", Title: "Storage requested",
		Columns: []document.Column{{Title: "Tier"}, {Title: "Space (TB)", Numeric: true}}}
	for _, s := range c.Stores {
		space := number(c.space(s), c.space(s))
		space.Key = c.storeKey(s)
		name := document.Cell{Text: phrase.Capital(c.tierName(s.Tier)) + c.storedOn(s.Machine)}
		table.Rows = append(table.Rows, document.Row{Cells: []document.Cell{name, space}})
	}
	c.add(table)
}

// dataColumn is in the unit that suits all of the runs' output.
func (c *composer) dataColumn(heading string, value, shown func(entry) exact.Num) column {
	u, perTB := dataUnit(c.output())
	col := numberColumn(heading, "output", func(e entry) exact.Num { return value(e).Mul(perTB) },
		func(e entry, _ exact.Num) exact.Num { return shown(e).Mul(perTB) })
	col.unit = u.Plural
	return col
}

func (c *composer) outputColumn() column {
	perRun := func(e entry) exact.Num { return e.Output.Value }
	return c.dataColumn("Output per run ({unit})", perRun, c.outputShown)
}

// storageColumn has no contingency.
func (c *composer) storageColumn() column {
	col := c.dataColumn("Storage ({unit})", outputOf, func(e entry) exact.Num {
		return c.shown(e.Storage)
	})
	_, perTB := dataUnit(c.output())
	col.misses = !c.addsUp(addition{each(where(c.entries, leavesOutput), outputOf), c.output()})
	col.under = func(line sumLine, rows []entry) document.Cell {
		if total := sum(rows, outputOf); !total.IsZero() && (line == subtotalLine || line == totalLine) {
			return number(total.Mul(perTB), c.shown(total).Mul(perTB))
		}
		return document.Cell{}
	}
	return col
}

// kept is the terabytes that a row puts in its tier: the space that it asks for, or its output.
func (e entry) kept() exact.Num {
	if e.Way == result.ForSpace {
		return e.Asked.Volume.Mul(e.Runs).Mul(e.Scale)
	}
	return e.Storage
}
