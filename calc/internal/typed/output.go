package typed

import (
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// ReadOutput reads the data that a run leaves, in the unit that it is given in: 800 × 1.4 GB,
// 2 GB per ns or 1 MB/10 ps. GB is decimal, as in proposals, and GiB binary.
func ReadOutput(text string, names Names) (Quantity, error) {
	r, v, err := read(text, field{
		letters: dataLetters, amount: true, perPeriod: true,
		style: func(_ *term, label value) style {
			if label.has(above(data)) {
				return measurement
			}
			return tally
		},
	}, names)
	if err != nil {
		return Quantity{}, err
	}
	whole := v
	size, hasUnit := v.take(above(data))
	if !v.has(func(f factor) bool { return f.held }) {
		// 128 cores × 10 MB is a file from each.
		v.take(func(f factor) bool { return f.isHardware() && !f.under && f.from != size.from })
	}
	per, err := r.takePer(&v, true)
	switch {
	case err != nil:
		return Quantity{}, err
	case !hasUnit && v.n.IsZero() && len(v.factors) == 0:
		size.name = unit.TB
	case !hasUnit:
		return Quantity{}, refuse(result.Unreadable, text,
			"%s needs a unit of data. Write it as 500 GB, 1.5 TB or 800 × 1.4 GB.")
	case v.has(isMeasured), v.has(isUnder):
		return Quantity{}, r.notPer(whole, v, "an amount of data")
	}
	return r.finishPer(v, size.name, per)
}
