package result

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// A Section is one topic beyond the rows, such as the budget: its fields and
// what follows from them. Its fields are there even while they are in error.
type Section struct {
	ID, Title string
	Intro     string
	Group     Stage
	// Open is true for a section that is shown unfolded at first.
	Open   bool
	Fields []Field
	// RowKeys are the rows' extra fields that unfold with the section.
	RowKeys []string
	// Findings say in words what the figures come to, and are shown before them.
	Findings []string
	Figures  []Figure
	// Tabled are figures that the section's tables show, in the cells that name them.
	Tabled   []Figure
	Gauges   []Gauge
	Steps    []Step
	Notes    []string
	Charts   []Chart
	Gantt    *Gantt
	Tables   []Table
	Snippets []Snippet
	// Links are outside pages that the section's reader needs.
	Links []Source
	Edit  *Edit
}

// A Gauge shows a budget: what is used, what the plan adds, and the whole.
type Gauge struct {
	Unit                   unit.Unit
	Used, Planned, Granted exact.Num
}

// An Edit is a change to the scenario that a result offers as a button.
type Edit struct {
	Label string
	// Set maps link keys to their new text. A key of the row after the last adds that row.
	Set map[string]string
	// MoveTo, in place of Set, names the site that the whole plan moves to. Calculator.Move does that.
	MoveTo string
}

// A Snippet is text to copy into a file, such as YAIM variables or a job's header.
type Snippet struct{ ID, Title, Text, Note string }

// A Stage is a part of the user's work, under which the page shows a section.
type Stage int

// The stages, in the order of the work.
const (
	TheRuns       Stage = iota // what is run, and what sets its price
	TheRequest                 // what is asked for, and how it is written up
	TheAllocation              // what was granted, and how it is spent
	TheEvidence                // what supports the request
)
