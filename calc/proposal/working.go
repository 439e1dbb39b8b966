package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A row's working is a product that the reviewer can redo, in the words that were typed.

// working is the time of one run, where that is worked out, and then the row's charge.
func (c *composer) working(e entry) []document.Run {
	e = c.withoutRepeats(e)
	var runs, factors []document.Run
	if e.Way == result.ByCost {
		factors = c.costFactors(e)
	} else {
		runs, factors = c.timeWorking(e), c.jobFactors(e)
	}
	// A minimum or a rounding of each job stands between its product and its charge.
	if rule := c.jobRule(e); rule != "" {
		perRun := keyed(e.mainKey(), aboutIf(e.perRun(), c.perRunShown(e), e.budget.unit))
		runs = slices.Concat(runs, joined(factors),
			sentence(" is charged as %s (%s).", perRun, plain(rule)))
		if e.Runs.IsOne() && e.Scale.IsOne() {
			return runs
		}
		factors = []document.Run{plain(withUnit(c.perRunShown(e), e.budget.unit))}
	}
	if !e.Runs.IsOne() {
		factors = slices.Insert(factors, 0, keyed(e.key("runs"), c.spelt(e.count(), "")))
	}
	if !e.Scale.IsOne() {
		factors = append(factors, keyed(e.key("scale"), c.given(e.Scale, unit.None)+" (scale)"))
	}
	amount := c.about(e.amount(), e.budget.ownUnit) + c.on(e.row.Machine)
	switch {
	case len(factors) > 1:
		runs = append(append(runs, joined(factors)...),
			sentence(" = %s.", keyed(factors[0].Key, amount))...)
	case e.Cost.Arithmetic != "":
		runs = sentence("%s = %s.", keyed(e.key("cost"), e.Cost.Arithmetic), keyed(e.key("cost"), amount))
	default:
		runs = sentence("%s.", keyed(e.key("cost"), phrase.Capital(amount)))
	}
	if e.Way == result.ByCost && e.CostPer == "" && e.Work.Text != "" {
		runs = append(runs, sentence("One run covers %s.",
			keyed(e.key("work"), c.spelt(e.Work, "")))...)
	}
	if size := c.size(e); e.Way == result.ByCost && size != "" {
		runs = append(runs, sentence("Each job runs on %s.", keyed(sizeKey(e), size))...)
	}
	if e.Memory.Arithmetic != "" && !slices.ContainsFunc(c.layout.Sections, showsMemory) {
		runs = append(runs, c.memoryNeed(e)...)
	}
	return runs
}

// withoutRepeats drops the formula for a time, a speed or a cost per unit of work that an earlier
// row has worked out. Its outcome stays.
func (c *composer) withoutRepeats(e entry) entry {
	job := *e.Job
	amounts := []*result.Amount{&job.Time, &job.Speed}
	if job.CostPer != "" {
		amounts = append(amounts, &job.Cost)
	}
	for _, a := range amounts {
		if c.workedOut[a.Arithmetic] {
			a.Arithmetic = ""
		}
		c.workedOut[a.Arithmetic] = true
	}
	e.Job = &job
	return e
}

func joined(factors []document.Run) []document.Run {
	var runs []document.Run
	for _, factor := range factors {
		runs = append(runs, factor, plain(" × "))
	}
	return runs[:len(runs)-1]
}

// spelt is an amount with the arithmetic that was typed for it: "50 years (20 + 30)".
func (c *composer) spelt(a result.Amount, per string) string {
	text := c.brief(a, per)
	if a.Arithmetic == "" {
		return text
	}
	// The unit has just been said.
	working := strings.TrimSuffix(a.Arithmetic, " per "+per)
	if strings.Count(working, a.Unit.Plural) == 1 {
		working = strings.TrimSuffix(working, " "+a.Unit.Plural)
	}
	return fmt.Sprintf("%s (%s)", text, bracketed(working))
}

// bracketed fits arithmetic between round brackets.
func bracketed(arithmetic string) string {
	return strings.NewReplacer("(", "[", ")", "]").Replace(arithmetic)
}

// count is the runs, in the user's word for them if there is one.
func (e entry) count() result.Amount {
	count := e.Count
	count.Value, count.Unit = e.Runs, cmp.Or(count.Unit, unit.Runs)
	return count
}

