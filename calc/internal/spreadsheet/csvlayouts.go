package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/bookkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/result"
)

// Scripts rely on the CSV of a plan of sizes and times in the plain layouts: it is one table,
// under these headings.

// A fixedColumn is of numbers. Under its rows stands their sum, with the margin if it is of hours.
type fixedColumn struct {
	heading                       string
	value                         func(*result.Job) exact.Num
	summed, withMargin, showsZero bool
}

// cellOf is blank for a size or a time of zero.
func (c fixedColumn) cellOf(p planRow) cell {
	n := c.value(p.Job)
	return cell{value: n, isNumber: !n.IsZero() || c.summed || c.showsZero}
}

// fixedColumns gives a layout's first heading, which is over the names, and its other columns but
// the charge.
func fixedColumns(layoutID string, rows []planRow) (string, []fixedColumn) {
	column := func(heading string, value func(*result.Job) exact.Num) fixedColumn {
		return fixedColumn{heading: heading, value: value}
	}
	runs := func(heading string) fixedColumn {
		return fixedColumn{heading: heading, value: runsOf, summed: layoutID != "sizes"}
	}
	withMargin := func(heading string, value func(*result.Job) exact.Num) fixedColumn {
		return fixedColumn{heading: heading, value: value, withMargin: true}
	}
	memory := func(heading string) fixedColumn {
		in, per := memoryUnit(rows, func(p planRow) exact.Num { return p.Job.Asked.Memory })
		return column(heading+" ("+in+")", func(j *result.Job) exact.Num {
			return j.Asked.Memory.Mul(per)
		})
	}
	cores := func(j *result.Job) exact.Num { return j.Held.Cores }
	hours := func(j *result.Job) exact.Num { return j.Hours }
	steps := func(j *result.Job) exact.Num { return j.Steps.Max(exact.Int(1)) }
	perRun := column(bookkey.PerRun, func(j *result.Job) exact.Num { return j.PerRun })
	perRun.showsZero = true
	switch layoutID {
	case "steps":
		return "Run type", []fixedColumn{
			runs("Runs"), column("Nodes", nodesOf), column("Steps per run", steps),
			column("Seconds per step", func(j *result.Job) exact.Num {
				return j.Hours.Mul(exact.Int(3600)).Quo(steps(j))
			}),
			withMargin("Node-hours", func(j *result.Job) exact.Num { return j.Raw.Node }),
		}
	case "runs":
		return "Experiment", []fixedColumn{perRun, runs("Runs")}
	case "cores":
		return "Name", []fixedColumn{
			column("Cores per job", cores), runs("Jobs"), column("Duration (h)", hours),
			memory("Memory per job"),
			withMargin("Thousands of core-hours", func(j *result.Job) exact.Num {
				return j.Raw.Core.Quo(exact.Int(1000))
			}),
		}
	case "sizes":
		return "Job", []fixedColumn{
			column("Nodes", func(j *result.Job) exact.Num { return j.Held.Nodes }), column("Cores", cores),
			column("Hours", hours), runs("Runs"), memory("Memory"), perRun,
		}
	}
	return "", nil
}

func runsOf(j *result.Job) exact.Num { return j.Runs }

// nodesOf counts part of a node as that part, as the node-hours do.
func nodesOf(j *result.Job) exact.Num {
	if all := j.Hours.Mul(j.Runs); !all.IsZero() && !j.Raw.Node.IsZero() {
		return j.Raw.Node.Quo(all)
	}
	return j.Held.Nodes
}

