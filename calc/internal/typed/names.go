package typed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// Names gives the value of a name in braces: one from ReadValue, Charge or Measured. Its error
// is the field's, word for word. Where Names is nil, no name has a value.
type Names func(name string) (Quantity, error)

// ReadValue reads a value that is named once and used in any field: 12, 4.5e-6 s or 25%.
func ReadValue(text string, names Names) (Quantity, error) {
	r, v, err := read(text, field{
		counts: true, doubtful: "KmGT", free: true, style: eitherStyle,
	}, names)
	if err != nil {
		return Quantity{}, err
	}
	q, err := r.finish(v, v.unit())
	q.operand = v
	if r.root.op == "" {
		q.lone = r.root
	}
	return q, err
}

// Charge is an amount as a pool bills it. A cost or a budget takes it only in that same unit.
func Charge(n exact.Num, billed unit.Unit) Quantity {
	return Quantity{Value: n, Unit: billed, operand: value{
		n: n, factors: []factor{chargeIn(billed)}, wholeRun: true,
	}}
}

// Measured is a figure in one of Corehours' own units, which no field reads in another way.
func Measured(n exact.Num, u unit.Unit) Quantity {
	factors := factorsOf(u)
	for i := range factors {
		factors[i].fixed = true
	}
	return Quantity{Value: n, Unit: u, operand: value{n: n, factors: factors}}
}

// String is the quantity as prose has it: as it was typed, or what its arithmetic comes to.
func (q Quantity) String() string {
	if q.lone != nil {
		return q.Typed
	}
	shown, _ := q.Value.Shortened()
	return q.Unit.After(shown.Full())
}

// named reads a name, after its opening brace.
func (p *parser) named() (*term, error) {
	name, rest, closed := strings.Cut(p.rest, "}")
	switch name = strings.TrimSpace(name); {
	case !closed:
		p.nameErr = refuse(result.Unreadable, p.typed,
			"%s opens a brace and does not close it. Add the “}”.")
	case p.names == nil:
		p.nameErr = refuse(result.Unreadable, name,
			"%s has no value here. Write the number in its place.")
	}
	var q Quantity
	if p.nameErr == nil {
		q, p.nameErr = p.names(name)
	}
	if p.rest = rest; p.nameErr != nil {
		return nil, p.nameErr
	}
	if q.lone == nil {
		digits := cmp.Or(q.Called, q.String())
		return p.closed(&term{
			digits: digits, known: &q.operand, called: q.Called != "", name: name, nameIs: q.Value,
		}), nil
	}
	// One number is read anew, since only the field knows whether 90m is minutes or millions.
	lone := *q.lone
	lone.name, lone.nameIs, lone.place = name, q.Value, place{}
	return p.closed(&lone), nil
}

// References lists the names in braces, each once.
func References(text string) (names []string) {
	for _, after := range strings.Split(plain(text), "{")[1:] {
		name, _, closed := strings.Cut(after, "}")
		if name = strings.TrimSpace(name); closed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// withoutNames leaves only the braces of each name, so that a long one costs no room.
func withoutNames(text string) string {
	parts := strings.Split(text, "{")
	for i, part := range parts[1:] {
		parts[i+1] = part[max(strings.Index(part, "}"), 0):]
	}
	return strings.Join(parts, "{")
}
