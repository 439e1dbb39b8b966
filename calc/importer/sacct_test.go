package importer_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/scenario"
)

// An accounting is made-up sacct output, with each of its jobs as a row.
type accounting struct {
	text string
	jobs []string
}

// year makes up a busy group's jobs: a few favourite sizes, a long tail of odd ones, and times from seconds to days.
func year(c *calc.Calculator, id string, count int) accounting {
	return yearOn(calctest.Card(c, id), count, 10)
}

func yearOn(rates *card.Card, count, oddOneIn int) accounting {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	var text strings.Builder
	var jobs []string
	text.WriteString("JobID|JobName|Partition|Constraints|QOS|AllocTRES|ElapsedRaw|Start|State\n")
	for len(jobs) < count {
		p := &rates.Partitions[random.IntN(len(rates.Partitions))]
		t := &p.Tariffs[random.IntN(len(p.Tariffs))]
		if t.Allocation == card.Storage || t.Unlisted || t.Priority == "premium-4" {
			continue
		}
		nodes, cores, memory := int64(1)<<random.IntN(2), int64(1)<<random.IntN(5), int64(1024)<<random.IntN(6)
		if random.IntN(oddOneIn) == 0 {
			nodes, cores, memory = 1+random.Int64N(3), 1+random.Int64N(24), 100*(1+random.Int64N(1200))
			if t.Allocation == card.WholeNodes {
				nodes = 1 + random.Int64N(400)
			}
		}
		threads, _ := t.Node.Threads.Max(exact.Int(1)).Int64()
		seconds := 1 + random.Int64N(int64(10)<<random.IntN(14))
		tres := fmt.Sprintf("billing=1,cpu=%d,mem=%dM,node=%d", nodes*cores*threads, nodes*memory, nodes)
		row := fmt.Sprintf("partition=%s&priority=%s&nodes=%d&time=%ds", p.ID, t.Priority, nodes, seconds)
		if t.Allocation != card.WholeNodes {
			row += fmt.Sprintf("&cores=%d", nodes*cores)
		}
		if t.Allocation != card.WholeNodes || t.Charges(card.Memory) {
			row += fmt.Sprintf("&memory=%dM", nodes*memory)
		}
		if charge.HasGPUs(t) {
			tres, row = tres+fmt.Sprintf(",gres/gpu=%d", nodes), row+fmt.Sprintf("&gpus=%d", nodes)
		}
		fmt.Fprintf(&text, "%d|run%d|%s|%s|%s|%s|%d|2026-01-01T00:00:00|COMPLETED\n", 1000000+len(jobs),
			random.IntN(50), cmp.Or(t.Queue, t.Constraint), t.Constraint, t.QOS, tres, seconds)
		jobs = append(jobs, row)
	}
	return accounting{text.String(), jobs}
}

// checkGrouping compares the imported rows' totals with those of the jobs priced one by one.
func checkGrouping(t *testing.T, c *calc.Calculator, into scenario.Scenario, a accounting) {
	t.Helper()
	sums := map[string]exact.Num{}
	add := func(s scenario.Scenario, sign int64) {
		t.Helper()
		r := c.Evaluate(s)
		if len(r.Errors) > 0 {
			t.Fatal(r.Errors[0])
		}
		for _, row := range r.Rows {
			sums["the number of jobs"] = sums["the number of jobs"].Add(row.Job.Runs.Mul(exact.Int(sign)))
			sums[row.Job.Pool] = sums[row.Job.Pool].Add(row.Job.Charge.Mul(exact.Int(sign)))
		}
	}
	for start := 0; start < len(a.jobs); start += scenario.MaxRows {
		s := into
		for _, job := range a.jobs[start:min(start+scenario.MaxRows, len(a.jobs))] {
			s.Rows = append(s.Rows, scenario.Parse(job).Rows[0])
		}
		add(s, 1)
	}
	imported := mustImport(t, c, into, a.text)
	add(imported.Scenario, -1)
	for pool, difference := range sums {
		if !difference.IsZero() {
			t.Errorf("%d jobs in %d rows: %s is out by %s", len(a.jobs), len(imported.Scenario.Rows), pool, difference)
		}
	}
}

