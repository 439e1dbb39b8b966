package page

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
)

// testCard is a card whose example is one node for an hour.
func testCard(edition, rate string) string {
	return fmt.Sprintf(`{"format": 1, "id": "ours", "edition": %q, "name": "Ours", "centre": "Our centre", "title": "Our credits",
		"sources": [{"title": "Our manual"}], "pools": [{"id": "su", "unit": "SU"}],
		"partitions": [{"id": "batch", "rate": %s, "allocation": "nodes", "charge": [{"of": "nodes"}], "node": {"cores": 16}}]}`, edition, rate)
}

// embedAt opens an address of embed.html, from its query on.
func embedAt(t *testing.T, address string, start host.Start) *visit {
	t.Helper()
	address, start.Fragment, _ = strings.Cut(address, "#")
	_, query, _ := strings.Cut(address, "?")
	options, err := url.ParseQuery(query)
	if err != nil {
		t.Fatal(err)
	}
	start.Embedded, start.Options = true, map[string]string{"fields": options.Get("fields"), "locked": options.Get("locked")}
	return openWith(t, &storage{values: map[string]string{}}, start)
}

// reader opens what the open Embed dialog previews.
func (v *visit) reader() *visit {
	address, _ := v.need("title", "Preview of the embed").Get("src")
	return embedAt(v.t, address, host.Start{})
}

func (v *visit) controls() (names []string) {
	shownNodes(v.page.View(), func(n *markup.Node) {
		if name, named := n.Get("name"); named {
			names = append(names, name)
		}
	})
	return names
}

func (v *visit) wantControls(want string) {
	v.t.Helper()
	if got := strings.Join(v.controls(), " "); got != want {
		v.t.Fatalf("the controls are %q, want %q", got, want)
	}
}

func TestAnEmbedOffersTheFieldsThatTheReadersQueueNeeds(t *testing.T) {
	for _, fields := range []string{"", "partition,nodes,time", "partition,time"} {
		v := embedAt(t, "?fields="+fields+"#site=lumi&partition=standard&nodes=2&time=10h", host.Start{})
		v.fill("partition", "small-g")
		v.fill("gpus", "1")
		v.need("data-figure", "total.gpu", "data-exact", "5")
	}
}

func TestAnEmbedNamesASizeThatTheReaderTypedForAnotherQueue(t *testing.T) {
	v := embedAt(t, "#site=lumi&partition=standard&nodes=2&time=10h", host.Start{})
	v.fill("nodes", "3")
	v.fill("partition", "small-g")
	v.fill("gpus", "1")
	v.wantText("Nodes is still 3")
	v.press("apply", "nodes=")
	v.need("data-figure", "total.gpu", "data-exact", "5")
}

func TestAnEmbedOfSeveralRowsShowsWhatTheDialogSays(t *testing.T) {
	const plan = twoRows + "&runs.2=3&period.2=Q1&contingency=10"
	choicesOf := func(v *visit) map[string]bool {
		shown := map[string]bool{}
		for _, f := range v.page.(*page).Dialog.(*embedDialog).Fields {
			shown[strings.TrimPrefix(f.Key, fieldChoice)] = f.Text != hiddenField
		}
		return shown
	}
	check := func(v *visit) {
		t.Helper()
		controls := v.reader().controls()
		for key, shown := range choicesOf(v) {
			if found := slices.Contains(controls, key) || slices.Contains(controls, key+".2"); found != shown {
				t.Errorf("%s is chosen: %t, and the reader sees %v", key, shown, controls)
			}
		}
	}
	v := open(t, plan)
	v.press("dialog", "embed")
	check(v)
	for key, shown := range choicesOf(v) {
		v = open(t, plan)
		v.press("dialog", "embed")
		v.fill(fieldChoice+key, map[bool]string{true: hiddenField, false: editableField}[shown])
		check(v)
	}
}

func TestEachRowOfAnEmbedHasItsNameFigureAndWorking(t *testing.T) {
	v := embedAt(t, "?fields=cores#site=csuc&name=Mesh&cores=1&time=1h&cores.2=10&time.2=1h&runs.2=3", host.Start{})
	v.wantControls("cores cores.2")
	v.need("role", "group", "aria-label", "Mesh")
	v.need("role", "group", "aria-label", "Row 2")
	v.need("data-figure", "charge.2", "data-exact", "30")
	v.press("unfold", "working")
	v.wantText("3 runs")
}

