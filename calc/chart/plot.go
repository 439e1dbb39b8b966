package chart

import (
	"fmt"
	"math"
	"sort"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
)

const (
	plotHeight = 190
	// More markers than this would hide their line, and more bars would make a chart of several
	// screens.
	mostMarkers, mostBars = 40, 60
)

// across draws a horizontal axis's grid lines from top down to the canvas's y, and its labels
// below.
func (cv *canvas) across(a axis, top float64) {
	grid := ""
	for tick := a.first; tick <= a.last; tick++ {
		x := a.placeTick(float64(tick))
		grid += "M" + at(x, top) + "V" + px(cv.y+margin)
		cv.text(x, cv.y+margin+lineHeight/2, "middle", a.label(tick))
	}
	cv.stroke(rulePen(), 1, grid)
}

// lines draws each series as a line. The vertical axis is labelled above it, where the label need
// not be turned.
func (cv *canvas) lines(c result.Chart) {
	cv.caption(margin, "start", c.YLabel)
	up, along := plotAxes(c)
	up.to, up.from = cv.y+lineHeight/2, cv.y+lineHeight/2+plotHeight
	cv.y = up.from

	grid := ""
	for tick := up.first; tick <= up.last; tick++ {
		y := up.placeTick(float64(tick))
		grid += "M" + at(along.from-margin, y) + "H" + px(along.to)
		cv.text(along.from-2*margin, y, "end", up.label(tick))
	}
	cv.stroke(rulePen(), 1, grid)
	x := func(_ int, p result.Point) float64 { return along.place(p.X) }
	if len(c.Categories) > 0 {
		band := (along.to - along.from) / float64(len(c.Categories))
		x = func(i int, _ result.Point) float64 { return along.from + (float64(i)+0.5)*band }
		cv.categories(c, along, band)
	} else {
		cv.across(along, up.to)
	}
	for i, p := range pens(c.Series) {
		cv.series(c.Series[i], p, x, up, along)
	}
	cv.y += lineHeight + margin
	cv.caption((along.from+along.to)/2, "middle", c.XLabel)
}

// plotAxes are a line chart's, with the horizontal one in its place.
func plotAxes(c result.Chart) (up, along axis) {
	xs, ys := c.Coordinates()
	up, along = newAxis(ys, 6), newAxis(xs, 5)
	along.from, along.to = up.widestLabel()+3*margin, width-margin-max(along.widestLabel()/2, margin)
	return up, along
}

// labelSpans gives where each category's name starts and ends, centred on its band but inside the
// canvas.
func labelSpans(c result.Chart) [][2]float64 {
	_, along := plotAxes(c)
	band := (along.to - along.from) / float64(len(c.Categories))
	spans := make([][2]float64, len(c.Categories))
	for i, name := range c.Categories {
		size := extent(document.OneLine(name))
		start := max(margin, min(along.from+(float64(i)+0.5)*band-size/2, width-margin-size))
		spans[i] = [2]float64{start, start + size}
	}
	return spans
}

// labelRows is how many rows a line chart's categories take turns on so that no two names touch.
// It is 0 if two are not enough.
func labelRows(c result.Chart) int {
	spans := labelSpans(c)
	for rows := 1; rows <= 2; rows++ {
		apart := true
		for i, span := range spans {
			apart = apart && span[1] <= width && (i < rows || spans[i-rows][1]+margin <= span[0])
		}
		if apart {
			return rows
		}
	}
	return 0
}

// categories names every band.
func (cv *canvas) categories(c result.Chart, along axis, band float64) {
	rows, ticks := labelRows(c), ""
	for i, span := range labelSpans(c) {
		drop := float64(i%rows) * lineHeight
		ticks += "M" + at(along.from+(float64(i)+0.5)*band, cv.y) + "v" + px(margin)
		cv.text((span[0]+span[1])/2, cv.y+drop+margin+lineHeight/2, "middle",
			document.OneLine(c.Categories[i]))
	}
	cv.stroke(rulePen(), 1, ticks)
	cv.y += float64(rows-1) * lineHeight
}

