package page

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
)

const twoGroups = "site=any&name=A&group=Glasses&cost=100&name.2=B&group.2=Melts&cost.2=7" +
	"&name.3=C&group.3=Glasses&cost.3=50"

// wantLines checks the names of the table's groups and rows, from the top.
func (v *visit) wantLines(want string) {
	v.t.Helper()
	var names []string
	for _, control := range controls(v.need("class", "plan")) {
		if strings.HasPrefix(control, "name") || strings.HasPrefix(control, "ui-group-") {
			name, _ := v.need("name", control).Get("value")
			names = append(names, name)
		}
	}
	if got := strings.Join(names, "|"); got != want {
		v.t.Fatalf("the table has %s, want %s", got, want)
	}
}

func TestRowsStandUnderTheirGroupsAndMoveBetweenThem(t *testing.T) {
	v := open(t, twoGroups)
	v.wantLines("Glasses|A|C|Melts|B")
	v.wantExact("group.1.cpu", "150")
	v.page.Shortcut(host.Key{Name: "ArrowDown", Alt: true, Control: "cost.3"})
	v.wantLines("Glasses|A|Melts|C|B")
	v.wantExact("group.2.cpu", "57")
	v.need("id", v.focus, "value", "50")

	v.press("open-row", "1")
	v.fill("group.2", "Glasses")
	v.wantLines("Glasses|A|C|Melts|B")
	v.fill("group.2", "Group 3")
	v.wantLines("Glasses|A|Melts|B|Group 3|C")
	v.need("id", v.focus, "name", "group.3")

	v.press("duplicate-row", "1")
	v.wantExact("group.2.cpu", "14")
	v.press("add-to-group", "0")
	v.fill("name.2", "D")
	v.press("unfold", "group-0")
	v.fill("about.glasses", "Why glasses.")
	v.press("ungroup", "0")
	if strings.Contains(v.address, "lasses") {
		t.Error(v.address)
	}
}

func TestStorageHasItsOwnHeadingAndStaysLast(t *testing.T) {
	v := open(t, twoGroups)
	v.press("add-storage")
	v.fill("name.4", "Results")
	v.fill("store.4", "archive")
	v.fill("volume.4", "5 TB")
	v.wantExact("stored.archive", "5")
	v.press("add-row")
	v.fill("name.3", "D")
	v.wantLines("Glasses|A|C|Melts|B|D|Results")
}

func TestARowMovesToAnotherMachine(t *testing.T) {
	v := open(t, "site=lumi&partition=standard&nodes=2&time=5h&partition.2=standard&nodes.2=3&time.2=2h")
	v.press("open-row", "1")
	v.need("value", "perlmutter")
	v.fill("on.2", "perlmutter")
	v.wantExact("total.cpu@lumi", "1280")
	v.wantExact("total.cpu@perlmutter", "6")
	v.press("view", "award")
	if names := controls(v.need("id", "inputs")); !slices.Contains(names, "budget.cpu@perlmutter") {
		t.Errorf("the award's fields are %v", names)
	}
}

func TestARequestLeadsWithWhatItAsksFor(t *testing.T) {
	v := open(t, "site=derecho&cost=5,438,000&contingency=10")
	got := textOf(v.need("class", "total"))
	if !strings.Contains(got, "5,990,000 core-hoursfor a total of 5,981,800") {
		t.Error(got)
	}
	v.wantExact("total.cpu", "5981800")
}

// typeOver gives a control each start of a text in turn, from none, as typing over it does.
func (v *visit) typeOver(control, text string) {
	v.t.Helper()
	for end := range text + " " {
		v.fill(control, text[:end])
	}
}

const named = "site=any&let.a=2&let.members=10&group=Glass&name=Main&cost=100&runs={members}" +
	"&group.2=Melt&name.2=Share&cost.2=10%25 x {Main}&group.3=Melt&cost.3={Glass}&runs.3={a}"

func TestRenamingRewritesReferencesWhateverNamesLieOnTheWay(t *testing.T) {
	v := open(t, named)
	v.typeOver("ui-value-1", "a1")
	v.typeOver("ui-group-0", "Melts 2")
	v.typeOver("name", "Share of all")
	v.need("name", "runs", "value", "{a1}")
	v.need("name", "runs.3", "value", "{a}")
	v.need("name", "cost.2", "value", "10% x {Share of all}")
	v.need("name", "cost.3", "value", "{Melts 2}")
	v.wantExact("total.cpu", "3100")
	v.press("undo")
	v.need("name", "cost.2", "value", "10% x {Main}")
}

