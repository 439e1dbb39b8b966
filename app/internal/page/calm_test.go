package page

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

func textOf(n *markup.Node) string {
	var b strings.Builder
	shownNodes(n, func(n *markup.Node) { b.WriteString(n.Text) })
	return b.String()
}

// controls lists the names of the shown controls under an element.
func controls(n *markup.Node) []string {
	var names []string
	shownNodes(n, func(n *markup.Node) {
		if name, named := n.Get("name"); named {
			names = append(names, name)
		}
	})
	return names
}

func TestAFigureHasSixDigitsAndItsExactValueIsAPressAway(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=476h / 87")
	v.wantTotal("476/87")
	v.wantText("≈ 5.47126 UC")
	v.wantNoText("476/87")
	v.press("unfold", "exact-values")
	v.wantText("Total476/87 UC")
	v.wantText("× (476/87) h")
}

func TestAReadingShowsOnlyWhereItAddsSomething(t *testing.T) {
	for _, c := range []struct{ key, text, reading string }{
		{"cores", "64", ""}, {"cores", "1,024", ""}, {"cores", "1k", "1,000 cores"}, {"runs", "1000000", "1,000,000 runs"},
		{"runs", "3 × 5", "15 runs"}, {"time", "2h", ""}, {"time", "90m", "1 h 30 min"}, {"time", "2", "2 h"},
		{"contingency", "10", ""}, {"scale", "1.30", ""}, {"scale", "1,3", "1.3"}, {"budget", "5000", "5,000 UC"}, {"output", "2 GB", ""},
	} {
		v := open(t, "site=csuc&cores=1&time=1h&contingency=1&scale=2&budget=1&output=1GB")
		v.page.Pressed("show-field", c.key)
		v.fill(c.key, c.text)
		v.need("name", c.key)
		got := ""
		if reading := v.find("id", "f-"+c.key+"-reading"); reading != nil {
			got = textOf(reading)
		}
		if got != c.reading {
			t.Errorf("%s=%s reads %q, want %q", c.key, c.text, got, c.reading)
		}
	}
}

func TestARepeatedWarningIsOneLineThatNamesItsRows(t *testing.T) {
	link := "site=titan"
	for i, hours := range []int{100, 100, 100, 1, 100, 200, 300} {
		link += fmt.Sprintf("&nodes.%d=1&time.%[1]d=%dh", i+1, hours)
	}
	v := open(t, strings.ReplaceAll(link, ".1=", "="))
	v.wantText("Time in rows 1–3 and 5:")
	v.wantText("Likewise in rows 6 and 7.")
	v.wantText("1 warning")
	if n := strings.Count(v.text(), "past the limit"); n != 1 {
		t.Errorf("the warning is there %d times", n)
	}
	v.press("open-row", "6")
	v.wantText("300 h")
}

func TestRawHoursShowOnlyWhereTheyDifferFromTheTotal(t *testing.T) {
	v := open(t, "site=csuc&cores=6&time=2h")
	v.wantNoText("Raw core-hours")
	v.fill("partition", "mem")
	v.need("data-figure", "core-hours", "data-exact", "12")
}

func TestASingleJobHasOnlyItsOwnFoldsUntilItBecomesARequest(t *testing.T) {
	v := open(t, "site=csuc")
	if got := textOf(v.need("class", "panel sections")); got != "RatesCheaper waysJob script header" {
		t.Errorf("a single job's folds are %s", got)
	}
	v.press("make-request")
	v.fill("title", "Mine")
	v.fill("title", "")
	v.need("name", "title")
	v.press("unfold", "request")
	v.need("name", "contingency")
	v.need("data-arg", "scaling")
}

func TestChangingTheViewIsNoEdit(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h&budget=10")
	v.press("view", "award")
	v.need("name", "budget")
	v.need("data-action", "undo", "aria-disabled", "true")
	if !strings.Contains(v.address, "view=award") || len(v.storage.values) > 0 || v.find("name", "cores") != nil {
		t.Errorf("the address is %s, and storage holds %v", v.address, v.storage.values)
	}
	v.fill("budget", "20")
	for _, stored := range v.storage.values {
		if strings.Contains(stored, "view=") {
			t.Errorf("the view is stored: %s", stored)
		}
	}
	again := open(t, v.address)
	again.need("name", "budget", "value", "20")
	again.press("view", "plan")
	if strings.Contains(again.address, "view=") {
		t.Error(again.address)
	}
}

