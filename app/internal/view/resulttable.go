package view

import (
	"slices"

	"github.com/corehours/corehours/calc/result"
)

// resultTable shows the first rows of a long table, until all are asked for.
func (s *State) resultTable(t result.Table, name string) *node {
	rows, all := t.Rows, "all-"+t.ID
	long := len(rows) > 2*RowsPerPage && !s.Printing
	if long && !s.Folds[all] {
		rows = rows[:RowsPerPage]
	}
	// An embed stays at its own centre.
	hasEdits := !s.Start.Embedded &&
		slices.ContainsFunc(rows, func(r result.TableRow) bool { return r.Edit != nil })
	head, body := el("tr", ""), el("tbody", "")
	for _, c := range t.Columns {
		head.Add(words("th", alignment(c), c.Title).Set("scope", "col"))
	}
	if hasEdits {
		head.Add(el("th", "", words("span", "unseen", "Action")))
	}
	for _, row := range rows {
		line := s.resultRow(t.Columns, row)
		if hasEdits {
			line.Add(el("td", "digits", editButton(row.Edit, row.Cells[0].String())))
		}
		body.Add(line)
	}
	table := el("table", "of-"+t.ID, words("caption", "", t.Title), el("thead", "", head), body)
	showAll := s.toggle("quiet", all, "Show all "+count(len(t.Rows), "row", "rows"), "Show fewer")
	return div("", scroller(name, table), when(long, showAll))
}

func (s *State) resultRow(columns []result.Column, row result.TableRow) *node {
	line := el("tr", "")
	if row.Strong {
		line.Set("class", "strong")
	}
	for i, cell := range row.Cells {
		text := cell.Text
		if cell.IsNumber && text == "" {
			text = s.number(cell.Value)
		}
		line.Add(tagged(words("td", alignment(columns[i]), text), cell.Figure, cell.Value))
	}
	return line
}

func alignment(c result.Column) string {
	if c.Numeric {
		return "digits"
	}
	return ""
}
