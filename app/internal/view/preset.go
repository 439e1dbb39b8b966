package view

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A Preset is an embed's scenario as its writer gave it, before the reader typed. It settles
// which fields the reader sees.
type Preset struct {
	Scenario scenario.Scenario
	Result   result.Result
	// Refusals say why the calculator that the writer named cannot be used.
	Refusals []result.Problem
}

// rows are those whose fields an embed draws.
func (p *Preset) rows() []result.Row { return p.Result.Rows[:min(len(p.Result.Rows), RowsPerPage)] }

// embedSections are a result's sections, after one that has the fields of its named values.
func embedSections(r *result.Result) []*result.Section {
	values := &result.Section{ID: ValuesFold}
	for _, value := range r.Values {
		values.Fields = append(values.Fields, value.Field)
	}
	sections := []*result.Section{values}
	for i := range r.Sections {
		sections = append(sections, &r.Sections[i])
	}
	return sections
}

// A PresetField is one that an embed's writer may show, fix or hide. A row's field goes by its
// plain name, which stands for every row.
type PresetField struct {
	Key, Label string
	// Usual marks those that show when the writer lists none: the rows' main ones, and any other
	// that is set.
	Usual bool
	// Empty says that it lacks a value somewhere. A menu or a switch always has one.
	Empty bool
}

// Fields lists what the writer chooses from. It leaves out what stands in a heading, and the empty
// fields that only a proposal needs.
func (p *Preset) Fields() (fields []PresetField) {
	several := len(p.Result.Rows) > 1
	list := func(f *result.Field, usual, unset bool) {
		if f.Key == TitleKey || f.Key == calc.MachineKey || f.Key == calc.OnKey ||
			several && f.Key == calc.NameKey {
			return
		}
		at := slices.IndexFunc(fields, func(other PresetField) bool { return other.Key == f.Key })
		if at < 0 {
			at, fields = len(fields), append(fields, PresetField{Key: f.Key, Label: f.Label})
		}
		listed, typed := &fields[at], f.Kind != result.Select && f.Kind != result.Switch
		if several && typed {
			listed.Label = headingOf(f)
		}
		listed.Usual, listed.Empty = listed.Usual || usual, listed.Empty || unset && typed
	}
	for i, row := range p.rows() {
		for _, f := range row.Fields {
			if set := p.isSet(f.Key, i); set || !f.Extra || f.Topic == result.OfJob {
				list(&f, !f.Extra || set && !isDetail(&f), !set && p.concerns(&f, i))
			}
		}
	}
	for _, section := range embedSections(&p.Result) {
		common := section.Open || section.ID == requestSection || section.ID == budgetSection
		for _, f := range section.Fields {
			if set := p.isSet(f.Key, 0); set || common {
				list(&f, set, !set)
			}
		}
	}
	return fields
}

func (p *Preset) isSet(name string, row int) bool {
	return p.Scenario.Get(scenario.Key(name, row)) != ""
}

// isMain reports whether a row had a field among its main ones.
func (p *Preset) isMain(name string, row int) bool {
	if row >= len(p.Result.Rows) {
		return false
	}
	f := FieldIn(p.Result.Rows[row].Fields, name)
	return f.Key != "" && !f.Extra
}

// concerns reports whether a field's plain name stands for a row too. It does not where the row
// has no use for what other rows do: a lump sum has none for the nodes of the job above it, nor a
// row that runs all year for that job's months.
func (p *Preset) concerns(f *result.Field, row int) bool {
	if p.isMain(f.Key, row) || p.isSet(f.Key, row) {
		return true
	}
	for other := range p.rows() {
		if p.isMain(f.Key, other) || f.Topic == result.OfRequest && p.isSet(f.Key, other) {
			return false
		}
	}
	return true
}

// option gives the keys in one of an embed's options.
func (s *State) option(name string) []string {
	return strings.FieldsFunc(strings.ToLower(s.Start.Options[name]), func(r rune) bool {
		return r == ',' || r == ' '
	})
}

// Locked reports whether an embed's writer has fixed a field. A row's key is also named by its
// plain form.
func (s *State) Locked(key string) bool {
	name, _ := s.Scenario.Locate(key)
	locked := s.option("locked")
	return s.Start.Embedded && (slices.Contains(locked, key) || slices.Contains(locked, name))
}

// chosenFields lists the keys that the writer wants seen.
func (s *State) chosenFields() []string {
	chosen := s.option("fields")
	if len(chosen) == 0 {
		for _, f := range s.Preset.Fields() {
			if f.Usual {
				chosen = append(chosen, f.Key)
			}
		}
	}
	return append(chosen, s.option("locked")...)
}

// embedShows reports whether an embed draws a field of a row, or of the plan if row is −1.
// One in error always shows, or the reader could not mend it.
func (s *State) embedShows(f result.Field, row int, chosen []string) bool {
	if row < 0 {
		return slices.Contains(chosen, f.Key) || f.Error != "" || s.Touched[f.Key] ||
			s.followsChosen(f.Key, chosen)
	}
	key := scenario.Key(f.Key, row)
	switch {
	case f.Error != "" || s.Touched[key] || (row > 0 && slices.Contains(chosen, key)):
		return true
	case f.Extra == s.Preset.isMain(f.Key, row) && (!f.Extra || s.Scenario.Get(key) != ""):
		// The reader's choice of queue or way has changed what sizes the job, which the writer's list
		// could not foresee.
		return true
	}
	return slices.Contains(chosen, f.Key) && s.Preset.concerns(&f, row)
}

// followsChosen reports whether a plan's field is the like of an editable one, for a pool or
// queue that the reader has moved to. So budget.gpu shows where the writer chose budget.cpu.
func (s *State) followsChosen(key string, chosen []string) bool {
	stem, _, suffixed := strings.Cut(key, ".")
	if !suffixed || !slices.ContainsFunc(chosen, func(other string) bool {
		return strings.HasPrefix(other, stem+".") && !s.Locked(other)
	}) {
		return false
	}
	return !slices.ContainsFunc(embedSections(&s.Preset.Result), func(section *result.Section) bool {
		return hasField(section.Fields, key)
	})
}
