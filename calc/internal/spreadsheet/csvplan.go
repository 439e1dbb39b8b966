package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A planRow is a row as it was typed, and as it was priced.
type planRow struct {
	result.Row
	texts scenario.Fields
	index int
}

func rowsOf(s scenario.Scenario, r result.Result) []planRow {
	rows := make([]planRow, len(r.Rows))
	for i, row := range r.Rows {
		rows[i] = planRow{Row: row, index: i}
		if i < len(s.Rows) {
			rows[i].texts = s.Rows[i]
		}
	}
	return rows
}

// formula is set where a field refers to a named value or to a charge.
func (p planRow) formula(key string) *result.Formula {
	if at := slices.IndexFunc(p.Fields, func(f result.Field) bool { return f.Key == key }); at >= 0 {
		return p.Fields[at].Formula
	}
	return nil
}

// given is a field's value as a bare number, or its text where that has a reference.
func (p planRow) given(key string, n exact.Num, present bool) cell {
	switch {
	case !present:
		return cell{}
	case p.formula(key) != nil:
		return textCell(p.texts.Get(key))
	}
	return givenCell(n)
}

// typedTable has the rows under the CSV's own headings, and then their totals.
func typedTable(r result.Result, rows []planRow) table {
	t := table{lines: make([]line, len(rows))}
	own, _ := layout.Find(layout.CSV)
	var summed []fixedColumn
	for _, column := range own.Tables[0].Columns {
		cells, in := typedColumn(column.ID, rows)
		if !slices.ContainsFunc(cells, func(c cell) bool { return !c.isBlank() }) {
			continue
		}
		if column.ID == plankey.Runs {
			summed = []fixedColumn{{heading: column.Heading, value: runsOf, summed: true}}
		}
		t.headings = append(t.headings,
			strings.TrimSuffix(strings.ReplaceAll(column.Heading, "{unit}", in), " ()"))
		for i, c := range cells {
			t.lines[i].cells = append(t.lines[i].cells, c)
		}
	}
	t.headings = append(t.headings, chargeHeadings(r)...)
	for i, p := range rows {
		if p.Way != result.ForSpace {
			t.lines[i].cells = append(t.lines[i].cells, numberCell(p.Job.Charge),
				textCell(p.Job.Unit.Plural))[:len(t.headings)]
		}
		if p.Job.VolumeUnit != unit.None {
			t.notes = append(t.notes,
				fmt.Sprintf("Volume on %s is in %s.", p.Job.Partition, p.Job.VolumeUnit))
		}
	}
	for _, pool := range r.Pools {
		t.addTotals(r, pool, summed)
	}
	return t
}

// withFigures puts after a plan's table the figures that it lacks, if there are any.
func withFigures(t table, r result.Result) []table {
	figures := table{headings: []string{"Figure", "Value", "Unit"}}
	for _, f := range r.Summary {
		name, _, _ := strings.Cut(strings.Replace(f.Name, "@", ".", 1), ".")
		if !slices.Contains([]string{"subtotal", "contingency", "total", "request"}, name) {
			figures.add(textCell(f.Label), numberCell(f.Value), textCell(f.Unit.Plural))
		}
	}
	if figures.lines == nil {
		return []table{t}
	}
	return []table{t, figures}
}

// memoryUnit is the one that keeps the rows' sizes short, and how many of it make a GiB.
func memoryUnit(rows []planRow, size func(planRow) exact.Num) (string, exact.Num) {
	if allShort(rows, size) {
		return "GB", exact.Int(1)
	}
	return "MB", exact.Int(1024)
}

