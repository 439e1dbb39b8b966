package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A figure is a printed total: a row's own, a sum, a contingency, or one in a sentence.
type figure struct {
	table *table
	row   *row
	// column is where it stands, or −1, and meaning says what it is in.
	column  int
	meaning heading.Meaning
	// slack is how far rounding may have moved the value.
	value, slack exact.Num
	// spans are the sets of rows that it may be for, the likeliest first.
	spans [][]*row
	// isTotal says that its sentence calls it a total.
	isTotal bool
}

// printed reads a cell as a figure.
func (t *table) printed(r *row, i int) figure {
	f := figure{table: t, row: r, column: i, meaning: t.columns[i].Meaning, value: r.amounts[i]}
	return f.writtenAs(r.At(i), t.fieldText(r, i))
}

// writtenAs gives a figure its slack: half its last decimal, and 1% for "about".
func (f figure) writtenAs(raw, text string) figure {
	number, _ := numberIn(text)
	if n, _ := typed.Decimal(number); !n.IsInt() {
		f.slack = exact.Pow10(-decimals(n)).Mul(f.value).Quo(n).Quo(exact.Int(2))
	}
	if roughly.MatchString(raw) {
		f.slack = f.slack.Add(f.value.Quo(hundred))
	}
	return f
}

// isRounded reports whether a figure is a value rounded: either way at its last decimal or its
// third digit, or to the nearest at its second. A row called Request is rounded up further.
func (f figure) isRounded(n exact.Num) bool {
	off, whole := f.value.Sub(n).Max(n.Sub(f.value)), f.value.Floor().String()
	zeros := len(whole) - len(strings.TrimRight(whole, "0"))
	step := func(digits int) exact.Num { return exact.Pow10(max(min(zeros, len(whole)-digits), 0)) }
	isRequest := f.row.kind == totalsRow && strings.HasPrefix(typed.Normal(f.row.name), "request")
	return f.slack.Add(f.slack).Above(off) ||
		isRequest && f.value.Above(n) && within(f.value, n, 10) ||
		f.value.IsInt() && !n.IsZero() && (step(3).Above(off) || !off.Add(off).Above(step(2)))
}

// sums gives what some rows come to by each fair reading, with the likeliest first: with their
// contingency and without it, or that alone.
func (f figure) sums(rows []*row) []exact.Num {
	const most = 7
	bare, whole := make([]exact.Num, most), make([]exact.Num, most)
	for _, r := range rows {
		values := fair(f.meaning, r.job)
		for i := range most {
			value := cmp.Or(values[min(i, len(values)-1)], values[0]).Round(9)
			bare[i], whole[i] = bare[i].Add(value), whole[i].Add(r.withMargin(value))
		}
	}
	switch {
	case f.row.counted:
		return bare
	case f.row.kind == marginRow && f.column >= 0:
		for i := range whole {
			whole[i] = whole[i].Sub(bare[i])
		}
		return whole
	}
	return append(whole, bare...)
}

// confirm marks the rows that come to a figure, and reports whether it is right. A sum of the rows'
// printed figures is right too, but says nothing of their price.
func (f figure) confirm() (isRight bool) {
	for _, rows := range f.spans {
		loose, printed := f, exact.Num{}
		for _, r := range rows {
			if !f.row.counted && f.column >= 0 && f.meaning.Key != "" {
				loose.slack = loose.slack.Add(f.table.printed(r, f.column).slack)
				printed = printed.Add(r.amounts[f.column])
			}
		}
		if len(rows) == 0 || f.mixesUnits(rows) {
			continue
		}
		if slices.ContainsFunc(f.sums(rows), loose.isRounded) {
			for _, r := range rows {
				r.confirmed = r.confirmed || f.row.kind != marginRow
			}
			return true
		}
		whole := rows[0].withMargin(printed)
		isRight = isRight || slices.ContainsFunc([]exact.Num{printed, whole, whole.Sub(printed)},
			loose.isRounded)
	}
	return isRight
}

