package award

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// Worth is the question "What is it worth?" as its fields were read.
type Worth struct {
	pools []Pool
	rates []form.Value
	units []unit.Unit
	keys  []string
}

// ReadWorth reads each pool's rate and its second unit. One unit serves every pool that names
// none of its own. refused are further keys to show with them.
func ReadWorth(f *form.Form, pools []Pool, refused []string) Worth {
	w := Worth{pools: pools}
	f.Words(form.Spec{
		Key: ExchangeUnitKey, Label: "Second unit", Example: Access.Unit().Plural,
		Hint: "or CHF, or another machine’s hours",
	})
	unitKeys := []string{ExchangeUnitKey}
	for _, pool := range pools {
		key := pool.Keys.ExchangeUnit
		if f.Has(key) && !slices.Contains(unitKeys, key) {
			f.Words(form.Spec{Key: key, Label: pool.Labelled("Second unit")})
			unitKeys = append(unitKeys, key)
		}
		u := unit.Word(cmp.Or(f.Text(key), f.Text(ExchangeUnitKey)))
		if Access.Counts(u, pool.About) {
			u = Access.Unit()
		}
		label := pool.Labelled(fmt.Sprintf("Worth of 1 %s", pool.Unit.Singular))
		rate := f.Decimal(form.Spec{
			Key: pool.Keys.Exchange, Label: label, Unit: u, Per: pool.Unit,
			Example: "2.5", Hint: "your own rate", Positive: true,
		})
		w.rates, w.units = append(w.rates, rate), append(w.units, u)
		w.keys = append(w.keys, pool.Keys.Exchange)
	}
	w.keys = slices.Concat(w.keys, refused, unitKeys)
	return w
}

// A Conversion is the request in second units.
type Conversion struct {
	result.Section
	// Whole is all that is asked for, where every pool has a rate for one unit.
	Whole *result.Figure
}

// Answer adds the pools' worths to r, whose Pools are empty while the total is withheld.
// A request shows the worth of what it asks for, and one job that of its total.
func (w Worth) Answer(f *form.Form, r *result.Result) Conversion {
	c := Conversion{Section: result.Section{ID: "worth", Group: result.TheRequest,
		Title: "What is it worth?",
		Intro: "State the request in ACCESS credits, in money or in a reference machine’s hours, " +
			"at a rate that you give."}}
	var record working.Record
	var totals, asked []result.Operand
	var uncounted []string
	for i, pool := range r.Pools {
		rate, u := w.rates[i], w.units[i]
		if !rate.Given {
			if pool.Request.Sign() > 0 {
				uncounted = append(uncounted, pool.Place)
			}
			continue
		}
		if u == unit.None {
			f.Warn(ExchangeUnitKey, result.Missing,
				"The rate has no unit. Name it, such as ACCESS credits or CHF.")
		}
		each := working.Of(rate.Num, cmp.Or(u, unit.New("unit", "units")).Per(pool.Unit))
		total := record.Do(pool.Labelled("Worth"), u, result.Product,
			working.Of(pool.Request, pool.Unit), each)
		request := total
		if !pool.Asked.Equal(pool.Request) {
			request = record.Do(pool.Labelled("Worth of the request"), u, result.Product,
				working.Of(pool.Asked, pool.Unit), each)
		}
		totals, asked = append(totals, total), append(asked, request)
		c.show(r, w.pools[i].figure("exchanged", "Worth", total),
			w.pools[i].figure("asked-exchanged", "Worth of the request", request))
		r.Exchanges = append(r.Exchanges, result.Exchange{
			Suffix: pool.Suffix, Rate: rate.Num, Value: total.Value, Asked: request.Value, Unit: u,
		})
	}
	switch {
	case !inOneUnit(totals):
	case len(uncounted) > 0:
		c.Findings = []string{
			fmt.Sprintf("This leaves out %s. Give each budget a rate to see the whole.",
				phrase.All(uncounted)),
		}
	default:
		c.conclude(r, &record, totals, asked)
	}
	if slices.Contains(w.units, Access.Unit()) {
		Access.explain(&c.Section)
	}
	if !slices.ContainsFunc(w.units, func(u unit.Unit) bool { return u != unit.None }) {
		c.Edit = &result.Edit{
			Label: "Use ACCESS credits", Set: map[string]string{ExchangeUnitKey: Access.Unit().Plural},
		}
	}
	c.Steps, c.Fields = record.Steps, f.Fields(w.keys...)
	return c
}

// show puts one of two figures beside the headline, and the other in the section.
func (c *Conversion) show(r *result.Result, total, asked result.Figure) {
	if r.IsRequest {
		total, asked = asked, total
	}
	r.Summary, r.Unshown = append(r.Summary, total), append(r.Unshown, asked)
	c.Figures = append(c.Figures, asked)
}

func inOneUnit(values []result.Operand) bool {
	differs := func(v result.Operand) bool {
		return !unit.SameWord(v.Unit.Plural, values[0].Unit.Plural)
	}
	return len(values) == 1 || (len(values) > 1 && !slices.ContainsFunc(values, differs))
}

// conclude adds the pools' worths, and names the type of project that the request needs.
func (c *Conversion) conclude(
	r *result.Result, record *working.Record, totals, asked []result.Operand,
) {
	u := totals[0].Unit
	total := working.Figure("exchanged", "Worth in all", record.Tally("Worth in all", u, totals))
	whole := working.Figure("asked-exchanged", "Worth of the whole request",
		record.Tally("Worth of the whole request", u, asked))
	if len(totals) > 1 {
		c.show(r, total, whole)
	} else {
		r.Unshown = append(r.Unshown, total, whole)
		whole.Name += r.Exchanges[0].Suffix
	}
	c.Whole, c.Findings = &whole, []string{fmt.Sprintf("The request is worth %s.", whole.Short())}
	if u != Access.Unit() || whole.Value.IsZero() {
		return
	}
	tier, finding := Access.Project(whole.Value)
	c.Findings = append(c.Findings, finding)
	for i := range r.Exchanges {
		r.Exchanges[i].Tier = tier
	}
}
