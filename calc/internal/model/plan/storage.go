package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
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
		e.result.Stores = append(e.result.Stores, e.tiers(m)...)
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

// tiers sums a machine's rows by tier, in the order in which they first name them.
func (e *evaluation) tiers(m *machine) (stores []result.Store) {
	places := map[string]int{}
	for _, i := range m.rows {
		row := e.rows[i]
		if row.Tier == "" {
			continue
		}
		if row.computes() && !e.places[i].outline.hasOutput {
			e.form.Warn(scenario.Key(plankey.Store, i), result.NotCounted,
				"This row has no output to keep. Give its output, or ask for the space in a row of its own.")
			continue
		}
		at, known := places[nameKey(row.Tier)]
		if !known {
			at, places[nameKey(row.Tier)] = len(stores), len(stores)
			stores = append(stores, result.Store{Tier: oneLine(row.Tier), Machine: m.index})
		}
		stores[at].Rows = append(stores[at].Rows, i)
		stores[at].TB = e.add([]exact.Num{stores[at].TB, row.keptTB()})
	}
	return stores
}

// summariseStores gives each tier's figure, over all machines, and what each would bill for.
func (e *evaluation) summariseStores() {
	r := &e.result
	var tiers, billed []result.Figure
	places := map[string]int{}
	for i := range r.Stores {
		store := &r.Stores[i]
		if store.Billed = e.bill(*store); store.Billed != nil {
			billed = append(billed, store.Billed.Asked)
		}
		if store.Tier == "" {
			continue
		}
		at, known := places[nameKey(store.Tier)]
		if !known {
			at, places[nameKey(store.Tier)] = len(tiers), len(tiers)
			label := fmt.Sprintf("Storage (%s)", store.Tier)
			tiers = append(tiers, result.Figure{Name: "stored." + store.Tier, Label: label, Unit: unit.TB})
		}
		tiers[at].Value = e.add([]exact.Num{tiers[at].Value, store.TB})
	}
	r.Summary = slices.Concat(r.Summary, tiers, billed)
	// A link's keys are in lower case, and a program may expect that of these names too.
	for _, figure := range tiers {
		figure.Name = nameKey(figure.Name)
		e.imply(figure)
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
		p, held := cmp.Or(row.keptOn, partitionFor(offered, store.Tier)),
			exact.Int(int64(cmp.Or(months.Count(), 12)))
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
		name := strings.TrimSuffix("asked-storage."+nameKey(store.Tier), ".") + m.suffix
		label := m.labelled(fmt.Sprintf("%s, as billed", phrase.Capital(cmp.Or(store.Tier, "storage"))))
		billed.Asked.Name, billed.Asked.Label, billed.Asked.Value = name, label,
			e.add(charges).UpToDigits(e.digits())
	}
	return billed
}

// A year is 365 days, and a month a twelfth of it.
const hoursInAMonth = 730
