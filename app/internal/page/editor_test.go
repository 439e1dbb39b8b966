package page

import (
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/calc/scenario"
)

const weightedPartition = "PartitionName=work TRESBillingWeights=CPU=1,Mem=0.5G\n"

func (v *visit) openEditor() *visit {
	v.t.Helper()
	v.press("dialog", "picker")
	v.press("dialog", "editor")
	return v
}

func (v *visit) reopened() *visit { return openWith(v.t, v.storage, host.Start{Fragment: v.address}) }

func (v *visit) wantField(name, want string) {
	v.t.Helper()
	if got, _ := v.need("name", name).Get("value"); got != want {
		v.t.Fatalf("%s has %q, want %q", name, got, want)
	}
}

func (v *visit) wantTrial(want string) {
	v.t.Helper()
	if got, _ := v.need("data-figure", "trial").Get("data-exact"); got != want {
		v.t.Fatalf("the trial job costs %s, want %s", got, want)
	}
}

func (v *visit) makeFromSlurm() {
	v.t.Helper()
	v.press("unfold", "slurm")
	v.fill("ui-slurm", weightedPartition)
	v.press("card-from-slurm")
}

func (v *visit) tryFourCoresWith16GiB(want string) {
	v.t.Helper()
	v.fill("ui-trial-cores", "4")
	v.fill("ui-trial-memory", "16G")
	v.wantTrial(want)
}

func TestTheFormAndTheJSONStayInStep(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.fill("ui-form-rate", "0,5")
	v.wantTrial("0.5")
	v.press("card-view", "json")
	text := v.need("name", "ui-card").Children[0].Text
	v.fill("ui-card", strings.Replace(text, `"rate": 0.5,`, `"rate": 3, "round-time": "2h",`, 1))
	v.press("card-view", "form")
	v.wantField("ui-form-rate", "3")
	v.wantText("The JSON also has round-time")
	v.fill("ui-form-rate", "4")
	v.wantTrial("8")
}

func TestAProblemLeadsToItsField(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.press("add-partition", "gpu")
	v.press("open-partition", "0")
	v.press("use-card")
	v.wantText("Give a rate")
	v.need("name", "ui-form-rate.3")
	if v.focus != "f-ui-form-rate.3" {
		t.Errorf("the focus is on %s", v.focus)
	}
}

func TestTheTrialJobFollowsItsPartition(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.press("open-partition", "1")
	v.wantTrial("32")
	v.fill("ui-trial-gpus", "2")
	for _, name := range []string{"", "a", "a100"} {
		v.fill("ui-form-partition.2", name)
	}
	v.wantTrial("64")
	v.press("remove-partition")
	v.wantTrial("1")
	v.press("card-undo")
	v.wantField("ui-form-partition.2", "a100")
}

func TestTheEditorsTextOutlivesTheCardInUse(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.fill("ui-form-rate", "2")
	v.press("use-card")
	v.press("dialog", "editor")
	v.fill("ui-form-rate", "half typed")
	v = v.reopened()
	v.wantTotal("2")
	v.press("dialog", "editor")
	v.wantField("ui-form-rate", "half typed")
}

func TestAnotherCardNeverCostsTheUsersOwn(t *testing.T) {
	colleagues := scenario.Scenario{}.With("card", strings.Replace(starterCard, "My centre", "Theirs", 1)).Link()
	for name, replace := range map[string]func(v *visit){
		"Start from": func(v *visit) { v.fill("ui-card-start", "titan") },
		"Slurm":      func(v *visit) { v.makeFromSlurm() },
		"a file":     func(v *visit) { v.drop("card.json", starterCard) },
		"a link":     func(v *visit) { v.page.Navigated(colleagues); v.press("dialog", "editor") },
	} {
		t.Run(name, func(t *testing.T) {
			v := open(t, "site=csuc").openEditor()
			v.fill("ui-form-name", "Mine")
			replace(v)
			v.fill("ui-form-name", "Other")
			v = v.reopened().openEditor()
			v.wantField("ui-form-name", "Other")
			v.fill("ui-card-start", "*earlier-0")
			v.wantField("ui-form-name", "Mine")
		})
	}
}

func TestLookingAtAnotherCardStoresNothing(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.fill("ui-form-name", "Mine")
	v.fill("ui-card-start", "titan")
	v.reopened().openEditor().wantField("ui-form-name", "Mine")
	v.press("card-undo")
	v.wantField("ui-form-name", "Mine")
}

func TestASecondTabsCardIsSetAside(t *testing.T) {
	first := open(t, "site=csuc").openEditor()
	first.fill("ui-form-name", "First")
	first.reopened().openEditor().fill("ui-form-name", "Second")
	first.fill("ui-form-rate", "2")
	first.reopened().openEditor().wantText("Earlier 1: Second")
}

