package card_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
)

const everyKeyFile = "testdata/every-key.json"

const small = `{
"format": 1,
"id": "demo", "edition": "1", "name": "Demo",
"sources": [{"title": "Billing", "url": "https://example.org/", "date": "2026-02"}],
"pools": [{"id": "su", "unit": "SU"}],
"defaults": {"charge": [{"of": "cores", "weight": 1}]},
"partitions": [
  {"id": "cpu", "rate": 2},
  {"id": "fat", "rate": 3}
],
"examples": [
  {"name": "A core", "link": "cores=1&time=1h", "expect": {"total": 2}}
]
}`

func readFile(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func shippedFiles(t testing.TB) []string {
	t.Helper()
	files, err := filepath.Glob("../../../cards/*/*/*.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cards: %v", err)
	}
	return files
}

// changed is the small card with one piece of text replaced.
func changed(t *testing.T, old, with string) string {
	t.Helper()
	if !strings.Contains(small, old) {
		t.Fatalf("the card has no %s", old)
	}
	return strings.Replace(small, old, with, 1)
}

func mustRead(t *testing.T, text string) *card.Card {
	t.Helper()
	c, problems := card.Read(text)
	if c == nil {
		t.Fatal(problems)
	}
	return c
}

// many lists n copies of a pattern, each with its number in place of %d.
func many(pattern string, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(pattern, i)
	}
	return strings.Join(items, ", ")
}

