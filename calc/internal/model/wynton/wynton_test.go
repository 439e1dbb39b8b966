package wynton_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/internal/model/wynton"
	"github.com/corehours/corehours/calc/scenario"
)

// The figures are in calc/testdata/cases/wynton.tsv. These tests are for what a figure cannot show.

func slots(t *testing.T, s scenario.Scenario) exact.Num {
	t.Helper()
	r := wynton.Evaluate(s)
	figure, found := r.Figure("slots")
	if !found {
		t.Fatalf("%s has no slots: %v", s.Plain(), r.Errors)
	}
	return figure.Value
}

func TestTheNodesNeededAreEnoughAndOneFewerIsNot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(least, most int) string { return strconv.Itoa(least + random.IntN(most-least)) }
	for range 60 {
		s := scenario.Parse("nodes=1&cores=" + draw(1, 128) + "&pu=" + draw(1, 200) + ".5&prior=" +
			draw(1, 99) +
			"&nodes.2=" + draw(1, 3) + "&cores.2=8&pu.2=20&wanted=" + draw(60, 3000))
		wanted, _ := exact.Parse(s.Get("wanted"))
		lines := calctest.Section(t, wynton.Evaluate(s), "wanted").Tables[0].Rows
		if len(lines) != 2 {
			t.Fatalf("%s: want a line for each of two bases, got %d", s.Plain(), len(lines))
		}
		for _, line := range lines {
			enough := calctest.Apply(s, line.Edit)
			fewer := enough.With("nodes", line.Cells[1].Value.Sub(exact.Int(1)).String())
			if wanted.Above(slots(t, enough)) || !wanted.Above(slots(t, fewer)) {
				t.Errorf("%s gives %s slots, and one node fewer %s", enough.Plain(), slots(t, enough),
					slots(t, fewer))
			}
		}
	}
}

func TestEveryLabIsComparedAndCanBePicked(t *testing.T) {
	s := scenario.Parse("nodes=&total-pu=1000&total-slots=500").With("labs",
		"700 300 North wing\n299 150 <b>\n1 50 東")
	labs := calctest.Section(t, wynton.Evaluate(s), "labs")
	var got []string
	for i, line := range labs.Tables[0].Rows {
		for _, cell := range line.Cells {
			got = append(got, cell.String())
		}
		picked := calctest.Apply(s, line.Edit)
		if estimate := line.Cells[4].Value; !slots(t, picked).Equal(estimate) ||
			!labs.Charts[0].Series[1].Points[i].Y.Equal(estimate) {
			t.Errorf("%s: the table, the chart and the picked lab disagree", line.Cells[0])
		}
		if line.Strong || !calctest.Section(t, wynton.Evaluate(picked), "labs").Tables[0].Rows[i].Strong {
			t.Errorf("%s should stand out once picked, and not before", line.Cells[0])
		}
	}
	const want = "North wing|700|70|300|350|−50|<b>|299|29.9|150|150|0|東|1|0.1|50|1|49"
	if strings.Join(got, "|") != want || !strings.Contains(labs.Notes[0], "1 of 3") ||
		len(labs.Notes) != 2 {
		t.Errorf("got %q with the notes %q", got, labs.Notes)
	}
	notes := calctest.Section(t, wynton.Evaluate(s.With("total-pu", "2000")), "labs").Notes
	if !strings.Contains(notes[len(notes)-1], "add up to 1,000 PU") {
		t.Errorf("no word that the labs and the totals differ: %q", notes)
	}
}

func TestABadListOfLabsNamesItsLineOrItsLimit(t *testing.T) {
	for text, want := range map[string]string{
		"1 1 a\n\n2 x b":                "Line 3, slots",
		"-1 1 a":                        "Line 1, PU",
		strings.Repeat("1 1 a\n", 1001): "limit of 1,000 labs",
	} {
		r := wynton.Evaluate(scenario.Parse("prior=1&nodes=").With("labs", text))
		if len(r.Errors) != 1 || !strings.Contains(r.Errors[0].Message, want) ||
			len(calctest.Section(t, r, "labs").Tables) > 0 {
			t.Errorf("want %q and no table, got %v", want, r.Errors)
		}
	}
}

func TestTheExplanationOfThePageQuotesTheModelsOwnFigures(t *testing.T) {
	for _, link := range []string{"", "&prior=16.3", "&basis=excluded",
		"&prior=16.3&basis=excluded"} {
		r := wynton.Evaluate(scenario.Parse(wynton.About().Examples[0].Link + link))
		if figure, _ := r.Figure("slot-share"); !strings.Contains(calctest.Section(t, r, "bases").Intro,
			figure.Value.Fixed(2)) {
			t.Errorf("%q: the explanation lacks %s", link, figure.Value.Fixed(2))
		}
	}
}

func TestAnErrorInAnyFieldLeavesEveryFieldInPlace(t *testing.T) {
	good := scenario.Parse(wynton.About().Examples[0].Link)
	want := calctest.FieldKeys(wynton.Evaluate(good))
	for _, key := range want {
		r := wynton.Evaluate(good.With(key, "?"))
		if free := key == "name" || key == "title"; !slices.Equal(calctest.FieldKeys(r), want) ||
			(len(r.Errors) == 1) == free {
			t.Errorf("%s: fields %v, errors %v", key, calctest.FieldKeys(r), r.Errors)
		}
	}
}

func TestTheWorkingStaysShortForAThousandRows(t *testing.T) {
	s := scenario.Parse("nodes=1&cores=2&pu=3")
	s.Rows = slices.Repeat(s.Rows, scenario.MaxRows)
	r := wynton.Evaluate(s)
	length := 0
	for _, step := range r.Steps {
		length += len(step.String())
	}
	if added, _ := r.Figure("added-pu"); added.Value.String() != "3000" || length > 500 {
		t.Errorf("%s PU, in %d bytes of working", added.Value, length)
	}
}

func TestALabsPUMayHaveThreeDecimalsOrThousands(t *testing.T) {
	r := wynton.Evaluate(scenario.Parse("prior=1&nodes=").With("labs", "2.125 1 a\n1,200 400 b"))
	rows := calctest.Section(t, r, "labs").Tables[0].Rows
	if a, b := rows[0].Cells[1].Value.String(), rows[1].Cells[1].Value.String(); a != "2.125" ||
		b != "1200" {
		t.Errorf("the labs have %s and %s PU", a, b)
	}
}
