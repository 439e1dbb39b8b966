package calc_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/scenario"
)

// The figures are in testdata/cases/structure.tsv. These tests are for what a figure cannot show.

func TestTheWritersWordsHoldLiveFigures(t *testing.T) {
	const plan = "site=any&let.n=3 x 4&let.dt=2.50 fs&name=Main&cost=1001&runs={n}&why="
	for words, want := range map[string]string{
		"{n} members at {dt}.":               "12 members at 2.50 fs.",
		"All {asked}, or {Main} exactly.":    "All 12,100 core-hours, or 12,012 core-hours exactly.",
		"{asked} core hours":                 "12,100 core hours",
		`T_{c}, \cite{n}, {\em x} and {{n}}`: `T_{c}, \cite{n}, {\em x} and {n}`,
		"An open { brace, and {} too":        "An open { brace, and {} too",
		"One.%0A%0ATwo.":                     "One.\n\nTwo.",
	} {
		r := answerOf(plan + words)
		if got := r.Rows[0].Why.String(); got != want || len(r.Errors) > 0 {
			t.Errorf("%s reads %q, with %v", words, got, r.Errors)
		}
	}
}

func TestAnErrorNamesItsCause(t *testing.T) {
	for link, want := range map[string]string{
		"site=any&name=A&cost={B}&name.2=B&cost.2={A}":                        "“A” → “B” → “A”",
		"site=any&cost=5&runs={members}":                                      "“members”",
		"site=any&name=A&cost=1&name.2=A&cost.2=1&cost.3={A}":                 "rows 1 and 2",
		"site=any&name=A&cost=5&partition.2=gpu&cost.2={A}":                   "GPU-hours",
		"site=any&cost=1&partition.2=gpu&cost.2=1&intro={asked}":              "{asked.cpu} or {asked.gpu}",
		"site=any&cost={B}&name.2=B&cost.2=x":                                 "row 2 is in error",
		"site=any&cost=1&why=" + strings.Repeat("é", 20_001):                  "20,000 characters",
		"site=any&cost=1" + numbered("&let.v%d=1", 201):                       "200 named values",
		"site=any&cost=1" + numbered("&cost.%[1]d=1&on.%[1]d=any:M%[1]d", 20): "20 machines",
	} {
		if r := answerOf(link); len(r.Errors) == 0 || !strings.Contains(r.Errors[0].Message, want) || len(r.Pools) > 0 {
			t.Errorf("%.80s: want %q and no total, got %v", link, want, r.Errors)
		}
	}
}

func TestAPlanMayReachEachLimit(t *testing.T) {
	link := "site=any&cost=1&why=" + strings.Repeat("é", 20_000) + numbered("&let.v%d=1", 200) +
		numbered("&cost.%[1]d=1&on.%[1]d=any:M%[1]d", 19)
	calctest.Expect(t, answerOf(link), "total@any=1 total@any:M20=1 clean")
}

// numbered repeats a format with the numbers from 2.
func numbered(format string, count int) (text string) {
	for n := range count {
		text += fmt.Sprintf(format, n+2)
	}
	return text
}

func TestARequestLeadsWithWhatItAsksFor(t *testing.T) {
	for link, want := range map[string]string{
		"site=csuc&cores=1&time=1234h":                                         "1,234 UC",
		"site=csuc&cores=1&time=1234h&contingency=1":                           "1,250 UC; 1,246.34 UC",
		"site=derecho&cost=5981800":                                            "5,990,000 core-hours; 5,981,800 core-hours",
		"site=lumi&nodes=3&time=1h&layout=eurohpc":                             "3 node-hours; 3 node-hours",
		"site=any&cost=1001&exchange=2&exchange-unit=RGU-years&unit=exchanged": "2,020 RGU-years; 1,001 core-hours",
	} {
		var got []string
		r := answerOf(link)
		for _, f := range slices.Concat(r.Headlines, r.Totals) {
			got = append(got, f.Short())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s leads with %q, want %s", link, got, want)
		}
	}
}

func TestTheTypeOfProjectFollowsWhatIsAsked(t *testing.T) {
	// The exact total is worth 399,866.5 credits, which the smallest project would cover.
	if got := answerOf("site=delta&partition=gpuA100x4&cost=5995&exchange=66.7&exchange-unit=ACCESS credits").
		Exchanges[0]; got.Tier != "Discover" {
		t.Errorf("%s credits need %s", got.Asked, got.Tier)
	}
}

