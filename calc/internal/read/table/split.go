package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/cellguard"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
)

var continued = regexp.MustCompile(`(?i)continued|continuaci|\bcont['’]?d\b|\(cont\.?\)|続き`)

func (r *row) isWords() bool { return !slices.ContainsFunc(r.Cells, isQuantity) }

// upright gives the sheet's rows, or its columns if the headings run down the first.
func (s *Reading) upright() (rows []*row) {
	const mostHeadings = 40
	var grid []tabular.Record
	var prose []*row
	for _, record := range s.sheet.Records {
		r := &row{Record: record}
		if line := strings.Join(r.Filled(), ","); s.sheet.Separator == "," && isCutTotal(line) {
			r.Cells = []string{line}
		}
		if rows = append(rows, r); len(r.Filled()) > 1 {
			grid = append(grid, r.Record)
		} else {
			prose = append(prose, r)
		}
	}
	at, known := s.vocabularies.FindHeader(grid)
	grid, jobs := grid[max(at, 0):], s.vocabularies[heading.Jobs]
	if len(grid) == 0 || len(grid) > mostHeadings ||
		known && jobs.HasAny(grid[0].Cells, slices.Concat(wayKeys, hardwareKeys)...) {
		return rows
	}
	columns := tabular.Transposed(grid)
	titles := columns[0].Cells
	isPriced := jobs.HasAny(titles, sizeKeys...) && jobs.HasAny(titles, wayKeys...) ||
		slices.ContainsFunc(titles, func(title string) bool { return isCostOfEach(jobs.Read(title)) })
	if !isPriced || 2*s.vocabularies.Known(titles) < len(titles) {
		return rows
	}
	if at >= 0 {
		titles[0] = "Name"
	}
	for _, record := range columns {
		record.Line -= grid[0].Line - 1
		prose = append(prose, &row{Record: record, transposed: true})
	}
	s.File.Transposed = true
	s.Out.Say(grid[0].Line, "The headings run down the first column, so each column is a row.")
	return prose
}

// takeSettings reads the keys that follow the line "Corehours,1" in our export, and gives the rest.
func (s *Reading) takeSettings(rows []*row) ([]*row, error) {
	for i, r := range slices.Backward(rows) {
		// The two columns go wherever a user has moved the first two of the table.
		key := slices.Index(r.Cells, "Corehours")
		text := slices.IndexFunc(r.Cells, isNumber)
		namesCard := func(setting *row) bool { return intake.InList(setting.At(key), "site card") }
		if i == 0 || key < 0 || text < 0 ||
			len(r.Filled()) > 2 && !slices.ContainsFunc(rows[i:], namesCard) {
			continue
		}
		if version := strings.TrimSuffix(r.At(text), ".0"); version != "1" {
			return rows, intake.Refuse(r.Line, "This table is of version %s, and this Corehours "+
				"reads version 1. Reload to get a newer release.", version)
		}
		for _, setting := range rows[i+1:] {
			if _, row := scenario.SplitKey(setting.At(key)); row > 0 || setting.At(key) == "" {
				return rows, intake.Refuse(setting.Line,
					"%s is not a setting of the whole plan. Put rows in the table at the top.", setting)
			}
			s.Out.Set(setting.At(key), cellguard.Unguard(setting.At(text)))
		}
		s.Whole = true
		s.Out.Say(r.Line, "The plan's own settings follow: its centre, title, budget and the like.")
		return rows[:i], nil
	}
	return rows, nil
}

// findTables keeps the tables that count, and gives them their columns.
func (s *Reading) findTables(rows []*row) error {
	all, offset := s.split(rows), 0
	for _, t := range all {
		if t.header.counted = t.counts(all); !t.header.counted {
			t.header.kind, s.leftOut = foreignRow, append(s.leftOut, t.header)
			s.Out.Ignore(t.header.Line, "The table under %s is left out.", t.header)
			continue
		}
		if s.tables = append(s.tables, t); t.words.Kind != s.tables[0].words.Kind {
			return intake.Refuse(t.header.Line,
				"This table is for another calculator than the first. Import it on its own.")
		}
		if err := t.readHeadings(offset); err != nil {
			return err
		}
		offset = len(t.columns)
	}
	if s.tables == nil {
		return intake.Refuse(0, "Every table is left out. Count one of them.")
	}
	return nil
}

// split cuts rows at each header. A table that is only continued stays one.
func (s *Reading) split(rows []*row) (all []*table) {
	var records []tabular.Record
	for _, r := range rows {
		if records = append(records, r.Record); len(r.Filled()) == 1 {
			s.prose = append(s.prose, r)
		}
	}
	at, _ := s.vocabularies.FindHeader(records)
	if at < 0 {
		rows, at = slices.Insert(rows, 0, &row{Record: tabular.Record{Line: rows[0].Line}}), 0
	}
	for above, rest := rows[:at], rows[at:]; len(rest) > 0; {
		t := &table{Reading: s, above: above, header: rest[0]}
		rest, above = rest[1:], nil
		if last := len(t.above) - 1; last >= 0 && t.above[last].Line+1 == t.header.Line &&
			t.joinHeader(t.above[last], t.header) {
			t.above = t.above[:last]
		} else if len(rest) > 1 && t.joinHeader(t.header, rest[0]) {
			rest = rest[1:]
		}
		t.words = s.vocabularies.For(t.header.Cells)
		for before := t.header; len(rest) > 0 && !t.endsAt(rest[0], before); rest = rest[1:] {
			t.rows, before = append(t.rows, rest[0]), rest[0]
		}
		if last := len(t.rows) - 1; len(rest) > 0 && last >= 0 && isTitle(t.rows[last]) {
			above, t.rows = []*row{t.rows[last]}, t.rows[:last]
		}
		if all == nil {
			t.readAbove()
		}
		if all == nil || !all[len(all)-1].continuesIn(t) {
			all = append(all, t)
		}
	}
	return all
}

