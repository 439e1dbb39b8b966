package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/unit"
)

// A rowKind is shown beside a row that is left out.
type rowKind string

const (
	jobRow     rowKind = ""
	totalsRow  rowKind = "Totals"
	marginRow  rowKind = "Contingency"
	noteRow    rowKind = "Note"
	foreignRow rowKind = "Another table"
)

// A label is how much a row's name suggests that it sums others.
type label int

const (
	ordinary label = iota
	unlabelled
	partlyTotal // "Total Q1", and also "Total energy"
	onlyTotal
)

const (
	totalWords = "total totals totale totales totalt totaal grandtotal totalgeneral overall sum " +
		"summe suma gesamt insgesamt gesamtergebnis razem celkem yhteensa итого 合計 総計 合计 总计"
	averageWords = "average mean mitjana media promedio 平均"
)

var (
	subtotal = regexp.MustCompile(`(?i)sub-?total|zwischensumme|sous-?total|小計`)
	// notWork is a row that is a part of another, no computing time, or negative in an account.
	notWork = regexp.MustCompile(`(?i)^(of which|thereof|including|incl\.|already|remaining|` +
		`balance|granted|budget|used|spent|consumed)\b|\([gtp]i?b\) \d| \([\d.,]+\)$`)
	buildsOnSum = regexp.MustCompile(
		`(?i)request|needed|conting|margin|^(with|incl|whole|entire)|^[x×] ?\d|^\d+ \pL+s$`)
	// alternative names one of several estimates of the same work.
	alternative = regexp.MustCompile(`(?i)^(option|alternative) \w\b|^(low(er)?|mid|medium|` +
		`high(er)?|upper|m(in|ax)(imum|imal)?|best|worst|likely|expected|preferred|ideal|optimal|` +
		`optimistic|pessimistic|conservative|ambitious|thorough|standard|moderate|realistic)` +
		`([ -](case|estimate|bound|request|option))?$`)
)

func labelOf(name string) label {
	name, _, _ = strings.Cut(typed.Normal(name), "(")
	folded, words := heading.Fold(name), strings.Fields(name)
	isTotal := func(word string) bool {
		return intake.InList(heading.Fold(word), totalWords) || subtotal.MatchString(word)
	}
	switch {
	case len(words) == 0 || isBlank(name):
		return unlabelled
	case intake.InList(folded, totalWords+" request requested 計 σ"), name == "∑",
		len(words) == 1 && isTotal(name):
		return onlyTotal
	case slices.ContainsFunc(words, isTotal), words[0] == "all" && len(words) < 3:
		return partlyTotal
	}
	return ordinary
}

// stem is a row's name without the numbers and lone letters that tell a series' members apart.
func (r *row) stem() string {
	words := strings.FieldsFunc(r.name, func(c rune) bool { return !unicode.IsLetter(c) })
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return len(w) == 1 }), " ")
}

func (r *row) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return !isBlank(r.fields[key]) })
}

// numbers counts a row's amounts.
func (r *row) numbers() int {
	return len(slices.DeleteFunc(slices.Clone(r.amounts), exact.Num.IsZero))
}

// isWorkedOut reports whether a row has what a price needs, other than a total.
func (r *row) isWorkedOut() bool {
	return r.has(plankey.Cost) || r.has(wayKeys...) && r.has(sizeKeys...)
}

// isLump reports whether a row has a total and nothing to work it out by, where other rows have.
func (t *table) isLump(r *row) bool {
	return t.has(wayKeys...) && !r.has(wayKeys...) && r.total >= 0
}

// fillsAmount reports whether a row has anything in a column of amounts.
func (t *table) fillsAmount(r *row) bool {
	return t.hasOne(func(c column) bool { return r.has(c.Key) && t.words.IsAmount(c.Key) })
}

func where(rows []*row, is func(*row) bool) []*row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !is(r) })
}

func isCounted(r *row) bool { return r.counted }

// classifyRows gives each row its kind, and says whether it counts.
func (t *table) classifyRows() {
	var last *row
	previous := &row{}
	for _, r := range t.rows {
		if t.readCells(r, previous); r.numbers() > 0 {
			last = r
		}
		previous = r
	}
	t.markHeads()
	var overall, block sums
	section, gap, closed := "", 0, false
	for _, r := range t.rows {
		if r.kind == jobRow && t.takeMargin(r, overall) {
			r.kind = marginRow
		} else if r.kind == jobRow {
			m := block.match(r)
			if whole := overall.match(r); len(whole.summed) > len(m.summed) || m.rows == 0 {
				m = whole
			}
			t.classify(r, m, overall, r == last)
		}
		said := t.answerOf(r)
		r.counted = said == preview.Keep || said == "" && r.kind == jobRow
		if r.section, r.block = section, gap; !r.counted {
			gap = r.Line
		}
		switch {
		case r.counted:
			overall.add(r)
			block.add(r)
			if closed && !t.Whole {
				t.doubtRow(r, "stands below the table's total, which leaves it out")
			}
		case r.heads && r.label == ordinary, r.kind == noteRow && len(r.Filled()) == 1:
			section = r.name
		case r.kind == totalsRow:
			closed = closed || overall.rows > 0 && r.label == onlyTotal && !subtotal.MatchString(r.name)
			block, section = sums{}, ""
			t.Out.Ignore(0, "%s", r.at("%s is a totals row. The total is worked out afresh.", r))
		}
	}
	t.doubtAlternatives()
	for i := range t.columns {
		t.doubtTicks(i)
	}
	hidden := where(t.rows, func(r *row) bool { return r.Hidden && r.counted && t.answerOf(r) == "" })
	if len(hidden) > 0 {
		t.stop(hidden[0], -1,
			"The workbook hides "+phrase.CountOf(len(hidden), "row", "rows")+", from this one on.",
			rowsAre("count what is hidden", preview.Keep, hidden...),
			rowsAre("leave it out", preview.Skip, hidden...))
	}
}

