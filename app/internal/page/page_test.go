package page

import (
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/scenario"
)

const twoRows = "site=csuc&name=A&cores=1&time=1h&name.2=B&cores.2=10&time.2=1h"

func TestOneJobNeedsAtMostFiveFieldsBesideRunsOnEveryCard(t *testing.T) {
	for _, about := range calc.New().Sites() {
		if about.Edition == "" {
			continue
		}
		v, controls := open(t, "site="+about.Site), 0
		shownNodes(v.need("class", "job-form"), func(n *markup.Node) {
			if name, named := n.Get("name"); named && name != "runs" {
				controls++
			}
		})
		if controls < 2 || controls > 5 {
			t.Errorf("%s opens with %d fields", about.Site, controls)
		}
	}
}

func TestARunOfKeystrokesIsOneStepOfUndo(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.fill("cores", "12")
	v.fill("cores", "120")
	v.fill("time", "2h")
	v.press("undo")
	v.wantTotal("120")
	v.press("undo")
	v.wantTotal("1")
	v.page.Shortcut(host.Key{Name: "Z", Ctrl: true, Shift: true})
	v.wantTotal("120")
	v.fill("time", "3h")
	v.page.Pressed("redo", "")
	v.wantTotal("360")
}

func TestRowsAreMovedDuplicatedAndDeleted(t *testing.T) {
	v := open(t, twoRows)
	v.press("duplicate-row", "0")
	v.wantTotal("12")
	v.page.Shortcut(host.Key{Name: "ArrowUp", Alt: true, Control: "cores.3"})
	v.need("name", "name.2", "value", "B")
	if v.focus != "f-cores.2" {
		t.Errorf("the focus went to %s, not with the row", v.focus)
	}
	v.press("delete-row", "1")
	v.wantTotal("2")
	v.press("add-row")
	v.wantTotal("")
	v.wantText("Fill in Cores in row 3")
}

func TestSwitchingLosesNothing(t *testing.T) {
	v := open(t, "site=csuc")
	v.fill("cores", "not yet")
	v.press("site", "titan")
	v.fill("nodes", "2")
	v.press("dialog", "picker")
	v.fill("ui-search", "finland lumi")
	v.press("site", "lumi")
	v.press("site", "csuc")
	v.need("name", "cores", "value", "not yet")
	v.need("data-action", "site", "data-arg", "lumi")
	v.press("site", "titan")
	v.wantTotal("60")
}

func TestAnEmptiedExtraFieldStaysUnderTheCaret(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h&steps=3&contingency=5")
	for _, name := range []string{"steps", "contingency"} {
		v.fill(name, "")
		v.need("name", name)
	}
}

func TestANewPartitionDropsAPriorityThatItLacks(t *testing.T) {
	v := open(t, "site=derecho&partition=main&priority=premium&nodes=1&time=1h")
	v.fill("partition", "develop")
	if strings.Contains(v.address, "premium") || v.find("class", "problems") != nil {
		t.Errorf("%s: %s", v.address, v.text())
	}
}

func TestADamagedLinkIsNeverVouchedFor(t *testing.T) {
	whole := open(t, "site=csuc&cores=1&time=1h&runs=100").address
	cut := strings.TrimSuffix(whole, "0")
	v := open(t, cut)
	v.wantTotal("")
	v.wantText("cut short")
	v.press("copy-link")
	if v.address != cut || !strings.HasSuffix(v.copied, "#"+cut) || len(v.storage.values) > 0 {
		t.Errorf("the link became %s, and was copied as %s", v.address, v.copied)
	}
	v.press("trust-link")
	v.wantTotal("10")
}

func TestALinkWithNoUsableCalculatorLeavesAUsablePage(t *testing.T) {
	for link, message := range map[string]string{
		"site=atlantis&cores=1&time=1h": "There is no site", "v=1&che": "cut short", "v=7&site=csuc": "version",
		"card=%7B%7D&cores=1": "rate card is refused", "site=csuc&edition=0&cores=1&time=1h": "There is no edition",
	} {
		v := open(t, link)
		v.wantText(message)
		v.wantTotal("")
		v.fill("cores", "2")
		v.fill("time", "2h")
		v.wantTotal("4")
	}
}

