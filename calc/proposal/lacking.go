package proposal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// What is still lacking is for the writer. It stands beside the document, and never in it.

func (c *composer) lack(key, format string, args ...any) {
	lack := document.Lack{Key: key, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(c.doc.Lacking, lack) {
		c.doc.Lacking = append(c.doc.Lacking, lack)
	}
}

// lackEach names the first few rows that lack one thing, and counts the others.
func (c *composer) lackEach(rows []entry, key func(entry) string, what string) {
	const mostNamed = 5
	for i, e := range rows {
		if i == mostNamed-1 && len(rows) > mostNamed {
			c.lack(key(e), "%d more rows have %s.", len(rows)-i, what)
			return
		}
		c.lack(key(e), "%s has %s.", phrase.Capital(e.nameForWriter()), what)
	}
}

// checkColumn lists the empty cells of a column that the form requires. A lump sum has no runs,
// size or time to give.
func (c *composer) checkColumn(col column, rows []entry) {
	if !col.required || col.id == "name" {
		return
	}
	empty := where(rows, func(e entry) bool { return col.cell(e).Text == "" && !e.isLumpSum() })
	key := func(e entry) string { return col.cell(e).Key }
	c.lackEach(empty, key, fmt.Sprintf("nothing for the form’s column “%s”", col.heading))
}

// checkWords holds the writer's words to the form's rules.
func (c *composer) checkWords(key, text string) {
	lower := strings.ToLower(text)
	if c.layout.NoURLs && (strings.Contains(lower, "://") || strings.Contains(lower, "www.")) {
		c.lack(key, "This form allows no URL in the text. Take it out of %s.", opening(text))
	}
	if !c.layout.ThirdPerson {
		return
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		// "I" may be a numeral, and "US" a country.
		if slices.Contains([]string{"We", "we", "Our", "our", "ours", "us", "My", "my"}, word) {
			c.lack(key, "This form is written in the third person. Reword “%s” in %s.", word, opening(text))
			return
		}
	}
}

func opening(text string) string {
	const mostLetters = 40
	if letters := []rune(document.OneLine(text)); len(letters) > mostLetters {
		text = string(letters[:mostLetters]) + "…"
	}
	return "“" + document.OneLine(text) + "”"
}

// checkForm runs last, since one of a form's limits is on the document's length.
func (c *composer) checkForm() {
	later := c.doc.Lacking
	c.doc.Lacking = nil
	unnamed := where(c.entries, func(e entry) bool {
		return e.name() == "" && e.Way != result.ForSpace
	})
	if len(c.entries) > 1 || c.layout.IsForm() {
		c.lackEach(unnamed, func(e entry) string { return e.key("name") }, "no name")
	}
	c.lackEach(where(c.entries, func(e entry) bool {
		groupHasOne := e.row.Group >= 0 && len(c.Groups[e.row.Group].About) > 0
		return len(e.row.Why) == 0 && !e.Runs.IsZero() && !groupHasOne
	}), func(e entry) string { return e.key("why") }, "no reason")
	for _, b := range c.budgets {
		if c.Machines[b.pool.Machine].Unnamed {
			c.lack("machine", "The machine has no name.")
		}
		asksNodes := c.layout.Unit == string(result.NodeHours) && !c.Proposal.HasUnit
		if asksNodes && b.unit.Kind != unit.NodeTime {
			c.lackEach(where(b.entries, func(e entry) bool {
				return e.Raw.Node.IsZero() && !e.Charge.IsZero() && !e.isStorage()
			}), entry.mainKey, "no node-hours, in which the form asks")
		}
	}
	c.doc.Lacking = append(c.doc.Lacking, later...)
	for _, limit := range c.layout.Limits {
		key, n := measures[limit.Of](c, limit)
		if exact.Int(int64(limit.Least)).Above(n) ||
			limit.Most > 0 && n.Above(exact.Int(int64(limit.Most))) {
			c.lack(key, "%s", limit.Message)
		}
	}
}

// measures are what a form's limit can bound. Each gives the key of the field to change, and a
// number.
var measures = map[string]func(*composer, layout.Limit) (key string, n exact.Num){
	"scalings":        scalings(func(result.Scaling) bool { return true }),
	"strong-scalings": scalings(func(s result.Scaling) bool { return !s.Weak }),
	"weak-scalings":   scalings(func(s result.Scaling) bool { return s.Weak }),
	"measurements": func(c *composer, _ layout.Limit) (string, exact.Num) {
		sizes := each(c.Scalings, func(s result.Scaling) int { return len(s.Points) })
		return "timings", count(slices.Max(append(sizes, 0)))
	},
	"codes": func(c *composer, _ layout.Limit) (string, exact.Num) {
		return "code", count(len(distinct(c.entries, func(e entry) string {
			return e.row.Code.String()
		})))
	},
	"memories": func(c *composer, l layout.Limit) (string, exact.Num) {
		rows := where(c.entries, func(e entry) bool { return e.hasField("memory") })
		if len(rows) == 0 {
			return "", count(l.Least) // no field could mend it
		}
		return rows[0].key("memory"), count(len(where(rows, hasMemory)))
	},
	"months": func(c *composer, _ layout.Limit) (string, exact.Num) {
		last := slices.MaxFunc(c.entries, func(a, b entry) int {
			return a.row.Months.Last - b.row.Months.Last
		})
		return last.key("months"), count(last.row.Months.Last)
	},
	"tiers": func(c *composer, _ layout.Limit) (string, exact.Num) {
		return "", count(len(distinct(c.Stores, func(s result.Store) string { return s.Tier })))
	},
	"terabytes": func(c *composer, l layout.Limit) (key string, n exact.Num) {
		for _, s := range c.Stores {
			if isTier(s.Tier, l.Tier) || isTier(c.tierName(s.Tier), l.Tier) {
				key, n = c.storeKey(s), n.Add(s.TB)
			}
		}
		return key, n
	},
	"pages": func(c *composer, _ layout.Limit) (string, exact.Num) { return "intro", c.pages() },
}

func count(n int) exact.Num { return exact.Int(int64(n)) }

func scalings(counts func(result.Scaling) bool) func(*composer, layout.Limit) (string, exact.Num) {
	return func(c *composer, _ layout.Limit) (string, exact.Num) {
		return "timings", count(len(where(c.Scalings, counts)))
	}
}

// pages is a low estimate of the document's length in print, so that passing a limit is sure.
func (c *composer) pages() exact.Num {
	const lettersInLine, linesInPage, linesInChart = 110, 55, 12
	lines := 0
	for _, block := range c.doc.Blocks {
		switch b := block.(type) {
		case document.Paragraph:
			for _, line := range slices.Concat(b.Split()...) {
				lines += 1 + len([]rune(line.String()))/lettersInLine
			}
		case document.Table:
			lines += 2 + len(b.Rows)
		case document.Chart, document.Gantt:
			lines += linesInChart
		default:
			lines++
		}
	}
	return exact.Frac(int64(lines), linesInPage)
}
