package plan

import (
	"strings"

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
	case r.Way != result.ByCost && r.isByTheClock(per):
	case r.Way == result.ByJob && f.Has(plankey.Steps) && typed.Same(r.steps.Unit, per.Unit):
	case r.Way == result.BySpeed && per.Clock && r.work.Unit.Kind == unit.Time &&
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
