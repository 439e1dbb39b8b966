package calc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// mixedPlan has a row of each way, on CPUs and on GPUs.
const mixedPlan = "site=derecho&title=Mixed&layout=runs&contingency=10&name=Job&nodes=4&time=6h&runs=2 cases × 5 members" +
	"&name.2=Speed&gpus.2=4&work.2=500 ns&speed.2=50 ns/day/GPU" +
	"&name.3=Cost&cost.3=7,900 core-hours per year&work.3=50 years&scale.3=1.3"

func mustMove(t *testing.T, c *calc.Calculator, link, site string) (scenario.Scenario, []result.Problem) {
	t.Helper()
	moved, notes, err := c.Move(c.Open(link), site)
	if err != nil {
		t.Fatalf("%s to %s: %v", link, site, err)
	}
	return c.Open(moved.Link()), notes
}

func stuck(notes []result.Problem) []result.Problem {
	return slices.DeleteFunc(slices.Clone(notes), func(p result.Problem) bool { return p.Code != result.CannotMove })
}

func TestAMovedRowKeepsItsWork(t *testing.T) {
	c := calc.New()
	for _, one := range []struct{ link, site, wants string }{
		{"site=derecho&nodes=4&time=6h&runs=10", "any", "total=30720"},
		{"site=derecho&nodes=2&gpus=8&time=3h", "any", "total.gpu=24"},
		{"site=frontier&nodes=2&time=1h", "perlmutter", "total.gpu=4"},
		{"site=frontier&cores=256&time=1h", "perlmutter", "total.cpu=2"},
		{"site=titan&nodes=16&time=1h", "perlmutter", "total.cpu=2"},
		{"site=csuc&cores=10&time=1h", "delta", "total.cpu=10"},
		{"site=csuc&cores=1&memory=48G&time=1h", "any", "total=1"},
		{"site=csuc&cores=10&time=1s&steps=3600&compare-speed.any=3", "any", "total=10/3"},
		{"site=derecho&priority=premium&nodes=1&time=1h&budget=5&round=1000", "any", "request=128 no:remaining"},
		{"site=squid&nodes=1&time=1h&seasonal=0.5&fuel=2", "any", "total=76 clean"},
		{"site=derecho&nodes=2&work=10 years&speed=0.5 SYPD/node", "any", "total=61440"},
		{"site=derecho&nodes=2&work=10 years&speed=48 h/year/node&compare-speed.any=7", "any", "total=61440/7"},
		{"site=csuc&cores=2&work=80 ns&speed=80 ns/day&compare-speed.any=2/3", "any", "total=72"},
		{"site=csuc&cores=2&work=3 days&speed=1600 s/simulated day&compare-speed.any=2", "any", "total=4/3"},
		{"site=lumi&partition=small-g&gpus=2&work=7.2M tokens&speed=1000 tokens/s/GCD", "any", "total=2"},
		{"site=any&partition=gpu&gpus=4&work=3.6G tokens&parameters=1G&speed=100 TFLOP/s/GPU&compare-speed.derecho=1.5", "derecho", "total=40"},
		{"site=derecho&cost=10 node-hours&runs=2", "any", "total.cpu=2560"},
		{"site=perlmutter&partition=gpu&cost=10 node-hours", "any", "total.gpu=40"},
		{"site=csuc&cost=9 core-hours per 100 ns&work=1 µs&compare-speed.any=8", "any", "total=11.25"},
		{"site=csuc&cost=9 core-hours&compare-speed.any=8", "any", "total=1.125"},
		{"site=any&partition=gpu&cost=100 GPU-hours", "lumi", "total.gpu=50"},
		{"site=lumi&partition=small-g&cost=100 GCD-hours", "any", "total.gpu=100"},
		{"site=any&partition=gpu&cost=100", "derecho", "total.gpu=100"},
		{"site=derecho&cost=1000&runs=2", "csuc", "total=2000"},
		{"site=derecho&priority=premium&cost=1500", "any", "total=1000"},
		{"site=derecho&gpus=4&cost=100", "any", "total.gpu=100"},
		{"site=frontier&cost=10", "lumi", "total.gpu=40"},
		{"site=leonardo&partition=booster&cost=800", "any", "total.gpu=100"},
		{"site=lumi&partition=small-g&cost=10", "frontier", "total=2.5"},
		{"site=titan&cost=3000", "any", "total=1600"},
		{"site=roihu&partition=scratch&volume=2TiB&time=10h&compare-speed.lumi=2", "lumi", "no:total.cpu total.storage~21.99"},
	} {
		t.Run(one.link, func(t *testing.T) {
			moved, notes := mustMove(t, c, one.link, one.site)
			if len(stuck(notes)) > 0 {
				t.Fatal(notes)
			}
			calctest.Expect(t, c.Evaluate(moved), one.wants)
		})
	}
}

