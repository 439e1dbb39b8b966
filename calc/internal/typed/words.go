package typed

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// cutWord takes the first word off. A slash stays with what follows it.
func cutWord(words string) (first, rest string) {
	end := strings.IndexAny(words+" ", " /")
	return words[:end], strings.TrimPrefix(words[end:], " ")
}

// tokensOf splits a unit in lower case, as programs print it too: simulated_years, wall-clock.
func tokensOf(words string) []string {
	words, _, _ = strings.Cut(strings.ToLower(words), " of ")
	return strings.FieldsFunc(words, func(r rune) bool { return strings.ContainsRune(" -_·.", r) })
}

// isLetter reports whether a term's unit, if it has one, is a single letter of the field's: 48G.
func (r *reading) isLetter(t *term) bool {
	first, rest := cutWord(t.words)
	if len(first) != 1 || r.letters[strings.ToLower(first)] == "" {
		return false
	} else if rest == "" {
		return true
	}
	sides, _ := splitPer(rest)
	return sides[0] == ""
}

// label reads the words after a number, as a value to multiply it by. hasUnit says that another
// factor has the field's unit, so that the M of 20M × 0.18 s is no minute.
func (r *reading) label(t *term, hasUnit bool) (value, error) {
	words, power := t.words, 0
	first, rest := cutWord(words)
	lower := strings.ToLower(first)
	_, isUnit := lookUp(lower)
	switch multiplier, multiplies := multipliers[lower]; {
	case words == "":
		return value{n: exact.Int(1)}, nil
	case r.isLetter(t) && !hasUnit:
		words = strings.TrimSpace(r.letters[lower] + " " + rest)
	case multiplies:
		words, power = strings.TrimPrefix(strings.TrimPrefix(rest, "of "), "de "), multiplier
	// In 1O or 5q the letter is a slip of the finger, and no word.
	case t.joined && len(first) == 1 && !isUnit && !t.percent && !r.namesOwn(first):
		return value{}, notANumber(r.typed)
	}
	v, err := r.units(words)
	if err == nil && power != 0 && len(first) == 1 {
		err = r.checkLetter(t, first, v)
	}
	v.n, v.multiplied = v.n.Mul(exact.Pow10(power)), v.multiplied || power != 0
	for i := range v.factors {
		v.factors[i].from = t
	}
	return v, err
}

// checkLetter refuses a letter that may start a noun or be a unit: 8 k points, 3 × 300 K.
func (r *reading) checkLetter(t *term, letter string, after value) error {
	hasNoun := len(after.factors) > 0 && !after.factors[0].under
	nouns, isPlain := hugeNouns, letter == "k" || letter == "M"
	if isPlain {
		nouns = bulkNouns
	}
	switch isFactor := !hasNoun && r.root != t; {
	case hasNoun && !t.joined && after.factors[0].dimension == word &&
		!listed(nouns, tokensOf(after.factors[0].name.Plural)[0]):
	case isFactor && t.joined && strings.Contains(r.doubtful, letter):
	case isFactor && !t.joined && (r.counts || !isPlain && len(after.factors) == 0):
	default:
		return nil
	}
	size := exact.Pow10(multipliers[strings.ToLower(letter)])
	refusal := refuse(result.TwoReadings, r.typed, "In %s, “%s” may stand for %s, or be a name or a "+
		"unit. Write the number in digits, without the letter.", letter, size.Full())
	refusal.Answers = r.letterReadings(t, letter, size)
	return refusal
}

// splitPer cuts words at each "/" or "per", and takes out "each" and "total".
func splitPer(words string) (sides []string, said value) {
	sides = []string{""}
	fields := strings.Fields(strings.ReplaceAll(words, "/", " / "))
	for i, word := range fields {
		last, lower := &sides[len(sides)-1], strings.ToLower(word)
		switch {
		case in("/ per por pro each every apiece", lower), in("a an al", word) && i < len(fields)-1:
			*last = strings.TrimSuffix(strings.TrimSuffix(*last, "for"), " ")
			sides = append(sides, "")
		case periodWords[lower] != "" && i > 0 && i == len(fields)-1:
			sides = append(sides, periodWords[lower])
		case in(totalWords, lower), lower == "sum" && i > 0 && i == len(fields)-1:
			said.total = true
			*last = strings.TrimSpace(strings.TrimSuffix(" "+*last, " in"))
		default:
			*last = strings.TrimSpace(*last + " " + word)
		}
	}
	below := slices.DeleteFunc(sides[1:], func(side string) bool { return side == "" })
	said.each = len(below) < len(sides)-1
	return sides[:1+len(below)], said
}

// units reads words without their multiplier: ns/day, core-hours per simulated year.
func (r *reading) units(words string) (value, error) {
	// Most units are one word of time or data, which needs none of what follows.
	if f := dictionary[strings.ToLower(words)]; (f.dimension == duration || f.dimension == data) &&
		r.own == unit.None {
		f.words = words
		return value{n: exact.Int(1), factors: []factor{r.inOwnSteps(f)}}, nil
	}
	first, rest := cutWord(words)
	if long, found := abbreviations[strings.ToLower(first)]; found {
		words = long + " " + rest
	}
	sides, v := splitPer(words)
	v.n = exact.Int(1)
	for i, side := range sides {
		first, rest := cutWord(side)
		power, multiplies := multipliers[strings.ToLower(first)]
		if multiplies && i > 0 && rest != "" {
			side = rest // per million tokens
		} else if power = 0; multiplies && i == 0 || listed(numberWords, first) {
			return v, refuse(result.TwoReadings, r.typed,
				"In %s, %s may stand for a number. Write that number in digits.", phrase.Quote(first))
		}
		factors, prefix := r.prefixed(side, i > 0)
		if power += prefix; i > 0 {
			power = -power
		}
		v.n, v.multiplied = v.n.Mul(exact.Pow10(power)), v.multiplied || power != 0
		for _, f := range factors {
			f.under, f.words, f.power = i > 0, sides[i], max(-power, 0)
			f.ofSpeed = f.under && f.isClock() && len(v.factors) > 0 &&
				v.factors[0].dimension == duration && !v.factors[0].isClock()
			v.factors = append(v.factors, f)
		}
	}
	return v, nil
}

func hasPrefix(side string) bool { return len(side) > 2 && strings.ContainsAny(side[:1], "kKM") }

// prefixed reads one side of a unit, perhaps with a prefix: kSU, Mcore-h, Mtok.
func (r *reading) prefixed(side string, under bool) (factors []factor, power int) {
	factors = r.resolve(side, under)
	if !hasPrefix(side) || len(factors) > 1 {
		return factors, 0
	}
	rest := side[1:]
	switch scaled := r.resolve(rest, under); {
	case r.namesOwn(side):
	case r.namesOwn(rest), len(scaled) == 2, listed(bulkNouns+" tok", rest):
		return scaled, multipliers[strings.ToLower(side[:1])]
	}
	return factors, 0
}
