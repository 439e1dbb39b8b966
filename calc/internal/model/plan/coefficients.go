package plan

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// readCoefficient reads the user's value, or else spec's default, or else the card's.
func readCoefficient(f *form.Form, k card.Coefficient, spec form.Spec) form.Value {
	spec.Key, spec.Label = k.Key, k.Label
	parse := typed.Decimal
	if !f.Has(k.Key) {
		parse = exact.Parse
	}
	spec.Default = cmp.Or(spec.Default, k.Value.String())
	value := f.Number(spec, parse)
	tooHigh := !k.UsualMax.IsZero() && value.Above(k.UsualMax)
	if value.Given && (tooHigh || k.UsualMin.Above(value.Num)) {
		message := fmt.Sprintf("%s looks unusual, and is used all the same. %s", value.Full(), k.Note)
		f.Warn(k.Key, result.Unusual, strings.TrimSpace(message))
	}
	return value
}

// usualByPeriod is the value of the coefficient that is set by row or period, where none is.
func (p *pricer) usualByPeriod() exact.Num {
	if p.byPeriod == nil {
		return exact.Num{}
	}
	return p.byPeriod.Value
}

func (r *row) readPeriodCoefficient(k card.Coefficient, inherited string) {
	spec := form.Spec{Heading: phrase.Capital(k.Key), Extra: true, Hint: "default"}
	if inherited != "" {
		spec.Default, spec.Hint = inherited, fmt.Sprintf("as for %s", r.period)
	}
	r.byPeriod = readCoefficient(r.form, k, spec)
	r.byPeriod.Given = r.byPeriod.Given && r.form.OK(k.Key)
}

func (r *rates) inForce(c *card.Card, byPeriod form.Value) []result.Coefficient {
	var all []result.Coefficient
	for _, k := range c.Coefficients {
		value, ofRow := r.coefficients[k.Key], k.Key == plankey.ByPeriod
		if ofRow {
			value = byPeriod
		}
		all = append(all, result.Coefficient{
			Key: k.Key, Label: k.Label, Value: value.Num, ByPeriod: ofRow, Given: value.Given,
		})
	}
	return all
}

// inheritCoefficients gives each row that has no coefficient of its own that of the first row of
// its period, on its machine, to have one.
func (e *evaluation) inheritCoefficients() {
	type period struct {
		machine int
		name    string
	}
	givers := map[period]exact.Num{}
	for i, at := range e.places {
		if at.period == "" || at.byPeriod == nil {
			continue
		}
		own, err := typed.Decimal(ownCoefficient(e.scenario.Rows[i]))
		first, given := givers[period{at.index, at.period}]
		switch {
		case err != nil:
		case !given:
			givers[period{at.index, at.period}] = own
		case !first.Equal(own):
			e.form.Warn(scenario.Key(plankey.ByPeriod, i), result.Conflict, fmt.Sprintf(
				"An earlier row gives %s the coefficient %s. "+
					"This row keeps its own; clear it to use the period's.",
				strings.TrimSpace(e.scenario.Rows[i].Get(plankey.Period)), first.Full()))
		}
	}
	for i, at := range e.places {
		first, given := givers[period{at.index, at.period}]
		if given && !e.scenario.Rows[i].Has(plankey.ByPeriod) {
			e.places[i].inherited = first.String()
		}
	}
}

// coefficientsSection gives a section if any card has a coefficient, and else none.
func (e *evaluation) coefficientsSection() []result.Section {
	section := result.Section{ID: "coefficients", Title: "Coefficients", Open: len(e.rows) == 1}
	for _, m := range e.machines {
		section.Fields = append(section.Fields, m.rates.fields...)
		if m.byPeriod == nil {
			continue
		}
		if section.RowKeys = []string{plankey.ByPeriod}; len(e.rows) > 1 {
			section.Intro = fmt.Sprintf("Each row has a %s. Give it in one row of a period, "+
				"and the period's other rows follow.", strings.ToLower(m.byPeriod.Label))
		}
	}
	if len(section.Fields)+len(section.RowKeys) == 0 {
		return nil
	}
	return []result.Section{section}
}
