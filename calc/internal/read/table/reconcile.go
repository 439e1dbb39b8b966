package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// Reconcile sets the priced plan against the table. An error in a field is a question at its cell,
// and so is a printed total that the rows do not come to, and each doubt that the totals leave.
func (s *Reading) Reconcile(priced result.Result) {
	isPriced := s.takeJobs(priced)
	if isPriced {
		s.askOfDifferences(s.differences())
	}
	confirmed := isPriced && s.File.Blocked() == nil && s.isConfirmed()
	for _, q := range s.doubts {
		isRival := func(option preview.Option) bool {
			other, agrees := s.retry(option)
			return s.retries > mostRetries || agrees && other.isConfirmed() && !other.costsAsMuchAs(s)
		}
		isOpen := !confirmed || slices.ContainsFunc(q.Options[1:], isRival)
		// Numbers that are left out stay in sight, though they cannot be a factor.
		if isOpen || slices.ContainsFunc(s.File.Columns, func(c preview.Column) bool {
			return c.Index == q.Column && c.Key == ""
		}) {
			s.add(q, isOpen)
		}
	}
}

// takeJobs gives each row its price, and reports whether all have one.
func (s *Reading) takeJobs(priced result.Result) bool {
	if s.File.Blocked() != nil || s.tables == nil || s.tables[0].words.Kind == heading.Shares {
		return false
	}
	isPriced := len(priced.Errors) == 0 && s.tables[0].words.Kind == heading.Jobs
	for _, t := range s.tables {
		rows := where(t.rows, isCounted)
		for _, problem := range priced.Errors {
			key, at := scenario.SplitKey(problem.Field)
			if i := slices.IndexFunc(rows, func(r *row) bool { return r.planRow == at }); i >= 0 {
				t.refuseRow(rows[i], t.find(key), fmt.Sprintf("Check the %s. %s", key, problem.Message))
			}
		}
		for i := 0; isPriced && i < len(rows); i++ {
			rows[i].job = cmp.Or(priced.Rows[rows[i].planRow].Job, &result.Job{})
			t.checkUnit(rows[i])
		}
	}
	return isPriced
}

// checkUnit sees to a cost that is taken as billed, but headed as another unit than the centre's.
func (t *table) checkUnit(r *row) {
	billed, i := t.billedIn(r), t.find(plankey.Cost, plankey.Total)
	if billed == "" || !r.job.CostBilled || heading.SameUnit(billed, r.job.Unit.Plural) {
		return
	}
	message := fmt.Sprintf("The table's costs are in %s, and are counted as %s.",
		phrase.Quote(billed), r.job.Unit)
	hours := heading.Meaning{Unit: heading.Unit(plankey.Total, billed)}
	kind := kindOf(hours)
	if kind == unit.None.Kind || kind == r.job.Unit.Kind || t.columns[i].chosen {
		t.warn(t.header, "%s", message)
	} else {
		t.stop(t.header, i, message, t.columnIs(i, "in "+hours.Unit, t.columns[i].Key+":"+hours.Unit))
	}
}

// jobs are the rows that count, less those of storage.
func (s *Reading) jobs() (rows []*row) {
	for _, t := range s.tables {
		rows = append(rows, where(t.rows,
			func(r *row) bool { return r.counted && !r.has(plankey.Store) })...)
	}
	return rows
}

func (s *Reading) isConfirmed() bool {
	return !slices.ContainsFunc(s.jobs(), func(r *row) bool { return !r.confirmed })
}

func (s *Reading) costsAsMuchAs(other *Reading) bool {
	return slices.EqualFunc(s.jobs(), other.jobs(), func(a, b *row) bool {
		return a.pool == b.pool && a.job.Charge.Equal(b.job.Charge)
	})
}

// mostRetries bounds the work on a table with many doubts, which then stay questions.
const mostRetries = 60

// retry reads the sheet again under one more answer, and reports whether it then agrees with its
// printed totals.
func (s *Reading) retry(option preview.Option) (other *Reading, agrees bool) {
	if s.retries++; s.retries > mostRetries {
		return nil, false
	}
	other = &Reading{Card: s.Card, CardNamed: s.CardNamed, Answers: s.Answers.With(option.Answers),
		Out: &intake.Reading{}, File: &preview.File{}, vocabularies: s.vocabularies, sheet: s.sheet}
	return other, other.readSheet() == nil && other.takeJobs(s.Price(other.Out)) &&
		other.differences() == nil
}

// askOfDifferences stops at the first printed total that the rows do not come to. One row's slip is
// the authors' own, where others are right and nothing explains it.
func (s *Reading) askOfDifferences(wrong []figure) {
	said := s.Answers[preview.Totals]
	for _, f := range wrong {
		if s.Whole || said == "printed" && !f.row.counted {
			s.warn(f.row, "%s What the rows come to is used.", f)
		}
		if said != "" || s.Whole {
			continue
		}
		cause, mends := f.explain()
		isOther := func(o figure) bool { return o.row != f.row && o.row.counted }
		if f.row.counted && cause == "" && !slices.ContainsFunc(wrong, isOther) &&
			slices.ContainsFunc(f.table.rowTotals(), figure.confirm) {
			s.warn(f.row, "%s Ours is used.", f)
			continue
		}
		cause = cmp.Or(cause, f.plainCause())
		s.stop(f.row, f.column, strings.TrimSpace(f.String()+" "+cause), append(mends, f.ways()...)...)
		return
	}
}

