package view

import (
	"slices"

	"github.com/corehours/corehours/calc/result"
)

// answer is what stands under the total: the other figures, the working and the source.
func (s *State) answer() *node {
	troubles := div("troubles live", s.problems()).Set("id", ProblemsID).Set("tabindex", "-1")
	reasons := div("reasons",
		div("live", s.summary(), s.working("h2"), s.exactnessOfWorking()), s.sources("h2"))
	return el("section", "panel answer", troubles, reasons).Add(s.rules()...).
		Set("aria-label", "Working and sources")
}

// exactnessOfWorking offers the exact values where the summary or the working has a rounded number.
func (s *State) exactnessOfWorking() *node {
	r, rounded := &s.Result, s.Folds[exactValues]
	for _, f := range slices.Concat(r.Headlines, r.Totals, r.BesideHeadlines()) {
		rounded = rounded || isRounded(f.Value)
	}
	steps, _ := s.mainSteps()
	for i := range steps {
		rounded = rounded || isRounded(steps[i].Value)
	}
	return when(rounded, el("p", "exactness", s.exactToggle()))
}

func (s *State) summary() *node {
	const longestUnit = 6
	r := &s.Result
	figures := r.BesideHeadlines()
	if len(r.Rows) == 1 && r.Rows[0].Job != nil {
		figures = slices.Concat(figures, r.Rows[0].Figures[1:])
	}
	if len(r.Pools) == 1 && len(r.Headlines) > 0 && len(r.Headlines[0].Unit.Plural) > longestUnit {
		return s.figureList(figures, r.Headlines[0].Unit)
	}
	return s.figureList(figures)
}

// mainSteps are the plan's, after those of its row if it has only one. Terms are those of the
// centre's that they do not explain.
func (s *State) mainSteps() (steps []result.Step, terms []result.Term) {
	r := &s.Result
	if len(r.Rows) == 1 {
		steps = r.Rows[0].Steps
	}
	return result.Explain(slices.Concat(steps, r.Steps), r.About.Terms)
}

func (s *State) working(heading string) *node {
	r := &s.Result
	steps, _ := s.mainSteps()
	var notes []string
	var answer result.Figure
	if len(r.Rows) == 1 {
		row := &r.Rows[0]
		notes = slices.Clone(row.Notes)
		if len(row.Figures) > 0 {
			answer = row.Figures[0]
		}
		if s.Cheaper.Intro != "" && len(s.Cheaper.Tables) > 0 {
			notes = append(notes, s.Cheaper.Intro)
		}
	}
	return div("",
		headed(heading, "Working", div("", s.stepList(steps, answer), bullets("remarks", notes)),
			len(steps)+len(notes) > 0),
		headed(heading, "Assumed", bullets("notes", r.Assumptions), len(r.Assumptions) > 0))
}

// stepList shows working. If answer has a name, the step that gives it carries that name.
func (s *State) stepList(steps []result.Step, answer result.Figure) *node {
	list := el("ol", "steps")
	for _, step := range steps {
		name := ""
		if step.Role == result.GivesAnswer {
			name, answer.Name = answer.Name, ""
		}
		list.Add(el("li", "", words("span", "step-label", step.Label), s.arithmetic(step, name),
			words("span", "rule", step.Rule)))
	}
	return when(len(steps) > 0, list)
}

func (s *State) arithmetic(step result.Step, figureName string) *node {
	const mostOperands = 10
	if len(step.Operands) > mostOperands && step.Op == result.Sum {
		sum := s.figure(result.Figure{Name: figureName, Value: step.Value, Unit: step.Unit}, true)
		terms := count(len(step.Operands), "term", "terms")
		return words("span", "math", "Sum of "+terms+" = ").Add(el("b", "", sum))
	}
	expression, sign, outcome := step.Short()
	if s.Folds[exactValues] {
		expression, sign, outcome = step.Expression(), "=", step.Outcome()
	}
	// The sign stays with the outcome where the line breaks.
	return words("span", "math", expression+" ").
		Add(words("span", "", sign+" ").Add(tagged(words("b", "", outcome), figureName, step.Value)))
}
