package plan

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

const titleKey, contingencyKey, roundKey = "title", "contingency", "round"

func (e *evaluation) readRequest() result.Section {
	f := e.form
	e.result.Title = document.OneLine(f.Words(form.Spec{Key: titleKey, Label: "Title"}))
	readProse(f, form.Spec{Key: introKey, Label: "Introduction"})
	keys := slices.Concat([]string{titleKey}, e.readMargins(), e.readRounding())
	return result.Section{
		ID: "request", Group: result.TheRequest, Title: "Contingency and rounding",
		Fields: f.Fields(keys...),
		Intro:  "Rows are summed exactly. Then comes the contingency, and last the rounding up.",
	}
}

// readMargins gives each pool its own contingency, or else its machine's, or else the plan's.
func (e *evaluation) readMargins() (keys []string) {
	read := func(key, label string, inherited exact.Num) exact.Num {
		spec := form.Spec{Key: key, Label: label + ", %", Unit: unit.Percent, Example: "10"}
		if !inherited.IsZero() {
			spec.Example, spec.Hint = "", fmt.Sprintf("%s%%, unless you give another", inherited.Short())
		}
		keys = append(keys, key)
		if percent := e.form.Percent(spec); percent.Given {
			return percent.Num
		}
		return inherited
	}
	plan := read(contingencyKey, "Contingency", exact.Num{})
	for _, m := range e.machines {
		percent := plan
		key := contingencyKey + "@" + typed.Normal(m.ID)
		if e.form.Has(key) || (m.suffix != "" && len(m.card.Pools) == 1 && len(m.pools) > 0) {
			percent = read(key, m.labelled("Contingency"), plan)
		}
		for _, p := range m.pools {
			p.Percent = percent
			if key := m.key(e.form, contingencyKey+p.cardSuffix); p.cardSuffix != "" &&
				(len(e.pools) > 1 || e.form.Has(key)) {
				p.Percent = read(key, p.Labelled("Contingency"), percent)
			}
		}
	}
	return keys
}

// readRounding reads each pool's multiple. One that names no pool serves all of its machine's.
func (e *evaluation) readRounding() (keys []string) {
	for _, m := range e.machines {
		var forAll form.Value
		if key := m.key(e.form, roundKey); len(m.card.Pools) > 1 && e.form.Has(key) {
			spec := form.Spec{Key: key, Label: m.labelled("Round each pool up to")}
			if len(m.pools) == 1 {
				spec.Unit = m.pools[0].Unit
			}
			forAll = e.form.Amount(spec)
			keys = append(keys, key)
		}
		for _, p := range m.pools {
			key := m.key(e.form, roundKey+p.cardSuffix)
			round := e.form.Amount(form.Spec{
				Key: key, Label: p.Labelled("Round up to"), Unit: p.Unit, Example: "1000",
			})
			if !round.Given {
				round = forAll
			}
			p.Round, keys = round.Num, append(keys, key)
		}
	}
	return keys
}

// total goes from each pool's subtotal to what is asked of it.
func (e *evaluation) total(section *result.Section) {
	r := &e.result
	for _, p := range e.pools {
		record := working.Record{Steps: r.Steps}
		total := working.Of(p.Subtotal, p.Unit)
		if len(p.Rows) > 1 {
			record.Steps = append(record.Steps, e.sumStep(p))
		}
		if !p.Percent.IsZero() {
			margin := record.Do(p.Labelled("Contingency"), p.Unit, result.PercentOf,
				working.Of(p.Percent, unit.Percent), total)
			p.Contingency = margin.Value
			total = record.Do(p.Labelled("Total"), p.Unit, result.Sum, total, margin)
			r.Summary = append(r.Summary, p.Figures()[:2]...)
		}
		p.Total, p.Request = total.Value, total.Value
		if !p.Round.IsZero() {
			total = record.Do(p.Labelled("Request"), p.Unit, result.RoundUp, total,
				working.Of(p.Round, unit.None))
			p.Request = total.Value
			section.Figures = append(section.Figures, p.Figure("request", "Rounded up", p.Request))
		}
		p.Asked = e.roundAsked(p, p.Request)
		if r.IsRequest && !p.Asked.Equal(p.Request) {
			place := working.Of(p.Request.LastPlace(e.digits()), unit.None)
			record.Do(p.Labelled("Request"), p.Unit, result.RoundUp, total, place)
			record.Because(fmt.Sprintf(
				"The proposal gives %d significant digits, and never asks for too little.", e.digits()))
		}
		e.leaveOutOptional(p, &record)
		r.Steps, r.Pools = record.Steps, append(r.Pools, p.Pool)
	}
}

// leaveOutOptional finds the least award that would serve.
func (e *evaluation) leaveOutOptional(p *pool, record *working.Record) {
	p.Minimum, p.LeastAsked = p.Total, p.Asked
	optional := slices.DeleteFunc(slices.Clone(p.Rows), func(i int) bool {
		return !e.rows[i].Optional
	})
	if len(optional) == 0 {
		return
	}
	needed := record.Do(p.Labelled("Without optional work"), p.Unit, result.Difference,
		working.Of(p.Subtotal, p.Unit), working.Of(e.add(e.charges(optional)), p.Unit))
	if !p.Percent.IsZero() {
		needed = record.Do(p.Labelled("That, with the contingency"), p.Unit, result.PercentOf,
			working.Of(p.Percent.Add(exact.Int(100)), unit.Percent), needed)
	}
	p.Minimum, p.LeastAsked = needed.Value, e.roundAsked(p, needed.Value.UpTo(p.Round))
	e.result.Summary = append(e.result.Summary,
		p.Figure("minimum", "Without optional work", p.Minimum))
}

func (e *evaluation) sumStep(p *pool) result.Step {
	step := result.Step{
		Label: p.Labelled("Sum of the rows"), Op: result.Sum, Role: result.GivesSum,
		Operands: make([]result.Operand, len(p.Rows)), Value: p.Subtotal, Unit: p.Unit,
	}
	for n, i := range p.Rows {
		step.Operands[n].Value = e.rows[i].Job.Charge
	}
	return step
}
