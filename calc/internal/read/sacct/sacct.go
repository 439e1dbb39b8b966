// Package sacct reads Slurm's accounting output. A terminal's text or sacct's JSON goes in, and
// plan rows come out that have the same total as the jobs priced one by one.
package sacct

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A session is a terminal's text: outputs of sacct, with the commands and prompts around them.
type session struct {
	*ledger
	lines *intake.Lines
	// open is the layout of the output being read, or nil between outputs.
	open *layout
	// unusable refuses the first output that lacks a column. It stands unless another has them all.
	unusable error
}

// Read reads sacct's output into rows of a card.
func Read(lines *intake.Lines, c *card.Card, out *intake.Reading) error {
	s := session{ledger: newLedger(c, out), lines: lines}
	for line := range lines.All() {
		if err := s.readLine(line); err != nil {
			return err
		}
	}
	if s.layout == nil && (s.open == nil || s.open.implied) {
		return cmp.Or(s.unusable, s.refuse(0, "The text has a sacct command, but no output with a "+
			"JobID column. Paste the output with its header."))
	}
	return s.finish()
}

func (s *session) readLine(line intake.Line) error {
	l := s.open
	if l == nil {
		s.readAside(line)
		return nil
	}
	if l.takeRule(line.Text) {
		return nil
	}
	cells, err := l.cut(line, s.lines)
	switch {
	case l.hasJobID(cells):
	case s.readAside(line):
		return nil
	case len(cells) > 0 && intake.InList(intake.Key(cells[0]), "total totals sum"):
		s.out.Ignore(line.Number, "The totals row is left out.")
		return nil
	case len(cells) < len(l.names) && l.lastJob != "" && l.endsInText():
		s.warnings.add(line.Number,
			"This is taken for the rest of the last column's text on the line before")
		return nil
	}
	var j job
	if err == nil {
		j, err = l.readCells(cells, s.lines)
	}
	if err != nil {
		return s.refuse(line.Number, "%s Mend or remove the line, or make the file again.", err)
	}
	return s.enter(l, &j, line.Number)
}

// readAside reads a line that is no record: a header, a command, a prompt or a message. It reports
// false if the line is none of these, and stands among records.
func (s *session) readAside(line intake.Line) bool {
	text, l := strings.TrimSpace(line.Text), s.open
	prompted := prompt.FindStringSubmatch(text)
	// A script in a SubmitLine may look like a session too, and the output goes on after it.
	inScript := l != nil && l.endsInText()
	switch {
	case strings.Trim(text, "\t,;|\" ") == "":
	case command.MatchString(text):
		s.out.Ignore(line.Number, "%s is not part of the output.", phrase.Quote(text))
		if prompted != nil || !inScript {
			s.begin(layoutAskedFor(s.lines.Continue(line).Text), line.Number)
		}
	case prompted == nil && (IsHeader(line.Text) || HasJobID(line.Text)):
		s.begin(newLayout(line.Text), line.Number)
	case prompted != nil && (prompted[1] == "" || !inScript):
		s.out.Ignore(line.Number, "%s is not part of the output.", phrase.Quote(text))
		if prompted[1] != "" {
			s.open = nil
		}
	case strings.HasPrefix(text, "sacct: "):
		s.out.Warn(line.Number, "sacct reported a problem, so its output may lack jobs: %s.",
			phrase.Quote(text[len("sacct: "):]))
	case strings.Trim(text, ".…[]() ") == "":
		s.out.Warn(line.Number, "%s may stand for jobs that were cut from the output, and they "+
			"are not counted.", phrase.Quote(text))
	case l != nil && (!l.implied || l == s.layout):
		return false
	case s.layout == nil && s.unusable == nil:
		s.out.Ignore(line.Number, "%s stands above the header.", phrase.Quote(text))
	default:
		s.warnings.add(line.Number, "This is left out, since it is not under a header of sacct's "+
			"with the columns that are needed")
	}
	return true
}

// begin ends the open output, and starts another if it has the columns that every card needs.
func (s *session) begin(l *layout, line int) {
	s.open = nil
	if l == nil {
		return
	}
	if missing := l.missingColumn(); missing != "" {
		s.unusable = cmp.Or(s.unusable, s.refuse(line, "The output has no %s column.", missing))
		return
	}
	s.open = l
}

// Starts reports whether the first of these lines is sacct's header, or was typed above its output.
// What is typed often lists columns, and would pass for a table's header.
func Starts(lines []intake.Line) bool {
	const mostAboveHeader = 60
	text := strings.TrimSpace(lines[0].Text)
	if IsHeader(lines[0].Text) || command.MatchString(text) && text[0] != '#' {
		return true
	}
	return (prompt.MatchString(text) || strings.Contains(strings.ToLower(text), "sacct")) &&
		slices.ContainsFunc(lines[:min(len(lines), mostAboveHeader)],
			func(line intake.Line) bool { return IsHeader(line.Text) })
}
