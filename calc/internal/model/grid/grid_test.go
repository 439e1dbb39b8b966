package grid_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/internal/model/grid"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// The figures are in calc/testdata/cases/grid.tsv. These tests are for the settings that a site
// copies.

func tutorial(more string) scenario.Scenario {
	return scenario.Parse(grid.About().Examples[0].Link + more)
}

func snippets(s scenario.Scenario) map[string]string {
	texts := map[string]string{}
	for _, section := range grid.Evaluate(s).Sections {
		for _, snippet := range section.Snippets {
			texts[snippet.ID] = snippet.Text
		}
	}
	return texts
}

func TestTheTutorialsSiteGivesItsPublishedYAIM(t *testing.T) {
	const want = `CE_PHYSCPU=174
CE_LOGCPU=952
CE_CAPABILITY="CPUScalingReferenceSI00=2500 Share=atlas:63 Share=lhcb:25 glexec"
CE_SI00=3653
CE_OTHERDESCR=Cores=5.47,Benchmark=14.61-HEP-SPEC06
`
	for _, shares := range []string{"atlas:63,lhcb:25", " atlas : 63 % ;  lhcb: 25%",
		"Share=atlas:63 Share=lhcb:25", "atlas：６３、lhcb:25"} {
		if got := snippets(tutorial("").With("shares", shares))["yaim-ce1"]; got != want {
			t.Errorf("%q gives\n%s", shares, got)
		}
	}
}

func TestEachCEHasABlockWithTheSitesAverages(t *testing.T) {
	for ces, blocks := range map[string]int{"2": 2, "8": 8, "9": 2} {
		found := 0
		for id, text := range snippets(tutorial("&ces=" + ces)) {
			if !strings.HasPrefix(id, "yaim-") {
				continue
			}
			found++
			single := strings.HasPrefix(text, "CE_PHYSCPU=1\nCE_LOGCPU=1\n")
			if single == (id == "yaim-ce1") || !strings.Contains(text, "Cores=5.47,Benchmark=14.61") {
				t.Errorf("%s of %s:\n%s", id, ces, text)
			}
		}
		if found != blocks {
			t.Errorf("%s CEs give %d blocks, want %d", ces, found, blocks)
		}
	}
}

func TestCapabilitiesStayTextInTheShell(t *testing.T) {
	for text, want := range map[string]string{
		"a\nb=it's": `"CPUScalingReferenceSI00=2500 a b=it's"`,
		"$(id)":     `'CPUScalingReferenceSI00=2500 $(id)'`,
		"`id`":      "'CPUScalingReferenceSI00=2500 `id`'",
		`"x'y`:      `'CPUScalingReferenceSI00=2500 "x'\''y'`,
		`end\`:      `'CPUScalingReferenceSI00=2500 end\'`,
		"!!":        `'CPUScalingReferenceSI00=2500 !!'`,
	} {
		lines := strings.Split(snippets(tutorial("").With("shares", "").With("capabilities",
			text))["yaim-ce1"], "\n")
		if len(lines) != 6 || lines[2] != "CE_CAPABILITY="+want {
			t.Errorf("%q gives %q", text, lines)
		}
	}
}

func TestOtherSoftwareGetsTheSameNumbers(t *testing.T) {
	got := snippets(scenario.Parse(
		"nodes=10&slots=8&hs06=12&cpus=2&nodes.2=5&slots.2=4&hs06.2=7&cpus.2=1&vac.2=1&baseline=9&ces=2").
		With("type", "new\n$wallmult 0\\"))
	const comment = "# “new $wallmult 0\\”, rounded from 4/3\n"
	for id, want := range map[string]string{
		"torque":      comment + "$cputmult 1.3333\n$wallmult 1.3333\n",
		"htcondor-ce": comment + "ApelScaling = 1.3333\nSTARTD_ATTRS = $(STARTD_ATTRS) ApelScaling\n",
		"apel": "[spec_updater]\nmanual_spec1 = " +
			"ce.example.org:9619/ce.example.org-condor,HEPSPEC,9\n",
		"arc": "[queue:grid]\ntotalcpus=99\nbenchmark=HEPSPEC 11.00\n",
	} {
		if got[id] != want {
			t.Errorf("%s:\n%s\nwant:\n%s", id, got[id], want)
		}
	}
}

func TestNoSettingHoldsAFraction(t *testing.T) {
	if got := snippets(tutorial("&baseline=100/9"))["apel"]; !strings.HasSuffix(got, ",11.1111\n") {
		t.Errorf("APEL gets %q", got)
	}
}