func TestABadCardIsRefusedWithItsLineAndPath(t *testing.T) {
	const rate, pools = `"rate": 3`, `"pools":`
	also := func(keys string) string { return rate + ", " + keys }
	for _, one := range []struct {
		why, old, with string
		line           int
		path, says     string
	}{
		{"missing rate", ", " + rate, "", 9, "partitions[1]", "“rate” is missing"},
		{"null rate", rate, `"rate": null`, 9, "partitions[1].rate", "must be a number"},
		{"empty rate", rate, `"rate": ""`, 9, "partitions[1].rate", "not a number"},
		{"decimal comma", rate, `"rate": "1,5"`, 9, "partitions[1].rate", "not a number"},
		{"rate over zero", rate, `"rate": "1/0"`, 9, "partitions[1].rate", "not a number"},
		{"huge rate", rate, `"rate": 1e999999999`, 9, "partitions[1].rate", "limit"},
		{"endless rate", rate, `"rate": 1.` + strings.Repeat("0", 100), 9, "partitions[1].rate", "100 characters"},
		{"factor with no rate", rate, `"priorities": [{"id": "a", "factor": 2}]`, 9, "partitions[1]", "“rate” is missing"},
		{"one priority with no rate", rate, `"priorities": [{"id": "a", "rate": 2}, {"id": "b", "factor": 2}]`, 9, "partitions[1]",
			"“rate” is missing"},
		{"priority with no price", rate, also(`"priorities": [{"id": "a"}]`), 9, "partitions[1].priorities[0]", "“factor” or a “rate”"},
		{"rate in the defaults", `"defaults": {`, `"defaults": {"rate": 1, `, 6, "defaults.rate", "not known"},
		{"missing charge", `"charge": [{"of": "cores", "weight": 1}]`, "", 8, "partitions[0]", "“charge” is missing"},
		{"empty charge", rate, also(`"charge": []`), 9, "partitions[1].charge", "from 1 to 8"},
		{"empty max", rate, also(`"charge": [{"max": []}]`), 9, "partitions[1].charge[0].max", "from 1 to 8"},
		{"max in a max", rate, also(`"charge": [{"max": [{"max": []}]}]`), 9, "partitions[1].charge[0].max[0]", "“of” is missing"},
		{"negative weight", `"weight": 1`, `"weight": -1`, 6, "defaults.charge[0].weight", "negative"},
		{"null weight", `"weight": 1`, `"weight": null`, 6, "defaults.charge[0].weight", "must be a number"},
		{"per zero", `"weight": 1`, `"per": 0`, 6, "defaults.charge[0].per", "more than 0"},
		{"unknown quantity", `"cores"`, `"cpus"`, 6, "defaults.charge[0].of", "nodes, cores"},
		{"unknown key", rate, also(`"max-node": 4`), 9, "partitions[1].max-node", "not known"},
		{"key in another case", `"weight"`, `"Weight"`, 6, "defaults.charge[0].Weight", "not known"},
		{"duplicate key", rate, also("\n" + rate), 10, "partitions[1].rate", "twice"},
		{"duplicate key by an escape", rate, also(`"r\u0061te": 0`), 9, "partitions[1].rate", "twice"},
		{"duplicate partition", `"fat"`, `"CPU"`, 9, "partitions[1].id", "twice"},
		{"duplicate priority", rate, also(`"priorities": [{"id": "a", "factor": 1}, {"id": "a", "factor": 2}]`), 9,
			"partitions[1].priorities[1].id", "twice"},
		{"duplicate pool", `"SU"}`, `"SU"}, {"id": "SU", "unit": "SU"}`, 5, "pools[1].id", "twice"},
		{"two defaults", `"rate": 2},`, `"rate": 2, "default": true}, {"id": "b", "rate": 2, "default": true},`, 8, "partitions[1].default",
			"already"},
		{"no pool among several", `"SU"}`, `"SU"}, {"id": "gpu", "unit": "SU"}`, 8, "partitions[0]", "“pool” is missing"},
		{"unknown pool", rate, also(`"pool": "gpu"`), 9, "partitions[1].pool", "must be su"},
		{"like itself", rate, also(`"like": "fat"`), 9, "partitions[1].like", "earlier"},
		{"like a later one", `"rate": 2`, `"rate": 2, "like": "fat"`, 8, "partitions[0].like", "earlier"},
		{"with-gpus of itself", rate, also(`"with-gpus": "fat"`), 9, "partitions[1].with-gpus", "another partition"},
		{"with-gpus of nothing", rate, also(`"with-gpus": "gpu"`), 9, "partitions[1].with-gpus", "another partition"},
		{"slices of no size", rate, also(`"allocation": "slices"`), 9, "partitions[1]", "“slice”"},
		{"whole nodes of no size", rate, also(`"allocation": "nodes"`), 9, "partitions[1]", "how many a node has"},
		{"storage by the core", rate, also(`"allocation": "storage"`), 9, "partitions[1]", "go together"},
		{"parts of no node", rate, also(`"parts": {"core": 1, "gpu": 1}`), 9, "partitions[1]", "“parts”"},
		{"parts of storage", rate,
			also(`"allocation": "storage", "charge": [{"of": "volume"}], "node": {"cores": 1}, "parts": {"core": 1, "gpu": 1}`),
			9, "partitions[1]",
			"“parts”"},
		{"half a core", rate, also(`"node": {"cores": 0.5}`), 9, "partitions[1].node.cores", "whole"},
		{"a whole GPU as a fraction", rate, also(`"gpu-fractions": [{"name": "a", "share": 1}]`), 9, "partitions[1].gpu-fractions[0].share",
			"less than 1"},
		{"crossed limits", rate, also(`"min-nodes": 3, "max-nodes": 2`), 9, "partitions[1]", "no job could run"},
		{"time as a number", rate, also(`"max-time": 48`), 9, "partitions[1].max-time", "48h"},
		{"time with two readings", rate, also(`"max-time": "48:00"`), 9, "partitions[1].max-time", "hours or minutes"},
		{"bands out of order", rate, also(`"factor-by-size": {"of": "nodes", "bands": [{"from": 2, "factor": 1}, {"from": 2, "factor": 1}]}`),
			9,
			"partitions[1].factor-by-size.bands[1]", "smallest"},
		{"band with no factor", rate, also(`"factor-by-size": {"of": "nodes", "bands": [{"from": 2}]}`), 9,
			"partitions[1].factor-by-size.bands[0]", "“factor” is missing"},
		{"courses out of order", pools,
			`"courses": {"currency": "yen", "tax-percent": 0, "list": [{"amount": 2, "price": 1}, {"amount": 1, "price": 1}]}, ` + pools, 5,
			"courses.list[1]", "smallest"},
		{"coefficient on a link key", pools, `"coefficients": [{"key": "time", "label": "T", "value": 1}], ` + pools, 5, "coefficients[0].key",
			"something else"},
		{"javascript link", "https://example.org/", "javascript:alert(1)//https://a", 4, "sources[0].url", "https://"},
		{"data link", "https://example.org/", "data:text/html,x", 4, "sources[0].url", "https://"},
		{"link to nowhere", "https://example.org/", "https://", 4, "sources[0].url", "https://"},
		{"no such day", "2026-02", "2026-02-30", 4, "sources[0].date", "Write a date"},
		{"half a date", "2026-02", "2026-2", 4, "sources[0].date", "Write a date"},
		{"shell in a queue", rate, also(`"queue": "a;$(b)"`), 9, "partitions[1].queue", "A name is"},
		{"line break in text", `"Demo"`, `"De\nmo"`, 3, "name", "control character"},
		{"reversed text", `"Demo"`, `"De\u202emo"`, 3, "name", "control character"},
		{"long text", `"Demo"`, `"` + strings.Repeat("é", 1001) + `"`, 3, "name", "1,000 characters"},
		{"later format", `"format": 1`, `"format": 2`, 2, "format", "newer release"},
		{"no format", `"format": 1,`, "", 1, "", "“format” is missing"},
		{"failing example", `"total": 2`, `"total": 3`, 12, "examples[0]", "gives total = 2"},
		{"failing rounded example", `"total": 2`, `"total": "~2.1"`, 12, "examples[0]", "gives total = 2"},
		{"example of no figure", `"total"`, `"sum"`, 12, "examples[0]", "no figure"},
		{"example in error", "cores=1", "cores=x", 12, "examples[0]", "not a number"},
		{"example that expects nothing", `"total": 2`, "", 12, "examples[0].expect", "from 1 to 20"},
		{"trailing comma", rate + "}", rate + "},", 9, "partitions[2]", "not valid JSON"},
		{"comment", pools, "// SU\n" + pools, 5, "", "not valid JSON"},
		{"cut short", "]\n}", "]\n", 14, "", "ends too early"},
		{"two cards", "]\n}", "]\n}\n{}", 15, "", "after the card"},
		{"nothing", small, "", 1, "", "ends too early"},
		{"a list", small, "[]", 1, "", "an object"},
		{"deep nesting", `"Demo"`, strings.Repeat("[", 500_000), 3, "name" + strings.Repeat("[0]", 15), "16 levels"},
		{"too many keys", rate, also(many(`"k%d": 1`, 100)), 9, "partitions[1]", "100 keys"},
		{"too many partitions", `{"id": "fat", "rate": 3}`, many(`{"id": "p%d", "rate": 1}`, 1000), 7, "partitions", "1 to 1000"},
		{"too many tariffs", `"rate": 2},`, `"rate": 2, "priorities": [` + many(`{"id": "q%d", "factor": 1}`,
			20) + `]}, ` + many(`{"id": "p%d", "like": "cpu"}`, 100) + ",", 8, "partitions[100]", "2,000"},
		{"over 1 MiB", pools, strings.Repeat(" ", card.MaxBytes-len(small)+1) + pools, 1, "", "1 MiB"},
	} {
		t.Run(one.why, func(t *testing.T) {
			problems := calc.CheckCard(changed(t, one.old, one.with))
			if len(problems) == 0 {
				t.Fatal("accepted")
			}
			if p := problems[0]; p.Line != one.line || p.Path != one.path || !strings.Contains(p.Message, one.says) {
				t.Errorf("got %v, want line %d, %s: %s", p, one.line, one.path, one.says)
			}
		})
	}
}

