package importer

import (
	"errors"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/jobscript"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// Header writes the directives that ask the centre's scheduler for the job of a
// row, counted from 0. Its Note says where the scheduler cannot take the row exactly.
func Header(c *calc.Calculator, s scenario.Scenario, row int) (result.Snippet, error) {
	rates, err := c.Card(s)
	switch {
	case err != nil:
		return result.Snippet{}, err
	case rates == nil || row < 0 || row >= len(s.Rows):
		return result.Snippet{}, errors.New("Only a row of jobs has a scheduler's header.")
	}
	if r := c.Evaluate(s); row < len(r.Rows) && r.Rows[row].Machine > 0 {
		// The row is on another machine than the plan's, whose scheduler is the one to ask.
		there := r.Machines[r.Rows[row].Machine].About
		s = s.With("card", "").With("site", there.Site).With("edition", there.Edition).
			With(scenario.Key(plankey.On, row), "")
		if rates, err = c.Card(s); err != nil {
			return result.Snippet{}, err
		}
	}
	// The row is priced alone, with no help from the rest of the plan, as its header will be.
	alone := scenario.Scenario{Fields: s.Fields, Faults: s.Faults,
		Rows: []scenario.Fields{s.Rows[row].With(plankey.ByPeriod, "")}}
	job := onlyJob(c, alone)
	if job == nil {
		return result.Snippet{}, errors.New("The row is in error. Mend it to get its header.")
	}
	return jobscript.Header(rates, job, func(script string) *result.Job {
		back, err := Import(c, alone, strings.NewReader(script))
		if err != nil {
			return nil
		}
		return onlyJob(c, scenario.Scenario{Fields: s.Fields, Rows: back.Scenario.Rows})
	})
}

func onlyJob(c *calc.Calculator, s scenario.Scenario) *result.Job {
	if rows := c.Evaluate(s).Rows; len(rows) == 1 {
		return rows[0].Job
	}
	return nil
}
