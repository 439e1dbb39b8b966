package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// embed is the view for an iframe in a centre's manual.
func (s *State) embed() *node {
	if len(s.Preset.Refusals) > 0 {
		return s.unavailable()
	}
	r, chosen := &s.Result, s.chosenFields()
	inputs := div("embed-inputs")
	for i := range min(len(r.Rows), RowsPerPage) {
		inputs.Add(s.embedRow(i, chosen))
	}
	rest := fmt.Sprintf("The total counts all %s. The full calculator shows the rest.",
		count(len(r.Rows), "row", "rows"))
	inputs.Add(when(len(r.Rows) > RowsPerPage, words("p", "intro", rest)))
	outcomes := div("live", s.figureList(askedFor(r)), s.problems())
	for _, section := range embedSections(r) {
		grid, lines := s.embedFields(section.Fields, -1, chosen)
		inputs.Add(grid)
		if lines > 0 {
			outcomes.Add(s.embedOutcome(section))
		}
		if section.ID == editionSection {
			outcomes.Add(s.newerRates(section))
		}
	}
	working := s.fold("working", "Working and source", s.Folds["working"], func() []*node {
		return []*node{div("live", s.summary(), s.rowsWorking(), s.working("h3"),
			s.exactnessOfWorking()), s.sources("h3")}
	})
	var caveat string
	if r.About.IsOutdated(s.Start.Today) && !r.About.Retired {
		caveat = fmt.Sprintf("Rates of %s, more than a year old.", r.About.Sources[0].Date)
	}
	title := div("title", words("h1", "", cmp.Or(s.Scenario.Get(TitleKey), r.About.Title)))
	if s.Scenario.Get(TitleKey) != "" {
		title.Add(words("span", "centre", r.About.Title))
	}
	var proposal *node
	if s.Showing == ProposalView {
		proposal = s.proposalView()
	}
	return el("main", "embed", title.Add(badge(&r.About)), s.notices(), inputs, s.total(), outcomes,
		proposal, working, s.embedFooter(caveat))
}

// embedOutcome draws what a section's fields lead to. A comparison keeps its tables and notes,
// since its totals mislead without the rows that were left out and the speed that was assumed.
func (s *State) embedOutcome(section *result.Section) *node {
	outcome := div("", conclusions(s.unwarned(section.Findings)))
	if section.ID != calc.CompareSection {
		return outcome.Add(s.figureList(slices.Concat(section.Figures, section.Tabled)))
	}
	for _, t := range section.Tables {
		outcome.Add(s.resultTable(t, t.Title))
	}
	return outcome.Add(bullets("notes", section.Notes))
}

// unwarned leaves out the findings that stand among the warnings already.
func (s *State) unwarned(findings []string) []string {
	return slices.DeleteFunc(slices.Clone(findings), func(finding string) bool {
		return slices.ContainsFunc(s.Result.Warnings, func(w result.Problem) bool {
			return w.Message == finding
		})
	})
}

// askedFor gives the figures beside the total that only a field calls for: the rows' output, a
// budget or a second unit. They stand with the total, and the others with the working.
func askedFor(r *result.Result) []result.Figure {
	return slices.DeleteFunc(r.BesideHeadlines(), func(f result.Figure) bool {
		name := scenario.Stem(f.Name)
		return name != "storage" && name != "remaining" && name != "exchanged"
	})
}

// unavailable takes the calculator's place, since another calculator or other rates would give a
// plausible wrong price.
func (s *State) unavailable() *node {
	reasons := div("notice bad").Set("role", "alert")
	for _, text := range s.Notices {
		reasons.Add(words("p", "", text))
	}
	for _, refusal := range s.Preset.Refusals {
		// Where the site's own card has failed, a list of other sites is no help.
		if refusal.Field != "site" || len(s.Notices) == 0 {
			reasons.Add(words("p", "", refusal.Message))
		}
	}
	title := div("title", words("h1", "", "This calculator is not available"))
	return el("main", "embed", title, reasons, s.updateNotice(), s.embedFooter(""))
}

func (s *State) embedFooter(caveat string) *node {
	return el("p", "embed-footer", words("span", "", caveat),
		externalLink("live", "Open in the full calculator", s.LinkTo(s.Scenario)))
}

