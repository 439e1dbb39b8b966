package sacct

import (
	"cmp"
	"errors"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
)

// With more than mostGroups, all but the keptGroups that cost most are merged.
const mostGroups, keptGroups = 150, 100

// writeRows adds the groups as rows: those that need a partition, and then the dearest first.
func writeRows(unplaced, groups []*group, out *intake.Reading) error {
	for _, g := range groups {
		for _, inMonth := range g.charges {
			g.charge = g.charge.Add(inMonth)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return b.charge.Cmp(a.charge) })
	if slices.ContainsFunc(groups, func(g *group) bool { return g.seconds%g.runs != 0 }) {
		out.Say(0, "Jobs of one size share a row at their mean time. "+
			"A time such as 10:00:01 / 3 is their total over their number, which keeps the cost exact.")
	}
	if len(groups) > mostGroups {
		out.Say(0, "The %d sizes that cost most have rows of their own. The other %d are in rows named "+
			"“Other jobs”, which have their number and exact cost but not their sizes.",
			keptGroups, len(groups)-keptGroups)
		groups = slices.Concat(groups[:keptGroups], mergeByTariff(groups[keptGroups:]))
	}
	out.Unplaced = len(unplaced)
	for _, g := range append(unplaced, groups...) {
		for _, part := range g.parts() {
			if part.runs > 0 && out.Add(g.line, g.row(part)) != nil {
				return errors.New("The jobs are so varied that their exact total does not fit " +
					"the limit of 1,000 rows. Import a few months at a time.")
			}
		}
	}
	return nil
}

// mergeByTariff merges the groups of each tariff, but keeps apart those whose time costs nothing.
// Where time is rounded, no time of one size need cost what another's does, so all stay apart.
func mergeByTariff(groups []*group) (merged []*group) {
	var kinds [][]*group
	for _, g := range groups {
		if t := g.shape.Tariff; !t.RoundHours.IsZero() {
			merged = append(merged, g)
		} else if i := slices.IndexFunc(kinds, func(kind []*group) bool {
			return kind[0].shape.Tariff == t && kind[0].PerSecond.IsZero() == g.PerSecond.IsZero()
		}); i >= 0 {
			kinds[i] = append(kinds[i], g)
		} else {
			kinds = append(kinds, []*group{g})
		}
	}
	for _, kind := range kinds {
		merged = append(merged, merge(kind)...)
	}
	return merged
}

// merge makes one group with the runs and the charge of many. It has the dearest
// of their sizes that is no dearer than their mean, so that its time is close to
// theirs and no minimum applies. The cheapest always qualifies.
func merge(groups []*group) []*group {
	if len(groups) == 1 {
		return groups
	}
	all := &group{merged: true, line: groups[0].line}
	for _, g := range groups {
		all.runs, all.charge = all.runs+g.runs, all.charge.Add(g.charge)
		all.seconds = min(all.seconds+g.seconds, intake.Huge)
	}
	for _, g := range groups {
		fits := !g.PerSecond.Mul(exact.Int(all.seconds)).Above(all.charge) &&
			!g.Least.Mul(exact.Int(all.runs)).Above(all.charge)
		if fits && (all.size == nil || g.PerSecond.Above(all.PerSecond)) {
			all.size = g.size
		}
	}
	// A time's total and count must each be within the limit on a number.
	if slices.ContainsFunc(all.parts(), func(p part) bool {
		_, err := typed.Hours(p.time)
		return err != nil
	}) {
		return append(merge(groups[:len(groups)/2]), merge(groups[len(groups)/2:])...)
	}
	return []*group{all}
}

// A part is one row of a group.
type part struct {
	runs int64
	time string
}

// parts gives a group's row. It takes two only where each run's charge is rounded, and their mean
// is no whole multiple.
func (g *group) parts() []part {
	runs, step := exact.Int(g.runs), g.Step
	switch {
	case g.PerSecond.IsZero(), g.band != charge.ByTime, !g.merged && step.IsZero():
		// Runs of no time pay a minimum, as a second does, and a time of 0 would draw a warning.
		seconds := g.seconds
		if seconds == 0 && g.Run(1).Equal(g.Run(0)) {
			seconds = g.runs
		}
		if seconds%g.runs == 0 {
			return []part{{g.runs, intake.ClockText(seconds / g.runs)}}
		}
		return []part{{g.runs, intake.ClockText(seconds) + " / " + intake.CountText(g.runs)}}
	case step.IsZero():
		return []part{g.costing(g.charge.Quo(runs), g.runs)}
	}
	lower := g.charge.Quo(runs).Quo(step).Floor().Mul(step)
	dearer := intake.Scaled(g.charge.Sub(lower.Mul(runs)).Quo(step), 1)
	return []part{g.costing(lower, g.runs-dearer), g.costing(lower.Add(step), dearer)}
}

// costing gives runs of the time that costs so much.
func (g *group) costing(each exact.Num, runs int64) part {
	seconds := each.Quo(g.PerSecond)
	// Where a charge is rounded up, a time a little shorter costs the same and is easier to read.
	if whole := seconds.Floor(); g.Step.Above(seconds.Sub(whole).Mul(g.PerSecond)) || seconds.IsInt() {
		return part{runs, intake.ClockText(intake.Scaled(whole, 1))}
	}
	return part{runs, typed.TimeText(seconds.Quo(exact.Int(3600)))}
}

func (g *group) row(p part) map[string]string {
	shape := g.shape
	if shape.Memory == 0 {
		shape.Memory = g.memory
	}
	name := cmp.Or(g.name(), shape.String())
	if g.merged {
		name = "Other jobs, as " + shape.String()
	} else if g.band == charge.AtLeast {
		name += ", at the minimum charge"
	}
	row := shape.Row()
	row[plankey.Name], row[plankey.Runs], row[plankey.Time] = name, intake.CountText(p.runs), p.time
	return row
}