func TestAnErrorKeepsEveryFieldAndWithholdsTheYAIMThatDependsOnIt(t *testing.T) {
	want := calctest.FieldKeys(grid.Evaluate(tutorial("")))
	for _, key := range slices.DeleteFunc(slices.Clone(want),
		func(key string) bool { return key == "type" || key == "title" }) {
		s := tutorial("").With(key, "Share=?")
		r := grid.Evaluate(s)
		if !slices.Equal(calctest.FieldKeys(r), want) || len(r.Errors) != 1 || r.Errors[0].Field != key {
			t.Errorf("%s: fields %v, errors %v", key, calctest.FieldKeys(r), r.Errors)
		}
		apart := strings.HasPrefix(key, "job-") || strings.HasPrefix(key, "convert") ||
			strings.HasPrefix(key, "pledge") || key == "efficiency"
		if _, given := snippets(s)["yaim-ce1"]; given != apart {
			t.Errorf("%s in error: YAIM given is %t", key, given)
		}
	}
}

func TestTheWorkingStaysShortForAThousandRows(t *testing.T) {
	s := tutorial("")
	s.Rows = slices.Repeat(s.Rows[:1], scenario.MaxRows)
	r := grid.Evaluate(s)
	length := 0
	for _, step := range r.Steps {
		length += len(step.String())
	}
	if r.Headlines[0].Text() != "9,464,000 HS06" || length > 800 {
		t.Errorf("%s, in %d bytes of working", r.Headlines[0].Text(), length)
	}
}

func TestEachProgramGetsTheExactNameOfTheBenchmark(t *testing.T) {
	released := snippets(tutorial(""))
	for choice, name := range map[string]string{"": "HEPSPEC", "hs06": "HEPSPEC",
		"hs23": "HEPscore23", "HS23": "HEPscore23"} {
		got := snippets(tutorial("&benchmark=" + choice))
		if !strings.HasSuffix(got["apel"], "-condor,"+name+",10\n") ||
			!strings.HasSuffix(got["arc"], "\nbenchmark="+name+" 14.61\n") {
			t.Errorf("%q gives\n%s%s", choice, got["apel"], got["arc"])
		}
		if got["yaim-ce1"] != released["yaim-ce1"] || got["htcondor-ce"] != released["htcondor-ce"] {
			t.Errorf("%q changes a setting that names no benchmark", choice)
		}
	}
	if got := snippets(tutorial("&benchmark=hepscore")); len(got) > 0 {
		t.Errorf("an unknown benchmark gives %v", got)
	}
}

func TestHS23IsNeverRelabelled(t *testing.T) {
	r := grid.Evaluate(tutorial("&benchmark=hs23&pledge=20k&efficiency=80&job-time=1h"))
	steps := slices.Concat(r.Steps, r.Rows[0].Steps)
	for _, section := range r.Sections {
		steps = append(steps, section.Steps...)
	}
	for _, step := range steps {
		if strings.Contains(step.String(), "HS06") {
			t.Errorf("%s: %s", step.Label, step)
		}
	}
	if got := r.Headlines[0].Text(); got != "13,910.1 HS23" {
		t.Errorf("the power is %s", got)
	}
}

func TestTheNodesToBuyCloseTheGapAndOneFewerDoesNot(t *testing.T) {
	s := tutorial("&pledge=20000&pledge-type=Y5650")
	r := grid.Evaluate(s)
	edit := r.Sections[slices.IndexFunc(r.Sections,
		func(s result.Section) bool { return s.ID == "pledge" })].Edit
	if edit.Set["nodes.2"] != "42" {
		t.Fatalf("the button sets %v", edit.Set)
	}
	for nodes, sign := range map[string]int{"42": -1, "41": 1} {
		if left, _ := grid.Evaluate(s.With("nodes.2",
			nodes)).Figure("pledge-left"); left.Value.Sign() != sign {
			t.Errorf("%s nodes leave %s", nodes, left.Text())
		}
	}
}

func TestARowsPowerIsTheStepThatAnswersIt(t *testing.T) {
	row := grid.Evaluate(tutorial("")).Rows[0]
	at := slices.IndexFunc(row.Steps,
		func(s result.Step) bool { return s.Role == result.GivesAnswer })
	if at < 0 || !row.Steps[at].Value.Equal(row.Figures[0].Value) {
		t.Errorf("no step answers %v", row.Figures[0])
	}
}
