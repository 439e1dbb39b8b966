package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A longer paste would make the text box slow, so it is read like a file.
const mostPasteBytes = 64 << 10

type importDialog struct {
	view.Import
	page *page
	work pending
	file host.File // the last one read, which is read again at each answer
	// own is the file's scenario, withKept that with what it may keep of the plan, and
	// replacement whichever of them is chosen.
	own, withKept, replacement scenario.Scenario
	used                       scenario.Fields
}

func (p *page) openImport() *importDialog {
	d := &importDialog{page: p}
	d.Site = result.Field{Key: "ui-import-site", Label: "For", Kind: result.Select,
		Choices: choices("", p.Result.About.Name)}
	d.Sacct = p.Result.About.Sacct
	anyMachine := p.calc.Evaluate(scenario.Scenario{}.With("site", calc.AnySite)).About
	for _, about := range append(p.calc.Sites(), anyMachine) {
		if about.Site != p.draft.site {
			d.Site.Choices = append(d.Site.Choices, result.Choice{Value: about.Site, Label: about.Name})
		}
	}
	p.Dialog = d
	p.browser.Focus(view.FieldID("ui-paste"))
	return d
}

func (d *importDialog) cancel() {
	d.work.cancel()
	d.Import, d.file = view.Import{Text: d.Text, Site: d.Site, Sacct: d.Sacct}, host.File{}
}

// into is the scenario that the file's rows would join.
func (d *importDialog) into() scenario.Scenario { return d.planOf(d.Site.Text) }

func (d *importDialog) planOf(site string) scenario.Scenario {
	if site == "" || site == d.page.Scenario.Get("site") {
		return d.page.Scenario
	}
	if draft := d.page.draftOf(site); draft != nil && !draft.scenario.Damaged() {
		return draft.scenario
	}
	return d.page.calc.Open("site=" + site)
}

func (d *importDialog) typed(name, text string) {
	switch name {
	case d.Site.Key:
		d.Site.Text = text
		d.Sacct = d.page.calc.Evaluate(d.into()).About.Sacct
		d.take(preview.Answers{preview.Partition: ""}, nil)
	case view.ImportKeep:
		d.DropsSettings = text == ""
		d.price()
	case "ui-paste":
		d.paste(text)
	default:
		d.answer(name, text)
	}
}

func (d *importDialog) paste(text string) {
	d.Text = text
	d.cancel()
	if strings.TrimSpace(text) == "" {
		return
	}
	file := host.TextFile(text)
	if len(text) > mostPasteBytes {
		d.Text, file.Name = "", "The pasted text"
	}
	d.read(file)
}

func (d *importDialog) read(file host.File) {
	d.cancel()
	d.file, d.Name, d.Size = file, file.Name, file.Size
	d.reread(func() {
		// On a narrow screen the question is out of sight. Someone who types keeps the focus.
		if d.Text == "" && d.File.Blocked() != nil {
			d.focusNext()
		}
	})
}

// reread leaves the last reading on the screen until the next comes, so that the grid keeps the
// focus. then may be nil.
func (d *importDialog) reread(then func()) {
	if d.file.Content == nil {
		return
	}
	d.Busy, d.Read = true, 0
	request := task.Request{Import: &task.Import{Into: task.LinkOf(d.into()), Answers: d.Answers}}
	parts := d.file.Parts
	if parts == nil {
		parts = []host.File{d.file}
	}
	for _, part := range parts {
		request.Import.Parts = append(request.Import.Parts, task.Part{Name: part.Name, Size: part.Size})
	}
	work := host.Work{File: d.file, Progress: func(bytes int64) { d.Read = bytes }}
	work.Done = func(answer []byte, err error) {
		d.finish(readAnswer(answer, err))
		if then != nil {
			then()
		}
	}
	d.page.send(&d.work, request, work)
}

