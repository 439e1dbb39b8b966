package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
)

const mostDigits, longestHeading = 15, 80

// readProposal reads how the plan is to be written up. No figure depends on it.
func (e *evaluation) readProposal() {
	f, p := e.form, &e.result.Proposal
	p.Digits = e.readDigits()
	if f.Has(result.LayoutKey) {
		var layouts []result.Choice
		for _, l := range layout.All() {
			layouts = append(layouts, result.Choice{Value: l.ID, Label: l.Title})
		}
		if at := f.Choice(form.Spec{Key: result.LayoutKey, Label: "Layout"}, layouts); at >= 0 {
			p.Layout = layouts[at].Value
		}
	}
	p.Columns, p.Headings = e.readColumns(), e.readHeadings()
	chosen, _ := layout.Find(p.Layout)
	e.readUnit(chosen)
	magnitudes := []result.Choice{
		{Value: "ones", Label: "In full"}, {Value: "thousands", Label: "Thousands"},
		{Value: "millions", Label: "Millions"},
	}
	spec := form.Spec{Key: result.MagnitudeKey, Label: "Magnitude", Default: "ones"}
	if chosen.Magnitude != "" {
		magnitudes = append(magnitudes, result.Choice{Value: "form", Label: "As the form asks"})
		spec.Default = "form"
	}
	if at := f.Choice(spec, magnitudes); at >= 0 && at < 3 {
		p.Power, p.HasPower = 3*at, f.Has(result.MagnitudeKey)
	}
}

// readUnit takes a form's own unit unless the link gives one.
func (e *evaluation) readUnit(chosen layout.Layout) {
	const charge, exchanged = "charge", "exchanged"
	units := []result.Choice{
		{Value: charge, Label: "As billed"},
		{Value: string(result.NodeHours), Label: "Node-hours"},
		{Value: string(result.CoreHours), Label: "Core-hours"},
		{Value: string(result.GPUHours), Label: "GPU-hours"},
		{Value: exchanged, Label: "The second unit"},
	}
	if chosen.Unit == layout.Hardware {
		units = append(units, result.Choice{Value: layout.Hardware, Label: "As the form asks"})
	}
	spec := form.Spec{Key: result.UnitKey, Label: "Unit", Default: cmp.Or(chosen.Unit, charge)}
	at, p := e.form.Choice(spec, units), &e.result.Proposal
	if at < 0 || units[at].Value == layout.Hardware {
		return
	}
	p.HasUnit, p.Exchanged = e.form.Has(result.UnitKey), units[at].Value == exchanged
	if units[at].Value != charge && !p.Exchanged {
		p.Unit = result.Hardware(units[at].Value)
	}
}

func (e *evaluation) readDigits() int {
	digits := e.form.Count(form.Spec{Key: result.DigitsKey, Label: "Significant digits", Default: "3"})
	if !digits.Given || !e.form.OK(result.DigitsKey) {
		return 0
	}
	if digits.IsZero() || digits.Above(exact.Int(mostDigits)) {
		e.form.Fail(result.DigitsKey, result.OutOfRange,
			fmt.Sprintf("Write a number of digits from 1 to %d, such as 3.", mostDigits))
		return 0
	}
	n, _ := digits.Int64()
	return int(n)
}

func (e *evaluation) readColumns() []string {
	if !e.form.Has(result.ColumnsKey) {
		return nil
	}
	text := e.form.Words(form.Spec{Key: result.ColumnsKey, Label: "Columns"})
	columns := strings.Fields(strings.ReplaceAll(typed.Normal(text), ",", " "))
	if len(columns) == 0 {
		e.form.Fail(result.ColumnsKey, result.Missing,
			"No column is named. List some, such as name,runs,charge.")
	}
	for i, id := range columns {
		switch {
		case !slices.Contains(layout.ColumnIDs(), id):
			e.form.Fail(result.ColumnsKey, result.NoSuchChoice, noSuchColumn(id))
			return nil
		case slices.Contains(columns[:i], id):
			e.form.Fail(result.ColumnsKey, result.Conflict,
				fmt.Sprintf("The column %s is listed twice. Keep one.", phrase.Quote(id)))
			return nil
		}
	}
	return columns
}

func noSuchColumn(id string) string {
	return fmt.Sprintf("There is no column %s. Choose %s.", phrase.Quote(id),
		phrase.OneOf(layout.ColumnIDs()))
}

func (e *evaluation) readHeadings() map[string]string {
	var headings map[string]string
	read := 0
	for key := range e.scenario.Fields.All() {
		id, isHeading := strings.CutPrefix(key, result.HeadingKey)
		if !isHeading || !e.form.Has(key) || read > len(layout.ColumnIDs()) {
			continue
		}
		read++
		heading := e.form.Words(form.Spec{
			Key: key, Label: fmt.Sprintf("Heading of the column %s", phrase.Quote(id)),
		})
		switch {
		case !slices.Contains(layout.ColumnIDs(), id):
			e.form.Fail(key, result.NoSuchChoice, noSuchColumn(id))
		case utf8.RuneCountInString(heading) > longestHeading:
			e.form.Fail(key, result.PastLimit,
				fmt.Sprintf("A heading has at most %d characters. Shorten it.", longestHeading))
		case headings == nil:
			headings = map[string]string{id: heading}
		default:
			headings[id] = heading
		}
	}
	return headings
}

// checkUnit refuses a unit that no pool can be stated in. The total stands, since the next row
// may mend that.
func (e *evaluation) checkUnit(u result.Hardware) {
	r := &e.result
	if !slices.ContainsFunc(r.Pools, func(p result.Pool) bool { return r.CountsIn(p.Rows, u) }) {
		e.form.Fail(result.UnitKey, result.Conflict, fmt.Sprintf(
			"Not every row has %s, so the request cannot be stated in them. "+
				"Choose another unit, or give each row a size or a cost in them.", u))
		return
	}
	for _, p := range r.Pools {
		partly := slices.ContainsFunc(p.Rows, func(i int) bool {
			return !r.Rows[i].Job.Raw.Of(u).IsZero()
		})
		if partly && !r.CountsIn(p.Rows, u) {
			e.form.Warn(result.UnitKey, result.Conflict,
				fmt.Sprintf("Part of the request stays in %s, because a row there has no %s. "+
					"Give that row a size or a cost in them.", p.Unit, u))
		}
	}
}

// finishProposal runs once the pools are summed. The fields join no section, because the
// page has them beside the proposal.
func (e *evaluation) finishProposal() {
	r := &e.result
	if r.Proposal.HasUnit && r.Proposal.Unit != "" && len(r.Pools) > 0 {
		e.checkUnit(r.Proposal.Unit)
	}
	keys := []string{
		result.DigitsKey, result.LayoutKey, result.ColumnsKey, result.UnitKey, result.MagnitudeKey,
	}
	for _, field := range e.form.Fields() {
		if slices.Contains(keys, field.Key) || strings.HasPrefix(field.Key, result.HeadingKey) {
			r.Proposal.Fields = append(r.Proposal.Fields, field)
		}
	}
}
