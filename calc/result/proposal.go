package result

// The link keys that say how a plan is written up. A column's heading is HeadingKey and then the
// column's ID.
const (
	DigitsKey    = "digits"
	LayoutKey    = "layout"
	ColumnsKey   = "columns"
	HeadingKey   = "heading."
	UnitKey      = "unit"
	MagnitudeKey = "magnitude"
)

// DefaultDigits are the significant ones of a proposal whose link gives none.
const DefaultDigits = 3

// A Proposal is how the link wants a plan written up. Whatever the link leaves out is zero.
type Proposal struct {
	Digits   int // significant ones
	Layout   string
	Columns  []string
	Headings map[string]string // by column
	// Unit is the hours of hardware that stand in for the charge, where a pool's rows all have them.
	Unit Hardware
	// Exchanged says that the request leads with its second unit.
	Exchanged bool
	// Power is that of ten by which a table's totals are divided: 3 for thousands.
	Power int
	// HasUnit and HasPower say that the link gives them, in place of a form's own.
	HasUnit, HasPower bool
	// Fields are those of the keys above, without any whose name a card's coefficient has.
	Fields []Field
}

// Hardware is a kind of raw hours. Its text is that of the link's key "unit".
type Hardware string

// The kinds of raw hours.
const (
	NodeHours Hardware = "node-hours"
	CoreHours Hardware = "core-hours"
	GPUHours  Hardware = "gpu-hours"
	// OwnHours are core-hours for work on CPUs, and GPU-hours for work on GPUs.
	OwnHours Hardware = "hardware"
)
