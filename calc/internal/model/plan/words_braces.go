package plan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A piece is a stretch of the writer's words: plain text, or a name in braces.
type piece struct {
	typed, name string
	// doubled says that the braces around it stand for themselves, once.
	doubled bool
	// attached says that the brace follows a word or a sign, as in T_{c} and \cite{key}.
	// It is then text, unless the plan has the name.
	attached bool
}

// pieces cuts words at their braces.
func pieces(words string) (all []piece) {
	for at := 0; at < len(words); {
		rest := words[at:]
		open := strings.IndexByte(rest, '{')
		length := strings.IndexAny(rest[open+1:], "{}\n") + 2
		switch {
		case open != 0:
			if open < 0 {
				open = len(rest)
			}
			all, at = append(all, piece{typed: rest[:open]}), at+open
		case strings.HasPrefix(rest, "{{") && strings.Contains(rest, "}}"):
			inside, _, _ := strings.Cut(rest[2:], "}}")
			all, at = append(all, piece{typed: rest[:len(inside)+4], doubled: true}), at+len(inside)+4
		case length < 2 || rest[length-1] != '}':
			all, at = append(all, piece{typed: "{"}), at+1
		default:
			p := piece{typed: rest[:length], name: strings.TrimSpace(rest[1 : length-1])}
			before, _ := utf8.DecodeLastRuneInString(words[:at])
			p.attached = unicode.IsLetter(before) || unicode.IsDigit(before) ||
				strings.ContainsRune(`_^$}]\`, before)
			if endsInCommand(words[:at]) || strings.HasPrefix(p.name, `\`) {
				p.name = ""
			}
			all, at = append(all, p), at+length
		}
	}
	return all
}

// endsInCommand finds one of LaTeX's, whose braces are its own.
func endsInCommand(text string) bool {
	return strings.HasSuffix(strings.TrimRightFunc(text, unicode.IsLetter), `\`)
}

// A wordFiller puts values and figures into the writer's words.
type wordFiller struct {
	*evaluation
	figures  map[string]result.Figure // by nameKey, once any is wanted
	problems []result.Problem
}

func (f *wordFiller) fill(key, words string) (text result.Text) {
	all := pieces(strings.TrimSpace(words))
	for i, p := range all {
		part, err := result.Part{Text: p.typed}, error(nil)
		if p.doubled {
			part.Text = p.typed[1 : len(p.typed)-1]
		} else if p.name != "" {
			part, err = f.partFor(p)
		}
		if err != nil {
			f.problems = append(f.problems, result.Problem{
				Field: key, Code: typed.CodeOf(err), Message: err.Error(),
			})
			return result.Text{{Text: strings.TrimSpace(words)}}
		}
		next := ""
		if i+1 < len(all) {
			next = all[i+1].typed
		}
		for _, part := range f.asStated(part, next) {
			if part.Figure != nil && startsWithUnit(next, part.Figure.Unit) {
				part.Text, part.BeforeUnit = part.Figure.Value.Short(), true
			}
			text = append(text, part)
		}
	}
	return text
}

// asStated gives {asked} and {total} as the proposal's first sentence has them, where that is in
// hours of hardware. They stay a charge if the writer's next words are its unit alone.
func (f *wordFiller) asStated(part result.Part, next string) []result.Part {
	if part.Figure == nil {
		return []result.Part{part}
	}
	var stated []result.Part
	name := nameKey(part.Figure.Name)
	stem := scenario.Stem(name)
	for _, kind := range hoursEndings {
		hours, found := f.figures[stem+kind+name[len(stem):]]
		if found && (stem == "asked" || stem == "total") {
			stated = append(stated, result.Part{Text: hours.Short(), Figure: &hours})
		}
	}
	switch {
	case len(stated) == 1 && startsWithUnit(next, stated[0].Figure.Unit):
	case len(stated) == 0 || startsWithUnit(next, part.Figure.Unit):
		return []result.Part{part}
	case len(stated) == 2:
		return []result.Part{stated[0], {Text: " and "}, stated[1]}
	}
	return stated
}

func startsWithUnit(words string, u unit.Unit) bool {
	spaced := func(text string) string { return strings.ReplaceAll(typed.Normal(text), "-", " ") }
	return u != unit.None && strings.HasPrefix(spaced(words[:min(len(words), 2*len(u.Plural)+8)]),
		spaced(u.Singular))
}

// partFor gives a reference's value. While the total is withheld, what is not known stays as typed.
func (f *wordFiller) partFor(p piece) (result.Part, error) {
	if f.figures == nil {
		f.figures = map[string]result.Figure{}
		for _, figure := range f.result.Figures() {
			f.figures[nameKey(figure.Name)] = figure
		}
	}
	m, named := f.names.meaningOf(nameKey(p.name))
	figure, isFigure := f.figures[nameKey(p.name)]
	asTyped, withheld := result.Part{Text: p.typed}, len(f.result.Headlines) == 0
	switch {
	case named && isFigure && (m.kind == rowNode || m.kind == groupNode):
		return asTyped, twoMeanings(p.name, meaning{twice: "a figure, and of a row or a group"})
	case named:
		found := f.names.find(p.name)
		switch {
		case found.err != nil && withheld && m.twice == "":
			return asTyped, nil
		case found.err != nil || (m.kind == valueNode && found.from == nil):
			return result.Part{Text: found.quantity.String()}, found.err
		}
		figure = result.Figure{
			Name: p.name, Label: p.name, Value: found.quantity.Value, Unit: found.quantity.Unit,
		}
	case isFigure:
	case p.attached || withheld:
		return asTyped, nil
	default:
		return asTyped, f.noSuchFigure(p.name)
	}
	return result.Part{Text: figure.Short(), Figure: &figure}, nil
}

func (f *wordFiller) noSuchFigure(name string) error {
	var qualified []string
	for _, p := range f.pools {
		if figure, found := f.figures[nameKey(name+p.Suffix)]; found {
			qualified = append(qualified, "{"+figure.Name+"}")
		}
	}
	if len(qualified) > 0 {
		return refuse(result.TwoReadings, "Each budget has its own %s. Write %s.", phrase.Quote(name),
			phrase.OneOf(qualified))
	}
	return refuse(result.UnknownName, "No value, row, group or figure is named %s. "+
		"Check its spelling, or double the braces to print them.", phrase.Quote(name))
}
