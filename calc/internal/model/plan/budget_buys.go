package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// purchases asks the reverse question: the hours that the unused budget buys on each partition.
func (e *evaluation) purchases(section *result.Section) {
	for _, m := range slices.Backward(e.machines) {
		at := slices.IndexFunc(m.rows, func(i int) bool { return e.rows[i].isBilled() })
		if at >= 0 && m.rates.ok && slices.ContainsFunc(m.pools, func(p *pool) bool {
			return p.budgetOK
		}) {
			m.purchases(section, e.rows[m.rows[at]], m.rows[at])
		}
	}
}

// purchases prices an hour as the machine's first row, of this index, would pay for it.
func (m *machine) purchases(section *result.Section, first *row, index int) {
	if !first.form.OK(plankey.Priority, plankey.ByPeriod) {
		return
	}
	title := m.labelled("What the unused budget buys, rounded down")
	table := result.Table{ID: "buys" + m.keySuffix, Title: title, Columns: []result.Column{
		{Title: "Partition"}, {Title: "Budget ÷ price of one"},
		{Title: "Buys", Numeric: true}, {Title: "Unit"},
	}}
	for i := range m.card.Partitions {
		partition := &m.card.Partitions[i]
		t, _ := partition.Tariff(first.order.Tariff.Priority)
		at := slices.IndexFunc(m.pools, func(p *pool) bool { return p.onCard == t.Pool && p.budgetOK })
		if at < 0 || (m.partitions[i].Unlisted && partition != first.order.Partition) {
			continue
		}
		left := m.pools[at].budget.Sub(m.pools[at].used.Num).Max(exact.Num{})
		price, u := m.hourPrice(charge.Order{Card: m.card, Partition: partition, Tariff: t},
			first.byPeriod.Num)
		bought := howMany(left, price)
		if bought.IsNumber {
			bought.Figure = "buys." + partition.ID + m.suffix
		}
		division := result.Step{
			Op: result.Quotient, Operands: []result.Operand{{Value: left}, {Value: price}},
		}
		table.Rows = append(table.Rows, result.TableRow{Cells: []result.Cell{
			result.TextCell(queueName(partition, t)), result.TextCell(division.Expression()), bought,
			result.TextCell(u.Plural),
		}})
		if bought.IsNumber {
			label := fmt.Sprintf("The budget buys, on %s", partition.ID)
			section.Tabled = append(section.Tabled,
				result.Figure{Name: bought.Figure, Label: label, Value: bought.Value, Unit: u})
		}
	}
	if len(table.Rows) > 0 {
		section.Tables = append([]result.Table{table}, section.Tables...)
		section.Notes = append(section.Notes, purchaseTerms(first, index+1)...)
	}
}

// purchaseTerms says what the first row lends to the prices of an hour.
func purchaseTerms(first *row, number int) (notes []string) {
	if priority := first.order.Tariff.Priority; priority != "" {
		notes = append(notes,
			fmt.Sprintf("What the budget buys is at row %d’s priority, %s, wherever a partition has it.",
				number, priority))
	}
	for _, k := range first.Coefficients {
		if k.ByPeriod {
			notes = append(notes, fmt.Sprintf("What the budget buys is at row %d’s %s, %s.",
				number, strings.ToLower(k.Label), k.Value.Full()))
		}
	}
	return notes
}

// hourPrice is the price of a node-hour, or of a core-hour where the card
// charges by core. That is a whole node's price over its cores, since one core
// alone may be rounded up to a slice, or down to nothing.
func (m *machine) hourPrice(order charge.Order, byPeriod exact.Num) (price exact.Num, u unit.Unit) {
	one, t := exact.Int(1), order.Tariff
	order.Hours, order.Runs = one, one
	m.rates.apply(&order, byPeriod)
	byCore := t.Charge[0][0].Of == card.Cores
	units := one
	order.Asked = result.Resources{Nodes: one}
	switch {
	case t.Allocation == card.Storage:
		// Far above any free allowance, the price of one more.
		order.Asked = result.Resources{Volume: exact.Int(1e12)}
		base := charge.Price(order).Hourly
		order.Asked.Volume = order.Asked.Volume.Add(one)
		return charge.Price(order).Hourly.Sub(base), t.VolumeUnit.For(unit.Hours)
	case byCore && !t.Node.Cores.IsZero():
		units, u = t.Node.Cores, unit.CoreHours
	case byCore:
		order.Asked, u = result.Resources{Cores: one}, unit.CoreHours
	case !charge.Sized(t, order.Asked) && charge.HasGPUs(t):
		order.Asked, u = result.Resources{GPUs: one}, t.GPUName.For(unit.Hours)
	default:
		u = unit.NodeHours
	}
	return charge.Price(order).Hourly.Quo(units), u
}
