package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

var (
	sizeParts     = regexp.MustCompile(`, | with | and `)
	timesHardware = regexp.MustCompile(`^(\d+) ?[x×] ?(\pL)`)
	// monthSpan is "4", "1–6" or "M1-M6". Without a range, a column holds numbers of months.
	monthSpan = regexp.MustCompile(`(?i)^m?(\d{1,3})(?: ?(?:[-–—]+|to) ?m?(\d{1,3}))?$`)
	hs23      = regexp.MustCompile(`(?i)hs ?23|hep.?score`)
)

func isRange(cell string) bool { return strings.ContainsAny(cell, "-–—tM") }

// addRows adds the rows that count to the plan.
func (t *table) addRows() error {
	at := t.find(gridkey.HS06, gridkey.HS06PerNode)
	if at >= 0 && hs23.MatchString(t.columns[at].title) {
		t.Out.Set("benchmark", "hs23")
	}
	counted, above := where(t.rows, isCounted), map[string]string{}
	// Rows of words head groups, where the table starts with one or has their subtotals.
	hasSections := len(counted) > 0 && counted[0].section != "" ||
		t.header.IsFirst && t.has(plankey.Total) ||
		slices.ContainsFunc(t.rows, func(r *row) bool { return subtotal.MatchString(r.name) })
	for _, r := range t.rows {
		switch {
		case r.counted:
			if r.planRow = len(t.Out.Rows); hasSections && !t.has(plankey.Group) && !t.Whole {
				r.fields[plankey.Group] = r.section
			}
			if err := t.Out.Add(r.Line, t.planFields(r, above)); err != nil {
				return err
			}
		case r.kind == totalsRow:
			clear(above)
		case r.kind == noteRow && len(counted) > 0 && r.Line < counted[len(counted)-1].Line &&
			(!hasSections || len(r.Filled()) > 1) && t.answerOf(r) == "" && !t.Whole:
			t.warn(r, "%s is left out, because it has no time, size or cost.", r)
		}
	}
	if len(t.Out.Rows) == 0 && t == t.tables[len(t.tables)-1] &&
		(!t.Whole || t.words.Kind != heading.Contributions) {
		t.stop(t.header, -1,
			"The table has a header and no rows that count. Copy its rows too, or tick one.")
	}
	if !t.Whole && t.words.Kind == heading.Jobs {
		t.doubtCaption()
	}
	var read []string
	for i, c := range t.columns {
		if !c.is("", preview.Ignore) {
			read = append(read, t.name(i)+" as "+strings.TrimSuffix(c.Key+":"+c.Unit, ":"))
		}
	}
	t.Out.Say(0, "%s", t.header.at("%s, with %s.", phrase.CountOf(len(counted), "row", "rows"),
		phrase.All(read)))
	return nil
}

// splitBudgets makes a row for each budget, of one that has only its totals in several.
func (t *table) splitBudgets() {
	first, pools := t.find(plankey.Total), make([]int, len(t.columns))
	for i, c := range t.columns {
		if pools[i] = t.poolOf(c); c.Key == plankey.Total &&
			(pools[i] < 0 || c.Weak != t.columns[first].Weak || t.has(sizeKeys...) || t.Whole) {
			return
		}
	}
	for at := 0; at < len(t.rows) && t.isByTotals(); at++ {
		r := t.rows[at]
		own, rest := *r, *r
		own.Cells, rest.Cells = slices.Clone(r.Cells), slices.Clone(r.Cells)
		for i, pool := range pools {
			if r.total >= 0 && pool == pools[r.total] {
				rest.Cells[i] = ""
			} else if pool >= 0 {
				own.Cells[i] = ""
			}
		}
		if t.readCells(&rest, r); r.counted && r.total >= 0 && rest.total >= 0 {
			t.readCells(&own, r)
			own.Cells, rest.isSplit = r.Cells, true
			*r, t.rows = own, slices.Insert(t.rows, at+1, &rest)
		}
	}
}

