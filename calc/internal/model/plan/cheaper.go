package plan

import (
	"fmt"
	"sort"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// An option is a row's job under some tariff.
type option struct {
	charge.Order
	job result.Job
}

// CheaperWays prices a row's job on every partition and priority of its pool that
// can hold it, cheapest first. Intro names a cheaper partition of the same hardware, if there is
// one.
func (p *Planner) CheaperWays(s scenario.Scenario, index int) result.Section {
	entry, problem := p.Card(s)
	if problem != nil {
		return result.Section{}
	}
	section := result.Section{ID: "cheaper", Title: "Cheaper ways"}
	// The row may depend on any other, and the cache makes them cheap.
	e := p.begin(entry, s)
	own := e.rows[index]
	if own.Job == nil || !own.isBilled() {
		return section
	}
	if own.Way == result.ByCost {
		section.Notes = []string{
			"This row is priced by its cost, so it has no job to work from. " +
				"Price it by its time or speed to compare.",
		}
		return section
	}
	options := e.places[index].options(own)
	if len(options) < 2 {
		return section
	}
	table := result.Table{ID: "cheaper", Columns: []result.Column{
		{Title: "Queue"}, {Title: "Charge, " + own.Job.Unit.Plural, Numeric: true},
		{Title: "Difference", Numeric: true}, {Title: "Hardware"},
	}}
	for _, o := range options {
		table.Rows = append(table.Rows, o.line(own, index))
		saving := result.Figure{Value: own.Job.Charge.Sub(o.job.Charge), Unit: o.job.Unit}
		if section.Intro == "" && saving.Value.Sign() > 0 && o.Partition != own.order.Partition &&
			!o.wastesGPUs(own) && o.Tariff.Priority == own.Job.Priority &&
			sameHardware(o.Partition, own.order.Partition) {
			section.Intro = fmt.Sprintf("The same job on %s costs %s less.", o.Partition.ID, saving.Short())
		}
	}
	section.Tables = []result.Table{table}
	section.Notes = []string{
		"Every line assumes the same run time. " +
			"On other hardware the job will run at another speed, so measure it there first.",
		"A cheaper priority usually waits longer, and may be stopped for other jobs.",
	}
	return section
}

func sameHardware(a, b *card.Partition) bool {
	return a == b || (a.Hardware != "" && a.Hardware == b.Hardware)
}

func (m *machine) options(own *row) []option {
	options := []option{{own.order, *own.Job}}
	from := own.order.Tariff
	m.eachListed(func(partition *card.Partition, t *card.Tariff) {
		if t == from || t.Pool != from.Pool ||
			(t.Allocation == card.Storage) != (from.Allocation == card.Storage) {
			return
		}
		order := own.order
		order.Partition, order.Tariff, order.Asked = partition, t, sameJob(own, t)
		if !charge.Sized(t, order.Asked) || (!order.Asked.GPUs.IsZero() && t.GPUName != from.GPUName) {
			return
		}
		if !own.keepsItsSpeed(order) {
			return
		}
		m.rates.apply(&order, own.byPeriod.Num)
		// Chaining is normal for a row by speed, but no reason to offer a queue that needs more of it.
		quote := charge.Price(order)
		if quote.Fits && (!chained(quote.Job) ||
			own.Way == result.BySpeed && !quote.Job.Chained.Above(own.Job.Chained)) {
			options = append(options, option{order, quote.Job})
		}
	})
	sort.SliceStable(options, func(a, b int) bool {
		return options[b].job.Charge.Above(options[a].job.Charge)
	})
	return options
}

func (o option) wastesGPUs(own *row) bool {
	return charge.SizeKey(o.Tariff) == card.GPUs && !charge.HasGPUs(own.order.Tariff)
}

func chained(job result.Job) bool { return !job.MaxHours.IsZero() && job.Hours.Above(job.MaxHours) }

// sameJob is what a row asks for, but in cores where it gave only nodes and the other nodes
// differ in size.
func sameJob(own *row, t *card.Tariff) result.Resources {
	asked, from := own.order.Asked, own.order.Tariff.Node
	if asked.Cores.IsZero() && asked.GPUs.IsZero() && !from.Cores.IsZero() &&
		!t.Node.Cores.IsZero() && !from.Cores.Equal(t.Node.Cores) {
		asked.Cores, asked.Nodes = asked.Nodes.Mul(from.Cores), exact.Num{}
	}
	return asked
}

func (o option) line(own *row, index int) result.TableRow {
	hardware := "the same"
	switch {
	case o.Tariff.Allocation == card.Storage:
		hardware = "other storage"
	case o.wastesGPUs(own):
		hardware = "meant for GPU jobs"
	case !sameHardware(o.Partition, own.order.Partition):
		hardware = "speed may differ"
	}
	if chained(o.job) {
		hardware += "; " + o.job.Chained.Full() + " chained jobs"
	}
	line := result.TableRow{Cells: []result.Cell{
		result.TextCell(queueName(o.Partition, o.Tariff)), result.NumberCell(o.job.Charge),
		result.NumberCell(o.job.Charge.Sub(own.Job.Charge)), result.TextCell(hardware),
	}}
	if o.Tariff == own.order.Tariff {
		line.Strong, line.Cells[2], line.Cells[3].Text = true, result.Cell{}, "as planned"
		if !own.fits {
			line.Cells[3].Text += ", but past a limit"
		}
		return line
	}
	texts := map[string]string{plankey.Partition: o.Partition.ID, plankey.Priority: o.Tariff.Priority}
	if !o.Asked.Cores.Equal(own.order.Asked.Cores) {
		texts[plankey.Cores], texts[plankey.Nodes] = o.Asked.Cores.String(), ""
	}
	line.Edit = editRow("Use", index, texts)
	return line
}
