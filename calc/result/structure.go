package result

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
)

// A Machine is one of those that a plan runs on.
type Machine struct {
	// ID is as the row key "on" has it: lumi, or any:Casper.
	ID    string
	About About
	// Unnamed marks a machine with no card, to which the user has given no name either.
	Unnamed bool
}

// A Group is a sub-project or work package. It is there even while its rows are in error.
type Group struct {
	Name  string // as its first row has it
	Rows  []int
	About Text
	// AboutField holds the words as typed.
	AboutField Field
	// Subtotals are before the contingency, one for each pool that the group draws on.
	Subtotals []Subtotal
}

// A Subtotal is a part of one pool's rows.
type Subtotal struct {
	Pool  int    // an index of Result.Pools, which is empty while the total is withheld
	Place string // the pool's
	Figure
}

// A NamedValue is the link's key let.NAME. It is there even while it is in error.
type NamedValue struct {
	Name  string
	Field Field
	// Amount is zero while the value is empty or in error.
	Amount Amount
	// UsedBy are the link keys of the fields that refer to it.
	UsedBy []string
}

// Text is the writer's own words, with their references filled in.
type Text []Part

// A Part is a stretch of the writer's words. Where it was a reference, Text is its value.
type Part struct {
	Text string
	// Figure is set where the reference is to a figure or a charge, which a document may write
	// in its own way. BeforeUnit says that the writer's next words are its unit.
	Figure     *Figure
	BeforeUnit bool
}

// String is the text as it reads.
func (t Text) String() string {
	var b strings.Builder
	for _, part := range t {
		b.WriteString(part.Text)
	}
	return b.String()
}

// A Store is the space that a plan asks for in one tier of one machine.
type Store struct {
	// Tier is the writer's word. It is empty for the runs' output, in a plan that asks for no
	// storage in any other way.
	Tier    string
	Machine int
	TB      exact.Num
	Rows    []int
	// Billed is set where the centre bills storage and no row pays for this space.
	Billed *BilledStorage
}

// BilledStorage is space in the unit that its centre grants: TB-hours.
type BilledStorage struct {
	// Asked is the charge for Months on Partition, rounded up as the request is.
	Asked     Figure
	Partition string
	// Months is zero where the rows hold their space for different times.
	Months exact.Num
}
