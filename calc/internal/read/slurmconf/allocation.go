package slurmconf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/jobscript"
)

// member writes a key with a number, or nothing for 0.
func member(key string, n exact.Num) string {
	if n.IsZero() {
		return ""
	}
	return `, "` + key + `": ` + n.String()
}

func gibibytes(mebibytes int64) exact.Num { return exact.Frac(mebibytes, 1024) }

func weighs(weights []weight, of string) bool {
	return slices.ContainsFunc(weights, func(w weight) bool { return w.of == of })
}

func (m *cardWriter) isExclusive(p entry) bool {
	return strings.EqualFold(cmp.Or(p["oversubscribe"].text, p["shared"].text), "EXCLUSIVE") ||
		strings.EqualFold(p["exclusive"].text, "NODE") ||
		m.cluster["selecttype"].text == "select/linear"
}

// allocation writes a node's size, and what a job is given beyond what it asks for.
func (m *cardWriter) allocation(p entry, n node, weights []weight) string {
	id := p["partitionname"]
	size := member("cores", exact.Int(n.cpus)) + member("memory", gibibytes(n.memory)) +
		member("gpus", exact.Int(n.gpus))
	if n.mixed {
		size += `, "assumption": "The nodes of this partition differ, and one size stands for them all."`
		m.note("The nodes of %s differ in size. "+
			"Check its “node”, which decides what a whole node costs.", id.text)
	}
	if n.threaded {
		m.note("A core on %s has several hardware threads, and Slurm may bill them all. "+
			"Count a job's CPUs as Slurm does.", id.text)
	}
	text := ""
	if size != "" {
		text = `, "node": {` + size[2:] + "}"
	}
	if m.isExclusive(p) {
		if n.cpus == 0 || (n.gpus == 0 && weighs(weights, "gpus") && len(m.kinds) == 0 &&
			p["tres"].text == "") {
			m.fail(id.line, "%s gives out whole nodes, and their size is not here. "+
				"Paste its NodeName lines too, or the output of scontrol show partition.",
				phrase.Quote(id.text))
		}
		text += `, "allocation": "nodes"`
	}
	return text + m.memory(p, n, weighs(weights, "memory")) + m.defaultsPerGPU(p, n, weights)
}

// defaultsPerGPU writes what a GPU job gets if it asks for no CPUs or no memory. slurm.conf has
// these as keys of a partition or of the cluster, and scontrol lists them in JobDefaults.
func (m *cardWriter) defaultsPerGPU(p entry, n node, weights []weight) string {
	// The cluster's defaults are of no use on nodes that are known to have no GPUs.
	if n.gpus == 0 && n.cpus > 0 && !weighs(weights, "gpus") {
		return ""
	}
	perGPU := func(key string) int64 {
		return cmp.Or(m.count(p, key), m.count(jobDefaults(p), key), m.count(m.cluster, key),
			m.count(jobDefaults(m.cluster), key))
	}
	text := member("default-cores-per-gpu", exact.Int(perGPU("defcpupergpu")))
	if weighs(weights, "memory") {
		text += member("default-memory-per-gpu", gibibytes(perGPU("defmempergpu")))
	}
	return text
}

// jobDefaults reads JobDefaults=DefCpuPerGPU=16,DefMemPerGPU=64000.
func jobDefaults(e entry) entry {
	list, defaults := e["jobdefaults"], entry{}
	for item := range strings.SplitSeq(strings.ToLower(list.text), ",") {
		key, value, _ := strings.Cut(item, "=")
		defaults[key] = setting{value, list.line}
	}
	return defaults
}

// memory writes the memory that comes with a CPU, and the default where memory is billed.
func (m *cardWriter) memory(p entry, n node, billed bool) string {
	limits, defaults := p, p
	if !p["maxmempercpu"].isSet() && !p["maxmempernode"].isSet() {
		limits = m.cluster
	}
	if !p["defmempercpu"].isSet() && !p["defmempernode"].isSet() {
		defaults = m.cluster
	}
	text := member("memory-per-core", gibibytes(m.count(limits, "maxmempercpu")))
	perCPU, perNode := m.count(defaults, "defmempercpu"), m.count(defaults, "defmempernode")
	_, shown := m.cluster["defmempernode"]
	switch {
	case !billed:
		return text
	case perCPU+perNode > 0:
	case (m.printed && !shown) || n.memory == 0 || len(m.cluster) == 0:
		m.note("The cluster's default memory is not here, " +
			"so a job that asks for none is billed for none. " +
			"Paste scontrol show config too, or add “default-memory-per-core”.")
	default:
		perNode = n.memory
		m.note("No default memory is set, so a job that asks for none is billed for all " +
			"of its nodes' memory.")
	}
	return text + member("default-memory-per-core", gibibytes(perCPU)) +
		member("default-memory-per-node", gibibytes(perNode))
}

func (m *cardWriter) limits(p entry, n node) string {
	most, least := m.count(p, "maxnodes"), m.count(p, "minnodes")
	if n.count >= least && n.count > 0 && (most == 0 || n.count < most) {
		most = n.count
	}
	text := member("max-nodes", exact.Int(most))
	if least > 1 {
		text += member("min-nodes", exact.Int(least))
	}
	longest := m.time(p["maxtime"])
	if longest != "" {
		text += `, "max-time": "` + longest + `"`
	}
	if usual := cmp.Or(m.time(p["defaulttime"]), longest); usual != "" {
		text += `, "default-time": "` + usual + `"`
	}
	return text
}

func (m *cardWriter) time(s setting) string {
	seconds, ok := jobscript.SlurmTime(s.text)
	if !ok && s.isSet() {
		m.fail(s.line, "%s is not a time. Write it as 2-00:00:00, or in minutes.", phrase.Quote(s.text))
	}
	if !ok || seconds == 0 {
		return ""
	}
	if seconds%3600 == 0 {
		return intake.CountText(seconds/3600) + "h"
	}
	return intake.CountText(seconds/60) + "m"
}
