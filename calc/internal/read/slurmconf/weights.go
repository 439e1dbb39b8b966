package slurmconf

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
)

// The ways in which Slurm combines weights.
const (
	modeSum     = "sum"
	modeMax     = "max-tres"
	modeMaxGRES = "max-tres-gres"
)

// A weight is one item of TRESBillingWeights, by the card's name for its quantity. Memory's is
// per GiB.
type weight struct {
	of      string
	gpuType string
	value   exact.Num
}

// weights reads a partition's TRESBillingWeights. With none, Slurm bills the CPUs.
func (m *cardWriter) weights(p entry) []weight {
	list := p["tresbillingweights"]
	if !list.isSet() {
		return []weight{{of: "cores", value: exact.Int(1)}}
	}
	// A CPU with no weight costs nothing, and the card says so.
	weights := []weight{{of: "cores"}}
	for item := range strings.SplitSeq(strings.ToLower(list.text), ",") {
		name, text, _ := strings.Cut(strings.TrimSpace(item), "=")
		digits := strings.TrimRight(text, "kmgtpb")
		value, err := exact.Parse(digits)
		power := strings.IndexByte(" kmgtp", (text + " ")[len(digits)])
		if err != nil || value.Sign() < 0 || power < 0 || strings.Contains(digits, "/") ||
			len(weights) > 100 {
			m.fail(list.line,
				"%s is not a weight. Write TRESBillingWeights as CPU=1.0,Mem=0.25G,GRES/gpu=2.0.",
				phrase.Quote(item))
			break
		}
		// A suffix divides the weight, counting from a MiB for memory and from 1 for the rest.
		w := weight{value: value.Quo(exact.Int(1 << (10 * power)))}
		switch kind, isType := strings.CutPrefix(name, "gres/gpu:"); {
		case name == "cpu":
			w.of = "cores"
		case name == "mem":
			w.of, w.value = "memory", value.Mul(exact.Frac(1024, 1<<(10*max(power-2, 0))))
		case name == "node":
			w.of = "nodes"
		case name == "gres/gpu":
			w.of = "gpus"
		case isType:
			w.of, w.gpuType = "gpus", kind
		case strings.Contains(name, "/") || name == "energy" || name == "billing" ||
			name == "pages" || name == "vmem":
			m.note("The weight %s is left out, since a row cannot ask for that. "+
				"A job that uses it costs more.", phrase.Quote(item))
			continue
		default:
			m.fail(list.line, "Slurm has no resource %s. Check its spelling in TRESBillingWeights.",
				phrase.Quote(name))
		}
		if i := slices.IndexFunc(weights,
			func(o weight) bool { return o.of == w.of && o.gpuType == w.gpuType }); i >= 0 {
			weights[i] = w
		} else {
			weights = append(weights, w)
		}
	}
	return weights
}

// gpuTypes lists the types of GPU that have a weight and that the nodes may hold, the dearest
// first.
func gpuTypes(weights []weight, n node) []weight {
	types := slices.DeleteFunc(slices.Clone(weights), func(w weight) bool {
		return w.gpuType == "" || (len(n.gpuTypes) > 0 && !slices.Contains(n.gpuTypes, w.gpuType))
	})
	for _, name := range n.gpuTypes {
		if len(types) > 0 && len(types) < mostTypes &&
			!slices.ContainsFunc(types, func(w weight) bool { return w.gpuType == name }) {
			types = append(types, weight{of: "gpus", gpuType: name})
		}
	}
	slices.SortStableFunc(types, func(a, b weight) int { return b.value.Cmp(a.value) })
	return types
}

// charge writes the card's terms for a job on one type of GPU, which pays that type's weight and
// the untyped one.
func charge(weights []weight, gpuType, mode string) string {
	var inMax, added []string
	for _, w := range weights {
		term := `{"of": "` + w.of + `", "weight": ` + w.value.String() + "}"
		switch {
		case w.gpuType != "" && w.gpuType != gpuType:
		case mode == modeSum || (mode == modeMaxGRES && w.of == "gpus"):
			added = append(added, term)
		default:
			inMax = append(inMax, term)
		}
	}
	if len(inMax) > 1 {
		inMax = []string{`{"max": [` + strings.Join(inMax, ", ") + "]}"}
	}
	return "[" + strings.Join(append(inMax, added...), ", ") + "]"
}
