package view

import (
	"cmp"
	"fmt"

	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/calc/result"
)

// calculators describes the plan's own and, after it, the other machines that rows run on.
func (s *State) calculators() []*result.About {
	all := []*result.About{&s.Result.About}
	for m := 1; m < len(s.Result.Machines); m++ {
		all = append(all, &s.Result.Machines[m].About)
	}
	return all
}

func (s *State) sources(heading string) *node {
	all, calculators := div(""), s.calculators()
	for _, about := range calculators {
		title := "Source"
		if len(calculators) > 1 {
			title = "Source for " + about.Name
		}
		all.Add(headed(heading, title, s.sourcesOf(about), len(about.Sources) > 0))
	}
	return all
}

func (s *State) sourcesOf(about *result.About) *node {
	list := el("ul", "sources")
	for _, source := range about.Sources {
		date := words("span", "date", fmt.Sprintf("(%s)", cmp.Or(source.Date, "undated")))
		list.Add(el("li", "", externalLink("", source.Title, source.URL), markup.Text(" "), date,
			words("span", "remarks", " "+source.Note)))
	}
	var cautions []string
	if about.RatesFrom.SecondHand() {
		cautions = append(cautions, about.Provenance())
	} else if about.RatesFrom != "" {
		list.Add(words("li", "", about.Provenance()))
	}
	if about.Retired {
		cautions = append(cautions, "This machine is retired.")
	}
	if about.IsOutdated(s.Start.Today) {
		cautions = append(cautions, "The source is more than a year old, and the rules may have changed.")
	}
	return div("", list, bullets("cautions", cautions))
}

// rules has a fold for each machine's.
func (s *State) rules() []*node {
	var folds []*node
	_, terms := s.mainSteps()
	calculators := s.calculators()
	for m, about := range calculators {
		var lines []string
		if m > 0 {
			terms = about.Terms
		}
		for _, term := range terms {
			lines = append(lines, term.String())
		}
		lines = append(lines, about.Rules...)
		heading := "The centre’s rules"
		switch {
		case len(calculators) > 1:
			heading = "How " + about.Name + " is counted"
		case about.AnyMachine:
			heading = "How it is counted"
		}
		id, list := "rules-"+itoa(m), func() []*node { return []*node{bullets("notes", lines)} }
		if len(lines) > 0 {
			folds = append(folds, s.fold(id, heading, s.Folds[id], list))
		}
	}
	return folds
}
