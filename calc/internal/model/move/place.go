package move

import (
	"slices"

	"github.com/corehours/corehours/calc/internal/model/plan"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A placement is the source's rows at some centre.
type placement struct {
	destination
	rows        []placedRow
	pools       []result.Pool
	assumptions []string
	errors      []result.Problem
}

// A placedRow is priced, or stuck, or asks only for space and is neither.
type placedRow struct {
	*shape
	rewrite *rewrite
	priced  *result.Job
	stuck   reason
	// limits are those that it breaks there.
	limits []result.Problem
}

func (src *source) atHome() placement {
	home := destination{centre: src.centre, machine: src.machine}
	at := placement{destination: home, rows: make([]placedRow, len(src.shapes))}
	inResult := make([]*placedRow, len(src.result.Rows))
	for i := range src.shapes {
		s := &src.shapes[i]
		at.rows[i].shape, inResult[s.row] = s, &at.rows[i]
		if s.kind != unbilled {
			at.rows[i].priced = s.job
		}
	}
	at.take(src.result, src.machine, inResult)
	return at
}

// take keeps what a result says of one machine. rows follow the result's.
func (at *placement) take(r result.Result, machine int, rows []*placedRow) {
	at.assumptions, at.errors = r.Assumptions, r.Errors
	for _, pool := range r.Pools {
		if pool.Machine == machine {
			at.pools = append(at.pools, pool)
		}
	}
	for _, warning := range r.Warnings {
		_, n := scenario.SplitKey(warning.Field)
		isLimit := warning.Code == result.SizeLimit || warning.Code == result.TimeLimit
		if isLimit && n >= 0 && rows[n] != nil {
			rows[n].limits = append(rows[n].limits, warning)
		}
	}
}

// place rewrites each row for the destination. The planner has the last word: where it refuses a
// text, or reads it as other work, the next is tried, and a row with none left is stuck.
func (src *source) place(to destination) placement {
	at := placement{destination: to, rows: make([]placedRow, len(src.shapes))}
	var tried []*placedRow
	for i := range src.shapes {
		s, row := &src.shapes[i], &at.rows[i]
		if row.shape, row.stuck = s, src.obstacle(s, to); !row.stuck.given() && s.kind != unbilled {
			row.rewrite, tried = src.cache.rewrite(s, to), append(tried, row)
		}
	}
	for len(tried) > 0 {
		var trial scenario.Scenario
		for _, row := range tried {
			trial.Rows = append(trial.Rows, row.rewrite.row)
		}
		trial.Fields = src.pricingSettings(to, trial.Rows)
		// A row that is a share of others fails while they do, so it waits until they stand.
		if r := to.evaluate(trial); src.allStand(to, r, tried, false) &&
			src.allStand(to, r, tried, true) {
			for n, row := range tried {
				row.priced = r.Rows[n].Job
			}
			at.take(r, 0, tried)
			break
		}
		tried = slices.DeleteFunc(tried, func(row *placedRow) bool { return row.stuck.given() })
	}
	return at
}

// allStand checks the rows that are shares, or the others, against what the destination made of
// them. Each that fails goes on to its next text, or is stuck.
func (src *source) allStand(to destination, r result.Result, tried []*placedRow, shares bool) bool {
	// Rows that are alike share a rewrite, which must go on by one text only.
	wentOn := map[*rewrite]bool{}
	for n, row := range tried {
		if (row.billed == asShare) != shares {
			continue
		}
		if key, why := row.objection(to, r.Rows[n]); why.given() {
			w := row.rewrite
			if wentOn[w] = wentOn[w] || w.tryNext(key); !wentOn[w] {
				row.stuck = why
				// The next plan may read its texts otherwise.
				delete(src.cache.rewrites, keyOf(row.shape, to))
			}
		}
	}
	return len(wentOn) == 0
}

// A cache holds rows as they were read and rewritten, so that a keystroke in a long compared plan
// works only on the row that changed. It knows a row by its Job, which the planner keeps for as
// long as the row's text and the rates stand.
type cache struct {
	shapes   map[*result.Job]shape
	rewrites map[rewriteKey]*rewrite
}

type rewriteKey struct {
	job       *result.Job
	card      *card.Card
	partition *card.Partition
	speed     string
}

func keyOf(s *shape, to destination) rewriteKey {
	return rewriteKey{s.job, to.card, to.partitions[s.kind], to.speeds[s.kind].String()}
}

// begin forgets everything now and then, since each keystroke leaves a row or a speed behind.
func (c *cache) begin(rows, centres int) {
	room := plan.MostRemembered(rows)
	if c.shapes == nil || len(c.shapes) > room || len(c.rewrites) > room*centres {
		*c = cache{map[*result.Job]shape{}, map[rewriteKey]*rewrite{}}
	}
}

func (c *cache) rewrite(s *shape, to destination) *rewrite {
	key := keyOf(s, to)
	if c.rewrites[key] == nil {
		c.rewrites[key] = s.rewrite(to)
	}
	return c.rewrites[key]
}
