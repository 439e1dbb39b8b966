// Package typed reads quantities as people type them. A field's text goes in, with arithmetic,
// units and names in braces; a number in the field's unit comes out, with its working.
//
// Every field goes the same way. The text is parsed into terms, the words after each number become
// units, and the units are multiplied, added and cancelled with the numbers. Each kind of field
// then says what may be left. Anything else is refused, with how to write each reading.
package typed

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A field is what a kind of field knows before it reads.
type field struct {
	// own is a unit that the field has by name, and target what that measures.
	own    unit.Unit
	target []factor
	// letters are units by themselves, such as the G of 48G.
	letters map[string]string
	binary  bool // GB is 2³⁰ bytes
	// counts marks a field in which a letter may as well be a temperature or a size.
	counts bool
	// doubtful are the letters that may be so in a product even with no space: 3 × 300K.
	doubtful string
	// things marks a count of anything but hardware, and thing is the field's word for them.
	things bool
	thing  string
	free   bool // a percentage may stand alone
	rate   bool // two times do not cancel
	// amount marks a time, a cost or data, which may be that of a run or of each of its cells.
	amount bool
	// perPeriod lets years, months or days count amounts: 100 years × 90 GB.
	perPeriod bool
	// style says how a number with a label separates thousands. Without it, each is a tally.
	style      func(t *term, label value) style
	styleAlone bool // in arithmetic, each is a tally
	// unreadable replaces the message for text that cannot be parsed.
	unreadable func(typed string) error
}

// A reading is one field's text on its way to a Quantity.
type reading struct {
	field
	typed  string
	root   *term
	whole  value // before the field converts it
	record working.Record
	// mixed says that hours of hardware were added to a charge, as if billed one for one.
	mixed bool
	seen  []factor // the units that numbers were given
	// measured are the parts of products that are more than a count.
	measured []*term
}

func read(text string, f field, names Names) (*reading, value, error) {
	p := parser{typed: text, names: names}
	root, err := p.parse()
	if err != nil {
		if f.unreadable != nil && p.nameErr == nil && CodeOf(err) == result.Unreadable {
			err = f.unreadable(text)
		}
		return nil, value{}, err
	}
	r := &reading{field: f, typed: text, root: root}
	v, _, err := r.evaluate(root, false)
	r.whole = v
	switch {
	case err != nil:
	case v.percent && !f.free:
		err = r.lonePercent()
	case f.amount:
		err = r.checkAmount(v)
	}
	return r, v, err
}

func (r *reading) lonePercent() error {
	return refuse(result.TwoReadings, r.typed,
		"In %s, say what the percentage is of, as in 3300 × 25%%.")
}

// evaluate gives a term's value, and how a step shows it.
func (r *reading) evaluate(t *term, hasUnit bool) (value, result.Operand, error) {
	label, err := r.label(t, hasUnit)
	if err != nil {
		return label, result.Operand{}, err
	}
	var v value
	switch {
	case t.known != nil:
		v = r.adopt(*t.known, t)
	case t.op == result.Sum:
		v, err = r.sum(t)
	case t.op == result.Product:
		v, err = r.product(t)
	default:
		v.n, err = r.number(t, label)
		v.percent = t.percent || strings.EqualFold(t.words, "percent")
		v.hasPercent = v.percent
	}
	if t.op == "" {
		r.seen = append(r.seen, v.factors...)
	}
	if v.has(above(charge)) && r.namesOwn(t.words) {
		label.factors = nil // {Main} core-hours says its unit twice
	}
	r.seen = append(r.seen, label.factors...)
	bare := len(v.factors) == 0
	v = v.noting(label)
	v.n, v.factors = v.n.Mul(label.n), slices.Concat(v.factors, label.factors)
	v.multiplied = label.multiplied
	shown := working.Of(v.n, v.unit())
	if bare && t.words != "" && !label.multiplied && !r.isLetter(t) {
		shown.Unit = unit.Word(t.words)
	}
	return v, shown, err
}

