package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/preview"
)

// A sums is the columns' sums over some rows.
type sums struct {
	rows  int
	first *row
	sum   map[int]exact.Num
}

func (s *sums) add(r *row) {
	if s.rows++; s.rows == 1 {
		s.sum, s.first = map[int]exact.Num{}, r
	}
	for i, n := range r.amounts {
		if !n.IsZero() {
			// Rounding keeps a column of fractions from growing without end.
			s.sum[i] = s.sum[i].Add(n).Round(9)
		}
	}
}

// A match says which of a row's amounts are the sums of some other rows.
type match struct {
	rows, amounts int
	summed        []int
	// isMultiple says that the row is a multiple of the first of them, as in a scaling test.
	isMultiple bool
	// hasMean says that an amount is their mean, and exceeds that one is above their sum.
	hasMean, exceeds bool
}

func (m match) all() bool { return m.amounts > 0 && len(m.summed) == m.amounts }

func (s sums) match(r *row) match {
	m, ratios := match{rows: s.rows, amounts: r.numbers()}, map[string]bool{}
	for i, n := range r.amounts {
		if !n.IsZero() && s.rows > 0 {
			ratios[s.first.amounts[i].Quo(n).String()] = true
			m.exceeds = m.exceeds || n.Above(s.sum[i])
			m.hasMean = m.hasMean || within(n.Mul(exact.Int(int64(s.rows))), s.sum[i], 5)
			if n.Round(6).Equal(s.sum[i].Round(cmp.Or(decimals(n), 6))) {
				m.summed = append(m.summed, i)
			}
		}
	}
	m.isMultiple = len(ratios) == 1
	return m
}

// decimals counts up to six. Past that, a spreadsheet's figure shows its binary fractions.
func decimals(n exact.Num) int {
	_, fraction, _ := strings.Cut(n.Round(6).String(), ".")
	return len(fraction)
}

func within(a, b exact.Num, percent int64) bool {
	slack := exact.Frac(100+percent, 100)
	return !a.Above(b.Mul(slack)) && !b.Above(a.Mul(slack))
}

// markHeads finds the rows that sum those under them. One with a name like any other is a doubt.
func (t *table) markHeads() {
	var heads, unsure []*row
	several := false
	// A row that the next one repeats heads a group of one, if there are other groups.
	for fewest := 2; fewest == 2 || fewest == 1 && heads != nil; fewest-- {
		for at, r := range slices.Backward(t.rows) {
			if rows := t.rowsSummed(r, t.rows[at+1:], fewest); rows > 0 && !r.heads && !t.Whole {
				r.heads, heads, several = true, append(heads, r), several || rows > 1 || heads != nil
			}
		}
	}
	for _, r := range t.rows {
		if r.heads && (t.isLump(r) && several || r.label > unlabelled) {
			r.kind = totalsRow
		} else if r.heads && t.answerOf(r) == "" {
			unsure = append(unsure, r)
		}
	}
	if unsure != nil {
		t.doubt(unsure[0], -1,
			unsure[0].String()+" is the sum of the rows under it, and may be their subtotal.",
			rowsAre("every row counts", preview.Keep, unsure...),
			rowsAre("the sums above their rows are left out", preview.Skip, unsure...))
	}
}

// rowsSummed counts the next rows that a row is the sum of, if it is. Other heads are passed over.
func (t *table) rowsSummed(r *row, under []*row, fewest int) int {
	i := slices.IndexFunc(r.amounts, func(n exact.Num) bool { return !n.IsZero() })
	if i < 0 || len(under) == 0 || under[0].label >= partlyTotal {
		return 0
	}
	// One row is enough under "Aim 1", or under 2 if it is 2.1.
	number, _, _ := strings.Cut(r.name, " ")
	if t.isLump(r) || t.words.Read(r.stem()).Key == plankey.Group && under[0].stem() != r.stem() ||
		isNumber(number) && strings.HasPrefix(under[0].name, strings.TrimSuffix(number, ".")+".") {
		fewest = 1
	}
	var below sums
	for _, next := range under {
		if next.heads || next.label == onlyTotal || next.numbers() == 0 {
			continue
		}
		below.add(next)
		isRounded := i == r.total && below.rows > 1 && within(r.amounts[i], below.sum[i], 1) &&
			t.printed(r, i).isRounded(below.sum[i])
		if isRounded || below.rows >= fewest && below.match(r).all() {
			return below.rows
		} else if below.sum[i].Above(r.amounts[i]) {
			break
		}
	}
	return 0
}
