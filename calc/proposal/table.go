package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A sumLine is one of those under a table's rows.
type sumLine int

const (
	subtotalLine sumLine = iota
	contingencyLine
	totalLine
	requestLine
)

// conditions are what a layout's column can ask of a table's rows. "varies" is asked of its cells.
var conditions = map[string]func(c *composer, rows []entry) bool{
	"gpus": func(_ *composer, rows []entry) bool { return every(rows, entry.UsesGPUs) },
	"dynamics": func(_ *composer, rows []entry) bool {
		return every(rows, func(e entry) bool { return !e.nanoseconds().IsZero() })
	},
	"stepped": func(_ *composer, rows []entry) bool {
		return every(rows, func(e entry) bool { return !e.Steps.IsZero() })
	},
	"repeated": func(_ *composer, rows []entry) bool {
		return !every(rows, func(e entry) bool { return e.Runs.IsOne() && e.Scale.IsOne() })
	},
	"work": func(_ *composer, rows []entry) bool {
		return !every(rows, func(e entry) bool { return e.Work.Value.IsZero() })
	},
	"output": func(_ *composer, rows []entry) bool { return slices.ContainsFunc(rows, leavesOutput) },
	// archived says that the runs' output is what the plan asks to keep.
	"archived": func(c *composer, _ []entry) bool {
		return slices.ContainsFunc(c.Stores, func(s result.Store) bool {
			return s.TB.Equal(c.output()) && (s.Tier == "" || isTier(s.Tier, c.layout.Archive))
		})
	},
	// same-way and same-sizes say that all rows fill the same columns.
	"same-way": func(_ *composer, rows []entry) bool {
		return alike(rows, func(e entry) [5]bool {
			return [5]bool{
				e.Hours.IsZero(), e.Work.Text == "", e.Parameters.Text == "",
				e.Way == result.ByCost && e.costIsCharge(),
				e.Asked.Nodes.Add(e.Asked.Cores).Add(e.Asked.GPUs).Add(e.Asked.Volume).IsZero(),
			}
		})
	},
	"same-sizes": func(_ *composer, rows []entry) bool {
		return alike(rows, func(e entry) [6]bool {
			a := e.Asked
			sizes := []exact.Num{a.Nodes, a.Cores, a.GPUs, a.Memory, a.Disk, a.Volume}
			return [6]bool(each(sizes, exact.Num.IsZero))
		})
	},
}

func (c *composer) requestTables() {
	for _, b := range c.budgets {
		c.budgetTables(b)
	}
}

// tablesOf gives the layout's tables. A form's columns for jobs would say nothing of storage.
func (c *composer) tablesOf(b *budget) []layout.Table {
	if every(b.entries, entry.isStorage) {
		usual, _ := layout.Find(layout.Default)
		return usual.Tables
	}
	return c.layout.Tables
}

func (c *composer) budgetTables(b *budget) {
	for i, spec := range c.tablesOf(b) {
		title := phrase.Capital(b.ownUnit.Plural) + " requested" + c.on(b.pool.Machine)
		if spec.Rows != "extremes" {
			c.add(c.summed(b, title, c.columns(b, b.entries, spec, i == 0)))
			continue
		}
		jobs := where(b.entries, entry.isJob)
		if len(jobs) == 0 {
			continue
		}
		if title = spec.Title; len(c.budgets) > 1 {
			title += ", for " + b.ownUnit.Plural + c.on(b.pool.Machine)
		}
		jobs = extremes(jobs)
		table := tableOf(c.layout.ID+b.pool.Suffix, title, c.columns(b, jobs, spec, i == 0), jobs)
		table.Notes = []string{"The typical job is the one with the most runs."}
		c.add(table)
	}
}

