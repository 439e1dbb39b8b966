package page

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/scenario"
)

// change edits the open scenario, as one step of Undo, and reports whether it could. An edit
// accepts a damaged link as it stands.
func (p *page) change(next scenario.Scenario) bool {
	return p.changeWith(next, p.draft.origins.following(p.Scenario.Rows, next.Rows), "")
}

// changeWith is change for an edit that knows the origins of its fields. typing is the field that
// a keystroke changed, if any.
func (p *page) changeWith(next scenario.Scenario, origins origins, typing string) bool {
	if !p.fits(next) {
		return false
	}
	d := p.draft
	if next.Damaged() {
		d.caution = p.cautionAbout(next)
	}
	next.Faults, d.scenario.Faults = nil, nil
	from, before := d.scenario, d.origins
	edited := d.version
	edited.scenario, edited.origins, edited.own, edited.edited = next, origins, true, true
	if d.advance(edited, typing) || (d.own && len(origins) < len(before)) {
		p.autosave(from)
	}
	p.evaluate()
	p.updateAddress()
	return true
}

func (p *page) fits(s scenario.Scenario) bool {
	if s.Fits() {
		return true
	}
	p.toast("That would take the link past its limit of 1 MiB, so nothing was changed.")
	return false
}

// trustLink accepts a damaged link as it stands.
func (p *page) trustLink() {
	p.closeDialog()
	p.Scenario.Faults = nil
	p.change(p.Scenario)
	p.focusForm()
}

// cautionAbout is the notice that stays with a damaged link's scenario once it is edited.
func (p *page) cautionAbout(damaged scenario.Scenario) string {
	if len(damaged.Faults) == 1 && damaged.Faults[0].Key == "edition" {
		return fmt.Sprintf(
			"The link asked for rates that are not here. These are the rates of edition %s.",
			p.Result.About.Edition)
	}
	return "The link that opened this page was damaged. Check that every row and field is here."
}

// undoOrRedo takes one step through the history. Taking an edit back is an edit, but returning to
// a link is not.
func (p *page) undoOrRedo(back bool) {
	if p.crossesMove(back) {
		p.crossMove(back)
		return
	}
	d := p.draft
	from := d.scenario
	p.storeEdits()
	p.NewRow, p.Typing = -1, false
	switch moved, overEdit := d.step(back); {
	case !moved:
		return
	case overEdit:
		d.own = true
		p.autosave(from)
	case d.own:
		p.autosave(scenario.Scenario{})
	}
	p.evaluate()
	p.updateAddress()
}

func (p *page) evaluate() {
	d := p.draft
	last := p.Result
	p.Scenario, p.Result = d.scenario, p.calc.Evaluate(d.scenario)
	if p.Typing {
		p.keepEmptiedFields(&last)
	}
	p.Leftovers = d.origins.leftovers(p.Result.Rows)
	d.name = p.Result.About.Name
	p.CanUndo, p.CanRedo = len(d.past) > 0 || p.crossesMove(true), len(d.future) > 0 ||
		p.crossesMove(false)
	p.swapNotice(&p.cautionNotice, d.caution)
	if p.OpenRow >= len(d.scenario.Rows) {
		p.OpenRow = -1
	}
	p.turnToPlace(p.FirstRow)
	p.Renaming, p.Suggestions = view.Renaming{}, view.Suggestions{}
	p.listValues()
	p.followOpenRow()
	p.recompose()
}

// updateAddress writes the open scenario to the address bar, or tells the page around an embed.
func (p *page) updateAddress() {
	s, about := p.Scenario, p.Result.About
	p.browser.SetTitle(cmp.Or(s.Get(view.TitleKey), about.Title) + " · Corehours")
	switch {
	case p.Start.Embedded:
		var figures []host.Figure
		for _, f := range p.Result.Figures() {
			figures = append(figures, host.Figure{
				Name: f.Name, Exact: f.Value.String(), Text: f.Value.Short(), Unit: f.Unit.Plural,
			})
		}
		p.browser.Publish(p.LinkTo(s), figures)
	case s.Damaged():
		// The link stays as it came, since a new checksum would vouch for it.
		fragment := p.Start.Fragment
		p.browser.ReplaceAddress(func() string { return fragment })
	default:
		p.browser.ReplaceAddress(func() string {
			link := p.WithView(s).Link()
			if p.unstored != nil {
				if p.Showing == view.PlanView {
					p.unstored.link = link
				}
				p.storeEdits()
				// No draw follows this call, and storing may have had something to say.
				p.browser.After(0, func() {})
			}
			return link
		})
	}
}

// apply makes the change that a button carries.
func (p *page) apply(change string) {
	next := p.Scenario
	texts, _ := url.ParseQuery(change) // the view wrote it
	for key := range texts {
		next = next.With(key, texts.Get(key))
	}
	added := len(next.Rows) > len(p.Scenario.Rows)
	if p.change(next) && added {
		p.toast("Added to the plan as its last row.")
	}
}

// answer types the answer to a field's question into that field, as a step of its own for Undo.
func (p *page) answer(change string) {
	texts, _ := url.ParseQuery(change) // the view wrote it
	for key := range texts {
		p.draft.typing = ""
		p.Typed(key, texts.Get(key))
		p.draft.typing, p.Typing = "", false
		p.focusField(key)
	}
}

func (p *page) scale() {
	scaled, err := calc.ScaleUp(p.Scenario, p.Scale)
	if err != nil {
		p.ScaleProblem = err.Error()
		return
	}
	if p.change(scaled) {
		p.toast(fmt.Sprintf("Every row is multiplied by %s. Undo takes that back.",
			strings.TrimSpace(p.Scale)))
		p.Scale = ""
	}
}
