package jobscript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// pbsAccounts are the options by which the dialects name who pays.
const pbsAccounts = "-A -P --group"

func pbsDirectives(lines []intake.Line) ([]option, error) {
	var all []option
	for _, line := range lines {
		words, err := splitDirective(line, pbsAccounts)
		if err != nil {
			return nil, err
		}
		options, rest, err := pbsOptions(words)
		if err == nil && len(rest) > 0 {
			err = stray(rest[0])
		}
		if err != nil {
			return nil, err
		}
		all = append(all, options...)
	}
	return all, nil
}

// pbsOptions reads qsub's options up to the first word that is not one. Each
// resource of a -l list becomes an option of its own, with no dash.
func pbsOptions(words []word) (options []option, rest []word, err error) {
	for len(words) > 0 && len(words[0].text) > 1 && words[0].text[0] == '-' {
		w := words[0]
		words = words[1:]
		if w.text == "--" {
			break
		}
		o, attached := option{w.text[:2], w.text[2:], w.line}, len(w.text) > 2
		long := w.text[1] == '-'
		if long {
			o.name, o.value, attached = strings.Cut(w.text, "=")
		}
		switch {
		case attached, intake.InList(o.name, "-f -h -n -x -z -G -I -V -X --exclusive"):
		case len(words) > 0 && (!long || !strings.HasPrefix(words[0].text, "-")):
			o.value, words = words[0].text, words[1:]
		case !long:
			return nil, nil, lacksValue(o)
		}
		if o.name != "-l" {
			options = append(options, o)
			continue
		}
		for strings.HasSuffix(o.value, ",") && len(words) > 0 &&
			!strings.HasPrefix(words[0].text, "-") {
			o.value, words = o.value+words[0].text, words[1:]
		}
		for item := range strings.SplitSeq(o.value, ",") {
			if name, value, _ := strings.Cut(item, "="); name != "" {
				options = append(options,
					option{strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value), w.line})
			}
		}
	}
	return options, words, nil
}

// freeResources are the resources and long options that are known to have no part in the cost. Any
// other may be a misspelt one that has.
const freeResources = "arch cpu_type cput cputim_job cputim_prc feature file gres host model " +
	"mpiprocs nice ompthreads other partition pcput pvmem software storage vememsz_lhost vmem " +
	"vnode wd --after --group --use-hca"

// A pbsJob is what qsub's options ask for, beside the totals in its job.
type pbsJob struct {
	job
	// chunks are the totals of select= or nodes=.
	chunks                                   job
	coresEach, gpusEach, memoryEach, perCore int64
	packed                                   bool
}

// addPBS adds the row of a Torque, PBS Pro or NQSV job, and names which it is.
func addPBS(options []option, line int, c *card.Card, out *intake.Reading) (string, error) {
	r := pbsJob{job: job{line: line, scheduler: pbsDialect(options, c)}}
	for _, o := range options {
		if isFree(c, o) {
			ignore(o, out)
		} else if err := r.set(o, c, out); err != nil {
			return "", err
		}
	}
	r.nodes, r.gpuType = cmp.Or(r.chunks.nodes, r.nodes), cmp.Or(r.chunks.gpuType, r.gpuType)
	if err := r.choose(c, r.gpus+r.gpusEach+r.chunks.gpus > 0, out); err != nil {
		return "", err
	}
	r.total()
	if err := r.takeWholeNodes(); err != nil {
		return "", err
	}
	return schedulerName(r.scheduler), r.addRow(c, out)
}

func pbsDialect(options []option, c *card.Card) string {
	has := func(names string) bool {
		return slices.ContainsFunc(options, func(o option) bool { return intake.InList(o.name, names) })
	}
	switch {
	case has("elapstim_req"), c.Scheduler == "nqsv" && (has("-b") || !has("walltime")):
		return "nqsv"
	case has("select -J"), c.Scheduler == "pbs" && !has("nodes"):
		return "pbs"
	}
	return "torque"
}

func (r *pbsJob) set(o option, c *card.Card, out *intake.Reading) (err error) {
	switch o.name {
	case "-N":
		r.name = o.value
	case "-A", "-P", "--group":
		ignoreAccount(o, out)
	case "gpu_type":
		r.gpuType = o.value
	case "-q":
		r.queue = o
	case "job_priority", "qos":
		r.qos = o
	case "-t", "-J":
		r.array = o
	case "walltime", "elapstim_req":
		r.time = o
		r.seconds, err = pbsTime(o)
	case "select", "nodes":
		r.chunks, err = readChunks(o, c, out)
	case "ncpus", "procs", "mppwidth":
		r.cores, err = o.count(o.value, 1)
	case "ngpus", "gpus":
		r.gpus, err = o.count(o.value, 0)
	case "mem":
		r.memory, err = pbsMemory(o, o.value)
	case "pmem":
		r.perCore, err = pbsMemory(o, o.value)
	case "jobfs":
		r.disk, err = pbsMemory(o, o.value)
	case "cpunum_job", "--cpunum-lhost", "mppnppn":
		r.coresEach, err = o.count(o.value, 1)
	case "gpunum_job", "--gpunum-lhost":
		r.gpusEach, err = o.count(o.value, 0)
	case "memsz_job", "--memsz-lhost":
		r.memoryEach, err = pbsMemory(o, o.value)
	case "--venode":
		r.gpus, err = o.count(o.value, 1)
		r.vector = true
	case "--venum-lhost":
		r.gpusEach, err = o.count(o.value, 0)
		r.vector = r.vector || r.gpusEach > 0
	case "place", "naccesspolicy":
		r.exclusive, r.packed = strings.Contains(o.value, "excl") ||
			o.value == "singlejob", strings.Contains(o.value, "pack")
	case "-n", "--exclusive":
		r.exclusive = true
	default:
		switch isLetter := len(o.name) == 2 && o.name[0] == '-'; {
		case o.name == "-b" && r.scheduler == "nqsv":
			r.nodes, err = o.count(o.value, 1)
		case !isLetter && !intake.InList(o.name, freeResources):
			warnOfUnknown(o, out)
		default:
			ignore(o, out)
		}
	}
	return err
}

