// Package export writes files. A scenario and its result go in, and the bytes of a format come out.
//
// Word, LaTeX, Markdown, HTML and text print the tree that package proposal composes. The CSV and
// the workbook hold the plan itself, and import again. A user's text stays text in all of them.
package export

import (
	"fmt"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/spreadsheet"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/proposal"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// Options are the choices that are not in the link.
type Options = proposal.Options

// A Format is a kind of file. Extension has no dot.
type Format struct {
	ID, Label, Extension, MediaType string
	write                           writer
}

type (
	writer   func(scenario.Scenario, result.Result, Options) ([]byte, error)
	composer func(result.Result, Options) (document.Document, error)
	printer  func(document.Document) ([]byte, error)
)

const (
	officeType = "application/vnd.openxmlformats-officedocument."
	latexType  = "application/x-tex"
)

// Formats lists what File can write.
func Formats() []Format {
	return []Format{
		{"docx", "Word", "docx", officeType + "wordprocessingml.document",
			printing(proposal.Compose, printWord)},
		{"latex", "LaTeX document", "tex", latexType, printing(sectionOrTable, printLaTeX)},
		{"latex-table", "LaTeX tables to \\input", "tex", latexType,
			printing(proposal.Tables, printLaTeXFragment)},
		{"markdown", "Markdown", "md", "text/markdown", printing(sectionOrTable, printMarkdown)},
		{"html", "HTML", "html", "text/html", printing(sectionOrTable, printHTML)},
		{"text", "Text, with tabs in tables", "txt", "text/plain", printing(sectionOrTable, printText)},
		{"xlsx", "Workbook with live formulas", "xlsx", officeType + "spreadsheetml.sheet",
			spreadsheet.Workbook},
		{"csv", "CSV", "csv", "text/csv", spreadsheet.CSV},
	}
}

func printing(compose composer, write printer) writer {
	return func(_ scenario.Scenario, r result.Result, o Options) ([]byte, error) {
		d, err := compose(r, o)
		if err != nil {
			return nil, err
		}
		return write(d)
	}
}

// sectionOrTable is the whole section, unless the options name another of the result's tables.
func sectionOrTable(r result.Result, o Options) (document.Document, error) {
	if _, ofSection := layout.Find(o.Layout); ofSection || o.Layout == "" {
		return proposal.Compose(r, o)
	}
	return proposal.Tables(r, o)
}

// Find gives the format of an ID.
func Find(id string) (Format, error) {
	var ids []string
	for _, format := range Formats() {
		if format.ID == id {
			return format, nil
		}
		ids = append(ids, format.ID)
	}
	return Format{}, fmt.Errorf("There is no format %s here. Choose %s.",
		phrase.Quote(id), phrase.OneOf(ids))
}

// File gives a whole file, in UTF-8 if it is text. The same arguments always give the same bytes.
func File(s scenario.Scenario, r result.Result, format string, o Options) ([]byte, error) {
	f, err := Find(format)
	if err != nil {
		return nil, err
	}
	return f.write(s, r, o)
}
