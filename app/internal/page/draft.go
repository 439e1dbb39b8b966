package page

import (
	"cmp"
	"fmt"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/scenario"
)

// customSite stands for whichever custom card is open. No card can have it as its id.
const customSite = "*"

// A draft is one calculator's scenario, with its history.
type draft struct {
	site, name string
	history
	// work is the newest version that the user made here, and has no rows if there is none.
	// workLink is how it is stored. If storage refused it, that is the link of the work before.
	work     version
	workLink string
	refused  bool
}

func (p *page) newDraft(site string, first version) *draft {
	d := &draft{site: site, history: history{version: first}}
	if site == customSite {
		d.name = p.aboutOf(first.scenario).Name
	}
	p.drafts[site] = d
	return d
}

// draftOf gives a calculator's draft from this visit or an earlier one, or nil.
// Unless it is the open one, it stands at the user's newest work, whatever link was looked at
// since.
func (p *page) draftOf(site string) *draft {
	d := p.readDraft(site)
	if d != nil && d != p.draft {
		p.returnToWork(d)
	}
	return d
}

func (p *page) returnToWork(d *draft) {
	switch {
	case len(d.work.scenario.Rows) > 0 && !p.isExample(d.work.scenario):
		d.advance(d.work, "")
	case d.scenario.Damaged():
		d.step(true)
	}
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

// announce tells the address bar, or the page around an embed, about the open scenario.
func (p *page) announce() {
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
		p.browser.Publish(p.Link(), figures)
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

func (p *page) fits(s scenario.Scenario) bool {
	if s.Fits() {
		return true
	}
	p.say("That would take the link past its limit of 1 MiB, so nothing was changed.")
	return false
}

// change edits the open scenario, and reports whether it could. An edit accepts a damaged link
// as it stands. typing is the field that a keystroke changed, if any.
func (p *page) change(next scenario.Scenario, typing string) bool {
	return p.changeWith(next, p.draft.origins.following(p.Scenario.Rows, next.Rows), typing)
}

// changeWith is change for an edit that knows the origins of its fields.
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
	p.announce()
	return true
}

// trustLink accepts a damaged link as it stands.
func (p *page) trustLink() {
	p.closeDialog()
	p.Scenario.Faults = nil
	p.change(p.Scenario, "")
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
	p.announce()
}
