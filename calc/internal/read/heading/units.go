package heading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// The units of a time with one colon.
const (
	HoursAndMinutes   = "h:mm"
	MinutesAndSeconds = "m:ss"
)

// Modules is the unit of GPUs that are two GCDs each.
const Modules = "modules"

// Each line is a unit as its field takes it, and then the words for it as Fold gives them.
const (
	clockUnits = "h hr hrs hour hours hora hores horas stunden 時間 hh:mm:ss h:mm:ss\n" +
		"min m mins minute minutes minut minuts minuto minutos 分\n" +
		"s sec secs second seconds segon segons segundo segundos 秒\n" +
		"d day days dia dies dias 日 日数\n" +
		HoursAndMinutes + " hh:mm h:min hh:min\n" + MinutesAndSeconds + " mm:ss"
	dataUnits   = "MB mb\nMiB mib\nGB gb\nGiB gib\nTB tb\nTiB tib"
	multipliers = "k thousand thousands milers miles 千 1e3 x1e3 1000 1000s x1000 tsd kilo\n" +
		"M m million millions milions millones millionen mio mln mega 百万 1e6 x1e6\n" +
		"B b bn billion billions\nT t trillion trillions"
)

func unitIn(table, word string) string {
	for line := range strings.Lines(table) {
		if u, _, _ := strings.Cut(line, " "); intake.InList(word, strings.TrimSpace(line)) {
			return u
		}
	}
	return ""
}

func isClockFormat(word string) bool {
	return strings.Contains(word, ":") && unitIn(clockUnits, strings.ToLower(word)) != ""
}

// Units lists the units that a key's column is often in.
func Units(key string) (choices []result.Choice) {
	var units []string
	switch quantity, _, _ := strings.Cut(key, "/"); quantity {
	case plankey.Time:
		return []result.Choice{{Value: "", Label: "hours"}, {Value: "min", Label: "minutes"},
			{Value: "s", Label: "seconds"},
			{Value: "d", Label: "days"}, {Value: HoursAndMinutes, Label: HoursAndMinutes},
			{Value: MinutesAndSeconds, Label: MinutesAndSeconds}}
	case plankey.Memory, plankey.Disk, plankey.Output:
		units = []string{"MB", "GB", "TB"}
	case plankey.GPUs:
		units = []string{Modules}
	case plankey.Volume:
		units = []string{"GB", "TB", "TiB"}
	case plankey.Work:
		units = []string{
			"ps", "ns", "µs", "days", "months", "years", "Myr", "steps", "tokens", "B tokens",
		}
	case plankey.Speed:
		units = []string{
			"ns/day", "ns/day/GPU", "h/ns", "SYPD", "s/step", "tokens/s", "tokens/s/GPU", "TFLOP/s/GPU",
		}
	case plankey.Parameters:
		units = []string{"M", "B"}
	case plankey.Cost, plankey.Total:
		units = []string{"core-hours", "node-hours", "GPU-hours"}
	default:
		return nil
	}
	choices = []result.Choice{{Value: "", Label: "as written"}}
	for _, u := range units {
		choices = append(choices, result.Choice{Value: u, Label: u})
	}
	return choices
}

// Unit reads some words as a unit of a key's column. It gives "" for none that suits the key.
func Unit(key, text string) string {
	text = strings.Trim(text, "()[] ")
	word := Fold(text)
	if isClockFormat(text) {
		word = strings.ToLower(text)
	}
	switch quantity, _, _ := strings.Cut(key, "/"); quantity {
	case plankey.Time:
		return unitIn(clockUnits, word)
	case plankey.Memory, plankey.Disk, plankey.Volume, plankey.Output:
		return unitIn(dataUnits, word)
	case plankey.GPUs:
		return unitIn(Modules, word)
	case plankey.Parameters:
		return unitIn(multipliers, word)
	case plankey.Work:
		words, _ := wordsOf(text)
		return workUnit(words)
	case plankey.Speed:
		if _, err := typed.ReadSpeed("1 "+text, nil); err == nil {
			return text
		}
	case plankey.Cost, plankey.Total:
		words, _ := wordsOf(text)
		return costUnit(words).unit()
	}
	return ""
}

