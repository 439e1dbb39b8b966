package award

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// Pace is the question "Will it last?" as its fields were read.
type Pace struct {
	period
	pools  []Pool // with no Rule where the user turned it off
	months [][]month
	keys   []string
}

// AsksPace reports whether a form has the allocation's first day and another of its dates.
func AsksPace(f *form.Form) bool { return f.Has(FromKey) && (f.Has(AsOfKey) || f.Has(UntilKey)) }

// ReadPace reads the dates and the use by month. refused are further keys to show with them.
func ReadPace(f *form.Form, pools []Pool, refused []string) Pace {
	p := Pace{
		period: readPeriod(f), pools: slices.Clone(pools), keys: []string{FromKey, UntilKey, AsOfKey},
	}
	follows := map[string]bool{}
	for i, pool := range pools {
		key := pool.Keys.Pacing
		if _, read := follows[key]; pool.Rule != nil && !read {
			choices := []result.Choice{
				{Value: "on", Label: pool.Rule.Name}, {Value: "off", Label: "None for this award"},
			}
			follows[key] = f.Choice(form.Spec{Key: key, Label: "Pacing rule", Default: "on"}, choices) == 0
			p.keys = append(p.keys, key)
		}
		if !follows[key] {
			p.pools[i].Rule = nil
		}
		p.months = append(p.months, readMonths(f, pool))
		p.keys = append(p.keys, pool.Keys.Usage)
	}
	p.keys = append(p.keys, refused...)
	return p
}

// A spending is one pool's use over the period, on its way into the section.
type spending struct {
	Pool
	period
	working.Record
	section *result.Section
	months  []month
	tallies []tally
	burn    result.Operand
}

// Answer gives the section, and a Pace for each pool with a grant and all three dates. It depends
// on no row.
func (p Pace) Answer(f *form.Form) (section result.Section, paces []result.Pace) {
	section = result.Section{ID: "pace", Group: result.TheAllocation, Title: "Will it last?",
		Intro: "Give the allocation’s dates here, and what is granted and used under Budget. " +
			"It needs no jobs, " +
			"and importing sacct’s output can fill in what is used."}
	answered, explained := 0, []*card.Pacing(nil)
	for i, pool := range p.pools {
		if p.from.IsZero() || (!pool.Granted.Given && !pool.Used.Given) ||
			!f.OK(pool.Keys.Granted, pool.Keys.Used) || !f.OK(UntilKey, AsOfKey) {
			continue
		}
		s := spending{Pool: pool, period: p.period, section: &section, months: p.months[i]}
		pace := s.answer(f, pool.Rule)
		if len(pace) > 0 && pool.Rule != nil && !slices.Contains(explained, pool.Rule) {
			explained = append(explained, pool.Rule)
		}
		paces = append(paces, pace...)
		section.Steps = append(section.Steps, s.Steps...)
		answered++
	}
	if answered == 1 {
		section.Tabled = plainNames(section.Figures)
	}
	for _, rule := range explained {
		explainRule(&section, rule)
	}
	section.Fields = f.Fields(p.keys...)
	return section, paces
}

// Headline picks the figures of the section that answer a scenario with no job. Each pool leads
// with how its grant ends.
func (p Pace) Headline(
	section result.Section, paces []result.Pace,
) (headlines, summary []result.Figure) {
	for _, pool := range p.pools {
		lead, label := "even-pace", ""
		switch at := slices.IndexFunc(paces, func(pace result.Pace) bool {
			return pace.Suffix == pool.Suffix
		}); {
		case at >= 0:
			lead, label = ending(paces[at])
		case p.asOf.IsZero():
		case pool.Used.Sign() > 0 && pool.Granted.Above(pool.Used.Num):
			lead = "days-left"
		default:
			lead = "burn"
		}
		for _, figure := range section.Figures {
			switch name := scenario.Stem(figure.Name); {
			case figure.Name != name+pool.Suffix:
			case name == lead:
				if label != "" {
					figure.Label = pool.Labelled(label)
				}
				headlines = append(headlines, figure)
			case slices.Contains([]string{
				"burn", "projected-share", "days-left", "pace-needed", "at-risk",
			}, name):
				summary = append(summary, figure)
			}
		}
	}
	return headlines, summary
}

