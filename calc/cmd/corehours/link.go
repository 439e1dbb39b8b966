package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// An answer is a link, opened and evaluated.
type answer struct {
	calculator *calc.Calculator
	// page is the link's address without its fragment, if it came with one.
	page     string
	scenario scenario.Scenario
	result   result.Result
}

// answerLink adds --card to a command's own flags, parses them all, and evaluates the LINK.
func (t *terminal) answerLink(flags *flag.FlagSet, args []string) (answer, error) {
	cardFile := flags.String("card", "", "")
	link, err := operand(flags, args, "LINK")
	switch {
	case err != nil:
		return answer{}, err
	case link == "-" && *cardFile == "-":
		return answer{}, usageError("The link and the card cannot both come from standard input.")
	}
	return t.evaluate(link, *cardFile), nil
}

// evaluate reports even an unreadable file in the result, so that --json always has one to print.
func (t *terminal) evaluate(link, cardFile string) answer {
	c := calc.New()
	refuse := func(field string, err error) answer {
		problem := result.Problem{Field: field, Code: result.Unreadable, Message: err.Error()}
		return answer{calculator: c, result: result.Result{Errors: []result.Problem{problem}}}
	}
	if link == "-" {
		var err error
		link, err = t.readSmall("-", "link")
		if err != nil {
			return refuse("link", err)
		}
	}
	var s scenario.Scenario
	if cardFile == "" {
		s = c.Open(link)
	} else {
		text, err := readCard(t, cardFile)
		if err != nil {
			return refuse("card", err)
		}
		s = withCard(c, link, text)
	}
	page, _, hasFragment := strings.Cut(strings.TrimSpace(link), "#")
	if !hasFragment {
		page = ""
	}
	r := c.Evaluate(s)
	if cardFile != "" {
		warnOfAnotherSite(&r, link)
	}
	return answer{c, page, s, r}
}

func warnOfAnotherSite(r *result.Result, link string) {
	site := strings.TrimSpace(scenario.Parse(link).Get("site"))
	if site != "" && r.About.Site != "" && !strings.EqualFold(site, r.About.Site) {
		message := fmt.Sprintf("The link is for %.40q, and is priced by the card %q.", site, r.About.Site)
		r.Warnings = append(r.Warnings, result.Problem{
			Field: "site", Code: result.OtherSite, Message: message,
		})
	}
}

func readCard(t *terminal, file string) (string, error) {
	text, err := t.readSmall(file, "rate card")
	if err == nil && strings.TrimSpace(text) == "" {
		// As a scenario's key, an empty card would be no card, and the shipped one would answer.
		err = errors.New("The rate card is empty. Start from one that corehours card show prints.")
	}
	return text, err
}

// withCard prices a link by a card of the user's, and opens the card's example for a link with no
// rows.
func withCard(c *calc.Calculator, link, card string) scenario.Scenario {
	s := scenario.Parse(link).With("card", card).With("edition", "")
	if len(s.Rows) == 0 && len(s.Faults) == 0 {
		return c.Open(s.Plain())
	}
	return s
}
