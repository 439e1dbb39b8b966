package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
)

// The words in and around a table may change its total: by a margin, a unit or a factor.
var (
	statesMargin = regexp.MustCompile(`(?i)^(\S+ )?(conting\S+|margin|factor|overhead)\W+\d[\d.,]*$|` +
		`\b(conting\S+|margin|overhead|buffer)\W+(of )?\+?[\d.,]+ ?%|` +
		`% (for |\w+ )?(conting|margin\b|overhead|buffer)`)
	speaksOfTotal = regexp.MustCompile(`(?i)\b(total|overall|in all|altogether|sum|request|` +
		`ask(ing)? for|apply(ing)? for|we (need|require)|(comes?|amounts?|adds? up) to)|合計`)
	// statedAmount is a number and the words after it, and whether "Total:" stands before it.
	statedAmount = regexp.MustCompile(`(?i)(total\W*[:=]\W*?)?((?:[≈~] ?|about )?)` +
		`\b(\d{1,3}(?:[ ']\d{3})+|\d(?:[\d.,]*\d)?) ?(\pL[^\d.,;:()=*]*|\W*$)`)
	// ordinal is a number that is no amount.
	ordinal = regexp.MustCompile(`(?i)\b(table|year|phase|aim|period|quarter|fy) ?\d+|\b20[2-9][1-9]\b`)
	// cutNumber is a line whose only commas separate thousands.
	cutNumber = regexp.MustCompile(`^[^,]+ \d{1,3}(,\d{3})+ [^,]+$`)
	// multiplies is "per year", "×3" or "twice", and countsRuns "3 replicas".
	multiplies = regexp.MustCompile(`(?i)(\b(per|each|every|a) |/ ?)(year|yr|annum|quarter|month|week)\b|` +
		`^(per|each|for each|annual(ly)?|yearly|monthly|double|triple|half)\b[ \w]{0,16}$|` +
		`(^|\(|[^\d ] )[x×] ?\d|\b(twice|thrice|times)\W*$`)
	countsRuns = regexp.MustCompile(`(?i)\b(\d+|` + strings.Join(numberWords[1:], "|") +
		`) (runs|jobs|replica(te)?s|repeats|repetitions|seeds|members|systems|cases)\b`)
	// breakdown is what may stand in brackets after a count: 6 (3 seeds), 8 (2 each).
	breakdown = regexp.MustCompile(`^([\d,]+) (\pL+)$`)
	onCPUs    = regexp.MustCompile(`(?i)\bcpus?\b`)
	onGPUs    = regexp.MustCompile(`(?i)gpu|-G$|\b(g?[ahvb][12]00|mi[23]\d0[ax]?|rtx)\b`)
)

// isCutTotal reports whether a line of a CSV is a sentence such as "We request 9,600 core-hours".
func isCutTotal(line string) bool {
	return cutNumber.MatchString(line) && speaksOfTotal.MatchString(line)
}

// isMarginInWords reports whether a sentence gives a margin, and no row of the sheet does.
func (t *table) isMarginInWords(sentence *row) bool {
	for _, r := range t.sheet.Records {
		if cells := r.Filled(); len(cells) > 1 && contingency.MatchString(typed.Normal(cells[0])) &&
			!slices.ContainsFunc(t.above, func(o *row) bool { return o.Line == r.Line }) {
			return false
		}
	}
	return statesMargin.MatchString(sentence.text())
}

// readAbove makes a row of a margin that stands above the header.
func (t *table) readAbove() {
	for _, r := range t.above {
		if len(r.Filled()) > 1 {
			r.Cells = []string{r.text()}
			t.prose = append(t.prose, r)
		}
		if t.isMarginInWords(r) {
			t.rows = slices.Insert(t.rows, 0, r)
		} else {
			t.Out.Ignore(r.Line, "%s stands above the header.", r)
		}
	}
}

func (t *table) notesBelow() []*row {
	end := len(t.rows)
	for end > 0 && t.rows[end-1].kind == noteRow {
		end--
	}
	return t.rows[end:]
}

