package importer

import (
	"errors"
	"html"
	"regexp"
	"strings"

	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/scenario"
)

// findLink finds a link's fragment: alone, in an address, in a sentence, or in an embed's lines.
func findLink(head []intake.Line) string {
	const keys = `(?:[\w.-]+=[^&\s]*&(?:amp;)?)*(?:site|card|z|check)=`
	var (
		// A fragment that has its line to itself may have been typed, with spaces in it.
		alone  = regexp.MustCompile(`^(?:\S*#|#?)((?:[\w.-]+=[^&]*&)*(?:site|card|z|check)=.*)$`)
		within = regexp.MustCompile(`(?:^|[#\s]|scenario=")(` + keys + `[^\s"<>]*)`)
	)
	for i, line := range head {
		text := strings.TrimSpace(line.Text)
		var found []string
		if m := within.FindStringSubmatch(text); m != nil {
			// A sentence's own marks may follow a link.
			found = []string{strings.TrimRight(m[1], ".,;:!)]'`”"), m[1]}
			if strings.Contains(text, `="`) {
				found = []string{html.UnescapeString(m[1])}
			}
		}
		if m := alone.FindStringSubmatch(text); m != nil && !strings.ContainsAny(text, `<>"`) {
			found = append([]string{m[1]}, found...)
		}
		if found != nil {
			return soundest(found, head[i+1:])
		}
	}
	return ""
}

// soundest picks the first fragment that its checksum vouches for. A mail program may have wrapped
// it onto the lines below.
func soundest(fragments []string, below []intake.Line) string {
	const mostLines = 50
	joined := fragments[0]
	for _, line := range below[:min(len(below), mostLines)] {
		text := strings.TrimLeft(strings.TrimSpace(line.Text), "> ")
		if strings.Contains(text, " ") || len(joined) > scenario.MaxLinkBytes {
			break
		}
		joined += text
		fragments = append(fragments, joined)
	}
	for _, fragment := range fragments {
		if !scenario.Parse("#" + fragment).Damaged() {
			return fragment
		}
	}
	return fragments[0]
}

func (im *fileReader) openLink(fragment string) error {
	s := im.Open("#" + fragment)
	for _, fault := range s.Faults {
		if fault.Fatal {
			return errors.New(fault.Message)
		}
		im.out.Warn(0, "%s", fault.Message)
	}
	if _, err := im.Card(s); err != nil {
		return err
	}
	s.Faults = nil
	im.out.Kind, im.whole = "Corehours link", s
	return nil
}
