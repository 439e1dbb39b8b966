package typed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
)

// An expression is past these limits before it could be slow to read or to show.
const (
	longestExpression = 200
	deepestBrackets   = 8
	mostPowers        = 4 // of brackets and names
)

type parser struct {
	typed string // for messages
	// text is the plain text, of which rest is yet to be read.
	text, rest string
	names      Names
	// nameErr is the error of a name, which is passed on as it is.
	nameErr error
	powers  int
}

// parse reads numbers, names, signs and brackets. It gives no meaning to the words between them.
func (p *parser) parse() (*term, error) {
	if utf8.RuneCountInString(withoutNames(p.typed)) > longestExpression {
		return nil, refuse(result.PastLimit, p.typed,
			"%s is past the limit of 200 characters. Shorten it, or split the row.")
	}
	p.text = plain(p.typed)
	p.rest = strings.TrimLeft(p.text, "+= ")
	if strings.HasPrefix(p.rest, "-") {
		return nil, negative(p.typed)
	}
	root, err := p.sum(0)
	if err == nil && p.peek() != 0 {
		err = p.unexpected()
	}
	return root, err
}

// peek gives the next character that is no space, or 0 at the end.
func (p *parser) peek() rune {
	p.rest = strings.TrimLeft(p.rest, " ")
	if p.rest == "" {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(p.rest)
	return max(r, 1)
}

// take consumes the next character if it is one of these.
func (p *parser) take(signs string) bool {
	r := p.peek()
	if r == 0 || !strings.ContainsRune(signs, r) {
		return false
	}
	p.rest = p.rest[utf8.RuneLen(r):]
	return true
}

func (p *parser) sum(depth int) (*term, error) {
	var parts []*term
	for sign := ""; ; {
		part, err := p.product(depth)
		if err != nil {
			return nil, err
		}
		part.sign, parts = sign, append(parts, part)
		switch {
		case p.take("+"):
			sign = "+"
		// Elsewhere a minus makes a range: 100-200.
		case depth > 0 && strings.HasPrefix(p.rest, "- ") && strings.HasSuffix(p.before(), " "):
			sign, p.rest = "−", p.rest[1:]
		default:
			return joined(result.Sum, parts), nil
		}
	}
}

func (p *parser) product(depth int) (*term, error) {
	var parts []*term
	var starts, ends []int
	for sign := ""; ; {
		p.peek()
		starts = append(starts, len(p.before()))
		part, err := p.factor(depth)
		if err != nil {
			return nil, err
		}
		if last := len(parts) - 1; last >= 0 && part.digits == "10" && part.power != "" {
			parts[last].mantissa = true
		}
		part.sign, parts = sign, append(parts, part)
		ends = append(ends, len(strings.TrimRight(p.before(), " ")))
		switch {
		case p.take("/÷"):
			sign = "÷"
		case p.take(timesSigns):
			sign = "×"
		case p.take("@"):
			sign = "at"
		case connective(p.rest) != "":
			sign = connective(p.rest)
			p.rest = p.rest[len(sign):]
		default:
			placeFactors(parts, starts, ends)
			return joined(result.Product, parts), nil
		}
	}
}

const timesSigns = "*×·⋅✕xX"

// connective gives the word that text starts with, if it joins two numbers: 5e7 steps at 2 fs.
func connective(text string) string {
	word, after, _ := strings.Cut(text, " ")
	word, after = strings.ToLower(word), strings.TrimLeft(after, " ~≈")
	if in("at of for on in per every", word) && after != "" &&
		strings.ContainsRune("0123456789.({", rune(after[0])) {
		return word
	}
	return ""
}

func (p *parser) factor(depth int) (*term, error) {
	p.skipHedge()
	switch {
	case p.take("("):
		return p.bracketed(depth + 1)
	case p.take("{"):
		return p.named()
	}
	t, err := p.timeInParts()
	if err != nil {
		return nil, err
	}
	if t == nil {
		t = &term{digits: p.digits()}
		if t.digits == "" {
			return nil, p.unexpected()
		}
		t.power = p.power()
		t.squaredOrCubed = in("2 3", t.power) && t.digits != "10"
		t.joined = !strings.HasPrefix(p.rest, " ")
		t.percent = p.take("%")
	}
	t.words = p.words()
	return t, nil
}

// skipHedge drops what says that a number is an estimate, as all are.
func (p *parser) skipHedge() {
	if p.take("~≈∼") || !unicode.IsLetter(p.peek()) {
		p.peek()
		return
	}
	hedges := []string{"about", "around", "roughly", "approximately", "approx.", "approx", "ca."}
	for _, hedge := range hedges {
		if len(p.rest) > len(hedge) && strings.EqualFold(p.rest[:len(hedge)], hedge) {
			p.rest = strings.TrimLeft(p.rest[len(hedge):], " ")
			return
		}
	}
}

func (p *parser) bracketed(depth int) (*term, error) {
	if depth > deepestBrackets {
		return nil, refuse(result.PastLimit, p.typed,
			"%s is past the limit of 8 brackets within each other. Work part of it out.")
	}
	inner, err := p.sum(depth)
	switch {
	case err != nil:
		return nil, err
	case p.peek() == 0:
		return nil, refuse(result.Unreadable, p.typed,
			"%s opens a bracket and does not close it. Add the “)”.")
	case !p.take(")"):
		return nil, p.unexpected()
	}
	return p.closed(inner), nil
}

// closed gives a term in brackets or braces the power, percent sign or words that follow them.
func (p *parser) closed(t *term) *term {
	for i, power := range []string{"^2", "²", "^3", "³"} {
		rest, found := strings.CutPrefix(p.rest, power)
		if found && !startsWithDigit(rest) && p.powers < mostPowers {
			t.bracketed, p.rest, p.powers = true, rest, p.powers+1
			again := *t
			again.sign = "×"
			t = &term{op: result.Product, parts: []*term{t, &again, &again}[:2+i/2], squaredOrCubed: true}
		}
	}
	if t.isBare() && t.words == "" && p.take("%") {
		t.percent = true
	}
	if words := p.words(); words != "" {
		if t.words != "" {
			t = &term{op: result.Product, parts: []*term{t}}
		}
		t.words, t.joined = words, false
	}
	t.bracketed = true
	return t
}

// before is the text that has been read.
func (p *parser) before() string { return p.text[:len(p.text)-len(p.rest)] }

func (p *parser) unexpected() error {
	next, before := p.peek(), strings.ToLower(strings.TrimSpace(p.before()))
	between := strings.HasSuffix(before, " to") || strings.HasSuffix(before, " or")
	switch {
	case before == "":
		return notANumber(p.typed)
	case next == '-' && strings.IndexAny(before[len(before)-1:], "(+*/") == 0:
		return negative(p.typed)
	case strings.ContainsRune("-~〜—", next), between && isDigit(next):
		return refuse(result.TwoReadings, p.typed, "%s looks like a range. Write one amount. "+
			"To subtract, use brackets and spaces: (200 - 100).")
	case next == 0:
		return refuse(result.Unreadable, p.typed,
			"%s ends in a sign. Add the number after it, or remove it.")
	}
	return refuse(result.Unreadable, p.typed,
		"%s cannot be read at %s. Join numbers with +, × or /, as in 3 systems × 5 replicas.",
		phrase.Quote(p.rest))
}