func TestARowThatCannotMoveSaysWhyAndIsKeptInError(t *testing.T) {
	c := calc.New()
	for _, one := range []struct{ link, site, why string }{
		{"site=csuc&cost=1000", "derecho", "charge in the UC of CSUC"},
		{"site=any&partition=su&cost=1000", "frontera", "charge in the SU"},
		{"site=any&partition=nodes&nodes=2&time=1h", "csuc", "size"},
		{"site=squid&partition=vector&nodes=1&time=1h", "lumi", "vector engines"},
		{"site=lumi&partition=lumi-p&volume=1T&time=1h", "csuc", "storage"},
	} {
		moved, notes := mustMove(t, c, one.link+"&name=Kept&runs=3&cost.2=5 core-hours", one.site)
		r, why := c.Evaluate(moved), stuck(notes)
		if len(why) != 1 || !strings.Contains(why[0].Message, one.why) {
			t.Fatalf("%s: the notes are %v", one.link, notes)
		}
		if moved.Get("name") != "Kept" || moved.Get("runs") != "3" || r.Rows[1].Job == nil || len(r.Headlines) > 0 ||
			!slices.ContainsFunc(r.Errors, func(p result.Problem) bool { return p.Field == why[0].Field }) {
			t.Errorf("%s moves to %s, with the errors %v", one.link, moved.Plain(), r.Errors)
		}
	}
}

func TestNoCentresChargeIsTakenForAnothers(t *testing.T) {
	c := calc.New()
	centres := c.Centres()
	for i, from := range centres {
		billsHours := answerOf("site=" + from.Site + "&cost=1").Pools[0].Unit.Kind >= unit.NodeTime
		for _, to := range []result.About{centres[(i+1)%len(centres)], centres[(i+7)%len(centres)], centres[0]} {
			if from.Site == to.Site {
				continue
			}
			for _, cost := range []string{"&cost=1000", "&cost=10 per ns&work=5 ns"} {
				moved, _ := mustMove(t, c, "site="+from.Site+cost, to.Site)
				job := c.Evaluate(moved).Rows[0].Job
				if job != nil && (job.CostBilled || !billsHours) {
					t.Errorf("%s prices the charge of %s: %s", to.Site, from.Site, moved.Plain())
				}
			}
		}
	}
}

func TestTheComparisonShowsWhatAMoveGives(t *testing.T) {
	c := calc.New()
	for _, to := range c.Centres() {
		if to.Site == "derecho" || len(to.GPUs) == 0 {
			continue
		}
		link := mixedPlan + "&compare=" + to.Site + "&compare-speed." + to.Site + "=1.5"
		here := c.Evaluate(c.Open(link))
		moved, notes := mustMove(t, c, link, to.Site)
		if why := stuck(notes); len(why) > 0 {
			t.Fatalf("%s: %v", to.Site, why)
		}
		there := c.Evaluate(moved)
		checkWorking(t, there)
		for _, pool := range there.Pools {
			if shown, _ := here.Figure("total-at." + to.Site + pool.Suffix); !shown.Value.Equal(pool.Total) {
				t.Errorf("%s: the comparison shows %s, and the move gives %s", to.Site, shown.Value, pool.Total)
			}
		}
		// Seen from there, the old centre costs what it did.
		for _, pool := range here.Pools {
			if back, _ := there.Figure("total-at.derecho" + pool.Suffix); !back.Value.Equal(pool.Total) {
				t.Errorf("from %s, Derecho costs %s for %s", to.Site, back.Value, pool.Total)
			}
		}
		if moved.Get("title") != "Mixed" || moved.Get("layout") != "runs" || moved.Get("runs") != "2 cases × 5 members" {
			t.Errorf("%s lost the user’s words: %s", to.Site, moved.Plain())
		}
	}
}

func tableLines(section result.Section) (lines []string) {
	for _, table := range section.Tables {
		for _, row := range table.Rows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, cell.String())
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	return lines
}

