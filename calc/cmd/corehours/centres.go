package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

// compare prices a plan at the centres that --site or the link names, or else at every one in
// service.
func compare(t *terminal, args []string) error {
	flags := newFlags()
	var sites []string
	flags.Func("site", "", func(list string) error {
		sites = append(sites, list)
		return nil
	})
	asJSON, from := flags.Bool("json", false, ""), flags.String("from", "", "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	if *from != "" {
		a.scenario = a.scenario.With(calc.CompareFromKey, *from)
	}
	if len(a.result.Errors) == 0 && len(sites) == 0 && len(calc.ComparedSites(a.scenario)) == 0 {
		for _, about := range a.calculator.Centres() {
			if !about.Retired {
				sites = append(sites, about.Site)
			}
		}
	}
	isComparison := func(s result.Section) bool { return s.ID == calc.CompareSection }
	switch at := slices.IndexFunc(a.result.Sections, isComparison); {
	case at < 0 && len(a.result.Errors) == 0:
		return errors.New(
			"This calculator has no plan that could be compared. Give a link of a centre with a rate card.")
	case at >= 0 && len(sites) > 0:
		a.result = a.calculator.Evaluate(a.scenario.With(calc.CompareKey, strings.Join(sites, ",")))
	case at >= 0 && *from != "":
		a.result = a.calculator.Evaluate(a.scenario)
	}
	at := slices.IndexFunc(a.result.Sections, isComparison)
	switch {
	case *asJSON:
		if err := t.printJSON(a.result); err != nil {
			return err
		}
	case len(a.result.Errors) > 0:
	case len(a.result.Sections[at].Tables) == 0:
		return errors.New("The plan has no jobs to compare. Give it a row.")
	default:
		var p page
		p.section(a.result.Sections[at])
		t.print(p.String())
	}
	return t.report(a.result)
}

func movePlan(t *terminal, args []string) error {
	flags := newFlags()
	site, from := flags.String("site", "", ""), flags.String("from", "", "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	if *site == "" {
		return usageError("Give --site and the centre to move to. corehours card list names them.")
	}
	if *from != "" {
		a.scenario = a.scenario.With(calc.CompareFromKey, *from)
	}
	if err := t.report(result.Result{Errors: a.result.Errors}); err != nil {
		return err
	}
	moved, notes, err := a.calculator.Move(a.scenario, *site)
	if err != nil {
		return err
	}
	address := moved.Link()
	if a.page != "" {
		address = a.page + "#" + address
	}
	t.print(address + "\n")
	return t.report(result.Result{
		Warnings: slices.Concat(notes, a.calculator.Evaluate(moved).Warnings),
	})
}