func TestANameThatIsTakenIsRefusedAndChangesNothing(t *testing.T) {
	v := open(t, named)
	v.typeOver("ui-group-0", "Melt")
	v.need("name", "ui-group-0", "value", "Melt", "aria-invalid", "true")
	v.wantExact("total.cpu", "3100")
	v.fill("cost", "200")
	v.need("name", "ui-group-0", "value", "Glass")
}

func TestAValueKeepsItsPlaceAndSaysWhereItIsUsed(t *testing.T) {
	v := open(t, named)
	v.typeOver("ui-value-0", "z")
	v.fill("let.z", "")
	v.need("name", "ui-value-0", "value", "z")
	v.fill("let.z", "3")
	v.wantExact("total.cpu", "4100")
	v.wantText("Used inRuns in row 3")
	v.press("add-value")
	v.need("id", v.focus, "name", "ui-value-2")
	v.press("delete-value", "2")
	if strings.Contains(v.address, "let.value") {
		t.Error(v.address)
	}
}

func TestABraceOffersTheNamesThatCouldFollow(t *testing.T) {
	v := open(t, named)
	offered := func(key, text string) string {
		v.page.Pressed("show-field", key)
		v.fill(key, text)
		return textOf(v.need("class", "suggestions"))
	}
	if got := offered("runs", "{"); !strings.Contains(got, "members") || strings.Contains(got, "Glass") ||
		strings.Contains(got, "asked") {
		t.Errorf("row 1's runs are offered %s", got)
	}
	v.fill("runs", "1")
	if got := offered("why", "Of {a} we take {as of it"); !strings.HasPrefix(got, "asked") {
		t.Errorf("a reason is offered %s", got)
	}
	v.page.Shortcut(host.Key{Name: "Enter", Control: "why"})
	v.wantText("Of {a} we take {asked.cpu} of it")
	offered("runs", "3 x {ME")
	v.press("take-name", "0")
	v.need("name", "runs", "value", "3 x {members}")
}

func TestAVolumeIsOfferedNoCharge(t *testing.T) {
	v := open(t, "site=any&name=Main&cost=5&output=1 TB&store.2=tape&volume.2=1 TB")
	v.fill("volume.2", "{")
	v.page.Shortcut(host.Key{Name: "Enter", Control: "volume.2"})
	v.need("name", "volume.2", "value", "{storage}")
}

func TestEnterLeadsToTheNextThingToType(t *testing.T) {
	for _, c := range []struct{ link, from, to string }{
		{"site=any&title=T&cost=5", "title", "f-name"},
		{twoGroups, "ui-group-1", "f-name.2"},
		{"site=any&let.n=2&cost=5", "ui-value-0", "f-let.n"},
		{twoGroups, "cost", "f-cost.3"},
		{twoGroups, "cost.3", "f-cost.2"},
		{twoGroups, "cost.2", "add-row"},
		{"site=csuc&cores=1&time=1h&cost.2=5&cores.3=1&time.3=1h", "cores", "f-cores.3"},
		{"site=csuc&cores=1&time=1h&cost.2=5", "time", "f-cost.2"},
		{"site=csuc&name=A&cores.2=1&time.2=1h", "name", "f-cores"},
		{"site=csuc&cores=1", "cores", "f-time"},
		{"site=csuc&cores=1", "time", ""},
		{"site=csuc&cores=1&time=1h", "cores", ""},
	} {
		v := open(t, c.link)
		v.need("name", c.from)
		used := v.page.Shortcut(host.Key{Name: "Enter", Control: c.from})
		if v.focus != c.to || used != (c.to != "") {
			t.Errorf("in %s, Enter leads from %s to %q, want %q", c.link, c.from, v.focus, c.to)
		}
		if c.to != "" {
			v.need("id", c.to)
		}
	}
}

func TestAGroupOfStorageAloneHasAHeadingLikeAnyOther(t *testing.T) {
	v := open(t, "site=any&name=Tape&group=Data&store=archive&volume=2TB&name.2=A&group.2=Runs&cost.2=5"+
		"&name.3=Scratch&group.3=Runs&store.3=scratch&volume.3=1TB")
	v.wantLines("Runs|A|Scratch|Data|Tape")
	v.typeOver("ui-group-0", "Results")
	v.press("add-to-group", "0")
	v.fill("name.2", "Disk")
	v.need("name", "volume.2")
	v.wantLines("Runs|A|Scratch|Results|Tape|Disk")
	v.press("unfold", "group-0")
	v.press("ungroup", "0")
	v.wantLines("Runs|A|Tape|Disk|Scratch")
}

