// Package working does a model's arithmetic and writes it down in one act, so that a figure
// cannot differ from the steps shown for it. Operands and an operation go in, and their outcome
// and a step come out.
package working

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A Record collects steps. The zero value is ready to use.
type Record struct{ Steps []result.Step }

// Of pairs a number with what it counts.
func Of(value exact.Num, u unit.Unit) result.Operand {
	return result.Operand{Value: value, Unit: u}
}

// Do applies op, records the step, and returns its value as an operand for the
// next. The caller makes sure that a divisor is not zero.
func (r *Record) Do(label string, u unit.Unit, op result.Op,
	operands ...result.Operand) result.Operand {
	value := operands[0].Value
	for _, operand := range operands[1:] {
		value = apply(op, value, operand.Value)
	}
	r.Steps = append(r.Steps,
		result.Step{Label: label, Op: op, Operands: operands, Value: value, Unit: u})
	return Of(value, u)
}

// Because gives the last step its rule in words.
func (r *Record) Because(rule string) { r.Steps[len(r.Steps)-1].Rule = rule }

// As gives the last step its role.
func (r *Record) As(role result.Role) { r.Steps[len(r.Steps)-1].Role = role }

func apply(op result.Op, a, b exact.Num) exact.Num {
	switch op {
	case result.Sum:
		return a.Add(b)
	case result.Product:
		return a.Mul(b)
	case result.Largest:
		return a.Max(b)
	case result.Difference:
		return a.Sub(b)
	case result.Quotient:
		return a.Quo(b)
	case result.QuotientUp:
		return a.Quo(b).Ceil()
	case result.QuotientDown:
		return a.Quo(b).Floor()
	case result.Percentage:
		return a.Quo(b).Mul(exact.Int(100))
	case result.PercentOf:
		return a.Mul(b).Quo(exact.Int(100))
	case result.RoundUp:
		return a.Quo(b).Ceil().Mul(b)
	case result.RoundDown:
		return a.Quo(b).Floor().Mul(b)
	case result.RoundNearest:
		return a.Quo(b).Round(0).Mul(b)
	}
	panic("working: unknown operation " + string(op))
}

// Typed writes down the steps of a field's own arithmetic, under its label.
func (r *Record) Typed(label string, steps []result.Step) {
	for _, step := range steps {
		step.Label, step.Role = label, result.GivesAmount
		r.Steps = append(r.Steps, step)
	}
}

// Tally adds one operand from each row. The step is written down only where it
// is worth reading: a lone operand needs none, and a long list belongs in a table.
func (r *Record) Tally(label string, u unit.Unit, operands []result.Operand) result.Operand {
	const longest = 12
	switch {
	case len(operands) == 0:
		return result.Operand{Unit: u}
	case len(operands) == 1 || len(operands) > longest:
		return new(Record).Do(label, u, result.Sum, operands...)
	}
	return r.Do(label, u, result.Sum, operands...)
}

// Figure names an operand.
func Figure(name, label string, o result.Operand) result.Figure {
	return result.Figure{Name: name, Label: label, Value: o.Value, Unit: o.Unit}
}
