package spreadsheet

import (
	"maps"
	"slices"
	"strconv"
	"unicode"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/bookkey"
	"github.com/corehours/corehours/calc/internal/model/move"
	"github.com/corehours/corehours/calc/proposal"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// SheetName is that of a workbook's first sheet.
const SheetName = bookkey.RequestSheet

// OneTable is a workbook that has a table's headings in its first row, as a chart's data does.
func OneTable(from document.Table) ([]byte, error) {
	t := tableOf(from)
	t.title, t.notes = "", nil
	return xlsx(sheet{name: SheetName, tables: []table{t}})
}

// Workbook has a plan's request with live formulas, then any other tables, and last the plan as
// it was typed.
func Workbook(s scenario.Scenario, r result.Result, o proposal.Options) ([]byte, error) {
	d, err := proposal.Tables(r, o)
	if err != nil {
		return nil, err
	}
	first := sheet{name: SheetName, title: titleOf(r), tables: tablesOf(d), notes: provenance(r)}
	if !isPlan(r) {
		return xlsx(first, planSheet(s, exported{}))
	}
	others := sheet{name: "Tables", title: "As exported: these tables do not follow the blue cells"}
	if o.Layout != proposal.Layouts(r)[0] && (o.Layout != "" || isReshaped(r.Proposal)) {
		others.tables = first.tables
	}
	for _, section := range r.Sections {
		isWanted := section.ID == move.SectionID ||
			slices.ContainsFunc(r.Scalings, func(set result.Scaling) bool {
				return slices.ContainsFunc(section.Fields, func(f result.Field) bool {
					return f.Key == set.Key
				})
			})
		if isWanted && len(section.Tables) > 0 && section.Tables[0].ID != o.Layout {
			d, _ := proposal.Tables(r, proposal.Options{Layout: section.Tables[0].ID})
			others.tables = append(others.tables, tablesOf(d)...)
		}
	}
	live := newLiveSheet(s, r)
	first.tables = live.tables()
	first.notes = slices.Insert(first.notes, 0,
		"The totals follow the blue cells, and what you change in them counts when you import this file.",
		"Sizes and times only describe a run: "+
			"change those in Corehours, which knows the centre's minimums and rounding.")
	if others.tables == nil {
		return xlsx(first, planSheet(s, live.exported))
	}
	if o.Layout != "" && o.Layout != proposal.Layouts(r)[0] {
		first, others = others, first // The table that was asked for is the one that opens.
	}
	return xlsx(first, others, planSheet(s, live.exported))
}

// exported is what the cells that count held, so that an import can tell which were changed.
type exported struct {
	inputs map[string]string   // by link key
	rows   []map[string]string // by heading
}

// planSheet is laid out as package bookkey says.
func planSheet(s scenario.Scenario, was exported) sheet {
	settings := table{headings: []string{bookkey.Mark, bookkey.Version}}
	// A text that is too long for a cell goes on in the settings.
	addRest := func(key, text string) {
		for part := ""; text != ""; settings.add(textCell(key), textCell(part)) {
			part, text = cutForCell(text)
		}
	}
	for key, text := range s.Fields.All() {
		addRest(key, printable(text))
	}
	for _, key := range slices.Sorted(maps.Keys(was.inputs)) {
		addRest(bookkey.Was+key, was.inputs[key])
	}
	texts, keys := make([]map[string]string, len(s.Rows)), map[string]bool{}
	for i, row := range s.Rows {
		texts[i] = maps.Collect(row.All())
		if i < len(was.rows) {
			for heading, text := range was.rows[i] {
				texts[i][bookkey.Was+heading] = text
			}
		}
		for key := range texts[i] {
			keys[key] = true
		}
	}
	rows := table{headings: append([]string{bookkey.Row}, slices.Sorted(maps.Keys(keys))...)}
	for i := range s.Rows {
		cells := []cell{textCell(strconv.Itoa(i + 1))}
		for _, key := range rows.headings[1:] {
			part, rest := cutForCell(printable(texts[i][key]))
			cells = append(cells, textCell(part))
			addRest(scenario.Key(key, i), rest)
		}
		rows.add(cells...)
	}
	return sheet{name: bookkey.PlanSheet, tables: []table{settings, rows}}
}

// cutForCell cuts text between two letters, since a reader trims the spaces at a cell's ends.
func cutForCell(text string) (part, rest string) {
	// A cell holds 32,767 units of UTF-16, and a letter may take two.
	const most = 16_000
	letters := []rune(text)
	if len(letters) <= most {
		return text, ""
	}
	at := most
	for at > most/2 && (unicode.IsSpace(letters[at-1]) || unicode.IsSpace(letters[at])) {
		at--
	}
	return string(letters[:at]), string(letters[at:])
}
