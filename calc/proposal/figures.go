package proposal

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// figures decides how each exact value is printed, once, so that it has the same digits in the
// text, the tables and the writer's own words.
type figures struct {
	digits  int
	printed map[string]exact.Num
	// needed are the most digits that any product has needed of a factor.
	needed map[string]int
	// place is the worth of the last digit that a sum's figures keep, while it is being settled.
	place exact.Num
}

func newFigures(digits int) *figures {
	return &figures{digits: digits, printed: map[string]exact.Num{}, needed: map[string]int{}}
}

// shown is the value as it is printed.
func (f *figures) shown(n exact.Num) exact.Num {
	if printed, decided := f.printed[n.String()]; decided || n.IsZero() {
		return printed
	}
	place := n.LastPlace(f.digits)
	if !f.place.IsZero() && place.Above(f.place) {
		place = f.place
	}
	return n.Quo(place).Round(0).Mul(place)
}

// keep gives a value all its digits, as one that was typed has, unless it is a fraction.
func (f *figures) keep(n exact.Num) exact.Num {
	if n.IsDecimal() {
		f.printed[n.String()] = n
	}
	return n
}

// An addition is one that a reviewer will redo.
type addition struct {
	parts []exact.Num
	sum   exact.Num
}

func (f *figures) addsUp(a addition) bool { return sum(a.parts, f.shown).Equal(f.shown(a.sum)) }

// nearlyAddsUp allows a miss of a thousandth.
func (f *figures) nearlyAddsUp(a addition) bool {
	miss := sum(a.parts, f.shown).Sub(f.shown(a.sum)).Mul(exact.Int(1000))
	return !miss.Above(a.sum) && !exact.Num{}.Sub(miss).Above(a.sum)
}

// settle finds the fewest digits with which the additions, the largest last, add up as printed
// and any other condition holds, and reports whether they add up. It adds none where the link asks
// for rounder figures than usual.
func (f *figures) settle(holds func() bool, additions ...addition) bool {
	allHold := func() bool { return holds() && every(additions, f.addsUp) }
	allNear := func() bool { return holds() && every(additions, f.nearlyAddsUp) }
	// Twelfths may never add up, and then more digits only clutter.
	if f.digits >= result.DefaultDigits && !f.refine(additions, allHold) &&
		!f.refine(additions, allNear) {
		f.refine(additions, holds)
	}
	for _, a := range additions {
		for _, n := range append(slices.Clip(a.parts), a.sum) {
			f.printed[n.String()] = f.shown(n)
		}
	}
	f.place = exact.Num{}
	return every(additions, f.addsUp)
}

// refine tries up to two more digits until a condition holds. Any further ones would only feign
// precision, so after that parts that are mostly whole numbers are given whole.
func (f *figures) refine(additions []addition, holds func() bool) bool {
	top := additions[len(additions)-1].sum
	if f.place = (exact.Num{}); top.IsZero() || holds() {
		return true
	}
	places := []exact.Num{
		top.LastPlace(f.digits), top.LastPlace(f.digits + 1), top.LastPlace(f.digits + 2),
	}
	if parts := additions[0].parts; 2*len(where(parts, exact.Num.IsInt)) > len(parts) {
		places = append(places, exact.Int(1))
	}
	for _, f.place = range places {
		if holds() {
			return true
		}
	}
	f.place = exact.Num{}
	return false
}

func always() bool { return true }

// factor gives n as many more digits as a reader needs to get from it to a product as printed.
func (f *figures) factor(n, product exact.Num) exact.Num {
	const mostExtra = 3
	printed, places, key := f.shown(product), f.digits, n.String()
	for !round(printed, places).Equal(printed) {
		places++
	}
	for digits := f.digits; digits <= places+mostExtra && !n.IsZero(); digits++ {
		if round(round(n, digits).Mul(product).Quo(n), places).Equal(printed) {
			f.needed[key] = max(f.needed[key], digits)
			break
		}
	}
	return round(n, max(f.digits, f.needed[key]))
}

