package spreadsheet

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/bookkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// findTargets gives each name its cell. A value's name comes before a row's or a group's.
func (q *liveSheet) findTargets() {
	output, _ := q.sumOf(storageHeading, func(p planRow) exact.Num {
		return oneIf(p.Job.Output.Text != "")
	})
	q.targets = map[string]string{"storage": "(" + output + ")"}
	for _, p := range q.rows {
		q.targets[typed.Normal(p.Name)] = ref(p.at(bookkey.Charge))
	}
	for i, group := range q.Groups {
		for _, subtotal := range group.Subtotals {
			q.targets[typed.Normal(group.Name)] = ref(groupCell(i, subtotal.Pool))
		}
	}
	for _, v := range q.Values {
		q.targets[typed.Normal(v.Name)] = ref(v.Field.Key)
	}
}

// operand is a field's formula with a cell for each name, ready to stand in a product.
func (q *liveSheet) operand(f *result.Formula) string {
	var b strings.Builder
	for rest := f.Text; rest != ""; {
		var before, name string
		before, rest, _ = strings.Cut(rest, "{")
		name, rest, _ = strings.Cut(rest, "}")
		if b.WriteString(before); name != "" {
			b.WriteString(cmp.Or(q.targets[typed.Normal(name)], "NA()"))
		}
	}
	if strings.ContainsAny(f.Text, "+-*/") {
		return "(" + b.String() + ")"
	}
	return b.String()
}

// A dependence is how a figure changes with a field that has references.
type dependence struct {
	*result.Formula
	// power is 1 or −1 where the figure is in proportion, and 0 where only the engine can work it out.
	power int
}

// follow gives a figure that is in proportion to a field. It is an input where that has no
// reference.
func (q *liveSheet) follow(value exact.Num, f *result.Formula) cell {
	return q.product(value, dependence{f, 1})
}

func (q *liveSheet) product(value exact.Num, fields ...dependence) cell {
	c, factor := numberCell(value), value
	for _, field := range fields {
		switch {
		case field.Formula == nil:
		case field.power == 0 || field.Value.IsZero() && len(fields) > 1:
			// No figure is better than a wrong one. An import works it out.
			c.formula += fmt.Sprintf("*IF(%s=%s,1,NA())", q.operand(field.Formula), floatText(field.Value))
		case field.Value.IsZero():
			c.formula, factor = "*"+q.operand(field.Formula), exact.Int(1)
		case field.power > 0:
			c.formula, factor = c.formula+"*"+q.operand(field.Formula), factor.Quo(field.Value)
		default:
			c.formula, factor = c.formula+"/"+q.operand(field.Formula), factor.Mul(field.Value)
		}
	}
	if c.input = c.formula == ""; !c.input {
		c.formula = strings.TrimPrefix(floatText(factor)+c.formula, "1*")
	}
	return c
}

func (c cell) asOperand() string { return "(" + cmp.Or(c.formula, floatText(c.value)) + ")" }

// perRun is one run's charge, which follows the references in the fields that it is priced by.
func (q *liveSheet) perRun(p planRow) cell {
	job, bill := p.Job, p.Job.Billing
	on := func(key string, power int, holds bool) dependence {
		if !holds {
			power = 0
		}
		return dependence{p.formula(key), power}
	}
	if job.Way == result.ByCost {
		fields := []dependence{on(plankey.Cost, 1, true)}
		if job.CostPer != "" && !unit.SameWord(job.CostPer, unit.Runs.Singular) {
			fields = append(fields, on(plankey.Work, 1, true))
		}
		return q.product(job.PerRun, fields...)
	}
	even := bill.Least.IsZero() && bill.RoundTo.IsZero()
	byTime := even && !bill.Hours.Above(job.Hours)
	// Cores and memory may be rounded up to a part of a node, and a speed for each GPU shortens the
	// run.
	bySize := even && (bill.BySize.IsZero() || bill.BySize.IsOne()) && job.SpeedOf == unit.None
	plain := q.Machines[p.Machine].About.AnyMachine
	billed := func(n exact.Num) bool { return bySize && n.Equal(bill.Size.Value) }
	speedPower := -1
	if job.TimePerWork {
		speedPower = 1
	}
	return q.product(job.PerRun,
		on(plankey.Time, 1, byTime), on(plankey.Steps, 1, byTime), on(plankey.Work, 1, byTime),
		on(plankey.Parameters, 1, byTime), on(plankey.Speed, speedPower, byTime),
		on(plankey.Nodes, 1, bySize && job.Asked.Cores.IsZero() && job.Asked.GPUs.IsZero()),
		on(plankey.Cores, 1, plain && billed(job.Asked.Cores)),
		on(plankey.GPUs, 1, (plain || !bill.WholeNodes) && billed(job.Asked.GPUs)),
		on(plankey.Volume, 1, even), on(plankey.Memory, 1, false), on(plankey.Disk, 1, false),
		on(plankey.ByPeriod, 1, even))
}

// output is one run's data, which may be so much for each unit of its work.
func (q *liveSheet) output(p planRow) cell {
	fields := []dependence{{p.formula(plankey.Output), 1}}
	if p.Job.OutputPerWork {
		fields = append(fields, dependence{p.formula(plankey.Work), 1})
	}
	return q.product(p.Job.Output.Value, fields...)
}
