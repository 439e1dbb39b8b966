package importer_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/importer"
	"github.com/corehours/corehours/calc/internal/calctest"
)

// A sacctCase has its figures or "refused", and a part of the refusal or of a warning, or "" for none.
type sacctCase struct{ why, site, text, wants, says string }

const (
	byClock    = "JobID|Partition|NCPUS|Start|End|Suspended\n"
	onClusters = "JobID|Cluster|Partition|NCPUS|Elapsed\n"
	twoHours   = "JobID|Partition|AllocCPUS|Elapsed\n1|std|3|02:00:00\n"
	fixedWidth = "       JobID  Partition  AllocCPUS    Elapsed \n------------ ---------- ---------- ---------- \n" +
		"41                  std          3   02:00:00 \n41.batch                         3   02:00:00 \n"
)

func startedOnce(id string) string { return id + "|std|1|1767258000|1767261600|00:00:00\n" }

func jsonJob(id, seconds int, more string) string {
	return fmt.Sprintf(`{"job_id": %d, "name": "md", "partition": "std", "qos": "normal", "allocation_nodes": 1,%s
  "steps": [{"time": {"elapsed": 999}, "tres": {"allocated": [{"type": "cpu", "count": 99}]}}], "state": {"current": ["COMPLETED"]},
  "time": {"elapsed": %d, "start": 1767258000, "limit": {"set": true, "number": 60}},
  "tres": {"requested": [{"count": 1}], "allocated": [{"type": "cpu", "name": "", "count": 3}, {"type": "node", "count": 1}]}}`,
		id, more, seconds)
}

func jsonOutput(jobs ...string) string {
	return "{\n\"jobs\": [\n" + strings.Join(jobs, ",\n") + "\n],\n\"meta\": {\"plugin\": {}}, \"errors\": []\n}\n"
}

func terminalCases() []sacctCase {
	const command = "sacct -X --format=JobID,Partition,AllocCPUS,Elapsed\n"
	cases := []sacctCase{
		{"a continued command", "csuc", "$ sacct -X \\\n  -o JobID,Partition,AllocCPUS,Elapsed \\\n  -S 2026-01-01\n" + fixedWidth,
			"total=6", ""},
		{"a format in the environment", "csuc", "export SACCT_FORMAT=JobID,Partition,NCPUS,Elapsed\nsacct\n" + fixedWidth, "total=6", ""},
		{"an alias", "csuc", "me@hpc:~$ myjobs cores,elapsed\n" + twoHours, "total=6", ""},
		{"no header", "csuc", "$ sacct -XnPo jobid%20,partition,ncpus,elapsed\n1|std|3|02:00:00\n$", "total=6", ""},
		{"no header in columns", "csuc", "$ sacct -n --format 'JobID,Partition,NCPUS,Elapsed'\n7  std  3  02:00:00\n7.0   3  02:00:00",
			"total=6", ""},
		{"two commands", "csuc", "$ " + command + fixedWidth + "$ " + command + strings.ReplaceAll(fixedWidth, "41", "42"), "total=12", ""},
		{"two layouts", "csuc", twoHours + "$ sacct -P\nNCPUS|JobID|ElapsedRaw|Partition\n1|2|3600|std", "total=7", ""},
		{"a first try that lacks a column", "csuc", "$ sacct -P\nJobID|JobName|State\n1|a|FAILED\n$ sacct -P\n" + twoHours,
			"total=6", "Line 3:"},
		{"another command after it", "csuc", twoHours + "me@hpc:~> seff 1\nJob ID: 1\nCores: 3", "total=6", "Line 4: This is left out"},
		{"a message of sacct's", "csuc", twoHours + "sacct: error: Connection timed out", "total=6", "Line 3: sacct reported"},
		{"lines cut out", "csuc", twoHours + "...\n9|std|1|01:00:00", "total=7", "Line 3: “...” may stand for jobs"},
		{"no JobID", "csuc", "$ sacct -o User,JobName,NCPUS,State\nUser JobName NCPUS State\nme a 1 FAILED", "refused", "a JobID column"},
		{"a plan with dates", "csuc", "Job ID,NCPUS,Hours,Start,End\nA1,3,2,March,June", "total=6", ""},
		{"a command alone", "csuc", "$ " + command, "refused", "no output"},
		{"a table under a word about sacct", "csuc", "From sacct, 2025\nName,Cores,Time\na,3,2", "total=6", ""},
	}
	for _, prompt := range []string{
		"", "$ ", "[me@login2 ~]$ ", "me@uan01:~/runs> ", "(base) login3% ", "[root@head ~]# ", "12:01 ~ ❯ ", "➜  ~ ",
	} {
		cases = append(cases, sacctCase{"the prompt " + prompt, "csuc", prompt + command + fixedWidth + prompt, "total=6", ""})
	}
	return cases
}

