package calc_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/calctest"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func TestEveryShippedCardSaysWhereItIsAndWhoseRatesItHas(t *testing.T) {
	for _, rates := range calctest.Cards(calc.New()) {
		hasGPUs := slices.ContainsFunc(rates.Partitions, func(p card.Partition) bool { return charge.HasGPUs(&p.Tariffs[0]) })
		if rates.Country == "" || rates.RatesFrom == "" || hasGPUs != (len(rates.GPUs) > 0) {
			t.Errorf("%s: country %q, rates from %q, GPUs %v", rates.ID, rates.Country, rates.RatesFrom, rates.GPUs)
		}
	}
}

func TestEveryShippedPartitionHasOneModelOfGPU(t *testing.T) {
	for _, rates := range calctest.Cards(calc.New()) {
		for _, p := range rates.Partitions {
			tariff := &p.Tariffs[p.Default]
			// Where a card knows no node, the queue may span several models.
			needed := !tariff.Node.GPUs.IsZero() && len(rates.GPUs) > 1
			if (needed || tariff.GPUModel != "") && !slices.Contains(rates.GPUs, tariff.GPUModel) {
				t.Errorf("%s, %s: the gpu-model %q is not among %v", rates.ID, p.ID, tariff.GPUModel, rates.GPUs)
			}
		}
	}
}

// anyJob draws one job on a card, often too large or too long for its queue.
func anyJob(t *rapid.T, c *calc.Calculator, rates *card.Card) scenario.Scenario {
	p := rapid.SampledFrom(rates.Partitions).Draw(t, "partition")
	tariff := rapid.SampledFrom(p.Tariffs).Draw(t, "tariff")
	s := c.Open("site=" + rates.ID + "&partition=" + p.ID + "&priority=" + tariff.Priority +
		"&time=" + rapid.SampledFrom([]string{"5m", "1h", "3h", "20h", "30h", "100h", "30d"}).Draw(t, "time"))
	keys := rapid.SampledFrom([]string{"nodes", "cores", "gpus", "nodes cores", "nodes gpus", "cores memory", "gpus cores memory"}).Draw(t,
		"keys")
	if tariff.Allocation == card.Storage {
		keys = "volume"
	}
	for key := range strings.FieldsSeq(keys) {
		size := strconv.Itoa(rapid.SampledFrom([]int{1, 2, 4, 7, 32, 50, 96, 128, 600, 5000}).Draw(t, key))
		if key == "memory" {
			size += "G"
		}
		s = s.With(key, size)
	}
	return s
}

// brokenLimit checks a job against its tariff's own numbers, and shares no code with the engine's checks.
func brokenLimit(tariff *card.Tariff, rates *card.Card, job *result.Job) string {
	held := job.Held
	sizes := map[card.Quantity]result.Operand{
		card.Nodes: {Value: held.Nodes}, card.Cores: {Value: held.Cores}, card.GPUs: {Value: held.GPUs},
		card.Memory: {Value: held.Memory.Mul(rates.PerGiB())},
	}
	for _, limit := range tariff.Limits {
		if size, known := sizes[limit.Of]; known && (limit.Min.Above(size.Value) || !limit.Max.IsZero() && size.Value.Above(limit.Max)) {
			return string(limit.Of)
		}
	}
	longest := tariff.MaxHours
	if band, found := tariff.HoursBySize.At(sizes[tariff.HoursBySize.Of].Value); found {
		longest = band.Value
	}
	switch share := tariff.NodeShare; {
	case tariff.LeastHours.Above(job.Hours), !longest.IsZero() && job.Hours.Above(longest):
		return "time"
	case !share.IsZero() && (held.Nodes.Above(share.Ceil()) || job.Asked.GPUs.Above(share.Mul(tariff.Node.GPUs))):
		return "share of a node"
	}
	return ""
}

func TestEveryCheaperWayIsWithinItsCardsLimits(t *testing.T) {
	c := calc.New()
	offered := 0
	for _, rates := range calctest.Cards(c) {
		t.Run(rates.ID, rapid.MakeCheck(func(t *rapid.T) {
			s := anyJob(t, c, rates)
			for _, table := range c.Compare(s, 0).Tables {
				for _, line := range table.Rows {
					if line.Edit == nil {
						continue
					}
					applied := calctest.Apply(s, line.Edit)
					checkWithinLimits(t, rates, applied, c.Evaluate(applied))
					offered++
				}
			}
		}))
	}
	if offered < 1000 {
		t.Errorf("only %d lines were offered", offered)
	}
}

func checkWithinLimits(t *rapid.T, rates *card.Card, s scenario.Scenario, r result.Result) {
	job := r.Rows[0].Job
	if job == nil {
		t.Fatalf("%s: %v", s.Plain(), r.Errors)
	}
	for _, warning := range r.Warnings {
		if warning.Code == result.SizeLimit || warning.Code == result.TimeLimit {
			t.Errorf("%s: %s", s.Plain(), warning.Message)
		}
	}
	p, _ := rates.Partition(job.Partition)
	tariff, _ := p.Tariff(job.Priority)
	if limit := brokenLimit(tariff, rates, job); limit != "" {
		t.Errorf("%s is past the limit of %s", s.Plain(), limit)
	}
}

func TestTheLargestOfAJobsSizesComparesLikeWithLike(t *testing.T) {
	c := calc.New()
	cards := calctest.Cards(c)
	rapid.Check(t, func(t *rapid.T) {
		for _, rates := range cards {
			for _, step := range c.Evaluate(anyJob(t, c, rates)).Rows[0].Steps {
				unlike := func(o result.Operand) bool {
					return o.Value.IsZero() || o.Unit != step.Unit
				}
				if step.Op == result.Largest && slices.ContainsFunc(step.Operands, unlike) {
					t.Errorf("%s: %s", rates.ID, step)
				}
			}
		}
	})
}

func TestIdleChargeIsShownOnceTheJobsUseIsGiven(t *testing.T) {
	c := calc.New()
	for size, want := range map[string]bool{"nodes=2": false, "nodes=2&gpus=0": true, "nodes=2&gpus=1": true, "nodes=2&cores=8": true} {
		r := c.Evaluate(c.Open("site=titan&time=1h&" + size))
		_, found := r.Figure("idle")
		if shown := slices.ContainsFunc(r.Rows[0].Figures, func(f result.Figure) bool { return f.Name == "idle" }); shown != want || !found {
			t.Errorf("%s: shown %t, and among the figures %t", size, shown, found)
		}
	}
}
