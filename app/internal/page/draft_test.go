package page

import (
	"maps"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/scenario"
)

// arguments lists those of every shown button of an action.
func (v *visit) arguments(action string) (all []string) {
	shownNodes(v.page.View(), func(n *markup.Node) {
		if found, _ := n.Get("data-action"); found == action {
			arg, _ := n.Get("data-arg")
			all = append(all, arg)
		}
	})
	return all
}

func (v *visit) wantNoText(part string) {
	v.t.Helper()
	if text := v.text(); strings.Contains(text, part) {
		v.t.Fatalf("the page says %q: %s", part, text)
	}
}

func (v *visit) wantButtons(action string, want int) {
	v.t.Helper()
	if got := len(v.arguments(action)); got != want {
		v.t.Fatalf("there are %d buttons to %s, want %d. The page says: %s", got, action, want, v.text())
	}
}

func TestLookingChangesNothingThatIsStored(t *testing.T) {
	b := newTab(t, "site=gridpp")
	b.fill("nodes", "99")
	b.pause()
	mine, stored := b.address, maps.Clone(b.storage.values)
	for _, link := range []string{"site=gridpp", "site=gridpp&nodes=3", twoRows, "v=1&che"} {
		b = b.restart(link).reload()
		b.press("site", "titan")
		b.press("example", "1")
		b.back()
		b.press("dialog", "saved")
		b.pause()
		if !maps.Equal(b.storage.values, stored) {
			t.Fatalf("looking at %s left %v", link, b.storage.values)
		}
	}
	b.restart("").wantShown(mine)
	for _, press := range [][]string{{"undo"}, {"site", "gridpp"}} {
		b = b.restart("site=gridpp").reload()
		b.press(press[0], press[1:]...)
		b.wantShown(mine)
	}
}

func TestGoingBackPastAnOlderVisitKeepsTheNewestWork(t *testing.T) {
	b := newTab(t, "site=csuc")
	b.paste("site=lumi")
	b.fill("time", "1h")
	b.press("site", "titan")
	b.press("site", "lumi")
	b.fill("time", "7h")
	// This edit has not yet reached the address.
	b.back()
	b.back()
	b.need("name", "time", "value", "1h")
	b.back()
	b.press("site", "lumi")
	b.need("name", "time", "value", "7h")
	b.restart("").need("name", "time", "value", "7h")
}

func TestAReplacedDraftIsRecoveredAfterARestart(t *testing.T) {
	for name, replace := range map[string]func(*tab){
		"an edited link":    func(b *tab) { b.paste("site=csuc&cores=2&time=1h"); b.fill("cores", "4") },
		"an edited example": func(b *tab) { b.press("example", "0"); b.fill("cores", "4"); b.fill("time", "1h") },
		"an import":         func(b *tab) { b.drop("job.sh", "#SBATCH -n 4 -t 60\n"); b.press("import-replace") },
	} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t, twoRows)
			b.fill("cores", "90")
			replace(b)
			b = b.restart("")
			b.wantTotal("4")
			b.press("dialog", "saved")
			b.wantText("2 rows · 100 UC")
			b.press("open-draft", b.arguments("open-draft")[1])
			b.wantTotal("100")

			// Going on with it swaps the two, and makes no third.
			b.fill("cores", "40")
			b = b.restart("")
			b.wantTotal("50")
			b.press("dialog", "saved")
			b.wantButtons("open-draft", 2)
			b.wantText("1 row · 4 UC")
		})
	}
}

func TestTwoTabsKeepBothTheirDrafts(t *testing.T) {
	first := newTab(t, twoRows)
	first.fill("cores", "2")
	second := first.restart("")
	for _, cores := range []string{"3", "4", "5"} {
		first.fill("cores", cores)
		first.pause()
		second.fill("cores", cores+"0")
		second.pause()
	}
	b := first.restart("")
	b.press("dialog", "saved")
	b.wantButtons("open-draft", 2)
	b.wantText("15 UC")
	b.wantText("60 UC")
}

