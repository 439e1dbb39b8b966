package export

import (
	"fmt"
	"math"

	"github.com/corehours/corehours/calc/chart"
	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/result"
)

// Charts are drawn with rules and LaTeX's own picture, so that they need no package.

// A strip is one line of a Gantt chart: a name, and then rules. Their places are
// parts of the line's length, of which the name takes the first stripStart.
const stripStart, stripLength = 0.31, 0.64

func (f *latexFile) startChart(title string) {
	f.WriteString("\\medskip{\\footnotesize\\setlength{\\parskip}{0pt}\\setlength{\\lineskip}{0pt}\n")
	f.caption(title)
}

// along places something in a strip, from 0 at the start of its rules to 1 at their end.
func along(at float64, content string) string {
	return fmt.Sprintf(`\rlap{\hspace{%.4f\linewidth}%s}`, at*stripLength, content)
}

// strip may keep to the page of the next.
func (f *latexFile) strip(name, content string, keep bool) {
	fmt.Fprintf(f, "\\noindent\\parbox{%.2f\\linewidth}{\\raggedright\\strut %s\\strut}"+
		"\\kern0.01\\linewidth%s\\par%s\n",
		stripStart-0.01, name, content, only(keep, `\nopagebreak`))
}

// bar is a rule from one place to another, so many ex thick.
func bar(from, to, thickness float64) string {
	rule := fmt.Sprintf(`\rule[%.2fex]{%.4f\linewidth}{%.1fex}`, 0.55-thickness/2,
		(to-from)*stripLength, thickness)
	return along(from, rule)
}

// gridLine is as tall as its strip.
func gridLine(at float64) string {
	return fmt.Sprintf(`\kern%.4f\linewidth\vrule width0.2pt\kern-0.2pt\kern-%.4[1]f\linewidth`,
		at*stripLength)
}

func (f *latexFile) gantt(g document.Gantt) {
	start := func(month int) float64 { return float64(month-1) / float64(g.Months()) }
	labels, grid := "", gridLine(1)
	for _, period := range g.Axis(f.lineEms[1] * stripLength) {
		labels += along(start(period.First), `\,`+latexText(period.Label))
		grid += gridLine(start(period.First))
	}
	f.startChart(g.Title)
	fmt.Fprintf(f, "\\def\\Grid{%s}\n", grid)
	f.strip("", `\Grid`+labels, true)
	for i, span := range g.Bars {
		thickness := 1.5
		if span.IsGroup {
			thickness = 0.5
		}
		name := latexBold(span.IsGroup, latexText(span.Label))
		keep := span.IsGroup || (len(g.Bars) <= mostRowsKept && i+1 < len(g.Bars))
		f.strip(name, `\Grid`+bar(start(span.First), start(span.Last+1), thickness), keep)
	}
	f.WriteString("}\\medskip\n\n")
}

// chart draws a reference dotted, and gives each other series a marker of its own.
func (f *latexFile) chart(c result.Chart) {
	const width, height = 220.0, 120.0 // points
	f.startChart(c.Title)
	xs, ys := c.Coordinates()
	xTicks, placeX := chart.Scale(xs)
	yTicks, placeY := chart.Scale(ys)
	put := func(x, y float64, side, content string) {
		fmt.Fprintf(f, "\\put(%.1f,%.1f){\\makebox(0,0)[%s]{%s}}\n", x, y, side, content)
	}
	fmt.Fprintf(f, "\\setlength{\\unitlength}{1pt}\\noindent\\begin{picture}(%g,%g)(-36,-28)\n",
		width+120, height+46)
	fmt.Fprintf(f, "\\put(0,0){\\line(1,0){%g}}\\put(0,0){\\line(0,1){%g}}\n", width, height)
	for _, tick := range xTicks {
		put(tick.At*width, 0, "t", `\shortstack{\rule{0.4pt}{3pt}\\`+latexText(tick.Label)+"}")
	}
	for _, tick := range yTicks {
		put(0, tick.At*height, "r", latexText(tick.Label)+`\ \rule[0.7ex]{3pt}{0.4pt}`)
	}
	put(width/2, -18, "t", latexText(c.XLabel))
	put(-36, height+8, "lb", latexText(c.YLabel))
	for k, s := range c.Series {
		marker := []string{`$\bullet$`, `$\circ$`, `$\diamond$`}[k%3]
		segment := func(x0, y0, x1, y1 float64) {
			dots := only(s.Reference, fmt.Sprintf("[%.0f]", 1+math.Hypot(x1-x0, y1-y0)/2.5))
			fmt.Fprintf(f, "\\qbezier%s(%.1f,%.1f)(%.1f,%.1f)(%.1f,%.1f)\n", dots, x0, y0,
				(x0+x1)/2, (y0+y1)/2, x1, y1)
		}
		var lastX, lastY float64
		for i, p := range s.Points {
			x, y := placeX(p.X)*width, placeY(p.Y)*height
			if i > 0 {
				segment(lastX, lastY, x, y)
			}
			if lastX, lastY = x, y; !s.Reference {
				put(x, y, "", marker)
			}
		}
		legend := height - 12*float64(k)
		segment(width+10, legend, width+26, legend)
		put(width+18, legend, "", only(!s.Reference, marker))
		put(width+30, legend, "l", latexText(s.Name))
	}
	f.WriteString("\\end{picture}\\par\n}\\medskip\n\n")
}
