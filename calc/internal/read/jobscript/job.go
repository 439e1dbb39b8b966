package jobscript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A job is what any scheduler's options come to: totals for one run, with
// memory and disk in bytes. Its cores are the scheduler's CPUs, which may be threads.
type job struct {
	line                    int
	scheduler               string
	name, constraint        string
	gpuType                 string
	queue, qos, time, array option
	vector                  bool

	nodes, cores, gpus, memory, disk, seconds, runs int64
	exclusive                                       bool
	// A row leaves out a count that the script did not give, unless it decides the charge.
	showNodes, showCores bool

	queue.Place
	node queue.Node
}

// choose finds the job's partition and priority.
func (j *job) choose(c *card.Card, hasGPUs bool, out *intake.Reading) error {
	if c.Scheduler != "" && (c.Scheduler == "slurm") != (j.scheduler == "slurm") {
		out.Warn(0, "%s runs %s, so this job would need rewriting. "+
			"It is priced as its own scheduler reads it.", c.Name,
			schedulerName(c.Scheduler))
	}
	name, _, several := strings.Cut(j.queue.value, ",")
	if several {
		out.Warn(j.queue.line,
			"The job runs on whichever of %s is free first. The row has the first.",
			phrase.Quote(j.queue.value))
	}
	name, _, _ = strings.Cut(name, "@")
	ask := queue.Ask{Queue: name, QOS: j.qos.value, Constraint: j.constraint, GPUType: j.gpuType,
		GPUs: hasGPUs, Vector: j.vector}
	found := j.find(c, ask)
	line := cmp.Or(j.queue.line, j.line)
	switch {
	case !found || (name == "" && j.queue.value != ""):
		if name != "" {
			out.Foreign = []string{name}
		}
		if len(c.Queues()) == 0 {
			return intake.Refuse(line,
				"%s has no queue %s, and its jobs need name none. Remove it, or open the right centre first.",
				c.Name, phrase.Quote(j.queue.value))
		}
		return intake.Refuse(line, "%s has no queue %s. Choose %s, or open the right centre first.",
			c.Name, phrase.Quote(j.queue.value), phrase.OneOf(c.Queues()))
	case hasGPUs && !charge.HasGPUs(j.Tariff) && !j.wholeNodes():
		if slices.ContainsFunc(c.Partitions,
			func(p card.Partition) bool { return charge.HasGPUs(&p.Tariffs[0]) }) {
			return intake.Refuse(line,
				"The job asks for GPUs, and the partition %s has none. Name one that has.",
				j.Partition.ID)
		}
		out.Warn(line, "The card knows of no GPUs, so they add nothing to the charge.")
	}
	if j.qos.value != "" && !j.KnowsQOS {
		out.Warn(j.qos.line,
			"The card has no rate of its own for %s, so the usual rate of %s applies.", j.qos,
			j.Partition.ID)
	}
	j.node = queue.NodeOf(c, j.Tariff)
	return nil
}

// find sets the job's place. Where scripts name no queue, people give the QOS as one.
func (j *job) find(c *card.Card, ask queue.Ask) (found bool) {
	j.Place, found = queue.Find(c, ask)
	if found || !queue.ByFeature(c) {
		return found
	}
	asQOS := ask
	asQOS.Queue, asQOS.QOS = "", ask.Queue
	j.Place, _ = queue.Find(c, asQOS)
	found = j.KnowsQOS
	if found && ask.QOS != "" {
		asQOS.QOS = ask.QOS
		j.Place, _ = queue.Find(c, asQOS)
	}
	return found
}

// route moves a job that names no queue to the one that the centre would send it to.
func (j *job) route(c *card.Card, out *intake.Reading) {
	if j.queue.value != "" {
		return
	}
	asked := result.Resources{
		Nodes: exact.Int(j.nodes), Cores: exact.Int(j.node.Cores(j.cores)),
		GPUs: j.GPUs(j.gpus, j.gpuType), Memory: exact.Frac(j.memory, intake.GiB),
	}
	priced := charge.Order{
		Card: c, Partition: j.Partition, Tariff: j.Tariff,
		Asked: asked, Hours: exact.Frac(j.seconds, 3600), Runs: exact.Int(1),
	}
	usual := c.Script.DefaultPartition
	there := priced
	if usual != nil {
		there.Partition, there.Tariff = usual, usual.Usual()
	}
	switch {
	case usual != nil && j.qos.value == "" && charge.Holds(there):
		priced = there
	case usual != nil:
		out.Warn(j.line, "The job names no queue, and is not one for the default, %s. The row has %s.",
			there.Tariff.Queue, j.Partition.ID)
	case !c.DefaultKnown && len(c.Partitions) > 1 && j.Tariff.Constraint == "":
		out.Warn(j.line,
			"The job names no queue, and the card does not know the default. The row has %s.",
			j.Partition.ID)
	}
	if priced.Partition == j.Partition {
		priced = charge.Route(priced)
	}
	j.Partition, j.Tariff = priced.Partition, priced.Tariff
	node := queue.NodeOf(c, j.Tariff)
	j.node.Memory = node.Memory
	if j.Partition == usual {
		j.node = node
	}
}

func schedulerName(id string) string {
	switch id {
	case "pbs":
		return "PBS Pro"
	case "torque":
		return "Torque"
	case "nqsv":
		return "NQSV"
	}
	return "Slurm"
}

func (j *job) wholeNodes() bool { return j.Tariff.Allocation == card.WholeNodes }

