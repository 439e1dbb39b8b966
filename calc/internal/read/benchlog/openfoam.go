package benchlog

import (
	"path"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/unit"
)

func openFOAM() program {
	return program{
		"OpenFOAM", []string{"nProcs : #$", "ExecutionTime = # s ClockTime = # s"}, readOpenFOAM,
	}
}

// A foamRun is one start of a solver. Its clocks count from then, so its first step holds the
// start-up too.
type foamRun struct {
	run
	steps       int64
	first, last intake.Line
	// inStep says that a step has begun and not yet been timed.
	inStep, started bool
	hosts           int64
}

const foamClocks = "ExecutionTime = # s ClockTime = # s"

func readOpenFOAM(s *scanner) {
	var r foamRun
	for s.next() {
		switch {
		case s.is("Time = #", "Iteration = #"):
			r.inStep, r.started = true, true
		case r.inStep && s.is(foamClocks):
			if r.steps++; r.steps == 1 {
				r.first = s.line
			}
			r.last, r.inStep = s.line, false
		case s.is("Build : "):
			r.finish(s)
			r, s.cut = foamRun{started: true}, remark{}
			if s.is("…OPENFOAM=@", "…version=@", "Build : @") {
				r.version = s.version(0)
				r.cite(s, gaveVersion)
			}
		case s.is("Exec : @"):
			// A solver of one's own may have any name.
			r.setup = path.Base(s.caught[0])
			if strings.HasSuffix(r.setup, "Foam") {
				r.name = strings.TrimSpace(plain(r.setup) + " in OpenFOAM")
			}
		case s.is("nProcs : #"):
			r.cores = s.whole(0)
			r.cite(s, gaveCores)
		case r.steps == 0 && !r.inStep && s.is("(@ #)$"):
			r.hosts++
			r.cite(s, "one of the nodes")
		case s.is("End$"):
			r.finish(s)
			r = foamRun{}
		}
	}
	if r.started {
		r.finish(s)
		s.cut = remark{text: cutShort}
	}
}

func (r *foamRun) finish(s *scanner) {
	switch {
	case !r.started:
		return
	case r.steps < 2:
		s.fault = remark{
			text: "The log times fewer than two steps, as that of a mesh utility does. " +
				"Give the solver's log.",
		}
		return
	}
	var clocks [2]struct{ processor, wall exact.Num }
	at := scanner{}
	for i, line := range []intake.Line{r.first, r.last} {
		at.set(line)
		at.is(foamClocks)
		clocks[i].processor, clocks[i].wall = at.number(0), at.number(1)
		r.cite(&at, []string{"end of the first step", "end of the last step"}[i])
	}
	r.seconds = clocks[1].wall.Sub(clocks[0].wall).Max(exact.Num{})
	// The wall clock has whole seconds. Over a few, the processor's time is the finer measure, if it
	// agrees.
	finer := clocks[1].processor.Sub(clocks[0].processor)
	if gap := finer.Sub(r.seconds); exact.Int(30).Above(r.seconds) &&
		exact.Int(1).Above(gap.Mul(gap)) {
		r.seconds = finer.Max(exact.Num{})
	}
	r.speed, r.speedUnit = ratio(r.seconds, exact.Int(r.steps-1)), "s/step"
	r.nodes, r.length = r.hosts, counted(r.steps-1, unit.Steps)
	s.keep(r.run)
}