// columns are those that the link picks, or else the layout's without any that half of the rows
// leave empty. They are under the link's headings.
func (c *composer) columns(b *budget, rows []entry, spec layout.Table, isFirst bool) []column {
	var columns []column
	picked := c.picked != nil && isFirst
	if picked {
		spec = c.pickedFrom(spec, b, rows)
	}
	for _, s := range spec.Columns {
		if !c.holds(s, b, rows) {
			continue
		}
		col := c.specified(s, b, rows)
		filled := len(where(rows, func(e entry) bool { return col.cell(e).Text != "" }))
		anyServes := picked || s.ID == "runs"
		if s.Required || s.ID == "name" || anyServes && filled > 0 || 2*filled > len(rows) {
			columns = append(columns, col)
		}
	}
	// Hours of hardware that are the charge would stand twice.
	if at := indexOf(columns, "charge"); at >= 0 && !picked {
		charge := columns[at]
		columns = slices.DeleteFunc(columns, func(col column) bool {
			return col.id != charge.id && col.under != nil && col.unit == charge.unit &&
				every(rows, func(e entry) bool { return col.cell(e).Text == charge.cell(e).Text })
		})
	}
	// The totals need a column for their labels.
	if !slices.ContainsFunc(columns, func(col column) bool { return !col.numeric }) {
		columns = slices.Insert(columns, 0, c.specified(layout.Column{ID: "name"}, b, rows))
	}
	for i, col := range columns {
		c.checkColumn(col, rows)
		columns[i].heading = cmp.Or(c.Proposal.Headings[col.id], col.heading)
	}
	return columns
}

func indexOf(columns []column, id string) int {
	return slices.IndexFunc(columns, func(col column) bool { return col.id == id })
}

// pickedFrom gives the link's columns, under the headings that the layout has for them.
func (c *composer) pickedFrom(spec layout.Table, b *budget, rows []entry) layout.Table {
	return layout.Table{Columns: each(c.picked, func(id string) layout.Column {
		for _, s := range spec.Columns {
			if s.ID == id && s.Heading != "" && c.holds(s, b, rows) {
				return layout.Column{ID: id, Heading: s.Heading}
			}
		}
		return layout.Column{ID: id}
	})}
}

func (c *composer) holds(s layout.Column, b *budget, rows []entry) bool {
	return every(s.If, func(condition string) bool {
		name, negated := strings.CutPrefix(condition, "not ")
		if name == "varies" {
			col := c.column(s.ID, b, rows)
			return alike(rows, func(e entry) string { return col.cell(e).Text }) == negated
		}
		return conditions[name](c, rows) != negated
	})
}

// specified makes a layout's column, with its unit in its heading.
func (c *composer) specified(s layout.Column, b *budget, rows []entry) column {
	col := c.column(s.ID, b, rows)
	col.id, col.required, col.heading = s.ID, s.Required, cmp.Or(s.Heading, col.heading)
	if col.unit == "" {
		col.heading = strings.TrimSuffix(col.heading, " ({unit})")
	}
	gpus := c.HardwareOf(indices(rows...), result.GPUHours).Plural
	col.heading = phrase.Capital(strings.NewReplacer("{unit}", col.unit, "{gpus}", gpus).
		Replace(col.heading))
	return col
}

func tableOf(id, title string, columns []column, rows []entry) document.Table {
	table := document.Table{ID: id, Title: title}
	for _, col := range columns {
		table.Columns = append(table.Columns, document.Column{Title: col.heading, Numeric: col.numeric})
	}
	for _, e := range rows {
		table.Rows = append(table.Rows, itemRow(columns, e))
	}
	return table
}

// itemRow has a dash in a cell that is empty on purpose.
func itemRow(columns []column, e entry) document.Row {
	return document.Row{Cells: each(columns, func(col column) document.Cell {
		cell := col.cell(e)
		cell.Text = cmp.Or(cell.Text, "–")
		return cell
	})}
}

// sumRow has its label in the first column of text.
func sumRow(columns []column, kind document.RowKind, label document.Cell, line sumLine,
	rows []entry) document.Row {
	row := document.Row{Kind: kind, Cells: make([]document.Cell, len(columns))}
	for i, col := range columns {
		if col.under != nil && kind != document.Group {
			row.Cells[i] = col.under(line, rows)
		}
	}
	at := slices.IndexFunc(columns, func(col column) bool { return !col.numeric })
	if kind == document.Group {
		at = 0
	}
	row.Cells[at] = label
	return row
}