// planFields gives a row's keys in the plan. Where it cannot, a question withholds the plan.
func (t *table) planFields(r *row, above map[string]string) map[string]string {
	for i := range t.columns {
		if t.doubtCell(r, i); !t.Whole && t.words.Kind == heading.Jobs {
			t.fillBlank(r, i, above)
			t.doubtRemark(r, i)
		}
	}
	fields := maps.Clone(r.fields)
	maps.DeleteFunc(fields, func(key, text string) bool {
		// A spreadsheet has 0 for none, where a form is left empty.
		n, err := typed.Amount(text)
		isNone := err == nil && n.IsZero() && key != plankey.Runs && slices.Contains(countKeys, key)
		return isNone && t.words.Kind == heading.Jobs ||
			t.Answers[preview.Totals] == "printed" && r.total >= 0 && t.words.IsAmount(key) &&
				key != plankey.Total && key != plankey.Runs && key != plankey.Output
	})
	err := cmp.Or(t.checkCells(r), t.spreadWords(fields), t.multiplyOut(r, fields))
	if err == nil && t.words.Kind == heading.Jobs {
		t.readWords(fields)
		if err = t.chooseWay(r, fields); err == nil {
			t.place(r, fields)
		}
	}
	if err != nil {
		t.refuseRow(r, -1, err.Error())
	}
	maps.DeleteFunc(fields, func(key, _ string) bool {
		_, row := scenario.SplitKey(key)
		return row < 0
	})
	return fields
}

// fillBlank settles an empty cell under a filled one, which may have been merged with it before
// the table was saved.
func (t *table) fillBlank(r *row, i int, above map[string]string) {
	c, said := t.columns[i], t.Answers[preview.Blanks]
	isRuns := c.Key == plankey.Runs && r.isWorkedOut()
	switch {
	case r.fields[c.Key] != "":
		above[c.Key] = r.fields[c.Key]
	case r.has(plankey.Store), !isRuns && !c.is(placeKeys...) && c.Key != plankey.Group:
	case isRuns && isDash(r.At(i)):
		t.doubtRow(r, "has a dash for its runs, which may mean one or none")
	case above[c.Key] == "" || r.At(i) != "":
		if isRuns {
			t.warn(r, "%s is empty, so the row counts as one run.", t.name(i))
		}
	case c.Key == plankey.Group, said == "above":
		r.fields[c.Key] = above[c.Key]
	case said == "":
		t.doubt(r, i, fmt.Sprintf("%s is empty here. It may be merged with %s above it.",
			t.name(i), phrase.Quote(above[c.Key])),
			answer("an empty cell is the default", preview.Blanks, "default"),
			answer("an empty cell repeats the one above", preview.Blanks, "above"))
	}
}

func (t *table) checkCells(r *row) error {
	if r.Uncut {
		return errors.New("The row has a gap, and its cells do not stand under the headings, so it " +
			"is not known which is empty. Line them up, or put a dash in each empty cell.")
	}
	for i, cell := range r.Cells {
		if strings.Contains(cell, "~~") && t.words.IsAmount(t.columns[i].Key) {
			return fmt.Errorf("A number under %s is struck out. Remove it, or its row.", t.name(i))
		}
		if t.isBeyondHeader(i) && cell != "" && !t.columns[i].chosen &&
			(t.sheet.Separator != "\t" || isQuantity(cell)) {
			return fmt.Errorf("The row has more cells than the header has columns. Put quotes "+
				"around a cell that holds %q, or say what the last column is.", t.sheet.Separator)
		}
	}
	return nil
}

// readWords makes a row's words what their keys take.
func (t *table) readWords(fields map[string]string) {
	if t.Whole {
		// Our export numbers the rows that have no name.
		number := strconv.Itoa(len(t.Out.Rows) + 1)
		if name := fields[plankey.Name]; name == "Job "+number || name == "Row "+number {
			delete(fields, plankey.Name)
		}
		return
	}
	for _, key := range []string{plankey.Why, plankey.Code, plankey.Problem, plankey.Basis,
		plankey.Group, plankey.Months} {
		// In a plan, braces would refer to a value.
		fields[key] = strings.NewReplacer("{", "(", "}", ")").Replace(fields[key])
		if isBlank(fields[key]) {
			delete(fields, key)
		}
	}
	if span := monthSpan.FindStringSubmatch(fields[plankey.Months]); span != nil {
		fields[plankey.Months] = strings.TrimSuffix(span[1]+"-"+span[2], "-")
	}
	fields[plankey.Store] = strings.TrimSuffix(fields[plankey.Store], " storage")
	name, marked := strings.CutSuffix(fields[plankey.Name], " (optional)")
	switch said := typed.Normal(fields[plankey.Optional]); {
	case marked, intake.InList(said, "y x true 1 optional ✓ ✔"):
		fields[plankey.Name], fields[plankey.Optional] = name, "yes"
	case isBlank(said), intake.InList(said, "no n false 0 required"):
		delete(fields, plankey.Optional)
	}
}