// typedColumn gives a cell for each row, and the unit of their bare numbers.
func typedColumn(id string, rows []planRow) (cells []cell, in string) {
	each := func(cellOf func(planRow) cell) []cell {
		for _, p := range rows {
			cells = append(cells, cellOf(p))
		}
		return cells
	}
	switch id {
	case plankey.Memory, plankey.Disk:
		size := func(p planRow) exact.Num {
			if id == plankey.Disk {
				return p.Job.Asked.Disk
			}
			return p.Job.Asked.Memory
		}
		in, per := memoryUnit(rows, size)
		return each(func(p planRow) cell { return p.given(id, size(p).Mul(per), !size(p).IsZero()) }), in
	case plankey.Time, "step-time":
		return timeColumn(rows, id != plankey.Time)
	case plankey.Scale:
		scaled := slices.ContainsFunc(rows, func(p planRow) bool { return p.texts.Get(id) != "" })
		return each(func(p planRow) cell {
			return p.given(id, p.Job.Scale, scaled && p.Way != result.ForSpace)
		}), ""
	case "coefficient":
		// Once any row has its own, each shows the one in force: its period's, or the card's.
		varies := slices.ContainsFunc(rows, func(p planRow) bool { return p.byPeriod().Given })
		return each(func(p planRow) cell {
			return p.given(plankey.ByPeriod, p.byPeriod().Value, varies && p.byPeriod().ByPeriod)
		}), ""
	}
	return each(func(p planRow) cell { return p.typedCell(id) }), ""
}

func (p planRow) typedCell(id string) cell {
	job := p.Job
	sizes := map[string]exact.Num{
		plankey.Nodes: job.Asked.Nodes, plankey.Cores: job.Asked.Cores, plankey.GPUs: job.Asked.GPUs,
		plankey.Volume: job.Asked.Volume, plankey.Steps: job.Steps,
	}
	switch n, isSize := sizes[id]; {
	case id == plankey.Name:
		return textCell(cmp.Or(p.texts.Get(id), fmt.Sprintf("Job %d", p.index+1)))
	case id == "machine":
		return textCell(p.texts.Get(plankey.On))
	case p.Way == result.ForSpace:
	case isSize:
		return p.given(id, n, !n.IsZero())
	case id == plankey.Partition:
		return textCell(job.Partition)
	case id == plankey.Priority:
		return textCell(job.Priority)
	case id == plankey.Runs && job.Count.Arithmetic == "" &&
		(job.Count.Unit == unit.None || job.Count.Unit == unit.Runs):
		return p.given(id, job.Runs, true)
	case id == "per-run" && !job.PerRun.IsZero():
		return numberCell(job.PerRun)
	}
	return textCell(p.texts.Get(id))
}

func (p planRow) byPeriod() result.Coefficient {
	if at := slices.IndexFunc(p.Coefficients, func(k result.Coefficient) bool {
		return k.ByPeriod
	}); at >= 0 {
		return p.Coefficients[at]
	}
	return result.Coefficient{}
}

// timeColumn is in hours, or for a step in seconds, or else in words: 20 minutes is no decimal of
// hours.
func timeColumn(rows []planRow, ofStep bool) (cells []cell, in string) {
	in, per := "h", exact.Int(1)
	if ofStep {
		in, per = "s", exact.Int(3600)
	}
	has := func(p planRow) bool { return p.Way == result.ByJob && p.Job.Steps.IsZero() != ofStep }
	hours := func(p planRow) (n exact.Num) {
		switch {
		case !has(p):
			return n
		case ofStep:
			return p.Job.StepHours
		}
		return p.Job.Hours
	}
	if !allShort(rows, func(p planRow) exact.Num { return hours(p).Mul(per) }) {
		in = ""
	}
	for _, p := range rows {
		c := p.given(plankey.Time, hours(p).Mul(per), has(p))
		if c.isNumber && in == "" {
			c = textCell(typed.TimeText(hours(p)))
		}
		cells = append(cells, c)
	}
	return cells, in
}

// allShort reports whether no row's value has more than four decimal places.
func allShort(rows []planRow, value func(planRow) exact.Num) bool {
	return !slices.ContainsFunc(rows, func(p planRow) bool {
		return !value(p).Mul(exact.Int(10_000)).IsInt()
	})
}