func (s *State) newerRates(section *result.Section) *node {
	offer := div("newer-rates")
	for _, t := range section.Tables {
		offer.Add(s.resultTable(t, section.Title))
	}
	if !s.Locked("edition") {
		offer.Add(editButton(section.Edit, ""))
	}
	return offer
}

// embedRow draws a row's fields. Among several, it has its name, its machine if the plan has
// others, and its own figure above them.
func (s *State) embedRow(i int, chosen []string) *node {
	r := &s.Result
	grid, _ := s.embedFields(r.Rows[i].Fields, i, chosen)
	inputs := div("", grid).Add(s.leftovers(i)...)
	if len(r.Rows) == 1 && len(r.Machines) <= 1 {
		return inputs
	}
	name := s.rowName(i)
	heading := words("h2", "", name)
	if len(r.Machines) > 1 {
		heading.Add(words("span", "aside", " on "+r.Machines[r.Rows[i].Machine].About.Name))
	}
	head := div("embed-row-head", heading, el("span", "live", s.rowFigure(i)))
	return div("embed-row", head, inputs).Set("role", "group").Set("aria-label", name)
}

// rowsWorking gives each of several rows' steps, which the full page opens from its table.
func (s *State) rowsWorking() *node {
	all := div("")
	rows := s.Result.Rows[:min(len(s.Result.Rows), RowsPerPage)]
	for i, row := range rows {
		if len(rows) > 1 && len(row.Figures) > 0 {
			all.Add(headed("h3", s.rowName(i),
				div("", s.stepList(row.Steps, result.Figure{}), bullets("notes", row.Notes)), true))
		}
	}
	return all
}

// embedFields draws the fields of a row, or of the plan if row is −1, and counts the lines that
// they take on a phone. There two fields stand side by side, unless one's text is long.
func (s *State) embedFields(
	fields []result.Field, row int, chosen []string,
) (grid *node, lines int) {
	const longText = 14
	roomBeside := false
	var shown []result.Field
	grid = rowForm("fields")
	for _, f := range fields {
		if !s.embedShows(f, row, chosen) || s.isInPlace(scenario.Key(f.Key, max(row, 0))) {
			grid.Add(gap())
			continue
		}
		shown = append(shown, f)
		if row >= 0 {
			f = s.withMenu(f, row, false)
		}
		f.Key = scenario.Key(f.Key, max(row, 0))
		locked := s.Locked(f.Key)
		if locked && f.Error != "" && s.Scenario.Get(f.Key) == "" {
			f.Error = "This page fixes the field, but gives it no value. Fill it in in the full calculator."
		}
		if row >= 0 && len(s.Result.Rows) > 1 {
			f.Label = headingOf(&f)
		}
		grid.Add(field(f, fieldOptions{locked: locked}))
		long := roundWidth(fieldRoom(f)) >= longText
		if long || !roomBeside {
			lines++
		}
		roomBeside = !long && !roomBeside
	}
	questions := s.questions(shown, max(row, 0))
	return grid.Add(questions...).Flag("hidden", lines == 0), lines + len(questions)
}

// FrameHeight is the height in pixels of a bare iframe that shows the whole of this embed on a
// phone. The sizes are those of web/styles/embed.css, with room for text that wraps.
func (s *State) FrameHeight() int {
	const frame, fieldLine, rowHead, headline, figureLine, warning = 250, 84, 40, 60, 28, 80
	const tallest = 1600
	if s.Showing == ProposalView {
		return tallest
	}
	r, chosen := &s.Result, s.chosenFields()
	height := frame + headline*max(1, len(r.Headlines)) + warning*len(r.Warnings) +
		figureLine*len(askedFor(r))
	for i, row := range s.Preset.rows() {
		_, lines := s.embedFields(row.Fields, i, chosen)
		height += fieldLine * lines
		if len(r.Rows) > 1 || len(r.Machines) > 1 {
			height += rowHead
		}
	}
	for _, section := range embedSections(r) {
		if _, lines := s.embedFields(section.Fields, -1, chosen); lines > 0 {
			height += fieldLine*lines + figureLine*(len(section.Figures)+len(section.Tabled)) +
				warning*len(s.unwarned(section.Findings))
			if section.ID == calc.CompareSection && len(section.Tables) > 0 {
				return tallest
			}
		}
	}
	return min(height, tallest)
}
