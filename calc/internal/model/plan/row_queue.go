package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// readQueue settles the partition and the tariff. Where either is in error the
// default stands in, so that the other fields are still read and shown.
func (r *row) readQueue(partitions []result.Choice, fields scenario.Fields) {
	c, f := r.order.Card, r.form
	partition := &c.Partitions[c.Default]
	spec := form.Spec{
		Key: plankey.Partition, Label: "Partition", Default: partition.ID, Extra: len(partitions) == 1,
	}
	tariff, name := partition.Usual(), strings.TrimSpace(fields.Get(plankey.Partition))
	if p, t, isQueue := c.Queue(name); isQueue && !strings.EqualFold(p.ID, name) {
		// People type the scheduler's name, such as qprod, which then joins the menu.
		partition, tariff = p, t
		f.Choice(spec, append(slices.Clip(partitions), queueChoice(name, queueName(p, t), true)))
	} else if i := f.Choice(spec, partitions); i >= 0 {
		partition, tariff = &c.Partitions[i], c.Partitions[i].Usual()
	}
	if !f.Has(plankey.Partition) && !c.DefaultKnown && len(partitions) > 1 {
		r.assumptions = append(r.assumptions, fmt.Sprintf(
			"The source for %s names no default partition, so a job that names none is priced on %s.",
			c.Name, partition.ID))
	}
	if partition.WithGPUs != "" && r.asksForGPUs(fields) {
		partition, _ = c.Partition(partition.WithGPUs)
		f.Say(plankey.Partition, "with GPUs: "+partition.ID)
		tariff = partition.Usual()
	}
	r.order.Partition, r.order.Tariff = partition, tariff
	if r.order.Tariff.Priority == "" {
		return
	}
	choices := make([]result.Choice, len(partition.Tariffs))
	for i, t := range partition.Tariffs {
		choices[i] = queueChoice(t.Priority, t.PriorityLabel, t.Unlisted)
	}
	listed := len(slices.DeleteFunc(slices.Clone(choices), func(c result.Choice) bool {
		return c.Unlisted
	}))
	spec = form.Spec{
		Key: plankey.Priority, Label: "Priority", Default: r.order.Tariff.Priority, Extra: listed < 2,
	}
	if i := f.Choice(spec, choices); i >= 0 {
		r.order.Tariff = &partition.Tariffs[i]
	}
}

// asksForGPUs looks ahead at the size and the cost, whose errors are reported when they are read.
func (r *row) asksForGPUs(fields scenario.Fields) bool {
	if r.form.Has(plankey.GPUs) {
		gpus, err := typed.ReadValue(fields.Get(plankey.GPUs), r.form.Names)
		if err == nil && !gpus.Value.IsZero() {
			return true
		}
	}
	if r.Way != result.ByCost {
		return false
	}
	cost, _ := typed.ReadCost(fields.Get(plankey.Cost), unit.None, r.form.Names)
	return quantityOf(cost.Of) == card.GPUs
}

func (r *row) route() {
	if routed := charge.Route(r.order); routed.Partition != r.order.Partition {
		r.order = routed
		r.form.Say(plankey.Partition, "routed to "+routed.Partition.ID)
	}
}

func queueChoice(id, label string, unlisted bool) result.Choice {
	return result.Choice{Value: id, Label: withLabel(id, label), Note: label, Unlisted: unlisted}
}

func withLabel(id, label string) string {
	if label == "" {
		return id
	}
	return id + " · " + label
}

func queueName(p *card.Partition, t *card.Tariff) string {
	if t.Priority == "" || t.Priority == p.ID {
		return p.ID
	}
	return p.ID + ", " + t.Priority
}