func TestAFieldShownForItsErrorStaysWhileItIsMended(t *testing.T) {
	v := embedAt(t, "?fields=cores#site=csuc&cores=1&time=1h&cores.2=10", host.Start{})
	v.fill("time.2", "2h")
	v.wantControls("cores cores.2 time.2")
}

func TestAFixedEmptyFieldIsWarnedOf(t *testing.T) {
	const warning = "the reader could not fill it in"
	v := open(t, "site=csuc&cores=2&time=")
	v.press("dialog", "embed")
	v.fill(fieldChoice+"cores", fixedField)
	v.fill(fieldChoice+"partition", fixedField)
	v.wantNoText(warning)
	v.fill(fieldChoice+"time", fixedField)
	v.wantText(warning)
	v.reader().wantText("gives it no value")
}

func TestAnEmbedNeverStandsAnotherCalculatorInForItsOwn(t *testing.T) {
	good, refused := []host.HostedCard{{File: "1.json", Text: testCard("1", "24")}}, []host.HostedCard{{File: "bad.json", Text: "{}"}}
	for name, c := range map[string]struct {
		link, reason string
		start        host.Start
	}{
		"a missing edition": {"site=ours&edition=2&nodes=1&time=1h", "There is no edition", host.Start{Cards: good}},
		"a refused card":    {"site=ours&nodes=1&time=1h", "bad.json is refused", host.Start{Cards: refused}},
		"a refused default": {"", "bad.json is refused", host.Start{Cards: refused, Default: "ours"}},
		"an unread list":    {"", "site.json is not JSON", host.Start{Faults: []string{"site.json is not JSON."}}},
	} {
		t.Run(name, func(t *testing.T) {
			v := embedAt(t, "#"+c.link, c.start)
			v.page.Typed("time", "2h")
			v.page.Typed("cores", "2")
			v.wantText(c.reason)
			v.wantControls("")
			v.wantNoText("CSUC")
			if len(v.published) > 0 {
				t.Errorf("published %v", v.published)
			}
		})
	}
}

func TestAnEmbedSaysWhenThereAreNewerRates(t *testing.T) {
	start := host.Start{Cards: []host.HostedCard{{File: "1.json", Text: testCard("1", "24")}, {File: "2.json", Text: testCard("2", "48")}}}
	v := embedAt(t, "#site=ours&edition=1&nodes=1&time=1h", start)
	v.wantTotal("24")
	v.wantText("Edition 2 is newer")
	v.press("apply", "edition=2")
	v.wantTotal("48")

	v.page.Changed(host.Status{UpdateReady: true})
	v.wantText("its rates may have changed")
	v.wantButtons("update", 1)
}

func TestAWikiFrameGrowsWithItsFields(t *testing.T) {
	v := open(t, twoRows)
	v.press("dialog", "embed")
	v.fill("ui-embed-format", "iframe")
	height := func() int {
		snippet := html.UnescapeString(v.need("id", "snippet-embed").Children[0].Text)
		pixels, err := strconv.Atoi(regexp.MustCompile(`height="(\d+)"`).FindStringSubmatch(snippet)[1])
		if err != nil {
			t.Fatal(err)
		}
		return pixels
	}
	usual := height()
	v.fill(fieldChoice+"output", editableField)
	v.fill(fieldChoice+"steps", editableField)
	if more := height(); more <= usual {
		t.Errorf("the frame is %d px with the usual fields and %d px with more", usual, more)
	}
}

func TestAnEmbedTakesRowsByCostAndBySpeed(t *testing.T) {
	v := open(t, "site=any&machine=Ours&partition=gpu&gpus=1&work=500 ns&speed=100 ns/day&runs=3 systems x 5 replicas&output=200 GB"+
		"&way.2=cost&partition.2=gpu&cost.2=200")
	v.press("dialog", "embed")
	v.wantText("Output of the runs: <strong>3 TB</strong>")
	reader := v.reader()
	reader.wantText("Hours on Ours")
	reader.wantControls("partition gpus work speed runs output partition.2 cost.2 work.2 runs.2 output.2")
	reader.need("data-figure", "total.gpu", "data-exact", "2000")
	reader.fill("runs", "2 + 3")
	reader.need("data-figure", "total.gpu", "data-exact", "800")
	reader.need("data-figure", "storage", "data-exact", "1")
}

