package plan

import (
	"fmt"
	"slices"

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
	set   string
	weak  bool
	basis int
}

func (e *evaluation) tabulateScaling(section *result.Section, all evidence) {
	weak, basis := all.weak, all.basis
	base, sizes := all.runs[0], phrase.Capital(all.of.Plural)
	title, speedUpTitle, measureTitle, costTitle := "Strong scaling", "Speed-up", "Time", "One run"
	if weak {
		title, speedUpTitle = "Weak scaling", "Scaled speed-up"
	}
	if base.isSpeed() {
		measureTitle, costTitle = "Speed, "+base.speed.Unit.Plural, "Per "+typed.Each(base.speed.WorkUnit)
	}
	note := "No row is chosen, so the runs are not priced."
	if basis >= 0 {
		order := e.rows[basis].order
		costTitle += ", " + order.Card.Pools[order.Tariff.Pool].Unit.Plural
		note = fmt.Sprintf("Runs are priced on %s.", queueName(order.Partition, order.Tariff))
		if all.of == unit.Nodes {
			note = fmt.Sprintf("Runs are priced as whole nodes of %s.",
				queueName(order.Partition, order.Tariff))
		}
	}
	table := result.Table{ID: section.ID, Title: title}
	table.Columns = result.Headings(0, sizes, measureTitle, speedUpTitle, "Ideal",
		"Efficiency, %", costTitle)
	measured, ideal := result.Series{Name: "Measured"}, result.Series{Name: "Ideal", Reference: true}
	facts := result.Scaling{
		Key: timingsKey + all.set, Row: basis, Weak: weak,
		Of: all.of, SpeedUnit: base.speed.Unit, Requested: e.requestedSize(all),
	}
	if shown := base.speed.Shown; base.isSpeed() && shown.Value.Equal(base.speed.Value) {
		facts.SpeedUnit = shown.Unit // as typed: SYPD
	}
	for _, t := range all.runs {
		growth, speedUp := t.size.Quo(base.size), t.pace().Quo(base.pace())
		if weak && !t.countsTheProblem() {
			speedUp = speedUp.Mul(growth)
		}
		efficiency := speedUp.Quo(growth).Mul(exact.Int(100))
		facts.Points = append(facts.Points,
			result.Measurement{
				Size: t.size, Hours: t.hours, Speed: t.speed.Value, SpeedUp: speedUp, Efficiency: efficiency,
			})
		line := result.TableRow{Cells: []result.Cell{
			result.NumberCell(t.size), result.TextCell(typed.Duration(t.hours)), result.NumberCell(speedUp),
			result.NumberCell(growth), result.NumberCell(efficiency), result.TextCell("–"),
		}}
		if t.isSpeed() {
			line.Cells[1] = result.NumberCell(t.speed.Value)
		}
		if cost, priced := e.priceTiming(t, all.of, basis); priced {
			line.Cells[5] = result.NumberCell(cost)
			e.offerTiming(&line, t, all)
		}
		table.Rows = append(table.Rows, line)
		measured.Points = append(measured.Points, result.Point{X: t.size, Y: speedUp})
		ideal.Points = append(ideal.Points, result.Point{X: t.size, Y: growth})
	}
	if slices.ContainsFunc(table.Rows, func(line result.TableRow) bool {
		return len(line.Cells) > len(table.Columns)
	}) {
		heading := fmt.Sprintf("Row %d would cost", basis+1)
		table.Columns = append(table.Columns, result.Column{Title: heading, Numeric: true})
		for i := range table.Rows {
			table.Rows[i].Cells = append(table.Rows[i].Cells, result.TextCell("–"))[:len(table.Columns)]
		}
	}
	section.Notes = []string{scalingFormulas(base, all.of, weak), note}
	section.Tables = []result.Table{table}
	facts.Chart = result.Chart{ID: section.ID, Title: title, XLabel: sizes,
		YLabel: speedUpTitle + " (×)", Series: []result.Series{measured, ideal}}
	section.Charts, e.result.Scalings = []result.Chart{facts.Chart}, append(e.result.Scalings, facts)
}

// requestedSize is that of the row that the link chooses for the evidence, or else of the dearest
// on its partition.
func (e *evaluation) requestedSize(all evidence) exact.Num {
	of, basis := all.of, all.basis
	if basis < 0 || e.rows[basis].Job == nil {
		return exact.Num{}
	}
	chosen, given := e.rows[basis], e.form.Has(timingsRowKey+all.set)
	for _, r := range e.rows {
		if !given && r.Job != nil && r.order.Partition == chosen.order.Partition &&
			r.Job.Charge.Above(chosen.Job.Charge) {
			chosen = r
		}
	}
	return askedFor(chosen.order, quantityOf(of))
}

// priceTiming gives the charge for a measured run, or for a unit of work at a measured speed.
func (e *evaluation) priceTiming(t timing, of unit.Unit, basis int) (cost exact.Num, priced bool) {
	if basis < 0 || !e.places[basis].rates.ok ||
		!e.rows[basis].form.OK(plankey.Partition, plankey.Priority, plankey.ByPeriod) {
		return cost, false
	}
	order := e.rows[basis].order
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
