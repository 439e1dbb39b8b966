package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// FieldID is the id of the control for a link key.
func FieldID(key string) string { return "f-" + key }

// fieldOptions say how a field stands in its form.
type fieldOptions struct {
	hidden, locked bool
	// row names the line that a field stands on, such as "row 2". Such a field has no label of its
	// own, and its error is drawn elsewhere.
	row string
	// everyChoice also offers the unlisted ones.
	everyChoice bool
	// warning marks the field. Its words are listed under the total.
	warning     string
	suggestions *Suggestions
}

func field(f result.Field, opts fieldOptions) *node {
	if opts.hidden {
		return gap()
	}
	id := FieldID(f.Key)
	class := "field " + [...]string{"number", "words", "lines", "select", "switch", "prose"}[f.Kind]
	control := control(f, opts).Set("id", id).Set("name", f.Key).Set("autocomplete", "off")
	switch {
	case f.Error != "" && f.Text == "", asking(&f):
		// An empty field, or a question, is the next thing to do, and no mistake.
		class += " waiting"
	case f.Error == "" && opts.warning != "":
		class += " warned"
		control.Set("title", opts.warning)
	}
	if f.Error != "" {
		control.Set("aria-invalid", "true")
	}
	var label, message *node
	described := id + "-reading"
	if opts.row == "" {
		class += " " + widthClass(fieldRoom(f))
		label = words("label", "", f.Label).Set("for", id)
		message = words("span", "reading live", cmp.Or(f.Reading, chosen(f).Note))
		if f.Error != "" && !asking(&f) {
			message = words("span", "error", f.Error)
		}
	} else {
		control.Set("aria-label", f.Label+", "+opts.row)
		if f.Reading != "" {
			message = words("span", "reading live", f.Reading)
		}
	}
	switch {
	case f.Error != "" && asking(&f):
		control.Set("aria-describedby", id+"-question")
	case f.Error != "" && opts.row != "":
		control.Set("aria-describedby", id+"-error")
	case message != nil:
		control.Set("aria-describedby", described)
	}
	if message != nil {
		message.Set("id", described)
	}
	return div(class, label, control, message, wholeText(f), opts.suggestions.draw(control))
}

// input is a field of the scenario, with its warning and any names that are suggested for it.
func (s *State) input(f result.Field, opts fieldOptions) *node {
	opts.warning = s.warningAt[f.Key]
	if s.Suggestions.Key == f.Key {
		// The brace is still open, which is no mistake yet.
		opts.suggestions, f.Error = &s.Suggestions, ""
	}
	return field(f, opts)
}

// errorOf draws the error of a field that stands on a line.
func errorOf(f result.Field) *node {
	return when(f.Error != "", words("p", "error", f.Error).Set("id", FieldID(f.Key)+"-error"))
}

func control(f result.Field, opts fieldOptions) *node {
	var c *node
	switch f.Kind {
	case result.Select:
		return menu(f, opts).Flag("disabled", opts.locked)
	case result.Switch:
		return el("input", "").Set("type", "checkbox").Set("value", "1").Flag("checked", f.Text == "1").
			Flag("disabled", opts.locked)
	case result.Lines:
		c = words("textarea", "", f.Text).Set("rows", "4").Set("wrap", "off")
	case result.Prose:
		c = words("textarea", "", f.Text).Set("rows", "3")
	default:
		c = el("input", "").Set("type", "text").Set("value", f.Text).Set("autocapitalize", "off")
		// Most fields take letters too (10k, 2h, 48G), so only these get a phone's keypad.
		if name, _ := scenario.SplitKey(f.Key); name == "nodes" || name == "cores" || name == "gpus" {
			c.Set("inputmode", "decimal")
		}
	}
	if f.Placeholder != "" {
		c.Set("placeholder", f.Placeholder)
	}
	return c.Set("spellcheck", strconv.FormatBool(f.Kind == result.Prose)).Flag("readonly", opts.locked)
}

// chosen is a menu's choice in force. Text that is none of the choices is one of its own, so
// nothing is changed unasked.
func chosen(f result.Field) result.Choice {
	for _, choice := range f.Choices {
		if choice.Value == f.Text {
			return choice
		}
	}
	return result.Choice{Value: f.Text, Label: f.Text}
}

// closedLabel is what a closed menu shows. A choice's note would be cut there, so it goes under
// the menu.
func closedLabel(c result.Choice) string {
	if c.Note != "" {
		return c.Value
	}
	return c.Label
}

func menu(f result.Field, opts fieldOptions) *node {
	menu, current := el("select", ""), chosen(f)
	for _, choice := range f.Choices {
		switch {
		case choice == current:
			menu.Add(option(choice.Value, closedLabel(choice), true))
		case opts.everyChoice || !choice.Unlisted:
			menu.Add(option(choice.Value, choice.Label, false))
		}
	}
	if !slices.Contains(f.Choices, current) {
		menu.Add(option(current.Value, current.Label, true))
	}
	return menu
}

func option(value, label string, selected bool) *node {
	return words("option", "", label).Set("value", value).Flag("selected", selected)
}

// rowForm holds one row's fields. On every key Chromium's autofill reads and
// classifies the field's whole form, so a form for all the rows would slow typing.
func rowForm(class string) *node { return el("form", class).Set("role", "none") }

func fieldGrid(fields ...result.Field) *node {
	grid := div("fields")
	for _, f := range fields {
		grid.Add(field(f, fieldOptions{}))
	}
	return when(len(fields) > 0, grid)
}

// filePicker is a file input that looks like a button.
func filePicker(label, name, accept string) *node {
	input := el("input", "unseen").Set("type", "file").Set("name", name)
	if accept != "" {
		input.Set("accept", accept)
	}
	return words("label", "button", label).Add(input)
}
