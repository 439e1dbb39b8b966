package view

import "github.com/corehours/corehours/calc/result"

// ScaleField is the control for the factor by which a renewal grows.
const ScaleField = "ui-scale"

// HeaderFold shows a row's job script header.
const HeaderFold = "header"

// planFolds are the folds under the rows. A single job has only those about its own price.
func (s *State) planFolds() *node {
	all, request := div("panel sections"), s.IsRequest()
	var ranked [4][]*node
	for _, section := range s.sectionsOf(PlanView) {
		open, rank := s.unfolded(section.ID, section.Open || s.inUse(section)), s.rank(section)
		if section.ID != machineSection && (request || open || section.Group == result.TheRuns) {
			ranked[rank] = append(ranked[rank], s.sectionFold(section, open))
		}
		if request && section.ID == requestSection {
			ranked[rank] = append(ranked[rank], s.valuesFold())
		}
	}
	for _, folds := range ranked {
		all.Add(folds...)
	}
	if !s.IsTable() {
		all.Add(s.rowFolds()...)
	} else if request {
		all.Add(s.fold("scale", "Scale up for a renewal", s.Folds["scale"], s.scaler))
	}
	return when(len(all.Children) > 0, all)
}

func (s *State) sectionFold(section *result.Section, open bool) *node {
	return s.fold(section.ID, section.Title, open, func() []*node { return s.sectionBody(section) })
}

// rank orders a plan's sections. One with nothing to fill in comes and goes with the
// total, so it stands last, where it cannot move a field that is being typed in.
func (s *State) rank(section *result.Section) int {
	switch {
	case !s.pricesJobs():
		return 0
	case len(section.Fields)+len(section.RowKeys) == 0:
		return 3
	case section.Group == result.TheRuns && section.Open:
		return 0
	case section.Group == result.TheRuns:
		return 2
	}
	return 1
}

// rowFolds are the folds about one row's job. Each says so where the row has none to work from.
func (s *State) rowFolds() []*node {
	var folds []*node
	if c := &s.Cheaper; len(c.Tables)+len(c.Notes) > 0 || c.Intro != "" {
		folds = append(folds, s.sectionFold(c, s.Folds[c.ID]))
	}
	if s.Header.ID != "" {
		header := func() []*node { return []*node{snippet(s.Header)} }
		folds = append(folds, s.fold(HeaderFold, "Job script header", s.Folds[HeaderFold], header))
	}
	return folds
}

func (s *State) scaler() []*node {
	factor := result.Field{
		Key: ScaleField, Label: "Multiply the plan by", Text: s.Scale, Error: s.ScaleProblem,
		Placeholder: "e.g. 1.3",
	}
	return []*node{
		words("p", "intro", "Every row grows by exactly this factor, which shows in its working."),
		div("fields", field(factor, fieldOptions{}), button("beside", "Multiply", "scale", "")),
	}
}
