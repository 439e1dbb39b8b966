package page

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/markup"
)

type storage struct {
	values        map[string]string
	full, blocked bool
	// These count the names given out, the clock's ticks and the requests to persist.
	ids, seconds, persisted int
}

func (s *storage) Persist() { s.persisted++ }

func (s *storage) failure(failing bool) error {
	if failing || s.blocked {
		return errors.New("refused")
	}
	return nil
}

func (s *storage) Keys() ([]string, error) {
	return slices.Collect(maps.Keys(s.values)), s.failure(false)
}

func (s *storage) Get(key string) (string, bool, error) {
	value, found := s.values[key]
	return value, found, s.failure(false)
}

func (s *storage) Set(key, value string) error {
	if s.failure(s.full) == nil {
		s.values[key] = value
	}
	return s.failure(s.full)
}

func (s *storage) Delete(key string) error {
	delete(s.values, key)
	return s.failure(false)
}

// A visit is a page in a pretend browser, used only through what its markup offers.
type visit struct {
	host.Browser
	t                      *testing.T
	page                   host.Page
	storage                *storage
	address, focus, copied string
	downloaded             []byte
	published              []host.Figure
	worker                 pretendWorker
}

func open(t *testing.T, fragment string) *visit {
	return openWith(t, &storage{values: map[string]string{}}, host.Start{Fragment: fragment})
}

func openWith(t *testing.T, s *storage, start host.Start) *visit {
	start.Base, start.Today = "https://example.org/calc/", "2026-12-25"
	v := &visit{t: t, page: New(), storage: s, address: start.Fragment}
	v.page.Open(v, start)
	return v
}

func (v *visit) ReplaceAddress(fragment func() string)   { v.address = fragment() }
func (v *visit) PushAddress(fragment string)             { v.address = fragment }
func (v *visit) SetTitle(string)                         {}
func (v *visit) Focus(id string)                         { v.focus = id }
func (v *visit) Select(id string)                        { v.focus = id }
func (v *visit) Copy(text, _ string, done func(bool))    { v.copied = text; done(true) }
func (v *visit) Download(_, _ string, content []byte)    { v.downloaded = content }
func (v *visit) Publish(_ string, figures []host.Figure) { v.published = figures }
func (v *visit) Go(task func(apply func(change func()))) { task(func(change func()) { change() }) }
func (v *visit) After(int, func())                       {}
func (v *visit) Now() string                             { return "2026-12-25T10:00:00Z" }
func (v *visit) Storage() host.Storage                   { return v.storage }

func (v *visit) NewID() string {
	v.storage.ids++
	return strconv.Itoa(v.storage.ids)
}

func shownNodes(n *markup.Node, each func(*markup.Node)) {
	if _, hidden := n.Get("hidden"); hidden {
		return
	}
	each(n)
	for _, child := range n.Children {
		shownNodes(child, each)
	}
}

// find gives the first shown element with these attributes, or nil.
func (v *visit) find(namesAndValues ...string) (found *markup.Node) {
	shownNodes(v.page.View(), func(n *markup.Node) {
		for pair := range slices.Chunk(namesAndValues, 2) {
			if value, _ := n.Get(pair[0]); value != pair[1] {
				return
			}
		}
		if found == nil {
			found = n
		}
	})
	return found
}

func (v *visit) need(namesAndValues ...string) *markup.Node {
	v.t.Helper()
	n := v.find(namesAndValues...)
	if n == nil {
		v.t.Fatalf("the page has no %v. It says: %s", namesAndValues, v.text())
	}
	return n
}

func (v *visit) text() string {
	var b strings.Builder
	shownNodes(v.page.View(), func(n *markup.Node) { b.WriteString(n.Text) })
	return b.String()
}

func (v *visit) fill(name, text string) {
	v.t.Helper()
	v.need("name", name)
	v.page.Typed(name, text)
}

// press presses the first button of an action, or the one with an argument.
func (v *visit) press(action string, arg ...string) {
	v.t.Helper()
	wanted := []string{"data-action", action}
	for _, a := range arg {
		wanted = append(wanted, "data-arg", a)
	}
	given, _ := v.need(wanted...).Get("data-arg")
	v.page.Pressed(action, given)
}

func (v *visit) drop(name, text string) {
	v.page.Received(host.File{Name: name, Size: int64(len(text)), Content: strings.NewReader(text)})
}

func (v *visit) wantTotal(exact string) {
	v.t.Helper()
	got := ""
	if n := v.find("data-figure", "total"); n != nil {
		got, _ = n.Get("data-exact")
	}
	if got != exact {
		v.t.Fatalf("the total is %q, want %q. The page says: %s", got, exact, v.text())
	}
}

func (v *visit) wantText(part string) {
	v.t.Helper()
	if text := v.text(); !strings.Contains(text, part) {
		v.t.Fatalf("the page does not say %q. It says: %s", part, text)
	}
}
