package table

import (
	"cmp"
	"fmt"
	"regexp"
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
	"github.com/corehours/corehours/calc/unit"
)

// A count is too small for a job's number, and may have a noun.
var count, year = regexp.MustCompile(`^[\d.,]{1,5}( \pL+s)?$`), regexp.MustCompile(`^20\d\d$`)

var (
	// describes heads numbers that say how large a problem is, and cannot count its runs.
	describes = regexp.MustCompile(`(?i)\b(atoms|particles|grid ?points|spacing)\b|[(\[](km|Mpc)\b`)
	// namedSize is "Summit nodes". Any first word will not do, since a mesh has nodes too.
	namedSize = regexp.MustCompile(`(?i)^(\S+) (nodes|cores|gpus)\b`)
	// nodesTimes heads cells such as 4 × 128.
	nodesTimes = regexp.MustCompile(`(?i)^nodes ?[x×*] ?(cores|cpus|gpus)(/node| per node)?$`)
	ofAllRuns  = regexp.MustCompile(`(?i)\b(total|all|overall|sum|summed|combined|aggregate)\b`)
	perNoun    = regexp.MustCompile(`(?i)(?: per |/)(\pL+)`)
)

// settleColumns sets each heading against the others and against its cells.
func (t *table) settleColumns() {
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
	if p := t.poolOf(c); p >= 0 && strings.Contains(t.Card.Pools[p].Unit.Plural, " ") && !t.Whole {
		c.Billed = t.Card.Pools[p].Unit.Plural
	}
	switch inWords := c.cells != nil && !c.any(isQuantity); {
	// The charge is exact where that of one run may be rounded.
	case c.Key == plankey.Cost && (c.Weak && rival ||
		c.Charge && !t.Whole && t.hasOne(column.isCharge)):
		c.Key = preview.Ignore
	case t.Whole:
	case c.OfPeriod && t.hasOne(func(o column) bool { return o.isPlainTotal() && !o.OfPeriod }):
		c.Key = preview.Ignore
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
	case inWords && (c.is(optionalKeys...) || c.is(plankey.Disk) || c.is(plankey.GPUs) && rival),
		c.Weak && c.Key != plankey.Total && (rival || inWords && c.is(sizeKeys...)),
		c.Key == plankey.Months && (!c.all(monthSpan.MatchString) || !c.any(isRange)),
		c.Key == plankey.Time && !t.has(plankey.Work) && t.hasOne(func(o column) bool {
			return o.Key == plankey.Cost && heading.WorkOf(o.Meaning, c.title) == heading.Fold(c.title)
		}), // "Days" beside a cost per day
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
		if t.has(key) || c.all(isNumber) {
			continue
		}
		names := func(cell string) bool {
			return isValueOf(t.Card, key, cell) ||
				key == plankey.On && !isFirst && t.machineNamed(cell).Card != nil
		}
		// CPU and GPU are partitions of some cards, and only kinds of hardware to most writers.
		namesMore := func(cell string) bool {
			return names(cell) && typed.HardwareOf(cell) == unit.None
		}
		// A machine need not have a card.
		if c.all(names) || key == plankey.On && c.any(names) &&
			intake.InList(heading.Fold(c.title), "system resource platform") {
			return heading.Meaning{Key: key}
		} else if i > 0 && c.any(namesMore) {
			t.stop(t.header, i, fmt.Sprintf("Only some cells of %s name a %s.", t.name(i),
				strings.ToLower(heading.Label(key))), t.leaveColumn(i),
				t.columnIs(i, "read as such", key))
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
	case isFirst && (!c.any(isQuantity) || c.isWorking()):
		return heading.Meaning{Key: plankey.Name}
	}
	return t.meaningOfLastResort(c)
}

// meaningOfLastResort reads a heading that is plain only where no other gives the size or the time.
func (t *table) meaningOfLastResort(c column) heading.Meaning {
	// counts reports whether one column is such as "Samples", and another "Hours per sample".
	counts := func(n, each column) bool {
		per := perNoun.FindStringSubmatch(each.title)
		return per != nil && heading.SameUnit(per[1], n.title) &&
			t.words.Read(perNoun.ReplaceAllString(each.title, "")).Key == plankey.Time
	}
	named, times := namedSize.FindStringSubmatch(c.title), nodesTimes.FindStringSubmatch(c.title)
	switch {
	case t.hasOne(func(o column) bool { return counts(c, o) }):
		return heading.Meaning{Key: plankey.Runs}
	case t.hasOne(func(o column) bool { return counts(o, c) && o.is("", plankey.Runs) }):
		return t.words.Read(perNoun.ReplaceAllString(c.title, ""))
	case t.has(sizeKeys...):
	case intake.InList(heading.Fold(c.title), "threads pes mpitasks mpiprocesses"):
		return heading.Meaning{Key: plankey.Cores}
	case times != nil:
		return t.words.Read(times[1])
	case named != nil && (t.machineNamed(named[1]).Card != nil || intake.InList(heading.Fold(named[1]),
		"compute physical summit frontier aurora polaris theta mira cori cheyenne fugaku")):
		return t.words.Read(c.title[len(named[1])+1:])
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
	case a.is(placeKeys...), t.words.IsAmount(a.Key) &&
		(!a.is(optionalKeys...) || !t.has(plankey.Time)):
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
	isCount := func(cell string) bool { return count.MatchString(cell) && !year.MatchString(cell) }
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
			describes.MatchString(c.title) || c.isWorking() && t.has(plankey.Total) ||
			i == 0 && countsRows(c.cells) && (title == "" || intake.InList(title, "no nr"))
		isBesideHeader := c.cells == nil && isQuantity(c.title)
		if c.holdsNumbers() && !isLabel && !t.isBeyondHeader(i) || isBesideHeader {
			return "holds numbers, and its heading does not say what they are"
		}
	case t.Whole:
	case (c.is(plankey.Period) || i > 0 && c.is(plankey.Name, plankey.Group)) &&
		c.all(isCount) && !countsRows(c.cells):
		return "holds numbers that may be counts, and not names"
	case i == 0 && title == "number" && len(c.cells) > 1 && countsRows(c.cells):
		return "holds numbers that may only count the rows"
	case c.Key == plankey.Runs && c.Weak && c.cells != nil && !c.any(isQuantity):
		return "may be a factor, but holds no numbers"
	case c.Key == plankey.Work && t.has(clockKeys...) && !t.has(plankey.Speed, plankey.Cost):
		return "has no speed or cost to price it by"
	case c.Key == plankey.Speed && t.has(plankey.Time, plankey.Cost, plankey.Total) &&
		!t.has(plankey.Work):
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
	if t.Whole || c.Key == plankey.Output || t.isByTotals() && t.hasOne(column.isPlainTotal) {
		raise = t.assume
	}
	// A total can be right, and still lack its margin.
	if !t.Whole && namesMargin.MatchString(c.title) {
		raise, why = t.stop, "may add a contingency. If so, add a row such as “Margin 10%”"
	}
	raise(t.header, i, fmt.Sprintf("The column %s %s.", t.name(i), why), options...)
	c.Key = ""
}

// doubtColumn asks about a heading that has two readings beside the others.
func (t *table) doubtColumn(i int) {
	c := t.columns[i]
	work, runs, nodes := t.find(plankey.Work), t.find(plankey.Runs), t.find(plankey.Nodes)
	doubt := func(either string, options ...preview.Option) {
		t.doubt(t.header, i, fmt.Sprintf("The column %s could be %s.", t.name(i), either), options...)
	}
	const oneOrAll = "the cost of one run, or of all the row's runs"
	ofOne := t.columnIs(i, "of one run", plankey.Cost)
	ofAll := t.columnIs(i, "of all runs", plankey.Total)
	// Our own tables have Work, Cost and Runs, in that order.
	isBareCost := c.Key == plankey.Cost && !c.Weak && !isCostOfEach(c.Meaning) && !t.has(clockKeys...)
	isConstant := func(o column) bool { return len(slices.Compact(slices.Clone(o.cells))) == 1 }
	switch {
	case c.Key == plankey.Total && c.Weak && runs >= 0 && t.isByTotals() && !t.hasOne(column.isCharge):
		doubt(oneOrAll, ofAll, ofOne)
	case isBareCost && work >= 0 && heading.Fold(t.columns[work].title) != plankey.Work &&
		c.any(isBare):
		doubt("for each unit of "+t.name(work)+", or for all of it",
			t.columnIs(i, "for each unit", plankey.Cost), t.leaveColumn(work))
	case isBareCost && runs >= 0 && runs < i && !t.has(plankey.Total):
		doubt(oneOrAll, ofOne, ofAll)
	case c.is(plankey.Cores, plankey.GPUs) && !c.Weak && nodes >= 0 && !t.has(c.Key+"/node") &&
		isConstant(c) && len(c.cells) == len(t.columns[nodes].cells) && !isConstant(t.columns[nodes]):
		doubt("for the whole job or for each node, since it is the same whatever the nodes",
			t.columnIs(i, "for the whole job", c.Key), t.columnIs(i, "for each node", c.Key+"/node"))
	case c.Key == plankey.Time && runs >= 0 && !c.PerRun && ofAllRuns.MatchString(c.title):
		doubt("the time of one run, or of all the row's runs",
			t.columnIs(i, "of one run", c.Key), t.leaveColumn(runs))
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
	if t.words.Kind == heading.Jobs && !t.has(sizeKeys...) {
		cause = "No column is known to hold cores, nodes, GPUs or computing time."
		inHours := !t.hasOne(func(c column) bool {
			return c.Key == plankey.Time && cmp.Or(c.Unit, "h") != "h"
		})
		isHours := func(c column) bool {
			return c.Key == plankey.Time || c.Key == "" && c.holdsNumbers() && !t.has(plankey.Time)
		}
		for _, u := range []string{"core-hours", "GPU-hours", "node-hours"} {
			// More than a few columns are data, and no parts of a cost.
			sum := t.columnsAre("the numbers are "+u+", and add up", plankey.Total+":"+u, isHours)
			if n := len(sum.Answers); n > 0 && n <= 6 && inHours {
				options = append(options, sum)
			}
		}
	}
	t.stop(t.header, -1, cause+" Say which column is which, or add what is missing.", options...)
	return false
}
