package intake

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/corehours/corehours/calc/internal/phrase"
)

const escape = 0x1b

// decode gives a file's text as UTF-8. named is the user's encoding, or "".
func (l *Lines) decode(r io.Reader, named string) (io.Reader, error) {
	start, err := io.ReadAll(io.LimitReader(r, MaxTableBytes))
	if err != nil {
		return nil, Unread(err)
	}
	// The library looks at 1,024 bytes and takes ASCII for Windows-1252. So it is shown the file
	// from its first accent, and then one in UTF-8 in case there is none.
	rest := start
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	sample := slices.Concat(rest[:min(len(rest), 1024)], []byte("é "))
	encoding, name, certain := charset.DetermineEncoding(sample, "text/plain; charset="+named)
	if named != "" && !certain {
		return nil, fmt.Errorf("%s is not an encoding. Name one such as utf-8 or shift_jis.",
			phrase.Quote(named))
	}
	if !certain && name != "utf-8" {
		l.Assumed = name
	}
	if named == "" {
		err = refuseBinary(mimetype.Detect(start))
	}
	whole := io.MultiReader(bytes.NewReader(start), r)
	return transform.NewReader(whole, unicode.BOMOverride(encoding.NewDecoder())), err
}

func refuseBinary(kind *mimetype.MIME) error {
	for k := kind; k != nil; k = k.Parent() {
		switch {
		case k.Is("text/plain"):
			return nil
		case k.Is("application/x-ole-storage"):
			return errors.New("This is an older Office file, or a workbook with a password. " +
				"Save it as .xlsx or CSV, or copy its cells and paste them here.")
		case k.Is("application/gzip"):
			return errors.New("This file is compressed. Unpack it with gunzip first.")
		}
	}
	if kind.Parent() == nil {
		return errors.New("This is not a text file: it has control characters, such as NUL. " +
			"Paste its text, or save it as UTF-8.")
	}
	return fmt.Errorf("This is not a text file, but %s. Paste its text, or save it as UTF-8.", kind)
}

func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c >= utf8.RuneSelf || c == 0 || c == escape {
			return false
		}
	}
	return true
}

// clean drops byte order marks, NULs and a terminal's colour codes from a line.
func (l *Lines) clean(text string) string {
	if isPlain(text) {
		return text
	}
	inCode := false
	return strings.Map(func(r rune) rune {
		if l.Doubtful == 0 && (r == utf8.RuneError || r > '~' && l.Assumed != "") {
			l.Doubtful = l.number
		}
		switch {
		case r == escape:
			inCode = true
		case inCode:
			inCode = strings.ContainsRune("[;0123456789", r)
		case r != 0 && r != '\uFEFF':
			return r
		}
		return -1
	}, text)
}