// unitNamed finds a key's unit anywhere in a heading, for a column whose meaning the user gave.
func unitNamed(key, title string) string {
	_, inside := inBrackets(title)
	words, _ := wordsOf(title)
	for _, text := range slices.Concat([]string{inside, title}, words) {
		if u := Unit(key, text); u != "" {
			return u
		}
	}
	return ""
}

// readJobs reads the headings of a table of jobs that hold a unit.
func (v Vocabulary) readJobs(title string, words []string, perRun bool) Meaning {
	before, inside := inBrackets(title)
	if m := v.readCost(before, inside, words, perRun); m.Key != "" {
		return m
	}
	for i, word := range words {
		// A unit may stand for its quantity, as in "Minutes per step".
		for _, quantity := range []string{plankey.Time, plankey.Memory, plankey.Parameters} {
			u, rest := Unit(quantity, word), slices.Concat(words[:i], words[i+1:])
			if i == 0 && (len(rest) == 0 || rest[0] == per) && quantity != plankey.Parameters {
				rest = slices.Insert(rest, 0, quantity)
			}
			if m := v.lookUp(rest); u != "" && m.Key != plankey.Work && Unit(m.Key, word) == u {
				m.Unit = u
				return m
			}
		}
	}
	if u := v.speedUnit(title, before, inside); u != "" {
		return Meaning{Key: plankey.Speed, Unit: u}
	}
	return v.readWork(words, before, inside)
}

// speedUnit finds the unit in "ns/day", "Speed (tokens/s/GPU)" or "Performance SYPD".
func (v Vocabulary) speedUnit(title, before, inside string) string {
	named := func(text string) bool { return v.words[Fold(text)].Key == plankey.Speed }
	first, rest, _ := strings.Cut(title, " ")
	switch {
	case named(before):
		return inside
	case named(first) && inside == "":
		return rest
	case inside != "" && Unit(plankey.Speed, inside) != "":
		return inside
	case v.words[Fold(first)].Key != "" && v.words[Fold(first)].Key != plankey.Steps:
		// "Cost per day" is no speed.
		return ""
	}
	return Unit(plankey.Speed, title)
}

// readWork reads "Simulated years", "Length (ns)", "Time (ns)", "Tokens (B)" or "Work (genomes)".
func (v Vocabulary) readWork(words []string, before, inside string) Meaning {
	for i := range words {
		name, u := v.lookUp(words[:i]), workUnit(words[i:])
		// A time in days or years is the clock's, but none takes nanoseconds.
		_, notClock := typed.Hours("1 " + u)
		if u != "" && (i == 0 || name.Key == plankey.Work ||
			(name.Key == plankey.Time && notClock != nil)) {
			return Meaning{Key: plankey.Work, Unit: u}
		}
	}
	name, _ := wordsOf(before)
	if m := v.lookUp(name); m.Key == plankey.Work && !m.Weak {
		return Meaning{Key: plankey.Work, Unit: inside}
	}
	return Meaning{}
}

// workUnit reads a simulated time or tokens, perhaps with a multiplier.
func workUnit(words []string) string {
	var multiplier, u string
	for _, word := range words {
		known := unitIn(
			"years year anys any anos ano 年 年数\nmonths month mesos meses\ntokens token トークン数", word)
		switch {
		case intake.InList(word, "simulated simulation sim model simulats simulat simulados simulado"):
		case multiplier == "" && unitIn(multipliers, word) != "":
			multiplier = unitIn(multipliers, word) + " "
		case u == "" && known != "":
			u = known
		case u == "" && typed.UnitOf(word).Kind == unit.Time:
			u = typed.UnitOf(word).Plural
		default:
			return ""
		}
	}
	if u == "" {
		return ""
	}
	return multiplier + u
}

// UnitOwner gives the key that a column of units is for, as its heading or a cell shows, or "".
func (v Vocabulary) UnitOwner(title, cell string) string {
	words, _ := wordsOf(title)
	for _, word := range words {
		if key := v.words[word].Key; Units(key) != nil {
			return key
		}
	}
	switch {
	case Unit(plankey.Time, cell) != "":
		return plankey.Time
	case Unit(plankey.Memory, cell) != "":
		return plankey.Memory
	case v.IsCostUnit(cell):
		return plankey.Total
	}
	return ""
}