func (cv *canvas) series(
	s result.Series, p pen, x func(int, result.Point) float64, up, along axis,
) {
	var line []string
	var markers string
	for i, point := range s.Points {
		line = append(line, at(x(i, point), up.place(point.Y)))
		if len(s.Points) <= mostMarkers && !s.Reference {
			markers += p.marker(x(i, point), up.place(point.Y))
		}
	}
	switch {
	case len(line) > 1:
		cv.stroke(p, 2, "M"+strings.Join(line, "L"))
	case len(line) == 1 && s.Reference:
		// A guide of one point is a level, such as a budget.
		cv.stroke(p, 2, "M"+at(along.from, up.place(s.Points[0].Y))+"H"+px(along.to))
	}
	if markers != "" {
		cv.solid(p, markers)
	}
}

// bars lie on their side, which leaves room for names of any script.
func (cv *canvas) bars(c result.Chart) {
	names := barNames(c)
	chosen := largestBars(c, len(names))
	heading := c.XLabel
	if len(chosen) < len(names) {
		heading = fmt.Sprintf("%s (the %d largest of %s)", heading, len(chosen),
			exact.Int(int64(len(names))).Full())
	}
	cv.caption(margin, "start", heading)

	room, thick := 0.0, 0
	for _, i := range chosen {
		room = max(room, min(extent(document.OneLine(names[i])), width*0.36))
	}
	for _, s := range c.Series {
		if !s.Reference {
			thick++
		}
	}
	_, ys := c.Coordinates()
	along := newAxis(ys, 5)
	along.from = max(room+3*margin, along.widestLabel()/2)
	along.to = width - margin - along.widestLabel()/2
	top := cv.y
	band := max(float64(thick)*8+6, min(30, plotHeight/float64(max(len(chosen), 1))), lineHeight)
	// Each bar has a band in the middle of a row, which is taller where its name wraps.
	bands, bottom := make([]float64, len(chosen)), top
	var labels canvas
	for n, i := range chosen {
		lines := wrap(names[i], room)
		text := float64(len(lines)) * lineHeight
		row := max(band, text+float64(min(len(lines)-1, 1))*2*margin)
		bands[n], labels.y = bottom+(row-band)/2, bottom+(row-text)/2
		labels.paragraph(along.from-2*margin, "end", lines)
		bottom += row
	}
	cv.y = bottom
	cv.across(along, top)
	cv.shapes = append(cv.shapes, labels.shapes...)

	offset, depth := 3.0, (band-6)/float64(max(thick, 1))
	for k, p := range pens(c.Series) {
		s := c.Series[k]
		var path strings.Builder
		for n, i := range chosen {
			if i >= len(s.Points) {
				continue
			}
			zero, x, y := along.placeTick(0), along.place(s.Points[i].Y), bands[n]
			if s.Reference {
				path.WriteString("L" + at(x, y) + "v" + px(band))
			} else {
				path.WriteString(box(zero, y+offset, x-zero, depth-1))
			}
		}
		if path.Len() > 0 && s.Reference {
			cv.stroke(p, 2, "M"+path.String()[1:])
		} else if path.Len() > 0 {
			cv.solid(p, path.String())
			offset += depth
		}
	}
	cv.y += lineHeight + margin
	cv.caption((along.from+along.to)/2, "middle", c.YLabel)
}

func barNames(c result.Chart) []string {
	if len(c.Categories) > 0 || len(c.Series) == 0 {
		return c.Categories
	}
	var names []string
	for _, p := range c.Series[0].Points {
		names = append(names, p.X.Text())
	}
	return names
}

// largestBars gives the indexes of the bars to draw, in their own order.
func largestBars(c result.Chart, count int) []int {
	indexes, sizes := make([]int, count), make([]float64, count)
	for i := range indexes {
		indexes[i] = i
		for _, s := range c.Series {
			if i < len(s.Points) && !s.Reference {
				sizes[i] = max(sizes[i], math.Abs(s.Points[i].Y.Float()))
			}
		}
	}
	if count > mostBars {
		sort.Slice(indexes, func(a, b int) bool {
			i, j := indexes[a], indexes[b]
			return sizes[i] > sizes[j] || (sizes[i] == sizes[j] && i < j)
		})
		indexes = indexes[:mostBars]
		sort.Ints(indexes)
	}
	return indexes
}
