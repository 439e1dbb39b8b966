package proposal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A column gives one cell for each row. A cell with no text is one that the row cannot fill.
type column struct {
	id, heading string
	// unit stands for {unit} in the heading. It is empty where each cell has its own.
	unit     string
	numeric  bool
	required bool
	cell     func(entry) document.Cell
	// under gives the cell in a line under some rows, where the column is summed.
	under func(line sumLine, rows []entry) document.Cell
	// misses marks a summed column whose printed cells do not come to its printed sums.
	misses bool
}

func (col column) addsUp() bool { return !col.misses }

func number(value, shown exact.Num) document.Cell {
	return document.Cell{Text: shown.Full(), Value: value, IsNumber: true}
}

func textColumn(heading, key string, text func(entry) string) column {
	return column{heading: heading, cell: func(e entry) document.Cell {
		return document.Cell{Text: document.OneLine(text(e)), Key: e.key(key)}
	}}
}

// numberColumn is blank where a value is zero. shown gives the digits to print.
func numberColumn(heading, key string, value func(entry) exact.Num,
	shown func(entry, exact.Num) exact.Num) column {
	return column{heading: heading, numeric: true, cell: func(e entry) document.Cell {
		cell := document.Cell{}
		if n := value(e); !n.IsZero() {
			cell = number(n, shown(e, n))
		}
		cell.Key = e.key(key)
		return cell
	}}
}

// measureColumn has numbers under one unit where its rows share one, and otherwise each in its own.
func measureColumn(heading, key string, rows []entry, value func(entry) result.Operand) column {
	units := distinct(rows, func(e entry) unit.Unit {
		if v := value(e); !v.Value.IsZero() {
			return v.Unit
		}
		return unit.None
	})
	col := numberColumn(heading+" ({unit})", key, func(e entry) exact.Num { return value(e).Value },
		func(_ entry, n exact.Num) exact.Num { return n })
	if len(units) == 1 {
		symbols := map[unit.Unit]string{unit.Hours: "h", unit.Minutes: "min", unit.Seconds: "s"}
		col.unit = cmp.Or(symbols[units[0]], units[0].Plural)
		return col
	}
	col.cell = textColumn("", key, func(e entry) string {
		if v := value(e); !v.Value.IsZero() {
			return v.Unit.Count(v.Value)
		}
		return ""
	}).cell
	return col
}

