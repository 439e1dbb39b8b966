// Package heading says what a table's headings mean. A title goes in, and a link key comes out with
// the unit of its cells. The words for each key are declared with that key, in its model.
package heading

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/rowkey"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/unit"
)

// A Meaning is what a heading says of its column.
type Meaning struct {
	// Key is empty if the heading is not known, and preview.Ignore for a figure that follows from
	// other columns.
	Key string
	// Unit is what a bare number in the column is in, as its field takes it.
	Unit string
	// Weak says that the heading could mean something else, and gives way to a plainer one.
	Weak bool
	// PerRun says that the heading ends in words such as "per simulation".
	PerRun bool
	// OfPeriod says that a total is that of one year or quarter.
	OfPeriod bool
	// Charge says that the column is headed as what the centre bills, and Billed is the unit that
	// it names, if any.
	Charge bool
	Billed string
}

// A Kind is a kind of table.
type Kind int

// The kinds.
const (
	Jobs Kind = iota
	NodeTypes
	Contributions
	Shares
)

// A Vocabulary is the headings of one kind of table.
type Vocabulary struct {
	Kind  Kind
	Keys  []rowkey.Key
	words map[string]Meaning
	// titles remembers what Read gave, since finding a header reads each many times.
	titles map[string]Meaning
}

// Vocabularies has one for each Kind.
type Vocabularies []Vocabulary

// NewVocabularies gathers the headings that the models declare.
func NewVocabularies() (all Vocabularies) {
	jobs := slices.DeleteFunc(slices.Concat(plankey.Row(), plankey.Columns()), func(
		k rowkey.Key,
	) bool {
		return k.Name == plankey.Way || k.Name == plankey.Ask
	})
	for kind, keys := range [][]rowkey.Key{jobs, slices.Concat(gridkey.Row(), gridkey.Columns()),
		wyntonkey.Row(), wyntonkey.Shares()} {
		v := Vocabulary{Kind(kind), keys, map[string]Meaning{}, map[string]Meaning{}}
		for _, key := range slices.Backward(keys) {
			for word := range strings.FieldsSeq(key.WeakHeadings) {
				v.words[Fold(word)] = Meaning{Key: key.Name, Weak: true}
			}
			for word := range strings.FieldsSeq(key.Headings) {
				v.words[Fold(word)] = Meaning{Key: key.Name}
			}
		}
		all = append(all, v)
	}
	return all
}

// For picks the vocabulary that some headings call for.
func (all Vocabularies) For(titles []string) Vocabulary {
	has := func(kind Kind, keys ...string) bool {
		return slices.ContainsFunc(titles, func(title string) bool {
			m := all[kind].Read(title)
			return !m.Weak && slices.Contains(keys, m.Key)
		})
	}
	switch {
	case has(Shares, wyntonkey.QueueSlots):
		return all[Shares]
	case has(NodeTypes, gridkey.HS06, gridkey.HS06PerNode, gridkey.Slots) &&
		!has(Jobs, plankey.Time, plankey.Speed, plankey.TimePerStep):
		return all[NodeTypes]
	case has(Contributions, wyntonkey.PU):
		return all[Contributions]
	}
	return all[Jobs]
}

// Has reports whether a key is one of the vocabulary's.
func (v Vocabulary) Has(key string) bool {
	return slices.ContainsFunc(v.Keys, func(k rowkey.Key) bool { return k.Name == key })
}

// IsAmount reports whether a key's column holds amounts.
func (v Vocabulary) IsAmount(key string) bool {
	return slices.ContainsFunc(v.Keys, func(k rowkey.Key) bool { return k.Name == key && !k.Text })
}

// Fold reduces a heading to its letters and digits, without case or accents.
func Fold(title string) string { return intake.Key(norm.NFKD.String(title)) }

