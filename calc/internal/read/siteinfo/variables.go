package siteinfo

import (
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

const wanted = "CE_LOGCPU CE_PHYSCPU CE_SI00 CE_CAPABILITY CE_OTHERDESCR"

// A variable is the value that the shell would give a name.
type variable struct {
	line int
	text string
}

// IsSetting reports whether a line marks its file as a site-info.def.
func IsSetting(text string) bool {
	name, _ := cutAssignment(text)
	return intake.InList(name, wanted)
}

func cutAssignment(text string) (name, rest string) {
	name, rest, found := strings.Cut(strings.TrimPrefix(strings.TrimSpace(text), "export "), "=")
	if !found {
		return "", ""
	}
	return strings.TrimSpace(name), rest
}

func readVariables(lines *intake.Lines, out *intake.Reading) (map[string]variable, error) {
	variables := map[string]variable{}
	others := 0
	for line := range lines.All() {
		line = lines.Continue(line)
		name, rest := cutAssignment(line.Text)
		if !intake.InList(name, wanted) {
			if name != "" && name[0] != '#' {
				others++
			}
			continue
		}
		text, after, closed := shellWord(strings.TrimSpace(rest))
		for count := 0; !closed; count++ {
			next, ok := lines.Next()
			if !ok || count == 200 || len(rest) > 1<<16 {
				return nil, intake.Refuse(line.Number, "The quote in %s is never closed. Close it.", name)
			}
			rest += " " + lines.Continue(next).Text
			text, after, closed = shellWord(strings.TrimSpace(rest))
		}
		after = strings.TrimSpace(after)
		if after != "" && after[0] != '#' && after[0] != ';' {
			return nil, intake.Refuse(line.Number,
				"The shell ends %s at the space before %s. Put quotes around the whole value.",
				name, phrase.Quote(after))
		}
		if !strings.Contains(line.Text, name+"="+strings.TrimSpace(rest)[:min(len(text), 1)]) {
			out.Warn(line.Number, "The shell does not take spaces around the = of %s. Remove them.", name)
		}
		if earlier, repeated := variables[name]; repeated && earlier.text != text {
			out.Warn(line.Number, "%s is set on line %d too. As in the shell, the later value holds.",
				name, earlier.line)
		}
		variables[name] = variable{line.Number, text}
	}
	if others > 0 {
		out.Ignore(0, "%s, with no part in the site's power.",
			phrase.CountOf(others, "other variable", "other variables"))
	}
	return variables, nil
}

// shellWord undoes the quotes of the first word, and expands nothing.
func shellWord(text string) (word, rest string, closed bool) {
	var kept []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(text):
			i++
			kept = append(kept, text[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == ' ' || c == '\t' || c == ';'):
			return string(kept), text[i:], true
		default:
			kept = append(kept, c)
		}
	}
	return string(kept), "", quote == 0
}
