package export

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/cellguard"
)

// printText may well reach a spreadsheet, so any line of it is guarded as a cell is.
func printText(d document.Document) ([]byte, error) { return []byte(plain(d, tabText)), nil }

// plain has a blank line between paragraphs and tabs between cells, and no charts.
func plain(d document.Document, escape func(string) string) string {
	var parts []string
	if d.Title != "" {
		parts = append(parts, escape(d.Title))
	}
	for _, block := range d.Blocks {
		switch block := block.(type) {
		case document.Heading:
			parts = append(parts, escape(block.Text))
		case document.Paragraph:
			parts = append(parts, paragraphs(block, "\n", func(line document.Line) string {
				return escape(line.String())
			})...)
		case document.Table:
			lines := []string{escape(block.Title)}
			for _, row := range slices.Concat([]document.Row{headingRow(block)}, block.Rows) {
				lines = append(lines, strings.Join(texts(row, tabText, " "), "\t"))
			}
			parts = append(parts, strings.Join(lines, "\n"))
			if len(block.Notes) > 0 {
				parts = append(parts, escape(strings.Join(block.Notes, " ")))
			}
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// paragraphs prints each line of a paragraph, and joins them with a format's line break.
func paragraphs(
	p document.Paragraph, lineBreak string, printLine func(document.Line) string,
) []string {
	var all []string
	for _, lines := range p.Split() {
		printed := make([]string, len(lines))
		for i, line := range lines {
			printed[i] = printLine(line)
		}
		all = append(all, strings.Join(printed, lineBreak))
	}
	return all
}

// tabText quotes only what a spreadsheet would otherwise unquote, since the text may as well be
// pasted into a document.
func tabText(text string) string {
	text = cellguard.Guard(document.OneLine(text))
	if strings.HasPrefix(text, `"`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// Prose is a document's paragraphs as plain text, with the headings that stand over any.
func Prose(d document.Document) string {
	var prose document.Document
	var waiting []document.Heading
	for _, block := range d.Blocks {
		switch block := block.(type) {
		case document.Heading:
			ended := func(h document.Heading) bool { return h.Level >= block.Level }
			waiting = append(slices.DeleteFunc(waiting, ended), block)
		case document.Paragraph:
			if len(block.Split()) == 0 {
				continue
			}
			for _, heading := range waiting {
				prose.Blocks = append(prose.Blocks, heading)
			}
			prose.Blocks, waiting = append(prose.Blocks, block), nil
		}
	}
	return plain(prose, document.OneLine)
}

// Clipboard is a document for pasting, with its tables. A word processor takes no chart from there.
func Clipboard(d document.Document) (text, html string) {
	return plain(d, document.OneLine), `<meta charset="utf-8">` + "\n" + htmlBody(d, false)
}
