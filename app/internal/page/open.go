package page

import (
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// load opens a link. One that names no usable calculator gives an empty form and the reason.
func (p *page) load(fragment string) {
	s := p.calc.Open("#" + fragment)
	var problems []result.Problem
	if !p.calc.Knows(s) {
		problems = p.calc.Evaluate(s).Errors
		s = p.usableInstead(s, problems)
	}
	p.adopt(version{scenario: s})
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

// adopt makes a whole scenario the open one, in the history of its own calculator.
func (p *page) adopt(v version) {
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
	p.show(d)
}

func (p *page) show(d *draft) {
	p.draft = d
	p.forgetProposal()
	p.resetView()
	p.evaluate()
	p.listTabs()
}

// visit opens a scenario that the user made, as a new entry in the browser's history, and reports
// whether it could. It becomes its calculator's draft unless it is an example, and the draft
// before it is kept under Saved.
func (p *page) visit(s scenario.Scenario) bool {
	if !p.fits(s) {
		return false
	}
	p.push(version{scenario: s, own: !s.Damaged() && !p.isExample(s)}, true)
	return true
}

// push opens a version as a new entry in the browser's history.
func (p *page) push(v version, made bool) {
	p.closeDialog()
	p.adopt(v)
	p.browser.PushAddress(p.WithView(p.Scenario).Link())
	if made && v.own {
		p.autosave(scenario.Scenario{})
	}
	p.announce()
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
		p.push(d.version, false)
		p.pointToLink()
	case site != customSite:
		p.push(version{scenario: p.calc.Open("site=" + site)}, false)
	}
}

// pointToLink says where a link went, when the user's own draft has taken its place.
func (p *page) pointToLink() {
	d := p.draft
	if !d.own || d.edited || len(d.past) == 0 {
		return
	}
	if before := d.past[len(d.past)-1]; !before.own && !p.isExample(before.scenario) {
		p.say("This is your draft. Undo brings back the link that you opened.")
	}
}