func TestUndoingAnEditIsStoredAndReturningToALinkIsNot(t *testing.T) {
	b := newTab(t, twoRows)
	b.fill("cores", "2")
	b.fill("time", "2h")
	b.press("undo")
	b.restart("").wantTotal("12")
	b.paste("site=csuc&cores=7&time=1h")
	b.press("undo")
	b.press("redo")
	b.wantTotal("7")
	b.restart("").wantTotal("12")
}

func TestACentresDefaultShowsUntilSomethingIsEdited(t *testing.T) {
	centre := host.Start{Cards: []host.HostedCard{{File: "ours.json", Text: testCard("1", "2")}}, Default: "ours"}
	looked := newTab(t, "site=titan")
	tabOn(t, looked.storage, centre).need("data-arg", "ours", "aria-current", "page")

	// The first release stored the example that it showed.
	looked.storage.values["last"] = frozen(t, "last-v1.json")
	b := tabOn(t, looked.storage, centre)
	b.wantTotal("2")
	b.press("site", "titan")
	b.fill("nodes", "2")
	b.restart("").wantTotal("60")
}

func TestALastDraftWhoseCardIsGoneIsKept(t *testing.T) {
	centre := host.Start{Cards: []host.HostedCard{{File: "ours.json", Text: testCard("1", "2")}}, Default: "ours"}
	b := tabOn(t, &storage{values: map[string]string{}}, centre)
	b.fill("time", "5h")
	b.pause()
	elsewhere := tabOn(t, b.storage, host.Start{})
	elsewhere.wantText("needs a rate card that is not here")
	elsewhere.wantTotal("13.2")
	b.restart("").wantTotal("10")
}

func TestEditsThatStorageRefusesAreSaidAndStoredOnceThereIsRoom(t *testing.T) {
	b := newTab(t, twoRows)
	b.save("Old")
	b.press("close")
	b.fill("cores", "2")
	b.pause()
	b.storage.full = true
	b.fill("cores", "5")
	b.pause()
	b.wantText("storage is full, so your edits are not being kept")
	b.press("site", "titan")
	b.press("site", "csuc")
	b.wantTotal("15")

	b.storage.full = false
	b.press("dialog", "saved")
	b.press("delete-saved")
	b.wantNoText("not being kept")
	b.wantButtons("open-draft", 1)
	b.restart("").wantTotal("15")

	b.storage.blocked = true
	b.press("close")
	b.fill("cores", "6")
	b.pause()
	b.wantText("blocks storage here, so your edits")
	b.press("dismiss")
	b.fill("cores", "7")
	b.pause()
	b.wantNoText("not being kept")
}

func TestPersistenceIsAskedForOnceThereIsWork(t *testing.T) {
	b := newTab(t, twoRows)
	b.press("dialog", "saved")
	b.wantText("Safari does so after seven days without a visit")
	b.press("close")
	before := b.storage.persisted
	for _, cores := range []string{"2", "3"} {
		b.fill("cores", cores)
		b.pause()
	}
	if before != 0 || b.storage.persisted != 1 {
		t.Errorf("asked %d times before an edit and %d after two", before, b.storage.persisted)
	}
}

func TestPlansOnCustomCardsAreFoundAgain(t *testing.T) {
	b := newTab(t, "site=csuc")
	for _, rate := range []string{"2", "3"} {
		b.paste(scenario.Scenario{}.With("card", testCard("1", rate)).Link())
		b.fill("time", "10h")
	}
	b.press("site", "titan")
	b.fill("nodes", "2")
	b = b.restart("")
	b.press("site", customSite)
	b.wantTotal("30")
	b.press("dialog", "saved")
	b.press("open-draft", b.arguments("open-draft")[2])
	b.wantTotal("20")
}

