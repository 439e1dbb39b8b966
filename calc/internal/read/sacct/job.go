package sacct

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/jobscript"
	"github.com/corehours/corehours/calc/internal/typed"
)

// A job is what one record says.
type job struct {
	id, name, user, account string
	placement
	holding
	// runs is 1, or the number of tasks in a range.
	runs    int64
	billing int64
	started moment
	running bool
	// leftOut says why the record costs nothing, and doubts what may make its cost wrong.
	leftOut string
	doubts  []string
}

// A placement is where a job ran, in Slurm's names.
type placement struct {
	cluster, partition, qos, constraints, gpuType string
	// cutTRES says that a fixed width has cut the list of TRES short.
	hasGPUs, cutTRES bool
}

// A holding is what one run held, and for how long. Its memory is in bytes.
type holding struct{ nodes, cpus, gpus, memory, seconds int64 }

// A record reads a job from as many cells as there are columns, and keeps the first fault.
type record struct {
	*layout
	job
	cells []string
	err   error
}

func (r *record) cell(c column) string {
	if r.at[c] < 0 {
		return ""
	}
	return r.cells[r.at[c]]
}

func (r *record) fail(format string, args ...any) {
	r.err = cmp.Or(r.err, fmt.Errorf(format, args...))
}

func (r *record) unreadable(c column) {
	r.fail("%s cannot be read as %s.", phrase.Quote(r.cell(c)), strings.Fields(headings[c])[0])
}

// number reads a cell, or gives 0 where there is no such column.
func (r *record) number(c column, read func(string) (int64, bool)) int64 {
	if !r.has(c) {
		return 0
	}
	n, ok := read(r.cell(c))
	if !ok || n >= 1<<40 {
		r.unreadable(c)
		return 0
	}
	return n
}

// isJobID accepts 12, 12_7, 12_[8-100%5], 12+1 and their steps.
func isJobID(text string) bool {
	id, _, _ := strings.Cut(text, ".")
	return id != "" && id[0] >= '0' && id[0] <= '9' && strings.Trim(id, "0123456789_+[]-,%:") == ""
}

func (l *layout) read(cells []string) (job, error) {
	const neverRan = "A job that never ran costs nothing"
	r := record{layout: l, cells: cells}
	r.job = job{
		id: r.cell(jobID), name: r.cell(jobName), user: r.cell(user), account: r.cell(account), runs: 1,
		placement: placement{
			cluster: r.cell(cluster), partition: r.cell(partition), qos: r.cell(qos),
			constraints: r.cell(constraints),
		},
	}
	_, tasks, isRange := strings.Cut(r.id, "[")
	status := r.cell(state)
	switch {
	case !isJobID(r.id):
		return job{}, fmt.Errorf("%s is not a job's ID.", phrase.Quote(r.id))
	case !isRange && r.isStep():
		return job{leftOut: "A step is left out, since it is part of its job"}, nil
	case !isRange && !l.has(partition) && strings.HasSuffix(r.id, "+"):
		return job{}, fmt.Errorf("%s is cut short, so it could be a job or a step.", phrase.Quote(r.id))
	case strings.HasPrefix(status, "PENDING") || status == "PD":
		return job{leftOut: neverRan}, nil
	}
	r.running = r.cell(end) == "Unknown" || status == "R" || status == "S" || status == "COMPLETING" ||
		strings.HasPrefix(status, "RUNN") || strings.HasPrefix(status, "SUSP")
	r.readResources()
	r.readTime()
	unallocated := isUnset(r.cell(start)) || l.has(allocTRES) && r.cell(allocTRES) == "" ||
		r.cpus+r.nodes+r.gpus == 0
	// With no time and no word of a start, a cancelled job was most likely still waiting.
	waiting := !l.has(start) && !l.has(allocTRES) && strings.HasPrefix(status, "CANCEL")
	switch {
	case r.seconds == 0 && (isRange || unallocated || waiting):
		r.leftOut = neverRan
	case l.has(partition) && r.partition == "":
		r.fail("The job has no partition.")
	case isRange:
		var ok bool
		if r.runs, ok = jobscript.CountTasks(tasks); !ok || !strings.HasSuffix(tasks, "]") {
			r.fail("%s is a range of array tasks that ran, and is cut short. "+
				"sacct --array lists the tasks one by one.", phrase.Quote(r.id))
		}
		r.doubts = append(r.doubts, "A range of array tasks has a time, and each of its tasks is "+
			"counted as running that long. sacct --array lists them one by one")
	}
	return r.job, r.err
}

