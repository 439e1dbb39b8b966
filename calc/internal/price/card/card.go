// Package card is the rate card: one centre's charging rules as dated, cited data. The JSON of
// docs/cards.md goes in, and a Card, or its problems by line, comes out.
package card

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A Card is one edition of a centre's rules.
type Card struct {
	ID, Edition         string
	Name, Centre, Title string
	Formula             string
	Rules               []string
	Terms               []result.Term
	Sources             []result.Source
	RatesFrom           result.RatesFrom
	Country             string
	Programmes, GPUs    []string
	// Forms are the layouts of its programmes' forms, and Keywords further words to find it by.
	Forms, Keywords []string
	Retired         bool
	Scheduler       string // slurm, pbs, torque or nqsv
	// JobTotals says that a PBS script gives ncpus, mem and ngpus for the whole job, with no select.
	// NodesOnly says that the scheduler refuses a script that asks for memory or GPUs.
	JobTotals, NodesOnly bool
	// MemoryUnit is the unit of every memory and disk size in the card: GiB, MiB or GB (10⁹ bytes).
	MemoryUnit unit.Unit
	// UsageUnit is the centre's own word for billing × time, before the rate, if it has one.
	UsageUnit    unit.Unit
	Pools        []Pool
	Coefficients []Coefficient
	Courses      *Courses
	Pacing       *Pacing
	Partitions   []Partition
	// Default is the index of the partition that a row uses when it names none.
	// DefaultKnown is false where the source names none and the first stands in.
	Default      int
	DefaultKnown bool
	// Routes are the places in Partitions that are tried in turn for a job that names none, and
	// that the default cannot hold.
	Routes   []int
	Script   Script
	Examples []Example

	index index
}

// A Pool is a budget with a unit of its own. Pools are never added together.
type Pool struct {
	ID, Label string
	Unit      unit.Unit
	// Side marks fees beside the main budget. No coefficient applies to them.
	Side bool
}

// A Coefficient multiplies every charge, and the user may change it. The one
// with the key "seasonal" is set by row or period, and any other for the whole plan.
type Coefficient struct {
	Key, Label string
	Value      exact.Num
	// UsualMin and UsualMax bound the values that draw no warning. Zero is no bound.
	UsualMin, UsualMax exact.Num
	Note               string
}

// Courses are the amounts that can be bought, in ascending order.
type Courses struct {
	Currency   unit.Unit
	TaxPercent exact.Num
	List       []Course
}

// A Course is an amount of the first pool's unit, and its price before tax.
type Course struct{ Amount, Price exact.Num }

// An Example is a scenario with the figures that it must give. Link has no site key.
type Example struct {
	Name, Link string
	Expect     []Expectation
	// Listed marks one that the page offers.
	Listed bool
	Path   string
	Line   int
}

// An Expectation is a figure's exact value, or with Rounded, its value to Places decimals.
type Expectation struct {
	Figure  string
	Value   exact.Num
	Rounded bool
	Places  int
}

// A Partition is a kind of hardware, or of storage, with its queues.
type Partition struct {
	ID, Label string
	// Hardware is the same for partitions on which a job runs at the same speed.
	Hardware string
	// WithGPUs names the partition that prices a job here as soon as it asks for a GPU.
	WithGPUs string
	// Tariffs has one for each priority, or a single one with no Priority.
	Tariffs []Tariff
	Default int
}

