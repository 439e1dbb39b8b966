package move

import (
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A rewrite is a row's text at a destination, without the writer's words.
type rewrite struct {
	row scenario.Fields
	// untried has, by key, the texts to fall back on. The first keep most of what the user typed.
	untried map[string][]string
}

// newRewrite leaves out what only the row's own card can read, and its words, which may name
// figures of the whole plan.
func (s shape) newRewrite() *rewrite {
	row := s.texts
	for _, key := range append(plan.WordKeys(),
		plankey.On, plankey.Partition, plankey.Priority, plankey.ByPeriod) {
		row = row.With(key, "")
	}
	return &rewrite{row, map[string][]string{}}
}

// withOwnWords puts back in a rewrite what was changed only to price it apart from its plan.
func (s shape) withOwnWords(row scenario.Fields) scenario.Fields {
	for _, key := range append(plan.WordKeys(), plankey.Volume) {
		row = row.With(key, s.texts.Get(key))
	}
	return row
}

// offer gives a key its texts, and starts with the first.
func (w *rewrite) offer(key string, texts ...string) {
	w.untried[key] = slices.Compact(texts)
	w.tryNext(key)
}

func (w *rewrite) tryNext(key string) bool {
	texts := w.untried[key]
	if len(texts) == 0 {
		return false
	}
	w.row, w.untried[key] = w.row.With(key, texts[0]), texts[1:]
	return true
}

func (s shape) rewrite(to destination) *rewrite {
	w := s.newRewrite()
	w.offer(plankey.Partition, to.partitions[s.kind].ID)
	if s.kind == inStorage {
		// {storage} counts rows that a comparison leaves out.
		if len(typed.References(s.job.Volume.Text)) > 0 {
			w.offer(plankey.Volume, numberText(s.job.Asked.Volume)+" "+s.job.VolumeUnit.Plural)
		}
		return w
	}
	s.writeSize(w, to.partitions[s.kind].Usual())
	switch speed := to.speeds[s.kind]; {
	case s.billed == asShare:
		// It must draw on the pool of the rows that it refers to, which may not be its own kind's.
		if other := to.partitions[onCPUs+onGPUs-s.kind]; other != nil {
			w.untried[plankey.Partition] = []string{other.ID}
		}
	case s.job.Way == result.ByCost:
		w.offer(plankey.Cost, s.costTexts(s.hoursAt(to), speed)...)
	case s.job.Way == result.BySpeed:
		w.offer(plankey.Speed, s.speedTexts(speed)...)
	case !speed.isOne():
		texts := scaled(s.job.Time.Text, divide, speed)
		w.offer(plankey.Time, append(texts, typed.TimeText(s.job.Time.Value.Quo(speed.value())))...)
	}
	return w
}

// writeSize drops the nodes, whose size differs, and gives the cores or GPUs that they held.
func (s shape) writeSize(w *rewrite, t *card.Tariff) {
	w.offer(plankey.Nodes, "")
	if !s.cores.Equal(s.job.Asked.Cores) {
		w.offer(plankey.Cores, s.sizeTexts(s.cores, unit.Cores)...)
	}
	gpus := s.gpus.Ceil()
	if t.SplitsInto(s.gpus) {
		gpus = s.gpus
	}
	switch {
	case gpus.IsZero():
		w.offer(plankey.GPUs, "")
	case !gpus.Equal(s.job.Asked.GPUs):
		w.offer(plankey.GPUs, s.sizeTexts(gpus, unit.GPUs)...)
	}
}

// sizeTexts keeps a named number of nodes in the size, so that the row still follows it.
func (s shape) sizeTexts(count exact.Num, of unit.Unit) (texts []string) {
	nodes := s.texts.Get(plankey.Nodes)
	if len(typed.References(nodes)) > 0 && count.Equal(s.job.Asked.Nodes.Mul(s.perNode)) {
		each := factorOf(s.perNode)
		texts = scaled(nodes, multiply, each)
		texts = append(texts, fmt.Sprintf("(%s) × %s %s", nodes, each, of.Per(unit.Nodes)))
	}
	return append(texts, count.String())
}

// speedTexts end with the whole job's speed, for one that is for each node, or for accelerators
// that the other card does not count.
func (s shape) speedTexts(relative factor) []string {
	job, sign := s.job, multiply
	if job.TimePerWork {
		sign = divide
	}
	texts := scaled(job.Speed.Text, sign, relative)
	each := exact.Int(1)
	switch job.SpeedOf.Kind {
	case unit.NodeCount:
		// It would be taken for the other centre's nodes.
		each, texts = job.Asked.Nodes.Max(job.Held.Nodes), nil
	case unit.CoreCount:
		each = s.cores
	case unit.GPUCount, unit.GCDCount:
		each = s.gpus.Quo(gcdsIn(job.SpeedOf))
	default:
	}
	if job.SpeedOf != unit.None {
		whole := fmt.Sprintf("%s %s %s", job.Speed.Text, sign, job.SpeedOf.After(numberText(each)))
		texts = append(texts, scaled(whole, sign, relative)[0])
	}
	number := fmt.Sprintf("%s %s", numberText(job.Speed.Value), job.SpeedUnit)
	return append(texts, scaled(scaled(number, sign, factorOf(each))[0], sign, relative)[0])
}
