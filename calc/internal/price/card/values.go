package card

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/unit"
)

const (
	mostProblems = 20
	longestText  = 1000
	longestValue = 100 // a number or a time
)

// A Problem is a reason to refuse a card.
type Problem struct {
	Line          int
	Path, Message string
}

// Error gives the problem with its place.
func (p Problem) Error() string {
	if p.Path == "" {
		return fmt.Sprintf("Line %d: %s", p.Line, p.Message)
	}
	return fmt.Sprintf("Line %d, %s: %s", p.Line, p.Path, p.Message)
}

// A reader turns nodes into values. Each method takes nil for an absent key and
// then leaves its target alone, which is how a partition inherits the defaults.
type reader struct{ problems []Problem }

func (r *reader) fail(n *node, message string) {
	if len(r.problems) == mostProblems {
		return
	}
	if problem := (Problem{n.line, n.path(), message}); !slices.Contains(r.problems, problem) {
		r.problems = append(r.problems, problem)
	}
}

// need returns a member that must be there.
func (r *reader) need(object *node, key string) *node {
	member := object.get(key)
	if member == nil && object != nil && object.kind == jsontext.KindBeginObject {
		r.fail(object, fmt.Sprintf("The key “%s” is missing. Add it.", key))
	}
	return member
}

func (r *reader) is(n *node, kind jsontext.Kind, otherwise string) bool {
	if n != nil && n.kind != kind {
		r.fail(n, otherwise)
	}
	return n != nil && n.kind == kind
}

// object reads an object with read, and then refuses any key that read did not ask for.
func (r *reader) object(n *node, read func()) {
	if !r.is(n, jsontext.KindBeginObject, "This must be an object in braces.") {
		return
	}
	read()
	for _, child := range n.children {
		if !child.read {
			r.fail(child, fmt.Sprintf("The key %s is not known here. "+
				"Check its spelling, or remove it.", phrase.Quote(child.key)))
		}
	}
}

func (r *reader) list(n *node, least, most int) []*node {
	if !r.is(n, jsontext.KindBeginArray, "This must be a list in square brackets.") {
		return nil
	}
	if len(n.children) < least || len(n.children) > most {
		r.fail(n, fmt.Sprintf("This list must have from %d to %d entries.", least, most))
		return nil
	}
	return n.children
}

// entries reads a list of up to 20 texts or names, which replaces an inherited one.
func (r *reader) entries(list *node, into *[]string, read func(*node, *string)) {
	if list == nil {
		return
	}
	*into = nil
	for _, n := range r.list(list, 0, 20) {
		var entry string
		read(n, &entry)
		*into = append(*into, entry)
	}
}

func (r *reader) text(n *node, into *string) {
	switch {
	case !r.is(n, jsontext.KindString, "This must be text in quotation marks."):
	case utf8.RuneCountInString(n.text) > longestText:
		r.fail(n, "This text is past the limit of 1,000 characters. Shorten it.")
	case strings.ContainsFunc(n.text, isControl):
		r.fail(n, "This text has a line break or a control character. Remove it.")
	case strings.TrimSpace(n.text) == "":
		r.fail(n, "This text is empty. Fill it in, or remove the key.")
	default:
		*into = n.text
	}
}

// isControl also counts the separators of lines and the marks that reverse text, which could
// disguise a figure.
func isControl(c rune) bool {
	return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
		(c >= 0x2066 && c <= 0x2069)
}

// short refuses a number or a time that is too long to be one.
func (r *reader) short(n *node) bool {
	if len(n.text) > longestValue {
		r.fail(n, "This value is past the limit of 100 characters.")
	}
	return len(n.text) <= longestValue
}

// IsName reports whether text is an identifier, which is safe in a link and in a job script.
func IsName(text string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	return text != "" && len(text) <= 64 && strings.Trim(text, allowed) == ""
}

// IsQueueName is IsName for a partition, queue or QOS, which may also have colons.
func IsQueueName(text string) bool { return IsName(strings.ReplaceAll(text, ":", "_")) }

func (r *reader) identifier(n *node, into *string, isValid func(string) bool, otherwise string) {
	switch {
	case !r.is(n, jsontext.KindString, "This must be a name in quotation marks."):
	case !isValid(n.text):
		r.fail(n, otherwise)
	default:
		*into = n.text
	}
}

func (r *reader) name(n *node, into *string) {
	r.identifier(n, into, IsName,
		"A name is 1 to 64 letters, digits, hyphens, underscores or full stops.")
}

