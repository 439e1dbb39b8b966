package jobscript

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A header is a job on its way into directives.
type header struct {
	job
	card *card.Card
	// allCores asks for the cores that are otherwise kept for the system.
	allCores, memoryByCore bool
	// altered says that a note already tells why the header is not the row's job as it stands.
	altered bool
	notes   []string
	text    *strings.Builder
}

// Header writes the directives for a priced job. readBack prices a script, or
// gives nil: a header is offered only once it is known to be the same job.
func Header(
	c *card.Card, priced *result.Job, readBack func(script string) *result.Job,
) (result.Snippet, error) {
	base, err := newHeader(c, priced)
	if err != nil {
		return result.Snippet{}, err
	}
	var chosen header
	var closest *result.Job
	// What was asked for is the plainer header. Where the scheduler would make another job of it,
	// what is assigned is spelt out.
	for _, sizes := range []result.Resources{priced.Asked,
		{Nodes: priced.Held.Nodes, Cores: priced.Held.Cores, GPUs: priced.Held.GPUs}} {
		h := base
		h.notes, h.text = slices.Clone(base.notes), &strings.Builder{}
		h.size(sizes, priced)
		back := readBack(h.write())
		if back != nil && sameNames(c, back, base.Tariff) &&
			(closest == nil || likeness(back, priced) > likeness(closest, priced)) {
			chosen, closest = h, back
		}
	}
	if closest == nil {
		return result.Snippet{}, fmt.Errorf("No header asks %s for exactly this job. "+
			"Mend what the row's warnings name.",
			schedulerName(c.Scheduler))
	}
	chosen.noteDifference(closest, priced)
	chosen.note("Add your account and your commands, and allow some time to spare.")
	return result.Snippet{
		ID: "header", Title: schedulerName(c.Scheduler) + " header", Text: chosen.text.String(),
		Note: strings.Join(chosen.notes, " "),
	}, nil
}

func (h *header) note(format string, args ...any) {
	h.notes = append(h.notes, fmt.Sprintf(format, args...))
}

func (h *header) noteDifference(back, priced *result.Job) {
	switch {
	case back.Partition != priced.Partition || back.Priority != priced.Priority:
		h.note("The scheduler has no name of its own for this row's partition and priority, so "+
			"the header is that of %s.",
			strings.TrimSuffix(back.Partition+", "+back.Priority, ", "))
	case back.PerRun.Equal(priced.PerRun) || priced.Runs.IsZero():
	case h.altered:
		h.note("At its full time limit this header costs %s %s.", back.Charge.Short(), back.Unit)
	default:
		h.note("At its full time limit this header costs %s %s, since the scheduler takes only "+
			"whole units of time and memory.",
			back.Charge.Short(), back.Unit)
	}
}

// sameNames reports whether the scheduler knows a job's tariff and t by the same names, on the same
// kind of node.
func sameNames(c *card.Card, j *result.Job, t *card.Tariff) bool {
	p, _ := c.Partition(j.Partition)
	own, _ := p.Tariff(j.Priority)
	return own.Queue == t.Queue && own.QOS == t.QOS && own.Constraint == t.Constraint &&
		own.Accelerator == t.Accelerator && own.Pool == t.Pool && own.Node.GPUs.Equal(t.Node.GPUs)
}

// likeness counts what two jobs have in common.
func likeness(a, b *result.Job) (count int) {
	for _, same := range []bool{
		a.PerRun.Equal(b.PerRun), a.Held.Nodes.Equal(b.Held.Nodes),
		a.Held.Cores.Equal(b.Held.Cores), a.Held.GPUs.Equal(b.Held.GPUs),
	} {
		if same {
			count++
		}
	}
	return count
}

