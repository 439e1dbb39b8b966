package page

import (
	"os"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
)

func (v *visit) save(name string) {
	v.t.Helper()
	v.press("dialog", "saved")
	v.fill("ui-save-name", name)
	v.press("save")
}

func TestTwoTabsDoNotOverwriteEachOther(t *testing.T) {
	first := open(t, "site=csuc")
	second := openWith(t, first.storage, host.Start{Fragment: "site=titan"})
	first.save("Same name")
	second.save("Same name")
	second.press("save-beside")
	first.fill("ui-rename-saved:1", "Renamed")
	first.press("open-saved", "saved:2")
	first.wantTotal("120")
	second.page.Changed(host.Status{})
	second.need("name", "ui-rename-saved:1", "value", "Renamed")
	first.press("dialog", "saved")
	first.press("delete-saved", "saved:1")
	second.press("open-saved", "saved:1")
	second.wantText("deleted in another tab")
	first.press("restore-saved")
	first.press("open-saved", "saved:1")
	first.wantTotal("13.2")
}

func TestSavingUnderATakenNameOffersToUpdateIt(t *testing.T) {
	b := newTab(t, twoRows)
	b.save("Renewal")
	b = b.restart("")
	b.press("dialog", "saved")
	b.press("open-saved")
	b.fill("cores", "5")
	b.save("") // The name that it was opened under is suggested.
	b.wantText("saved as “Renewal” already")
	b.wantText("11 UC")
	b.press("save-over")
	b.wantButtons("open-saved", 1)
	b.wantNoText("11 UC")
	b.press("restore-saved")
	b.need("value", "Renewal (earlier)")
	b.wantText("11 UC")

	b.press("close")
	b.fill("cores", "6")
	b.save(" renewal ") // Letter case and spaces make no other name.
	b.wantText("saved as “Renewal” already")
	b.press("save-beside")
	b.need("value", "renewal (2)")
	b.wantButtons("open-saved", 3)
}

func TestScenariosMoveToAnotherDeviceInAFile(t *testing.T) {
	here := open(t, twoRows)
	here.save("Anàlisi <b> 計算")
	here.press("duplicate-saved")
	here.press("export-saved")
	there := open(t, "")
	there.drop("scenarios.json", "\uFEFF"+strings.ReplaceAll(string(here.downloaded), "\n", "\r\n"))
	there.wantText("from the file: 2")
	there.drop("scenarios.json", string(here.downloaded))
	there.wantText("from the file: 0")
	there.need("value", "Anàlisi <b> 計算 (copy)")
	there.press("open-saved")
	there.wantTotal("11")
	for file, message := range map[string]string{
		string(here.downloaded[:90]): "is not valid JSON",
		strings.Replace(string(here.downloaded), `"version":1`, `"version":2`, 1): "newer release",
		strings.Replace(string(here.downloaded), "cores=1", "cores=2", 1):         "Scenario 1 of this file has a damaged link",
	} {
		there.drop("scenarios.json", file)
		there.wantText(message)
	}
}

func TestStorageThatFailsLosesNothingElse(t *testing.T) {
	v := open(t, "site=titan")
	v.save("Kept")
	v.storage.values["saved:broken"], v.storage.values["last"], v.storage.full = `{"version":1,"na`, "\x00", true
	v = openWith(t, v.storage, host.Start{})
	v.wantText("could not be read")
	v.save("Lost")
	v.wantText("Storage is full")
	v.wantText("is corrupt")
	v.press("open-saved")
	v.wantTotal("120")
	v.storage.blocked = true
	v.press("dialog", "saved")
	v.wantText("blocks storage")
}

// frozen reads a sample of a released format. Samples are never edited: a new format gets a new sample.
func frozen(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/frozen/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestFrozenRowsBySpeedAndCostStillOpen(t *testing.T) {
	sample := frozen(t, "saved-ways-v1.json")
	v := openWith(t, &storage{values: map[string]string{"saved:a": sample, "draft:any": sample}}, host.Start{})
	v.press("site", "any")
	v.need("data-figure", "total.cpu", "data-exact", "47000")
	v.fill("cost.2", "1")
	v.press("dialog", "saved")
	v.press("open-saved", "saved:a")
	v.need("data-figure", "total.cpu", "data-exact", "47000")
	v = open(t, "")
	v.drop("scenarios.json", frozen(t, "scenarios-ways-v1.json"))
	v.press("open-saved")
	v.need("data-figure", "total.cpu", "data-exact", "47000")
}

func TestFrozenFormatsStillOpen(t *testing.T) {
	values := map[string]string{"saved:a": frozen(t, "saved-v1.json"), "last": frozen(t, "last-v1.json")}
	v := openWith(t, &storage{values: values}, host.Start{})
	v.wantTotal("120")
	v.press("dialog", "saved")
	v.need("value", "Renewal")
	v.press("open-saved")
	v.wantTotal("11")
	v = open(t, "")
	v.drop("scenarios.json", frozen(t, "scenarios-v1.json"))
	v.press("open-saved")
	v.wantTotal("7.6449")
}
