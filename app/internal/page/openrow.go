package page

import (
	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
)

// followOpenRow works out what is shown for one row only.
func (p *page) followOpenRow() {
	p.listCentres()
	row := p.OpenRow
	if !p.IsTable() {
		row = 0
	}
	p.headerWork.cancel()
	earlier := p.Header
	p.headerStale = false
	p.Cheaper, p.Header = result.Section{}, result.Snippet{}
	if row < 0 || p.Result.Rows[row].Job == nil || p.Start.Embedded || p.Showing != view.PlanView {
		return
	}
	p.Cheaper = p.calc.Compare(p.Scenario, row)
	job, machine := p.Result.Rows[row].Job, p.Result.Rows[row].Machine
	if p.Result.Machines[machine].About.Scheduler == "" || !job.Asked.Volume.IsZero() {
		return
	}
	// A header is read back and priced, which is not worth doing while it is folded away.
	p.Header.ID = view.HeaderFold
	if job.Way == result.ByCost {
		p.Header.Note = "This row is priced by its cost, so it has no job to work from. " +
			"Price it by its time or speed to get a header."
	} else if p.Folds[view.HeaderFold] {
		p.writeHeader(row, earlier)
	}
}

func (p *page) writeHeader(row int, earlier result.Snippet) {
	p.Header.Note = "Writing the header…"
	// The earlier header stays for a moment, so that the page does not jump at each keystroke.
	const patienceMilliseconds = 300
	if earlier.Text != "" {
		waiting := p.Header
		p.Header = earlier
		p.browser.After(patienceMilliseconds, func() {
			if p.headerStale {
				p.Header = waiting
			}
		})
	}
	p.headerStale = true
	p.ask(&p.headerWork, task.Request{Header: &task.Header{Link: task.LinkOf(p.Scenario), Row: row}},
		func(answer task.Answer) {
			p.Header, p.headerStale = answer.Header.Snippet, false
			if answer.Problem != "" {
				p.Header = result.Snippet{ID: view.HeaderFold, Note: answer.Problem}
			}
		})
}
