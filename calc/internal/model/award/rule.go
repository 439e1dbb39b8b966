package award

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A checkpoint is a day on which the centre's rule may take some of the grant.
type checkpoint struct {
	day time.Time
	// used is what is counted against the rule by then at this pace, and safe the least that loses
	// nothing.
	used, safe exact.Num
	// more is what is still to be used to reach safe.
	more exact.Num
	// risk is the loss at this pace, and steps its working.
	risk  exact.Num
	steps []result.Step
}

// weighRule gives the first loss that the centre's rule holds in store, and lists the days to come.
func (s *spending) weighRule(f *form.Form, rule *card.Pacing, points []checkpoint) {
	sort.SliceStable(points, func(a, b int) bool { return points[a].day.Before(points[b].day) })
	at := slices.IndexFunc(points, func(c checkpoint) bool { return c.risk.Sign() > 0 })
	if at < 0 {
		s.section.Figures = append(s.section.Figures, s.figure("at-risk", "At risk", s.of(exact.Num{})))
		s.find(s.sentence("At this pace nothing more is at risk under %s.", rule.Name))
	} else {
		s.warnOf(f, rule, points[at])
	}
	table := result.Table{ID: "pacing" + s.Suffix,
		Title:   s.Labelled(fmt.Sprintf("Under %s, in %s", rule.Name, s.Unit)),
		Columns: result.Headings(1, "On", "Used at this pace", "To lose nothing", "At risk")}
	for i, c := range points {
		row := result.Line(phrase.Day(c.day), c.used, c.safe, c.risk)
		row.Strong = i == at
		table.Rows = append(table.Rows, row)
	}
	if len(points) > 0 {
		s.section.Tables = append(s.section.Tables, table)
	}
}

func (s *spending) warnOf(f *form.Form, rule *card.Pacing, c checkpoint) {
	s.Steps = append(s.Steps, c.steps...)
	s.section.Figures = append(s.section.Figures,
		s.figure("at-risk", fmt.Sprintf("At risk on %s", phrase.Day(c.day)), s.of(c.risk)),
		s.figure("to-keep", "More to use by then", s.of(c.more)))
	s.alert(f, s.Keys.Pacing, result.AtRisk,
		s.sentence("At this pace %s could take %s on %s. Using %s more by then would avoid that.",
			rule.Name, s.amount(c.risk), phrase.Day(c.day), s.amount(c.more)))
}

// daysBetween lists the anniversaries from one day to another, both included, in order and each
// once.
func daysBetween(anniversaries []card.Anniversary, first, last time.Time) (days []time.Time) {
	for year := first.Year(); year <= last.Year(); year++ {
		for _, a := range anniversaries {
			if day := a.In(year); !day.Before(first) && !day.After(last) {
				days = append(days, day)
			}
		}
	}
	sort.SliceStable(days, func(a, b int) bool { return days[a].Before(days[b]) })
	return slices.CompactFunc(days, time.Time.Equal)
}

// pullBacks weighs each day on the grant as it stands. The last day counted is still to come, so
// that a centre's own figure for that day gives its own answer.
func (s *spending) pullBacks(rules []card.PullBack) (points []checkpoint) {
	anniversaries := make([]card.Anniversary, len(rules))
	for i, rule := range rules {
		anniversaries[i] = rule.On
	}
	for _, day := range daysBetween(anniversaries, s.asOf, s.until) {
		if day.Equal(s.from) {
			continue
		}
		c := checkpoint{day: day, used: s.usedBy(dayBefore(day)).Max(s.Used.Num)}
		var worst card.PullBack
		for _, rule := range rules {
			if !rule.On.In(day.Year()).Equal(day) {
				continue
			}
			line := s.Granted.Mul(rule.UsedBelow).Quo(exact.Int(100))
			c.safe = c.safe.Max(line)
			if line.Above(c.used) && rule.Cut.Above(worst.Cut) {
				worst = rule
			}
		}
		var record working.Record
		balance := record.Do(s.Labelled(fmt.Sprintf("Unused on %s", phrase.Day(day))), s.Unit,
			result.Difference, s.of(s.Granted.Num), s.of(c.used))
		c.risk = record.Do(s.Labelled("At risk"), s.Unit, result.PercentOf,
			working.Of(worst.Cut, unit.Percent), balance).Value
		record.Because(fmt.Sprintf("With less than %s%% used, the centre may take %s%% of the rest.",
			worst.UsedBelow.Full(), worst.Cut.Full()))
		c.steps, c.more = record.Steps, c.safe.Sub(s.Used.Num)
		points = append(points, c)
	}
	return points
}