// A Tariff is every rule that prices a job on one partition at one priority.
type Tariff struct {
	Priority, PriorityLabel string
	// Unlisted keeps a tariff out of comparisons, and a priority out of its menu, unless a row
	// names it.
	Unlisted bool
	Pool     int

	Node Node
	// Allocation says what a job is given: Shared, Sliced, WholeNodes or Storage.
	Allocation string
	Slice      Slice
	// MemoryPerCore, if set, makes a job take enough cores to cover its memory.
	MemoryPerCore exact.Num
	// DefaultMemoryPerCore and DefaultMemoryPerNode are given to a job that asks for none.
	DefaultMemoryPerCore, DefaultMemoryPerNode exact.Num
	// DefaultCoresPerGPU and DefaultMemoryPerGPU come with each GPU of a job that asks for no
	// cores, or no memory.
	DefaultCoresPerGPU, DefaultMemoryPerGPU exact.Num
	// DefaultGPUsPerNode are given to a job that asks for none.
	DefaultGPUsPerNode exact.Num
	// ExclusiveAboveOne says that a job on several nodes is given them whole, and pays for them.
	ExclusiveAboveOne bool
	// GPUTypes are the parts of one GPU that a job may ask for.
	GPUTypes   []GPUType
	VolumeUnit unit.Unit // TB or TiB

	// Charge is a sum of groups, each worth its largest term. That billing
	// figure, floored if Floor, times the time, Rate and Factor is the charge.
	Charge   [][]Term
	Floor    bool
	TimeUnit TimeUnit
	Rate     exact.Num
	// BillingUnit is what the billing figure counts, in the plural, where the card names it.
	BillingUnit unit.Unit
	// RateByPriority says that the priority has a Rate of its own.
	RateByPriority bool
	Factor         exact.Num
	FactorBySize   Bands
	// MinHours and MinCharge are the least that one run is charged, and
	// RoundCharge the multiple that its charge is rounded up to. Zero is none.
	MinHours, MinCharge, RoundCharge exact.Num
	// RoundHours is the multiple that one run's time is rounded up to. Zero is none.
	RoundHours exact.Num
	// Parts splits a node's billing figure among its cores and GPUs, to tell how much is idle.
	Parts *Parts

	Limits []Limit
	// CoresPerGPU and MemoryPerGPU are the most that a job may hold with each GPU. Zero is no bound.
	CoresPerGPU, MemoryPerGPU exact.Num
	MaxHours                  exact.Num
	HoursBySize               Bands
	// NodeShare is the largest part of a node that a job may ask for. Zero is no bound.
	NodeShare exact.Num
	// WholeAboveOne says that a job on several nodes must take all their cores.
	WholeAboveOne bool
	// CoreMultiple is what a job's cores must be a multiple of. Zero is any number.
	CoreMultiple exact.Num
	// LeastHours is the shortest time limit that a job may ask for.
	LeastHours exact.Num
	// DefaultHours is the time limit of a script that gives none.
	DefaultHours exact.Num
	// MachineNodes is the size of the whole machine, for a job's share of it.
	MachineNodes exact.Num

	// Queue and QOS are the scheduler's names for this tariff. Queue is the
	// partition's ID unless the card says otherwise, and empty where scripts name none.
	Queue, QOS string
	// QueueAliases and QOSAliases are other names for them, as accounting records them. See
	// MatchesAny.
	QueueAliases, QOSAliases []string
	// QueueSuffixes are endings that pick this priority when added to its queue's name.
	QueueSuffixes []string
	// GPUType is the scheduler's name for the GPUs here, where a script must give it.
	GPUType string
	// Accelerator is GPU or VectorEngine.
	Accelerator string
	// Constraint is the node feature that picks this partition, where a queue does not.
	Constraint string
	// GPUName is what the centre calls its accelerators: GPUs, GCDs, vector engines.
	GPUName unit.Unit
	// GPUModel is the one of the card's GPUs that is here, if the card says.
	GPUModel         string
	Note, Assumption string
}

// The kinds of allocation.
const (
	Shared     = "shared"
	Sliced     = "slices"
	WholeNodes = "nodes"
	Storage    = "storage"
)

// The kinds of accelerator, which NQSV asks for in different ways.
const (
	GPU          = "gpu"
	VectorEngine = "vector"
)

// A TimeUnit is the time that a rate is for.
type TimeUnit int

// The time units. A year is 365 days.
const (
	Hour TimeUnit = iota
	Minute
	Year
)

// PerHour is how many of the unit make an hour.
func (u TimeUnit) PerHour() exact.Num {
	return [...]exact.Num{Hour: exact.Int(1), Minute: exact.Int(60), Year: exact.Frac(1, 365*24)}[u]
}

// Unit names it.
func (u TimeUnit) Unit() unit.Unit {
	return [...]unit.Unit{Hour: unit.Hours, Minute: unit.Minutes, Year: unit.Years}[u]
}

// RunsJobs is false for storage and for what is rented by the year, which no script asks for.
func (t *Tariff) RunsJobs() bool { return t.Allocation != Storage && t.TimeUnit != Year }