// IsCostUnit reports whether some text is a unit of computing time, and nothing else.
func (v Vocabulary) IsCostUnit(text string) bool {
	m := v.Read(text)
	return m.Key == plankey.Total && m.Weak
}

// UnitAtStart reads the words after a number in a sentence, if they make it an amount of computing
// time and no rate: "million core-hours on LUMI".
func (v Vocabulary) UnitAtStart(text string) (m Meaning, found bool) {
	words := strings.Fields(strings.ReplaceAll(text, "/", " per "))
	for n := min(len(words), 4); n > 0; n-- {
		m = v.Read(strings.Join(words[:n], " "))
		// Points and AU are more often those of a grid or an orbit.
		if strings.Contains(m.Unit, "-") || intake.InList(m.Billed, "SU UC BU SBU credits") {
			return m, m.Key == plankey.Total && (n == len(words) || words[n] != per)
		}
	}
	return m, false
}

// partOfWork is in a unit of work, and is not its length: "Time step (fs)".
var partOfWork = regexp.MustCompile(`(step|\b[dδ]t|interval|frequency|every|stride) `)

// WorkOf gives the unit of work that a cost or a speed is per, if a heading names it:
// "Genomes" for "h/genome".
func WorkOf(m Meaning, title string) string {
	words, _ := wordsOf(title)
	_, u, _ := strings.Cut(m.Unit, "per ")
	if speed, err := typed.ReadSpeed("1 "+m.Unit, nil); m.Key == plankey.Speed && err == nil {
		u = speed.WorkUnit.Plural
	}
	if noun := strings.Join(words, " "); u != "" && !partOfWork.MatchString(noun) &&
		typed.Same(typed.UnitOf(noun), typed.UnitOf(u)) {
		return noun
	}
	return ""
}

// aboutOthers is what a caption says that is no unit of its table: an amount, or millions of atoms.
var aboutOthers = regexp.MustCompile(`(?i)(table|tab\.?) ?\d+|` +
	`(^|[^\w^])[\d.,]+ ?(k|m|thousand|[mb]illion)?( (cpu|gpu|core|node))?( [\w-]+)?\b|` +
	`(thousands|[mb]illions) of (\w+)`)

// japaneseUnit is "Unit: thousand node-hours", which has no spaces between its words.
var japaneseUnit = regexp.MustCompile(`単位[:：は ]*(千|百万|万)?(\pL*)`)

// InCaption gives a unit that some words near a table name for a column whose heading lacks it:
// "in millions", "GPU-hours" or "in minutes".
func InCaption(m Meaning, caption string) string {
	caption = aboutOthers.ReplaceAllStringFunc(powersOfTen.Replace(caption), func(text string) string {
		_, of, _ := strings.Cut(Fold(text), "sof")
		if startsUnit([]string{of}) || intake.InList(of, "hours core cpu gpu node units") {
			return text
		}
		return " "
	})
	words, _ := wordsOf(japaneseUnit.ReplaceAllString(caption, " $1 $2 "))
	for i, word := range words {
		if intake.InList(word, "kh mh") ||
			intake.InList(word, "k m") && i+1 < len(words) && startsUnit(words[i+1:]) {
			words[i] = map[byte]string{'k': "kilo", 'm': "mega"}[word[0]]
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 && word != "h" })
	isClock := func(word string) bool { return intake.InList(unitIn(clockUnits, word), "min s d") }
	own, _ := wordsOf(m.Unit)
	has := costUnit(own)
	found := costUnit(slices.DeleteFunc(words, func(word string) bool { return word == per }))
	if at := slices.IndexFunc(found.rest, isClock); at >= 0 && m.Unit == "" &&
		strings.HasPrefix(m.Key, plankey.Time) {
		return found.rest[at]
	}
	// Core-hours are what a bare cost is most often in, so they alone are no news.
	isNews := has.multiplier == "" && found.multiplier != "" ||
		has.hours+m.Billed == "" && found.hours != "" && found.hours != "core-hours"
	if !isNews || m.Key != plankey.Cost && m.Key != plankey.Total {
		return ""
	}
	has.multiplier = cmp.Or(has.multiplier, found.multiplier)
	has.hours = cmp.Or(has.hours, found.hours)
	return has.unit()
}
