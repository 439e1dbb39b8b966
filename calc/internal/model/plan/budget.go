package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

const budgetKey, usedKey = "budget", "used"

func (e *evaluation) readBudget() result.Section {
	section := result.Section{
		ID: "budget", Group: result.TheAllocation, Title: "Budget",
		Intro: "Give a budget to see what is left, and what it buys.",
	}
	var keys []string
	for _, p := range e.pools {
		if p.machine.card.Courses != nil {
			section.Title = "Budget and courses"
		}
		granted, used := p.key(e.form, budgetKey), p.key(e.form, usedKey)
		p.budget = e.form.Amount(form.Spec{
			Key: granted, Label: p.Labelled("Granted"), Unit: p.Unit, Example: "100k", Hint: p.Unit.Plural,
		})
		p.used = e.form.Amount(form.Spec{
			Key: used, Label: p.Labelled("Already used"), Unit: p.Unit, Default: "0",
		})
		p.budgetOK, keys = p.budget.Given && e.form.OK(granted, used), append(keys, granted, used)
	}
	keys = append(keys, e.refuseForSeveralPools(budgetKey, usedKey)...)
	if slices.ContainsFunc(e.pools, func(p *pool) bool { return p.budgetOK }) {
		section.Intro = ""
	}
	e.readRenewal()
	section.Fields = e.form.Fields(append(keys, renewalKey)...)
	return section
}

// remainder sets each pool's total against its budget.
func (e *evaluation) remainder(section *result.Section) {
	for _, p := range e.pools {
		if !p.budgetOK {
			continue
		}
		record := working.Record{Steps: section.Steps}
		left := working.Of(p.budget.Num, p.Unit)
		if !p.used.IsZero() {
			left = record.Do(p.Labelled("Not yet used"), p.Unit, result.Difference, left,
				working.Of(p.used.Num, p.Unit))
		}
		remaining := record.Do(p.Labelled("Remaining"), p.Unit, result.Difference, left,
			working.Of(p.Total, p.Unit)).Value
		figure := p.Figure("remaining", "Remaining", remaining)
		if e.result.Renewal {
			e.addUnshown(figure)
			continue
		}
		section.Steps = record.Steps
		section.Gauges = append(section.Gauges,
			result.Gauge{Unit: p.Unit, Used: p.used.Num, Planned: p.Total, Granted: p.budget.Num})
		e.result.Summary = append(e.result.Summary, figure)
		section.Figures = append(section.Figures, figure)
		if remaining.Sign() < 0 {
			figure.Value = remaining.Neg()
			e.form.Warn(p.key(e.form, budgetKey), result.OverBudget,
				fmt.Sprintf("The plan is over the budget by %s. Cut some runs, or ask for more.",
					figure.Short()))
		}
		if len(p.Rows) > 0 {
			section.Tables = append(section.Tables, e.runsThatFit(p, left.Value, remaining))
		}
	}
}

func (e *evaluation) runsThatFit(p *pool, left, remaining exact.Num) result.Table {
	table := result.Table{ID: "fits" + p.Suffix, Title: p.Labelled("Whole runs that fit"),
		Rows: make([]result.TableRow, len(p.Rows))}
	table.Columns = []result.Column{
		{Title: "Row"},
		{Title: "One run, " + p.Unit.Plural, Numeric: true},
		{Title: "In the unused budget", Numeric: true},
		{Title: "More, after this plan", Numeric: true},
	}
	withMargin := p.Percent.Quo(exact.Int(100)).Add(exact.Int(1))
	if !p.Percent.IsZero() {
		table.Columns[3].Title += " (with contingency)"
	}
	for n, i := range p.Rows {
		job := e.rows[i].Job
		table.Rows[n].Cells = []result.Cell{
			result.TextCell(rowName(job, i)), result.NumberCell(job.PerRun),
			howMany(left, job.PerRun), howMany(remaining, job.PerRun.Mul(withMargin)),
		}
	}
	return table
}

func howMany(amount, each exact.Num) result.Cell {
	if each.IsZero() {
		return result.TextCell("free")
	}
	return result.NumberCell(amount.Max(exact.Num{}).Quo(each).Floor())
}

const renewalKey = "renewal"

// readRenewal asks which grant the budget is, once there is one.
func (e *evaluation) readRenewal() {
	budgeted := slices.ContainsFunc(e.pools, func(p *pool) bool {
		return p.budget.Given || p.used.Given
	})
	if !budgeted && !e.form.Has(renewalKey) {
		return
	}
	spec := form.Spec{
		Key: renewalKey, Label: "The plan is for", Default: yesOrNo(wasRenewal(e.scenario)),
	}
	e.result.Renewal = e.form.Choice(spec, []result.Choice{
		{Value: "no", Label: "this grant"},
		{Value: "yes", Label: "its renewal, and is not charged to it"},
	}) == 1
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// wasRenewal is what a link from before the key "renewal" means: that it is one where every row
// has a scale, something is used and all three dates are given.
func wasRenewal(s scenario.Scenario) bool {
	dated := s.Fields.Has(award.FromKey) && s.Fields.Has(award.UntilKey) && s.Fields.Has(award.AsOfKey)
	unscaled := func(row scenario.Fields) bool { return !row.Has(plankey.Scale) }
	if !dated || slices.ContainsFunc(s.Rows, unscaled) {
		return false
	}
	for key, text := range s.Fields.All() {
		if scenario.Stem(key) == usedKey && strings.ContainsAny(typed.Normal(text), "123456789") {
			return true
		}
	}
	return false
}
