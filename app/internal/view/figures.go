package view

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// exactValues is the fold that shows every figure and every line of working in full, fractions
// included.
const exactValues = "exact-values"

func (s *State) exactToggle() *node {
	return s.toggle("link", exactValues, "Show exact values", "Show rounded values")
}

func (s *State) number(n exact.Num) string {
	if s.Folds[exactValues] {
		return n.Full()
	}
	return n.Short()
}

func tagged(n *node, name string, value exact.Num) *node {
	if name == "" {
		return n
	}
	return n.Set("data-figure", name).Set("data-exact", value.String())
}

func (s *State) figure(f result.Figure, withUnit bool) *node {
	class := "figure"
	if s.Folds[exactValues] && isRounded(f.Value) {
		class += " in-full"
	}
	shown := words("span", class, s.number(f.Value))
	if withUnit {
		shown.Add(words("span", "unit", strings.TrimPrefix(f.Short(), f.Value.Short())))
	}
	return tagged(shown, f.Name, f.Value)
}

// figureList leaves out a unit that a heading above has given, and that of hours of hardware,
// which their labels name.
func (s *State) figureList(figures []result.Figure, givenUnits ...unit.Unit) *node {
	list := el("dl", "figures")
	for _, f := range figures {
		withUnit := !strings.Contains(f.Name, "-hours") && !slices.Contains(givenUnits, f.Unit)
		list.Add(div("", words("dt", "", f.Label), el("dd", "", s.figure(f, withUnit))))
	}
	return when(len(figures) > 0, list)
}

func isRounded(n exact.Num) bool {
	_, whole := n.Shortened()
	return !whole
}

// rowFigure is a row's own answer, or nil while it has none.
func (s *State) rowFigure(i int) *node {
	figures := s.Result.Rows[i].Figures
	if len(figures) == 0 {
		return nil
	}
	f := figures[0]
	f.Name = scenario.Key(f.Name, i)
	return s.figure(f, true)
}
