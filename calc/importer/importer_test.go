package importer_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/export"
	"github.com/corehours/corehours/calc/importer"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
)

func onSite(id string) scenario.Scenario { return scenario.Scenario{}.With("site", id) }

func mustImport(t testing.TB, c *calc.Calculator, into scenario.Scenario, text string) importer.Imported {
	t.Helper()
	imported, err := importer.Import(c, into, strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, text)
	}
	return imported
}

func importWith(c *calc.Calculator, into scenario.Scenario, r io.Reader, a preview.Answers) (importer.Imported, error) {
	return importer.ImportFiles(c, into, a, importer.File{Reader: r})
}

// answersIn reads "csuc Anzahl=runs skip=4 decimal=," as a site and answers.
func answersIn(text string) (scenario.Scenario, preview.Answers) {
	words, a := strings.Fields(text), preview.Answers{}
	for _, word := range words[1:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case preview.Keep, preview.Skip, preview.Factor:
			a[preview.OfRow+value] = key
		case preview.Decimal, preview.Partition, preview.Totals, preview.Blanks, preview.Marks, preview.Sheet:
			a[key] = value
		default:
			a[preview.OfColumn+key] = value
		}
	}
	return onSite(words[0]), a
}

func importCases(t testing.TB) [][]string {
	return slices.Concat(readTable(t, "testdata/imports.tsv", 4), readTable(t, "testdata/tables.tsv", 4))
}

func TestImportCases(t *testing.T) {
	c := calc.New()
	for _, cells := range importCases(t) {
		text, wants, says := cells[1], cells[2], cells[3]
		t.Run(text, func(t *testing.T) {
			into, answers := answersIn(cells[0])
			imported, err := importWith(c, into, strings.NewReader(text), answers)
			for _, question := range imported.File.Questions {
				imported.Warnings = append(imported.Warnings, question.Error())
			}
			said := strings.Join(imported.Warnings, "\n")
			if err != nil {
				said = err.Error()
			}
			if (err != nil) != (wants == "refused") || (says == "-") != (said == "") || (says != "-" && !strings.Contains(said, says)) {
				t.Fatalf("want %s and %q, got %q (refused: %t)", wants, says, said, err != nil)
			}
			switch s := imported.Scenario; {
			case err != nil:
			case len(s.Rows) == 0:
				if got := "total-pu=" + s.Get("total-pu") + " total-slots=" + s.Get("total-slots"); got != wants {
					t.Errorf("want %s, got %s", wants, got)
				}
			default:
				calctest.Expect(t, c.Evaluate(c.Open(s.Link())), wants)
			}
		})
	}
}

func TestAScriptIsAccountedFor(t *testing.T) {
	got := mustImport(t, calc.New(), onSite("csuc"), "#!/bin/sh\n##SBATCH -n 9\n#SBATCH -n 4 -t 90 -J relax --mail-type=END\n")
	want := importer.Imported{
		Kind:     "Slurm job script",
		Scenario: scenario.Parse("site=csuc&edition=1&name=relax&partition=std&cores=4&time=01:30:00"),
		Understood: []string{"This is the cost at the full time limit. A job that ends sooner costs less.",
			"Line 3: 1 run of 4 cores on std, for 1 h 30 min, at CSUC."},
		Ignored: []string{"Line 2: “##SBATCH -n 9” is a comment.", "Line 3: “--mail-type=END” is not part of the cost."},
	}
	if got.Kind != want.Kind || !got.Scenario.Equal(want.Scenario) ||
		!slices.Equal(got.Understood, want.Understood) || !slices.Equal(got.Ignored, want.Ignored) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func wide(text string, high int) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = append(out, byte(unit>>(8-8*high)), byte(unit>>(8*high)))
	}
	return string(out)
}

func TestEveryWayOfSavingGivesTheSamePlan(t *testing.T) {
	// The long first cell puts a line end, and a character, across the reader's chunks.
	for pad := 32755; pad < 32765; pad++ {
		plain := strings.Repeat("x", pad) + "\nname,cores,time\nAnàlisi – €,4,2.5\n"
		for name, text := range map[string]string{
			"BOM and CR LF": "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"), "CR": strings.ReplaceAll(plain, "\n", "\r"),
			"UTF-16 LE": wide("\uFEFF"+plain, 1), "UTF-16 BE": wide("\uFEFF"+plain, 0),
			"Windows-1252": strings.NewReplacer("à", "\xe0", "–", "\x96", "€", "\x80").Replace(plain),
			"colour":       strings.Replace(plain, "4,", "\x1b[1;32m4\x1b[0m,", 1),
		} {
			got, err := importer.Import(calc.New(), onSite("csuc"), iotest.HalfReader(strings.NewReader(text)))
			if want := scenario.Parse("site=csuc&edition=1&name=Anàlisi – €&cores=4&time=2.5"); err != nil || !got.Scenario.Equal(want) {
				t.Fatalf("%s: got %s, %v", name, got.Scenario.Plain(), err)
			}
		}
	}
	if got := mustImport(t, calc.New(), onSite("csuc"), wide("\uFEFFname,cores,time\n計算🧪,1,1", 1)).Scenario.Get("name"); got != "計算🧪" {
		t.Errorf("got the name %q", got)
	}
}