// ending names the figure that says how a grant ends, with a label that has the day, if its own
// will not do.
func ending(pace result.Pace) (name, label string) {
	switch {
	case pace.Granted.Above(pace.Projected):
		return "unused-share", fmt.Sprintf("Share left unused on %s", phrase.Day(pace.Until))
	case pace.RunsOut.After(pace.AsOf):
		return "days-left", fmt.Sprintf("Days until it runs out on %s", phrase.Day(pace.RunsOut))
	}
	return "projected-share", ""
}

// plainNames lets burn stand for burn.gpu where there is no other.
func plainNames(figures []result.Figure) (plain []result.Figure) {
	for _, figure := range figures {
		name := scenario.Stem(figure.Name)
		if name != figure.Name && !strings.Contains(figure.Name, "@") {
			figure.Name = name
			plain = append(plain, figure)
		}
	}
	return plain
}

// answer gives every figure that the fields allow.
func (s *spending) answer(f *form.Form, rule *card.Pacing) []result.Pace {
	granted, ends := s.Granted.Sign() > 0, !s.until.IsZero()
	if s.asOf.IsZero() {
		if granted && ends {
			s.give("even-pace", "Even pace", s.perDay(), result.Quotient,
				s.of(s.Granted.Num), s.days(s.until))
		}
		if s.Used.Sign() > 0 {
			s.find(s.sentence("To see whether it lasts, give the last day that the %s used cover.",
				s.amount(s.Used.Num)))
		}
		return nil
	}
	s.burn = s.give("burn", "Daily burn", s.perDay(), result.Quotient,
		s.of(s.Used.Num), s.days(s.asOf))
	s.Because(fmt.Sprintf("The days are those from %s to %s, both included.",
		phrase.Day(s.from), phrase.Day(s.asOf)))
	var projected, share result.Operand
	if ends {
		projected = s.give("projected", "Used by the last day", s.Unit, result.Product,
			s.burn, s.days(s.until))
	}
	if !granted {
		return nil
	}
	if ends {
		share = s.give("projected-share", "Share used by the last day", unit.Percent, result.Percentage,
			projected, s.of(s.Granted.Num))
	}
	left := s.Do(s.Labelled("Not yet used"), s.Unit, result.Difference,
		s.of(s.Granted.Num), s.of(s.Used.Num))
	var daysLeft exact.Num
	if !s.burn.Value.IsZero() {
		daysLeft = s.give("days-left", "Days left at this pace", unit.Days,
			result.Quotient, left, s.burn).Value
	}
	if !ends {
		return nil
	}
	pace := result.Pace{
		Suffix: s.Suffix, Label: s.Place, Unit: s.Unit, From: s.from, Until: s.until, AsOf: s.asOf,
		Granted: s.Granted.Num, Used: s.Used.Num, Burn: s.burn.Value, Projected: projected.Value,
		ProjectedShare: share.Value,
	}
	if projected.Value.Above(s.Granted.Num) {
		// This falls within the period, so it fits an int.
		whole, _ := daysLeft.Max(exact.Num{}).Ceil().Int64()
		pace.RunsOut = s.asOf.AddDate(0, 0, int(whole))
	}
	s.conclude(f, pace, left)
	s.trace(f)
	var points []checkpoint
	if rule != nil {
		var lapsed exact.Num
		points, lapsed = s.lapses(rule.Lapses)
		left = s.withoutLapsed(left, lapsed)
	}
	s.aim(left)
	s.draw(pace, daysLeft)
	if rule != nil {
		s.weighRule(f, rule, slices.Concat(s.pullBacks(rule.PullBacks), points))
	}
	return []result.Pace{pace}
}

// conclude says how the grant ends.
func (s *spending) conclude(f *form.Form, pace result.Pace, left result.Operand) {
	// A warning stands after its field's label, which names the pool too, so here the name is part
	// of the sentence.
	grant := strings.TrimSpace(s.Place + " grant")
	switch unused := s.Granted.Sub(pace.Projected); {
	case unused.Sign() > 0:
		rest := s.Do(s.Labelled("Left unused"), s.Unit, result.Difference, s.of(s.Granted.Num),
			s.of(pace.Projected))
		share := s.give("unused-share", "Share left unused", unit.Percent, result.Percentage, rest,
			s.of(s.Granted.Num))
		s.find(fmt.Sprintf("At this pace the %s lasts, and on %s it has %s left unused (%s%%).",
			grant, phrase.Day(s.until), s.amount(unused), share.Value.Short()))
	case unused.IsZero():
		s.find(fmt.Sprintf("At this pace the %s is used up exactly on its last day, %s.",
			grant, phrase.Day(s.until)))
	case left.Value.Sign() < 0:
		s.alert(f, s.Keys.Used, result.RunsOutEarly,
			fmt.Sprintf("The %s is overspent by %s, and runs until %s.", grant,
				s.amount(s.Used.Sub(s.Granted.Num)), phrase.Day(s.until)))
	case left.Value.IsZero():
		s.alert(f, s.Keys.Used, result.RunsOutEarly,
			fmt.Sprintf("Nothing is left of the %s, which runs until %s.", grant, phrase.Day(s.until)))
	default:
		s.alert(f, s.Keys.Used, result.RunsOutEarly,
			fmt.Sprintf("At this pace the %s runs out on %s, and its last day is %s.", grant,
				phrase.Day(pace.RunsOut), phrase.Day(s.until)))
	}
}