// adopt reads the units of a named value as this field would, had they been typed in it.
func (r *reading) adopt(v value, t *term) value {
	var factors []factor
	for _, f := range v.factors {
		isUnknown := !f.under && (f.dimension == word || f.dimension == foreign)
		switch {
		case f.dimension == charge && f.name == r.own && !f.under, isUnknown && r.namesOwn(f.words):
			factors = append(factors, r.target...)
			continue
		case isUnknown && hasPrefix(f.words) && r.namesOwn(f.words[1:]):
			v.n = v.n.Mul(exact.Pow10(multipliers[strings.ToLower(f.words[:1])]))
			factors = append(factors, r.target...)
			continue
		}
		f.from = t
		factors = append(factors, r.inOwnSteps(f))
	}
	v.factors, v.dangling = factors, false
	return v
}

func (r *reading) number(t *term, label value) (exact.Num, error) {
	s := tally
	if label.multiplied && !label.has(isUnder) || t.percent || t.mantissa {
		s = measurement
	} else if r.style != nil && (!r.styleAlone || t == r.root) {
		s = r.style(t, label)
	}
	n, err := myriads(r.typed, t.digits, s)
	if err == nil && t.power != "" {
		n, err = raise(r.typed, n, t.power)
	}
	if t.percent {
		n = n.Quo(exact.Int(100))
	}
	return n, err
}

// eitherStyle takes 1,000 for a thousand and 1.125 for a decimal.
func eitherStyle(t *term, _ value) style {
	if strings.Contains(t.digits, ",") {
		return tally
	}
	return measurement
}

// finish makes the Quantity, once the field has accepted the value's units and converted it to u.
func (r *reading) finish(v value, u unit.Unit) (Quantity, error) {
	// Names that are squared again and again would fill the memory.
	const mostBits, mostUnits = 10_000, 64
	if v.n.Bits() > mostBits || len(v.factors) > mostUnits {
		return Quantity{}, refuse(result.PastLimit, r.typed,
			"%s comes to a fraction that is past the limit of length. Round a part of it.")
	}
	if _, err := checked(r.typed, v.n); err != nil {
		return Quantity{}, err
	}
	r.convert(v.n, u)
	q := Quantity{
		Value: v.n, Unit: u, Typed: r.root.String(), Steps: r.record.Steps, Formula: r.root.formula(v.n),
		Each: v.each, Total: v.total, WholeRun: v.wholeRun, OneUnit: !v.severalUnits,
		seen: r.seen, text: r.typed,
	}
	q.Shown, q.worded = r.shown(q), len(r.whole.factors) > 0 || r.whole.each || r.whole.total
	if r.root.op != "" || r.root.called {
		q.Arithmetic, q.open = q.Typed, r.root.bareLastFactor() != nil
	}
	for _, f := range r.seen {
		q.OneUnit = q.OneUnit && (f.under || f.like(r.seen[0]) && f.size.Equal(r.seen[0].size))

	}
	for _, f := range v.factors {
		if f.dimension == word && !f.under {
			q.counts = append(q.counts, f.name)
		}
	}
	return q, nil
}

// shown keeps the user's own words for the unit of one number, where they are more than its name.
func (r *reading) shown(q Quantity) result.Operand {
	v, words := r.whole, r.root.words
	verbatim := words != "" && !v.multiplied && !v.each && !v.total && !r.isLetter(r.root)
	switch {
	case r.root.op != "" || len(v.factors) == 0:
	case r.rate && verbatim:
		return working.Of(v.n, unit.Unit{Kind: unit.Ratio, Singular: words, Plural: words})
	case !r.rate && v.factors[0].dimension >= duration && !v.factors[0].under:
		u, typed := v.factors[0].name, v.factors[0].words
		if strings.Contains(typed, " ") && typed != u.Plural {
			u.Singular, u.Plural = typed, typed
		}
		return working.Of(v.n, u)
	}
	return working.Of(q.Value, q.Unit)
}
