package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/rowkey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A node is something that braces can refer to: a row, a named value, a group, or the runs' output.
type node struct {
	kind  nodeKind
	index int
}

type nodeKind int

const (
	rowNode nodeKind = iota
	valueNode
	groupNode
	outputNode
)

// A meaning is what a name stands for, unless it has two.
type meaning struct {
	node
	twice string // what else has the name: "rows 1 and 2"
}

// meanings gives each name its meaning. A value's comes first, then the figure "storage",
// and then that of a row or a group. A row that only asks for space has no charge to refer to.
func meanings(rows []*outline, values []namedText) map[string]meaning {
	all, groups := map[string]meaning{}, map[string][]int{}
	var order []string
	for i, row := range rows {
		if groups[row.group] = append(groups[row.group], i); row.group != "" &&
			len(groups[row.group]) == 1 {
			order = append(order, row.group)
		}
		if row.name == "" || row.forSpace {
			continue
		}
		if first, taken := all[row.name]; !taken {
			all[row.name] = meaning{node: node{rowNode, i}}
		} else if first.twice == "" {
			all[row.name] = meaning{first.node, fmt.Sprintf("rows %d and %d", first.index+1, i+1)}
		}
	}
	for k, name := range order {
		m := meaning{node: node{groupNode, k}}
		// A group of one row that has its name has the same charge.
		if row, taken := all[name]; taken &&
			(row.twice != "" || !slices.Equal(groups[name], []int{row.index})) {
			m.twice = fmt.Sprintf("row %d and a group", row.index+1)
		}
		all[name] = m
	}
	all[storageFigure] = meaning{node: node{kind: outputNode}}
	for i, value := range values {
		m := meaning{node: node{valueNode, i}}
		if first := all[nameKey(value.name)]; first.kind == valueNode {
			m.twice = "two values"
		}
		all[nameKey(value.name)] = m
	}
	return all
}

// A reference is a name in braces, and the row's key or the plan's that has it.
type reference struct {
	key, name string
	inWords   bool
}

// holdsReferences reports whether braces in a key's text refer to something, and whether that
// text is the writer's words. In a name or a choice they are only characters.
func holdsReferences(key string) (holds, inWords bool) {
	if key == introKey || strings.HasPrefix(key, aboutPrefix) || slices.Contains(WordKeys(), key) {
		return true, true
	}
	isName := slices.ContainsFunc(plankey.Row(), func(k rowkey.Key) bool {
		return k.Name == key && k.Text
	})
	names := []string{"card", titleKey, MachineKey, award.ExchangeUnitKey, "heading"}
	return !isName && !slices.Contains(names, scenario.Stem(key)), false
}

func referencesIn(fields scenario.Fields) (references []reference) {
	for key, text := range fields.All() {
		if !strings.ContainsAny(text, "{｛") {
			continue
		}
		if holds, inWords := holdsReferences(key); holds {
			for _, name := range typed.References(text) {
				references = append(references, reference{key, nameKey(name), inWords})
			}
		}
	}
	return references
}

func refuse(code result.Code, format string, args ...any) error {
	return typed.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

func unknownName(name string) error {
	return refuse(result.UnknownName,
		"No value, row or group is named %s. Check its spelling, or name a value so.", phrase.Quote(name))
}

func twoMeanings(name string, m meaning) error {
	return refuse(result.TwoReadings, "%s is the name of %s. Rename one of them.",
		phrase.Quote(name), m.twice)
}

// An outline is what a row says of its place in the plan, which is needed before it is priced.
// Each name is in one spelling for all that mean the same.
type outline struct {
	name, group, on, period       string
	forSpace, hasWords, hasOutput bool
	references                    []reference
	// needs are the names that the row's price depends on.
	needs []string
}

// nameKey is one spelling for all the ways to type a name.
func nameKey(name string) string { return document.OneLine(typed.Normal(name)) }

func (p *Planner) outlineRows(s scenario.Scenario) []*outline {
	if p.outlined == nil || len(p.outlined) > MostRemembered(len(s.Rows)) {
		p.outlined = make(map[scenario.Fields]*outline, len(s.Rows))
	}
	outlines := make([]*outline, len(s.Rows))
	for i, fields := range s.Rows {
		if outlines[i] = p.outlined[fields]; outlines[i] == nil {
			outlines[i] = outlineOf(fields)
			p.outlined[fields] = outlines[i]
		}
	}
	return outlines
}

func outlineOf(row scenario.Fields) *outline {

	o := &outline{
		name: nameKey(row.Get(plankey.Name)), group: nameKey(row.Get(plankey.Group)),
		on: machineID(row.Get(plankey.On)), period: typed.Normal(row.Get(plankey.Period)),
		hasWords: slices.ContainsFunc(WordKeys(), row.Has), hasOutput: row.Has(plankey.Output),
		forSpace: isForSpace(row), references: referencesIn(row),
	}
	o.hasOutput = o.hasOutput && !o.forSpace
	for _, r := range o.references {
		if !r.inWords {
			o.needs = append(o.needs, r.name)
		}
	}
	return o
}
