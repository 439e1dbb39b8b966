package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

var (
	// clockKeys price a row together with its size, and wayKeys are all that price one.
	clockKeys = []string{plankey.Time, plankey.TimePerStep, plankey.Speed}
	wayKeys   = append([]string{plankey.Cost, gridkey.HS06, gridkey.HS06PerNode, wyntonkey.PU},
		clockKeys...)
	hardwareKeys = []string{plankey.Cores, plankey.Nodes, plankey.GPUs}
	sizeKeys     = append([]string{plankey.Volume, plankey.Size}, hardwareKeys...)
	placeKeys    = []string{plankey.Partition, plankey.Queue, plankey.Priority, plankey.On}
	// optionalKeys are those whose headings often stand over words: "Output", "Parameters".
	optionalKeys = []string{plankey.Work, plankey.Speed, plankey.Parameters, plankey.Cost,
		plankey.Scale, plankey.Output, plankey.Total}
)

// A column's Key is empty while its meaning is a question.
type column struct {
	heading.Meaning
	title string
	// cells are those that are filled, in the rows that have an amount.
	cells []string
	// chosen says that the user gave the meaning, so it draws no question.
	chosen bool
	// units is the column that gives each cell's unit, or −1.
	units int
}

func (c column) is(keys ...string) bool { return slices.Contains(keys, c.Key) }

func (c column) any(is func(string) bool) bool { return slices.ContainsFunc(c.cells, is) }

func (c column) all(is func(string) bool) bool {
	return c.cells != nil && !c.any(func(cell string) bool { return !is(cell) })
}

func (c column) holdsNumbers() bool { return c.any(isAmount) }

// isWorking reports whether a column names each row's calculation, or spells it out.
func (c column) isWorking() bool {
	return intake.InList(heading.Fold(c.title), "calculation working formula breakdown") &&
		!c.any(isNumber)
}

func (c column) names(u unit.Unit) bool {
	return strings.Contains(heading.Fold(c.title), heading.Fold(u.Singular))
}

// poolOf gives the card's pool that a column of costs is in, by its name or else its kind, or −1.
func (t *table) poolOf(c column) int {
	if t.Card == nil || !c.is(plankey.Total, plankey.Cost) || c.Charge || c.Unit == "" {
		return -1
	}
	named := slices.IndexFunc(t.Card.Pools, func(p card.Pool) bool {
		return strings.Contains(p.Unit.Plural, " ") && c.names(p.Unit)
	})
	// Node-hours may only restate another column.
	if kind := kindOf(c.Meaning); named < 0 && !strings.Contains(c.Unit, "node") {
		return slices.IndexFunc(t.Card.Pools, func(p card.Pool) bool {
			return p.Unit.Kind == kind && kind != unit.None.Kind
		})
	}
	return named
}

// isPart reports whether a total adds to others such: it is one period's, or the user gave it.
func (c column) isPart() bool       { return c.Key == plankey.Total && (c.OfPeriod || c.chosen) }
func (c column) isPlainTotal() bool { return c.Key == plankey.Total && !c.Weak }
func (c column) isCharge() bool     { return c.Key == plankey.Total && c.Charge }

// isCostOfEach reports whether costs are per run or per work. Beside such, "Cost" is a row's total.
func isCostOfEach(m heading.Meaning) bool {
	return m.Key == plankey.Cost && !m.Weak && (m.PerRun || strings.Contains(m.Unit, "per "))
}

func (c column) shown(index int) preview.Column {
	unit, units := c.Unit, heading.Units(c.Key)
	isOwn := func(u result.Choice) bool { return u.Value == unit }
	if unit == "h" {
		unit = ""
	} else if unit != "" && !slices.ContainsFunc(units, isOwn) {
		units = append(units, result.Choice{Value: unit, Label: unit})
	}
	return preview.Column{Index: index, Heading: c.title, Key: c.Key, Unit: unit, Units: units}
}

func (t *table) name(i int) string {
	return phrase.Quote(cmp.Or(t.columns[i].title, preview.ColumnID(i)))
}

func (t *table) find(keys ...string) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return c.is(keys...) })
}

func (t *table) has(keys ...string) bool { return t.find(keys...) >= 0 }

// isByTotals reports whether a table has nothing to work its rows out by.
func (t *table) isByTotals() bool {
	return !t.has(plankey.Cost) && (!t.has(wayKeys...) || !t.has(sizeKeys...))
}

func (t *table) hasOne(is func(column) bool) bool { return slices.ContainsFunc(t.columns, is) }

// isHeaded is has for the header as it stands, before its columns are settled.
func (t *table) isHeaded(keys ...string) bool { return t.words.HasAny(t.header.Cells, keys...) }

// columnNamed finds a column by its number or its heading.
func (t *table) columnNamed(name string) int {
	for i := range t.columns {
		if name == preview.ColumnID(i) {
			return i
		}
	}
	if i := slices.Index(t.header.Cells, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(t.header.Cells, func(title string) bool {
		return title != "" && heading.Fold(title) == heading.Fold(name)
	})
}

// isBeyondHeader reports whether cells can only have slipped into a column. A workbook's cannot.
func (t *table) isBeyondHeader(i int) bool {
	return len(t.header.Cells) > 0 && i >= len(t.header.Cells) && t.sheet.Separator != ""
}

// readHeadings numbers the columns from offset on, and gives each the user's meaning, or else that
// of its heading.
func (t *table) readHeadings(offset int) (err error) {
	width := 0
	for _, r := range append([]*row{t.header}, t.rows...) {
		r.Record = r.Shifted(offset)
		width = max(width, len(r.Cells))
	}
	for _, title := range padded(t.header.Cells, width) {
		t.columns = append(t.columns, column{Meaning: t.words.Read(title), title: title, units: -1})
	}
	for _, r := range t.rows {
		r.Cells, r.counted = padded(r.Cells, width), true
		hasAmount := len(r.Filled()) > 1 && !r.isWords()
		for i, cell := range r.Cells {
			if hasAmount && !isBlank(cell) {
				t.columns[i].cells = append(t.columns[i].cells, cell)
			}
		}
	}
	// Backward, so that a column's number outranks its heading.
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(t.Answers))) {
		name, isColumn := strings.CutPrefix(key, preview.OfColumn)
		if i := t.columnNamed(name); isColumn && i >= offset && err == nil {
			t.columns[i].Meaning, err = t.words.Given(t.columns[i].title, t.Answers[key])
			t.columns[i].chosen = true
		}
	}
	return err
}