// column makes one of layout.ColumnIDs for some of a budget's rows.
func (c *composer) column(id string, b *budget, rows []entry) column {
	sizes := entry.held
	if c.layout.Sizes == "asked" {
		sizes = func(e entry) result.Resources { return e.Asked }
	}
	given := func(_ entry, n exact.Num) exact.Num { return c.typed(n) }
	// A factor that was typed, or is whole, keeps its digits. Another has those that the charge needs.
	factor := func(e entry, n exact.Num) exact.Num {
		if n.IsInt() || n.IsDecimal() && round(n, c.digits+2).Equal(n) {
			return n
		}
		return c.factor(n, e.amount())
	}
	ownWords := func(heading string, text func(*result.Row) result.Text) column {
		return textColumn(heading, id, func(e entry) string { return c.words(text(e.row)) })
	}
	switch id {
	case "name":
		return textColumn("Name", id, nameInTable)
	case "group":
		return textColumn("Group", id, c.groupName)
	case "machine":
		return textColumn("Machine", "on", func(e entry) string { return c.machineName(e.row.Machine) })
	case "period":
		return textColumn("Period", id, func(e entry) string { return e.Period })
	case "months":
		return textColumn("Months", id, func(e entry) string { return c.monthsOf(e).String() })
	case "partition":
		return textColumn("Partition", id, func(e entry) string { return e.Partition })
	case "priority":
		return textColumn("Priority", id, func(e entry) string { return e.Priority })
	case "code":
		return ownWords("Code", func(r *result.Row) result.Text { return r.Code })
	case "problem":
		return ownWords("Problem size", func(r *result.Row) result.Text { return r.Problem })
	case "why":
		return ownWords("Purpose", func(r *result.Row) result.Text { return r.Why })
	case "basis":
		return ownWords("Basis", func(r *result.Row) result.Text { return r.Basis })
	case "one-run":
		return textColumn("One run", "way", c.oneRun)
	case "size":
		return textColumn("Size", "cores", c.size)
	case "nodes":
		return numberColumn("Nodes", id, func(e entry) exact.Num {
			// A job on part of a node counts as that part, as its node-hours do.
			if c.layout.Sizes != "asked" && e.isJob() && !e.Raw.Node.IsZero() {
				return e.Raw.Node.Quo(e.Hours.Mul(e.Runs).Mul(e.Scale))
			}
			return e.Asked.Nodes
		}, factor)
	case "cores":
		return numberColumn("Cores", id, func(e entry) exact.Num { return sizes(e).Cores }, given)
	case "gpus":
		return numberColumn("{gpus}", id, func(e entry) exact.Num { return sizes(e).GPUs }, given)
	case "memory":
		return measureColumn("Memory", id, rows, func(e entry) result.Operand {
			return c.gigabytes(e.Asked.Memory)
		})
	case "disk":
		return measureColumn("Disk", id, rows, func(e entry) result.Operand {
			return c.gigabytes(e.Asked.Disk)
		})
	case "volume":
		return textColumn("Volume", id, func(e entry) string {
			return c.brief(result.Amount{Value: e.Asked.Volume, Unit: e.VolumeUnit}, "")
		})
	case "work":
		return textColumn("Work", id, func(e entry) string { return c.brief(e.Work, "") })
	case "microseconds":
		return numberColumn("Simulated time (µs)", "work", func(e entry) exact.Num {
			return e.nanoseconds().Quo(exact.Int(1000))
		}, factor)
	case "parameters":
		return textColumn("Parameters", id, func(e entry) string {
			return c.brief(result.Amount{Value: e.Parameters.Value}, "")
		})
	case "speed":
		return textColumn("Speed", id, func(e entry) string { return c.brief(e.Speed, "") })
	case "ns-per-day":
		return numberColumn("Speed (ns/day)", "speed", func(e entry) exact.Num {
			return e.nanoseconds().Mul(exact.Int(24)).Quo(cmp.Or(e.Hours, exact.Int(1)))
		}, factor)
	case "cost":
		return textColumn("Cost", id, c.cost)
	case "unit-cost":
		col := textColumn("Cost ({unit})", "cost", c.unitCost)
		col.unit, col.numeric = b.unit.Plural, true
		return col
	case "time":
		return measureColumn("Time", id, rows, c.runTime)
	case "steps":
		return numberColumn("Steps", id, entry.steps, given)
	case "step-time":
		return numberColumn("Time per step (s)", "time", func(e entry) exact.Num {
			return e.stepHours().Mul(exact.Int(3600))
		}, factor)
	case "step-hours":
		return numberColumn("Time per step (h)", "time", entry.stepHours, factor)
	case "runs":
		return runsColumn()
	case "scale":
		return numberColumn("Scale", id, allIfAny(rows, func(e entry) (exact.Num, bool) {
			return e.Scale, !e.Scale.IsOne()
		}), given)
	case "coefficient":
		return numberColumn("Seasonal", "period", allIfAny(rows, entry.byPeriod), given)
	case "per-run":
		col := numberColumn("Charge per run", "cost", entry.perRun, func(e entry, _ exact.Num) exact.Num {
			return c.perRunShown(e)
		})
		if col.unit = b.unit.Plural; b.hardware != "" || b.power != 0 {
			col.heading = "{unit} per run"
		}
		return col
	case "output":
		return c.outputColumn()
	case "storage":
		return c.storageColumn()
	case "thousand-core-hours":
		return c.hoursColumn(b, result.CoreHours, 3)
	case "node-hours", "core-hours", "gpu-hours":
		return c.hoursColumn(b, result.Hardware(id), b.power)
	}
	col := c.summedColumn(entry.amount, b.tally, b.unit, b.power)
	if b.hardware == "" {
		col.heading = "Charge ({unit})"
	}
	return col
}

// nameInTable leaves an unnamed row blank, unless it is alone in the table.
func nameInTable(e entry) string {
	switch {
	case e.label() != "" || e.budget != nil && len(e.budget.entries) > 1:
		return e.label()
	case e.isStorage() || e.budget == nil:
		return "Storage"
	}
	return "Computing"
}

// allIfAny gives every row's factor once any row has its own, and otherwise none.
func allIfAny(rows []entry, factor func(entry) (n exact.Num, own bool)) func(entry) exact.Num {
	anyOwn := slices.ContainsFunc(rows, func(e entry) bool { _, own := factor(e); return own })
	return func(e entry) exact.Num {
		if n, _ := factor(e); anyOwn {
			return n
		}
		return exact.Num{}
	}
}

