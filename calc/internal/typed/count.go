package typed

import (
	"cmp"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// ReadCount reads a whole number of some things: 1,000, 10k, 4x A100 or 3 systems × 5 replicas.
// Hardware is counted in its own unit, and anything else under any word.
func ReadCount(text string, of unit.Unit, names Names) (Quantity, error) {
	f := field{counts: true, doubtful: "KmGT", things: !of.IsHardware(), thing: of.Plural}
	switch {
	case of.IsHardware():
		f.own, f.target = of, factorsOf(of)
	case of == unit.Runs:
		f.doubtful += "B" // 3 models × 7B
	}
	q, err := readNumber(text, f, of, names)
	if err == nil && !q.Value.IsInt() {
		return Quantity{}, refuse(result.OutOfRange, text,
			"%s is not a whole number. Write %s or %s.", q.Value.Floor(), q.Value.Ceil())
	}
	return q, err
}

// ReadAmount reads a budget or another large number of a unit, where 1,000 is a thousand:
// 1.2 MSU, 3 M node-h.
func ReadAmount(text string, of unit.Unit, names Names) (Quantity, error) {
	f := field{own: of, target: factorsOf(of), counts: of.IsHardware(), perPeriod: !of.IsHardware()}
	return readNumber(text, f, of, names)
}

// ReadDecimal reads a measurement in a unit, where 14.975 is a decimal: 0,85, 16.3 PU, 1780/128.
func ReadDecimal(text string, of unit.Unit, names Names) (Quantity, error) {
	return readNumber(text, field{own: of, target: factorsOf(of), style: measured, styleAlone: true},
		of, names)
}

// ReadPercent reads 10 or 10%. A bare 0.1 has two readings.
func ReadPercent(text string, names Names) (Quantity, error) {
	r, v, err := read(text, field{free: true, style: measured}, names)
	if err != nil {
		return Quantity{}, err
	}
	hundredfold := v.n.Mul(exact.Int(100))
	switch {
	case !v.isCount(), len(v.factors) > 0 && !v.hasPercent:
		return Quantity{}, r.leftOver(v, unit.Percent)
	case v.hasPercent:
		v.n = hundredfold
	case v.n.Sign() > 0 && exact.Int(1).Above(v.n):
		large, small := hundredfold.String()+"%", v.n.String()+"%"
		refusal := refuse(result.TwoReadings, text, "%s may mean %s or %s. Write it with its %%.", large,
			small)
		refusal.Answers = []result.Answer{{Label: large, Text: large}, {Label: small, Text: small}}
		return Quantity{}, refusal
	}
	return r.finish(v, unit.Percent)
}

// measured reads 14.975 as a decimal, unless it counts something.
func measured(_ *term, label value) style {
	if label.has(above(word)) {
		return tally
	}
	return measurement
}

// Count reads one whole number with no words, as in a cell or a rate card.
func Count(text string) (exact.Num, error) { return bare(ReadCount(text, unit.None, nil)) }

// Amount reads a number in which 1,000 is a thousand.
func Amount(text string) (exact.Num, error) { return bare(ReadAmount(text, unit.None, nil)) }

// Decimal reads a number in which 14.975 is a decimal.
func Decimal(text string) (exact.Num, error) { return bare(ReadDecimal(text, unit.None, nil)) }

func bare(q Quantity, err error) (exact.Num, error) {
	if err == nil && (q.Arithmetic != "" || q.worded) {
		return exact.Num{}, notANumber(q.Typed)
	}
	return q.Value, err
}

func readNumber(text string, f field, of unit.Unit, names Names) (Quantity, error) {
	r, v, err := read(text, f, names)
	if err != nil {
		return Quantity{}, err
	}
	// 365 days are as many runs, but 3 × 100 years may be three runs of that length.
	isLength := func(t *term) bool { return !slices.Contains(r.measured, t) || t.divides() }
	if r.things && !v.has(func(f factor) bool { return !f.isPeriod() }) && r.root.op != result.Sum &&
		!slices.ContainsFunc(r.root.parts, isLength) && !v.severalUnits {
		for i := range v.factors {
			f := &v.factors[i]
			f.dimension, f.name.Kind, f.size = word, unit.Other, exact.Int(1)
		}
	}
	whole := v
	hasUnit := v.convertTo(r.target)
	ownAt := slices.IndexFunc(whole.factors,
		func(f factor) bool { return hasUnit && f.like(r.target[0]) })
	for i, f := range v.factors {
		switch isCount := f.dimension == word && !f.under && r.root.op != ""; {
		case isCount && r.counts && !r.multiplies(f, of, hasUnit, hasUnit && i >= ownAt):
			return Quantity{}, r.mayDescribe(cmp.Or(f.from, r.root))
		case !isCount && !r.mayBeLeft(f, v, hasUnit):
			return Quantity{}, r.leftOver(whole, of)
		}
	}
	if v.each && !v.counted && of.IsHardware() && r.root.op == "" {
		return Quantity{}, refuse(result.TwoReadings, text,
			"In %s, “each” may be each run or each node. Write the %s of one run, without it.", of)
	}
	last := r.root.bareLastFactor()
	if of.Kind == unit.GPUCount && last != nil && in(gpuNumbers, last.digits) {
		return Quantity{}, r.doubt(last, result.TwoReadings,
			"In %s, the last number may be the GPU’s model. Leave it out, or write RTX before it.")
	}
	if of == unit.Nodes && hasUnit && last != nil {
		return Quantity{}, r.doubt(last, result.TwoReadings, "In %s, the last number may be what each "+
			"node holds. Leave it out, or write it first if it multiplies the nodes.")
	}
	if err := r.checkPower(); err != nil && (of == unit.Runs || of.IsHardware()) {
		return Quantity{}, err
	}
	q, err := r.finish(v, of)
	if len(q.counts) == 1 && r.own == unit.None && r.root.op == "" {
		q.Unit, q.Shown.Unit = q.counts[0], q.counts[0]
	}
	return q, err
}
