package store

import (
	"strings"
	"testing"
)

const oneScenario = `{"kind": "corehours-scenarios", "later": {"a": [1]}, "version": 1,
 "scenarios": [{"name": null, "link": "site=titan&nodes=4&time=1h"}]}`

func TestAFileIsReadPastMembersThatAreUnknownOrNull(t *testing.T) {
	entries, err := readFile(oneScenario)
	if err != nil || len(entries) != 1 || entries[0] != (Entry{Link: "site=titan&nodes=4&time=1h"}) {
		t.Fatal(entries, err)
	}
}

func TestAFileThatIsCutAnywhereIsRefused(t *testing.T) {
	for end := range len(oneScenario) {
		if _, err := readFile(oneScenario[:end]); err == nil {
			t.Errorf("%s is read", oneScenario[:end])
		}
	}
}

func TestARefusedFileHasItsCause(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{`"name": null`, `"name": 5`, "not a file of saved scenarios"},
		{`[{"name"`, `[7, {"name"`, "not a file of saved scenarios"},
		{`"version": 1`, `"version": "1"`, "not a file of saved scenarios"},
		{`"version": 1`, `"name": [], "version": 2`, "newer release"},
		{`"name": null`, `"name" null`, "Line 2"},
		{`1h"}]}`, `1h"}}}`, "Line 2"},
		{`1h"}]}`, `1h"}]} {}`, "Line 2"},
	} {
		_, err := readFile(strings.Replace(oneScenario, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("with %s the error is %v", c.new, err)
		}
	}
}
