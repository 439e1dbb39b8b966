package typed

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

// A style settles what one separator before exactly three digits means.
type style int

const (
	// In a measurement 14.975 is a decimal, and 14,975 could be either.
	measurement style = iota
	// In a tally 1,000 is a thousand, and 1.000 could be either.
	tally
)

// number reads digits with their separators and exponent, which are a part of typed.
func number(typed, digits string, s style) (exact.Num, error) {
	mantissa, power, hasPower := strings.Cut(strings.ToLower(digits), "e")
	if hasPower {
		s, power = measurement, "e"+power
	}
	point := decimalPoint(mantissa)
	if at := strings.IndexAny(mantissa, ".,"); at >= 0 && at == point && couldGroup(mantissa, at) {
		switch comma := mantissa[at] == ','; {
		case comma && s == tally:
			point = -1
		case comma || s == tally:
			return exact.Num{}, twoReadings(typed, mantissa, at)
		}
	}
	whole, fraction := mantissa, ""
	if point >= 0 {
		whole, fraction = mantissa[:point], mantissa[point+1:]
	}
	whole, ok := ungroup(whole)
	n, err := exact.Parse(whole + "." + fraction + power)
	switch {
	case !ok || errors.Is(err, exact.ErrSyntax):
		return exact.Num{}, notANumber(typed)
	case err != nil:
		return exact.Num{}, refuse(result.PastLimit, typed, "%s %v.", err)
	}
	return n, nil
}

// decimalPoint finds the last point or comma, unless it repeats and so separates thousands.
func decimalPoint(mantissa string) int {
	at := strings.LastIndexAny(mantissa, ".,")
	if at >= 0 && strings.IndexByte(mantissa, mantissa[at]) != at {
		return -1
	}
	return at
}

func couldGroup(mantissa string, at int) bool {
	return at >= 1 && at <= 3 && mantissa[0] != '0' && len(mantissa) == at+4 &&
		digitsOnly(mantissa[:at]+mantissa[at+1:])
}

func digitsOnly(text string) bool { return strings.Trim(text, "0123456789") == "" }

// ungroup removes thousands separators, which must be of one kind and three digits apart.
func ungroup(whole string) (string, bool) {
	at := strings.IndexAny(whole, ".,_' ")
	if at < 0 {
		return whole, digitsOnly(whole)
	}
	groups := strings.Split(whole, whole[at:at+1])
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return "", false
		}
	}
	digits := strings.Join(groups, "")
	return digits, at >= 1 && at <= 3 && whole[0] != '0' && digitsOnly(digits)
}

// twoReadings refuses digits whose one separator is at an index.
func twoReadings(typed, mantissa string, at int) error {
	before, after := mantissa[:at], mantissa[at+1:]
	small := strings.TrimSuffix(strings.TrimRight(before+"."+after, "0"), ".")
	if len(small) == len(before)+4 {
		small += "0"
	}
	large := before + after
	var answers []result.Answer
	if written := strings.TrimSpace(typed); strings.Count(written, mantissa) == 1 {
		answers = []result.Answer{
			{Label: large, Text: strings.Replace(written, mantissa, large, 1)},
			{Label: small, Text: strings.Replace(written, mantissa, small, 1)},
		}
		// Whatever stands around the number, such as its unit, stays in the advice.
		if len(written) <= 40 {
			large, small = answers[0].Text, answers[1].Text
		}
	}
	refusal := refuse(result.TwoReadings, typed,
		"%s has two readings. Write %s for thousands, or %s for a decimal.", large, small)
	refusal.Answers = answers
	return refusal
}

func notANumber(typed string) error {
	if strings.ContainsAny(typed, "$£€¥") {
		return refuse(result.Unreadable, typed,
			"%s has a currency sign. Write the number without it.")
	}
	return refuse(result.Unreadable, typed, "%s is not a number. Write digits, such as 12 or 1500.")
}

func negative(typed string) error {
	return refuse(result.OutOfRange, typed, "%s is negative. Write a number of 0 or more.")
}

func checked(typed string, n exact.Num) (exact.Num, error) {
	n, err := n.Checked()
	if err != nil {
		return n, refuse(result.PastLimit, typed, "%s %v.", err)
	}
	return n, nil
}

// myriadMarks are the Japanese and Chinese numerals that multiply, from the largest.
const myriadMarks = "兆億万千百"

// myriads reads a number that may be written as 10万, 3千万 or 1億2000万.
func myriads(typed, digits string, s style) (exact.Num, error) {
	return myriadsFrom(typed, digits, s, myriadMarks, []int{12, 8, 4, 3, 2})
}

func myriadsFrom(typed, digits string, s style, marks string, powers []int) (exact.Num, error) {
	if !strings.ContainsAny(digits, marks) {
		return number(typed, digits, s)
	}
	_, size := utf8.DecodeRuneInString(marks)
	smaller := func(part string) (exact.Num, error) {
		return myriadsFrom(typed, part, s, marks[size:], powers[1:])
	}
	before, after, found := strings.Cut(digits, marks[:size])
	high, err := smaller(before)
	if !found || err != nil {
		return high, err
	}
	var low exact.Num
	step := exact.Pow10(powers[0])
	if after != "" {
		low, err = smaller(after)
	}
	switch {
	case err != nil:
		return low, err
	case !step.Above(low):
		return exact.Num{}, notANumber(typed)
	}
	return checked(typed, high.Mul(step).Add(low))
}

// raise gives a number to a whole power, as in 10^6 or 64^3.
func raise(typed string, base exact.Num, power string) (exact.Num, error) {
	const most = 18
	exponent, err := strconv.Atoi(power)
	if err != nil || max(exponent, -exponent) > most || base.IsZero() {
		return exact.Num{}, refuse(result.PastLimit, typed,
			"%s has a power past the limit. Raise a number above 0 to one from −18 to 18.")
	}
	if exponent < 0 {
		base, exponent = exact.Int(1).Quo(base), -exponent
	}
	n := exact.Int(1)
	for range exponent {
		n = n.Mul(base)
	}
	return checked(typed, n)
}
