package typed

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// resolve finds what one side of a unit measures. Words that measure nothing only count.
func (r *reading) resolve(side string, under bool) []factor {
	var simulated, wall bool
	all := tokensOf(strings.Replace(strings.ToLower(side), "vector engine", "gpu", 1))
	var tokens []string
	for _, token := range all {
		switch hardware, clock := splitJoined(token); {
		case listed(simulatedWords, token):
			simulated = true
		case in(wallWords, token):
			wall = true
		case hardware != "":
			tokens = append(tokens, hardware, clock)
		case token != "de":
			tokens = append(tokens, token)
		}
	}
	if len(all) == 0 {
		return nil
	}
	if tokens == nil {
		tokens = all // as in 5 simulations
	}
	factors := r.measure(tokens, side)
	if len(factors) < 2 && !under && r.namesOwn(side) {
		return slices.Clone(r.target)
	}
	if f := &factors[0]; f.dimension == duration {
		f.wall = wall
		if f.simulated = simulated; simulated {
			f.name = f.name.Qualified("simulated")
		}
	}
	factors[0] = r.inOwnSteps(factors[0])
	return factors
}

// inOwnSteps makes a GB 2³⁰ bytes in a field that is binary.
func (r *reading) inOwnSteps(f factor) factor {
	if f.dimension == data && r.binary && !f.fixed {
		f.size = dictionary[strings.ToLower(f.name.Plural[:1])+"ib"].size.Max(exact.Int(1))
	}
	return f
}

// splitJoined finds hardware and a time in one word: nodeh, corehours, ノード時間.
func splitJoined(token string) (hardware, clock string) {
	for _, hardware := range []string{"node", "core", "cpu", "gpu", "gcd", "module", "ノード", "コア"} {
		clock, found := strings.CutPrefix(token, hardware)
		if f, _ := lookUp(clock); found && f.dimension == duration && clock != "s" {
			return hardware, clock
		}
	}
	return "", ""
}

// measure picks the unit out of the tokens of one side.
func (r *reading) measure(tokens []string, side string) []factor {
	var hardware, others []factor
	for i, token := range tokens {
		f, found := lookUp(token)
		switch last := i == len(tokens)-1; {
		case !found, f.dimension == foreign && len(token) == 1 && len(tokens) > 1:
		case f.isHardware():
			hardware = append(hardware, f)
		// Only the ends of a phrase hold its unit: years spin-up, forecast days.
		case i == 0 || last || hardware != nil || f.dimension == foreign:
			others = append(others, f)
		}
	}
	named := func(d dimension) []factor {
		return []factor{{dimension: d, name: unit.Word(side), size: exact.Int(1)}}
	}
	isForeign := func(f factor) bool { return f.dimension == foreign }
	end := tokens[len(tokens)-1]
	_, endsInUnit := lookUp(end)
	switch {
	// 4 NS mergers are 4 runs, and 768 atm + 168 ocn are cores.
	case r.things && r.root.op == "" &&
		(len(tokens) > 1 && !endsInUnit || unit.SameWord(side, r.thing)),
		r.own.IsHardware() && side == "atm":
		return named(word)
	case slices.ContainsFunc(others, isForeign), len(others) > 1:
		return named(foreign)
	// Second-order runs are runs.
	case hardware == nil && (others == nil ||
		!endsInUnit && strings.HasPrefix(strings.ToLower(side), tokens[0]+"-")):
		return named(word)
	// Socket-hours are no hours.
	case hardware == nil && len(tokens) > 1 && endsInUnit &&
		!strings.HasSuffix(strings.ToLower(side), " "+end):
		return named(foreign)
	case hardware == nil:
		return others
	}
	first, last := hardware[0], hardware[len(hardware)-1]
	switch {
	case others != nil:
		// Hours of some other machine's A100s are not this one's.
		if others[0].dimension != duration || len(tokens) > len(hardware)+1 ||
			first.name != last.name ||
			slices.ContainsFunc(tokens, startsWithModel) {
			return named(foreign)
		}
		others[0].held = true
		return []factor{last, others[0]}
	// 4 × 128 core nodes are no 512 nodes.
	case tokens[0] == "core" && last.dimension != cores:
		return named(foreign)
	// 3 node counts are counts, and 10 GPU jobs jobs, but 3 × 10 GPU jobs may be jobs of 10 GPUs.
	case !endsInUnit && !strings.HasSuffix(tokens[0], "s") && !startsWithModel(tokens[0]) &&
		(r.root.op != result.Product || r.own == unit.None && !listed(repeatNouns, end)):
		return named(word)
	}
	return []factor{last}
}

