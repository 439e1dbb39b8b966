package heading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

const (
	per = "per"
	// These lists are as Fold gives them.
	fillers = "of in requested required needed estimated est approx max expected typical " +
		"avg average a de del d en el la"
	counting = "number no num nr n numero nombre"
	//nolint:misspell // Some are Catalan and Spanish.
	oneRun = "run job case simulation sim experiment replica member execucio treball simulacio " +
		"ejecucion trabajo simulacion experimento 回 実行 ショフ 計算 ケース"
)

// Japanese says "1ノードあたりのコア数" for cores per node.
var japanesePer = regexp.MustCompile(`^1?(.+?)(?:あたり|当たり|当り|毎)の?([^(\[]+)(.*)$`)

var (
	// remark is the last words in brackets, or those after a comma inside them.
	remark    = regexp.MustCompile(`(,[^,()[\]]*|[(\[][^()[\]]*[)\]]$)[)\]]?$`)
	gpuModel  = regexp.MustCompile(`^(g?[ahvpbkltm]\d{1,3}s?|mi\d{2,3}[ax]?|rtx\d*|nvidia|tesla)$`)
	gpuDetail = regexp.MustCompile(`^(gpus?|\d\d+gb?|sxm\d?|pcie)$`)
	mark      = regexp.MustCompile(`([^\d\s])(\^\d|[¹²³⁴-⁹])$|` +
		` ?(\^\(?[a-z](,[a-z])*\)?|\^?[*†‡§ᵃᵇᶜᵈ]+|\[\^?(\d\d?|[abcef])\])$`)

	// scales are numbers that multiply a column. period names a part of an award.
	scales = regexp.MustCompile(
		`^(x\d+|10+s?|x?1e\d|x?10*[km]|[km]h|mm|mil|mill?|mil[ijl][aeijo].*|mrd|giga|tausend)$`)
	percent = regexp.MustCompile(`\d+ ?%`)
	period  = regexp.MustCompile(
		`(?i)[ ,(\[]*\b((year|yr|y|quarter|q|period|semester) ?\d|(fy ?)?20\d\d|` +
			`(first|second|third|1st|2nd|3rd) year)\b[)\]]?`)

	powersOfTen = strings.NewReplacer("10^", "1e", "10²", "1e2", "10³", "1e3", "10⁴",
		"1e4", "10⁵", "1e5",
		"10⁶", "1e6", "10⁹", "1e9", "×1,000,000", "1e6", "×1,000", "1e3", "×1000", "1e3", "× 1000", "1e3",
		"'000s", "1e3", "'000", "1e3", "’000", "1e3", "(000s)", "(1e3)", "(000)", "(1e3)")
)

// WithoutMark takes a footnote's mark off some text, but for a digit that could be a power.
func WithoutMark(text string) string { return mark.ReplaceAllString(text, "$1") }

// mayScale reports whether words in brackets could multiply a number: "per node", "in 100s".
func mayScale(text string) bool {
	words, perRun := wordsOf(percent.ReplaceAllString(text, ""))
	return perRun || slices.ContainsFunc(words, func(word string) bool {
		return intake.InList(word, "per each every one single times x daily weekly monthly quarterly "+
			"yearly annual annually ten tens hundred hundreds dozen lakh lakhs crore 万 億 serial") ||
			unitIn(multipliers, word) != "" || scales.MatchString(word) ||
			len(words) == 1 && strings.Trim(word, "0123456789") == ""
	})
}

// IsRemark reports whether words in brackets leave any number as it is. They name no unit, and a
// number only as part of a name: "H100", "RTX 4090", "Section 3".
func IsRemark(text string) bool {
	words, _ := wordsOf(text)
	for i, word := range words {
		endsName := i > 0 && i == len(words)-1 && !strings.ContainsAny(text, "×*")
		if unitIn(clockUnits, word) != "" ||
			strings.ContainsAny(word, "0123456789") && !endsName && !strings.HasSuffix(word, "gb") {
			return false
		}
	}
	return !mayScale(text)
}

// wordsOf folds a heading's words, less those that say that it counts them or is for one run.
func wordsOf(title string) (words []string, perRun bool) {
	title = japanesePer.ReplaceAllString(title, "$2 per $1 $3")
	title = strings.NewReplacer("/", " per ", "合計", " total ", "総", " total ").Replace(title)
	for _, raw := range strings.FieldsFunc(title,
		func(r rune) bool { return strings.ContainsRune(" \t\n_-–.,#'’()[]×*·", r) }) {
		word, last := Fold(raw), len(words)-1
		switch {
		case isClockFormat(raw):
			words = append(words, strings.ToLower(raw))
		case gpuModel.MatchString(word), last >= 0 && words[last] == "gpu" && gpuDetail.MatchString(word):
			if !slices.Contains(words, "gpu") && !slices.Contains(words, "gpus") {
				words = append(words, "gpu")
			}
		case word == "por":
			words = append(words, per)
		case last >= 1 && words[last] == per && intake.InList(word, oneRun):
			words, perRun = words[:last], true
		case word != "" && (last < 0 && word != "a" || !intake.InList(word, fillers) ||
			raw == "d" && strings.Contains(title, "(d)")):
			words = append(words, word)
		}
	}
	if last := len(words) - 1; last > 0 && words[last] == "each" {
		words, perRun = words[:last], true
	}
	for len(words) > 1 && (intake.InList(words[0], fillers) ||
		intake.InList(words[0], counting) && !namesAName(words)) {
		words = words[1:]
	}
	return words, perRun
}

// namesAName tells Spanish "Nombre del trabajo", a name, from Catalan "Nombre de treballs", a
// number.
func namesAName(words []string) bool {
	return words[0] == "nombre" && !strings.HasSuffix(words[1], "s")
}

// inBrackets splits "Speed (ns/day)" into the words before its brackets and those inside.
func inBrackets(title string) (before, inside string) {
	if open := strings.IndexAny(title, "(["); open >= 0 {
		return strings.TrimSpace(title[:open]), strings.Trim(title[open:], "()[] ")
	}
	return title, ""
}
