package page

import (
	"slices"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
)

// mostRecent is how many other centres fit beside the core models.
const mostRecent = 3

// listTabs gives the hosting centre's default, the core models, and then the user's recent
// centres and custom card.
func (p *page) listTabs() {
	if p.Start.Embedded {
		return
	}
	fixed := calc.CoreSites()
	if !slices.Contains(fixed, p.defaultSite()) {
		fixed = slices.Insert(fixed, 0, p.defaultSite())
	}
	if p.Tabs == nil && p.usesStorage() {
		// Those of earlier visits are the ones with a draft, since looking at a centre stores nothing.
		drafts := p.store.NewestDrafts()
		for i := len(drafts) - 1; i >= 0; i-- {
			p.noteRecent(drafts[i].Site(), fixed)
		}
	}
	p.noteRecent(p.draft.site, fixed)
	p.Tabs = nil
	// In the order of the alphabet, a tab stays where it is while the user goes between them.
	sites := slices.Concat(fixed, p.recent)
	slices.Sort(sites[len(fixed):])
	for i, site := range sites {
		if about, found := p.calc.About(site); found {
			tab := view.Tab{
				Site: site, Name: about.Name, Current: site == p.draft.site, Recent: i >= len(fixed),
			}
			p.Tabs = append(p.Tabs, tab)
		}
	}
	if custom := p.draftOf(customSite); custom != nil {
		name := custom.name
		// Its writer may have gone on to host it.
		if slices.ContainsFunc(p.Tabs, func(tab view.Tab) bool { return tab.Name == name }) {
			name = "Your card"
		}
		p.Tabs = append(p.Tabs, view.Tab{
			Site: customSite, Name: name, Current: custom == p.draft, Recent: true,
		})
	}
}

func (p *page) noteRecent(site string, fixed []string) {
	if site == "" || site == customSite || slices.Contains(fixed, site) {
		return
	}
	p.recent = append(slices.DeleteFunc(p.recent, func(other string) bool {
		return other == site
	}), site)
	p.recent = p.recent[max(0, len(p.recent)-mostRecent):]
}
