package calc_test

import (
	"flag"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so -rapid.seed can still choose another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Errorf(format string, args ...any)
}

// shown reads a number back from the text that the page shows for it.
func shown(n exact.Num) *big.Rat {
	r, _ := new(big.Rat).SetString(strings.NewReplacer(",", "", "−", "-").Replace(n.Full()))
	return r
}

func floor(r *big.Rat) *big.Rat {
	whole, _ := new(big.Int).DivMod(r.Num(), r.Denom(), new(big.Int))
	return new(big.Rat).SetInt(whole)
}

func ceil(r *big.Rat) *big.Rat {
	down := floor(new(big.Rat).Neg(r))
	return down.Neg(down)
}

// recompute is a reader with a pencil: it shares no arithmetic with the engine.
func recompute(step result.Step) *big.Rat {
	a := shown(step.Operands[0].Value)
	for _, operand := range step.Operands[1:] {
		b := shown(operand.Value)
		switch step.Op {
		case result.Sum:
			a.Add(a, b)
		case result.Product:
			a.Mul(a, b)
		case result.Largest:
			if b.Cmp(a) > 0 {
				a = b
			}
		case result.Difference:
			a.Sub(a, b)
		case result.Quotient:
			a.Quo(a, b)
		case result.QuotientUp:
			a = ceil(a.Quo(a, b))
		case result.QuotientDown:
			a = floor(a.Quo(a, b))
		case result.Percentage:
			a.Mul(a.Quo(a, b), big.NewRat(100, 1))
		case result.PercentOf:
			a.Quo(a.Mul(a, b), big.NewRat(100, 1))
		case result.RoundUp:
			a.Mul(ceil(a.Quo(a, b)), b)
		case result.RoundDown:
			a.Mul(floor(a.Quo(a, b)), b)
		case result.RoundNearest:
			a.Mul(floor(a.Add(a.Quo(a, b), big.NewRat(1, 2))), b)
		}
	}
	return a
}

func checkWorking(t failer, r result.Result) {
	t.Helper()
	steps := append([]result.Step{}, r.Steps...)
	for _, section := range r.Sections {
		steps = append(steps, section.Steps...)
	}
	for _, row := range r.Rows {
		steps = append(steps, row.Steps...)
		derived := row.Job == nil || row.Way == result.ForSpace
		for _, step := range row.Steps {
			derived = derived || (step.Role == result.GivesAnswer && step.Value.Equal(row.Job.Charge))
		}
		if !derived {
			t.Errorf("no step gives the charge of %s", row.Job.Charge)
		}
	}
	for _, step := range steps {
		if got := recompute(step); got.Cmp(shown(step.Value)) != 0 {
			t.Errorf("%s: a reader gets %s", step, got.RatString())
		}
	}
}

// anyPlan draws a scenario of any site, with values that suit its fields.
func anyPlan(t *rapid.T, c *calc.Calculator) scenario.Scenario {
	s := c.Open("site=" + rapid.SampledFrom(c.Sites()).Draw(t, "site").Site)
	for range rapid.IntRange(0, 3).Draw(t, "more rows") {
		s = s.InsertRow(0, s.Rows[0])
	}
	for range rapid.IntRange(1, 8).Draw(t, "edits") {
		r := c.Evaluate(s)
		row := rapid.IntRange(0, len(s.Rows)-1).Draw(t, "row")
		var fields []result.Field
		for _, field := range r.Rows[row].Fields {
			field.Key = scenario.Key(field.Key, row)
			fields = append(fields, field)
		}
		for _, section := range r.Sections {
			fields = append(fields, section.Fields...)
		}
		field := rapid.SampledFrom(fields).Draw(t, "field")
		text := strconv.Itoa(rapid.IntRange(1, 700).Draw(t, "number"))
		switch {
		case field.Kind == result.Select && len(field.Choices) > 0:
			text = rapid.SampledFrom(field.Choices).Draw(t, "choice").Value
		case field.Kind != result.Number:
			continue
		case strings.Contains(field.Key, "time"):
			text += rapid.SampledFrom([]string{"s", "m", ".7h"}).Draw(t, "unit")
		}
		s = s.With(field.Key, text)
	}
	return s
}

func TestEachStepCanBeRecomputedFromWhatItShows(t *testing.T) {
	c := calc.New()
	rapid.Check(t, func(t *rapid.T) { checkWorking(t, c.Evaluate(anyPlan(t, c))) })
}

func figureTexts(r result.Result) string {
	var b strings.Builder
	for _, figure := range r.Figures() {
		b.WriteString(figure.Name + "=" + figure.Value.String() + " ")
	}
	return b.String()
}

func TestALinkGivesTheSameFiguresOnAFreshCalculator(t *testing.T) {
	used := calc.New()
	rapid.Check(t, func(t *rapid.T) {
		s, fresh := anyPlan(t, used), calc.New()
		if was, now := figureTexts(used.Evaluate(s)), figureTexts(fresh.Evaluate(fresh.Open(s.Link()))); was != now {
			t.Errorf("%s\ngave %s\nthen %s", s.Link(), was, now)
		}
	})
}

func TestAComparedOptionCostsWhatItSaidOnceApplied(t *testing.T) {
	c := calc.New()
	rapid.Check(t, func(t *rapid.T) {
		s := anyPlan(t, c)
		for _, table := range c.Compare(s, 0).Tables {
			for _, line := range table.Rows {
				if line.Edit == nil {
					continue
				}
				applied := calctest.Apply(s, line.Edit)
				if charge, _ := c.Evaluate(applied).Figure("charge"); !charge.Value.Equal(line.Cells[1].Value) {
					t.Errorf("%s: offered at %s, and costs %s", applied.Plain(), line.Cells[1], charge.Value)
				}
			}
		}
	})
}
