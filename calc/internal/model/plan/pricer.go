package plan

import (
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A pricer holds what one card's rows have in common, and the rows that it has priced.
type pricer struct {
	card       *card.Card
	partitions []result.Choice
	// coefficientKeys are those of the whole plan. On the plan's own card they win over any key
	// of ours that has the same name.
	coefficientKeys []string
	// byPeriod is the coefficient that is set by row or period, if the card has one.
	byPeriod *card.Coefficient
	priced   map[cacheKey]*row
}

// A cacheKey is all that a row's reading depends on, beside its card.
type cacheKey struct {
	fields    scenario.Fields
	context   string // the machine's
	inherited string // the period's coefficient, where the row has none of its own
	names     string // what the names in it stand for
	noMachine string // why the row's machine cannot be used
}

func (p *Planner) pricerOf(c *card.Card) *pricer {
	if known := p.pricers[c]; known != nil {
		return known
	}
	made := &pricer{card: c, byPeriod: c.Coefficient(plankey.ByPeriod), priced: map[cacheKey]*row{}}
	for _, partition := range c.Partitions {
		unlisted := partition.Usual().Unlisted
		made.partitions = append(made.partitions, queueChoice(partition.ID, partition.Label, unlisted))
	}
	for _, k := range c.Coefficients {
		if k.Key != plankey.ByPeriod {
			made.coefficientKeys = append(made.coefficientKeys, k.Key)
		}
	}
	p.pricers[c] = made
	return made
}

// MostRemembered bounds a cache for a plan of so many rows, since each keystroke leaves one behind.
func MostRemembered(rows int) int { return 3*rows + 200 }

// priceRows prices each row on its machine.
func (e *evaluation) priceRows() {
	beforeRows := e.newResolver()
	beforeRows.beforeRows = true
	e.form.Names, e.coefficients.Names = beforeRows.anyName, beforeRows.anyName
	claimed := strings.Join(e.machines[0].coefficientKeys, ",")
	for _, m := range e.machines {
		m.rates = e.readRates(m)
		m.context = m.keySuffix + "&" + claimed + "&" + m.rates.text
		if len(m.priced) > MostRemembered(len(e.places)) {
			clear(m.priced)
		}
	}
	e.inheritCoefficients()
	e.rows = make([]*row, len(e.places))
	e.names = e.newResolver()
	e.form.Names = e.names.anyName
	for i, fields := range e.scenario.Rows {
		if len(e.outlines[i].needs) > 0 {
			e.names.resolve(node{rowNode, i})
		} else if e.rows[i] == nil {
			e.rows[i] = e.price(i, fields)
		}
	}
}

// price reads fields in the place of a row.
func (e *evaluation) price(i int, fields scenario.Fields) *row {
	at := e.places[i]
	names := e.names.stampOf(e.outlines[i].needs)
	key := cacheKey{fields, at.context, at.inherited, names, at.noMachine}
	priced := at.priced[key]
	if priced == nil {
		priced = e.readRow(at.machine, key)
		at.priced[key] = priced
	}
	return priced
}
