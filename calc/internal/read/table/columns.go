package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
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
	// ofPeriod says that it has the totals of one period, which add to those of the others.
	ofPeriod bool
	// units is the column that gives each cell's unit, or −1.
	units int
}

func (c column) is(keys ...string) bool { return slices.Contains(keys, c.Key) }

func (c column) any(is func(string) bool) bool { return slices.ContainsFunc(c.cells, is) }

func (c column) all(is func(string) bool) bool {
	return c.cells != nil && !c.any(func(cell string) bool { return !is(cell) })
}

func (c column) holdsNumbers() bool { return c.any(isAmount) }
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
	return typed.Quote(cmp.Or(t.columns[i].title, preview.ColumnID(i)))
}

func (t *table) find(keys ...string) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return c.is(keys...) })
}

func (t *table) has(keys ...string) bool { return t.find(keys...) >= 0 }

// isByTotals reports whether a table has nothing to work its rows out by.
func (t *table) isByTotals() bool {
	return !t.has(plankey.Cost) && !(t.has(wayKeys...) && t.has(sizeKeys...))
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

// settleColumns sets each heading against the others and against its cells.
func (t *table) settleColumns() {
	for i, c := range t.columns {
		t.columns[i].ofPeriod = c.Key == plankey.Total && t.hasOne(func(o column) bool {
			return o.title != c.title && heading.LessPeriod(o.title) == heading.LessPeriod(c.title)
		})
	}
	for i, c := range t.columns {
		if !c.chosen {
			t.columns[i].Meaning = t.meaningAmongOthers(i)
		}
	}
	for i, c := range t.columns {
		if c.Key == "" && t.words.Kind == heading.Jobs && !t.Whole {
			t.columns[i].Meaning = t.meaningOfCells(i)
		}
	}
	for i, c := range t.columns {
		if c.Key == plankey.Unit {
			t.pairUnits(i)
		}
	}
	for i := range t.columns {
		c := &t.columns[i]
		if first := t.find(c.Key); c.Key != "" && first < i && t.whyLeftOut(i) == "" {
			t.settleRepeat(first, i)
		}
		if why := t.whyLeftOut(i); why != "" {
			t.leaveOut(i, why)
		} else if c.Key = cmp.Or(c.Key, preview.Ignore); c.Key == preview.Ignore && c.title != "" {
			t.Out.Ignore(0, "The column %s is left out.", t.name(i))
		} else if !c.chosen && !t.Whole {
			t.doubtColumn(i)
		}
	}
}

// meaningAmongOthers is that of a heading, unless another heading or its own cells say otherwise.
func (t *table) meaningAmongOthers(i int) heading.Meaning {
	c := t.columns[i]
	rival := t.hasOne(func(o column) bool {
		return o.Key == c.Key && !o.Weak && o.title != c.title ||
			c.Key == plankey.Partition && o.Key == plankey.Queue
	})
	switch inWords := c.cells != nil && !c.any(isQuantity); {
	case c.Key == plankey.Cost && c.Weak && rival:
		c.Key = preview.Ignore
	case t.Whole:
	case t.isHeaded(plankey.Store) && !t.has(plankey.Volume) && heading.NamesSpace(c.title):
		c.Meaning, _ = t.words.Given(c.title, plankey.Volume)
	case c.Key == plankey.Period && c.Weak && !t.has(plankey.Name):
		return heading.Meaning{Key: plankey.Name}
	case c.Key == plankey.Cost && !isCostOfEach(c.Meaning) &&
		t.hasOne(func(o column) bool { return isCostOfEach(o.Meaning) }):
		c.Key = plankey.Total
	case c.Key == plankey.Total && c.Weak && t.has(plankey.Runs) && t.isByTotals() && rival &&
		!t.hasOne(column.isCharge):
		c.Key, c.PerRun = plankey.Cost, true
	case c.ofPeriod && t.hasOne(func(o column) bool { return o.Key == c.Key && !o.ofPeriod }),
		// The charge is exact where that of one run may be rounded.
		c.Key == plankey.Cost && c.Charge && t.hasOne(column.isCharge):
		c.Key = preview.Ignore
	case inWords && (c.is(optionalKeys...) || c.is(plankey.Disk) || c.is(plankey.GPUs) && rival),
		c.Weak && c.Key != plankey.Total && (rival || inWords && c.is(sizeKeys...)),
		c.Key == plankey.Months && !(c.all(monthSpan.MatchString) && c.any(isRange)),
		c.Key == plankey.Size, // It may be that of a mesh, so its cells decide.
		c.Key == plankey.Store && !t.isHeaded(plankey.Store),
		c.Key == plankey.Basis && c.Weak && !t.hasOne(column.isCharge),
		c.Key == plankey.Unit && c.all(isQuantity):
		return heading.Meaning{}
	}
	return c.Meaning
}

// meaningOfCells knows a column by its cells: units, sizes, machines, or the card's own names.
func (t *table) meaningOfCells(i int) heading.Meaning {
	c, isFirst := t.columns[i], i == 0 && !t.has(plankey.Name)
	for _, key := range placeKeys {
		names := func(cell string) bool {
			return isValueOf(t.Card, key, cell) ||
				key == plankey.On && !isFirst && t.machineNamed(cell).Card != nil
		}
		if !t.has(key) && c.all(names) {
			return heading.Meaning{Key: key}
		} else if !t.has(key) && i > 0 && c.any(names) {
			t.stop(t.header, i, fmt.Sprintf("Only some cells of %s name a %s.", t.name(i),
				strings.ToLower(heading.Label(key))), t.leaveColumn(i), t.columnIs(i, "that", key))
			return heading.Meaning{Key: preview.Ignore}
		}
	}
	isSize := func(cell string) bool { return t.spreadSize(map[string]string{}, cell) == nil }
	isUnit := func(cell string) bool { return t.words.UnitOwner("", cell) != "" }
	work := "" // "Genomes" beside "Core-hours per genome"
	for _, o := range t.columns {
		if o.is(plankey.Cost, plankey.Speed) {
			work = cmp.Or(work, heading.WorkOf(o.Meaning, c.title))
		}
	}
	switch {
	case c.all(isUnit), i > 0 && !t.has(sizeKeys...) && c.any(t.words.IsCostUnit):
		return heading.Meaning{Key: plankey.Unit}
	case !t.has(sizeKeys...) && c.all(isSize):
		return heading.Meaning{Key: plankey.Size}
	case !t.has(plankey.Work) && work != "":
		return heading.Meaning{Key: plankey.Work, Unit: work}
	case isFirst && !c.any(isQuantity):
		return heading.Meaning{Key: plankey.Name}
	}
	return heading.Meaning{}
}

// pairUnits finds what a column of units is for: the column before it, unless its heading or its
// cells call for another. Units of cost make totals of a table's only numbers.
func (t *table) pairUnits(i int) {
	owner := t.words.UnitOwner(t.columns[i].title, cmp.Or(t.columns[i].cells...))
	suits := func(o column) bool { return owner != "" && strings.HasPrefix(o.Key, owner) }
	of := slices.IndexFunc(t.columns, suits)
	switch numbers := slices.IndexFunc(t.columns, column.holdsNumbers); {
	case i > 0 && (suits(t.columns[i-1]) || t.columns[i-1].Key == plankey.Total ||
		owner == "" && heading.Units(t.columns[i-1].Key) != nil):
		of = i - 1
	case of >= 0:
	case t.has(plankey.Total, plankey.Cost):
		of = max(t.find(plankey.Total), t.find(plankey.Cost))
	case owner == plankey.Total && numbers >= 0 &&
		!slices.ContainsFunc(t.columns[numbers+1:], column.holdsNumbers):
		of, t.columns[numbers].Meaning = numbers, heading.Meaning{Key: plankey.Total}
	}
	if of >= 0 {
		t.columns[of].units = i
	}
}

func (t *table) settleRepeat(first, i int) {
	a, b := &t.columns[first], &t.columns[i]
	options := []preview.Option{t.leaveColumn(i), t.leaveColumn(first)}
	switch {
	case a.is(preview.Ignore, plankey.Total, plankey.Unit),
		a.Key == plankey.Runs && (a.chosen || b.chosen):
	case a.Key == plankey.Runs:
		options = append(options, t.columnIs(i, "a further factor", plankey.Runs))
		fallthrough
	case a.is(placeKeys...), t.words.IsAmount(a.Key) && !(a.is(optionalKeys...) && t.has(plankey.Time)):
		t.stop(t.header, i, fmt.Sprintf("The columns %s and %s mean the same here.",
			t.name(first), t.name(i)), options...)
	case b.chosen:
		a.Key = preview.Ignore
	default:
		b.Key = ""
	}
}

// countsRows reports whether cells are 1, 2, 3, or the like with repeats.
func countsRows(cells []string) bool {
	last := 0
	for _, cell := range cells {
		n, err := strconv.Atoi(strings.TrimSuffix(cell, "."))
		if err != nil && isQuantity(cell) || err == nil && (n < last || n > last+1) {
			return false
		}
		last = max(last, n)
	}
	return true
}

// whyLeftOut says why a column that may be a factor has no part in the price, or gives "".
func (t *table) whyLeftOut(i int) string {
	c, title := t.columns[i], heading.Fold(t.columns[i].title)
	// Years and the numbers of jobs are labels.
	isCount := func(cell string) bool { return isNumber(cell) && len(cell) < 4 }
	noFactor := func(cell string) bool {
		n := amountOf(c, cell)
		return n.IsZero() || n.Above(exact.Int(10))
	}
	noData := func(cell string) bool {
		_, err := typed.ReadOutput(withUnit(cell, c.Key, c.Unit), nil)
		return err != nil && !typed.HasTwoReadings(err)
	}
	switch {
	case c.chosen:
	case c.Key == "":
		isLabel := intake.InList(title, "id start end date startdate enddate deadline version") ||
			intake.InList(title, "note notes comment comments remark remarks 備考") && !c.any(isNumber) ||
			i == 0 && countsRows(c.cells) && (title == "" || intake.InList(title, "no nr"))
		isBesideHeader := c.cells == nil && isQuantity(c.title)
		if c.holdsNumbers() && !isLabel && !t.isBeyondHeader(i) || isBesideHeader {
			return "holds numbers, and its heading does not say what they are"
		}
	case t.Whole:
	case c.is(plankey.Name, plankey.Period) && c.all(isCount) && !countsRows(c.cells):
		return "holds numbers that may be counts, and not names"
	case i == 0 && title == "number" && len(c.cells) > 1 && countsRows(c.cells):
		return "holds numbers that may only count the rows"
	case c.Key == plankey.Runs && c.Weak && c.cells != nil && !c.any(isQuantity):
		return "may be a factor, but holds no numbers"
	case c.Key == plankey.Work && t.has(clockKeys...) && !t.has(plankey.Speed, plankey.Cost):
		return "has no speed or cost to price it by"
	case c.Key == plankey.Speed && t.has(plankey.Time, plankey.Cost) && !t.has(plankey.Work):
		return "has no work to go with it"
	case c.Key == plankey.Scale && c.any(noFactor):
		return "is not like a renewal's factors"
	case c.Key == plankey.Output && c.units < 0 && c.any(noData):
		return "is left out, since not all its cells are amounts of data"
	}
	return ""
}

// leaveOut takes a column out of the price, and asks whether that is right.
func (t *table) leaveOut(i int, why string) {
	c, options := &t.columns[i], []preview.Option{t.leaveColumn(i)}
	if t.words.Has(plankey.Runs) && c.holdsNumbers() {
		options = append(options, t.columnIs(i, "a factor", plankey.Runs))
	}
	all := t.columnsAre("all such columns are left out", preview.Ignore, func(o column) bool {
		return o.Key == "" && o.holdsNumbers()
	})
	if len(all.Answers) > 1 && t.doubts == nil && t.has(wayKeys...) {
		options = append(options, all)
	}
	raise := t.doubt
	// No other column has a part in a row that is priced by a plain total.
	isPlainTotal := func(o column) bool { return o.Key == plankey.Total && !o.Weak }
	if t.Whole || c.Key == plankey.Output || t.isByTotals() && t.hasOne(isPlainTotal) {
		raise = t.assume
	}
	raise(t.header, i, fmt.Sprintf("The column %s %s.", t.name(i), why), options...)
	c.Key = ""
}

// doubtColumn asks about a heading that has two readings beside the others.
func (t *table) doubtColumn(i int) {
	c, work, runs, nodes := t.columns[i], t.find(plankey.Work), t.find(plankey.Runs), t.find(plankey.Nodes)
	doubt := func(either string, options ...preview.Option) {
		t.doubt(t.header, i, fmt.Sprintf("The column %s could be %s.", t.name(i), either), options...)
	}
	const oneOrAll = "the cost of one run, or of all the row's runs"
	ofOne, ofAll := t.columnIs(i, "of one run", plankey.Cost), t.columnIs(i, "of all runs", plankey.Total)
	// Our own tables have Work, Cost and Runs, in that order.
	isBareCost := c.Key == plankey.Cost && !c.Weak && !isCostOfEach(c.Meaning) && !t.has(clockKeys...)
	isConstant := func(o column) bool { return len(slices.Compact(slices.Clone(o.cells))) == 1 }
	switch {
	case c.Key == plankey.Total && c.Weak && runs >= 0 && t.isByTotals() && !t.hasOne(column.isCharge):
		doubt(oneOrAll, ofAll, ofOne)
	case isBareCost && work >= 0 && heading.Fold(t.columns[work].title) != plankey.Work && c.any(isBare):
		doubt("for each unit of "+t.name(work)+", or for all of it",
			t.columnIs(i, "for each unit", plankey.Cost), t.leaveColumn(work))
	case isBareCost && runs >= 0 && runs < i && !t.has(plankey.Total):
		doubt(oneOrAll, ofOne, ofAll)
	case c.is(plankey.Cores, plankey.GPUs) && !c.Weak && nodes >= 0 && !t.has(c.Key+"/node") &&
		isConstant(c) && len(c.cells) == len(t.columns[nodes].cells) && !isConstant(t.columns[nodes]):
		doubt("for the whole job or for each node, since it is the same whatever the nodes",
			t.columnIs(i, "for the whole job", c.Key), t.columnIs(i, "for each node", c.Key+"/node"))
	case c.Key == plankey.Time && t.has(plankey.Steps) && !t.has(plankey.TimePerStep) &&
		c.title != plankey.Time:
		doubt("the time of one step, or of a whole run",
			t.columnIs(i, "of one step", c.Key), t.leaveColumn(t.find(plankey.Steps)))
	}
}

// hasColumnsNeeded reports whether the rows can be worked out, and otherwise says what is missing.
func (t *table) hasColumnsNeeded() bool {
	needs := [][]string{clockKeys, append([]string{plankey.Cores}, sizeKeys...)}
	switch {
	case t.words.Kind == heading.NodeTypes:
		needs = [][]string{
			{gridkey.Nodes}, {gridkey.Slots}, {gridkey.HS06, gridkey.HS06PerNode}, {gridkey.CPUs},
		}
	case t.words.Kind == heading.Contributions:
		needs = [][]string{{wyntonkey.Nodes}, {wyntonkey.Cores}}
	case t.has(plankey.Store) && t.has(plankey.Volume), t.has(plankey.Cost),
		t.has(plankey.Total) && t.isByTotals():
		return true
	}
	var missing []string
	for _, keys := range needs {
		if !t.has(keys...) {
			missing = append(missing, heading.Label(keys[0]))
		}
	}
	if missing == nil {
		return true
	}
	cause, options := "The table has no "+phrase.OneOf(missing)+" column.", []preview.Option(nil)
	isOfPeriod := func(c column) bool { return heading.LessPeriod(c.title) != c.title }
	switch time := t.find(plankey.Time); {
	case t.words.Kind != heading.Jobs || t.has(sizeKeys...):
	case time >= 0:
		cause = "The table has no column of cores, nodes or GPUs."
		options = append(options, t.columnIs(time, "the row's total", plankey.Total+":"))
	case t.hasOne(isOfPeriod):
		options = append(options, t.columnsAre("the periods' costs add up", plankey.Total, isOfPeriod))
		fallthrough
	case len(missing) > 1:
		cause = "No heading is known as a size, a time, a cost or a total."
	}
	t.stop(t.header, -1, cause+" Say which column is which, or add what is missing.", options...)
	return false
}
