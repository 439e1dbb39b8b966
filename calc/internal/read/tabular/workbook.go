package tabular

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// WorkbookMagic starts every .xlsx file, as it does any other ZIP archive.
const WorkbookMagic = "PK\x03\x04"

// Uncomputed stands for a formula whose value was never saved, as when a script wrote the workbook.
const Uncomputed = "#FORMULA"

var errNoWorkbook = errors.New("This is a packed file, but no .xlsx workbook that can be read. " +
	"Save it as .xlsx or CSV, or copy its cells and paste them here.")

// ReadWorkbook gives the sheets of an .xlsx file as Excel shows them, but with no digit rounded
// away. A formula gives its last saved value.
func ReadWorkbook(r io.Reader) (sheets []Sheet, err error) {
	packed, err := io.ReadAll(io.LimitReader(r, mostWorkbookBytes+1))
	if err != nil {
		return nil, intake.Unread(err)
	}
	oversized, err := oversizedSheets(packed)
	if err != nil {
		return nil, err
	}
	// excelize trusts a file's indexes, so a damaged one can make it panic.
	defer func() {
		if recover() != nil {
			sheets, err = nil, errNoWorkbook
		}
	}()
	// With both limits alike it writes no temporary file, and so needs no closing.
	file, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{
		UnzipSizeLimit: mostWorkbookBytes, UnzipXMLSizeLimit: mostWorkbookBytes, RawCellValue: true,
	})
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, errNoWorkbook
	}
	if len(file.GetSheetList()) > mostSheets {
		return nil, pastLimit("100 sheets")
	}
	// Every part is well-formed by now, so a sheet that is not is one of these.
	for _, part := range oversized {
		file.Pkg.Store(part, []byte("<"))
	}
	formats, struck := map[int]numberFormat{}, map[int]bool{}
	for _, name := range file.GetSheetList() {
		visible, _ := file.GetSheetVisible(name)
		w := worksheet{file: file, formats: formats, struck: struck,
			Sheet: Sheet{Name: name, Hidden: !visible}}
		w.Err = w.fill()
		sheets = append(sheets, w.Sheet)
		file.Sheet.Clear() // One sheet at a time is held in memory.
	}
	return sheets, nil
}

// A worksheet is a Sheet that is being filled from a workbook.
type worksheet struct {
	Sheet
	file    *excelize.File
	formats map[int]numberFormat // by style
	struck  map[int]bool
}

// A merge is a range of cells that show as one. Its rows and columns count from 1.
type merge struct{ left, top, right, bottom int }

func (w *worksheet) fill() error {
	// This comes first: of a sheet that is loaded, excelize would write a copy to stream from.
	rows, notCells := w.file.Rows(w.Name)
	ranges, err := w.file.GetMergeCells(w.Name, true)
	if _, oversized := errors.AsType[*xml.SyntaxError](err); oversized {
		return pastLimit("1,000 columns or 500,000 cells in a sheet, with the empty ones between them")
	}
	if err != nil || notCells != nil {
		return intake.Refuse(0, "The sheet %q has no cells that can be read. Choose another.", w.Name)
	}
	merges := make([]merge, len(ranges))
	for i, cells := range ranges {
		m := &merges[i]
		m.left, m.top, _ = excelize.CellNameToCoordinates(cells.GetStartAxis())
		m.right, m.bottom, _ = excelize.CellNameToCoordinates(cells.GetEndAxis())
	}
	for line := 1; w.Err == nil && rows.Next(); line++ {
		// Many cells may share one long text, which is not to be copied again.
		if cells, _ := rows.Columns(); sizeOf(cells) > intake.MaxTableBytes {
			return tooLarge(line)
		} else if len(cells) > 0 {
			r, err := w.record(line, len(cells), merges)
			if err != nil {
				return intake.Refuse(line, "This row of the workbook cannot be read. "+
					"Open it in a spreadsheet, and save it again.")
			}
			visible, _ := w.file.GetRowVisible(w.Name, line)
			r.Hidden = !visible
			w.add(r)
		}
	}
	return w.Err
}

// record reads a row. A merged cell stands in its first column, in each row that has a cell of
// its own too.
func (w *worksheet) record(line, width int, merges []merge) (r Record, err error) {
	merges = slices.DeleteFunc(slices.Clone(merges), func(m merge) bool {
		return line < m.top || line > m.bottom
	})
	for _, m := range merges {
		width = max(width, m.left)
	}
	r = Record{Line: line, Cells: make([]string, width), Stored: make([]bool, width)}
	for i := 0; i < width && err == nil; i++ {
		top := line
		covers := func(m merge) bool { return m.left <= i+1 && i+1 <= m.right }
		if at := slices.IndexFunc(merges, covers); at >= 0 {
			if top = merges[at].top; merges[at].left != i+1 {
				continue
			}
		}
		address, _ := excelize.CoordinatesToCellName(i+1, top)
		if r.Cells[i], r.Stored[i], err = w.cell(address); top < line && r.Cells[i] != "" {
			r.Repeated = append(r.Repeated, i)
		}
		if r.Cells[i] != "" && w.isStruck(address) {
			r.Cells[i] = "~~" + r.Cells[i] + "~~" // As in Markdown.
		}
	}
	if len(r.Filled()) == len(r.Repeated) {
		r = Record{}
	}
	return r, err
}

func (w *worksheet) isStruck(address string) bool {
	id, _ := w.file.GetCellStyle(w.Name, address)
	if _, known := w.struck[id]; !known {
		style, err := w.file.GetStyle(id)
		w.struck[id] = err == nil && style.Font != nil && style.Font.Strike
	}
	return w.struck[id]
}

// cell gives a cell's text, and whether the workbook holds it as a number.
func (w *worksheet) cell(address string) (text string, stored bool, err error) {
	text, err = w.file.GetCellValue(w.Name, address)
	text = strings.TrimSpace(strings.NewReplacer("\r", "", "\x00", "").Replace(text))
	kind, _ := w.file.GetCellType(w.Name, address)
	value, notNumber := strconv.ParseFloat(text, 64)
	switch isNumeric := kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset; {
	case kind == excelize.CellTypeBool:
		return strconv.FormatBool(text == "1"), false, err
	case isNumeric && text == "":
		if formula, _ := w.file.GetCellFormula(w.Name, address); formula != "" {
			text = Uncomputed
		}
		return text, false, err
	case !isNumeric || notNumber != nil:
		return text, false, err
	}
	id, _ := w.file.GetCellStyle(w.Name, address)
	format, known := w.formats[id]
	if !known {
		format = formatOf(w.file, id)
		w.formats[id] = format
	}
	shown := text
	if format != nil {
		shown, err = w.file.GetCellValue(w.Name, address, excelize.Options{})
	}
	// For a cell with no format, excelize names its column's. Its own text then gives that away.
	if bare, notBare := strconv.ParseFloat(shown, 64); notBare == nil && bare == value &&
		!format.isGeneral() {
		format = nil
	}
	text, stored = format.show(value, shown)
	return text, stored, err
}
