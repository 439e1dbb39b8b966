package calc

import (
	"github.com/corehours/corehours/calc/internal/model/grid"
	"github.com/corehours/corehours/calc/internal/model/plan"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// SetField is Scenario.With for a person's edit, which must not change what other fields mean.
// A new way clears the fields of the old one, a new machine or partition a queue that it lacks, and
// a row that changes its period reprices no other.
func (c *Calculator) SetField(s scenario.Scenario, key, text string) scenario.Scenario {
	if m, found := modelOf(s); found {
		s = s.Claiming(m.settings...)
		return grid.FollowRows(s, s.With(key, text), func(i int) int { return i })
	}
	return c.planner.SetField(s, key, text)
}

// NextRow is a row to add at the end of a scenario. It has what a new row inherits from the
// last, and on a rate card it is priced in a way. An empty way is by a job's size and time.
func NextRow(s scenario.Scenario, way result.Way) scenario.Fields {
	var next scenario.Fields
	if len(s.Rows) > 0 {
		next = plan.NextRow(s.Rows[len(s.Rows)-1])
	}
	return plan.WithWay(next, way)
}

// ScaleUp multiplies every row's charge, raw hours and output by a factor, as a person types it.
// The factor goes into each row's key "scale", so the plan grows by exactly that much.
func ScaleUp(s scenario.Scenario, factor string) (scenario.Scenario, error) {
	return plan.ScaleUp(s, factor)
}

// DeleteRow removes a row, counted from 0, without changing the price of the others. As with
// MoveRow and DuplicateRow, whatever refers to a row by its number follows it.
func DeleteRow(s scenario.Scenario, i int) scenario.Scenario {
	return followRows(s, s.DeleteRow(i), func(row int) int {
		switch {
		case row == i:
			return -1
		case row > i:
			return row - 1
		}
		return row
	})
}

// MoveRow moves the row at index from to index to.
func MoveRow(s scenario.Scenario, from, to int) scenario.Scenario {
	return followRows(s, s.MoveRow(from, to), func(row int) int {
		switch {
		case row == from:
			return to
		case row > from && row <= to:
			return row - 1
		case row < from && row >= to:
			return row + 1
		}
		return row
	})
}

// DuplicateRow puts a copy of a row after it, unless the scenario is full.
func DuplicateRow(s scenario.Scenario, i int) scenario.Scenario {
	if len(s.Rows) >= scenario.MaxRows {
		return s
	}
	return followRows(s, s.InsertRow(i+1, plan.CopyOf(s, i)), func(row int) int {
		if row > i {
			return row + 1
		}
		return row
	})
}

// followRows lets each model mend its own references. One whose keys the scenario lacks changes
// nothing.
func followRows(before, after scenario.Scenario, newIndex func(row int) int) scenario.Scenario {
	return grid.FollowRows(before, plan.FollowRows(before, after, newIndex), newIndex)
}
