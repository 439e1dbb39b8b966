package grid

import (
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A benchmark is what a site measured its nodes with. The two have one scale, so the choice changes
// names and no figure.
type benchmark struct {
	unit unit.Unit
	// accounted is the name that APEL, ARC and HTCondor-CE take. ARC reports any other spelling as
	// HEPSPEC 1.0.
	accounted string
	// known is false while the choice is in error. The unit is then HS06, and no setting is written.
	known bool
}

const benchmarkKey = "benchmark"

func readBenchmark(f *form.Form) benchmark {
	choices := []result.Choice{
		{Value: "hs06", Label: "HEP-SPEC06"}, {Value: "hs23", Label: "HEPScore23"},
	}
	chosen := f.Choice(form.Spec{Key: benchmarkKey, Label: "Benchmark", Default: "hs06",
		Hint: "that the site ran"}, choices)
	if chosen == 1 {
		return benchmark{unit: hs23Unit, accounted: "HEPscore23", known: true}
	}
	return benchmark{unit: hs06Unit, accounted: "HEPSPEC", known: chosen == 0}
}

func (b benchmark) perSlot() unit.Unit { return b.unit.Per(unit.Slots) }
func (b benchmark) hours() unit.Unit   { return b.unit.For(unit.Hours) }

// The grid's own units.
var (
	hs06Unit  = unit.Word("HS06")
	hs23Unit  = unit.Word("HS23")
	si2kUnit  = unit.Word("SI2K")
	ksi2kUnit = unit.Word("kSI2K")
	cpus      = unit.New("CPU", "CPUs")
)
