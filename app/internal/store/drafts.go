package store

import (
	"errors"

	"github.com/corehours/corehours/calc/scenario"
)

// lastKey holds the link of the draft that was edited last. web/scripts/preview.js reads it too.
const lastKey = "last"

// StoreDraft stores a calculator's draft, which also becomes the last one. before is the link
// that it was edited from. A stored draft with any other link is other work, such as another
// tab's, and is set aside rather than overwritten.
func (s Store) StoreDraft(site string, draft Entry, before string) (replaced bool, err error) {
	stored, err := s.read(draftPrefix + site)
	if err != nil {
		return false, err
	}
	replaced = stored.ID != "" && stored.Link != draft.Link &&
		(stored.Link != before || stored.Problem != "")
	if replaced {
		if err := s.setAside(stored); err != nil {
			return false, err
		}
	}
	if err := s.Put(draftPrefix+site, draft); err != nil {
		return false, err
	}
	if stored.Link != before {
		// The work goes on from a draft that was set aside, or is one. Where this fails, a spare copy
		// is left.
		for _, entry := range s.drafts(replacedPrefix) {
			if entry.Problem == "" && (entry.Link == before || entry.Link == draft.Link) {
				_ = s.Storage.Delete(entry.ID)
			}
		}
	}
	return replaced, s.Put(lastKey, Entry{Link: draft.Link})
}

// setAside copies a draft's text as it is, so that one from a newer release stays whole.
func (s Store) setAside(draft Entry) error {
	for _, entry := range s.drafts(replacedPrefix) {
		if entry.Problem == "" && entry.Link == draft.Link {
			return nil
		}
	}
	text, _, err := s.Storage.Get(draft.ID)
	if err != nil {
		return errBlocked
	}
	return s.set(replacedPrefix+s.NewID(), text)
}

// Draft gives a calculator's draft, whose link is "" if there is none that can be read.
func (s Store) Draft(site string) Entry {
	entry, _ := s.read(draftPrefix + site)
	return entry
}

// Drafts lists each calculator's draft and those that they replaced, newest first.
func (s Store) Drafts() []Entry { return s.drafts(draftPrefix, replacedPrefix) }

// NewestDrafts is Drafts without the replaced ones, which may be many.
func (s Store) NewestDrafts() []Entry { return s.drafts(draftPrefix) }

// drafts is list for what is kept unasked, of which blocked storage simply has none.
func (s Store) drafts(prefixes ...string) []Entry {
	entries, _ := s.list(prefixes...)
	return entries
}

// Find gives the replaced draft with a link, or else a saved scenario with it. The link is asked
// for only if there are any.
func (s Store) Find(link func() string) (found Entry) {
	entries, wanted := s.drafts(replacedPrefix, savedPrefix), ""
	if len(entries) > 0 {
		wanted = link()
	}
	for _, entry := range entries {
		if entry.Link == wanted && (found.ID == "" || entry.IsDraft()) {
			found = entry
		}
	}
	return found
}

// Last gives the link of the draft that was edited last, or "" if there is none or storage is
// blocked.
func (s Store) Last() (string, error) {
	entry, _ := s.read(lastKey)
	if entry.Problem != "" || entry.Link != "" && scenario.Parse("#"+entry.Link).Damaged() {
		return "", errors.New("The scenario from your last visit could not be read, " +
			"so this is the example. Saved scenarios are unharmed.")
	}
	return entry.Link, nil
}
