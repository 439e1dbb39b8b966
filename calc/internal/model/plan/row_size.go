package plan

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// readSize reads the sizes that matter under the tariff, and any other that has text. Beside a cost
// they only describe the job.
func (r *row) readSize() {
	t, f, asked := r.order.Tariff, r.form, &r.order.Asked
	optional := r.Way == result.ByCost
	if t.Allocation == card.Storage {
		r.readBilledVolume(optional)
		return
	}
	r.showUncounted(plankey.Volume, "Volume")
	if f.Has(plankey.Volume) && f.Has(plankey.Store) {
		f.Fail(plankey.Volume, result.TwoWays, "A row asks for computing or for space, and this "+
			"one has both. Give the space a row of its own, or write it as the output of one run.")
	}
	main, whole := charge.SizeKey(t), t.Allocation == card.WholeNodes
	asked.Nodes = r.count(form.Spec{Key: plankey.Nodes, Label: "Nodes", Unit: unit.Nodes,
		Positive: true, Extra: optional || !whole}).Num
	asked.Cores = r.count(form.Spec{
		Key: plankey.Cores, Label: "Total cores", Heading: "Cores", Unit: unit.Cores, Positive: true,
		Extra: optional || whole || (main != card.Cores && !t.Charges(card.Cores)),
	}).Num
	mayHaveGPUs := charge.HasGPUs(t) || r.order.Partition.WithGPUs != ""
	if mayHaveGPUs || f.Has(plankey.GPUs) {
		r.readGPUs(optional || !mayHaveGPUs)
	}
	counts := t.Charges(card.Memory) || !t.MemoryPerCore.IsZero()
	if counts || !t.Node.Memory.IsZero() || !t.Slice.Memory.IsZero() || f.Has(plankey.Memory) {
		spec := form.Spec{Key: plankey.Memory, Label: "Memory", Unit: unit.GiB, Hint: "optional",
			Extra: optional || whole || !counts}
		memory := f.Size(spec)
		asked.Memory, r.given.Memory = memory.Num, r.recordAmount(spec, memory)
	}
	if t.Charges(card.Disk) || f.Has(plankey.Disk) {
		spec := form.Spec{Key: plankey.Disk, Label: "Local disk", Unit: unit.GiB, Extra: true}
		disk := f.Size(spec)
		asked.Disk = disk.Num
		r.recordAmount(spec, disk)
	}
	if !optional && f.OK(plankey.Partition, plankey.Nodes, plankey.Cores, plankey.GPUs) &&
		!charge.Sized(t, *asked) {
		noun := string(main)
		if main == card.GPUs {
			noun = t.GPUName.Plural
		}
		f.Fail(string(main), result.Missing,
			fmt.Sprintf("Say how many %s one job takes, such as 2.", noun))
	}
}

func (r *row) readVolume(spec form.Spec) {
	size := r.form.Size(spec)
	r.volume, r.order.Asked.Volume = size.Quantity, size.Num
	r.given.Volume = r.recordAmount(spec, size)
}

func (r *row) readBilledVolume(optional bool) {
	u := r.order.Tariff.VolumeUnit
	spec := form.Spec{Key: plankey.Volume, Label: "Volume", Unit: u, Example: "2T",
		Required: !optional, Positive: true, Extra: optional}
	r.readVolume(spec)
	r.showUncounted(plankey.Nodes, "Nodes")
	r.showUncounted(plankey.Cores, "Cores")
	r.showUncounted(plankey.GPUs, "GPUs")
	r.showUncounted(plankey.Memory, "Memory")
	r.showUncounted(plankey.Disk, "Disk")
}

// showUncounted keeps in sight a size that the row had on another kind of partition.
func (r *row) showUncounted(key, label string) {
	if !r.form.Has(key) {
		return
	}
	r.form.Words(form.Spec{Key: key, Label: label})
	r.form.Warn(key, result.NotCounted,
		fmt.Sprintf("%s does not charge for this, so it is not counted. "+
			"Clear it, or choose another partition.", r.order.Partition.ID))
}

