package plan

import (
	"fmt"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

func (r *row) readTime() {
	f := r.form
	spec := form.Spec{Key: plankey.Time, Label: "Time", Heading: "Time", Example: "2h",
		Required: true}
	if f.Has(plankey.Steps) {
		spec.Label = "Time per step"
	}
	time := f.Hours(spec)
	if time.Given && time.IsZero() && f.OK(plankey.Time) {
		f.Warn(plankey.Time, result.Unusual,
			"The time is 0. Give the job's wall-clock time, such as 2h.")
	}
	r.time, r.order.Hours, r.given.Time = time.Quantity, time.Num, r.recordAmount(spec, time)
	steps := r.count(form.Spec{
		Key: plankey.Steps, Label: "Steps", Unit: unit.Steps, Positive: true, Extra: true,
	})
	r.steps, r.order.Steps = steps.Quantity, steps.Num
	r.given.StepCount = r.amount(plankey.Steps, r.steps)
}

// checkTime makes sure that the time is that of one step where there are steps, or else of a run.
func (r *row) checkTime() {
	f, per := r.form, r.time.Per
	switch hasSteps := f.Has(plankey.Steps); {
	case !f.OK(plankey.Time, plankey.Steps):
	case hasSteps && per.Unit != unit.None && (per.IsRun(r.runs) || !per.IsStep(r.steps)):
		f.Fail(plankey.Time, result.UnitsDisagree, fmt.Sprintf("This is per %s, and beside steps "+
			"the time is that of one step. Write that, or clear the steps.", per.Words))
	case hasSteps && per.Unit == unit.None && (r.time.Total || r.time.Mentions(r.steps.Unit)):
		f.Fail(plankey.Time, result.TwoReadings, "This may be the time of all the steps, "+
			"and would be multiplied by them. Add “per step”, or clear the steps.")
	case !hasSteps && per.Unit != unit.None && !per.IsRun(r.runs) && !r.runs.Mentions(per.Unit):
		f.Fail(plankey.Steps, result.Missing,
			fmt.Sprintf("The time is per %s. Say how many one run takes, such as 1000.", per.Words))
	case !hasSteps:
		r.checkOneRun(plankey.Time, r.time)
	default:
		r.checkOneRun(plankey.Steps, r.steps)
	}
}