func TestAnEmbedsReaderMayChooseWhatTheyKnow(t *testing.T) {
	v := embedAt(t, "?fields=way,cores,time#site=csuc&cores=2&time=1h", host.Start{})
	v.fill("way", "speed")
	v.fill("work", "10 ns")
	v.fill("speed", "20 ns/day")
	v.wantTotal("24")
}

func TestAnEmbedsBudgetFollowsTheReadersPool(t *testing.T) {
	v := embedAt(t, "?fields=partition,nodes,time,budget.cpu#site=lumi&partition=standard&nodes=1&time=1h", host.Start{})
	v.fill("partition", "standard-g")
	v.fill("nodes", "1")
	v.fill("budget.gpu", "10")
	v.need("data-figure", "remaining.gpu", "data-exact", "6")
}

func TestATitledEmbedStillNamesItsCentre(t *testing.T) {
	embedAt(t, "#site=lumi&title=Our request&nodes=1&time=1h", host.Start{}).wantText("LUMI billing units")
}

func TestAnEmbedSaysWhatItsFiguresLeaveOut(t *testing.T) {
	v := embedAt(t, "#site=csuc&cores=200&time=1h&cost.2=1000&compare=derecho", host.Start{})
	v.wantExact("total-at.derecho.cpu", "256")
	v.wantText("1 row left out")
	v.wantText("assumed to run as fast as at CSUC")
	if v.find("data-action", "move-plan") != nil {
		t.Error("an embed offers to leave its centre")
	}
	const twoPools = "#site=delta&gpus=1&time=10h&partition.2=cpu&cores.2=1&time.2=1h&exchange-unit=ACCESS+credits&exchange.gpu=66.7"
	embedAt(t, twoPools, host.Start{}).wantText("This leaves out CPU.")
	embedAt(t, twoPools+"&exchange.cpu=1", host.Start{}).wantText("Explore ACCESS")

	v = embedAt(t, "#site=frontier&budget=1M&used=50k&from=2027-01-01&until=2027-12-31&as-of=2027-05-01", host.Start{})
	v.wantText("At this pace the grant lasts")
	if n := strings.Count(v.text(), "could take 285,000"); n != 1 {
		t.Errorf("the pull-back is told %d times", n)
	}
}

func TestAnEmbedMadeFromTheProposalShowsIt(t *testing.T) {
	v := open(t, twoRows+"&view=proposal")
	v.press("dialog", "embed")
	v.wantText("view=proposal")
	v = open(t, twoRows+"&view=award")
	v.press("dialog", "embed")
	v.wantNoText("view=")
}

func TestAnEmbedNamesEachRowsMachineAndGivesItOnlyItsOwnMonths(t *testing.T) {
	const link = "#site=titan&name=A&nodes=1&time=1h&months=1-6&name.2=B&on.2=csuc&cost.2=5&optional.2=yes"
	v := embedAt(t, link, host.Start{})
	v.wantControls("nodes gpus time runs months partition.2 cost.2 work.2 runs.2 optional.2")
	v.wantText("A on Titan")
	v.wantText("B on CSUC")

	// Where the writer asks for the field, it is a menu of the plan's machines.
	v = embedAt(t, "?fields=on.2"+link, host.Start{})
	if got := textOf(v.need("name", "on.2")); got != "TitanCSUC" {
		t.Errorf("the menu has %q", got)
	}
}

func TestAnEmbedWithSeveralMachinesSaysWhatRemains(t *testing.T) {
	v := embedAt(t, "?fields=cost#site=titan&cost=5&budget=8&on.2=csuc&cost.2=5", host.Start{})
	v.wantExact("remaining@titan", "3")
}

func TestTheEmbedsWriterIsNotAskedAboutAProposalsEmptyFields(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h&code=VASP")
	v.press("dialog", "embed")
	v.need("name", "ui-show-code")
	for _, key := range []string{"why", "months", "group", "on"} {
		if v.find("name", "ui-show-"+key) != nil {
			t.Errorf("the dialog lists %s", key)
		}
	}
}
