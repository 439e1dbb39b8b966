package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/bookkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A liveSheet is the one with formulas, on its way from the inputs to what is asked for.
type liveSheet struct {
	result.Result
	settings scenario.Fields
	rows     []planRow
	scaled   bool
	// targets gives the formula for each name that braces can hold, in lower case.
	targets  map[string]string
	exported exported
}

const (
	storageHeading = "Storage (TB)"
	contingencyKey = "contingency"
)

func newLiveSheet(s scenario.Scenario, r result.Result) *liveSheet {
	q := &liveSheet{Result: r, settings: s.Fields, rows: rowsOf(s, r)}
	q.exported = exported{inputs: map[string]string{}, rows: make([]map[string]string, len(q.rows))}
	q.scaled = slices.ContainsFunc(q.rows, func(p planRow) bool {
		return p.texts.Get(plankey.Scale) != ""
	})
	q.findTargets()
	return q
}

func (q *liveSheet) tables() []table {
	tables := []table{q.inputs()}
	for i := range q.Pools {
		tables = append(tables, q.poolTable(i))
	}
	tables = append(tables, q.spaceTable(), q.storesTable(), q.periodsTable("Periods", q.Periods),
		q.periodsTable("Schedule", q.Schedule.Periods))
	return slices.DeleteFunc(tables, func(t table) bool { return t.lines == nil })
}

// inputs has a line for each contingency and each named value, in the columns of the rows' names
// and numbers.
func (q *liveSheet) inputs() table {
	t := table{headings: []string{"", bookkey.Input, bookkey.Value, bookkey.Unit, bookkey.Key}}
	add := func(label, key string, value exact.Num, in string, f *result.Formula) {
		c := q.follow(value, f)
		if c.name = key; c.input {
			q.exported.inputs[key] = floatText(value)
		}
		t.add(cell{}, textCell(label), c, textCell(in), textCell(key))
	}
	var keys []string
	for _, pool := range q.Pools {
		key, label := q.contingencyKey(pool), "Contingency"
		if key != contingencyKey {
			label = pool.Labelled(label)
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
			add(label, key, pool.Percent, "%", q.settingFormula(key))
		}
	}
	for _, v := range q.Values {
		add(v.Name, v.Field.Key, v.Amount.Value, v.Amount.Unit.Plural, v.Field.Formula)
	}
	return t
}

// contingencyKey is the pool's own where it has a margin of its own, and otherwise the plan's.
func (q *liveSheet) contingencyKey(pool result.Pool) string {
	if own := contingencyKey + pool.KeySuffix; q.settings.Get(own) != "" {
		return own
	}
	return contingencyKey
}

func (q *liveSheet) settingFormula(key string) *result.Formula {
	for _, section := range q.Sections {
		if at := slices.IndexFunc(section.Fields, func(f result.Field) bool {
			return f.Key == key
		}); at >= 0 {
			return section.Fields[at].Formula
		}
	}
	return nil
}

// at names a row's cell under a heading.
func (p planRow) at(heading string) string { return fmt.Sprintf("%d/%s", p.index, heading) }

func (q *liveSheet) poolTable(index int) table {
	pool := q.Pools[index]
	rows := slices.DeleteFunc(slices.Clone(q.rows), func(p planRow) bool {
		return p.Pool != index || p.Way == result.ForSpace
	})
	slices.SortStableFunc(rows, func(a, b planRow) int { return a.Group - b.Group })
	t := table{title: pool.Labelled(phrase.Capital(pool.Unit.Plural)), headings: q.headings()}
	if len(rows) == 0 {
		return t
	}
	first := rows[0]
	for i, p := range rows {
		if i == 0 || p.Group != rows[i-1].Group {
			if first = p; p.Group >= 0 {
				t.lines = append(t.lines, line{
					cells: []cell{{}, textCell(q.Groups[p.Group].Name)}, strong: true,
				})
			}
		}
		t.add(q.rowCells(p, t.headings)...)
		if p.Group >= 0 && (i+1 == len(rows) || rows[i+1].Group != p.Group) {
			var sum exact.Num
			for _, member := range rows[slices.IndexFunc(rows, func(m planRow) bool {
				return m.index == first.index
			}) : i+1] {
				sum = sum.Add(member.Job.Charge)
			}
			t.addTotal(q.Groups[p.Group].Name+", subtotal", groupCell(p.Group, index), sum,
				subtotalOf(first, p))
		}
	}
	q.addTotals(&t, index, subtotalOf(rows[0], rows[len(rows)-1]))
	return t
}

