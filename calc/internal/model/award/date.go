package award

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

// LongestYears bounds an allocation.
const LongestYears = 20

const firstYear, lastYear = 1970, 2199

// A period is an allocation's dates. Each is zero where it is empty or in error.
type period struct{ from, until, asOf time.Time }

func readPeriod(f *form.Form) period {
	p := period{
		from:  readDate(f, form.Spec{Key: FromKey, Label: "First day", Example: "2027-01-01"}),
		until: readDate(f, form.Spec{Key: UntilKey, Label: "Last day", Example: "2027-12-31"}),
		asOf: readDate(f, form.Spec{
			Key: AsOfKey, Label: "Use counted up to", Example: "2027-03-31", Hint: "that day included",
		}),
	}
	p.until, p.asOf = p.afterFrom(f, UntilKey, p.until), p.afterFrom(f, AsOfKey, p.asOf)
	if !p.until.IsZero() && p.asOf.After(p.until) {
		f.Fail(AsOfKey, result.Conflict, fmt.Sprintf(
			"%s is after the last day, %s. Give a day of the allocation.",
			phrase.Day(p.asOf), phrase.Day(p.until)))
		p.asOf = time.Time{}
	}
	return p
}

// afterFrom returns a later date, or refuses it at its key and returns zero.
func (p period) afterFrom(f *form.Form, key string, day time.Time) time.Time {
	switch {
	case day.IsZero() || p.from.IsZero():
		return day
	case day.Before(p.from):
		f.Fail(key, result.Conflict,
			fmt.Sprintf("%s is before the first day, %s. Check both dates.",
				phrase.Day(day), phrase.Day(p.from)))
	case day.After(p.from.AddDate(LongestYears, 0, 0)):
		f.Fail(key, result.PastLimit, fmt.Sprintf(
			"This is past the limit of %d years after the first day. Check the year.", LongestYears))
	default:
		return day
	}
	return time.Time{}
}

// dayOf counts a day from the period's start. The first is day 1, so it is also the number of
// days gone by its end.
func (p period) dayOf(day time.Time) exact.Num {
	return exact.Int((day.Unix()-p.from.Unix())/(24*60*60) + 1)
}

func dayBefore(day time.Time) time.Time { return day.AddDate(0, 0, -1) }

func readDate(f *form.Form, spec form.Spec) time.Time {
	text := f.Words(spec)
	if text == "" {
		return time.Time{}
	}
	days := readings(text)
	switch len(days) {
	case 0:
		f.Fail(spec.Key, result.Unreadable,
			fmt.Sprintf("%s is not a date. Write the year, the month and the day, such as %s.",
				phrase.Quote(text), spec.Example))
	case 1:
		f.Say(spec.Key, phrase.Day(days[0]))
		return days[0]
	default:
		f.Fail(spec.Key, result.TwoReadings, fmt.Sprintf("%s could be %s or %s. Write %s or %s.",
			phrase.Quote(text), phrase.Day(days[0]), phrase.Day(days[1]), days[0].Format(time.DateOnly),
			days[1].Format(time.DateOnly)))
	}
	return time.Time{}
}

// readings lists the days that text could mean: 2027-03-04, 2027年3月4日, 4 March 2027 and Mar 4,
// 2027 have one, and 03/04/2027 two.
func readings(text string) []time.Time {
	parts := dateParts(text)
	if len(parts) != 3 {
		return nil
	}
	if len(parts[0]) == 4 && typed.Month(parts[0]) == 0 {
		return calendarDay(parts[0], parts[1], parts[2])
	}
	days := calendarDay(parts[2], parts[1], parts[0])
	if parts[0] != parts[1] {
		days = append(days, calendarDay(parts[2], parts[0], parts[1])...)
	}
	if len(days) == 2 && days[0].Equal(days[1]) {
		return days[:1]
	}
	return days
}

func dateParts(text string) []string {
	return strings.FieldsFunc(typed.Normal(text), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("-/.,年月日", r)
	})
}

// calendarDay gives the day, if the calendar has it.
func calendarDay(yearText, monthText, dayText string) []time.Time {
	year, month := digits(yearText), typed.Month(monthText)
	if month == 0 {
		month = time.Month(digits(monthText))
	}
	for _, ordinal := range []string{"st", "nd", "rd", "th"} {
		dayText = strings.TrimSuffix(dayText, ordinal)
	}
	date := time.Date(year, month, digits(dayText), 0, 0, 0, 0, time.UTC)
	if year < firstYear || year > lastYear || date.Month() != month || date.Day() != digits(dayText) {
		return nil
	}
	return []time.Time{date}
}

// digits reads a small whole number, and gives 0, which no part of a date is, for anything else.
func digits(text string) int {
	n, err := strconv.ParseUint(text, 10, 12)
	if err != nil {
		return 0
	}
	return int(n)
}
