package heading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/unit"
)

// billingUnits are what centres call a charge, each with the words for it.
const billingUnits = "SU su sus serviceunits\nUC uc ucs\nBU bu bus\nAU au aus\nCU cu " +
	"cus\nSBU sbu sbus\n" +
	"points point punts puntos ホイント 消費ホイント\ncredits credit creditos"

var (
	hardwareWords = `(cpucore|core|cpu|nuclis?|nucleos?|コア|node|nodos?|ノート|gpu)s?`
	hoursWords    = `(?:hours?|hrs?|h|hores|horas|時間積?|(days))`
	// spending is what stands before a unit in "Training time (GPU-hours)".
	spending = regexp.MustCompile(`^(cpu|gpu|comput[a-z]{1,7}|training)?` +
		`(time|resources?|budget|usage|allocation|amount|estimate)$`)
	// It matches words run together: kcorehours, nodeh, gpudays, horasgpu.
	hardwareHours = regexp.MustCompile(`^([km]?)(?:` + hardwareWords + hoursWords +
		`|(?:hours|hores|horas)` + hardwareWords + `)$`)
)

// A cost is the parts of a heading such as "Thousands of core-hours per simulated year".
type cost struct {
	multiplier, hours, billed, per string
	// rest are the words that are none of these.
	rest []string
}

func (c cost) unit() string {
	return strings.Join(strings.Fields(c.multiplier+" "+c.hours+" "+c.per), " ")
}

func costUnit(words []string) (c cost) {
	at := slices.Index(words, per)
	if at >= 0 {
		each := words[at+1:]
		// The unit may come last, as in "Cost per year (core-hours)".
		end := 0
		for end < len(each) && !startsUnit(each[end:]) {
			end++
		}
		c.per = "per " + cmp.Or(unit.Named(workUnit(each[:end])).Singular, strings.Join(each[:end], " "))
		words = slices.Concat(words[:at], each[end:])
	}
	for len(words) > 0 {
		multiplier, hours, billed, length := cutUnit(words)
		if length == 0 {
			c.rest, length = append(c.rest, words[0]), 1
		}
		c.multiplier, c.hours, c.billed = cmp.Or(multiplier, c.multiplier), cmp.Or(hours, c.hours),
			cmp.Or(billed, c.billed)
		words = words[length:]
	}
	return c
}

func startsUnit(words []string) bool {
	_, _, _, length := cutUnit(words)
	return length > 0
}

// cutUnit reads a unit or a multiplier at the start of some words, and says how many it took.
func cutUnit(words []string) (multiplier, hours, billed string, length int) {
	for length := min(len(words), 3); length > 0; length-- {
		joined := strings.Join(words[:length], "")
		if m := hardwareHours.FindStringSubmatch(joined); m != nil {
			hours = "core-hours"
			if of := m[2] + m[4]; of == "gpu" {
				hours = "GPU-hours"
			} else if strings.HasPrefix(of, "nod") || of == "ノート" {
				hours = "node-hours"
			}
			if days := m[3]; days != "" {
				hours = strings.TrimSuffix(hours, "hours") + days
			}
			return unitIn(multipliers, m[1]), hours, "", length
		}
		if billed := unitIn(billingUnits, joined); billed != "" {
			return "", "", billed, length
		}
	}
	if word := words[0]; intake.InList(word, "ksu ksus msu msus") {
		return unitIn(multipliers, word[:1]), "", "SU", 1
	}
	if multiplier := unitIn(multipliers, words[0]); multiplier != "" {
		return multiplier, "", "", 1
	}
	power := strings.Replace(strings.TrimPrefix(words[0], "x"), "万", "1e4", 1)
	if len(power) == 3 && strings.HasPrefix(power, "1e") {
		return "× " + power, "", "", 1
	}
	return "", "", "", 0
}

// cutMultiplier takes the word that multiplies out of a unit: "thousands of UC", "SU, in millions"
// or "kSU".
func cutMultiplier(unit string) (word, rest string) {
	words := strings.Fields(strings.ReplaceAll(unit, ",", " "))
	for i, word := range words {
		if multiplier, _, _, _ := cutUnit([]string{Fold(word)}); multiplier != "" {
			others := slices.DeleteFunc(slices.Delete(words, i, i+1), func(other string) bool {
				return intake.InList(other, "of in")
			})
			return Fold(word), strings.Join(others, " ")
		}
	}
	return "", unit
}

// readCost reads the heading of a run's cost, of a cost per unit of work, or of a row's total.
func (v Vocabulary) readCost(before, inside string, words []string, perRun bool) Meaning {
	isCharge := slices.Contains(words, "charge")
	if isCharge && strings.HasPrefix(Fold(before), "charge") {
		// Any centre's unit may follow, perhaps in thousands.
		words, _ = wordsOf(before)
		if multiplier, unit := cutMultiplier(inside); multiplier != "" {
			words, inside = slices.Insert(words, 0, multiplier), unit
		}
	}
	c, isTotal := costUnit(words), false
	m := Meaning{Key: plankey.Total, Unit: c.unit(), Billed: c.billed, Charge: isCharge}
	if isCharge && c.billed == "" && c.hours == "" {
		m.Billed = inside
	}
	rest := slices.DeleteFunc(c.rest, func(word string) bool {
		total := v.words[word].Key == plankey.Total
		isTotal = isTotal || total
		return total || word == "charge"
	})
	named := v.lookUp(rest).Key == plankey.Cost
	if c.hours+c.billed != "" && spending.MatchString(strings.Join(rest, "")) {
		rest = nil
	}
	switch side := strings.Join(rest, ""); {
	case c.hours == "node-hours" && intake.InList(side, "cpu gpu"):
		m.Billed = strings.ToUpper(side) + " node-hours"
	case len(rest) > 0 && !named, !named && !isTotal && !isCharge && c.hours+c.billed == "":
		return Meaning{}
	}
	switch each := v.words[Fold(strings.TrimPrefix(c.per, "per "))].Key; {
	case isTotal && !perRun && (each == plankey.Name || each == plankey.Group):
		// "Total core-hours per type of run" is that of each row.
		c.per = ""
		m.Unit = c.unit()
	case c.per != "" && (isTotal || c.per == "per " ||
		typed.HardwareOf(strings.TrimPrefix(c.per, "per ")).IsHardware() || c.per == "per h"):
		// A price per hour, or per node, is a rate.
		return Meaning{}
	case c.per != "", perRun:
		m.Key, m.Weak = plankey.Cost, isCharge || isTotal
	case isTotal, isCharge:
	case named && c.hours == "" && c.billed == "":
		m.Key = plankey.Cost
	default:
		// "Core-hours" may be those of one run.
		m.Weak = true
	}
	return m
}

// SameUnit reports whether two names of a unit of charge differ only in spelling: "GPU node hours"
// and "GPU node-hour".
func SameUnit(a, b string) bool { return unit.SameWord(Fold(a), Fold(b)) }
