package calc_test

import (
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// anyRequestRow draws a row of any way, with arithmetic in its fields.
func anyRequestRow(t *rapid.T, size string) scenario.Fields {
	fill := func(label string, patterns ...string) string {
		text := rapid.SampledFrom(patterns).Draw(t, label)
		for strings.Contains(text, "#") {
			text = strings.Replace(text, "#", exact.Int(rapid.Int64Range(1, 90).Draw(t, "number")).String(), 1)
		}
		return text
	}
	texts := map[string]string{
		"runs": fill("runs", "", "#", "# systems × # replicas", "(# + #) × #"), "scale": fill("scale", "", "1.#"),
		"output": fill("output", "", "# GB", "# × # GiB", "# TB + # GB × #"),
	}
	pair := func(key string, pairs ...string) {
		texts["work"], texts[key], _ = strings.Cut(fill(key, pairs...), "|")
	}
	if rapid.Bool().Draw(t, "by cost") {
		pair("cost", "|#k", "|(# + #)/#", "|# × # core-hours", "# + # years|#", "# Gyr|# core-hours per Myr",
			"# ns|# per # µs", "# ns|# per run")
		return scenario.NewFields(texts)
	}
	pair("speed", "# us|#.5 ns/day", "# + # years|0.# SYPD", "# ns|# s/ps", "# × # genomes|# h/genome", "#B tokens|# TFLOP/s",
		"#M cells|# cells/s/core")
	maps.Copy(texts, map[string]string{size: fill("size", "#", "2 × #"), "parameters": fill("parameters", "#B")})
	return scenario.NewFields(texts)
}

func TestEveryWayOfRowCanBeRecomputedAndScalesExactly(t *testing.T) {
	c := calc.New()
	rapid.Check(t, func(t *rapid.T) {
		site := rapid.SampledFrom([]string{"any cores", "csuc cores", "titan nodes", "squid nodes", "wice cores", "lumi nodes"}).Draw(t, "site")
		site, size, _ := strings.Cut(site, " ")
		s := scenario.Scenario{}.With("site", site)
		for range rapid.IntRange(1, 3).Draw(t, "rows") {
			s.Rows = append(s.Rows, anyRequestRow(t, size))
		}
		before := c.Evaluate(s)
		if len(before.Errors) > 0 {
			t.Fatalf("%s: %v", s.Plain(), before.Errors)
		}
		checkWorking(t, before)
		scaled, err := calc.ScaleUp(s, "1.3")
		if err != nil {
			t.Fatal(err)
		}
		after := c.Evaluate(scaled)
		checkWorking(t, after)
		for _, name := range []string{"total", "storage", "core-hours"} {
			was, _ := before.Figure(name)
			if now, _ := after.Figure(name); !now.Value.Equal(was.Value.Mul(exact.Frac(13, 10))) {
				t.Errorf("%s: %s went from %s to %s", s.Plain(), name, was.Value, now.Value)
			}
		}
	})
}

func TestTheShowcaseOpensClean(t *testing.T) {
	c := calc.New()
	for _, example := range calc.Showcase() {
		r := c.Evaluate(c.Open(example.Link))
		calctest.Expect(t, r, "clean")
		checkWorking(t, r)
		if _, found := r.Figure("storage"); !found || len(r.Rows) < 2 {
			t.Errorf("%s is no whole request", example.Name)
		}
	}
}

func TestALongRunBySpeedHasOneNote(t *testing.T) {
	c := calc.New()
	r := c.Evaluate(c.Open("site=derecho&nodes=1&work=2 us&speed=80 ns/day"))
	if notes := r.Rows[0].Notes; len(notes) != 1 || !strings.Contains(notes[0], "25 days") ||
		!strings.Contains(notes[0], "50 chained jobs") {
		t.Errorf("got %q", notes)
	}
}

func TestOutputBecomesAStorageRowOnce(t *testing.T) {
	c := calc.New()
	offer := func(s scenario.Scenario) *result.Edit {
		return calctest.Section(t, c.Evaluate(s), "storage").Tables[0].Rows[0].Edit
	}
	s := c.Open("site=lumi&cost=1&output=500 GB&runs=4")
	s = calctest.Apply(s, offer(s))
	calctest.Expect(t, c.Evaluate(s), "storage=2 total.storage=17520")
	if offer(s) != nil {
		t.Error("the row is offered again")
	}
	s = s.With("runs", "8")
	calctest.Expect(t, c.Evaluate(calctest.Apply(s, offer(s))), "total.storage=35040 no:charge.3")
}

func TestANewWayClearsOnlyTheOldWaysFields(t *testing.T) {
	c := calc.New()
	s := c.SetField(c.Open("site=any&cores=4&work=5 ns&speed=1 ns/h&runs=2"), "way", "cost")
	calctest.Expect(t, c.Evaluate(s), "error:cost")
	calctest.Expect(t, c.Evaluate(s.With("cost", "3 per ns")), "total=30 clean")
}

func TestAnyMachineTakesItsName(t *testing.T) {
	c := calc.New()
	if about := c.Evaluate(c.Open("site=any&machine=Our+cluster&cost=1")).About; about.Name != "Our cluster" || len(about.Sources) > 0 {
		t.Errorf("got %+v", about)
	}
}

func TestAnEditRepricesNoOtherRow(t *testing.T) {
	c := calc.New()
	rapid.Check(t, func(t *rapid.T) {
		periods := rapid.SampledFrom([]string{"", "Q1", "q1", "Q2"})
		s := scenario.Scenario{}.With("site", "squid")
		for i := range rapid.IntRange(2, 6).Draw(t, "rows") {
			s.Rows = append(s.Rows, scenario.NewFields(map[string]string{
				"name": string(rune('a' + i)), "nodes": "1", "time": "1h", "period": periods.Draw(t, "period"),
				"seasonal": rapid.SampledFrom([]string{"", "", "0.8", "0.5"}).Draw(t, "coefficient"),
			}))
		}
		rows := rapid.IntRange(0, len(s.Rows)-1)
		i, edited := rows.Draw(t, "row"), ""
		var after scenario.Scenario
		switch rapid.IntRange(0, 3).Draw(t, "edit") {
		case 0:
			after = calc.DeleteRow(s, i)
		case 1:
			after = calc.MoveRow(s, i, rows.Draw(t, "to"))
		case 2:
			after = calc.DuplicateRow(s, i)
		default:
			after, edited = c.SetField(s, scenario.Key("period", i), periods.Draw(t, "new period")), s.Rows[i].Get("name")
		}
		charges := map[string]exact.Num{}
		for _, row := range c.Evaluate(s).Rows {
			charges[row.Job.Name] = row.Job.Charge
		}
		for _, row := range c.Evaluate(after).Rows {
			if row.Job.Name != edited && !row.Job.Charge.Equal(charges[row.Job.Name]) {
				t.Errorf("row %s is repriced from\n%s to\n%s", row.Job.Name, s.Plain(), after.Plain())
			}
		}
	})
}

func TestADuplicateBringsNoCoefficientToAnotherPeriod(t *testing.T) {
	c := calc.New()
	s := c.Open("site=squid&nodes=1&time=1h&period=Q1&seasonal=0.8&nodes.2=1&time.2=1h&period.2=Q2&budget=100")
	r := c.Evaluate(c.SetField(calc.DuplicateRow(s, 0), "period.2", "Q2"))
	calctest.Expect(t, r, "charge=0.203864 charge.2=0.25483 charge.3=0.25483 clean")
	if notes := strings.Join(calctest.Section(t, r, "budget").Notes, " "); !strings.Contains(notes, "seasonal coefficient, 0.8") {
		t.Errorf("what the budget buys does not name its coefficient: %s", notes)
	}
}

func TestScalingEvidenceFollowsItsRow(t *testing.T) {
	c := calc.New()
	s := c.Open("site=csuc&partition=mem&cores=1&time=1h&cores.2=1&time.2=1h&cores.3=1&time.3=1h&timings=1 2h")
	table := func(s scenario.Scenario) string {
		return tableText(calctest.Section(t, c.Evaluate(s), "scaling").Tables[0])
	}
	moved := calc.MoveRow(s, 0, 2)
	for name, edited := range map[string]scenario.Scenario{
		"moved": moved, "moved back": calc.MoveRow(moved, 2, 0), "another deleted": calc.DeleteRow(moved, 0),
		"copied": calc.DuplicateRow(moved, 0),
	} {
		if got := table(edited); got != table(s) {
			t.Errorf("%s: got %s, want %s", name, got, table(s))
		}
	}
	if got := table(calc.DeleteRow(s, 0)); !strings.HasSuffix(got, "|–") {
		t.Errorf("with its row deleted the evidence is still priced: %s", got)
	}
}

func TestScalingEvidenceInSpeeds(t *testing.T) {
	c := calc.New()
	for keys, want := range map[string]string{
		"timings=1 80%0A2 150&timings-unit=ns/day":                          "nodes ns/day 1.875 93.75",
		"timings=GPUs%09Performance (ns/day)%0A1%0980%0A2%09150":            "GPUs ns/day 1.875 93.75",
		"timings=8 cores 60 s/step%0A32 cores, 20 s/step":                   "cores s/step 3 75",
		"timings=1 400%0A8 300&timings-unit=tokens/s/GPU&timings-size=gpus": "GPUs tokens/s/GPU 6 75",
		"timings=1 2 SYPD%0A4 1.5 SYPD&timings-kind=weak":                   "nodes SYPD 3 75",
		"timings=1 100 images/s%0A4 300 images/s&timings-kind=weak":         "nodes images/s 3 75",
		"timings=1 600%0A2 400&timings-unit=s":                              "nodes  1.5 75",
		"timings=1 4%0A4 5&timings-kind=weak":                               "nodes  3.2 80",
		"timings=1 4%0A2 5&timings-unit=h":                                  "nodes  0.8 40",
		"timings=1 80.39%0A2 157.05":                                        "warn:timings",
		"timings=1 80%0A4 300&timings-kind=weak":                            "warn:timings",
		"timings=1 80 ns/day%0A2 3h":                                        "total=1 error:timings",
		"timings=1 node 80 ns/day%0A2 cores 90 ns/day":                      "total=1 error:timings",
		"timings=1 80&timings-unit=ns":                                      "total=1 error:timings-unit",
	} {
		r := c.Evaluate(c.Open("site=any&cost=1&" + keys))
		if strings.Contains(want, ":") {
			calctest.Expect(t, r, want)
			if len(r.Scalings) > 0 {
				t.Errorf("%s gives a table", keys)
			}
			continue
		}
		calctest.Expect(t, r, "clean")
		set := r.Scalings[0]
		last := set.Points[1]
		if got := strings.Join([]string{set.Of.Plural, set.SpeedUnit.Plural, last.SpeedUp.String(), last.Efficiency.String()},
			" "); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestAMeasuredSpeedGoesIntoItsRow(t *testing.T) {
	c := calc.New()
	s := c.Open("site=any&gpus=1&work=1 us&speed=100 ns/day&timings=GPUs ns/day%0A4 250")
	line := calctest.Section(t, c.Evaluate(s), "scaling").Tables[0].Rows[0]
	if perNs := line.Cells[5].Value.String(); perNs != "0.384" {
		t.Errorf("a nanosecond costs %s", perNs)
	}
	calctest.Expect(t, c.Evaluate(calctest.Apply(s, line.Edit)), "charge=384 no:charge.2")
}
