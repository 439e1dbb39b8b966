package sacct

import (
	"regexp"
	"strings"
)

var (
	// prompt catches what was typed after [me@login ~]$, me@login:~>, login% and the like. At the
	// start of a line # is a comment, and after a space # and % are more likely part of a heading.
	prompt  = regexp.MustCompile(`^(?:%|[^|\t,;]*?(?:[$❯➜]|[^ |\t,;][%#>]))(?: +(.*))?$`)
	command = regexp.MustCompile("(?:^`?|=\\S* +|[/$>%#❯~] *)" + `sacct(?:\s+[-\\|>]|\s*$)`)

	// Short options that take no value may run together: -XnPo.
	formatOption    = regexp.MustCompile(`\s(?:-[aDLnpPTX]*o|--format|--fields)[= ]*['"]?([\w,%-]+)`)
	parsableOption  = regexp.MustCompile(`\s(?:-[aDLnTX]*[pP]|--parsable)`)
	delimiterOption = regexp.MustCompile(`\s--delimiter[= ]['"]?([^\s'"]+)`)
	columnWidth     = regexp.MustCompile(`%-?\d+`)
)

// layoutAskedFor gives the layout of a command's output, in case no header follows. It is nil if
// the command does not list JobID among its columns.
func layoutAskedFor(typed string) *layout {
	format, delimiter := formatOption.FindStringSubmatch(typed), " "
	if format == nil {
		return nil
	}
	if parsableOption.MatchString(typed) {
		delimiter = "|"
		if given := delimiterOption.FindStringSubmatch(typed); given != nil {
			delimiter = given[1]
		}
	}
	l := newLayout(strings.ReplaceAll(columnWidth.ReplaceAllString(format[1], ""), ",", delimiter))
	if !l.has(jobID) {
		return nil
	}
	l.implied = true
	return l
}
