package export

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/chart"
	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/spreadsheet"
	"github.com/corehours/corehours/calc/result"
)

const (
	drawingNS = officeSchemas + "drawingml/2006/"
	// A chart's size, at 360,000 to the centimetre.
	chartWidth, chartHeight, barHeight = 4_680_000, 2_340_000, 230_000
	// More bars than this would pass the foot of a page.
	mostBars = 30
)

// chart adds one of Word's own charts, so that its labels are text in any script and its numbers
// can be edited.
func (f *wordFile) chart(c result.Chart) error {
	number := len(f.relations)
	data, err := spreadsheet.OneTable(chartData(c))
	if err != nil {
		return err
	}
	book, part := fmt.Sprintf("embeddings/chart%d.xlsx", number),
		fmt.Sprintf("charts/chart%d.xml", number)
	f.parts = append(f.parts, officePart{
		"word/" + book, officeType + "spreadsheetml.sheet", string(data),
	})
	f.addXML("word/"+part, "drawingml.chart", chartSpace(c),
		relation{kind: "package", target: "../" + book})
	height := chartHeight
	if liesDown(c) {
		height = (len(c.Categories) + 3) * barHeight
	}
	f.paragraph("Caption", wordText(c.Title))
	f.paragraph("BodyText",
		fmt.Sprintf(`<w:r><w:drawing><wp:inline xmlns:wp="%[1]swordprocessingDrawing">`+
			`<wp:extent cx="%d" cy="%d"/><wp:docPr id="%d" name="Chart %[4]d" descr="%s"/>`+
			`<a:graphic xmlns:a="%[1]smain"><a:graphicData uri="%[1]schart">`+
			`<c:chart xmlns:c="%[1]schart" r:id="%[6]s"/></a:graphicData></a:graphic>`+
			`</wp:inline></w:drawing></w:r>`,
			drawingNS, chartWidth, height, number, markupText(c.Title),
			f.link(relation{kind: "chart", target: part})))
	return nil
}

// liesDown reports whether bars lie on their side, which leaves room for long names.
func liesDown(c result.Chart) bool { return c.Bars && len(c.Categories) <= mostBars }

// chartData has two columns for each series: where its points are, and their values.
func chartData(c result.Chart) document.Table {
	var t document.Table
	number := func(n exact.Num) document.Cell { return document.Cell{Value: n, IsNumber: true} }
	for k, s := range c.Series {
		t.Columns = append(t.Columns, document.Column{Title: c.XLabel},
			document.Column{Title: s.Name, Numeric: true})
		for i, p := range s.Points {
			if i == len(t.Rows) {
				t.Rows = append(t.Rows, document.Row{Cells: make([]document.Cell, 2*len(c.Series))})
			}
			cells := t.Rows[i].Cells[2*k:]
			if cells[0], cells[1] = number(p.X), number(p.Y); i < len(c.Categories) {
				cells[0] = document.Cell{Text: c.Categories[i]}
			}
		}
	}
	return t
}

func chartSpace(c result.Chart) string {
	var series strings.Builder
	for k := range c.Series {
		series.WriteString(chartSeries(c, k))
	}
	const axisIDs = `<c:axId val="1"/><c:axId val="2"/>`
	along, up := chartAxis{"catAx", 1, "b", c.XLabel, "minMax"}, chartAxis{
		"valAx", 2, "l", c.YLabel, "minMax",
	}
	plot := `<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>%s<c:marker val="1"/>` +
		axisIDs + `</c:lineChart>`
	switch {
	case len(c.Categories) == 0:
		along.kind = "valAx"
		plot = `<c:scatterChart><c:scatterStyle val="lineMarker"/><c:varyColors val="0"/>%s` +
			axisIDs + `</c:scatterChart>`
	case c.Bars:
		direction := "col"
		if liesDown(c) {
			direction, along.side, along.order, along.title, up.side = "bar", "l", "maxMin", "", "b"
		}
		plot = `<c:barChart><c:barDir val="` + direction + `"/><c:grouping val="clustered"/>` +
			`<c:varyColors val="0"/>%s<c:gapWidth val="60"/>` + axisIDs + `</c:barChart>`
	}
	legend := only(len(c.Series) > 1,
		`<c:legend><c:legendPos val="t"/><c:overlay val="0"/></c:legend>`)
	return fmt.Sprintf(`<c:chartSpace xmlns:c="%[1]schart" xmlns:a="%[1]smain" xmlns:r="%s">`+
		`<c:roundedCorners val="0"/><c:chart><c:autoTitleDeleted val="1"/>`+
		`<c:plotArea><c:layout/>%s%s%s</c:plotArea>%s<c:plotVisOnly val="1"/></c:chart>`+
		`<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>`+
		`<c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="900"/></a:pPr>`+
		`<a:endParaRPr lang="en-GB"/></a:p></c:txPr><c:externalData r:id="rId1"/></c:chartSpace>`,
		drawingNS, relationsNS, fmt.Sprintf(plot, series.String()), along.markup(c), up.markup(c), legend)
}

func solid(colour string) string {
	return `<a:solidFill><a:srgbClr val="` + colour + `"/></a:solidFill>`
}

