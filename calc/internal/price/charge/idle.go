package charge

import (
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

func (p *pricing) countRawHours() {
	job := &p.quote.Job
	hours := job.Hours.Mul(job.Runs).Mul(job.Scale)
	nodes := p.held.Nodes
	if p.Tariff.Allocation != card.WholeNodes {
		nodes = p.nodeShare(p.held)
	}
	job.Raw = result.RawHours{Node: nodes.Mul(hours), Core: p.held.Cores.Mul(hours),
		GPU: p.held.GPUs.Mul(hours)}
	if machine := p.Tariff.MachineNodes; !machine.IsZero() {
		const label = "Share of the machine"
		share := p.Do(label, unit.Percent, result.Percentage, p.of(p.held, card.Nodes),
			working.Of(machine, unit.Nodes))
		p.quote.Figures = append(p.quote.Figures, working.Figure("machine-share", label, share))
	}
}

// noteUnused points out what the job pays for and does not ask for.
func (p *pricing) noteUnused() {
	for _, q := range []card.Quantity{card.Cores, card.GPUs} {
		asked, held := p.of(p.asked, q), p.of(p.held, q)
		paid := p.Tariff.Charges(q) || p.Tariff.Allocation != card.Shared
		if paid && !asked.Value.IsZero() && held.Value.Above(asked.Value) {
			p.note(fmt.Sprintf("You pay for %s and ask for %s, which leaves %s unused.",
				held, asked.Value.Full(), held.Value.Sub(asked.Value).Full()))
		}
	}
}

// countIdle gives the part of the charge that the job does not use. Until the user has said what
// it uses, that is only what nodes alone imply, so it has no working and is not shown.
func (p *pricing) countIdle() {
	parts := p.Tariff.Parts
	if parts == nil {
		return
	}
	units := func(cores, gpus exact.Num) exact.Num {
		return cores.Mul(parts.Core).Add(gpus.Mul(parts.GPU))
	}
	cores, gpus := p.asked.Cores, p.asked.GPUs
	if cores.IsZero() {
		cores = p.held.Cores
	}
	if !HasGPUs(p.Tariff) {
		gpus = exact.Num{}
	}
	const label = "Charge left idle"
	var record working.Record
	paid := working.Of(units(p.held.Cores, p.held.GPUs), unit.Word("paid for"))
	unused := record.Do("Unused", unit.None, result.Difference, paid,
		working.Of(units(cores, gpus), unit.Word("used")))
	record.Because(fmt.Sprintf(
		"A CPU core counts for %s and a GPU for %s. This job asks for %s and %s.",
		parts.Core.Full(), parts.GPU.Full(), unit.Cores.Count(cores), p.Tariff.GPUName.Count(gpus)))
	idle := working.Figure("idle", label,
		record.Do(label, unit.Percent, result.Percentage, unused, working.Of(paid.Value, unit.None)))
	if p.asked.Cores.IsZero() && p.asked.GPUs.IsZero() && !p.SaysNoGPUs {
		p.quote.Unshown = append(p.quote.Unshown, idle)
		return
	}
	p.Record.Steps = append(p.Record.Steps, record.Steps...)
	p.quote.Figures = append(p.quote.Figures, idle)
}