func TestAnExampleThatAsksAQuestionOpensOnItsAnswer(t *testing.T) {
	v := open(t, "site=squid")
	at := slices.IndexFunc(v.page.(*page).Result.About.Examples, func(e result.Example) bool {
		return e.Name == "What 1,000 points buy"
	})
	v.press("example", strconv.Itoa(at))
	v.wantExact("buys.cpu", "3924")
}

func TestAFieldWithNoColumnIsNamedOnItsRowsLine(t *testing.T) {
	long := strings.Repeat("1 × ", 12) + "1"
	v := open(t, "site=csuc&name="+long+"&cores="+long+"&time="+long+" h&runs="+long+"&steps="+long+"&cost.2=5")
	if v.find("name", "steps") != nil {
		t.Fatal("the line is wider than a screen")
	}
	v.wantText("+1: Steps " + long)
	v.press("open-row", "0")
	v.need("name", "steps")
}

func TestTypingMovesNoFieldBetweenALineAndItsDetails(t *testing.T) {
	v := open(t, twoRows)
	v.press("open-row", "0")
	v.fill("output", "2 GB")
	if !slices.Contains(controls(v.need("class", "opened")), "output") {
		t.Error("the field left the details")
	}
	v.press("open-row", "0")
	v.fill("output", "")
	v.need("name", "output")
}

func TestRecentCentresStandBesideTheCoreModels(t *testing.T) {
	b := newTab(t, "site=lumi")
	b.fill("time", "3h")
	for _, site := range []string{"delta", "gadi", "lumi", "saga"} {
		b.page.Pressed("site", site)
	}
	const core = "CSUCSQUIDTitanWyntonGridPP"
	if got := textOf(b.need("class", "tab-strip")); got != core+"GadiLUMISaga" {
		t.Errorf("the tabs are %s", got)
	}
	if got := textOf(b.restart("site=csuc").need("class", "tab-strip")); got != core+"LUMI" {
		t.Errorf("after a restart the tabs are %s", got)
	}
}

func TestANewRowAsksWhatIsKnownAndShowsOnlyThoseFields(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.press("add-row")
	for _, c := range []struct{ way, fields, focus string }{
		{"speed", "name partition cores memory speed work runs", "f-cores.2"},
		{"job", "name partition cores memory time runs", "f-cores.2"},
		{"cost", "name partition cost work runs", "f-cost.2"},
	} {
		v.press("set-way", "1 "+c.way)
		second := slices.DeleteFunc(controls(v.need("id", "inputs")), func(name string) bool { return !strings.HasSuffix(name, ".2") })
		if got := strings.ReplaceAll(strings.Join(second, " "), ".2", ""); got != c.fields || v.focus != c.focus {
			t.Errorf("by %s the fields are %s, and the focus is on %s", c.way, got, v.focus)
		}
	}
	v.fill("cost.2", "100")
	v.wantTotal("101")
	v.press("open-row", "1")
	for _, fold := range []string{"cheaper", "header"} {
		v.press("unfold", fold)
		v.wantText("no job to work from")
		v.press("fold", fold)
	}
}

func TestALongRunBySpeedHasOneQuietNote(t *testing.T) {
	v := open(t, "site=lumi&nodes=1&work=500 ns&speed=20 ns/day&cost.2=5")
	v.press("open-row", "0")
	if text := v.text(); strings.Count(text, "chained jobs") != 1 || !strings.Contains(text, "25 days") ||
		strings.Contains(text, "warning") {
		t.Error(text)
	}
}

func TestACentresOwnWordIsExplainedOnceWhereItFirstAppears(t *testing.T) {
	v := open(t, "site=csuc")
	v.wantText("= 13.2 HCHC: computational hour")
	if n := strings.Count(v.text(), "computational hour"); n != 1 {
		t.Errorf("HC is explained %d times", n)
	}
}

func TestEveryWholeRequestIsOnePressFromTheFirstScreen(t *testing.T) {
	for i, example := range calc.Showcase() {
		v := open(t, "")
		v.press("showcase", strconv.Itoa(i))
		v.wantText("made-up example")
		if v.find("class", "problems") != nil || v.find("class", "figure") == nil || len(v.storage.values) > 0 {
			t.Errorf("%s: %s", example.Name, v.text())
		}
	}
}
