package importer

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/bookkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// An ownWorkbook is one that we exported: its plan, under whatever was changed in its request.
type ownWorkbook struct {
	*fileReader
	// settings has the plan's keys of no row, and what the request's inputs were exported as.
	settings map[string]string
	rows     []bookRow
}

// A bookRow is a row of the plan, and the line of the request that shows it.
type bookRow struct {
	// texts has its keys, and what its cells were exported as.
	texts map[string]string
	// cells has the line's, by their headings.
	cells   map[string]string
	line    int
	deleted bool
}

func isPlanSheet(s tabular.Sheet) bool {
	return len(s.Records) > 0 && s.Records[0].At(0) == bookkey.Mark
}

// readWorkbook reads our own workbook as its plan, unless the user picks a sheet, and any other
// as a table.
func (im *fileReader) readWorkbook(r io.Reader) error {
	sheets, err := tabular.ReadWorkbook(r)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(sheets, isPlanSheet)
	if at < 0 || im.answers[preview.Sheet] != "" {
		return im.readTable(sheets...)
	}
	im.out.Kind, im.file.Sheet = "Corehours workbook", sheets[at].Name
	book := &ownWorkbook{fileReader: im, settings: map[string]string{}}
	if err := book.readPlan(sheets[at]); err != nil {
		return err
	}
	// The request is found by its headings, since a sheet can be renamed or moved.
	for _, sheet := range sheets {
		if slices.ContainsFunc(sheet.Records, isRequestHeader) {
			if err := cmp.Or(sheet.Err, book.readRequest(sheet.Records)); err != nil {
				return err
			}
			break
		}
	}
	return book.settle()
}

func isRequestHeader(r tabular.Record) bool {
	has := func(heading string) bool { return slices.Contains(r.Cells, heading) }
	return has(bookkey.Input) && has(bookkey.Key) ||
		has(bookkey.Row) && (has(bookkey.PerRun) || has(bookkey.Volume))
}

func (b *ownWorkbook) readPlan(sheet tabular.Sheet) error {
	if version := sheet.Records[0].At(1); version != bookkey.Version {
		return intake.Refuse(0, "This workbook is of version %s, and this Corehours reads version 1. "+
			"Reload to get a newer release.", version)
	}
	var keys []string
	for _, r := range sheet.Records[1:] {
		switch {
		case keys != nil:
			b.rows = append(b.rows, bookRow{texts: byHeading(keys[1:], r.Cells[1:])})
		case r.At(0) == bookkey.Row:
			keys = r.Cells
		default:
			b.settings[r.At(0)] += r.At(1)
		}
	}
	for key, rest := range b.settings {
		// A text that is too long for its cell goes on among the settings.
		if name, i := scenario.SplitKey(key); i >= 0 && i < len(b.rows) && b.rows[i].texts[name] != "" {
			b.rows[i].texts[name] += rest
			delete(b.settings, key)
		}
	}
	return sheet.Err
}

func byHeading(headings, cells []string) map[string]string {
	texts := map[string]string{}
	for i, cell := range cells[:min(len(cells), len(headings))] {
		if cell != "" {
			texts[headings[i]] = cell
		}
	}
	return texts
}

// readRequest takes the blue cells that were changed, and the rows that were added or deleted.
func (b *ownWorkbook) readRequest(records []tabular.Record) error {
	exported := slices.Clone(b.rows)
	for i := range b.rows {
		b.rows[i].deleted = true // until its line is met
	}
	var headings []string
	var above map[string]string
	for _, r := range records {
		row := bookRow{texts: map[string]string{}, cells: byHeading(headings, r.Cells), line: r.Line}
		n, _ := strconv.Atoi(row.cells[bookkey.Row])
		known := n >= 1 && n <= len(exported)
		switch {
		case isRequestHeader(r):
			headings = r.Cells
			continue
		case row.cells[bookkey.Key] != "":
			b.takeInput(row.cells, r.Line)
			continue
		case known:
			maps.Copy(row.texts, exported[n-1].texts)
		case above == nil || !isNumber(row.cells[bookkey.PerRun]):
			if row.cells[bookkey.Runs] != "" && !isNumber(row.cells[bookkey.Runs]) {
				above = nil // These are the headings of a table of sums.
			}
			continue
		default:
			for _, key := range []string{plankey.On, plankey.Group, plankey.Partition, plankey.Priority} {
				row.texts[key] = above[key]
			}
			for _, heading := range []string{bookkey.Runs, bookkey.Scale, bookkey.PerRun, bookkey.Output} {
				row.texts[bookkey.Was+heading] = "none"
			}
		}
		if err := b.takeCells(row); err != nil {
			return err
		}
		if above = row.texts; known && b.rows[n-1].deleted {
			b.rows[n-1] = row
			continue
		}
		row.texts[plankey.Name], b.rows = row.cells[bookkey.Name], append(b.rows, row)
		b.out.Say(r.Line, "This row was added.")
	}
	return nil
}

func isNumber(text string) bool {
	_, err := exact.Parse(text)
	return err == nil
}

// differs compares a cell with a number, to the digits that a spreadsheet keeps through its
// arithmetic.
func differs(cell, number string) bool {
	a, notA := strconv.ParseFloat(cell, 64)
	b, notB := strconv.ParseFloat(number, 64)
	return notA != nil || notB != nil || math.Abs(a-b) > 1e-12*math.Abs(b)
}

// fieldText keeps a field from taking a number's decimal point for a separator. As in the sheet's
// own sums, an empty cell is zero.
func fieldText(cell string) string {
	if n, err := exact.Parse(cmp.Or(cell, "0")); err == nil {
		return intake.NumberText(n)
	}
	return cell
}

