package award

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

const mostMonths = 12*LongestYears + 1

// A month is the use in one calendar month.
type month struct {
	first time.Time
	used  exact.Num
}

// readMonths reads one month a line, as 2027-01 12000, and returns them in order.
func readMonths(f *form.Form, pool Pool) []month {
	key := pool.Keys.Usage
	text := f.Lines(form.Spec{
		Key: key, Label: pool.Labelled("Use by month"), Example: "2027-01 12000",
		Hint:  "optional: one month a line",
		Extra: !AsksPace(f),
	})
	var months []month
	for i, line := range strings.Split(strings.ReplaceAll(text, ";", "\n"), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		m, err := readMonth(line, i+1, pool.Unit)
		switch {
		case err != nil:
			f.Refuse(key, err)
		case slices.ContainsFunc(months, func(other month) bool { return other.first.Equal(m.first) }):
			f.Fail(key, result.Conflict,
				fmt.Sprintf("Line %d gives %s again. Give each month once.", i+1, sayMonth(m.first)))
		case len(months) == mostMonths:
			f.Fail(key, result.PastLimit,
				fmt.Sprintf("The list is past the limit of %d months. Shorten it.", mostMonths))
		default:
			months = append(months, m)
			continue
		}
		return nil
	}
	if len(months) > 0 {
		f.Say(key, phrase.CountOf(len(months), "month", "months"))
	}
	sort.SliceStable(months, func(a, b int) bool { return months[a].first.Before(months[b].first) })
	return months
}

func readMonth(line string, number int, billed unit.Unit) (month, error) {
	name, amount, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " ")
	parts := dateParts(strings.TrimSuffix(typed.Normal(name), ":"))
	var first []time.Time
	if len(parts) == 2 && amount != "" {
		first = calendarDay(parts[0], parts[1], "1")
	}
	if first == nil {
		return month{}, fmt.Errorf("Line %d, %s, needs a month and its use, such as 2027-01 12000.",
			number, phrase.Quote(line))
	}
	// An import writes exact numbers, such as 950.125 or 1/3. It never ends a decimal with 0, as
	// 12.000 for 12,000 does.
	used, err := exact.Parse(strings.TrimSpace(amount))
	if err == nil && used.Sign() >= 0 && used.String() == strings.TrimSpace(amount) {
		return month{first[0], used}, nil
	}
	q, err := typed.ReadAmount(amount, billed, nil)
	if err != nil {
		return month{}, fmt.Errorf("Line %d: %w", number, err)
	}
	return month{first[0], q.Value}, nil
}

func sayMonth(first time.Time) string { return first.Format("January 2006") }

// A tally is all that was used by the end of a day.
type tally struct {
	day  time.Time
	used exact.Num
}

// trace fills in the tallies: nothing on the eve of the first day, each month's end that is
// known, and the last day counted.
func (s *spending) trace(f *form.Form) {
	s.tallies = []tally{{day: dayBefore(s.from)}}
	if len(s.months) > 0 && s.monthsAgree(f) {
		var sum exact.Num
		rest := s.months
		for first := s.from.AddDate(0, 0, 1-s.from.Day()); len(rest) > 0; first = first.AddDate(0, 1, 0) {
			if rest[0].first.Equal(first) {
				sum, rest = sum.Add(rest[0].used), rest[1:]
			}
			if last := first.AddDate(0, 1, -1); last.Before(s.asOf) {
				s.tallies = append(s.tallies, tally{last, sum})
			}
		}
		if more := s.Used.Sub(sum); more.Sign() > 0 {
			s.note(s.sentence("The months leave out %s of the use, which is drawn after the last of them.",
				s.amount(more)))
		}
	}
	s.tallies = append(s.tallies, tally{s.asOf, s.Used.Num})
}

func (s *spending) monthsAgree(f *form.Form) bool {
	var sum exact.Num
	for _, m := range s.months {
		if m.first.After(s.asOf) || m.first.AddDate(0, 1, -1).Before(s.from) {
			f.Warn(s.Keys.Usage, result.Conflict, fmt.Sprintf(
				"%s is outside %s to %s, so the months are not drawn. Remove it, or mend the dates.",
				sayMonth(m.first), phrase.Day(s.from), phrase.Day(s.asOf)))
			return false
		}
		sum = sum.Add(m.used)
	}
	if sum.Above(s.Used.Num) {
		f.Warn(s.Keys.Usage, result.Conflict, fmt.Sprintf(
			"The months add up to %s, and only %s is used, so they are not drawn. Mend one of the two.",
			s.amount(sum), s.amount(s.Used.Num)))
		return false
	}
	return true
}

// usedBy is the use by the end of a day: even between two tallies, and at the daily burn after
// the last.
func (s *spending) usedBy(day time.Time) exact.Num {
	next := slices.IndexFunc(s.tallies, func(t tally) bool { return !t.day.Before(day) })
	switch next {
	case -1:
		return s.burn.Value.Mul(s.dayOf(day))
	case 0:
		return exact.Num{}
	}
	a, b := s.tallies[next-1], s.tallies[next]
	part := s.dayOf(day).Sub(s.dayOf(a.day)).Quo(s.dayOf(b.day).Sub(s.dayOf(a.day)))
	return a.used.Add(b.used.Sub(a.used).Mul(part))
}
