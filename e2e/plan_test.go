package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/corehours/corehours/e2e/internal/rig"
)

// twelveRows is a plan in three groups, with rows of each way.
func twelveRows() string {
	link := "site=lumi&title=Twelve&contingency=10"
	for i := range 12 {
		row := []string{
			"partition%[1]s=small-g&gpus%[1]s=4&work%[1]s=200+ns&speed%[1]s=310+ns/day&runs%[1]s=3+systems+x+5",
			"partition%[1]s=standard&nodes%[1]s=2&time%[1]s=12h&runs%[1]s=40",
			"partition%[1]s=small-g&cost%[1]s=3600",
		}[i%3]
		suffix := fmt.Sprint(".", i+1)
		if i == 0 {
			suffix = ""
		}
		link += fmt.Sprintf("&name%[1]s=Umbrella+sampling+%[2]d&group%[1]s=Part+%[3]d&"+row, suffix, i+1, i/4+1)
	}
	return link
}

func TestTwelveRowsLineUpOnALaptopsScreen(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, twelveRows())
	tab.Resize(1280, 720)
	const boxes = `[...document.querySelectorAll(%s)].map((e) => e.getBoundingClientRect())`
	wantTrue(t, tab, boxes+`.every((box) => box.height < 40 && box.bottom <= innerHeight)`, ".row")
	for _, column := range []string{`[name^="runs"]`, `[data-figure^="charge"], .subtotal:last-child .figure`} {
		if edges := rig.Eval[int](tab, `new Set(`+boxes+`.map((box) => Math.round(box.right))).size`, column); edges != 1 {
			t.Errorf("%s end at %d places", column, edges)
		}
	}
	tab.Resize(360, 720)
	wantTrue(t, tab, `![...document.querySelectorAll(".line input")].some((e) => e.checkVisibility())`)
	tab.Press("open-row", "1")
	tab.Type("nodes.2", "1")
	tab.WantFigure("charge.2", "61440")
}

func TestARequestWithGroupsAndNamesIsBuiltFromTheKeyboard(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=any&name=Control&cost=100&name.2=Trials&cost.2=10")
	enter := func(id string) {
		tab.Exec(`document.getElementById(%s).focus()`, id)
		tab.Keys(kb.Enter)
	}
	enter("add-group")
	tab.Keys("Glasses")
	enter("add-group")
	tab.Keys("Melts" + kb.Enter + "Analysis")
	tab.Type("cost.3", "10% x {Gl")
	tab.WantText(".suggestions", "Glasses")
	tab.Axe()
	tab.Keys(kb.Enter)
	tab.WantFigure("group.2.cpu", "11")

	enter("fold-values")
	enter("add-value")
	tab.Keys("members" + kb.Tab + "12")
	tab.Type("runs.2", "{m")
	tab.Click(".suggestions li")
	tab.WantFigure("group.2.cpu", "22")
	tab.WantText(".uses", "Runs in row 2")
	tab.Type("ui-value-0", "seeds")
	tab.Type("ui-group-0", "Solids")
	tab.WantValue("runs.2", "{seeds}")
	tab.WantValue("cost.3", "10% x {Solids}")

	tab.Focus("cost.2")
	tab.Keys(kb.ArrowDown, kb.ModifierAlt)
	tab.WantFigure("group.1.cpu", "100")
	tab.WantFigure("group.2.cpu", "130")
	wantTrue(t, tab, `document.activeElement.name === "cost.2"`)
}

func TestTabAfterARenameReachesAFieldOfTheNewName(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=any&let.n=2&cost=10&runs={n}")
	tab.Focus("ui-value-0")
	// No frame passes between the two keys, as when they are typed fast. The first renames are slow
	// enough to be drawn by themselves.
	for n := range 20 {
		name := fmt.Sprint("seeds", n)
		named := rig.Eval[bool](tab, `(document.activeElement.select(), document.execCommand("insertText", false, %s),
			document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Tab", bubbles: true})),
			document.getElementsByName(%s).length === 1)`, name, "let."+name)
		if !named {
			t.Fatalf("the next key would go to the name before %s", name)
		}
	}
}

// foldsThatJump opens each fold and row from the upper half of the screen. It
// leaves in window.jumps how many it tried, and then those that did not stay under the pointer.
const foldsThatJump = `void (async () => {
	const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
	const folds = () => [...document.querySelectorAll("main button[aria-expanded]")].filter((e) => e.offsetParent);
	const jumps = [], names = folds().map((e) => [e.dataset.arg, e.className]);
	for (const [arg, kind] of names) {
		const fold = folds().find((e) => e.dataset.arg === arg && e.className === kind);
		if (fold?.ariaExpanded !== "false") continue;
		scrollBy(0, fold.getBoundingClientRect().top - innerHeight / 3);
		await drawn();
		const before = fold.getBoundingClientRect().top;
		fold.click();
		await drawn();
		const moved = fold.getBoundingClientRect().top - before;
		if (Math.abs(moved) > 2 || fold.ariaExpanded !== "true") jumps.push(arg + " by " + moved);
	}
	window.jumps = { tried: names.length, jumped: jumps.join(", ") };
})()`

func TestLongNoFoldMovesThePageOnAPhone(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"site=squid", "site=gridpp", twelveRows()} {
		tab := rig.Open(t, link)
		tab.Resize(360, 700)
		tab.Front()
		tab.Exec(foldsThatJump)
		tab.Wait(`window.jumps?.tried > 3`)
		if jumped := rig.Eval[string](tab, `jumps.jumped`); jumped != "" {
			t.Errorf("%.12s: these moved: %s", link, jumped)
		}
	}
}

func TestNothingInTheHeaderIsCutByLargeText(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=lumi")
	tab.Resize(360, 700)
	tab.Exec(`document.documentElement.style.fontSize = "200%"`)
	cut := rig.Eval[[]string](tab, `[...document.querySelectorAll(":is(.bar .tools, .views-line, .examples) button")]
		.filter((e) => e.getBoundingClientRect().right > innerWidth || e.scrollWidth > e.clientWidth + 1)
		.map((e) => e.textContent)`)
	if len(cut) > 0 {
		t.Errorf("these are cut: %q", cut)
	}
}

func TestEnterGoesDownAColumnReadyToTypeOver(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=csuc&cores=1&time=1h&cores.2=16&time.2=1h")
	tab.Type("cores", "2")
	tab.Keys(kb.Enter + "4")
	tab.WantFigure("total", "6")
}
