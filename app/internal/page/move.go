package page

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
)

// A relocation is the last move of a plan. Each calculator has its own history, so this is the step
// between two.
type relocation struct {
	from, to version
	undone   bool
}

func (p *page) movePlan(site string) {
	moved, notes, err := p.calc.Move(p.Scenario, site)
	if err != nil {
		p.toast(err.Error())
		return
	}
	if moved.Get("site") == p.Scenario.Get("site") && moved.Get("card") == p.Scenario.Get("card") {
		// The plan's own machine stays, so this is one more edit of its draft.
		p.change(moved)
		p.toast(moveCaution(notes) + " Undo moves the rows back.")
		p.focusButton("view", view.CompareView)
	} else if p.fits(moved) {
		p.arrive(&relocation{from: p.draft.version,
			to: version{scenario: moved, own: true, caution: moveCaution(notes)}})
	}
}

// moveCaution puts the notes in one notice, which names only the first few rows that could not
// move.
func moveCaution(notes []result.Problem) string {
	const mostRows = 3
	var sentences []string
	rows := 0
	for _, note := range notes {
		if note.Code == result.CannotMove {
			rows++
		}
		if rows <= mostRows {
			sentences = append(sentences, note.Message)
		}
	}
	if rows > mostRows {
		sentences = append(sentences,
			fmt.Sprintf("In all, %d rows cannot move. Each has an error until you mend it.", rows))
	}
	return strings.Join(sentences, " ")
}

func (p *page) arrive(r *relocation) {
	r.undone, p.relocation = false, r
	p.navigateToWork(r.to)
	p.showView(view.CompareView)
	p.toast(fmt.Sprintf("The plan is now at %s. Undo moves it back.", p.Result.About.Name))
	p.focusButton("view", view.CompareView)
}

// crossesMove reports whether the next Undo, or the next Redo, is the last move.
func (p *page) crossesMove(back bool) bool {
	r := p.relocation
	if r == nil || r.undone == back {
		return false
	}
	if back {
		return p.draft.scenario.Equal(r.to.scenario)
	}
	return p.draft.scenario.Equal(r.from.scenario)
}

// crossMove undoes or redoes the last move. Undoing it gives the other centre back the draft that
// it had.
func (p *page) crossMove(back bool) {
	r := p.relocation
	if !back {
		p.arrive(r)
		return
	}
	r.undone = true
	if d := p.draft; len(d.past) > 0 {
		p.storeEdits()
		d.step(true)
		if d.own {
			p.autosave(r.to.scenario)
		}
	}
	showing := p.Showing
	p.navigateToWork(r.from)
	p.showView(showing)
}
