package plan

import (
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// pace is how much of its own work the whole of a measured run does in an hour.
func (t timing) pace() exact.Num {
	switch {
	case !t.isSpeed():
		return exact.Int(1).Quo(t.hours)
	case t.speed.Of != unit.None:
		return t.speed.PerHour().Mul(t.size)
	}
	return t.speed.PerHour()
}

// countsTheProblem tells a throughput, such as images a second, from a speed through a problem of
// any size, such as ns a day.
func (t timing) countsTheProblem() bool {
	work := t.speed.WorkUnit
	return t.isSpeed() && work.Kind != unit.Time && !typed.Same(work, unit.Steps)
}

func scalingFormulas(first timing, of unit.Unit, weak bool) string {
	ratio := "the first time ÷ this time"
	if first.isSpeed() && (!first.speed.TimePerWork || first.speed.Of != unit.None) {
		ratio = "the whole job’s speed ÷ the first"
	}
	switch {
	case !weak:
		return fmt.Sprintf("Speed-up = %s. Efficiency = speed-up ÷ the growth in %s.", ratio, of)
	case first.countsTheProblem():
		return fmt.Sprintf("Scaled speed-up = %s. Efficiency = scaled speed-up ÷ the growth in %s.",
			ratio, of)
	}
	return fmt.Sprintf("Efficiency = %s. Scaled speed-up = efficiency × the growth in %s.", ratio, of)
}

// An evidence is a set of measurements, with the ending of its keys and the index of the row
// that it is priced as, or −1.
type evidence struct {
	timings
	set      string
	weak     bool
	pricedAs int
}

// speedUps sets each measured run against the first.
func (e *evaluation) speedUps(all evidence, id string) result.Scaling {
	base := all.runs[0]
	s := result.Scaling{
		Key: timingsKey + all.set, Row: all.pricedAs, Weak: all.weak,
		Of: all.of, SpeedUnit: base.speed.Unit, Requested: e.requestedSize(all),
	}
	if shown := base.speed.Shown; base.isSpeed() && shown.Value.Equal(base.speed.Value) {
		s.SpeedUnit = shown.Unit // as typed: SYPD
	}
	measured, ideal := result.Series{Name: "Measured"}, result.Series{Name: "Ideal", Reference: true}
	for _, t := range all.runs {
		growth, speedUp := t.size.Quo(base.size), t.pace().Quo(base.pace())
		if all.weak && !t.countsTheProblem() {
			speedUp = speedUp.Mul(growth)
		}
		s.Points = append(s.Points, result.Measurement{
			Size: t.size, Hours: t.hours, Speed: t.speed.Value,
			SpeedUp: speedUp, Ideal: growth, Efficiency: speedUp.Quo(growth).Mul(exact.Int(100)),
		})
		measured.Points = append(measured.Points, result.Point{X: t.size, Y: speedUp})
		ideal.Points = append(ideal.Points, result.Point{X: t.size, Y: growth})
	}
	title, speedUp := s.Titles()
	s.Chart = result.Chart{ID: id, Title: title, XLabel: phrase.Capital(all.of.Plural),
		YLabel: speedUp + " (×)", Series: []result.Series{measured, ideal}}
	return s
}

// scalingTable adds what each measured run costs and, where it could go into its row, what that
// would.
func (e *evaluation) scalingTable(all evidence, s result.Scaling) result.Table {
	base, measure, cost := all.runs[0], "Time", "One run"
	if base.isSpeed() {
		measure, cost = "Speed, "+base.speed.Unit.Plural, "Per "+typed.Each(base.speed.WorkUnit)
	}
	if all.pricedAs >= 0 {
		cost += ", " + e.rows[all.pricedAs].billedUnit().Plural
	}
	title, speedUp := s.Titles()
	table := result.Table{ID: s.Chart.ID, Title: title, Columns: result.Headings(0,
		s.Chart.XLabel, measure, speedUp, "Ideal", "Efficiency, %", cost)}
	for i, m := range s.Points {
		t := all.runs[i]
		line := result.Line("", m.Speed, m.SpeedUp, m.Ideal, m.Efficiency)
		if line.Cells[0] = result.NumberCell(m.Size); !t.isSpeed() {
			line.Cells[1] = result.TextCell(typed.Duration(m.Hours))
		}
		if cost, priced := e.priceTiming(t, all.of, all.pricedAs); priced {
			line.Cells = append(line.Cells, result.NumberCell(cost))
			e.offerTiming(&line, t, all)
		}
		if len(line.Cells) > len(table.Columns) {
			heading := fmt.Sprintf("Row %d would cost", all.pricedAs+1)
			table.Columns = append(table.Columns, result.Column{Title: heading, Numeric: true})
		}
		table.Rows = append(table.Rows, line)
	}
	for i := range table.Rows {
		for line := &table.Rows[i]; len(line.Cells) < len(table.Columns); {
			line.Cells = append(line.Cells, result.TextCell("–"))
		}
	}
	return table
}

func (e *evaluation) pricingNote(all evidence) string {
	if all.pricedAs < 0 {
		return "No row is chosen, so the runs are not priced."
	}
	order, note := e.rows[all.pricedAs].order, "Runs are priced on %s."
	if all.of == unit.Nodes {
		note = "Runs are priced as whole nodes of %s."
	}
	return fmt.Sprintf(note, queueName(order.Partition, order.Tariff))
}

// requestedSize is that of the row that the link chooses for the evidence, or else of the dearest
// on its partition.
func (e *evaluation) requestedSize(all evidence) exact.Num {
	of, pricedAs := all.of, all.pricedAs
	if pricedAs < 0 || e.rows[pricedAs].Job == nil {
		return exact.Num{}
	}
	chosen, given := e.rows[pricedAs], e.form.Has(timingsRowKey+all.set)
	for _, r := range e.rows {
		if !given && r.Job != nil && r.order.Partition == chosen.order.Partition &&
			r.Job.Charge.Above(chosen.Job.Charge) {
			chosen = r
		}
	}
	return askedFor(chosen.order, quantityOf(of))
}

// priceTiming gives the charge for a measured run, or for a unit of work at a measured speed.
func (e *evaluation) priceTiming(
	t timing, of unit.Unit, pricedAs int,
) (cost exact.Num, priced bool) {
	if pricedAs < 0 || !e.places[pricedAs].rates.ok ||
		!e.rows[pricedAs].form.OK(plankey.Partition, plankey.Priority, plankey.ByPeriod) {
		return cost, false
	}
	order := e.rows[pricedAs].order
	order.Steps, order.Runs, order.Scale, order.Hours = exact.Num{}, exact.Int(1), exact.Num{}, t.hours
	switch quantityOf(of) {
	case card.Cores:
		order.Asked = result.Resources{Cores: t.size}
	case card.GPUs:
		order.Asked = result.Resources{GPUs: t.size}
	default:
		order.Asked = result.Resources{Nodes: t.size}
	}
	if !charge.Sized(order.Tariff, order.Asked) {
		return cost, false
	}
	if !t.isSpeed() {
		return charge.Price(order).Job.PerRun, true
	}
	// A unit of work is no job, so no minimum or rounding applies.
	return charge.PerHour(order).Quo(t.pace()), true
}
