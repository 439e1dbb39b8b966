package page

import (
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

// sharedLink is the address to hand to somebody else. The single file has no site beside it from
// which they could get a hosted card, so there the link carries the plan's own. It has room for no
// other, and lacking says what follows from that.
func (p *page) sharedLink() (link, lacking string) {
	if !p.Start.Portable {
		return p.LinkTo(p.Scenario), ""
	}
	s := p.Scenario
	if own := &p.Result.About; own.Origin == result.Hosted {
		if text, err := p.calc.CardText(own.Site, own.Edition); err == nil {
			s = s.With("card", text)
		}
	}
	for m, machine := range p.Result.Machines {
		if m > 0 && machine.About.Origin == result.Hosted {
			lacking += " Its rows on " + machine.About.Name + " open only where that card is hosted."
		}
	}
	var compared []string
	for _, site := range calc.ComparedSites(s) {
		if about, _ := p.calc.About(site); about.Origin == result.Hosted {
			lacking += " Its comparison leaves out " + about.Name + ", whose card is only here."
		} else {
			compared = append(compared, site)
		}
	}
	if lacking != "" {
		s = p.calc.CompareWith(s, compared)
	}
	return p.LinkTo(s), lacking
}

// copyLink copies the open scenario's address. A page on a disk has none that a colleague could
// open, so it copies the fragment.
func (p *page) copyLink() {
	link, lacking := p.sharedLink()
	copied := "The link is copied."
	if strings.HasPrefix(link, "#") {
		copied = "The scenario is copied. A colleague can paste it into Import in any Corehours, " +
			"or after a Corehours address."
	}
	p.browser.Copy(link, "", func(ok bool) {
		if ok {
			p.toast(copied + lacking)
		} else {
			p.toast("The browser would not copy it. Copy it from the address bar by hand.")
		}
	})
}
