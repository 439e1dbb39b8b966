package scenario

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Fields is an immutable set of keys and their text. Empty text is the same as
// an absent key. Two sets are == when they hold the same text, so a row can key
// a cache of its own price.
type Fields struct {
	packed string // key, end, text, end, … in order of key
}

// end never occurs in valid UTF-8.
const end = "\xff"

// NewFields makes a set from a map.
func NewFields(texts map[string]string) Fields {
	var b strings.Builder
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if texts[key] != "" {
			b.WriteString(strings.ToValidUTF8(key, "\uFFFD") + end + strings.ToValidUTF8(texts[key],
				"\uFFFD") + end)
		}
	}
	return Fields{b.String()}
}

// All yields the keys in order, each with its text.
func (f Fields) All() iter.Seq2[string, string] {
	return func(yield func(key, text string) bool) {
		for rest := f.packed; rest != ""; {
			var key, text string
			key, rest, _ = strings.Cut(rest, end)
			text, rest, _ = strings.Cut(rest, end)
			if !yield(key, text) {
				return
			}
		}
	}
}

// Get returns a key's text.
func (f Fields) Get(key string) string {
	// Ranging over All would allocate in the wasm, which is built without inlining.
	for rest := f.packed; rest != ""; {
		var name, text string
		name, rest, _ = strings.Cut(rest, end)
		text, rest, _ = strings.Cut(rest, end)
		if name == key {
			return text
		}
	}
	return ""
}

// With returns the set with a key's text replaced.
func (f Fields) With(key, text string) Fields {
	texts := maps.Collect(f.All())
	texts[key] = text
	return NewFields(texts)
}

// Has reports whether a key has more than spaces.
func (f Fields) Has(key string) bool { return strings.TrimSpace(f.Get(key)) != "" }
