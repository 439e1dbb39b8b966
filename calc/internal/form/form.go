// Package form reads a scenario's text field by field, and records each field
// as the page shows it: its label, how it was read, and what is wrong with it.
package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A Form reads one row, or the fields that belong to no row.
type Form struct {
	// Names gives the values of names in braces.
	Names            typed.Names
	texts            scenario.Fields
	fields           []result.Field
	warnings, errors []result.Problem
	skipped          []string
}

// New starts reading texts.
func New(texts scenario.Fields) *Form {
	return &Form{texts: texts, fields: make([]result.Field, 0, 20)}
}

// Skip gives up keys that a card has taken for its coefficients. They then read as empty, and are
// no fields of this form.
func (f *Form) Skip(keys []string) { f.skipped = keys }

func (f *Form) text(key string) string {
	if slices.Contains(f.skipped, key) {
		return ""
	}
	return f.texts.Get(key)
}

// A Spec describes a field to read.
type Spec struct {
	Key, Label string
	Heading    string    // see result.Field
	Unit       unit.Unit // for the reading
	Per        unit.Unit // what the number is for one of, which the text may repeat
	Default    string    // read in place of empty text, and shown as the placeholder
	Example    string    // the placeholder where there is no default, and the suggestion when Required
	Hint       string    // shown while the field is empty
	Required   bool
	Positive   bool // zero is an error
	Extra      bool // see result.Field
	Topic      result.Topic
}

// Text is what the user typed in a field, trimmed.
func (f *Form) Text(key string) string { return strings.TrimSpace(f.text(key)) }

// Has reports whether the user typed something in a field.
func (f *Form) Has(key string) bool { return f.Text(key) != "" }

