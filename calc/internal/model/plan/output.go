package plan

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// readOutput reads the data that one run leaves. Its Per is left only if it multiplies.
func (r *row) readOutput() typed.Quantity {
	f := r.form
	output := f.Quantity(form.Spec{
		Key: plankey.Output, Label: "Output of one run", Heading: "Output", Example: "500 GB",
		Extra: true,
	}, typed.ReadOutput).Quantity
	if output.Unit == unit.None {
		return output
	}
	r.sayPer(plankey.Output, output)
	r.given.Output = r.amount(plankey.Output, output)
	switch per := output.Per; {
	case r.way != result.ByCost && r.isByTheClock(per):
	case r.way == result.ByJob && f.Has(plankey.Steps) && typed.Same(r.steps.Unit, per.Unit):
	case r.way == result.BySpeed && per.Clock && r.work.Unit.Kind == unit.Time &&
		per.Unit != r.work.Unit:
		r.askWhichTime(per)
	case r.perWork(plankey.Output, output):
		r.given.OutputPerWork = true
	default:
		output.Per = typed.Per{}
	}
	return output
}

// askWhichTime is for output per day in a row that has both simulated days and days on the clock.
func (r *row) askWhichTime(per typed.Per) {
	text, word := r.form.Text(plankey.Output), per.Words[strings.LastIndex(per.Words, " ")+1:]
	var answers []result.Answer
	if at := strings.LastIndex(text, word); at >= 0 {
		for _, kind := range []string{"simulated ", "wall-clock "} {
			answers = append(answers, result.Answer{
				Label: kind + "time", Text: text[:at] + kind + text[at:],
			})
		}
	}
	r.form.Ask(plankey.Output, "Which time is meant?", answers)
	r.form.Fail(plankey.Output, result.TwoReadings, "This time may be simulated or on the clock. "+
		"Write “per simulated "+word+"” or “per wall-clock "+word+"”.")
}

// countOutput goes from one run's output to the terabytes of a priced row.
func (r *row) countOutput(output typed.Quantity) {
	if output.Unit == unit.None {
		return
	}
	job, record := r.Job, working.Record{Steps: r.Steps}
	record.Typed("Output", output.Steps)
	size := working.Of(output.Value, output.Unit)
	switch {
	case job.OutputPerWork:
		size, _ = timesPer(&record, "Output", output, r.workDone())
	case output.Per.Unit.Kind == unit.Other:
		size, _ = timesPer(&record, "Output", output, working.Of(r.steps.Value, r.steps.Unit))
	case output.Per.Unit != unit.None:
		size, _ = timesPer(&record, "Output", output, working.Of(job.Hours, unit.H))
	}
	size = converted(&record, "Output", size, unit.TB)
	job.Output.Value, job.Output.Unit, job.Storage = size.Value, unit.TB, size.Value
	factors := []result.Operand{size}
	if !job.Runs.IsOne() {
		factors = append(factors, working.Of(job.Runs, unit.Runs))
	}
	if !job.Scale.IsOne() {
		factors = append(factors, working.Of(job.Scale, unit.Word("(scale)")))
	}
	if len(factors) > 1 {
		job.Storage = record.Do("Storage", unit.TB, result.Product, factors...).Value
		record.As(result.GivesOutput)
	}
	r.Steps = record.Steps
}

func (e *evaluation) rowsWithOutput() (rows []int) {
	for i, outline := range e.rowOutlines {
		if outline.hasOutput {
			rows = append(rows, i)
		}
	}
	return rows
}

// outputOf picks the rows that give their output, and sums it in TB.
func (e *evaluation) outputOf(among []int) (rows []int, terabytes exact.Num) {
	var terms []exact.Num
	for _, i := range among {
		if e.places[i].outline.hasOutput {
			rows, terms = append(rows, i), append(terms, e.rows[i].Job.Storage)
		}
	}
	return rows, e.add(terms)
}

func (e *evaluation) sumOutput() {
	rows, total := e.outputOf(e.rowsWithOutput())
	if len(rows) == 0 || !e.form.OK() {
		return
	}
	if len(rows) > 1 {
		sum := result.Step{
			Label: "Output", Op: result.Sum, Role: result.GivesOutput, Value: total, Unit: unit.TB,
		}
		for _, i := range rows {
			sum.Operands = append(sum.Operands, working.Of(e.rows[i].Job.Storage, unit.None))
		}
		e.result.Steps = append(e.result.Steps, sum)
	}
	figure := result.Figure{
		Name: storageFigure, Label: "Output of the runs", Value: total, Unit: unit.TB,
	}
	e.result.Summary = append(e.result.Summary, figure)
}

const storageFigure = "storage"
