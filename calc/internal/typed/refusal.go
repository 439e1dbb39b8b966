package typed

import (
	"errors"
	"fmt"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
)

// A Refusal is a sentence for the user, and its kind for a program.
type Refusal struct {
	Code    result.Code
	Message string
	// Answers are the ways to write each meaning, where the text has two and they are known.
	Answers []result.Answer
}

func (r Refusal) Error() string { return r.Message }

// refuse quotes the text that was typed, as the first argument of the format.
func refuse(code result.Code, typed, format string, args ...any) Refusal {
	args = append([]any{phrase.Quote(typed)}, args...)
	return Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

// CodeOf gives the kind of an error, which is "unreadable" unless it is a Refusal.
func CodeOf(err error) result.Code {
	if r, found := errors.AsType[Refusal](err); found {
		return r.Code
	}
	return result.Unreadable
}

// HasTwoReadings reports whether text was refused because it could mean either of two values.
func HasTwoReadings(err error) bool { return CodeOf(err) == result.TwoReadings }