// newHeader gives all of a header but its size.
func newHeader(c *card.Card, priced *result.Job) (header, error) {
	h := header{card: c, job: job{scheduler: c.Scheduler, name: priced.Name,
		runs: intake.Scaled(priced.Runs, 1)}}
	h.Partition, _ = c.Partition(priced.Partition)
	h.Tariff, _ = h.Partition.Tariff(priced.Priority)
	h.node, h.vector = queue.NodeOf(c, h.Tariff), queue.IsVector(h.Tariff)
	if c.Script.CountsCores {
		h.node = h.node.OneThread()
	}
	switch {
	case priced.Way == result.ByCost:
		return h, errors.New("This row gives a cost, so it has no job to work from. " +
			"Give a size with a time or a speed to get a header.")
	case c.Scheduler == "":
		return h, errors.New("The card names no scheduler, so there is no header to write. " +
			"If the machine has one, give it as “scheduler” in the card.")
	case h.Tariff.Allocation == card.Storage:
		return h, errors.New("Storage is not a job, so it has no header.")
	case !h.Tariff.RunsJobs():
		return h, errors.New("What is rented by the year is not a job, so it has no header.")
	case h.runs > 1 && c.Script.NoArrays:
		h.note("%s refuses job arrays, so this is one run. Submit it %s times.", c.Name,
			priced.Runs.Full())
		h.runs = 1
	case !c.Script.MaxArray.IsZero() && priced.Runs.Above(c.Script.MaxArray):
		h.runs = intake.Scaled(c.Script.MaxArray, 1)
		h.note("An array on %s holds at most %s runs. Submit the other %s in further arrays.",
			c.Name, c.Script.MaxArray.Full(), priced.Runs.Sub(c.Script.MaxArray).Full())
	case h.runs > maxArray:
		return h, errors.New("A job array holds at most 4,000,000 runs. Split the row.")
	case h.runs > 1:
		h.note("The runs are one job array, and centres limit an array's size.")
	}
	if qos := h.Tariff.QOS; card.MatchesAny(h.Tariff.QOSAliases, qos) {
		h.note("The QOS %s stands for one of several. Write your own in its place.", qos)
	}
	h.setTime(priced)
	return h, nil
}

func (h *header) setTime(priced *result.Job) {
	hours, isChained := priced.Hours, priced.Chained.Above(exact.Int(1))
	switch {
	case isChained && priced.Way == result.BySpeed:
		hours, h.altered = priced.MaxHours, true
		h.note("One run is a chain of %s jobs, each restarting from a checkpoint. "+
			"This is the header of one of them.", priced.Chained.Full())
	case isChained:
		h.note("The time is past the queue's limit of %s. Lower it, and chain %s jobs.",
			typed.Duration(priced.MaxHours), priced.Chained.Full())
	case h.Tariff.LeastHours.Above(hours):
		hours, h.altered = h.Tariff.LeastHours, true
		h.note("The time is raised to %s, the least that this queue takes.", typed.Duration(hours))
	}
	h.seconds = max(intake.Scaled(hours, 3600), 1)
	if h.scheduler == "slurm" {
		h.seconds = ceilDiv(h.seconds, 60) * 60
	}
}

// size settles the counts. Memory and disk are those asked for, where any are.
func (h *header) size(sizes result.Resources, priced *result.Job) {
	held := priced.Held
	h.nodes, h.cores = intake.Scaled(held.Nodes, 1), intake.Scaled(sizes.Cores, 1)
	h.memory, h.disk = intake.Scaled(priced.Asked.Memory, intake.GiB),
		intake.Scaled(priced.Asked.Disk, intake.GiB)
	h.exclusive = sizes.Cores.IsZero() && (sizes.GPUs.IsZero() || held.GPUs.IsZero()) &&
		!h.wholeNodes() && !h.card.JobTotals
	// A queue that runs on no compute node, and so has no size, may refuse a number of them.
	h.showNodes = h.nodes > 1 || h.node.CPUs > 0 || h.wholeNodes() ||
		!priced.Asked.Nodes.IsZero() || h.Tariff.Queue != ""
	h.sizeGPUs(sizes.GPUs, held.GPUs)
	h.meetNeeds(held)
	h.exclusive = h.exclusive || (h.Tariff.ExclusiveAboveOne && h.nodes > 1)
	if h.card.Script.ImpliedGPUs && h.wholeNodes() {
		h.gpus = 0
	}
	if h.card.NodesOnly {
		h.gpus, h.memory = 0, 0
	}
}

