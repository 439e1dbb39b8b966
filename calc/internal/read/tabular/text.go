package tabular

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// The separators of aligned text.
const (
	twoSpaces = "  "
	OneSpace  = " "
)

// A Layout is one way to cut a header into titles.
type Layout struct {
	Separator string
	Titles    []string
}

// Layouts lists the ways in which the first of some lines could be a header. Those of aligned text
// come last.
func Layouts(lines []intake.Line) (layouts []Layout) {
	const mostLinesOfHeader = 20
	for _, separator := range []string{"\t", ";", ",", "|", twoSpaces, OneSpace} {
		var titles []string
		if !strings.Contains(plainBars(lines[0].Text), separator) &&
			!strings.ContainsAny(lines[0].Text, "\"\u00a0") {
			continue
		}
		switch text := plainBars(lines[0].Text); separator {
		case "|":
			titles = markdownCells(text)
		case twoSpaces, OneSpace:
			titles = texts(pieces(text, separator))
		default:
			// A spreadsheet quotes a heading that is wrapped onto several lines.
			for i, closed := 0, false; !closed && i < min(len(lines), mostLinesOfHeader); i++ {
				if i > 0 {
					text += "\n" + lines[i].Text
				}
				titles, closed = intake.Split(text, separator)
			}
		}
		titles = withoutEmptyEnd(titles)
		if len(titles) > 1 && len(titles) <= mostColumns {
			layouts = append(layouts, Layout{separator, titles})
		}
	}
	return layouts
}

// ReadText cuts the rest of a file. Aligned text is cut under the header that is given.
func ReadText(lines *intake.Lines, header, separator string) Sheet {
	s, columns := Sheet{Separator: separator}, pieces(header, separator)
	var above intake.Line
	inComment := false
	for line := range lines.All() {
		if separator == "|" {
			line.Text, inComment = uncommented(line.Text, inComment)
		}
		if IsRule(line.Text) {
			s.startAt(above, &columns)
			continue
		}
		r := Record{Line: line.Number}
		above = line
		switch separator {
		case "|":
			r.Cells = markdownCells(plainBars(line.Text))
		case twoSpaces, OneSpace:
			r.Cells, r.Uncut = cutAligned(line.Text, separator, columns)
		default:
			var err error
			if r.Cells, err = lines.Record(line, separator); err != nil {
				s.Err = intake.Refuse(line.Number, "%s Close it or remove it.", err)
			}
		}
		if s.Err != nil || !s.add(r) {
			break
		}
	}
	return s
}

// startAt takes a line of words that has a rule under it for a table's header.
func (s *Sheet) startAt(line intake.Line, columns *[]piece) {
	last, titles := len(s.Records)-1, pieces(line.Text, twoSpaces)
	isNumber := func(cell string) bool {
		return cell != "" && strings.ContainsAny(cell[:1], "0123456789")
	}
	if last < 0 || s.Records[last].Line != line.Number {
		return
	}
	r := &s.Records[last]
	// The second line of a header starts no table.
	if over := s.Records[max(last-1, 0)]; s.Separator == twoSpaces && over.Line+1 == r.Line &&
		len(over.Filled()) > 1 && !slices.ContainsFunc(over.Cells, isNumber) {
		return
	}
	if s.Separator == twoSpaces && len(titles) > 1 && !slices.ContainsFunc(texts(titles), isNumber) {
		*columns, r.Cells, r.Uncut = titles, texts(titles), false
	}
	r.IsFirst = len(r.Filled()) > 1 && !slices.ContainsFunc(r.Cells, isNumber)
}

// IsRule reports whether a line is only drawn, as under a header.
func IsRule(text string) bool {
	isDrawn := func(r rune) bool { return strings.ContainsRune("|-:=+ ", r) || r >= '─' && r <= '╿' }
	return len(text) > 2 && strings.TrimFunc(text, isDrawn) == ""
}

// plainBars turns the bars of a table that a terminal drew into Markdown's.
func plainBars(text string) string { return strings.NewReplacer("│", "|", "┃", "|").Replace(text) }