func TestLongGroupingKeepsTheTotalOnEverySlurmCard(t *testing.T) {
	c := calc.New()
	for _, about := range c.Sites() {
		if rates := calctest.Card(c, about.Site); rates != nil && rates.Scheduler == "slurm" {
			t.Run(about.Site, func(t *testing.T) {
				checkGrouping(t, c, onSite(about.Site), yearOn(rates, 60, 10))
				checkGrouping(t, c, onSite(about.Site), yearOn(rates, 900, 2))
			})
		}
	}
}

func TestGroupingKeepsMinimumsAndRounding(t *testing.T) {
	for _, rule := range []string{
		`"min-charge": 1`, `"min-time": "7m"`, `"round-charge": 1`, `"round-charge": 0.0001`, `"floor": true`,
		`"round-time": "1m"`, `"round-time": "1h", "min-charge": 2.5`, `"round-time": "6h", "round-charge": 7`,
		`"round-charge": 0.7, "min-charge": 2, "min-time": "15m"`, `"min-charge": "1/3", "time-unit": "minute"`,
		`"factor-by-size": {"of": "cores", "bands": [{"from": 9, "factor": 0.7}]}`,
	} {
		t.Run(rule, func(t *testing.T) {
			text := `{"format": 1, "id": "x", "edition": "1", "name": "X", "sources": [{"title": "X"}], "pools": [{"id": "su", "unit": "SU"}],
				"coefficients": [{"key": "fuel", "label": "Fuel", "value": 0.85}],
				"defaults": {"charge": [{"of": "cores", "weight": 0.3}, {"of": "memory", "per": 7}], ` + rule + `},
				"partitions": [{"id": "a", "rate": 1.1}, {"id": "free", "rate": 0}]}`
			rates, problems := card.Read(text)
			if rates == nil {
				t.Fatal(problems)
			}
			for _, count := range []int{100, 900} {
				checkGrouping(t, calc.New(), scenario.Scenario{}.With("card", text), yearOn(rates, count, 2))
			}
		})
	}
}

func TestGroupsKeepTheirJobsAndHours(t *testing.T) {
	c := calc.New()
	got := mustImport(t, c, onSite("stampede3"), "JobID|JobName|Partition|NNodes|ElapsedRaw\n"+
		"1|x|skx|2|3600\n2|md|skx|2|3600\n3|md|skx|2|3601\n4||skx|2|10\n5||skx|2|20\n6|a|gone|1|60\n")
	want := "partition=gone&name=a&nodes=1&time=00:01:00&runs=1&partition.2=skx&name.2=md and 1 " +
		"more&nodes.2=2&time.2=03:00:01 / 3&runs.2=3" +
		"&partition.3=skx&name.3=2 nodes on skx, at the minimum charge&nodes.3=2&time.3=00:00:15&runs.3=2"
	if got.Scenario.Fields = (scenario.Fields{}); !got.Scenario.Equal(scenario.Parse(want)) {
		t.Errorf("got %s", got.Scenario.Plain())
	}
}

// To time this as wasm, run it with GOOS=js GOARCH=wasm, -gcflags=all=-l and -exec .ci/wasm-exec.
// It is slower where memory sets the price, as on Kestrel.
func BenchmarkImportSacct(b *testing.B) {
	for _, id := range []string{"csuc", "kestrel"} {
		for _, count := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprint(id, "/", count), func(b *testing.B) {
				c := calc.New()
				text := year(c, id, count).text
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				rows := 0
				for b.Loop() {
					rows = len(mustImport(b, c, onSite(id), text).Scenario.Rows)
				}
				b.ReportMetric(float64(rows), "rows")
			})
		}
	}
}
