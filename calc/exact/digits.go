package exact

import "github.com/shopspring/decimal"

// decimal rounds to that many places, halves away from zero.
func (a Num) decimal(places int) decimal.Decimal {
	if a.big != nil {
		return decimal.NewFromBigRat(a.big, int32(places))
	}
	//nolint:forbidigo // Rounding is what is wanted here.
	return decimal.NewFromInt(a.num).DivRound(decimal.NewFromInt(a.den()), int32(places))
}

func fromDecimal(d decimal.Decimal) Num {
	if d.NumDigits() <= 18 {
		return Int(d.CoefficientInt64()).Mul(Pow10(int(d.Exponent())))
	}
	return fromRat(d.Rat())
}

// Round rounds to the nearest number with that many decimal places, halves away from zero.
func (a Num) Round(places int) Num {
	if a.Mul(Pow10(places)).IsInt() {
		return a
	}
	return fromDecimal(a.decimal(places))
}

// magnitude is the power of ten of the first digit of a, which is not zero.
func (a Num) magnitude() int {
	size, power := a.Max(a.Neg()), 0
	for !Pow10(power + 1).Above(size) {
		power++
	}
	for Pow10(power).Above(size) {
		power--
	}
	return power
}

// LastPlace is the worth of the last of so many significant digits of a, which is not zero.
func (a Num) LastPlace(digits int) Num { return Pow10(a.magnitude() + 1 - digits) }

// UpToDigits rounds up to so many significant digits.
func (a Num) UpToDigits(digits int) Num {
	if a.IsZero() {
		return a
	}
	return a.UpTo(a.LastPlace(digits))
}

// IsDecimal reports whether a can be written with finitely many decimals.
func (a Num) IsDecimal() bool {
	if a.IsInt() {
		return true
	}
	_, ends := a.rat().FloatPrec()
	return ends
}

// UpTo rounds up to a multiple of step. A step of zero leaves a as it is.
func (a Num) UpTo(step Num) Num {
	if step.IsZero() {
		return a
	}
	return a.Quo(step).Ceil().Mul(step)
}