// mixesUnits reports whether a sum would add hours of GPUs to those of cores.
func (f figure) mixesUnits(rows []*row) bool {
	in := func(u unit.Unit) bool {
		return slices.ContainsFunc(rows, func(r *row) bool { return r.job.Unit.Kind == u.Kind })
	}
	// A job on GPUs has core-hours too.
	return in(unit.GPUHours) && in(unit.CoreHours) && kindOf(f.meaning) != unit.CoreHours.Kind
}

func (f figure) String() string {
	where, what := "as its total", "the rows come"
	if f.column >= 0 && f.meaning.Key != "" {
		where = "under " + f.table.name(f.column)
	}
	if f.row.counted {
		what = "the row comes"
	}
	return fmt.Sprintf("The table gives %s %s, but %s to %s.", f.value.Full(), where, what,
		f.sums(f.spans[0])[0].Short())
}

// differences checks every printed figure, and gives those that the rows do not come to.
func (s *Reading) differences() (wrong []figure) {
	for _, t := range s.tables {
		for _, f := range slices.Concat(t.rowTotals(), t.sumsPrinted()) {
			if !f.confirm() && !f.isConverted() {
				wrong = append(wrong, f)
			}
		}
	}
	// Sentences give other amounts too, so it is enough that one is right.
	var stated []figure
	for _, f := range s.statedTotals() {
		if f.confirm() {
			return wrong
		} else if f.isTotal && !f.isConverted() {
			stated = append(stated, f)
		}
	}
	if stated != nil {
		wrong = append(wrong, slices.MaxFunc(stated, func(a, b figure) int {
			return a.value.Cmp(b.value)
		}))
	}
	return wrong
}

// isConverted reports whether a total only gives, in another unit, what is already confirmed.
func (f figure) isConverted() bool {
	named := heading.Meaning{Unit: heading.Unit(plankey.Total, f.row.name)}
	if f.column < 0 {
		named = f.meaning
	}
	return !f.row.counted && kindOf(named) != unit.None.Kind &&
		!f.table.hasOne(func(c column) bool { return kindOf(c.Meaning) == kindOf(named) }) &&
		!slices.ContainsFunc(f.spans[0], func(r *row) bool {
			return !r.confirmed || r.job.Unit.Kind == kindOf(named)
		})
}

// rowTotals gives the figures that rows print beside what they are priced by.
func (t *table) rowTotals() (figures []figure) {
	for at, r := range t.rows {
		for i, c := range t.columns {
			if !r.counted || r.amounts[i].IsZero() {
				continue
			}
			isRunsCost := c.Key == plankey.Cost && r.job.Way != result.ByCost &&
				!strings.Contains(r.fields[c.Key], "per ")
			// A row that is priced by its total says nothing of that, nor of hours beside its charge.
			isPrice := r.isByTotal && r.total >= 0 && (isRunsCost || i == r.total ||
				t.columns[r.total].Charge || c.isPart() && t.columns[r.total].isPart())
			if c.Key != plankey.Total && !isRunsCost || isPrice {
				continue
			}
			f, end := t.printed(r, i), at+1
			for end < len(t.rows) && t.rows[end].counted && slices.Contains(t.rows[end].Repeated, i) &&
				t.rows[end].At(i) == "" {
				end++ // The cell is merged over these rows.
			}
			// A factor such as 0.833 hours may be rounded.
			if slices.ContainsFunc(r.amounts, func(n exact.Num) bool { return decimals(n) > 1 }) {
				f.slack = f.slack.Add(f.value.Quo(exact.Int(400)))
			}
			f.spans = [][]*row{t.rows[at:end]}
			figures = append(figures, f)
		}
	}
	return figures
}

// sumsPrinted gives the figures of the rows of totals and of contingency.
func (t *table) sumsPrinted() (figures []figure) {
	var columns sums
	for _, r := range where(t.rows, isCounted) {
		columns.add(r)
	}
	for at, r := range t.rows {
		if r.counted || r.heads || r.kind != totalsRow && r.kind != marginRow || t.Whole {
			continue
		}
		for i, c := range t.columns {
			if r.amounts[i].IsZero() || strings.Contains(t.fieldText(r, i), "%") {
				continue
			}
			f := t.printed(r, i)
			switch {
			case c.Key == plankey.Total,
				c.Key == plankey.Cost && !t.has(plankey.Total, plankey.Runs, plankey.Work):
			case !t.has(plankey.Total) && !c.is(plankey.Volume) &&
				(r.numbers() == 1 || c.is(plankey.Cost)) &&
				f.value.Above(columns.sum[i].Ceil()):
				// With no column for totals, one stands wherever it is too large for its column.
				f.meaning = heading.Meaning{}
			default:
				continue
			}
			if f.spans = t.spans(at, i); f.spans != nil {
				figures = append(figures, f)
			}
		}
	}
	return figures
}

