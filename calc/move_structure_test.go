package calc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/calctest"
)

func TestAMoveKeepsWhatWasTypedAndShowsTheFactor(t *testing.T) {
	c := calc.New()
	for _, one := range []struct{ row, speed, key, want string }{
		{"cost=79,000 core-hours per year&work=5 years", "1.3", "cost", "79,000 core-hours per year ÷ 1.3"},
		{"cost=79,000 per year&work=5 years", "1.3", "cost", "79,000 core-hours per year ÷ 1.3"},
		{"cost=20 %2B 30", "1", "cost", "20 + 30 core-hours"},
		{"cost=40 node-hours", "2/3", "cost", "40 × 128 core-hours ÷ (2 ÷ 3)"},
		{"cores=8&time=6h", "1.3", "time", "6h ÷ 1.3"},
		{"cores=8&time=6h", "1.125", "time", "6h ÷ 1.1250"},
		{"cores=8&time=1h %2B 30min", "2", "time", "(1h + 30min) ÷ 2"},
		{"cores=8&work=10 years&speed=6.4 SYPD", "1.3", "speed", "6.4 SYPD × 1.3"},
		{"cores=8&work=10 steps&speed=55 s/step", "1.3", "speed", "55 s/step ÷ 1.3"},
	} {
		moved, _ := mustMove(t, c, "site=derecho&compare=csuc&compare-speed.csuc="+one.speed+"&"+one.row, "csuc")
		if got := moved.Get(one.key); got != one.want {
			t.Errorf("%s at %s times the speed is %q, want %q", one.row, one.speed, got, one.want)
		}
	}
}

func TestAMoveBackTakesTheFactorOff(t *testing.T) {
	c := calc.New()
	there, _ := mustMove(t, c, "site=derecho&cores=128&time=6h&compare=csuc&compare-speed.csuc=1.3", "csuc")
	back, _ := mustMove(t, c, there.Link(), "derecho")
	if there.Get("compare-speed.derecho") != "1/1.3" || back.Get("time") != "6h" || back.Get("compare-speed.csuc") != "1.3" {
		t.Errorf("there: %s\nback: %s", there.Plain(), back.Plain())
	}
}

// structuredPlan has three rows on Derecho, one on LUMI and one for storage.
const structuredPlan = "site=derecho&let.n=4&let.year=2,000&intro=We ask for {asked.cpu@derecho}." +
	"&about.Ice=Why ice&budget.cpu=1M&budget.gpu@lumi=900&from=2027-01-01&until=2027-12-31" +
	"&name=Control&group=Ice&why=A baseline of {n} nodes.&months=1-6&nodes={n}&time=10h" +
	"&name.2=Long&group.2=Ice&cost.2={year} per year&work.2=5 years&optional.2=yes" +
	"&name.3=Analysis&cost.3=25%25 × {Ice}" +
	"&name.4=Training&on.4=lumi&partition.4=small-g&gpus.4=2&time.4=10h" +
	"&name.5=Archive&store.5=archive&volume.5=3 TB"

func TestAMoveKeepsAPlansStructureAndItsOtherMachines(t *testing.T) {
	c := calc.New()
	before := c.Open(structuredPlan)
	moved, notes := mustMove(t, c, structuredPlan+"&compare-speed.csuc=2", "csuc")
	calctest.Expect(t, c.Evaluate(moved), "charge=2560 charge.2=5000 charge.3=1890 total.gpu@lumi=10 stored.archive=3")
	for _, key := range []string{
		"let.n", "let.year", "about.ice", "budget.gpu@lumi", "from", "group", "why", "months", "optional.2", "cost.3",
	} {
		if moved.Get(key) != before.Get(key) || moved.Get(key) == "" {
			t.Errorf("%s is now %q", key, moved.Get(key))
		}
	}
	if moved.Get("intro") != "We ask for {asked@csuc}." || moved.Get("budget.cpu") != "" || len(stuck(notes)) > 0 {
		t.Errorf("got %s\n%v", moved.Plain(), notes)
	}
	calctest.Expect(t, c.Evaluate(moved.With("let.n", "3").With("let.year", "4,000")), "charge=1920 charge.2=10000")
}

func TestOneMachinesRowsMoveAtATime(t *testing.T) {
	c := calc.New()
	for site, wants := range map[string]string{
		"polaris": "total@polaris=10 total.cpu@derecho=18900", "derecho": "total.gpu=40 total.cpu=18900",
	} {
		link := structuredPlan + "&compare-from=lumi&compare=" + site
		moved, notes := mustMove(t, c, link, site)
		there := c.Evaluate(moved)
		calctest.Expect(t, there, wants+" charge=5120")
		said := notes[len(notes)-1].Message
		if moved.Get("budget.cpu") != "1M" || moved.Get("budget.gpu@lumi") != "" || !strings.Contains(said, "Granted") {
			t.Errorf("got %s\n%v", moved.Plain(), notes)
		}
		shown := calctest.Section(t, c.Evaluate(c.Open(link)), calc.CompareSection).Tables[0]
		if len(shown.Rows) != 2 || !strings.HasPrefix(shown.Rows[1].Cells[2].String(), there.Rows[3].Job.Charge.Short()) {
			t.Errorf("%s: the comparison has %v", site, shown.Rows)
		}
	}
}

