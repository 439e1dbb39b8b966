//go:build interop

package export

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc/chart"
	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/proposal"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// program saves text in a new folder and runs a program on it there. It returns the folder and the output.
func program(t *testing.T, file, text, name string, args ...string) (folder, output string) {
	t.Helper()
	folder = t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder, runIn(t, folder, name, append(args, file)...)
}

func runIn(t *testing.T, folder, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s (docs/exporting.md lists its packages): %v\n%s", name, err, output[max(len(output)-1500, 0):])
	}
	return string(output)
}

// typeset returns the text of the PDF.
func typeset(t *testing.T, latex string) string {
	t.Helper()
	folder, _ := program(t, "request.tex", latex, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape")
	log, err := os.ReadFile(filepath.Join(folder, "request.log"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(log)) {
		if strings.HasPrefix(line, "Overfull ") {
			t.Errorf("something sticks out: %s", line)
		}
	}
	return strings.Join(strings.Fields(runIn(t, folder, "pdftotext", "-raw", "request.pdf", "-")), " ")
}

func TestPdflatexPrintsEveryLayoutsTablesWhole(t *testing.T) {
	s := open(structured)
	for _, l := range layout.All() {
		section, err := proposal.Compose(evaluate(t, s), Options{Layout: l.ID})
		if err != nil {
			t.Fatal(err)
		}
		text := typeset(t, write(t, s, "latex", l.ID))
		wantIn(t, text, "We study ice. It melts.")
		for _, table := range section.Tables() {
			for _, cell := range table.Rows[len(table.Rows)-1].Cells {
				if cell.IsNumber {
					wantIn(t, text, cell.Text)
				}
			}
		}
	}
}

func TestPdflatexDrawsEveryKindOfBlock(t *testing.T) {
	d := everyBlock()
	bars := slices.Repeat([]result.Span{{Label: strings.Repeat("A long name ", 5), First: 240, Last: 240}}, 80)
	d.Blocks = append(d.Blocks, ganttOf(80, bars...))
	wantIn(t, typeset(t, printed(t, printLaTeX, d)), "Spin-up. First. Second. 4 × 50 = 200", "Total 220",
		"When the work runs Q1 Q2 Q3 Q4 Spin-up", "Measured")
}

func TestPdflatexPrintsModelsAndLongPlans(t *testing.T) {
	wantIn(t, typeset(t, write(t, open("site=gridpp"), "latex", "")), "Total power 13,910.1 HS06", "CE_SI00 3,653")
	wantIn(t, typeset(t, write(t, open("site=wynton"), "latex", "")), "member.q slots 2 slots")
	wantIn(t, typeset(t, write(t, longPlan(), "latex", "")), "Run 0 ", "Run 999 ", "We request 638 points")
}

func TestPdflatexFitsEveryColumnOnThePage(t *testing.T) {
	s := open("site=squid&partition=vector&nodes=128&cores=9728&gpus=1024&memory=12345M&time=100000s&runs=1e6&seasonal=0.875"+
		"&nodes.2=1&steps.2=123456789&time.2=0.0000123s").With("name", strings.Repeat("Long name ", 9)).With("period", strings.Repeat("x", 60))
	wantIn(t, typeset(t, write(t, s, "latex", "")), "123,456,789")
}

func TestPdflatexPrintsAwkwardNamesAsText(t *testing.T) {
	latex := write(t, awkwardPlan().With("name.2", "<b> Ame\u0301lie 们").With("title", "日本 <script>"), "latex", "")
	wantIn(t, typeset(t, latex), "=1+1", "<b> Amélie [U+4EEC]", "a|b", `\input{x}`, "two lines", "Anàlisi", "分子動力学", "日本",
		"[3pt] *a* _b_", "$ % & # ^ ~", "¥ × α", "a--b", "[U+1F642]")
	withoutFonts := strings.ReplaceAll(latex, "{CJKutf8.sty}", "{not-installed.sty}")
	wantIn(t, typeset(t, withoutFonts), "[U+5206][U+5B50]")
}

func TestPdflatexTakesAnyCharacter(t *testing.T) {
	s := scenario.Parse("site=csuc")
	for _, block := range [][2]rune{
		{0, 0x500}, {0x1E00, 0x2300}, {0x3000, 0x3100}, {0x4E00, 0x4E40}, {0x9F80, 0xA000}, {0xFB00, 0xFB20}, {0xFEE0, 0x10020},
	} {
		for first := block[0]; first < block[1]; first += 32 {
			name := ""
			for r := first; r < first+32; r++ {
				name += string(r) + " "
			}
			s.Rows = append(s.Rows, scenario.NewFields(map[string]string{"name": name, "cores": "1", "time": "1"}))
		}
	}
	wantIn(t, typeset(t, write(t, s, "latex", "")), "Total "+strconv.Itoa(len(s.Rows)))
}

// inLibreOffice opens a file in LibreOffice, with formulas on, and returns the sheet as XML.
func inLibreOffice(t *testing.T, file, text, filter string) string {
	t.Helper()
	folder, _ := program(t, file, text, "soffice", "-env:UserInstallation=file://"+t.TempDir(), "--headless",
		"--infilter="+filter, "--convert-to", "fods")
	sheet, err := os.ReadFile(filepath.Join(folder, "request.fods"))
	if err != nil {
		t.Fatal(err)
	}
	return string(sheet)
}

func TestLibreOfficeFindsTheTotalAsANumberAndNoFormula(t *testing.T) {
	s := awkwardPlan().With("runs", "3000")
	for _, c := range []struct{ format, file, filter, label string }{
		{"csv", "request.csv", "CSV:44/59,34,76,1,,1033", ">Request<"},
		{"html", "request.html", "calc_HTML_WebQuery", ">Request (rounded up)<"},
	} {
		sheet := inLibreOffice(t, c.file, write(t, s.With("time", "1h").With("round", "500"), c.format, ""), c.filter)
		if strings.Contains(sheet, "table:formula") {
			t.Errorf("%s: a name became a formula", c.format)
		}
		_, lastLine, _ := strings.Cut(sheet, c.label)
		lastLine, _, _ = strings.Cut(lastLine, "</table:table-row>")
		wantIn(t, lastLine, `office:value-type="float" office:value="3500"`)
		wantIn(t, sheet, "=1+1<", ">分子動力学<", ">Anàlisi<", ">&lt;b&gt;<")
		if c.format == "csv" {
			// (3,000 + 16/3) × 1.1, as the page rounds it.
			wantIn(t, sheet, `office:value-type="float" office:value="3305.87"`)
		}
	}
}

func TestPandocFindsAWritersMarkdownToBeText(t *testing.T) {
	for _, text := range append(awkwardNames()[:13], "1. One", "- item", "a) b", "===", "> q", "# h", "![a](b)", ": d") {
		text = document.OneLine(text)
		_, page := program(t, "a.md", printed(t, printMarkdown, saying(text)), "pandoc", "--from=gfm", "--wrap=none")
		names, said := elements(t, page)
		if got := strings.Join(names, " "); got != "br em h2 h3 p table tbody td th thead tr" || strings.Count(said, text) != 9 {
			t.Errorf("%q is read as\n%s", text, page)
		}
	}
}

func TestNoChartIsClippedAtItsEdges(t *testing.T) {
	for i, c := range awkwardCharts() {
		_, data := program(t, "chart.svg", string(chart.SVG(c)), "rsvg-convert", "--width=330", "--background-color=white")
		picture, err := png.Decode(bytes.NewReader([]byte(data)))
		if err != nil {
			t.Fatal(err)
		}
		for y, box := 0, picture.Bounds(); y < box.Dy(); y++ {
			left, _, _, _ := picture.At(0, y).RGBA()
			right, _, _, _ := picture.At(box.Dx()-1, y).RGBA()
			if min(left, right) < 0xC000 {
				t.Errorf("chart %d has ink on its edge at y = %d", i, y)
				break
			}
		}
	}
}

func TestAShellReadsTheYAIMBackAsText(t *testing.T) {
	const typed = "$HOME `false` $(false) \"a' b\\"
	for _, section := range evaluate(t, open("site=gridpp").With("capabilities", typed)).Sections {
		if section.ID == "yaim" {
			_, got := program(t, "site-info.def", section.Snippets[0].Text+`printf %s "$CE_SI00 $CE_CAPABILITY"`, "sh", "-e")
			wantIn(t, got, "3653 CPUScalingReferenceSI00=2500 Share=atlas:63 Share=lhcb:25 "+typed)
			return
		}
	}
	t.Fatal("no YAIM")
}

func TestTheCSVReadsBackAfterLibreOfficeHasSavedIt(t *testing.T) {
	s := open(request + "&budget=1,000,000&name=%3D1%2B1")
	folder, _ := program(t, "request.csv", write(t, s, "csv", ""), "soffice", "-env:UserInstallation=file://"+t.TempDir(), "--headless",
		"--infilter=CSV:44,34,76,1,,1033", "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "--outdir", "saved")
	saved, err := os.ReadFile(filepath.Join(folder, "saved", "request.csv"))
	if err != nil {
		t.Fatal(err)
	}
	checkReadsBack(t, s, string(saved))
}
