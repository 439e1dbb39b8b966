package export

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

func rowOf(kind document.RowKind, cells string) document.Row {
	row := document.Row{Kind: kind}
	for text := range strings.SplitSeq(cells, ";") {
		row.Cells = append(row.Cells, document.Cell{Text: text})
	}
	return row
}

func paragraphOf(runs ...document.Run) document.Paragraph { return document.Paragraph{Runs: runs} }

func ganttOf(quarters int, bars ...result.Span) document.Gantt {
	g := result.Gantt{Title: "When the work runs", Bars: bars}
	for i := range quarters {
		g.Periods = append(g.Periods, result.Span{Label: "Q" + strconv.Itoa(i+1), First: 3*i + 1, Last: 3*i + 3})
	}
	return document.Gantt{Gantt: g}
}

const planAddress = "https://example.org/calc/#site=csuc&name=(a)"

// everyBlock is a document with each kind of block, run and row.
func everyBlock() document.Document {
	points := []result.Point{{X: exact.Int(1), Y: exact.Int(1)}, {X: exact.Int(8), Y: exact.Int(600)}}
	return document.Document{
		Title:   "Ice",
		Lacking: []document.Lack{{Key: "why.2", Message: "Say what Post is for."}},
		Blocks: []document.Block{
			paragraphOf(document.Run{Key: "intro", Prompt: "Introduction"}),
			document.Heading{Level: 1, Text: "Climate"},
			paragraphOf(document.Run{Text: "Spin-up. ", Strong: true},
				document.Run{Text: "First.\r\n\r\nSecond.", Key: "why", Prompt: "Reason"},
				document.Run{Text: "\n4 × 50 = "}, document.Run{Text: "200", Key: "runs"}),
			document.Heading{Level: 1, Text: "Summary"},
			document.Table{
				Title: "Hours", Notes: []string{"Rounded."},
				Columns: []document.Column{{Title: "Name"}, {Title: "Code"}, {Title: "Charge", Numeric: true}},
				Rows: []document.Row{
					rowOf(document.Group, "Climate;;"), rowOf(document.Item, "Spin-up;CESM;200"),
					rowOf(document.Subtotal, "Subtotal;;200"), rowOf(document.Total, "Total;;220"),
				},
			},
			ganttOf(4, result.Span{Label: "Spin-up", First: 2, Last: 7}),
			document.Chart{Chart: result.Chart{Title: "Scaling", Series: []result.Series{
				{Name: "Measured", Points: points}, {Name: "Ideal", Reference: true, Points: points},
			}}},
			document.Heading{Level: 1, Text: "Working"},
			paragraphOf(document.Run{Text: "See "}, document.Run{Text: planAddress, URL: planAddress}),
		},
	}
}

// saying has one text in every place where a user's can stand.
func saying(text string) document.Document {
	return document.Document{Title: text, Blocks: []document.Block{
		document.Heading{Level: 1, Text: text},
		paragraphOf(document.Run{Text: text + "\n" + text + "\n\n" + text, URL: "javascript:alert(1)"}),
		document.Table{Title: text, Notes: []string{text}, Columns: []document.Column{{Title: text}},
			Rows: []document.Row{{Cells: []document.Cell{{Text: text}}}}},
	}}
}

func printed(t *testing.T, printer func(document.Document) ([]byte, error), d document.Document) string {
	t.Helper()
	data, err := printer(d)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, strings.ToValidUTF8(text, ""))
		}
	}
}

// elements parses markup, and returns the names of its elements and its text.
func elements(t *testing.T, markup string) (names []string, text string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(strings.Replace(markup, `"utf-8">`, `"utf-8"/>`, 1)))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			slices.Sort(names)
			return slices.Compact(names), text
		}
		switch token := token.(type) {
		case xml.StartElement:
			names = append(names, token.Name.Local)
		case xml.CharData:
			text += string(token)
		case nil:
			t.Fatalf("%v in:\n%s", err, markup)
		}
	}
}

// parts unzips a Word file or a workbook, and checks that each part is well-formed.
func parts(t *testing.T, file string) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, f := range archive.File {
		r, err := f.Open()
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(r)
		if err != nil {
			t.Fatal(err)
		}
		if all[f.Name] = string(content); strings.HasSuffix(f.Name, ".xlsx") {
			parts(t, string(content))
		} else {
			elements(t, string(content))
		}
	}
	return all
}

