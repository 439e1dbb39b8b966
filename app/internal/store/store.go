// Package store keeps links on the device, as named scenarios and as drafts, and gives them back.
// It moves the named ones to another device in a file.
//
// Each entry has a storage key of its own and nothing is cached, so two tabs
// never overwrite each other and one corrupt entry spoils no other.
package store

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/corehours/corehours/app/internal/host"
)

const version = 1

// What the keys in storage start with.
const (
	savedPrefix    = "saved:"
	draftPrefix    = "draft:"    // a calculator's newest work
	replacedPrefix = "replaced:" // an earlier draft, which other work took the place of
	textPrefix     = "text:"
)

var (
	errBlocked = errors.New("This browser blocks storage here, so nothing can be saved. " +
		"Copy the link to keep your scenario.")
	errFull = errors.New("Storage is full or blocked, so this was not saved. " +
		"Delete a saved scenario, or copy the link to keep this one.")
)

// An Entry is a saved scenario or a draft. If Problem is set, only ID is.
type Entry struct {
	ID, Problem string // ID is its key in storage
	Name        string // a draft's is that of its calculator
	Saved       string // RFC 3339
	Link        string
	// Origins is the page's note of which fields the user did not choose.
	Origins string
}

// IsDraft tells work that was kept unasked from a scenario that was saved under a name.
func (e Entry) IsDraft() bool { return !strings.HasPrefix(e.ID, savedPrefix) }

// Site gives the calculator whose newest draft this is, or "".
func (e Entry) Site() string {
	if site, newest := strings.CutPrefix(e.ID, draftPrefix); newest {
		return site
	}
	return ""
}

// A Store is the entries in one Storage.
type Store struct {
	Storage host.Storage
	NewID   func() string
}

// read gives an entry with no ID where there is none.
func (s Store) read(key string) (Entry, error) {
	text, found, err := s.Storage.Get(key)
	if err != nil {
		return Entry{}, errBlocked
	}
	if !found {
		return Entry{}, nil
	}
	r, err := decode(text)
	entry := r.Entry
	switch {
	case r.version > version:
		entry = Entry{Problem: "A saved scenario is from a newer release. Reload to open it."}
	case err != nil || r.version != version || r.Link == "":
		entry = Entry{Problem: "A saved scenario is corrupt and cannot be opened. The others are unharmed."}
	}
	entry.ID = key
	return entry, nil
}

func (s Store) set(key, text string) error {
	if s.Storage.Set(key, text) != nil {
		return errFull
	}
	return nil
}

// list gives the entries whose keys start with any of the prefixes, newest first.
func (s Store) list(prefixes ...string) ([]Entry, error) {
	keys, err := s.Storage.Keys()
	if err != nil {
		return nil, errBlocked
	}
	var entries []Entry
	for _, key := range keys {
		if !slices.Contains(prefixes, key[:strings.Index(key, ":")+1]) || key == editorDraftKey {
			continue
		}
		entry, err := s.read(key)
		if err != nil {
			return nil, err
		}
		if entry.ID != "" {
			entries = append(entries, entry)
		}
	}
	sort.Slice(entries, func(i, j int) bool {
		a, b := &entries[i], &entries[j]
		return a.Saved > b.Saved || a.Saved == b.Saved && a.ID < b.ID
	})
	return entries, nil
}

// Named gives the scenarios that are saved under a name, newest first.
func (s Store) Named() ([]Entry, error) { return s.list(savedPrefix) }

// Get reads an entry as it stands now.
func (s Store) Get(id string) (Entry, error) {
	entry, err := s.read(id)
	switch {
	case err != nil:
		return entry, err
	case entry.ID == "":
		return entry, errors.New("That scenario was deleted in another tab.")
	case entry.Problem != "":
		return entry, errors.New(entry.Problem)
	}
	return entry, nil
}

// Add saves a scenario under its name, beside any other.
func (s Store) Add(entry Entry) error { return s.Put(savedPrefix+s.NewID(), entry) }

// Put stores an entry in the place of any with that ID.
func (s Store) Put(id string, entry Entry) error { return s.set(id, encode(entry.members())) }

// Delete removes an entry, unless another tab has changed it since it was listed. restore brings
// it back, beside any that has taken its place.
func (s Store) Delete(entry Entry) (restore func() error, err error) {
	if stored, _ := s.read(entry.ID); stored.ID != "" && stored.Link != entry.Link {
		return nil, errors.New("That scenario was edited in another tab, so it is kept.")
	}
	last, _ := s.read(lastKey)
	wasLast := entry.IsDraft() && last.Link == entry.Link
	if (wasLast && s.Storage.Delete(lastKey) != nil) || s.Storage.Delete(entry.ID) != nil {
		return nil, errBlocked
	}
	return func() error {
		// Only a calculator's draft has an ID that is given out again.
		if newer, _ := s.read(entry.ID); newer.ID != "" {
			return s.Put(replacedPrefix+s.NewID(), entry)
		}
		err := s.Put(entry.ID, entry)
		if last, _ := s.read(lastKey); err != nil || last.ID != "" || !wasLast {
			return err
		}
		return s.Put(lastKey, Entry{Link: entry.Link})
	}, nil
}