// plainCause is what can be said of a difference that no other reading explains.
func (f figure) plainCause() string {
	switch r := f.row; {
	case r.isByTotal:
		return "It is priced by " + f.table.name(r.total) + "."
	case r.counted:
		return ""
	case r.kind == totalsRow && r.label != onlyTotal && f.sums(f.spans[0])[0].Above(f.value):
		return "It may be a row of its own."
	}
	return "A row or a contingency may be missing, or a row may count that should not."
}

// ways are the answers that settle a difference, whatever its cause.
func (f figure) ways() []preview.Option {
	switch t, r := f.table, f.row; {
	case r.isByTotal:
		return []preview.Option{t.leaveColumn(r.total), t.leaveColumn(f.column)}
	case r.counted:
		return []preview.Option{printedTotals, ourTotals}
	case f.column >= 0 && (r.label != onlyTotal || r.isWorkedOut()):
		return []preview.Option{countRow(r), ourTotals}
	}
	return []preview.Option{ourTotals}
}

// explain gives the likely cause of a difference, and the answer that would mend it.
func (f figure) explain() (cause string, mends []preview.Option) {
	rows := f.spans[0]
	if cause, mends = f.table.billing(f); cause != "" {
		return cause, mends
	}
	for _, option := range f.table.otherReadings(f) {
		other, agrees := f.table.retry(option)
		if agrees && slices.ContainsFunc(other.jobs(), func(r *row) bool { return r.confirmed }) {
			return "They agree if " + option.Label + ".", []preview.Option{option}
		}
	}
	job, kind := rows[0].job, kindOf(f.meaning)
	times := f.value.Quo(cmp.Or(f.sums(rows)[0], one))
	switch {
	case f.mixesUnits(rows):
		cause = "That adds GPU-hours to core-hours, which are two budgets. Check each row's hardware."
	case job.Way != result.ByCost && kind != unit.None.Kind && hoursOf(job, kind) == (hours{}):
		cause = fmt.Sprintf("Ours is in %s, and this card cannot give the table's unit.", job.Unit)
	case f.row.counted && !f.row.isByTotal && !f.table.has(plankey.Runs) && times.IsInt() &&
		times.Above(one) && strings.TrimRight(times.String(), "0") != "1": // A slip moves the point.
		cause = fmt.Sprintf("The row may stand for %s runs.", times)
	}
	return cause, nil
}

// otherReadings lists the answers that might explain a figure, the likeliest first.
func (t *table) otherReadings(f figure) (options []preview.Option) {
	for _, q := range t.doubts {
		options = append(options, q.Options[1:]...)
	}
	for i, c := range t.columns {
		is := func(what, meaning string) { options = append(options, t.columnIs(i, what, meaning)) }
		switch {
		case c.chosen:
		case c.is(plankey.Cores, plankey.GPUs) && t.has(plankey.Nodes):
			is("for each node", c.Key+"/node")
		case c.is(plankey.Time, plankey.TimePerStep) && c.Unit == "":
			is("in minutes", c.Key+":min")
			is("in seconds", c.Key+":s")
			is("in days", c.Key+":d")
		case c.Key == plankey.Runs:
			is("no factor", preview.Ignore)
		case c.is(plankey.Total, plankey.Cost):
			if t.has(plankey.Runs) && c.Key == plankey.Total {
				options = slices.Insert(options, 0, t.columnIs(i, "of one run", plankey.Cost))
			}
			is("in thousands", strings.TrimSpace(c.Key+":k "+c.Unit))
			is("in millions", strings.TrimSpace(c.Key+":M "+c.Unit))
		}
	}
	if f.meaning.Charge && t.Answers[preview.Partition] == "" {
		for _, p := range t.File.Partitions {
			options = append(options, machine{}.options(p.Value)...)
		}
	}
	return options
}

// billing explains the figure of a writer who takes size × time for the charge.
func (t *table) billing(f figure) (cause string, mends []preview.Option) {
	var sum, whole exact.Num
	for _, r := range f.spans[0] {
		asked := cmp.Or(hoursOf(r.job, r.job.Unit.Kind).asked,
			hoursOf(r.job, unit.CoreHours.Kind).asked, r.job.Charge)
		sum, whole = sum.Add(asked), whole.Add(r.withMargin(asked))
		if cause != "" || asked.Equal(r.job.Charge) {
			continue
		}
		switch gpus := t.find(plankey.GPUs); {
		case r.job.Billing.WholeNodes && r.job.Charge.Above(asked):
			cause = "a job pays for whole nodes, however little of them it uses"
		case r.job.GPUName.Kind == unit.GCDCount && asked.Above(r.job.Charge) && gpus >= 0:
			cause = "a job's GPUs are GCDs, and two of them make a GPU-hour"
			mends = append(mends, t.columnIs(gpus, "in pairs of GCDs",
				plankey.GPUs+":"+heading.Modules))
		default:
			cause = "rates and rounding come on top of size × time"
		}
		cause = fmt.Sprintf("On %s %s.", r.job.Partition, cause)
	}
	if !within(f.value, sum, 2) && !within(f.value, whole, 2) {
		return "", nil
	}
	return cause, mends
}
