package plan

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/result"
)

const (
	scheduleKey = "schedule"
	mostMonths  = 240
)

// A periodKind is a length of period that months are summed into.
type periodKind struct {
	result.Choice
	months int
	name   string // with a verb for its number
}

func periodKinds() []periodKind {
	return []periodKind{
		{result.Choice{Value: "month", Label: "Month"}, 1, "M%d"},
		{result.Choice{Value: "quarter", Label: "Quarter"}, 3, "Q%d"},
		{result.Choice{Value: "half", Label: "Half-year"}, 6, "H%d"},
		{result.Choice{Value: "year", Label: "Year"}, 12, "Year %d"},
	}
}

// readSchedule lays out the periods, up to the last month that a row names.
func (e *evaluation) readSchedule() result.Section {
	kinds, choices := periodKinds(), []result.Choice(nil)
	for _, kind := range kinds {
		choices = append(choices, kind.Choice)
	}
	kind := kinds[max(e.form.Choice(form.Spec{Key: scheduleKey, Label: "Sum by", Default: "quarter"},
		choices), 0)]
	section := result.Section{
		ID: "schedule", Group: result.TheRequest, Title: "Schedule by month",
		Fields: e.form.Fields(scheduleKey), RowKeys: []string{plankey.Months},
		Intro: "Give rows their months, such as 1-6. " +
			"Each charge is spread evenly, and a row with none spans them all.",
	}
	end := 0
	for _, row := range e.rows {
		end = max(end, row.Months.Last)
	}
	if end == 0 {
		return section
	}
	schedule := &e.result.Schedule
	schedule.Months, schedule.Step = result.Months{First: 1, Last: end}, kind.months
	section.Open = true
	for first := 1; first <= end; first += kind.months {
		schedule.Periods = append(schedule.Periods, result.Period{
			Name:   fmt.Sprintf(kind.name, len(schedule.Periods)+1),
			Months: result.Months{First: first, Last: min(first+kind.months-1, end)},
			Use:    make([]exact.Num, len(e.pools)),
		})
	}
	return section
}

// monthsOf are a row's own, or else all of the plan's.
func (e *evaluation) monthsOf(i int) result.Months {
	return cmp.Or(e.rows[i].Months, e.result.Schedule.Months)
}

// spread shares each row's charge among the periods.
func (e *evaluation) spread(section *result.Section) {
	schedule := &e.result.Schedule
	if len(schedule.Periods) == 0 {
		return
	}
	table := result.Table{ID: "schedule", Title: "Use by period, before contingency",
		Columns: result.Headings(2, "Period", "Months")}
	for _, period := range schedule.Periods {
		table.Rows = append(table.Rows, result.TableRow{Cells: []result.Cell{
			result.TextCell(period.Name), result.TextCell(period.Months.String()),
		}})
	}
	for index, p := range e.pools {
		table.Columns = append(table.Columns, result.Column{
			Title: p.Labelled(p.Unit.Plural), Numeric: true,
		})
		monthly := e.byMonth(p)
		for k, period := range schedule.Periods {
			period.Use[index] = e.add(monthly[period.Months.First-1 : period.Months.Last])
			figure := p.Figure("scheduled."+strconv.Itoa(k+1), period.Name, period.Use[index])
			table.Rows[k].Cells = append(table.Rows[k].Cells, result.FigureCell(figure))
			e.addUnshown(figure)
		}
	}
	schedule.Gantt = e.gantt()
	section.Tables, section.Gantt = []result.Table{table}, &schedule.Gantt
}

// byMonth is a pool's use in each month. It notes only where the rate of use changes, so that
// the work does not grow with the rows times the months.
func (e *evaluation) byMonth(p *pool) []exact.Num {
	changes := make([][]exact.Num, e.result.Schedule.Months.Last+1)
	for _, i := range p.Rows {
		months := e.monthsOf(i)
		each := e.rows[i].Job.Charge.Quo(exact.Int(int64(months.Count())))
		changes[months.First-1] = append(changes[months.First-1], each)
		changes[months.Last] = append(changes[months.Last], each.Neg())
	}
	monthly, rate := make([]exact.Num, len(changes)-1), exact.Num{}
	for month := range monthly {
		rate = e.add(append(changes[month], rate))
		monthly[month] = rate
	}
	return monthly
}

// gantt has a bar for each row that is billed: first those of no group, then each group's.
func (e *evaluation) gantt() result.Gantt {
	groups := e.result.Groups
	bars, spans := make([][]result.Span, 1+len(groups)), make([]result.Months, 1+len(groups))
	for i, row := range e.rows {
		if at, months := 1+e.places[i].group, e.monthsOf(i); row.isBilled() {
			bars[at] = append(bars[at], months.Named(rowName(row.Job, i)))
			spans[at] = spans[at].With(months)
		}
	}
	gantt := result.NewGantt("Schedule", e.result.Schedule.Periods)
	for at, rows := range bars {
		if at > 0 && len(rows) > 0 {
			gantt.AddGroup(groups[at-1].Name, spans[at])
		}
		gantt.Bars = append(gantt.Bars, rows...)
	}
	return gantt
}
