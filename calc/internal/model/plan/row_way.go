package plan

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A wayKey is a key that only some ways of pricing a row take.
type wayKey struct {
	key, label string
	ways       []result.Way
}

// wayKeys lists them so that the first with text tells a row's way. It is never changed.
var wayKeys = []wayKey{
	{plankey.Time, "Time", []result.Way{result.ByJob}},
	{plankey.Speed, "Speed", []result.Way{result.BySpeed}},
	{plankey.Cost, "Cost", []result.Way{result.ByCost}},
	{plankey.Steps, "Steps", []result.Way{result.ByJob}},
	{plankey.Parameters, "Parameters", []result.Way{result.BySpeed}},
	{plankey.Work, "Work", []result.Way{result.BySpeed, result.ByCost}},
}

func wayChoices() []result.Choice {
	return []result.Choice{
		{Value: string(result.ByJob), Label: "a job’s size and time"},
		{Value: string(result.BySpeed), Label: "how fast it runs"},
		{Value: string(result.ByCost), Label: "what it costs"},
		{Value: string(result.ForSpace), Label: "the storage it needs"},
	}
}

// readWay settles how the row is priced. Its keys tell, so the key "way" is needed only while
// they are empty.
func (r *row) readWay() {
	r.Way = impliedWay(r.form.Has)
	choices := wayChoices()
	spec := form.Spec{
		Key: plankey.Way, Label: "What you know", Heading: "By", Default: string(r.Way), Extra: true,
	}
	if i := r.form.Choice(spec, choices); i >= 0 {
		r.Way = result.Way(choices[i].Value)
	}
}

func impliedWay(has func(key string) bool) result.Way {
	for _, k := range wayKeys {
		if has(k.key) {
			return k.ways[0]
		}
	}
	if has(plankey.Store) && !has(plankey.Output) {
		return result.ForSpace
	}
	return result.ByJob
}

// inColumns lets the fields that only one way has share a table's column.
func inColumns(fields []result.Field) []result.Field {
	for i := range fields {
		switch fields[i].Key {
		case plankey.Time, plankey.Speed, plankey.Cost:
			fields[i].Column = plankey.Time
		case plankey.Steps, plankey.Work:
			fields[i].Column = plankey.Work
		}
	}
	return fields
}

// refuseOtherWays keeps the fields of another way in sight, each with an error that names both
// ways.
func (r *row) refuseOtherWays() {
	own := map[result.Way]string{
		result.ByJob: plankey.Time, result.BySpeed: plankey.Speed, result.ByCost: plankey.Cost,
		result.ForSpace: plankey.Store,
	}[r.Way]
	for _, k := range wayKeys {
		if !r.form.Has(k.key) || slices.Contains(k.ways, r.Way) {
			continue
		}
		r.form.Measure(form.Spec{Key: k.key, Label: k.label})
		r.form.Fail(k.key, result.TwoWays, fmt.Sprintf(
			"A row is priced in one way, and this one has both “%s” and “%s”. "+
				"Clear one of them, or make it a row of its own.", own, k.key))
	}
}

func isForSpace(row scenario.Fields) bool {
	if way := typed.Normal(row.Get(plankey.Way)); way != "" {
		return result.Way(way) == result.ForSpace
	}
	return impliedWay(row.Has) == result.ForSpace
}
