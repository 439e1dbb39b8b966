package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/cellguard"
	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/unit"
)

var (
	// oneNumber is a number and perhaps its unit. eitherWay has one mark, which could separate
	// thousands or a fraction.
	oneNumber = regexp.MustCompile(`^([\d.,' ]*\d)([^\d.,]*)$`)
	eitherWay = regexp.MustCompile(`^([1-9]\d{0,2})([.,])(\d{3})$`)
	// bareNumber ends in no unit, and lacksUnit in nothing but a multiplier.
	bareNumber = regexp.MustCompile(`^[^:]*[\d.)]$`)
	lacksUnit  = regexp.MustCompile(`[\d.)] ?([kmbtg万億]|million|billion)?$`)
	listItem   = regexp.MustCompile(`^\d+([.)]| [—–]) \pL`)
	dimensions = regexp.MustCompile(`^[1-4]D\b`)
	oneColon   = regexp.MustCompile(`^\d+:\d\d$`)
	roughly    = regexp.MustCompile(`(?i)^(?:[≈~∼ ]|about |approx\.? |ca\.? )+`)
	// A raised digit may be a power or a footnote's mark.
	raised    = regexp.MustCompile(`^([\d.,]+)\^?(\^\d|[¹²³⁴-⁹])$`)
	bracketed = regexp.MustCompile(`^([^(]*[^(×x*+/ ]) +\(([^()]*)\)$`)
	// plainHours in a column of GPU-hours are those: "20 h", "20h A100".
	plainHours = regexp.MustCompile(`^(.*[\d kM]) ?(?:h|hrs?|hours?)(?: (\w+))?$`)

	numberWords = strings.Split("one|"+manyWords, "|")
	countKeys   = append([]string{plankey.Runs, plankey.Steps, plankey.CoresPerNode,
		plankey.GPUsPerNode, gridkey.Slots, gridkey.CPUs}, hardwareKeys...)
)

