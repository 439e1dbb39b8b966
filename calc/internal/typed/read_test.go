package typed

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

var su = unit.Word("SU")

// someNames has values as a plan gives them.
func someNames(name string) (Quantity, error) {
	switch name {
	case "Main":
		return Charge(exact.Frac(1000, 3), su), nil
	case "Other":
		return Charge(exact.Int(5), unit.GPUHours), nil
	case "storage":
		return Measured(exact.Frac(297, 10), unit.TB), nil
	}
	text, found := map[string]string{
		"members": "12", "years": "20 + 30", "step": "4.5e-6 s", "short": "90m", "share": "25%",
		"rate": "2 × 50 SU per year", "speed": "2 × 40 ns/day", "memory": "2 × 24 GB",
		"a name that takes up a good part of a line": "{members} × 2",
	}[name]
	if !found {
		return Quantity{}, errors.New("Nothing is named " + name + ".")
	}
	return ReadValue(text, someNames)
}

// readers read a text as each kind of field does.
var readers = map[string]func(string) (Quantity, error){
	"runs":  func(s string) (Quantity, error) { return ReadCount(s, unit.Runs, someNames) },
	"nodes": func(s string) (Quantity, error) { return ReadCount(s, unit.Nodes, someNames) },
	"cores": func(s string) (Quantity, error) { return ReadCount(s, unit.Cores, someNames) },
	"gpus":  func(s string) (Quantity, error) { return ReadCount(s, unit.GPUs, someNames) },
	"gcds":  func(s string) (Quantity, error) { return ReadCount(s, unit.GCDs, someNames) },
	"su": func(s string) (Quantity,
		error) {
		return ReadAmount(s, unit.Word("CPU SU"), someNames)
	},
	"hours": func(s string) (Quantity,
		error) {
		return ReadAmount(s, unit.Named("CPU node-hours"), nil)
	},
	"pu":      func(s string) (Quantity, error) { return ReadDecimal(s, unit.Word("PU"), someNames) },
	"percent": func(s string) (Quantity, error) { return ReadPercent(s, someNames) },
	"time":    func(s string) (Quantity, error) { return ReadTime(s, someNames) },
	"memory":  func(s string) (Quantity, error) { return ReadSize(s, unit.GiB, someNames) },
	"volume":  func(s string) (Quantity, error) { return ReadSize(s, unit.TB, someNames) },
	"output":  func(s string) (Quantity, error) { return ReadOutput(s, someNames) },
	"work":    func(s string) (Quantity, error) { return ReadWork(s, someNames) },
	"value":   func(s string) (Quantity, error) { return ReadValue(s, someNames) },
	"speed": func(s string) (Quantity, error) {
		speed, err := ReadSpeed(s, someNames)
		return speed.Quantity, err
	},
	"cost": func(s string) (Quantity, error) {
		cost, err := ReadCost(s, su, someNames)
		return cost.Quantity, err
	},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings(t) {
		q, err := readers[c.field](c.text)
		got := q.Unit.After(q.Value.String())
		if q.Per.Words != "" {
			got += " per " + q.Per.Words
		}
		if advice, refused := strings.CutPrefix(c.want, "!"); refused {
			if err == nil || !strings.Contains(err.Error(), advice) {
				t.Errorf("%s %q: got %s, %v; want a refusal with %q", c.field, c.text, got, err, advice)
			}
		} else if err != nil || got != c.want {
			t.Errorf("%s %q: got %s, %v; want %s", c.field, c.text, got, err, c.want)
		}
		checkWorking(t, c.text, q)
	}
}

func TestEachAnswerToAQuestionIsReadAsItSays(t *testing.T) {
	for _, c := range []spelling{
		{"work", "30 years x 50 levels", "30 1500"},
		{"work", "{members} levels × 30 years", "30 360"},
		{"work", "50 years at 25 km", "50"},
		{"runs", "3 x 512^3", "3 402653184"},
		{"runs", "5000 steps x 512 samples", "512 2560000"},

		{"runs", "12 months × 10 members", "10 120"},
		{"runs", "10 runs at 128", "10 1280"},
		{"runs", "8 k points", "8000 8"},
		{"runs", "3 × 300 K", "900000 900 3"},
		{"runs", "1.000 × 2", "2000 2"},
		{"nodes", "16 nodes × 4", "16 64"},
		{"gpus", "4 x 80 GB", "4"},
		{"time", "2 h × 128 ranks", "2 256"},
		{"output", "1 GB x 50k atoms", "1 50000"},
		{"output", "30 GB per year × 100", "30 3000"},
		{"speed", "80 ns/day/GPU × 4", "80 320"},
		{"cost", "500 ns × 3 GPU-hours", "3 1500"},
	} {
		_, err := readers[c.field](c.text)
		refusal, _ := errors.AsType[Refusal](err)
		var values []string
		for _, answer := range refusal.Answers {
			q, err := readers[c.field](answer.Text)
			if values = append(values, q.Value.String()); err != nil {
				t.Errorf("%s %q is answered by %q: %v", c.field, c.text, answer.Text, err)
			}
		}
		if got := strings.Join(values, " "); got != c.want || err == nil {
			t.Errorf("%s %q has the answers %v, %v; want %s", c.field, c.text, values, err, c.want)
		}
	}
}