// Read says what a heading means: "No. of nodes per job" is nodes, and "Wall time (min)" or
// "Minutes" a time and its unit.
func (v Vocabulary) Read(title string) Meaning {
	const longest = 160
	m, seen := v.titles[title]
	if !seen && len(title) <= longest {
		m = v.readRemarked(title)
		v.titles[title] = m
	}
	return m
}

func (v Vocabulary) readRemarked(title string) Meaning {
	title = norm.NFKC.String(WithoutMark(powersOfTen.Replace(title)))
	m := v.read(title)
	if rest := period.ReplaceAllString(title, ""); m.Key == "" && v.read(rest).Key == plankey.Total {
		m = v.read(rest)
		m.OfPeriod = true
	}
	if rest := remark.FindStringSubmatchIndex(title); m.Key == "" && rest != nil {
		// A remark cannot be the unit where that is known, or where the column needs none.
		bare, words := v.Read(strings.TrimSpace(title[:rest[2]]+title[rest[3]:])), title[rest[2]:rest[3]]
		hasUnit := bare.Unit+bare.Billed != ""
		if hasUnit && bare.Key == plankey.Total && !mayScale(words) ||
			IsRemark(words) && (hasUnit || Units(bare.Key) == nil || bare.Key == plankey.GPUs) {
			bare.OfPeriod = false // "Core-hours 2026 (used)" may not add to the others.
			return bare
		}
	}
	// A cost's heading may start with a name, as in "Summit node-hours".
	first, rest, _ := strings.Cut(title, " ")
	if m.Key == "" && IsRemark(first) && !v.IsAmount(v.read(first).Key) {
		if m := v.read(rest); m.Unit+m.Billed != "" && len(strings.Fields(rest)) <= 5 &&
			(m.Key == plankey.Total || m.Key == plankey.Cost) {
			return m
		}
	}
	return m
}

func (v Vocabulary) read(title string) Meaning {
	words, perRun := wordsOf(title)
	m := v.lookUp(words)
	// "% of total" is a share.
	if v.Kind == Jobs && strings.Contains(title, "%") && (m.Key == plankey.Total || words == nil) {
		return Meaning{Key: preview.Ignore}
	}
	if v.Kind == Jobs && (m.Key == "" || m.Key == plankey.Total) {
		m = v.readJobs(title, words, perRun)
	}
	isUnit := func(word string) bool { return v.words[word].Key == plankey.Unit }
	if m.Key == "" && len(words) == 2 && slices.ContainsFunc(words, isUnit) &&
		v.UnitOwner(title, "") != "" {
		m.Key = plankey.Unit
	}
	if m.Key == "" && isFigure(words, v.Kind) {
		m.Key = preview.Ignore
	}
	m.PerRun = perRun
	// "Storage" may be that of all runs, or of a disk.
	if m.Key == plankey.Output && m.Weak && !perRun {
		return Meaning{}
	}
	return m
}

// lookUp finds a heading that names no unit.
func (v Vocabulary) lookUp(words []string) Meaning {
	if m, found := v.words[strings.Join(words, "")]; found {
		return m
	}
	if at := slices.Index(words, per); at > 0 && at == len(words)-2 {
		for _, key := range v.Keys {
			quantity, each, isRate := strings.Cut(key.Name, "/")
			if isRate && quantity == v.lookUp(words[:at]).Key && v.IsNoun(words[at+1], each) {
				return Meaning{Key: key.Name}
			}
		}
	}
	return Meaning{}
}

// IsNoun reports whether a word is one of a key's headings, with either in the singular or plural.
func (v Vocabulary) IsNoun(word, key string) bool {
	for title, m := range v.words {
		if unit.SameWord(m.Key, key) && unit.SameWord(title, word) {
			return true
		}
	}
	return false
}

// isFigure reports whether a heading names something that Corehours works out for itself.
func isFigure(words []string, kind Kind) bool {
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return intake.InList(word, list) })
	}
	if kind == Jobs {
		return has("share cumulative")
	}
	return has("share shares power scaling added total subtotal cost")
}
