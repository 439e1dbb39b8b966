package jobscript

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// mostOtherLines bounds the lines between commands.
const mostOtherLines = 1000

// IsCommand reports whether a line submits a job.
func IsCommand(text string) bool {
	return slices.ContainsFunc(statements(text),
		func(s string) bool { name, _ := cutCommand(s); return name != "" })
}

// statements cuts a line of shell at each ; & and | that is not in quotes, and drops its comment.
func statements(text string) []string {
	var all []string
	var quote byte
	start := 0
	for i := 0; i < len(text) && len(text) <= longestLine; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#' && (i == 0 || text[i-1] <= ' '):
			text = text[:i]
		case c == ';' || c == '&' || c == '|':
			all, start = append(all, text[start:i]), i+1
		}
	}
	return append(all, text[start:])
}

// cutCommand finds sbatch, salloc, srun or qsub at the start of a statement, after a prompt, or in
// id=$(…).
func cutCommand(statement string) (name, rest string) {
	rest = strings.TrimSpace(statement)
	for mayStart, count := true, 0; rest != "" && count < 8; count++ {
		end := strings.IndexAny(rest+" ", " \t")
		word := rest[:end]
		rest = strings.TrimSpace(rest[end:])
		if _, inner, captured := strings.Cut(strings.Replace(word, "=`", "=$(", 1), "=$("); captured {
			word, rest, mayStart = inner, strings.TrimRight(rest, ")`"), true
		}
		name = word[strings.LastIndexByte(word, '/')+1:]
		if mayStart && intake.InList(name, "sbatch salloc srun qsub") {
			return name, rest
		}
		mayStart = word == "" || strings.IndexByte("$>%#", word[len(word)-1]) >= 0 ||
			intake.InList(word, "do then else time")
	}
	return "", ""
}

// ReadCommands reads each sbatch, salloc, srun or qsub command into rows of a card.
func ReadCommands(lines *intake.Lines, c *card.Card, out *intake.Reading) error {
	others := 0
	for line := range lines.All() {
		line = lines.Continue(line)
		rows := len(out.Rows)
		doubtful := false
		for _, statement := range statements(line.Text) {
			first, _, _ := strings.Cut(strings.TrimSpace(statement), " ")
			doubtful = doubtful || intake.InList(first, "for while until done")
			if name, rest := cutCommand(statement); name != "" {
				if err := readCommand(name, intake.Line{Number: line.Number, Text: rest}, c, out); err != nil {
					return err
				}
			}
		}
		if len(out.Rows) == rows {
			others++
			if others > mostOtherLines {
				return intake.Refuse(line.Number,
					"The text is past the limit of 1,000 lines that submit no job. Paste only the commands.")
			}
			doubtful = !strings.HasPrefix(strings.TrimSpace(line.Text), "#")
		}
		if doubtful {
			out.Warn(line.Number,
				"%s is not run here, and each command counts once. If one is repeated, set that row's runs.",
				phrase.Quote(line.Text))
		}
	}
	return nil
}

func readCommand(name string, arguments intake.Line, c *card.Card, out *intake.Reading) error {
	out.Kind = name + " command"
	words, err := split(arguments, true)
	if err == nil {
		words, err = addCommand(name, words, arguments.Number, c, out)
	}
	if err != nil || len(words) == 0 {
		return err
	}
	script := words[0]
	if strings.HasPrefix(script.text, "$") {
		return option{script.text, "", script.line}.refuse("Write what it stands for.")
	}
	if name == "sbatch" || name == "qsub" {
		out.Say(script.line,
			"Only the command's options are read. Directives inside %s would add to them.",
			phrase.Quote(script.text))
		if slices.ContainsFunc(words[1:], func(w word) bool { return strings.HasPrefix(w.text, "-") }) {
			out.Warn(script.line,
				"Options after %s are left out, since they go to that script. "+
					"Put them before it if they are for %s.",
				phrase.Quote(script.text), name)
		}
	}
	return nil
}

// addCommand returns the words after the options: the script or the program.
func addCommand(
	name string, words []word, line int, c *card.Card, out *intake.Reading,
) ([]word, error) {
	if name == "qsub" {
		options, rest, err := pbsOptions(words)
		if err == nil {
			_, err = addPBS(options, line, c, out)
		}
		return rest, err
	}
	var components [][]option
	for {
		options, rest, err := slurmOptions(words, knownOptions(c, name != "sbatch"))
		if err != nil {
			return nil, err
		}
		components = append(components, options)
		if len(rest) == 0 || rest[0].text != ":" {
			return rest, addSlurm(components, line, c, out)
		}
		words = rest[1:]
	}
}
