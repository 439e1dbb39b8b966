package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/cardform"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func (e *editor) pressed(action, arg string) {
	p := e.page
	index, _ := strconv.Atoi(arg)
	switch action {
	case "card-view":
		e.ShowsJSON = arg == "json"
	case "card-from-slurm":
		e.fromSlurm()
	case "card-undo":
		e.undo()
		p.browser.Focus(view.FieldID(e.Start.Key))
	case "open-partition":
		e.openPartition(index)
		e.check()
	case "show-card-problem":
		e.showProblem(e.Form.Problems[index])
	case "save-card":
		e.save(arg == "anyway")
	case "use-card":
		e.use()
	default:
		e.add(action, arg)
		e.remove(action, index)
	}
}

// add makes the form longer, and goes to the field that is to be filled in.
func (e *editor) add(action, arg string) {
	var next result.Field
	switch action {
	case "add-partition":
		e.openPartition(e.draft.AddPartition(arg == "gpu"))
		e.keep()
		next = e.Form.Partitions[e.Open].Fields[0]
	case "add-priority":
		e.draft.AddPriority(e.Open)
		e.keep()
		all := e.Form.Partitions[e.Open].Priorities
		next = all[len(all)-1][0]
	case "add-example":
		e.draft.AddExample(e.trial.Rows[0], e.Trial.Rows[0].Job)
		e.ShowsJSON = false
		e.keep()
		next = e.Form.Examples[len(e.Form.Examples)-1][1]
	case "add-budget":
		e.draft.AddBudget()
		e.keep()
		next.Key = scenario.Key("unit", max(e.Form.Budgets-1, 0))
	default:
		return
	}
	e.page.browser.Focus(view.FieldID(view.CardFormPrefix + next.Key))
}

// remove takes a part out of the card, and offers to bring it back.
func (e *editor) remove(action string, index int) {
	before, open := e.draft.Clone(), e.Open
	var notice string
	switch action {
	case "remove-partition":
		notice = fmt.Sprintf("The partition “%s” is removed.", e.Form.Partitions[open].Name)
		e.draft.RemovePartition(open)
		e.openPartition(open)
	case "remove-priority":
		notice = fmt.Sprintf("The priority “%s” is removed.",
			e.Form.Partitions[open].Priorities[index][0].Text)
		e.draft.RemovePriority(open, index)
		e.openPartition(open)
	case "remove-example":
		notice = fmt.Sprintf("The example “%s” is removed.", e.Form.Examples[index][0].Text)
		e.draft.RemoveExample(index)
	case "drop-examples":
		notice = "The examples are removed."
		e.draft.RemoveExamples()
	case "remove-budget":
		notice = "The last budget is removed, and its partitions draw on the first."
		e.draft.RemoveBudget()
	default:
		return
	}
	e.keep()
	e.Notice, e.undo = notice, func() {
		e.draft = before
		e.renamedAtUse = min(e.renamedAtUse, before.Renamings())
		e.openPartition(open)
		e.keep()
	}
	e.page.browser.Focus(view.CardUndoID)
}

func (e *editor) openPartition(index int) { e.Open, e.trialIs = index, jobOnOpenPartition }

// showProblem goes to the field that a problem is about, or else to the JSON.
func (e *editor) showProblem(problem cardform.Problem) {
	e.ShowsJSON = problem.Field == ""
	if e.ShowsJSON {
		e.page.browser.Focus(view.FieldID(e.Text.Key))
		return
	}
	if problem.Partition >= 0 && problem.Partition != e.Open {
		e.openPartition(problem.Partition)
	}
	if slices.ContainsFunc(e.Form.Details,
		func(f result.Field) bool { return f.Key == problem.Field }) {
		e.page.Folds[view.CardDetails] = true
	}
	e.page.browser.Focus(view.FieldID(view.CardFormPrefix + problem.Field))
}

// idWarning tells of an id that a calculator of ours has.
func (e *editor) idWarning() string {
	id := e.draft.ID()
	about, taken := e.calc.About(id)
	if id == "" || !taken {
		return ""
	}
	return fmt.Sprintf("Corehours already uses the name “%s” in links, for %s. "+
		"If this is another machine, change “Name in links”.", id, about.Name)
}

// save downloads the card. One that is invalid, or has a shipped card's id, takes a second press.
func (e *editor) save(anyway bool) {
	e.NotSaved = ""
	switch {
	case anyway:
	case len(e.Form.Problems) > 0:
		e.NotSaved = "Not saved: the card has errors, and Corehours would refuse the file."
	case e.IDWarning != "":
		e.NotSaved = fmt.Sprintf("Not saved: “%s” is a shipped calculator’s name in links.", e.draft.ID())
	}
	if e.NotSaved != "" {
		e.page.browser.Focus(view.SaveAnywayID)
		return
	}
	e.page.browser.Download(cmp.Or(e.draft.ID(), "card")+".json", "application/json",
		[]byte(e.Text.Text))
	if anyway {
		e.page.browser.Focus(view.FieldID(e.Start.Key))
	}
}

// use opens the card: under the open plan if it is a new version of that plan's card, else with the
// trial job.
func (e *editor) use() {
	if len(e.Form.Problems) > 0 {
		e.showProblem(e.Form.Problems[0])
		return
	}
	s, open, text := e.trial, e.page.Scenario, e.Text.Text
	card := open.Get("card")
	if card != "" && (card == e.madeFrom || open.Get("site") == s.Get("site")) && !open.Damaged() {
		s = e.draft.Follow(open, e.renamedAtUse).
			With("card", text).With("site", s.Get("site")).With("edition", s.Get("edition"))
	}
	if !e.page.openWork(s) {
		return
	}
	e.madeFrom, e.renamedAtUse = text, e.draft.Renamings()
	if e.Start.Text == fromOwn {
		e.page.reportStorage(e.texts.keep(text, text))
	}
}
