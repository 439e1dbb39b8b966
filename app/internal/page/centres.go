package page

import (
	"slices"
	"sort"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

// listCentres offers the other machines. It reads every card, so it waits until a list of them
// shows.
func (p *page) listCentres() {
	compared := calc.ComparedSites(p.Scenario)
	p.Centres = nil
	if p.Start.Embedded || p.Showing != view.CompareView && p.OpenRow < 0 &&
		!p.Folds[view.MoreFields] {
		return
	}
	if p.centres == nil {
		p.centres = p.calc.Centres()
		sort.Slice(p.centres, func(i, j int) bool {
			return strings.ToLower(p.centres[i].Name) < strings.ToLower(p.centres[j].Name)
		})
	}
	for _, about := range p.centres {
		own := about.Site == p.Result.About.Site && p.Result.About.Origin != result.Custom &&
			len(p.Result.Machines) == 1
		if chosen := slices.Contains(compared, about.Site); !own && (chosen || !about.Retired) {
			p.Centres = append(p.Centres,
				view.Centre{Site: about.Site, Name: about.Name, Chosen: chosen})
		}
	}
}

// toggleCentre adds a centre to the comparison, or takes it off.
func (p *page) toggleCentre(site string) {
	sites := calc.ComparedSites(p.Scenario)
	if at := slices.Index(sites, site); at >= 0 {
		sites = slices.Delete(sites, at, at+1)
	} else {
		sites = append(sites, site)
	}
	p.change(p.calc.CompareWith(p.Scenario, sites))
}
