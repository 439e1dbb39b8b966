package jobscript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A slurmJob is what Slurm's options ask for, before the size of a node is known. Zero is not
// given.
type slurmJob struct {
	job
	minNodes, maxNodes                        int64
	tasks, tasksPerNode, tasksPerGPU          int64
	cpusPerTask, cpusPerGPU, minCPUs          int64
	sockets, coresPerSocket, threads          int64
	totalGPUs, gres, gpusPerNode, gpusPerTask int64
	gpusPerSocket, diskPerNode, memoryAsked   int64
	nodesOption, nodeList, memoryOption       option
	clusters, coreSpec, burstBuffer           option
	reservation, licenses                     option
	hint                                      string
	// tmpPerNode is --tmp, which not every centre bills.
	tmpPerNode                                     int64
	hasLayout, overcommit, spread, useMinimumNodes bool
}

// addSlurm adds a row for each component of a job.
func addSlurm(components [][]option, line int, c *card.Card, out *intake.Reading) error {
	var inherited []option
	for i, options := range components {
		if len(options) > 0 {
			line = options[0].line
		}
		r := slurmJob{job: job{line: line, scheduler: "slurm"}}
		for _, o := range append(inherited, options...) {
			if err := r.set(o, out); err != nil {
				return err
			}
		}
		if len(components) > 1 {
			if r.array.name != "" {
				return intake.Refuse(line,
					"Slurm refuses an array of heterogeneous jobs. Remove --array, and set the rows' runs here.")
			}
			r.name = cmp.Or(r.name, "Job") + ", part " + intake.CountText(int64(i+1))
		}
		if err := r.add(c, out); err != nil {
			return err
		}
		inherited = latest(append(inherited, options...),
			"--time --qos --mem --job-name --clusters --cluster")
	}
	return nil
}

// latest keeps the last of each option named.
func latest(options []option, names string) (kept []option) {
	for name := range strings.FieldsSeq(names) {
		for _, o := range slices.Backward(options) {
			if o.name == name {
				kept = append(kept, o)
				break
			}
		}
	}
	return kept
}

// counter finds the field of an option that is a plain count.
func (r *slurmJob) counter(name string) *int64 {
	return map[string]*int64{
		"--ntasks": &r.tasks, "--ntasks-per-gpu": &r.tasksPerGPU,
		"--ntasks-per-node": &r.tasksPerNode, "--tasks-per-node": &r.tasksPerNode,
		"--cpus-per-task": &r.cpusPerTask, "--cpus-per-gpu": &r.cpusPerGPU, "--mincpus": &r.minCPUs,
		"--sockets-per-node": &r.sockets, "--cores-per-socket": &r.coresPerSocket,
		"--threads-per-core": &r.threads, "--gpus": &r.totalGPUs, "--gpus-per-node": &r.gpusPerNode,
		"--gpus-per-task": &r.gpusPerTask, "--gpus-per-socket": &r.gpusPerSocket,
	}[name]
}

