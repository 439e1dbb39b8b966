package charge

import (
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// place names the tariff in a warning.
func (p *pricing) place() string {
	if p.Tariff.Priority == "" || p.Tariff.Priority == p.Partition.ID {
		return p.Partition.ID
	}
	return p.Partition.ID + " (" + p.Tariff.Priority + ")"
}

func (p *pricing) checkLimits() {
	for _, limit := range p.Tariff.Limits {
		held := p.of(p.held, limit.Of)
		switch {
		case !limit.Max.IsZero() && held.Value.Above(limit.Max):
			p.pastLimit(p.fieldFor(limit.Of),
				fmt.Sprintf("This job takes %s, and %s allows at most %s.", held, p.place(),
					held.Unit.Count(limit.Max)),
				"Split it into smaller jobs, or choose another partition.")
		case limit.Min.Above(held.Value):
			p.pastLimit(p.fieldFor(limit.Of),
				fmt.Sprintf("This job takes %s, and %s needs at least %s.", held, p.place(),
					held.Unit.Count(limit.Min)),
				"Make it larger, or choose another partition.")
		}
	}
	p.checkPerGPU(card.Cores, p.Tariff.CoresPerGPU)
	p.checkPerGPU(card.Memory, p.Tariff.MemoryPerGPU)
	p.checkNodeShare()
	p.checkWholeNodes()
	p.checkCoreMultiple()
	p.checkOneOnEachNode()
	p.checkTime()
}

func (p *pricing) pastLimit(field, fact, advice string) {
	p.warnOfLimit(field, result.SizeLimit, fact, advice)
	p.quote.Fits = false
}

func (p *pricing) warnOfLimit(field string, code result.Code, fact, advice string) {
	p.quote.Warnings = append(p.quote.Warnings,
		result.Problem{Field: field, Code: code, Message: fact + " " + advice, Fact: fact})
}

// checkNodeShare bounds what is asked for, since the job may be charged for its whole node all the
// same.
func (p *pricing) checkNodeShare() {
	most, share := p.Tariff.NodeShare, p.nodeShare(p.asked)
	if p.asked.Cores.IsZero() && p.asked.GPUs.IsZero() || p.asked.Nodes.Above(most.Ceil()) {
		share = share.Max(p.asked.Nodes)
	}
	if most.IsZero() || !share.Above(most) {
		return
	}
	var sizes []string
	for _, q := range []card.Quantity{card.Cores, card.GPUs, card.Memory} {
		if each := p.of(p.nodeSize(), q); !each.Value.IsZero() {
			sizes = append(sizes, each.Unit.Count(each.Value.Mul(most)))
		}
	}
	p.pastLimit(p.fieldFor(card.Nodes),
		fmt.Sprintf("%s allows a job at most %s of a node, which is %s.", p.place(), most.Full(),
			phrase.All(sizes)),
		"Ask for no more, or choose another queue.")
}

func (p *pricing) checkWholeNodes() {
	each, cores := p.Tariff.Node.Cores, p.held.Cores
	whole := p.held.Nodes.Mul(each)
	if p.Tariff.WholeAboveOne && p.held.Nodes.Above(exact.Int(1)) && whole.Above(cores) {
		p.pastLimit(p.fieldFor(card.Cores),
			fmt.Sprintf("Above one node, %s takes only whole nodes of %s.", p.place(),
				unit.Cores.Count(each)),
			fmt.Sprintf("This job needs %s, so ask for %s.", p.of(p.held, card.Nodes),
				unit.Cores.Count(whole)))
	}
}

func (p *pricing) checkCoreMultiple() {
	step := p.Tariff.CoreMultiple
	if next := p.held.Cores.UpTo(step); next.Above(p.held.Cores) {
		p.pastLimit(p.fieldFor(card.Cores),
			fmt.Sprintf("%s takes cores only in multiples of %s.", p.place(), step.Full()),
			fmt.Sprintf("Ask for %s.", unit.Cores.Count(next)))
	}
}

// checkOneOnEachNode catches cores or GPUs that were given for each node, where the field is the
// job's total.
func (p *pricing) checkOneOnEachNode() {
	if p.Tariff.Allocation == card.Storage {
		return
	}
	for _, q := range []card.Quantity{card.Cores, card.GPUs} {
		asked, least, nodes := p.of(p.asked, q), exact.Int(1), p.of(p.asked, card.Nodes)
		if q == card.GPUs {
			// A tariff with parts expects GPUs to be left idle.
			if !HasGPUs(p.Tariff) || p.Tariff.Parts != nil {
				continue
			}
			for _, part := range p.Tariff.GPUTypes {
				if least.Above(part.Share) {
					least = part.Share
				}
			}
		}
		switch {
		case asked.Value.IsZero():
		case nodes.Value.Mul(least).Above(asked.Value):
			p.pastLimit(string(q), fmt.Sprintf("A job cannot spread %s over %s.", asked, nodes),
				fmt.Sprintf("This field is the job's total: for %s on each node, write %s.",
					asked.Value.Full(), asked.Value.Mul(nodes.Value).String()))
		case q == card.GPUs && p.held.Nodes.Mul(least).Above(p.held.GPUs):
			p.pastLimit(string(q),
				fmt.Sprintf("This job needs %s, and cannot spread %s over them.",
					p.of(p.held, card.Nodes), asked),
				fmt.Sprintf("Ask for more %s, or for fewer cores and less memory.", asked.Unit))
		}
	}
}

func (p *pricing) checkPerGPU(q card.Quantity, most exact.Num) {
	held, gpus := p.of(p.held, q), p.of(p.held, card.GPUs)
	if most.IsZero() || !held.Value.Above(most.Mul(gpus.Value)) {
		return
	}
	p.pastLimit(p.fieldFor(q),
		fmt.Sprintf("This job takes %s with %s, and %s allows %s with each.", held, gpus, p.place(),
			held.Unit.Count(most)),
		fmt.Sprintf("Ask for less, or for more %s.", gpus.Unit))
}

// fieldFor is the field that the user would change to mend a limit.
func (p *pricing) fieldFor(q card.Quantity) string {
	if perCore := p.Tariff.MemoryPerCore; q == card.Cores && !perCore.IsZero() &&
		p.asked.Memory.Above(p.asked.Cores.Mul(perCore)) {
		return string(card.Memory)
	}
	if q != card.Billing && !p.of(p.asked, q).Value.IsZero() {
		return string(q)
	}
	for _, other := range []card.Quantity{SizeKey(p.Tariff), card.Cores, card.Nodes, card.GPUs} {
		if !p.of(p.asked, other).Value.IsZero() {
			return string(other)
		}
	}
	return plankey.Partition
}

func (p *pricing) checkTime() {
	job, bands := &p.quote.Job, p.Tariff.HoursBySize
	job.MaxHours = p.Tariff.MaxHours
	size := p.of(p.held, bands.Of)
	band, bySize := bands.At(size.Value)
	if bySize {
		job.MaxHours = band.Value
	}
	if least := p.Tariff.LeastHours; least.Above(job.Hours) {
		p.pastLimit(plankey.Time, fmt.Sprintf("%s takes no job that asks for less than %s.",
			p.place(), typed.Duration(least)),
			"Ask for that long, or choose another queue.")
	}
	if job.MaxHours.IsZero() || !job.Hours.Above(job.MaxHours) {
		return
	}
	const label = "Chained jobs for one run"
	jobs := p.Do(label, unit.Jobs, result.QuotientUp, working.Of(job.Hours, unit.H),
		working.Of(job.MaxHours, unit.H))
	job.Chained = jobs.Value
	p.quote.Figures = append(p.quote.Figures, working.Figure("chained-jobs", label, jobs))
	run, limit, count := typed.Duration(job.Hours), typed.Duration(job.MaxHours), job.Chained.Full()
	advice := fmt.Sprintf("Run it as %s chained jobs, each restarting from a checkpoint.", count)
	switch {
	case p.Chains:
		p.note(fmt.Sprintf(
			"One run takes %s, not counting time in the queue, as %s chained jobs of up to %s.",
			typed.Calendar(job.Hours), count, limit))
	case bySize:
		p.warnOfLimit(plankey.Time, result.TimeLimit,
			fmt.Sprintf("A run of %s is past the limit of %s for %s on %s.", run, limit, size,
				p.place()), advice)
	default:
		p.warnOfLimit(plankey.Time, result.TimeLimit,
			fmt.Sprintf("A run of %s is past the limit of %s on %s.", run, limit, p.place()), advice)
	}
}
