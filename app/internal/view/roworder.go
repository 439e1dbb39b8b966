package view

import (
	"slices"

	"github.com/corehours/corehours/calc/result"
)

// A Part is the rows that stand together in the table, under one heading.
type Part struct {
	IsStorage bool
	// Group is −1 for the rows that stand under no group's heading.
	Group int
}

// PartOf gives the part that holds a row. Storage stands apart from the runs of its group, and
// under its group's heading only where there are none.
func (s *State) PartOf(i int) Part {
	row := &s.Result.Rows[i]
	isRun := func(other int) bool { return s.Result.Rows[other].Way != result.ForSpace }
	if len(s.Result.Groups) == 0 || row.Group < 0 ||
		!isRun(i) && slices.ContainsFunc(s.Result.Groups[row.Group].Rows, isRun) {
		return Part{IsStorage: !isRun(i), Group: -1}
	}
	return Part{IsStorage: !isRun(i), Group: row.Group}
}

// RowOrder lists the rows as the table shows them: the runs of no group, then each group's, and
// then storage in the same way.
func (s *State) RowOrder() []int {
	perKind := len(s.Result.Groups) + 1
	parts := make([][]int, 2*perKind)
	for i := range s.Result.Rows {
		part := s.PartOf(i)
		place := part.Group + 1
		if part.IsStorage {
			place += perKind
		}
		parts[place] = append(parts[place], i)
	}
	return slices.Concat(parts...)
}

// Neighbour gives the row that the table shows before (−1) or after (1) another, or −1.
// Runs and storage are not each other's neighbours.
func (s *State) Neighbour(row, step int) int {
	order := s.RowOrder()
	at := slices.Index(order, row) + step
	if at < 0 || at >= len(order) || s.PartOf(row).IsStorage != s.PartOf(order[at]).IsStorage {
		return -1
	}
	return order[at]
}

// FirstOfGroup is the first row that the table shows under a group's heading.
func (s *State) FirstOfGroup(group int) int {
	rows := s.Result.Groups[group].Rows
	return rows[slices.IndexFunc(rows, func(i int) bool { return s.PartOf(i).Group == group })]
}

func (s *State) rowsOnPage() []int {
	order := s.RowOrder()
	return order[min(s.FirstRow, len(order)):min(s.FirstRow+RowsPerPage, len(order))]
}
