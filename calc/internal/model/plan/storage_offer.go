package plan

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// The name and the time of a new storage row. The time is only a start, as the offer says.
const outputRowName, keptFor = "Output of the runs", "1 year"

// storageOffers prices the runs' output at a centre that bills storage.
func (e *evaluation) storageOffers(m *machine, terabytes exact.Num) []result.Section {
	table := result.Table{ID: "storage" + m.keySuffix, Columns: []result.Column{
		{Title: "Storage"}, {Title: "For a year", Numeric: true}, {Title: "Unit"},
	}}
	m.eachListed(func(p *card.Partition, t *card.Tariff) {
		if t.Allocation == card.Storage {
			table.Rows = append(table.Rows, e.storageOffer(m, p, t, terabytes))
		}
	})
	if len(table.Rows) == 0 {
		return nil
	}
	return []result.Section{{
		ID: table.ID, Group: result.TheRequest, Title: m.labelled("Storage"), Open: true,
		Tables: []result.Table{table},
		Intro: "This centre bills storage. One press adds the runs’ output as a row, " +
			"kept for a year until you change its time.",
	}}
}

// storageOffer prices the output on a storage partition, with a press that adds its row or brings
// that row up to date.
func (e *evaluation) storageOffer(
	m *machine, p *card.Partition, t *card.Tariff, terabytes exact.Num,
) result.TableRow {
	volume := terabytes.Mul(volumePerTB(t))
	// The row's text is a decimal, and must not ask for less than the runs leave.
	if _, err := exact.Parse(volume.String()); err != nil || strings.Contains(volume.String(), "/") ||
		t.VolumeUnit == unit.TiB {
		volume = volume.UpTo(exact.Pow10(-6))
	}
	hours, _ := typed.Hours(keptFor)
	job := m.priceKeeping(p, t, volume, hours)
	line := result.TableRow{Cells: []result.Cell{
		result.TextCell(withLabel(queueName(p, t), p.Label)), result.NumberCell(job.Charge),
		result.TextCell(job.Unit.Plural),
	}}
	text := volume.String() + " " + t.VolumeUnit.Plural
	at := slices.IndexFunc(e.rows, func(r *row) bool {
		return r.order.Tariff == t && r.Job.Name == outputRowName
	})
	switch next := len(e.rows); {
	case at >= 0 && e.rows[at].keptVolume().Equal(volume):
		line.Strong = true
	case at >= 0:
		line.Edit = editRow("Update its row", at, map[string]string{plankey.Volume: text})
		// The output is scaled already.
		if e.rows[at].form.Has(plankey.Scale) {
			line.Edit.Set[scenario.Key(plankey.Scale, at)] = ""
		}
	case next < scenario.MaxRows:
		line.Edit = editRow("Add as a row", next, map[string]string{
			plankey.Name: outputRowName, plankey.Partition: p.ID, plankey.Priority: t.Priority,
			plankey.Volume: text, plankey.Time: keptFor,
			plankey.On: m.rowText(),
		})
	}
	return line
}
