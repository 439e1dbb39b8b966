// Package jobscript reads job scripts and submit commands as Slurm, Torque, PBS Pro and NQSV read
// them. A script and a card go in, and a plan's rows come out. Header goes the other way.
package jobscript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

const (
	slurmPrefix = "#SBATCH"
	pbsPrefix   = "#PBS"
	lsfPrefix   = "#BSUB"
	// mostBytes bounds the directives that are kept in memory.
	mostBytes = 1 << 20
)

// IsDirective reports whether a line marks its file as a job script.
func IsDirective(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, slurmPrefix) || strings.HasPrefix(text, pbsPrefix)
}

// A script is a file's directives, sorted by scheduler.
type script struct {
	slurm, pbs, lsf []intake.Line // without their prefixes
	// command is the line of the first command, after which directives are comments.
	command int
	// above is a line that stands before the script's #!.
	above int
	// dead are the #SBATCH lines that Slurm does not read, and disabled the lines that the user
	// turned off.
	dead, disabled []intake.Line
	misspelt       []intake.Line
	ignorePBS      bool
}

// Read reads a job script into rows of a card.
func Read(lines *intake.Lines, c *card.Card, out *intake.Reading) error {
	s, err := gather(lines)
	if err != nil {
		return err
	}
	for _, line := range s.disabled {
		out.Ignore(line.Number, "%s is a comment.", phrase.Quote(line.Text))
	}
	for _, line := range s.misspelt {
		out.Warn(line.Number,
			"The scheduler ignores %s, because it does not start with #SBATCH or #PBS. "+
				"It is left out here too.",
			phrase.Quote(line.Text))
	}
	if s.above > 0 {
		out.Warn(s.above,
			"This line stands above the script's #!, and is left out with any options that it has.")
	}
	hasSlurm := len(s.slurm)+len(s.dead) > 0
	if len(s.pbs) == 0 || (hasSlurm && (c.Scheduler == "slurm" || c.Scheduler == "")) {
		return s.readSlurm(c, out)
	}
	if hasSlurm {
		out.Ignore(slices.Concat(s.slurm, s.dead)[0].Number,
			"#SBATCH lines are comments to %s's scheduler.", c.Name)
	}
	return s.readPBS(c, out)
}

func gather(lines *intake.Lines) (*script, error) {
	s := &script{}
	kept := 0
	keep := func(list *[]intake.Line, line intake.Line, prefix string) {
		kept += len(line.Text) + 32
		*list = append(*list, intake.Line{Number: line.Number, Text: strings.TrimPrefix(line.Text, prefix)})
	}
	for seen := 0; ; seen++ {
		line, ok := lines.Next()
		if !ok {
			return s, nil
		}
		text := strings.TrimSpace(line.Text)
		if isMisspelt(text) {
			keep(&s.misspelt, line, "")
		}
		switch {
		case text[0] != '#':
			if s.command == 0 {
				s.command = line.Number
			}
		case strings.HasPrefix(text, "#!/") && s.command > 0 && seen == 1:
			// The one line above is the command that showed the script, such as cat job.sh.
			s.above, s.command = s.command, 0
		case strings.HasPrefix(text, pbsPrefix):
			// Unlike sbatch, qsub reads an indented directive, and one that a backslash continues.
			keep(&s.pbs, lines.Continue(intake.Line{Number: line.Number,
				Text: strings.ReplaceAll(text, "\u3000", " ")}), pbsPrefix)
		case strings.HasPrefix(line.Text, lsfPrefix):
			keep(&s.lsf, line, lsfPrefix)
		case s.command == 0 && strings.HasPrefix(line.Text, slurmPrefix):
			keep(&s.slurm, line, slurmPrefix)
		case s.command == 0 && strings.HasPrefix(line.Text, "#SLURM "):
			keep(&s.slurm, line, "#SLURM")
		case looksLike(text[1:], "SBATCH"), looksLike(text[1:], "!SBATCH"):
			keep(&s.dead, line, "")
		case looksLike(strings.TrimLeft(text, "# \t"), "SBATCH -"),
			looksLike(strings.TrimLeft(text, "# \t"), "PBS -"):
			keep(&s.disabled, line, "")
		}
		if kept > mostBytes {
			return nil, intake.Refuse(line.Number,
				"The script's directives are past the limit of 1 MiB. Paste one job at a time.")
		}
	}
}

