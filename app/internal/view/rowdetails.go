package view

import (
	"slices"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// rowDetails holds a row's errors and, while it is open, the rest of it. It is nil without any.
func (s *State) rowDetails(g *grid, i int) *node {
	row, open := &s.Result.Rows[i], s.OpenRow == i
	lines := div("errors", s.questions(row.Fields, i)...).Add(s.leftovers(i)...)
	for at := range row.Fields {
		f, key := &row.Fields[at], scenario.Key(row.Fields[at].Key, i)
		if f.Error == "" || asking(f) || s.Suggestions.Key == key || open && !g.has(f) {
			continue
		}
		// An empty field is marked, and needs no lecture.
		class, label := "error", words("b", "", f.Label+": ")
		if !g.has(f) {
			label = button("link", f.Label+":", "show-field", key)
		} else if f.Text == "" {
			class = "missing"
		}
		lines.Add(el("p", class, label, words("span", "", f.Error)).Set("id", FieldID(key)+"-error"))
	}
	switch {
	case open:
		return wholeLine("details", lines, s.openedRow(g, i))
	case len(lines.Children) > 0:
		return wholeLine("details", lines)
	}
	return nil
}

// openedRow has the fields that are not on the row's line, and beside them its working.
func (s *State) openedRow(g *grid, i int) *node {
	row := &s.Result.Rows[i]
	about, prose := div("fields"), div("fields")
	topics := []*node{result.OfJob: about, result.OfRequest: about, result.OfWords: prose}
	var warnings []string
	for _, f := range row.Fields {
		name, key := f.Key, scenario.Key(f.Key, i)
		if warning := s.warningAt[key]; warning != "" {
			warnings = append(warnings, warning)
		}
		if !g.has(&f) && (name != calc.WayKey || f.Error != "") {
			f = s.withMenu(f, i, true)
			f.Key = key
			topics[f.Topic].Add(s.input(f, fieldOptions{everyChoice: true}))
		}
		if name == calc.OnKey {
			topics[f.Topic].Add(s.machineNameField(i))
		}
	}
	move := func(label, action, keys string, step int) *node {
		b := focusable(button("small", label, action, itoa(i))).Set("title", keys)
		return enabled(b, s.Neighbour(i, step) >= 0)
	}
	tools := div("tools", when(s.NewRow != i, s.wayChooser(i)),
		move("Move up", "move-up", "Alt+↑", -1), move("Move down", "move-down", "Alt+↓", 1))
	inputs := div("opened-inputs", tools, rowForm("opened-fields").Add(about, prose))

	others := slices.Clone(row.Figures[min(1, len(row.Figures)):])
	for n := range others {
		others[n].Name = scenario.Key(others[n].Name, i)
	}
	_, unexplained := s.mainSteps()
	steps, _ := result.Explain(row.Steps, unexplained)
	working := div("live", bullets("cautions", warnings),
		s.stepList(steps, result.Figure{}),
		s.figureList(others), bullets("remarks", row.Notes), words("p", "remarks", row.ShareInWords()))
	return div("opened", inputs, working, div("opened-folds", s.rowFolds()...))
}
