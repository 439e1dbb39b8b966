package exact

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

const (
	maxDigits   = 40
	maxExponent = 18
	maxLength   = 1000 // in characters
)

// The ways in which Parse refuses a number.
var (
	ErrSyntax = errors.New("is not a number")
	ErrDigits = errors.New("has more than 40 significant digits, which is the limit")
	ErrRange  = errors.New("is outside the limit of 1e-18 to 1e18")
)

// Parse reads a number as programs write it: 12, -0.5, 1e3 or 1/3. It allows 40
// significant digits and a magnitude from 1e-18 to 1e18.
func Parse(text string) (Num, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	n, err := parseDecimal(top)
	if err != nil || !isFraction {
		return n, err
	}
	d, err := parseDecimal(bottom)
	if err != nil {
		return Num{}, err
	}
	if d.Sign() <= 0 {
		return Num{}, ErrSyntax
	}
	return n.Quo(d).Checked()
}

// Checked returns a, or ErrRange if it is not zero and its magnitude is past the limit.
func (a Num) Checked() (Num, error) {
	if a.big == nil && a.denLess1 < 1e18 && max(a.num, -a.num) <= 1e18 {
		return a, nil
	}
	size := a.Max(a.Neg())
	if size.Above(Int(1e18)) || Frac(1, 1e18).Above(size) {
		return Num{}, ErrRange
	}
	return a, nil
}

// parseDecimal applies the limits before it expands the number, as decimal reads 1e999999999.
func parseDecimal(text string) (Num, error) {
	mantissa, power, _ := strings.Cut(strings.ToLower(text), "e")
	switch {
	case len(text) > maxLength:
		return Num{}, ErrDigits
	// decimal would take +1 and .-5.
	case strings.ContainsAny(strings.TrimPrefix(mantissa, "-"), "+-"):
		return Num{}, ErrSyntax
	}
	d, err := decimal.NewFromString(text)
	if _, isWhole := new(big.Int).SetString(power, 10); err != nil && isWhole {
		// The exponent may be past decimal's own limit.
		if d, err = decimal.NewFromString(mantissa); err == nil && !d.IsZero() {
			return Num{}, ErrRange
		}
	}
	switch magnitude := int64(d.Exponent()) + int64(d.NumDigits()) - 1; {
	case err != nil:
		return Num{}, ErrSyntax
	case d.IsZero():
		return Num{}, nil
	case magnitude > maxExponent || magnitude < -maxExponent:
		return Num{}, ErrRange
	case d.NumDigits() > maxDigits && d.Normalize().NumDigits() > maxDigits:
		return Num{}, ErrDigits
	}
	return fromDecimal(d).Checked()
}

// String is the exact value for programs: a decimal where one exists, else a/b.
func (a Num) String() string {
	if whole, fits := a.Int64(); fits {
		return strconv.FormatInt(whole, 10)
	}
	if places, ends := a.rat().FloatPrec(); ends {
		return a.Fixed(places)
	}
	return a.rat().String()
}

// Fixed rounds to that many decimal places and writes them all: 5.50.
func (a Num) Fixed(places int) string { return a.decimal(places).StringFixed(int32(places)) }

// Full is the exact value for people, with thousands separated: 1,234.5 or 1/3.
func (a Num) Full() string {
	text := a.String()
	if top, bottom, isFraction := strings.Cut(text, "/"); isFraction {
		return grouped(top) + "/" + grouped(bottom)
	}
	return grouped(text)
}

func grouped(text string) string {
	unsigned, negative := strings.CutPrefix(text, "-")
	end := strings.IndexByte(unsigned+".", '.')
	for i := end - 3; i > 0; i -= 3 {
		unsigned = unsigned[:i] + "," + unsigned[i:]
	}
	if negative {
		return "−" + unsigned
	}
	return unsigned
}

// Shown is the value that Text displays, and whether that is all of a. A decimal
// of up to six places is whole; anything else keeps two places, or more where
// that is needed for five significant digits.
func (a Num) Shown() (shown Num, whole bool) {
	if a.Mul(Int(1e6)).IsInt() {
		return a, true
	}
	shown = a.Round(max(2, 4-a.magnitude()))
	return shown, shown.Equal(a)
}

// Text is the value for display: 1,234.5, or ≈ 0.33333 where it is rounded.
func (a Num) Text() string { return marked(a.Shown()) }

// Shortened is the value that Short displays, and whether that is all of a.
// It has six significant digits, or all of a's whole units if they are more.
func (a Num) Shortened() (shown Num, whole bool) {
	if a.IsInt() {
		return a, true
	}
	shown = a.Round(max(0, 5-a.magnitude()))
	return shown, shown.Equal(a)
}

// Short is the value as the screen shows a figure: 46.5, ≈ 2,146.97 or ≈ 16,834,735.
func (a Num) Short() string { return marked(a.Shortened()) }

func marked(shown Num, whole bool) string {
	if whole {
		return shown.Full()
	}
	return "≈ " + shown.Full()
}

// Scientific writes a number that is not zero with a power of ten: 1.3 × 10⁻¹¹, or 10⁶.
func (a Num) Scientific() string {
	power := a.magnitude()
	text := "10" + Superscript(strconv.Itoa(power))
	if mantissa := a.Quo(Pow10(power)); !mantissa.IsOne() {
		return mantissa.Full() + " × " + text
	}
	return text
}

// Superscript raises the digits and the sign of a whole number.
func Superscript(digits string) string {
	raised := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
	return strings.Map(func(r rune) rune {
		return raised[strings.IndexRune("0123456789-", r)]
	}, digits)
}
