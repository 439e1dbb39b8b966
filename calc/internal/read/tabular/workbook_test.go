package tabular

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// packed makes a workbook of sheets, each given as what its worksheet element holds.
// Style 1 has the format given. A sheet that starts with a space is hidden.
func packed(t testing.TB, format, shared string, sheets ...string) []byte {
	const (
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		links     = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	)
	id, builtIn := strings.CutPrefix(format, "id ")
	if !builtIn {
		id = "164"
	}
	parts := map[string]string{
		"_rels/.rels": links + `<Relationship Id="r" Type="` + relations +
			`/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/sharedStrings.xml": `<sst count="99999999999"` + main + `>` + shared + `</sst>`,
		"xl/styles.xml": `<styleSheet` + main + `><numFmts><numFmt numFmtId="164" formatCode="` + html.EscapeString(format) +
			`"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="` + id + `"/></cellXfs></styleSheet>`,
	}
	var names, targets string
	for i, sheet := range sheets {
		state := map[bool]string{true: "hidden", false: "visible"}[strings.HasPrefix(sheet, " ")]
		names += fmt.Sprintf(`<sheet name="Year %d" sheetId="%[1]d" state="%s" r:id="r%[1]d"/>`, i+1, state)
		targets += fmt.Sprintf(`<Relationship Id="r%d" Target="worksheets/sheet%[1]d.xml"/>`, i+1)
		parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)] = "<worksheet" + main + ">" + sheet + "</worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook` + main + ` xmlns:r="` + relations + `"><sheets>` + names + `</sheets></workbook>`
	parts["xl/_rels/workbook.xml.rels"] = links + targets + "</Relationships>"
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// rows writes rows of numbers, with no addresses. A _ is an empty cell.
func rows(lines ...string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString("<row>")
		for cell := range strings.FieldsSeq(line) {
			b.WriteString("<c><v>" + strings.Trim(cell, "_") + "</v></c>")
		}
		b.WriteString("</row>")
	}
	return "<sheetData>" + b.String() + "</sheetData>"
}

// shown gives the first sheet's cells, or the refusal.
func shown(file []byte) string {
	sheets, err := ReadWorkbook(bytes.NewReader(file))
	if err == nil {
		err = sheets[0].Err
	}
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, r := range sheets[0].Records {
		lines = append(lines, strings.Join(r.Cells, "|"))
	}
	return strings.Join(lines, "\n")
}

func oneCell(cell string) string {
	return `<sheetData><row r="3"><c r="A3" ` + cell + `</c></row></sheetData>`
}

