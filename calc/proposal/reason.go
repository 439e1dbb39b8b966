package proposal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
)

// reason is the row's name and the writer's words on it, after which its working starts a line.
func (c *composer) reason(e entry) []document.Run {
	why := c.prose(e.key("why"), "Reason for "+e.nameForWriter(), e.row.Why)
	facts := slices.Concat(c.setUp(e), c.basis(e))
	runs := append(lead(e.key("name"), e.label()), why, plain(fullStop(why.Text)+" "))
	if why.Text == "" && len(facts) == 0 {
		return runs
	}
	return append(append(runs, facts...), plain("\n"))
}

// nameForWriter is for what stands beside the document, where a row's number will do.
func (e entry) nameForWriter() string {
	if e.name() == "" {
		return fmt.Sprintf("row %d", e.index+1)
	}
	return "“" + e.name() + "”"
}

// fact is one of a row's short texts, held to the form's rules.
func (c *composer) fact(e entry, key string, text result.Text) document.Run {
	run := keyed(e.key(key), c.words(text))
	c.checkWords(run.Key, run.Text)
	return run
}

// setUp gives the code and the problem size, or says that they are those of the paragraph before.
func (c *composer) setUp(e entry) []document.Run {
	code, problem := c.fact(e, "code", e.row.Code), c.fact(e, "problem", e.row.Problem)
	before := c.lastSetUp
	c.lastSetUp = [2]string{code.Text, problem.Text}
	switch {
	case code.Text == "" || problem.Text == "" || isSentence(code.Text) || isSentence(problem.Text):
		return append(framed("This work uses ", code), framed("The problem size is ", problem)...)
	case c.lastSetUp == before:
		return sentence("The %s and the %s are as above.",
			keyed(code.Key, "code"), keyed(problem.Key, "problem size"))
	}
	return append([]document.Run{plain("This work uses "), code},
		framed(", with a problem size of ", problem)...)
}

// basis chooses an opening by the writer's first words: "a test", "on LUMI", "measured in a test".
func (c *composer) basis(e entry) []document.Run {
	basis := c.fact(e, "basis", e.row.Basis)
	words := append(strings.Fields(strings.ToLower(basis.Text)), "", "")
	isIn := func(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
	const prepositions = "on in at with during over by from as using"
	subject, verb := "The cost ", "is based on "
	if e.Way == result.ForSpace {
		subject = "The volume "
	}
	switch {
	case words[0] == "" || fullStop(basis.Text) == "" && basis.Text == phrase.Capital(basis.Text):
		return framed("", basis)
	case isIn("cost costs we i it this these see", words[0]):
		basis.Text = phrase.Capital(basis.Text)
		return framed("", basis)
	case words[0] == "from":
		verb = " comes "
	case words[0] == "based":
		verb = " is "
	case isIn(prepositions, words[0]):
		verb = " was measured "
	case (strings.HasSuffix(words[0], "ed") || words[0] == "taken") &&
		(words[1] == "" || isIn(prepositions, words[1])):
		verb = " was "
	case !isIn("a an the our my", words[0]):
		return framed(subject+verb, basis) // It may start with a name.
	}
	first, size := utf8.DecodeRuneInString(basis.Text)
	basis.Text = string(unicode.ToLower(first)) + basis.Text[size:]
	return framed(subject+verb, basis)
}

// isSentence reports whether the writer has closed some words as one, and not a name: CESM 2.1.
func isSentence(text string) bool {
	return fullStop(text) == "" && len(strings.Fields(text)) > 3 && text == phrase.Capital(text)
}

// framed makes a sentence of the writer's words, unless they are empty or one already.
func framed(opening string, words document.Run) []document.Run {
	switch {
	case words.Text == "":
		return nil
	case isSentence(words.Text):
		opening = ""
	}
	return []document.Run{plain(opening), words, plain(fullStop(words.Text) + " ")}
}
