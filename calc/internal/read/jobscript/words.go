package jobscript

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/unit"
)

const longestLine = 16 << 10

// A word is one argument of a directive or a command.
type word struct {
	text string
	line int
}

// split cuts a line into words. Quotes and backslashes keep text together, and #
// starts a comment: anywhere in a directive, but in a shell command only at the
// start of a word. A shell command also ends at a redirection. A <place holder> is one word.
func split(line intake.Line, shell bool) ([]word, error) {
	if len(line.Text) > longestLine {
		return nil, intake.Refuse(line.Number,
			"It is past the limit of 16 KiB for a directive or a command. "+
				"Remove what is not part of the cost.")
	}
	var words []word
	var text []byte
	var quote byte
	started := false
	finish := func() {
		if started {
			words = append(words, word{string(text), line.Number})
		}
		text, started = text[:0], false
	}
scan:
	for i := 0; i < len(line.Text); i++ {
		switch c := line.Text[i]; {
		case c == '\\' && i+1 < len(line.Text) && (!shell || quote != '\''):
			i++
			text, started = append(text, line.Text[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, started = c, true
		case quote == 0 && placeholderLength(line.Text[i:]) > 0:
			end := i + placeholderLength(line.Text[i:])
			text, started, i = append(text, line.Text[i:end]...), true, end-1
		case quote == 0 && (c == ' ' || c == '\t'):
			finish()
		case quote == 0 && c == '#' && (!shell || !started), quote == 0 && shell && c == '>':
			break scan
		default:
			text, started = append(text, c), true
		}
	}
	if quote != 0 {
		return nil, intake.Refuse(line.Number,
			"A quote (%c) is never closed, so the scheduler refuses the job. Close it or remove it.", quote)
	}
	finish()
	return words, nil
}

// placeholderLength measures the <project id> that text starts with, if it does. A redirection, or
// one that holds an option, is none.
func placeholderLength(text string) int {
	const longest = 80
	if text[0] != '<' {
		return 0
	}
	inside, _, closed := strings.Cut(text[1:min(len(text), longest)], ">")
	if !closed || inside == "" || inside != strings.TrimSpace(inside) ||
		strings.Contains(inside, " -") {
		return 0
	}
	return len(inside) + len("<>")
}

// splitDirective is split for a line of a script. An account that is left empty, or filled with
// several words such as [your project], becomes one value, since it cannot change the price. flags
// are the options that name one.
func splitDirective(line intake.Line, flags string) ([]word, error) {
	words, err := split(line, false)
	var kept []word
	for len(words) > 0 {
		w := words[0]
		words = words[1:]
		flag, value, attached := strings.Cut(w.text, "=")
		if !intake.InList(flag, flags) {
			kept = append(kept, w)
			continue
		}
		var parts []string
		if attached {
			parts = []string{value}
		}
		// A word that could be a mistyped option is never part of it.
		for len(words) > 0 && !strings.HasPrefix(words[0].text, "-") &&
			!strings.ContainsAny(words[0].text, "="+pastedMarks) {
			parts, words = append(parts, words[0].text), words[1:]
		}
		if len(parts) == 0 && len(words) > 0 && !strings.HasPrefix(words[0].text, "-") {
			kept = append(kept, w)
			continue
		}
		kept = append(kept, word{flag, w.line},
			word{strings.TrimSpace(strings.Join(parts, " ")), w.line})
	}
	return kept, err
}

// pastedMarks come with text from a web page or a word processor.
const pastedMarks = "–—−\u00a0“”"

func counted(n int64, u unit.Unit) string { return u.Count(exact.Int(n)) }

func stray(w word) error {
	hint := "Remove it, or put quotes around a value that has spaces."
	if strings.ContainsAny(w.text, pastedMarks) {
		hint = "It has a dash, a quote or a space from a web page or a word processor. Type it again."
	}
	return intake.Refuse(w.line, "%s is not an option, so the scheduler refuses the job. %s",
		phrase.Quote(w.text), hint)
}