func TestAShareOfRowsMovesOnlyIfItIsNothingElse(t *testing.T) {
	c := calc.New()
	for cost, moves := range map[string]bool{"{A} ÷ 4": true, "{A} %2B 500": false} {
		moved, notes := mustMove(t, c, "site=csuc&name=A&cores=8&time=1h&cost.2="+cost, "lumi")
		if (len(stuck(notes)) == 0) != moves || (c.Evaluate(moved).Rows[1].Job != nil) != moves ||
			!strings.Contains(moved.Get("cost.2"), "{A}") {
			t.Errorf("%s moves to %s: %v", cost, moved.Plain(), notes)
		}
	}
}

func TestAComparisonGivesEachCentresSecondUnit(t *testing.T) {
	c := calc.New()
	const link = "site=delta&partition=cpu&cores=100&time=10h&exchange=0.5&exchange-unit=ACCESS credits" +
		"&compare=anvil,lumi&exchange@anvil=2"
	calctest.Expect(t, answerOf(link),
		"clean exchanged-at.delta.cpu=500 exchanged-at.anvil.cpu=2000 no:exchanged-at.lumi.cpu")
	moved, _ := mustMove(t, c, link, "anvil")
	calctest.Expect(t, c.Evaluate(moved), "clean exchanged-at.delta.cpu=500 exchanged-at.anvil.cpu=2000")

	moved, _ = mustMove(t, c, "site=csuc&cores=100&time=10h&compare=anvil&exchange@anvil=2", "anvil")
	if got := moved.Get("exchange-unit"); got != "ACCESS credits" {
		t.Errorf("the second unit is %q", got)
	}
}

func TestRowsThatAreAlikeMoveAlike(t *testing.T) {
	const row = "cores%[1]s=8&time%[1]s=1h %%2B 30min&"
	link := "site=derecho&compare-speed.csuc=2&" + fmt.Sprintf(row, "") + fmt.Sprintf(row, ".2") + fmt.Sprintf(row, ".3")
	moved, _ := mustMove(t, calc.New(), link, "csuc")
	for _, key := range []string{"time", "time.2", "time.3"} {
		if moved.Get(key) != "(1h + 30min) ÷ 2" {
			t.Errorf("%s is %q", key, moved.Get(key))
		}
	}
}

func TestAMoveTakesTheWordsAsTheyAreNow(t *testing.T) {
	c := calc.New()
	for _, why := range []string{"First thoughts.", "Second thoughts."} {
		link := "site=derecho&cores=8&time=1h&compare=csuc&group=" + why + "&why=" + why
		c.Evaluate(c.Open(link))
		if moved, _ := mustMove(t, c, link, "csuc"); moved.Get("why") != why || moved.Get("group") != why {
			t.Errorf("got %s", moved.Plain())
		}
	}
}

func TestAMachinesOwnContingencyHoldsThereAndNowhereElse(t *testing.T) {
	c := calc.New()
	const link = "site=derecho&cores=128&time=1h&on.2=lumi&partition.2=standard&cores.2=128&time.2=1h" +
		"&on.3=csuc&cores.3=24&time.3=1h&contingency@lumi=50&compare=lumi"
	calctest.Expect(t, c.Evaluate(c.Open(link)), "total-at.derecho.cpu=128 total-at.lumi.cpu=192")
	moved, _ := mustMove(t, c, link, "lumi")
	calctest.Expect(t, c.Evaluate(moved), "total.cpu@lumi=384 total@csuc=24")
}

func TestAComparedCentresSecondUnitTakesNamedValues(t *testing.T) {
	c := calc.New()
	const link = "site=derecho&let.r=2&cores=128&time=1h&exchange={r}&exchange-unit=credits&compare=lumi"
	calctest.Expect(t, c.Evaluate(c.Open(link+"&exchange@lumi={r} × 3")), "exchanged-at.lumi.cpu=768")
	moved, _ := mustMove(t, c, link, "lumi")
	calctest.Expect(t, c.Evaluate(moved), "total=128 exchanged-at.derecho.cpu=256")
	for _, rest := range []string{"&exchange@lumi={nothing}", "&let.a={a}&exchange@lumi={a}"} {
		if r := c.Evaluate(c.Open(link + rest)); len(r.Errors) == 0 {
			t.Errorf("%s has no error", rest)
		}
	}
}

func TestAPoolsContingencyFollowsItsRows(t *testing.T) {
	c := calc.New()
	const plan = "site=derecho&nodes=1&time=1h&contingency=50&contingency.cpu=10&compare=lumi,csuc"
	calctest.Expect(t, c.Evaluate(c.Open(plan)), "total=140.8 total-at.lumi.cpu=140.8 total-at.csuc=140.8")
	for _, site := range []string{"lumi", "csuc"} {
		moved, _ := mustMove(t, c, plan, site)
		calctest.Expect(t, c.Evaluate(c.Open(moved.Link())), "total=140.8 clean")
	}
	moved, _ := mustMove(t, c, "site=titan&cost=1&on.2=csuc&cores.2=128&time.2=1h&contingency@csuc=10&compare-from=csuc", "lumi")
	calctest.Expect(t, c.Evaluate(moved), "total@lumi=140.8 total@titan=1 clean")
}
