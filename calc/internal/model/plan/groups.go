package plan

import (
	"strconv"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/result"
)

const aboutPrefix = "about."

// findGroups lists the groups in the order in which the rows first name them.
func (e *evaluation) findGroups() {
	groups := &e.result.Groups
	e.groups = map[string]int{}
	for i, outline := range e.outlines {
		at := &e.places[i]
		if at.group = -1; outline.group == "" {
			continue
		}
		index, known := e.groups[outline.group]
		if !known {
			index = len(*groups)
			e.groups[outline.group] = index
			name := document.OneLine(e.scenario.Rows[i].Get(plankey.Group))
			*groups = append(*groups, result.Group{Name: name})
		}
		at.group, (*groups)[index].Rows = index, append((*groups)[index].Rows, i)
	}
}

// sumGroups gives each group a subtotal in each pool that it draws on. While the total is withheld
// for a row, the groups without it keep theirs, for the screen alone.
func (e *evaluation) sumGroups(summed bool) {
	inError := map[int]bool{}
	for i, row := range e.rows {
		if row.Job == nil {
			inError[e.places[i].group] = true
		}
	}
	for index, p := range e.pools {
		rows := make([][]int, len(e.result.Groups))
		for _, i := range p.Rows {
			if group := e.places[i].group; group >= 0 && !inError[group] {
				rows[group] = append(rows[group], i)
			}
		}
		for k := range rows {
			group := &e.result.Groups[k]
			figure := p.Figure("group."+strconv.Itoa(k+1), group.Name, e.add(e.charges(rows[k])))
			if len(rows[k]) > 0 && e.form.OK() {
				subtotal := result.Subtotal{Pool: index, Place: p.Place, Figure: figure}
				group.Subtotals = append(group.Subtotals, subtotal)
			}
			if summed {
				e.addUnshown(figure)
			}
		}
	}
}