func looksLike(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// isMisspelt finds a prefix such as #SBACTH, #pbs, or SBATCH without its #, before an option.
func isMisspelt(text string) bool {
	prefix, rest, _ := strings.Cut(text, " ")
	word, marked := strings.CutPrefix(prefix, "#")
	switch upper := strings.ToUpper(word); {
	case !strings.HasPrefix(strings.TrimSpace(rest), "-"):
		return false
	case !marked:
		return word == "SBATCH" || word == "PBS"
	case upper == "PBS":
		return word != upper
	default:
		return len(upper) >= 5 && strings.Trim(upper, "SBATCH") == "" &&
			!strings.HasPrefix(upper, "SBATCH")
	}
}

func (s *script) isLate(line intake.Line) bool { return s.command > 0 && line.Number > s.command }

// whyDead says why the scheduler takes a directive for a comment.
func (s *script) whyDead(line intake.Line) string {
	switch text := phrase.Quote(line.Text); {
	case s.isLate(line):
		return fmt.Sprintf("The scheduler ignores %s, because it comes after the first command, "+
			"on line %d.", text, s.command)
	case line.Text[0] != '#':
		return fmt.Sprintf("The scheduler ignores %s, because it is indented.", text)
	default:
		return fmt.Sprintf(
			"The scheduler ignores %s, because it does not start with #SBATCH in capitals.", text)
	}
}

// reportDead warns of the directives that are not read, and refuses a script that has no other.
func (s *script) reportDead(dead []intake.Line, live int, out *intake.Reading) error {
	for _, line := range dead {
		if live == 0 {
			return intake.Refuse(line.Number,
				"%s That leaves the script with no directive. "+
					"Put each at the start of its line, above the first command.", s.whyDead(line))
		}
		out.Warn(line.Number, "%s It is left out here too.", s.whyDead(line))
	}
	return nil
}

func (s *script) readSlurm(c *card.Card, out *intake.Reading) error {
	out.Kind = "Slurm job script"
	if err := s.reportDead(s.dead, len(s.slurm), out); err != nil {
		return err
	}
	components := [][]option{nil}
	var words []word
	finish := func() error {
		options, rest, err := slurmOptions(words, knownOptions(c, false))
		if err == nil && len(rest) > 0 {
			err = stray(rest[0])
		}
		components[len(components)-1], words = options, nil
		s.ignorePBS = s.ignorePBS ||
			slices.ContainsFunc(options, func(o option) bool { return o.name == "--ignore-pbs" })
		return err
	}
	for _, line := range s.slurm {
		more, err := splitDirective(line, "-A --account")
		if err != nil {
			return err
		}
		if len(more) > 0 && intake.InList(strings.ToLower(more[0].text), "hetjob packjob") {
			if err := finish(); err != nil {
				return err
			}
			if len(more) > 1 {
				out.Warn(line.Number,
					"Slurm 22.05 ignores options on a hetjob line, so they are left out. "+
						"Move them to a line of their own.")
			}
			components, more = append(components, nil), nil
		}
		words = append(words, more...)
	}
	if err := finish(); err != nil {
		return err
	}
	foreign, err := s.translated(c, out)
	if err != nil {
		return err
	}
	components[0] = append(components[0], foreign...)
	return addSlurm(components, firstLine(s.slurm), c, out)
}

func firstLine(lines []intake.Line) int {
	if len(lines) == 0 {
		return 0
	}
	return lines[0].Number
}

func (s *script) readPBS(c *card.Card, out *intake.Reading) error {
	var live, late []intake.Line
	for _, line := range s.pbs {
		if s.isLate(line) {
			late = append(late, intake.Line{Number: line.Number, Text: pbsPrefix + line.Text})
		} else {
			live = append(live, line)
		}
	}
	if err := s.reportDead(late, len(live), out); err != nil {
		return err
	}
	options, err := pbsDirectives(live)
	if err != nil {
		return err
	}
	dialect, err := addPBS(options, firstLine(live), c, out)
	out.Kind = dialect + " job script"
	return err
}
