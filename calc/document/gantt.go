package document

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/result"
)

// Months is how many the chart covers, which is at least one.
func (g Gantt) Months() int {
	months := 1
	for _, span := range slices.Concat(g.Periods, g.Bars) {
		months = max(months, span.Last)
	}
	return months
}

// Axis gives the periods to name over a time axis that is so many ems long.
// Where their labels would touch, each takes in those after it that go unnamed.
func (g Gantt) Axis(ems float64) []result.Span {
	const gap = 0.6
	widest := 0.0
	for _, period := range g.Periods {
		widest = max(widest, Ems(period.Label)+gap)
	}
	var axis []result.Span
	fits := func(s result.Span) bool {
		return float64(s.Last-s.First+1)*ems >= widest*float64(g.Months())
	}
	for _, period := range g.Periods {
		if last := len(axis) - 1; last >= 0 && !fits(axis[last]) {
			axis[last].Last = period.Last
		} else {
			axis = append(axis, period)
		}
	}
	// A short period at the end has its line, but its label would pass the edge.
	if last := len(axis) - 1; last > 0 && !fits(axis[last]) {
		axis[last].Label = ""
	}
	return axis
}

// Description stands for the chart where it cannot be seen.
func (g Gantt) Description() string {
	var bars []string
	for _, bar := range g.Bars {
		bars = append(bars, bar.Label+": "+bar.Months().String())
	}
	return OneLine(g.Title + ", in months. " + strings.Join(bars, "; ") + ".")
}