// brief is an amount without its arithmetic, and empty for one that the row does not give.
func (c *composer) brief(a result.Amount, per string) string {
	switch {
	case a.Text == "" && a.Value.IsZero():
		return ""
	case per != "":
		return c.given(a.Value, a.Unit) + " per " + per
	}
	return c.given(a.Value, a.Unit)
}

// perRunShown has the digits that take the reader to the row's charge.
func (c *composer) perRunShown(e entry) exact.Num {
	if _, decided := c.printed[e.perRun().String()]; decided {
		return c.shown(e.perRun())
	}
	return c.factor(e.perRun(), e.amount())
}

// measured is a time as it is printed: whole if it was typed, or with the digits that the charge
// needs.
func (c *composer) measured(e entry, time result.Operand) result.Operand {
	if e.Way != result.ByJob || !isShort(time.Value) {
		time.Value = c.factor(time.Value, e.amount())
	}
	return time
}

func (c *composer) runTime(e entry) result.Operand { return c.measured(e, inTimeUnit(e.Hours)) }

// stepTime stays in hours or seconds where it was typed so, since the forms' tables have those.
func (e entry) stepTime() result.Operand {
	switch n := e.Time.Value; {
	case e.Time.Arithmetic != "" || n.IsZero() || !n.Round(2).Equal(n):
	case n.Equal(e.StepHours):
		return result.Operand{Value: n, Unit: unit.Hours}
	case n.Equal(e.StepHours.Mul(exact.Int(3600))):
		return result.Operand{Value: n, Unit: unit.Seconds}
	}
	return inTimeUnit(e.StepHours)
}

// timeWorking goes from a speed, or from steps, to the time of one run.
func (c *composer) timeWorking(e entry) []document.Run {
	time := c.runTime(e)
	outcome := aboutIf(inTimeUnit(e.Hours).Value, time.Value, time.Unit)
	if !e.Runs.IsOne() {
		outcome += " per run"
	}
	work, speed := c.spelt(e.Work, ""), keyed(e.key("speed"), c.spelt(e.Speed, ""))
	if e.SpeedOf == unit.Modules {
		speed.Text += " (a module being 2 GCDs)"
	}
	switch {
	case e.Way == result.BySpeed && !e.Parameters.Value.IsZero():
		work = fmt.Sprintf("6 operations × %s × %s", c.given(e.Parameters.Value, unit.Parameters), work)
		fallthrough
	case e.Way == result.BySpeed:
		return sentence("%s at %s on %s = %s.",
			keyed(e.key("work"), work), speed, keyed(sizeKey(e), c.size(e)), plain(outcome))
	case !e.Steps.IsZero():
		steps := e.StepCount
		steps.Value, steps.Unit = e.Steps, cmp.Or(steps.Unit, unit.Steps)
		step := c.measured(e, e.stepTime())
		var runs []document.Run
		one := c.withTypedTime(e, step)
		if formula := e.Time.Arithmetic; formula != "" {
			one = withUnit(step.Value, step.Unit)
			runs = sentence("One step takes %s = %s.", keyed(e.key("time"), formula),
				plain(aboutIf(e.stepTime().Value, step.Value, step.Unit)))
		}
		return append(runs, sentence("%s × %s = %s.", keyed(e.key("steps"), c.spelt(steps, "")),
			keyed(e.key("time"), one), plain(outcome))...)
	}
	return nil
}

// withTypedTime adds the arithmetic of the row's time, or its days or months: "720 hours (30
// days)".
func (c *composer) withTypedTime(e entry, time result.Operand) string {
	text := withUnit(time.Value, time.Unit)
	switch typed := e.Time; {
	case typed.Arithmetic != "":
		return fmt.Sprintf("%s (%s)", text, typed.Arithmetic)
	case !typed.Value.IsZero() && time.Unit == unit.Hours &&
		time.Value.Above(typed.Value.Mul(exact.Int(2))):
		return fmt.Sprintf("%s (%s)", text, c.brief(typed, ""))
	}
	return text
}