// A Node is the size of one node. Zero is not known, or for GPUs, none.
type Node struct {
	Cores, Memory, GPUs exact.Num
	// Threads is how many of the scheduler's CPUs make one core. Zero means one.
	Threads exact.Num
	// ReservedCores are kept for the system, beyond Cores, unless a job asks for them.
	ReservedCores exact.Num
	// LeastMemory is that of the smallest node, where they differ.
	LeastMemory exact.Num
	// Assumption is shown when a job is given whole nodes.
	Assumption string
}

// A GPUType is a part of one GPU, under the scheduler's name for it.
type GPUType struct {
	Name  string
	Share exact.Num
}

// A Slice is the part of a node in whose multiples a job is assigned. Name is in the plural.
type Slice struct {
	Name                unit.Unit
	Cores, Memory, GPUs exact.Num
}

// A Quantity is something that a job holds.
type Quantity string

// The quantities. Billing, the sum of a tariff's groups, is only for limits.
const (
	Nodes   Quantity = "nodes"
	Cores   Quantity = "cores"
	GPUs    Quantity = "gpus"
	Memory  Quantity = "memory"
	Disk    Quantity = "disk"
	Volume  Quantity = "volume"
	Billing Quantity = "billing"
)

// A Term is Weight × (Of − Free) ÷ Per, the quotient rounded up if RoundUp.
type Term struct {
	Of                Quantity
	Weight, Per, Free exact.Num
	RoundUp           bool
	// MostPerNode caps the term, for each node that the job holds. Zero is no cap.
	MostPerNode exact.Num
	// Assumption is shown when this term is the largest of its group.
	Assumption string
}

// Parts are what one core and one GPU count for in a node's billing figure.
type Parts struct{ Core, GPU exact.Num }

// A Limit bounds a quantity of one job. Zero is no bound.
type Limit struct {
	Of       Quantity
	Min, Max exact.Num
}

// Bands give a value that depends on a job's size.
type Bands struct {
	Of   Quantity
	List []Band // in ascending order of From
}

// A Band applies from a size up to the next band's.
type Band struct{ From, Value exact.Num }

// At finds the band of a size.
func (b Bands) At(size exact.Num) (band Band, found bool) {
	for _, next := range b.List {
		if !next.From.Above(size) {
			band, found = next, true
		}
	}
	return band, found
}

// Suffix qualifies a pool's keys and figures: ".gpu". It is empty for a card's only pool, side
// pools apart.
func (c *Card) Suffix(pool int) string {
	for i, other := range c.Pools {
		if i != pool && !other.Side {
			return "." + c.Pools[pool].ID
		}
	}
	return ""
}

// Usual is the tariff of a job that names no priority.
func (p *Partition) Usual() *Tariff { return &p.Tariffs[p.Default] }

// Tariff finds a priority's tariff, in any letter case. If the partition has
// no such priority, it gives the default one and false.
func (p *Partition) Tariff(priority string) (*Tariff, bool) {
	for i := range p.Tariffs {
		if strings.EqualFold(p.Tariffs[i].Priority, priority) {
			return &p.Tariffs[i], true
		}
	}
	return p.Usual(), false
}

// Charges reports whether a quantity has a term in the tariff's charge.
func (t *Tariff) Charges(q Quantity) bool {
	for _, group := range t.Charge {
		for _, term := range group {
			if term.Of == q {
				return true
			}
		}
	}
	return false
}

// PerGiB is how many of the card's memory units make one GiB.
func (c *Card) PerGiB() exact.Num {
	switch c.MemoryUnit {
	case unit.MiB:
		return exact.Int(1024)
	case unit.GB:
		return exact.Frac(1<<30, 1e9)
	}
	return exact.Int(1)
}

// SplitsInto reports whether a number of GPUs is a multiple of a part that a job may ask for.
func (t *Tariff) SplitsInto(gpus exact.Num) bool {
	return slices.ContainsFunc(t.GPUTypes, func(part GPUType) bool {
		return gpus.Quo(part.Share).IsInt()
	})
}

// Coefficient finds one by its key, or gives nil.
func (c *Card) Coefficient(key string) *Coefficient {
	for i := range c.Coefficients {
		if c.Coefficients[i].Key == key {
			return &c.Coefficients[i]
		}
	}
	return nil
}
