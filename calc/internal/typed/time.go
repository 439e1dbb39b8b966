package typed

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// ReadTime reads a length of time into hours: 2.2, 90m, 1h 30min, 2h30, 1-12:00:00, 100h / 3,
// 20 × 6 h + 2 days or 0.5 s/step.
func ReadTime(text string, names Names) (Quantity, error) {
	days, hours, dashed := strings.Cut(plain(text), "-")
	if dashed && days != "" && hours != "" && digitsOnly(days+hours) {
		return Quantity{}, refuse(result.TwoReadings, text,
			"%s could be a range, or days and hours. Write one time, such as %sd %sh.", days, hours)
	}
	r, v, err := read(text, field{
		letters: timeLetters, style: measured, amount: true, doubtful: "K", unreadable: notATime,
	}, names)
	if err != nil {
		return Quantity{}, err
	}
	whole := v
	clock, hasUnit := v.take(func(f factor) bool { return above(duration)(f) && !f.simulated })
	if hasUnit {
		v.n = v.n.Mul(clock.size)
	}
	per, err := r.takePer(&v, false)
	ranks, hasRanks := new(v).take(func(f factor) bool { return listed("rank thread", head(f.name)) })
	switch {
	case err != nil:
		return Quantity{}, err
	// 12/25 may be a date that a spreadsheet made of something else, and 2 × 3 may be seconds.
	case !hasUnit && r.root.op != "" && !v.has(isMeasured):
		return Quantity{}, refuse(result.Unreadable, text,
			"%s is not a time. Give one of its numbers a unit, as in 100h / 3.")
	case !hasUnit && v.has(above(word)):
		return Quantity{}, notATime(text)
	case v.has(isMeasured), v.has(isUnder), per.Unit.Kind == unit.Time:
		return Quantity{}, r.leftOver(whole, unit.Hours)
	case hasRanks:
		return Quantity{}, r.doubt(ranks.from, result.TwoReadings,
			"%s multiplies a time by the job’s size. Write the time on the clock alone.")
	case clock.isTiny() && per.Unit == unit.None && dictionary["ms"].size.Above(v.n):
		return Quantity{}, refuse(result.UnitsDisagree, text, "%s looks like simulated time. "+
			"Write the time on the clock, or price the row by how fast it runs.")
	}
	q, err := r.finish(v, unit.H)
	q.Per = per
	return q, err
}

// Hours reads one time that is per nothing, as in a cell or a rate card.
func Hours(text string) (exact.Num, error) {
	q, err := ReadTime(text, nil)
	if err == nil && q.Per.Unit != unit.None {
		return exact.Num{}, notATime(text)
	}
	return q.Value, err
}
