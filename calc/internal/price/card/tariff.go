package card

import (
	"slices"

	"github.com/goccy/go-json/jsontext"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// tariff reads the keys that every layer may have.
func (r *reader) tariff(n *node, c *Card, t *Tariff) {
	var pools []string
	for _, pool := range c.Pools {
		pools = append(pools, pool.ID)
	}
	r.indexOf(n.get("pool"), &t.Pool, pools...)
	r.allocation(n, t)
	r.charge(n, t)
	r.limits(n, t)
	if queue := n.get("queue"); queue != nil && queue.kind == jsontext.KindFalse {
		t.Queue = ""
	} else {
		r.queueName(queue, &t.Queue)
	}
	r.queueName(n.get("qos"), &t.QOS)
	r.entries(n.get("queue-aliases"), &t.QueueAliases, r.alias)
	r.entries(n.get("qos-aliases"), &t.QOSAliases, r.alias)
	r.entries(n.get("queue-suffixes"), &t.QueueSuffixes, r.name)
	r.name(n.get("gpu-type"), &t.GPUType)
	r.oneOf(n.get("accelerator"), &t.Accelerator, GPU, VectorEngine)
	r.name(n.get("constraint"), &t.Constraint)
	r.unit(n.get("gpu-name"), &t.GPUName)
	if t.GPUName.Kind != unit.GCDCount {
		t.GPUName.Kind = unit.GPUCount
	}
	r.text(n.get("gpu-model"), &t.GPUModel)
	r.text(n.get("note"), &t.Note)
	r.text(n.get("assumption"), &t.Assumption)
}

func (r *reader) allocation(n *node, t *Tariff) {
	r.oneOf(n.get("allocation"), &t.Allocation, Shared, Sliced, WholeNodes, Storage)
	size := n.get("node")
	r.object(size, func() {
		t.Node = Node{}
		r.count(size.get("cores"), &t.Node.Cores)
		r.count(size.get("threads"), &t.Node.Threads)
		r.number(size.get("memory"), &t.Node.Memory)
		r.number(size.get("least-memory"), &t.Node.LeastMemory)
		r.count(size.get("reserved-cores"), &t.Node.ReservedCores)
		r.count(size.get("gpus"), &t.Node.GPUs)
		r.text(size.get("assumption"), &t.Node.Assumption)
	})
	slice := n.get("slice")
	r.object(slice, func() {
		t.Slice = Slice{Name: unit.Word("slices")}
		r.unit(slice.get("name"), &t.Slice.Name)
		r.count(slice.get("cores"), &t.Slice.Cores)
		r.number(slice.get("memory"), &t.Slice.Memory)
		r.count(slice.get("gpus"), &t.Slice.GPUs)
	})
	r.number(n.get("memory-per-core"), &t.MemoryPerCore)
	r.number(n.get("default-memory-per-core"), &t.DefaultMemoryPerCore)
	r.number(n.get("default-memory-per-node"), &t.DefaultMemoryPerNode)
	r.count(n.get("default-cores-per-gpu"), &t.DefaultCoresPerGPU)
	r.number(n.get("default-memory-per-gpu"), &t.DefaultMemoryPerGPU)
	r.count(n.get("default-gpus-per-node"), &t.DefaultGPUsPerNode)
	r.flag(n.get("exclusive-above-one-node"), &t.ExclusiveAboveOne)
	r.gpuFractions(n.get("gpu-fractions"), t)
	r.unit(n.get("volume-unit"), &t.VolumeUnit, "TB", "TiB")
}

func (r *reader) gpuFractions(list *node, t *Tariff) {
	if list == nil {
		return
	}
	t.GPUTypes = nil
	seen := map[string]bool{}
	for _, n := range r.list(list, 0, 10) {
		var part GPUType
		r.object(n, func() {
			r.unique(r.need(n, "name"), &part.Name, seen)
			r.positive(r.need(n, "share"), &part.Share)
			if !exact.Int(1).Above(part.Share) {
				r.fail(n.get("share"), "A part of one GPU must be less than 1.")
			}
		})
		t.GPUTypes = append(t.GPUTypes, part)
	}
}

func (r *reader) charge(n *node, t *Tariff) {
	if groups := n.get("charge"); groups != nil {
		t.Charge = [][]Term{}
		for _, group := range r.list(groups, 1, 8) {
			t.Charge = append(t.Charge, r.group(group))
		}
	}
	r.unit(n.get("billing-unit"), &t.BillingUnit)
	r.flag(n.get("floor"), &t.Floor)
	timeUnits := []string{Hour: "hour", Minute: "minute", Year: "year"}
	r.indexOf(n.get("time-unit"), (*int)(&t.TimeUnit), timeUnits...)
	r.bands(n.get("factor-by-size"), &t.FactorBySize,
		func(band *node, into *exact.Num) { r.number(r.need(band, "factor"), into) })
	r.hours(n.get("min-time"), &t.MinHours)
	r.hours(n.get("round-time"), &t.RoundHours)
	r.number(n.get("min-charge"), &t.MinCharge)
	r.number(n.get("round-charge"), &t.RoundCharge)
	parts := n.get("parts")
	r.object(parts, func() {
		t.Parts = &Parts{}
		r.positive(r.need(parts, "core"), &t.Parts.Core)
		r.number(r.need(parts, "gpu"), &t.Parts.GPU)
	})
}

// group reads one term, or {"max": [terms]}.
func (r *reader) group(n *node) []Term {
	largest := n.get("max")
	if largest == nil {
		return []Term{r.term(n)}
	}
	var terms []Term
	r.object(n, func() {
		for _, item := range r.list(largest, 1, 8) {
			terms = append(terms, r.term(item))
		}
	})
	return terms
}

func (r *reader) term(n *node) Term {
	term := Term{Weight: exact.Int(1), Per: exact.Int(1)}
	r.object(n, func() {
		r.quantity(r.need(n, "of"), &term.Of)
		r.number(n.get("weight"), &term.Weight)
		r.positive(n.get("per"), &term.Per)
		r.number(n.get("free"), &term.Free)
		r.positive(n.get("most-per-node"), &term.MostPerNode)
		r.flag(n.get("round-up"), &term.RoundUp)
		r.text(n.get("assumption"), &term.Assumption)
	})
	return term
}

func (r *reader) quantity(n *node, into *Quantity) {
	r.oneOf(n, (*string)(into), string(Nodes), string(Cores), string(GPUs), string(Memory),
		string(Disk), string(Volume))
}

func (r *reader) limits(n *node, t *Tariff) {
	for _, q := range []Quantity{Nodes, Cores, GPUs, Memory, Billing} {
		least, most := n.get("min-"+string(q)), n.get("max-"+string(q))
		if least == nil && most == nil {
			continue
		}
		t.Limits = slices.Clone(t.Limits)
		i := slices.IndexFunc(t.Limits, func(l Limit) bool { return l.Of == q })
		if i < 0 {
			i, t.Limits = len(t.Limits), append(t.Limits, Limit{Of: q})
		}
		r.number(least, &t.Limits[i].Min)
		r.number(most, &t.Limits[i].Max)
	}
	r.number(n.get("max-cores-per-gpu"), &t.CoresPerGPU)
	r.number(n.get("max-memory-per-gpu"), &t.MemoryPerGPU)
	r.number(n.get("max-node-share"), &t.NodeShare)
	r.flag(n.get("whole-above-one-node"), &t.WholeAboveOne)
	r.number(n.get("core-multiple"), &t.CoreMultiple)
	r.hours(n.get("min-time-limit"), &t.LeastHours)
	// A time limit of either kind replaces an inherited one of the other.
	if n.get("max-time") != nil || n.get("max-time-by-size") != nil {
		t.MaxHours, t.HoursBySize = exact.Num{}, Bands{}
	}
	r.hours(n.get("max-time"), &t.MaxHours)
	r.bands(n.get("max-time-by-size"), &t.HoursBySize,
		func(band *node, into *exact.Num) { r.hours(r.need(band, "time"), into) })
	r.hours(n.get("default-time"), &t.DefaultHours)
	r.count(n.get("machine-nodes"), &t.MachineNodes)
}

func (r *reader) bands(n *node, into *Bands, value func(band *node, into *exact.Num)) {
	r.object(n, func() {
		*into = Bands{}
		r.quantity(r.need(n, "of"), &into.Of)
		for i, item := range r.list(r.need(n, "bands"), 0, 20) {
			var band Band
			r.object(item, func() {
				r.number(r.need(item, "from"), &band.From)
				value(item, &band.Value)
			})
			if i > 0 && !band.From.Above(into.List[i-1].From) {
				r.fail(item, "List the bands from the smallest size to the largest.")
			}
			into.List = append(into.List, band)
		}
	})
}
