package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/corehours/corehours/e2e/internal/rig"
)

// cutControls lists the fields and menus that are too narrow for their values, unless the value is written out below.
const cutControls = `[...document.querySelectorAll("main :is(input[type=text], select)")].filter((e) => {
	if (!e.checkVisibility() || e.parentElement.querySelector(".whole")?.checkVisibility()) return false;
	if (e.localName === "input") return e.scrollWidth > e.clientWidth;
	const pen = document.createElement("canvas").getContext("2d"), arrow = 24;
	pen.font = getComputedStyle(e).fontSize + " " + getComputedStyle(e).fontFamily;
	return pen.measureText(e.selectedOptions[0].text).width + arrow > e.clientWidth;
}).map((e) => e.name)`

func wantNothingCut(t *testing.T, tab *rig.Tab) {
	t.Helper()
	for _, width := range []int64{360, 900, 1280} {
		tab.Resize(width, 800)
		if cut := rig.Eval[[]string](tab, cutControls); len(cut) > 0 {
			t.Errorf("at %d px these cut their values: %v", width, cut)
		}
	}
}

func TestAMixedRequestIsMadeFromNothing(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=lumi")
	tab.Press("start-empty")
	fillIn(tab, "partition=standard-g", "nodes=2", "time=1830h / 183")
	tab.WantFigure("total.gpu", "80")

	tab.Press("add-row")
	tab.Press("set-way", "1 speed")
	fillIn(tab, "partition.2=small-g", "gpus.2=2", "work.2=500 ns", "speed.2=100 ns/day", "runs.2=3 systems × 5 replicas")
	tab.WantFigure("charge.2", "1800")

	tab.Press("add-row")
	tab.Press("set-way", "2 cost")
	tab.Keys("1,000")
	tab.WantFigure("total.gpu", "2880")

	fillIn(tab, "output.2=800 × 1.25 GB")
	tab.WantFigure("storage", "15")
	tab.Click(".of-storage button")
	tab.WantFigure("total.storage", "131400")
	wantNothingCut(t, tab)
}

func TestAClearedLeftoverKeepsTheCaret(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=lumi&volume=2&nodes=1&time=1h")
	tab.Type("volume", "")
	tab.Keys(kb.Backspace)
	wantTrue(t, tab, `document.activeElement.name === "volume"`)
	tab.Keys(kb.Tab + "3")
	tab.WantFigure("total.cpu", "384")
}

func TestAFieldKeepsTheCaretWhenAColumnBeforeItGoes(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=csuc&cores=1&time=1h&cores.2=1&time.2=1h")
	tab.Choose("partition.2", "gpu")
	tab.Focus("time")
	tab.Keys("z", kb.ModifierCtrl)
	tab.WantValue("partition.2", "std")
	wantTrue(t, tab, `document.activeElement.name === "time"`)
}

func TestAPhoneHasATwoLineHeaderAndTargetsForAFinger(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=lumi&nodes=1&time=1h&nodes.2=2&time.2=2h")
	tab.Resize(360, 700)
	const boxes = `[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility()).map((e) => e.getBoundingClientRect())`
	if lines := rig.Eval[int](tab, `new Set(`+boxes+`.map((box) => Math.round(box.top + box.height / 2))).size`, ".bar button"); lines > 2 {
		t.Errorf("the header takes %d lines", lines)
	}
	small := rig.Eval[[]string](tab, `[...document.querySelectorAll(".screen :is(button, input, select)")]
		.filter((e) => e.checkVisibility() && (e.offsetHeight < 40 || e.offsetWidth < 24)).map((e) => e.outerHTML)`)
	if len(small) > 0 {
		t.Errorf("these are too small to tap: %q", small)
	}
}

func TestAPhoneHidesNoPartOfATitleAChargeOrWhatIsStillToDo(t *testing.T) {
	t.Parallel()
	tab := rig.Open(t, "site=lumi&title=Storm+tracks+in+a+warming+climate:+coupled+ensembles+at+high+resolution"+
		"&name=Control&nodes=200&time=3h&steps=1000&runs=12&name.2=Aerosols&nodes.2=2&time.2=3h&compare=csuc")
	const whole = `[...document.querySelectorAll(%s)].every((e) => e.scrollHeight <= e.clientHeight + 1)`
	for _, width := range []int64{1280, 360} {
		tab.Resize(width, 700)
		wantTrue(t, tab, whole, ".heading h1")
	}
	tab.Press("view", "proposal")
	tab.WantText(".lacking", "Aerosols")
	wantTrue(t, tab, whole, ".lacking, .lacking ul")
	wantTrue(t, tab, `[...document.querySelectorAll(".paper .digits:last-child")].every((e) =>
		e.getBoundingClientRect().right <= e.closest(".scroller").getBoundingClientRect().right + 1)`)

	tab.Press("view", "compare")
	const centres = `[...document.querySelectorAll("[data-action=compare-with]")].filter((e) => e.checkVisibility()).length`
	wantTrue(t, tab, centres+" === 1")
	tab.Press("unfold", "centres")
	wantTrue(t, tab, centres+" > 20")
}
