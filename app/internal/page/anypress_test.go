package page

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
	"github.com/corehours/corehours/app/internal/view"
)

// wantSoundMarkup checks that no id stands twice, and that whatever is pointed at is there.
func (v *visit) wantSoundMarkup(after string) {
	v.t.Helper()
	ids, pointedAt := map[string]bool{}, []string{v.focus}
	shownNodes(v.page.View(), func(n *markup.Node) {
		if id, has := n.Get("id"); has {
			if ids[id] {
				v.t.Fatalf("after %s two elements are %s: %s", after, id, v.address)
			}
			ids[id] = true
		}
		for _, name := range []string{"for", "aria-describedby", "aria-controls"} {
			id, _ := n.Get(name)
			pointedAt = append(pointedAt, id)
		}
	})
	for i, id := range pointedAt {
		if id != "" && !ids[id] {
			v.t.Fatalf("after %s nothing is %s (the focus: %t): %s", after, id, i == 0, v.address)
		}
	}
	v.focus = ""
}

// useAnything presses a button, types in a control or presses Enter there, and says which.
func (w *walk) useAnything() string {
	var usable []*markup.Node
	within := w.need("id", "inputs")
	if w.random.IntN(8) == 0 {
		within = w.need("class", "heading")
	}
	shownNodes(within, func(n *markup.Node) {
		action, _ := n.Get("data-action")
		name, _ := n.Get("name")
		elsewhere := []string{"dialog", "save-PNG", "example", "showcase", "start-empty", "download"}
		if action+name != "" && !slices.Contains(elsewhere, action) {
			usable = append(usable, n)
		}
	})
	n := usable[w.random.IntN(len(usable))]
	if action, isButton := n.Get("data-action"); isButton {
		arg, _ := n.Get("data-arg")
		w.page.Pressed(action, arg)
		return action + " " + arg
	}
	name, _ := n.Get("name")
	if w.random.IntN(4) == 0 {
		w.page.Shortcut(host.Key{Name: "Enter", Control: name})
		return "Enter in " + name
	}
	text := w.textFor(n, name)
	w.page.Typed(name, text)
	// The field that is being typed in stays.
	if w.focus == "" && n.Tag != "select" {
		w.focus = view.FieldID(name)
	}
	return name + "=" + text
}

func useAnything(t *testing.T, seed uint64, steps int) {
	links := []string{wholeRequest, "site=squid", "site=gridpp", "site=wynton", "site=any",
		wholeRequest + "&view=proposal", wholeRequest + "&view=compare&compare=anvil",
		wholeRequest + "&view=award"}
	w := &walk{tab: newTab(t, links[int(seed)%len(links)]), random: rand.New(rand.NewPCG(28, seed))}
	for range steps {
		did := w.useAnything()
		w.pause()
		w.wantSoundMarkup(did)
	}
}

func TestTheFocusAlwaysHasSomewhereToGo(t *testing.T) { useAnything(t, 0, 100) }

func TestLongTheFocusAlwaysHasSomewhereToGo(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { useAnything(t, seed+1, 150) })
	}
}

func TestAPressOnARowThatThePlanLacksDoesNothing(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	for _, action := range []string{"open-row", "duplicate-row", "delete-row"} {
		v.page.Pressed(action, "2")
		v.wantTotal("1")
	}
}
