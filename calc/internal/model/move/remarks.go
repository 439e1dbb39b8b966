package move

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
)

// say adds a remark on a centre. Where the message advises the writer, fact is what a file holds in
// its place.
func (c *comparison) say(centre, rows, message, fact string) {
	line := textRow(centre, rows, message)
	line.Cells[2].Verbatim = fact
	c.remarks.Rows = append(c.remarks.Rows, line)
}

// remark lists a centre's broken limits and the rows left out, each message once, and sums them up.
func (c *comparison) remark(at placement) (verdict string) {
	var problems []result.Problem
	rows := map[string][]int{}
	note := func(row int, p result.Problem) {
		if rows[p.Message] == nil {
			problems = append(problems, p)
		}
		rows[p.Message] = append(rows[p.Message], row)
	}
	leftOut, pastLimit := 0, 0
	for _, row := range at.rows {
		if why := row.stuck; why.given() {
			note(row.row, result.Problem{
				Message: "Left out. " + why.String(), Fact: "Left out. " + why.fact,
			})
			leftOut++
		}
	}
	for _, row := range at.rows {
		for _, limit := range row.limits {
			note(row.row, limit)
		}
		pastLimit += min(len(row.limits), 1)
	}
	for _, p := range problems {
		c.say(at.about.Name, phrase.Rows(rows[p.Message]), p.Message, p.Fact)
	}
	var parts []string
	// Every row may have its price, and their sum still be past a limit.
	if len(at.pools) == 0 && len(at.errors) > 0 {
		c.say(at.about.Name, "", at.errors[0].Message, "The plan has no total there.")
		parts = append(parts, "no total")
	}
	if leftOut > 0 {
		parts = append(parts, phrase.CountOf(leftOut, "row", "rows")+" left out")
	}
	if pastLimit > 0 {
		parts = append(parts, phrase.CountOf(pastLimit, "row", "rows")+" past a limit")
	}
	return cmp.Or(strings.Join(parts, "; "), "no limit broken")
}

// assume says each assumption once: as a remark on the centre that alone makes it, or else as a
// note.
func (c *comparison) assume(places []placement) (notes []string) {
	var said []string
	for _, at := range places[1:] {
		for _, assumption := range at.assumptions {
			if slices.Contains(said, assumption) {
				continue
			}
			said = append(said, assumption)
			var centres []string
			for _, other := range places {
				if slices.Contains(other.assumptions, assumption) {
					centres = append(centres, other.about.Name)
				}
			}
			switch len(centres) {
			case 1:
				c.say(at.about.Name, "", "Assumption: "+assumption, "")
			case len(places):
				notes = append(notes, "Assumption: "+assumption)
			default:
				notes = append(notes,
					fmt.Sprintf("Assumption at %s: %s", phrase.All(centres), assumption))
			}
		}
	}
	return notes
}
