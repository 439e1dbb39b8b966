package sacct

import (
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/result"
)

// These bound the memory that a file can take.
const mostSizes, mostNames = 250_000, 200

// A size is a shape of job with its price, which is zero on an unknown partition.
type size struct {
	shape queue.Shape
	charge.Meter
	unknown bool
	// free is the most memory that is known to add nothing to the price.
	free int64
	// groups has the runs by their Meter.Band.
	groups map[int64]*group
}

// A group is the runs of one size that can share a row.
type group struct {
	*size
	index               int32 // among the ledger's
	line                int
	band, runs, seconds int64
	// charges has the runs' by the month in which they ended, and charge their sum.
	charges map[month]exact.Num
	charge  exact.Num
	// names counts the runs of the first job names met.
	names map[string]int
	// memory is that of every run, or else 0.
	memory int64
	// merged says that the group stands for jobs of other sizes too.
	merged bool
}

// groupOf gives the group of a job that ran, or nil if it must be left out.
func (b *ledger) groupOf(p *place, j *job, line int) (*group, error) {
	if p.foreign {
		b.leaveOut(line, fmt.Sprintf("The cluster %s is not %s", phrase.Quote(j.cluster), b.card.Name),
			"Open that machine's calculator.")
		return nil, nil
	}
	s := b.sizeOf(p, j)
	if s == nil {
		b.leaveOut(line, "The job ran, and has no CPUs on record, or none of what its partition "+
			"charges for", b.advice())
		return nil, nil
	}
	if len(b.sizes) > mostSizes {
		return nil, intake.Refuse(line, "The output is past the limit of 250,000 different sizes of "+
			"job. Import a few months at a time.")
	}
	band := s.Band(j.seconds)
	g := s.groups[band]
	if g == nil {
		g = &group{
			size: s, index: int32(len(b.groups)), line: line, band: band, memory: j.memory,
			charges: map[month]exact.Num{}, names: map[string]int{},
		}
		s.groups[band], b.groups = g, append(b.groups, g)
	}
	if g.memory != j.memory {
		g.memory = 0
	}
	return g, nil
}

func (b *ledger) leaveOut(line int, why, remedy string) {
	b.warnings.add(line, why+", so the job is left out of the total")
	if b.unpriced == nil {
		b.unpriced = intake.Refuse(line, "%s. %s", why, remedy)
	}
}

// sizeOf gives nil if the record does not say how much the job held of what its tariff charges for.
// It leaves the job with the memory that counts.
func (b *ledger) sizeOf(p *place, j *job) *size {
	t, shape := p.Tariff, queue.Shape{Nodes: j.nodes}
	shape.Partition, shape.Tariff = p.Partition, t
	switch hasGPUs := j.gpus > 0 && charge.HasGPUs(t); {
	case p.unknown:
		shape.Cores, shape.GPUs = j.cpus, exact.Int(j.gpus)
		return b.priced(shape, true)
	case t.Allocation == card.WholeNodes && j.nodes > 0:
		// The nodes are a fact, and hardware threads or a larger kind of node must not add to them.
		if p.node.Memory > 0 {
			j.memory = min(j.memory, intake.Times(j.nodes, p.node.Memory))
		}
	case hasGPUs:
		shape.Cores, shape.GPUs = p.node.Cores(j.cpus), p.GPUs(j.gpus, j.gpuType)
	case j.cpus == 0 && (t.Charges(card.Cores) || t.Charges(card.GPUs)):
		return nil // Shared nodes alone would be priced as whole ones.
	default:
		shape.Cores = p.node.Cores(j.cpus)
	}
	bare := b.priced(shape, false)
	// Less memory than the default can cost less, so only without one does more vouch for less.
	rising := !t.Charges(card.Memory) ||
		t.DefaultMemoryPerCore.IsZero() && t.DefaultMemoryPerNode.IsZero()
	if bare == nil || j.memory == 0 || rising && j.memory <= bare.free {
		return bare
	}
	// Sizes are told apart by memory only where it changes the price.
	shape.Memory = j.memory
	s := b.priced(shape, false)
	if s != bare && s.PerSecond.Equal(bare.PerSecond) {
		b.sizes[shape], bare.free, s = bare, j.memory, bare
	}
	return s
}

// priced prices a shape when it is first met. It gives nil for one that cannot be priced.
func (b *ledger) priced(shape queue.Shape, unknown bool) *size {
	if s := b.sizes[shape]; s != nil {
		return s
	}
	s := &size{shape: shape, unknown: unknown, groups: map[int64]*group{}}
	if !unknown {
		asked := result.Resources{
			Nodes: exact.Int(shape.Nodes), Cores: exact.Int(shape.Cores), GPUs: shape.GPUs,
			Memory: exact.Frac(shape.Memory, intake.GiB),
		}
		if !charge.Sized(shape.Tariff, asked) {
			return nil
		}
		s.Meter = charge.NewMeter(
			charge.Order{Card: b.card, Partition: shape.Partition, Tariff: shape.Tariff, Asked: asked})
	}
	b.sizes[shape] = s
	return s
}

func (g *group) add(runs, seconds int64, ended month) {
	g.runs, g.seconds = g.runs+runs, min(g.seconds+intake.Times(runs, seconds), intake.Huge)
	g.charges[ended] = g.charges[ended].Add(g.Run(seconds).Mul(exact.Int(runs)))
}

func (g *group) addName(name string) {
	if name != "" && (len(g.names) < mostNames || g.names[name] > 0) {
		g.names[name]++
	}
}

// name gives the commonest of the job names.
func (g *group) name() (commonest string) {
	for name, count := range g.names {
		if most := g.names[commonest]; count > most || count == most && name < commonest {
			commonest = name
		}
	}
	switch {
	case len(g.names) == mostNames:
		return commonest + " and others"
	case len(g.names) > 1:
		return fmt.Sprintf("%s and %d more", commonest, len(g.names)-1)
	}
	return commonest
}