func chartLine(colour, dashes, marker string) string {
	return fmt.Sprintf(`<c:spPr><a:ln w="19050">%s<a:prstDash val="%s"/></a:ln></c:spPr>`+
		`<c:marker><c:symbol val="%s"/><c:size val="6"/><c:spPr>%[1]s</c:spPr></c:marker>`,
		solid(colour), dashes, marker)
}

// chartSeries draws a reference dashed and grey, so that the chart reads without colour.
func chartSeries(c result.Chart, k int) string {
	s, colour := c.Series[k], []string{"1F5FA8", "B4530A"}[k%2]
	var xs, ys []string
	for _, p := range s.Points {
		xs, ys = append(xs, floatText(p.X)), append(ys, floatText(p.Y))
	}
	dashes := []string{"solid", "sysDot"}[k%2]
	look := chartLine(colour, dashes, "none")
	switch {
	case c.Bars && len(c.Categories) > 0:
		look = `<c:spPr>` + solid(colour) + `</c:spPr><c:invertIfNegative val="0"/>`
	case s.Reference:
		look = chartLine("5F6771", "dash", "none")
	case len(s.Points) <= mostBars:
		look = chartLine(colour, dashes, []string{"circle", "square"}[k%2])
	}
	data := `<c:xVal>` + cached("num", 2*k, 1, xs) + `</c:xVal><c:yVal>` + cached("num", 2*k+1,
		1, ys) + `</c:yVal>`
	if len(c.Categories) > 0 {
		data = `<c:cat>` + cached("str", 2*k, 1, c.Categories) + `</c:cat>` +
			`<c:val>` + cached("num", 2*k+1, 1, ys) + `</c:val>`
	}
	if !c.Bars || len(c.Categories) == 0 {
		data += `<c:smooth val="0"/>`
	}
	return fmt.Sprintf(`<c:ser><c:idx val="%d"/><c:order val="%[1]d"/><c:tx>%s</c:tx>%s%s</c:ser>`,
		k, cached("str", 2*k+1, 0, []string{s.Name}), look, data)
}

// cached refers to cells of the chart's workbook from a row down, and repeats their values, which
// are of kind str or num.
func cached(kind string, column, row int, values []string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<c:%sRef><c:f>%s!%s:%s</c:f><c:%[1]sCache><c:ptCount val="%[5]d"/>`,
		kind, spreadsheet.SheetName, spreadsheet.Address(column, row),
		spreadsheet.Address(column, row+len(values)-1), len(values))
	for i, value := range values {
		fmt.Fprintf(&b, `<c:pt idx="%d"><c:v>%s</c:v></c:pt>`, i, markupText(value))
	}
	return b.String() + fmt.Sprintf(`</c:%sCache></c:%[1]sRef>`, kind)
}

func floatText(n exact.Num) string { return strconv.FormatFloat(n.Float(), 'f', -1, 64) }

type chartAxis struct {
	kind               string
	id                 int
	side, title, order string
}

func (a chartAxis) markup(c result.Chart) string {
	fromZero, grid, format, crosses, between := "", "", "General", "autoZero", ""
	if a.kind == "valAx" {
		fromZero, between = `<c:min val="0"/>`, `<c:crossBetween val="between"/>`
		grid = `<c:majorGridlines><c:spPr><a:ln w="6350">` + solid("D5D9DE") +
			`</a:ln></c:spPr></c:majorGridlines>`
		xs, ys := c.Coordinates()
		// Word's own steps would leave no room for long labels.
		if ticks, _ := chart.Scale(ys); a.id == 2 && ticks[len(ticks)-1].Value > 100 {
			format = "#,##0"
			between += fmt.Sprintf(`<c:majorUnit val="%.0f"/>`, ticks[1].Value-ticks[0].Value)
		}
		// Along a few nodes, they would mark half ones.
		if ticks, _ := chart.Scale(xs); a.id == 1 && ticks[1].Value-ticks[0].Value == 1 {
			between += `<c:majorUnit val="1"/>`
		}
	}
	if a.id == 2 && liesDown(c) && len(c.Categories) > 0 {
		crosses = "max"
	}
	title := ""
	if a.title != "" {
		turned := only(a.side == "l", ` rot="-5400000" vert="horz"`)
		title = fmt.Sprintf(
			`<c:title><c:tx><c:rich><a:bodyPr%s/><a:p><a:r><a:rPr lang="en-GB" sz="900" b="0"/>`+
				`<a:t>%s</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>`,
			turned, markupText(a.title))
	}
	return fmt.Sprintf(`<c:%s><c:axId val="%d"/><c:scaling><c:orientation val="%s"/>%s</c:scaling>`+
		`<c:delete val="0"/><c:axPos val="%s"/>%s%s<c:numFmt formatCode="%s" sourceLinked="0"/>`+
		`<c:majorTickMark val="out"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>`+
		`<c:spPr><a:ln w="6350">%s</a:ln></c:spPr><c:crossAx val="%d"/><c:crosses val="%s"/>%s</c:%[1]s>`,
		a.kind, a.id, a.order, fromZero, a.side, grid, title, format, solid("5F6771"),
		3-a.id, crosses, between)
}