func recordCases() []sacctCase {
	return []sacctCase{
		{"NNodes with Start and End", "frontier", "JobID|Partition|NNodes|Start|End\n1|batch|4|2026-02-01T23:00:00|2026-02-02T01:00:00",
			"total=8", "End − Start"},
		{"seconds since 1970", "csuc", byClock + "1|std|2|1767258000|1767265200|00:00:00", "total=4", ""},
		{"offsets", "csuc", byClock + "1|std|2|2026-03-29T01:00:00+0100|2026-03-29T04:00:00+02:00|00:00:00", "total=4", ""},
		{"names of zones", "csuc", byClock + "1|std|2|2026-03-29 01:00:00 CET|2026-03-29 04:00:00 CEST|00:00:00", "total=4", ""},
		{"UTC and a fraction", "csuc", byClock + "1|std|2|2026-03-29T01:00:00.000Z|2026-03-29T03:00:00.000Z|00:00:00", "total=4", ""},
		{"one zone", "csuc", byClock + "1|std|2|2026-03-29T01:00:00Z|2026-03-29T03:00:00|00:00:00", "refused", "Line 2: Only one"},
		{"a date with two readings", "csuc", byClock + "1|std|2|03/04/2026 01:00|03/04/2026 03:00|00:00:00",
			"refused", "cannot be read as Start"},
		{"suspended", "csuc", byClock + "1|std|2|2026-01-01T00:00:00|2026-01-02T03:00:00|1-01:00:00", "total=4", "no time zone"},
		{"suspended too long", "csuc", byClock + "1|std|2|1767258000|1767258060|00:02:00", "refused", "Line 2: The job was suspended"},
		{"Elapsed leaves out the suspension", "csuc", "JobID|Partition|NCPUS|Elapsed|Suspended\n1|std|2|01:00:00|05:00:00", "total=2", ""},
		{"one ID on two clusters", "csuc",
			"JobID|Cluster|Partition|NCPUS|Elapsed|Start\n1|a|std|1|01:00:00|1767258000\n1|b|std|2|01:00:00|1767258000",
			"total=3", "Line 3: What ran on the cluster “b”"},
		{"a Cluster column in one of two outputs", "csuc", onClusters + "1|csuc|std|3|02:00:00\n" + twoHours, "total=6", ""},
		{"a cluster that may be another", "lumi", "JobID|Cluster|Partition|NNodes|Elapsed\n1|puhti|standard|1|01:00:00",
			"total=128", "same machine"},
		{"another cluster's jobs", "wice", onClusters + "1|wice|batch|1|00:00:00\n2|genius|batch|9|01:00:00",
			"total=0", "Line 3: The cluster “genius”"},
		{"only another cluster's", "wice", onClusters + "2|genius|batch|9|01:00:00",
			"refused", "Line 2: The cluster “genius” is not"},
		{"threads", "lumi", "JobID|Partition|AllocTRES|Elapsed\n1|small|billing=20,cpu=20,mem=4G,node=1|01:00:00",
			"total=10", ""},
		{"a recorded partition", "perlmutter", "JobID|Partition|QOS|NNodes|Elapsed\n1|regular_milan_ss11|regular_1|4|01:00:00",
			"total.cpu=4", ""},
		{"a free twin", "kestrel", "JobID|Partition|QOS|AllocTRES|Elapsed\n1|short-stdby|normal|cpu=104,node=1|01:00:00",
			"total=0", ""},
		{"a repeat long after", "csuc", byClock + startedOnce("9") + startedOnce("10_2") + startedOnce("10_11") + startedOnce("9"),
			"total=3", ""},
		{"jobs out of order", "csuc", byClock + startedOnce("10") + startedOnce("8") + startedOnce("9") + startedOnce("8"),
			"total=3", ""},
		{"no CPUs", "csuc", "JobID|Partition|NCPUS|NNodes|Elapsed\n1|std|0|1|01:00:00", "refused", "Line 2: The job ran, and has no CPUs"},
		{"no CPUs among others", "csuc", "JobID|Partition|NCPUS|NNodes|Elapsed\n1|std|0|1|01:00:00\n2|std|2|1|01:00:00", "total=2", "left out"},
		{"no CPUs on whole nodes", "frontier", "JobID|Partition|NCPUS|NNodes|Elapsed\n1|batch|0|2|01:00:00", "total=2", ""},
		{"only GPUs, with NCPUS", "csuc", "JobID|Partition|NCPUS|AllocTRES|Elapsed\n1|gpu|48|gres/gpu=1|01:00:00", "total=48", ""},
		{"only GPUs", "csuc", "JobID|Partition|AllocTRES|Elapsed\n1|gpu|gres/gpu=1|01:00:00", "total=24", "priced without them"},
		{"a range that ran", "csuc", twoHours + "5_[1-7:2,9%2]|std|2|01:00:00", "total=16", "Line 3: A range of array tasks"},
		{"a range that is cut short", "csuc", twoHours + "5_[1,3,5...]|std|2|01:00:00", "refused", "Line 3: “5_[1,3,5...]” is a range"},
		{"a range that waited", "csuc", twoHours + "5_[1,3,5...]|std|2|00:00:00", "total=6", ""},
	}
}

