package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/corehours/corehours/calc/scenario"
)

// FileKind is the value by which a file of scenarios is recognised.
const FileKind = "corehours-scenarios"

// Export writes every entry that can be read as a file, with a line for each.
func (s Store) Export() ([]byte, error) {
	entries, err := s.Named()
	if err != nil {
		return nil, err
	}
	var objects []string
	for _, entry := range entries {
		if entry.Problem == "" {
			objects = append(objects, "\n{"+entry.members()+"}")
		}
	}
	return fmt.Appendf(nil, `{"kind":%s,"version":%d,"scenarios":[%s`+"\n]}\n",
		quote(FileKind), version, strings.Join(objects, ",")), nil
}

// Import adds a file's scenarios beside those that are there, skipping any
// that is there already. A file with a fault adds nothing.
func (s Store) Import(text string) (added int, err error) {
	incoming, err := readFile(text)
	if err != nil {
		return 0, err
	}
	have, err := s.Named()
	if err != nil {
		return 0, err
	}
	for _, entry := range incoming {
		if slices.ContainsFunc(have, func(e Entry) bool {
			return e.Name == entry.Name && e.Link == entry.Link
		}) {
			continue
		}
		if err := s.Add(entry); err != nil {
			return added, fmt.Errorf("Only %d of the file's %d scenarios were added. %w",
				added, len(incoming), err)
		}
		added++
	}
	return added, nil
}

func readFile(text string) ([]Entry, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	content, err := decode(text)
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &syntax):
		line := 1 + strings.Count(text[:min(int(syntax.ByteOffset), len(text))], "\n")
		return nil, fmt.Errorf("Line %d of this file is not valid JSON. Export the file again.", line)
	case content.kind == FileKind && content.version > version:
		return nil, errors.New("This file is from a newer release. Reload to get it, and try again.")
	case err != nil || content.kind != FileKind || content.version != version:
		return nil,
			errors.New("This is not a file of saved scenarios. Choose one that “Export to a file” wrote.")
	}
	for i, entry := range content.scenarios {
		if entry.Link == "" || scenario.Parse(entry.Link).Damaged() {
			return nil, fmt.Errorf("Scenario %d of this file has a damaged link, so nothing was added. "+
				"Export the file again, or remove that scenario from it.", i+1)
		}
	}
	return content.scenarios, nil
}
