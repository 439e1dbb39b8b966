// Package plan answers a scenario of jobs on rate cards. The scenario goes in, and a result comes
// out: each row priced by its machine's card, the rows summed exactly by pool, group and month,
// and the totals set against the budgets.
//
// begin puts each row on its machine and prices it: the files row_* read its fields, and names_*
// work out its braces. answer then reads the plan's own keys, a file for each section. The files
// edit_* change a scenario, and price nothing.
package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/catalog"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A Planner evaluates scenarios. It remembers priced rows, so a keystroke in a long plan prices
// only the rows that it changes.
type Planner struct {
	catalog *catalog.Catalog
	pricers map[*card.Card]*pricer
	// carried is the last card that came in a scenario. Every keystroke brings it again.
	carried  carriedCard
	outlined map[scenario.Fields]*outline
}

// New makes a planner that finds its cards in a catalog.
func New(cards *catalog.Catalog) *Planner {
	return &Planner{catalog: cards, pricers: map[*card.Card]*pricer{}}
}

// Evaluate answers a scenario that has at least one row.
func (p *Planner) Evaluate(s scenario.Scenario) result.Result {
	entry, problem := p.Card(s)
	if problem != nil {
		return result.Result{Errors: []result.Problem{*problem}}
	}
	r := p.EvaluateOn(entry, s)
	p.offerNewerEditions(s, &r)
	return r
}

// EvaluateOn is Evaluate on a given card, with no word of newer editions.
func (p *Planner) EvaluateOn(own catalog.Entry, s scenario.Scenario) result.Result {
	e := p.begin(own, s)
	e.answer()
	// The writer's words hold figures, so their errors are known only now, and withhold the total.
	if problems := e.fillWords(); len(problems) > 0 {
		e = p.begin(own, s)
		e.result.Errors = problems
		e.answer()
		e.fillWords()
		e.markWords(problems)
	}
	return e.result
}

// An evaluation is one scenario on its way to a result.
type evaluation struct {
	*Planner
	scenario scenario.Scenario
	// coefficients reads the keys of the plan's own card, and form all the others but
	// those that the writer names.
	form, coefficients *form.Form
	values, abouts     []namedText

	machines []*machine
	places   []place        // of each row
	outlines []*outline     // likewise
	groups   map[string]int // by nameKey: the index in the result

	names  *resolver
	rows   []*row
	pools  []*pool // those that the rows draw on, or that have a budget
	result result.Result
}

// A namedText is the text of a key that ends in a name of the writer's: let.members.
type namedText struct{ name, text string }

func withPrefix(fields scenario.Fields, prefix string) (texts []namedText) {
	for key, text := range fields.All() {
		if name, found := strings.CutPrefix(key, prefix); found {
			texts = append(texts, namedText{name, text})
		}
	}
	return texts
}

// begin reads what a row's price depends on, and prices the rows.
func (p *Planner) begin(own catalog.Entry, s scenario.Scenario) *evaluation {
	claimed := p.pricerOf(own.Card).coefficientKeys
	s = s.Claiming(claimed...)
	e := &evaluation{Planner: p, scenario: s, coefficients: form.New(s.Fields)}
	e.values, e.abouts = withPrefix(s.Fields, valuePrefix), withPrefix(s.Fields, aboutPrefix)
	ours := maps.Collect(s.Fields.All())
	maps.DeleteFunc(ours, func(key, _ string) bool {
		return key == scenario.ViewKey || slices.Contains(claimed, key) ||
			strings.HasPrefix(key, valuePrefix) || strings.HasPrefix(key, aboutPrefix)
	})
	e.form = form.New(scenario.NewFields(ours))
	e.form.Skip(claimed)
	e.placeRows(own)
	e.priceRows()
	return e
}

// answer reads every field that the total depends on, and then sums if none is in error.
func (e *evaluation) answer() {
	r := &e.result
	onlyPace := e.asksOnlyPace()
	e.reportValues()
	e.reportRows(onlyPace)
	e.coefficients.Report(r, 0)
	e.readAbouts()
	e.findPools()
	machines, request, budget := e.readMachines(), e.readRequest(), e.readBudget()
	pace, worth := e.readAward()
	schedule := e.readSchedule()
	e.readProposal()
	r.IsRequest = e.isRequest()

	summed := len(r.Errors) == 0 && !onlyPace && e.sum()
	e.sumGroups(summed)
	if summed {
		e.total(&request)
		e.remainder(&budget)
		e.course(&budget)
		for _, p := range e.pools {
			e.summariseHardwareHours(p)
		}
		e.spread(&schedule)
	}
	storage := e.storage(summed)
	e.purchases(&budget)
	second := worth.Answer(e.form, r)
	lasting, paces := pace.Answer(e.form)
	r.Paces = paces
	if onlyPace && len(r.Errors) == 0 && e.form.OK() {
		r.Headlines, r.Summary = pace.Headline(lasting, paces)
	} else if summed {
		e.setHeadlines(second.Whole)
	}
	e.finishProposal()
	r.Proposal.Fields = append(r.Proposal.Fields, e.form.Fields(introKey)...)
	r.Sections = slices.Concat(machines, e.coefficientsSection(),
		[]result.Section{e.ratesSection()}, storage,
		[]result.Section{request, schedule, e.periods(summed), second.Section, budget, lasting},
		e.scalings())
	e.form.WarnUnread()
	e.form.Report(r, 0)
}

// reportRows puts the rows in the result. A blank row asks for nothing, so it lacks nothing.
func (e *evaluation) reportRows(blank bool) {
	r := &e.result
	r.Rows = make([]result.Row, len(e.rows))
	for i, row := range e.rows {
		r.Rows[i] = row.Row
		r.Rows[i].Machine, r.Rows[i].Group, r.Rows[i].Pool = e.places[i].index, e.places[i].group, -1
		if blank {
			r.Rows[i].Fields = withoutErrors(row.Fields)
			continue
		}
		row.form.Report(r, i)
		e.assume(row.assumptions...)
	}
}

func (e *evaluation) assume(assumptions ...string) {
	for _, assumption := range assumptions {
		e.result.Assumptions = phrase.AddOnce(e.result.Assumptions, assumption)
	}
}

// addUnshown keeps a figure for programs, and out of every view.
func (e *evaluation) addUnshown(figure result.Figure) {
	e.result.Unshown = append(e.result.Unshown, figure)
}

func withoutErrors(fields []result.Field) []result.Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Error = ""
	}
	return fields
}
