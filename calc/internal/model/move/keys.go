package move

import (
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// ListKey holds the centres to compare, and FromKey the machine whose rows are compared.
// The other keys end in a full stop and a site.
const (
	ListKey     = "compare"
	FromKey     = "compare-from"
	cpuKey      = "compare-cpu."
	gpuKey      = "compare-gpu."
	storageKey  = "compare-storage."
	speedKey    = "compare-speed."
	gpuSpeedKey = "compare-gpu-speed."
	editionKey  = "compare-edition."
)

const mostCentres = 50

func partitionKey(k kind, site string) string {
	return [kinds]string{cpuKey, gpuKey, storageKey}[k] + site
}

func isComparisonKey(key string) bool {
	name, _, _ := strings.Cut(key, ".")
	bySite := []string{cpuKey, gpuKey, storageKey, speedKey, gpuSpeedKey, editionKey}
	return key == ListKey || key == FromKey || slices.Contains(bySite, name+".")
}

// Sites reads the list of centres, each once.
func Sites(list string) (sites []string) {
	parts := func(r rune) bool { return strings.ContainsRune(",; ", r) }
	for _, site := range strings.FieldsFunc(typed.Normal(list), parts) {
		if sites = phrase.AddOnce(sites, site); len(sites) > mostCentres {
			break
		}
	}
	return sites
}

// compares is false where a card's own coefficient has the comparison's key.
func (m *Mover) compares(s scenario.Scenario) bool {
	home, err := m.centreOf(s)
	return err == nil && home.card.Coefficient(ListKey) == nil
}

// Split parts a scenario's keys into the plan's and the comparison's.
func (m *Mover) Split(s scenario.Scenario) (own scenario.Scenario, comparison scenario.Fields) {
	own = s
	for key, text := range s.Fields.All() {
		if isComparisonKey(key) || m.isExchangeElsewhere(s, key) {
			own.Fields, comparison = own.Fields.With(key, ""), comparison.With(key, text)
		}
	}
	if !m.compares(s) {
		return s, scenario.Fields{}
	}
	return own, comparison
}

// isExchangeElsewhere tells the second unit of a centre that none of a plan's rows is on.
func (m *Mover) isExchangeElsewhere(s scenario.Scenario, key string) bool {
	name, _, site := splitSetting(key)
	if !isExchange(name) || site == "" || site == typed.Normal(s.Get("site")) {
		return false
	}
	_, err := m.find(site, "")
	isThere := func(row scenario.Fields) bool { return typed.Normal(row.Get(plankey.On)) == site }
	return err == nil && !slices.ContainsFunc(s.Rows, isThere)
}

// CompareWith sets the list of centres, and forgets the editions of those that leave it.
func (m *Mover) CompareWith(s scenario.Scenario, sites []string) scenario.Scenario {
	for _, site := range Sites(s.Get(ListKey)) {
		if !slices.Contains(sites, site) {
			s = s.With(editionKey+site, "")
		}
	}
	return m.Pin(s.With(ListKey, strings.Join(sites, ",")))
}

// Pin names the edition of each centre that a plan is compared with.
func (m *Mover) Pin(s scenario.Scenario) scenario.Scenario {
	if !m.compares(s) {
		return s
	}
	for _, site := range Sites(s.Get(ListKey)) {
		if c, err := m.find(site, ""); err == nil && s.Get(editionKey+site) == "" {
			s = s.With(editionKey+site, c.about.Edition)
		}
	}
	return s
}

func (src *source) isCompared() bool {
	return len(Sites(src.plan.Get(ListKey))) > 0 && src.card.Coefficient(ListKey) == nil
}

// staysCompared reports whether the source will be on the comparison's list after a move.
// A card that travels in the link has no site that another link could name.
func (src *source) staysCompared() bool {
	return src.isCompared() && src.about.Origin != result.Custom && !src.about.AnyMachine
}

// compareFromThere gives a moved plan its comparison as seen from the destination: the source joins
// the list, and every speed is relative to the destination.
func (src *source) compareFromThere(settings scenario.Fields, to destination) scenario.Fields {
	if !src.isCompared() || to.card.Coefficient(ListKey) != nil {
		return settings
	}
	old, home, one := src.plan.Fields, src.about.Site, factorOf(exact.Int(1))
	sites := slices.DeleteFunc(Sites(old.Get(ListKey)), func(site string) bool {
		return site == to.about.Site || site == home
	})
	texts := maps.Collect(settings.All())
	relate := func(site string, cpu, gpu factor) {
		cpu, gpu = cpu.over(to.speeds[onCPUs]), gpu.over(to.speeds[onGPUs])
		if !cpu.isOne() {
			texts[speedKey+site] = cpu.String()
		}
		if !gpu.value().Equal(cpu.value()) {
			texts[gpuSpeedKey+site] = gpu.String()
		}
	}
	for _, site := range sites {
		for k := range unbilled {
			texts[partitionKey(k, site)] = old.Get(partitionKey(k, site))
		}
		texts[editionKey+site] = old.Get(editionKey + site)
		cpu := factorOr(old.Get(speedKey+site), one)
		relate(site, cpu, factorOr(old.Get(gpuSpeedKey+site), cpu))
	}
	if src.staysCompared() {
		sites = slices.Insert(sites, 0, home)
		texts[editionKey+home] = src.about.Edition
		relate(home, one, one)
		for _, s := range slices.Backward(src.shapes) {
			isOwn := func(p *card.Partition) bool { return p.ID == s.job.Partition }
			if slices.ContainsFunc(partitionsFor(src.card, s.kind), isOwn) {
				texts[partitionKey(s.kind, home)] = s.job.Partition
			}
		}
	}
	if src.machine != 0 && to.machine != 0 {
		texts[FromKey] = to.about.Site
	}
	texts[ListKey] = strings.Join(sites, ",")
	return scenario.NewFields(texts)
}