func TestAComparisonKeepsTheUsersOrderAndNamesLimitsAndAssumptions(t *testing.T) {
	r := answerOf("site=csuc&cores=128&time=30h&cost.2=5&compare=perlmutter,derecho")
	section := calctest.Section(t, r, calc.CompareSection)
	lines := tableLines(section)
	if !strings.HasPrefix(lines[1], "Perlmutter|cpu|30|") || lines[2] != "Derecho|main|3,840|core-hours|1 row left out; 1 row past a limit" {
		t.Errorf("the charges are %q", lines[:3])
	}
	all := strings.Join(slices.Concat(lines, section.Notes), "\n")
	for _, want := range []string{"Derecho|assumed the same|", "Derecho|1|A run of 30 h is past the limit", "Derecho|2|Left out."} {
		if !strings.Contains(all, want) {
			t.Errorf("no %q in\n%s", want, all)
		}
	}
}

const comparedTraining = "site=deltaai&gpus=32&work=300B+tokens&parameters=7B&speed=400+TFLOP/s/GPU&cost.2=120+GPU-hours&runs.2=24" +
	"&compare=delta,anvil,lumi,stampede3"

func TestAComparisonOfGPUWorkSaysWhatItsHoursAreOf(t *testing.T) {
	section := calctest.Section(t, answerOf(comparedTraining), calc.CompareSection)
	all := strings.Join(slices.Concat(tableLines(section), section.Notes, []string{section.Tables[1].Columns[5].Title}), "\n")
	for _, want := range []string{
		"DeltaAI|ghx4 (GH200)|11,630|SU|no limit broken", "LUMI|standard-g (MI250X GCD)|5,815|", "Stampede3|pvc (Ponte Vecchio)|",
		"Delta|A100|assumed the same|", "LUMI||The hours of hardware count each GCD as one GPU", "GPU-hours or GCD-hours",
		"even on another model of GPU", "core-hours of GPU jobs cannot be compared", "Training takes 6", "Anvil||Assumption: Memory",
	} {
		if n := strings.Count(all, want); n != 1 {
			t.Errorf("%q stands %d times in\n%s", want, n, all)
		}
	}
}

func TestAMoveSaysWhatItAssumesAndLeavesBehind(t *testing.T) {
	_, notes := mustMove(t, calc.New(), "site=derecho&priority=premium&gpus=4&time=1h&budget=5", "lumi")
	for i, want := range []string{"assumed to run as fast", "Priorities do not move", "GCDs", "left behind: “Granted (GPU)”"} {
		if len(notes) != 4 || !strings.Contains(notes[i].Message, want) {
			t.Fatalf("no %q in %v", want, notes)
		}
	}
}

func TestOnlyAPricedPlanMoves(t *testing.T) {
	c := calc.New()
	for link, site := range map[string]string{
		"site=csuc&cores=x&time=1h": "lumi", "site=gridpp": "lumi", "site=csuc": "wynton", "site=titan": "nowhere", "site=lumi": "lumi",
		"site=csuc&cores=1&time=1h&compare-speed.lumi=fast": "lumi", "check=0&site=csuc&cores=1&time=1h": "lumi",
	} {
		if moved, _, err := c.Move(c.Open(link), site); err == nil {
			t.Errorf("%s moves to %s", link, moved.Plain())
		}
	}
}

func TestARememberedComparisonFollowsEveryEdit(t *testing.T) {
	c := calc.New()
	s := c.Open("site=any&cores=200&time=1h&partition.2=gpu&cost.2=100&compare=lumi,derecho")
	for _, edit := range [][2]string{
		{"cores", "300"}, {"compare-speed.lumi", "2"}, {"compare-cpu.lumi", "small"},
		{"machine", "Ours"}, {"rate.gpu", "3"}, {"machine", "Theirs"},
	} {
		s = s.With(edit[0], edit[1])
		got, want := calctest.Section(t, c.Evaluate(s), calc.CompareSection), calctest.Section(t, answerOf(s.Link()), calc.CompareSection)
		if !slices.Equal(tableLines(got), tableLines(want)) {
			t.Errorf("after %v the comparison is\n%q\nand afresh\n%q", edit, tableLines(got), tableLines(want))
		}
	}
}

func BenchmarkAKeystrokeInAComparedPlan(b *testing.B) {
	for name, centres := range map[string]string{"alone": "", "three centres": "lumi,perlmutter,csuc"} {
		b.Run(name, func(b *testing.B) {
			c := calc.New()
			s := c.Open(mixedPlan).With(calc.CompareKey, centres)
			s.Rows = slices.Repeat(s.Rows, 333)
			for b.Loop() {
				c.Evaluate(s)
			}
		})
	}
}
