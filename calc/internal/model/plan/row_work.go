package plan

import (
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// readWork reads the science in one run.
func (r *row) readWork(spec form.Spec) {
	spec.Key, spec.Label, spec.Heading = plankey.Work, "Work in one run", "Work"
	work := r.form.Quantity(spec, typed.ReadWork)
	switch {
	case !work.Given:
	case work.IsZero():
		r.form.Fail(plankey.Work, result.OutOfRange,
			"The work must be more than 0. Write it as 500 ns or 50 years.")
	default:
		r.work, r.given.Work = work.Quantity, r.recordAmount(spec, work)
		r.form.Say(plankey.Work, r.work.Unit.Count(r.work.Value))
	}
}

// checkUnits makes sure, once the runs are known, that whatever is per something is per the row's
// work, its steps or one of its runs.
func (r *row) checkUnits() {
	switch r.Way {
	case result.ByJob:
		r.checkTime()
	case result.ByCost:
		r.checkCost()
	}
	r.checkOneRun(plankey.Work, r.work)
	r.checkOneRun(plankey.Volume, r.volume)
}

// checkOneRun refuses an amount that the runs would multiply, and that is not for one of them.
func (r *row) checkOneRun(key string, q typed.Quantity) {
	f, per := r.form, q.Per
	switch {
	case !f.OK(key, plankey.Runs):
	case per.Unit != unit.None && !per.IsRun(r.runs) && r.runs.Mentions(per.Unit):
		f.Ask(plankey.Runs, fmt.Sprintf("The %s is per %s. Which is meant?", key, per.Words),
			r.runs.BesidePer(per.Unit))
		f.Fail(key, result.TwoReadings, fmt.Sprintf("This is per %s, and the runs also count "+
			"something else. Write the runs as %s if it is for each of them all, or else count only "+
			"each %[1]s in the runs.", per.Words, r.runs.Value.Full()))
	case per.Unit != unit.None && !per.IsRun(r.runs):
		f.Fail(key, result.UnitsDisagree, fmt.Sprintf("This is per %s, which the runs do not count. "+
			"Write “per run”, or give the runs that word.", per.Words))
	case q.Total && !r.runs.Value.IsOne() && !r.runs.Value.IsZero():
		one, all := withPer(f.Text(key), q, "run"), fmt.Sprintf("(%s) / %s", f.Text(key), r.runs.Value)
		f.Ask(key, "What is this the total of?", []result.Answer{
			{Label: "one run", Text: one}, {Label: "all " + unit.Runs.Count(r.runs.Value), Text: all},
		})
		f.Fail(key, result.TwoReadings,
			fmt.Sprintf("This may be the total of one run or of all. Write “%s”, or “%s”.", one, all))
	}
}

// withPer is a field's text, said to be per something.
func withPer(text string, q typed.Quantity, per string) string {
	if q.Arithmetic != "" {
		text = "(" + text + ")"
	}
	return text + " per " + per
}

// perWork reports whether a cost or an output is per the row's work. If it is not, and is not for
// one run either, its field fails.
func (r *row) perWork(key string, q typed.Quantity) bool {
	f, per := r.form, q.Per
	switch {
	case per.Unit == unit.None:
		r.checkOneRun(key, q)
	case !f.OK(plankey.Work):
	case typed.Same(r.work.Unit, per.Unit) && !r.isByTheClock(per):
		return true
	case !r.work.Mentions(per.Unit) && (per.IsRun(r.runs) || r.runs.Mentions(per.Unit)):
		r.checkOneRun(key, q)
		if !per.Value.IsOne() {
			f.Fail(key, result.UnitsDisagree, fmt.Sprintf("This is per %s. "+
				"Write that of one, or divide by %s without the word.", per.Words, per.Value))
		}
	case r.Way == result.ByJob && per.Clock:
		f.Fail(key, result.TwoReadings, fmt.Sprintf("This time may be simulated or on the clock. "+
			"Write “per wall-clock %s”, or the whole of one run’s.", per.Unit.Singular))
	case r.Way == result.ByJob:
		f.Fail(key, result.UnitsDisagree, fmt.Sprintf(
			"This is per %s, and a row by time has no work. Write the whole of one run’s.", per.Words))
	case !f.Has(plankey.Work):
		f.Fail(plankey.Work, result.Missing, fmt.Sprintf("The %s is per %s. "+
			"Say how much one run does, such as %s.", key, per.Words, per.Unit.Count(exact.Int(50))))
	default:
		r.refuseWork(key, per.Unit)
	}
	return false
}

// isByTheClock reports whether a time is the wall's: nobody prices 500 ns by the simulated day.
func (r *row) isByTheClock(per typed.Per) bool {
	ofWork, _ := typed.Convert(per.Unit, r.work.Unit)
	isCalendar := per.Unit == unit.Weeks || per.Unit == unit.Months || per.Unit == unit.Years
	return per.Wall && r.Way != result.ByCost || per.Clock && ofWork.Above(exact.Int(1e6)) ||
		isCalendar && ofWork.Above(exact.Int(1e8))
}

// refuseWork says why the work is not in the unit that a speed, a cost or an output is for.
func (r *row) refuseWork(key string, per unit.Unit) {
	switch f, one := r.form, typed.Each(per); {
	case r.work.Mentions(per) && per.Kind == unit.Other:
		f.Ask(plankey.Work, fmt.Sprintf("The %s is per %s. Which is meant?", key, one),
			r.work.BesidePer(per))
		f.Fail(plankey.Work, result.TwoReadings, fmt.Sprintf("The %s is per %s, and the work also "+
			"counts something else. Leave that out if one %[2]s covers it, or leave out only its word "+
			"if it multiplies.", key, one))
	case r.work.Unit == unit.None:
		f.Fail(plankey.Work, result.Missing,
			fmt.Sprintf("Say what the work is counted in, such as %s.", per.Count(r.work.Value)))
	default:
		f.Fail(key, result.UnitsDisagree, fmt.Sprintf("The work is in %s and the %s is for each %s. "+
			"Give both in one unit.", phrase.Quote(r.work.Unit.Plural), key, phrase.Quote(one)))
	}
}

// converted gives an operand in another unit of its kind, with a step where the number changes.
func converted(record *working.Record, label string, o result.Operand,
	to unit.Unit) result.Operand {
	factor, _ := typed.Convert(o.Unit, to)
	switch inverse := exact.Int(1).Quo(factor); {
	case factor.IsOne():
		return o
	case inverse.IsInt():
		return record.Do(label, to, result.Quotient, o, working.Of(inverse, o.Unit.Per(to)))
	}
	return record.Do(label, to, result.Product, o, working.Of(factor, to.Per(o.Unit)))
}

// timesPer multiplies a quantity by what it is per, and also gives how many times that is.
func timesPer(record *working.Record, label string, q typed.Quantity, of result.Operand) (
	product result.Operand, count exact.Num,
) {
	of = converted(record, "Work", of, q.Per.Unit)
	if !q.Per.Value.IsOne() {
		of = record.Do("Work", unit.None, result.Quotient, of, working.Of(q.Per.Value, q.Per.Unit))
	}
	rate := working.Of(q.Value, q.Unit.Per(unit.Word(q.Per.Words)))
	return record.Do(label, q.Unit, result.Product, of, rate), of.Value
}

func (r *row) workDone() result.Operand { return working.Of(r.work.Value, r.work.Unit) }

// sayPer shows how a cost or an output was read.
func (r *row) sayPer(key string, q typed.Quantity) {
	u := q.Unit
	if q.Per.Unit != unit.None {
		u = u.Per(unit.Word(q.Per.Words))
	}
	r.form.Say(key, u.After(q.Value.Short()))
}
