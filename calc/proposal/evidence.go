package proposal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// scaling gives each set of measurements its findings, its table and its chart.
func (c *composer) scaling() {
	lastName := ""
	for i, s := range c.Scalings {
		if len(s.Points) == 0 {
			continue
		}
		var name, key string
		if at := slices.IndexFunc(c.entries, func(e entry) bool { return e.index == s.Row }); at >= 0 {
			e := c.entries[at]
			name, key = cmp.Or(document.OneLine(c.words(e.row.Code)), e.name()), e.key("code")
			// Beside jobs that count GCDs, GPUs would be read as twice the size.
			if s.Of == unit.GPUs && e.UsesGPUs() {
				s.Of = c.HardwareOf(indices(e), result.GPUHours)
			}
		}
		runs := []document.Run{keyed(s.Key, c.findings(s))}
		if name != lastName {
			runs, lastName = append(lead(key, name), runs...), name
		}
		c.paragraph(runs...)
		if len(s.Points) == 1 {
			continue
		}
		table := c.scalingTable(s)
		if table.ID = "scaling"; i > 0 {
			table.ID += fmt.Sprint(".", i+1)
		}
		if name != "" {
			table.Title += " of " + name
		}
		s.Chart.Title, s.Chart.XLabel = table.Title+", against the ideal", phrase.Capital(s.Of.Plural)
		c.add(table, document.Chart{Chart: s.Chart})
	}
}

// measurement is a speed, or a time in the largest unit that the shortest of the set fills twice.
func (c *composer) measurement(s result.Scaling, m result.Measurement) result.Operand {
	if s.SpeedUnit != unit.None {
		return result.Operand{Value: c.typed(m.Speed), Unit: s.SpeedUnit}
	}
	perHour, in := exact.Int(3600), unit.Seconds
	for _, larger := range []unit.Unit{unit.Minutes, unit.Hours} {
		fewer := perHour.Quo(exact.Int(60))
		if !every(s.Points, func(m result.Measurement) bool {
			return !exact.Int(2).Above(m.Hours.Mul(fewer)) && isShort(m.Hours.Mul(fewer))
		}) {
			break
		}
		perHour, in = fewer, larger
	}
	return result.Operand{Value: c.typed(m.Hours.Mul(perHour)), Unit: in}
}

func (c *composer) findings(s result.Scaling) string {
	at := func(m result.Measurement) string {
		measured := c.measurement(s, m)
		return withUnit(measured.Value, measured.Unit) + " on " + c.given(m.Size, s.Of)
	}
	percent := func(m result.Measurement) string { return round(m.Efficiency, c.digits).Full() + "%" }
	first, last := s.Points[0], s.Points[len(s.Points)-1]
	if len(s.Points) == 1 {
		return fmt.Sprintf("One measurement gave %s.", at(first))
	}
	text := fmt.Sprintf("Strong scaling was measured from %s to %s: a speed-up of %s,",
		at(first), at(last), round(last.SpeedUp, c.digits).Full())
	if s.Weak {
		text = fmt.Sprintf("Weak scaling was measured from %s to %s,", at(first), at(last))
	}
	text += fmt.Sprintf(" at a parallel efficiency of %s.", percent(last))
	// The first size is the yardstick, and the last has just been given.
	for _, m := range s.Points[1 : len(s.Points)-1] {
		if m.Size.Equal(s.Requested) {
			text += fmt.Sprintf(" On %s, the size requested, the efficiency is %s.",
				c.given(m.Size, s.Of), percent(m))
		}
	}
	return text
}

func (c *composer) scalingTable(s result.Scaling) document.Table {
	kind, speedUp := s.Titles()
	table, measure := document.Table{Title: kind}, "Time (%s)"
	if s.SpeedUnit != unit.None {
		measure = "Speed (%s)"
	}
	measure = fmt.Sprintf(measure, c.measurement(s, s.Points[0]).Unit)
	for _, title := range []string{
		phrase.Capital(s.Of.Plural), measure, speedUp, "Ideal", "Efficiency (%)",
	} {
		table.Columns = append(table.Columns, document.Column{Title: title, Numeric: true})
	}
	for _, m := range s.Points {
		measured := c.measurement(s, m).Value
		cells := []document.Cell{number(m.Size, c.typed(m.Size)), number(measured, measured)}
		for _, n := range []exact.Num{m.SpeedUp, m.Ideal, m.Efficiency} {
			cells = append(cells, number(n, round(n, c.digits)))
		}
		if m.Ideal.IsInt() {
			cells[3] = number(m.Ideal, m.Ideal)
		}
		for i := range cells {
			cells[i].Key = s.Key
		}
		table.Rows = append(table.Rows, document.Row{Cells: cells})
	}
	return table
}