// classify takes a row for a total by two signs: its name, and its sums. One sign is a doubt.
// A total that is no sum is a question later, once the rows are priced.
func (t *table) classify(r *row, m match, above sums, isLast bool) {
	several, worked := m.rows > 1, r.isWorkedOut()
	byName := r.label > unlabelled ||
		r.label == unlabelled && (t.has(plankey.Name, gridkey.Type) || t.isLump(r))
	// After a single row, the same figures may be a coincidence.
	bySums := (several || r.label > unlabelled) && (m.all() || len(m.summed) > 1 ||
		slices.Contains(m.summed, r.total) || r.label == onlyTotal && several && m.summed != nil)
	// A figure that will be checked against the rows cannot be lost.
	isChecked := r.total >= 0 || r.label > unlabelled && m.amounts == 1 && m.exceeds
	placed := r.has(plankey.Store) ||
		labelOf(r.At(t.find(plankey.Partition, plankey.Queue))) == ordinary
	switch {
	case r.Uncut, r.heads:
	case r.label != onlyTotal && t.costsNothing(r):
		r.kind = noteRow
	case r.label == onlyTotal && (!worked || several && bySums) && (!t.Whole || !placed),
		!placed && !worked && (byName && (m.all() || isChecked) || t.Whole && !r.has(wayKeys...)):
		r.kind = totalsRow
	case strings.HasPrefix(r.name, "~~"):
		t.doubtRow(r, "is struck out")
	case placed, t.Whole:
	// A job may share its cores and runs with one row above, or be as large as two together.
	case byName && (bySums && (several || !worked || r.label == onlyTotal ||
		subtotal.MatchString(r.name)) ||
		several && m.amounts == 0 && isQuantity(r.fields[plankey.Total])),
		several && isLast && len(m.summed) > 2 && !m.isMultiple &&
			(!worked || slices.Contains(m.summed, r.total)):
		r.kind = totalsRow
		t.tellOfRow(r, "is taken for a totals row, and left out", leaveRow(r), countRow(r))
	case r.label == onlyTotal && m.rows > 0, byName && several && m.summed != nil,
		m.all() && (several || byName || t.isLump(r)), bySums && isLast,
		t.isNearSum(r, above, isLast):
		t.doubtRow(r, "could be a row of its own, or the total of those above it")
	case !r.has(wayKeys...) && notWork.MatchString(r.text()),
		m.hasMean && intake.InList(heading.Fold(r.name), averageWords):
		t.doubtRow(r, "may not be more computing time")
	case isLast && m.all() && r.stem() != above.first.stem():
		t.tellOfRow(r, "is counted, though it may be the total of the row above", countRow(r),
			leaveRow(r))
	}
}

// costsNothing reports whether a row has no amounts, or a dash for its only price.
func (t *table) costsNothing(r *row) bool {
	return !t.fillsAmount(r) ||
		t.isByTotals() && isDash(r.At(t.find(plankey.Total))) && r.total < 0 && !r.has(plankey.Store)
}

// isNearSum reports whether a row has only a total, which could be a sum with something added.
func (t *table) isNearSum(r *row, above sums, isLast bool) bool {
	if r.total < 0 || r.numbers() > 1 || above.rows == 0 {
		return false
	}
	own, sum := r.amounts[r.total], above.sum[r.total]
	return above.rows > 1 && within(own, sum, 10) ||
		isLast && own.Above(sum) && (t.isLump(r) || buildsOnSum.MatchString(r.name))
}

func (t *table) tellOfRow(r *row, what string, options ...preview.Option) {
	if t.answerOf(r) == "" {
		t.assume(r, -1, fmt.Sprintf("%s %s.", r, what), options...)
	}
}

func (t *table) doubtRow(r *row, why string) {
	if t.answerOf(r) == "" {
		t.doubt(r, -1, fmt.Sprintf("%s %s.", r, why), countRow(r), leaveRow(r))
	}
}

// doubtAlternatives asks about rows such as Low and High, or A100 and H100,
// of which one may be meant.
func (t *table) doubtAlternatives() {
	rows := where(t.rows, func(r *row) bool {
		word, _, _ := strings.Cut(r.name, " ")
		isGPUModel := typed.UnitOf(word) == unit.GPUs && typed.HardwareOf(word) == unit.None
		return r.counted && t.answerOf(r) == "" && (isGPUModel || alternative.MatchString(r.name))
	})
	if all := where(t.rows, isCounted); t.isScalingTest(all) {
		rows = where(all, func(r *row) bool { return t.answerOf(r) == "" })
	}
	if len(rows) < 2 || t.Whole {
		return
	}
	options := []preview.Option{rowsAre("they add up", preview.Keep, rows...)}
	for _, r := range rows[:min(len(rows), 5)] {
		options = append(options, onlyRow("only "+r.quoted()+" counts", r, rows))
	}
	t.doubt(rows[0], -1, rows[0].quoted()+" and "+rows[1].quoted()+" may be alternatives.", options...)
}

// isScalingTest reports whether rows with no names grow in size and fall in time.
func (t *table) isScalingTest(rows []*row) bool {
	size, time := t.find(hardwareKeys...), t.find(plankey.Time)
	is := len(rows) > 2 && size >= 0 && time >= 0 && !t.has(plankey.Name, plankey.Runs)
	for i := 1; is && i < len(rows); i++ {
		before, after := rows[i-1].amounts, rows[i].amounts
		is = after[size].Above(before[size]) && before[time].Above(after[time])
	}
	return is
}
