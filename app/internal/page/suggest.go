package page

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
)

// openBrace finds the first brace that is not closed, or gives −1.
func openBrace(text string) int {
	for at, r := range text {
		if r != '{' {
			continue
		}
		if end := strings.IndexAny(text[at+1:], "{}"); end < 0 || text[at+1+end] == '{' {
			return at
		}
	}
	return -1
}

// begun counts the bytes at the start of text that spell the start of a name.
func begun(text, name string) int {
	length := 0
	for at := range name + " " {
		if at > len(text) || !strings.EqualFold(text[:at], name[:at]) {
			break
		}
		length = at
	}
	return length
}

// suggestNames lists the names that go furthest with what follows an open brace.
func (p *page) suggestNames(key, text string) {
	const most = 8
	brace := openBrace(text)
	if brace < 0 || p.Start.Embedded {
		return
	}
	// These would make a circle.
	own := []string{strings.TrimPrefix(key, view.ValuePrefix)}
	at := p.Locate(key)
	inWords := at.Field.Kind == result.Prose || at.Field.Topic == result.OfWords
	isData := slices.Contains([]string{"volume", "output", "memory", "disk"}, at.Field.Key)
	if at.Row >= 0 && !inWords {
		row := &p.Result.Rows[at.Row]
		own = append(own, row.Name)
		if len(p.Result.Groups) > 0 && row.Group >= 0 {
			own = append(own, p.Result.Groups[row.Group].Name)
		}
	}
	var names []result.Name
	best := 0
	for _, name := range p.Result.Names() {
		length := begun(text[brace+1:], name.Name)
		unfit := name.InWordsOnly && !inWords || name.IsCharge && isData
		if unfit || slices.Contains(own, name.Name) || length < best {
			continue
		}
		if length > best {
			best, names = length, nil
		}
		names = append(names, name)
	}
	if len(names) > 0 {
		p.Suggestions = view.Suggestions{Key: key, Names: names[:min(len(names), most)]}
	}
}

// takeName writes one of the suggested names into its field.
func (p *page) takeName(from view.Suggestions, index int) {
	if index >= len(from.Names) {
		return
	}
	key, name := from.Key, from.Names[index].Name
	text := p.Scenario.Get(key)
	start := openBrace(text) + 1
	p.Typed(key, text[:start]+name+"}"+text[start+begun(text[start:], name):])
	p.focusField(key)
}

// chooseSuggestion lets the arrow keys, Enter and Escape work the suggested names, and reports
// whether they did.
func (p *page) chooseSuggestion(key host.Key) bool {
	list := &p.Suggestions
	if list.Key == "" || list.Key != key.Control || key.Ctrl || key.Alt {
		return false
	}
	switch key.Name {
	case "ArrowDown":
		list.Chosen = (list.Chosen + 1) % len(list.Names)
	case "ArrowUp":
		list.Chosen = (list.Chosen + len(list.Names) - 1) % len(list.Names)
	case "Enter":
		p.takeName(*list, list.Chosen)
	case "Escape":
		*list = view.Suggestions{}
	default:
		return false
	}
	return true
}