func (r *slurmJob) set(o option, out *intake.Reading) (err error) {
	if field := r.counter(o.name); field != nil {
		if strings.HasPrefix(o.name, "--gpus") {
			*field, err = r.gpuList(o)
		} else {
			*field, err = o.count(o.value, 1)
		}
		return err
	}
	switch o.name {
	case "--job-name":
		r.name = o.value
	case "--partition":
		r.queue = o
	case "--qos":
		r.qos = o
	case "--constraint":
		r.constraint = o.value
	case "--time":
		seconds, ok := SlurmTime(o.value)
		if !ok {
			return o.refuse("Write minutes, H:M:S or D-H:M:S, such as 90, 02:00:00 or 1-12:00:00.")
		}
		r.time, r.seconds = o, seconds
	case "--array":
		r.array = o
	case "--nodes":
		err = r.setNodes(o)
	case "--nodelist":
		r.nodeList = o
	case "--extra-node-info":
		err = r.setLayout(o)
	case "--gres":
		r.diskPerNode = 0 // The last list replaces all of an earlier one.
		err = r.setResources(o, out)
	case "--tres-per-task":
		err = r.setResources(o, out)
	case "--mem", "--mem-per-cpu", "--mem-per-gpu":
		if earlier := r.memoryOption; earlier.name != "" && earlier.name != o.name {
			return intake.Refuse(o.line, "Slurm refuses %s together with %s. Keep one of them.",
				o, earlier)
		}
		r.memoryOption = o
		r.memoryAsked, err = slurmMemory(o)
	case "--tmp":
		r.tmpPerNode, err = slurmMemory(o)
	case "--bb":
		r.burstBuffer = o
	case "--clusters", "--cluster":
		r.clusters = o
	case "--core-spec":
		r.coreSpec = o
	case "--hint":
		r.hint = o.value
	case "--account":
		ignoreAccount(o, out)
	case "--exclusive", "--oversubscribe":
		if o.value != "" && !intake.InList(o.value, "user mcs topo exclusive oversubscribe") {
			return o.refuse("Write --exclusive with no value.")
		}
		r.exclusive = o.name == "--exclusive" && (o.value == "" || o.value == "exclusive")
	case "--overcommit":
		r.overcommit = true
	case "--spread-job":
		r.spread = true
	case "--use-min-nodes":
		r.useMinimumNodes = true
	case "--reservation":
		r.reservation = o
	case "--licenses":
		r.licenses = o
	case "--nodefile", "--ntasks-per-socket", "--thread-spec":
		warnLeftOut(o, out)
	default:
		ignore(o, out)
	}
	return err
}

// SlurmTime reads M, M:S, H:M:S, D-H, D-H:M or D-H:M:S into seconds, rounded up to a minute. No
// limit is 0.
func SlurmTime(text string) (int64, bool) {
	if intake.InList(strings.ToLower(text), "-1 infinite unlimited") {
		return 0, true
	}
	fields, units := strings.Split(text, ":"), []int64{60, 1}
	if days, clock, found := strings.Cut(text, "-"); found {
		fields, units = strings.Split(strings.TrimSuffix(days+":"+clock, ":"), ":"), []int64{86400,
			3600, 60, 1}
	} else if len(fields) == 3 {
		units = []int64{3600, 60, 1}
	}
	seconds, ok := intake.Seconds(fields, units...)
	return ceilDiv(seconds, 60) * 60, ok && seconds < 60<<31
}

func slurmMemory(o option) (int64, error) {
	bytes, ok := intake.Bytes(o.value, intake.MiB)
	unit := strings.TrimLeft(strings.ToLower(o.value), "0123456789")
	if !ok || (unit != "" && !intake.InList(unit, "k m g t kb mb gb tb")) {
		return 0, o.refuse("Write a whole number with K, M, G or T, such as 1500M or 16G.")
	}
	return ceilDiv(bytes, intake.MiB) * intake.MiB, nil
}

// setNodes reads a count, a range or a list, of which only the ends matter.
func (r *slurmJob) setNodes(o option) error {
	r.nodesOption, r.minNodes, r.maxNodes = o, intake.Huge, 0
	for part := range strings.SplitSeq(strings.ToLower(o.value), ",") {
		first, last, step, ok := indexRange(part)
		if digits, binary := strings.CutSuffix(part, "k"); binary {
			first, ok = intake.Whole(digits)
			first, last, step = intake.Times(first, 1024), intake.Times(first, 1024), 1
		}
		if !ok || first == 0 || last >= 1<<31 {
			return o.refuse("Write a number of nodes, such as 4 or 2-4.")
		}
		r.minNodes, r.maxNodes = min(r.minNodes, first), max(r.maxNodes, last-(last-first)%step)
	}
	return nil
}

// countListedNodes takes --nodelist for the fewest nodes, where --nodes is not given.
func (r *slurmJob) countListedNodes() error {
	const most = 10_000
	if r.minNodes > 0 {
		return nil
	}
	hosts, ok := Hosts(r.nodeList.value, most)
	r.minNodes = int64(len(hosts))
	if !ok || strings.ContainsAny(r.nodeList.value, "$/") {
		return r.nodeList.refuse("Write up to 10,000 names, such as n[01-04], or add --nodes.")
	}
	return nil
}