// total multiplies out what was asked for each node or core.
func (r *pbsJob) total() {
	if r.vector && r.gpus > 0 {
		r.nodes = max(r.nodes, ceilDiv(r.gpus, cmp.Or(r.gpusEach, r.node.GPUs, r.gpus)))
	}
	if r.cores > 0 && r.coresEach > 0 {
		r.nodes = max(r.nodes, ceilDiv(r.cores, r.coresEach))
	}
	if r.packed || (r.nodes == 0 && r.cores == 0) {
		r.nodes = 1
	}
	r.cores = cmp.Or(r.cores, intake.Times(r.nodes, r.coresEach))
	r.showCores = r.cores > 0 || r.chunks.showCores
	r.cores = max(r.cores, r.chunks.cores, r.nodes)
	if r.exclusive && r.nodes == 0 {
		r.nodes = ceilDiv(r.cores, cmp.Or(r.node.CPUs, r.cores))
	}
	r.gpus = cmp.Or(r.chunks.gpus, r.gpus, intake.Times(r.nodes, r.gpusEach))
	r.memory = cmp.Or(r.chunks.memory, r.memory, intake.Times(r.nodes, r.memoryEach),
		intake.Times(r.cores, r.perCore))
	r.showNodes = r.nodes > 1 || r.chunks.nodes > 0
}

// pbsTime reads [[[days:]hours:]minutes:]seconds. A fraction of a second is rounded.
func pbsTime(o option) (int64, error) {
	clock, fraction, _ := strings.Cut(o.value, ".")
	fields := strings.Split(clock, ":")
	slices.Reverse(fields)
	seconds, ok := intake.Seconds(fields, 1, 60, 3600, 86400)
	if _, digits := intake.Whole("0" + fraction); !ok || !digits {
		return 0, o.refuse("Write seconds or H:M:S, such as 02:00:00.")
	}
	if fraction >= "5" {
		seconds++
	}
	return seconds, nil
}

func pbsMemory(o option, text string) (int64, error) {
	bytes, ok := intake.Bytes(text, 1)
	if !ok {
		return 0, o.refuse("Write a size such as 16gb or 4000mb.")
	}
	return bytes, nil
}

// readChunks adds up PBS Pro's select=2:ncpus=8:mem=4gb+1:ngpus=1, or Torque's
// nodes=2:ppn=8:gpus=1+host.
func readChunks(o option, c *card.Card, out *intake.Reading) (total job, err error) {
	for chunk := range strings.SplitSeq(o.value, "+") {
		parts := strings.Split(chunk, ":")
		count, each := int64(1), job{cores: 1}
		isHost := o.name == "nodes" && parts[0] >= "a" && parts[0][0] <= 'z' &&
			strings.ContainsAny(parts[0], "0123456789.")
		if !isHost && !strings.Contains(parts[0], "=") {
			count, err = o.count(parts[0], 1)
		} else if isHost {
			out.Warn(o.line,
				"%s is taken for the name of one node. If it stands for a number, write that.",
				phrase.Quote(parts[0]))
		}
		for i := 0; i < len(parts) && err == nil; i++ {
			switch name, value, valued := strings.Cut(parts[i], "="); strings.ToLower(name) {
			case "ncpus", "ppn":
				each.cores, err = o.count(value, 1)
				total.showCores = true
			case "ngpus", "gpus":
				each.gpus, err = o.count(value, 0)
			case "gpu_type":
				total.gpuType = value
			case "mem":
				each.memory, err = pbsMemory(o, value)
			case "walltime":
				err = intake.Refuse(o.line,
					"%s is for the whole job. Put a comma before it, and not a colon.",
					phrase.Quote(parts[i]))
			default:
				other := option{name, value, o.line}
				if valued && !intake.InList(name, freeResources) && !isFree(c, other) {
					warnOfUnknown(other, out)
				}
			}
		}
		if err != nil {
			return total, err
		}
		add := func(sum *int64, n int64) { *sum = min(*sum+intake.Times(count, n), intake.Huge) }
		add(&total.nodes, 1)
		add(&total.cores, each.cores)
		add(&total.gpus, each.gpus)
		add(&total.memory, each.memory)
	}
	return total, nil
}
