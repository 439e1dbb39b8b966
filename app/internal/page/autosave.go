package page

import (
	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/calc/scenario"
)

const (
	fullNotice = "This browser’s storage is full, so your edits are not being kept on this device. " +
		"Copy the link to keep them, or delete something under Saved."
	blockedNotice = "This browser blocks storage here, " +
		"so your edits are not being kept on this device. " +
		"Copy the link to keep them."
)

// An unstoredEdit is work on its way to storage. It waits for a pause in the typing, as the
// address does.
type unstoredEdit struct {
	draft *draft
	// from is the scenario that the work supersedes. It has no rows if the work supersedes none.
	from scenario.Scenario
	to   version
	link string // of to, if it is at hand, since a long plan's is slow to write
}

// usesStorage is false in an embed, and while the site's builder draws the page.
func (p *page) usesStorage() bool { return p.browser != nil && !p.Start.Embedded }

// autosave makes the open scenario its calculator's draft, in place of the one that it was edited
// from. Nothing else writes a draft, so looking at a link or an example changes nothing stored.
func (p *page) autosave(from scenario.Scenario) {
	if !p.usesStorage() {
		return
	}
	if p.unstored == nil {
		p.unstored = &unstoredEdit{draft: p.draft, from: from}
	}
	p.unstored.to = version{scenario: p.draft.scenario, own: true, origins: p.draft.origins}
}

// storeEdits writes what autosave has left waiting. It comes before anything that opens another
// scenario or reads a draft.
func (p *page) storeEdits() {
	if p.unstored == nil {
		return
	}
	edit, d, link := p.unstored, p.unstored.draft, p.unstored.link
	p.unstored = nil
	if link == "" {
		link = edit.to.scenario.Link()
	}
	before := p.supersededLink(edit)
	entry := store.Entry{
		Name: d.name, Saved: p.browser.Now(), Link: link, Origins: edit.to.origins.String(),
	}
	replaced, err := p.store.StoreDraft(d.site, entry, before)
	d.work, d.workLink, d.refused = edit.to, link, err != nil
	if err != nil {
		d.workLink = before
	}
	if replaced && p.Toast == "" {
		p.toast("This is now your draft. The one before it is under Saved.")
	}
	p.reportStorage(err)
}

// retryRefused stores the work that full storage refused, now that there may be room.
func (p *page) retryRefused() {
	for _, d := range p.drafts {
		if d.refused && d != p.draft {
			p.storeAgain(d)
		}
	}
	// The open calculator's comes last, so that it is the last draft.
	if p.draft.refused {
		p.storeAgain(p.draft)
	}
}

func (p *page) storeAgain(d *draft) {
	p.unstored = &unstoredEdit{draft: d, from: d.work.scenario, to: d.work}
	p.storeEdits()
}

// supersededLink gives the stored link that an edit may overwrite.
func (p *page) supersededLink(edit *unstoredEdit) string {
	d := edit.draft
	if edit.from.Equal(d.work.scenario) && len(d.work.scenario.Rows) > 0 {
		return d.workLink
	}
	if stored := p.store.Draft(d.site).Link; stored != "" && p.isExample(p.calc.Open(stored)) {
		return stored
	}
	return edit.from.Link()
}

// reportStorage takes the outcome of storing something unasked. A failure is said once, until
// storage works again.
func (p *page) reportStorage(err error) {
	notice := ""
	if err == nil {
		p.askToPersist()
	} else if _, blocked := p.store.Storage.Keys(); blocked != nil {
		notice = blockedNotice
	} else {
		notice = fullNotice
	}
	p.swapNotice(&p.storageNotice, notice)
}

// askToPersist waits until there is something to lose, since a browser may put the question to
// the user.
func (p *page) askToPersist() {
	if !p.askedToPersist {
		p.askedToPersist = true
		p.store.Storage.Persist()
	}
}
