package importer_test

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/export"
	"github.com/corehours/corehours/calc/importer"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
)

func TestThePreviewIsTheFilesOwnGrid(t *testing.T) {
	empty := strings.Repeat(";", 16000)
	text := "Antrag\nName;;Cores;Time (min);Stück" + empty + "\nA;;4;90;10" + empty + "\nTotal;;;;10\n"
	got, err := importWith(calc.New(), onSite("csuc"), strings.NewReader(text), preview.Answers{})
	if err == nil {
		t.Fatal("a column of numbers was dropped unasked")
	}
	var columns []string
	for _, c := range got.File.Columns {
		columns = append(columns, fmt.Sprint(c.Index, c.Heading, "=", c.Key, c.Unit))
	}
	rows := []preview.Row{
		{Line: 3, Cells: []string{"A", "4", "90", "10"}, Counted: true},
		{Line: 4, Cells: []string{"Total", "", "", "10"}, Note: "Totals"},
	}
	if !slices.Equal(columns, []string{"0Name=name", "2Cores=cores", "3Time (min)=timemin", "4Stück="}) ||
		!reflect.DeepEqual(got.File.Rows, rows) {
		t.Errorf("got %q and %v", columns, got.File.Rows)
	}
	if q := got.File.Questions; len(q) != 1 || q[0].Line != 2 || q[0].Column != 4 || !q[0].Blocks {
		t.Errorf("got the questions %v", q)
	}
}

func TestLongEveryOptionSettlesItsQuestion(t *testing.T) {
	c, asked := calc.New(), 0
	for _, cells := range readTable(t, "testdata/tables.tsv", 4) {
		into, answers := answersIn(cells[0])
		first, _ := importWith(c, into, strings.NewReader(cells[1]), answers)
		for _, question := range first.File.Questions {
			for _, option := range question.Options {
				asked++
				again, _ := importWith(c, into, strings.NewReader(cells[1]), answers.With(option.Answers))
				if slices.ContainsFunc(again.File.Questions, func(q preview.Question) bool { return q.Error() == question.Error() }) {
					t.Errorf("%q does not settle %q in\n%s", option.Label, question.Message, cells[1])
				}
			}
		}
	}
	if asked < 50 {
		t.Errorf("only %d options were tried", asked)
	}
}

func TestAFileThatIsNotUnicodeIsAskedAbout(t *testing.T) {
	const shiftJIS = "\x96\xbc\x91\x4f,Nodes,Hours,\x89\xf1\x90\x94\n\x8c\x76\x8e\x5a,10,3,2\n" // 名前, 回数 and 計算
	c := calc.New()
	if _, err := importWith(c, onSite("squid"), strings.NewReader(shiftJIS), nil); !strings.Contains(fmt.Sprint(err),
		"not in UTF-8, as line 1") {
		t.Errorf("got %v", err)
	}
	for encoding, text := range map[string]string{"shift_jis": shiftJIS, "utf-16le": wide("名前,Nodes,Hours,回数\n計算,10,3,2", 1)} {
		got, err := importWith(c, onSite("squid"), strings.NewReader(text), preview.Answers{preview.Encoding: encoding})
		if s := got.Scenario; err != nil || s.Get("name") != "計算" || s.Get("runs") != "2" || len(got.File.Questions) > 0 {
			t.Errorf("%s: got %s, %v, %v", encoding, s.Plain(), got.File.Questions, err)
		}
	}
	for encoding, want := range map[string]string{"utf-8": "cannot be read as utf-8", "klingon": "is not an encoding"} {
		got, err := importWith(c, onSite("squid"), strings.NewReader(shiftJIS), preview.Answers{preview.Encoding: encoding})
		if said := fmt.Sprint(err, got.File.Questions); !strings.Contains(said, want) {
			t.Errorf("%s: got %s", encoding, said)
		}
	}
	late := "Name,Cores,Hours\n" + strings.Repeat("A long name with no accent,1,1\n", 900)
	for _, last := range []string{"Anàlisi,1,1", "An\xe0lisi,1,1"} {
		if got := mustImport(t, c, onSite("csuc"), late+last).Scenario.Get("name.901"); got != "Anàlisi" {
			t.Errorf("a late accent gave %q", got)
		}
	}
}