type spelling struct{ field, text, want string }

func spellings(t testing.TB) (all []spelling) {
	file, err := os.ReadFile("testdata/spellings.txt")
	if err != nil {
		t.Fatal(err)
	}
	var field string
	for line := range strings.Lines(string(file)) {
		text, want, isCase := strings.Cut(strings.TrimSpace(line), " → ")
		if isCase {
			all = append(all, spelling{field, text, want})
		} else if name, found := strings.CutPrefix(text, "## "); found {
			field = name
		}
	}
	return all
}

// checkWorking redoes each step, and follows them to the value.
func checkWorking(t *testing.T, text string, q Quantity) {
	t.Helper()
	if q.Value.Sign() < 0 {
		t.Errorf("%q is read as negative", text)
	}
	for i, step := range q.Steps {
		again := new(reading).do(step.Op, unit.None, step.Operands...).Value
		if !again.Equal(step.Value) || i == len(q.Steps)-1 && !again.Equal(q.Value) {
			t.Errorf("%q is %s, with a step that gives %s and says %v", text, q.Value, again,
				step)
		}
	}
}

func TestTheWordsAreKeptAsTyped(t *testing.T) {
	for _, c := range []spelling{
		{"runs", "7 tasks*5 Folds", "7 tasks × 5 Folds"},
		{"runs", "(80k+100k)/2", "(80k + 100k) ÷ 2"},
		{"runs", "(2+3) cases x 2", "(2 + 3) cases × 2"},
		{"runs", "4x{members} members", "4 × 12 members"},
		{"runs", "2 x (5 - 1)", "2 × (5 − 1)"},
		{"work", "5e7 steps at 2fs", "5 × 10⁷ steps at 2 fs"},
		{"time", "1.3e-11 h x 512^3 x 2e4 / 1e6", "1.3 × 10⁻¹¹ h × 512³ × 20,000 ÷ 10⁶"},
		{"cost", "5 core-hours / 2.5e7 steps", "5 core-hours per 25,000,000 steps"},
		{"time", "1 h / 2.5e7", "1 h ÷ (2.5 × 10⁷)"},
		{"work", "{years} simulated years", "50 simulated years"},
		{"cost", "230 GPU-hours/100 ns", "230 GPU-hours per 100 ns"},
		{"cost", "{share} x {Main}", "25% × 333.333 SU"},
		{"time", "3*1h30", "3 × 1h30"},
	} {
		if q, err := readers[c.field](c.text); err != nil || q.Typed != c.want {
			t.Errorf("%q is tidied as %q, %v; want %q", c.text, q.Typed, err, c.want)
		}
	}
}

func TestAFormulaKeepsItsNames(t *testing.T) {
	for _, c := range []spelling{
		{"runs", "3 × 5", ""},
		{"cost", "25% × {Main}", "0.25*{Main}"},
		{"time", "{step} × 2", "{step}*2*(1/3600)"},
		{"volume", "{storage} + 500 GB", "({storage}*1000+500)*0.001"},
		{"runs", "600 / ({members} × 2) × ({members} - 2)", "600/({members}*2)*({members}-2)"},
	} {
		if q, err := readers[c.field](c.text); err != nil || q.Formula != c.want {
			t.Errorf("%q has the formula %q, %v; want %q", c.text, q.Formula, err, c.want)
		}
	}
}

func TestNamesThatGrowAreStopped(t *testing.T) {
	for _, square := range []string{"{a} × {a} / 1.0000001", "1 run × {a} × {a}"} {
		q, err := ReadValue("1/1.0000003", nil)
		for range 100 {
			if err == nil {
				q, err = ReadValue(square, func(string) (Quantity, error) { return q, nil })
			}
		}
		if CodeOf(err) != result.PastLimit {
			t.Errorf("%s: %v", square, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("(", 9) + "1" + strings.Repeat(")", 9): "8 brackets",
		strings.Repeat("1+", 101) + "1":                       "200 characters",
	} {
		if _, err := readers["runs"](text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzQuantity(f *testing.F) {
	for _, c := range spellings(f) {
		if len(c.text) > 24 {
			f.Add(c.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for field, read := range readers {
			q, err := read(text)
			checkWorking(t, text, q)
			if err != nil || strings.ContainsAny(plain(text), "{−-") {
				continue
			}
			if back, err := read(q.Typed); err == nil && !back.Value.Equal(q.Value) {
				t.Errorf("%s %q is %s, and tidied as %q it is %s", field, text, q.Value, q.Typed,
					back.Value)
			}
		}
	})
}