// doubtCaption asks about a unit that stands near the table, as in "All figures in thousands".
func (t *table) doubtCaption() {
	const mostLines = 3
	below := t.notesBelow()
	below = below[:min(len(below), mostLines)]
	for _, r := range slices.Concat(t.above[max(len(t.above)-mostLines, 0):], below) {
		for i, c := range t.columns {
			if unit := heading.InCaption(c.Meaning, r.text()); unit != "" && !c.chosen && c.any(isBare) {
				t.doubt(t.header, i,
					fmt.Sprintf("Line %d says %s, which may be the unit of %s.", r.Line, r, t.name(i)),
					t.columnIs(i, "as headed", c.Key), t.columnIs(i, "in "+unit, c.Key+":"+unit))
			}
		}
	}
}

// doubtRemark asks about words in a row that may change what it costs.
func (t *table) doubtRemark(r *row, i int) {
	c, cell, why := t.columns[i], r.At(i), ""
	isRemark := c.is("", preview.Ignore, plankey.Name, plankey.Why) && !c.chosen
	brackets := bracketed.FindStringSubmatch(unqualified(cell))
	switch {
	case cell == "" || t.answerOf(r) != "":
	case isRemark && multiplies.MatchString(cell),
		isRemark && r.isWorkedOut() && !t.has(plankey.Runs) && countsRuns.MatchString(cell),
		brackets != nil && t.words.IsAmount(c.Key) && !leavesAsItIs(c, brackets[1], brackets[2]):
		why = "may multiply the row's cost"
	case onGPUs.MatchString(r.fields[plankey.Total]) && !r.has(plankey.GPUs) && i != r.total &&
		onCPUs.MatchString(cell) && !onGPUs.MatchString(r.text()):
		why = "speaks of CPUs, and the row is counted in GPU-hours"
	}
	if why != "" {
		t.doubt(r, i, fmt.Sprintf("%s %s. If so, mend the table.", typed.Quote(cell), why),
			rowsAre("the row counts as it stands", preview.Keep, r))
	}
}

// leavesAsItIs reports whether words in brackets only describe an amount, or break it down.
func leavesAsItIs(c column, amount, words string) bool {
	if m := breakdown.FindStringSubmatch(words); m != nil && c.is(countKeys...) {
		part := amountOf(c, m[1])
		return !part.IsZero() && amountOf(c, amount).Quo(part).IsInt() ||
			c.Key == plankey.Nodes && typed.HardwareOf(m[2]).IsHardware()
	}
	return heading.IsRemark("("+words+")") || isSameAmount(c, amount, words) ||
		heading.Unit(plankey.Time, words) != "" // The field reads or refuses this.
}

// statedTotals gives the amounts of computing time that the sheet's sentences state.
func (s *Reading) statedTotals() (figures []figure) {
	t, spans := s.tables[0], [][]*row{where(s.countedRows(), func(r *row) bool { return !r.has(plankey.Store) })}
	for _, o := range s.tables {
		spans = append(spans, byPool(where(o.rows, isCounted))...)
	}
	for _, r := range where(s.prose, func(r *row) bool { return !r.counted && !s.Whole && len(spans[0]) > 0 }) {
		for sentence := range strings.SplitSeq(ordinal.ReplaceAllString(r.text(), ""), ". ") {
			for _, m := range statedAmount.FindAllStringSubmatch(sentence, -1) {
				in, found := t.words.UnitAtStart(m[4])
				if m[1] != "" && (heading.Fold(m[4]) == "" || heading.Unit(plankey.Time, m[4]) == "h") {
					in, found = t.columns[max(t.find(plankey.Total), 0)].Meaning, true
				}
				text := withUnit(withOneReading(m[3], t.decimal, column{}), plankey.Total, in.Unit)
				f := figure{table: t, row: r, column: -1, meaning: in, value: amountOf(column{}, text),
					spans: spans, isTotal: speaksOfTotal.MatchString(sentence)}
				if found && !f.value.IsZero() {
					figures = append(figures, f.writtenAs(m[2], text))
				}
			}
		}
	}
	return figures
}
