package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/cardform"
	"github.com/corehours/corehours/calc/result"
)

// What the editor's controls are named and identified by.
const (
	CardFormPrefix = "ui-form-"
	TrialPrefix    = "ui-trial-"
	CardDetails    = "card-details"
	UseCardID      = "use-card"
	CardUndoID     = "card-undo"
	SaveAnywayID   = "save-card-anyway"
)

// Editor is a rate card being written, as a form or as JSON.
type Editor struct {
	Start, Text, Slurm, Mode result.Field
	Form                     cardform.Form
	HasForm, ShowsJSON       bool
	// Open is the index of the partition whose fields show.
	Open int
	// Notice tells of a change that one press takes back.
	Notice string
	// IDWarning tells that the id is taken. NotSaved is why the first press saved nothing.
	IDWarning, NotSaved string
	// Busy says that a card is being made from Slurm's configuration, and Notes what to check in
	// the last one.
	Busy  bool
	Notes []string
	Trial result.Result
}

func (*Editor) title() string { return "Your own centre" }

func (e *Editor) body(s *State) []*node {
	slurm := s.fold("slurm", "Start from Slurm’s configuration", s.Folds["slurm"], func() []*node {
		notes := div("", when(e.Busy, words("p", "intro", "Making the card…")),
			bullets("notes", e.Notes)).Set("role", "status")
		return []*node{fieldGrid(e.Slurm, e.Mode),
			div("tools", button("", "Make a card from it", "card-from-slurm", "")), notes}
	})
	view := func(label, arg string, shown bool) *node {
		return button("", label, "card-view", arg).Set("aria-pressed", strconv.FormatBool(shown))
	}
	views := div("card-views", view("Form", "form", !e.ShowsJSON), view("JSON", "json", e.ShowsJSON)).
		Set("role", "group").Set("aria-label", "Show the card as")
	notice := div("tools card-notice", words("p", "", e.Notice),
		button("small", "Bring it back", "card-undo", "").Set("id", CardUndoID))
	if e.NotSaved != "" {
		notice = div("tools card-notice", words("p", "warning", e.NotSaved),
			button("small", "Save it anyway", "save-card", "anyway").Set("id", SaveAnywayID))
	}
	content := e.form(s)
	if e.ShowsJSON {
		content = div("card-json", field(e.Text, fieldOptions{}),
			s.fold("keys", "The keys of a card", s.Folds["keys"],
				func() []*node { return []*node{cardKeys()} }))
	}
	return []*node{
		div("search", field(e.Start, fieldOptions{}),
			filePicker("Open a card file", "ui-card-file", ".json"), views), slurm,
		div("editor", content, div("card-outcome", e.verdict(), e.trial(s))),
		div("tools dialog-foot",
			enabled(button("primary", "Use this card", "use-card", "").Set("id", UseCardID),
				len(e.Form.Problems) == 0),
			button("", "Save to a file", "save-card", ""),
			words("a", "", "JSON Schema").Set("href", "card.schema.json").Set("target",
				"_blank").Flag("hidden", s.Start.Portable || !e.ShowsJSON),
			div("", when(e.Notice != "" || e.NotSaved != "", notice)).Set("role", "status")),
	}
}

func (e *Editor) verdict() *node {
	const mostListed = 20
	problems := e.Form.Problems
	list := el("ul", "refusals card-problems")
	for i, problem := range problems[:min(len(problems), mostListed)] {
		list.Add(e.problem(i, problem))
	}
	examplesFail := slices.ContainsFunc(problems, func(p cardform.Problem) bool { return p.InExample })
	return div("", when(len(problems) == 0, words("p", "verdict", "The card is valid.")),
		when(len(problems) > 0, list),
		when(e.IDWarning != "", words("p", "warning", e.IDWarning)),
		when(examplesFail, button("small", "Remove the examples", "drop-examples", ""))).Set("role",
		"status")
}

// problem names a field in the form, and a line in the JSON.
func (e *Editor) problem(index int, p cardform.Problem) *node {
	if p.Field != "" && (!e.ShowsJSON || p.Line == 0) {
		place := p.Label
		if p.Partition >= 0 {
			place = fmt.Sprintf("%s: %s", partitionName(e.Form.Partitions[p.Partition]), p.Label)
		}
		return el("li", "", button("link", place, "show-card-problem", itoa(index)),
			words("p", "", p.Message))
	}
	// A text box shows no line numbers, so the line itself helps to find it.
	const longest = 70
	lines := strings.Split(e.Text.Text, "\n")
	line := []rune(strings.TrimSpace(lines[min(max(p.Line, 1), len(lines))-1]))
	return el("li", "", words("p", "", p.Error()), when(e.ShowsJSON && len(line) > 3,
		words("code", "", string(line[:min(len(line), longest)]))),
		when(!e.ShowsJSON, button("link", "Show the JSON", "show-card-problem", itoa(index))))
}

func (e *Editor) trial(s *State) *node {
	if len(e.Form.Problems) > 0 || len(e.Trial.Rows) == 0 {
		return nil
	}
	row, grid := e.Trial.Rows[0], div("fields")
	for _, f := range row.Fields {
		spare := f.Extra && !slices.Contains([]string{"nodes", "cores", "gpus", "memory"}, f.Key) &&
			f.Error == ""
		f.Key = TrialPrefix + f.Key
		grid.Add(field(f, fieldOptions{hidden: spare}))
	}
	var warnings []string
	for _, warning := range e.Trial.Warnings {
		warnings = append(warnings, warning.Message)
	}
	charge := div("trial-charge")
	if len(row.Figures) > 0 {
		shown := row.Figures[0]
		shown.Name = "trial"
		charge.Add(s.figure(shown, true))
	}
	return div("trial", div("trial-head", words("h3", "", "Trial job"), charge), grid,
		s.stepList(row.Steps, result.Figure{}), bullets("cautions", warnings),
		when(row.Job != nil, div("tools", button("small", "Add as an example", "add-example", ""))))
}
