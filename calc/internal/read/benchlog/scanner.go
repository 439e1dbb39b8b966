package benchlog

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A scanner steps through a log's lines, and gathers its runs.
type scanner struct {
	Log
	lines *intake.Lines
	// line is the one at hand, trimmed, and caught what the last pattern took from it.
	line    intake.Line
	caught  []string
	timeout remark
}

// A remark is a sentence about a line.
type remark struct {
	line int
	text string
}

func (s *scanner) set(line intake.Line) {
	// A log that is pasted from a mail or a web page has no-break spaces.
	text := strings.ReplaceAll(line.Text, "\u00A0", " ")
	s.line = intake.Line{Number: line.Number, Text: strings.TrimSpace(text)}
}

func (s *scanner) next() bool {
	line, ok := s.lines.Next()
	for ok && isFigures(line.Text) {
		line, ok = s.lines.Next()
	}
	s.set(line)
	if s.is("slurmstepd…DUE TO TIME LIMIT", "[…DUE TO TIME LIMIT", "=>> PBS: job killed: walltime") {
		s.timeout = s.remark("The job timed out before the run had ended.")
	}
	return ok
}

// isFigures reports a line of numbers alone. Much of a log is such lines, and no pattern wants one.
func isFigures(text string) bool {
	for i := range len(text) {
		if c := text[i]; c > '9' && c != 'e' {
			return false
		}
	}
	return true
}

func (s *scanner) remark(text string) remark { return remark{s.line.Number, text} }

// is reports whether the line starts as one of the patterns does. In a pattern, # catches a
// number and @ a word, … skips to what follows it, $ is the line's end, and a space is any or none.
// Unlike a regular expression it turns most lines down at their first byte.
func (s *scanner) is(patterns ...string) bool {
	for _, pattern := range patterns {
		first := pattern[0]
		if s.line.Text == "" || first != s.line.Text[0] && first != '#' && first != "…"[0] {
			continue
		}
		if s.caught = s.caught[:0]; s.match(pattern, s.line.Text) {
			return true
		}
	}
	return false
}

func (s *scanner) match(pattern, text string) bool {
	// No line that matters is long, and a skip takes time in the square of the length.
	const longest = 400
	text = text[:min(len(text), longest)]
	for pattern != "" {
		n := 1
		switch c := pattern[0]; {
		case c == ' ':
			for n = 0; n < len(text) && (text[n] == ' ' || text[n] == '\t'); {
				n++
			}
		case c == '#' || c == '@':
			if n = numberLength(text); c == '@' {
				n = strings.IndexAny(text+" ", " \t")
			}
			if n == 0 {
				return false
			}
			s.caught = append(s.caught, text[:n])
		case c == '$':
			return text == ""
		case c == "…"[0]:
			for i, before := 0, len(s.caught); i <= len(text); i++ {
				if s.caught = s.caught[:before]; s.match(pattern[len("…"):], text[i:]) {
					return true
				}
			}
			return false
		case text == "" || text[0] != c:
			return false
		}
		pattern, text = pattern[1:], text[n:]
	}
	return true
}

// numberLength measures the 12, 0.5 or 1.2e-05 that text starts with.
func numberLength(text string) int {
	digits := func(at int) int {
		for at < len(text) && text[at] >= '0' && text[at] <= '9' {
			at++
		}
		return at
	}
	n := digits(0)
	if n == 0 {
		return 0
	}
	if strings.HasPrefix(text[n:], ".") {
		n = digits(n + 1)
	}
	if len(text) > n+2 && (text[n] == 'e' || text[n] == 'E') &&
		(text[n+1] == '-' || text[n+1] == '+') {
		n = digits(n + 2)
	}
	return n
}

// number is what the pattern caught at an index, or 0 if that is past the limits on a number.
func (s *scanner) number(i int) exact.Num { return parse(s.caught[i]) }

func parse(text string) exact.Num {
	n, _ := exact.Parse(strings.TrimSuffix(text, "."))
	return n
}

func (s *scanner) whole(i int) int64 { return intake.Scaled(s.number(i), 1) }

// version is the 2023.3 of what was caught. What follows may name a person or a place.
func (s *scanner) version(i int) string {
	text := strings.TrimPrefix(s.caught[i], "v")
	return strings.Trim(text[:len(text)-len(strings.TrimLeft(text, "0123456789."))], ".")
}

// plain gives text that is a short name, such as a GPU's model, and nothing for a path or an
// address.
func plain(text string) string {
	odd := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune("0123456789 -._", r)
	}
	if len(text) > 40 || strings.ContainsFunc(text, odd) {
		return ""
	}
	return strings.TrimSpace(text)
}

const mostRuns = 20

// hasBetter reports whether there is no room for a run of that rank.
func (s *scanner) hasBetter(rank exact.Num) bool {
	for i := range s.runs {
		if rank.Above(s.runs[i].rank) {
			return false
		}
	}
	return len(s.runs) == mostRuns
}

// keep adds a run that was timed. Of a great many it holds those of the highest rank.
func (s *scanner) keep(r run) {
	if r.speed.IsZero() && (r.speedUnit != "" || r.seconds.IsZero()) {
		s.fault, s.minimises = s.remark("The run was too short to be timed. Run a longer test."), false
		return
	}
	s.count++
	r.number = s.count
	s.runs = append(s.runs, r)
	if len(s.runs) > mostRuns {
		lowest := slices.MinFunc(s.runs, byRank).number
		s.runs = slices.DeleteFunc(s.runs, func(r run) bool { return r.number == lowest })
	}
}

func (s *scanner) failAsMinimisation(line int) {
	s.minimises = true
	s.fault = remark{line, "This is a minimisation, whose steps say nothing of the speed of " +
		"dynamics. Give the log of a short production run."}
}

const cutShort = "The log is cut short: the run was killed, or is still going."