// setLayout reads -B sockets[:cores[:threads]].
func (r *slurmJob) setLayout(o option) (err error) {
	r.hasLayout = true
	fields := []*int64{&r.sockets, &r.coresPerSocket, &r.threads}
	for i, part := range strings.SplitN(o.value, ":", len(fields)) {
		if part != "*" && err == nil {
			*fields[i], err = o.count(part, 1)
		}
	}
	return err
}

// gpuList adds up a list of [type:]count.
func (r *slurmJob) gpuList(o option) (int64, error) {
	byType := map[string]int64{}
	for item := range strings.SplitSeq(o.value, ",") {
		name := ""
		if kind, count, typed := strings.Cut(item, ":"); typed {
			name, item = kind, count
		}
		n, err := o.count(item, 0)
		if err != nil {
			return 0, err
		}
		byType[name] += n
	}
	return r.takeGPUs(byType), nil
}

// takeGPUs adds up counts by type, and keeps the type or the mix as queue.Place.GPUs takes it.
func (r *slurmJob) takeGPUs(byType map[string]int64) (total int64) {
	var mix []string
	for name, count := range byType {
		total, r.gpuType, mix = total+count, name, append(mix, name+"="+strconv.FormatInt(count, 10))
	}
	if len(mix) > 1 {
		r.gpuType = strings.Join(mix, ",")
	}
	return total
}

// setResources reads --gres, a list of name[[:type]:count] for each node, or --tres-per-task.
func (r *slurmJob) setResources(o option, out *intake.Reading) error {
	byType := map[string]int64{}
	for item := range strings.SplitSeq(strings.ReplaceAll(o.value, "=", ":"), ",") {
		parts := strings.Split(strings.TrimPrefix(strings.TrimPrefix(item, "gres/"), "gres:"), ":")
		last, count := len(parts)-1, int64(1)
		if strings.ContainsAny(item, "$@<{`") && intake.InList(parts[0], "gpu cpu nvme") {
			return o.refuse("Write a count, such as gpu:2.")
		}
		if n, ok := intake.Bytes(parts[last], 1); ok && last > 0 &&
			!strings.Contains(parts[last], ".") {
			parts, count = parts[:last], n
		}
		switch {
		case parts[0] == "gpu" && (len(parts) > 2 || count >= 1<<31 ||
			(len(parts) == 2 && !isTypeName(parts[1], last == 2))):
			return o.refuse("Write a count, such as gpu:2 or gpu:a100:2.")
		case parts[0] == "gpu":
			r.gpuType = strings.Join(parts[1:], "")
			byType[r.gpuType] = count
			if last == 1 && r.gpuType != "" && !strings.ContainsAny(r.gpuType, "0123456789") {
				out.Warn(o.line,
					"%s is taken for a type of GPU, and the count for 1. "+
						"If it stands for a number, write that.", phrase.Quote(r.gpuType))
			}
		case parts[0] == "cpu":
			r.cpusPerTask = count
		case parts[0] == "nvme":
			r.diskPerNode = intake.Times(count, intake.GiB)
		case parts[0] != "none" && parts[0] != "":
			out.Warn(o.line, "The resource %s is left out, since the card has no rate for it.",
				phrase.Quote(item))
		}
	}
	if o.name == "--gres" {
		r.gres = r.takeGPUs(byType)
	} else if len(byType) > 0 {
		r.gpusPerTask = r.takeGPUs(byType)
	}
	return nil
}

// isTypeName tells a GPU's type from a mistyped count, and where no count follows, from a
// placeholder such as N or num_gpus.
func isTypeName(text string, counted bool) bool {
	lower := strings.ToLower(text)
	isPlaceholder := len(text) < 2 || strings.Contains(lower, "num") ||
		strings.Contains(lower, "gpu") ||
		strings.Contains(lower, "count") || (text != lower && !strings.ContainsAny(text, "0123456789"))
	return strings.Trim(text, "0123456789.-+") != "" && (counted || !isPlaceholder)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
