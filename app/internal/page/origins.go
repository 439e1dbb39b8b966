package page

import (
	"net/url"
	"slices"
	"strings"

	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// origins tell what the user chose apart from what was filled in for them. They belong to one
// version of a scenario, so Undo and the stored draft carry them. They never change a price,
// and so are no part of a link. A field with no origin is the user's own choice.
type origins []origin

type origin struct {
	kind      originKind
	row       int
	key, text string
}

// An originKind is stored by its name.
type originKind string

const (
	// fromExample is a size whose text came with an example, or with an embed.
	fromExample originKind = "example"
	// leftOver is a size that was typed for another queue. Its text is that queue.
	leftOver originKind = "leftover"
)

// setAsideBy is text that a choice in a menu took out, and that another choice there may bring
// back.
func setAsideBy(menu string) originKind { return originKind("aside-" + menu) }

func (all origins) text(kind originKind, row int, key string) string {
	for _, o := range all {
		if o.kind == kind && o.row == row && o.key == key {
			return o.text
		}
	}
	return ""
}

// with returns a copy in which a field has an origin, or lacks it if text is empty.
func (all origins) with(kind originKind, row int, key, text string) (rest origins) {
	for _, o := range all {
		if o.kind != kind || o.row != row || o.key != key {
			rest = append(rest, o)
		}
	}
	if text == "" {
		return rest
	}
	return append(rest, origin{kind, row, key, text})
}

// chosen returns a copy in which a field is the user's own.
func (all origins) chosen(row int, key string) (rest origins) {
	for _, o := range all {
		if o.row != row || o.key != key {
			rest = append(rest, o)
		}
	}
	return rest
}

// following gives the origins of a scenario whose rows were edited, moved, copied or deleted.
func (all origins) following(before, after []scenario.Fields) origins {
	if len(all) == 0 {
		return nil
	}
	var followed origins
	for row, fields := range after {
		was := row
		if row >= len(before) || before[row] != fields {
			if was = slices.Index(before, fields); was < 0 && len(before) == len(after) {
				was = row
			}
		}
		for _, o := range all {
			if o.row == was && (o.kind != fromExample || o.text == fields.Get(o.key)) {
				o.row = row
				followed = append(followed, o)
			}
		}
	}
	return followed
}

// String is the stored form, as in aside-partition.priority=high&example.nodes.2=16.
func (all origins) String() string {
	texts := url.Values{}
	for _, o := range all {
		texts.Set(string(o.kind)+"."+scenario.Key(o.key, o.row), o.text)
	}
	return texts.Encode()
}

func parseOrigins(stored string) (all origins) {
	texts, _ := url.ParseQuery(stored) // What cannot be read counts as the user's choice.
	for name := range texts {
		kind, key, _ := strings.Cut(name, ".")
		if key, row := scenario.SplitKey(key); row >= 0 {
			all = append(all, origin{originKind(kind), row, key, texts.Get(name)})
		}
	}
	return all
}

// recognise fills in what is known of a version that came as a bare scenario, from a link or a
// file: whether it is the user's work after all, and its origins.
func (p *page) recognise(v version, d *draft) version {
	s := v.scenario
	if d != nil && !s.Damaged() {
		if known := d.findWork(s); known != nil {
			v.own, v.origins = true, known.origins
			return v
		}
	}
	var stored store.Entry
	if p.usesStorage() && !s.Damaged() {
		stored = p.store.Find(s.Link)
	}
	sameRows := func(example scenario.Scenario) bool { return slices.Equal(example.Rows, s.Rows) }
	switch {
	case stored.ID != "" && stored.IsDraft():
		v.own, v.origins = true, parseOrigins(stored.Origins)
	case stored.Origins != "":
		v.origins = parseOrigins(stored.Origins)
	case p.Start.Embedded || p.anyExample(s, sameRows):
		v.origins = exampleSizes(s)
	case d != nil && v.own && len(s.Rows) > len(d.scenario.Rows):
		// An import has added rows to the open ones.
		v.origins = d.origins.following(d.scenario.Rows, s.Rows)
	}
	return v
}

func exampleSizes(s scenario.Scenario) (all origins) {
	for row, fields := range s.Rows {
		for key, text := range fields.All() {
			if calc.IsSize(key) {
				all = append(all, origin{fromExample, row, key, text})
			}
		}
	}
	return all
}

// isFromExample reports whether a row's field still has the text that an example or an embed gave
// it.
func (p *page) isFromExample(key string, row int) bool {
	text := p.draft.origins.text(fromExample, row, key)
	return text != "" && text == p.Scenario.Rows[row].Get(key)
}

// leftovers gives view.State.Leftovers: those that are still there, and still not asked for.
func (all origins) leftovers(rows []result.Row) map[string]string {
	queues := map[string]string{}
	for _, o := range all {
		if o.kind != leftOver || o.row >= len(rows) {
			continue
		}
		if f := view.FieldIn(rows[o.row].Fields, o.key); f.Text != "" && f.Extra {
			queues[scenario.Key(o.key, o.row)] = o.text
		}
	}
	return queues
}