func TestTextAndMarkdownPrintTheTree(t *testing.T) {
	for got, want := range map[string]string{
		printed(t, printText, everyBlock()): "Ice\n\nClimate\n\nSpin-up. First.\n\nSecond.\n4 × 50 = 200\n\nSummary\n\n" +
			"Hours\nName\tCode\tCharge\nClimate\t\t\nSpin-up\tCESM\t200\nSubtotal\t\t200\nTotal\t\t220\n\nRounded.\n\n" +
			"Working\n\nSee " + planAddress + "\n",
		Prose(everyBlock()): "Climate\n\nSpin-up. First.\n\nSecond.\n4 × 50 = 200\n\nWorking\n\nSee " + planAddress + "\n",
		printed(t, printMarkdown, everyBlock()): "## Ice\n\n### Climate\n\n**Spin-up.** First.\n\n" +
			"Second.  \n4 × 50 = 200\n\n### Summary\n\n*Hours*\n\n| Name | Code | Charge |\n| :--- | :--- | ---: |\n" +
			"| **Climate** |  |  |\n| Spin-up | CESM | 200 |\n| Subtotal |  | 200 |\n| **Total** |  | **220** |\n\n" +
			"Rounded.\n\n### Working\n\n" +
			"See [https://example.org/calc/](https://example.org/calc/#site=csuc&name=%28a%29)\n",
	} {
		if got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestHTMLAndLaTeXPrintTheTree(t *testing.T) {
	page, latex := printed(t, printHTML, everyBlock()), printed(t, printLaTeX, everyBlock())
	wantIn(t, page, "<h3>Climate</h3>\n<p><strong>Spin-up.</strong> First.</p>\n<p>Second.<br/>\n4 × 50 = 200</p>",
		`<td colspan="2" align="left"><strong>Total</strong></td>`, `alt="When the work runs, in months. Spin-up: 2–7."`)
	wantIn(t, latex, "\\subsection*{Climate}\n\n\\textbf{Spin-up.} First.\n\nSecond.\\newline\n4 $\\times$ 50 = 200\n\n",
		// Months 2 to 7 of 12, on 0.64 of the line.
		`\hspace{0.0533\linewidth}\rule[-0.20ex]{0.3200\linewidth}`)
	_, pasted := Clipboard(everyBlock())
	if strings.Contains(pasted, "<img") || !strings.Contains(pasted, "<table") || strings.Contains(page+latex, "Say what") {
		t.Error(pasted, page, latex)
	}
}

func TestWordPrintsTheTree(t *testing.T) {
	all := parts(t, printed(t, printWord, everyBlock()))
	body := all["word/document.xml"]
	_, text := elements(t, strings.NewReplacer("</w:p>", "¶</w:p>", "<w:br/>", "/").Replace(body))
	wantIn(t, text, "Ice¶Climate¶Spin-up. First.¶Second./4 × 50 = 200¶Summary¶Hours¶Name¶Code¶Charge¶"+
		"Climate¶Spin-up¶CESM¶200¶Subtotal¶200¶Total¶220¶Rounded.¶", "See https://example.org/calc/¶")
	wantIn(t, all["word/_rels/document.xml.rels"], html.EscapeString(planAddress))
	if charts := strings.Count(body, "<c:chart "); charts != 1 || strings.Contains(text, "Say what") {
		t.Errorf("%d charts in %s", charts, text)
	}
}

// ganttRows gives a character for each column of each row of a Word table: # where it is shaded.
func ganttRows(t *testing.T, g document.Gantt) (rows []string) {
	t.Helper()
	body := parts(t, printed(t, printWord, document.Document{Blocks: []document.Block{g}}))["word/document.xml"]
	for _, row := range strings.Split(body, "<w:tr>")[1:] {
		line := ""
		for _, cell := range strings.Split(row, "<w:tc>")[1:] {
			span := 1
			if match := regexp.MustCompile(`gridSpan w:val="(\d+)"`).FindStringSubmatch(cell); match != nil {
				span, _ = strconv.Atoi(match[1])
			}
			line += strings.Repeat(map[bool]string{false: ".", true: "#"}[strings.Contains(cell, "<w:shd")], span)
		}
		if rows = append(rows, line); len(line) != strings.Count(body, "<w:gridCol") || len(line) > 63 {
			t.Errorf("Word would refuse a row of %d columns", len(line))
		}
	}
	return rows
}

func TestWordShadesTheMonthsOfABar(t *testing.T) {
	got := ganttRows(t, ganttOf(4, result.Span{First: 2, Last: 7}, result.Span{First: 12, Last: 12}))
	if want := []string{"..............", "...######.....", ".............#"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for quarters := 1; quarters <= 80; quarters++ {
		last := result.Span{First: 3 * quarters, Last: 3 * quarters}
		if row := ganttRows(t, ganttOf(quarters, last))[1]; strings.Index(row, "#") != len(row)-1 {
			t.Errorf("the last month of %d quarters is drawn as %s", quarters, row)
		}
	}
}

func TestAUsersTextStaysText(t *testing.T) {
	for text, want := range map[string][4]string{ // text, Markdown, LaTeX and HTML
		"=1+1":       {"'=1+1", "&#61;1+1", "=1+1", "&#8288;=1+1"},
		"- a--b":     {"'- a--b", "&#45; a--b", "- a-{}-b", "&#8288;- a--b"},
		"12. <b>":    {"12. <b>", `12\. &lt;b&gt;`, `12. \textless{}b\textgreater{}`, "12. &lt;b&gt;"},
		`"x";=1`:     {`"""x"";'=1"`, `"x";=1`, `{\ttfamily\char34}x{\ttfamily\char34};=1`, "&#34;x&#34;;=1"},
		`\input{x}`:  {`\input{x}`, "&#92;input&#123;x&#125;", `\textbackslash{}input\{x\}`, `\input{x}`},
		"# [a]|*b*":  {"# [a]|*b*", `\# \[a\]\|\*b\*`, `\# {[}a]\textbar{}{*}b{*}`, "# [a]|*b*"},
		"a_b#c $%":   {"a_b#c $%", "a_b#c &#36;%", `a\_b\#c \$\%`, "a_b#c $%"},
		"分🙂\a\u202e": {"分🙂", "分🙂", `\Japanese{分}{5206}\Glyph{🙂}{1F642}`, "分🙂"},
	} {
		d := saying(text)
		for i, file := range []string{
			printed(t, printText, d), printed(t, printMarkdown, d), printed(t, printLaTeX, d), printed(t, printHTML, d),
		} {
			// The paragraph's three lines, and the note.
			if strings.Count(file, want[i]) < 4 || strings.Contains(file, "javascript") {
				t.Errorf("%q is not %q in:\n%s", text, want[i], file)
			}
			if strings.ContainsFunc(file, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) }) {
				t.Errorf("a control character in %q", file)
			}
		}
		names, _ := elements(t, printed(t, printHTML, d))
		if got := strings.Join(names, " "); got != "body br h2 h3 head html i meta p small table tbody td th thead title tr" {
			t.Errorf("%q gives the elements %s", text, got)
		}
		_, inWord := elements(t, parts(t, printed(t, printWord, d))["word/document.xml"])
		if strings.Count(inWord, document.OneLine(text)) != 9 {
			t.Errorf("%q is in Word as %q", text, inWord)
		}
	}
}

func TestAWideTableIsSplitWithItsNamesInEachPart(t *testing.T) {
	wide := document.Table{Title: "Hours", Notes: []string{"Rounded."}, Columns: []document.Column{{Title: "Name"}}}
	for j := range 12 {
		wide.Columns = append(wide.Columns, document.Column{Title: strconv.Itoa(j), Numeric: true})
	}
	wide.Rows = []document.Row{
		rowOf(document.Group, "Ice"+strings.Repeat(";", 12)),
		rowOf(document.Item, "Run"+strings.Repeat(";123,456,789", 12)),
		rowOf(document.Total, "Total"+strings.Repeat(";", 12)+"5"),
	}
	text := printed(t, printText, OnPaper(document.Document{Blocks: []document.Block{wide}}))
	rows := "\nIce\t\t\t\t\t\t\nRun" + strings.Repeat("\t123,456,789", 6) + "\n"
	want := "Hours\nName\t0\t1\t2\t3\t4\t5" + rows + "\nHours (continued)\nName\t6\t7\t8\t9\t10\t11" + rows +
		"Total\t\t\t\t\t\t5\n\nRounded.\n"
	if text != want {
		t.Errorf("got:\n%s\nwant:\n%s", text, want)
	}
}

func TestWordsChartMarksNoHalfNodes(t *testing.T) {
	s := open("site=any&cores=4&time=1h&timings=1 9h%0A2 5h%0A4 3h")
	var all string
	for _, part := range parts(t, write(t, s, "docx", "")) {
		all += part
	}
	wantIn(t, all, `<c:majorUnit val="1"/>`)
}
