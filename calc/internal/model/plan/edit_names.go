package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/scenario"
)

// namesOf gives the meaning of each name in a scenario.
func namesOf(s scenario.Scenario) map[string]meaning {
	outlines := make([]*outline, len(s.Rows))
	for i, row := range s.Rows {
		outlines[i] = outlineOf(row)
	}
	return meanings(outlines, withPrefix(s.Fields, valuePrefix))
}

// RenameValue gives a named value another name, in every reference to it too.
func RenameValue(s scenario.Scenario, old, name string) (scenario.Scenario, error) {
	if err := checkNewName(s, old, name); err != nil {
		return s, err
	}
	return rewriteReferences(movePrefixed(s, valuePrefix, old, name), old, name), nil
}

// RenameGroup gives a group another name: in its rows, its words and every reference to it.
func RenameGroup(s scenario.Scenario, old, name string) (scenario.Scenario, error) {
	if err := checkNewName(s, old, name); err != nil {
		return s, err
	}
	if m := namesOf(s)[nameKey(old)]; m.kind == groupNode && m.twice == "" {
		s = rewriteReferences(s, old, name)
	}
	s.Rows = slices.Clone(s.Rows)
	for i, row := range s.Rows {
		if nameKey(row.Get(plankey.Group)) == nameKey(old) {
			s.Rows[i] = row.With(plankey.Group, name)
		}
	}
	return movePrefixed(s, aboutPrefix, old, name), nil
}

// RenameRow gives a row another name. References follow, unless the name would lead them to
// something else: then they stay as they are, in error.
func RenameRow(s scenario.Scenario, row int, name string) scenario.Scenario {
	old := s.Rows[row].Get(plankey.Name)
	m, found := namesOf(s)[nameKey(old)]
	if found && m == (meaning{node: node{rowNode, row}}) && checkNewName(s, old, name) == nil {
		s = rewriteReferences(s, old, name)
	}
	return s.With(scenario.Key(plankey.Name, row), name)
}

// RenameMachine gives a machine with no card another name, in its rows and its keys.
// Both are as the key "on" has them: any:Casper.
func RenameMachine(s scenario.Scenario, old, id string) (scenario.Scenario, error) {
	from, to := machineID(old), machineID(id)
	isOn := func(id string) func(scenario.Fields) bool {
		return func(row scenario.Fields) bool { return machineID(row.Get(plankey.On)) == id }
	}
	if _, name := splitMachine(id); name == "" {
		return s, errors.New("The machine needs a name. Write the one that its centre uses.")
	} else if from != to && slices.ContainsFunc(s.Rows, isOn(to)) {
		return s, fmt.Errorf("The plan has a machine named %s already. Choose another name.",
			phrase.Quote(name))
	}
	s.Rows = slices.Clone(s.Rows)
	for i, row := range s.Rows {
		if isOn(from)(row) {
			s.Rows[i] = row.With(plankey.On, id)
		}
	}
	for key, text := range s.Fields.All() {
		if setting, found := strings.CutSuffix(key, "@"+from); found {
			s = s.With(key, "").With(setting+"@"+to, text)
		}
	}
	return rewrite(s, func(name string) (string, bool) {
		figure, machine, found := strings.Cut(name, "@")
		return figure + "@" + document.OneLine(id), found && machineID(machine) == from
	}), nil
}

func checkNewName(s scenario.Scenario, old, name string) error {
	if err := checkValueName(name); err != nil {
		return err
	}
	if _, taken := namesOf(s)[nameKey(name)]; taken && nameKey(name) != nameKey(old) {
		return fmt.Errorf("Something else is named %s already. Choose another name.", phrase.Quote(name))
	}
	return nil
}

// movePrefixed moves the text of a key that ends in a name. A link's keys are in lower case.
func movePrefixed(s scenario.Scenario, prefix, old, name string) scenario.Scenario {
	for _, named := range withPrefix(s.Fields, prefix) {
		if nameKey(named.name) == nameKey(old) {
			return s.With(prefix+named.name, "").With(prefix+nameKey(name), named.text)
		}
	}
	return s
}

func rewriteReferences(s scenario.Scenario, old, name string) scenario.Scenario {
	return rewrite(s, func(found string) (string, bool) {
		return document.OneLine(name), nameKey(found) == nameKey(old)
	})
}

// rewrite replaces the names in braces for which rename says so, in every field that can hold one.
func rewrite(s scenario.Scenario, rename func(name string) (string, bool)) scenario.Scenario {
	return editTexts(s, func(key, text string) string {
		if holds, _ := holdsReferences(key); holds && strings.Contains(text, "{") {
			return rewriteText(text, rename)
		}
		return text
	})
}

// EditWords changes each of the writer's texts.
func EditWords(s scenario.Scenario, edit func(text string) string) scenario.Scenario {
	return editTexts(s, func(key, text string) string {
		if _, inWords := holdsReferences(key); inWords {
			return edit(text)
		}
		return text
	})
}

func editTexts(s scenario.Scenario, edit func(key, text string) string) scenario.Scenario {
	inFields := func(fields scenario.Fields) scenario.Fields {
		for key, text := range fields.All() {
			if edited := edit(key, text); edited != text {
				fields = fields.With(key, edited)
			}
		}
		return fields
	}
	s.Fields, s.Rows = inFields(s.Fields), slices.Clone(s.Rows)
	for i, row := range s.Rows {
		s.Rows[i] = inFields(row)
	}
	return s
}

func rewriteText(text string, rename func(name string) (string, bool)) string {
	var b strings.Builder
	for _, p := range pieces(text) {
		if name, renamed := rename(p.name); p.name != "" && renamed {
			p.typed = "{" + name + "}"
		}
		b.WriteString(p.typed)
	}
	return b.String()
}
