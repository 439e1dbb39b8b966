package typed

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// ReadSize reads memory into GiB, or stored data into TB or TiB: 48G, 1.5 TB, 128 × 2 GB or 48.
// G and GB step by 1,000 or 1,024 as the unit does, and GiB is always binary.
func ReadSize(text string, in unit.Unit, names Names) (Quantity, error) {
	notASize := func(text string) error {
		return refuse(result.Unreadable, text, "%s is not a size. Write it as 48G, 1.5T or 4000M.")
	}
	r, v, err := read(text, field{
		letters: dataLetters, binary: in != unit.TB, amount: true, unreadable: notASize,
		style: func(t *term, label value) style {
			// Megabytes and files come in thousands.
			if label.has(above(data)) && exact.Int(1e9).Above(label.scale()) {
				return tally
			}
			return measured(t, label)
		},
	}, names)
	if err != nil {
		return Quantity{}, err
	}
	if r.root.op == "" && strings.EqualFold(r.root.words, "b") {
		return Quantity{}, notASize(text)
	}
	// 50 years × 90 GB counts the years, but 20 TB × 10 years may say how long they are kept.
	v.take(func(f factor) bool {
		return f.isPeriod() && in != unit.GiB && v.has(above(data)) &&
			(f.simulated || f.from.operand.Mul(f.size).Above(exact.Int(10*hoursInYear)))
	})
	whole := v
	hasUnit := v.convertTo(factorsOf(in))
	for _, f := range v.factors {
		counts := f.dimension == word || f.isHardware()
		switch {
		case !hasUnit && f.dimension == word:
			return Quantity{}, notASize(text)
		case !hasUnit, !counts, f.under && !v.counts(f) && !isRun(f.name):
			return Quantity{}, r.leftOver(whole, in)
		}
	}
	if v.each && r.root.op == "" {
		return Quantity{}, refuse(result.TwoReadings, text,
			"In %s, “each” may be each run, node or core. Write the size of the whole, without it.")
	}
	return r.finish(v, in)
}

// Memory reads a size into GiB. Every unit is binary, as in Slurm.
func Memory(text string) (exact.Num, error) {
	q, err := ReadSize(text, unit.GiB, nil)
	return q.Value, err
}
