package typed

import (
	"strings"
	"time"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/unit"
)

// A year is 365 days, and a month a twelfth of it.
const hoursInYear = 365 * 24

// dictionary has every word that is more than a count, in lower case. Times are in hours.
var dictionary = func() map[string]factor {
	all := map[string]factor{}
	add := func(d dimension, name unit.Unit, size exact.Num, words string) {
		for word := range strings.FieldsSeq(strings.ToLower(name.Singular+" "+name.Plural) + " " +
			words) {
			all[word] = factor{dimension: d, name: name, size: size}
		}
	}
	symbol := func(kind unit.Kind, text string) unit.Unit {
		return unit.Unit{Kind: kind, Singular: text, Plural: text}
	}
	one, second, year := exact.Int(1), exact.Frac(1, 3600), exact.Int(hoursInYear)
	for i, prefix := range []string{"m milli", "µ micro", "n nano", "p pico", "f femto"} {
		letter, long, _ := strings.Cut(prefix, " ")
		add(duration, symbol(unit.Time, letter+"s"), second.Mul(exact.Pow10(-3*(i+1))),
			letter+"sec "+long+"second "+long+"sec")
	}
	add(duration, all["µs"].name, all["µs"].size, "μs us μsec usec")
	add(duration, symbol(unit.Time, "s"), second, "sec second seg segon segundo sekunden 秒")
	add(duration, symbol(unit.Time, "min"), exact.Frac(1, 60), "minute minut minuto minuten 分")
	add(duration, unit.H, one, "hr hour hora hores heure stunden 時間")
	add(duration, unit.Days, exact.Int(24), "d dia dies día jour tage 日 日間")
	add(duration, unit.Weeks, exact.Int(168), "w wk setmana setmanes semana 週 週間")
	add(duration, unit.Months, exact.Int(hoursInYear/12), "mo mes mesos meses ヶ月 か月 カ月 ヵ月")
	add(duration, unit.Years, year, "y yr sy any año 年 年間")
	for power, names := range map[int][2]string{1: {"decade", "decades"},
		2: {"century", "centuries"}} {
		add(duration, unit.Unit{Kind: unit.Time, Singular: names[0], Plural: names[1]},
			year.Mul(exact.Pow10(power)), "")
	}
	add(duration, symbol(unit.Time, "kyr"), year.Mul(exact.Pow10(3)), "ka millennium millennia")
	add(duration, symbol(unit.Time, "Myr"), year.Mul(exact.Pow10(6)), "")
	add(duration, symbol(unit.Time, "Gyr"), year.Mul(exact.Pow10(9)), "")

	add(data, unit.Unit{Kind: unit.Data, Singular: "byte", Plural: "bytes"}, one, "")
	add(operations, unit.FLOP, one, "")
	prefixes := []string{"k kilo", "M mega", "G giga", "T tera", "P peta", "E exa", "Z zetta"}
	for i, prefix := range prefixes {
		letter, long, _ := strings.Cut(prefix, " ")
		size := exact.Pow10(3 * (i + 1))
		add(operations, symbol(unit.Operations, letter+"FLOP"), size, long+"flop")
		if i < 5 {
			add(data, symbol(unit.Data, letter+"B"), size, long+"byte "+strings.ToLower(letter)+"byte")
			add(data, symbol(unit.Data, strings.ToUpper(letter)+"iB"), exact.Int(1<<(10*(i+1))), "")
		}
	}

	add(nodes, unit.Nodes, one, "nodo knoten ノード")
	add(modules, unit.Modules, one, "")
	add(gpus, unit.GPUs, one, gpuModels)
	add(gcds, unit.GCDs, one, "")
	add(cores, unit.Cores, one, "cpu vcpu pe processor nucli núcleo コア")

	// Other centres' units, money, and measures that only describe a run.
	for word := range strings.FieldsSeq(`su ksu msu au bu sbu uc credit billed
		eur euro usd dollar gbp chf yen kelvin celsius c a ppm mol molar pa hpa mbar psi
		fahrenheit f degree deg å angstrom fm nm µm μm um mm cm km micron nanometre nanometer
		micrometre micrometer kilometre kilometer bp parsec
		metre meter pc kpc mpc gpc hz khz mhz ghz ev kev mev gev tev ry kpa mpa gpa bar kbar atm
		kg msun tesla kw kwh bit gbit`) {
		add(foreign, unit.Word(word), one, "")
	}
	return all
}()

