package tabular

import (
	"html"
	"regexp"
	"strings"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// An escaped character waits in Unicode's private area while the marks around it are removed.
const privateArea = 0xF0000

var (
	markdownEscape = regexp.MustCompile(`\\[[:punct:]]`)
	comment        = regexp.MustCompile(`<!--.*?-->`)
	// One star or underscore is a mark only around a whole cell, since 2*3*4 is a product.
	markdownMarks = regexp.MustCompile("\\*\\*(.+?)\\*\\*|`(.+?)`|^__(.+)__$|" +
		"^\\*([^*]+)\\*$|^_(.+)_$|\\[([^]]+)\\]\\([^)]*\\)")
	// Jira and Confluence double the bars of a header.
	jiraHeader   = regexp.MustCompile(`^\s*(\|\|\s*\pL[^|]*){2,}\|\|\s*$`)
	markdownTags = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ",
		"<sup>", "^", "</sup>", "")
)

// markdownCells cuts a line at its bars, and gives each cell as it would be shown.
func markdownCells(text string) []string {
	text = markdownEscape.ReplaceAllStringFunc(text, hidden)
	if jiraHeader.MatchString(text) {
		text = strings.ReplaceAll(text, "||", "|")
	}
	// Only a framed line loses its first bar. In any other, that follows an empty cell.
	if framed := strings.TrimSpace(text); strings.HasPrefix(framed, "| ") ||
		strings.HasSuffix(framed, "|") {
		text = strings.TrimPrefix(framed, "|")
	}
	cells, _ := intake.Split(text, "|")
	for i, cell := range cells {
		cell = strings.TrimSpace(markdownTags.Replace(cell))
		for range 2 {
			cell = markdownMarks.ReplaceAllString(cell, "$1$2$3$4$5$6")
		}
		cells[i] = strings.TrimSpace(html.UnescapeString(unescaped(cell)))
	}
	return cells
}

// uncommented takes the comments out of a line, and reports whether one goes on past its end.
func uncommented(text string, inComment bool) (string, bool) {
	if inComment {
		text = "<!--" + text
	}
	text, _, inComment = strings.Cut(comment.ReplaceAllString(text, ""), "<!--")
	return text, inComment
}

func hidden(escape string) string { return string(privateArea + rune(escape[1])) }

func unescaped(text string) string {
	return strings.Map(func(r rune) rune {
		if r > privateArea && r < privateArea+0x80 {
			return r - privateArea
		}
		return r
	}, text)
}