func TestTheFirstCSVExportsOpenWhole(t *testing.T) {
	c := calc.New()
	for file, want := range map[string]struct{ figures, key, text string }{
		"plan-v1.csv": {"total=2875.28981484375", "title", `=Plan, "2027"`},
		"ways-v1.csv": {"total.cpu=63800 total.gpu=660 storage=1.02", "runs.2", "2 cases × 3 members"},
		"grid-v1.csv": {"hs06=143780 vac-hs06=143760", "shares", "atlas:60,lhcb:30"},
	} {
		got := mustImport(t, c, onSite("titan"), readFile(t, "testdata/frozen/"+file))
		calctest.Expect(t, c.Evaluate(got.Scenario), want.figures)
		if !got.Whole || len(got.Warnings) > 0 || got.Scenario.Get(want.key) != want.text {
			t.Errorf("%s gave %s and %q", file, got.Scenario.Plain(), got.Warnings)
		}
	}
}

func TestOurSectionComesBackWithItsTotals(t *testing.T) {
	c := calc.New()
	for _, link := range []string{
		"site=csuc&name=a | *b* %26 c_1&partition=mem&cores=1200&time=2.5&runs=1000" +
			"&name.2=Total&cores.2=2&time.2=20m&contingency=10",
		"site=squid&name=計算 é&partition=gpu&nodes=3&time=8760h&period=Q1",
		"site=perlmutter&nodes=3&time=2&period=Q1&partition.2=gpu&nodes.2=1&time.2=1&runs.2=7&period.2=Q2" +
			"&contingency=10&timings=1 10%0A2 6",
		"site=derecho&name=Hist&group=Ice&work=50 years&cost=79,000&runs=4&output=3 GB&months=1-6" +
			"&name.2=MD&group.2=Ice&cores.2=128&work.2=500 ns&speed.2=80 ns/day&contingency=10" +
			"&name.3=Fit&on.3=lumi&partition.3=small-g&gpus.3=3&time.3=7&contingency.gpu@lumi=25" +
			"&name.4=Plots&on.4=any:Ours&cost.4=10,000",
		"site=derecho&name=A&work=50 years&cost=79,000&runs=4&name.2=B&work.2=20 years&cost.2=3000&layout=ncar",
		"site=titan&name=Equilibration of every system&group=Membranes&code=LAMMPS&problem=10 million atoms" +
			"&nodes=4000&steps=1000&time=9s&runs=3&name.2=Production&group.2=Pores&nodes.2=100&time.2=2&runs.2=30&layout=gcs",
		// These columns are too many for a page, so LaTeX continues them in further tables.
		"site=csuc&name=Equilibration of all the membrane systems&period=First quarter&partition=std-fat" +
			"&cores=48&memory=300G&steps=100000&time=0.5s&runs=1000&scale=1.5&contingency=10" +
			"&name.2=Production of everything&period.2=Second quarter&cores.2=24&time.2=20&runs.2=3000" +
			"&columns=name,period,partition,cores,memory,steps,step-time,time,runs,scale,per-run," +
			"core-hours,node-hours,charge",
		"site=gridpp&type=A&nodes=1200&slots=8&hs06=14.975&cpus=2",
	} {
		s := c.Open(link)
		want := c.Evaluate(s)
		for _, format := range []string{"markdown", "text", "html", "latex", "latex-table"} {
			text, err := export.File(s, want, format, export.Options{})
			if err != nil {
				t.Fatal(err)
			}
			back := mustImport(t, c, onSite(s.Get("site")), string(text))
			got := c.Evaluate(back.Scenario)
			same := slices.EqualFunc(got.Pools, want.Pools, func(a, b result.Pool) bool {
				return a.ID == b.ID && a.Total.Equal(b.Total)
			})
			if !same || want.Pools == nil && !got.Headlines[0].Value.Equal(want.Headlines[0].Value) ||
				len(back.Warnings) > 0 || s.Get("name") != "" && back.Scenario.Get("name") != s.Get("name") {
				t.Errorf("%s of %s\ncame back as %s with %q", format, link, back.Scenario.Plain(), back.Warnings)
			}
		}
	}
}

func TestAColumnOfWordsGoesToItsKey(t *testing.T) {
	const text = "Phase,Project,Code,Purpose,Problem size,Core-hours\nSpin-up,Ice,CESM 2,Reach {balance},1°,50\n"
	got := mustImport(t, calc.New(), onSite("derecho"), text).Scenario
	for key, want := range map[string]string{
		"name": "Spin-up", "group": "Ice", "code": "CESM 2", "why": "Reach (balance)", "problem": "1°", "period": "",
	} {
		if got.Get(key) != want {
			t.Errorf("%s is %q, want %q", key, got.Get(key), want)
		}
	}
}

