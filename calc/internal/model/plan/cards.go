package plan

import (
	"cmp"
	"fmt"
	"slices"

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
		if isCourseFigure(want.Figure) && (!found || !figure.Value.Equal(want.Value)) {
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

// offerNewerEditions sets an old link's answer beside what each machine's latest rates make of it.
func (p *Planner) offerNewerEditions(s scenario.Scenario, r *result.Result) {
	for i, m := range slices.Backward(r.Machines) {
		old, newer := m.About.Edition, m.About.Newer
		if newer == "" {
			continue
		}
		key, card := editionKey, "the card"
		if i > 0 {
			key += "@" + machineID(m.ID)
		}
		if len(r.Machines) > 1 {
			card = m.About.Name + "’s card"
		}
		updated := s.With(key, newer)
		own, _ := p.Card(updated)
		latest := p.EvaluateOn(own, updated)
		section := result.Section{
			ID: key, Title: "Newer rates", Open: true, Tables: differences(*r, latest, old, newer),
			Intro: fmt.Sprintf("This link is priced by edition %s of %s. The latest is %s.",
				old, card, newer),
			Edit: &result.Edit{Label: "Use edition " + newer, Set: map[string]string{key: newer}},
		}
		if len(latest.Errors) > 0 && len(r.Errors) == 0 {
			section.Notes = []string{
				"The latest edition cannot price this plan as it stands. " + latest.Errors[0].Message,
			}
		}
		r.Sections = append([]result.Section{section}, r.Sections...)
		r.Warnings = append(r.Warnings, result.Problem{
			Field: key, Code: result.NewerEdition,
			Message: fmt.Sprintf("These are the rates of edition %s of %s. Edition %s is newer.",
				old, card, newer),
		})
	}
}

func differences(before, after result.Result, old, newer string) []result.Table {
	table := result.Table{
		ID: "edition", Columns: result.Headings(1, "Figure", old, newer, "Difference"),
	}
	for _, was := range before.Pools {
		line := result.Line(was.Labelled("Total")+", "+was.Unit.Plural, was.Total)
		line.Cells = append(line.Cells, result.TextCell("–"), result.TextCell("–"))
		for _, now := range after.Pools {
			if now.Suffix == was.Suffix && now.Unit == was.Unit {
				line.Cells[2] = result.NumberCell(now.Total)
				line.Cells[3] = result.NumberCell(now.Total.Sub(was.Total))
			} else if now.Suffix == was.Suffix {
				line.Cells[2] = result.TextCell(now.Unit.After(now.Total.Short()))
			}
		}
		table.Rows = append(table.Rows, line)
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []result.Table{table}
}
