package result

import (
	"cmp"
	"strconv"

	"github.com/corehours/corehours/calc/exact"
)

// Months are a span, counted from 1 at the allocation's start. The zero value is none.
type Months struct{ First, Last int }

// Count is the length of the span.
func (m Months) Count() int {
	if m.First == 0 {
		return 0
	}
	return m.Last - m.First + 1
}

// String is the span in digits: "4", or "1–6". That of none is empty.
func (m Months) String() string {
	switch m.Count() {
	case 0:
		return ""
	case 1:
		return strconv.Itoa(m.First)
	}
	return strconv.Itoa(m.First) + "–" + strconv.Itoa(m.Last)
}

// PartIn is the share of a span, which is not empty, that falls within another.
func (m Months) PartIn(other Months) exact.Num {
	shared := min(m.Last, other.Last) - max(m.First, other.First) + 1
	return exact.Frac(int64(max(shared, 0)), int64(m.Count()))
}

// A Schedule is a plan's use over its months. It is zero where no row has any.
type Schedule struct {
	// Months are the plan's, which a row with none of its own spans.
	Months Months
	// Step is the length of a period in months: 1, 3, 6 or 12.
	Step    int
	Periods []Period
	Gantt   Gantt
}

// A Period is a part of the allocation, with what the rows use in it before the contingency.
type Period struct {
	// Name is "Q2" in a schedule. Otherwise it is the rows' key "period", and may be empty.
	Name   string
	Months Months      // in a schedule only
	Use    []exact.Num // by index of Result.Pools
}

// A Gantt shows when each piece of work runs.
type Gantt struct {
	Title string
	// Periods head the time axis, in order and without gaps: "Q1" for months 1 to 3.
	Periods, Bars []Span
}

// A Span is a named stretch of months, from First to Last inclusive.
type Span struct {
	Label       string
	First, Last int
	// IsGroup marks a bar that sums up those below it.
	IsGroup bool
}

// Months are the span's.
func (s Span) Months() Months { return Months{s.First, s.Last} }

// Named makes a span of the months.
func (m Months) Named(label string) Span { return Span{Label: label, First: m.First, Last: m.Last} }

// With is the span from the earlier first month to the later last. m may be none.
func (m Months) With(other Months) Months {
	return Months{min(cmp.Or(m.First, other.First), other.First), max(m.Last, other.Last)}
}

// NewGantt starts a chart over some periods.
func NewGantt(title string, periods []Period) Gantt {
	g := Gantt{Title: title}
	for _, p := range periods {
		g.Periods = append(g.Periods, p.Months.Named(p.Name))
	}
	return g
}

// AddGroup adds the bar that sums up the next ones.
func (g *Gantt) AddGroup(name string, months Months) {
	g.Bars = append(g.Bars, Span{name, months.First, months.Last, true})
}
