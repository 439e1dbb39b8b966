package sacct

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/unit"
)

const mostPlaces = 10_000

// A place is where the card puts a placement.
type place struct {
	queue.Place
	node    queue.Node
	cluster uint16 // an index of the ledger's
	// foreign says that the cluster is not the card's, and unknown that it lacks the partition.
	foreign, unknown bool
	// coreIsUnit says that the card bills a core as 1, so Slurm's billing cannot be below the cores.
	coreIsUnit bool
	// doubts hold for every job there.
	doubts []string
}

func (b *ledger) placeOf(at placement, line int) (*place, error) {
	if p := b.places[at]; p != nil {
		return p, nil
	}
	if max(len(b.places), len(b.clusters), len(b.unknown)) == mostPlaces {
		return nil, intake.Refuse(line, "The output is past the limit of 10,000 combinations of "+
			"cluster, partition and QOS. Check that its header is right.")
	}
	b.clusters = phrase.AddOnce(b.clusters, at.cluster)
	p := &place{cluster: uint16(slices.Index(b.clusters, at.cluster))}
	b.places[at] = p
	// A name that a fixed width has cut short could be the card's own.
	switch whose, name := queue.ClusterOf(b.card, at.cluster), phrase.Quote(at.cluster); {
	case whose == queue.UnknownCluster || strings.HasSuffix(at.cluster, "+"):
		p.doubts = []string{fmt.Sprintf("What ran on the cluster %s is priced as at %s. Unless that is "+
			"the same machine, have sacct -M list only the right one", name, b.card.Name)}
	case whose == queue.OtherCluster:
		p.foreign = true
		return p, nil
	}
	name, oneName := complete(at.partition, b.card.Queues())
	level, oneLevel := complete(at.qos, qosNames(b.card))
	if !oneName || !oneLevel {
		return nil, b.refuse(line, "The partition or QOS is cut short, and could be more than one.")
	}
	ask := queue.Ask{
		Queue: typed.Normal(name), QOS: level, Constraint: at.constraints,
		GPUType: at.gpuType, GPUs: at.hasGPUs,
	}
	var found bool
	if p.Place, found = queue.Find(b.card, ask); !found && queue.ByFeature(b.card) {
		// Such a centre routes jobs to partitions that its users never name.
		ask.Queue = ""
		p.Place, found = queue.Find(b.card, ask)
	}
	if !found {
		b.standIn(p, name)
		return p, nil
	}
	p.node = queue.NodeOf(b.card, p.Tariff)
	p.coreIsUnit = p.Tariff.Allocation != card.WholeNodes &&
		slices.ContainsFunc(slices.Concat(p.Tariff.Charge...),
			func(t card.Term) bool { return t.Of == card.Cores && t.Weight.Equal(t.Per) })
	return p, b.checkColumns(p, at, line)
}

// standIn gives a place a partition with no prices, for one that the card lacks.
func (b *ledger) standIn(p *place, name string) {
	i := slices.IndexFunc(b.unknown, func(met *card.Partition) bool { return met.ID == name })
	if i < 0 {
		i = len(b.unknown)
		b.unknown = append(b.unknown,
			&card.Partition{ID: name, Tariffs: []card.Tariff{{GPUName: unit.GPUs}}})
	}
	p.Partition, p.Tariff, p.unknown = b.unknown[i], &b.unknown[i].Tariffs[0], true
	p.doubts = append(p.doubts, fmt.Sprintf("%s's card has no partition %s. Its rows come first, and "+
		"withhold the total until you choose their partition or delete them",
		b.card.Name, phrase.Quote(name)))
}

func (b *ledger) noSuchPartition(line int) error {
	for _, p := range b.unknown {
		b.out.Foreign = append(b.out.Foreign, p.ID)
	}
	return intake.Refuse(line,
		"%s has no partition %s. Open the right centre, or have sacct -r list only %s.",
		b.card.Name, phrase.Quote(b.unknown[0].ID), phrase.OneOf(b.card.Queues()))
}

