package benchlog

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// place puts a run on a partition of the open card, which need not be the machine that it ran on.
func (c choice) place() (queue.Shape, error) {
	p, err := c.partition()
	if err != nil {
		return queue.Shape{}, err
	}
	t := p.Usual()
	shape := queue.Shape{Place: queue.Place{Partition: p, Tariff: t}, Nodes: c.nodes, Cores: c.cores,
		GPUs: exact.Int(c.gpus)}
	node := queue.NodeOf(c.card, t)
	if c.asCPUs && node.Threads > 1 {
		shape.Cores = node.Cores(c.cores)
		c.out.Say(0, "Slurm counts %d threads to a core here, so the row has %s.", node.Threads,
			counted(shape.Cores, unit.Cores))
	}
	var fewest int64
	for _, each := range [][2]int64{{shape.Cores, node.OneThread().CPUs}, {c.gpus, node.GPUs}} {
		if used, perNode := each[0], each[1]; perNode > 0 {
			fewest = max(fewest, (used+perNode-1)/perNode)
		}
	}
	switch {
	case c.nodes == 0 || fewest == 0:
	case fewest > c.nodes:
		shape.Nodes = 0
		c.out.Warn(0, "The run had %s, which would not fit on %s. "+
			"The row takes as many nodes as it needs there.", c.size, p.ID)
	case fewest < c.nodes && t.Allocation == card.WholeNodes && c.answer(plankey.Nodes) == "":
		c.ask(remark{text: fmt.Sprintf("The run had %s, and would fit in %s of %s. "+
			"The row keeps its nodes, which is right unless they were another machine's.",
			c.size, counted(fewest, unit.Nodes), p.ID)}, false,
			c.option(counted(c.nodes, unit.Nodes)+", partly idle", plankey.Nodes,
				strconv.FormatInt(c.nodes, 10)),
			c.option(counted(fewest, unit.Nodes), plankey.Nodes, strconv.FormatInt(fewest, 10)))
	}
	return shape, nil
}

// partition is the one that the user chose, if it has the run's kind of hardware, or else the
// likeliest that has.
func (c choice) partition() (*card.Partition, error) {
	var suited []*card.Partition
	var ids []string
	for i := range c.card.Partitions {
		p := &c.card.Partitions[i]
		t := p.Usual()
		if !t.RunsJobs() || t.Unlisted && p.ID != c.answers[preview.Partition] {
			continue
		}
		ids = append(ids, p.ID)
		if (charge.HasGPUs(t) && !queue.IsVector(t)) == (c.gpus > 0) {
			suited = append(suited, p)
		}
	}
	if c.file.Partitions == nil && len(ids) > 1 {
		for _, id := range ids {
			c.file.Partitions = append(c.file.Partitions, result.Choice{Value: id, Label: id})
		}
	}
	usual, chosen := &c.card.Partitions[c.card.Default], c.answers[preview.Partition]
	own, known := c.card.Partition(chosen)
	withGPUs, _ := c.card.Partition(usual.WithGPUs)
	switch {
	case chosen != "" && !known:
		return nil, fmt.Errorf("%s has no partition %s. Choose %s.", c.card.Name,
			phrase.Quote(chosen), phrase.OneOf(ids))
	case chosen != "" && (!c.several || slices.Contains(suited, own)):
		return own, nil
	case slices.Contains(suited, usual), c.gpus == 0 && suited == nil:
		return usual, nil
	case slices.Contains(suited, withGPUs):
		return withGPUs, nil
	case suited == nil:
		return nil, fmt.Errorf(
			"The run used GPUs, and %s has none. Choose another centre, or Any machine.", c.card.Name)
	}
	// A run on part of a node goes where it is not charged for the rest.
	at := max(slices.IndexFunc(suited, func(p *card.Partition) bool {
		t := p.Usual()
		return t.Allocation != card.WholeNodes || !t.Node.GPUs.Above(exact.Int(c.gpus))
	}), 0)
	if len(suited) > 1 && chosen == "" {
		var options []preview.Option
		for _, p := range slices.Concat(suited[at:], suited[:at]) {
			options = append(options, preview.Option{
				Label: p.ID, Answers: preview.Answers{preview.Partition: p.ID},
			})
		}
		c.ask(remark{
			text: fmt.Sprintf("A log names no partition, so the row is priced on %s.", suited[at].ID),
		}, false, options...)
	}
	return suited[at], nil
}
