package plan

import (
	"cmp"
	"strings"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

const (
	valuePrefix = "let."
	mostValues  = 200
)

// checkValueName says why braces could not refer to a name.
func checkValueName(name string) error {
	if nameKey(name) == "" || strings.ContainsAny(nameKey(name), "{}") {
		return refuse(result.Unreadable,
			"A name needs a letter or a digit, and has no braces. Write one such as members.")
	}
	return nil
}

// reportValues puts each named value in the result, with where it is used.
func (e *evaluation) reportValues() {
	if len(e.values) == 0 {
		return
	}
	usedBy := map[string][]string{}
	for _, ref := range referencesIn(e.scenario.Fields) {
		usedBy[ref.name] = append(usedBy[ref.name], ref.key)
	}
	for i, outline := range e.outlines {
		for _, ref := range outline.references {
			usedBy[ref.name] = append(usedBy[ref.name], scenario.Key(ref.key, i))
		}
	}
	for i, value := range e.values {
		key := valuePrefix + value.name
		f := form.New(scenario.NewFields(map[string]string{key: value.text}))
		named := result.NamedValue{Name: value.name, UsedBy: usedBy[nameKey(value.name)]}
		resolved := func(string, typed.Names) (typed.Quantity, error) { return e.valueAt(i) }
		q := f.Quantity(form.Spec{Key: key, Label: value.name, Example: "12"}, resolved).Quantity
		if f.OK() && f.Has(key) {
			named.Amount = result.Amount{
				Value: q.Value, Unit: q.Unit, Text: f.Text(key), Arithmetic: q.Arithmetic,
			}
			f.Say(key, q.String())
		}
		f.Report(&e.result, 0)
		named.Field = f.Fields()[0]
		e.result.Values = append(e.result.Values, named)
	}
}

func (e *evaluation) valueAt(i int) (typed.Quantity, error) {
	if i == mostValues {
		return typed.Quantity{}, refuse(result.PastLimit,
			"A plan is limited to %d named values, and this has %d. Remove some.", mostValues, len(e.values))
	}
	found := e.names.resolve(node{valueNode, i})
	return found.quantity, cmp.Or(checkValueName(e.values[i].name), found.err)
}