func TestMakingACardAgainKeepsTheEditedOne(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.makeFromSlurm()
	v.fill("ui-form-name", "Mine")
	v.press("card-from-slurm")
	v.wantField("ui-form-name", "my-cluster")
	v.press("card-undo")
	v.wantField("ui-form-name", "Mine")
}

func TestPriorityFlagsChangesACardAlreadyMade(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.makeFromSlurm()
	v.tryFourCoresWith16GiB("12")
	v.fill("ui-slurm-mode", "max-tres")
	v.wantTrial("8")
	v.fill("ui-form-rate", "10")
	v = v.reopened().openEditor()
	v.press("unfold", "slurm")
	v.fill("ui-slurm-mode", "sum")
	v.tryFourCoresWith16GiB("120")
}

func TestARenamedCardKeepsItsPlan(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.fill("ui-form-rate", "2")
	v.press("use-card")
	v.fill("cores", "5")
	v.press("dialog", "editor")
	v.fill("ui-form-name", "Tindra")
	v.press("use-card")
	v.wantTotal("10")
	v.wantText("Tindra")
}

func TestSacctsJSONGoesToImport(t *testing.T) {
	const output = `{"jobs": [{"job_id": 1, "partition": "std", "time": {"elapsed": 7200},
		"tres": {"allocated": [{"type": "cpu", "count": 3}]}}]}`
	for _, v := range []*visit{open(t, "site=csuc"), open(t, "site=csuc").openEditor()} {
		v.drop("jobs.json", output)
		v.press("import-replace")
		v.wantTotal("6")
	}
}

func TestACardThatIsHostedTooHasTwoTabsOfDifferentNames(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.press("use-card")
	own := v.page.(*page).Result.About
	hosted := host.Start{Default: own.Site, Cards: []host.HostedCard{{File: "ours.json", Text: starterCard}}}
	openWith(t, v.storage, hosted).wantText("Your card")
}

func TestRowsFollowARenamedPartitionAndPriority(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.press("add-priority")
	v.press("add-priority")
	v.fill("ui-form-priority2-factor", "3")
	v.press("use-card")
	v.fill("priority", "high")
	v.fill("cores", "5")
	for _, name := range []string{"main", "compute"} {
		v.press("dialog", "editor")
		v.fill("ui-form-partition", name)
		v.fill("ui-form-priority2-id", name+"-fast")
		v.press("use-card")
		v.wantTotal("15")
	}
}

func TestAFailingExampleIsNamedAtItsField(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.fill("ui-trial-cores", "8")
	v.press("add-example")
	v.wantField("ui-form-example1-charge", "8")
	v.fill("ui-form-rate", "2")
	v.press("show-card-problem")
	v.need("id", v.focus, "name", "ui-form-example1-charge")
	v.fill("ui-form-example1-charge", "16")
	v.wantText("The card is valid.")
}

func TestADoubtfulCardIsSavedOnlyAtASecondPress(t *testing.T) {
	for _, test := range [][3]string{
		{"ui-form-rate", "", "the card has errors"}, {"ui-form-name", "LUMI", "a shipped calculator’s name"},
	} {
		v := open(t, "site=csuc").openEditor()
		v.fill(test[0], test[1])
		v.press("save-card")
		v.wantText(test[2])
		if v.downloaded != nil {
			t.Errorf("%s: saved at the first press", test[2])
		}
		if v.press("save-card", "anyway"); v.downloaded == nil {
			t.Errorf("%s: not saved at the second", test[2])
		}
	}
}

func TestACardStartedFromAShippedOneIsNotThatCentres(t *testing.T) {
	v := open(t, "site=csuc").openEditor()
	v.fill("ui-card-start", "lumi")
	v.wantField("ui-form-source", "Adapted from the rate card for LUMI")
	v.wantField("ui-form-source-url", "")
	v.fill("ui-form-name", "Tindra")
	v.press("save-card")
	if !strings.Contains(string(v.downloaded), `"id": "tindra"`) {
		t.Errorf("saved %s", v.downloaded)
	}
}

func TestTheSingleFilesLinkCarriesAHostedCard(t *testing.T) {
	v := tabOn(t, &storage{values: map[string]string{}}, host.Start{
		Fragment: "site=my-centre&partition=gpu&gpus=2&time=1h", Base: "file:///corehours.html", Portable: true,
		Cards: []host.HostedCard{{File: "ours.json", Text: starterCard}},
	})
	v.press("copy-link")
	newTab(t, strings.TrimPrefix(v.copied, "#")).wantTotal("64")

	v.paste("site=csuc&cores=1&time=1h&compare=my-centre,lumi&on.2=my-centre&cost.2=5")
	v.press("copy-link")
	v.wantText("open only where that card is hosted. Its comparison leaves out")
	if !strings.Contains(v.copied, "compare=lumi&") {
		t.Error(v.copied)
	}
}
