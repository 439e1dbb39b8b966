package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/bookkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

// addTotal adds a line with its label under the names, and its figure under the charges.
func (t *table) addTotal(label, name string, value exact.Num, formula string) string {
	cells := make([]cell, len(t.headings))
	cells[slices.Index(t.headings, bookkey.Name)] = textCell(label)
	cells[slices.Index(t.headings, bookkey.Charge)] = cell{
		value: value, isNumber: true, formula: formula, name: name,
	}
	t.lines = append(t.lines, line{cells: cells, strong: true})
	return ref(name)
}

// addTotals takes a pool from the sum of its rows to what is asked for.
func (q *liveSheet) addTotals(t *table, index int, sum string) {
	pool := q.Pools[index]
	add := func(label string, value exact.Num, formula string) string {
		return t.addTotal(label, fmt.Sprintf("%s of %d", label, index), value, formula)
	}
	percent := ref(q.contingencyKey(pool))
	subtotal := add("Subtotal", pool.Subtotal, sum)
	total := add("Total", pool.Total,
		subtotal+"+"+add("Contingency", pool.Contingency, subtotal+"*"+percent+"/100"))
	// Floats may put a total that needs no rounding just above its figure.
	request := total
	if !pool.Round.IsZero() {
		request = add("Request", pool.Request,
			fmt.Sprintf("ROUNDUP(ROUND(%s/%s,9),0)*%[2]s", total, floatText(pool.Round)))
	}
	if q.IsRequest && (pool.Round.IsZero() || q.Proposal.Digits > 0) {
		place := fmt.Sprintf("10^(INT(LOG10(%s))-%d)", request, cmp.Or(q.Proposal.Digits, 3)-1)
		request = add("Request, rounded up", pool.Asked,
			fmt.Sprintf("IF(%s=0,0,ROUNDUP(ROUND(%[1]s/%s,9),0)*%[2]s)", request, place))
	}
	if at := slices.IndexFunc(q.Exchanges, func(e result.Exchange) bool {
		return e.Suffix == pool.Suffix
	}); at >= 0 {
		e, value := q.Exchanges[at], q.Exchanges[at].Value
		if q.IsRequest {
			value = e.Asked
		}
		add("In "+e.Unit.Plural, value,
			request+"*"+q.follow(e.Rate, q.settingFormula("exchange"+pool.KeySuffix)).asOperand())
	}
	if optional, some := q.sumOf(bookkey.Charge, func(p planRow) exact.Num {
		return oneIf(p.Pool == index && p.Optional)
	}); some {
		add("Total without optional work", pool.Minimum,
			fmt.Sprintf("(%s-(%s))*(1+%s/100)", subtotal, optional, percent))
	}
}

func oneIf(holds bool) exact.Num {
	if holds {
		return exact.Int(1)
	}
	return exact.Num{}
}

// sumOf adds a share of each row's cell under a heading. It reports whether any row has one.
func (q *liveSheet) sumOf(heading string, share func(planRow) exact.Num) (formula string, some bool) {
	var shares []string
	cells := map[string][]string{}
	for _, p := range q.rows {
		if part := share(p); !part.IsZero() {
			if cells[part.String()] == nil {
				shares = append(shares, part.String())
			}
			cells[part.String()] = append(cells[part.String()], ref(p.at(heading)))
		}
	}
	for i, part := range shares {
		if shares[i] = strings.Join(cells[part], "+"); part != "1" {
			shares[i] = "(" + shares[i] + ")*" + part
		}
	}
	return cmp.Or(strings.Join(shares, "+"), "0"), shares != nil
}

// storesTable has the space that is asked for in each tier.
func (q *liveSheet) storesTable() table {
	t := table{title: "Storage", headings: []string{"", "Tier", storageHeading}}
	for _, store := range q.Stores {
		of := func(heading string, holds func(planRow) bool) string {
			sum, _ := q.sumOf(heading, func(p planRow) exact.Num {
				return oneIf(slices.Contains(store.Rows, p.index) && holds(p))
			})
			return sum
		}
		c, label := numberCell(store.TB), cmp.Or(store.Tier, "Output of the runs")
		// Space that the centre bills is in its partition's own unit, and has no blue cell.
		if !slices.ContainsFunc(store.Rows, func(i int) bool {
			return q.rows[i].Way != result.ForSpace && q.rows[i].Job.Output.Text == ""
		}) {
			c.formula = of(bookkey.Volume, func(p planRow) bool { return p.Way == result.ForSpace }) + "+" +
				of(storageHeading, func(p planRow) bool { return p.Way != result.ForSpace })
		}
		if len(q.Machines) > 1 {
			label += " (" + q.Machines[store.Machine].About.Name + ")"
		}
		t.add(cell{}, textCell(label), c)
	}
	return t
}

// periodsTable has each pool's use in each period, which rows name or which their months fall in.
func (q *liveSheet) periodsTable(title string, periods []result.Period) table {
	t := table{title: title + ", before the contingency", headings: []string{"", "Period"}}
	if len(periods) < 2 {
		return t
	}
	for _, pool := range q.Pools {
		t.headings = append(t.headings, pool.Labelled(pool.Unit.Plural))
	}
	for _, period := range periods {
		cells := []cell{{}, textCell(cmp.Or(period.Name, "No period"))}
		for pool, use := range period.Use {
			c := numberCell(use)
			c.formula, _ = q.sumOf(bookkey.Charge, func(p planRow) exact.Num {
				if p.Pool != pool || period.Months.Count() == 0 {
					return oneIf(p.Pool == pool &&
						typed.Normal(p.texts.Get(plankey.Period)) == typed.Normal(period.Name))
				}
				return cmp.Or(p.Months, q.Schedule.Months).PartIn(period.Months)
			})
			cells = append(cells, c)
		}
		t.add(cells...)
	}
	return t
}