func TestAMisspeltKeyCanBeRemoved(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h&rnus=5")
	v.press("apply", "rnus=")
	if strings.Contains(v.address, "rnus") {
		t.Error(v.address)
	}
}

func TestCheaperWaysAndScalingApplyWithOneClick(t *testing.T) {
	v := open(t, "site=csuc&cores=1&memory=48G&time=1h")
	v.wantText("The same job on std-fat costs 3 UC less.")
	v.press("unfold", "cheaper")
	v.press("apply", "partition=mem&priority=")
	v.wantTotal("4")
	v.press("make-request")
	v.press("unfold", "scaling")
	v.fill("timings", "1 4h\n2 2.5h")
	v.press("apply")
	v.press("undo")
	v.press("apply")
	v.wantTotal("1540")
}

func TestAnOldEditionKeepsItsAnswerAndOffersTheNewer(t *testing.T) {
	card := func(edition, rate string) host.HostedCard {
		text := strings.NewReplacer(`"edition": "1"`, `"edition": "`+edition+`"`, `"rate": 1,`, `"rate": `+rate+`,`).Replace(starterCard)
		return host.HostedCard{File: edition + ".json", Text: text}
	}
	s := &storage{values: map[string]string{}}
	old := openWith(t, s, host.Start{Cards: []host.HostedCard{card("9", "2")}, Default: "my-centre"})
	old.wantTotal("2")
	v := openWith(t, s, host.Start{Cards: []host.HostedCard{card("10", "3.5"), card("9", "2")}, Fragment: old.address})
	v.wantTotal("2")
	v.wantText("Total, SU23.51.5")
	v.press("apply", "edition=10")
	v.wantTotal("3.5")
}

func TestALongPlanIsPagedAndItsErrorsCanBeReached(t *testing.T) {
	s := scenario.Scenario{}.With("site", "csuc")
	for i := range scenario.MaxRows {
		s.Rows = append(s.Rows, scenario.NewFields(map[string]string{"cores": strconv.Itoa(i + 1), "time": "1h"}))
	}
	v := open(t, s.With("time.700", "soon").Link())
	v.press("show-field", "time.700")
	v.fill("time.700", "1h")
	v.wantTotal("500500")
	v.press("add-row")
	v.wantText("at most 1,000 rows")
	open(t, v.address).wantTotal("500500")
}

func TestTextThatWouldNotFitInALinkIsRefused(t *testing.T) {
	v := open(t, twoRows)
	v.fill("name", strings.Repeat("é", 200_000))
	v.wantText("limit of 1 MiB")
	v.need("name", "name", "value", "A")
}

func TestImportAddsOrReplacesWithUndo(t *testing.T) {
	const script = "#SBATCH -n 4 -t 30\n"
	v := open(t, twoRows)
	v.drop("job.sh", script)
	v.wantText("full time limit")
	v.press("import-add")
	v.wantTotal("13")
	v.drop("job.sh", script)
	v.press("import-replace")
	v.wantTotal("2")
	v.press("undo")
	v.drop("job.sh", "#SBATCH -n $N\n")
	v.wantText("Line 1")
	v.wantTotal("13")
}

func TestAnEmbedShowsAndLocksWhatItsWriterChose(t *testing.T) {
	s := &storage{values: map[string]string{}}
	options := map[string]string{"fields": "cores,runs", "locked": "time"}
	v := openWith(t, s, host.Start{Fragment: "site=csuc&cores=2&time=1h", Embedded: true, Options: options})
	if v.find("name", "partition") != nil {
		t.Error("a field that was not chosen shows")
	}
	v.fill("runs", "5")
	v.fill("time", "9h")
	v.wantTotal("10")
	if v.published[0].Exact != "10" || len(s.values) > 0 {
		t.Errorf("published %v, stored %v", v.published, s.values)
	}
}

