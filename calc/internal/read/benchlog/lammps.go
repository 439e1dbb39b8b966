package benchlog

import "github.com/corehours/corehours/calc/unit"

func lammps() program {
	return program{"LAMMPS", []string{"LAMMPS (# @ #…)$", "Loop time of # on # procs"}, readLAMMPS}
}

// A lammpsLog is what holds for every loop from here on, and the loop whose report is being read.
type lammpsLog struct {
	header, loop run
	ranks        int64
	// kokkosGPUs is the most that one node gives, and ranksPerGPU comes from the GPU package.
	kokkosGPUs, ranksPerGPU int64
	usesGPUs, inReport      bool
}

// readLAMMPS ranks loops by their time: the longest is the main run, and the others warm it up.
func readLAMMPS(s *scanner) {
	var l lammpsLog
	running := false
	for s.next() {
		switch {
		case s.is("LAMMPS (# @ #"):
			l.finish(s)
			l = lammpsLog{header: run{version: plain(s.caught[0] + " " + s.caught[1] + " " + s.caught[2])}}
			l.header.cite(s, gaveVersion)
		case s.is("Per MPI rank memory", "Memory usage per processor", "Step "):
			l.finish(s)
			running = true
		case s.is("Loop time of # on # procs…for # steps with # atoms"):
			l.finish(s)
			if running = false; s.hasBetter(s.number(0)) {
				s.count++
				continue
			}
			l.loop, l.inReport = l.header, s.whole(2) > 0
			l.loop.cores, l.ranks, l.loop.length = s.whole(1), s.whole(1), counted(s.whole(2), unit.Steps)
			l.loop.seconds, l.loop.rank = s.number(0), s.number(0)
			l.loop.speed, l.loop.speedUnit = ratio(s.number(2), s.number(0)), "steps/s"
			l.loop.problem = counted(s.whole(3), unit.New("atom", "atoms"))
			l.loop.cite(s, "cores, steps and wall time")
		case l.inReport && s.is("Performance: # ns/day, # hours/ns"):
			l.loop.setNanoseconds(s.number(0), s.number(1))
			l.loop.cite(s, gaveSpeed)
		case s.is("#% CPU use with # MPI tasks"):
			l.ranks = s.whole(1)
		case s.is("Minimization stats"):
			l.inReport = false
			s.failAsMinimisation(s.line.Number)
		case s.is("timestep #"):
			l.header.setup = s.number(0).String()
		case s.is("will use up to # GPU(s) per node", "using # GPU(s)") && s.whole(0) > 0:
			l.kokkosGPUs, l.usesGPUs = s.whole(0), true
			l.header.cite(s, gaveGPUs)
		case s.is("- with # proc(s) per device"):
			l.ranksPerGPU, l.usesGPUs = s.whole(0), true
			l.header.cite(s, gaveGPUs)
		case s.is("package gpu", "- GPU package", "suffix gpu", "pair_style …/gpu", "(#) pair …/gpu") &&
			!l.usesGPUs:
			l.usesGPUs = true
			l.header.cite(s, gaveGPUs)
		}
	}
	l.finish(s)
	if running {
		s.cut = remark{text: cutShort}
	}
}

func (l *lammpsLog) finish(s *scanner) {
	if !l.inReport {
		return
	}
	// The log has no count of nodes, so GPUs are known only from the ranks.
	switch {
	case l.ranksPerGPU > 0:
		l.loop.gpus = (l.ranks + l.ranksPerGPU - 1) / l.ranksPerGPU
	case l.ranks <= l.kokkosGPUs:
		l.loop.gpus = l.ranks
	case l.usesGPUs:
		l.loop.doubtGPUs(l.ranks, max(l.kokkosGPUs, 1))
	}
	l.inReport = false
	s.keep(l.loop)
}
