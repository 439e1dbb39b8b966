package tabular

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// However a text is cut, its cells are text, and no two rows share the line by which they are ticked.
func FuzzCutting(f *testing.F) {
	f.Add("a,\"b\n\"\"c\" ,d\n1;2\t3\n")
	f.Add("| **a** | `b` | [c](d) |\n|:-|-:|\n| x \\| y | &amp; |\n")
	f.Add("Name   Cores  Time\n計算          1 h\n\tb  2\n")
	f.Add(`\begin{tabularx}{5em}[t]{l@{}r}\toprule[1pt] \multicolumn{2}{c}{\'e} \\[2pt] $2\times10^3$ & \Glyph{é}{E9} % &` +
		"\n\\end{tabularx}")
	f.Add("<p>a<table><tr><th rowspan=2>b<th colspan=2>c<tr><td>1<sup>2</sup><td></table>")
	f.Fuzz(func(t *testing.T, text string) {
		open := func() *intake.Lines { return intake.Open(strings.NewReader(text), "") }
		sheets := []Sheet{ReadLaTeX(open()), ReadHTML(open())}
		if head := open().Head(); len(head) > 0 {
			for _, layout := range Layouts(head) {
				sheets = append(sheets, ReadText(open(), head[0].Text, layout.Separator))
			}
		}
		for _, s := range sheets {
			for i, r := range s.Records {
				if len(r.Filled()) == 0 || i > 0 && r.Line <= s.Records[i-1].Line || !utf8.ValidString(strings.Join(r.Cells, " ")) {
					t.Fatalf("line %d is %q", r.Line, r.Cells)
				}
			}
		}
	})
}