func (j *job) heldCores() int64 {
	if j.wholeNodes() {
		return max(j.cores, intake.Times(j.nodes, j.node.CPUs))
	}
	return j.cores
}

func (j *job) heldGPUs() int64 {
	if j.wholeNodes() {
		return max(j.gpus, intake.Times(j.nodes, j.node.GPUs))
	}
	return j.gpus
}

// takeWholeNodes gives an exclusive job every core and GPU of its nodes, but no more memory than it
// asks for.
func (j *job) takeWholeNodes() error {
	if !j.exclusive || j.wholeNodes() {
		return nil
	}
	if j.node.CPUs == 0 {
		return intake.Refuse(j.line,
			"An exclusive job pays for whole nodes, and the card does not give their size on %s. "+
				"Ask for all the cores instead.", j.Partition.ID)
	}
	j.cores, j.gpus = max(j.cores, intake.Times(j.nodes, j.node.CPUs)),
		max(j.gpus, intake.Times(j.nodes, j.node.GPUs))
	if j.GPUs(1, j.gpuType).Cmp(exact.Int(1)) != 0 {
		j.gpus, j.gpuType = intake.Times(j.nodes, j.node.GPUs), ""
	}
	j.showNodes = true
	return nil
}

func (j *job) warnOfFit(out *intake.Reading) {
	out.Warn(j.line,
		"By the card, this job does not fit on %s of %s, so the scheduler may refuse it.",
		counted(j.nodes, unit.Nodes),
		j.Partition.ID)
}

// settleTime falls back on the queue's default or its limit.
func (j *job) settleTime(out *intake.Reading) error {
	if j.seconds > 0 {
		return nil
	}
	id, example := j.Partition.ID, timeFlag(j.scheduler)+"02:00:00"
	switch usual, longest := j.Tariff.DefaultHours, j.Tariff.MaxHours; {
	case j.time.name == "" && usual.IsZero():
		return intake.Refuse(j.line,
			"The job gives no time limit, and the card does not give the default on %s. "+
				"Write one, such as %s.",
			id, example)
	case j.time.name == "":
		j.seconds = intake.Scaled(usual, 3600)
		out.Warn(j.line, "The job gives no time limit, so the row has the default on %s, %s.", id,
			typed.Duration(usual))
	case longest.IsZero():
		return intake.Refuse(j.time.line,
			"%s means no time limit, and the card does not give the longest time on %s. "+
				"Write one, such as %s.",
			j.time, id, example)
	default:
		j.seconds = intake.Scaled(longest, 3600)
		out.Warn(j.time.line, "%s means no time limit, so the row has the longest time on %s, %s.",
			j.time, id, typed.Duration(longest))
	}
	return nil
}

func timeFlag(scheduler string) string {
	switch scheduler {
	case "slurm":
		return "--time="
	case "nqsv":
		return "-l elapstim_req="
	}
	return "-l walltime="
}

func (j *job) addRow(c *card.Card, out *intake.Reading) (err error) {
	j.runs, err = arrayTasks(j.array)
	if err != nil {
		return err
	}
	if j.runs > 0 && c.Script.NoArrays {
		out.Warn(j.array.line,
			"%s refuses job arrays. The row has the cost of as many separate jobs.", c.Name)
	}
	if most := c.Script.MaxArray; !most.IsZero() && exact.Int(j.runs).Above(most) {
		out.Warn(j.array.line,
			"An array on %s holds at most %s tasks. Split this one, at the same cost.",
			c.Name, most.Full())
	}
	if err := j.settleTime(out); err != nil {
		return err
	}
	j.route(c, out)
	over := func(total, each int64) bool {
		return each > 0 && j.nodes > 0 &&
			total > intake.Times(j.nodes, each)
	}
	if over(j.cores, j.node.CPUs) ||
		over(intake.Scaled(j.GPUs(j.gpus, j.gpuType), 1), j.node.GPUs) ||
		over(j.memory, j.node.Memory) {
		j.warnOfFit(out)
	}
	if j.wholeNodes() && j.nodes > 0 {
		j.keepToNodes()
	} else if !j.showNodes && !j.Tariff.Charges(card.Nodes) {
		j.nodes = 0
	}
	if !j.Tariff.Charges(card.Disk) {
		j.disk = 0
	}
	shape := queue.Shape{
		Place: j.Place, Nodes: j.nodes, Cores: j.node.Cores(j.cores),
		GPUs: j.GPUs(j.gpus, j.gpuType), Memory: j.memory, Disk: j.disk,
	}
	row := shape.Row()
	row["name"], row["time"] = strings.TrimSpace(j.name), intake.ClockText(j.seconds)
	if j.runs > 1 {
		row["runs"] = intake.CountText(j.runs)
	}
	out.Say(0, "This is the cost at the full time limit. A job that ends sooner costs less.")
	out.Say(j.line, "%s of %s, for %s, at %s.", counted(max(j.runs, 1), unit.Runs), shape,
		typed.Duration(exact.Frac(j.seconds, 3600)), c.Name)
	return out.Add(j.line, row)
}

// keepToNodes trims what would make a job on whole nodes seem to need
// more than it is given, as hardware threads or a larger kind of node can.
func (j *job) keepToNodes() {
	if !j.showCores || (j.node.CPUs > 0 && j.cores > intake.Times(j.nodes, j.node.CPUs)) {
		j.cores = 0
	}
	if j.gpus > intake.Times(j.nodes, j.node.GPUs) {
		j.gpus = 0
	}
	if j.node.Memory > 0 {
		j.memory = min(j.memory, intake.Times(j.nodes, j.node.Memory))
	}
}
