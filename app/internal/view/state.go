// Package view draws the calculator: a State goes in, and markup comes out. It also tells the page
// where things are drawn. It changes no scenario, and does no arithmetic on a figure.
package view

import (
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// RowsPerPage keeps a keystroke in a long plan as quick as in a short one.
const RowsPerPage = 25

// State is everything that the page shows.
type State struct {
	Start    host.Start
	Status   host.Status
	Tabs     []Tab
	Scenario scenario.Scenario
	Result   result.Result
	// Showing is the open view.
	Showing string

	// Requested says that the user has asked to make a single job a request.
	Requested bool
	// Folds holds what the user opened or closed. Anything else follows its default.
	Folds map[string]bool
	// Touched holds the link keys of the fields that the user has been in. Such a field stays in
	// sight when it is emptied or mended.
	Touched map[string]bool
	// Typing says that the last thing done was a keystroke, which must move no field.
	Typing bool
	// FirstRow is the place, in the table's order, of the first row that shows.
	FirstRow int
	// NewRow is the row that was just added, which is asked what the user knows, or −1.
	NewRow int
	// Leftovers gives, for a size that the row's queue does not ask for, the queue that it was typed
	// for.
	Leftovers map[string]string
	// OpenRow is the row whose details show, or −1. Cheaper and Header are its.
	OpenRow int
	Cheaper result.Section
	Header  result.Snippet
	// Centres are the other machines, while the comparison or a row's menu of them shows.
	Centres []Centre

	// ValueNames are the named values in the order in which they show, which renaming one does not
	// change.
	ValueNames  []string
	Renaming    Renaming
	Suggestions Suggestions

	// Preset is an embed's.
	Preset Preset

	// Scale is the factor typed for a renewal.
	Scale, ScaleProblem string

	CanUndo, CanRedo bool
	Notices          []string
	Toast            string
	// Dialog is the open dialog, or nil.
	Dialog Dialog
	// Paper is the proposal, and Printing says that the browser is putting the page on paper.
	Paper    Paper
	Printing bool

	// The rest is what drawing remembers, so that a keystroke redraws little and moves nothing.
	runs, stores grid
	headlineRoom int
	drawnRows    map[int]drawnRow
	warningAt    map[string]string // by link key
	rowWarnings  map[int]string
}

// LinkTo is the whole address of the open scenario or a variant of it, or from its # on where the
// page is a file on a disk. A damaged link is passed on as it came, since a new checksum would
// vouch for it.
func (s *State) LinkTo(open scenario.Scenario) string {
	base := s.Start.Base
	if !strings.HasPrefix(base, "http") {
		base = ""
	}
	if open.Damaged() {
		return base + "#" + s.Start.Fragment
	}
	return base + "#" + s.WithView(open).Link()
}