func TestANumberKeepsItsFormatsWordsAndAllItsDigits(t *testing.T) {
	const scaled = `[>=1000000]0.0,,"M";[>=1000]0.0,"k";0`
	for _, c := range [][3]string{
		{"id 9", "0.1", "10%"}, {"id 10", "0.12345", "12.345%"}, {"0.0 %", "0.07", "7 %"}, {`0"%"`, "10", "10%"},
		{`0 "min"`, "90.5", "90.5 min"}, {`0\ \h`, "2", "2 h"}, {`General" GB"`, "2.5", "2.5 GB"},
		{`[Red]0.0" hours"`, "1.125", "1.125 hours"}, {`0"分"`, "30", "30分"}, {`"Year "0`, "2", "Year 2"},
		{`0.0"M"`, "5.25", "5.25M"}, {`0.0,,"M"`, "5250000", "5.25M"}, {`#,##0,"k"`, "12345", "12.345k"},
		{`0.0,,\ "M"`, "5250000", "5.25 M"}, {`#,##0,`, "12000", "12"}, {`0,`, "5000", "5"}, {`0.0,,`, "1500000", "1.5"},
		{scaled, "2500000", "2.5M"}, {scaled, "2500", "2.5k"}, {scaled, "25", "25"},
		{"id 3", "1234.5678", "1234.5678"}, {"id 1", "0.4", "0.4"}, {"id 11", "12345", "12345"}, {"0.0E+00", "12345", "12345"},
		{"# ?/?", "1.5", "1.5"}, {`# ?/4" h"`, "1.25", "1.25 h"}, {";;;", "7", "7"}, {"@", "7", "7"},
		{`_(* #,##0_);_(* \(#,##0\);_(* "-"??_);_(@_)`, "0", "0"}, {`#,##0;(#,##0)`, "-2000", "-2000"},
		{`#,##0.00\ [$€-407]`, "12", "12 €"}, {`0"h"00`, "130", "1h30"},
		{"id 46", "1.5", "36:00:00"}, {"[h]:mm", "0.104166666666666", "02:30:00"},
		{"[ss].00", "4.1666666666666669E-6", "00:00:00.36"}, {"id 14", "46381", "2026-12-25"},
		{"id 0", "0.30000000000000004", "0.3"},
	} {
		if got := shown(packed(t, c[0], "", oneCell(`s="1"><v>`+c[1]+"</v>"))); got != c[2] {
			t.Errorf("%s under %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestAWorkbooksCells(t *testing.T) {
	const shared = `<si><t>回数</t><rPh sb="0" eb="2"><t>カイスウ</t></rPh></si>`
	for sheet, want := range map[string]string{
		oneCell(`t="s"><v>0</v>`):                   "回数",
		oneCell(`s="1" t="str"><f>"2"</f><v>2</v>`): "2",
		oneCell(`t="e"><v>#DIV/0!</v>`):             "#DIV/0!",
		oneCell(`t="b"><v>1</v>`):                   "true",
		oneCell(`><f>1+1</f>`):                      Uncomputed,
		oneCell(`s="1"><f>1+1</f><v/>`):             Uncomputed,
		oneCell(`><v>2</x>`):                        errNoWorkbook.Error(),
		rows("1 2", "_ 3"):                          "1|2\n|3",
		oneCell(`t="s"><v>-1</v></c><c><v>1</v>`): "Line 3: This row of the workbook cannot be read. " +
			"Open it in a spreadsheet, and save it again.",
		oneCell(`t="inlineStr"><is><r><t>1</t></r><r><rPr><b/></rPr><t>2h</t></r></is>`): "12h",
		// A cell with no format of its own does not take its column's.
		`<cols><col min="1" max="1" style="1"/></cols>` + rows("5"): "5",
		// A merged cell serves each row that it spans, covers what lies under it, and makes no row of its own.
		rows("1 2 3", "4 9", "_ _ _", "5 9 6") +
			`<mergeCells><mergeCell ref="B1:B3"/><mergeCell ref="A4:B4"/></mergeCells>`: "1|2|3\n4|2\n5||6",
	} {
		if got := shown(packed(t, "0%", shared, sheet)); got != want {
			t.Errorf("%s: got %q, want %q", sheet, got, want)
		}
	}
}

func TestWhatIsHiddenIsMarked(t *testing.T) {
	sheet := `<sheetData><row r="1"><c><v>1</v></c><c><v>2</v></c></row><row r="4" hidden="1"><c><v>3</v></c></row></sheetData>`
	sheets, err := ReadWorkbook(bytes.NewReader(packed(t, "", "", sheet, " "+rows("1"))))
	if err != nil {
		t.Fatal(err)
	}
	first := sheets[0]
	if first.Hidden || !sheets[1].Hidden || first.Records[0].Hidden || !first.Records[1].Hidden ||
		first.Records[1].Line != 4 {
		t.Errorf("got %+v", sheets)
	}
}

// largeWorkbooks are small files that would take gigabytes to load, by the limit that refuses each.
func largeWorkbooks(t testing.TB) map[string][]byte {
	var far strings.Builder
	for row := range 5000 {
		fmt.Fprintf(&far, `<row r="%d"><c r="XFD%[1]d" s="1"/></row>`, row+1)
	}
	return map[string][]byte{
		"32 MiB when unpacked": packed(t, "", "", strings.Repeat(" ", 33<<20)),
		"500,000 cells":        packed(t, "", "", "<sheetData>"+far.String()+"</sheetData>"),
		"500,000 texts":        packed(t, "", strings.Repeat("<si/>", 600_000), rows("1")),
		"8 MiB of text": packed(t, "", "<si><t>"+strings.Repeat("x", 30_000)+"</t></si>",
			strings.ReplaceAll(rows(slices.Repeat([]string{strings.Repeat("0 ", 50)}, 2000)...), "<c>", `<c t="s">`)),
		"100 sheets": packed(t, "", "", slices.Repeat([]string{rows("1")}, 101)...),
	}
}

func TestAWorkbookHasLimits(t *testing.T) {
	for want, file := range largeWorkbooks(t) {
		if got := shown(file); !strings.Contains(got, want) {
			t.Errorf("want %s, got %.100s", want, got)
		}
	}
	large := `<sheetData><row r="1">` + strings.Repeat("<c/>", 600_000) + "</row></sheetData>"
	if got := shown(packed(t, "", "", rows("1"), large)); got != "1" {
		t.Errorf("beside a large sheet: got %.100s", got)
	}
}

func BenchmarkLargeWorkbooks(b *testing.B) {
	for name, file := range largeWorkbooks(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				shown(file)
			}
		})
	}
}

// The XML is what varies, since a change to the packed bytes only fails their checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(`[>9]0.0,"k";0%`, `<si><t>Cores</t></si>`, oneCell(`s="1"><f>A1</f><v>1.5</v>`))
	f.Add("", "", rows("1 2", "3")+`<mergeCells><mergeCell ref="B1:B2"/></mergeCells>`)
	f.Fuzz(func(t *testing.T, format, shared, sheet string) {
		sheets, _ := ReadWorkbook(bytes.NewReader(packed(t, format, shared, sheet)))
		for _, s := range sheets {
			for i, r := range s.Records {
				if len(r.Filled()) == 0 || i > 0 && r.Line <= s.Records[i-1].Line {
					t.Fatalf("line %d is %q", r.Line, r.Cells)
				}
			}
		}
	})
}

func TestACellThatIsStruckOutIsMarked(t *testing.T) {
	file := excelize.NewFile()
	style, err := file.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}})
	var saved bytes.Buffer
	if err := errors.Join(err, file.SetSheetRow("Sheet1", "A1", &[]int{8, 16}),
		file.SetCellStyle("Sheet1", "A1", "A1", style), file.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	if got := shown(saved.Bytes()); !strings.Contains(got, "~~8~~") || strings.Contains(got, "~~16") {
		t.Errorf("got %q", got)
	}
}
