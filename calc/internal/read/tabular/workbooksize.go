package tabular

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// Our own workbook of 1,000 rows is well within these.
const (
	mostWorkbookBytes = 32 << 20
	mostSheets        = 100
)

func pastLimit(limit string) error {
	return errors.New("The workbook is past the limit of " + limit +
		". Copy the plan's cells into a workbook of their own.")
}

// oversizedSheets checks a workbook's size before excelize unpacks it, and names the parts that
// are too large to load. Bytes alone are no measure: excelize fills every gap in a row, so one
// cell in column XFD takes 2 MB.
func oversizedSheets(packed []byte) (parts []string, err error) {
	tooLarge := pastLimit("32 MiB when unpacked")
	if len(packed) > mostWorkbookBytes {
		return nil, tooLarge
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, errNoWorkbook
	}
	var size uint64
	for _, file := range archive.File {
		// Package zip refuses a part that is longer than it states.
		if size += min(file.UncompressedSize64, mostWorkbookBytes+1); size > mostWorkbookBytes {
			return nil, tooLarge
		}
	}
	shared := 0
	for _, file := range archive.File {
		root, cells, err := measure(file)
		switch isXML := intake.InList(path.Ext(file.Name), ".xml .rels"); {
		case err != nil && (isXML || root == "worksheet"):
			return nil, errNoWorkbook
		case root != "worksheet":
			shared += cells
		case cells > mostCells:
			parts = append(parts, strings.ReplaceAll(file.Name, `\`, "/"))
		}
	}
	if shared > mostCells {
		return nil, pastLimit("500,000 texts, styles and other entries")
	}
	return parts, nil
}

// measure gives a part's first element, and what the part costs to load, counted in cells.
func measure(file *zip.File) (root string, cells int, err error) {
	part, err := file.Open()
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = part.Close() }()
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = charset.NewReaderLabel
	// excelize searches some elements once for each cell or row, so each of those counts as many.
	const searched = mostCells / mostRecords
	// It copies a shared text for each cell of a row that has it. Excel's have at most 32,767 letters.
	const longestText = 4 * 32_767
	for column, values, text := 0, 0, 0; cells <= mostCells; {
		token, err := decoder.Token()
		if letters, isText := token.(xml.CharData); isText && root == "sst" {
			text += len(letters)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil || text > longestText {
			return root, cells, errNoWorkbook
		}
		element, _ := token.(xml.StartElement)
		name, address := element.Name.Local, attribute(element, "r")
		switch root = cmp.Or(root, name); {
		case name == "" || name == "t":
		case name == "v":
			if values++; values > mostColumns && root == "worksheet" {
				cells += mostCells
			}
		case root != "worksheet":
			if cells++; name == "si" {
				text = 0
			}
		case name == "c":
			at, _, _ := excelize.CellNameToCoordinates(address)
			step := max(at-column, 1)
			column, cells = column+step, cells+step
		case name == "row" && address != "":
			column, values, cells = 0, 0, cells+1
		case name == "row" || name == "mergeCell" || name == "col":
			column, values, cells = 0, 0, cells+searched
		default:
			cells++
		}
	}
	return root, cells, nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
