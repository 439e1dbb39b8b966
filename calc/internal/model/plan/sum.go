package plan

import (
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

// Fractions with no common denominator make a sum grow with every row, and each addition slower.
const (
	// mostDenominatorBits is the limit of any sum. A thousand rows at mean times stay under it.
	mostDenominatorBits = 8704
	// Past longDenominatorBits a sum is too long to work with once for every row or period on each
	// keystroke.
	longDenominatorBits = 512
)

// sumOf adds halves first, so that few additions are of long fractions. It stops at the first
// that passes the limit.
func sumOf(terms []exact.Num) (sum exact.Num, fits bool) {
	switch len(terms) {
	case 0:
		return sum, true
	case 1:
		return terms[0], true
	}
	first, fits := sumOf(terms[:len(terms)/2])
	if !fits {
		return sum, false
	}
	second, fits := sumOf(terms[len(terms)/2:])
	sum = first.Add(second)
	return sum, fits && sum.Bits() <= mostDenominatorBits
}

// add sums some terms, or refuses the plan if the sum is too fine to go on with.
func (e *evaluation) add(terms []exact.Num) exact.Num {
	if !e.form.OK("rows") {
		return exact.Num{}
	}
	sum, fits := sumOf(terms)
	if !fits {
		e.form.Fail("rows", result.PastLimit,
			"These rows' fractions share no denominator, and their exact sum is past the limit of about "+
				"2,600 digits. Write rates and times as decimals, or split the plan.")
	}
	return sum
}

// charges are those of some priced rows.
func (e *evaluation) charges(rows []int) []exact.Num {
	charges := make([]exact.Num, len(rows))
	for n, i := range rows {
		charges[n] = e.rows[i].Job.Charge
	}
	return charges
}

// sum adds up each pool's rows and gives each row its share, unless something is in error.
func (e *evaluation) sum() (summed bool) {
	if !e.form.OK() || slices.ContainsFunc(e.rows, func(r *row) bool { return r.Job == nil }) {
		return false
	}
	for _, p := range e.pools {
		charges := e.charges(p.Rows)
		p.Subtotal = e.add(charges)
		e.sumHardwareHours(p)
		if p.Subtotal.IsZero() || !e.form.OK("rows") {
			continue
		}
		percent := shortened(p.Subtotal).Quo(exact.Int(100))
		for n, i := range p.Rows {
			e.result.Rows[i].Share, e.result.Rows[i].HasShare = charges[n].Quo(percent), true
		}
	}
	return e.form.OK()
}

// shortened rounds a long sum to at least seven digits. Only the rows' shares, shown to a tenth
// of a percent, come from it.
func shortened(sum exact.Num) exact.Num {
	if sum.Bits() <= longDenominatorBits {
		return sum
	}
	places := 0
	for exact.Pow10(6 - places).Above(sum) {
		places++
	}
	return sum.Round(places)
}
