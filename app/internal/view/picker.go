package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/result"
)

// SearchField is the name of the picker's search box.
const SearchField = "ui-search"

const anyMachineOffer, ownCardOffer, siteOffer = "ui-any-machine", "ui-own-card", "ui-site-"

// Picker is the searchable list of calculators.
type Picker struct {
	Query string
	Sites []result.About // those that match
}

func (*Picker) title() string { return "Choose a centre" }

// Controls names the search box and each offer under it, in their order.
func (p *Picker) Controls() []string {
	names := []string{SearchField}
	for _, about := range p.Sites {
		names = append(names, siteOffer+about.Site)
	}
	if p.isSearching() {
		names = append(names, anyMachineOffer, ownCardOffer)
	}
	return names
}

func (p *Picker) isSearching() bool { return strings.TrimSpace(p.Query) != "" }

func (p *Picker) body(s *State) []*node {
	list := el("ul", "sites")
	for _, about := range p.Sites {
		list.Add(offer(siteOffer+about.Site, "site", about.Site,
			el("span", "site-name", words("b", "", about.Name), words("span", "", whereabouts(about))),
			words("span", "aside", strings.Join(slices.Concat(about.GPUs, about.Programmes), " · ")),
			el("span", "site-rates", ratesFrom(about), words("span", "aside", s.dateOf(about)))))
	}
	found := count(len(p.Sites), "calculator", "calculators")
	if len(p.Sites) == 0 {
		found = "No centre matches, and you need no card to plan for it."
	}
	if p.isSearching() {
		both := func(title, sentence string) *node {
			return el("span", "site-name site-offer", words("b", "", title),
				words("span", "", sentence))
		}
		list.Add(
			offer(anyMachineOffer, "any-machine", "",
				both(fmt.Sprintf("Plan for “%s”", strings.TrimSpace(p.Query)),
					"Any machine: count its core-hours, GPU-hours or node-hours.")),
			offer(ownCardOffer, "dialog", "editor", both("Make a rate card for it",
				"Fill in a short form, to price jobs by its own rules.")))
	}
	search := result.Field{Key: SearchField,
		Label: "Search by machine, centre, country, maker, GPU or programme",
		Text:  p.Query, Kind: result.Words}
	return []*node{
		div("search", field(search, fieldOptions{}).Flag("data-arrows", true),
			button("", "Your own centre…", "dialog", "editor")),
		words("p", "intro", found).Set("role", "status"), list.Flag("data-arrows", true),
	}
}

func offer(name, action, arg string, content ...*node) *node {
	return el("li", "", button("", "", action, arg).Set("name", name).Set("id",
		FieldID(name)).Add(content...))
}

func whereabouts(about result.About) string {
	if about.Centre == "" || strings.Contains(about.Centre, about.Country) {
		return cmp.Or(about.Centre, about.Country)
	}
	return about.Centre + ", " + about.Country
}

func ratesFrom(about result.About) *node {
	switch about.RatesFrom {
	case result.FromCentre:
		return words("span", "", "The centre’s own rates")
	case result.FromThirdParty:
		return words("span", "warning", "Second-hand rates")
	case result.FromBoth:
		return words("span", "warning", "Some rates second-hand")
	}
	return nil
}

func (s *State) dateOf(about result.About) string {
	switch {
	case about.Retired:
		return "retired"
	case len(about.Sources) == 0:
		return ""
	case about.IsOutdated(s.Start.Today):
		return fmt.Sprintf("%s, over a year old", about.Sources[0].Date)
	}
	return cmp.Or(about.Sources[0].Date, "undated")
}
