package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/app/internal/view"
)

// firstDrafts is how many drafts show until all are asked for.
const firstDrafts = 6

type savedDialog struct {
	view.Saved
	page      *page
	allDrafts bool
	// These remember by link what is too slow to work out again at each keystroke of a new name.
	examples  map[string]bool
	summaries map[string]view.Summary
}

// A deletion can be taken back until the tab closes.
type deletion struct {
	name    string
	restore func() error
}

func (p *page) openSaved() *savedDialog {
	p.storeEdits()
	d := &savedDialog{page: p, examples: map[string]bool{}, summaries: map[string]view.Summary{}}
	d.Suggestion = cmp.Or(p.draft.savedAs, p.Scenario.Get(view.TitleKey), p.Result.About.Title)
	d.refresh()
	p.Dialog = d
	p.focusField(view.SaveName)
	return d
}

func (d *savedDialog) refresh() {
	p := d.page
	named, err := p.store.Named()
	if err != nil {
		d.Problem = err.Error()
	}
	d.Named, d.Drafts, d.Deleted, d.MoreDrafts = nil, nil, nil, 0
	for _, entry := range named {
		d.Named = append(d.Named, d.summarised(entry))
	}
	for _, entry := range p.store.Drafts() {
		switch {
		case d.isExample(entry):
		case len(d.Drafts) < firstDrafts || d.allDrafts:
			d.Drafts = append(d.Drafts, d.summarised(entry))
		default:
			d.MoreDrafts++
		}
	}
	for _, deleted := range p.deletions {
		d.Deleted = append(d.Deleted, deleted.name)
	}
}

// isExample finds the drafts that are nobody's work. The first release stored examples that were
// only looked at.
func (d *savedDialog) isExample(draft store.Entry) bool {
	if draft.Site() == "" {
		return false
	}
	if _, known := d.examples[draft.Link]; !known {
		d.examples[draft.Link] = d.page.isExample(d.page.calc.Open(draft.Link))
	}
	return d.examples[draft.Link]
}

func (d *savedDialog) summarised(entry store.Entry) view.SavedEntry {
	if _, known := d.summaries[entry.Link]; !known && entry.Problem == "" {
		s := d.page.calc.Open(entry.Link)
		r := d.page.calc.Evaluate(s)
		d.summaries[entry.Link] = view.Summary{
			Title: s.Get(view.TitleKey), Calculator: cmp.Or(r.About.Name, s.Get("site")),
			Rows: len(s.Rows), Totals: r.Headlines,
		}
	}
	return view.SavedEntry{Entry: entry, Summary: d.summaries[entry.Link]}
}

// report shows how a change to the store went, and the store as it now stands.
func (d *savedDialog) report(err error, success string) {
	d.Problem = ""
	if err != nil {
		d.Problem = err.Error()
	} else if success != "" {
		d.page.toast(success)
	}
	d.refresh()
}

func (d *savedDialog) typed(name, text string) {
	id, renaming := strings.CutPrefix(name, view.RenameControl)
	if !renaming {
		d.Name, d.Taken = text, ""
		return
	}
	entry, err := d.page.store.Get(id)
	if entry.Name = text; err == nil {
		err = d.page.store.Put(id, entry)
	}
	d.report(err, "")
}

func (d *savedDialog) pressed(action, arg string) {
	switch action {
	case "save", "save-over", "save-beside":
		d.save(action)
	case "open-saved", "open-draft":
		d.open(arg)
	case "duplicate-saved":
		d.duplicate(arg)
	case "delete-saved":
		d.delete(d.Named, arg)
	case "delete-draft":
		d.delete(d.Drafts, arg)
	case "restore-saved":
		d.restore(arg)
	case "export-saved":
		d.export()
	case "all-drafts":
		d.allDrafts = true
		if d.refresh(); len(d.Drafts) > firstDrafts {
			d.page.focusButton("open-draft", d.Drafts[firstDrafts].ID)
		}
	}
}

