package plan

import (
	"cmp"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
)

func (e *evaluation) digits() int { return cmp.Or(e.result.Proposal.Digits, result.DefaultDigits) }

// roundAsked rounds a request up to the proposal's digits, unless the writer has rounded it.
func (e *evaluation) roundAsked(p *pool, request exact.Num) exact.Num {
	if !p.Round.IsZero() && e.result.Proposal.Digits == 0 && request.IsDecimal() {
		return request
	}
	return request.UpToDigits(e.digits())
}

// isRequest tells a plan that will be handed in from one job that is only being priced.
func (e *evaluation) isRequest() bool {
	first := e.rows[0]
	if len(e.rows) > 1 || first.Way != result.ByJob || len(e.values) > 0 {
		return true
	}
	return slices.ContainsFunc([]string{plankey.Group, plankey.Months, plankey.Why}, first.form.Has) ||
		slices.ContainsFunc([]string{introKey, result.DigitsKey, result.LayoutKey, result.UnitKey},
			e.form.Has) ||
		slices.ContainsFunc(e.pools, func(p *pool) bool {
			return !p.Percent.IsZero() || !p.Round.IsZero()
		})
}

// hoursEndings name a request that is stated in hours of hardware, and its second part if it has
// one, which is its work on GPUs.
var hoursEndings = [...]string{"-hours", "-gpu-hours"}

// setHeadlines settles the numbers that the proposal opens with, and a request's screen too.
// whole is the request in a second unit, if every pool has a rate for it.
func (e *evaluation) setHeadlines(whole *result.Figure) {
	r := &e.result
	var totals []result.Figure
	form, _ := layout.Find(r.Proposal.Layout)
	for _, p := range r.Pools {
		asks := r.Asks(p, result.Hardware(form.Unit))
		if asks[0].Hardware == "" {
			r.Asked = append(r.Asked, p.Figure("asked", "Request", p.Asked))
			totals = append(totals, p.Figure("total", "Total", p.Total))
			continue
		}
		r.Summary = append([]result.Figure{
			p.Figure("asked", "Charged as", p.Asked), p.Figure("total", "Total charge", p.Total),
		}, r.Summary...)
		for i, ask := range asks {
			asked := p.Figure("asked"+hoursEndings[i], "Request", ask.Value)
			total := p.Figure("total"+hoursEndings[i], "Total", ask.Total)
			asked.Unit, total.Unit = ask.Unit, ask.Unit
			r.Asked, totals = append(r.Asked, asked), append(totals, total)
		}
	}
	if r.Proposal.Exchanged {
		e.leadWithSecondUnit(whole)
	}
	r.Headlines = totals
	if r.IsRequest {
		r.Headlines, r.Totals = r.Asked, totals
	}
}

func (e *evaluation) leadWithSecondUnit(whole *result.Figure) {
	r := &e.result
	if whole == nil {
		e.form.Fail(result.UnitKey, result.Conflict, "The request has no worth in one second unit. "+
			"Give every budget its rate under “What is it worth?”, or choose another unit.")
		return
	}
	r.Summary = slices.DeleteFunc(r.Summary, func(f result.Figure) bool {
		return f.Name == whole.Name
	})
	r.Summary, r.Asked = slices.Concat(r.Asked, r.Summary), []result.Figure{*whole}
	r.Asked[0].Label = "Request"
}
