package view

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

// The sections that the page does not draw as it does any other.
const (
	machineSection = "machine" // the name of a machine with no card
	requestSection = "request" // the contingency and the rounding
	budgetSection  = "budget"
	editionSection = "edition" // a newer edition's answer, beside this one's
)

// fieldsOf gives a section's own fields, after those of a single job that are part of its topic.
func (s *State) fieldsOf(section *result.Section) (fields []result.Field) {
	for _, key := range section.RowKeys {
		if at := s.Locate(key); at.Row == 0 && at.Fold == section.ID {
			f := *at.Field
			f.Extra = false // The section is what folds it away.
			fields = append(fields, f)
		}
	}
	for _, f := range section.Fields {
		if f.Key != TitleKey || !s.pricesJobs() {
			fields = append(fields, f)
		}
	}
	return fields
}

// inUse reports whether the scenario has anything in a section's fields.
func (s *State) inUse(section *result.Section) bool {
	for at := range section.Fields {
		if f := &section.Fields[at]; f.Error != "" || f.Key != TitleKey && s.hasText(f.Key) {
			return true
		}
	}
	return len(s.Result.Rows) == 1 && slices.ContainsFunc(section.RowKeys, s.hasText)
}

// sectionBody has the fields first, so that what follows from them never moves one.
func (s *State) sectionBody(section *result.Section) []*node {
	grid, comparing := div("fields"), section.ID == calc.CompareSection && len(s.Centres) > 0
	fields, more, folded := s.fieldsOf(section), "more-"+section.ID, false
	var warnings []string
	for _, f := range fields {
		// The buttons stand in for the list of centres, unless only its text can mend an error.
		listed := comparing && f.Key == calc.CompareKey && f.Error == "" && !s.Touched[f.Key]
		spare := s.isSpare(&f) && !listed
		grid.Add(s.input(f, fieldOptions{hidden: listed || spare && !s.Folds[more]}))
		folded = folded || spare
		// The plan's view lists every warning under the total.
		if w := s.warningAt[f.Key]; w != "" && s.Showing != PlanView && !s.isFinding(w) {
			warnings = append(warnings, w)
		}
	}
	grid.Add(when(folded || s.Folds[more], s.moreFields(more))).Add(s.questions(section.Fields, 0)...)
	outcome := div("outcome-of live", bullets("cautions", warnings)).Add(s.outcomeOf(section)...).
		Add(when(comparing && len(section.Tables) > 0, comparisonExports()))
	return []*node{
		words("p", "intro", section.Intro), when(comparing, s.centreChoices()),
		when(len(fields) > 0, grid), outcome,
	}
}

// isFinding reports whether a section already says what a warning does.
func (s *State) isFinding(warning string) bool {
	return slices.ContainsFunc(s.Result.Sections, func(section result.Section) bool {
		return slices.Contains(section.Findings, warning)
	})
}

func (s *State) outcomeOf(section *result.Section) []*node {
	parts := []*node{conclusions(section.Findings), s.figureList(section.Figures)}
	for _, g := range section.Gauges {
		parts = append(parts, gauge(g))
	}
	for _, c := range section.Charts {
		parts = append(parts, chartFigure(c))
	}
	if section.Gantt != nil {
		parts = append(parts, div("chart", ganttPicture(*section.Gantt)))
	}
	parts = append(parts, s.workingOf(section))
	for _, t := range section.Tables {
		parts = append(parts, s.resultTable(t, cmp.Or(t.Title, section.Title)))
	}
	for _, text := range section.Snippets {
		parts = append(parts, snippet(text))
	}
	return append(parts,
		bullets("notes", section.Notes), sectionLinks(section.Links), editButton(section.Edit, ""))
}

// workingOf folds a section's working where it is long, and its figures stand above it.
func (s *State) workingOf(section *result.Section) *node {
	const longest = 3
	steps, id := s.stepList(section.Steps, result.Figure{}), "working-"+section.ID
	if len(section.Figures) == 0 || len(section.Steps) <= longest {
		return steps
	}
	return div("working", s.toggle("fold-head", id, "Working", "Working"), when(s.Folds[id], steps))
}

func conclusions(findings []string) *node {
	all := div("conclusions")
	for _, finding := range findings {
		all.Add(words("p", "", finding))
	}
	return when(len(findings) > 0, all)
}

func sectionLinks(links []result.Source) *node {
	all := el("p", "section-links")
	for _, link := range links {
		all.Add(externalLink("", link.Title, link.URL))
	}
	return when(len(links) > 0, all)
}

// editButton carries its change in its argument, so it cannot go stale.
func editButton(edit *result.Edit, subject string) *node {
	if edit == nil {
		return nil
	}
	change := url.Values{}
	for key, text := range edit.Set {
		change.Set(key, text)
	}
	b := button("small", edit.Label, "apply", change.Encode())
	if edit.MoveTo != "" {
		b = button("small", edit.Label, "move-plan", edit.MoveTo)
	}
	if subject != "" {
		b.Set("aria-label", edit.Label+": "+subject)
	}
	return b
}

// snippet's button carries the text, so it copies what is shown.
func snippet(text result.Snippet) *node {
	copyIt := button("small", "Copy", "copy-snippet", text.Text).
		Set("aria-label", "Copy "+cmp.Or(text.Title, "the header"))
	head := div("tools", when(text.Title != "", words("h3", "", text.Title)), copyIt)
	code := words("pre", "", text.Text).Set("id", "snippet-"+text.ID).Set("tabindex", "0")
	return div("snippet", when(text.Text != "", head), when(text.Text != "", code),
		words("p", "intro", text.Note))
}
