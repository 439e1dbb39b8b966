package charge

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// PriceCharge prices runs whose cost is already a charge. before is the working that gave perRun.
func PriceCharge(r Order, before []result.Step, perRun exact.Num) Quote {
	p := newPricing(r)
	p.Record.Steps = before
	p.repeat(working.Of(perRun, p.quote.Job.Unit))
	return p.byCost()
}

// PricesHours reports whether the card says enough to put a price on an hour of nodes, cores or
// GPUs.
func PricesHours(t *card.Tariff, of card.Quantity) bool {
	_, count := sampleJob(t, of)
	return !count.IsZero()
}

// sampleJob is a job that wastes nothing, and how many of a quantity it holds. The count is zero
// where there is no such job.
func sampleJob(t *card.Tariff, of card.Quantity) (asked result.Resources, count exact.Num) {
	one := exact.Int(1)
	asked = result.Resources{Nodes: one}
	switch {
	case t.Allocation == card.Storage:
		return asked, exact.Num{}
	case of == card.Nodes && t.Allocation == card.Sliced && t.Node.Cores.IsZero() &&
		t.Node.GPUs.IsZero():
		return asked, exact.Num{}
	case of == card.Nodes:
		count = one
	case of == card.GPUs && t.Allocation == card.WholeNodes:
		count = t.Node.GPUs
	case of == card.GPUs && HasGPUs(t):
		count = t.Slice.GPUs.Max(one)
		asked = result.Resources{GPUs: count}
	case of == card.Cores && !t.Node.Cores.IsZero():
		count = t.Node.Cores
	case of == card.Cores && t.Charges(card.Cores):
		count = t.Slice.Cores.Max(one)
		asked = result.Resources{Cores: count}
	}
	if !Sized(t, asked) {
		return asked, exact.Num{}
	}
	return asked, count
}

// PriceHours prices runs that each take some hours of nodes, cores or GPUs, for which PricesHours
// must hold. There is no job, so no minimum, rounding or discount by size applies. before is the
// working that gave hours.
func PriceHours(r Order, before []result.Step, of card.Quantity, hours exact.Num) Quote {
	unrounded, sample := *r.Tariff, r
	unrounded.Floor = false
	asked, count := sampleJob(r.Tariff, of)
	sample.Tariff, sample.Asked = &unrounded, asked
	sample.Hours, sample.Steps = hours.Quo(count), exact.Num{}
	s := newPricing(sample)
	s.allocate()
	s.bill()
	s.quote.Job.Hours = sample.Hours
	s.countRawHours()

	p := newPricing(r)
	p.Record.Steps = before
	p.quote.Job.Raw, p.quote.Assumptions = s.quote.Job.Raw, s.quote.Assumptions
	p.assume(r.Tariff.Assumption)
	usage := p.useOf(working.Of(hours, p.noun(of).For(unit.Hours)), working.Of(count, p.noun(of)),
		s.billing)
	factors, rules := p.factors(usage.Unit)
	run := working.Of(usage.Value, p.quote.Job.Unit)
	if !p.rateSaysNothing(factors) {
		run = p.Do(p.runLabel(), run.Unit, result.Product,
			append([]result.Operand{usage}, factors...)...)
		p.Because(strings.Join(rules, " "))
		p.As(result.GivesPerRun)
	}
	p.repeat(run)
	return p.byCost()
}

// useOf turns hours of hardware into what the rate is paid on, given the billing figure for so much
// of it.
func (p *pricing) useOf(hours, hardware, billing result.Operand) result.Operand {
	u, each := UsageUnit(p.Card, p.Tariff), billing.Value.Quo(hardware.Value)
	each = each.Mul(p.Tariff.TimeUnit.PerHour())
	var usage result.Operand
	switch {
	case each.IsOne():
		return working.Of(hours.Value, u)
	case billing.Value.IsOne() && p.Tariff.TimeUnit == card.Hour:
		usage = p.Do("Use", u, result.Quotient, hours,
			working.Of(hardware.Value, hardware.Unit.Per(billing.Unit)))
	default:
		usage = p.Do("Use", u, result.Product, hours, working.Of(each, u.Per(hours.Unit)))
		p.Because(fmt.Sprintf("On %s, a job with %s is billed as %s.", p.Partition.ID, hardware,
			billing))
	}
	p.As(result.GivesUse)
	return usage
}

func (p *pricing) byCost() Quote {
	p.quote.Job.Way, p.quote.Steps = result.ByCost, p.Record.Steps
	return p.quote
}
