package plan

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// readSpace reads a row that asks for space in a tier.
func (r *row) readSpace() {
	f := r.form
	r.Tier = f.Words(form.Spec{
		Key: plankey.Store, Label: "Storage tier", Heading: "Tier", Example: "archive", Required: true,
	})
	volume := form.Spec{Key: plankey.Volume, Label: "Volume", Unit: unit.TB, Example: "20 TB",
		Required: true, Positive: true}
	r.readVolume(volume)
	if offered := storagePartitions(r.order.Card); len(offered) > 0 {
		choices := make([]result.Choice, len(offered))
		for i, p := range offered {
			choices[i] = queueChoice(p.ID, p.Label, false)
		}
		spec := form.Spec{Key: plankey.Partition, Label: "Billed as",
			Default: partitionFor(offered, r.Tier).ID, Extra: true}
		r.keptOn = offered[max(f.Choice(spec, choices), 0)]
	}
	r.refuseOtherWays()
	r.readRuns()
	r.checkUnits()
}

func storagePartitions(c *card.Card) (offered []*card.Partition) {
	for i := range c.Partitions {
		if p := &c.Partitions[i]; p.Usual().Allocation == card.Storage {
			offered = append(offered, p)
		}
	}
	return offered
}

// partitionFor is the one that has the tier's word in its name, or else the first.
func partitionFor(offered []*card.Partition, tier string) *card.Partition {
	at := slices.IndexFunc(offered, func(p *card.Partition) bool {
		return slices.Contains(strings.Fields(typed.Normal(p.ID+" "+p.Label)), nameKey(tier))
	})
	return offered[max(at, 0)]
}

func (r *row) countSpace() {
	order := r.order
	job := &result.Job{
		Name: r.Name, Way: result.ForSpace, Asked: order.Asked, Given: r.given,
		Runs: order.Runs, Scale: order.Scale,
	}
	if job.Scale.IsZero() {
		job.Scale = exact.Int(1)
	}
	r.Job = job
	if !job.Runs.IsOne() || !job.Scale.IsOne() {
		r.record.Do("Volume", unit.TB, result.Product, working.Of(job.Asked.Volume, unit.TB),
			working.Of(job.Runs, unit.Runs), working.Of(job.Scale, unit.Word("(scale)")))
	}
	r.Steps = r.record.Steps
	r.Figures = []result.Figure{{Name: "volume", Label: "Space", Value: r.keptVolume(), Unit: unit.TB}}
	r.Unshown = []result.Figure{{Name: "charge", Label: "Charge"}}
}
