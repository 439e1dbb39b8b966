package typed

import (
	"cmp"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

func (r *reading) sum(t *term) (value, error) {
	parts := make([]value, len(t.parts))
	for i, part := range t.parts {
		var err error
		if parts[i], _, err = r.evaluate(part, false); err != nil {
			return value{}, err
		}
	}
	if err := r.share(t, parts); err != nil {
		return value{}, err
	}
	r.billHours(parts)
	total := parts[0]
	for _, part := range parts[1:] {
		var alike bool
		switch total, alike = total.common(part); {
		case alike:
		case parts[0].has(above(charge)) != part.has(above(charge)) && r.own.Kind >= unit.NodeTime:
			return total, refuse(result.UnitsDisagree, r.typed, "%s adds a charge as billed to hours of "+
				"hardware, which are yet to be priced. Write a bare number for %s as billed.", r.own)
		default:
			return total, refuse(result.UnitsDisagree, r.typed, "%s adds unlike things: %s and %s. "+
				"Give every part of the sum the same kind of unit.", nameOf(parts[0]), nameOf(part))
		}
	}
	total.percent = !slices.ContainsFunc(parts, func(v value) bool { return !v.percent })
	var added, subtracted []result.Operand
	for i, part := range parts {
		operand := working.Of(part.n.Mul(part.scale()).Quo(total.scale()), total.unit())
		t.parts[i].operand = operand.Value
		if part.isCount() {
			operand.Unit = part.unit()
		}
		if t.parts[i].sign == "−" {
			subtracted = append(subtracted, operand)
		} else {
			added = append(added, operand)
		}
	}
	outcome := r.do(result.Sum, total.unit(), added...)
	for _, operand := range subtracted {
		outcome = r.do(result.Difference, total.unit(), outcome, operand)
	}
	if total.n = outcome.Value; total.n.Sign() < 0 {
		return total, negative(r.typed)
	}
	return total, nil
}

// billHours lets {Main} + 50 core-hours be a charge, where that is the billed unit.
func (r *reading) billHours(parts []value) {
	isCharge := func(v value) bool { return v.has(above(charge)) }
	if r.own.Kind < unit.NodeTime || !slices.ContainsFunc(parts, isCharge) {
		return
	}
	for i := range parts {
		if part := &parts[i]; part.convertTo(factorsOf(r.own)) {
			part.factors, r.mixed = append(part.factors, chargeIn(r.own)), true
		}
	}
}

func nameOf(v value) string { return cmp.Or(v.unit().Plural, "a bare number") }

// share gives the bare numbers of a sum the unit that ends it, as in 20 + 30 years.
func (r *reading) share(t *term, parts []value) error {
	last := parts[len(parts)-1]
	others := parts[:len(parts)-1]
	hasUnit := func(v value) bool { return len(v.factors) > 0 }
	isPercent := func(v value) bool { return v.percent }
	first, _ := cutWord(t.parts[len(parts)-1].words)
	switch {
	// 1 + 10% is a factor, but 3300 + 10% may be either.
	case slices.ContainsFunc(parts, isPercent) && !parts[0].n.IsOne() &&
		slices.ContainsFunc(parts, func(v value) bool { return !v.percent }):
		return r.lonePercent()
	case last.multiplied && len(first) > 1 && !others[0].multiplied && !hasUnit(others[0]) &&
		last.n.Above(others[0].n.Mul(exact.Int(1000))):
		return refuse(result.TwoReadings, r.typed,
			"In %s, %s may be that of the last number or of all. Use brackets.", phrase.Quote(first))
	}
	// A bare number is a charge, wherever it stands.
	at := slices.IndexFunc(parts,
		func(v value) bool { return v.has(above(charge)) && !v.has(isUnder) })
	shares := !slices.ContainsFunc(others, hasUnit)
	for i, part := range parts {
		switch {
		case at >= 0 && part.isCount():
			f, _ := new(parts[at]).take(above(charge))
			parts[i].factors = append([]factor{f}, part.factors...)
		case shares:
			parts[i].factors = last.factors
		}
	}
	return nil
}

func (r *reading) product(t *term) (value, error) {
	parts, shown := make([]value, len(t.parts)), make([]result.Operand, len(t.parts))
	hasUnit := false
	// A lone letter is read last, when it is known whether another factor has the unit.
	for _, letters := range []bool{false, true} {
		for i, part := range t.parts {
			if r.isLetter(part) != letters {
				continue
			}
			var err error
			if parts[i], shown[i], err = r.evaluate(part, hasUnit); err != nil {
				return value{}, err
			}
			hasUnit = hasUnit || !letters && parts[i].has(func(f factor) bool {
				return f.dimension == duration || f.dimension == data
			})
		}
	}
	product, afterPer := value{n: exact.Int(1)}, false
	var operands []result.Operand
	for i, part := range t.parts {
		part.operand = parts[i].n
		if err := r.checkFactor(t, parts, i); err != nil {
			return product, err
		}
		if parts[i].has(isMeasured) {
			r.measured = append(r.measured, part)
		}
		product.dangling = product.dangling || afterPer && part.isBare() && !part.divides()
		product.counted = product.counted || parts[i].isCount() && len(parts) > 1
		product.bare = product.bare || len(parts[i].factors) == 0 && !part.divides()
		afterPer = afterPer || parts[i].has(isUnder) && !part.bracketed
		if !part.divides() {
			product, operands = product.times(parts[i]), append(operands, shown[i])
		}
	}
	outcome := r.do(result.Product, product.unit(), operands...)
	for i, part := range t.parts {
		if part.divides() {
			product = product.times(parts[i].inverse())
			product.total = false // shared out
			outcome = r.do(result.Quotient, product.unit(), outcome, shown[i])
		}
	}
	if !r.rate {
		product = r.countPeriods(t, product.holding().cancelled())
		r.convert(product.n, product.unit())
	}
	return product, nil
}

// countPeriods drops the years of 100 years × 90 GB, which can only be how many times 90 GB.
func (r *reading) countPeriods(t *term, v value) value {
	isAmount := func(f factor) bool { return f.held || f.dimension == data || f.dimension == charge }
	isWord := func(part *term) bool { return in("at of for on", part.sign) }
	hasAmount := v.has(isAmount)
	if !r.perPeriod || !hasAmount && t.bracketed || v.has(isUnder) ||
		slices.ContainsFunc(t.parts, isWord) {
		return v
	}
	// 128 × 2 days may be cores for that long.
	isPeriod := func(f factor) bool {
		return f.isPeriod() && (hasAmount || !f.isClock()) ||
			f.name == unit.H && !f.held && v.has(above(data))
	}
	v.wholeRun = v.wholeRun || v.has(isPeriod)
	v.factors = slices.DeleteFunc(slices.Clone(v.factors), isPeriod)
	return v
}

// checkFactor refuses a part of a product that cannot be meant as one.
func (r *reading) checkFactor(t *term, parts []value, i int) error {
	part, v, before := t.parts[i], parts[i], parts[max(i-1, 0)]
	multiplies := true
	switch part.sign {
	case "at", "of":
		multiplies = v.has(isMeasured) || before.percent
	case "in":
		multiplies = r.rate
	case "for", "on":
		multiplies = v.has(isMeasured) && before.has(isMeasured)
	}
	switch {
	case part.divides() && v.n.IsZero():
		return refuse(result.OutOfRange, r.typed, "%s divides by zero. Write a divisor above 0.")
	case !multiplies:
		return r.doubt(part, result.TwoReadings, "In %s, “%s %s” may multiply or only describe. "+
			"Write × in place of “%[2]s”, or leave that part out.", part.sign, part)
	case part.divides() && i == 1 && len(before.factors) == 0 && !part.bracketed &&
		v.has(func(f factor) bool { return f.under && f.dimension == duration }):
		return refuse(result.TwoReadings, r.typed,
			"%s may be a fraction, or one over a rate. Write the number as a decimal.")
	case v.total && len(parts) > 1 && !slices.ContainsFunc(t.parts, (*term).divides):
		return refuse(result.TwoReadings, r.typed,
			"%s multiplies what it calls a total. Write the total alone, or leave that word out.")
	}
	return nil
}

// do writes a step down, unless it has one operand.
func (r *reading) do(op result.Op, u unit.Unit, operands ...result.Operand) result.Operand {
	if len(operands) == 1 {
		return operands[0]
	}
	return r.record.Do("", u, op, operands...)
}

// convert ends the working so far in n of a unit, with a step where that changes the number.
func (r *reading) convert(n exact.Num, u unit.Unit) {
	if len(r.record.Steps) == 0 {
		return
	}
	last := &r.record.Steps[len(r.record.Steps)-1]
	switch was := working.Of(last.Value, last.Unit); {
	case was.Value.Equal(n):
		last.Unit = u
	case was.Value.IsZero() || n.IsZero():
	case was.Value.Quo(n).IsInt():
		r.do(result.Quotient, u, was, working.Of(was.Value.Quo(n), unit.None))
	default:
		r.do(result.Product, u, was, working.Of(n.Quo(was.Value), unit.None))
	}
}