// spans gives the sets of rows that a sum may be for: all above it, the last block, or those of one
// budget. A total at the top is for all.
func (t *table) spans(at, column int) [][]*row {
	total, above := t.rows[at], where(t.rows[:at], isCounted)
	if len(above) == 0 {
		above = where(t.rows, isCounted)
	}
	// A row whose total stands in another column, or is in another unit, has no part in this one.
	billed := t.billedIn(total)
	above = where(above, func(r *row) bool {
		return (r.total < 0 || !r.amounts[column].IsZero() || slices.Contains(r.Repeated, column)) &&
			(billed == "" || heading.SameUnit(cmp.Or(t.billedIn(r), r.job.Unit.Plural), billed))
	})
	if len(above) == 0 {
		return nil
	}
	last := above[len(above)-1]
	spans := [][]*row{above, where(above, func(r *row) bool { return r.block == last.block })}
	if subtotal.MatchString(total.name) {
		slices.Reverse(spans)
	}
	return append(spans, byPool(above)...)
}

func byPool(rows []*row) (pools [][]*row) {
	for len(rows) > 0 {
		pool := rows[0].pool
		pools = append(pools, where(rows, func(r *row) bool { return r.pool == pool }))
		rows = where(rows, func(r *row) bool { return r.pool != pool })
	}
	return pools
}

// kindOf is that of the hours of hardware that a column is in, if it is.
func kindOf(m heading.Meaning) unit.Kind {
	cost, _ := typed.ReadCost("1 "+m.Unit, unit.None, nil)
	return cost.Unit.Kind
}

// fair lists what a writer might rightly print for a row, the likeliest first. Each reading has the
// same place for every row. Hours in the unit that the centre bills must be as billed.
func fair(m heading.Meaning, job *result.Job) []exact.Num {
	runs := job.Runs.Mul(job.Scale)
	values, hasUnit := []exact.Num{job.Charge, job.Charge}, m.Unit+m.Billed != "" || m.Charge
	if job.Way == result.ByCost {
		values[0] = job.Cost.Value.Mul(job.CostUnits).Mul(runs)
	}
	if kind := kindOf(m); kind != job.Unit.Kind && hasUnit {
		h := hoursOf(job, kind)
		values = []exact.Num{cmp.Or(h.asked, h.held, values[0]), job.Charge, h.held}
	}
	for _, u := range []unit.Unit{unit.CoreHours, unit.NodeHours, unit.GPUHours, unit.Hours} {
		if !hasUnit && u.Kind != job.Unit.Kind {
			values = append(values, hoursOf(job, u.Kind).asked)
		}
	}
	if m.Key != plankey.Cost || !m.PerRun && job.Way == result.ByCost {
		return values
	}
	for i := range values {
		values[i] = values[i].Quo(cmp.Or(runs, one))
	}
	return append(values, job.PerRun)
}

// hours are those of one kind of hardware, as a row asks for them and as the centre assigns them.
type hours struct{ asked, held exact.Num }

func hoursOf(job *result.Job, kind unit.Kind) hours {
	time := job.Hours.Mul(job.Runs).Mul(job.Scale)
	return map[unit.Kind]hours{
		unit.CoreHours.Kind: {job.Asked.Cores.Mul(time), job.Raw.Core},
		unit.NodeHours.Kind: {job.Asked.Nodes.Mul(time), job.Raw.Node},
		unit.GPUHours.Kind:  {job.Asked.GPUs.Mul(time), job.Raw.GPU},
		unit.Hours.Kind:     {asked: time},
	}[kind]
}
