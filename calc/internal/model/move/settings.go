package move

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/model/plan"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// contingencyKey is for every machine, unless it names a pool or a machine.
const contingencyKey = "contingency"

// isPricing tells the settings that change what one machine's rows cost.
func isPricing(c *card.Card, key string) bool {
	name, local, _ := splitSetting(key)
	return name == "rate" || (name == contingencyKey && key != name) || c.Coefficient(local) != nil
}

func isExchange(name string) bool {
	return name == award.ExchangeKey || name == award.ExchangeUnitKey
}

// isOf reports whether a key is a setting of one of the plan's machines, whose card is c.
func (src *source) isOf(key string, machine int, c *card.Card) bool {
	name, _, named := splitSetting(key)
	switch {
	case name == "let" || name == "about" || strings.HasPrefix(key, result.HeadingKey):
		return false
	case named != "":
		return named == machineKey(src.result.Machines[machine])
	}
	own := []string{
		"site", "edition", "card", plan.MachineKey, "budget", "used", "round", award.UsageKey,
		award.ExchangeKey,
	}
	return machine == 0 && (slices.Contains(own, name) || isPricing(c, key))
}

func (src *source) hasOwnRates() bool {
	for key := range src.plan.Fields.All() {
		if name := scenario.Stem(key); name == "rate" && src.isOf(key, src.machine, src.card) {
			return true
		}
	}
	return false
}

// marginsAt gives the keys by which the source's own contingencies follow its rows to their
// new pools. Of two that meet in one, the larger holds. A machine of the plan keeps its own.
func (src *source) marginsAt(to destination) map[string]string {
	hasOwn := false
	for key := range src.plan.Fields.All() {
		name := scenario.Stem(key)
		hasOwn = hasOwn || name == contingencyKey && src.isOf(key, src.machine, src.card)
	}
	if !hasOwn || to.machine >= 0 {
		return nil
	}
	percents, texts := map[string]exact.Num{}, map[string]string{}
	for _, s := range src.shapes {
		if s.kind == unbilled || to.partitions[s.kind] == nil {
			continue
		}
		p := to.partitions[s.kind]
		key := contingencyKey + to.card.Suffix(p.Usual().Pool) + "@" + to.about.Site
		percents[key] = percents[key].Max(src.result.Pools[src.result.Rows[s.row].Pool].Percent)
		texts[key] = percents[key].String() + "%"
	}
	return texts
}

// pricingSettings are all that the destination needs to price some rows as the moved plan would.
func (src *source) pricingSettings(to destination, rows []scenario.Fields) scenario.Fields {
	texts := map[string]string{
		"site": to.about.Site, "edition": to.about.Edition,
		contingencyKey: src.plan.Get(contingencyKey),
	}
	for key, text := range src.plan.Fields.All() {
		local, _, _ := strings.Cut(key, "@")
		if to.machine >= 0 && src.isOf(key, to.machine, to.card) && isPricing(to.card, key) {
			texts[local] = text
		}
	}
	maps.Copy(texts, src.marginsAt(to))
	// Another value could refer to a row that is not among these.
	var addValues func(text string)
	addValues = func(text string) {
		for _, name := range typed.References(text) {
			if value, found := src.namedValue(name); found && texts[value.Field.Key] == "" {
				texts[value.Field.Key] = value.Field.Text
				addValues(value.Field.Text)
			}
		}
	}
	if len(src.result.Values) > 0 {
		for _, fields := range append(slices.Clip(rows), scenario.NewFields(texts)) {
			for _, text := range fields.All() {
				addValues(text)
			}
		}
	}
	return scenario.NewFields(texts)
}

// staysBehind tells the keys that do not survive the source's leaving the plan.
func (src *source) staysBehind(key string, to destination) bool {
	name := scenario.Stem(key)
	ofTheAward := []string{award.FromKey, award.UntilKey, award.AsOfKey, award.PacingKey, "renewal",
		award.ExchangeUnitKey}
	switch {
	case src.isOf(key, src.machine, src.card):
		return true
	case src.machine == 0 && to.card.Coefficient(key) != nil:
		return true
	case name == "timings" || strings.HasPrefix(name, "timings-"):
		// They were measured on the machine of their row.
		set := "timings" + strings.TrimPrefix(key, name)
		return src.isAlone() || slices.ContainsFunc(src.result.Scalings, func(s result.Scaling) bool {
			return s.Key == set && s.Row >= 0 && src.result.Rows[s.Row].Machine == src.machine
		})
	case key == result.UnitKey:
		return src.result.Proposal.Exchanged && !src.hasExchangeAt(to.about.Site)
	}
	return src.isAlone() && slices.Contains(ofTheAward, key)
}

// settingsAfter gives the plan's keys after a move, and the labels of those that are left behind.
func (src *source) settingsAfter(to destination) (settings scenario.Fields, left []string) {
	texts, labels, site := map[string]string{}, fieldLabels(src.result), to.about.Site
	margins := src.marginsAt(to)
	maps.Copy(texts, margins)
	for key, text := range src.plan.Fields.All() {
		name, local, _ := splitSetting(key)
		switch {
		case isComparisonKey(key):
		case !src.staysBehind(key, to):
			texts[key] = text
		case name == contingencyKey && len(margins) > 0:
		case isExchange(name) && src.staysCompared():
			texts[local+"@"+src.about.Site] = text
		case name != "edition" && !strings.HasPrefix(name, "timings-") && labels[key] != "":
			left = phrase.AddOnce(left, phrase.Quote(labels[key]))
		}
	}
	if key := award.ExchangeUnitKey + "@" + site; to.machine < 0 && src.hasExchangeAt(site) {
		texts[key] = cmp.Or(texts[key], src.usualSecondUnit(to.about))
	}
	if src.machine != 0 {
		if to.machine < 0 && !to.about.AnyMachine {
			texts["edition@"+site] = to.about.Edition
		}
		return scenario.NewFields(texts), left
	}
	// The destination is now the plan's own machine, whose keys need not name it.
	for key, text := range maps.Clone(texts) {
		name, local, named := splitSetting(key)
		if named == site && name != "let" && local != contingencyKey && texts[local] == "" {
			texts[local], texts[key] = text, ""
		}
	}
	texts["site"], texts["edition"] = site, to.about.Edition
	return scenario.NewFields(texts), left
}

// fieldLabels gives the form's words for each key.
func fieldLabels(r result.Result) map[string]string {
	labels := map[string]string{}
	for _, section := range r.Sections {
		for _, field := range section.Fields {
			labels[field.Key] = field.Label
		}
	}
	for _, field := range r.Proposal.Fields {
		labels[field.Key] = field.Label
	}
	return labels
}

// splitSetting parts "budget.gpu@lumi" into "budget", "budget.gpu" and "lumi".
func splitSetting(key string) (name, local, machine string) {
	local, machine, _ = strings.Cut(key, "@")
	return scenario.Stem(key), local, machine
}
