package view

import (
	"slices"

	"github.com/corehours/corehours/calc/result"
)

// A Place is where the field of a link key is drawn.
type Place struct {
	// Field is empty, and Found false, where the form has none.
	Field *result.Field
	Found bool
	View  string
	// Fold holds the field, unless it is among the rows.
	Fold string
	// Row and Group are −1 for a field that is not of one.
	Row, Group int
}

// Locate finds the field of a link key.
func (s *State) Locate(key string) Place {
	r := &s.Result
	name, row := s.Scenario.Locate(key)
	at := func(f *result.Field, view, fold string) Place {
		return Place{Field: f, Found: f.Key != "", View: view, Fold: fold, Row: -1, Group: -1}
	}
	if row >= 0 && row < len(r.Rows) && hasField(r.Rows[row].Fields, name) {
		place := at(FieldIn(r.Rows[row].Fields, name), PlanView, s.foldOfRowKey(name))
		place.Row = row
		return place
	}
	for i := range r.Sections {
		if section := &r.Sections[i]; hasField(section.Fields, key) {
			return at(FieldIn(section.Fields, key), viewOf(section), section.ID)
		}
	}
	for i := range r.Values {
		if f := &r.Values[i].Field; f.Key == key {
			return at(f, PlanView, ValuesFold)
		}
	}
	for k := range r.Groups {
		if f := &r.Groups[k].AboutField; f.Key == key {
			place := at(f, PlanView, GroupFold(k))
			place.Group = k
			return place
		}
	}
	if hasField(r.Proposal.Fields, key) {
		return at(FieldIn(r.Proposal.Fields, key), ProposalView, TableOptions)
	}
	return at(&noField, PlanView, "")
}

// foldOfRowKey gives the section that draws a single job's field as part of its topic, or "".
func (s *State) foldOfRowKey(name string) string {
	for i := range s.Result.Sections {
		section := &s.Result.Sections[i]
		if slices.Contains(section.RowKeys, name) && !s.IsTable() {
			return section.ID
		}
	}
	return ""
}

var noField result.Field

// FieldIn gives the field of a key, or an empty one. It is for reading only.
func FieldIn(fields []result.Field, key string) *result.Field {
	for at := range fields {
		if fields[at].Key == key {
			return &fields[at]
		}
	}
	return &noField
}

func hasField(fields []result.Field, key string) bool { return FieldIn(fields, key).Key != "" }

// IsMenu reports whether the field of a link key is chosen from a list, and not typed.
func (s *State) IsMenu(key string) bool {
	at := s.Locate(key)
	return at.Field.Kind == result.Select ||
		at.Row >= 0 && s.withMenu(*at.Field, at.Row, false).Kind == result.Select
}

// labelOf names the field of a link key, or the same field of several rows. It gives "" if the
// form has none.
func (s *State) labelOf(keys ...string) string {
	at := s.Locate(keys[0])
	if at.Row >= 0 && len(s.Result.Rows) > 1 {
		return headingOf(at.Field) + " in " + result.RowsOf(keys)
	}
	return at.Field.Label
}

// OwnsKey is false where a card's coefficient has taken the name of one of our keys.
func (s *State) OwnsKey(key string) bool {
	for i := range s.Result.Rows {
		for _, k := range s.Result.Rows[i].Coefficients {
			if k.Key == key {
				return false
			}
		}
	}
	return true
}