// spreadWords gives each part of "16 nodes, 64 GB of memory" to its field.
func (t *table) spreadWords(fields map[string]string) error {
	// A column of cores may have "2 nodes".
	number, noun, _ := strings.Cut(fields[plankey.Cores], " ")
	if fields[plankey.Nodes] == "" && unit.SameWord(noun, plankey.Nodes) {
		fields[plankey.Nodes], fields[plankey.Cores] = number, ""
	}
	if i := t.find(plankey.Cores, plankey.GPUs); i >= 0 && nodesTimes.MatchString(t.columns[i].title) {
		if at := strings.IndexAny(fields[t.columns[i].Key], "x×*"); at > 0 {
			fields[plankey.Nodes] = strings.TrimSpace(fields[t.columns[i].Key][:at])
		}
	}
	if fields[plankey.Size] == "" {
		return nil
	}
	return t.spreadSize(fields, fields[plankey.Size])
}

func (t *table) spreadSize(fields map[string]string, size string) error {
	for _, part := range sizeParts.Split(size, -1) {
		number, noun, _ := strings.Cut(timesHardware.ReplaceAllString(part, "$1 $2"), " ")
		m := t.words.Read(noun)
		if m.Key == "" {
			m = t.words.Read(noun + "s")
		}
		isSize := slices.Contains(sizeKeys, m.Key) ||
			strings.Contains(noun, " ") && (m.Key == plankey.Memory || m.Key == plankey.Disk)
		if !isSize || !isQuantity(number) {
			return fmt.Errorf("%s is not a size. Write one such as 2 nodes, 8 GPUs.", phrase.Quote(part))
		}
		fields[m.Key] = withUnit(number, m.Key, m.Unit)
	}
	return nil
}

// multiplyOut turns what a row gives for each node, core or step into what a job's fields hold.
func (t *table) multiplyOut(r *row, fields map[string]string) error {
	for _, key := range []string{plankey.CoresPerNode, plankey.GPUsPerNode, plankey.MemoryPerNode,
		plankey.MemoryPerCore} {
		if fields[key] == "" {
			continue
		}
		total, per, _ := strings.Cut(key, "/")
		read, unit, parts := typed.Count, "", per+"s"
		if total == plankey.Memory {
			read, unit = typed.Memory, "G"
		}
		if fields[parts] == "" {
			return fmt.Errorf("The row gives %s per %s and not the number of %s. Add that.",
				total, per, parts)
		}
		each, err := read(fields[key])
		count, errCount := typed.Count(fields[parts])
		if err := cmp.Or(err, errCount); err != nil {
			return err
		}
		if given, _ := read(fields[total]); fields[total] != "" && !given.Equal(each.Mul(count)) {
			return fmt.Errorf("The row's %s are not its %s × its %[1]s per %[3]s. Mend one of them.",
				total, parts, per)
		}
		fields[total] = intake.NumberText(each.Mul(count)) + unit
	}
	// disagree reports whether a whole and its parts differ by more than a sheet's rounding.
	disagree := func(whole, each, count string) bool {
		amount := func(key string) exact.Num { return r.amounts[t.find(key)] }
		return r.has(whole) && r.has(each) && r.has(count) &&
			!within(amount(whole), amount(each).Mul(amount(count)), 5)
	}
	switch steps, each := fields[plankey.Steps], fields[plankey.TimePerStep]; {
	case each != "" && steps == "":
		return errors.New("The row gives a time per step and no number of steps. Add that.")
	case disagree(plankey.Time, plankey.TimePerStep, plankey.Steps):
		t.warn(r, "The time is not the steps × the time per step, and is left out. Check them.")
	case each == "" && steps != "" && t.has(plankey.TimePerStep):
		t.warn(r, "The row has no time per step, so its steps are left out.")
		delete(fields, plankey.Steps)
	case disagree(gridkey.HS06PerNode, gridkey.HS06, gridkey.Slots):
		t.warn(r, "The HS06 per node is not the slots × the HS06 per slot, and is left "+
			"out. Check them.")
	case !r.has(gridkey.HS06) && r.has(gridkey.HS06PerNode):
		power, err := typed.Decimal(fields[gridkey.HS06PerNode])
		perSlot := power.Quo(r.amounts[t.find(gridkey.Slots)].Max(one))
		if fields[gridkey.HS06] = intake.NumberText(perSlot); !perSlot.IsDecimal() {
			return fmt.Errorf("HS06 per node ÷ slots is %s, which has no exact decimal. "+
				"Add a column “HS06 per slot” with the value that you publish.", perSlot)
		}
		return err
	}
	fields[plankey.Time] = cmp.Or(fields[plankey.TimePerStep], fields[plankey.Time])
	return nil
}

