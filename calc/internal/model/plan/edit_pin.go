package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// Pin names a plan's site, and the edition of each card that does not travel with it.
// The card must be one that Card finds.
func (p *Planner) Pin(s scenario.Scenario) scenario.Scenario {
	own, _ := p.Card(s)
	s = p.Claim(s).With("site", own.About.Site)
	if own.About.Origin != result.Custom {
		s = s.With(editionKey, own.About.Edition)
	}
	return p.pinRenewal(p.pinMachines(s, own.About.Site))
}

// pinMachines names the editions of the machines that rows are on, and of no others.
func (p *Planner) pinMachines(s scenario.Scenario, own string) scenario.Scenario {
	editions := map[string]string{}
	for _, outline := range p.outlineRows(s) {
		key := editionKey + "@" + outline.on
		if _, done := editions[key]; done || outline.on == "" || outline.on == own {
			continue
		}
		entry, _ := p.catalog.Find(outline.on, "")
		editions[key] = s.Get(key)
		if !entry.About.AnyMachine {
			editions[key] = cmp.Or(s.Get(key), entry.About.Edition)
		}
	}
	s = withoutIdleEditions(s)
	for key, edition := range editions {
		s = s.With(key, edition)
	}
	return s
}

func withoutIdleEditions(s scenario.Scenario) scenario.Scenario {
	for key := range s.Fields.All() {
		id, isEdition := strings.CutPrefix(key, editionKey+"@")
		isOn := func(row scenario.Fields) bool { return machineID(row.Get(plankey.On)) == id }
		if isEdition && !slices.ContainsFunc(s.Rows, isOn) {
			s = s.With(key, "")
		}
	}
	return s
}

// pinRenewal writes the choice down in a plan that is dated, so that no edit of a row can change
// it.
func (p *Planner) pinRenewal(s scenario.Scenario) scenario.Scenario {
	own, _ := p.Card(s)
	taken := own.Card.Coefficient(renewalKey) != nil
	if taken || s.Get(renewalKey) != "" || s.Get(award.AsOfKey) == "" {
		return s
	}
	return s.With(renewalKey, yesOrNo(wasRenewal(s)))
}
