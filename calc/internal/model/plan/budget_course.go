package plan

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// course finds the smallest amount on sale that covers what a machine's first pool lacks.
func (e *evaluation) course(section *result.Section) {
	for _, p := range e.pools {
		if courses := p.machine.card.Courses; courses != nil && p.onCard == 0 {
			e.chooseCourse(section, courses, p)
		}
	}
}

// toBuy is what the budget lacks. With no budget, or one that is the last grant's, it is the
// request.
func (e *evaluation) toBuy(p *pool) (amount exact.Num, what string) {
	if !p.budgetOK || e.result.Renewal {
		return p.Request, "the request"
	}
	lacking := p.Total.Add(p.used.Num).Sub(p.budget.Num)
	return lacking, fmt.Sprintf("the shortfall of %s", p.Unit.After(lacking.Short()))
}

func (e *evaluation) chooseCourse(section *result.Section, courses *card.Courses, p *pool) {
	needed, what := e.toBuy(p)
	isNeeded := needed.Sign() > 0 || !p.budgetOK
	at := slices.IndexFunc(courses.List, func(c card.Course) bool { return !needed.Above(c.Amount) })
	table := result.Table{ID: "courses" + p.machine.suffix, Title: "Courses",
		Columns: result.Headings(0,
			fmt.Sprintf("Amount, %s", p.Unit), fmt.Sprintf("Before tax, %s", courses.Currency),
			fmt.Sprintf("With %s%% tax", courses.TaxPercent.Full()))}
	for i, course := range courses.List {
		var record working.Record
		price, size := working.Of(course.Price, courses.Currency), working.Of(course.Amount, p.Unit)
		tax := record.Do("Tax", price.Unit, result.PercentOf,
			working.Of(courses.TaxPercent, unit.Percent), price)
		record.Because(fmt.Sprintf("The smallest course that covers %s is %s, for %s.", what,
			size, price))
		taxed := record.Do("Price with tax", price.Unit, result.Sum, price, tax)
		chosen := isNeeded && i == at
		table.Rows = append(table.Rows, result.TableRow{Strong: chosen, Cells: []result.Cell{
			result.NumberCell(course.Amount), result.NumberCell(course.Price),
			result.NumberCell(taxed.Value),
		}})
		if chosen {
			section.Steps = append(section.Steps, record.Steps...)
			e.result.Summary = append(e.result.Summary,
				working.Figure("price"+p.machine.suffix,
					fmt.Sprintf("Smallest course (%s)", size), price),
				working.Figure("price-with-tax"+p.machine.suffix, "With tax", taxed))
		}
	}
	section.Tables = append(section.Tables, table)
	switch {
	case !isNeeded:
		section.Notes = append(section.Notes, "The budget covers the plan, so no course is needed.")
	case at < 0:
		largest := working.Of(courses.List[len(courses.List)-1].Amount, p.Unit)
		e.form.Warn("price", result.NoCourse, fmt.Sprintf(
			"No single course covers %s: the largest is %s. Ask the centre about buying several.",
			what, largest))
	case at > 0:
		const label = "Over the course below"
		record := working.Record{Steps: section.Steps}
		below := working.Of(courses.List[at-1].Amount, p.Unit)
		over := record.Do(label, p.Unit, result.Difference, working.Of(needed, p.Unit), below)
		section.Steps = record.Steps
		e.result.Summary = append(e.result.Summary,
			working.Figure("over-smaller-course"+p.machine.suffix, label, over))
	}
}

func isCourseFigure(figure string) bool {
	return figure == "price" || figure == "price-with-tax" || figure == "over-smaller-course"
}
