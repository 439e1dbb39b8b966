package page

import (
	"fmt"
	"strconv"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// addRun adds a row after the table's last run, priced in the same way.
func (p *page) addRun() {
	last, way := len(p.Result.Rows)-1, result.ByJob
	for _, i := range p.RowOrder() {
		if !p.PartOf(i).IsStorage {
			last, way = i, p.Result.Rows[i].Way
		}
	}
	p.addRow(last+1, p.rowAfter(last, way))
}

// addRowNear adds a row at the end of another's part of the table.
func (p *page) addRowNear(row int) {
	last, part := row, p.PartOf(row)
	for i := row; i < len(p.Result.Rows); i++ {
		if p.PartOf(i) == part {
			last = i
		}
	}
	p.addRow(last+1, p.rowAfter(last, p.Result.Rows[last].Way))
}

// rowAfter is a new row with what it inherits from another.
func (p *page) rowAfter(row int, way result.Way) scenario.Fields {
	before := p.Scenario
	before.Rows = before.Rows[:row+1]
	return calc.NextRow(before, way)
}

func (p *page) addRow(i int, row scenario.Fields) { p.insert(p.Scenario.InsertRow(i, row), i) }

// duplicateRow, like whatever else takes a row from a button, may be given one that the plan lacks:
// a press on the example that shows while the page loads is passed on.
func (p *page) duplicateRow(i int) {
	if i < len(p.Scenario.Rows) {
		p.insert(calc.DuplicateRow(p.Scenario, i), i+1)
	}
}

// insert opens a scenario that has a new row at index i, and leads to that row's first field.
func (p *page) insert(next scenario.Scenario, i int) {
	if len(p.Scenario.Rows) == scenario.MaxRows {
		p.toast("A plan holds at most 1,000 rows.")
		return
	}
	if !p.rearrange(next) || i >= len(p.Result.Rows) {
		return
	}
	p.showView(view.PlanView)
	p.NewRow = i
	p.turnTo(i)
	p.focusField(scenario.Key(p.Result.Rows[i].Fields[0].Key, i))
}

// rearrange is change for an edit that gives rows other numbers. It drops what the page remembers
// of them by number.
func (p *page) rearrange(next scenario.Scenario) bool {
	p.OpenRow, p.NewRow, p.Typing = -1, -1, false
	for key := range p.Touched {
		if _, row := next.Locate(key); row >= 0 {
			delete(p.Touched, key)
		}
	}
	return p.change(next)
}

func (p *page) deleteRow(i int) {
	left := len(p.Scenario.Rows) - 1
	if left == 0 || i > left {
		return
	}
	p.rearrange(calc.DeleteRow(p.Scenario, i))
	p.toast(fmt.Sprintf("Row %d is deleted. Undo brings it back.", i+1))
	if left > 1 {
		p.focusButton("delete-row", strconv.Itoa(min(i, left-1)))
	} else {
		p.focusButton("add-row", "")
	}
}

// moveRow takes a row one place up (−1) or down (1) the table, which at the edge of its group
// is into the next. It returns the row's new index.
func (p *page) moveRow(row, step int) int {
	neighbour := p.Neighbour(row, step)
	switch {
	case neighbour < 0:
		return row
	case p.PartOf(neighbour) == p.PartOf(row):
		return p.moveTo(p.Scenario, row, neighbour)
	}
	return p.moveBeside(row, neighbour, step < 0)
}

// moveBeside puts a row before or after another, in that one's group.
func (p *page) moveBeside(row, other int, after bool) int {
	to := other
	if after && row > other {
		to++
	} else if !after && row < other {
		to--
	}
	group := p.Scenario.Rows[other].Get(calc.GroupKey)
	return p.moveTo(inGroup(p.Scenario, group, row), row, to)
}

func (p *page) moveTo(s scenario.Scenario, from, to int) int {
	wasOpen := p.OpenRow == from
	if !p.rearrange(calc.MoveRow(s, from, to)) {
		return from
	}
	if wasOpen {
		p.OpenRow = to
		p.followOpenRow()
	}
	p.turnTo(to)
	return to
}
