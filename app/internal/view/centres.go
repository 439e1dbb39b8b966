package view

import "github.com/corehours/corehours/calc"

// A Centre is one that the open plan can be compared with.
type Centre struct {
	Site, Name string
	Chosen     bool
}

// centreChoices has a button for each centre, which stays in its place when it is pressed. A narrow
// screen shows only the chosen ones until the rest are asked for.
func (s *State) centreChoices() *node {
	group := div("centre-choices", s.toggle("small quiet", "centres", "Choose centres", "Done"))
	for _, c := range s.Centres {
		group.Add(pressed(button("small", c.Name, "compare-with", c.Site), c.Chosen))
	}
	return group.Set("role", "group").Set("aria-label", "Centres to compare with")
}

func comparisonExports() *node {
	download := func(label, format string) *node {
		return button("", label, "download", format+" "+calc.CompareSection)
	}
	return div("tools", download("Export the comparison as CSV", "csv"),
		download("As a workbook", "xlsx"),
		download("With the request, for Word", "docx"))
}
