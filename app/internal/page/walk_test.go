package page

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/scenario"
)

// A walk does random things in a tab, and keeps its own account of the work that must not be lost.
type walk struct {
	*tab
	other  *tab // a second tab on the same device
	random *rand.Rand
	// work holds the link of each edited scenario that no later edit has superseded.
	work map[string]bool
	// editedFrom gives the links that each link was made from by an edit.
	editedFrom map[string][]string
	// edited says that this step has edited the open scenario.
	edited bool
}

func (w *walk) pick(from ...string) string {
	if len(from) == 0 {
		return ""
	}
	return from[w.random.IntN(len(from))]
}

// editing does something that may edit the open scenario.
func (w *walk) editing(act func()) {
	before := w.shown().Link()
	act()
	if after := w.shown().Link(); after != before {
		w.editedFrom[after] = append(w.editedFrom[after], before)
		delete(w.work, before)
		w.made()
		w.edited = true
	}
}

func (w *walk) made() {
	if !w.page.(*page).isExample(w.shown()) {
		w.work[w.shown().Link()] = true
	}
}

// textFor gives something that a person might put in a control, which is not always right.
func (w *walk) textFor(control *markup.Node, name string) string {
	var options []string
	shownNodes(control, func(n *markup.Node) {
		if value, _ := n.Get("value"); n.Tag == "option" {
			options = append(options, value)
		}
	})
	if kind, _ := control.Get("type"); kind == "checkbox" {
		value, _ := control.Get("value")
		options = []string{"", value}
	}
	if options == nil {
		key, _, _ := strings.Cut(name, ".")
		options = map[string][]string{
			"group": {"Production", "Tests", ""}, "months": {"1-6", "4", ""}, "store": {"scratch", ""},
			"why": {"We ask {asked} & more.", ""}, "intro": {"One.\n\nTwo #3.", ""},
			"cost": {"100", "25% × {Production}"}, "runs": {"3", "{members}", ""},
		}[key]
	}
	if options == nil {
		options = []string{"1", "2", "8", "48", "", "20m", strconv.Itoa(w.random.IntN(999))}
	}
	return w.pick(options...)
}

// typeSomething uses any control of the scenario that shows, in whichever view.
func (w *walk) typeSomething() {
	var controls []*markup.Node
	shownNodes(w.page.View(), func(n *markup.Node) {
		if name, _ := n.Get("name"); name != "" && !strings.HasPrefix(name, "ui-") {
			controls = append(controls, n)
		}
	})
	if len(controls) == 0 {
		return
	}
	control := controls[w.random.IntN(len(controls))]
	name, _ := control.Get("name")
	text, p := w.textFor(control, name), w.page.(*page)
	key, row := w.shown().Locate(name)
	chosen := map[string]string{}
	if row >= 0 && (key == calc.PartitionKey || key == calc.PriorityKey || key == calc.OnKey) {
		for size, text := range w.shown().Rows[row].All() {
			if calc.IsSize(size) && !p.isFromExample(size, row) {
				chosen[scenario.Key(size, row)] = text
			}
		}
	}
	if control.Tag != "select" {
		chosen[name] = text
	}
	w.editing(func() { w.page.Typed(name, text) })
	for name, text := range chosen {
		if got := w.shown().Get(name); got != text {
			w.t.Fatalf("%s is %q, and %q was typed: %s", name, got, text, w.shown().Plain())
		}
	}
}

// lookAround opens a view, a fold or a row. None of that is an edit.
func (w *walk) lookAround() {
	before, stored := w.shown(), maps.Clone(w.storage.values)
	action := w.pick("view", "unfold", "unfold", "open-row")
	args := w.arguments(action)
	if action == "view" {
		args = []string{view.PlanView, view.PlanView, view.ProposalView, view.CompareView, view.AwardView}
	}
	if len(args) > 0 {
		w.page.Pressed(action, w.pick(args...))
		w.pause()
	}
	if !w.shown().Equal(before) || !maps.Equal(stored, w.storage.values) {
		w.t.Fatalf("%s was an edit of %s", action, before.Plain())
	}
}

