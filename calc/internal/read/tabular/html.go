package tabular

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// IsHTML reports whether a line starts an HTML table.
func IsHTML(text string) bool { return strings.Contains(strings.ToLower(text), "<table") }

// ReadHTML gives the rows of a page's tables, and each paragraph around them as a row of one cell.
func ReadHTML(lines *intake.Lines) Sheet {
	source, err := gather(lines, func(text string) string { return text })
	g, tokens := grid{Sheet: Sheet{Err: err}, line: 1}, html.NewTokenizer(strings.NewReader(source))
	var text strings.Builder
	span := map[string]int{} // of the open cell; empty outside one
	for g.Err == nil && !errors.Is(tokens.Err(), io.EOF) {
		kind := tokens.Next()
		g.line += strings.Count(string(tokens.Raw()), "\n")
		token, inCell := tokens.Token(), len(span) > 0
		isCell := token.Data == "td" || token.Data == "th"
		switch opens := kind == html.StartTagToken; {
		case kind == html.TextToken:
			text.WriteString(token.Data)
		case token.Data == "sup" && opens:
			text.WriteString("^")
		case intake.InList(token.Data, "s del strike"):
			text.WriteString("~~") // As in Markdown, so that a number which is struck out is refused.
		case token.Data == "br", inCell && intake.InList(token.Data, "p div li"):
			text.WriteString(" ")
		case token.Data == "style", token.Data == "script":
			text.Reset()
		case isCell, kind == html.ErrorToken,
			intake.InList(token.Data, "table caption tr p div li h1 h2 h3 h4 h5 h6"):
			if words := strings.Join(strings.Fields(text.String()), " "); inCell || words != "" {
				g.skipSpanned()
				g.addCell(words, span["colspan"], span["rowspan"])
			}
			text.Reset()
			clear(span)
			if !isCell {
				g.endRow()
				g.starts = g.starts || opens && token.Data == "table"
			} else if opens {
				span["colspan"] = 1
				for _, attribute := range token.Attr {
					span[attribute.Key], _ = strconv.Atoi(attribute.Val)
				}
			}
		}
	}
	return g.Sheet
}

// skipSpanned passes the columns that a cell above has taken, for which HTML has no cell.
func (g *grid) skipSpanned() {
	for g.spans[len(g.row.Cells)] > 0 {
		g.addCell("", 1, 1)
	}
}