func (d *importDialog) finish(answer task.Answer) {
	imported := answer.Imported
	d.Busy, d.Problem, d.File, d.Findings = false, answer.Problem, imported.File, view.Findings{}
	if d.Problem != "" {
		return
	}
	d.own, d.used = imported.Link.Scenario(), scenario.NewFields(imported.Used)
	d.own.Rows = d.own.Rows[:min(imported.Rows, len(d.own.Rows))]
	into, isTable := d.into(), len(d.File.Columns) > 0 || d.File.Sheet != ""
	sameAs := func(s scenario.Scenario) bool {
		return d.own.Get("site") == s.Get("site") && d.own.Get("card") == s.Get("card")
	}
	d.Findings = view.Findings{
		Kind: imported.Kind, Understood: imported.Understood, Ignored: imported.Ignored,
		Warnings: imported.Warnings,
		Rows:     len(d.own.Rows), IsLink: imported.Whole && !isTable, CanAdd: sameAs(d.page.Scenario),
		HasUsed: len(imported.Used) > 0,
	}
	isFilled := func(row scenario.Fields) bool { return row != scenario.Fields{} }
	d.AddLeads = d.CanAdd && d.Rows > 0 && !imported.Whole && !d.page.isExample(into) &&
		slices.ContainsFunc(into.Rows, isFilled)
	// A file of rows replaces the rows alone. Our own CSV, like a link, is a whole plan.
	d.withKept = d.own
	if !imported.Whole && sameAs(into) && len(d.own.Rows) > 0 &&
		(isTable || d.File.Quotes != nil || !d.own.HasSettings()) {
		d.withKept = d.keepSettings()
	}
	d.price()
}

func (d *importDialog) price() {
	if d.replacement = d.withKept; d.DropsSettings {
		d.replacement = d.own
	}
	d.Preview = d.page.calc.Evaluate(d.replacement)
}

// over lays the file's settings over a plan's.
func (d *importDialog) over(s scenario.Scenario) scenario.Scenario {
	for key, text := range d.own.Fields.All() {
		s = s.With(key, text)
	}
	return s
}

func (d *importDialog) pressed(action, arg string) {
	p := d.page
	switch {
	case action == "cancel-import":
		d.cancel()
		d.Problem = "Cancelled. The plan is as it was."
		p.browser.Focus(view.FieldID("ui-paste"))
	case action == "import-answer":
		d.choose(arg)
	case action == "import-all-rows":
		d.AllRows = !d.AllRows
	case d.Busy:
	case d.File.Blocked() != nil:
		d.focusNext()
	case d.Kind == "":
	case action == "import-replace" && d.IsLink:
		// As from the address bar, a link is not stored until it is edited.
		p.browser.PushAddress(d.own.Link())
		p.Navigated(d.own.Link())
	case action == "import-replace":
		if p.openWork(d.replacement) {
			p.toast("The plan is replaced. Undo brings the old one back.")
			p.askForMissing(0)
		}
	case action == "import-used":
		if p.openWork(calc.WithUsed(d.into(), d.used)) {
			p.showView(view.AwardView)
			p.toast("What is used is filled in, under the budget. Undo takes it out again.")
		}
	case action == "import-add" && d.Rows == 0:
		p.openWork(d.over(d.planOf(d.own.Get("site"))))
	case action == "import-add":
		d.addRows()
	}
}

func (d *importDialog) addRows() {
	p, s := d.page, d.page.Scenario
	// An empty row would only withhold the total.
	kept := slices.DeleteFunc(slices.Clone(s.Rows), func(row scenario.Fields) bool {
		return row == scenario.Fields{}
	})
	s.Rows = slices.Concat(kept, d.own.Rows)
	if len(s.Rows) > scenario.MaxRows {
		d.Problem = fmt.Sprintf("That would make %s rows, and a plan holds at most 1,000. "+
			"Replace the plan, or delete some rows first.",
			exact.Int(int64(len(s.Rows))).Full())
		return
	}
	if !p.change(withEvidence(s, d.own, len(kept))) {
		return
	}
	p.closeDialog()
	p.turnTo(len(kept))
	p.toast("The rows are added. Undo takes them out again.")
	p.askForMissing(len(kept))
	for key, text := range d.own.Fields.All() {
		if text != s.Get(key) && key != "title" && key != "edition" && !isEvidence(key) {
			p.notify(fmt.Sprintf("The file also sets %s to “%s”. "+
				"Only its rows were added, and the plan keeps its own setting.", key, text))
		}
	}
}
