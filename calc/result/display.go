package result

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// Explain adds each term's explanation to the rule of the first step that counts in it. It also
// gives the terms that no step does.
func Explain(steps []Step, terms []Term) (explained []Step, unused []Term) {
	explained = slices.Clone(steps)
	for _, term := range terms {
		at := slices.IndexFunc(steps, func(s Step) bool {
			return term.isIn(s.Unit) || slices.ContainsFunc(s.Operands, func(o Operand) bool {
				return term.isIn(o.Unit)
			})
		})
		if at < 0 {
			unused = append(unused, term)
		} else {
			explained[at].Rule = strings.TrimSpace(explained[at].Rule + " " + term.String())
		}
	}
	return explained, unused
}

func (t Term) isIn(u unit.Unit) bool {
	if !strings.Contains(u.Plural, t.Term) {
		return false
	}
	words := strings.FieldsFunc(u.Plural, func(r rune) bool { return r == ' ' || r == '-' })
	return slices.ContainsFunc(words, func(word string) bool { return unit.SameWord(word, t.Term) })
}

// BesideHeadlines is Summary without the hours of hardware that only repeat their pool's charge.
func (r Result) BesideHeadlines() []Figure {
	return slices.DeleteFunc(slices.Clone(r.Summary), func(f Figure) bool {
		return slices.ContainsFunc(r.Pools, func(p Pool) bool {
			return strings.HasSuffix(f.Name, "-hours"+p.Suffix) && f.Value.Equal(p.Subtotal)
		})
	})
}

// A Repeated is one problem, and every field that has it.
type Repeated struct {
	Problem // the first
	Fields  []string
	// Alike are the fields of other rows that are past a time limit too, but by other numbers.
	Alike []string
}

// Repeats joins the problems of different rows that say the same, in the order in which each
// first appears.
func Repeats(problems []Problem) []Repeated {
	var joined []Repeated
	places := map[Problem]int{}
	for _, p := range problems {
		kind := p
		kind.Field, _ = scenario.SplitKey(p.Field)
		if p.Code == TimeLimit {
			kind.Message, kind.Fact = "", ""
		}
		at, seen := places[kind]
		if !seen {
			at, places[kind] = len(joined), len(joined)
			joined = append(joined, Repeated{Problem: p})
		}
		if first := &joined[at]; first.Message == p.Message {
			first.Fields = append(first.Fields, p.Field)
		} else {
			first.Alike = append(first.Alike, p.Field)
		}
	}
	return joined
}

// RowsOf names the rows of link keys that are in the rows' order: "row 2", or "rows 1–3, 5 and 9".
func RowsOf(keys []string) string {
	rows := make([]int, len(keys))
	for i, key := range keys {
		_, rows[i] = scenario.SplitKey(key)
	}
	return phrase.ByCount(exact.Int(int64(len(keys))), "row ", "rows ") + phrase.Rows(rows)
}
