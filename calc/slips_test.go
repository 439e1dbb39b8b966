package calc_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

func TestAReadingSpellsOutWhatTheTextLeavesOpen(t *testing.T) {
	const training = "site=deltaai&work=300B tokens&parameters=7B"
	for _, c := range []struct{ link, key, want string }{
		{training + "&gpus=32&speed=400 TFLOPS", "speed", "400 TFLOP/s for the whole job, 12.5 per GPU"},
		{training + "&nodes=2&speed=8000 tokens/s", "speed", "8,000 tokens/s for the whole job, 1,000 per GPU"},
		{training + "&gpus=1&speed=400 TFLOPS", "speed", "400 TFLOP/s"},
		{training + "&gpus=32&speed=400 TFLOPS/GPU", "speed", "400 TFLOP/s/GPU"},
		{"site=derecho&cost=3400&work=18 months", "cost", "per month, so 61,200 core-hours a run"},
	} {
		fields := answerOf(c.link).Rows[0].Fields
		if got := fields[slices.IndexFunc(fields, func(f result.Field) bool { return f.Key == c.key })].Reading; got != c.want {
			t.Errorf("%s reads %q, want %q", c.link, got, c.want)
		}
	}
}

func TestAGrantWithNoRowsLeadsWithHowItEnds(t *testing.T) {
	const grant = "site=lumi&budget.cpu=365&from=2027-01-01&as-of=2027-01-10"
	for more, want := range map[string]string{
		"&until=2027-12-31&used.cpu=73":  "Days until it runs out on 19 February 2027 (CPU): 40 days",
		"&until=2027-12-31&used.cpu=5":   "Share left unused on 31 December 2027 (CPU): 50%",
		"&until=2027-12-31&used.cpu=400": "Share used by the last day (CPU): 4,000%",
		"&used.cpu=73":                   "Days left at this pace (CPU): 40 days",
	} {
		r := answerOf(grant + more)
		if len(r.Headlines) != 1 || r.Headlines[0].Label+": "+r.Headlines[0].Short() != want {
			t.Errorf("%s leads with %v, want %s", more, r.Headlines, want)
		}
		if slices.ContainsFunc(r.Warnings, func(w result.Problem) bool { return strings.HasPrefix(w.Message, "CPU:") }) {
			t.Errorf("%s repeats its field's pool: %v", more, r.Warnings)
		}
	}
}

func TestFiguresThatWouldMisleadAreNotShown(t *testing.T) {
	const renewal = "site=csuc&cost=600&scale=1.5&budget=1000&used=600&from=2026-01-01&until=2026-12-31&as-of=2026-12-01"
	for _, c := range []struct {
		link, name string
		shown      bool
	}{
		{"site=any&partition=gpu&gpus=4&time=1h", "core-hours.gpu", false},
		{"site=any&partition=gpu&gpus=4&cores=1&time=1h", "core-hours.gpu", true},
		{renewal, "remaining", false},
		{renewal + "&cost.2=10", "remaining", true},
		{strings.Replace(renewal, "&used=600", "", 1), "remaining", true},
	} {
		if slices.ContainsFunc(answerOf(c.link).Summary, func(f result.Figure) bool { return f.Name == c.name }) != c.shown {
			t.Errorf("%s: want %s shown: %t", c.link, c.name, c.shown)
		}
	}
}

func TestARateWithACurrencySignIsToldHowToMendIt(t *testing.T) {
	r := answerOf("site=any&cost=1&exchange=$2.49")
	if len(r.Errors) != 1 || !strings.Contains(r.Errors[0].Message, "currency sign") {
		t.Errorf("got %v", r.Errors)
	}
}

func TestWorkOrRunsThatCountTwoThingsAreOnePressFromATotal(t *testing.T) {
	const batches = "site=any&cores=1&work=7200 steps x 512 samples"
	for link, want := range map[string]string{
		batches + "&speed=1 s/step":                                      "2 1024",
		batches + "&speed=1 s/sample":                                    "32/225 1024",
		batches + "&cost=2 per sample":                                   "1024 7372800",
		"site=any&cost=5 per experiment&work=4 experiments x 30 years":   "20 600",
		"site=any&cost=5 per experiment&runs=4 experiments x 10 members": "20 200",
	} {
		c := calc.New()
		var totals []string
		for _, field := range answerOf(link).Rows[0].Fields {
			for _, answer := range cmp.Or(field.Question, &result.Question{}).Answers {
				total, _ := c.Evaluate(c.SetField(c.Open(link), field.Key, answer.Text)).Figure("total")
				totals = append(totals, total.Value.String())
			}
		}
		if got := strings.Join(totals, " "); got != want {
			t.Errorf("%s is answered with %q, want %s", link, got, want)
		}
	}
}
