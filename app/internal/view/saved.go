package view

import (
	"cmp"
	"strings"

	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/calc/result"
)

// The controls for the name that the open scenario is saved under, for a file of scenarios and,
// followed by an entry's ID, for that entry's name.
const SaveName, SavedFile, RenameControl = "ui-save-name", "ui-saved-file", "ui-rename-"

// Saved is the device's list of named scenarios and drafts.
type Saved struct {
	Name, Suggestion string
	Named, Drafts    []SavedEntry
	// MoreDrafts counts those that are left out until all are asked for.
	MoreDrafts int
	Problem    string
	// Taken is the name that was asked for, while another scenario has it.
	Taken string
	// Deleted names the entries that can still be brought back.
	Deleted []string
}

// A SavedEntry is a stored scenario, with enough of it to tell it from others.
type SavedEntry struct {
	store.Entry
	Summary
}

// A Summary is what a stored link comes to.
type Summary struct {
	Title, Calculator string
	Rows              int
	Totals            []result.Figure
}

// Heading is a saved scenario's name. A draft goes by its title or its calculator.
func (e *SavedEntry) Heading() string {
	if e.IsDraft() {
		return cmp.Or(e.Title, e.Calculator)
	}
	return cmp.Or(e.Name, "Untitled")
}

// facts lists the calculator, size, totals and time, less what the heading says.
func (e *SavedEntry) facts() string {
	var facts []string
	if e.Calculator != e.Heading() {
		facts = append(facts, e.Calculator)
	}
	facts = append(facts, count(e.Rows, "row", "rows"))
	for _, total := range e.Totals {
		facts = append(facts, total.Short())
	}
	if minute := len("2006-01-02T15:04"); len(e.Saved) >= minute {
		facts = append(facts, strings.Replace(e.Saved[:minute], "T", " ", 1))
	}
	return strings.Join(facts, separator)
}

func (*Saved) title() string { return "Saved on this device" }

func (v *Saved) body(*State) []*node {
	name := result.Field{Key: SaveName, Label: "Name for this scenario", Text: v.Name,
		Placeholder: v.Suggestion, Kind: result.Words}
	deleted, named, drafts := div("deleted"), el("ul", "saved"), el("ul", "drafts")
	for i, name := range v.Deleted {
		deleted.Add(div("tools", words("span", "", "Deleted “"+name+"”."),
			focusable(button("small", "Bring it back", "restore-saved", itoa(i)))))
	}
	for i := range v.Named {
		named.Add(v.Named[i].line("saved"))
	}
	for i := range v.Drafts {
		drafts.Add(v.Drafts[i].line("draft"))
	}
	if len(v.Named) == 0 {
		named = words("p", "intro", "Nothing is saved under a name yet.")
	}
	more := button("quiet", "Show "+itoa(v.MoreDrafts)+" more", "all-drafts", "")
	return []*node{
		div("search", field(name, fieldOptions{}), button("primary", "Save", "save", "")),
		alert(v.Problem), when(v.Taken != "", v.offerToUpdate()), deleted, named,
		div("tools",
			enabled(button("", "Export to a file", "export-saved", ""), len(v.Named) > 0),
			filePicker("Import from a file", SavedFile, ".json")),
		words("p", "intro", "A browser may clear what a site has stored, "+
			"and Safari does so after seven days without a visit. "+
			"To keep a scenario for good, copy its link or export it to a file."),
		when(len(v.Drafts) > 0, div("draft-list", words("h3", "", "Drafts"),
			words("p", "intro", "What you edit is kept here without a name, for each calculator."),
			drafts, when(v.MoreDrafts > 0, more))),
	}
}

func (v *Saved) offerToUpdate() *node {
	question := words("span", "", "A scenario is saved as “"+v.Taken+"” already.")
	update := focusable(button("small primary", "Update it", "save-over", ""))
	return div("tools", question.Set("id", "save-taken"),
		update.Set("aria-describedby", "save-taken"), button("small", "Keep both", "save-beside", ""))
}

// line has buttons whose actions end in kind, as in open-draft.
func (e *SavedEntry) line(kind string) *node {
	if e.Problem != "" {
		return el("li", "", words("p", "error", e.Problem),
			div("tools", button("small", "Delete", "delete-"+kind, e.ID)))
	}
	act := func(label, verb string) *node {
		return focusable(button("small", label, verb+"-"+kind, e.ID)).
			Set("aria-label", label+": "+e.Heading()+separator+e.facts())
	}
	if e.IsDraft() {
		about := div("", words("b", "", e.Heading()),
			when(e.Site() == "", words("span", "badge", "Earlier draft")), words("p", "intro", e.facts()))
		return el("li", "", about, div("tools", act("Open", "open"), act("Delete", "delete")))
	}
	name := result.Field{Key: RenameControl + e.ID, Label: "Name", Text: e.Name, Kind: result.Words,
		Reading: e.facts()}
	return el("li", "", field(name, fieldOptions{row: "saved scenario"}),
		div("tools", act("Open", "open"), act("Duplicate", "duplicate"), act("Delete", "delete")))
}
