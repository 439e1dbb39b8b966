package result

import (
	"github.com/corehours/corehours/calc/exact"
)

// A Chart is data to plot. Its section also has the numbers in a table.
type Chart struct {
	ID, Title      string
	XLabel, YLabel string // with their units
	// Bars draws a bar for each point; otherwise each series is a line.
	Bars bool
	// Categories name the points of every series in order, and X is then unused.
	Categories []string
	Series     []Series
}

// A Series is one line or one set of bars. A Reference is a dashed guide, such as the ideal or
// the budget.
type Series struct {
	Name      string
	Reference bool
	Points    []Point
}

// A Point is one value of a series.
type Point struct{ X, Y exact.Num }

// Coordinates lists those of every point, for a chart's axes.
func (c Chart) Coordinates() (xs, ys []exact.Num) {
	for _, s := range c.Series {
		for _, p := range s.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	return xs, ys
}