func TestPrioritiesThatNothingInheritsAreStillChecked(t *testing.T) {
	text := strings.ReplaceAll(changed(t, `"defaults": {`, `"defaults": {"priorities": [{"id": "a", "factor": -1}], `), `"rate":`,
		`"priorities": [], "rate":`)
	if _, problems := card.Read(text); len(problems) != 1 || problems[0].Path != "defaults.priorities[0].factor" {
		t.Errorf("got %v", problems)
	}
}

func TestProblemsComeInOrderOfLineAndAreFew(t *testing.T) {
	_, problems := card.Read(changed(t, `{"id": "fat", "rate": 3}`, many("{\"id\": \"p%d\"}\n", 50)))
	if len(problems) != 20 || !slices.IsSortedFunc(problems, func(a, b card.Problem) int { return a.Line - b.Line }) {
		t.Fatalf("got %v", problems)
	}
	if got := problems[0].Error(); !strings.HasPrefix(got, "Line 9, partitions[1]: ") {
		t.Errorf("got %s", got)
	}
}

func TestACardReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := mustRead(t, small)
	for why, text := range map[string]string{
		"BOM":             "\uFEFF" + small,
		"CRLF":            strings.ReplaceAll(small, "\n", "\r\n") + "\r\n",
		"exactly 1 MiB":   small + strings.Repeat(" ", card.MaxBytes-len(small)),
		"quoted rate":     changed(t, `"rate": 3`, `"rate": "6/2"`),
		"rate with zeros": changed(t, `"rate": 3`, `"rate": 0.300e1`),
	} {
		if got := mustRead(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", why, got)
		}
	}
	if _, problems := card.Read("\uFEFF" + strings.ReplaceAll(changed(t, `"rate": 3`, `"rate": -3`), "\n", "\r\n")); len(problems) != 1 ||
		problems[0].Line != 9 {
		t.Errorf("with a BOM and CRLF, got %v", problems)
	}
}

