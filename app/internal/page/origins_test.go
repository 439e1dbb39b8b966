package page

import (
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
)

func TestAnExamplesSizeIsKnownHoweverTheWorkIsReachedAgain(t *testing.T) {
	for name, away := range map[string]func(*tab) *tab{
		"a reload":         (*tab).reload,
		"the bare address": func(b *tab) *tab { return b.restart("") },
		"its tab":          func(b *tab) *tab { b = b.restart("site=csuc"); b.page.Pressed("site", "lumi"); return b },
		"Back":             func(b *tab) *tab { b.press("site", "titan"); b = b.reload(); b.back(); return b },
		"Undo":             func(b *tab) *tab { b.fill("nodes", "3"); b.press("undo"); return b.reload() },
		"a copied row": func(b *tab) *tab {
			b.page.Pressed("duplicate-row", "0")
			b.page.Typed("runs.2", "1")
			b.page.Pressed("move-up", "1")
			b.page.Pressed("delete-row", "1")
			return b.reload()
		},
		"a saved scenario on another device": func(b *tab) *tab {
			b.save("Mine")
			b.press("export-saved")
			there := newTab(b.t, "")
			there.drop("scenarios.json", string(b.downloaded))
			there.press("open-saved")
			return there.reload()
		},
		"an earlier draft": func(b *tab) *tab {
			b = b.restart("site=lumi&cores=1&time=1h")
			b.fill("time", "2h")
			b = b.restart("")
			b.press("dialog", "saved")
			b.press("open-draft", b.arguments("open-draft")[1])
			return b
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t, "site=lumi")
			b.fill("time", "10")
			b = away(b)
			b.fill("partition", "small-g")
			b.fill("gpus", "1")
			b.need("data-figure", "total.gpu", "data-exact", "5")
		})
	}
}

func TestATypedSizeIsTheUsersAfterAReload(t *testing.T) {
	b := newTab(t, "site=lumi")
	b.fill("time", "10")
	b.fill("nodes", "16")
	b = b.reload()
	b.fill("partition", "small-g")
	b.reload().wantText("Nodes is still 16")
}

func TestAChoiceComesBackWhenItsMenuDoes(t *testing.T) {
	b := newTab(t, "site=squid&partition=gpu&nodes=3&time=3h&priority=high")
	b.fill("partition", "dedicated-cpu")
	b = b.reload()
	b.fill("partition", "vector")
	b.wantTotal("10.8171")

	b.page.Pressed("set-way", "0 cost")
	b = b.reload()
	b.page.Pressed("set-way", "0 job")
	b.wantTotal("10.8171")

	b.fill("priority", "")
	b.fill("partition", "dedicated-cpu")
	b.fill("partition", "vector")
	b.wantTotal("8.65368")
}

func TestARowThatPassesOverOtherMachinesKeepsItsQueue(t *testing.T) {
	const link = "site=squid&partition=vector&nodes=3&time=3h&priority=high&period=Q1&seasonal=0.5&cost.2=1"
	b := newTab(t, link)
	for _, machine := range []string{"lumi", "csuc", ""} {
		b.page.Typed("on", machine)
		b = b.reload()
	}
	b.wantShown(link)
}

func TestAFrozenDraftKeepsItsOrigins(t *testing.T) {
	values := map[string]string{"draft:lumi": frozen(t, "draft-origins-v1.json")}
	b := tabOn(t, &storage{values: values}, host.Start{})
	b.page.Pressed("site", "lumi")
	b.fill("partition", "small-g")
	b.fill("gpus", "1")
	b.need("data-figure", "total.gpu", "data-exact", "5")
}

func TestUndoingPastALinkMakesTheWorkTheDraftAgain(t *testing.T) {
	b := newTab(t, "site=csuc")
	b.fill("cores", "10")
	b.press("start-empty")
	b = b.reload()
	b.back()
	b.paste("site=csuc&cores=7&time=1h")
	b.fill("cores", "77")
	b.press("undo")
	b.press("undo")
	b.wantTotal("22")
	b.restart("").wantTotal("22")
}

func TestADraftThatIsBroughtBackIsTheLastAgain(t *testing.T) {
	b := newTab(t, "site=titan")
	b.fill("nodes", "2")
	b.press("dialog", "saved")
	b.press("delete-draft")
	b.press("restore-saved")
	b.restart("").wantTotal("60")
}

func TestALinkThatIsCutAnywhereSaysSoOnItsOwnForm(t *testing.T) {
	whole := newTab(t, "site=lumi&nodes=2&time=10h").address
	for end := len("v=1&check=x"); end < len(whole); end++ {
		b := newTab(t, whole[:end])
		b.wantText("cut short")
		b.wantNoText("eload")
		if strings.Contains(whole[:end], "site=lumi") && b.shown().Get("site") != "lumi" {
			t.Errorf("%s shows %s", whole[:end], b.shown().Plain())
		}
	}
	newTab(t, "site=lumi&edition=20").wantText("cut short")
}

func TestACutLinksProposalLeavesTheCauseToItsNotice(t *testing.T) {
	b := newTab(t, "v=1&check=abc123&site=lumi&edition=20")
	b.press("view", "proposal")
	b.wantText("cut short")
	b.wantNoText("Still to do")
}