const (
	gpuModels = "a10 a10g a16 a30 a40 a100 a800 a4000 a5000 a6000 b100 b200 b300 gb200 gb300 gh200 " +
		"h20 h100 h200 h800 k20x k40 k80 l4 l40 l40s mi50 mi100 mi200 mi210 mi250 mi250x mi300 " +
		"mi300a mi300x mi325x mi355x p40 p100 t4 v100 rtx gtx rtx3090 rtx4090 rtx5090 rtx6000"
	gpuMakers = "nvidia amd tesla geforce instinct"
	// gpuNumbers are models that go by a number alone.
	gpuNumbers = "1080 2080 3080 3090 4080 4090 5080 5090"
)

func startsWithModel(text string) bool {
	end := strings.IndexFunc(text+" ", func(r rune) bool { return !isDigit(r) && r < 'A' || r > 'z' })
	return in(gpuModels, strings.TrimSuffix(strings.ToLower(text[:end]), "s"))
}

// lookUp finds a word in lower case, singular or plural.
func lookUp(word string) (factor, bool) {
	f, found := dictionary[word]
	if stem, plural := strings.CutSuffix(word, "s"); !found && plural && len(stem) > 1 {
		f, found = dictionary[stem]
	}
	return f, found
}

// multipliers are powers of ten.
var multipliers = map[string]int{
	"percent": -2, "hundred": 2, "k": 3, "thousand": 3, "thousands": 3,
	"m": 6, "million": 6, "millions": 6, "mio": 6,
	"milió": 6, "milions": 6, "millón": 6, "millones": 6,
	"g": 9, "b": 9, "bn": 9, "billion": 9, "billions": 9,
	"t": 12, "trillion": 12, "trillions": 12,
}

// A letter is a unit only in a field of that kind.
var (
	timeLetters = map[string]string{"m": "min"}
	dataLetters = map[string]string{
		"b": "bytes", "k": "kb", "m": "mb", "g": "gb", "t": "tb", "p": "pb",
	}
)

// abbreviations are how programs print a unit.
var abbreviations = map[string]string{
	"sypd": "years/day", "smpd": "months/day", "sdpd": "simulated days/day",
	"chsy": "core-hours/year", "nhsy": "node-hours/year", "fps": "frames/s",
}

// periodWords say what an amount is per: 2 GB daily.
var periodWords = map[string]string{
	"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year",
	"annually": "year",
}

// synonyms name one thing that is counted.
var synonyms = map[string]string{
	"timestep": "step", "time step": "step", "it": "step", "iter": "step", "iteration": "step",
	"tok": "token", "img": "image", "param": "parameter", "config": "configuration",
	"sim": "simulation",
}

// Lists of words, each in the singular.
const (
	simulatedWords = "simulated sim simulat simulado model simulation"
	wallWords      = "wall wallclock clock walltime elapsed"
	totalWords     = "total tot overall altogether together combined aggregate cumulative all across"
	// numberWords would otherwise pass for the name of what is counted.
	numberWords = "mil mill mln mn dozen lakh crore half billón bilió millionen milliarden tausend " +
		"quadrillion squared cubed"
	// Any letter before one of hugeNouns is a multiplier, as in 1.4 T tokens. Before one of
	// bulkNouns only k and M are, since there are also T cells and 300 K runs.
	hugeNouns = "token step timestep iteration parameter param image sample event read atom particle"
	bulkNouns = hugeNouns + " frame cell file run job sequence structure ligand compound molecule " +
		"document genome protein case task trial simulation calculation"
	// sizeNouns say how large a run is, and not how many there are.
	sizeNouns     = "rank thread " + particleNouns
	particleNouns = "atom particle residue electron"
	// meshNouns do so where there are very many, as 5 parameters × 3 values are 15 runs.
	meshNouns = "cell parameter param element gridpoint voxel pixel"
	// layerNouns do so beside work, and elsewhere from a few tens.
	layerNouns = "level layer tracer variable band orbital"
	// nodeNouns are what a node holds, and partNouns what a run is cut into.
	nodeNouns = "task process proc ppn socket slot worker accelerator card device"
	partNouns = "segment restart chunk leg stage task step continuation resubmission"
	// groupNouns hold repeats, and repeatNouns are each one whole run.
	groupNouns = "system experiment case model scenario configuration config condition " +
		"temperature pressure energy variant ensemble cohort dataset material geometry setup mutant"
	repeatNouns = "run job simulation replica replicate member seed repeat repetition trial fold " +
		"realisation realization trajectory window"
)

// Month takes three letters or more of a month's English name, in lower case. Other text gives 0.
func Month(text string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if len(text) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), text) {
			return month
		}
	}
	return 0
}