// save stores the open scenario. Where its name is taken, it first asks whether to update that one.
func (d *savedDialog) save(action string) {
	p := d.page
	d.Taken = ""
	d.refresh()
	name := cmp.Or(strings.TrimSpace(d.Name), d.Suggestion)
	entry := store.Entry{
		Name: name, Saved: p.browser.Now(), Link: p.Scenario.Link(), Origins: p.draft.origins.String(),
	}
	earlier, taken := d.named(name)
	switch {
	case p.Scenario.Damaged():
		d.Problem = "The open link is damaged. Check it and choose “Use what is here” before you save it."
		return
	case taken && earlier.Link == entry.Link:
		d.report(nil, "This is saved under that name already.")
		return
	case taken && action == "save":
		d.Taken = earlier.Name
		p.focusButton("save-over", "")
		return
	}
	for n := 2; taken && action == "save-beside"; n++ {
		entry.Name = fmt.Sprintf("%s (%d)", name, n)
		_, taken = d.named(entry.Name)
	}
	p.askToPersist()
	p.focusField(view.SaveName)
	var err error
	if taken {
		err = d.update(earlier, entry)
	} else {
		err = p.store.Add(entry)
	}
	if err == nil {
		p.draft.savedAs = entry.Name
	}
	d.report(err, "Saved on this device.")
}

// named finds the newest scenario of a name, whatever its letter case and its spaces.
func (d *savedDialog) named(name string) (entry store.Entry, found bool) {
	tidy := func(name string) string { return strings.Join(strings.Fields(name), " ") }
	for _, saved := range d.Named {
		if saved.Problem == "" && strings.EqualFold(tidy(saved.Name), tidy(name)) {
			return saved.Entry, true
		}
	}
	return entry, false
}

// update puts an entry in the place of an earlier one, which can be brought back as a deleted one
// can.
func (d *savedDialog) update(earlier, entry store.Entry) error {
	p := d.page
	if err := p.store.Put(earlier.ID, entry); err != nil {
		return err
	}
	earlier.Name += " (earlier)"
	p.deletions = append(p.deletions, deletion{earlier.Name, func() error {
		return p.store.Add(earlier)
	}})
	return nil
}

func (d *savedDialog) open(id string) {
	p := d.page
	entry, err := p.store.Get(id)
	if err != nil {
		d.report(err, "")
		return
	}
	p.browser.PushAddress(entry.Link)
	p.Navigated(entry.Link)
	if !entry.IsDraft() {
		p.draft.savedAs = entry.Name
	}
}

func (d *savedDialog) duplicate(id string) {
	entry, err := d.page.store.Get(id)
	if err == nil {
		entry.Name, entry.Saved = entry.Name+" (copy)", d.page.browser.Now()
		err = d.page.store.Add(entry)
	}
	d.report(err, "")
}

// delete removes one of the entries that are listed, and offers to bring it back.
func (d *savedDialog) delete(listed []view.SavedEntry, id string) {
	p := d.page
	for _, entry := range listed {
		if entry.ID != id {
			continue
		}
		restore, err := p.store.Delete(entry.Entry)
		if err == nil && entry.Problem == "" {
			p.focusButton("restore-saved", strconv.Itoa(len(p.deletions)))
			p.deletions = append(p.deletions, deletion{entry.Heading(), restore})
		}
		p.retryRefused()
		d.report(err, "")
	}
}

func (d *savedDialog) restore(arg string) {
	p := d.page
	at, err := strconv.Atoi(arg)
	if err != nil || at >= len(p.deletions) {
		return
	}
	err = p.deletions[at].restore()
	if err == nil {
		p.deletions = slices.Delete(p.deletions, at, at+1)
		p.focusField(view.SaveName)
	}
	d.report(err, "")
}

func (d *savedDialog) export() {
	if len(d.Named) == 0 {
		return
	}
	content, err := d.page.store.Export()
	if err == nil {
		d.page.browser.Download("corehours-scenarios.json", "application/json", content)
	}
	d.report(err, "")
}

func (d *savedDialog) merge(file string) {
	added, err := d.page.store.Import(file)
	if added > 0 {
		d.page.askToPersist()
	}
	d.report(err, fmt.Sprintf("Scenarios added from the file: %d. Any others were here already.",
		added))
}
