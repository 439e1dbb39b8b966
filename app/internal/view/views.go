package view

import (
	"slices"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// The views of a request, each for one question.
const (
	PlanView     = "plan"     // what will I run?
	ProposalView = "proposal" // what will the reviewer read?
	CompareView  = "compare"  // where else could it run?
	AwardView    = "award"    // will the award last?
)

// IsView reports whether text names a view.
func IsView(text string) bool {
	return slices.Contains([]string{PlanView, ProposalView, CompareView, AwardView}, text)
}

// WithView gives a scenario as the address holds it, with the view that is showing.
func (s *State) WithView(open scenario.Scenario) scenario.Scenario {
	if s.Showing == PlanView || !s.OwnsKey(scenario.ViewKey) {
		return open
	}
	return open.With(scenario.ViewKey, s.Showing)
}

// pricesJobs is false for a model that is no rate card, which has no request to compare or to
// spend.
func (s *State) pricesJobs() bool { return s.Result.About.Edition != "" }

// IsRequest reports whether the plan is more than a single job.
func (s *State) IsRequest() bool {
	r := &s.Result
	asksMore := s.Requested || len(r.Rows) > 1 || len(r.Groups)+len(s.ValueNames) > 0 ||
		s.hasText(TitleKey)
	for i := 0; i < len(r.Sections) && !asksMore; i++ {
		section := &r.Sections[i]
		asksMore = viewOf(section) == PlanView && section.Group != result.TheRuns && s.inUse(section)
	}
	return asksMore && s.pricesJobs()
}

// IsTable reports whether the rows are drawn as a table, and not as a single job's form.
func (s *State) IsTable() bool { return len(s.Result.Rows) > 1 || s.IsRequest() }

// hasText is also true of a field that the user has emptied, which must not go from under the
// caret.
func (s *State) hasText(key string) bool { return s.Touched[key] || s.Scenario.Get(key) != "" }

func viewOf(section *result.Section) string {
	switch {
	case section.ID == calc.CompareSection:
		return CompareView
	case section.Group == result.TheAllocation:
		return AwardView
	}
	return PlanView
}

// Question finds what an example asks beyond its total: the last section that it has anything in.
// It gives the section's view and, if it is one of several there, the id of its fold.
func (s *State) Question() (view, fold string) {
	for i := len(s.Result.Sections) - 1; i > 0 && !s.IsRequest(); i-- {
		if section := &s.Result.Sections[i]; s.inUse(section) {
			if view = viewOf(section); view == PlanView {
				return view, foldID(section.ID)
			}
			return view, ""
		}
	}
	return PlanView, ""
}

func (s *State) sectionsOf(view string) (sections []*result.Section) {
	for i := range s.Result.Sections {
		if section := &s.Result.Sections[i]; viewOf(section) == view {
			sections = append(sections, section)
		}
	}
	return sections
}

func (s *State) viewTabs() *node {
	tabs := el("nav", "views").Set("aria-label", "Views")
	add := func(view, label, question string) {
		tab := focusable(button("view", label, "view", view)).Set("title", question).
			Set("data-reveals", "inputs")
		if view == s.Showing {
			tab.Set("aria-current", "page")
		}
		tabs.Add(tab)
	}
	if !s.pricesJobs() {
		add(PlanView, "Calculator", "What does it come to?")
		add(ProposalView, "Document", "What can I hand on?")
		return tabs
	}
	add(PlanView, "Plan", "What will I run?")
	add(ProposalView, "Proposal", "What will the reviewer read?")
	add(CompareView, "Compare", "Where else could it run?")
	add(AwardView, "Award", "What does a budget buy, and will it last?")
	return tabs
}

// openView draws the view that is showing, and no other.
func (s *State) openView() *node {
	var content *node
	switch sections := s.sectionsOf(s.Showing); {
	case s.Showing == ProposalView:
		content = s.proposalView()
	case s.Showing == PlanView || len(sections) == 0:
		content = s.planView()
	default:
		content = div("panels")
		for _, section := range sections {
			panel := el("section", "panel section-panel about-"+section.ID)
			content.Add(panel.Add(words("h2", "", section.Title)).Add(s.sectionBody(section)...))
		}
	}
	return div("open-view", content).Set("id", "inputs").Set("tabindex", "-1")
}

// planView is in the order in which one column shows it, or a browser would scroll to keep the
// wrong part in place.
func (s *State) planView() *node {
	if s.IsTable() {
		return div("layout many", s.planTable(), s.planFolds(), s.answer(), s.examples())
	}
	if !s.pricesJobs() {
		return div("layout", s.jobForm(), s.planFolds(), s.answer(), s.examples())
	}
	return div("layout", s.jobForm(), s.answer(), s.planFolds(), s.examples())
}