// HasPrefix reports whether any key with text starts in this way.
func (f *Form) HasPrefix(prefix string) bool {
	for key := range f.texts.All() {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}

// Measure records a field of a number with its unit, and returns its trimmed text for the caller
// to read.
func (f *Form) Measure(s Spec) string { return f.add(s, result.Number) }

// Words reads one line of free text, trimmed.
func (f *Form) Words(s Spec) string { return f.add(s, result.Words) }

// Lines reads free text of several lines, trimmed.
func (f *Form) Lines(s Spec) string { return f.add(s, result.Lines) }

// Prose reads paragraphs, trimmed.
func (f *Form) Prose(s Spec) string { return f.add(s, result.Prose) }

// add records a field, and returns its trimmed text or else its default.
func (f *Form) add(s Spec, kind result.FieldKind) string {
	raw := f.text(s.Key)
	field := result.Field{Key: s.Key, Label: s.Label, Text: raw, Placeholder: s.Default, Kind: kind,
		Extra: s.Extra, Heading: s.Heading, Topic: s.Topic}
	if s.Default == "" && s.Example != "" {
		field.Placeholder, field.IsExample = "e.g. "+s.Example, true
	}
	text := strings.TrimSpace(raw)
	if text == "" {
		text, field.Reading = s.Default, s.Hint
	}
	f.fields = append(f.fields, field)
	if text == "" && s.Required {
		f.Fail(s.Key, result.Missing,
			fmt.Sprintf("%s is empty. Fill it in, such as %s.", s.Label, s.Example))
	}
	return text
}

// Choice reads one of choices in any letter case, and returns its index, or −1
// with an error that lists them. Default must be the value of a choice.
func (f *Form) Choice(s Spec, choices []result.Choice) int {
	text := f.add(s, result.Select)
	field := &f.fields[len(f.fields)-1]
	field.Choices, field.Reading = choices, s.Hint
	index := slices.IndexFunc(choices, func(c result.Choice) bool { return c.Value == text })
	if index < 0 {
		index = slices.IndexFunc(choices, func(c result.Choice) bool {
			return typed.Normal(c.Value) == typed.Normal(text)
		})
	}
	if index >= 0 {
		field.Text = choices[index].Value
		return index
	}
	values := make([]string, len(choices))
	for i, choice := range choices {
		values[i] = choice.Value
	}
	f.Fail(s.Key, result.NoSuchChoice, fmt.Sprintf("There is no %s %s here. Choose %s.",
		scenario.Stem(s.Key), phrase.Quote(text), phrase.OneOf(values)))
	return -1
}

// Switch reads yes or no.
func (f *Form) Switch(s Spec) bool {
	text := f.add(s, result.Switch)
	switch typed.Normal(text) {
	case "1", "yes", "y", "true", "on":
		f.fields[len(f.fields)-1].Text = "1"
		return true
	case "", "0", "no", "n", "false", "off":
	default:
		f.Fail(s.Key, result.Unreadable,
			fmt.Sprintf("%s is neither yes nor no. Write 1 or 0.", phrase.Quote(text)))
	}
	return false
}

func (f *Form) field(key string) *result.Field {
	if slices.Contains(f.skipped, key) {
		return nil
	}
	for i := range f.fields {
		if f.fields[i].Key == key {
			return &f.fields[i]
		}
	}
	return nil
}

// Say replaces the reading of a field that has been read.
func (f *Form) Say(key, reading string) {
	if field := f.field(key); field != nil && field.Error == "" {
		field.Reading = unlessEcho(f.Text(key), reading)
	}
}

// Fail records an error. A field keeps only its first.
func (f *Form) Fail(key string, code result.Code, message string) {
	if field := f.field(key); field != nil {
		if field.Error != "" {
			return
		}
		field.Error, field.Reading = message, ""
	}
	f.errors = append(f.errors, result.Problem{Field: key, Code: code, Message: message})
}

// Warn records a warning.
func (f *Form) Warn(key string, code result.Code, message string) {
	f.warnings = append(f.warnings, result.Problem{Field: key, Code: code, Message: message})
}

// Relay records warnings that were raised elsewhere.
func (f *Form) Relay(warnings []result.Problem) { f.warnings = append(f.warnings, warnings...) }

// OK reports whether the named fields are free of errors, or with no names, all fields.
func (f *Form) OK(keys ...string) bool {
	return !slices.ContainsFunc(f.errors, func(p result.Problem) bool {
		return len(keys) == 0 || slices.Contains(keys, p.Field)
	})
}

// Fields returns the named fields as they stand, or with no names, all that were read.
func (f *Form) Fields(keys ...string) []result.Field {
	if len(keys) == 0 && len(f.skipped) > 0 {
		return slices.DeleteFunc(slices.Clone(f.fields), func(field result.Field) bool {
			return slices.Contains(f.skipped, field.Key)
		})
	}
	if len(keys) == 0 {
		return f.fields
	}
	var named []result.Field
	for _, key := range keys {
		if field := f.field(key); field != nil {
			named = append(named, *field)
		}
	}
	return named
}

// WarnUnread warns of every key that has text and was not read. Call it once, after reading.
func (f *Form) WarnUnread() {
	const most = 20
	unread := 0
	for key := range f.texts.All() {
		if f.field(key) != nil || key == "site" || key == "edition" || key == "card" ||
			key == plankey.Ask {
			continue
		}
		unread++
		if unread > most {
			f.Warn(key, result.UnusedKey, "This key and more after it are not used here, and were ignored.")
			return
		}
		f.Warn(key, result.UnusedKey,
			fmt.Sprintf("The key %s is not used here, and was ignored. Check its spelling, or remove it.",
				phrase.Quote(key)))
	}
}

// Report adds the form's problems to r. Give the row's index, or 0 for fields of no row.
func (f *Form) Report(r *result.Result, row int) {
	for _, p := range f.errors {
		p.Field = scenario.Key(p.Field, row)
		r.Errors = append(r.Errors, p)
	}
	for _, p := range f.warnings {
		p.Field = scenario.Key(p.Field, row)
		r.Warnings = append(r.Warnings, p)
	}
}
