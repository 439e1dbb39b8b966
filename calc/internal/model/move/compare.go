package move

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// SectionID names the comparison among a result's sections.
const SectionID = "centres"

// Compare adds the section "Which centre?" to r, which answers the plan that Split gave. Nothing
// is looked up or priced unless the comparison's keys name a centre.
func (m *Mover) Compare(r *result.Result, own scenario.Scenario, keys scenario.Fields) {
	if !m.compares(own) || len(r.Machines) == 0 {
		return
	}
	f, whole := form.New(keys), m.planner.Claim(own)
	for key, text := range keys.All() {
		whole.Fields = whole.Fields.With(key, text)
	}
	sites := Sites(f.Words(form.Spec{Key: ListKey, Label: "Centres", Example: "lumi, perlmutter"}))
	section := result.Section{ID: SectionID, Group: result.TheRequest, Title: "Which centre?",
		Intro: "Choose other centres to see this plan in their units, and to move it there."}
	src, err := m.source(f, whole, *r)
	switch {
	case len(sites) > mostCentres:
		f.Fail(ListKey, result.PastLimit,
			fmt.Sprintf("The list is past the limit of %d centres. Shorten it.", mostCentres))
	case len(sites) > 0 && err == nil && f.OK():
		src.readRows(len(sites))
		f.Names = src.namedValues(func(name string) (typed.Quantity, error) {
			return typed.Quantity{}, fmt.Errorf("%s is no named value. Write the number in its place.",
				phrase.Quote(name))
		})
		src.compare(&section, f, m.readDestinations(f, src, sites))
	}
	section.Fields = f.Fields()
	// The settings of a centre that is off the list wait there, unread, for its return.
	f.Report(r, 0)
	later := slices.IndexFunc(r.Sections,
		func(s result.Section) bool { return s.Group > section.Group })
	if later < 0 {
		later = len(r.Sections)
	}
	r.Sections = slices.Insert(r.Sections, later, section)
}

// readDestinations leaves out the source, and each centre whose name or settings are in error.
func (m *Mover) readDestinations(f *form.Form, src *source, sites []string) (all []destination) {
	for _, site := range sites {
		to, err := m.destination(src, site)
		latest, unknown := m.find(site, "")
		switch {
		case err != nil && unknown != nil:
			f.Fail(ListKey, result.NoSuchChoice, unknown.Error())
		case unknown == nil && src.isAt(latest):
		case err != nil:
			f.Words(form.Spec{Key: editionKey + site, Label: editionLabel(latest.about)})
			f.Fail(editionKey+site, result.NoSuchChoice, err.Error())
		default:
			if src.readChoices(f, &to); f.OK(to.keys...) {
				all = append(all, to)
			}
		}
	}
	return all
}

func (src *source) compare(section *result.Section, f *form.Form, destinations []destination) {
	if len(src.shapes) == 0 {
		section.Findings = []string{"The plan has no total yet, so there is nothing to compare."}
		return
	}
	c, places := newComparison(src, section), []placement{src.atHome()}
	c.add(f, places[0])
	assumed := false
	for _, to := range destinations {
		at, about := src.place(to), to.about
		places = append(places, at)
		c.add(f, at)
		if about.Newer != "" {
			c.say(about.Name, "",
				fmt.Sprintf("These are the rates of edition %s. Edition %s is newer.",
					about.Edition, about.Newer), "")
		}
		for _, note := range src.changes(at) {
			c.say(about.Name, "", note, "")
		}
		assumed = assumed || !f.Has(speedKey+about.Site)
	}
	section.Notes = append(src.notes(assumed), c.assume(places)...)
	if !f.OK() {
		section.Notes = append(section.Notes,
			"A centre whose name or settings are in error is left out.")
	}
	section.Tables = c.tables()
}

// notes say how far the tables can be compared. They are exported, so they give no advice.
func (src *source) notes(speedAssumed bool) []string {
	notes := []string{
		"Each charge is in its centre’s own unit, so a smaller number is not a cheaper plan.",
		"A job asks for the same number of cores or GPUs at every centre. " +
			"What a centre assigns beyond them is paid for and idle.",
	}
	if !src.isAlone() {
		notes = slices.Insert(notes, 0,
			fmt.Sprintf("These are the plan’s rows on %s, and no others.", src.about.Name))
	}
	speed := "Where no speed is given, jobs are assumed to run as fast as at " + src.about.Name
	if src.has(onGPUs) {
		notes = append(notes, "An hour on one model of GPU need not do the work of an hour on another.",
			"The core-hours of GPU jobs cannot be compared: "+
				"unless a job names its cores, it holds from one core of each node to all of them.")
		speed += ", even on another model of GPU"
	}
	if speedAssumed {
		notes = append(notes, speed+".")
	}
	return notes
}
