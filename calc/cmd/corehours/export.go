package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/chart"
	"github.com/corehours/corehours/calc/export"
	"github.com/corehours/corehours/calc/proposal"
	"github.com/corehours/corehours/calc/result"
)

func formatIDs() string {
	var ids []string
	for _, format := range export.Formats() {
		ids = append(ids, format.ID)
	}
	return strings.Join(ids, ", ")
}

func exportFile(t *terminal, args []string) error {
	flags := newFlags()
	format, layout := flags.String("format", "", ""), flags.String("layout", "", "")
	withLink := flags.Bool("link", false, "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	if _, err := export.Find(*format); err != nil {
		return usageError("Give --format and one of " + formatIDs() + ".")
	}
	if *withLink && a.page == "" {
		return usageError(
			"--link needs the page's whole address as LINK, since a reviewer cannot open a fragment.")
	}
	return t.writeAnswer(a, func() ([]byte, error) {
		options := export.Options{Layout: *layout, Link: a.address(*withLink)}
		data, err := export.File(a.scenario, a.result, *format, options)
		if err != nil {
			return nil, usageError(err.Error())
		}
		return data, nil
	})
}

// writeAnswer reports a result's problems, and writes what it can in spite of errors, as the page
// does while there is a total.
func (t *terminal) writeAnswer(a answer, compose func() ([]byte, error)) error {
	reported := t.report(a.result)
	if reported != nil && len(a.result.Headlines) == 0 {
		return reported
	}
	data, err := compose()
	if err != nil {
		// A field in error may have taken away the layout or the chart that is asked for.
		return cmp.Or(reported, err)
	}
	if t.write(data); reported == nil {
		return nil
	}
	return errors.New(
		"The output leaves out whatever depends on the fields in error. Mend them for the whole of it.")
}

// address is empty for a fragment alone, which is of no use to a reviewer.
func (a answer) address(wanted bool) string {
	if !wanted || a.page == "" {
		return ""
	}
	return a.page + "#" + a.scenario.Link()
}

func justify(t *terminal, args []string) error {
	flags := newFlags()
	withLink := flags.Bool("link", true, "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	return t.writeAnswer(a, func() ([]byte, error) {
		section, err := proposal.Compose(a.result, proposal.Options{Link: a.address(*withLink)})
		return []byte(visible(export.Prose(section))), err
	})
}

func drawChart(t *terminal, args []string) error {
	flags := newFlags()
	id := flags.String("id", "", "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	return t.writeAnswer(a, func() ([]byte, error) { return chartFile(a.result, *id) })
}

// chartFile draws the chart of an ID, or with none, the first.
func chartFile(r result.Result, id string) ([]byte, error) {
	var ids []string
	for _, section := range r.Sections {
		for _, c := range section.Charts {
			if id == c.ID || id == "" {
				return chart.SVG(c), nil
			}
			ids = append(ids, c.ID)
		}
	}
	if len(ids) == 0 {
		return nil, errors.New(
			"This scenario has no chart. Give its rows periods, or add measured times.")
	}
	return nil, usageError(fmt.Sprintf("There is no chart %q here. Choose one of %s.",
		id, strings.Join(ids, ", ")))
}