func TestARefusalNamesTheLimitOfLinesAboveTheHeader(t *testing.T) {
	const table = "Name,Cores,Hours\nA,1,1\n"
	mustImport(t, calc.New(), onSite("csuc"), strings.Repeat("A note\n", 60)+table)
	_, err := importer.Import(calc.New(), onSite("csuc"), strings.NewReader(strings.Repeat("A note\n", 61)+table))
	if !strings.Contains(fmt.Sprint(err), "has 61 lines above it, and the limit is 60") {
		t.Errorf("got %v", err)
	}
}

func TestALaterTableHasColumnsOfItsOwnInThePreview(t *testing.T) {
	const text = "Name,Cores,Hours\nA,2,1\n\nName,Dauer,Cores\nB,3,4\n"
	c, answers := calc.New(), preview.Answers{preview.RowKey(4): preview.Keep, preview.ColumnKey(4): "time"}
	got, err := importWith(c, onSite("csuc"), strings.NewReader(text), answers)
	if err != nil {
		t.Fatal(err)
	}
	calctest.Expect(t, c.Evaluate(got.Scenario), "total=14")
	rows := []preview.Row{
		{Line: 2, Cells: []string{"A", "2", "1", "", "", ""}, Counted: true},
		{Line: 4, Cells: []string{"", "", "", "Name", "Dauer", "Cores"}, Counted: true},
		{Line: 5, Cells: []string{"", "", "", "B", "3", "4"}, Counted: true},
	}
	if !reflect.DeepEqual(got.File.Rows, rows) {
		t.Errorf("got %v", got.File.Rows)
	}
}

func TestALinkThatAMailProgramWrappedOpensWhole(t *testing.T) {
	c := calc.New()
	s := c.Open("site=titan&title=Next year, perhaps&nodes=4&time=1h&contingency=10")
	link := "https://example.org/#" + s.Link()
	got := mustImport(t, c, onSite("csuc"), "Hello,\n\n> "+link[:60]+"\n> "+link[60:]+"\n> Thanks\n")
	if !got.Whole || !got.Scenario.Equal(s) {
		t.Errorf("got %s", got.Scenario.Plain())
	}
}