func TestTheEditorChecksTriesAndUsesACard(t *testing.T) {
	v := open(t, "site=csuc")
	v.press("dialog", "picker")
	v.press("dialog", "editor")
	v.press("card-view", "json")
	v.fill("ui-card", strings.Replace(starterCard, `"rate": 1,`, `"rate": 1, "rtae": 2,`, 1))
	v.wantText("Line 15, partitions[0].rtae: The key “rtae” is not known")
	v.fill("ui-card", strings.Replace(starterCard, `"rate": 1,`, "", 1))
	v.wantText("Line 10, partitions[0]: Give a rate")
	v.fill("ui-card-start", "titan")
	titan := v.need("name", "ui-card").Children[0].Text
	v.fill("ui-card", strings.Replace(titan, `"rate": 30`, `"rate": 16`, 1))
	v.wantText("the example expects 120")
	v.press("drop-examples")
	v.fill("ui-trial-nodes", "3")
	v.press("use-card")
	v.wantTotal("48")
	v = open(t, v.address)
	v.wantTotal("48")
	v.wantText("not one of Corehours’ own")
}

func TestASourceIsSaidToBeOldOnlyAfterAYear(t *testing.T) {
	dates := map[string]bool{"2025-12-24": true, "2025-12-25": false, "2025-11": true, "2025-12": false, "2024": true, "2025": false}
	for date, old := range dates {
		card := strings.Replace(starterCard, `start from"`, `start from", "date": "`+date+`"`, 1)
		if said := strings.Contains(open(t, scenario.Scenario{}.With("card", card).Link()).text(), "more than a year old"); said != old {
			t.Errorf("%s: said to be old: %t", date, said)
		}
	}
}

func TestDeletingARowLeavesItsPeriodsCoefficient(t *testing.T) {
	const rows = "site=squid&fuel=1&rate.cpu.normal=1&nodes=1&time=1h&period=Q3&seasonal=0.5" +
		"&nodes.2=10&time.2=1h&period.2=Q3&nodes.3=100&time.3=1h&period.3=q3"
	for link, total := range map[string]string{rows: "55", rows + "&seasonal.2=1": "60"} {
		v := open(t, link)
		v.press("delete-row", "0")
		v.wantTotal(total)
	}
}

func TestARenewalIsScaledUp(t *testing.T) {
	v := open(t, twoRows+"&runs=1,000&runs.2=5")
	v.press("unfold", "scale")
	v.press("scale")
	v.wantText("Give a factor")
	v.fill("ui-scale", "1,3")
	v.page.Shortcut(host.Key{Name: "Enter", Control: "ui-scale"})
	v.wantTotal("1365")
}

func TestAFileIsReadAgainForAnotherCentre(t *testing.T) {
	v := open(t, "site=csuc")
	v.drop("job.sh", "#SBATCH -p batch -N 6 -t 60\n")
	v.fill("ui-import-site", "frontier")
	v.press("import-replace")
	v.wantTotal("6")
}

func TestEveryCalculatorsWorkAndTheEditorsSurviveAReload(t *testing.T) {
	v := open(t, twoRows)
	v.fill("name", "Mine")
	v.press("dialog", "picker")
	v.press("dialog", "editor")
	v.press("card-view", "json")
	v.fill("ui-card", "{half written")
	v.press("close")
	v.press("site", "titan")
	v = openWith(t, v.storage, host.Start{Fragment: v.address})
	v.press("site", "csuc")
	v.wantTotal("11")
	v.press("dialog", "picker")
	v.press("dialog", "editor")
	v.wantText("{half written")

	v = openWith(t, v.storage, host.Start{Fragment: "site=csuc&cores=2&time=1h"})
	v.press("undo")
	v.wantTotal("11")
}

func TestARefusedChangeIsNotAnnouncedAsMade(t *testing.T) {
	full := calc.New().Open(twoRows).With("title", "x")
	for step := scenario.MaxLinkBytes / 2; step > 0; step /= 2 {
		if longer := full.With("title", full.Get(view.TitleKey)+strings.Repeat("x", step)); longer.Fits() {
			full = longer
		}
	}
	for name, change := range map[string]func(*visit){
		"scaling": func(v *visit) { v.page.Typed("ui-scale", "2"); v.page.Pressed("scale", "") },
		"a point": func(v *visit) { v.page.Pressed("apply", "cores.3=1&time.3=1h") },
		"an import": func(v *visit) {
			v.drop("plan.csv", "name,cores,time\n"+strings.Repeat("Long enough,1,1h\n", 5))
			v.press("import-replace")
		},
	} {
		t.Run(name, func(t *testing.T) {
			v := open(t, full.Link())
			change(v)
			v.wantText("nothing was changed")
			v.wantTotal("11")
		})
	}
}
