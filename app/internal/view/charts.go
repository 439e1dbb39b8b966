package view

import (
	"strconv"

	"github.com/corehours/corehours/calc/chart"
	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/result"
)

func chartPicture(c result.Chart) *node {
	return picture(chart.Draw(c), c.Title+". Its numbers are in the table beside it.")
}

// ganttPicture says each bar's months to a screen reader, since no table has them.
func ganttPicture(schedule result.Gantt) *node {
	g := document.Gantt{Gantt: schedule}
	return picture(chart.DrawGantt(g), g.Description())
}

func picture(drawing chart.Drawing, description string) *node {
	svg := el("svg", "").Set("viewBox", "0 0 "+itoa(drawing.Width)+" "+itoa(drawing.Height)).
		Set("role", "img").Set("aria-label", description)
	for _, shape := range drawing.Shapes {
		n := words(shape.Tag, "", shape.Text)
		for _, attr := range shape.Attrs {
			n.Set(attr[0], attr[1])
		}
		svg.Add(n)
	}
	return svg
}

func chartFigure(c result.Chart) *node {
	save := func(kind string) *node {
		return button("small", kind, "save-"+kind, c.ID).
			Set("aria-label", "Download "+c.Title+" as "+kind)
	}
	return div("chart", div("tools", words("h3", "", c.Title), save("SVG"), save("PNG")),
		chartPicture(c))
}

func gauge(g result.Gauge) *node {
	used, planned, granted := g.Used.Float(), g.Planned.Float(), g.Granted.Float()
	whole := max(used+planned, granted, 1e-30)
	percent := func(part float64) string {
		return strconv.FormatFloat(100*part/whole, 'f', 2, 64) + "%"
	}
	bar := func(class string, from, width float64) *node {
		return el("rect", class).Set("x", percent(from)).Set("width", percent(width)).
			Set("height", "100%")
	}
	over := max(used+planned-granted, 0)
	picture := el("svg", "", bar("granted", 0, granted), bar("used", 0, used),
		bar("planned", used, planned), bar("over", granted, over))
	key := func(class string, f result.Figure) *node {
		return words("span", class, f.Label+" "+f.Short())
	}
	return div("gauge", picture.Set("aria-hidden", "true"), el("p", "",
		key("used", result.Figure{Label: "Used", Value: g.Used, Unit: g.Unit}),
		key("planned", result.Figure{Label: "This plan", Value: g.Planned, Unit: g.Unit}),
		key("granted", result.Figure{Label: "Granted", Value: g.Granted, Unit: g.Unit})))
}
