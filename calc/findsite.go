package calc

import (
	"slices"
	"sort"
	"strings"

	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

// FindSites keeps the calculators that have a word of a query in their machine, centre, country,
// programmes, GPUs or keywords. One whose name is the query comes first. Then come those with the
// most words, and among them those that have the words in their name. Letter case, accents and
// punctuation make no difference.
func FindSites(sites []result.About, query string) []result.About {
	all := searchWords(query)
	wanted := withoutAny(all, isCommonWord)
	if len(wanted) == 0 {
		return sites
	}
	// The last word of "Tindra 2" or "Tindra GPU" is no reason by itself to offer a machine.
	telling := withoutAny(wanted, func(word string) bool { return len(word) < 3 || isGPUWord(word) })
	type match struct {
		about result.About
		// ranks are compared from the first.
		ranks []int
	}
	var matches []match
	for _, about := range sites {
		name, facts := searchWords(about.Name), searchedFacts(about)
		if countFound(telling, facts, isPartOf) > 0 {
			matches = append(matches, match{about, []int{
				oneIf(strings.Join(name, "") == strings.Join(wanted, "")),
				countFound(wanted, facts, isPartOf), countFound(wanted, name, strings.HasPrefix),
				countFound(wanted, facts, strings.EqualFold), oneIf(!about.Retired),
			}})
		}
	}
	sort.SliceStable(matches, func(a, b int) bool {
		return slices.Compare(matches[a].ranks, matches[b].ranks) > 0
	})
	found := make([]result.About, len(matches))
	for i, m := range matches {
		found[i] = m.about
	}
	return found
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// withoutAny drops some words, unless there are no others.
func withoutAny(words []string, drop func(string) bool) []string {
	if rest := slices.DeleteFunc(slices.Clone(words), drop); len(rest) > 0 {
		return rest
	}
	return words
}

// isCommonWord tells the words that any machine could have.
func isCommonWord(word string) bool {
	const common = " supercomputer supercomputing cluster machine system computer computing " +
		"centre center university national lab laboratory institute the of at in on and for " +
		"with my our "
	return strings.Contains(common, " "+word+" ")
}

func isGPUWord(word string) bool { return word == "gpu" || word == "gpus" }

func countFound(wanted, words []string, fits func(word, wanted string) bool) (count int) {
	for _, one := range wanted {
		if slices.ContainsFunc(words, func(word string) bool { return fits(word, one) }) {
			count++
		}
	}
	return count
}

func searchedFacts(about result.About) []string {
	runTogether := strings.Join(searchWords(about.Name), "")
	facts := []string{about.Site, about.Name, runTogether, about.Centre, about.Title, about.Country}
	facts = slices.Concat(facts, about.Programmes, about.Keywords)
	facts = append(facts, otherNames(about.Country))
	for _, model := range about.GPUs {
		facts = append(facts, "GPUs", model, model+"s", otherNames(model))
	}
	return searchWords(strings.Join(facts, " "))
}

func searchWords(text string) []string {
	return strings.FieldsFunc(typed.Unaccented(strings.ReplaceAll(text, ".", "")),
		func(r rune) bool { return strings.ContainsRune(` -–_,;:()/@?!+&"“”’'`, r) })
}

// isPartOf looks inside a word only for a longer text or a number: hpc finds EuroHPC, and us does
// not find cluster.
func isPartOf(word, wanted string) bool {
	inside := len(wanted) > 2 || wanted[0] <= '9'
	return strings.HasPrefix(word, wanted) || (inside && strings.Contains(word, wanted))
}

// otherNames are those by which people look for a country or a GPU, beside the one on its cards.
func otherNames(name string) string {
	switch typed.Normal(name) {
	case "united states":
		return "USA America"
	case "united kingdom":
		return "UK Britain British"
	case "czechia":
		return "Czech Republic"
	case "netherlands":
		return "Holland"
	case "finland":
		return "Finnish"
	case "france":
		return "French"
	case "italy":
		return "Italian"
	case "p100":
		return "Pascal Tesla"
	case "v100":
		return "Volta Tesla"
	case "a100", "a40":
		return "Ampere"
	case "h100", "h200":
		return "Hopper"
	case "mi100", "mi300a":
		return "Instinct"
	}
	return ""
}