func isDash(cell string) bool   { return intake.InList(cell, "- -- --- – — n/a N/A") }
func isBlank(cell string) bool  { return cell == "" || isDash(cell) }
func isBare(cell string) bool   { return bareNumber.MatchString(cell) }
func isNumber(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789.,") == "" }

// unqualified is a cell in figures, without "about" before it or a footnote's mark after it.
func unqualified(cell string) string {
	if isNumber(cell) {
		return cell
	}
	cell = heading.WithoutMark(roughly.ReplaceAllString(cell, ""))
	if i := slices.Index(numberWords, strings.ToLower(cell)); i >= 0 {
		return strconv.Itoa(i + 1)
	}
	return cell
}

// isQuantity reports whether a cell starts as a number, a time or a size does, and is no date,
// item of a list, or name such as "2D scan".
func isQuantity(cell string) bool {
	if dimensions.MatchString(cell) {
		return false
	}
	cell = strings.TrimLeft(typed.Normal(unqualified(cell)), "(.x×+ ")
	isDate := strings.Trim(cell, "0123456789-/:t ") == "" &&
		(strings.Count(cell, "-") > 1 || strings.Count(cell, "/") > 1)
	return cell != "" && cell[0] >= '0' && cell[0] <= '9' && !isDate && !listItem.MatchString(cell)
}

// isAmount is isQuantity, less the sentences that start with a number.
func isAmount(cell string) bool {
	return isQuantity(cell) && (len(strings.Fields(cell)) <= 4 || strings.ContainsAny(cell, "×*+") ||
		strings.Count(cell, ", ") >= len(strings.Fields(cell))/2)
}

// numberIn cuts a cell such as "≈ 1,5 h" into its number and its unit, or gives neither.
func numberIn(cell string) (number, suffix string) {
	if parts := oneNumber.FindStringSubmatch(typed.Normal(unqualified(cell))); parts != nil {
		return parts[1], parts[2]
	}
	return "", ""
}

func amountOf(c column, text string) exact.Num {
	number, suffix := numberIn(text)
	n, _ := typed.Decimal(number)
	switch {
	case c.is(plankey.Time, plankey.TimePerStep):
		n, _ = typed.Hours(text)
	case strings.HasPrefix(c.Key, plankey.Memory):
		n, _ = typed.Memory(text)
	case number == "" || suffix != "":
		if cost, err := typed.ReadCost(text, unit.Word("SU"), nil); err == nil {
			n = cost.Value
		}
	}
	return n
}

// isTally reports whether a column's numbers are often large, and seldom have fractions.
func (c column) isTally() bool {
	return c.is(countKeys...) || intake.InList(c.Unit, "min s MB MiB") ||
		c.is(plankey.Cost, plankey.Total, plankey.Work) && !strings.HasPrefix(c.Unit, "M ")
}

// isAsTyped reports whether our own export wrote a column's cells as the user typed them.
func (t *table) isAsTyped(c column) bool {
	return t.Whole && !c.Weak && c.Key != plankey.Total &&
		(c.is(optionalKeys...) || c.is(plankey.Runs))
}

// findDecimalMark learns from numbers such as 2,5 what 14,975 means in the same table.
func (t *table) findDecimalMark() {
	seen, hintsAtPoint := map[string]bool{}, t.Whole
	// These say where numbers such as 1.440 stand. Totals are seldom so small.
	var inTotals, elsewhere bool
	for i, c := range t.columns {
		if !t.words.IsAmount(c.Key) || t.isAsTyped(c) {
			continue
		}
		for _, r := range t.rows {
			number, suffix := numberIn(r.At(i))
			at := strings.LastIndexAny(number, ".,")
			switch mark := number[max(at, 0) : at+1]; {
			case at < 0 || r.IsStored(i):
			case eitherWay.MatchString(number):
				isTotal := mark == "." && c.Key == plankey.Total && c.isTally() &&
					!strings.HasPrefix(c.Unit, "k") && suffix == ""
				inTotals, elsewhere = inTotals || isTotal, elsewhere || !isTotal
				hintsAtPoint = hintsAtPoint ||
					mark == "," && c.isTally() && (c.Key != plankey.Total || c.Charge) ||
					mark == "." && !c.is(countKeys...) && t.sheet.Separator == "," &&
						(!isTotal || !t.isByTotals())
			case strings.Count(number, mark) > 1:
				seen[otherMark(mark)] = true // A mark that repeats separates thousands.
			default:
				seen[mark] = true
			}
		}
	}
	switch t.decimal = t.Answers[preview.Decimal]; {
	case t.decimal != "":
	case seen[","] && !seen["."]:
		t.decimal = ","
	case !seen[","] && (seen["."] || hintsAtPoint && t.sheet.Separator != ";"):
		t.decimal = "."
	case len(seen) == 0 && t.sheet.Separator == ";" && inTotals && !elsewhere && !t.isByTotals():
		t.decimal = "," // The rows will bear that out, or else raise a question.
	}
}

func otherMark(mark string) string { return strings.Replace(".,", mark, "", 1) }

// readCells gives a row its fields, amounts and name. A merged total counts once.
func (t *table) readCells(r, above *row) {
	r.fields, r.amounts, r.total = map[string]string{}, make([]exact.Num, len(t.columns)), -1
	for i, c := range t.columns {
		if intake.InList(r.Cells[i], `〃 ″ " '' ditto idem 同上`) {
			r.Cells[i] = cmp.Or(above.At(i), r.Cells[i])
		}
		if slices.Contains(r.Repeated, i) && c.is(plankey.Total, plankey.Cost) &&
			!isCostOfEach(c.Meaning) {
			r.Cells[i] = ""
		}
		text := t.fieldText(r, i)
		if text != "" && t.words.IsAmount(c.Key) {
			r.amounts[i] = amountOf(c, text)
		}
		// Of several totals, the row's own is its charge, or else the first.
		isOwn := c.Key == plankey.Total && !r.amounts[i].IsZero() &&
			(r.total < 0 || c.Charge && !t.columns[r.total].Charge)
		if isOwn {
			r.total = i
		}
		switch earlier := r.fields[c.Key]; {
		case text == "":
		case earlier != "" && c.Key == plankey.Runs:
			r.fields[c.Key] = product(earlier, text)
		case earlier != "" && c.isPart() && t.columns[t.find(c.Key)].isPart():
			r.fields[c.Key] += " + " + text
		case earlier == "", isOwn:
			r.fields[c.Key] = text
		}
	}
	r.name = cmp.Or(r.At(t.find(plankey.Name, gridkey.Type, wyntonkey.Project)),
		cmp.Or(slices.DeleteFunc(r.Filled(), isQuantity)...))
	r.label = labelOf(r.name)
}

func product(a, b string) string {
	if strings.Contains(a+b, "+") {
		return fmt.Sprintf("(%s) × (%s)", a, b)
	}
	return a + " × " + b
}

// fieldText gives a cell as a field's text: with one reading, and with its column's unit.
func (t *table) fieldText(r *row, i int) string {
	cell, c := r.At(i), t.columns[i]
	switch {
	case !t.words.IsAmount(c.Key), t.isAsTyped(c) && !r.IsStored(i),
		t.Whole && strings.Contains(cell, "{"):
		return cellguard.Unguard(cell)
	case isBlank(cell):
		return ""
	}
	decimal := t.decimal
	if r.IsStored(i) {
		decimal = "."
	}
	cell, suffix := withOneReading(t.withoutAsides(c, cell), decimal, c), c.Unit
	if own := r.At(c.units); own != "" && (c.Key != plankey.Total || c.Unit == "" && !c.Charge) {
		// The field reads or refuses a unit that headings do not have.
		suffix = cmp.Or(heading.Unit(c.Key, own), own)
	}
	cell = withUnit(cell, c.Key, suffix)
	if r.IsStored(i) && c.is(plankey.Time, plankey.TimePerStep) {
		// A workbook holds 20 minutes as 0.333333333333333 hours.
		seconds := amountOf(c, cell).Mul(exact.Int(3600))
		if !seconds.IsInt() && seconds.Round(7).IsInt() && seconds.Above(one) {
			return typed.TimeText(seconds.Round(0).Quo(exact.Int(3600)))
		}
	}
	return cell
}

// withOneReading writes 1,250 or 1.250 so that no field is in doubt. A fourth decimal does that.
func withOneReading(cell, decimal string, c column) string {
	number, suffix := numberIn(cell)
	switch parts := eitherWay.FindStringSubmatch(number); {
	case parts == nil:
	case parts[2] != cmp.Or(decimal, "."):
		return parts[1] + parts[3] + suffix
	case parts[2] == "," || !c.is(plankey.Time, plankey.TimePerStep, plankey.ByPeriod, gridkey.HS06):
		return parts[1] + "." + parts[3] + "0" + suffix
	}
	return cell
}

// withoutAsides is a cell's amount alone: less its brackets, its working and a footnote's number.
func (t *table) withoutAsides(c column, cell string) string {
	cell = unqualified(cell)
	if m := bracketed.FindStringSubmatch(cell); m != nil && !namesUnit(m[2]) {
		cell = m[1]
	}
	// A result that is not what its working comes to stays, for the field to refuse.
	if working, stated, found := strings.Cut(cell, "="); found && isSameAmount(c, working, stated) {
		cell = strings.TrimSpace(working)
	}
	if c.Key == plankey.Runs {
		cell = strings.Trim(cell, "x× ")
	}
	if m := raised.FindStringSubmatch(cell); m != nil && t.marksOf(m) == "notes" {
		return m[1]
	}
	return cell
}

func isSameAmount(c column, a, b string) bool {
	n := amountOf(c, a)
	return !n.IsZero() && n.Equal(amountOf(c, b))
}

// marksOf says what a raised digit is, or gives "" where the table does not show.
func (t *table) marksOf(raised []string) string {
	digit := norm.NFKC.String(strings.TrimPrefix(raised[2], "^"))
	isNote := func(r *row) bool {
		text := r.text()
		return !strings.HasPrefix(text, digit) &&
			strings.HasPrefix(norm.NFKC.String(strings.TrimPrefix(text, "^")), digit)
	}
	switch {
	case t.Answers[preview.Marks] != "":
		return t.Answers[preview.Marks]
	case slices.ContainsFunc(t.prose, isNote):
		return "notes"
	case raised[1] == "10" && digit > "2":
		return "powers"
	}
	return ""
}

func withUnit(cell, key, suffix string) string {
	normal := typed.Normal(cell)
	switch {
	case suffix == "":
	case suffix == heading.Modules:
		if n, err := typed.Decimal(cell); err == nil {
			return intake.NumberText(n.Add(n))
		}
	case oneColon.MatchString(normal) && (suffix == heading.HoursAndMinutes || suffix == "h"):
		return cell + ":00"
	case oneColon.MatchString(normal) && (suffix == heading.MinutesAndSeconds || suffix == "min"):
		return "0:" + cell
	case suffix == heading.HoursAndMinutes:
	case suffix == heading.MinutesAndSeconds:
		return withUnit(cell, key, "min")
	case key == plankey.Cost || key == plankey.Total:
		if m := plainHours.FindStringSubmatch(cell); m != nil && strings.Contains(suffix, "-hours") &&
			(m[2] == "" || heading.Unit(key, m[2]+" hours") == suffix) {
			cell = strings.TrimSpace(m[1])
		}
		// Any other words in a cost only say what its factors are.
		own, err := typed.ReadCost(cell, unit.Word("SU"), nil)
		if err != nil || own.Of == unit.None {
			amount, per, _ := strings.Cut(cell, " per ")
			return strings.TrimSuffix(amount+" "+suffix+" per "+per, " per ")
		}
		if _, per, found := strings.Cut(suffix, "per "); found && own.Per.Unit == unit.None {
			return cell + " per " + per
		}
	case len(suffix) == 1 && isNumber(normal):
		return cell + suffix
	case (key == plankey.Work || key == plankey.Speed) && lacksUnit.MatchString(normal),
		isBare(normal) && !strings.Contains(normal, "/"):
		return cell + " " + suffix
	}
	return cell
}

// doubtCell asks about an amount that has two readings.
func (t *table) doubtCell(r *row, i int) {
	c, cell := t.columns[i], phrase.Quote(r.At(i))
	if !t.words.IsAmount(c.Key) || t.isAsTyped(c) || r.At(i) == "" {
		return
	}
	number, _ := numberIn(t.withoutAsides(c, r.At(i)))
	isTime, power := c.is(plankey.Time, plankey.TimePerStep), raised.FindStringSubmatch(r.At(i))
	switch {
	case isQuantity(r.At(c.units)):
		t.refuseRow(r, c.units, phrase.Quote(r.At(c.units))+" is not a unit.")
	case r.At(i) == tabular.Uncomputed && c.Key != plankey.Total:
		t.refuseRow(r, i, "A formula in this row has no saved value. "+
			"Open the workbook in a spreadsheet, and save it again.")
	case power != nil && t.marksOf(power) == "":
		t.stop(r, i, cell+" could have a power, or a footnote's mark.",
			answer("a footnote", preview.Marks, "notes"), answer("a power", preview.Marks, "powers"))
	case eitherWay.MatchString(number) && !r.IsStored(i) &&
		(c.Key != plankey.Total || !r.has(wayKeys...)):
		t.doubtMark(r, i, eitherWay.FindStringSubmatch(number))
	case isTime && oneColon.MatchString(typed.Normal(t.fieldText(r, i))):
		t.stop(r, i, cell+" could be hours or minutes.",
			t.columnIs(i, "in hours and minutes", c.Key+":"+heading.HoursAndMinutes),
			t.columnIs(i, "in minutes and seconds", c.Key+":"+heading.MinutesAndSeconds))
	case isTime && !c.chosen && isNumber(r.At(i)) &&
		strings.Contains(typed.Normal(c.title), heading.HoursAndMinutes):
		t.doubt(r, i, cell+" could be hours, or a spreadsheet's fraction of a day.",
			t.columnIs(i, "in hours", c.Key+":h"), t.columnIs(i, "in days", c.Key+":d"))
	}
}

// doubtMark asks about 1,250 or 1.250, unless the table's other numbers settle it.
func (t *table) doubtMark(r *row, i int, parts []string) {
	c, number, mark := t.columns[i], parts[0], parts[2]
	whole := parts[1] + parts[3]
	fraction := strings.TrimSuffix(strings.TrimRight(parts[1]+"."+parts[3], "0"), ".")
	options := []preview.Option{answer(number+" is "+whole, preview.Decimal, otherMark(mark)),
		answer(number+" is "+fraction, preview.Decimal, mark)}
	isFraction := mark == cmp.Or(t.decimal, ".")
	if isFraction {
		slices.Reverse(options)
	}
	message := fmt.Sprintf("%s has two readings: %s or %s.", phrase.Quote(r.At(i)), whole, fraction)
	switch {
	case t.Answers[preview.Decimal] != "":
	case isFraction && c.is(countKeys...):
		// A count of 1.000 is far likelier a thousand than one, whatever the other cells have.
		t.stop(r, i, message, options...)
	case t.decimal == "" && !c.is(countKeys...) &&
		(t.sheet.Separator == ";" || c.isTally() == isFraction):
		t.doubt(r, i, message, options...)
	}
}
