package plan

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/scenario"
)

// readAward reads the dates and the exchange rates, once the budgets are read.
func (e *evaluation) readAward() (award.Pace, award.Worth) {
	f, pools := e.form, make([]award.Pool, len(e.pools))
	for i, p := range e.pools {
		m := p.machine
		pools[i] = award.Pool{
			Pool: p.Pool, About: m.About, Rule: m.card.Pacing, Granted: p.budget, Used: p.used,
			Keys: award.Keys{
				Granted: p.key(f, budgetKey), Used: p.key(f, usedKey), Usage: p.key(f, award.UsageKey),
				Pacing: m.key(f, award.PacingKey), Exchange: p.key(f, award.ExchangeKey),
				ExchangeUnit: m.key(f, award.ExchangeUnitKey+p.cardSuffix),
			},
		}
		if !f.Has(pools[i].Keys.ExchangeUnit) {
			pools[i].Keys.ExchangeUnit = m.key(f, award.ExchangeUnitKey)
		}
	}
	return award.ReadPace(f, pools, e.refuseForSeveralPools(award.UsageKey)),
		award.ReadWorth(f, pools, e.refuseForSeveralPools(award.ExchangeKey))
}

// asksOnlyPace reports whether the scenario has a grant and its dates, and one row with no job in
// it.
func (e *evaluation) asksOnlyPace() bool {
	if len(e.rows) > 1 || !award.AsksPace(e.form) {
		return false
	}
	describing := []string{
		plankey.Name, plankey.Way, plankey.Partition, plankey.Priority, plankey.Period,
	}
	for key, text := range e.scenario.Rows[0].All() {
		if (!slices.Contains(describing, key) && strings.TrimSpace(text) != "") ||
			!e.rows[0].form.OK(key) {
			return false
		}
	}
	for key := range e.scenario.Fields.All() {
		if name := scenario.Stem(key); (name == budgetKey || name == usedKey) && e.form.Has(key) {
			return true
		}
	}
	return false
}