// reloadTab checks that the tab comes back as it was, with what is known of its fields.
func (w *walk) reloadTab() {
	before := w.page.(*page)
	kept := w.stored()[w.shown().Link()] && before.draft.own
	w.tab = w.reload()
	after := w.page.(*page)
	if !after.Scenario.Equal(before.Scenario) || after.Showing != before.Showing {
		w.t.Fatalf("a reload turned %s into %s", before.LinkTo(before.Scenario), after.LinkTo(after.Scenario))
	}
	was, now := before.draft.origins.String(), after.draft.origins.String()
	if kept && w.edited && was != now {
		w.t.Fatalf("a reload turned the origins %q into %q: %s", was, now, after.LinkTo(after.Scenario))
	}
}

// wantOnePrice checks the screen against the address and, after an edit, against the stored draft.
func (w *walk) wantOnePrice(step int) {
	if w.shown().Damaged() {
		return
	}
	links := []string{w.address}
	if w.edited {
		last, _ := store.Store{Storage: w.storage}.Last()
		links = append(links, last)
	}
	for _, link := range links {
		s := fresh.Open("#"+link).With(scenario.ViewKey, "")
		if !s.Equal(w.shown()) {
			w.t.Fatalf("step %d shows %s, and has %s", step, w.shown().Plain(), s.Plain())
		}
		r := fresh.Evaluate(s)
		figures := map[string]string{}
		shownNodes(w.page.View(), func(n *markup.Node) {
			if name, is := n.Get("data-figure"); is {
				figures[name], _ = n.Get("data-exact")
			}
		})
		for _, f := range r.Figures() {
			if exact, shown := figures[f.Name]; shown && exact != f.Value.String() {
				w.t.Fatalf("step %d shows %s = %s, and %s gives %s", step, f.Name, exact, link, f.Value)
			}
		}
		if _, shown := figures["total"]; shown && len(r.Headlines) == 0 {
			w.t.Fatalf("step %d shows a total, and %s has none", step, link)
		}
	}
}

// fresh prices links as another visit would.
var fresh = calc.New()

func (w *walk) doubleClickARow() {
	action := w.pick("delete-row", "duplicate-row", "move-down")
	rows, row := len(w.shown().Rows), w.pick(w.arguments(action)...)
	if row == "" {
		action, row = "duplicate-row", "0"
	}
	w.editing(func() { w.doubleClick(action, row, row) })
	if now := len(w.shown().Rows); now < rows-1 || now > rows+1 {
		w.t.Fatalf("a double click on %s made %d rows of %d", action, now, rows)
	}
}

func (w *walk) descends(link, ancestor string, seen map[string]bool) bool {
	if link == ancestor || seen[link] {
		return link == ancestor
	}
	seen[link] = true
	return slices.ContainsFunc(w.editedFrom[link], func(parent string) bool { return w.descends(parent, ancestor, seen) })
}

// undoOrRedo may give up the open scenario only for one that edits lead to or from, which must then be kept instead.
func (w *walk) undoOrRedo() {
	before := w.shown().Link()
	w.page.Pressed(w.pick("undo", "undo", "redo"), "")
	w.pause()
	after := w.shown().Link()
	related := w.descends(before, after, map[string]bool{}) || w.descends(after, before, map[string]bool{})
	if w.work[before] && related && !w.stored()[before] {
		delete(w.work, before)
		w.made()
	}
}

const wholeRequest = "site=lumi&intro=Why&let.members=12&group=Production&nodes=2&time=3h&runs={members}&months=1-6" +
	"&group.2=Tests&why.2=Tuning&cost.2=25%25+x+{Production}&optional.2=yes&on.3=csuc&cores.3=4&time.3=1h" +
	"&store.4=scratch&volume.4=2TB"