func qosNames(c *card.Card) (names []string) {
	for _, p := range c.Partitions {
		for i := range p.Tariffs {
			names = append(names, p.Tariffs[i].QOS)
		}
	}
	return names
}

// complete finds the name that a fixed width has cut to "gpuA100x4+". It fails if several fit.
func complete(text string, names []string) (whole string, ok bool) {
	front, cut := strings.CutSuffix(text, "+")
	whole = text
	for _, name := range names {
		if cut && len(name) > len(text) && strings.HasPrefix(name, front) && name != whole {
			if whole != text {
				return "", false
			}
			whole = name
		}
	}
	return whole, true
}

// checkColumns refuses output that lacks what decides a tariff's charge, and warns where what it
// lacks only might.
func (b *ledger) checkColumns(p *place, at placement, line int) error {
	l, t, id := b.layout, p.Tariff, p.Partition.ID
	lacks := func(what string) error {
		return b.refuse(line,
			"The charge on %s depends on a job's %s, and the output does not give them in full.", id, what)
	}
	warn := func(format string) { b.out.Warn(0, format+" %s", id, b.advice()) }
	whole, hasRequest := t.Allocation == card.WholeNodes, l.has(reqTRES) && !at.cutTRES
	switch hasGPUs := l.has(allocGRES) || hasRequest; {
	case l.has(allocTRES) && !at.cutTRES:
	case !hasGPUs && !whole && (t.Charges(card.GPUs) || p.Partition.WithGPUs != ""),
		!hasGPUs && !l.has(constraints) && t.Constraint != "" && !p.KnowsNode:
		return lacks("GPUs")
	case whole && !l.has(allocNodes) && (t.Node.Cores.IsZero() || !l.has(allocCPUs)):
		return lacks("nodes")
	case !whole && !l.has(allocCPUs):
		return lacks("cores")
	case whole && !l.has(allocNodes):
		warn("Nodes on %s are worked out from AllocCPUS, which may count hardware threads.")
	case t.Allocation == card.Sliced && !hasGPUs && !t.Slice.GPUs.IsZero():
		warn("GPUs can raise the charge on %s, and no column gives them, so the total may be low.")
	case !whole && !l.has(reqMem) && !hasRequest && t.Charges(card.Memory):
		warn("Memory can raise the charge on %s, and no column gives it, so the total may be low.")
	}
	if !l.has(partition) && !queue.ByFeature(b.card) && len(b.card.Partitions) > 1 {
		warn("The output has no Partition column, so every job is priced on %s.")
	}
	if t.Charges(card.Disk) {
		b.out.Say(0, "Local disk on %s is not counted, because sacct's columns do not give it.", id)
	}
	switch {
	case len(p.Partition.Tariffs) < 2 || p.KnowsQOS || t.QOS == "":
	case !l.has(qos):
		b.out.Warn(0, "The output has no QOS column, so jobs have the usual priority. %s", b.advice())
	default:
		b.out.Warn(line, "The card has no rate of its own for the QOS %s, so the usual rate "+
			"of %s applies.", phrase.Quote(at.qos), id)
	}
	return nil
}

// doubtsOf adds to a place's doubts those of a job's CPUs.
func (p *place) doubtsOf(j *job) []string {
	const threads = "If sacct counts hardware threads here, the total is too high"
	var doubt string
	switch t := p.Tariff; {
	case p.unknown, t.Allocation == card.WholeNodes && j.nodes > 0:
		return p.doubts
	case j.cpus == 0 && (t.Charges(card.Cores) || t.Allocation != card.Shared):
		doubt = "The job has no CPUs on record, and is priced without them, so the total may be low"
	case p.node.CPUs > 0 && j.nodes > 0 && j.cpus > intake.Times(j.nodes, p.node.CPUs):
		doubt = "The job has more CPUs than the card gives its nodes. " + threads
	case p.coreIsUnit && j.billing > 0 && j.billing < p.node.Cores(j.cpus):
		doubt = "Slurm's own billing is below the job's CPUs, which are what is priced. " + threads
	default:
		return p.doubts
	}
	return append(slices.Clip(p.doubts), doubt)
}
