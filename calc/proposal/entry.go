package proposal

import (
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// An entry is a row of the plan on its way into the document.
type entry struct {
	*result.Job
	row   *result.Row
	index int
	// budget is nil for a row that only asks for space.
	budget *budget
}

func (e entry) hasField(name string) bool {
	return slices.ContainsFunc(e.row.Fields, func(f result.Field) bool { return f.Key == name })
}

// key is the link key of one of the row's fields or, if its way has none such, of its main one.
func (e entry) key(name string) string {
	if !e.hasField(name) {
		return e.mainKey()
	}
	return scenario.Key(name, e.index)
}

// mainKey is that of the field that the row's figures most depend on.
func (e entry) mainKey() string {
	name := "volume"
	switch e.Way {
	case result.ByJob:
		name = "time"
	case result.BySpeed:
		name = "speed"
	case result.ByCost:
		name = "cost"
	}
	return scenario.Key(name, e.index)
}

func (e entry) name() string { return document.OneLine(e.row.Name) }

// label is the name, with a mark on work that a smaller award would drop.
func (e entry) label() string {
	switch {
	case e.row.Optional && e.name() == "":
		return "Optional work"
	case e.row.Optional:
		return e.name() + " (optional)"
	}
	return e.name()
}

func (e entry) isBilled() bool { return e.budget != nil }

func (e entry) isPlanned() bool { return e.isBilled() && !e.Runs.IsZero() }

// costIsCharge reports whether one run's amount is the very cost that was typed.
func (e entry) costIsCharge() bool {
	return e.CostPer == "" && e.Cost.Unit.Kind == e.budget.unit.Kind && e.Cost.Value.Equal(e.perRun())
}

// isStorage is for a row on a partition that bills storage.
func (e entry) isStorage() bool { return e.VolumeUnit != unit.None }

func (e entry) computes() bool { return e.isBilled() && !e.isStorage() }

func (e entry) isJob() bool {
	return !e.isStorage() && (e.Way == result.ByJob || e.Way == result.BySpeed)
}

// isLumpSum reports whether the row is an allowance, and no number of runs.
func (e entry) isLumpSum() bool {
	return e.Way == result.ByCost && e.Work.Text == "" && e.Count.Text == ""
}

// held is what the centre assigns. A row priced by cost is assigned nothing, so its own size
// serves.
func (e entry) held() result.Resources {
	if e.Way == result.ByCost {
		return e.Asked
	}
	return e.Held
}

// amount is the row's charge, in its budget's unit.
func (e entry) amount() exact.Num {
	if e.budget.hardware != "" {
		return e.Raw.Of(e.budget.hardware)
	}
	return e.Charge
}

func (e entry) perRun() exact.Num {
	if repeats := e.Runs.Mul(e.Scale); e.budget.hardware != "" && !repeats.IsZero() {
		return e.amount().Quo(repeats)
	}
	return e.PerRun
}

// workAsSteps is the simulated time of a run that is given by its speed, where a form's steps can
// count it: 2,000 ns or 50 years.
func (e entry) workAsSteps() result.Operand {
	work := result.Operand{Value: e.Work.Value, Unit: e.Work.Unit}
	if ns := e.nanoseconds(); !ns.IsZero() && ns.IsInt() {
		work = result.Operand{Value: ns, Unit: typed.UnitOf("ns")}
	}
	if e.Way != result.BySpeed || work.Unit.Kind != unit.Time || !work.Value.IsInt() {
		return result.Operand{}
	}
	return work
}

// steps counts a run that has neither steps nor such work as one.
func (e entry) steps() exact.Num {
	switch {
	case !e.isJob():
		return exact.Num{}
	case e.Way == result.BySpeed && typed.Same(e.Work.Unit, unit.Steps):
		return e.Work.Value
	case !e.workAsSteps().Value.IsZero():
		return e.workAsSteps().Value
	}
	return e.Steps.Max(exact.Int(1))
}

func (e entry) stepHours() exact.Num {
	if e.steps().IsZero() {
		return exact.Num{}
	}
	return e.Hours.Quo(e.steps())
}

// nanoseconds is the work of a run of molecular dynamics, and zero for any other.
func (e entry) nanoseconds() exact.Num {
	const millisecond = 1_000_000
	each, converts := typed.Convert(e.Work.Unit, typed.UnitOf("ns"))
	if e.Way != result.BySpeed || !converts || each.Above(exact.Int(millisecond)) {
		return exact.Num{}
	}
	return e.Work.Value.Mul(each)
}

// byPeriod gives the card's coefficient that each row has, and whether the row sets it.
func (e entry) byPeriod() (exact.Num, bool) {
	for _, k := range e.row.Coefficients {
		if k.ByPeriod {
			return k.Value, k.Given
		}
	}
	return exact.Num{}, false
}
