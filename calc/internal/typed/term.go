package typed

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

// A term is a number, a value, a sum or a product, with the words that follow it.
type term struct {
	digits, power string // of a number
	// percent marks 25%, and mantissa the 2.125 of 2.125 × 10^6, which is a decimal in any field.
	percent, mantissa bool
	// known is the value of a name, or of a time in several parts. Its digits are only printed.
	known *value
	// called marks a name that is printed in place of its value.
	called bool
	// name is that in braces, and nameIs its value. operand is what the term came to as a part.
	name            string
	nameIs, operand exact.Num
	op              result.Op // Sum or Product, where there are parts
	parts           []*term
	// sign joins a part to those before it: +, −, ×, ÷, or a word such as "at" or "per".
	sign  string
	words string
	// joined says that no space stands between the digits and the words.
	joined, bracketed bool
	// squaredOrCubed marks 512^3 and {n}^2, and no power of ten.
	squaredOrCubed bool
	place          place
}

func (t *term) divides() bool {
	return t.sign == "÷" || t.sign == "per" || t.sign == "every" || t.sign == "in"
}

// bareLastFactor is the 4 of a product like 16 nodes × 4, and nil for any other term.
func (t *term) bareLastFactor() *term {
	if t.op != result.Product {
		return nil
	}
	if last := t.parts[len(t.parts)-1]; last.isBare() && !last.divides() {
		return last
	}
	return nil
}

// isBare reports whether the term is a number that was typed with nothing to say what it counts.
func (t *term) isBare() bool {
	first, rest := cutWord(t.words)
	_, multiplies := multipliers[strings.ToLower(first)]
	return t.op == "" && t.known == nil && !t.bracketed && !t.percent &&
		(first == "" || multiplies && rest == "")
}

func joined(op result.Op, parts []*term) *term {
	if len(parts) == 1 {
		return parts[0]
	}
	return &term{op: op, parts: slices.Clone(parts)}
}

// String writes the term tidily, with its words.
func (t *term) String() string {
	text := t.number()
	if t.percent {
		text += "%"
	}
	for i, part := range t.parts {
		if i > 0 {
			text += " " + part.sign + " "
		}
		if part.op != "" && part.bracketed && part.words == "" ||
			part.divides() && strings.Contains(part.number(), "×") {
			text += "(" + part.String() + ")"
		} else {
			text += part.String()
		}
	}
	if len(t.parts) > 1 && t.words != "" {
		text = "(" + text + ")"
	}
	first, _ := cutWord(t.words)
	if _, multiplies := multipliers[strings.ToLower(first)]; first == "" || t.joined && multiplies {
		return text + t.words
	}
	return text + " " + t.words
}

// number is the term's digits as print has them: 1.3e-11 is 1.3 × 10⁻¹¹, 2e4 is 20,000, and 64^3
// is 64³.
func (t *term) number() string {
	if t.power != "" || t.known != nil || !strings.ContainsAny(t.digits, "eE") {
		return t.digits + exact.Superscript(t.power)
	}
	switch n, err := exact.Parse(t.digits); {
	case err != nil || n.IsZero():
		return t.digits
	case exact.Int(1e6).Above(n) && !exact.Frac(1, 1000).Above(n):
		return n.Full()
	case t.divides() && t.words != "":
		return n.Full() // Per 2.5 × 10⁷ steps would read as a product.
	default:
		return n.Scientific()
	}
}
