package scenario

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/corehours/corehours/calc/internal/phrase"
)

const (
	tooLong = "This link is past the limit of 1 MiB. Split the plan, or shorten its text."
	askAnew = " Ask for the link again, or check every field before you rely on it."
	// More faults than this say nothing new.
	mostFaults = 20
)

// Parse reads a whole URL or only its fragment. It always returns as much of
// the scenario as it could read, with what went wrong in Faults.
func Parse(link string) Scenario {
	link = strings.TrimSpace(link)
	if _, fragment, found := strings.Cut(link, "#"); found {
		link = fragment
	} else if scheme, _, found := strings.Cut(link, "://"); found && !strings.Contains(scheme, "=") {
		link = ""
	}
	p := parser{fields: map[string]string{}}
	if len(link) > MaxLinkBytes {
		p.fault("link", tooLong, true)
	} else {
		p.read(link, true)
	}
	if p.hasCheck && !p.checkMet && !p.scenario.Damaged() {
		p.fault("check",
			"This link was cut short or changed after it was written, so its figures may be wrong."+askAnew+
				" If you edited it on purpose, remove its check key.", true)
	}
	p.scenario.Fields = NewFields(p.fields)
	for _, row := range p.rows {
		p.scenario.Rows = append(p.scenario.Rows, NewFields(row))
	}
	return p.scenario
}

type parser struct {
	scenario Scenario
	fields   map[string]string
	rows     []map[string]string
	// The checksum may be met before the end, since keys can be added to a written link.
	check              string
	sum                uint32
	hasCheck, checkMet bool
}

func (p *parser) fault(key, message string, fatal bool) {
	fault := Fault{key, message, fatal}
	for _, known := range p.scenario.Faults {
		if known.Message == message {
			return
		}
	}
	if len(p.scenario.Faults) < mostFaults || (fatal && !p.scenario.Damaged()) {
		p.scenario.Faults = append(p.scenario.Faults, fault)
	}
}

func (p *parser) read(fragment string, mayInflate bool) {
	for part := range strings.SplitSeq(fragment, "&") {
		// A link copied out of HTML source has &amp; for &.
		rawKey, rawText, hasText := strings.Cut(strings.TrimPrefix(part, "amp;"), "=")
		key := strings.ToLower(strings.TrimSpace(p.unescape("link", rawKey)))
		text := p.unescape(key, rawText)
		switch {
		case part == "":
		case !hasText || key == "":
			p.fault("link", fmt.Sprintf("This link is damaged or cut short: %s is not a key=value pair.",
				phrase.Quote(part))+askAnew, true)
		case key == "v":
			if strings.TrimSpace(text) != version {
				p.fault("v", fmt.Sprintf("This link is of version %s, and this Corehours reads version 1. "+
					"Reload to get a newer release, or ask for the link again.", phrase.Quote(text)), true)
			}
		case key == "check":
			p.check, p.hasCheck = text, true
		case key == "z" && mayInflate:
			mayInflate = false
			p.read(p.inflate(text), false)
		case key == "z":
			p.fault("z", "This link has more than one compressed part."+askAnew, true)
		default:
			p.set(key, text)
		}
	}
}

func (p *parser) unescape(key, raw string) string {
	text, err := url.QueryUnescape(raw)
	if err != nil || !utf8.ValidString(text) {
		p.fault(key, fmt.Sprintf("This link is damaged or cut short at %s (a %% sign is written %%25).",
			phrase.Quote(raw))+askAnew, true)
		return raw
	}
	return text
}

func (p *parser) inflate(text string) string {
	packed, err := base64.RawURLEncoding.DecodeString(text)
	var plain []byte
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxLinkBytes+1))
	}
	switch {
	case len(plain) > MaxLinkBytes:
		p.fault("z", tooLong, true)
	case err != nil:
		p.fault("z", "This link is damaged or cut short, and its compressed part cannot be read. "+
			"Ask for the link again.", true)
	default:
		return string(plain)
	}
	return ""
}

func (p *parser) set(key, text string) {
	p.sum = pair{key, text}.addTo(p.sum)
	p.checkMet = p.checkMet || (p.hasCheck && checkText(p.sum) == p.check)
	name, row := SplitKey(key)
	if row >= MaxRows {
		p.fault(key, "This link has a row past the limit of 1,000 rows. Remove it, or split the plan.",
			true)
		return
	}
	for len(p.rows) <= row {
		p.rows = append(p.rows, map[string]string{})
	}
	texts := p.fields
	if row >= 0 {
		texts = p.rows[row]
	}
	if earlier := texts[name]; earlier != "" && earlier != text {
		p.fault(key, fmt.Sprintf("The link gives %s twice. The later value, %s, is used.",
			phrase.Quote(key), phrase.Quote(text)), false)
	}
	texts[name] = text
}
