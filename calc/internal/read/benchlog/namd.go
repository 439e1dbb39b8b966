package benchlog

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

func namd() program {
	return program{"NAMD", []string{"Info: NAMD @ for ", "Info: Benchmark time: # CPUs"}, readNAMD}
}

// A namdRun is one start of NAMD.
type namdRun struct {
	run
	// femtoseconds and perStep give the speed. The days/ns beside them became ns/day in version 3.
	femtoseconds, perStep exact.Num
	devices               map[string]bool
	// commThreads says that each process has a core for messages, beside those that it counts.
	commThreads            bool
	hostCores, hostThreads int64
	// A minimisation prints timings too, and stays in the averages of what follows it.
	minimising, minimised, averaged bool
	started                         bool
}

func readNAMD(s *scanner) {
	r := namdRun{devices: map[string]bool{}}
	for s.next() {
		switch {
		case s.is("Info: NAMD @ for "):
			r.version, r.started = s.version(0), true
			r.cite(s, gaveVersion)
		case r.readHardware(s):
		case s.is("Info: # ATOMS$"):
			r.setAtoms(s)
		case s.is("Info: TIMESTEP #", "TCL: Setting parameter timestep to #"):
			r.femtoseconds = s.number(0)
			r.cite(s, gaveStep)
		case s.is("TCL: Minimizing for", "MINIMIZER ", "LINE MINIMIZER", "Info: …MINIMIZATION ACTIVE"):
			r.minimising, r.minimised = true, true
		case s.is("TCL: Running for"):
			r.minimising = false
		case r.minimising && !s.is("WallClock:"):
		case s.is("Info: Benchmark time: # CPUs # s/step"):
			r.cores, r.perStep, r.averaged, r.started = max(r.cores, s.whole(0)), s.number(1), true, true
			r.cite(s, gaveSpeed)
		case !r.minimised && s.is("PERFORMANCE: # averaging # ns/day, # sec/step"):
			r.perStep, r.averaged = s.number(2), true
			r.cite(s, gaveSpeed)
		case !r.averaged && s.is("TIMING: #…Wall: #, #/step"):
			r.perStep = s.number(2)
			r.cite(s, gaveSpeed)
		case s.is("WallClock:"):
			r.finish(s)
			r = namdRun{devices: map[string]bool{}}
		}
	}
	if r.started {
		r.finish(s)
		s.cut = remark{text: cutShort}
	}
}

func (r *namdRun) readHardware(s *scanner) bool {
	const mostDevices = 100_000
	switch {
	case s.is("Charm++> Running in SMP mode"):
		r.commThreads = true
		r.cite(s, "a core more in each process")
	case s.is("Charm++> Running on # hosts (# sockets x # cores x # PUs"):
		r.hostCores = intake.Times(s.whole(1), s.whole(2))
		r.hostThreads = intake.Times(r.hostCores, s.whole(3))
	case s.is("Info: Running on # processors, # nodes, # physical nodes"):
		r.cores, r.nodes = s.whole(0), s.whole(2)
		if r.commThreads {
			r.cores += s.whole(1)
		}
		r.cite(s, "cores and nodes")
	case s.is("Pe # physical rank # binding to @ device # on @") && len(r.devices) < mostDevices:
		r.devices[s.caught[3]+" "+s.caught[4]] = true
		if quoted := strings.Split(s.line.Text, "'"); len(quoted) == 3 {
			r.gpuModel = plain(quoted[1])
		}
		r.cite(s, "one of the GPUs")
	default:
		return false
	}
	return true
}

func (r *namdRun) finish(s *scanner) {
	switch {
	case r.perStep.IsZero() && r.minimised:
		s.failAsMinimisation(0)
		return
	case r.perStep.IsZero():
		return
	case r.femtoseconds.IsZero():
		r.speed, r.speedUnit = r.perStep, "s/step"
	default:
		r.speed, r.speedUnit = ratio(r.femtoseconds.Mul(exact.Frac(86_400, 1_000_000)), r.perStep),
			nsPerDay
	}
	r.gpus, r.setup = int64(len(r.devices)), r.femtoseconds.String()
	r.shareCores(intake.Times(r.hostCores, r.nodes), intake.Times(r.hostThreads, r.nodes))
	s.keep(r.run)
}
