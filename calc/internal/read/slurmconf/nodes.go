package slurmconf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// mostTypes bounds the types of GPU on one partition.
const mostTypes = 32

// A node is the size of a partition's nodes, with memory in MiB. Zero is not known.
type node struct {
	cpus, memory, gpus int64
	// count is how many nodes the partition has, where that is known.
	count    int64
	gpuTypes []string
	// mixed says that the nodes differ, and threaded that a core has several CPUs.
	mixed, threaded bool
}

// count reads a whole number, or gives 0 for a value that is not set.
func (m *cardWriter) count(e entry, key string) int64 {
	s := e[key]
	n, ok := intake.Whole(s.text)
	if s.isSet() && (!ok || n >= 1<<40) {
		m.fail(s.line, "%s is not a whole number. Mend %s.", phrase.Quote(s.text), key)
		return 0
	}
	return n
}

// defineNodes reads the NodeName lines.
func (m *cardWriter) defineNodes() {
	for _, e := range m.nodes {
		threads := max(m.count(e, "threadspercore"), 1)
		sockets := cmp.Or(m.count(e, "sockets"),
			intake.Times(max(m.count(e, "boards"), 1), max(m.count(e, "socketsperboard"), 1)))
		n := &node{memory: m.count(e, "realmemory"), threaded: threads > 1}
		n.cpus = cmp.Or(m.count(e, "cpus"), m.count(e, "cputot"), m.count(e, "procs"),
			intake.Times(intake.Times(sockets, max(m.count(e, "corespersocket"), 1)), threads))
		for item := range strings.SplitSeq(e["gres"].text, ",") {
			item, _, _ = strings.Cut(item, "(")
			if parts := strings.Split(item, ":"); parts[0] == "gpu" {
				count, counted := intake.Whole(parts[len(parts)-1])
				if !counted {
					count = 1
				}
				n.gpus = min(n.gpus+count, intake.Huge)
				if named := len(parts) > 2 || (len(parts) == 2 && !counted); named &&
					len(n.gpuTypes) < mostTypes {
					n.gpuTypes = append(n.gpuTypes, strings.ToLower(parts[1]))
				}
			}
		}
		for _, host := range m.expand(e["nodename"]) {
			m.byHost[host] = n
		}
		m.kinds = append(m.kinds, n)
	}
}

// expand lists hosts, and bounds how many a whole file may list.
func (m *cardWriter) expand(list setting) []string {
	if m.listed > 10*mostHosts || len(m.byHost) > mostHosts {
		m.fail(list.line,
			"The configuration lists too many nodes. Paste the output of scontrol show partition instead.")
	}
	if m.err != nil {
		return nil
	}
	hosts, err := m.hosts(list)
	m.err, m.listed = err, m.listed+len(hosts)
	return hosts
}

// nodeOf gives the largest of a partition's nodes where they are defined, and else their mean from
// scontrol's totals.
func (m *cardWriter) nodeOf(p entry) node {
	kinds, count := m.kinds, len(m.byHost)
	if !strings.EqualFold(p["nodes"].text, "ALL") && len(kinds) > 0 {
		hosts := m.expand(p["nodes"])
		kinds, count = nil, len(hosts)
		for _, host := range hosts {
			if n := m.byHost[host]; n != nil && (len(kinds) == 0 || kinds[len(kinds)-1] != n) {
				kinds = append(kinds, n)
			}
		}
	}
	if len(kinds) == 0 {
		return m.meanNode(p)
	}
	largest := node{count: max(int64(count), m.count(p, "totalnodes"))}
	for _, n := range kinds {
		largest.cpus, largest.memory, largest.gpus = max(largest.cpus, n.cpus),
			max(largest.memory, n.memory), max(largest.gpus, n.gpus)
		largest.mixed = largest.mixed || n.cpus != kinds[0].cpus || n.memory != kinds[0].memory ||
			n.gpus != kinds[0].gpus
		largest.threaded = largest.threaded || n.threaded
		for _, name := range n.gpuTypes {
			if len(largest.gpuTypes) < mostTypes && !slices.Contains(largest.gpuTypes, name) {
				largest.gpuTypes = append(largest.gpuTypes, name)
			}
		}
	}
	return largest
}

func (m *cardWriter) meanNode(p entry) node {
	var n node
	count := m.count(p, "totalnodes")
	if count == 0 {
		return n
	}
	n.count = count
	cpus := m.count(p, "totalcpus")
	var memory, gpus, typedGPUs int64
	for item := range strings.SplitSeq(strings.ToLower(p["tres"].text), ",") {
		name, value, _ := strings.Cut(item, "=")
		amount, _ := intake.Bytes(value, 1)
		switch kind, isType := strings.CutPrefix(name, "gres/gpu:"); {
		case name == "mem":
			memory, _ = intake.Bytes(value, intake.MiB)
		case name == "gres/gpu":
			gpus = amount
		case isType:
			typedGPUs, n.gpuTypes = min(typedGPUs+amount, intake.Huge), append(n.gpuTypes, kind)
		}
	}
	gpus = cmp.Or(gpus, typedGPUs)
	n.cpus, n.gpus, n.memory = (cpus+count-1)/count, (gpus+count-1)/count, memory/intake.MiB/count
	n.mixed = cpus%count != 0 || gpus%count != 0
	return n
}
