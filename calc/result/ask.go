package result

import (
	"cmp"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// An Ask is a pool's request as a proposal states it, or the part of it on CPUs or on GPUs.
// The screen's headlines and the document both come from these, so that they agree.
type Ask struct {
	Rows []int
	// Hardware is empty where the amounts are those that the centre bills.
	Hardware Hardware
	Unit     unit.Unit
	// Total has the contingency, and Value is that rounded up.
	Total, Value exact.Num
}

// Asks states a pool in the link's unit or else a form's, wherever its rows have such hours.
func (r Result) Asks(p Pool, ofForm Hardware) []Ask {
	kind := ofForm
	if r.Proposal.HasUnit {
		kind = r.Proposal.Unit
	}
	if kind != OwnHours {
		return []Ask{r.ask(p, p.Rows, kind)}
	}
	var onCPUs, onGPUs []int
	for _, i := range p.Rows {
		if r.Rows[i].Job.UsesGPUs() {
			onGPUs = append(onGPUs, i)
		} else {
			onCPUs = append(onCPUs, i)
		}
	}
	cpus, gpus := r.ask(p, onCPUs, CoreHours), r.ask(p, onGPUs, GPUHours)
	switch {
	case len(onGPUs) == 0:
		return []Ask{cpus}
	case len(onCPUs) == 0:
		return []Ask{gpus}
	case cpus.Hardware != "" && gpus.Hardware != "":
		return []Ask{cpus, gpus}
	}
	return []Ask{r.ask(p, p.Rows, "")}
}

func (r Result) ask(p Pool, rows []int, kind Hardware) Ask {
	billed := Ask{Rows: rows, Unit: p.Unit, Total: p.Total, Value: p.Asked}
	if !r.CountsIn(rows, kind) {
		return billed
	}
	var hours exact.Num
	for _, i := range rows {
		hours = hours.Add(r.Rows[i].Job.Raw.Of(kind))
	}
	counted := r.HardwareOf(rows, kind).For(unit.Hours)
	// Where the centre's GPU-hours are of whole GPUs and its jobs count halves, its own are meant.
	if p.Unit.Kind == unit.GPUTime && counted.Kind == unit.GCDTime ||
		p.Unit.Kind == counted.Kind && hours.Equal(p.Subtotal) && len(rows) == len(p.Rows) {
		return billed
	}
	total := hours.Mul(p.Percent.Add(exact.Int(100))).Quo(exact.Int(100))
	return Ask{rows, kind, counted, total, r.AskedFor(p, total)}
}

// AskedFor rounds up a total of hours that go with a pool's charge. The request stands to it as
// the billed ones do.
func (r Result) AskedFor(p Pool, total exact.Num) exact.Num {
	if !p.Total.IsZero() {
		total = total.Mul(p.Request).Quo(p.Total)
	}
	return total.UpToDigits(cmp.Or(r.Proposal.Digits, DefaultDigits))
}

// CountsIn reports whether rows have some hours of a kind, and none that is charged for lacks them.
func (r Result) CountsIn(rows []int, kind Hardware) bool {
	has := func(i int) bool { return !r.Rows[i].Job.Raw.Of(kind).IsZero() }
	lacks := func(i int) bool { return !has(i) && !r.Rows[i].Job.Charge.IsZero() }
	return slices.ContainsFunc(rows, has) && !slices.ContainsFunc(rows, lacks)
}

// HardwareOf names nodes, cores, or some rows' accelerators in the centre's word for them.
func (r Result) HardwareOf(rows []int, kind Hardware) unit.Unit {
	switch kind {
	case NodeHours:
		return unit.Nodes
	case CoreHours:
		return unit.Cores
	}
	var name unit.Unit
	for _, i := range rows {
		switch job := r.Rows[i].Job; {
		case !job.UsesGPUs():
		case name != unit.None && job.GPUName != name:
			return unit.New("accelerator", "accelerators")
		default:
			name = job.GPUName
		}
	}
	return cmp.Or(name, unit.GPUs)
}