func (b *ownWorkbook) takeInput(cells map[string]string, line int) {
	key, cell := cells[bookkey.Key], cells[bookkey.Value]
	if was := b.settings[bookkey.Was+key]; was == "" || !differs(cell, was) {
		return
	}
	text := fieldText(cell)
	if isNumber(text) {
		text = strings.TrimSpace(text + " " + cells[bookkey.Unit])
	}
	b.settings[key] = text
	b.out.Say(line, "%s was changed to %s.", cells[bookkey.Input], text)
}

// blueCells are the headings of a row's, each with its key and its unit.
var blueCells = []struct{ heading, key, unit string }{
	{bookkey.Runs, plankey.Runs, ""}, {bookkey.Scale, plankey.Scale, ""},
	{bookkey.PerRun, plankey.Cost, ""},
	{bookkey.Output, plankey.Output, " TB"}, {bookkey.Volume, plankey.Volume, " TB"},
}

// takeCells lays a row's blue cells over its keys, where they are not what they were.
func (b *ownWorkbook) takeCells(row bookRow) error {
	for _, blue := range blueCells {
		was, cell := row.texts[bookkey.Was+blue.heading], row.cells[blue.heading]
		// Any other cell is a formula. Output may be typed in where the row had none.
		isInput := was != "" || blue.key == plankey.Output && row.texts[blue.key] == ""
		if !isInput || cell == "" && !isNumber(was) || !differs(cell, was) {
			continue
		}
		if !isNumber(fieldText(cell)) {
			return intake.Refuse(row.line, "%s is %s, which is no number. Type one, or open the "+
				"workbook in a spreadsheet and save it again.", blue.heading, phrase.Quote(cell))
		}
		if row.texts[blue.key] = fieldText(cell) + blue.unit; blue.key == plankey.Cost {
			row.priceByCost()
		}
		b.out.Say(row.line, "%s is now %s.", blue.heading, cmp.Or(cell, "0"))
	}
	return nil
}

// priceByCost clears whatever a row's charge was worked out from, so that its cost counts.
func (row bookRow) priceByCost() {
	if output := row.cells[bookkey.Output]; row.texts[plankey.Work] != "" && isNumber(output) {
		row.texts[plankey.Output] = fieldText(output) + " TB"
	}
	for _, key := range []string{
		plankey.Way, plankey.Time, plankey.Steps, plankey.Work, plankey.Speed, plankey.Parameters,
	} {
		delete(row.texts, key)
	}
}

// plan deletes rows as the page would, so that the scaling evidence keeps its own.
func (b *ownWorkbook) plan() scenario.Scenario {
	plain := func(texts map[string]string) scenario.Fields {
		texts = maps.Clone(texts)
		maps.DeleteFunc(texts, func(key, _ string) bool { return strings.HasPrefix(key, bookkey.Was) })
		return scenario.NewFields(texts)
	}
	s := scenario.Scenario{Fields: plain(b.settings)}
	for _, row := range b.rows {
		s.Rows = append(s.Rows, plain(row.texts))
	}
	for i, row := range slices.Backward(b.rows) {
		if row.deleted {
			b.out.Warn(0, "Row %d is no longer in the workbook's request, so it is left out.", i+1)
			s = calc.DeleteRow(s, i)
		}
	}
	return s
}

// settle checks each row against the charge that it shows, in case a formula was typed over.
func (b *ownWorkbook) settle() error {
	s := b.plan()
	if len(s.Rows) > scenario.MaxRows {
		return intake.TooManyRows(0)
	}
	r := b.Evaluate(s)
	if len(r.Headlines) == 0 && len(r.Errors) > 0 {
		return intake.Refuse(0, "The workbook's %s cannot be used. %s", phrase.Quote(r.Errors[0].Field),
			r.Errors[0].Message)
	}
	kept := slices.DeleteFunc(slices.Clone(b.rows), func(row bookRow) bool { return row.deleted })
	for i, row := range kept {
		// A charge that is as it was exported may be waiting for a spreadsheet to work it out again.
		cell, was := row.cells[bookkey.Charge], row.texts[bookkey.Was+bookkey.Charge]
		if isNumber(cell) && differs(cell, was) && r.Rows[i].Job != nil {
			b.reconcile(row, r.Rows[i].Job)
		}
	}
	if question := b.file.Blocked(); question != nil {
		return question
	}
	b.whole = b.plan()
	return nil
}

func (b *ownWorkbook) reconcile(row bookRow, job *result.Job) {
	shown, _ := exact.Parse(row.cells[bookkey.Charge])
	switch answer := b.answers[preview.Totals]; {
	case answer == "ours", !differs(row.cells[bookkey.Charge], fmt.Sprint(job.Charge.Float())):
	case answer == "printed":
		repeats := job.Runs.Mul(job.Scale)
		if repeats.IsZero() {
			row.texts[plankey.Runs], row.texts[plankey.Scale], repeats = "", "", exact.Int(1)
		}
		row.texts[plankey.Cost] = fieldText(shown.Quo(repeats).String())
		row.priceByCost()
	default:
		b.file.Questions = append(b.file.Questions, preview.Question{
			Line: row.line, Column: -1, Blocks: true,
			Message: fmt.Sprintf(
				"The workbook charges %s for this row, and its plan comes to %s. A formula may have "+
					"been typed over, or the centre's minimum may apply.", shown.Short(), job.Charge.Short()),
			Options: []preview.Option{
				{Label: "Go by the plan", Answers: preview.Answers{preview.Totals: "ours"}},
				{Label: "Go by the workbook", Answers: preview.Answers{preview.Totals: "printed"}},
			},
		})
	}
}
