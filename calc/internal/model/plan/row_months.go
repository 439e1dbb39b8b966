package plan

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

func (r *row) readMonths(spec form.Spec) {
	spec.Hint = "from the allocation’s start"
	text := r.form.Measure(spec)
	if text == "" {
		return
	}
	text, err := r.withValues(text)
	if err != nil {
		r.form.Refuse(spec.Key, err)
		return
	}
	// M4, month 4 and months 4 to 6 are as people write them in a work plan.
	bare := strings.NewReplacer("months", "", "month", "", "m", "", "to", "-", "—", "-", "..", "-").
		Replace(typed.Normal(text))
	from, to, isSpan := strings.Cut(bare, "-")
	if !isSpan {
		to = from
	}
	first, badFirst := strconv.Atoi(strings.TrimSpace(from))
	last, badLast := strconv.Atoi(strings.TrimSpace(to))
	switch lower := typed.Normal(text); {
	case badFirst != nil || badLast != nil:
		r.form.Fail(spec.Key, result.Unreadable, fmt.Sprintf(
			"%s is no span of months. Count them from the allocation’s start, "+
				"and write one such as 4 or 1-6.", phrase.Quote(text)))
	case !isSpan && !strings.HasPrefix(lower, "m") && strings.Contains(lower, "m"):
		r.form.Fail(spec.Key, result.TwoReadings, fmt.Sprintf(
			"%s says how long, and not when. Write 1-%d for the first months, "+
				"or %[2]d for that month alone.", phrase.Quote(text), first))
	case first < 1:
		r.form.Fail(spec.Key, result.OutOfRange,
			"The allocation’s first month is 1. Write a span such as 1-6.")
	case max(first, last) > mostMonths:
		r.form.Fail(spec.Key, result.PastLimit, fmt.Sprintf(
			"A schedule is limited to %d months. Count them from the allocation’s start, as in 1-6.",
			mostMonths))
	case first > last:
		r.form.Fail(spec.Key, result.OutOfRange,
			fmt.Sprintf("The months run backwards. Write %d-%d.", last, first))
	default:
		r.Months = result.Months{First: first, Last: last}
		if !isSpan {
			r.form.Say(spec.Key, fmt.Sprintf("month %d alone", first))
		}
	}
}

// withValues puts the number that each name in braces stands for in its place.
func (r *row) withValues(text string) (string, error) {
	open, end := strings.Index(text, "{"), strings.Index(text, "}")+1
	if open < 0 || end <= open {
		return text, nil
	}
	month, err := typed.ReadDecimal(text[open:end], unit.None, r.form.Names)
	if err != nil {
		return text, err
	}
	rest, err := r.withValues(text[end:])
	return text[:open] + month.Value.String() + rest, err
}
