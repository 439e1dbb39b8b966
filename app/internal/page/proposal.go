package page

import (
	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/app/internal/view"
)

// Once editing has paused for this long, what cannot wait for the worker is made ready: the
// document for the browser's own Print, or its text for Safari, which lets a page copy only
// during the press.
const composePauseMilliseconds = 1000

// composing follows the open plan with one request to the worker at a time, so that quick typing
// neither queues work nor has to stop any.
type composing struct {
	work  pending
	busy  bool
	edits int
	// answer is the worker's for the open plan, or nil. It is decoded only when it is to be seen.
	answer []byte
	// clipboard is the open plan's, or nil.
	clipboard *task.Clipboard
	// then is what the user asked for before the answer had come.
	then func()
}

func (p *page) composeTask() task.Compose {
	t := task.Compose{Link: task.LinkOf(p.Scenario), WithColumns: p.TableOptionsOpen()}
	if p.Paper.EndsWithLink {
		t.Address = p.Start.Base + "#" + t.Link.Fragment
	}
	return t
}

// recompose is for every change of the plan.
func (p *page) recompose() {
	p.composing.edits++
	p.composing.answer, p.composing.clipboard, p.Paper.Current = nil, nil, false
	p.followPlan()
}

// forgetProposal is for another plan, beside which the last one's proposal must not stand.
func (p *page) forgetProposal() {
	p.composing.work.cancel()
	p.composing = composing{edits: p.composing.edits}
	p.Paper = view.Paper{EndsWithLink: p.Paper.EndsWithLink}
}

// followPlan brings the proposal up to date: at once where it shows, and otherwise after a pause.
func (p *page) followPlan() {
	c := &p.composing
	switch {
	case p.browser == nil:
	case p.Showing == view.ProposalView:
		p.whenComposed(c.then)
		p.afterPause(func() { p.withClipboard(func(task.Answer) {}) })
	case !p.Start.Embedded:
		p.Paper = view.Paper{EndsWithLink: p.Paper.EndsWithLink}
		p.afterPause(p.compose)
	}
}

func (p *page) afterPause(do func()) {
	edits := p.composing.edits
	p.browser.After(composePauseMilliseconds, func() {
		if p.composing.edits == edits {
			do()
		}
	})
}

// whenComposed makes the Paper that of the open plan, and then does something with it, if not nil.
func (p *page) whenComposed(then func()) {
	c := &p.composing
	if c.then = then; c.answer == nil {
		p.compose()
		return
	}
	if !p.Paper.Current {
		p.readProposal(readAnswer(c.answer, nil), true)
	}
	p.doWhatWaited()
}

func (p *page) doWhatWaited() {
	if then := p.composing.then; then != nil {
		p.composing.then = nil
		then()
	}
}

func (p *page) compose() {
	c := &p.composing
	if c.busy || c.answer != nil {
		return
	}
	c.busy = true
	edits, t := c.edits, p.composeTask()
	p.send(&c.work, task.Request{Compose: &t}, host.Work{Done: func(answer []byte, err error) {
		c.busy = false
		current, wanted := edits == c.edits, p.Showing == view.ProposalView || c.then != nil
		switch {
		case err != nil:
			p.Paper.Problem, p.Paper.Failed = err.Error(), true
			p.doWhatWaited()
		case current:
			if c.answer = answer; wanted {
				p.whenComposed(c.then)
			}
		case wanted:
			p.readProposal(readAnswer(answer, nil), false)
			p.compose()
		default:
			p.followPlan()
		}
	}})
}

// readProposal keeps the last document where there is no new one, since the writer may be typing
// in it. The view then says that it is out of date.
func (p *page) readProposal(answer task.Answer, current bool) {
	p.Paper.Problem, p.Paper.Failed, p.Paper.Current = answer.Problem, false, current
	if !current {
		// The columns may have been moved again since, and the next move starts from there.
		answer.Composed.Columns = p.Paper.Columns
	}
	if answer.Problem == "" {
		p.Paper.Composed = answer.Composed
	}
}