// namesOwn reports whether words name the field's unit, perhaps without its first words: SU for
// CPU SU, and TB-h for TB-hours.
func (r *reading) namesOwn(words string) bool {
	if r.own == unit.None {
		return false
	}
	same := func(a, b string) bool {
		x, known := lookUp(a)
		y, _ := lookUp(b)
		return unit.SameWord(a, b) || known && x.name == y.name
	}
	typed := tokensOf(words)
	own, _, _ := strings.Cut(r.own.Plural, " per ")
	if len(typed) == 2 && typed[0] == "service" && unit.SameWord(typed[1], "unit") &&
		strings.HasSuffix(strings.TrimSuffix(own, "s"), "SU") {
		return true
	}
	for {
		if len(typed) > 0 && slices.EqualFunc(typed, tokensOf(own), same) {
			return true
		}
		var found bool
		if _, own, found = strings.Cut(own, " "); !found || r.own.Kind >= unit.NodeTime &&
			len(tokensOf(own)) < 2 {
			return false
		}
	}
}

// factorsOf is what one of Corehours' or a card's units measures.
func factorsOf(u unit.Unit) []factor {
	hardware := []string{"node", "core", "gpu", "gcd"}
	switch {
	case u.Kind >= unit.NodeTime:
		hour := dictionary["h"]
		hour.held = true
		return []factor{dictionary[hardware[u.Kind-unit.NodeTime]], hour}
	case u.Kind >= unit.NodeCount:
		return []factor{dictionary[hardware[u.Kind-unit.NodeCount]]}
	case u.Kind == unit.Time, u.Kind == unit.Data, u.Kind == unit.Operations:
		if f, found := dictionary[strings.ToLower(u.Plural)]; found {
			return []factor{f}
		}
		return (&reading{root: &term{}}).resolve(u.Plural, false)
	case u.Kind == unit.Bare, u.Kind == unit.Percentage:
		return nil
	}
	return []factor{chargeIn(u)}
}

func chargeIn(u unit.Unit) factor { return factor{dimension: charge, name: u, size: exact.Int(1)} }

// UnitOf is the unit that words name: one that is known, or else the words themselves.
func UnitOf(words string) unit.Unit {
	return value{factors: (&reading{root: &term{}}).resolve(words, false)}.unit()
}

// HardwareOf gives the nodes, cores, GPUs or GCDs that words name, or None.
func HardwareOf(words string) unit.Unit {
	if u := UnitOf(words); u.IsHardware() && !startsWithModel(words) && u != unit.Modules {
		return u
	}
	return unit.None
}

// Convert is how many of one unit make one of another, if the two measure one thing.
func Convert(from, to unit.Unit) (exact.Num, bool) {
	if from.Kind == unit.Bare && to.Kind == unit.Other {
		// Work that is a bare number is in units.
		return exact.Int(1), head(to) == "unit"
	}
	if from.Kind != to.Kind || from.Kind == unit.Bare {
		return exact.Int(1), false
	}
	if from.Kind == unit.Other {
		return exact.Int(1), sameNoun(from, to)
	}
	return value{factors: factorsOf(from)}.scale().Quo(value{factors: factorsOf(to)}.scale()), true
}

// Same reports whether two units measure one thing.
func Same(a, b unit.Unit) bool {
	_, same := Convert(a, b)
	return same
}