func isTitle(r *row) bool {
	return len(r.Filled()) == 1 && !isNumber(r.text()) && !statesMargin.MatchString(r.text())
}

// joinHeader takes two rows for the header, if they make one: "min" under Time.
func (t *table) joinHeader(upper, lower *row) bool {
	other := upper
	if upper == t.header {
		other = lower
	}
	if len(other.Cells) < 2 || !other.isWords() || t.answerOf(lower) != "" {
		return false
	}
	titles, joins := t.vocabularies.Joined(upper.Cells, lower.Cells)
	if joins {
		t.header.Cells = titles
	}
	return joins
}

// endsAt reports whether a row is another header: by its markup, by its words, or by having words
// for amounts after a gap.
func (t *table) endsAt(r, before *row) bool {
	if r.IsFirst || !r.isWords() || len(r.Filled()) < 2 {
		return r.IsFirst
	}
	// What parts a header from its first row is a rule, and no gap.
	apart := r.Line > before.Line+1 && before != t.header || labelOf(before.At(0)) == onlyTotal ||
		before.isWords() && (t.Whole || len(before.Filled()) == 1)
	for i, cell := range r.Cells {
		forAmount := !isBlank(cell) && t.words.IsAmount(t.words.Read(t.header.At(i)).Key)
		if apart && (t.Whole || forAmount) {
			return true
		}
	}
	return t.vocabularies.Known(r.Cells) > 0
}

func (t *table) title() string {
	if len(t.above) == 0 {
		return ""
	}
	return t.above[len(t.above)-1].text()
}

// continuesIn takes in a table that has more of this one's rows, or more of its columns.
func (t *table) continuesIn(next *table) bool {
	says := continued.MatchString(next.title())
	isTotal := func(r *row) bool { return labelOf(r.Filled()[0]) == onlyTotal }
	if slices.Equal(t.header.Cells, next.header.Cells) {
		if says = says || next.above == nil && !slices.ContainsFunc(t.rows, isTotal); says {
			t.rows = append(t.rows, next.rows...)
		}
		return says
	}
	if !says || t.header.At(0) != next.header.At(0) {
		return false
	}
	width, at := len(t.header.Cells), 0
	t.header.Cells = slices.Concat(t.header.Cells, next.header.Cells[1:])
	for _, r := range next.rows {
		same := slices.IndexFunc(t.rows[at:], func(o *row) bool { return o.At(0) == r.At(0) })
		if at += max(same, 0); same < 0 {
			added := &row{Record: tabular.Record{Line: r.Line, Cells: r.Cells[:1]}}
			t.rows = slices.Insert(t.rows, at, added)
		}
		t.rows[at].Cells = slices.Concat(padded(t.rows[at].Cells, width), r.Cells[1:])
		at++
	}
	return true
}

func padded(cells []string, width int) []string {
	all := make([]string, width)
	copy(all, cells)
	return all
}

// counts says whether a table is part of the plan. The first that lists jobs is, and so is one for
// another budget, which cannot be a summary of it. Any other might be, so that is a question.
func (t *table) counts(all []*table) bool {
	if said := t.answerOf(t.header); said != "" && t.header.Cells != nil {
		return said == preview.Keep
	}
	isKnown := func(o *table) bool { return t.vocabularies.Known(o.header.Cells) > 0 }
	lists := func(o *table) bool {
		return t.answerOf(o.header) != preview.Skip && isKnown(o) &&
			t.vocabularies.MayListJobs(o.header.Cells)
	}
	sameBudget := func(o *table) bool {
		return o.budget() == t.budget() || o.budget() == "" && !t.isHeaded(plankey.Store)
	}
	mightList := !isKnown(t) && !t.header.IsFirst && !t.isHeaded(plankey.Period) &&
		slices.ContainsFunc(t.rows, func(r *row) bool { return !r.isWords() })
	switch {
	case t.tables == nil:
		return lists(t) || !slices.ContainsFunc(all, lists)
	case t.Whole, t.header.At(0)+t.header.At(1) == "FigureValue": // as our CSV has
	case lists(t) && t.budget() != "" && !slices.ContainsFunc(t.tables, sameBudget):
		return true
	case lists(t), mightList && t.tables[0].words.Kind == heading.Jobs:
		var headers []*row
		for _, o := range all {
			headers = append(headers, o.header)
		}
		t.stop(t.header, -1, "Another table starts here.",
			rowsAre("add its rows", preview.Keep, t.header),
			rowsAre("leave it out", preview.Skip, t.header),
			onlyRow("read only this one", t.header, headers))
	}
	return false
}

// budget names the machine and the pool that a table's totals are for, or is "" if it does not say.
func (t *table) budget() string {
	on := t.titleMachine()
	if t.isHeaded(plankey.Store) {
		return plankey.Store + on.id
	}
	for _, title := range slices.Backward(t.header.Cells) {
		m := t.words.Read(title)
		inUnit := func(p card.Pool) bool {
			return heading.SameUnit(p.Unit.Plural, cmp.Or(m.Billed, m.Unit))
		}
		if m.Key == plankey.Total && on.Card != nil && slices.ContainsFunc(on.Pools, inUnit) {
			return fmt.Sprint(on.id, slices.IndexFunc(on.Pools, inUnit))
		}
	}
	return on.id
}
