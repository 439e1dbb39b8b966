package move

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
)

// A comparison is the tables, to which each centre adds its lines in the link's order. Nothing is
// ranked.
type comparison struct {
	*source
	section                    *result.Section
	charges, hardware, remarks result.Table
	// gpuUnits are what the centres' GPU-hours really are: GPU-hours, GCD-hours.
	gpuUnits []string
}

func newComparison(src *source, section *result.Section) *comparison {
	c := &comparison{source: src, section: section}
	c.charges = result.Table{ID: "centres", Title: "The charge at each centre",
		Columns: []result.Column{
			{Title: "Centre"}, {Title: "Partition"}, {Title: "Total", Numeric: true}, {Title: "Unit"},
			{Title: "Worth", Numeric: true}, {Title: "Second unit"}, {Title: "Limits and gaps"},
		}}
	c.hardware = result.Table{ID: "centres-hardware",
		Title: "Hours of hardware paid for, before contingency"}
	c.remarks = result.Table{ID: "centres-remarks",
		Title:   "Limits broken, rows left out and assumptions",
		Columns: result.Headings(3, "Centre", "Rows", "Remark")}
	return c
}

// tables finishes them, without the columns that no centre fills.
func (c *comparison) tables() []result.Table {
	hours := phrase.OneOf(c.gpuUnits)
	c.hardware.Columns = result.Headings(3, "Centre", "GPU", "Speed", "Core-hours",
		"Idle core-hours", phrase.Capital(hours), "Idle "+hours)
	if len(c.gpuUnits) == 0 {
		dropColumns(&c.hardware, 5, 7) // the hours of GPUs
	}
	dropIfEmpty(&c.charges, 4, 6)  // the worth and its unit
	dropIfEmpty(&c.hardware, 1, 2) // the GPU
	if len(c.remarks.Rows) == 0 {
		return []result.Table{c.charges, c.hardware}
	}
	return []result.Table{c.charges, c.hardware, c.remarks}
}

// dropIfEmpty drops some columns, if the first of them is empty.
func dropIfEmpty(t *result.Table, from, to int) {
	isFilled := func(row result.TableRow) bool { return row.Cells[from].String() != "" }
	if !slices.ContainsFunc(t.Rows, isFilled) {
		dropColumns(t, from, to)
	}
}

func dropColumns(t *result.Table, from, to int) {
	t.Columns = slices.Delete(t.Columns, from, to)
	for i := range t.Rows {
		t.Rows[i].Cells = slices.Delete(t.Rows[i].Cells, from, to)
	}
}

func textRow(texts ...string) (row result.TableRow) {
	for _, text := range texts {
		row.Cells = append(row.Cells, result.TextCell(text))
	}
	return row
}

// cell names a number as a figure of a centre: total-at.lumi.gpu.
func (c *comparison) cell(
	at placement, name, suffix, label string, amount result.Operand,
) result.Cell {
	figure := working.Figure(name+"-at."+at.about.Site+suffix, label+" at "+at.about.Name, amount)
	c.section.Tabled = append(c.section.Tabled, figure)
	return result.FigureCell(figure)
}

// add gives a centre its lines.
func (c *comparison) add(f *form.Form, at placement) {
	first, name, isHome := len(c.charges.Rows), at.about.Name, at.machine == c.machine
	verdict := c.remark(at)
	for _, pool := range at.pools {
		worth, partitions := c.worthOf(f, at, pool), at.partitionsIn(pool)
		if len(partitions) == 0 {
			continue
		}
		suffix, _, _ := strings.Cut(pool.Suffix, "@")
		line := textRow(name, strings.Join(partitions, ", "), "", pool.Unit.Plural, "", "", verdict)
		line.Cells[2] = c.cell(at, "total", suffix, "Total", working.Of(pool.Total, pool.Unit))
		if !worth.Value.IsZero() {
			line.Cells[4] = c.cell(at, "exchanged", suffix, "Worth", worth)
			line.Cells[5] = result.TextCell(worth.Unit.Plural)
		}
		line.Strong, verdict = isHome, ""
		c.charges.Rows = append(c.charges.Rows, line)
	}
	if len(c.charges.Rows) == first {
		c.charges.Rows = append(c.charges.Rows, textRow(name, "", "none", "", "", "", verdict))
	} else {
		c.addHours(at, isHome)
	}
	if !isHome {
		c.charges.Rows[first].Edit = &result.Edit{Label: "Move here", MoveTo: at.about.Site}
	}
}

func (at placement) partitionsIn(pool result.Pool) (names []string) {
	for _, row := range at.rows {
		job := row.priced
		if job == nil || job.Pool != pool.ID {
			continue
		}
		name := job.Partition
		if gpu := at.gpuOf(job); gpu != "" {
			name += " (" + gpu + ")"
		}
		names = phrase.AddOnce(names, name)
	}
	return names
}
