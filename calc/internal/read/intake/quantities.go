package intake

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
)

// Sizes of memory, in bytes.
const (
	MiB = 1 << 20
	GiB = 1 << 30
)

// Huge is where Times stops. It is past the limit on a number, so the field that gets it is
// refused.
const Huge int64 = 2e18

// Times multiplies counts of 0 or more, and gives Huge in place of an overflow.
func Times(a, b int64) int64 {
	if b != 0 && a > Huge/b {
		return Huge
	}
	return a * b
}

// Whole reads digits alone, at most 18 of them.
func Whole(text string) (int64, bool) {
	var n int64
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return 0, false
		}
		n = n*10 + int64(text[i]-'0')
	}
	return n, text != "" && len(text) <= 18
}

// Scaled rounds n × unit up to a whole number, or gives Huge.
func Scaled(n exact.Num, unit int64) int64 {
	if whole, fits := n.Mul(exact.Int(unit)).Ceil().Int64(); fits {
		return min(whole, Huge)
	}
	return Huge
}

// Bytes reads a size as schedulers print it: 4000M, 62.50G, 16gb. Units are binary, and bare is the
// unit of a bare number.
func Bytes(text string, bare int64) (int64, bool) {
	const letters = "BbKkMmGgTtPp"
	digits, unit := strings.TrimRight(text, letters), bare
	if suffix := text[len(digits):]; len(suffix) > 1 && !strings.EqualFold(suffix[1:], "b") {
		return 0, false
	} else if suffix != "" {
		unit = 1 << (10 * (strings.IndexByte(letters, suffix[0]) / 2))
	}
	if n, ok := Whole(digits); ok {
		return Times(n, unit), true
	}
	n, err := exact.Parse(digits)
	return Scaled(n, unit), err == nil && strings.Trim(digits, "0123456789") == "."
}

// Seconds adds up a clock's fields, each times its unit.
func Seconds(fields []string, units ...int64) (int64, bool) {
	if len(fields) > len(units) {
		return 0, false
	}
	var total int64
	for i, field := range fields {
		n, ok := Whole(field)
		if !ok {
			return 0, false
		}
		total = min(total+Times(n, units[i]), Huge)
	}
	return total, true
}
