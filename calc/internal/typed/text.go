package typed

import (
	"slices"
	"strings"
	"unicode"
)

// Normal gives text in lower case, with full-width characters and odd spaces
// made plain, invisible ones dropped, and no space at the ends.
func Normal(text string) string { return strings.ToLower(plain(text)) }

// plain is Normal in the letter case that was typed.
func plain(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			r += '!' - '！'
		case r == '−' || r == '–':
			return '-'
		case r == '’':
			return '\''
		case r == '。':
			return '.'
		case r == '、':
			return ','
		case r == '\uFEFF' || (r >= '\u200B' && r <= '\u200F') || (r >= '\u202A' && r <= '\u202E'):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text))
}

// Unaccented is Normal without the accents of Latin letters, so that Jülich is found as julich.
// A table of letters keeps Unicode's decompositions out of the page's wasm.
func Unaccented(text string) string {
	const (
		accented = "àáâãäåāăąçćĉċčďđðèéêëēĕėęěĝğġģĥħìíîïĩīĭįı" +
			"ĵķĺļľŀłñńņňòóôõöøōŏőŕŗřśŝşšșţťŧțùúûüũūŭůűųŵýÿŷźżž"
		bare = "aaaaaaaaacccccdddeeeeeeeeegggghhiiiiiiiii" +
			"jklllllnnnnooooooooorrrsssssttttuuuuuuuuuuwyyyzzz"
	)
	letters := []rune(accented)
	unaccented := strings.Map(func(r rune) rune {
		if r < 0x80 {
			return r
		}
		// An accent may also follow its letter as a mark of its own.
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		if i := slices.Index(letters, r); i >= 0 {
			return rune(bare[i])
		}
		return r
	}, Normal(text))
	return strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe").Replace(unaccented)
}
