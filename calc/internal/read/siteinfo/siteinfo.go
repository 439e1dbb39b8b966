// Package siteinfo recovers a grid site's power from YAIM's site-info.def, and
// reports the values that disagree with each other or with EGI's rules.
package siteinfo

import (
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

const si2kPerHS06 = 250

type site struct {
	variables map[string]variable
	out       *intake.Reading
	err       error // the first value that could not be read
}

// Read reads a site-info.def into one node type that has the site's averages.
func Read(lines *intake.Lines, out *intake.Reading) error {
	out.Kind = "YAIM site-info.def"
	out.Set("site", "gridpp")
	variables, err := readVariables(lines, out)
	if err != nil {
		return err
	}
	s := site{variables: variables, out: out}
	logical, physical := s.count("CE_LOGCPU"), s.count("CE_PHYSCPU")
	cores, benchmark := s.description()
	benchmark = s.settleBenchmark(benchmark)
	s.capabilities()
	if s.err != nil {
		return s.err
	}
	s.checkCounts(logical, physical, cores)
	nodes := gcd(logical, physical)
	out.Say(0, "%s logical CPUs × %s HS06 = %s HS06.", exact.Int(logical).Full(), benchmark.Full(),
		benchmark.Mul(exact.Int(logical)).Full())
	out.Say(0, "The file has only the site's totals, so one row stands for all its nodes. "+
		"Replace it with the real node types to get their scaling factors.")
	return out.Add(variables["CE_LOGCPU"].line, map[string]string{
		"type": "Site average", "nodes": intake.CountText(nodes),
		"slots": intake.CountText(logical / nodes),
		"cpus":  intake.CountText(physical / nodes), "hs06": intake.NumberText(benchmark),
	})
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (s *site) fail(line int, format string, args ...any) {
	if s.err == nil {
		s.err = intake.Refuse(line, format, args...)
	}
}

// number reads a value above 0, written as programs write it.
func (s *site) number(name string, v variable) exact.Num {
	n, err := exact.Parse(v.text)
	switch {
	case strings.ContainsAny(v.text, "$`<@"):
		s.fail(v.line, "%s is %s, a variable or a placeholder, and its value is never guessed. "+
			"Write the number.", name, phrase.Quote(v.text))
	case err != nil || n.Sign() <= 0 || strings.Contains(v.text, "/"):
		s.fail(v.line, "%s is %s. Write a number above 0, with a point before any fraction.", name,
			phrase.Quote(v.text))
	default:
		return n
	}
	return exact.Int(1)
}

func (s *site) count(name string) int64 {
	v, given := s.variables[name]
	if !given {
		s.fail(0, "The file does not set %s, so the site's power cannot be worked out. "+
			"Add it, or use the file of the CE that publishes the site.", name)
	}
	n := s.number(name, v)
	if _, digits := intake.Whole(strings.TrimSuffix(v.text, ".0")); !digits {
		s.fail(v.line, "%s is %s. Write a whole number, in digits alone.", name, phrase.Quote(v.text))
	}
	return intake.Scaled(n, 1)
}

// description reads Cores=5.47,Benchmark=14.61-HEP-SPEC06. Each is zero if it is not there.
func (s *site) description() (cores, benchmark exact.Num) {
	v := s.variables["CE_OTHERDESCR"]
	for item := range strings.SplitSeq(v.text, ",") {
		switch name, text, _ := strings.Cut(strings.TrimSpace(item), "="); strings.ToLower(name) {
		case "cores":
			cores = s.number("Cores", variable{v.line, text})
		case "benchmark":
			text, unit, _ := strings.Cut(text, "-")
			benchmark = s.number("Benchmark", variable{v.line, text})
			if unit != "HEP-SPEC06" {
				s.out.Warn(v.line, "Benchmark should end in -HEP-SPEC06. It is read as HS06.")
			}
		case "":
		default:
			s.fail(v.line, "%s is neither Cores= nor Benchmark=. "+
				"Write CE_OTHERDESCR as Cores=5.47,Benchmark=14.61-HEP-SPEC06.", phrase.Quote(item))
		}
	}
	return cores, benchmark
}

// settleBenchmark gives the HS06 of a slot, from Benchmark or else from CE_SI00.
func (s *site) settleBenchmark(benchmark exact.Num) exact.Num {
	v, given := s.variables["CE_SI00"]
	switch {
	case !given && benchmark.IsZero():
		s.fail(0, "The file gives neither a Benchmark in CE_OTHERDESCR nor CE_SI00, "+
			"so the site's power cannot be worked out. Add one.")
		return benchmark
	case !given:
		s.out.Warn(0, "The file does not set CE_SI00. It should be Benchmark × 250.")
		return benchmark
	}
	si00 := s.number("CE_SI00", v)
	if !si00.IsInt() {
		s.out.Warn(v.line, "CE_SI00 must be a whole number, and is %s.", si00)
	}
	if benchmark.IsZero() {
		s.out.Warn(v.line,
			"CE_OTHERDESCR has no Benchmark, so the power is worked out from CE_SI00 ÷ 250.")
		return si00.Quo(exact.Int(si2kPerHS06))
	}
	// Benchmark is rounded to 0.01, which is 1.25 SI2K either way, and CE_SI00 to 1.
	expected := benchmark.Mul(exact.Int(si2kPerHS06))
	if apart(si00, expected, exact.Frac(7, 4)) {
		s.out.Warn(v.line, "CE_SI00 is %s, and Benchmark × 250 is %s. "+
			"The power is worked out from Benchmark.", si00, expected)
	} else if !si00.Equal(expected.Round(0)) {
		s.out.Say(v.line, "CE_SI00 is %s here, and %s when worked out from the rounded Benchmark. "+
			"The two agree within that rounding.",
			si00, expected.Round(0))
	}
	return benchmark
}

func apart(a, b, slack exact.Num) bool { return a.Sub(b).Above(slack) || b.Sub(a).Above(slack) }

func (s *site) checkCounts(logical, physical int64, cores exact.Num) {
	line, mean := s.variables["CE_OTHERDESCR"].line, exact.Frac(logical, physical)
	if physical > logical {
		s.out.Warn(s.variables["CE_PHYSCPU"].line,
			"CE_PHYSCPU (%d) is above CE_LOGCPU (%d), which EGI's validator warns of. "+
				"They may be swapped.", physical, logical)
	}
	switch {
	case logical == 1 && physical == 1:
		s.out.Warn(s.variables["CE_LOGCPU"].line,
			"One logical and one physical CPU is what a second CE publishes. "+
				"The site's power is in the first CE's file.")
	case cores.IsZero():
		s.out.Warn(line, "CE_OTHERDESCR has no Cores. It should be CE_LOGCPU ÷ CE_PHYSCPU, which is %s.",
			mean.Fixed(2))
	case apart(cores, mean, exact.Frac(1, 100)):
		s.out.Warn(line, "Cores is %s, and CE_LOGCPU ÷ CE_PHYSCPU is %s. "+
			"That is right only if other CEs publish the rest of the CPUs.",
			cores, mean.Fixed(2))
	}
}
