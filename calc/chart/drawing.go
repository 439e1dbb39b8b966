// Package chart lays charts out. A result's Chart or a document's Gantt goes in, and SVG shapes
// come out, for the page and for files.
package chart

import (
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/result"
)

// A Shape is one SVG element with no children. Text is plain text, not markup.
//
// Its class is a role (ink, rule, mark, mark2 or guide) and then fill or stroke,
// for a style sheet to theme. Its own attributes give colours for white paper.
type Shape struct {
	Tag, Text string
	Attrs     [][2]string
}

// A Drawing is a chart's shapes, within a view box of 0 0 Width Height.
type Drawing struct {
	Width, Height int
	Shapes        []Shape
}

// At this width, text is 10 px on a phone's 330 px and 17 px at 560 px.
const (
	width      = 420
	fontSize   = 13
	lineHeight = 18
	emPixels   = 1.1 * fontSize // a screen's font may be wider than any on paper
	margin     = 4
)

// Draw lays a chart out. It leaves the title to the caller.
func Draw(c result.Chart) Drawing {
	var cv canvas
	// Names that have no room under a line have it beside bars.
	c.Bars = c.Bars || (len(c.Categories) > 0 && labelRows(c) == 0)
	cv.legend(c)
	if c.Bars {
		cv.bars(c)
	} else {
		cv.lines(c)
	}
	return cv.drawing()
}

func (cv *canvas) drawing() Drawing {
	return Drawing{Width: width, Height: int(cv.y) + margin, Shapes: cv.shapes}
}

// SVG is a chart as a file of its own, with its title, on white.
func SVG(c result.Chart) []byte { return Draw(c).SVG(c.Title) }

// SVG is the drawing as a file of its own, under a title, on white.
func (d Drawing) SVG(name string) []byte {
	title := canvas{y: margin}
	title.paragraph(margin, "start", wrap(name, width*0.9)) // bold type is wider
	heading := int(title.y) + margin
	w, h := strconv.Itoa(d.Width), strconv.Itoa(d.Height+heading)
	var b strings.Builder
	b.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="` + w + `" height="` + h +
		`" viewBox="0 0 ` + w + " " + h + `" font-family="Helvetica, Arial, sans-serif">` +
		"\n<title>" + markupText(name) + "</title>\n" +
		`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	writeShapes(&b, `font-weight="bold"`, title.shapes)
	writeShapes(&b, `transform="translate(0 `+strconv.Itoa(heading)+`)"`, d.Shapes)
	b.WriteString("</svg>\n")
	return []byte(b.String())
}

func writeShapes(b *strings.Builder, group string, shapes []Shape) {
	b.WriteString("<g " + group + ">\n")
	for _, s := range shapes {
		b.WriteString("<" + s.Tag)
		for _, attr := range s.Attrs {
			b.WriteString(" " + attr[0] + `="` + markupText(attr[1]) + `"`)
		}
		b.WriteString(">" + markupText(s.Text) + "</" + s.Tag + ">\n")
	}
	b.WriteString("</g>\n")
}

// A canvas is filled from the top down, as far as y.
type canvas struct {
	shapes []Shape
	y      float64
}

// A pen is how one series is drawn. Series differ in dashes and markers as well as colour.
type pen struct {
	class, colour, dashes string
	hollow, square        bool
}

func rulePen() pen { return pen{class: "rule", colour: "#c4c9d0"} }

func pens(series []result.Series) []pen {
	all := make([]pen, len(series))
	marks, guides := 0, 0
	for i, s := range series {
		if s.Reference {
			all[i] = pen{class: "guide", colour: "#5f6771", dashes: []string{"7 5", "12 4 2 4"}[guides%2]}
			guides++
			continue
		}
		all[i] = pen{class: "mark", colour: "#1f5fa8"}
		if marks%2 == 1 {
			all[i] = pen{class: "mark2", colour: "#b4530a", hollow: true}
		}
		all[i].dashes = []string{"", "2 3", "10 3", "6 3 2 3"}[marks%4]
		all[i].square = marks%4 == 1 || marks%4 == 2
		marks++
	}
	return all
}

func px(n float64) string { return strings.TrimSuffix(strconv.FormatFloat(n, 'f', 1, 64), ".0") }

func at(x, y float64) string { return px(x) + " " + px(y) }

func (cv *canvas) add(tag, text string, attrs ...string) {
	s := Shape{Tag: tag, Text: text}
	for i := 0; i < len(attrs); i += 2 {
		if attrs[i+1] != "" {
			s.Attrs = append(s.Attrs, [2]string{attrs[i], attrs[i+1]})
		}
	}
	cv.shapes = append(cv.shapes, s)
}

func (cv *canvas) stroke(p pen, thickness float64, path string) {
	cv.add("path", "", "class", p.class+" stroke", "d", path, "fill", "none", "stroke", p.colour,
		"stroke-width", px(thickness), "stroke-linejoin", "round", "stroke-dasharray", p.dashes)
}

// solid draws closed shapes, filled or as outlines.
func (cv *canvas) solid(p pen, path string) {
	p.dashes = ""
	switch {
	case path == "":
	case p.hollow:
		cv.stroke(p, 1.5, path)
	default:
		cv.add("path", "", "class", p.class+" fill", "d", path, "fill", p.colour)
	}
}

func box(x, y, w, h float64) string {
	return "M" + at(x, y) + "h" + px(w) + "v" + px(h) + "h" + px(-w) + "z"
}

func (p pen) marker(x, y float64) string {
	if p.square {
		return box(x-3.5, y-3.5, 7, 7)
	}
	return "M" + at(x-3.5, y) + "a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0z"
}

// text writes one line, centred on y.
func (cv *canvas) text(x, y float64, anchor, line string) {
	if line != "" {
		cv.add("text", line, "class", "ink fill", "x", px(x), "y", px(y+fontSize*0.35),
			"text-anchor", anchor,
			"font-size", px(fontSize), "fill", "#1b1f24")
	}
}

// caption writes a label across the canvas, on as many lines as it needs.
func (cv *canvas) caption(x float64, anchor, label string) {
	room := width - margin - x
	if anchor == "middle" {
		room = 2 * min(room, x)
	}
	cv.paragraph(x, anchor, wrap(label, room))
}

func (cv *canvas) paragraph(x float64, anchor string, lines []string) {
	for _, line := range lines {
		cv.text(x, cv.y+lineHeight/2, anchor, line)
		cv.y += lineHeight
	}
}

// legend names the series, where there is more than one.
func (cv *canvas) legend(c result.Chart) {
	const swatch = 30
	if len(c.Series) < 2 {
		return
	}
	x := float64(margin)
	for i, p := range pens(c.Series) {
		s := c.Series[i]
		name := document.OneLine(s.Name)
		if x > margin && x+swatch+extent(name) > width {
			x, cv.y = margin, cv.y+lineHeight
		}
		y := cv.y + lineHeight/2
		switch line := "M" + at(x, y) + "h" + px(swatch-6); {
		case s.Reference:
			cv.stroke(p, 2, line)
		case c.Bars:
			cv.solid(p, box(x, y-4, swatch-6, 8))
		default:
			cv.stroke(p, 2, line)
			cv.solid(p, p.marker(x+(swatch-6)/2, y))
		}
		cv.paragraph(x+swatch, "start", wrap(name, width-swatch-3*margin))
		x, cv.y = x+swatch+extent(name)+3*margin, cv.y-lineHeight
	}
	cv.y += lineHeight + margin
}
