package plan

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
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