// isStep goes by the dot in an ID. A fixed width can cut that off, and a spreadsheet
// can write the job 13 as 13.0, so there it goes by a step's having no partition.
func (r *record) isStep() bool {
	_, step, dotted := strings.Cut(r.id, ".")
	if r.has(partition) && r.partition == "" {
		return dotted || r.id == r.lastJob || strings.HasSuffix(r.id, "+")
	}
	asDecimals := step == "0" && r.has(partition) &&
		(r.lastJob == "" || strings.HasSuffix(r.lastJob, ".0"))
	return dotted && !asDecimals
}

// readResources reads what a job held from AllocTRES, and from the other columns whatever that
// lacks. They may round 1,024 CPUs or nodes to 1K, and AllocTRES is exact.
func (r *record) readResources() {
	list := allocTRES
	if !r.has(allocTRES) {
		list = reqTRES
	}
	r.cutTRES = strings.HasSuffix(r.cell(list), "+")
	if r.cell(list) != "" && !r.cutTRES && !r.readTRES(r.cell(list)) {
		r.unreadable(list)
	}
	if list == reqTRES {
		// A job may get more than it asked for.
		r.cpus, r.billing, r.nodes = 0, 0, max(r.nodes, r.number(allocNodes, readCount))
	}
	if r.cpus == 0 {
		r.cpus = r.number(allocCPUs, readCount)
	}
	if r.nodes == 0 {
		r.nodes = r.number(allocNodes, readCount)
	}
	if r.gpus == 0 {
		r.gpus = r.number(allocGRES, gpusPerNode) * max(r.nodes, 1)
	}
	r.hasGPUs = r.gpus > 0
	if text := r.cell(reqMem); r.memory == 0 && text != "" && !strings.HasSuffix(text, "?") {
		// Older versions end it with c for each CPU, or n for each node.
		size, ok := intake.Bytes(strings.TrimRight(text, "cn"), intake.MiB)
		switch r.memory = size; {
		case !ok:
			r.unreadable(reqMem)
		case strings.HasSuffix(text, "c"):
			r.memory = intake.Times(size, r.cpus)
		case strings.HasSuffix(text, "n"):
			r.memory = intake.Times(size, max(r.nodes, 1))
		}
	}
}

// readTRES reads cpu=8,gres/gpu:a100=2,gres/gpu=2,mem=62.50G,node=1, where both GPU entries are the
// same two. Several types are kept as a mix: a100=1,a100_10g=2.
func (j *job) readTRES(list string) bool {
	var typedGPUs, n int64
	var mix []string
	for item := ""; list != ""; {
		item, list, _ = strings.Cut(list, ",")
		name, value, ok := strings.Cut(item, "=")
		switch name {
		case "cpu":
			j.cpus, ok = readCount(value)
		case "node":
			j.nodes, ok = readCount(value)
		case "mem":
			j.memory, ok = intake.Bytes(value, intake.MiB)
		case "billing":
			j.billing, _ = intake.Whole(value)
		case "gres/gpu":
			j.gpus, ok = readCount(value)
		default:
			if kind, isGPU := strings.CutPrefix(item, "gres/gpu:"); isGPU {
				n, ok = readCount(value)
				typedGPUs, mix = typedGPUs+n, append(mix, kind)
			}
		}
		if !ok {
			return false
		}
	}
	j.gpus, j.gpuType = cmp.Or(j.gpus, typedGPUs), strings.Join(mix, ",")
	if len(mix) == 1 {
		j.gpuType, _, _ = strings.Cut(j.gpuType, "=")
	}
	return true
}

// gpusPerNode reads AllocGRES, which Slurm printed before 20.11: gpu:2 or gpu:v100:2.
func gpusPerNode(list string) (gpus int64, ok bool) {
	for item := range strings.SplitSeq(list, ",") {
		if strings.HasPrefix(item, "gpu") {
			n, ok := readCount(item[strings.LastIndexByte(item, ':')+1:])
			if !ok {
				return 0, false
			}
			gpus += n
		}
	}
	return gpus, true
}

// readWhole reads digits, or a whole number as a spreadsheet saves it: 12.0, 1,200 or 1.2E+03.
func readWhole(text string) (int64, bool) {
	if n, ok := intake.Whole(text); ok || text == "" || strings.ContainsAny(text, "kKmMgGbB") {
		return n, ok
	}
	n, err := typed.Count(text)
	return intake.Scaled(n, 1), err == nil
}

func readCount(text string) (int64, bool) {
	n, ok := readWhole(text)
	if !ok && strings.HasSuffix(text, "K") {
		n, ok = intake.Bytes(text, 1)
	}
	return n, ok && n < 1<<31
}
