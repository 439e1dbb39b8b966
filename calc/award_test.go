package calc_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/result"
)

// The figures are in testdata/cases/award.tsv. These tests are for what a figure cannot show.

const wholeYear = "&from=2027-01-01&until=2027-12-31"

func answerOf(link string) result.Result {
	c := calc.New()
	return c.Evaluate(c.Open(link))
}

func TestTheDayThatAGrantRunsOutIsNamed(t *testing.T) {
	// 10 a day for the first 10 days.
	for budget, want := range map[string]string{"110": "2027-01-11", "111": "2027-01-12", "100": "2027-01-10", "3649": "2027-12-31"} {
		r := answerOf("site=csuc&used=100&as-of=2027-01-10&budget=" + budget + wholeYear)
		if got := r.Paces[0].RunsOut.Format(time.DateOnly); got != want || r.Warnings[0].Code != result.RunsOutEarly {
			t.Errorf("a grant of %s runs out on %s, with the warnings %v", budget, got, r.Warnings)
		}
	}
	if r := answerOf("site=csuc&used=100&as-of=2027-01-10&budget=3650" + wholeYear); !r.Paces[0].RunsOut.IsZero() {
		t.Errorf("a grant that lasts runs out on %s", r.Paces[0].RunsOut)
	}
}

func TestTheChartDrawsTheMonthsAgainstAnEvenPace(t *testing.T) {
	r := answerOf("site=csuc&budget=730&used=100&as-of=2027-04-10&usage=2027-03 50;2027-01 10;2027-04 40" + wholeYear)
	var got []string
	for _, series := range calctest.Section(t, r, "pace").Charts[0].Series {
		got = append(got, fmt.Sprint(series.Points))
	}
	want := []string{"[{0 0} {31 10} {59 10} {90 60} {100 100}]", "[{100 100} {365 365}]", "[{0 0} {365 730}]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADateWithTwoReadingsOffersBoth(t *testing.T) {
	problem := answerOf("site=csuc&cores=1&time=1h&from=03/04/2027").Errors[0]
	if problem.Code != result.TwoReadings || !strings.Contains(problem.Message, "2027-04-03 or 2027-03-04") {
		t.Errorf("got %v", problem)
	}
}

func TestTheSmallestACCESSProjectIsNamed(t *testing.T) {
	for credits, want := range map[string]string{
		"400000": "Explore", "400001": "Discover", "1500000": "Discover", "1500001": "Accelerate", "3000000": "Accelerate",
		"3000001": "Maximize",
	} {
		r := answerOf("site=csuc&cores=1&time=1h&exchange-unit=access+Credits&exchange=" + credits)
		if r.Exchanges[0].Tier != want || len(calctest.Section(t, r, "worth").Links) == 0 {
			t.Errorf("%s credits need %q, want %s and a link to the rates", credits, r.Exchanges[0].Tier, want)
		}
	}
	const twoPools = "site=derecho&nodes=1&time=1h&gpus.2=4&time.2=1h&exchange-unit=ACCESS+credits&exchange.cpu=2000"
	for link, want := range map[string]string{
		twoPools:                         "",
		twoPools + "&exchange.gpu=50000": "Discover",
		"site=csuc&cores=1&time=1h&exchange=5&exchange-unit=credits":          "",
		"site=anvil&cores=1&time=1h&exchange=5&exchange-unit=Credit":          "Explore",
		"site=csuc&cores=1&time=1h&exchange=5&exchange-unit=credits+(ACCESS)": "Explore",
	} {
		if got := answerOf(link).Exchanges[0].Tier; got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

func TestACardsCoefficientKeepsTheNameOfAnAwardsKey(t *testing.T) {
	c := calc.New()
	text, err := c.CardText("squid", "")
	if err != nil {
		t.Fatal(err)
	}
	plain, _ := answerOf("site=squid&nodes=1&time=1h&fuel=2").Figure("total")
	for _, key := range []string{"from", "until", "as-of", "usage", "pacing", "exchange", "exchange-unit", "compare"} {
		card := strings.ReplaceAll(strings.ReplaceAll(text, `"fuel"`, `"`+key+`"`), "fuel=", key+"=")
		r := c.Evaluate(c.Open("site=squid&nodes=1&time=1h").With("card", card).With(key, "2"))
		if total, _ := r.Figure("total"); !total.Value.Equal(plain.Value) || len(r.Errors)+len(r.Warnings)+len(r.Exchanges) > 0 {
			t.Errorf("%s: the total is %s, with %v %v %v", key, total.Value, r.Errors, r.Warnings, r.Exchanges)
		}
	}
}

func FuzzDatesAndMonths(f *testing.F) {
	f.Add("2027-01-01", "31 Dec 2027", "3/31/2027", "2027-01 5;2027-03 1/3")
	f.Add("2027-12-31", "2027-12-31", "2027-12-31", "2027-12 9")
	c := calc.New()
	f.Fuzz(func(t *testing.T, from, until, asOf, usage string) {
		for _, site := range []string{"alps", "frontier"} {
			s := c.Open("site="+site+"&budget=100&used=9").With("from", from).With("until", until).With("as-of", asOf).With("usage", usage)
			checkWorking(t, c.Evaluate(s))
		}
	})
}
