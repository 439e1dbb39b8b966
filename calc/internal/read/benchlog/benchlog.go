// Package benchlog reads the logs that programs write. Their lines go in, and out come a row for
// each problem, with its size and speed, and scaling evidence where it was run at several sizes.
// No name of a user, host, file or path reaches the rows.
package benchlog

import (
	"slices"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A program is one kind of log.
type program struct {
	name string
	// signs are patterns of lines that only its logs have.
	signs []string
	// read goes through the log, and keeps each run that it finds.
	read func(*scanner)
}

func programs() []program {
	return []program{
		gromacs(),
		lammps(),
		namd(),
		amber(),
		cesm(),
		openFOAM(),
		vasp(),
		espresso(),
		seff(),
	}
}

// Kinds names the programs whose logs can be read.
func Kinds() (names []string) {
	for _, p := range programs() {
		names = append(names, p.name)
	}
	return names
}

// Starts reports whether a file with these first lines is a log.
func Starts(head []intake.Line) bool {
	_, known := programOf(head)
	return known
}

func programOf(head []intake.Line) (program, bool) {
	all := programs()
	var s scanner
	for _, line := range head {
		s.set(line)
		if at := slices.IndexFunc(all, func(p program) bool { return s.is(p.signs...) }); at >= 0 {
			return all[at], true
		}
	}
	return program{}, false
}

// A Log is the runs in one file.
type Log struct {
	file    string
	program string
	runs    []run
	// count is how many runs were timed, of which runs may hold only some.
	count int
	// fault is why the last run gave no figure, and cut why the log is not whole.
	fault, cut remark
	// minimises says that the fault is a minimisation, which no longer run would mend.
	minimises bool
}

// Scan streams a file for which Starts holds. Its name is for messages only.
func Scan(name string, lines *intake.Lines) Log {
	p, _ := programOf(lines.Head())
	s := scanner{lines: lines, Log: Log{file: name, program: p.name}}
	p.read(&s)
	if s.timeout.line > 0 && (s.cut.text != "" || len(s.runs) == 0) {
		s.cut = s.timeout
	}
	return s.Log
}
