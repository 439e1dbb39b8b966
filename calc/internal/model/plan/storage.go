package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// storage sums the runs' output and the space that is asked for.
// It gives a section for each machine that would bill for keeping the output.
func (e *evaluation) storage(summed bool) (sections []result.Section) {
	if !summed {
		return nil
	}
	e.sumOutput()
	for _, m := range e.machines {
		e.result.Stores = append(e.result.Stores, e.byTier(e.storesOn(m))...)
	}
	asksInTiers := len(e.result.Stores) > 0
	for _, m := range e.machines {
		rows, output := e.outputOf(m.rows)
		if output.IsZero() {
			continue
		}
		e.checkKept(m, output)
		if asksInTiers {
			continue
		}
		sections = append(sections, e.storageOffers(m, output)...)
		if !slices.ContainsFunc(m.rows, func(i int) bool { return !e.rows[i].computes() }) {
			e.result.Stores = append(e.result.Stores, result.Store{Machine: m.index, TB: output, Rows: rows})
		}
	}
	e.summariseStores()
	return sections
}

// keptTB is what a priced row puts in its tier: its volume, or its output.
func (r *row) keptTB() exact.Num {
	switch {
	case !r.isBilled():
		return r.keptVolume()
	case r.computes():
		return r.Job.Storage
	}
	return r.keptVolume().Quo(volumePerTB(r.order.Tariff))
}

// storesOn gives a store for each of a machine's rows that names a tier.
func (e *evaluation) storesOn(m *machine) (stores []result.Store) {
	for _, i := range m.rows {
		switch row := e.rows[i]; {
		case row.Tier == "":
		case row.computes() && !e.outlines[i].hasOutput:
			e.form.Warn(scenario.Key(plankey.Store, i), result.NotCounted,
				"This row has no output to keep. Give its output, or ask for the space in a row of its own.")
		default:
			stores = append(stores, result.Store{
				Tier: document.OneLine(row.Tier), Machine: m.index, TB: row.keptTB(), Rows: []int{i},
			})
		}
	}
	return stores
}

// byTier joins the stores that name one tier, in the order in which they first do.
func (e *evaluation) byTier(stores []result.Store) (tiers []result.Store) {
	places := map[string]int{}
	for _, s := range stores {
		if s.Tier == "" {
			continue
		}
		at, known := places[nameKey(s.Tier)]
		if !known {
			at, places[nameKey(s.Tier)] = len(tiers), len(tiers)
			tiers = append(tiers, result.Store{Tier: s.Tier, Machine: s.Machine})
		}
		tiers[at].Rows = append(tiers[at].Rows, s.Rows...)
		tiers[at].TB = e.add([]exact.Num{tiers[at].TB, s.TB})
	}
	return tiers
}

// summariseStores gives each tier's figure, over all machines, and what each would bill for.
func (e *evaluation) summariseStores() {
	r := &e.result
	for _, s := range e.byTier(r.Stores) {
		figure := result.Figure{
			Name: "stored." + s.Tier, Label: fmt.Sprintf("Storage (%s)", s.Tier), Value: s.TB, Unit: unit.TB,
		}
		r.Summary = append(r.Summary, figure)
		// A link's keys are in lower case, and a program may expect that of these names too.
		figure.Name = nameKey(figure.Name)
		e.addUnshown(figure)
	}
	for i, s := range r.Stores {
		if r.Stores[i].Billed = e.bill(s); r.Stores[i].Billed != nil {
			r.Summary = append(r.Summary, r.Stores[i].Billed.Asked)
		}
	}
}

