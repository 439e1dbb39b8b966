package page

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/export"
	"github.com/corehours/corehours/calc/preview"
)

func TestTheTotalFollowsThePreviewsMenusAndTicks(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.drop("plan.csv", "Name;Cores;Time;Stück\nA;4;30;10\nB;2;60;1\n")
	v.wantText("No total yet · 1 question to answer first")
	v.press("import-replace")
	if v.focus != view.ImportQuestion(0) {
		t.Errorf("an open question let the plan through, or lacks the focus, which is on %s", v.focus)
	}
	v.fill(view.ImportMeaning(3), "runs")
	v.wantText("Total 1,320 UC")
	v.fill(view.ImportUnit(2), "min")
	v.wantText("Total 22 UC")
	v.fill(view.ImportTick(3), "")
	v.fill(view.ImportMenu(preview.Partition), "mem")
	v.press("import-replace")
	v.wantTotal("40")
}

func TestACellWithTwoReadingsIsAskedAbout(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.drop("plan.csv", "Name;Cores;Hours\nA;4;1,250\n")
	v.wantText("No total yet")
	v.press("import-answer", "0 0")
	v.wantText("Total 5,000 UC")
	v.fill(view.ImportMenu(preview.Decimal), ",")
	v.press("import-replace")
	v.wantTotal("5")
}

func TestTheEncodingIsAMenu(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.drop("plan.csv", "Name,Cores,Hours\n\x8c\x76\x8e\x5a,4,2\n")
	v.wantText("not in UTF-8")
	v.fill(view.ImportMenu(preview.Encoding), "shift_jis")
	v.wantText("計算")
	v.press("import-replace")
	v.wantTotal("8")
}

func TestALongGridShowsTheRowsThatNeedALook(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.drop("plan.csv", "Name,Cores,Hours\n"+strings.Repeat("A,1,1\n", 200)+"B,1,soon\nC,1,1\n")
	v.wantText("Check the time")
	if v.find("name", view.ImportTick(100)) != nil {
		t.Error("every row is drawn")
	}
	v.fill(view.ImportTick(202), "")
	v.press("import-all-rows")
	v.fill(view.ImportTick(100), "")
	v.press("import-replace")
	v.wantTotal("200")
}

func TestAnAnswerOnItsWayKeepsTheOldPlanFromBeingTaken(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.drop("plan.csv", "Name,Cores,Hours\nA,4,2\nB,1,3\n")
	v.worker.held = true
	v.fill(view.ImportTick(2), "")
	v.press("import-replace")
	v.worker.release()
	v.press("import-replace")
	v.wantTotal("3")
}

func TestOurOwnCSVReplacesEverySetting(t *testing.T) {
	const old = "site=csuc&title=Last year&cores=1&time=1h&contingency=25&rate.std=2"
	c := calc.New()
	s := c.Open("site=csuc&cores=45&time=10h")
	text, err := export.File(s, c.Evaluate(s), "csv", export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t, old)
	b.drop("plan.csv", string(text))
	b.press("import-replace")
	b.wantTotal("450")
	if shown := b.shown(); shown.HasSettings() {
		t.Errorf("got %s", shown.Plain())
	}
}

func TestReplacingKeepsNothingThatChangesTheTotal(t *testing.T) {
	for keep, title := range map[string]string{"1": "Last year", "": ""} {
		v := newTab(t, "site=csuc&title=Last year&cores=1&time=1h&contingency=25&rate.std=2&round=1000&budget=900")
		v.drop("plan.csv", "Cores,Hours\n45,10\n")
		v.wantText("keep the plan’s budget and title")
		v.wantText("drops the plan’s contingency, rates and rounding")
		v.fill(view.ImportKeep, keep)
		v.press("import-replace")
		v.wantTotal("450")
		if got := v.shown().Get("title"); got != title {
			t.Errorf("got the title %q", got)
		}
	}
}

func TestAPrintedTotalThatDiffersIsMendedOrAccepted(t *testing.T) {
	for option, want := range map[string]string{"0 0": "40", "0 1": "1280"} {
		v := open(t, "site=derecho&cores=1&time=1h")
		v.drop("plan.csv", "Name,Cores,Hours,Core-hours\nA,4,10,40\n")
		v.wantText("pays for whole nodes")
		v.press("import-answer", option)
		v.press("import-replace")
		v.wantExact("total.cpu", want)
	}
}

func TestImportOpensALinkWithoutStoringIt(t *testing.T) {
	link := calc.New().Open("site=titan&nodes=4&time=1h").Link()
	for _, form := range []string{"#%s", "%s", "https://example.org/calc/#%s", "Open file:///home/me/corehours.html#%s."} {
		b := newTab(t, "site=csuc&cores=1&time=1h&contingency=25")
		b.press("dialog", "import")
		b.fill("ui-paste", fmt.Sprintf(form, link))
		b.wantText("Open the link")
		b.press("import-replace")
		b.wantTotal("120")
		if keys, _ := b.storage.Keys(); len(keys) > 0 {
			t.Errorf("%s stored %q", form, keys)
		}
	}
}

func TestSacctFillsInWhatIsUsed(t *testing.T) {
	b := newTab(t, "site=csuc&cores=1&time=1h&budget=100")
	b.drop("sacct.txt", "JobID|Partition|AllocCPUS|Elapsed\n1|std|4|02:00:00\n")
	b.press("import-used")
	b.wantTotal("1")
	if used := b.shown().Get("used"); used != "8" {
		t.Errorf("got %q", used)
	}
}
