// Package calctest holds what the tests of the engine and of its importer share:
// a result and a line of expectations go in, and test failures come out.
package calctest

import (
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// Expect checks a result against expectations, separated by spaces: figure=exact,
// figure~rounded, no:figure, clean, warn, warn:field, error:field or refused.
func Expect(t *testing.T, r result.Result, wants string) {
	t.Helper()
	if !strings.Contains(wants, "error:") && !strings.Contains(wants, "refused") && len(r.Errors) > 0 {
		t.Fatalf("unexpected errors: %v", r.Errors)
	}
	for _, problem := range slices.Concat(r.Errors, r.Warnings) {
		if problem.Code == "" {
			t.Errorf("%q has no code", problem.Message)
		}
	}
	for want := range strings.FieldsSeq(wants) {
		kind, field, _ := strings.Cut(want, ":")
		on := func(p result.Problem) bool { return p.Message != "" && (field == "" || p.Field == field) }
		switch kind {
		case "error", "refused":
			if !slices.ContainsFunc(r.Errors, on) {
				t.Errorf("want %s, got the errors %v", want, r.Errors)
			}
			if _, found := r.Figure("total"); found && !strings.Contains(wants, "total=") {
				t.Error("a total stands beside an error")
			}
		case "warn", "clean":
			if slices.ContainsFunc(r.Warnings, on) != (kind == "warn") {
				t.Errorf("want %s, got the warnings %v", want, r.Warnings)
			}
		case "no":
			if figure, found := r.Figure(field); found {
				t.Errorf("want no %s, got %s", field, figure.Value)
			}
		default:
			expectFigure(t, r, want)
		}
	}
}

func expectFigure(t *testing.T, r result.Result, want string) {
	t.Helper()
	name, text, rounded := strings.Cut(want, "~")
	if !rounded {
		name, text, _ = strings.Cut(want, "=")
	}
	value, err := exact.Parse(text)
	if err != nil {
		t.Fatalf("bad expectation %q", want)
	}
	figure, found := r.Figure(name)
	got := figure.Value
	if _, places, _ := strings.Cut(text, "."); rounded {
		got = got.Round(len(places))
	}
	if !found || !got.Equal(value) {
		t.Errorf("want %s, got %s (found: %t)", want, figure.Value, found)
	}
}

// Cards gives the latest edition of every card that ships.
func Cards(c *calc.Calculator) (cards []*card.Card) {
	for _, about := range c.Sites() {
		if rates := Card(c, about.Site); rates != nil {
			cards = append(cards, rates)
		}
	}
	return cards
}

// Card gives a site's latest card, or nil if it has none.
func Card(c *calc.Calculator, site string) *card.Card {
	rates, _ := c.Card(scenario.Scenario{}.With("site", site))
	return rates
}

// Section finds one of a result's by its ID.
func Section(t *testing.T, r result.Result, id string) result.Section {
	t.Helper()
	at := slices.IndexFunc(r.Sections, func(s result.Section) bool { return s.ID == id })
	if at < 0 {
		t.Fatalf("no section %s", id)
	}
	return r.Sections[at]
}

// Apply presses an edit's button.
func Apply(s scenario.Scenario, edit *result.Edit) scenario.Scenario {
	for key, text := range edit.Set {
		s = s.With(key, text)
	}
	return s
}

// FieldKeys lists those of a result's first row and of its sections.
func FieldKeys(r result.Result) (keys []string) {
	fields := r.Rows[0].Fields
	for _, s := range r.Sections {
		fields = slices.Concat(fields, s.Fields)
	}
	for _, f := range fields {
		keys = append(keys, f.Key)
	}
	return keys
}
