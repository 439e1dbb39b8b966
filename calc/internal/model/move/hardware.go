package move

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// hours are one kind of hardware's, over the rows.
type hours struct{ paid, idle exact.Num }

// add counts the part of paid that the row holds and does not ask for as idle.
func (h *hours) add(paid, asked, held exact.Num) {
	h.paid = h.paid.Add(paid)
	if held.Above(asked) {
		h.idle = h.idle.Add(paid.Mul(held.Sub(asked)).Quo(held))
	}
}

func (c *comparison) addHours(at placement, isHome bool) {
	var cores, gpus hours
	var models []string
	var names []unit.Unit
	partial := false
	for _, row := range at.rows {
		s, job := row.shape, row.priced
		if job == nil || s.kind == inStorage {
			continue
		}
		raw := job.Raw
		switch {
		case !isHome || s.billed != inHardwareHours:
		case s.kind == onGPUs:
			raw.GPU = job.Charge.Mul(s.perUnit)
		default:
			raw.Core = job.Charge.Mul(s.perUnit)
		}
		partial = partial || (raw.Core.IsZero() && raw.GPU.IsZero() && !job.Charge.IsZero())
		// A GPU job that names no cores is taken to use those that come with its GPUs.
		wanted := s.cores
		if wanted.IsZero() {
			wanted = job.Held.Cores
		}
		cores.add(raw.Core, wanted, job.Held.Cores)
		gpus.add(raw.GPU, s.gpus, job.Held.GPUs)
		if !raw.GPU.IsZero() {
			models = phrase.AddOnce(models, at.gpuOf(job))
			if !slices.Contains(names, job.GPUName) {
				names = append(names, job.GPUName)
			}
		}
		if job.Way == result.ByCost && s.kind == onCPUs {
			gpus.idle = gpus.idle.Add(raw.GPU)
		}
	}
	for _, name := range names {
		c.gpuUnits = phrase.AddOnce(c.gpuUnits, name.For(unit.Hours).Plural)
	}
	c.explainGPUs(at, names)
	gpuHours := unit.GPUs.For(unit.Hours)
	line := textRow(at.about.Name, strings.Join(models, ", "), c.speedCell(at))
	line.Strong = isHome
	line.Cells = append(line.Cells,
		c.cell(at, "core-hours", "", "Core-hours", working.Of(cores.paid, unit.CoreHours)),
		c.cell(at, "idle-core-hours", "", "Idle core-hours", working.Of(cores.idle, unit.CoreHours)),
		c.cell(at, "gpu-hours", "", "GPU-hours", working.Of(gpus.paid, gpuHours)),
		c.cell(at, "idle-gpu-hours", "", "Idle GPU-hours", working.Of(gpus.idle, gpuHours)))
	c.hardware.Rows = append(c.hardware.Rows, line)
	if partial {
		c.say(at.about.Name, "",
			"The hours of hardware leave out rows that give only a charge, or nodes of no known size.", "")
	}
}

// gpuOf names what a job's GPU-hours are hours of: "A100" or "MI250X GCD".
// It is empty where the job holds none, or the card does not say.
func (c centre) gpuOf(job *result.Job) string {
	if job.Raw.GPU.IsZero() {
		return ""
	}
	partition, _ := c.card.Partition(job.Partition)
	t, _ := partition.Tariff(job.Priority)
	model := t.GPUModel
	if model == "" && len(c.card.GPUs) == 1 && t.Accelerator == card.GPU {
		model = c.card.GPUs[0]
	}
	if t.GPUName == unit.GPUs {
		return model
	}
	return strings.TrimSpace(model + " " + t.GPUName.Singular)
}

// explainGPUs says what a centre's hours count where that is not whole GPUs, since its charge may
// count those.
func (c *comparison) explainGPUs(at placement, names []unit.Unit) {
	for _, name := range names {
		if name == unit.GPUs {
			continue
		}
		note := fmt.Sprintf("The hours of hardware count each %s as one GPU, whatever the unit "+
			"of the charge.", name.Singular)
		for _, term := range at.about.Terms {
			if term.Term == name.Singular {
				note += " " + term.String()
			}
		}
		c.say(at.about.Name, "", note, "")
	}
}

func (src *source) speedCell(at placement) string {
	if at.machine == src.machine {
		return "as planned"
	}
	switch cpu, gpu, differ := src.speedsAt(at.destination); {
	case differ:
		return fmt.Sprintf("CPU × %s, GPU × %s", cpu, gpu)
	case !cpu.isOne():
		return fmt.Sprintf("× %s", cpu)
	}
	return "assumed the same"
}
