// Package page is the calculator's behaviour. It turns what the user does into
// changes of one scenario, has calc evaluate it, and hands the result to the views.
package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

type page struct {
	view.State
	browser host.Browser
	calc    *calc.Calculator
	store   store.Store

	// drafts holds each calculator's scenario, so that switching loses nothing.
	drafts map[string]*draft
	draft  *draft
	editor *editor // outlives its dialog, so that a half-written card is kept
	toasts int

	rename rename   // of the name that is being typed
	recent []string // sites, oldest first

	unstored       *unstoredEdit
	askedToPersist bool
	deletions      []deletion
	// These are among Notices unless they were dismissed. See swapNotice.
	storageNotice, cautionNotice string
	lastAction                   string

	centres    []result.About // every one with a card, once the comparison has asked
	relocation *relocation

	headerWork  pending
	headerStale bool // the worker has yet to answer for the open row
	composing   composing
}

// New makes the calculator page.
func New() host.Page { return newPage() }

func newPage() *page {
	return &page{calc: calc.New(), drafts: map[string]*draft{}}
}

// Prerender draws a site's worked example, for the page to show before the wasm has loaded.
func Prerender(site string, embedded bool) *markup.Node {
	p := newPage()
	p.Start.Embedded = embedded
	p.openLink("site=" + site)
	return p.View()
}

func (p *page) Open(b host.Browser, start host.Start) {
	p.browser, p.Start = b, start
	p.store = store.Store{Storage: b.Storage(), NewID: b.NewID}
	p.Notices = slices.Clone(start.Faults)
	for _, card := range start.Cards {
		if err := p.calc.Host(card.Text); err != nil {
			p.notify(fmt.Sprintf("This site’s rate card %s is refused. %v", card.File, err))
		}
	}
	_, defaultFound := p.calc.About(p.defaultSite())
	if !defaultFound {
		p.notify(fmt.Sprintf("This site’s default calculator, “%s”, is not among its cards.",
			start.Default))
		p.Start.Default = ""
	}
	listUnread := len(start.Faults) > 0 && len(start.Cards) == 0 && start.Default == ""
	if start.Embedded && start.Fragment == "" && (!defaultFound || listUnread) {
		// The embed is of the centre's own default, for which no other calculator will do.
		start.Fragment = "site=" + start.Default
	}
	p.Navigated(start.Fragment)
}

func (p *page) defaultSite() string { return cmp.Or(p.Start.Default, calc.CoreSites()[0]) }

func (p *page) View() *markup.Node { return p.Draw() }

func (p *page) Navigated(fragment string) {
	p.storeEdits()
	if fragment == "" && p.usesStorage() {
		fragment = p.lastLink()
	}
	p.Start.Fragment = fragment
	p.closeDialog()
	p.openLink(cmp.Or(fragment, "site="+p.defaultSite()))
	p.updateAddress()
}

func (p *page) Changed(status host.Status) {
	p.Status = status
	if saved, open := p.Dialog.(*savedDialog); open {
		saved.refresh()
	}
}
