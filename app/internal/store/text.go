package store

import "github.com/corehours/corehours/calc/scenario"

// The first release kept the card editor's text as the card of a draft's link.
const editorText, editorDraftKey = "editor", draftPrefix + "*editor"

// KeepText stores text that is no scenario, such as a half-written card, under a name of the
// page's choosing.
func (s Store) KeepText(name, text string) error {
	if err := s.set(textPrefix+name, encode(`"text":`+quote(text))); err != nil {
		return err
	}
	if name == editorText && s.Storage.Delete(editorDraftKey) != nil {
		return errBlocked
	}
	return nil
}

// Text gives the text kept under a name, or "" if there is none that can be read.
func (s Store) Text(name string) string {
	stored, _, _ := s.Storage.Get(textPrefix + name)
	if r, err := decode(stored); err == nil && r.version == version && r.text != "" {
		return r.text
	}
	if name == editorText {
		entry, _ := s.read(editorDraftKey)
		return scenario.Parse(entry.Link).Get("card")
	}
	return ""
}
