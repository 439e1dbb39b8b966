package result

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// A Job is a priced row of a rate card, as read.
type Job struct {
	Name, Period        string
	Partition, Priority string
	Pool                string
	Unit                unit.Unit
	// Way says how the row is priced. By cost it has no Hours, and its size, if any, only describes
	// the job.
	Way Way
	Given
	// Asked is what the row says, with zero where it says nothing. Held is what
	// the centre assigns to one run, with zero where the card does not say.
	Asked, Held Resources
	Steps       exact.Num // zero where the time is per run
	StepHours   exact.Num
	Hours       exact.Num // of one run
	Runs        exact.Num
	// Scale is a renewal's factor, or 1.
	Scale exact.Num
	// Chained is how many jobs one run needs under the queue's time limit, MaxHours.
	// They are 1 and 0 where the card gives no limit.
	Chained, MaxHours exact.Num
	// PerRun is the charge for one run. Charge is PerRun × Runs × Scale, and Raw is for the same runs.
	PerRun, Charge exact.Num
	Raw            RawHours
	// Storage is the TB that all runs leave, scaled.
	Storage exact.Num
	// GPUName is what the centre calls its accelerators. VolumeUnit is set on a storage partition
	// only.
	GPUName, VolumeUnit unit.Unit
	// Factor is what the priority multiplies the charge by.
	Factor  exact.Num
	Billing Billing
}

// Given is what a row's fields say of its job, in the user's own words and arithmetic.
type Given struct {
	// Work is the science in one run, and Count the runs.
	Work, Count, Speed, Parameters, StepCount, Memory, Volume Amount
	// Time is that of one step where there is a StepCount.
	Time Amount
	// Cost is that of one run or, with Work, of one CostPer of it, such as "year". Its Unit is the
	// pool's, or hours of hardware.
	Cost    Amount
	CostPer string
	// CostUnits is how many of CostPer the Work makes: 200 for 0.2 Gyr at a cost per Myr. It is 1
	// for a cost per run.
	CostUnits exact.Num
	// CostBilled says that Cost is a charge as billed, and no hours of hardware to be priced.
	CostBilled bool
	// SpeedOf is the hardware of which one has the Speed, or None for the whole job's. SpeedUnit is
	// the unit without that, and TimePerWork marks one such as s/step.
	SpeedOf, SpeedUnit unit.Unit
	TimePerWork        bool
	// Output is the data that one run leaves, in TB. OutputPerWork says that it was given per unit
	// of the work.
	Output        Amount
	OutputPerWork bool
}

// A Way is one of the ways in which a row is priced. It is the text of the row's key "way".
type Way string

// The ways.
const (
	ByJob   Way = "job"   // a size and a time
	BySpeed Way = "speed" // a size, and the time that the work takes at a speed
	ByCost  Way = "cost"  // a charge, or hours of hardware
	// ForSpace asks for storage and costs nothing. Its Job has no Pool, and Asked.Volume in TB.
	ForSpace Way = "store"
)

// An Amount is a number with its unit, as a row gives it. The zero value is one that was not given.
type Amount struct {
	Value exact.Num
	Unit  unit.Unit
	// Text is the field's text, trimmed.
	Text string
	// Arithmetic is the sum or product that was typed, tidied, with its words and with a value in
	// place of each name: "3 systems × 5 replicas". It is empty for one number.
	Arithmetic string
}

// A Coefficient is one of a card's, at its value for a row.
type Coefficient struct {
	Key, Label string
	Value      exact.Num
	// ByPeriod marks the one that is a key of each row, and Given one that the row or the plan sets
	// itself.
	ByPeriod, Given bool
}

// Resources are totals for one job. Memory and Disk are in GiB, and Volume in the partition's unit.
type Resources struct{ Nodes, Cores, GPUs, Memory, Disk, Volume exact.Num }

// RawHours are hours of hardware before any rate. A job on part of a node counts
// as that part. Each is zero where the card does not give the node's size.
type RawHours struct{ Node, Core, GPU exact.Num }

// Billing is the product behind the charge for one job: Size × Time × Rate, the priority's factor,
// the card's coefficients and BySize. It is zero for a row that is priced by cost.
type Billing struct {
	Size, Time   Operand   // what is paid for: 1,024 cores and 90 minutes
	Hours        exact.Num // Time in hours: more than the job's where the centre has a minimum
	Rate, BySize exact.Num
	WholeNodes   bool
	// RateByPriority says that the priority has a rate of its own, OwnRate that the user set it, and
	// WithCoefficients that the card's apply, which they do not to a fee. These are set for a cost
	// in hours of hardware too.
	RateByPriority, OwnRate, WithCoefficients bool
	// Least is the minimum charge, where it applies, and RoundTo the multiple that a job's charge is
	// rounded up to.
	Least, RoundTo exact.Num
}

// Of picks one kind of hours.
func (r RawHours) Of(kind Hardware) exact.Num {
	switch kind {
	case NodeHours:
		return r.Node
	case CoreHours:
		return r.Core
	case GPUHours:
		return r.GPU
	}
	return exact.Num{}
}

// UsesGPUs reports whether the job has accelerators, or is billed in their hours.
func (j *Job) UsesGPUs() bool {
	return !j.Raw.GPU.IsZero() || !j.Asked.GPUs.IsZero() || j.Unit.Kind == unit.GPUTime
}