func (r *row) readGPUs(extra bool) {
	t := r.order.Tariff
	spec := form.Spec{Key: plankey.GPUs, Label: "Total " + t.GPUName.Plural,
		Heading: phrase.Capital(t.GPUName.Plural), Unit: t.GPUName, Extra: extra}
	if len(t.GPUTypes) == 0 {
		r.order.Asked.GPUs = r.count(spec).Num
		return
	}
	gpus := r.form.Amount(spec)
	r.recordAmount(spec, gpus)
	if !gpus.IsInt() && !t.SplitsInto(gpus.Num) {
		var parts []string
		for _, part := range t.GPUTypes {
			parts = append(parts, part.Share.String())
		}
		r.form.Fail(plankey.GPUs, result.OutOfRange,
			fmt.Sprintf("Write a whole number, or for parts of one, a multiple of %s.",
				phrase.OneOf(parts)))
	}
	r.order.Asked.GPUs = gpus.Num
}

// quantityOf is the card's name for some hardware.
func quantityOf(hardware unit.Unit) card.Quantity {
	switch hardware.Kind {
	case unit.NodeCount:
		return card.Nodes
	case unit.CoreCount:
		return card.Cores
	case unit.GPUCount, unit.GCDCount:
		return card.GPUs
	}
	return ""
}

// askedFor is how many nodes, cores or GPUs a job asks for, directly or as whole nodes or parts of
// one. Zero is not known.
func askedFor(order charge.Order, of card.Quantity) exact.Num {
	asked, node := order.Asked, order.Tariff.Node
	switch {
	case of == card.Cores && asked.Cores.IsZero() && asked.GPUs.IsZero():
		return asked.Nodes.Mul(node.Cores)
	case of == card.Cores:
		return asked.Cores
	case of == card.GPUs && asked.GPUs.IsZero() &&
		(asked.Cores.IsZero() || order.Tariff.Allocation == card.WholeNodes):
		return asked.Nodes.Mul(node.GPUs)
	case of == card.GPUs:
		return asked.GPUs
	case !asked.Nodes.IsZero():
		return asked.Nodes
	case !asked.GPUs.IsZero() && !node.GPUs.IsZero():
		return asked.GPUs.Quo(node.GPUs)
	case !node.Cores.IsZero():
		return asked.Cores.Quo(node.Cores)
	}
	return exact.Num{}
}

// checkGPU asks what a GPU is where the card counts GCDs, and refuses GCDs where it does not.
func (r *row) checkGPU(key string, of unit.Unit, spellings string) {
	f, id, countsGCDs := r.form, r.order.Partition.ID, r.order.Tariff.GPUName == unit.GCDs
	switch {
	case of == unit.GPUs && countsGCDs:
		var answers []result.Answer
		if gcd, found := withoutGPU(f.Text(key), unit.GCDs); found {
			module, _ := withoutGPU(f.Text(key), unit.Modules)
			answers = []result.Answer{
				{Label: "one GCD", Text: gcd}, {Label: "a module of two GCDs", Text: module},
			}
		}
		f.Ask(key, "What is one GPU here?", answers)
		f.Fail(key, result.TwoReadings,
			fmt.Sprintf("On %s a GPU may mean a whole module or one GCD. Write %s.", id, spellings))
	case of == unit.GCDs && !countsGCDs && charge.HasGPUs(r.order.Tariff):
		f.Fail(key, result.UnitsDisagree, fmt.Sprintf("%s has no GCDs. Write %s in their place.",
			id, r.order.Tariff.GPUName))
	}
}

// gcdsIn is how many of the card's accelerators some hardware is: 2 for a module of GCDs, or 1.
func (r *row) gcdsIn(of unit.Unit) exact.Num {
	if of == unit.Modules && r.order.Tariff.GPUName == unit.GCDs {
		return exact.Int(2)
	}
	return exact.Int(1)
}

// withoutGPU rewrites a speed or a cost for GCDs or modules, if it has the word GPU.
func withoutGPU(text string, hardware unit.Unit) (string, bool) {
	for at := len(text) - len("GPU"); at >= 0; at-- {
		inName := strings.LastIndex(text[:at], "{") > strings.LastIndex(text[:at], "}")
		if strings.EqualFold(text[at:at+len("GPU")], "GPU") && !inName {
			return text[:at] + hardware.Singular + text[at+len("GPU"):], true
		}
	}
	return text, false
}
