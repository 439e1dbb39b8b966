// Package phrase turns counts and lists of names into the parts of a sentence that messages share.
package phrase

import (
	"slices"
	"strings"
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