func (r *reader) queueName(n *node, into *string) {
	r.identifier(n, into, IsQueueName,
		"A name is 1 to 64 letters, digits, hyphens, underscores, colons or full stops.")
}

// alias reads a name in which one * may stand for any text.
func (r *reader) alias(n *node, into *string) {
	isAlias := func(text string) bool { return IsQueueName(strings.Replace(text, "*", "_", 1)) }
	r.identifier(n, into, isAlias, "An alias is 1 to 64 letters, digits, hyphens, underscores, "+
		"colons or full stops, with at most one *.")
}

// unique reads a name that must differ, in any letter case, from those seen so far.
func (r *reader) unique(n *node, into *string, seen map[string]bool) {
	r.name(n, into)
	r.once(n, *into, seen)
}

func (r *reader) once(n *node, name string, seen map[string]bool) {
	lower := strings.ToLower(name)
	if lower != "" && seen[lower] {
		r.fail(n, fmt.Sprintf("%s is given twice. Keep one, or rename it.", phrase.Quote(name)))
	}
	seen[lower] = true
}

func (r *reader) oneOf(n *node, into *string, allowed ...string) {
	if n == nil {
		return
	}
	if n.kind != jsontext.KindString || !slices.Contains(allowed, n.text) {
		r.fail(n, fmt.Sprintf("This must be %s.", phrase.OneOf(allowed)))
		return
	}
	*into = n.text
}

// indexOf reads one of some names as its place among them.
func (r *reader) indexOf(n *node, into *int, names ...string) {
	if n != nil {
		r.oneOf(n, new(string), names...)
		*into = max(slices.Index(names, n.text), 0)
	}
}

// unit reads the name of a unit, in the plural: any, or one of those allowed.
func (r *reader) unit(n *node, into *unit.Unit, allowed ...string) {
	var name string
	if len(allowed) > 0 {
		r.oneOf(n, &name, allowed...)
	} else {
		r.text(n, &name)
	}
	if name != "" {
		*into = unit.Named(name)
	}
}

func (r *reader) flag(n *node, into *bool) {
	switch {
	case n == nil:
	case n.kind == jsontext.KindTrue || n.kind == jsontext.KindFalse:
		*into = n.kind == jsontext.KindTrue
	default:
		r.fail(n, "This must be true or false.")
	}
}

// number reads a JSON number, or a string such as "1/3", that is not negative.
func (r *reader) number(n *node, into *exact.Num) bool {
	if n == nil {
		return false
	}
	if n.kind != jsontext.KindNumber && n.kind != jsontext.KindString {
		r.fail(n, `This must be a number, such as 1.5 or "1/3". Write 0 for something that is free.`)
		return false
	}
	if !r.short(n) {
		return false
	}
	value, err := exact.Parse(n.text)
	switch {
	case err != nil:
		r.fail(n, phrase.Quote(n.text)+" "+err.Error()+".")
	case value.Sign() < 0:
		r.fail(n, "This must not be negative.")
	default:
		*into = value
		return true
	}
	return false
}

func (r *reader) positive(n *node, into *exact.Num) {
	if r.number(n, into) && into.IsZero() {
		r.fail(n, "This must be more than 0.")
	}
}

func (r *reader) count(n *node, into *exact.Num) {
	if r.number(n, into) && !into.IsInt() {
		r.fail(n, "This must be a whole number.")
	}
}

func (r *reader) hours(n *node, into *exact.Num) {
	if !r.is(n, jsontext.KindString,
		`This must be a time in quotation marks, such as "48h" or "15m".`) || !r.short(n) {
		return
	}
	hours, err := typed.Hours(n.text)
	if err != nil {
		r.fail(n, err.Error())
		return
	}
	*into = hours
}

func (r *reader) date(n *node, into *string) {
	if !r.is(n, jsontext.KindString, "This must be a date in quotation marks.") {
		return
	}
	layout := time.DateOnly[:min(len(n.text), len(time.DateOnly))]
	if _, err := time.Parse(layout, n.text); err != nil ||
		!slices.Contains([]int{4, 7, 10}, len(n.text)) {
		r.fail(n, "Write a date as 2026, 2026-08 or 2026-08-05.")
		return
	}
	*into = n.text
}

func (r *reader) address(n *node, into *string) {
	r.text(n, into)
	scheme, rest, _ := strings.Cut(*into, "://")
	web := (scheme == "https" || scheme == "http") && rest != ""
	if *into != "" && (!web || strings.ContainsAny(*into, ` <>"`)) {
		r.fail(n, "A link must start with https:// or http://, and have no spaces.")
	}
}
