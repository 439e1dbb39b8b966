package page

import "github.com/corehours/corehours/calc/scenario"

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

// readDraft gives a calculator's draft with its stored work, which another tab may have
// changed, or nil if there is neither.
func (p *page) readDraft(site string) *draft {
	d := p.drafts[site]
	if !p.usesStorage() {
		return d
	}
	p.storeEdits()
	stored := p.store.Draft(site)
	if d != nil && (d.refused || stored.Link == d.workLink) {
		return d
	}
	s, usable := p.workAt(stored.Link)
	work := version{scenario: s, own: true, origins: parseOrigins(stored.Origins)}
	if !usable {
		if d != nil {
			d.work, d.workLink = version{}, ""
		}
		return d
	}
	if d == nil {
		d = p.newDraft(site, work)
	}
	d.work, d.workLink = work, stored.Link
	return d
}

// workAt opens a stored link, and reports whether it is work that can be gone on with.
func (p *page) workAt(link string) (work scenario.Scenario, usable bool) {
	if link == "" {
		return work, false
	}
	work = p.calc.Open(link)
	return work, !work.Damaged() && p.calc.Knows(work) && !p.isExample(work)
}

// lastLink gives what the bare address opens: the draft that was edited last, or "" for the
// default calculator's example.
func (p *page) lastLink() string {
	link, err := p.store.Last()
	if err != nil {
		p.notify(err.Error())
	}
	if link == "" {
		return ""
	}
	switch s := p.calc.Open(link); {
	case !p.calc.Knows(s):
		p.notify("Your last draft needs a rate card that is not here. It is kept under Saved.")
		return ""
	case p.Start.Default != "" && p.isExample(s):
		// The first release stored whatever was open.
		return ""
	}
	return link
}

// findWork gives the newest of the user's own versions that is a scenario, or nil.
func (d *draft) findWork(s scenario.Scenario) (found *version) {
	for _, versions := range [][]version{d.future, d.past, {d.work, d.version}} {
		for i := range versions {
			if versions[i].own && versions[i].scenario.Equal(s) {
				found = &versions[i]
			}
		}
	}
	return found
}
