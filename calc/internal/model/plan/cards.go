package plan

import (
	"cmp"
	"fmt"

	"github.com/corehours/corehours/calc/internal/catalog"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A carriedCard is one that came in a scenario's key "card".
type carriedCard struct {
	text     string
	entry    catalog.Entry
	problems []card.Problem
}

// Card finds the card of a plan's own machine: the one that it carries, or its site's.
func (p *Planner) Card(s scenario.Scenario) (catalog.Entry, *result.Problem) {
	text := s.Get("card")
	if text == "" {
		site := typed.Normal(s.Get("site"))
		return p.catalog.Find(site, cmp.Or(s.Get(editionKey), s.Get(editionKey+"@"+site)))
	}
	if p.carried.text != text {
		delete(p.pricers, p.carried.entry.Card)
		p.carried.text = text
		p.carried.entry, p.carried.problems = p.Check(text, result.Custom)
	}
	if len(p.carried.problems) > 0 {
		message := fmt.Sprintf("The rate card is refused. %s", p.carried.problems[0])
		return catalog.Entry{}, &result.Problem{Field: "card", Code: result.RefusedCard, Message: message}
	}
	return p.carried.entry, nil
}

// Claim gives the coefficients of a plan's card their keys, even where rows have keys of the
// same names.
func (p *Planner) Claim(s scenario.Scenario) scenario.Scenario {
	entry, problem := p.Card(s)
	if problem != nil {
		return s
	}
	return s.Claiming(p.pricerOf(entry.Card).coefficientKeys...)
}

// Check reads a card's JSON and runs its examples.
func (p *Planner) Check(text string, origin result.Origin) (catalog.Entry, []card.Problem) {
	entry, problems := catalog.Read(text, origin)
	if entry.Card == nil {
		return entry, problems
	}
	for _, example := range entry.Card.Examples {
		if failure := p.run(entry, example); failure != "" {
			message := fmt.Sprintf("The example %s fails. %s", phrase.Quote(example.Name), failure)
			problems = append(problems, card.Problem{
				Line: example.Line, Path: example.Path, Message: message,
			})
		}
	}
	return entry, problems
}

// run evaluates an example, and says what is wrong with it, if anything.
func (p *Planner) run(entry catalog.Entry, example card.Example) string {
	const mostRows = 50
	s := scenario.Parse("#" + example.Link).WithARow()
	if len(s.Faults) > 0 {
		return s.Faults[0].Message
	}
	if len(s.Rows) > mostRows {
		return "It is past the limit of 50 rows for an example."
	}
	r := p.EvaluateOn(entry, s)
	if len(r.Errors) > 0 {
		return r.Errors[0].Field + ": " + r.Errors[0].Message
	}
	for _, want := range example.Expect {
		figure, found := r.Figure(want.Figure)
		if isOfCourse(want.Figure) && (!found || !figure.Value.Equal(want.Value)) {
			// A stored card may expect the course for the whole request, whatever its budget.
			figure, found = p.EvaluateOn(entry, s.With(renewalKey, "yes")).Figure(want.Figure)
		}
		if !found {
			return fmt.Sprintf("It has no figure %s. Name one that it has, such as charge.",
				phrase.Quote(want.Figure))
		}
		got := figure.Value
		if want.Rounded {
			got = got.Round(want.Places)
		}
		if !got.Equal(want.Value) {
			return fmt.Sprintf(
				"The card gives %s = %s, and the example expects %s. Mend the rate or the example.",
				want.Figure, figure.Value, want.Value)
		}
	}
	return ""
}
