// Package phrase turns counts, dates, lists and a user's text into the parts of a sentence that
// messages share.
package phrase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// CountOf writes a number of things with the form of their name that agrees: 1 row, 2 rows.
func CountOf(n int, one, many string) string {
	return unit.New(one, many).Count(exact.Int(int64(n)))
}

// ByCount picks the sentence that agrees with a count.
func ByCount(n exact.Num, one, other string) string {
	if n.IsOne() {
		return one
	}
	return other
}

// Capital starts a noun with a capital letter, for a label.
func Capital(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// OneOf lists names as "a, b or c", and only the first of a very long list.
func OneOf(names []string) string {
	const most = 40
	if len(names) > most {
		names = append(slices.Clone(names[:most]), "another")
	}
	return join(names, " or ")
}

// All lists names as "a, b and c".
func All(names []string) string { return join(names, " and ") }

func join(names []string, last string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + last + names[len(names)-1]
}

// Quote puts text from a user in quotation marks for a message, on one line and cut to fit.
func Quote(text string) string {
	const longest = 40
	var kept []rune
	for _, r := range strings.TrimSpace(text) {
		if len(kept) == longest {
			kept = append(kept, '…')
			break
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		kept = append(kept, r)
	}
	return "“" + string(kept) + "”"
}

// Day writes a date: 4 March 2027.
func Day(day time.Time) string { return day.Format("2 January 2006") }

// AddOnce appends a text, unless it is empty or listed.
func AddOnce(list []string, text string) []string {
	if text == "" || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

// Rows numbers rows from 1, given their indices in order: "1–3, 5 and 9". It cuts a long list
// short.
func Rows(rows []int) string {
	const mostSpans = 8
	var spans []string
	for i := 0; i < len(rows); i++ {
		if len(spans) == mostSpans {
			spans = append(spans, fmt.Sprintf("%d more", len(rows)-i))
			break
		}
		last := i
		for last+1 < len(rows) && rows[last+1] == rows[last]+1 {
			last++
		}
		span := strconv.Itoa(rows[i] + 1)
		if last > i+1 {
			span, i = fmt.Sprintf("%d–%d", rows[i]+1, rows[last]+1), last
		}
		spans = append(spans, span)
	}
	return All(spans)
}
