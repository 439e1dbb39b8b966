package typed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A factor may multiply, or only describe the run: the 50 levels of 30 years × 50 levels. This file
// tells where that is in doubt, and writes the text of each reading.

// A place is where a term stands in its field's plain text, in bytes.
type place struct {
	start int
	// product is the start of its product, which is whole without the text from cut to end. end is 0
	// where the term cannot be taken out.
	product, cut, end int
}

// placeFactors is given where each factor of a product starts and ends.
func placeFactors(parts []*term, starts, ends []int) {
	for i, part := range parts {
		switch part.place = (place{start: starts[i]}); {
		case len(parts) == 1, part.divides(), part.mantissa:
		case i == 0 && !parts[1].divides():
			part.place = place{starts[0], starts[0], starts[0], starts[1]}
		case i > 0 && !parts[i-1].mantissa:
			part.place = place{starts[i], starts[0], ends[i-1], ends[i]}
		}
	}
}

// readingsOf writes a field's text without a factor, and with its bare number first, where no field
// doubts that it multiplies. A size, a length or a temperature never does.
func readingsOf(typed string, part *term, seen []factor) []result.Answer {
	if part == nil || part.place.end == 0 {
		return nil
	}
	text, at, name := plain(typed), part.place, phrase.Quote(part.String())
	without := text[:at.cut] + text[at.end:]
	answers := []result.Answer{{Label: name + " only describes", Text: without}}
	if slices.ContainsFunc(seen, func(f factor) bool {
		return f.from == part && f.dimension != word && f.dimension != duration
	}) {
		return answers
	}
	first := text[:at.product] + literal(part.operand) + " × " + without[at.product:]
	return append(answers, result.Answer{Label: name + " multiplies", Text: first})
}

// doubt refuses the text for one of its factors, and offers that one's readings.
func (r *reading) doubt(part *term, code result.Code, format string, args ...any) error {
	refusal := refuse(code, r.typed, format, args...)
	refusal.Answers = readingsOf(r.typed, part, r.seen)
	return refusal
}

// mayDescribe is doubt for a factor that could be the size of a run.
func (r *reading) mayDescribe(part *term) error {
	advice := "Leave it out, or write its bare number first if it multiplies."
	if readings := readingsOf(r.typed, part, r.seen); len(readings) == 2 {
		advice = fmt.Sprintf("Write “%s”, or “%s” if it multiplies.", readings[0].Text, readings[1].Text)
	}
	return r.doubt(part, result.TwoReadings, "In %s, %s may only describe a run. %s",
		phrase.Quote(part.String()), advice)
}

// BesidePer gives the readings of a quantity that counts something else beside a unit: the 512
// samples of 5000 steps × 512 samples, where a speed is per step. Repeats are asked about last.
func (q Quantity) BesidePer(per unit.Unit) []result.Answer {
	var other *term
	for _, f := range q.seen {
		isRepeat := listed(repeatNouns+" "+groupNouns, head(f.name))
		if !f.under && !Same(f.name, per) && (other == nil || !isRepeat) {
			other = f.from
		}
	}
	return readingsOf(q.text, other, q.seen)
}

// A count of fewer than manyCells, or of fewer than manyLayers, is more likely one of runs.
const manyCells, manyLayers = 10_000, 20

func (t *term) isAtLeast(n int64) bool { return t != nil && !exact.Int(n).Above(t.operand) }

// isMesh reports whether a factor counts a run's cells or layers.
func (f factor) isMesh() bool {
	noun := head(f.name)
	return listed(meshNouns+" point", noun) && f.from.isAtLeast(manyCells) ||
		listed(layerNouns, noun) && f.from.isAtLeast(manyLayers)
}

// checkPower doubts the mesh of 3 × 512^3, in a field that no mesh multiplies.
func (r *reading) checkPower() error {
	for _, part := range r.root.parts {
		if r.root.op == result.Product && part.squaredOrCubed && part.words == "" &&
			!part.divides() && part.isAtLeast(manyCells) {
			return r.mayDescribe(part)
		}
	}
	return nil
}

// checkAmount doubts the atoms of 1 GB × 50k atoms. Those of 24 bytes × 50k atoms multiply, since
// so little can only be for one of them.
func (r *reading) checkAmount(v value) error {
	isForARun := func(f factor) bool {
		if f.under || f.from == nil {
			return false
		}
		switch amount := f.from.operand.Mul(f.size); f.dimension {
		case data:
			return !exact.Int(1e6).Above(amount)
		case duration:
			return !v.has(above(data)) && !exact.Frac(1, 3600).Above(amount)
		default:
			return f.dimension == charge && !exact.Int(1).Above(amount)
		}
	}
	isSize := func(f factor) bool {
		// Each layer has data of its own.
		isLayered := v.has(above(data)) && listed(layerNouns, head(f.name))
		return above(word)(f) && !isLayered && (listed(particleNouns, head(f.name)) || f.isMesh())
	}
	if r.root.op != result.Product || slices.ContainsFunc(r.root.parts, (*term).divides) ||
		!v.has(isForARun) {
		return nil
	}
	if size, found := v.take(isSize); found {
		return r.mayDescribe(size.from)
	}
	return nil
}

// letterReadings writes out the letter of 8 k points as its multiplier, and as no part of the
// number.
func (r *reading) letterReadings(t *term, letter string, size exact.Num) []result.Answer {
	text := plain(r.typed)
	_, after, _ := strings.Cut(text[min(t.place.start, len(text)):], t.digits)
	before := text[:len(text)-len(after)]
	after, found := strings.CutPrefix(strings.TrimLeft(after, " "), letter)
	if !found || t.name != "" || t.op != "" {
		return nil
	}
	word := map[int]string{3: " thousand", 6: " million", 9: " billion", 12: " trillion"}
	answers := []result.Answer{
		{Label: "× " + size.Full(), Text: before + word[multipliers[strings.ToLower(letter)]] + after},
		{Label: "just " + t.digits, Text: before + after},
	}
	if readings := readingsOf(r.typed, t, nil); readings != nil {
		answers = append(answers, readings[0])
	}
	return answers
}