func jsonCases() []sacctCase {
	one := jsonOutput(jsonJob(1, 7200, ""))
	gpus := strings.NewReplacer(`"std"`, `"gpu"`, `{"type": "node"`, `{"type": "gres", "name": "gpu", "count": 2},
		{"type": "gres", "name": "gpu:p100", "count": 2}, {"type": "mem", "count": 4000}, {"type": "node"`).Replace(one)
	older := strings.NewReplacer(`["COMPLETED"]`, `"COMPLETED"`, `"normal"`, "null", "7200", `{"set": true, "number": 7200}`).Replace(one)
	return []sacctCase{
		{"steps and requests do not count", "csuc", one, "total=6", ""},
		{"one line", "csuc", strings.ReplaceAll(one, "\n", ""), "total=6", ""},
		{"text after it", "csuc", one + twoHours, "refused", "some is text"},
		{"a prompt on its last line", "csuc", strings.TrimSpace(one) + "[me@login ~]$ ", "total=6", ""},
		{"other versions' values", "csuc", older, "total=6", ""},
		{"GPUs", "csuc", gpus, "total=96", ""},
		{"a pending job", "csuc", jsonOutput(jsonJob(1, 7200, ""), strings.Replace(jsonJob(2, 0, ""), "COMPLETED", "PENDING", 1)),
			"total=6", ""},
		{"prompts and two outputs", "csuc", "$ sacct --json\n" + one + "$ sacct --json\n" + jsonOutput(jsonJob(2, 3600, "")) + "$ ",
			"total=9", ""},
		{"outputs that overlap", "csuc", one + one, "total=6", ""},
		{"a range that ran", "csuc", jsonOutput(jsonJob(1, 3600, ` "array": {"task": "2-4"},`)), "total=9", "Line 3: A range"},
		{"errors", "csuc", strings.Replace(one, `"errors": []`, `"errors": [{"error": "timed out"}]`, 1), "total=6", "may lack jobs"},
		{"text after it", "csuc", one + "more", "total=6", "Line 10: “more” is outside"},
		{"cut short", "csuc", one[:len(one)/2], "refused", "cut short"},
		{"broken", "csuc", strings.Replace(one, `"elapsed": 7200,`, `"elapsed": 7200`, 1), "refused", "Line 5: This is not valid JSON"},
		{"a bad time", "csuc", jsonOutput(jsonJob(1, 1, ""), jsonJob(2, -5, "")), "refused", "Line 7: “-5” cannot be read"},
		{"squeue's", "csuc", `{"jobs": [{"job_id": 1, "partition": "std"}]}`, "refused", "squeue"},
		{"no jobs", "csuc", jsonOutput(), "refused", "no job that ran"},
	}
}

