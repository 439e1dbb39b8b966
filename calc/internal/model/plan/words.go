package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

const (
	introKey     = "intro"
	longestWords = 20_000
)

// WordKeys are a row's keys for the writer's words.
func WordKeys() []string {
	return []string{plankey.Why, plankey.Code, plankey.Problem, plankey.Basis}
}

func (r *row) readWords() {
	spec := func(key, label, example string) form.Spec {
		return form.Spec{Key: key, Label: label, Example: example, Extra: true, Topic: result.OfWords}
	}
	readProse(r.form, spec(plankey.Why, "What it is for", ""))
	for _, s := range []form.Spec{
		spec(plankey.Code, "Program", "GROMACS 2025.2"),
		spec(plankey.Problem, "Problem size", "1.2 million atoms"),
		spec(plankey.Basis, "Where the cost was measured", ""),
	} {
		if r.Way != result.ForSpace || r.form.Has(s.Key) {
			checkLength(r.form, s.Key, r.form.Words(s))
		}
	}
}

func readProse(f *form.Form, spec form.Spec) { checkLength(f, spec.Key, f.Prose(spec)) }

func checkLength(f *form.Form, key, text string) {
	if count := utf8.RuneCountInString(text); count > longestWords {
		f.Fail(key, result.PastLimit,
			fmt.Sprintf("A field of words is limited to 20,000 characters, and this has %s. "+
				"Shorten it, or add the rest in the exported file.", exact.Int(int64(count)).Full()))
	}
}

// readAbouts reads each group's words. Those of a group that has no row wait for its return.
func (e *evaluation) readAbouts() {
	typedFor := map[string]namedText{}
	for _, about := range e.abouts {
		typedFor[nameKey(about.name)] = about
		if _, known := e.groups[nameKey(about.name)]; !known {
			e.form.Warn(aboutPrefix+about.name, result.UnusedKey, fmt.Sprintf(
				"No row is in the group %s, so its words are not used. Put a row in it, or remove them.",
				phrase.Quote(about.name)))
		}
	}
	for k := range e.result.Groups {
		group := &e.result.Groups[k]
		about := typedFor[nameKey(group.Name)]
		key := aboutPrefix + cmp.Or(about.name, nameKey(group.Name))
		f := form.New(scenario.NewFields(map[string]string{key: about.text}))
		readProse(f, form.Spec{
			Key: key, Label: fmt.Sprintf("About %s", group.Name), Topic: result.OfWords,
		})
		f.Report(&e.result, 0)
		group.AboutField = f.Fields()[0]
	}
}

// fillWords gives the result the writer's words, once there are figures to put in them.
func (e *evaluation) fillWords() []result.Problem {
	r, f := &e.result, &wordFiller{evaluation: e}
	r.Intro = f.fill(introKey, e.form.Text(introKey))
	for k, group := range r.Groups {
		r.Groups[k].About = f.fill(group.AboutField.Key, group.AboutField.Text)
	}
	for i, outline := range e.outlines {
		if !outline.hasWords {
			continue
		}
		row := &r.Rows[i]
		for n, text := range []*result.Text{&row.Why, &row.Code, &row.Problem, &row.Basis} {
			*text = f.fill(scenario.Key(WordKeys()[n], i), e.rows[i].form.Text(WordKeys()[n]))
		}
	}
	return f.problems
}

// markWords shows each problem at its field.
func (e *evaluation) markWords(problems []result.Problem) {
	r := &e.result
	for _, p := range problems {
		name, row := scenario.SplitKey(p.Field)
		fields := &r.Proposal.Fields
		if row >= 0 {
			fields = &r.Rows[row].Fields
		}
		if at := slices.IndexFunc(*fields, func(f result.Field) bool { return f.Key == name }); at >= 0 {
			*fields = slices.Clone(*fields) // Results share a row's.
			(*fields)[at].Error = p.Message
		}
		for k := range r.Groups {
			if about := &r.Groups[k].AboutField; about.Key == p.Field {
				about.Error = p.Message
			}
		}
	}
}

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
		if part.Figure != nil && i+1 < len(all) && startsWithUnit(all[i+1].typed, part.Figure.Unit) {
			part.Text, part.BeforeUnit = part.Figure.Value.Short(), true
		}
		text = append(text, part)
	}
	return text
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
