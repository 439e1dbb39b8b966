package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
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
			r := rows[i]
			r.job = cmp.Or(priced.Rows[r.planRow].Job, &result.Job{})
			billed := t.billedIn(r)
			if r.job.Way == result.ByCost && billed != "" && !t.words.IsCostUnit(r.fields[plankey.Unit]) &&
				!heading.SameUnit(billed, r.job.Unit.Plural) {
				t.warn(t.header, "The table's costs are in %s, and are counted as %s.",
					typed.Quote(billed), r.job.Unit)
			}
		}
	}
	return isPriced
}

func (s *Reading) countedRows() (rows []*row) {
	for _, t := range s.tables {
		rows = append(rows, where(t.rows, isCounted)...)
	}
	return rows
}

func (s *Reading) isConfirmed() bool {
	return !slices.ContainsFunc(s.countedRows(), func(r *row) bool {
		return !r.confirmed && !r.has(plankey.Store)
	})
}

func (s *Reading) costsAsMuchAs(other *Reading) bool {
	return slices.EqualFunc(s.countedRows(), other.countedRows(), func(a, b *row) bool {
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
		switch {
		case said == "printed" && !f.row.counted:
			s.warn(f.row, "%s The rows' own totals are used.", f)
		case s.Whole:
			s.warn(f.row, "%s Ours is used.", f)
		}
		if said != "" || s.Whole {
			continue
		}
		cause, mends := f.explain()
		others := slices.ContainsFunc(wrong, func(o figure) bool { return o.row != f.row && o.row.counted })
		someRight := slices.ContainsFunc(f.table.rowTotals(), figure.confirm)
		switch t := f.table; {
		case f.row.counted && cause == "" && !others && someRight:
			s.warn(f.row, "%s Ours is used.", f)
			f.row.confirmed = true
			continue
		case f.row.counted:
			if cause == "" && f.meaning.Weak {
				mends = append(mends, t.leaveColumn(f.column))
			}
			mends = append(mends, printedTotals)
		case f.column >= 0 && (f.row.label != onlyTotal || f.row.isWorkedOut() || t.isLump(f.row)):
			mends = append(mends, countRow(f.row))
			fallthrough
		default:
			cause = cmp.Or(cause, "A row or a contingency may be missing, or a row be counted that should not.")
		}
		s.stop(f.row, f.column, strings.TrimSpace(f.String()+" "+cause), append(mends, ourTotals)...)
		return
	}
}

// explain gives the likely cause of a difference, and the answer that would mend it.
func (f figure) explain() (cause string, mends []preview.Option) {
	rows := f.spans[0]
	if cause, mends = f.table.billing(f); cause != "" {
		return cause, mends
	}
	for _, option := range f.table.otherReadings(f) {
		other, agrees := f.table.retry(option)
		if agrees && slices.ContainsFunc(other.countedRows(), func(r *row) bool { return r.confirmed }) {
			return "They agree if " + option.Label + ".", []preview.Option{option}
		}
	}
	job := rows[0].job
	isUnknown := func(h hours) bool { return h.of.Kind == kindOf(f.meaning) && h.asked.Add(h.held).IsZero() }
	switch {
	case f.mixesUnits(rows):
		cause = "That adds GPU-hours to core-hours, which are two budgets. Check each row's hardware."
	case job.Way != result.ByCost && slices.ContainsFunc(hardwareHours(job), isUnknown):
		cause = fmt.Sprintf("Ours is in %s, and this card cannot give the table's unit.", job.Unit)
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
	if f.meaning.Charge && t.File.Partitions != nil && t.Answers[preview.Partition] == "" {
		m := machine{Card: t.Card}
		options = append(options, m.options(m.partitions(func(*card.Tariff) bool { return true })...)...)
	}
	return options
}

// billing explains the figure of a writer who takes size × time for the charge.
func (t *table) billing(f figure) (cause string, mends []preview.Option) {
	var sum, whole exact.Num
	for _, r := range f.spans[0] {
		all, asked := hardwareHours(r.job), r.job.Charge
		if i := slices.IndexFunc(all, func(h hours) bool { return h.of.Kind == r.job.Unit.Kind }); i >= 0 {
			asked = cmp.Or(all[i].asked, asked)
		}
		sum, whole = sum.Add(asked), whole.Add(r.withMargin(asked))
		switch gpus := t.find(plankey.GPUs); {
		case cause != "" || asked.Equal(r.job.Charge):
		case r.job.Billing.WholeNodes && r.job.Charge.Above(asked):
			cause = "On " + r.job.Partition + " a job pays for whole nodes, however little of them it uses."
		case r.job.GPUName.Kind == unit.GCDCount && asked.Above(r.job.Charge) && gpus >= 0:
			cause = "On " + r.job.Partition + " a job's GPUs are GCDs, and two of them make a GPU-hour."
			mends = append(mends, t.columnIs(gpus, "in GPUs of two GCDs", plankey.GPUs+":"+heading.Modules))
		default:
			cause = "The table has size × time, and the rates and rounding of " + r.job.Partition + " come on top."
		}
	}
	if !within(f.value, sum, 2) && !within(f.value, whole, 2) {
		return "", nil
	}
	return cause, mends
}
