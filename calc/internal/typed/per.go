package typed

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// takePer takes out what a value is per. With keepCount, 230 GPU-hours / 100 ns stays 230 per 100.
func (r *reading) takePer(v *value, keepCount bool) (Per, error) {
	isPer := func(f factor) bool { return f.under && !f.isHardware() && !f.held }
	run, perRun := v.take(func(f factor) bool { return f.under && isRun(f.name) })
	isRepeat := func(f factor) bool { return f.under && listed(repeatNouns, head(f.name)) }
	if v.has(func(f factor) bool { return isPer(f) && !isRepeat(f) }) {
		v.take(isRepeat) // per year per member
	}
	f, found := v.take(isPer)
	switch {
	case !found && !perRun:
		return Per{}, nil
	case !found:
		f = run
	case v.dangling:
		return Per{}, r.doubt(r.root.bareLastFactor(), result.TwoReadings,
			"In %s, the number after “per %s” may be the work itself. "+
				"Give it its word, or write it first.", f.words)
	}
	per := Per{Value: exact.Int(1), Unit: f.name, Words: f.words, Clock: f.isClock(), Wall: f.wall}
	// "Per" has said what the amount is for.
	v.total = false
	if keepCount && f.power > 0 {
		per.Value = exact.Pow10(f.power)
		v.n = v.n.Mul(per.Value)
		return per, nil
	}
	parts := r.root.parts
	last := len(parts) - 1
	if !keepCount || !found || r.root.op != result.Product || r.root.words != "" || last < 1 ||
		parts[last] != f.from || !parts[last].divides() || len(r.record.Steps) == 0 {
		return per, nil
	}
	step := r.record.Steps[len(r.record.Steps)-1]
	if step.Op == result.Quotient && step.Operands[1].Unit != unit.None && !f.from.bracketed {
		per.Value, per.Words, parts[last].sign = step.Operands[1].Value, parts[last].String(), "per"
		v.n, r.record.Steps = v.n.Mul(per.Value), r.record.Steps[:len(r.record.Steps)-1]
	}
	return per, nil
}

// finishPer is finish for a quantity that may be per something.
func (r *reading) finishPer(v value, u unit.Unit, per Per) (Quantity, error) {
	q, err := r.finish(v, u)
	if q.Per = per; len(q.Steps) == 0 && !r.root.called {
		q.Arithmetic = ""
	} else if len(q.Steps) > 0 && per.Unit != unit.None {
		q.Steps[len(q.Steps)-1].Unit = u.Per(unit.Word(per.Words))
	}
	return q, err
}

// WithoutPer drops the “per node” of 1.6 PU per node, for a field that is per node by itself.
func WithoutPer(text string, per unit.Unit) string {
	if per == unit.None {
		return text
	}
	for _, sign := range []string{"/", " per "} {
		at := strings.LastIndex(text, sign)
		if at > 0 && (&reading{field: field{own: per}}).namesOwn(text[at+len(sign):]) {
			return text[:at]
		}
	}
	return text
}