// jobFactors are what one job is charged for, and for how long, and what multiplies that.
func (c *composer) jobFactors(e entry) []document.Run {
	size, time, hardware := e.Billing.Size, c.runTime(e), e.budget.hardware
	if hardware != "" && !e.Hours.IsZero() {
		size = result.Operand{Value: e.perRun().Quo(e.Hours), Unit: c.HardwareOf(indices(e), hardware)}
	}
	timeText := withUnit(time.Value, time.Unit)
	switch billed := e.Billing.Time; {
	case hardware == "" && e.Billing.Hours.Above(e.Hours):
		if billed.Unit == unit.Hours {
			billed = inTimeUnit(billed.Value)
		}
		timeText = fmt.Sprintf("%s (as charged for %s)", c.given(billed.Value, billed.Unit), timeText)
	case hardware == "" && billed.Unit != unit.Hours && billed.Unit != time.Unit:
		timeText = withUnit(c.measured(e, billed).Value, billed.Unit)
	case e.Steps.IsZero():
		timeText = c.withTypedTime(e, time)
	}
	factors := []document.Run{
		keyed(sizeKey(e), c.chargedSize(e, size)), keyed(e.key("time"), timeText),
	}
	if hardware != "" {
		return factors
	}
	of := size.Unit.For(e.Billing.Time.Unit)
	// No hyphen joins a unit of two words, such as Slurm's billing unit, to its hour.
	if strings.Contains(size.Unit.Singular, " ") {
		of = size.Unit.Per(e.Billing.Time.Unit)
	}
	factors = append(factors, c.priceFactors(e, e.Billing.Rate, of)...)
	if !e.Billing.BySize.IsOne() {
		factors = append(factors, plain(c.given(e.Billing.BySize, unit.None)+" (for a job of this size)"))
	}
	return factors
}

// chargedSize says how the size that is paid for follows from the one that was asked for.
func (c *composer) chargedSize(e entry, size result.Operand) string {
	text, asked, nodes := c.given(size.Value, size.Unit), c.size(e), e.Asked.Nodes
	switch {
	case e.isStorage() && text == asked && e.Volume.Arithmetic != "":
		return fmt.Sprintf("%s (%s)", text, e.Volume.Arithmetic)
	case strings.HasPrefix(asked+" ", text+" "):
		return text
	case !nodes.IsZero() && e.Billing.WholeNodes && size.Unit != unit.Nodes &&
		nodes.Equal(e.Held.Nodes):
		return fmt.Sprintf("%s × %s per node",
			c.given(nodes, unit.Nodes), c.given(size.Value.Quo(nodes), size.Unit))
	case e.Billing.WholeNodes && !e.Held.Nodes.IsZero() && size.Unit != unit.Nodes:
		whole := c.given(e.Held.Nodes, unit.Nodes.Qualified("whole"))
		return fmt.Sprintf("%s (%s, for %s)", text, whole, asked)
	}
	return fmt.Sprintf("%s (as charged for %s)", text, asked)
}

// costFactors are the work and its cost, and the price of a cost in hours of hardware.
func (c *composer) costFactors(e entry) []document.Run {
	factors := []document.Run{keyed(e.key("cost"), c.spelt(e.Cost, e.CostPer))}
	if e.CostPer != "" {
		work := c.spelt(e.Work, "")
		// Nobody can redo a product of months and days without a month's length.
		if e.Work.Unit == unit.Months && e.CostUnits.Above(e.Work.Value) {
			work += " (a year being 365 days)"
		}
		factors = slices.Insert(factors, 0, keyed(e.key("work"), work))
	}
	hours := e.Cost.Value.Mul(e.CostUnits)
	switch {
	case hours.IsZero() || e.CostBilled || hours.Equal(e.perRun()) &&
		e.Cost.Unit.Kind == e.budget.unit.Kind:
		return factors
	case e.budget.hardware != "":
		return append(factors, plain(c.given(e.perRun().Quo(hours), e.budget.unit.Per(e.Cost.Unit))))
	}
	hours = hours.Mul(e.Factor)
	for _, k := range e.multipliers() {
		hours = hours.Mul(k.Value)
	}
	if hours.IsZero() {
		return append(factors, plain("0"))
	}
	return append(factors, c.priceFactors(e, e.PerRun.Quo(hours), e.Cost.Unit)...)
}

func (e entry) multipliers() []result.Coefficient {
	if !e.Billing.WithCoefficients {
		return nil
	}
	return e.row.Coefficients
}

