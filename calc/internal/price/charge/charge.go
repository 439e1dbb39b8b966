// Package charge prices one job by a rate card. An Order goes in, and a Quote comes out: what the
// centre assigns, what that costs, and which of its limits the job passes.
package charge

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// An Order is a job to price. Asked must satisfy Sized.
type Order struct {
	Card      *card.Card
	Partition *card.Partition
	Tariff    *card.Tariff
	Asked     result.Resources
	// Hours is the time of one run, or of one step if Steps is not zero.
	Hours, Steps, Runs exact.Num
	// Scale, unless it is zero, multiplies the charge and the raw hours.
	Scale exact.Num
	// Chains says that a run longer than the queue allows is expected, and needs a note and no
	// warning.
	Chains bool
	// Rate, if not nil, is the user's own in place of the tariff's.
	Rate         *exact.Num
	Coefficients []result.Operand
	// SaysNoGPUs tells a 0 that the user typed from an empty field.
	SaysNoGPUs bool
}

// A Quote is a priced job.
type Quote struct {
	Job         result.Job
	Steps       []result.Step
	Figures     []result.Figure // beyond the charge
	Unshown     []result.Figure // as in result.Row
	Notes       []string
	Assumptions []string
	Warnings    []result.Problem
	// Fits says that the job's size is within the tariff's limits, whatever its time.
	Fits bool
	// Hourly is the charge for an hour of the job, before any minimum or discount by size.
	Hourly exact.Num
}

// Sized reports whether a job says enough about its size to be priced.
func Sized(t *card.Tariff, asked result.Resources) bool {
	switch {
	case t.Allocation == card.Storage:
		return !asked.Volume.IsZero()
	case !asked.GPUs.IsZero() && HasGPUs(t):
		return true
	case SizeKey(t) == card.GPUs && t.Allocation == card.Shared && !t.Charges(card.Cores):
		// Only GPUs are charged, so cores alone would come out as free.
		return !asked.Nodes.IsZero() && asked.Cores.IsZero() && !t.Node.GPUs.IsZero()
	case !asked.Cores.IsZero():
		return t.Allocation != card.WholeNodes || !t.Node.Cores.IsZero() || !asked.Nodes.IsZero()
	}
	return !asked.Nodes.IsZero() &&
		(t.Allocation != card.Shared || !t.Node.Cores.IsZero() || !t.Charges(card.Cores))
}

// SizeKey is the quantity in which people usually give a job's size under a tariff.
func SizeKey(t *card.Tariff) card.Quantity {
	switch {
	case t.Allocation == card.Storage:
		return card.Volume
	case t.Allocation == card.WholeNodes:
		return card.Nodes
	case HasGPUs(t) &&
		(!t.Node.GPUs.IsZero() || !t.Charges(card.Cores) || t.Allocation == card.Sliced):
		return card.GPUs
	}
	return card.Cores
}

// HasGPUs reports whether a job under a tariff can be given GPUs.
func HasGPUs(t *card.Tariff) bool {
	return !t.Node.GPUs.IsZero() || t.Charges(card.GPUs) ||
		(t.Allocation == card.Sliced && !t.Slice.GPUs.IsZero())
}

// A pricing is one job on its way to a quote. Its sizes are in the card's memory unit.
type pricing struct {
	Order
	working.Record
	quote       Quote
	asked, held result.Resources
	billing     result.Operand
}

func newPricing(r Order) *pricing {
	t, pool := r.Tariff, r.Card.Pools[r.Tariff.Pool]
	job := result.Job{
		Partition: r.Partition.ID, Priority: t.Priority, Factor: t.Factor, Pool: pool.ID,
		Unit: pool.Unit, GPUName: t.GPUName,
		Way: result.ByJob, Asked: r.Asked, Steps: r.Steps, Runs: r.Runs, Chained: exact.Int(1),
		Scale: exact.Int(1),
	}
	if !r.Scale.IsZero() {
		job.Scale = r.Scale
	}
	if t.Allocation == card.Storage {
		job.VolumeUnit = t.VolumeUnit
	}
	if pool.Side {
		r.Coefficients = nil
	}
	return &pricing{Order: r, asked: r.Asked, quote: Quote{Fits: true, Job: job}}
}

// Price prices a job. A job beyond the centre's limits is priced too, with warnings.
func Price(r Order) Quote {
	p := newPricing(r)
	p.convertSizes()
	p.takeReservedCores()
	p.allocate()
	p.bill()
	p.charge(p.runTime())
	p.checkLimits()
	p.countRawHours()
	p.noteUnused()
	p.countIdle()
	p.assume(r.Tariff.Assumption)
	if r.Tariff.Note != "" {
		p.note(r.Tariff.Note)
	}
	held := p.held
	held.Memory, held.Disk = held.Memory.Quo(r.Card.PerGiB()), held.Disk.Quo(r.Card.PerGiB())
	p.quote.Job.Held, p.quote.Steps = held, p.Record.Steps
	return p.quote
}

func (p *pricing) convertSizes() {
	perGiB := working.Of(p.Card.PerGiB(), p.Card.MemoryUnit.Per(unit.GiB))
	if p.Card.MemoryUnit == unit.GiB {
		return
	}
	if !p.asked.Memory.IsZero() {
		p.asked.Memory = p.Do("Memory", p.Card.MemoryUnit, result.Product,
			working.Of(p.asked.Memory, unit.GiB), perGiB).Value
	}
	if !p.asked.Disk.IsZero() {
		p.asked.Disk = p.Do("Disk", p.Card.MemoryUnit, result.Product,
			working.Of(p.asked.Disk, unit.GiB), perGiB).Value
	}
}

// of picks one quantity out of resources, with its unit.
func (p *pricing) of(r result.Resources, q card.Quantity) result.Operand {
	switch q {
	case card.Nodes:
		return working.Of(r.Nodes, unit.Nodes)
	case card.Cores:
		return working.Of(r.Cores, unit.Cores)
	case card.GPUs:
		return working.Of(r.GPUs, p.Tariff.GPUName)
	case card.Memory:
		return working.Of(r.Memory, p.Card.MemoryUnit)
	case card.Disk:
		return working.Of(r.Disk, p.Card.MemoryUnit)
	case card.Volume:
		return working.Of(r.Volume, p.Tariff.VolumeUnit)
	default:
		return p.billing
	}
}

// noun is a quantity's name in a sentence.
func (p *pricing) noun(q card.Quantity) unit.Unit {
	if q == card.GPUs {
		return p.Tariff.GPUName
	}
	return unit.Named(string(q))
}

func (p *pricing) note(text string) { p.quote.Notes = append(p.quote.Notes, text) }

func (p *pricing) assume(text string) {
	if text != "" {
		p.quote.Assumptions = append(p.quote.Assumptions, text)
	}
}

func (p *pricing) warn(key string, code result.Code, message string) {
	p.quote.Warnings = append(p.quote.Warnings,
		result.Problem{Field: key, Code: code, Message: message})
}