// sizeGPUs always names the GPUs that a job holds, since a whole node's need not be in sight of a
// job that asks for none.
func (h *header) sizeGPUs(asked, held exact.Num) {
	if asked.IsZero() || held.IsZero() {
		asked = held
	}
	h.gpus = intake.Scaled(asked, 1)
	for _, part := range h.Tariff.GPUTypes {
		// Of the slices that make up the amount, the largest is taken.
		if count := asked.Quo(part.Share); !asked.IsInt() && count.IsInt() &&
			(h.gpuType == "" || exact.Int(h.gpus).Above(count)) {
			h.gpus, h.gpuType = intake.Scaled(count, 1), part.Name
		}
	}
	if h.gpuType == "" {
		h.gpuType = h.Tariff.GPUType
	}
	// On gpu-a100, whose queue is gpu and has GPUs of its own, the type picks the price.
	plain, _ := queue.Find(h.card, queue.Ask{Queue: h.Tariff.Queue, GPUs: true})
	kind, found := strings.CutPrefix(h.Partition.ID, h.Tariff.Queue+"-")
	if found && plain.Partition != h.Partition && h.Tariff.GPUType == "" {
		h.gpuType = kind
	}
}

// meetNeeds adds what the centre insists on, and the row leaves out.
func (h *header) meetNeeds(held result.Resources) {
	script, cores := h.card.Script, intake.Scaled(held.Cores, 1)
	wholeCores := intake.Times(h.nodes, intake.Scaled(h.Tariff.Node.Cores, 1))
	h.allCores = !h.Tariff.Node.ReservedCores.IsZero() && h.cores > wholeCores
	needsMemory := script.NeedsMemory && h.memory == 0
	if h.card.JobTotals || (h.cores == 0 && (script.NeedsTasks || needsMemory)) {
		h.cores = max(cores, h.nodes)
	}
	if h.Tariff.WholeAboveOne && h.nodes > 1 && h.cores < wholeCores {
		h.cores, h.gpus, h.altered = wholeCores, intake.Times(h.nodes, h.node.GPUs), true
		h.note("Above one node, %s takes only whole nodes, so the header asks for %s.", h.card.Name,
			counted(wholeCores, unit.Cores))
	}
	if step := intake.Scaled(h.Tariff.CoreMultiple, 1); step > 0 && h.cores%step != 0 {
		h.cores, h.altered = intake.Times(ceilDiv(h.cores, step), step), true
		h.note("%s takes cores only in multiples of %d, so the header asks for %s.", h.Partition.ID,
			step, counted(h.cores, unit.Cores))
	}
	if script.NeedsSlices && h.Tariff.Allocation == card.Sliced {
		h.cores, h.gpus, h.memory = cores, intake.Scaled(held.GPUs, 1), 0
		h.note("%s refuses any other share of cores than the job is charged for. "+
			"The memory comes with them.", h.card.Name)
	}
	if needsMemory {
		perCore := h.freeMemoryPerCore()
		h.memory, h.memoryByCore = intake.Times(h.cores, perCore), true
		h.note("%s needs a job's memory, and the row gives none, so the header asks for %s with "+
			"each core.", h.card.Name,
			intake.SizeText(perCore))
	}
}

// freeMemoryPerCore is a round amount that fits a node, and where the larger of cores and memory is
// charged, costs no more than a core.
func (h *header) freeMemoryPerCore() int64 {
	most := h.card.PerGiB()
	if node := h.Tariff.Node; !node.Memory.IsZero() && !node.Cores.IsZero() {
		// A node's system keeps some of what a card may give as its size.
		most = node.Memory.Mul(exact.Frac(19, 20)).Quo(node.Cores)
	}
	prices := map[card.Quantity]exact.Num{}
	for _, term := range slices.Concat(h.Tariff.Charge...) {
		prices[term.Of] = term.Weight.Quo(term.Per)
	}
	if core, memory := prices[card.Cores], prices[card.Memory]; !core.IsZero() &&
		most.Mul(memory).Above(core) {
		most = core.Quo(memory)
	}
	bytes := max(queue.Bytes(h.card, most), intake.MiB)
	if bytes > intake.GiB {
		bytes -= bytes % intake.GiB
	}
	return bytes
}
