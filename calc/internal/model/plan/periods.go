package plan

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

// periods gives each pool's use in the periods that the rows name.
func (e *evaluation) periods(summed bool) result.Section {
	section := result.Section{
		ID: "periods", Group: result.TheRequest, Title: "Subtotals by named period",
		RowKeys: []string{plankey.Period, plankey.ByPeriod},
		Intro:   "Give rows a period, such as Q1 or Year 2, to see subtotals and the use over time.",
	}
	if !summed || !slices.ContainsFunc(e.rows, func(r *row) bool { return r.period != "" }) {
		return section
	}
	section.Open = true
	periods, places := e.namedPeriods()
	for index, p := range e.pools {
		subtotals, fits := e.byPeriod(p, places)
		if !fits {
			section.Tables, section.Charts = nil, nil
			section.Notes = []string{"These rows’ fractions share no denominator, " +
				"and so many exact sums are " +
				"past the limit for periods. Write times as decimals, or use at most 100 periods."}
			return section
		}
		names := make([]string, len(periods))
		for k, period := range periods {
			period.Use[index], names[k] = subtotals[k], cmp.Or(period.Name, "No period")
		}
		table, chart := p.overTime(names, subtotals, !e.result.Renewal)
		section.Tables, section.Charts = append(section.Tables, table), append(section.Charts, chart)
	}
	e.result.Periods = periods
	return section
}

// namedPeriods lists the periods as their first rows name them, with the index of each by
// its outline's name.
func (e *evaluation) namedPeriods() (periods []result.Period, places map[string]int) {
	var names []string
	places = map[string]int{}
	for i, row := range e.rows {
		key := e.outlines[i].period
		if _, known := places[key]; !known && row.isBilled() {
			places[key] = 0
			if key != "" {
				names = append(names, row.period)
			}
		}
	}
	names = inNaturalOrder(names)
	if len(names) < len(places) {
		names = append(names, "")
	}
	for k, name := range names {
		places[typed.Normal(name)] = k
		periods = append(periods, result.Period{
			Name: document.OneLine(name), Use: make([]exact.Num, len(e.pools)),
		})
	}
	return periods, places
}

// byPeriod sums a pool's rows by period, unless the sums or their running totals would be past
// the limit.
func (e *evaluation) byPeriod(p *pool, places map[string]int) (subtotals []exact.Num, fits bool) {
	const mostLongTotals = 100
	if len(places) > mostLongTotals && p.Subtotal.Bits() > longDenominatorBits {
		return nil, false
	}
	charges := make([][]exact.Num, len(places))
	for _, i := range p.Rows {
		at := places[e.outlines[i].period]
		charges[at] = append(charges[at], e.rows[i].Job.Charge)
	}
	subtotals = make([]exact.Num, len(places))
	for at := range charges {
		subtotals[at], fits = sumOf(charges[at])
		if !fits {
			return nil, false
		}
	}
	_, fits = sumOf(subtotals)
	return subtotals, fits
}

func (p *pool) overTime(
	names []string, amounts []exact.Num, onThisGrant bool,
) (result.Table, result.Chart) {
	if onThisGrant && !p.used.IsZero() {
		names = append([]string{"Already used"}, names...)
		amounts = append([]exact.Num{p.used.Num}, amounts...)
	}
	table := result.Table{ID: "periods" + p.Suffix,
		Title:   p.Labelled("Use by period, before contingency"),
		Columns: result.Headings(1, "Period", "Subtotal, "+p.Unit.Plural, "Cumulative, "+p.Unit.Plural)}
	use := result.Series{Name: "Cumulative use"}
	budget := result.Series{Name: "Budget", Reference: true}
	var cumulative exact.Num
	for i, name := range names {
		cumulative = cumulative.Add(amounts[i])
		table.Rows = append(table.Rows, result.Line(name, amounts[i], cumulative))
		use.Points = append(use.Points, result.Point{Y: cumulative})
		budget.Points = append(budget.Points, result.Point{Y: p.budget.Num})
	}
	chart := result.Chart{ID: table.ID, Title: p.Labelled("Cumulative use"), XLabel: "Period",
		YLabel: p.Unit.Plural, Categories: names, Series: []result.Series{use}}
	if onThisGrant && p.budgetOK {
		chart.Series = append(chart.Series, budget)
	}
	return table, chart
}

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
		names[i] = parsePeriod(text)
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

func parsePeriod(text string) periodName {
	name, month := periodName{text: text}, 0
	for _, word := range wordsAndNumbers(typed.Normal(text)) {
		number, err := strconv.Atoi(word)
		if err != nil {
			number = ordinal(word)
		}
		switch named := int(typed.Month(word)); {
		case err == nil && len(word) == 4:
			name.numbers = append([]int{number}, name.numbers...)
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