// tableWriters lay cells out in each kind of text that is read.
func tableWriters() map[string]func(rows [][]string) string {
	joined := func(before, between, after string, escape func(string) string) func([][]string) string {
		return func(rows [][]string) (text string) {
			for _, row := range rows {
				cells := make([]string, len(row))
				for i, cell := range row {
					cells[i] = escape(cell)
				}
				text += before + strings.Join(cells, between) + after
			}
			return text
		}
	}
	quoted := func(cell string) string {
		if strings.ContainsAny(cell, `,;"`) {
			return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		return cell
	}
	return map[string]func([][]string) string{
		"commas": joined("", ",", "\r\n", quoted), "semicolons": joined("", ";", "\n", quoted), "tabs": joined("", "\t", "\n", quoted),
		"Markdown": joined("| ", " | ", " |\n", strings.NewReplacer("|", `\|`).Replace),
		"LaTeX":    joined("", " & ", " \\\\\n", strings.NewReplacer("&", `\&`, "%", `\%`, "#", `\#`).Replace),
		"left":     joined("", "", "\n", func(cell string) string { return fmt.Sprintf("%-20s", cell) }),
		"right":    joined("", "", "\n", func(cell string) string { return fmt.Sprintf("%20s", cell) }),
	}
}

// randomTable gives the cells of a plan on CSUC's default partition, where a node has 48 cores, and what the plan costs.
func randomTable(t *rapid.T) (rows [][]string, total exact.Num) {
	names := rapid.SampledFrom([]string{"A", "", "Mean flow", "Mean", "Total energy", "All", "Sum rule", "Average", "2027", "1", "Name",
		"a, b; c", `5" disk`, "x | y", "R&D 5%", "#1", "Anàlisi", "Contingency", "Corehours", "Request", "Figure", "-"})
	mark := rapid.SampledFrom([]string{".", ","}).Draw(t, "mark")
	write := func(name string, numbers [4]exact.Num) {
		row := []string{name}
		for _, n := range numbers {
			row = append(row, strings.TrimSuffix(" "+strings.Replace(n.String(), ".", mark, 1), " 0"))
			row[len(row)-1] = strings.TrimSpace(row[len(row)-1])
		}
		rows = append(rows, row)
	}
	rows = [][]string{{"Name", "Nodes", "Cores", "Hours", rapid.SampledFrom([]string{"Runs", "Count"}).Draw(t, "runs")}}
	var overall, block [4]exact.Num
	writeTotal := func(sums [4]exact.Num) {
		if rapid.Bool().Draw(t, "only runs") {
			sums = [4]exact.Num{3: sums[3]}
		}
		write(rapid.SampledFrom([]string{"Total", "Subtotal", "", "Yhteensä", "Total 2027", "TOTAL:"}).Draw(t, "label"), sums)
		block = [4]exact.Num{}
	}
	count, since := rapid.IntRange(2, 7).Draw(t, "rows"), 0
	for i := range count {
		size := rapid.Int64Range(1, 4).Draw(t, "size")
		job := [4]exact.Num{{}, exact.Int(size), exact.Frac(rapid.Int64Range(1, 24).Draw(t, "eighths"), 8), exact.Int(int64(i + 1))}
		if rapid.Bool().Draw(t, "whole nodes") {
			job[0], job[1], size = job[1], job[0], size*48
		}
		write(names.Draw(t, "name"), job)
		total, since = total.Add(exact.Int(size).Mul(job[2]).Mul(job[3])), since+1
		for j, n := range job {
			overall[j], block[j] = overall[j].Add(n), block[j].Add(n)
		}
		if since > 1 && rapid.IntRange(0, 3).Draw(t, "subtotal") == 0 {
			writeTotal(block)
			since = 0
		}
		if rapid.IntRange(0, 5).Draw(t, "gap") == 0 {
			rows = append(rows, make([]string, 5))
		}
	}
	if rapid.Bool().Draw(t, "total") {
		writeTotal(overall)
	}
	return rows, total
}

func TestARandomPlanGivesItsTotalOrAQuestion(t *testing.T) {
	c, writers, plain, all := calc.New(), tableWriters(), 0, 0
	rapid.Check(t, func(t *rapid.T) {
		rows, total := randomTable(t)
		for name, write := range writers {
			text := write(rows)
			got, err := importWith(c, onSite("csuc"), strings.NewReader(text), preview.Answers{})
			all++
			if err != nil && !slices.ContainsFunc(got.File.Questions, func(q preview.Question) bool { return len(q.Options) > 1 }) {
				t.Fatalf("%s: %v\n%s", name, err, text)
			}
			if len(got.File.Questions) > 0 {
				continue
			}
			plain++
			if figure, _ := c.Evaluate(got.Scenario).Figure("total"); !figure.Value.Equal(total) {
				t.Fatalf("%s: got %s for %s with no question\n%s", name, figure.Value, total, text)
			}
		}
	})
	if plain*10 < all {
		t.Errorf("only %d of %d tables were read with no question", plain, all)
	}
}

func BenchmarkImportTable(b *testing.B) {
	for _, subtotals := range []bool{false, true} {
		text := "Name,Cores,Hours,Runs,Total\n"
		for i := range 1000 {
			text += fmt.Sprintf("Job %d,%d,2,3,%d\n", i, 1+i%40, 6*(1+i%40))
			if subtotals {
				text += fmt.Sprintf("Subtotal,,,,%d\n", 6*(1+i%40))
			}
		}
		b.Run("subtotals="+strconv.FormatBool(subtotals), func(b *testing.B) {
			for b.Loop() {
				mustImport(b, calc.New(), onSite("csuc"), text)
			}
		})
	}
}

// BenchmarkImportWideTable is a sheet of data, pasted by mistake.
func BenchmarkImportWideTable(b *testing.B) {
	var text strings.Builder
	text.WriteString("Cores,Hours" + strings.Repeat(",Reading", 97))
	for row := range 900 {
		text.WriteString("\n1")
		for column := range 98 {
			text.WriteString("," + strconv.Itoa(1+row*column%7))
		}
	}
	for b.Loop() {
		if _, err := importWith(calc.New(), onSite("csuc"), strings.NewReader(text.String()), nil); err == nil {
			b.Fatal("columns of numbers were dropped unasked")
		}
	}
}