func (w *walk) goSomewhere() {
	switch n := w.random.IntN(10); {
	case n < 3:
		w.page.Pressed("site", w.pick(w.arguments("site")...))
	case n < 4:
		w.page.Pressed(w.pick("example", "example", "start-empty"), "0")
	case n < 7:
		custom := scenario.Scenario{}.With("card", testCard("1", w.pick("2", "3"))).Link()
		w.paste(w.pick("site=gridpp", "site=lumi", "site=csuc", "site=squid", "site=titan&nodes=9&time=2h",
			twoRows, wholeRequest, custom, "v=1&che", "site=atlantis"))
	default:
		w.goTo(min(max(w.at+w.random.IntN(4)-2, 0), len(w.entries)-1))
	}
}

func (w *walk) useSaved() {
	w.press("dialog", "saved")
	drafts, saved := w.arguments("open-draft"), w.arguments("open-saved")
	switch n := w.random.IntN(3); {
	case n == 0 && len(drafts) > 0:
		w.page.Pressed("open-draft", w.pick(drafts...))
		return
	case n == 1 && len(saved) > 1:
		w.doubleClick("delete-saved", saved[0], saved[1])
		w.wantButtons("open-saved", len(saved)-1)
	default:
		w.doubleClick("save", "", "")
		if len(w.arguments("save-over")) > 0 {
			w.doubleClick(w.pick("save-over", "save-beside"), "", "")
		}
		if now := len(w.arguments("open-saved")); now > len(saved)+1 {
			w.t.Fatalf("a double click on Save made %d entries of %d", now, len(saved))
		}
	}
	w.press("close")
}

// stored gives the link of each draft that Saved would list.
func (w *walk) stored() map[string]bool {
	links := map[string]bool{}
	for _, draft := range (store.Store{Storage: w.storage}).Drafts() {
		links[draft.Link] = true
	}
	return links
}

// opened gives the link that each draft opens in a new tab, on a copy of the device.
func (w *walk) opened() map[string]bool {
	b := tabOn(w.t, &storage{values: maps.Clone(w.storage.values)}, w.start)
	b.press("dialog", "saved")
	b.page.Pressed("all-drafts", "")
	links := map[string]bool{}
	for _, id := range b.arguments("open-draft") {
		b.page.Pressed("dialog", "saved")
		b.page.Pressed("open-draft", id)
		links[b.shown().Link()] = true
	}
	return links
}

func (w *walk) wantWorkIn(reachable map[string]bool, step int) {
	for link := range w.work {
		if !reachable[link] {
			w.t.Fatalf("step %d lost %s", step, link)
		}
	}
}

func (w *walk) step() {
	w.edited = false
	switch n := w.random.IntN(100); {
	case n < 24:
		w.typeSomething()
	case n < 30:
		w.typeSomething()
		w.reloadTab()
	case n < 37:
		// There is no pause between the two, so the edit has not reached the address.
		w.typeSomething()
		w.goSomewhere()
		w.edited = false
	case n < 44:
		w.doubleClickARow()
	case n < 54:
		w.undoOrRedo()
	case n < 72:
		w.goSomewhere()
	case n < 84:
		w.lookAround()
	case n < 90:
		w.useSaved()
	case n < 93:
		w.reloadTab()
	case n < 97:
		w.tab, w.other = w.other, w.tab
	default:
		w.tab = w.restart(w.pick("", "site=gridpp", twoRows))
	}
	w.pause()
}

func walkAbout(t *testing.T, seed uint64, steps int) {
	w := &walk{
		tab: newTab(t, ""), random: rand.New(rand.NewPCG(2026, seed)),
		work: map[string]bool{}, editedFrom: map[string][]string{},
	}
	w.other = w.restart(wholeRequest)
	for step := range steps {
		w.step()
		w.wantWorkIn(w.stored(), step)
		w.wantOnePrice(step)
	}
	w.wantWorkIn(w.opened(), steps)
	if len(w.work) < steps/40 {
		t.Errorf("only %d scenarios were edited, so the walk shows little", len(w.work))
	}
}

func TestARandomWalkLosesNothingAndHasOnePrice(t *testing.T) { walkAbout(t, 0, 150) }

func TestLongRandomWalks(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { walkAbout(t, seed+1, 200) })
	}
}
