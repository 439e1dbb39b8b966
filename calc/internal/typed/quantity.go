package typed

import (
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A Quantity is what a field's text comes to.
type Quantity struct {
	Value exact.Num
	Unit  unit.Unit
	// Per is what the quantity is for, where it says: the year of 79,000 core-hours per year.
	Per Per
	// Typed is the text tidied, with a value in place of each name. Arithmetic is the same, or empty
	// for one number.
	Typed, Arithmetic string
	// Called, if set, stands for a name's value in Typed: a reviewer knows a row by its name.
	Called string
	// Shown is the quantity in the unit that was typed, where there is one number: 30 days, 5 SYPD.
	Shown result.Operand
	// Steps are its working, with no labels.
	Steps []result.Step
	// Formula comes to Value in a spreadsheet: 0.25*{Main}. It is empty where there is no name.
	Formula string
	// Each and Total say that those words were typed. WholeRun marks a size times a time, a
	// rate times its work, or a charge. OneUnit says that no two numbers have different units.
	Each, Total, WholeRun, OneUnit bool

	counts []unit.Unit // the things that it counts
	seen   []factor    // all its units, with those that were cancelled
	text   string      // as it was typed
	worded bool
	// open marks a product that ends in a bare number: 4 experiments × 10.
	open    bool
	operand value // what a name stands for
	lone    *term // the same, where it is one number
}

// A Per is the amount of work, or the one run, that a quantity is for.
type Per struct {
	Value exact.Num
	Unit  unit.Unit
	Words string // as typed: "year", "100 simulated years"
	// Clock says that the unit may be time on the wall, and Wall that it is said to be.
	Clock, Wall bool
}

// Mentions reports whether any of the quantity's numbers counts in a unit.
func (q Quantity) Mentions(u unit.Unit) bool {
	return slices.ContainsFunc(q.seen, func(f factor) bool { return !f.under && Same(f.name, u) })
}
