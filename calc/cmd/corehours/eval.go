package main

import (
	"fmt"

	json "github.com/goccy/go-json"

	"github.com/corehours/corehours/calc/result"
)

func eval(t *terminal, args []string) error {
	flags := newFlags()
	asJSON, all := flags.Bool("json", false, ""), flags.Bool("all", false, "")
	exactly := flags.Bool("exact", false, "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	if *asJSON {
		if err := t.printJSON(a.result); err != nil {
			return err
		}
	} else {
		t.print(readable(a, *all, *exactly))
	}
	return t.report(a.result)
}

func (t *terminal) printJSON(r result.Result) error {
	data, err := json.MarshalIndent(jsonOf(r), "", "  ")
	if err != nil {
		return fmt.Errorf("The result cannot be written as JSON: %w.", err)
	}
	t.print(string(data) + "\n")
	return nil
}

// jsonResult is the output of eval --json. Its names are for ever, and a list is never null.
type jsonResult struct {
	Format      int                   `json:"format"`
	Site        string                `json:"site"`
	Edition     string                `json:"edition"`
	Figures     map[string]jsonFigure `json:"figures"`
	Snippets    map[string]string     `json:"snippets"`
	Assumptions []string              `json:"assumptions"`
	Warnings    []jsonProblem         `json:"warnings"`
	Errors      []jsonProblem         `json:"errors"`
	RatesFrom   string                `json:"rates-from"`
}

type jsonFigure struct {
	Exact string `json:"exact"`
	Text  string `json:"text"`
	Unit  string `json:"unit"`
}

type jsonProblem struct {
	Field   string `json:"field"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

func jsonOf(r result.Result) jsonResult {
	out := jsonResult{
		Format: 1, Site: r.About.Site, Edition: r.About.Edition, RatesFrom: string(r.About.RatesFrom),
		Figures: map[string]jsonFigure{}, Snippets: map[string]string{},
		Assumptions: append([]string{}, r.Assumptions...),
		Warnings:    jsonProblems(r.Warnings), Errors: jsonProblems(r.Errors),
	}
	for _, f := range r.Figures() {
		out.Figures[f.Name] = jsonFigure{f.Value.String(), f.Value.Text(), f.Unit.Plural}
	}
	for _, section := range r.Sections {
		for _, snippet := range section.Snippets {
			out.Snippets[snippet.ID] = snippet.Text
		}
	}
	return out
}

func jsonProblems(problems []result.Problem) []jsonProblem {
	list := make([]jsonProblem, len(problems))
	for i, p := range problems {
		list[i] = jsonProblem{p.Field, string(p.Code), p.Message}
	}
	return list
}