// amount writes a derived value with its unit.
func (f *figures) amount(n exact.Num, u unit.Unit) string { return withUnit(f.shown(n), u) }

// about is amount, and owns up to any rounding.
func (f *figures) about(n exact.Num, u unit.Unit) string { return aboutIf(n, f.shown(n), u) }

func aboutIf(n, shown exact.Num, u unit.Unit) string {
	if shown.Equal(n) {
		return withUnit(n, u)
	}
	return "about " + withUnit(shown, u)
}

// typed keeps every digit of what the user or the centre gave, unless it is a fraction.
func (f *figures) typed(n exact.Num) exact.Num {
	if n.IsDecimal() {
		return n
	}
	return round(n, f.digits+1)
}

func (f *figures) given(n exact.Num, u unit.Unit) string { return withUnit(f.typed(n), u) }

func round(n exact.Num, digits int) exact.Num {
	if n.IsZero() {
		return n
	}
	place := n.LastPlace(digits)
	return n.Quo(place).Round(0).Mul(place)
}

// isShort reports whether n has at most four decimal places.
func isShort(n exact.Num) bool { return n.Mul(exact.Int(10_000)).IsInt() }

// inWords writes a decimal as a sentence would: 156,000, 15.8 million or 4.5 × 10⁻⁶.
func inWords(n exact.Num) string {
	if n.Sign() > 0 && exact.Frac(1, 10_000).Above(n) {
		return n.Scientific()
	}
	for i, word := range []string{"trillion", "billion", "million"} {
		count := n.Quo(exact.Pow10(12 - 3*i))
		if !exact.Int(1).Above(count) && count.Round(3).Equal(count) {
			return count.Full() + " " + word
		}
	}
	return n.Full()
}

// withUnit puts a currency's sign before its amount, and any other unit after it.
func withUnit(n exact.Num, u unit.Unit) string {
	words := inWords(n)
	if !isCurrencySign(u.Plural) {
		return u.After(words)
	}
	if words == n.Full() && !n.IsInt() && n.Round(1).Equal(n) {
		words += "0"
	}
	return u.Plural + words
}

// isCurrencySign takes £, US$ and A$, but not k€ or M$, in which the letter multiplies.
func isCurrencySign(text string) bool {
	sign, size := utf8.DecodeLastRuneInString(text)
	country := text[:len(text)-size]
	return unicode.Is(unicode.Sc, sign) && len(country) <= 2 && country != "K" && country != "M" &&
		!strings.ContainsFunc(country, func(r rune) bool { return !unicode.IsUpper(r) })
}

// inTimeUnit gives hours in the unit that suits them: 20 minutes is no decimal of hours.
func inTimeUnit(hours exact.Num) result.Operand {
	minutes := hours.Mul(exact.Int(60))
	switch {
	case hours.IsZero():
	case exact.Int(2).Above(minutes) && !minutes.IsInt():
		return result.Operand{Value: minutes.Mul(exact.Int(60)), Unit: unit.Seconds}
	case exact.Int(1).Above(hours), minutes.IsInt() && !isShort(hours) && exact.Int(10).Above(hours):
		return result.Operand{Value: minutes, Unit: unit.Minutes}
	}
	return result.Operand{Value: hours, Unit: unit.Hours}
}

// dataUnit gives the decimal unit that suits some terabytes, and how many of it make one.
func dataUnit(terabytes exact.Num) (u unit.Unit, perTB exact.Num) {
	switch {
	case terabytes.IsZero() || !exact.Int(1).Above(terabytes):
		return unit.TB, exact.Int(1)
	case !exact.Frac(1, 1000).Above(terabytes):
		return unit.GB, exact.Int(1000)
	}
	return unit.Word("MB"), exact.Int(1_000_000)
}

// data writes terabytes that are rounded already.
func data(terabytes exact.Num) string {
	u, perTB := dataUnit(terabytes)
	return withUnit(terabytes.Mul(perTB), u)
}
