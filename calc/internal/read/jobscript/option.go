package jobscript

import (
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// An option is a flag with its value, if it takes one.
type option struct {
	name, value string // name as the scheduler spells it in full, with its dashes
	line        int
}

func (o option) String() string {
	if o.value == "" {
		return phrase.Quote(o.name)
	}
	if strings.HasPrefix(o.name, "-") && !strings.HasPrefix(o.name, "--") {
		return phrase.Quote(o.name + " " + o.value)
	}
	return phrase.Quote(o.name + "=" + o.value)
}

// refuse says that the value is not of the form that the option wants. advice is a sentence on what
// to write.
func (o option) refuse(advice string) error {
	if strings.ContainsAny(o.name+o.value, "$@<{`") {
		return intake.Refuse(o.line,
			"%s holds a variable or a placeholder, and its value is never guessed. %s", o, advice)
	}
	return intake.Refuse(o.line, "The scheduler refuses %s. %s", o, advice)
}

// count reads a value of least or more.
func (o option) count(text string, least int64) (int64, error) {
	n, ok := intake.Whole(strings.TrimPrefix(text, "+"))
	if !ok || n < least || n >= 1<<31 {
		return 0, o.refuse("Write a whole number, such as 4.")
	}
	return n, nil
}

func lacksValue(o option) error {
	return intake.Refuse(o.line, "%s needs a value after it.", o)
}

func ignore(o option, out *intake.Reading) { out.Ignore(o.line, "%s is not part of the cost.", o) }

// ignoreAccount passes over an account, with a warning if words that were meant for something else
// may have been taken for it.
func ignoreAccount(o option, out *intake.Reading) {
	if strings.Contains(o.value, " ") && !strings.ContainsAny(o.value[len(o.value)-1:], ">])}") {
		out.Warn(o.line,
			"All of %s is taken for the account, which is not part of the cost. "+
				"Fill in yours before you submit.", o)
		return
	}
	ignore(o, out)
}

func warnLeftOut(o option, out *intake.Reading) {
	out.Warn(o.line, "%s is left out, though it may change what the job is given or charged.", o)
}

func warnOfUnknown(o option, out *intake.Reading) {
	out.Warn(o.line,
		"%s is not known here, and is left out. Check its spelling if it is part of the cost.", o)
}
