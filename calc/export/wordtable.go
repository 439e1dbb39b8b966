package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
)

func (f *wordFile) table(t document.Table) {
	widths, style, points := widthsOf(t, onA4().padding), "TableText", 9.0
	if totalWidth(widths).need > 0.9*textWidth/20/points {
		style, points = "TableTextSmall", 8
	}
	grid := f.startTable(t.Title, shareOut(widths, textWidth/20/points))
	cells := func(row document.Row, look wordCell) (all []wordCell) {
		for j := 0; j < len(row.Cells); j += look.span {
			look.text, look.style, look.right, look.span = row.Cells[j].Text, style, t.Columns[j].Numeric, 1
			if j == 0 {
				look.span = row.LabelSpan()
			}
			all = append(all, look)
		}
		return all
	}
	f.row(grid, true, cells(headingRow(t), wordCell{bold: true, keep: true}))
	for i, row := range t.Rows {
		look := wordCell{bold: row.IsBold(), keep: len(t.Notes) > 0}
		if i+1 < len(t.Rows) {
			look.keep = len(t.Rows) <= mostRowsKept || row.Kind == document.Group || t.Rows[i+1].IsSum()
		}
		look.borders = only(i == 0 || t.RuleAbove(i), border("top", 4, "000000"))
		f.row(grid, false, cells(row, look))
	}
	f.endTable(t.Notes)
}

// gantt is a table whose shaded cells are the bars, which runs over pages and is easy to edit.
func (f *wordFile) gantt(g document.Gantt) {
	// Word allows a table 63 columns. The months are exact in their own, however coarse the bars.
	const mostColumns, points, nameEms, monthsEms = 60, 8, 15, 5.5
	const timeEms = textWidth/20/points - nameEms - monthsEms
	step := (g.Months()-1)/mostColumns + 1
	column := func(month int) int { return (month - 1) / step }
	columns := column(g.Months()) + 1
	months := slices.Repeat([]float64{timeEms / float64(columns)}, columns)
	grid := f.startTable(g.Title, slices.Concat([]float64{nameEms, monthsEms}, months))

	look := wordCell{style: "TableTextSmall", span: 1, bold: true, keep: true}
	heading, starts := []wordCell{look, look.with("Months")}, map[int]bool{}
	gridLine, axis := border("left", 4, "A6ADB5"), g.Axis(timeEms-4)
	for i, period := range axis {
		cell, end := look.with(period.Label), columns
		if i+1 < len(axis) {
			end = column(axis[i+1].First)
		}
		cell.span, cell.borders, cell.bold = end-column(period.First), gridLine, false
		if starts[column(period.First)] = true; cell.span > 0 {
			heading = append(heading, cell)
		}
	}
	f.row(grid, true, heading)
	for i, bar := range g.Bars {
		look.bold, look.borders = bar.IsGroup, only(i == 0, border("top", 4, "000000"))
		look.keep = i+1 < len(g.Bars) && (len(g.Bars) <= mostRowsKept || bar.IsGroup)
		cells := []wordCell{look.with(bar.Label), look.with(bar.Months().String())}
		for j := range columns {
			cell, last := look, &cells[len(cells)-1]
			if cell.borders += only(starts[j], gridLine); j >= column(bar.First) && j <= column(bar.Last) {
				// A white rule under each bar parts it from the next.
				cell.fill = map[bool]string{false: "1F5FA8", true: "5F6771"}[bar.IsGroup]
				cell.borders += only(i+1 < len(g.Bars), border("bottom", 18, "FFFFFF"))
			}
			if j > 0 && !starts[j] && last.fill == cell.fill {
				last.span++
			} else {
				cells = append(cells, cell)
			}
		}
		f.row(grid, false, cells)
	}
	f.endTable(nil)
}

// startTable stretches the columns' shares to the text's width, and returns their widths.
func (f *wordFile) startTable(title string, shares []float64) []float64 {
	f.paragraph("Caption", wordText(title))
	fmt.Fprintf(&f.body,
		`<w:tbl><w:tblPr><w:tblStyle w:val="RequestTable"/><w:tblW w:w="%d" w:type="dxa"/>`+
			`<w:tblLayout w:type="fixed"/><w:tblLook w:val="0020" w:firstRow="1"/></w:tblPr><w:tblGrid>`,
		textWidth)
	widths, all := make([]float64, len(shares)), added(shares)
	for j, share := range shares {
		widths[j] = share * textWidth / all
		fmt.Fprintf(&f.body, `<w:gridCol w:w="%.0f"/>`, widths[j])
	}
	f.body.WriteString(`</w:tblGrid>`)
	return widths
}

func (f *wordFile) endTable(notes []string) {
	f.body.WriteString(`</w:tbl>`)
	if len(notes) > 0 {
		f.paragraph("TableNote", wordText(strings.Join(notes, " ")))
	} else {
		f.paragraph("TableGap", "")
	}
}

// A wordCell takes up span columns. One that is to keep stays on the page of the next row.
type wordCell struct {
	text, style       string
	span              int
	bold, right, keep bool
	borders, fill     string
}

func (c wordCell) with(text string) wordCell {
	c.text = text
	return c
}

// border is a rule on one side of a cell, whose thickness is in eighths of a point.
func border(side string, thickness int, colour string) string {
	return fmt.Sprintf(`<w:%s w:val="single" w:sz="%d" w:space="0" w:color="%s"/>`,
		side, thickness, colour)
}

func (f *wordFile) row(widths []float64, heading bool, cells []wordCell) {
	f.body.WriteString(`<w:tr><w:trPr><w:cantSplit/>` + only(heading, `<w:tblHeader/>`) + `</w:trPr>`)
	for _, c := range cells {
		fmt.Fprintf(&f.body, `<w:tc><w:tcPr><w:tcW w:w="%.0f" w:type="dxa"/>%s</w:tcPr>`,
			added(widths[:c.span]),
			only(c.span > 1, fmt.Sprintf(`<w:gridSpan w:val="%d"/>`, c.span))+
				only(c.borders != "", `<w:tcBorders>`+c.borders+`</w:tcBorders>`)+
				only(c.fill != "", `<w:shd w:val="clear" w:color="auto" w:fill="`+c.fill+`"/>`)+
				only(heading, `<w:vAlign w:val="bottom"/>`))
		lines := document.Cell{Text: c.text}.Lines()
		for i, line := range lines {
			lines[i] = wordRun(line, only(c.bold, "Strong"))
		}
		fmt.Fprintf(&f.body, `<w:p><w:pPr><w:pStyle w:val="%s"/>%s</w:pPr>%s</w:p></w:tc>`, c.style,
			only(c.keep, `<w:keepNext/>`)+only(c.right, `<w:jc w:val="right"/>`),
			strings.Join(lines, wordBreak))
		widths = widths[c.span:]
	}
	f.body.WriteString(`</w:tr>`)
}
