package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/unit"
)

const manyWords = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"

// The words in and around a table may change its total: by a margin, a unit or a factor.
var (
	statesMargin = regexp.MustCompile(`(?i)^(\S+ )?(conting\S+|margin|factor|overhead)\W+\d[\d.,]*$|` +
		`\b(conting\S+|margin|overhead|buffer)\W+(of )?\+?[\d.,]+ ?%|` +
		`% (for |\w+ )?(conting|margin\b|overhead|buffer)|^\+ ?[\d.,]+ ?%|` +
		`(fail|crash|re-?run|restart)[\w ]*\(\+?[\d.,]+ ?%\)|` +
		`\b(add(ing)?|plus|request|allow)( an?| another)?( extra| additional| further)? [\d.,]+ ?%`)
	// statesRepeats is a setting above a table that may multiply it.
	statesRepeats = regexp.MustCompile(`(?i)^((number|no\.|#) of )?` +
		`(replica|repeat|repetition|year|ensemble member|seed)s( per \w+)?\W+([2-9]|[1-9]\d)$`)
	speaksOfTotal = regexp.MustCompile(`(?i)\b(total|gesamt|insgesamt|overall|in all|altogether|` +
		`sum|request|(ask|apply)(ing)? for|we (need|require)|(comes?|amounts?|adds? up) to)|合計`)
	speaksOfOne = regexp.MustCompile(`(?i)\b(each|every|one|single|per)\b`)
	// statedAmount is a number and the words after it, and whether "Total:" stands before it.
	statedAmount = regexp.MustCompile(`(?i)(total[\pL -]{0,24}?\W*?)?((?:[≈~] ?|about )?)` +
		`\b(\d{1,3}(?:[ ']\d{3})+|\d(?:[\d.,]*\d)?) ?(\pL[^\d.,;:()=*]*|\W*$)`)
	// ordinal is a number that is no amount.
	ordinal = regexp.MustCompile(
		`(?i)\b(table|year|phase|aim|period|quarter|fy) ?\d+|\b20[2-9][1-9]\b`)
	// cutNumber is a line whose only commas separate thousands.
	cutNumber = regexp.MustCompile(`^[^,]+ \d{1,3}(,\d{3})+ [^,]+$`)
	// multiplies is "per year", "×3" or "twice" anywhere, and isFactor a whole cell that may be one.
	multiplies = regexp.MustCompile(`(?i:(\b(per|each|every) |/ ?)(year|yr|annum|quarter|month|week)` +
		`\b|\b(annually|twice\b|thrice|(\d|` + manyWords + `) times(\W*$|[.,;)]| each| for)|` +
		`in (du|tri)plicate|for each of (the )?(\d|` + manyWords + `)|` +
		`(multiplied by|safety factor of) \d|(once|times) a (day|week|month|year)|` +
		`repeated (for|with|at)|same again|` +
		`\b(al|por|per|cada) (mes|año|any|semana|setmana)\b))|毎[週月年]|` +
		`(^|\(|\pL )[x×]\d|(^|\()× \d`)
	isFactor = regexp.MustCompile(`(?i)^(annual|(year|quarter|month|week|night|dai|hour)ly|double|` +
		`triple|half|several|a few|many)$|^(per|each|every|for each|` + manyWords + `) \w+( \w+)?$`)
	countsRuns = regexp.MustCompile(`(?i)\b([2-9]|\d\d+|` + manyWords +
		`)( (independent )?(runs|jobs|replica(te)?s|repeats|repetitions|seeds|members|` +
		`systems|cases|simulations|experiments|calculations|reali[sz]ations|trajectories|` +
		`scenarios|temperatures|windows|samples|configurations|variants|mutants)|` +
		`-(member|replica|fold))\b|\b(runs|jobs|members|replicas|cases) \d+ ?[-–] ?\d|\bfor both |` +
		`(?-i:^\d+ ?[x×] \pL\p{Ll}{3}|\((\d+ ?[x×]|n ?= ?\d+)\)|\pL [x×] \d+$)`)
	// isOver says that a row's work is done, or given up.
	isOver = regexp.MustCompile(`(?i)(^|\()(already )?(done|completed?|finished|cancell?ed|dropped|` +
		`withdrawn|excluded)($|\))|\bnot (requested|counted|charged|part of th\w+ request)`)
	perRun = regexp.MustCompile(`(?i)(^|\()per (run|job|system|replica|simulation|member|case)\b`)
	// breakdown is what may stand in brackets after a count: 6 (3 seeds), 8 (2 each).
	breakdown = regexp.MustCompile(`^([\d,]+) (\pL+|per \pL+|\pL+ each)$`)
	// allRuns heads a count that has its seeds in it, where Experiments or Cases may not.
	allRuns = regexp.MustCompile(`(?i)runs|jobs`)
	onCPUs  = regexp.MustCompile(`(?i)\bcpus?\b`)
	onGPUs  = regexp.MustCompile(`(?i)gpu|cuda|\pL-G\b|\b(g?[ahvb][12]00|mi[23]\d0[ax]?|rtx)\b`)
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
		if t.isMarginInWords(r) || statesRepeats.MatchString(r.text()) {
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

// doubtCaption asks about a factor or a unit that stands near the table, as in "All figures in
// thousands".
func (t *table) doubtCaption() {
	const mostLines = 3
	below := t.notesBelow()
	below = below[:min(len(below), mostLines)]
	for _, r := range slices.Concat(t.above[max(len(t.above)-mostLines, 0):], below) {
		isUnit := false
		for i, c := range t.columns {
			if unit := heading.InCaption(c.Meaning, r.text()); unit != "" && !c.chosen &&
				c.any(isBare) {
				t.doubt(t.header, i,
					fmt.Sprintf("Line %d says %s, which may be the unit of %s.", r.Line, r, t.name(i)),
					t.columnIs(i, "as headed", c.Key), t.columnIs(i, "in "+unit, c.Key+":"+unit))
				isUnit = true
			}
		}
		if !isUnit && r.kind != marginRow && t.answerOf(r) == "" && t.mayMultiply(r.text()) {
			t.doubt(r, -1, r.String()+" may multiply the rows' cost. If so, mend the table.",
				rowsAre("the rows count as they stand", preview.Skip, r))
		}
	}
}

func (t *table) mayMultiply(words string) bool {
	return multiplies.MatchString(words) ||
		!t.isByTotals() && !t.has(plankey.Runs) && countsRuns.MatchString(words)
}

// doubtRemark asks about words in a row that may change what it costs.
func (t *table) doubtRemark(r *row, i int) {
	c, cell, why := t.columns[i], r.At(i), ""
	isRemark := c.is("", preview.Ignore, plankey.Name, plankey.Why) && !c.chosen
	if cell == "" || isNumber(cell) || t.answerOf(r) != "" {
		return
	}
	switch brackets := bracketed.FindStringSubmatch(unqualified(cell)); {
	case isRemark && isOver.MatchString(cell):
		t.doubtRow(r, "may be no part of the request")
	case isRemark && t.isByTotals() && perRun.MatchString(cell),
		isRemark && r.isWorkedOut() && c.Key != plankey.Name && statesMargin.MatchString(cell),
		// A list under "Scenarios" is a count of them.
		isRemark && strings.Contains(cell, ", ") && c.Key != plankey.Name && t.mayMultiply("2 "+c.title),
		isRemark && (t.mayMultiply(cell) || c.Key != plankey.Name && isFactor.MatchString(cell)),
		brackets != nil && t.words.IsAmount(c.Key) && !leavesAsItIs(c, brackets[1], brackets[2]):
		why = "may multiply the row's cost"
	case onGPUs.MatchString(r.fields[plankey.Total]) && !r.has(plankey.GPUs) && i != r.total &&
		onCPUs.MatchString(cell) && !onGPUs.MatchString(r.text()):
		why = "speaks of CPUs, and the row is counted in GPU-hours"
	}
	if why != "" {
		t.doubt(r, i, fmt.Sprintf("%s %s. If so, mend the table.", phrase.Quote(cell), why),
			rowsAre("the row counts as it stands", preview.Keep, r))
	}
}

// doubtTicks asks about a column of yes and no, which may say which rows count.
func (t *table) doubtTicks(i int) {
	rows := where(t.rows, isCounted)
	ticked := func(marks string) []*row {
		return where(rows, func(r *row) bool {
			return intake.InList(cmp.Or(strings.ToLower(r.At(i)), "-"), marks)
		})
	}
	yes := ticked("yes y true x ✓ ✔ ✅ ☑ sí si ja oui ○ はい")
	no := ticked("no n false ✗ ✘ ❌ ☐ nein non × いいえ - – — n/a")
	if c := t.columns[i]; c.Key != preview.Ignore || c.chosen || t.Whole ||
		len(yes) == 0 || len(no) == 0 || 2*len(yes)+2*len(no) <= len(rows) {
		return
	}
	options := []preview.Option{t.columnIs(i, "only a remark", preview.Ignore)}
	for _, out := range [][]*row{no, yes} {
		mark := phrase.Quote(cmp.Or(out[0].At(i), "-"))
		options = append(options, rowsAre("rows marked "+mark+" are left out", preview.Skip, out...))
	}
	t.doubt(t.header, i, "The column "+t.name(i)+" may say which rows count.", options...)
}

// leavesAsItIs reports whether words in brackets only describe an amount, or break it down.
func leavesAsItIs(c column, amount, words string) bool {
	if m := breakdown.FindStringSubmatch(words); m != nil && c.is(countKeys...) {
		divides := amountOf(c, amount).Quo(amountOf(c, m[1]).Max(one)).IsInt()
		return c.Key == plankey.Nodes && typed.HardwareOf(strings.Fields(m[2])[0]) != unit.None ||
			divides && (c.Key != plankey.Runs ||
				!strings.Contains(m[2], " ") && allRuns.MatchString(c.title))
	}
	return heading.IsRemark("("+words+")") || isSameAmount(c, amount, words) || namesUnit(words)
}

// namesUnit reports whether words in brackets are for the field to read or refuse: 2 (weeks).
func namesUnit(words string) bool {
	kind := typed.UnitOf(words).Kind
	return !strings.Contains(words, " ") && (kind == unit.Time || kind == unit.Data ||
		typed.HardwareOf(words) != unit.None || heading.Unit(plankey.Parameters, words) != "")
}

// statedTotals gives the amounts of computing time that the sheet's sentences state.
func (s *Reading) statedTotals() (figures []figure) {
	t, spans := s.tables[0], [][]*row{s.jobs()}
	if s.Whole || spans[0] == nil {
		return nil
	}
	for _, o := range s.tables {
		spans = append(spans, byPool(where(o.rows, isCounted))...)
	}
	for _, r := range where(s.prose, func(r *row) bool { return !r.counted }) {
		for sentence := range strings.SplitSeq(ordinal.ReplaceAllString(r.text(), ""), ". ") {
			for _, m := range statedAmount.FindAllStringSubmatch(sentence, -1) {
				in, found := t.words.UnitAtStart(m[4])
				if m[1] != "" && (heading.Fold(m[4]) == "" || heading.Unit(plankey.Time, m[4]) == "h") {
					in = t.words.Read(strings.TrimRight(m[1], ":=* "))
					if found = in.Key == plankey.Total; in.Unit == "" && t.has(plankey.Total) {
						in = t.columns[t.find(plankey.Total)].Meaning
					}
				}
				text := withUnit(withOneReading(m[3], t.decimal, column{}), plankey.Total, in.Unit)
				f := figure{table: t, row: r, column: -1, meaning: in, value: amountOf(column{}, text),
					spans: spans, isTotal: speaksOfTotal.MatchString(sentence)}
				if found && !f.value.IsZero() && (f.isTotal || !speaksOfOne.MatchString(sentence)) {
					figures = append(figures, f.writtenAs(m[2], text))
				}
			}
		}
	}
	return figures
}
