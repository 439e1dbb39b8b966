package view

import (
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

type node = markup.Node

func el(tag, class string, children ...*node) *node { return markup.El(tag, class, children...) }

func div(class string, children ...*node) *node { return el("div", class, children...) }

// words is an element that holds only text.
func words(tag, class, text string) *node {
	if text == "" {
		return el(tag, class)
	}
	return el(tag, class, markup.Text(text))
}

// when gives n, or else a gap.
func when(shown bool, n *node) *node {
	if shown {
		return n
	}
	return gap()
}

// gap keeps the place of a child that is not drawn. go-app matches children by position, so
// leaving one out would take the focus from a field after it.
func gap() *node { return markup.Text("") }

func button(class, label, action, arg string) *node {
	b := words("button", class, label).Set("type", "button").Set("data-action", action)
	if arg != "" {
		b.Set("data-arg", arg)
	}
	return b
}

// icon is a line drawing, from an SVG path in a square of 24.
func icon(path string) *node {
	return el("svg", "glyph", el("path", "").Set("d", path)).
		Set("viewBox", "0 0 24 24").Set("aria-hidden", "true")
}

// iconButton shows a sign, and has a name for those who cannot see it or do not know it.
func iconButton(sign, name, action, arg string) *node {
	return button("icon", sign, action, arg).Set("aria-label", name).Set("title", name)
}

// ButtonID is the id of a button that the page may give the focus.
func ButtonID(action, arg string) string { return strings.TrimSuffix(action+"-"+arg, "-") }

// focusable gives a button its ButtonID.
func focusable(b *node) *node {
	action, _ := b.Get("data-action")
	arg, _ := b.Get("data-arg")
	return b.Set("id", ButtonID(action, arg))
}

func pressed(b *node, on bool) *node { return b.Set("aria-pressed", strconv.FormatBool(on)) }

// scroller lets a table that is too wide be scrolled, by the keyboard too.
func scroller(name string, table *node) *node {
	return div("scroller", table).Set("tabindex", "0").Set("role", "group").Set("aria-label", name)
}

// enabled uses aria-disabled, because a disabled button drops the keyboard's focus.
func enabled(n *node, on bool) *node {
	if !on {
		n.Set("aria-disabled", "true")
	}
	return n
}

// externalLink is a link away from the page. Only http and https become links, since nothing below
// checks a scheme.
func externalLink(class, label, address string) *node {
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return words("span", class, label)
	}
	return words("a", class, label).Set("href", address).Set("target", "_blank").
		Set("rel", "noopener noreferrer")
}

func bullets(class string, lines []string) *node {
	list := el("ul", class)
	for _, line := range lines {
		list.Add(words("li", "", line))
	}
	return when(len(lines) > 0, list)
}

func headed(tag, title string, content *node, shown bool) *node {
	return when(shown, div("topic", words(tag, "", title), content))
}

func count(n int, one, many string) string {
	return unit.New(one, many).Count(exact.Int(int64(n)))
}

func itoa(n int) string { return strconv.Itoa(n) }
