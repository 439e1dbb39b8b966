package result

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// Scaling is a plan's evidence of how its code scales.
type Scaling struct {
	// Key is the link key of the measurements, and Row the index of the row that they are
	// priced as, or −1.
	Key  string
	Row  int
	Weak bool
	// Of is what the sizes count: nodes, cores or GPUs. SpeedUnit is that of the speeds, and empty
	// where times were measured.
	Of, SpeedUnit unit.Unit
	Points        []Measurement // from the smallest size
	// Requested is the size of the runs that the evidence is for, or zero if that is not known.
	Requested exact.Num
	// Chart plots the speed-up against the ideal.
	Chart Chart
}

// A Measurement is one measured run. It has Hours or a Speed. SpeedUp and its Ideal are against
// the first, and Efficiency is in percent.
type Measurement struct{ Size, Hours, Speed, SpeedUp, Ideal, Efficiency exact.Num }

// Titles name the kind of scaling, and its speed-up.
func (s Scaling) Titles() (kind, speedUp string) {
	if s.Weak {
		return "Weak scaling", "Scaled speed-up"
	}
	return "Strong scaling", "Speed-up"
}