func TestPeriodsAreInTheirNaturalOrder(t *testing.T) {
	for given, want := range map[string]string{
		"Year 10,Year 2,,year 1":     "year 1,Year 2,Year 10,",
		"Q1 2027,Q4 2026,Q3 2026":    "Q3 2026,Q4 2026,Q1 2027",
		"Mar 2027,Dec 2026,Jan 2027": "Dec 2026,Jan 2027,Mar 2027",
		"January,November,December":  "November,December,January",
		"Phase II,Phase I":           "Phase I,Phase II",
		"Second year,First year":     "First year,Second year",
		"Pilot,Production,Analysis":  "Pilot,Production,Analysis",
	} {
		s := scenario.Scenario{}.With("site", "csuc")
		for i, period := range strings.Split(given, ",") {
			s = s.With(scenario.Key("cost", i), "1").With(scenario.Key("period", i), period)
		}
		var got []string
		for _, period := range calc.New().Evaluate(s).Periods {
			got = append(got, period.Name)
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%s comes in the order %q", given, got)
		}
	}
}

func TestEachSetOfTimingsIsPricedOnItsOwnKindOfRow(t *testing.T) {
	r := answerOf("site=lumi&partition=small&cores=8&time=1h&partition.2=small-g&gpus.2=1&time.2=1h" +
		"&timings=1 GPU 10h%0A2 GPUs 6h&timings.2=8 cores 4h%0A16 cores 3h")
	for id, want := range map[string]string{"scaling": "5", "scaling.2": "32"} {
		if got := calctest.Section(t, r, id).Tables[0].Rows[0].Cells[5].Value.String(); got != want {
			t.Errorf("%s prices its first run at %s, want %s", id, got, want)
		}
	}
	if len(r.Scalings) != 2 || r.Scalings[0].Row != 1 || r.Scalings[1].Row != 0 {
		t.Errorf("the sets are %v", r.Scalings)
	}
}

func TestAMeasuredTimeChangesItsRowInProportion(t *testing.T) {
	c := calc.New()
	s := c.Open("site=titan&nodes=2&time=100h&timings=2 10m%0A4 6m")
	line := calctest.Section(t, c.Evaluate(s), "scaling").Tables[0].Rows[1]
	calctest.Expect(t, c.Evaluate(calctest.Apply(s, line.Edit)), "total=7200 node-hours=240")
	if got := line.Cells[len(line.Cells)-1].Value.String(); got != "7200" {
		t.Errorf("the choice was said to cost %s", got)
	}
}

func TestRenamingRewritesReferences(t *testing.T) {
	c := calc.New()
	s := c.Open("site=any&let.n=2&let.m={N} x 3&group=G&about.g={G} for {n}&name=Main&cost=5&runs={m}" +
		"&cost.2={Main} %2B {g}&on.3=any:Viz&cost.3=1&budget@any:viz=9&intro={{n}} is {n}, and {total@any:Viz}")
	s, badValue := calc.RenameValue(s, "n", "Members")
	s, badGroup := calc.RenameGroup(s, "G", "WP 1")
	s, badMachine := calc.RenameMachine(calc.RenameRow(s, 0, "Production"), "any:Viz", "any:Big")
	if err := errors.Join(badValue, badGroup, badMachine); err != nil {
		t.Fatal(err)
	}
	r := c.Evaluate(c.Open(s.Link()))
	calctest.Expect(t, r, "total@any=90 remaining@any:Big=8 clean")
	if got := s.Get("cost.2") + "; " + r.Intro.String() + "; " + r.Groups[0].About.String(); got !=
		"{Production} + {WP 1}; {n} is 2, and 1 core-hour; 30 core-hours for 2" {
		t.Error(got)
	}
	if want := []string{"about.wp 1", "intro", "let.m"}; !slices.Equal(slices.Compact(r.Values[1].UsedBy), want) {
		t.Errorf("the value is used by %q", r.Values[1].UsedBy)
	}
	for _, name := range []string{"", "M", "production", "storage", "a}b"} {
		if _, err := calc.RenameValue(s, "members", name); err == nil {
			t.Errorf("a value may be renamed %q", name)
		}
	}
	// A value has the name, so the references must not follow.
	calctest.Expect(t, c.Evaluate(calc.RenameRow(s, 0, "m")), "error:cost.2")
}

