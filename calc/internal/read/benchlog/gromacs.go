package benchlog

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

func gromacs() program {
	return program{"GROMACS", []string{
		":-) GROMACS -", ":-) G R O M A C S", "GROMACS: gmx", "GROMACS: mdrun", "Core t (s) Wall t (s)",
	}, readGROMACS}
}

// A gromacsPart is a run from one start or restart.
type gromacsPart struct {
	run
	ranks, threads, gpusPerNode int64
	// seen is the hardware that was detected, which the run need not have used.
	seen        size
	seenThreads int64
	// busy is the processor time over the wall time.
	busy int64
	// realMPI says that ranks are processes, and ensemble that the hardware served other simulations
	// too.
	realMPI, ensemble bool
	started           bool
	units             []string
}

func readGROMACS(s *scanner) {
	var p gromacsPart
	minimises := false
	for s.next() {
		switch {
		case s.is("GROMACS: …, version @", "GROMACS: …, VERSION @", ":-) VERSION @"):
			// A restart does not print its input again.
			quotes := slices.DeleteFunc(slices.Clone(p.quotes), func(q quote) bool {
				return q.gave != gaveProblem
			})
			p = gromacsPart{
				run: run{version: s.version(0), problem: p.problem, setup: p.setup, quotes: quotes},
			}
			p.cite(s, gaveVersion)
		case s.is("integrator = @"):
			minimises = slices.Contains([]string{"steep", "cg", "l-bfgs"}, s.caught[0])
		case s.is("Steepest Descents", "Polak-Ribiere Conjugate Gradients", "Low-Memory BFGS Minimizer"):
			minimises = true
		case s.is("dt = #", "delta-t = #", "delta_t = #"):
			p.setup = s.number(0).String()
		case s.is("There are: # Atoms"):
			p.setAtoms(s)
		case p.readHardware(s):
		case s.is("Started mdrun", "starting mdrun"):
			p.started = true
		case s.is("Step #: Run time exceeded"):
			p.warning = s.remark("The run stopped itself at its time limit. Its speed holds.")
		case s.is("Time: # # #"):
			p.seconds, p.busy = s.number(1), intake.Scaled(s.number(2).Quo(exact.Int(100)).Round(0), 1)
			p.cite(s, gaveTime)
		case s.is("(…ns/day)", "(steps/hour)"):
			p.units = strings.Fields(s.line.Text)
		case s.is("Performance: #") && !minimises:
			p.finish(s)
		}
	}
	switch {
	case minimises:
		s.failAsMinimisation(0)
	case p.started, p.ranks > 0 && p.speedUnit == "" && s.fault.text == "":
		s.cut = remark{text: cutShort}
	}
}

func (p *gromacsPart) readHardware(s *scanner) bool {
	switch {
	case s.is("Running on # node"):
		p.seen.nodes = s.whole(0)
		p.cite(s, gaveNodes)
		if s.is("…total # cores") {
			p.seen.cores = s.whole(0)
		}
		if s.is("…# logical cores", "…# processing units") {
			p.seenThreads = s.whole(0)
		}
		if s.is("…# compatible GPU") {
			p.seen.gpus = s.whole(0)
		}
	case s.is("Using # MPI process", "Using # MPI thread"):
		p.ranks = s.whole(0)
		p.realMPI = s.is("Using # MPI process")
		p.cite(s, gaveRanks)
	case s.is("Using # - # OpenMP threads", "Using # OpenMP thread…PME"):
		p.threads = -1
	case s.is("Using # OpenMP thread"):
		p.threads = s.whole(0)
		p.cite(s, gaveThreads)
	case s.is("# GPU…selected for this run", "On host @ # GPU…selected for this run"):
		p.gpusPerNode = s.whole(len(s.caught) - 1)
		p.cite(s, gaveGPUs)
	case strings.HasPrefix(s.line.Text, "#0: ") && s.is("…stat"):
		model, _, _ := strings.Cut(strings.TrimPrefix(s.line.Text[len("#0: "):], "name: "), ",")
		p.gpuModel = plain(strings.Replace(model, "NVIDIA NVIDIA", "NVIDIA", 1))
	case s.is("This is simulation # out of #"):
		p.ensemble = s.whole(1) > 1
	default:
		return false
	}
	return true
}

// finish reads the speed, by the line of units above it, and settles the size.
func (p *gromacsPart) finish(s *scanner) {
	figures := strings.Fields(s.line.Text)[1:]
	under := func(heading string) (n exact.Num) {
		if at := slices.Index(p.units, heading); at >= 0 && at < len(figures) {
			return parse(figures[at])
		}
		return n
	}
	p.started = false
	p.setNanoseconds(under("(ns/day)"), under("(hour/ns)"))
	if steps := under("(steps/hour)"); !steps.IsZero() {
		p.speed, p.speedUnit = steps, "steps/h"
	}
	p.cite(s, gaveSpeed)

	p.size = size{nodes: p.seen.nodes, cores: intake.Times(p.ranks, max(p.threads, 1))}
	uncounted := p.ranks == 0 || p.threads < 0
	if uncounted {
		p.cores = max(p.busy, 1)
	}
	p.shareCores(p.seen.cores, p.seenThreads)
	if uncounted {
		p.cores, p.coreChoices = 0, []int64{p.cores}
	}
	nodes := max(p.seen.nodes, 1)
	p.gpus = min(intake.Times(p.gpusPerNode, nodes), max(p.ranks, 1))
	// No node has more GPUs than this, so more ranks than that must share them.
	const mostGPUs = 8
	switch {
	case p.gpus == 0:
		p.gpuModel = ""
	case p.ensemble, p.realMPI && p.seen.nodes == 0 && p.ranks > p.gpus:
		p.doubtGPUs(p.ranks, p.gpus)
	// A scheduler may show each rank a GPU of its own, and the log then counts only the first rank's.
	case p.realMPI && p.seen.gpus == nodes && p.ranks > nodes && p.ranks <= mostGPUs*nodes:
		p.gpuChoices = []int64{p.gpus, p.ranks}
	}
	if p.ensemble {
		p.nodes = 0
	}
	s.keep(p.run)
}