func TestADoubleClickAddsOrDeletesOnce(t *testing.T) {
	b := newTab(t, twoRows+"&cores.3=100&time.3=1h&timings=1 4h%0A2 2h")
	wantRows := func(want int) {
		t.Helper()
		if got := len(b.shown().Rows); got != want {
			t.Fatalf("there are %d rows, want %d", got, want)
		}
	}
	point := b.arguments("apply")[0]
	b.doubleClick("apply", point, strings.ReplaceAll(point, ".4", ".5"))
	wantRows(4)
	b.doubleClick("delete-row", "0", "0")
	wantRows(3)
	b.doubleClick("duplicate-row", "0", "0")
	wantRows(4)
	b.doubleClick("undo", "", "")
	b.need("name", "name", "value", "A")

	b.press("dialog", "saved")
	b.doubleClick("save", "", "")
	b.press("save")
	b.wantButtons("open-saved", 1)
	saved := b.arguments("open-saved")[0]
	b.doubleClick("duplicate-saved", saved, saved)
	both := b.arguments("open-saved")
	b.wantButtons("open-saved", 2)
	b.doubleClick("delete-saved", both[0], both[1])
	b.wantButtons("open-saved", 1)

	// The second click may land on a button that the first one uncovered.
	b.press("close")
	b.page.PressedAgain("undo", "")
	wantRows(4)
}

func TestEveryDeletionCanBeTakenBack(t *testing.T) {
	b := newTab(t, twoRows)
	b.fill("cores", "5")
	b.save("One")
	b.fill("ui-save-name", "Two")
	b.press("save")
	for _, action := range []string{"delete-saved", "delete-saved", "delete-draft"} {
		b.press(action)
	}
	if len(b.storage.values) > 0 {
		t.Errorf("storage still holds %v", b.storage.values)
	}
	b.press("close")
	b.press("dialog", "saved")
	for range 3 {
		b.press("restore-saved")
	}
	b.wantButtons("open-saved", 2)
	b = b.restart("site=titan")
	b.press("site", "csuc")
	b.wantTotal("15")
}

func TestTheDamagedLinkNoticeLeavesWithItsScenario(t *testing.T) {
	const notice = "The link that opened this page was damaged"
	b := newTab(t, strings.TrimSuffix(newTab(t, "site=csuc&cores=1&time=1h&runs=100").address, "0"))
	b.fill("cores", "2")
	b.wantText(notice)
	b.press("site", "titan")
	b.wantNoText(notice)
	b.press("site", "csuc")
	b.wantText(notice)
	b.press("example", "0")
	b.wantNoText(notice)
	b.press("undo")
	b.press("dismiss")
	b.fill("cores", "3")
	b.wantNoText(notice)

	b.paste("site=csuc&edition=99&cores=1&time=1h")
	b.fill("cores", "2")
	b.wantText("The link asked for rates that are not here. These are the rates of edition 1.")
}

func TestTheSingleFileCopiesALinkThatOpensElsewhere(t *testing.T) {
	start := host.Start{Fragment: twoRows, Base: "file:///home/me/corehours.html", Portable: true}
	b := tabOn(t, &storage{values: map[string]string{}}, start)
	b.press("copy-link")
	b.wantText("paste it into Import")
	fragment, isFragment := strings.CutPrefix(b.copied, "#")
	if !isFragment {
		t.Fatalf("copied %s", b.copied)
	}
	newTab(t, fragment).wantTotal("11")
}

func TestReleasedDraftsStillOpen(t *testing.T) {
	values := map[string]string{
		"draft:csuc": frozen(t, "draft-v1.json"), "draft:titan": frozen(t, "last-v1.json"), "draft:*editor": frozen(t, "editor-v1.json"),
		"draft:squid": `{"version":2,"scenario":{}}`,
	}
	b := tabOn(t, &storage{values: values}, host.Start{Fragment: "site=squid"})
	b.fill("nodes", "3")
	b.press("site", "csuc")
	b.wantTotal("11")
	b.press("dialog", "saved")
	b.wantButtons("open-draft", 2)
	b.wantText("from a newer release")
	kept := b.page.(*page).store
	if text := kept.Text("editor"); text != "{half written" {
		t.Errorf("the released editor's text is %q", text)
	}
	values["text:editor"] = frozen(t, "text-v1.json")
	if text := kept.Text("editor"); text != "{\"name\": \"Anàlisi\",\n" {
		t.Errorf("the editor's text is %q", text)
	}
}

func TestAMadeUpRequestIsNoDraftUntilItIsEdited(t *testing.T) {
	for _, example := range calc.Showcase() {
		b := newTab(t, "")
		b.page.(*page).openWork(calc.New().Open(example.Link))
		b.pause()
		if len(b.storage.values) > 0 {
			t.Errorf("%s left %v", example.Name, b.storage.values)
		}
	}
}