// subtotalOf sums the charges from one row to another, with any that are put between, and leaves
// out other such sums.
func subtotalOf(first, last planRow) string {
	return fmt.Sprintf("SUBTOTAL(9,%s:%s)", ref(first.at(bookkey.Charge)),
		ref(last.at(bookkey.Charge)))
}

func groupCell(group, pool int) string { return fmt.Sprintf("group %d of %d", group, pool) }

// headings are the same for every pool, so that the sheet's columns line up.
func (q *liveSheet) headings() []string {
	all := []string{bookkey.Row, bookkey.Name, bookkey.Runs, bookkey.Scale,
		bookkey.PerRun, bookkey.Charge,
		bookkey.Output, storageHeading, "Partition", "One run", "Period", "Months", "Optional"}
	return slices.DeleteFunc(all, func(heading string) bool {
		return heading != bookkey.Name && !slices.ContainsFunc(q.rows, func(p planRow) bool {
			return p.Way != result.ForSpace && !q.rowCell(p, heading).isBlank()
		})
	})
}

func (q *liveSheet) rowCells(p planRow, headings []string) (cells []cell) {
	q.exported.rows[p.index] = map[string]string{}
	for _, heading := range headings {
		c := q.rowCell(p, heading)
		if c.name = p.at(heading); c.input || heading == bookkey.Charge {
			q.exported.rows[p.index][heading] = floatText(c.value)
		}
		cells = append(cells, c)
	}
	return cells
}

func (q *liveSheet) rowCell(p planRow, heading string) cell {
	job := p.Job
	timesRuns := func(value exact.Num, of string) cell {
		c := numberCell(value)
		if c.formula = ref(p.at(bookkey.Runs)) + "*" + ref(p.at(of)); q.scaled {
			c.formula += "*" + ref(p.at(bookkey.Scale))
		}
		return c
	}
	switch {
	case heading == bookkey.Row:
		return givenCell(exact.Int(int64(p.index + 1)))
	case heading == bookkey.Name:
		return textCell(p.Name)
	case heading == bookkey.Runs:
		return q.follow(job.Runs, p.formula(plankey.Runs))
	case heading == bookkey.Scale && q.scaled:
		return q.follow(job.Scale, p.formula(plankey.Scale))
	case heading == bookkey.PerRun:
		return q.perRun(p)
	case heading == bookkey.Charge:
		return timesRuns(job.Charge, bookkey.PerRun)
	case heading == bookkey.Output && job.Output.Text != "":
		return q.output(p)
	case heading == storageHeading && job.Output.Text != "":
		return timesRuns(job.Storage, bookkey.Output)
	case heading == bookkey.Volume:
		return q.follow(job.Asked.Volume, p.formula(plankey.Volume))
	case heading == "Tier":
		return textCell(p.Tier)
	case heading == "Partition":
		return textCell(strings.TrimSuffix(job.Partition+", "+job.Priority, ", "))
	case heading == "One run":
		return textCell(p.oneRun())
	case heading == "Period", heading == "Months":
		return textCell(p.texts.Get(strings.ToLower(heading)))
	case heading == "Optional" && p.Optional:
		return textCell("yes")
	}
	return cell{}
}

// oneRun is a run's size and what it is priced by, as they were typed.
func (p planRow) oneRun() string {
	var parts []string
	for _, field := range []struct{ key, words string }{
		{plankey.Nodes, unit.Nodes.Plural}, {plankey.Cores, unit.Cores.Plural},
		{plankey.GPUs, p.Job.GPUName.Plural},
		{plankey.Memory, "memory"}, {plankey.Volume, "volume"}, {plankey.Steps, unit.Steps.Plural},
		{plankey.Time, "time"}, {plankey.Work, "work"}, {plankey.Speed, "speed"}, {plankey.Cost, "cost"},
	} {
		if text := strings.TrimSpace(p.texts.Get(field.key)); text != "" {
			parts = append(parts, field.words+": "+text)
		}
	}
	return strings.Join(parts, "; ")
}

// spaceTable has the rows that ask for space and cost nothing.
func (q *liveSheet) spaceTable() table {
	t := table{title: "Storage that is tied to no run",
		headings: []string{bookkey.Row, bookkey.Name, bookkey.Volume, "Tier"}}
	for _, p := range q.rows {
		if p.Way == result.ForSpace {
			t.add(q.rowCells(p, t.headings)...)
		}
	}
	return t
}
