package page

import (
	"cmp"
	"slices"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func (p *page) openExample(index int) {
	examples := p.Result.About.Examples
	if index >= len(examples) {
		return
	}
	if example := scenario.Parse("#" + examples[index].Link).Under(p.Scenario); p.fits(example) {
		p.navigateTo(version{scenario: example})
		p.showAnswerOfExample()
		p.toast("This is an example. Undo brings your scenario back.")
	}
}

// openShowcase opens a made-up request, on whichever calculator it names.
func (p *page) openShowcase(index int) {
	examples := calc.Showcase()
	if index < 0 || index >= len(examples) {
		return
	}
	p.navigateTo(version{scenario: p.calc.Open(examples[index].Link)})
	p.showAnswerOfExample()
	p.toast("This is an example. Back returns to where you were.")
}

// startEmpty opens the calculator with one empty row, so that no part of an example is left to
// reach an answer. Only the name of a machine that has no card stays.
func (p *page) startEmpty() {
	empty := scenario.Scenario{}.Under(p.Scenario).InsertRow(0, scenario.Fields{})
	if p.Result.About.AnyMachine && !p.isExample(p.Scenario) {
		empty = empty.With(calc.MachineKey, p.Scenario.Get(calc.MachineKey))
	}
	if !p.fits(empty) {
		return
	}
	p.navigateTo(version{scenario: empty})
	p.toast("Everything is cleared. Back returns to what was here.")
	p.focusForm()
}

// showAnswerOfExample leads to the part of the page that answers an example's question, such as
// what a budget buys.
func (p *page) showAnswerOfExample() {
	name, fold := p.Question()
	if p.Showing == view.PlanView {
		p.showView(name)
	}
	p.browser.Focus(cmp.Or(fold, view.ButtonID("view", p.Showing)))
}

// aboutOf describes a scenario's calculator without pricing its rows.
func (p *page) aboutOf(s scenario.Scenario) result.About {
	about, found := p.calc.About(s.Get("site"))
	if found && s.Get("card") == "" && about.Edition == s.Get("edition") {
		return about
	}
	return p.calc.Evaluate(scenario.Scenario{}.Under(s)).About
}

// anyExample reports whether one of a calculator's examples, or of the whole requests, passes a test.
func (p *page) anyExample(of scenario.Scenario, test func(example scenario.Scenario) bool) bool {
	for _, example := range slices.Concat(p.aboutOf(of).Examples, calc.Showcase()) {
		if test(scenario.Parse("#" + example.Link)) {
			return true
		}
	}
	return false
}

// isExample reports whether a scenario is one of its calculator's examples, untouched. A custom
// card is always somebody's work.
func (p *page) isExample(s scenario.Scenario) bool {
	return s.Get("card") == "" && p.anyExample(s, func(example scenario.Scenario) bool {
		return example.Get("site") == s.Get("site") && p.calc.Open(example.Plain()).Under(s).Equal(s)
	})
}