// aim gives the pace that would use up what is left on the last day.
func (s *spending) aim(left result.Operand) {
	if s.asOf.Before(s.until) && left.Value.Sign() > 0 {
		ahead := s.Do(s.Labelled("Days to come"), unit.Days, result.Difference,
			s.days(s.until), s.days(s.asOf))
		s.give("pace-needed", "Pace to finish on time", s.perDay(), result.Quotient, left, ahead)
	}
}

// draw charts the use against an even pace, with the same numbers in a table.
func (s *spending) draw(pace result.Pace, daysLeft exact.Num) {
	title := s.Labelled("Use against an even pace")
	table := result.Table{ID: "pace" + s.Suffix, Title: title,
		Columns: result.Headings(1, "By the end of", "Day", "Used, "+s.Unit.Plural,
			"Even pace, "+s.Unit.Plural)}
	line := func(label string, day, used exact.Num) result.Point {
		table.Rows = append(table.Rows,
			result.Line(label, day, used, s.Granted.Mul(day).Quo(s.dayOf(s.until))))
		return result.Point{X: day, Y: used}
	}
	used := result.Series{Name: "Used", Points: []result.Point{{}}}
	for _, t := range s.tallies[1:] {
		used.Points = append(used.Points, line(phrase.Day(t.day), s.dayOf(t.day), t.used))
	}
	table.Rows[len(table.Rows)-1].Strong = true
	series, now := []result.Series{used}, used.Points[len(used.Points)-1]
	if s.asOf.Before(s.until) && s.Granted.Above(s.Used.Num) {
		last, day, end := s.until, s.dayOf(s.until), pace.Projected
		if !pace.RunsOut.IsZero() {
			last, day, end = pace.RunsOut, now.X.Add(daysLeft), s.Granted.Num
		}
		ahead := line(fmt.Sprintf("%s, at this pace", phrase.Day(last)), day, end)
		series = append(series, result.Series{Name: "At this pace", Points: []result.Point{now, ahead}})
	}
	even := result.Series{Name: "Even pace", Reference: true,
		Points: []result.Point{{}, {X: s.dayOf(s.until), Y: s.Granted.Num}}}
	s.section.Tables = append(s.section.Tables, table)
	s.section.Charts = append(s.section.Charts, result.Chart{
		ID: table.ID, Title: title, Series: append(series, even),
		XLabel: fmt.Sprintf("Days from %s", phrase.Day(s.from)), YLabel: fmt.Sprintf("Used (%s)", s.Unit),
	})
}

// give does a step whose outcome is a figure.
func (s *spending) give(
	name, label string, u unit.Unit, op result.Op, operands ...result.Operand,
) result.Operand {
	outcome := s.Do(s.Labelled(label), u, op, operands...)
	s.section.Figures = append(s.section.Figures, s.figure(name, label, outcome))
	return outcome
}

func (s *spending) of(n exact.Num) result.Operand     { return working.Of(n, s.Unit) }
func (s *spending) days(day time.Time) result.Operand { return working.Of(s.dayOf(day), unit.Days) }
func (s *spending) perDay() unit.Unit                 { return s.Unit.Per(unit.Days) }
func (s *spending) note(text string) {
	s.section.Notes = append(s.section.Notes, text)
}
func (s *spending) find(text string) {
	s.section.Findings = append(s.section.Findings, text)
}

// alert is a finding that is a warning too.
func (s *spending) alert(f *form.Form, key string, code result.Code, text string) {
	s.find(text)
	f.Warn(key, code, text)
}
