package plan

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A rawSum is a pool's hours of nodes, of cores, or of one kind of accelerator.
// It is unknown as soon as one of its rows is.
type rawSum struct {
	of      unit.Unit
	terms   []exact.Num
	hours   exact.Num
	unknown bool
	// implied says that a row has these hours only because every job is given a core.
	implied bool
}

func (e *evaluation) sumHardwareHours(p *pool) {
	for _, i := range p.Rows {
		p.addHardwareHours(e.rows[i])
	}
	for i, raw := range p.raw {
		if !raw.unknown {
			p.raw[i].hours = e.add(raw.terms)
		}
	}
}

func (p *pool) addHardwareHours(r *row) {
	job, t := r.Job, r.order.Tariff
	if t.Allocation == card.Storage || job.Runs.IsZero() || r.takesNoTime() {
		return
	}
	add := func(of unit.Unit, hours exact.Num) *rawSum {
		at := slices.IndexFunc(p.raw, func(sum rawSum) bool { return sum.of == of })
		if at < 0 {
			at, p.raw = len(p.raw), append(p.raw, rawSum{of: of})
		}
		sum := &p.raw[at]
		sum.terms, sum.unknown = append(sum.terms, hours), sum.unknown || hours.IsZero()
		return sum
	}
	add(unit.Nodes, job.Raw.Node)
	cores := add(unit.Cores, job.Raw.Core)
	if !job.Raw.GPU.IsZero() && job.Asked.Cores.IsZero() && t.Node.Cores.IsZero() &&
		job.Held.Cores.IsOne() {
		cores.implied = true
	}
	// A bare charge says nothing of its hardware, so where it may have GPUs their sum is unknown too.
	if !job.Raw.GPU.IsZero() ||
		(r.Way == result.ByCost && r.cost.Of == unit.None && charge.HasGPUs(t)) {
		add(t.GPUName, job.Raw.GPU)
	}
}

func (r *row) takesNoTime() bool {
	if r.Way == result.ByCost {
		return r.cost.Value.IsZero()
	}
	return r.Job.Hours.IsZero()
}

// summariseHardwareHours gives the hours of hardware beside the billed unit.
func (e *evaluation) summariseHardwareHours(p *pool) {
	for i, raw := range p.raw {
		u := raw.of.For(unit.Hours)
		name := strings.ToLower(strings.ReplaceAll(u.Plural, " ", "-"))
		// A plan's only kind of accelerator is gpu-hours, whatever the centre calls it.
		if i == 2 && len(p.raw) == 3 {
			name = "gpu-hours"
		}
		figure := result.Figure{Name: name + p.Suffix, Label: p.Labelled("Raw " + u.Plural),
			Value: raw.hours, Unit: u}
		switch {
		case raw.unknown:
		case raw.implied:
			e.addUnshown(figure)
		default:
			e.result.Summary = append(e.result.Summary, figure)
		}
	}
}