// summed is a budget's rows by group, and the lines from their sum to the request.
func (c *composer) summed(b *budget, title string, columns []column) document.Table {
	table := tableOf(c.layout.ID+b.pool.Suffix, title, columns, nil)
	add := func(kind document.RowKind, label, key string, line sumLine, rows []entry) {
		table.Rows = append(table.Rows,
			sumRow(columns, kind, document.Cell{Text: label, Key: key}, line, rows))
	}
	groups := byGroup(b.entries)
	namesGroups := indexOf(columns, "group") >= 0
	for _, group := range groups {
		name, key := c.groupName(group[0]), group[0].key("group")
		if name != "" && !namesGroups {
			add(document.Group, name, key, subtotalLine, group)
		}
		for _, e := range group {
			table.Rows = append(table.Rows, itemRow(columns, e))
		}
		if name != "" && len(groups) > 1 && len(group) > 1 {
			add(document.Subtotal, "Subtotal, "+name, key, subtotalLine, group)
		}
	}
	if !b.pool.Percent.IsZero() {
		if len(b.entries) > 1 {
			add(document.Subtotal, "Subtotal", "", subtotalLine, b.entries)
		}
		label := fmt.Sprintf("Contingency (%s)", c.given(b.pool.Percent, unit.Percent))
		add(document.Subtotal, label, c.contingencyKey(b), contingencyLine, b.entries)
	}
	add(document.Total, "Total", "", totalLine, b.entries)
	if b.asked.Above(c.shown(b.total)) {
		add(document.Total, "Request (rounded up)", result.DigitsKey, requestLine, b.entries)
	}
	rounding := c.roundingNote(table, every(columns, column.addsUp))
	table.Notes = slices.Concat(
		stepNote(b, columns), c.queueNote(b, columns), c.ownRates(b), rounding, c.sourceNote(b))
	return table
}

// extremes are the largest job, the one with the most runs, and the smallest.
func extremes(jobs []entry) []entry {
	bySize := func(a, b entry) int {
		return cmp.Or(a.Held.Nodes.Cmp(b.Held.Nodes), a.Held.GPUs.Cmp(b.Held.GPUs),
			a.Held.Cores.Cmp(b.Held.Cores), a.Hours.Cmp(b.Hours))
	}
	called := func(role string, e entry) entry {
		row := *e.row
		row.Name, e.row = strings.TrimSuffix(role+": "+e.name(), ": "), &row
		return e
	}
	return []entry{
		called("Largest", slices.MaxFunc(jobs, bySize)),
		called("Typical", slices.MaxFunc(jobs, func(a, b entry) int { return a.Runs.Cmp(b.Runs) })),
		called("Smallest", slices.MinFunc(jobs, bySize)),
	}
}

// A Column is one that a request's table can have.
type Column struct {
	// ID is its name in the link's key "columns". Heading stands over it unless the link renames it.
	ID, Heading string
	Shown       bool
}

// Columns lists those that a plan can fill: first the ones that its tables show, in their order.
func Columns(r result.Result) []Column {
	r.Proposal.Headings = nil
	c, err := newComposer(r, "")
	if err != nil {
		return nil
	}
	var all []Column
	insert := func(at int, col column, shown bool) int {
		if known := slices.IndexFunc(all, func(other Column) bool {
			return other.ID == col.id
		}); known >= 0 {
			return known + 1
		}
		all = slices.Insert(all, at, Column{col.id, col.heading, shown})
		return at + 1
	}
	for _, b := range c.budgets {
		at := 0
		for _, col := range c.columns(b, b.entries, c.tablesOf(b)[0], true) {
			at = insert(at, col, true)
		}
	}
	c.picked = layout.ColumnIDs()
	for _, b := range c.budgets {
		for _, col := range c.columns(b, b.entries, c.tablesOf(b)[0], true) {
			insert(len(all), col, false)
		}
	}
	return all
}
