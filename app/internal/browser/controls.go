//go:build js

package browser

import (
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/corehours/corehours/app/internal/markup"
)

type controlKind int

const (
	stateless controlKind = iota
	textField
	tick
	choice
	dialog
)

// The states of a tick or a dialog.
const on, off = "on", ""

func kindOf(n *markup.Node) controlKind {
	switch n.Tag {
	case "textarea":
		return textField
	case "select":
		return choice
	case "dialog":
		return dialog
	case "input":
		switch kind, _ := n.Get("type"); kind {
		case "checkbox", "radio":
			return tick
		case "file", "button":
			return stateless
		}
		return textField
	}
	return stateless
}

func wantedState(n *markup.Node, kind controlKind) string {
	switch {
	case kind == tick:
		return onIf(has(n, "checked"))
	case kind == dialog:
		return onIf(has(n, "data-open"))
	case kind == choice:
		selected := func(o *markup.Node) bool { return has(o, "selected") }
		return strconv.Itoa(max(0, slices.IndexFunc(options(n, nil), selected)))
	case n.Tag == "textarea":
		var text strings.Builder
		for _, child := range n.Children {
			text.WriteString(child.Text)
		}
		return text.String()
	}
	text, _ := n.Get("value")
	return text
}

func options(n *markup.Node, found []*markup.Node) []*markup.Node {
	if n.Tag == "option" {
		return append(found, n)
	}
	for _, child := range n.Children {
		found = options(child, found)
	}
	return found
}

func has(n *markup.Node, attribute string) bool {
	_, found := n.Get(attribute)
	return found
}

func onIf(condition bool) string {
	if condition {
		return on
	}
	return off
}

// touched notes that the user has changed an element's state.
func (s *screen) touched(element js.Value) {
	for c := range s.controls {
		// Choosing a radio button clears another without a word.
		if c.kind == tick || c.element.Equal(element) {
			c.stale = true
		}
	}
}

// wantsOpen reports whether the page believes that this dialog is open.
func (s *screen) wantsOpen(element js.Value) bool {
	for c := range s.controls {
		if c.kind == dialog && c.element.Equal(element) {
			return c.wanted == on
		}
	}
	return false
}

// settle makes every control show its wanted state, but for the text field
// that is being typed in, which is left alone until the page has other text for it.
func (s *screen) settle(typing js.Value) {
	focused := document().Get("activeElement")
	var opening []*control
	for c := range s.controls {
		switch {
		case !c.stale && c.wanted == c.shown:
		case c.kind == textField && c.dom().Equal(typing):
			c.shown, c.stale = c.wanted, true
		case c.kind == textField && c.wanted == c.shown && c.dom().Equal(focused):
		case c.kind == dialog && c.wanted == on:
			opening = append(opening, c)
		default:
			c.settle()
		}
	}
	// A dialog opens last, so that one closing does not take the focus back.
	for _, c := range opening {
		c.settle()
	}
}

func (c *control) settle() {
	c.shown, c.stale = c.wanted, false
	element := c.dom()
	switch c.kind {
	case textField:
		if element.Get("value").String() != c.wanted {
			element.Set("value", exactly(c.wanted))
		}
	case tick:
		element.Set("checked", c.wanted == on)
	case choice:
		element.Set("selectedIndex", c.wanted)
	default:
		c.settleDialog()
	}
}

func (c *control) settleDialog() {
	switch open := c.dom().Get("open").Bool(); {
	case c.wanted == on && !open:
		c.opener = document().Get("activeElement")
		c.dom().Call("showModal")
	case c.wanted == off && open:
		c.dom().Call("close")
	}
}

// returnFocus does for a dialog that has left the page what closing it would have done.
func (c *control) returnFocus() {
	if c.opener.Truthy() && c.shown == on {
		c.opener.Call("focus")
	}
}

// A caret is where the focus was before a draw.
type caret struct {
	element, around, start, end js.Value
	name                        string
}

func findCaret() caret {
	element := document().Get("activeElement")
	if !element.Truthy() {
		return caret{}
	}
	start, end := element.Get("selectionStart"), element.Get("selectionEnd")
	return caret{
		element, element.Call("closest", "[tabindex]"), start, end, attribute(element, "name"),
	}
}

// restore gives the focus to the successor of an element that the draw replaced, or else to what
// held it. go-app matches children by position, so a draw may also have turned the element into
// another field.
func (c caret) restore() {
	if !c.element.Truthy() {
		return
	}
	active, successor := document().Get("activeElement"), js.Null()
	switch {
	case !c.element.Get("isConnected").Bool() && active.Equal(document().Get("body")):
		successor = document().Call("getElementById", c.element.Get("id"))
	case !active.Equal(c.element) || c.name == "" || attribute(active, "name") == c.name:
		return
	}
	if !successor.Truthy() && c.name != "" {
		successor = document().Call("getElementsByName", c.name).Index(0)
	}
	if !successor.Truthy() {
		successor = c.around
	}
	if !successor.Truthy() {
		return
	}
	successor.Call("focus", map[string]any{"preventScroll": true})
	if c.start.Type() == js.TypeNumber && successor.Get("selectionStart").Type() == js.TypeNumber {
		successor.Call("setSelectionRange", c.start, c.end)
	}
}

// A place is where an element stood on the screen before a draw.
type place struct {
	element js.Value
	top     float64
}

func hold(element js.Value) place {
	return place{element, element.Call("getBoundingClientRect").Get("top").Float()}
}

// restore scrolls the element back under the pointer. Browsers differ in what they
// keep in place when content comes and goes, and WebKit keeps nothing.
func (p place) restore() {
	if p.element.Truthy() && p.element.Get("offsetParent").Truthy() {
		js.Global().Call("scrollBy", 0, hold(p.element).top-p.top)
	}
}

// focus does what host.Browser's Focus and Select say.
func focus(element js.Value, selecting bool) {
	// A writer comes back to a paragraph to add to it.
	if element.Call("matches", ".prose textarea:not(:focus)").Bool() {
		element.Set("selectionStart", element.Get("textLength"))
	}
	element.Call("focus")
	if selecting && element.Call("matches", "input").Bool() {
		element.Call("select")
	}
	// A browser scrolls only far enough to show an edge of what has the focus.
	const pinnedPixels = 100
	if id := attribute(element, "data-reveals"); id != "" {
		revealed := hold(document().Call("getElementById", id))
		if revealed.top < pinnedPixels || revealed.top > js.Global().Get("innerHeight").Float()/2 {
			revealed.element.Call("scrollIntoView")
		}
	}
}
