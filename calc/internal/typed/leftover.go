package typed

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// multiplies reports whether some things make more of a unit. The ranks of 4 nodes × 16 ranks only
// say what each holds, and the steps of 20 seeds × 1500 steps how long each is.
func (r *reading) multiplies(f factor, of unit.Unit, hasUnit, followsUnit bool) bool {
	noun := head(f.name)
	isRepeat := listed(repeatNouns+" "+groupNouns, noun)
	switch {
	case (of == unit.Runs || of.IsHardware()) && (f.isMesh() || listed(meshNouns, noun)):
		return !f.isMesh()
	case of == unit.Cores && listed("rank thread", noun):
		return !followsUnit || !listed("thread", noun)
	case of == unit.Cores:
	case of.IsHardware() && hasUnit:
		return !followsUnit || isRepeat
	case of == unit.Nodes && listed(nodeNouns, noun),
		of == unit.Nodes && r.root.op == result.Product && f.from != r.root.parts[0] && !isRepeat:
		return false
	case of.IsHardware():
		cancelled := slices.ContainsFunc(r.seen, r.target[0].like)
		return !cancelled && !listed(sizeNouns+" task process proc", noun)
	case of == unit.Runs && listed("step timestep epoch iteration token", noun):
		return false
	}
	return !listed(sizeNouns, noun)
}

// mayBeLeft reports whether a unit that has not cancelled changes nothing in a number field.
func (r *reading) mayBeLeft(f factor, v value, hasUnit bool) bool {
	switch {
	case f.dimension == word && f.under:
		return v.counted || isRun(f.name)
	// One number of anything is a count, unless the field has a unit of its own.
	case f.dimension == word:
		return r.own == unit.None && r.counts || r.root.known != nil
	case f.dimension == modules && r.own == unit.None:
		return r.counts
	case !f.isHardware() || len(r.target) == 0 || !r.target[0].isHardware():
		return false
	}
	// 4 nodes × 128 cores are cores, and 4 × 128 cores are no nodes.
	own := r.target[0].dimension
	holds := own == cores || f.dimension < own && (hasUnit || f.dimension == nodes)
	return holds && (v.counts(f) && len(r.target) == 1 || hasUnit && !f.under)
}

// leftOver refuses a value whose units do not come to the field's, and says how to write each
// reading.
func (r *reading) leftOver(v value, want unit.Unit) error {
	got, wanted := v.unit(), cmp.Or(want.Plural, "a bare number")
	if got == unit.None {
		got = v.factors[len(v.factors)-1].name
	}
	advice := fmt.Sprintf("Write the number of %s alone.", want)
	if want == unit.None || want == unit.Percent {
		advice = "Write the number alone."
	}
	var doubted *term
	describes := func(t *term) bool { return slices.Contains(r.measured, t) }
	rest := term{op: result.Product, parts: slices.DeleteFunc(slices.Clone(r.root.parts), describes)}
	switch at := slices.IndexFunc(r.root.parts, describes); {
	case want.Kind == unit.GCDCount && got.Kind == unit.GPUCount:
		return refuse(result.TwoReadings, r.typed, "In %s, a GPU may be a whole module or one GCD. "+
			"Write the number of GCDs, which is two for each module.")
	case v.has(isUnder) && !v.bare:
		advice = fmt.Sprintf("Multiply it by how many there are, or write the %s alone.", wanted)
	case at < 0 || len(rest.parts) == 0 || rest.parts[0].divides():
	case got.IsHardware() && want.IsHardware():
		advice = fmt.Sprintf("Write %s for that many %s, or give the %s as %[3]s.", &rest, want, got)
	default:
		advice = fmt.Sprintf("Write %s if %s only describes, or leave out its unit if it multiplies.",
			&rest, phrase.Quote(r.root.parts[at].String()))
		doubted = r.root.parts[at]
	}
	shown, _ := v.n.Shortened()
	return r.doubt(doubted, result.UnitsDisagree, "%s comes to %s, and this field takes %s. %s",
		got.After(shown.Full()), wanted, advice)
}

// notPer refuses a cost or an output with a unit too many. rest is what did not cancel.
func (r *reading) notPer(whole, rest value, want string) error {
	advice := "Leave out what only describes the run."
	f, found := rest.take(func(f factor) bool { return isMeasured(f) && !f.under })
	if found && !f.isHardware() {
		advice = fmt.Sprintf("Add “per %s” if the amount is for each, or leave out the %s.",
			f.name.Singular, f.name)
	}
	return r.doubt(f.from, result.UnitsDisagree, "%s comes to %s, which is not %s. %s",
		nameOf(whole), want, advice)
}
