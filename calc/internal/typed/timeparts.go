package typed

import (
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// timeInParts reads one time in several parts, if that comes next: 02:30:00, 1h 30min or 2h30.
func (p *parser) timeInParts() (*term, error) {
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789:.-"))]
	read := p.descendingUnits
	if strings.Contains(digits, ":") {
		read = func() (exact.Num, int, error) {
			hours, err := p.clock(digits)
			return hours, len(digits), err
		}
	}
	hours, length, err := read()
	if length == 0 || err != nil {
		return nil, err
	}
	time := value{n: hours, factors: []factor{dictionary["h"]}, severalUnits: true}
	t := &term{digits: p.rest[:length], known: &time}
	p.rest = p.rest[length:]
	return t, nil
}

// clock reads H:M:S, D-H:M and D-H:M:S. Only the seconds may have a fraction.
func (p *parser) clock(text string) (hours exact.Num, err error) {
	days, rest, hasDays := strings.Cut(text, "-")
	if !hasDays {
		days, rest = "0", text
	}
	parts := append([]string{days}, strings.SplitN(rest, ":", 3)...)
	for i, part := range parts {
		n, err := number(p.typed, part, measurement)
		if err != nil || i < 3 && !digitsOnly(part) {
			return n, notATime(p.typed)
		}
		hours = hours.Add(n.Mul(dictionary[[]string{"d", "h", "min", "s"}[i]].size))
	}
	if hasDays || len(parts) == 4 {
		return hours, nil
	}
	refusal := refuse(result.TwoReadings, p.typed,
		"%s could be hours or minutes. Write %[2]s:00 for hours, or 0:%[2]s for minutes.", text)
	refusal.Answers = []result.Answer{
		{Label: "hours and minutes", Text: strings.Replace(plain(p.typed), text, text+":00", 1)},
		{Label: "minutes and seconds", Text: strings.Replace(plain(p.typed), text, "0:"+text, 1)},
	}
	return hours, refusal
}

// descendingUnits reads two or more parts such as 1d 12h. The length is 0 where there are fewer.
func (p *parser) descendingUnits() (hours exact.Num, length int, err error) {
	var last factor
	var digits []string
	var sizes []exact.Num
	for rest := p.rest; startsWithDigit(rest); {
		afterDigits := strings.TrimLeft(rest, "0123456789.,")
		word := strings.TrimLeft(afterDigits, " ")
		after := strings.TrimLeftFunc(word, unicode.IsLetter)
		name, part := strings.ToLower(word[:len(word)-len(after)]), rest[:len(rest)-len(afterDigits)]

		if clock, _, _ := strings.Cut(rest, " "); last.name == unit.Days &&
			strings.Count(clock, ":") == 2 {
			// Python prints 1 day, 2:30:00.
			if hours, err = p.clock(clock); err != nil {
				return hours, 0, err
			}
			length = len(p.rest) - len(rest) + len(clock)
			break
		}
		switch {
		case name == "m":
			name = "min"
		case in("x per each total", name) || name == "":
			name, after = "", afterDigits
			if len(part) == 2 && part < "60" && digitsOnly(strings.Join(digits, "")) {
				// The 30 of 2h30 is in the next unit down.
				name = map[unit.Unit]string{unit.H: "min", dictionary["min"].name: "s"}[last.name]
			}
		}
		u, _ := lookUp(name)
		if u.dimension != duration || digits != nil && !last.size.Above(u.size) {
			break
		}
		last, digits, sizes = u, append(digits, part), append(sizes, u.size)
		length, rest = len(p.rest)-len(after), after
		for _, joiner := range []string{", ", " and ", " y ", " i ", " "} {
			rest = strings.TrimPrefix(rest, joiner)
		}
	}
	if len(digits) < 2 && hours.IsZero() {
		return hours, 0, nil
	}
	for i, part := range digits {
		n, err := number(p.typed, part, measurement)
		if err != nil {
			return n, length, err
		}
		hours = hours.Add(n.Mul(sizes[i]))
	}
	return hours, length, nil
}

func notATime(typed string) error {
	return refuse(result.Unreadable, typed,
		"%s is not a time. Write it as 2.5h, 90m, 1d 12h or 02:30:00.")
}