// priceFactors are the rate for one of a unit, the priority and the card's coefficients. It goes
// without saying that one core-hour is charged for each.
func (c *composer) priceFactors(e entry, rate exact.Num, of unit.Unit) []document.Run {
	var factors []document.Run
	alike := e.Unit.Kind == of.Kind && (of.Kind >= unit.NodeTime || e.Unit.Plural == of.Plural)
	if !rate.IsOne() || !alike || e.Billing.OwnRate {
		text := c.given(rate, e.Unit.Per(of))
		if alike {
			text = c.given(rate, unit.None)
		}
		switch {
		case e.Billing.OwnRate:
			text += " (assumed rate)"
		case e.Billing.RateByPriority:
			text += fmt.Sprintf(" (%s partition, %s priority)", e.Partition, e.Priority)
		case alike:
			text += fmt.Sprintf(" (%s partition)", e.Partition)
		}
		factors = append(factors, keyed(e.key("partition"), text))
	}
	if !e.Factor.IsOne() {
		text := fmt.Sprintf("%s (%s priority)", c.given(e.Factor, unit.None), e.Priority)
		factors = append(factors, keyed(e.key("priority"), text))
	}
	for _, k := range e.multipliers() {
		if key := k.Key; !k.Value.IsOne() {
			if k.ByPeriod {
				key = e.key(key)
			}
			text := fmt.Sprintf("%s (%s)", c.given(k.Value, unit.None), lowerFirst(k.Label))
			factors = append(factors, keyed(key, text))
		}
	}
	return factors
}

// jobRule names what makes one job's charge more than its product, if anything does.
func (c *composer) jobRule(e entry) string {
	b := e.Billing
	product := b.Size.Value.Mul(b.Time.Value).Mul(b.Rate).Mul(e.Factor).Mul(b.BySize)
	for _, k := range e.multipliers() {
		product = product.Mul(k.Value)
	}
	switch {
	case e.Way == result.ByCost || e.budget.hardware != "" || product.Equal(e.PerRun):
		return ""
	case !b.Least.IsZero():
		return "the least that a job costs"
	}
	return "rounded up to a multiple of " + c.given(b.RoundTo, unit.None)
}

// size is what a job asks for: "2 nodes", or "4 cores with 32 GB of memory".
func (c *composer) size(e entry) string {
	var parts []string
	for _, part := range []result.Operand{
		{Value: e.Asked.Nodes, Unit: unit.Nodes}, {Value: e.Asked.GPUs, Unit: e.GPUName},
		{Value: e.Asked.Cores, Unit: unit.Cores}, {Value: e.Asked.Volume, Unit: e.VolumeUnit},
	} {
		if !part.Value.IsZero() {
			parts = append(parts, c.given(part.Value, part.Unit))
		}
	}
	if memory := c.gigabytes(e.Asked.Memory); !memory.Value.IsZero() {
		parts = append(parts, withUnit(memory.Value, memory.Unit)+" of memory")
	}
	if disk := c.gigabytes(e.Asked.Disk); !disk.Value.IsZero() {
		parts = append(parts, withUnit(disk.Value, disk.Unit)+" of disk")
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return parts[0] + " with " + phrase.All(parts[1:])
}

// gigabytes gives a job's GiB as its script would have them: 32 GB, or 1,000 MB.
func (c *composer) gigabytes(gib exact.Num) result.Operand {
	switch mib := gib.Mul(exact.Int(1024)); {
	case gib.Round(2).Equal(gib):
		return result.Operand{Value: gib, Unit: unit.GB}
	case mib.IsInt():
		return result.Operand{Value: mib, Unit: unit.Word("MB")}
	}
	return result.Operand{Value: round(gib, c.digits), Unit: unit.GB}
}

func sizeKey(e entry) string {
	switch {
	case e.isStorage():
		return e.key("volume")
	case !e.Asked.Nodes.IsZero():
		return e.key("nodes")
	case !e.Asked.GPUs.IsZero():
		return e.key("gpus")
	}
	return e.key("cores")
}

// lowerFirst fits a label into a sentence. It leaves one that starts with an abbreviation.
func lowerFirst(label string) string {
	if len(label) < 2 || label[0] < 'A' || label[0] > 'Z' || label[1] < 'a' || label[1] > 'z' {
		return label
	}
	return strings.ToLower(label[:1]) + label[1:]
}

// equation puts an outcome after its arithmetic, if it has any.
func equation(arithmetic, outcome string) string {
	if arithmetic == "" {
		return outcome
	}
	return arithmetic + " = " + outcome
}