// chooseWay leaves a row the keys of one way of pricing. Its other cells are only checked.
func (t *table) chooseWay(r *row, fields map[string]string) error {
	has := (&row{fields: fields}).has
	drop := func(keys ...string) {
		maps.DeleteFunc(fields, func(key, _ string) bool { return slices.Contains(keys, key) })
	}
	cost, sized := t.find(plankey.Cost), has(sizeKeys...)
	// Beside a charge, as in our own tables, a time only follows from the speed, and is rounded.
	bySpeed := has(plankey.Speed) && has(plankey.Work) && t.hasOne(column.isCharge)
	perWork := strings.Contains(fields[plankey.Cost], "per ") && has(plankey.Work)
	switch {
	case has(plankey.Store):
		if fields[plankey.Runs] == "1" && fields[plankey.Scale] == "1" {
			drop(plankey.Runs, plankey.Scale)
		}
	case has(plankey.Time) && sized && !bySpeed && !perWork:
		if has(plankey.Speed) {
			t.warn(t.header, "A row with both a time and a speed is priced by its time.")
		}
		drop(plankey.Work, plankey.Speed, plankey.Parameters, plankey.Cost)
	case has(plankey.Speed) && sized && (!has(plankey.Cost) || t.columns[cost].Weak):
		drop(plankey.Cost, plankey.Steps, plankey.Time)
	case has(plankey.Cost):
		drop(plankey.Time, plankey.Steps, plankey.Speed, plankey.Parameters)
		if t.columns[cost].PerRun && !perWork {
			drop(plankey.Work)
		}
	case has(plankey.Total) && r.total < 0 && !isQuantity(fields[plankey.Total]):
		return fmt.Errorf("The row has no number under %s.", t.name(t.find(plankey.Total)))
	case has(plankey.Total):
		drop(plankey.Time, plankey.Steps, plankey.Speed, plankey.Parameters, plankey.Work,
			plankey.Scale)
		t.priceByTotal(r, fields)
	case t.Whole:
	case !t.has(clockKeys...) && t.has(plankey.Cost, plankey.Total):
		return fmt.Errorf("The row has nothing under %s.", t.name(t.find(plankey.Cost, plankey.Total)))
	case !sized && has(clockKeys...):
		return errors.New("The row has no cores, nodes or GPUs. Add its size.")
	}
	return nil
}

// priceByTotal makes a cost per run of a row's total.
func (t *table) priceByTotal(r *row, fields map[string]string) {
	r.isByTotal = true
	// The total stands whatever the other cells say, so words or a 0 there are no fault.
	maps.DeleteFunc(fields, func(key, text string) bool {
		n, _ := typed.ReadCount(text, unit.Runs, nil)
		return n.Value.IsZero() && slices.Contains(countKeys, key)
	})
	total := fields[plankey.Total]
	fields[plankey.Cost] = total
	if runs, _ := typed.ReadCount(fields[plankey.Runs], unit.Runs, nil); runs.Value.Above(one) {
		fields[plankey.Cost] = fmt.Sprintf("(%s) / %s", total, runs.Value)
		cost, err := typed.ReadCost(total, unit.None, nil)
		if each := cost.Value.Quo(runs.Value); err == nil && each.IsDecimal() {
			fields[plankey.Cost] = strings.TrimSpace(intake.NumberText(each) + " " + cost.Unit.Plural)
		}
	}
	ofGPUs := func(i int) bool { return onGPUs.MatchString(t.columns[i].Unit + t.columns[i].Billed) }
	for i, c := range t.columns {
		if c.Key == plankey.Total && !r.amounts[i].IsZero() && ofGPUs(i) != ofGPUs(r.total) &&
			!t.columns[r.total].Charge {
			t.stop(r, i, fmt.Sprintf("The row gives both %s and %s, and can be priced by one. To ask "+
				"for both, give each a row.", t.name(r.total), t.name(i)),
				t.leaveColumn(i), t.leaveColumn(r.total))
		}
	}
}
