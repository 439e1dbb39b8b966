package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/importer"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func TestHeaders(t *testing.T) {
	c := calc.New()
	for _, test := range []struct{ link, prefix, directives string }{
		{"site=csuc&name=md&cores=96&memory=10G&time=2.2h&runs=40", "#SBATCH ",
			"--job-name=md|--partition=std|--nodes=2|--ntasks-per-node=48|--mem=5G|--time=02:12:00|--array=1-40"},
		{"site=perlmutter&partition=gpu&priority=preempt&nodes=3&gpus=12&time=3h", "#SBATCH ",
			"--constraint=gpu|--qos=preempt|--nodes=3|--gpus=12|--time=03:00:00"},
		{"site=perlmutter&partition=cpu&priority=preempt&nodes=1&time=1h", "#SBATCH ",
			"--constraint=cpu|--qos=preempt|--nodes=1|--time=02:00:00"},
		{"site=perlmutter&partition=xfer&cores=1&time=6h", "#SBATCH ",
			"--constraint=cron|--qos=xfer|--ntasks-per-node=1|--time=06:00:00"},
		{"site=vista&partition=gh&nodes=2&gpus=2&memory=9G&time=1h", "#SBATCH ",
			"--partition=gh|--nodes=2|--ntasks-per-node=72|--time=01:00:00"},
		{"site=frontier&nodes=2&cores=128&time=1h", "#SBATCH ",
			"--partition=batch|--nodes=2|-S 0|--ntasks-per-node=64|--gpus-per-node=8|--time=01:00:00"},
		{"site=roihu&partition=medium&nodes=1&disk=100G&time=1h", "#SBATCH ",
			"--partition=medium|--nodes=1|--bb=\"#BB_LUA SBF storagesize=100G path=/run/sbb/<username>\"|--time=01:00:00"},
		{"site=lumi&partition=standard&nodes=2&work=500 ns&speed=50 ns/day", "#SBATCH ",
			"--partition=standard|--nodes=2|--time=48:00:00"},
		{"site=titan&name=2 words&cores=17&time=1h&runs=2", "#PBS ",
			"-N job_2_words|-q batch|-l nodes=2|-l walltime=01:00:00|-t 1-2"},
		{"site=derecho&partition=main&cores=257&time=1h", "#PBS ",
			"-q main|-l job_priority=regular|-l select=2:ncpus=86:mpiprocs=86+1:ncpus=85:mpiprocs=85|-l walltime=01:00:00"},
		{"site=gadi&partition=gpuvolta&cores=12&gpus=1&memory=90G&time=5h", "#PBS ",
			"-q gpuvolta|-l ncpus=12|-l ngpus=1|-l mem=90GB|-l walltime=05:00:00"},
		{"site=gadi&partition=normal&cores=50&time=1h&runs=9", "#PBS ",
			"-q normal|-l ncpus=96|-l mem=288GB|-l walltime=01:00:00"},
		{"site=squid&partition=vector&priority=high&nodes=2&time=90s", "#PBS ",
			"-q SQUID-H|-b 2|--venum-lhost=8|-l elapstim_req=00:01:30"},
	} {
		got, err := importer.Header(c, c.Open(test.link), 0)
		want := "#!/bin/bash\n" + test.prefix + strings.ReplaceAll(test.directives, "|", "\n"+test.prefix) + "\n"
		if err != nil || got.Text != want {
			t.Errorf("%s: got %v\n%s", test.link, err, got.Text)
		}
	}
}

func TestAHeaderSaysWhatItCannotKeep(t *testing.T) {
	c := calc.New()
	for link, want := range map[string]string{
		"site=csuc&cores=60&time=61s":                                      "costs 2 UC",
		"site=titan&nodes=1&time=5h":                                       "chain 3 jobs",
		"site=frontier&partition=reservation&nodes=1&time=1h":              "that of batch",
		"site=frontera&nodes=4&time=1h&runs=7":                             "Submit it 7 times",
		"site=saga&cores=4&time=1h":                                        "3G with each core",
		"site=lumi&cost=500":                                               "no job to work from",
		"site=lumi&partition=standard&nodes=2&work=500 ns&speed=50 ns/day": "a chain of 5 jobs",
		"site=csuc&cores=x&time=1h":                                        "in error",
		"site=csuc&cores=1&time=1h&runs=1e9":                               "at most",
		"site=lumi&partition=lumi-p&volume=1&time=1h":                      "Storage",
		"site=wynton": "Only a row of jobs",
	} {
		got, err := importer.Header(c, c.Open(link), 0)
		if err != nil {
			got.Note = err.Error()
		}
		if !strings.Contains(got.Note, want) {
			t.Errorf("%s: want %q, got %q", link, want, got.Note)
		}
	}
}

func TestANameStaysTextInAHeader(t *testing.T) {
	c := calc.New()
	for _, name := range []string{"a\nrm -rf x", "a\r#SBATCH -n 9", `a" -n 9 "`, `a\`, `\ # it's`, "$(id) `id`", "-n9", ": hetjob", "計算 à"} {
		for _, id := range []string{"csuc", "titan", "squid", "gadi"} {
			s := c.Open("site="+id+"&cores=2&time=1h").With("name", name)
			header, err := importer.Header(c, s, 0)
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(header.Text) {
				if line[0] != '#' || strings.Contains(line, "\r") {
					t.Errorf("%q is not a comment", line)
				}
			}
			back := mustImport(t, c, s, header.Text).Scenario
			if want := strings.Join(strings.Fields(name), " "); id == "csuc" && back.Get("name") != want {
				t.Errorf("%q came back as %q", want, back.Get("name"))
			}
			want, _ := c.Evaluate(s).Figure("total")
			calctest.Expect(t, c.Evaluate(back), "total="+want.Value.String())
		}
	}
}