func checkSacctCases(t *testing.T, cases []sacctCase) {
	c := calc.New()
	for _, one := range cases {
		t.Run(one.why, func(t *testing.T) {
			imported, err := importer.Import(c, onSite(one.site), iotest.HalfReader(strings.NewReader(one.text)))
			said := strings.Join(imported.Warnings, "\n")
			if err != nil {
				said = err.Error()
			}
			if (err != nil) != (one.wants == "refused") || (one.says == "") != (said == "") || !strings.Contains(said, one.says) {
				t.Fatalf("want %s and %q, got %q (refused: %t)", one.wants, one.says, said, err != nil)
			}
			if err == nil {
				calctest.Expect(t, c.Evaluate(imported.Scenario), one.wants)
			}
		})
	}
}

func TestSacctAsItIsPasted(t *testing.T) { checkSacctCases(t, terminalCases()) }
func TestSacctRecords(t *testing.T)      { checkSacctCases(t, recordCases()) }
func TestSacctJSON(t *testing.T)         { checkSacctCases(t, jsonCases()) }

func TestAnEndlessJSONValueIsRefused(t *testing.T) {
	_, err := importer.Import(calc.New(), onSite("csuc"), endless(`{"jobs": [{"name": "`, "x"))
	if err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestSacctSaysWhatIsUsedByMonth(t *testing.T) {
	const header = "JobID|Partition|AllocTRES|Elapsed|Start\n"
	for _, one := range []struct {
		site, text string
		want       map[string]string
	}{
		{"csuc", header + "1|std|cpu=2,node=1|02:00:00|2026-03-31T23:00:00\n2|std|cpu=1,node=1|00:20:00|2026-01-05T08:00:00\n" +
			"3|std|cpu=1,node=1|00:20:00|2026-02-05T08:00:00",
			map[string]string{
				"from": "2026-01-05", "as-of": "2026-04-01", "used": "4.6667", "usage": "2026-01 0.3333\n2026-02 0.3334\n2026-04 4",
			}},
		{"lumi", header + "1|standard|node=1|01:00:00|1767258000\n2|standard-g|gres/gpu=8,node=1|01:00:00|1767258000",
			map[string]string{
				"from": "2026-01-01", "as-of": "2026-01-01", "used.cpu": "128", "usage.cpu": "2026-01 128", "used.gpu": "4", "usage.gpu": "2026-01 4",
			}},
		{"csuc", header + "1|std|cpu=1,node=1|01:00:00|2010-01-05T08:00:00\n2|std|cpu=1,node=1|01:00:00|2026-01-05T08:00:00",
			map[string]string{"from": "2010-01-05", "as-of": "2026-01-05", "used": "2", "usage": "2010-01 1\n2026-01 1"}},
		{"csuc", twoHours, map[string]string{"used": "6"}},
		{"csuc", twoHours + "2|gone|3|02:00:00", map[string]string{}},
	} {
		if got := maps.Collect(mustImport(t, calc.New(), onSite(one.site), one.text).Used.All()); !maps.Equal(got, one.want) {
			t.Errorf("got %q, want %q", got, one.want)
		}
	}
}

func TestWhatIsUsedIsTheRowsTotal(t *testing.T) {
	c := calc.New()
	for _, site := range []string{"stampede3", "wice", "perlmutter"} {
		imported := mustImport(t, c, onSite(site), year(c, site, 500).text)
		for _, pool := range c.Evaluate(imported.Scenario).Pools {
			used, err := exact.Parse(imported.Used.Get("used" + pool.Suffix))
			if err != nil || !used.Equal(pool.Total.Round(4)) {
				t.Errorf("%s: used is %s of a total of %s (%v)", site, used, pool.Total, err)
			}
		}
	}
}

func fuzzSacct(f *testing.F, cases []sacctCase) {
	for _, one := range cases {
		f.Add(one.text)
	}
	c := calc.New()
	f.Fuzz(func(t *testing.T, text string) { checkImport(t, c, "csuc", text) })
}

func FuzzSacctSession(f *testing.F) { fuzzSacct(f, append(terminalCases(), recordCases()...)) }
func FuzzSacctJSON(f *testing.F)    { fuzzSacct(f, jsonCases()) }

func BenchmarkImportSacctJSON(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			jobs := make([]string, count)
			for i := range jobs {
				jobs[i] = jsonJob(i+1, 60+i, "")
			}
			c, text := calc.New(), jsonOutput(jobs...)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustImport(b, c, onSite("csuc"), text)
			}
		})
	}
}
