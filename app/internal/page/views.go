package page

import (
	"slices"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// takeView turns to the view that a link names, and gives its scenario without that key.
func (p *page) takeView(s scenario.Scenario) scenario.Scenario {
	p.Showing = s.Get(scenario.ViewKey)
	if !view.IsView(p.Showing) {
		p.Showing = view.PlanView
		return s
	}
	return s.With(scenario.ViewKey, "")
}

// showView changes the address and nothing else: there is no step to undo, and no draft to store.
func (p *page) showView(name string) {
	if name == p.Showing {
		return
	}
	p.Showing = name
	p.followOpenRow()
	p.followPlan()
	p.updateAddress()
}

// resetView forgets what was opened and typed in, for another scenario.
func (p *page) resetView() {
	p.FirstRow, p.OpenRow, p.NewRow = 0, -1, -1
	p.Toast, p.Requested, p.Typing = "", false, false
	p.Folds, p.Touched = map[string]bool{}, map[string]bool{}
}

func (p *page) setFold(id string, open bool) {
	p.Folds[id] = open
	if id == view.TableOptions && open {
		p.recompose()
	}
	if id == view.MoreFields {
		clear(p.Touched)
	}
	p.followOpenRow()
}

func (p *page) toggleRow(i int) {
	if i == p.OpenRow || i >= len(p.Result.Rows) {
		i = -1
	}
	p.OpenRow, p.NewRow = i, -1
	p.followOpenRow()
}

// turnTo shows the page of the table that holds a row.
func (p *page) turnTo(row int) { p.turnToPlace(slices.Index(p.RowOrder(), row)) }

func (p *page) turnToPlace(place int) {
	p.FirstRow = min(place, len(p.Scenario.Rows)-1) / view.RowsPerPage * view.RowsPerPage
}

// showField brings a field into view, wherever it is folded away, and gives it the focus. For one
// that its row lacks, the row's first stands in.
func (p *page) showField(key string) {
	at := p.Locate(key)
	if _, row := p.Scenario.Locate(key); !at.Found && row >= 0 && row < len(p.Result.Rows) {
		key = scenario.Key(p.Result.Rows[row].Fields[0].Key, row)
		at = p.Locate(key)
	}
	// An embed has its fields above the proposal, and only those that its writer chose.
	if !p.Start.Embedded {
		p.showView(at.View)
		p.Touched[key] = true
	}
	switch {
	case at.View == view.ProposalView && at.Field.Kind == result.Prose:
		p.Paper.Writing = key
	case at.Fold != "":
		p.setFold(at.Fold, true)
	case at.Row >= 0 && p.IsTable():
		// A narrow screen shows no field of a row that is closed.
		p.OpenRow = at.Row
		p.followOpenRow()
		p.turnTo(at.Row)
	}
	if at.Group >= 0 {
		p.turnTo(p.FirstOfGroup(at.Group))
	}
	p.focusField(key)
}

// focusForm moves the focus to the first row's first main field.
func (p *page) focusForm() {
	if len(p.Result.Rows) == 0 {
		return
	}
	if at := slices.IndexFunc(p.Result.Rows[0].Fields, func(f result.Field) bool {
		return !f.Extra
	}); at >= 0 {
		p.showField(p.Result.Rows[0].Fields[at].Key)
	}
}
