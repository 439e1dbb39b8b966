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
	chartWidth, chartHeight = 4_680_000, 2_340_000
	// More markers than this would hide their line.
	mostMarkers = 30
)

// chart adds one of Word's own charts, so that its labels are text in any script and its numbers
// can be edited.
func (f *wordFile) chart(c result.Chart) error {
	number := len(f.relations)
	data, err := spreadsheet.OneTable(chartData(c))
	if err != nil {
		return err
	}
	book := fmt.Sprintf("embeddings/chart%d.xlsx", number)
	part := fmt.Sprintf("charts/chart%d.xml", number)
	f.parts = append(f.parts, officePart{
		"word/" + book, officeType + "spreadsheetml.sheet", string(data),
	})
	f.addXML("word/"+part, "drawingml.chart", chartSpace(c),
		relation{kind: "package", target: "../" + book})

	f.paragraph("Caption", wordText(c.Title))
	f.paragraph("BodyText",
		fmt.Sprintf(`<w:r><w:drawing><wp:inline xmlns:wp="%[1]swordprocessingDrawing">`+
			`<wp:extent cx="%d" cy="%d"/><wp:docPr id="%d" name="Chart %[4]d" descr="%s"/>`+
			`<a:graphic xmlns:a="%[1]smain"><a:graphicData uri="%[1]schart">`+
			`<c:chart xmlns:c="%[1]schart" r:id="%[6]s"/></a:graphicData></a:graphic>`+
			`</wp:inline></w:drawing></w:r>`,
			drawingNS, chartWidth, chartHeight, number, markupText(c.Title),
			f.link(relation{kind: "chart", target: part})))
	return nil
}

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
			cells[0], cells[1] = number(p.X), number(p.Y)
		}
	}
	return t
}

func chartSpace(c result.Chart) string {
	var series strings.Builder
	for k := range c.Series {
		series.WriteString(chartSeries(c, k))
	}
	plot := `<c:scatterChart><c:scatterStyle val="lineMarker"/><c:varyColors val="0"/>` +
		series.String() + `<c:axId val="1"/><c:axId val="2"/></c:scatterChart>`
	legend := only(len(c.Series) > 1,
		`<c:legend><c:legendPos val="t"/><c:overlay val="0"/></c:legend>`)
	return fmt.Sprintf(`<c:chartSpace xmlns:c="%[1]schart" xmlns:a="%[1]smain" xmlns:r="%s">`+
		`<c:roundedCorners val="0"/><c:chart><c:autoTitleDeleted val="1"/>`+
		`<c:plotArea><c:layout/>%s%s</c:plotArea>%s<c:plotVisOnly val="1"/></c:chart>`+
		`<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>`+
		`<c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="900"/></a:pPr>`+
		`<a:endParaRPr lang="en-GB"/></a:p></c:txPr><c:externalData r:id="rId1"/></c:chartSpace>`,
		drawingNS, relationsNS, plot, chartAxes(c), legend)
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
	case s.Reference:
		look = chartLine("5F6771", "dash", "none")
	case len(s.Points) <= mostMarkers:
		look = chartLine(colour, dashes, []string{"circle", "square"}[k%2])
	}
	data := `<c:xVal>` + cached("num", 2*k, 1, xs) + `</c:xVal>` +
		`<c:yVal>` + cached("num", 2*k+1, 1, ys) + `</c:yVal><c:smooth val="0"/>`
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

func chartAxes(c result.Chart) string {
	xs, ys := c.Coordinates()
	along := chartAxis{id: 1, side: "b", title: c.XLabel, format: "General"}
	up := chartAxis{id: 2, side: "l", title: c.YLabel, format: "General"}
	// Along a few nodes, Word's own steps would mark half ones.
	if ticks, _ := chart.Scale(xs); ticks[1].Value-ticks[0].Value == 1 {
		along.step = 1
	}
	// They would leave no room for long labels.
	if ticks, _ := chart.Scale(ys); ticks[len(ticks)-1].Value > 100 {
		up.format, up.step = "#,##0", ticks[1].Value-ticks[0].Value
	}
	return along.markup() + up.markup()
}

// A chartAxis with no step leaves that to Word.
type chartAxis struct {
	id                  int
	side, title, format string
	step                float64
}

func (a chartAxis) markup() string {
	title := only(a.title != "", fmt.Sprintf(
		`<c:title><c:tx><c:rich><a:bodyPr%s/><a:p><a:r><a:rPr lang="en-GB" sz="900" b="0"/>`+
			`<a:t>%s</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>`,
		only(a.side == "l", ` rot="-5400000" vert="horz"`), markupText(a.title)))
	return fmt.Sprintf(`<c:valAx><c:axId val="%d"/><c:scaling><c:orientation val="minMax"/>`+
		`<c:min val="0"/></c:scaling><c:delete val="0"/><c:axPos val="%s"/>`+
		`<c:majorGridlines><c:spPr><a:ln w="6350">%s</a:ln></c:spPr></c:majorGridlines>`+
		`%s<c:numFmt formatCode="%s" sourceLinked="0"/>`+
		`<c:majorTickMark val="out"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>`+
		`<c:spPr><a:ln w="6350">%s</a:ln></c:spPr><c:crossAx val="%d"/><c:crosses val="autoZero"/>`+
		`<c:crossBetween val="between"/>%s</c:valAx>`,
		a.id, a.side, solid("D5D9DE"), title, a.format, solid("5F6771"), 3-a.id,
		only(a.step > 0, fmt.Sprintf(`<c:majorUnit val="%.0f"/>`, a.step)))
}