// A window is the part of the period between two lapses. Its weight is 1 if it is whole.
type window struct {
	first, last time.Time
	weight      exact.Num
}

func (s *spending) windows(lapses []card.Anniversary) (windows []window, total exact.Num) {
	starts := daysBetween(lapses, s.from.AddDate(-1, 0, 0), s.until.AddDate(1, 0, 1))
	for i := 1; i < len(starts); i++ {
		first, last := starts[i-1], dayBefore(starts[i])
		if first.Before(s.from) {
			first = s.from
		}
		if last.After(s.until) {
			last = s.until
		}
		if last.Before(first) {
			continue
		}
		weight := s.dayOf(last).Sub(s.dayOf(dayBefore(first))).
			Quo(s.dayOf(starts[i]).Sub(s.dayOf(starts[i-1])))
		windows, total = append(windows, window{first, last, weight}), total.Add(weight)
	}
	return windows, total
}

// lapses weighs the windows that are not over, and gives what the others have lost.
func (s *spending) lapses(lapses []card.Anniversary) (points []checkpoint, lost exact.Num) {
	windows, total := s.windows(lapses)
	for _, w := range windows {
		before := s.usedBy(dayBefore(w.first))
		c := checkpoint{day: w.last.AddDate(0, 0, 1), used: s.usedBy(w.last).Sub(before)}
		var record working.Record
		part := record.Do(s.Labelled("Granted for a whole window"), s.Unit, result.Quotient,
			s.of(s.Granted.Num), working.Of(total, unit.New("window", "windows")))
		if !w.weight.IsInt() {
			part = record.Do(s.Labelled("Granted for this part of one"), s.Unit, result.Product, part,
				working.Of(w.weight, unit.None))
		}
		c.risk = record.Do(s.Labelled("At risk"), s.Unit, result.Difference, part, s.of(c.used)).
			Value.Max(exact.Num{})
		record.Because(fmt.Sprintf("What is not used from %s to %s is lost.",
			phrase.Day(w.first), phrase.Day(w.last)))
		c.safe, c.steps = part.Value, record.Steps
		c.more = part.Value.Sub(s.Used.Sub(before).Max(exact.Num{}))
		if w.last.Before(s.asOf) {
			lost = lost.Add(c.risk)
		} else {
			points = append(points, c)
		}
	}
	return points, lost
}

// withoutLapsed gives what has lapsed as a figure, and takes it from what is left, since no pace
// can use it.
func (s *spending) withoutLapsed(left result.Operand, lost exact.Num) result.Operand {
	if lost.IsZero() {
		return left
	}
	s.section.Figures = append(s.section.Figures, s.figure("lapsed", "Lapsed already", s.of(lost)))
	s.find(s.sentence("Earlier windows have lost %s. "+
		"The pace to finish on time leaves that out, and the days left still count it.",
		s.amount(lost)))
	return s.Do(s.Labelled("Still to be had"), s.Unit, result.Difference, left, s.of(lost))
}

// explainRule gives the rule's source, and what had to be assumed to apply it.
func explainRule(section *result.Section, rule *card.Pacing) {
	if rule.Note != "" {
		section.Notes = append(section.Notes, rule.Note)
	}
	if len(rule.PullBacks) > 0 {
		section.Notes = append(section.Notes,
			"Each day is weighed on the grant as it stands. After a cut, enter the new grant.")
	}
	if len(rule.Lapses) > 0 {
		section.Notes = append(section.Notes,
			"Assumption: each whole window has an equal part of the grant. "+
				"Past use is taken as even from day to day, within each month where the months are given.")
	}
	if rule.Source.URL != "" {
		section.Links = append(section.Links, rule.Source)
	}
}
