package benchlog

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

func amber() program {
	return program{"AMBER", []string{
		"Amber # PMEMD #$", "Amber # SANDER #$", "Amber # SANDER Scripps",
		"| PMEMD implementation of SANDER",
	}, readAMBER}
}

func readAMBER(s *scanner) {
	r := run{size: size{cores: 1}}
	// Averages are printed for the last steps too.
	ofAllSteps, minimises, ended := false, false, false
	for s.next() {
		switch {
		case s.is("Amber # PMEMD", "Amber # SANDER"):
			r, ended = run{version: s.version(0), size: size{cores: 1}}, false
			r.cite(s, gaveVersion)
		case s.is("| Running AMBER/MPI version on #"):
			r.cores = s.whole(0) // They are ranks, even where it says nodes.
			r.cite(s, gaveRanks)
		case s.is("| @ Device ID in use:"):
			r.gpus++
			r.cite(s, "one of the GPUs")
		case s.is("| @ Device Name:"):
			_, model, _ := strings.Cut(s.line.Text, ":")
			r.gpuModel = plain(model)
		case s.is("NATOM = #"):
			r.setAtoms(s)
		// The control data follow the echo of the input, and so have the last word.
		case s.is("imin = #, nmropt"):
			minimises = s.whole(0) != 0
		case s.is("t = #, dt = #"):
			r.setup = s.number(1).String()
		case s.is("nstlim = #, nscm"):
			r.length = counted(s.whole(0), unit.Steps)
			r.cite(s, gaveLength)
		case s.is("| Average timings for"):
			ofAllSteps = s.is("| Average timings for all steps")
		case ofAllSteps && s.is("| Elapsed(s) = #"):
			r.seconds = s.number(0)
		case ofAllSteps && !minimises && s.is("| ns/day = # seconds/ns = #"):
			// Both have two decimals, so a slow run's ns/day has few digits.
			r.speed, r.speedUnit, ended = s.number(0), nsPerDay, true
			if exact.Int(10).Above(r.speed) {
				r.speed = ratio(exact.Int(86_400), s.number(1))
			}
			r.cite(s, gaveSpeed)
			s.keep(r)
		case s.is("| Total wall time", "| Master Total wall time", "| Run done at"):
			ended = true
		}
	}
	if minimises {
		s.failAsMinimisation(0)
	} else if !ended {
		s.cut = remark{text: cutShort}
	}
}