func TestARateIsReadExactly(t *testing.T) {
	const digits = "0.1234567890123456789012345678901234567891"
	if got := mustRead(t, changed(t, `"rate": 2`, `"rate": `+digits)).Partitions[0].Tariffs[0].Rate.String(); got != digits {
		t.Errorf("got %s", got)
	}
}

func TestLaterLayersReplaceEarlierOnes(t *testing.T) {
	c := mustRead(t, changed(t, `{"id": "fat", "rate": 3}`, `
		{"id": "a", "label": "first", "default": true, "unlisted": true, "hardware": "x", "queue": "q", "with-gpus": "cpu", "rate": 3,
		 "min-nodes": 2, "max-nodes": 8, "max-time-by-size": {"of": "nodes", "bands": [{"from": 1, "time": "1h"}]},
		 "priorities": [{"id": "low", "factor": 0.5, "max-nodes": 4}, {"id": "high", "default": true, "rate": 9}]},
		{"id": "b", "like": "A", "max-time": "2h"},
		{"id": "c", "like": "b", "priorities": [], "queue": false}`))
	var got []string
	for _, p := range c.Partitions[1:] {
		for i, x := range p.Tariffs {
			got = append(got,
				fmt.Sprintf("%s/%s %q %s queue=%s gpus=%s rate=%s×%s nodes=%s-%s time=%s/%d default=%t unlisted=%t", p.ID, x.Priority, p.Label,
					p.Hardware, x.Queue, p.WithGPUs, x.Rate, x.Factor, x.Limits[0].Min, x.Limits[0].Max,
					x.MaxHours, len(x.HoursBySize.List), i == p.Default, x.Unlisted))
		}
	}
	want := []string{
		`a/low "first" x queue=q gpus=cpu rate=3×0.5 nodes=2-4 time=0/1 default=false unlisted=true`,
		`a/high "first" x queue=q gpus=cpu rate=9×1 nodes=2-8 time=0/1 default=true unlisted=true`,
		`b/low "" x queue=b gpus= rate=3×0.5 nodes=2-4 time=2/0 default=false unlisted=false`,
		`b/high "" x queue=b gpus= rate=9×1 nodes=2-8 time=2/0 default=true unlisted=false`,
		`c/ "" x queue= gpus= rate=3×1 nodes=2-8 time=2/0 default=true unlisted=false`,
	}
	if !slices.Equal(got, want) || c.Default != 1 || !c.DefaultKnown {
		t.Errorf("the default is %d, and the tariffs\n%s", c.Default, strings.Join(got, "\n"))
	}
}

func TestLookUpsIgnoreLetterCase(t *testing.T) {
	c := mustRead(t, readFile(t, everyKeyFile))
	p, found := c.Partition("GPU")
	if !found {
		t.Fatal("no partition")
	}
	tariff, found := p.Tariff("HIGH")
	if !found || tariff.GPUTypes[0].Name != "half" || !tariff.GPUTypes[0].Share.Equal(exact.Frac(1, 2)) ||
		!tariff.Node.Threads.Equal(exact.Int(2)) {
		t.Errorf("got %+v", tariff)
	}
	if other, found := p.Tariff("none"); found || other != tariff {
		t.Error("an unknown priority must give the default, and say so")
	}
}

func BenchmarkReadEveryShippedCard(b *testing.B) {
	var texts []string
	for _, file := range shippedFiles(b) {
		texts = append(texts, readFile(b, file))
	}
	for b.Loop() {
		for _, text := range texts {
			card.Read(text)
		}
	}
}