func TestAGroupKeepsItsSubtotalWhileAnotherIsInError(t *testing.T) {
	v := open(t, twoGroups+"&on.3=csuc")
	v.fill("cost.2", "seven")
	v.wantExact("group.1@csuc", "50")
	if strings.Contains(v.text(), "Request") {
		t.Error(v.text())
	}
}

func TestALineNamesEachOfItsFieldsInTheCentresOwnWords(t *testing.T) {
	v := open(t, "site=derecho&let.n=2&partition=main&gpus=4&time=1h&runs={n}"+
		"&on.2=lumi&partition.2=small-g&gpus.2=2&time.2=1h")
	v.wantText("GPUs or GCDs")
	v.wantText("Time 1h · Runs {n}")
}

func TestARowThatIsNotAllOfThePlanIsNot100Percent(t *testing.T) {
	v := open(t, "site=any&cost=999&cost.2=1")
	v.press("open-row", "0")
	v.wantText("This is over 99% of the subtotal.")
}

func TestAMachineWithNoCardIsNamedInItsRow(t *testing.T) {
	v := open(t, "site=derecho&cost=5&cost.2=7")
	v.press("open-row", "1")
	v.fill("on.2", "any:Machine 2")
	v.need("id", v.focus, "name", "ui-machine-1")
	v.typeOver("ui-machine-1", "Casper")
	v.wantExact("total.cpu@any:Casper", "7")
}

func TestACostBesideWorkIsAskedAboutAndTheAnswerIsWrittenIn(t *testing.T) {
	v := open(t, "site=any&way=cost&work=1000 ns")
	v.fill("cost", "5")
	if v.find("data-figure", "total.cpu") != nil || v.find("data-action", "answer", "aria-pressed", "true") != nil {
		t.Fatalf("a reading is taken unasked: %s", v.text())
	}
	v.press("answer", "cost=5+per+run")
	v.need("name", "cost", "value", "5 per run")
	v.wantExact("total.cpu", "5")

	v = open(t, "site=any&cost=5&work=1000 ns")
	v.need("data-action", "answer", "data-arg", "cost=5+per+ns", "aria-pressed", "true")
	v.wantExact("total.cpu", "5000")
}

// The table redraws only the rows that changed, so a stale one would show an earlier text or charge.
func TestTheTableAgreesWithTheScenarioAfterAnyRunOfEdits(t *testing.T) {
	random, steps := rand.New(rand.NewPCG(2026, 24)), 300
	texts := []string{"", "2", "x", "{", "{a}", "{Main}", "Main", "Glass", "3 h", "1-6", "5 TB"}
	actions := []string{
		"add-row", "add-group", "add-to-group", "ungroup", "add-storage", "add-value", "delete-value", "open-row",
		"duplicate-row", "delete-row", "move-up", "move-down", "set-way", "unfold", "undo", "take-name", "answer",
	}
	v := open(t, named)
	for step := range steps {
		var moves []func()
		typing, ids := random.IntN(2) == 0, map[string]bool{}
		p := v.page.(*page)
		shownNodes(p.View(), func(n *markup.Node) {
			get := func(name string) string { value, _ := n.Get(name); return value }
			name, id := get("name"), get("id")
			if id != "" && ids[id] {
				t.Fatalf("step %d: two elements are %s, in %s", step, id, p.Scenario.Plain())
			}
			ids[id] = true
			if get("type") == "text" && !strings.HasPrefix(name, "ui-") && get("value") != p.Scenario.Get(name) {
				t.Fatalf("step %d: %s shows %q, in %s", step, name, get("value"), p.Scenario.Plain())
			}
			if figure := get("data-figure"); strings.HasPrefix(figure, "charge") {
				if want, _ := p.Result.Figure(figure); want.Value.String() != get("data-exact") {
					t.Fatalf("step %d: %s is %s, in %s", step, figure, get("data-exact"), p.Scenario.Plain())
				}
			}
			switch {
			case typing && name != "":
				text := texts[random.IntN(len(texts))]
				if n.Tag == "select" {
					text, _ = n.Children[random.IntN(len(n.Children))].Get("value")
				}
				moves = append(moves, func() { p.Typed(name, text) })
			case !typing && slices.Contains(actions, get("data-action")):
				moves = append(moves, func() { p.Pressed(get("data-action"), get("data-arg")) })
			}
		})
		moves[random.IntN(len(moves))]()
		if step%40 == 39 {
			p.Navigated(named)
		}
	}
}