func TestEditsKeepWhatReferencesMean(t *testing.T) {
	c := calc.New()
	s := c.Open("site=any&name=Main&cost=100&let.share=10%25 x {Main}&cost.2={share}")
	calctest.Expect(t, c.Evaluate(calc.DuplicateRow(s, 0)), "total=210 clean")
	calctest.Expect(t, c.Evaluate(s.With("cost", "200")), "total=220")
	calctest.Expect(t, c.Evaluate(s.With("let.share", "50% x {Main}")), "total=150")
	scaled, _ := calc.ScaleUp(s, "2")
	calctest.Expect(t, c.Evaluate(scaled), "total=220")
}

func TestANewMachineTakesItsOwnQueueAndEdition(t *testing.T) {
	c := calc.New()
	s := c.SetField(c.Open("site=csuc&cost=1&partition.2=mem&cores.2=128&time.2=1h"), "on.2", "lumi")
	calctest.Expect(t, c.Evaluate(s), "total@lumi=128 clean")
	if s.Get("edition@lumi") == "" {
		t.Error("the link does not name the machine's edition")
	}
	calctest.Expect(t, c.Evaluate(calc.DeleteRow(s, 1)), "total=1 clean")
	calctest.Expect(t, c.Evaluate(c.SetField(s, "on.2", "")), "total=129 clean")
}

func TestNoEditOfARowChangesWhetherAPlanIsARenewal(t *testing.T) {
	c := calc.New()
	const grant = "site=csuc&cost=1&budget=9&used=5&from=2026-01-01&until=2026-12-31"
	old := c.Open(grant + "&as-of=2026-12-01&scale=2")
	if r := c.Evaluate(c.SetField(old, "cost.2", "1")); !r.Renewal {
		t.Error("a new row ends the renewal that a stored link meant")
	}
	for _, s := range []scenario.Scenario{
		c.SetField(c.Open(grant+"&as-of=2026-12-01"), "scale", "2"),
		c.SetField(c.Open(grant+"&scale=2"), "as-of", "2026-12-01"),
	} {
		if c.Evaluate(c.Open(s.Link())).Renewal {
			t.Errorf("%s became a renewal unasked", s.Plain())
		}
	}
}

// chain makes rows that each refer to the one before, or to the one after.
func chain(rows, step int) scenario.Scenario {
	s := scenario.Scenario{}.With("site", "any")
	for i := range rows {
		cost := fmt.Sprintf("{Row %d} + 1", i+step)
		if i+step < 0 || i+step == rows {
			cost = "1"
		}
		s.Rows = append(s.Rows, scenario.NewFields(map[string]string{"name": fmt.Sprint("Row ", i), "cost": cost}))
	}
	return s
}

func TestAThousandRowsMayReferToEachOther(t *testing.T) {
	for _, step := range []int{-1, 1} {
		calctest.Expect(t, calc.New().Evaluate(chain(scenario.MaxRows, step)), "total=500500")
	}
}

func BenchmarkChainOfReferences(b *testing.B) {
	for _, rows := range []int{100, 1000} {
		b.Run(fmt.Sprint("rows=", rows), func(b *testing.B) {
			c, s, first := calc.New(), chain(rows, -1), 1
			b.ReportAllocs()
			for b.Loop() {
				// A new first cost reprices every row.
				first += rows
				c.Evaluate(s.With("cost", strconv.Itoa(first)))
			}
		})
	}
}

func TestAGroupKeepsItsSubtotalWhileAnotherIsInError(t *testing.T) {
	const link = "site=any&group=A&cost=5&group.2=B&cost.2=7&group.3=B&cost.3=many"
	r := answerOf(link)
	if a, b := r.Groups[0].Subtotals, r.Groups[1].Subtotals; len(a) != 1 || a[0].Value.String() != "5" || b != nil {
		t.Errorf("the groups have %v and %v", a, b)
	}
	if got := answerOf(link + "&rate.cpu=many").Groups[0].Subtotals; got != nil {
		t.Errorf("a subtotal of %v stands beside a rate in error", got)
	}
}
