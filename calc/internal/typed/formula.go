package typed

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

// formula writes an evaluated term for a spreadsheet, so that it comes to n. It is empty where the
// term has no name in it. Whatever converts a unit becomes a factor.
func (t *term) formula(n exact.Num) string {
	text, is := "{"+t.name+"}", t.nameIs
	if t.name == "" {
		if text, is = t.joinFormulas(); text == "" {
			return ""
		}
	}
	if is.IsZero() || is.Equal(n) {
		return text
	}
	return text + "*" + literal(n.Quo(is))
}

func (t *term) joinFormulas() (text string, is exact.Num) {
	if t.op == result.Product {
		is = exact.Int(1)
	}
	named := false
	for i, part := range t.parts {
		sign, operand := "*", part.formula(part.operand)
		switch {
		case part.sign == "−":
			sign, is = "-", is.Sub(part.operand)
		case t.op == result.Sum:
			sign, is = "+", is.Add(part.operand)
		case part.divides():
			sign, is = "/", is.Quo(part.operand)
		default:
			is = is.Mul(part.operand)
		}
		switch named = named || operand != ""; {
		case operand == "":
			operand = literal(part.operand)
		case sign == "/" && operand != "{"+part.name+"}":
			operand = "(" + operand + ")"
		}
		if i > 0 {
			text += sign
		}
		text += operand
	}
	switch {
	case !named:
		return "", is
	case t.op == result.Sum:
		return "(" + text + ")", is
	}
	return text, is
}

func literal(n exact.Num) string {
	if text := n.String(); strings.Contains(text, "/") {
		return "(" + text + ")"
	}
	return n.String()
}
