package plan

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/internal/typed"
)

// A periodName is one taken apart: "Q4 2026" has the pattern "q#" and the numbers 2026 and 4.
type periodName struct {
	text, pattern string
	numbers       []int // a year first
	month         int   // where it names one, and no number
}

// inNaturalOrder sorts periods' names that differ only in their numbers or months: Year 1 before
// Year 2, and Q4 2026 before Q1 2027. Other names keep the order in which they are given.
func inNaturalOrder(texts []string) []string {
	names, rank, months := make([]periodName, len(texts)), map[string]int{}, []int(nil)
	for i, text := range texts {
		names[i] = takeApart(text)
		if _, known := rank[names[i].pattern]; !known {
			rank[names[i].pattern] = len(rank)
		}
		if names[i].month > 0 {
			months = append(months, names[i].month)
		}
	}
	start := firstMonth(months)
	sort.SliceStable(names, func(i, j int) bool {
		a, b := names[i], names[j]
		return cmp.Or(rank[a.pattern]-rank[b.pattern], slices.Compare(a.numbers, b.numbers),
			(a.month-start+12)%12-(b.month-start+12)%12) < 0
	})
	sorted := make([]string, len(names))
	for i, name := range names {
		sorted[i] = name.text
	}
	return sorted
}

// firstMonth is the one after the longest gap, since an allocation may run from November to
// January.
func firstMonth(months []int) (first int) {
	longest := 0
	for _, month := range months {
		gap := 1
		for !slices.Contains(months, (month-gap+11)%12+1) {
			gap++
		}
		if gap > longest {
			first, longest = month, gap
		}
	}
	return first
}

func takeApart(text string) periodName {
	name, month := periodName{text: text}, 0
	for _, word := range wordsAndNumbers(typed.Normal(text)) {
		number, err := strconv.Atoi(word)
		if err != nil {
			number = ordinal(word)
		}
		switch named := int(typed.Month(word)); {
		case err == nil && len(word) == 4:
			name.numbers = slices.Insert(name.numbers, 0, number)
		case err == nil || number > 0:
			name.numbers, name.pattern = append(name.numbers, number), name.pattern+"#"
		case named > 0 && month == 0:
			month, name.pattern = named, name.pattern+"@"
		case named > 0: // The end of a span has no say.
		case !slices.Contains([]string{"st", "nd", "rd", "th"}, word):
			name.pattern += word
		}
	}
	if len(name.numbers) == 0 {
		name.month = month
	} else if month > 0 {
		name.numbers = append(name.numbers, month)
	}
	return name
}

func ordinal(word string) int {
	return 1 + max(
		slices.Index(strings.Fields("i ii iii iv v vi vii viii ix x"), word),
		slices.Index(strings.Fields("first second third fourth fifth sixth"), word),
		slices.Index(strings.Fields("one two three four five six"), word))
}

// wordsAndNumbers cuts text into its runs of letters and its runs of digits.
func wordsAndNumbers(text string) []string {
	var spaced strings.Builder
	wasDigit := false
	for _, r := range text {
		if isDigit := unicode.IsDigit(r); isDigit != wasDigit {
			spaced.WriteByte(' ')
			wasDigit = isDigit
		}
		spaced.WriteRune(r)
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