// checkHeader is checkHeaderOn for a scenario that carries its own card.
func checkHeader(t *testing.T, c *calc.Calculator, s scenario.Scenario) bool {
	t.Helper()
	rates, _ := card.Read(s.Get("card"))
	return checkHeaderOn(t, c, rates, s)
}

// checkHeaderOn reads a row's header back, and reports whether the row is one that the tariff prices.
func checkHeaderOn(t *testing.T, c *calc.Calculator, rates *card.Card, s scenario.Scenario) bool {
	t.Helper()
	r := c.Evaluate(s)
	job := r.Rows[0].Job
	if job == nil {
		return false
	}
	header, err := importer.Header(c, s, 0)
	if err != nil {
		// Only a job that its queue would refuse may go without.
		if !slices.ContainsFunc(r.Warnings, func(w result.Problem) bool { return w.Code == result.SizeLimit }) {
			t.Errorf("%s: %v", s.Plain(), err)
		}
		return true
	}
	back := c.Evaluate(mustImport(t, c, s, header.Text).Scenario).Rows[0].Job
	p, _ := rates.Partition(job.Partition)
	tariff, _ := p.Tariff(job.Priority)
	// Where the centre would refuse the row as it stands, the header is that of the nearest job that it takes.
	if whole := job.Held.Nodes.Mul(tariff.Node.Cores); tariff.WholeAboveOne && job.Held.Nodes.Above(exact.Int(1)) {
		job = c.Evaluate(s.With("cores", whole.String())).Rows[0].Job
	}
	if step := tariff.CoreMultiple; !step.IsZero() {
		job = c.Evaluate(s.With("cores", job.Held.Cores.Quo(step).Ceil().Mul(step).String())).Rows[0].Job
	}
	hours, runs := job.Hours.Max(tariff.LeastHours), job.Runs
	if rates.Script.NoArrays {
		runs = exact.Int(1)
	}
	// A few tariffs are the centre's to apply, and a script cannot ask for them.
	alias := job.Partition == "reservation" || job.Priority == "premium-4"
	samePrice := back.Partition == job.Partition && back.Priority == job.Priority && back.PerRun.Equal(job.PerRun)
	// NQSV takes the same number of cores on every node, and a card may not know a whole node's.
	cores := back.Held.Cores.Equal(job.Held.Cores) || job.Held.Cores.IsZero() ||
		(strings.Contains(header.Text, "cpunum_job") && job.Held.Nodes.Above(back.Held.Cores.Sub(job.Held.Cores)))
	// A script that gives only totals leaves the nodes to the scheduler.
	nodes := back.Held.Nodes.Equal(job.Held.Nodes) || strings.Contains(header.Text, "-l ncpus=")
	held := cores && nodes && back.Held.GPUs.Equal(job.Held.GPUs)
	if (!samePrice && !alias) || !held || !back.Hours.Equal(hours) || !back.Runs.Equal(runs) {
		t.Errorf("%.200s\n%s%s\nheld %v for %s, and came back on %s as %v for %s",
			s.Plain(), header.Text, header.Note, job.Held, job.PerRun, back.Partition, back.Held, back.PerRun)
	}
	return true
}

func TestLongEveryHeaderReadsBackAsTheSameJob(t *testing.T) {
	c := calc.New()
	sizes := []string{
		"cores=1", "cores=7&memory=21G", "cores=301", "nodes=1", "nodes=3", "nodes=2&cores=5&memory=64G", "cores=1&memory=150G&disk=30G",
		"gpus=1", "gpus=5&cores=10&memory=60G", "nodes=2&gpus=2", "gpus=0.25&cores=2", "cores=2&memory=2400G",
	}
	for _, about := range c.Sites() {
		rates := calctest.Card(c, about.Site)
		if rates == nil || rates.Scheduler == "" {
			continue
		}
		for _, p := range rates.Partitions {
			for _, tariff := range p.Tariffs {
				if !tariff.RunsJobs() {
					continue
				}
				priced := false
				for _, size := range sizes {
					link := "site=" + about.Site + "&partition=" + p.ID + "&priority=" + tariff.Priority + "&time=100m&runs=3&" + size
					priced = checkHeaderOn(t, c, rates, c.Open(link)) || priced
				}
				if !priced {
					t.Errorf("no size was tried on %s, %s", about.Site, p.ID)
				}
			}
		}
	}
}

func TestARowOnAnotherMachineGetsThatMachinesHeader(t *testing.T) {
	c := calc.New()
	for _, row := range []struct{ plan, machine, job string }{
		{"lumi", "csuc", "cores=4&time=1h"},
		{"csuc", "derecho", "nodes=2&time={t}"},
		{"csuc", "perlmutter", "partition=gpu&nodes=1&time=1h"}, // both have a partition gpu
		{"any", "lumi", "partition=small-g&gpus=2&time=1h"},
	} {
		job := "&let.t=2h&" + row.job
		want, err := importer.Header(c, c.Open("site="+row.machine+job), 0)
		if err != nil {
			t.Fatal(err)
		}
		got, err := importer.Header(c, c.Open("site="+row.plan+"&on="+row.machine+job), 0)
		if err != nil || got != want {
			t.Errorf("%v gives %q, %v, want %q", row, got.Text, err, want.Text)
		}
	}
}