// bill states a store in the unit that its centre grants, as far as no row pays for it already.
// Space is held for its row's months, output until the plan ends, and either for a year where
// the plan has no months.
func (e *evaluation) bill(store result.Store) *result.BilledStorage {
	m := e.machines[store.Machine]
	offered := storagePartitions(m.card)
	if len(offered) == 0 {
		return nil
	}
	var billed *result.BilledStorage
	var charges []exact.Num
	for _, i := range store.Rows {
		row, months := e.rows[i], e.result.Schedule.Months
		if row.isBilled() && !row.computes() {
			continue
		} else if !row.isBilled() {
			months = e.monthsOf(i)
		}
		p := cmp.Or(row.keptOn, partitionFor(offered, store.Tier))
		held := exact.Int(int64(cmp.Or(months.Count(), 12)))
		t := p.Usual()
		job := m.priceKeeping(p, t, row.keptTB().Mul(volumePerTB(t)), held.Mul(exact.Int(hoursInAMonth)))
		if charges = append(charges, job.Charge); billed == nil {
			billed = &result.BilledStorage{
				Partition: p.ID, Months: held, Asked: result.Figure{Unit: job.Unit},
			}
		} else if !held.Equal(billed.Months) {
			billed.Months = exact.Num{}
		}
		if months.Count() == 0 {
			e.assume("Storage is kept for 12 months, since the plan gives none.")
		}
	}
	if billed != nil {
		billed.Asked.Name = strings.TrimSuffix("asked-storage."+nameKey(store.Tier), ".") + m.suffix
		billed.Asked.Label = m.labelled(phrase.Capital(cmp.Or(store.Tier, "storage")) + ", as billed")
		billed.Asked.Value = e.add(charges).UpToDigits(e.digits())
	}
	return billed
}

// A year is 365 days, and a month a twelfth of it.
const hoursInAMonth = 730

// checkKept warns where the plan bills storage, and less of it than the runs leave.
func (e *evaluation) checkKept(m *machine, terabytes exact.Num) {
	var kept exact.Num
	at := -1
	for _, i := range m.rows {
		r := e.rows[i]
		t := r.order.Tariff
		if !r.isBilled() || r.computes() {
			continue
		}
		if r.Job.Asked.Volume.IsZero() {
			return // a bare cost may keep any amount
		}
		kept = kept.Add(r.keptVolume().Quo(volumePerTB(t)))
		if at < 0 || r.Job.Name == outputRowName {
			at = i
		}
	}
	if at >= 0 && terabytes.Above(kept) {
		e.form.Warn(scenario.Key(plankey.Volume, at), result.Unusual, fmt.Sprintf(
			"The runs leave %s TB, and the plan pays to keep %s TB. "+
				"Raise the volume, unless the rest is not kept.",
			terabytes.Short(), kept.Short()))
	}
}

func (r *row) keptVolume() exact.Num { return r.Job.Asked.Volume.Mul(r.Job.Runs).Mul(r.Job.Scale) }

func volumePerTB(t *card.Tariff) exact.Num {
	if t.VolumeUnit == unit.TiB {
		return exact.Frac(1e12, 1<<40)
	}
	return exact.Int(1)
}

func (m *machine) priceKeeping(
	p *card.Partition, t *card.Tariff, volume, hours exact.Num,
) result.Job {
	order := charge.Order{
		Card: m.card, Partition: p, Tariff: t,
		Asked: result.Resources{Volume: volume}, Hours: hours, Runs: exact.Int(1),
	}
	m.rates.apply(&order, m.usualByPeriod())
	return charge.Price(order).Job
}

const storageFigure = "storage"

func (e *evaluation) rowsWithOutput() (rows []int) {
	for i, outline := range e.outlines {
		if outline.hasOutput {
			rows = append(rows, i)
		}
	}
	return rows
}

// outputOf picks the rows that give their output, and sums it in TB.
func (e *evaluation) outputOf(among []int) (rows []int, terabytes exact.Num) {
	var terms []exact.Num
	for _, i := range among {
		if e.outlines[i].hasOutput {
			rows, terms = append(rows, i), append(terms, e.rows[i].Job.Storage)
		}
	}
	return rows, e.add(terms)
}

func (e *evaluation) sumOutput() {
	rows, total := e.outputOf(e.rowsWithOutput())
	if len(rows) == 0 || !e.form.OK() {
		return
	}
	if len(rows) > 1 {
		sum := result.Step{
			Label: "Output", Op: result.Sum, Role: result.GivesOutput, Value: total, Unit: unit.TB,
		}
		for _, i := range rows {
			sum.Operands = append(sum.Operands, working.Of(e.rows[i].Job.Storage, unit.None))
		}
		e.result.Steps = append(e.result.Steps, sum)
	}
	figure := result.Figure{
		Name: storageFigure, Label: "Output of the runs", Value: total, Unit: unit.TB,
	}
	e.result.Summary = append(e.result.Summary, figure)
}