// fixedTable reports false for any other layout or plan.
func fixedTable(r result.Result, rows []planRow, layoutID string) (table, bool) {
	first, columns := fixedColumns(layoutID, rows)
	if columns == nil || slices.ContainsFunc(rows, func(p planRow) bool {
		return p.Way != result.ByJob || !p.Job.Scale.IsOne() || p.Job.Output.Text != ""
	}) {
		return table{}, false
	}
	listed := rows
	if layoutID == "sizes" {
		listed = extremes(rows)
	}
	columns = slices.DeleteFunc(columns, func(c fixedColumn) bool {
		return !slices.ContainsFunc(listed, func(p planRow) bool { return c.cellOf(p).isNumber })
	})
	t := table{headings: []string{first}}
	withPeriods := layoutID == "steps" && slices.ContainsFunc(rows, func(p planRow) bool {
		return p.Job.Period != ""
	})
	if withPeriods {
		t.headings = append(t.headings, "Period")
	}
	for _, c := range columns {
		t.headings = append(t.headings, c.heading)
	}
	t.headings = append(t.headings, chargeHeadings(r)...)
	addRow := func(p planRow, charged bool) {
		cells := []cell{p.typedCell(plankey.Name)}
		if withPeriods {
			cells = append(cells, textCell(p.Job.Period))
		}
		for _, c := range columns {
			cells = append(cells, c.cellOf(p))
		}
		if charged {
			cells = append(cells, numberCell(p.Job.Charge), textCell(p.Job.Unit.Plural))[:len(t.headings)]
		}
		t.add(cells...)
	}
	for _, p := range listed {
		if layoutID == "sizes" {
			addRow(p, false)
		}
	}
	for _, pool := range r.Pools {
		for _, i := range pool.Rows {
			if layoutID != "sizes" {
				addRow(rows[i], true)
			}
		}
		t.addTotals(r, pool, columns)
	}
	return t, true
}

// extremes are the largest job, the one with the most runs, and the smallest.
func extremes(rows []planRow) []planRow {
	if jobs := slices.DeleteFunc(slices.Clone(rows), func(p planRow) bool {
		return !p.Job.Asked.Volume.IsZero()
	}); len(jobs) > 0 {
		rows = jobs
	}
	bySize := func(a, b planRow) int {
		return cmp.Or(nodesOf(a.Job).Cmp(nodesOf(b.Job)), a.Job.Hours.Cmp(b.Job.Hours))
	}
	picked := []planRow{
		slices.MaxFunc(rows, bySize),
		slices.MaxFunc(rows, func(a, b planRow) int { return a.Job.Runs.Cmp(b.Job.Runs) }),
		slices.MinFunc(rows, bySize),
	}
	for i, rank := range []string{"Largest", "Typical", "Smallest"} {
		picked[i].texts = picked[i].texts.With(plankey.Name,
			rank+": "+picked[i].typedCell(plankey.Name).text)
	}
	return picked
}

// chargeHeadings end every table of a plan.
func chargeHeadings(r result.Result) []string {
	if len(r.Pools) == 1 {
		return []string{fmt.Sprintf("Charge (%s)", r.Pools[0].Unit)}
	}
	return []string{"Charge", "Unit"}
}

// addTotals adds a pool's lines, without those that would repeat its total.
func (t *table) addTotals(r result.Result, pool result.Pool, columns []fixedColumn) {
	chargeAt := len(t.headings) - len(chargeHeadings(r))
	// A column of hours has the same part of its sum as the charges have of theirs.
	add := func(label string, charge, part exact.Num, withCounts bool) {
		cells := make([]cell, len(t.headings))
		cells[0], cells[chargeAt] = textCell(label), numberCell(charge)
		for _, c := range columns {
			var sum exact.Num
			for _, i := range pool.Rows {
				sum = sum.Add(c.value(r.Rows[i].Job))
			}
			if at := slices.Index(t.headings, c.heading); c.withMargin && !sum.IsZero() {
				cells[at] = numberCell(sum.Mul(part))
			} else if c.summed && withCounts {
				cells[at] = givenCell(sum)
			}
		}
		if len(r.Pools) > 1 {
			cells[0], cells[chargeAt+1] = textCell(fmt.Sprintf("%s (%s)", label, pool.ID)),
				textCell(pool.Unit.Plural)
		}
		t.add(cells...)
	}
	one, margin := exact.Int(1), pool.Percent.Quo(exact.Int(100))
	if !margin.IsZero() {
		add("Subtotal", pool.Subtotal, one, true)
		add(fmt.Sprintf("Contingency (%s%%)", pool.Percent.Full()), pool.Contingency, margin, false)
	}
	add("Total", pool.Total, one.Add(margin), true)
	if !pool.Round.IsZero() {
		add("Request", pool.Request, pool.Request.Quo(cmp.Or(pool.Subtotal, one)), false)
	}
}
