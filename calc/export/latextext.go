package export

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/document"
)

func latexText(text string) string { return escapeLaTeX(document.OneLine(text)) }

// escapeLaTeX takes text that is Printable, and lets a long word break.
func escapeLaTeX(text string) string {
	const longest = longestUnbroken
	var b strings.Builder
	runes, unbroken := []rune(text), 0
	for i := 0; i < len(runes); i++ {
		r, next := runes[i], rune(0)
		if i+1 < len(runes) {
			next = runes[i+1]
		}
		unbroken++
		if r == ' ' {
			unbroken = 0
		} else if unbroken > longest || (unbroken > longest/2 && runes[i-1] == '/' && r != '/') {
			b.WriteString(`\allowbreak{}`)
			unbroken = 1
		}
		switch accent := latexAccent(next); {
		case accent != "" && r < unicode.MaxASCII && unicode.IsLetter(r):
			b.WriteString(`\` + accent + "{" + string(r) + "}")
			i++
		case r == '≈' && next == ' ':
			b.WriteString(`$\approx$\,`)
			i++
		case r == next && (r == '-' || r == ','):
			// Two in a row would be set as a dash or a quotation mark.
			b.WriteString(string(r) + "{}")
		default:
			b.WriteString(latexRune(r))
		}
	}
	return b.String()
}

// latexAccent is the command for a combining accent, as macOS writes in file names.
func latexAccent(r rune) string {
	return lookUp(
		"\u0300 ` \u0301 ' \u0302 ^ \u0303 ~ \u0304 = \u0308 \" \u030A r \u030C v \u0327 c ", r)
}

// lookUp finds a character's entry in a list of pairs.
func lookUp(pairs string, r rune) string {
	if r < 0x80 {
		return ""
	}
	_, rest, _ := strings.Cut(pairs, string(r)+" ")
	entry, _, _ := strings.Cut(rest, " ")
	return entry
}

const latexMaths = `≈ \approx − - × \times ÷ \div ≤ \leq ≥ \geq ± \pm ∞ \infty ` +
	`→ \rightarrow µ \mu ` +
	`α \alpha β \beta γ \gamma δ \delta ε \epsilon ζ \zeta η \eta θ \theta κ \kappa λ \lambda μ \mu ` +
	`ν \nu ξ \xi π \pi ρ \rho σ \sigma τ \tau φ \phi χ \chi ψ \psi ω \omega Γ \Gamma Δ \Delta ` +
	`Θ \Theta Λ \Lambda Π \Pi Σ \Sigma Φ \Phi Ψ \Psi Ω \Omega ` +
	`⁰ ^0 ¹ ^1 ² ^2 ³ ^3 ⁴ ^4 ⁵ ^5 ⁶ ^6 ⁷ ^7 ⁸ ^8 ⁹ ^9 ⁻ ^- ` +
	`₀ _0 ₁ _1 ₂ _2 ₃ _3 ₄ _4 ₅ _5 ₆ _6 ₇ _7 ₈ _8 ₉ _9 `

// latexRune keeps to the fonts of a document that loads no package.
func latexRune(r rune) string {
	if i := strings.IndexRune("\\~^<>|`'", r); i >= 0 {
		const names = "backslash asciitilde asciicircum less greater bar asciigrave quotesingle"
		return `\text` + strings.Fields(names)[i] + "{}"
	}
	switch maths := lookUp(latexMaths, r); {
	case r == '"':
		return `{\ttfamily\char34}`
	case strings.ContainsRune("#$%&_{}", r):
		return `\` + string(r)
	case r == '[' || r == '*':
		// At the start of a row they would be options of the \\ before it.
		return "{" + string(r) + "}"
	case maths != "":
		return "$" + maths + "$"
	case (r <= 'ÿ' && !strings.ContainsRune("«»ÐðÞþ", r)) || strings.ContainsRune("‘’“”–—…€", r):
		return string(r)
	case isJapanese(r):
		return `\Japanese` + withCodePoint(r)
	}
	return `\Glyph` + withCodePoint(r)
}

func withCodePoint(r rune) string { return fmt.Sprintf("{%c}{%04X}", r, r) }

func isJapanese(r rune) bool {
	return (r >= '、' && r <= '〕') || (r >= 'ぁ' && r <= 'ん') || (r >= 'ァ' && r <= 'ヾ') ||
		(r >= 0x4E00 && r <= 0x9FA0) || (r >= '！' && r <= '｝')
}
