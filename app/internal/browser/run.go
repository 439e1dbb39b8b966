//go:build js

package browser

import (
	"syscall/js"
	"time"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
)

// A tab is the host.Browser of one document.
type tab struct {
	page   host.Page
	shell  js.Value // see Shell in web/scripts/boot.js
	screen screen
	address

	dispatch func(change func()) // into go-app's loop, once it runs
	waiting  []func()            // for that
	before   caret               // at the start of the draw

	focusID   string
	selecting bool     // its text
	held      place    // of the fold that this draw opens or closes
	typing    js.Value // the control whose input this draw answers
	lastInput js.Value // the control that raised input since the last change event
	composing js.Value // the control with unfinished input from an input method
}

// Run opens the page and never returns. A panic ends the program, which the shell then reports.
func Run(page host.Page) {
	t := &tab{
		page:   page,
		shell:  js.Global().Get("corehoursShell"),
		screen: screen{controls: map[*control]struct{}{}},
	}
	t.open()
	runGoApp(t)
}

// mounted follows the first draw.
func (t *tab) mounted(dispatch func(change func())) {
	t.dispatch = dispatch
	t.drawn()
	t.listen()
	t.shell.Call("ready")
	for _, change := range t.waiting {
		t.do(change)
	}
}

func (t *tab) open() {
	t.known = currentFragment()
	start := host.Start{
		Fragment: t.known,
		Embedded: t.shell.Get("embedded").Bool(),
		Options:  map[string]string{},
		Base:     t.shell.Get("base").String(),
		Portable: t.shell.Get("portable").Bool(),
		Today:    time.Now().Format(time.DateOnly),
	}
	for _, option := range items(t.shell.Get("options")) {
		start.Options[option.Index(0).String()] = option.Index(1).String()
	}
	hosted := t.shell.Get("hosted")
	start.Default = hosted.Get("default").String()
	for _, card := range items(hosted.Get("cards")) {
		start.Cards = append(start.Cards, host.HostedCard{
			File: card.Get("file").String(), Text: card.Get("text").String(),
		})
	}
	for _, fault := range items(hosted.Get("faults")) {
		start.Faults = append(start.Faults, fault.String())
	}
	t.page.Open(t, start)
	if status := t.status(); status != (host.Status{}) {
		t.page.Changed(status)
	}
	t.replayEarlyInput()
}

// replayEarlyInput tells the page what the user did while the wasm was loading.
func (t *tab) replayEarlyInput() {
	for _, control := range items(t.shell.Get("typed")) {
		t.page.Typed(attribute(control, "name"), textOf(control))
	}
	if pressed := t.shell.Get("pressed"); pressed.Truthy() {
		t.page.Pressed(attribute(pressed, "data-action"), attribute(pressed, "data-arg"))
	}
}

func (t *tab) status() host.Status {
	status := t.shell.Get("status")
	return host.Status{
		OfflineReady: status.Get("offlineReady").Bool(),
		CanInstall:   status.Get("canInstall").Bool(),
		UpdateReady:  status.Get("updateReady").Bool(),
		Updating:     status.Get("updating").Bool(),
		Copying:      status.Get("copying").Bool(),
		CopyFailed:   status.Get("copyFailed").Bool(),
	}
}

// do makes a change to the page within the current event, and go-app draws it on its next frame.
// A draw can itself raise events, and their changes wait their turn.
func (t *tab) do(change func()) {
	if t.dispatch == nil {
		t.waiting = append(t.waiting, change)
		return
	}
	t.shell.Set("drawing", true)
	t.dispatch(change)
}

// doAndDraw also draws within the event. A press needs that, so that the next key or
// click meets the page that it made, and so does printing, which takes the page as it stands.
func (t *tab) doAndDraw(change func()) {
	t.do(withinEvent(func() {
		t.typing = js.Undefined()
		change()
	}))
}

func (t *tab) view() *markup.Node {
	t.before = findCaret()
	t.screen.shown = t.page.View().Sharing(t.screen.shown)
	return t.screen.shown
}

func (t *tab) drawn() {
	t.shell.Set("drawing", false)
	if t.composing.Truthy() {
		t.typing = t.composing
	}
	t.screen.settle(t.typing)
	t.typing = js.Undefined()
	t.before.restore()
	t.held.restore()
	t.held = place{}
	if id := t.focusID; id != "" {
		t.focusID = ""
		if element := document().Call("getElementById", id); element.Truthy() {
			focus(element, t.selecting)
		}
	}
}

func (t *tab) Focus(id string)       { t.focusID, t.selecting = id, false }
func (t *tab) Select(id string)      { t.focusID, t.selecting = id, true }
func (t *tab) SetTitle(title string) { document().Set("title", title) }
func (t *tab) Install()              { t.shell.Call("install") }
func (t *tab) Now() string           { return time.Now().Format(time.RFC3339) }
func (t *tab) Storage() host.Storage { return storage{} }

// Print leaves the current change first, because the browser reports its printing while it is
// being called.
func (t *tab) Print() { later(0, func() { js.Global().Call("print") }) }

func (t *tab) Update() {
	t.flushAddress()
	t.shell.Call("update")
}

func (t *tab) After(milliseconds int, change func()) {
	later(milliseconds, func() { t.do(change) })
}

func (t *tab) NewID() string {
	random := js.Global().Get("crypto").Call("getRandomValues", js.Global().Get("Uint32Array").New(3))
	return random.Call("join", "-").String()
}

func (t *tab) Publish(link string, figures []host.Figure) {
	rows := make([]any, len(figures))
	for i, f := range figures {
		rows[i] = []any{f.Name, f.Exact, f.Text, f.Unit}
	}
	t.shell.Call("publish", link, rows)
}