func showsMemory(s layout.Section) bool { return s.Shows == "memory" }

func hasMemory(e entry) bool { return !e.Asked.Memory.IsZero() }

func (c *composer) memoryNeed(e entry) []document.Run {
	gb := c.gigabytes(e.Asked.Memory)
	need := equation(e.Memory.Arithmetic, withUnit(gb.Value, gb.Unit))
	return sentence("Each job needs %s of memory.", keyed(e.key("memory"), need))
}

// memory has a line for each row that says what a job needs.
func (c *composer) memory() {
	var lines []document.Run
	for _, e := range where(c.entries, hasMemory) {
		need := append(c.memoryNeed(e), plain("\n"))
		lines = append(append(lines, lead(e.key("name"), e.name())...), need...)
	}
	c.paragraph(lines...)
}

// pastUse says how much of the present grant is spent, and how fast.
func (c *composer) pastUse() {
	var runs []document.Run
	for i, pace := range c.Paces {
		if i == 0 {
			dates := fmt.Sprintf("Use from %s to %s: ", phrase.Day(pace.From), phrase.Day(pace.AsOf))
			runs = append(runs, keyed("from", dates))
		}
		if len(where(c.Paces, func(o result.Pace) bool { return o.Unit == pace.Unit })) > 1 {
			pace.Unit = pace.Unit.Qualified(pace.Label)
		}
		suffix := pace.Suffix
		if pool, found := c.poolOf(suffix); found {
			suffix = pool.KeySuffix
		}
		runs = append(runs, sentence("%s of the %s granted, or %s a day. %s",
			keyed("used"+suffix, c.spent(pace.Used)),
			keyed("budget"+suffix, c.amount(c.keep(pace.Granted), pace.Unit)),
			plain(c.about(pace.Burn, unit.None)), plain(c.outlook(pace)))...)
	}
	for _, section := range c.Sections {
		for _, g := range section.Gauges {
			if len(c.Paces) == 0 && !g.Used.IsZero() && !g.Granted.IsZero() {
				share := c.amount(g.Used.Quo(g.Granted).Mul(exact.Int(100)), unit.Percent)
				runs = append(runs, plain(fmt.Sprintf("Used so far: %s of the %s granted, or %s. ",
					c.spent(g.Used), c.given(g.Granted, g.Unit), share)))
			}
		}
	}
	c.paragraph(runs...)
	for _, section := range c.Sections {
		if section.ID == paceID && len(c.Paces) > 0 {
			for _, table := range section.Tables {
				c.add(c.takenOver(table))
			}
			for _, chart := range section.Charts {
				c.add(document.Chart{Chart: chart})
			}
		}
	}
}

func (c *composer) outlook(pace result.Pace) string {
	share := c.amount(pace.ProjectedShare, unit.Percent)
	switch {
	case !pace.Granted.Above(pace.Used):
		return fmt.Sprintf("Nothing is left of an allocation that runs until %s.", phrase.Day(pace.Until))
	case pace.AsOf.Equal(pace.Until):
		return fmt.Sprintf("That was %s of the allocation.", share)
	case !pace.RunsOut.IsZero():
		return fmt.Sprintf("At that pace the allocation runs out on %s, before it expires on %s.",
			phrase.Day(pace.RunsOut), phrase.Day(pace.Until))
	}
	return fmt.Sprintf("At that pace, %s of the allocation will be used when it expires on %s.",
		share, phrase.Day(pace.Until))
}

// spent is a fact that the centre can check, so it keeps all its whole units.
func (c *composer) spent(used exact.Num) string {
	c.printed[used.String()] = c.typed(used)
	if used.Above(exact.Pow10(c.digits)) {
		c.printed[used.String()] = used.Round(0)
	}
	return c.amount(used, unit.None)
}
