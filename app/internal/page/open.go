package page

import (
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// openLink gives an empty form, and the reason, for a link that names no usable calculator.
func (p *page) openLink(fragment string) {
	s := p.calc.Open("#" + fragment)
	var problems []result.Problem
	if !p.calc.Knows(s) {
		problems = p.calc.Evaluate(s).Errors
		s = p.usableInstead(s, problems)
	}
	p.openVersion(version{scenario: s})
	if p.Start.Embedded {
		p.Preset = view.Preset{Scenario: p.Scenario, Result: p.Result, Refusals: problems}
	}
}

// usableInstead gives the nearest form that a link can have, and the reason as its fault.
func (p *page) usableInstead(s scenario.Scenario, problems []result.Problem) scenario.Scenario {
	p.editorOf().rescue(s.Get("card"))
	usable := p.calc.Open("site=" + p.defaultSite() + "&nodes=")
	about, found := p.calc.About(s.Get("site"))
	if found && s.Get("card") == "" {
		usable = s.With("edition", about.Edition)
		if len(s.Rows) == 0 {
			usable = usable.InsertRow(0, scenario.Fields{})
		}
	}
	usable.Faults = nil
	switch edition := s.Get("edition"); {
	case s.Damaged():
		// Where the link is cut, that its site, edition or card is unknown is no news.
		usable.Faults = s.Faults
	case found && len(s.Rows) == 0 && edition != "" && strings.HasPrefix(about.Edition, edition):
		const cut = "This link is cut short inside its edition. Ask for the link again."
		usable.Faults = []scenario.Fault{{Key: "link", Message: cut, Fatal: true}}
	default:
		for _, problem := range problems {
			fault := scenario.Fault{Key: problem.Field, Message: problem.Message, Fatal: true}
			usable.Faults = append(usable.Faults, fault)
		}
	}
	return usable
}

// openVersion makes a whole scenario the open one, in the history of its own calculator.
func (p *page) openVersion(v version) {
	p.storeEdits()
	v.scenario = p.takeView(v.scenario)
	site := v.scenario.Get("site")
	if v.scenario.Get("card") != "" {
		site = customSite
	}
	d := p.readDraft(site)
	if v.origins == nil {
		v = p.recognise(v, d)
	}
	if d == nil {
		d = p.newDraft(site, v)
	}
	d.advance(v, "")
	p.draft = d
	p.forgetProposal()
	p.resetView()
	p.evaluate()
	p.listTabs()
}

// openWork opens a scenario that the user made, as a new entry in the browser's history, and
// reports whether it could. It becomes its calculator's draft unless it is an example, and the
// draft before it is kept under Saved.
func (p *page) openWork(s scenario.Scenario) bool {
	if !p.fits(s) {
		return false
	}
	p.navigateToWork(version{scenario: s, own: !s.Damaged() && !p.isExample(s)})
	return true
}

// navigateTo opens a version as a new entry in the browser's history. It stores nothing.
func (p *page) navigateTo(v version) {
	p.closeDialog()
	p.openVersion(v)
	p.browser.PushAddress(p.WithView(p.Scenario).Link())
	p.updateAddress()
}

// navigateToWork is navigateTo, and makes the version its calculator's draft if it is the user's.
func (p *page) navigateToWork(v version) {
	if p.navigateTo(v); v.own {
		p.autosave(scenario.Scenario{})
		p.storeEdits()
	}
}

// switchTo opens a calculator on the user's work there, or else on what it last showed, or else
// on its example.
func (p *page) switchTo(site string) {
	shown := p.Scenario
	d := p.readDraft(site)
	if d != nil {
		p.returnToWork(d)
	}
	switch {
	case d == p.draft && d.scenario.Equal(shown) && !shown.Damaged():
		p.closeDialog()
	case d != nil && !d.scenario.Damaged():
		p.navigateTo(d.version)
		p.pointToLink()
	case site != customSite:
		p.navigateTo(version{scenario: p.calc.Open("site=" + site)})
	}
}

// pointToLink says where a link went, when the user's own draft has taken its place.
func (p *page) pointToLink() {
	d := p.draft
	if !d.own || d.edited || len(d.past) == 0 {
		return
	}
	if before := d.past[len(d.past)-1]; !before.own && !p.isExample(before.scenario) {
		p.toast("This is your draft. Undo brings back the link that you opened.")
	}
}