// repeating is an input with no end.
type repeating struct {
	text string
	at   int
}

func (r *repeating) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.at:])
	r.at = (r.at + n) % len(r.text)
	return n, nil
}

func endless(head, body string) io.Reader {
	return io.MultiReader(strings.NewReader(head), &repeating{text: strings.Repeat(body, 1+4096/len(body))})
}

func TestLongImportHoldsToItsLimits(t *testing.T) {
	const table, script = "name,cores,time\n", "#SBATCH -t 60\n"
	for want, input := range map[string]io.Reader{
		"paste them here":                            strings.NewReader("PK\x03\x04\x14\x00"),
		"gunzip":                                     strings.NewReader("\x1f\x8b\x08"),
		"not a text file":                            endless("", "\x00"),
		"Line 1: It is longer":                       endless("", "x"),
		"Line 2: It is longer":                       endless("CE_SI00=1\n", "CE_LOGCPU=1\\\n"),
		"starts nothing":                             endless("", "y\n"),
		"128 MiB":                                    endless(script, strings.Repeat("x", 4000)+"\n"),
		"directives are past the limit of 1 MiB":     endless("", script),
		"Line 1002: This row is past the limit":      endless(table, "a,1,1\n"),
		"Line 1001: This row is past the limit":      endless("", "sbatch -t 1\n"),
		"limit of 16 KiB":                            strings.NewReader("#SBATCH -" + strings.Repeat("v", 1<<19)),
		"limit of 500 options":                       strings.NewReader(strings.Repeat("#SBATCH -a 1-4000000,1\n", 10000)),
		"limit of 100,000 indices":                   strings.NewReader(script + "#SBATCH -a 1-4000000,1"),
		"lines that submit no job":                   endless("sbatch -t 1\n", "y\n"),
		"500,000 cells":                              endless(table, strings.Repeat("1,", 900)+"1\n"),
		"never closed":                               endless(table+`"`, "a\n"),
		"limit of 1 MiB for a link":                  strings.NewReader(table + strings.Repeat(strings.Repeat("é", 400)+",1,1\n", 1000)),
		"Line 1002: This row is past the limit of 1": strings.NewReader(table + strings.Repeat("a,1,1\n", 1001)),
	} {
		if _, err := importer.Import(calc.New(), onSite("csuc"), input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if rows := mustImport(t, calc.New(), onSite("csuc"), table+strings.Repeat("a,1,1\n", 1000)).Scenario.Rows; len(rows) != 1000 {
		t.Errorf("got %d of 1,000 rows", len(rows))
	}
}

func TestACancelledImportGivesItsErrorAndNoPlan(t *testing.T) {
	for _, cause := range []error{errors.New("cancelled"), io.ErrUnexpectedEOF} {
		for _, start := range []string{"", "#SBATCH -t 60\n", "name,cores,time\na,1,1\n", year(calc.New(), "csuc", 5000).text} {
			got, err := importer.Import(calc.New(), onSite("csuc"), io.MultiReader(strings.NewReader(start), iotest.ErrReader(cause)))
			if !errors.Is(err, cause) || len(got.Scenario.Rows) > 0 {
				t.Errorf("got %d rows and %v", len(got.Scenario.Rows), err)
			}
		}
	}
}

func exported(t *testing.T, c *calc.Calculator, s scenario.Scenario, layout string) string {
	t.Helper()
	text, err := export.File(s, c.Evaluate(s), "csv", export.Options{Layout: layout})
	if err != nil {
		t.Fatalf("%s: %v %v", s.Plain(), err, c.Evaluate(s).Errors)
	}
	return string(text)
}

func TestOurOwnCSVComesBackAsTheSamePlan(t *testing.T) {
	c := calc.New()
	plans := []scenario.Scenario{
		c.Open("site=csuc&title=%3D1%2B1, \"x\"&name=Total&cores=1200&time=20m&memory=123.4560M&runs=0" +
			"&name.2='a&cores.2=2&steps.2=1k&time.2=0.125s&period.2=%2BQ1" +
			"&name.3=Corehours&nodes.3=1&time.3=1.125&partition.3=knl&contingency=2.125&round=50&budget=123.4560&rate.std=1.25"),
		c.Open("site=squid&name=計算&partition=gpu&priority=high&nodes=3&time=1h&period=Q1&seasonal=1.125&nodes.2=1&time.2=1s&fuel=0.9"),
		c.Open("site=roihu&partition=small&cores=4&disk=10G&time=1h&partition.2=scratch&volume.2=1.125&time.2=30d&budget.cpu=5k"),
		c.Open("site=wulver&partition=gpu&gpus=0.125&cores=1&time=1h"),
		c.Open("site=gridpp&type=Total&nodes=1200&slots=8&hs06=14.975&cpus=2&vac=1" +
			"&type.2=-b&nodes.2=1&slots.2=2&hs06.2=10.1234567&cpus.2=1&shares=a:1,b:2&ces=2"),
		c.Open("site=wynton&name=Total&nodes=4&cores=12&pu=1.625&prior=16.3&total-pu=900&total-slots=300&labs=600 250 a, \"b\"%0A300 50 c"),
		c.Open("site=wynton&prior=400"),
		c.Open("site=derecho&partition=main&partition.2=main&partition.3=main&partition.4=main" +
			"&work=20 %2B 30 years&cost=79,000&runs=3 systems × 5 replicas&output=800 × 1.4 GB&scale=1,5" +
			"&cores.2=936&work.2=2,5 ns&speed.2=0.125 ns/day&cores.3=2&time.3=1.125&name.4=Total&cost.4=1,000 core-hours"),
		c.Open("site=any&machine=Ours&partition=gpu&gpus=8&work=300B tokens&parameters=13B&speed=45 TFLOP/s/GPU&partition.2=su&cost.2=5"),
		fromSlurm(t, readFile(t, "testdata/slurm/slurm.conf"), "").With("site", "my-cluster").With("cores", "3").With("time", "1"),
	}
	for _, about := range c.Sites() {
		for _, example := range c.Evaluate(onSite(about.Site)).About.Examples {
			plans = append(plans, c.Open(example.Link))
		}
	}
	for _, s := range plans {
		first := exported(t, c, s, "")
		back := mustImport(t, c, onSite("titan"), first)
		if again := exported(t, c, back.Scenario, ""); again != first || len(back.Warnings) > 0 ||
			len(c.Open(back.Scenario.Link()).Rows) != len(s.Rows) {
			t.Errorf("%q\n%s\ncame back as\n%s", back.Warnings, first, again)
		}
	}
}

func TestOtherLayoutsComeBackWithTheirTotalOrAreRefused(t *testing.T) {
	c := calc.New()
	for _, one := range []struct{ link, layout, refusal string }{
		{"site=titan&nodes=4&steps=100&time=9s&runs=3&name.2=Total&nodes.2=1&time.2=2&contingency=10", "steps", ""},
		{"site=csuc&cores=6&time=2.2&runs=3&memory=12G&cores.2=1&time.2=1", "cores", ""},
		{"site=csuc&partition=mem&cores=6&time=2", "cores", "They agree if the partition is mem"},
		{"site=csuc&partition=mem&cores=6&time=2", "runs", ""},
		{"site=perlmutter&partition=gpu&nodes=3&time=2", "steps", ""},
		{"site=csuc&cores=6&time=2", "steps", "not a whole number"},
		{"site=csuc&cores=6&time=2", "runs", ""},
		{"site=titan&nodes=6&time=2", "sizes", "but the rows come to 1,080"},
	} {
		s := c.Open(one.link)
		back, err := importer.Import(c, s, strings.NewReader(exported(t, c, s, one.layout)))
		if one.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), one.refusal) {
				t.Errorf("%v: got %v", one, err)
			}
			continue
		}
		if err != nil {
			t.Fatalf("%v: %v", one, err)
		}
		want := c.Evaluate(s).Pools[0]
		calctest.Expect(t, c.Evaluate(back.Scenario), "total"+want.Suffix+"="+want.Total.String())
	}
}

func TestOurOwnYAIMComesBack(t *testing.T) {
	c := calc.New()
	r := c.Evaluate(c.Open("site=gridpp&nodes=7&slots=8&hs06=10.25&cpus=2&baseline=8&shares=a:1&capabilities=x$y'z"))
	for _, section := range r.Sections {
		for _, snippet := range section.Snippets {
			if strings.Contains(snippet.Text, "CE_LOGCPU") {
				back := mustImport(t, c, onSite("gridpp"), snippet.Text)
				calctest.Expect(t, c.Evaluate(back.Scenario), "hs06=574 physical-cpus=14 reference-si00=2000")
				if s := back.Scenario; s.Get("capabilities") != "x$y'z" || s.Get("shares") != "a:1" || len(back.Warnings) > 0 {
					t.Errorf("got %s, %q", s.Plain(), back.Warnings)
				}
				return
			}
		}
	}
	t.Fatal("the grid gave no YAIM")
}