// runsColumn counts no lump sum, and no storage, as a run.
func runsColumn() column {
	isCounted := func(e entry) bool { return !e.isLumpSum() && (!e.isStorage() || !e.Runs.IsOne()) }
	return column{heading: "Runs", numeric: true,
		cell: func(e entry) document.Cell {
			cell := document.Cell{}
			if isCounted(e) {
				cell = number(e.Runs, e.Runs)
			}
			cell.Key = e.key("runs")
			return cell
		},
		under: func(line sumLine, rows []entry) document.Cell {
			runs := sum(where(rows, isCounted), func(e entry) exact.Num { return e.Runs })
			if runs.IsZero() || line == contingencyLine || line == requestLine {
				return document.Cell{}
			}
			return number(runs, runs)
		}}
}

// summedColumn has amounts in units of 10^power, which its tally takes to the request.
func (c *composer) summedColumn(
	value func(entry) exact.Num, t tally, u unit.Unit, power int,
) column {
	cell := func(n exact.Num) document.Cell {
		return number(n.Quo(exact.Pow10(power)), c.shown(n).Quo(exact.Pow10(power)))
	}
	return column{heading: "{unit}", unit: inPowers(u, power), numeric: true, misses: !t.addsUp,
		cell: func(e entry) document.Cell {
			amount := cell(value(e))
			amount.Key = e.mainKey()
			return amount
		},
		under: func(line sumLine, rows []entry) document.Cell {
			return cell([]exact.Num{sum(rows, value), t.contingency, t.total, t.asked}[line])
		}}
}

// hoursColumn is empty where a row's hours are not known, since their sum would mislead.
func (c *composer) hoursColumn(b *budget, kind result.Hardware, power int) column {
	u := c.HardwareOf(indices(b.entries...), kind).For(unit.Hours)
	hours := func(e entry) exact.Num { return e.Raw.Of(kind) }
	mayHave := func(e entry) bool { return kind != result.GPUHours || e.CostBilled || e.UsesGPUs() }
	if !c.CountsIn(indices(where(b.entries, mayHave)...), kind) {
		col := textColumn("{unit}", "way", func(entry) string { return "" })
		col.unit = inPowers(u, power)
		return col
	}
	t := b.tally
	if !every(b.entries, func(e entry) bool { return e.Raw.Of(kind).Equal(e.amount()) }) {
		t = c.tallyOf(b, hours, false)
	}
	return c.summedColumn(hours, t, u, power)
}

func inPowers(u unit.Unit, power int) string {
	return map[int]string{3: "thousands of ", 6: "millions of "}[power] + u.Plural
}

// cost is a row's, where it says more than the charge per run.
func (c *composer) cost(e entry) string {
	if e.Way != result.ByCost || e.costIsCharge() {
		return ""
	}
	return c.brief(e.Cost, e.CostPer)
}

// unitCost is what the budget pays for a unit of the work, or else for a run: "79,000 per year".
func (c *composer) unitCost(e entry) string {
	units, per := exact.Int(1), unit.Runs.Singular
	switch {
	case e.isLumpSum():
		return ""
	case e.CostPer != "" && !e.CostUnits.IsZero():
		units, per = e.CostUnits, e.CostPer
	case !e.Work.Value.IsZero() && e.Work.Unit.Kind == unit.Time:
		units, per = e.Work.Value, e.Work.Unit.Singular
	}
	cost := e.perRun().Quo(units)
	if !cost.Equal(e.Cost.Value) {
		cost = c.factor(cost, e.amount())
	}
	return fmt.Sprintf("%s per %s", c.typed(cost).Full(), per)
}

// oneRun says in a cell what any kind of run is.
func (c *composer) oneRun(e entry) string {
	work, time := c.brief(e.Work, ""), c.runTime(e)
	switch {
	case e.CostPer != "":
		return fmt.Sprintf("%s at %s", work, c.cost(e))
	case e.Way == result.ByCost && work != "":
		return fmt.Sprintf("%s for %s", work, c.brief(e.Cost, ""))
	case e.isLumpSum():
		return cmp.Or(e.Cost.Arithmetic, c.cost(e), "Lump sum")
	case e.Way == result.ByCost:
		return phrase.Capital(c.brief(e.Cost, ""))
	case e.Way == result.BySpeed:
		return fmt.Sprintf("%s at %s on %s", work, c.brief(e.Speed, ""), c.size(e))
	case e.isStorage():
		return fmt.Sprintf("%s for %s", c.size(e), withUnit(time.Value, time.Unit))
	}
	return fmt.Sprintf("%s on %s", withUnit(time.Value, time.Unit), c.size(e))
}
