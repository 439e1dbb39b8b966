package heading

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
)

// Given reads what a user says of a column: a key, and perhaps a colon and a unit. With no colon,
// the heading may give the unit.
func (v Vocabulary) Given(title, answer string) (Meaning, error) {
	key, unit, hasUnit := strings.Cut(answer, ":")
	key, unit = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(unit)
	if key != preview.Ignore && !v.Has(key) {
		keys := []string{preview.Ignore}
		for _, k := range v.Keys {
			keys = append(keys, k.Name)
		}
		return Meaning{}, fmt.Errorf("%s is not the key of a column in this table. Write %s.",
			phrase.Quote(key), phrase.OneOf(keys))
	}
	m := v.Read(title)
	if m.Key != key {
		m.Unit = unitNamed(key, title)
		// What is in brackets may be a unit that headings do not have. The field reads it or
		// refuses it.
		if _, inside := inBrackets(title); m.Unit == "" && Units(key) != nil &&
			key != plankey.Total && key != plankey.GPUs && !m.PerRun {
			m.Unit = inside
		}
	}
	m.Key, m.Weak = key, false
	if !hasUnit {
		return m, nil
	}
	_, each, isPerWork := strings.Cut(m.Unit, "per ")
	if m.Unit = Unit(key, unit); strings.Contains(m.Unit, "-hours") {
		m.Billed, m.Charge = "", false // Hours of hardware are priced.
	}
	switch _, notATime := typed.Hours("1 " + unit); {
	case key == plankey.Work, m.Unit == "" && strings.HasPrefix(key, plankey.Time) && notATime == nil:
		m.Unit = unit
	case m.Unit == "" && unit != "":
		return m, fmt.Errorf("%s is not a unit of %s. Write one that its field takes, or none.",
			phrase.Quote(unit), key)
	case key == plankey.Cost && isPerWork && !strings.Contains(m.Unit, "per "):
		m.Unit = strings.TrimSpace(m.Unit + " per " + each)
	}
	return m, nil
}

// Label names a key in a menu.
func Label(key string) string {
	labels := map[string]string{
		plankey.On: "Machine", plankey.Why: "Purpose", plankey.Store: "Storage tier",
		plankey.GPUs: "GPUs", plankey.GPUsPerNode: "GPUs per node", plankey.Total: "Row’s total",
		plankey.Unit:  "Another column’s unit",
		gridkey.Slots: "Slots per node", gridkey.HS06: "Score per slot",
		gridkey.HS06PerNode: "Score per node",
		gridkey.CPUs:        "CPUs per node", gridkey.VAC: "VAC", wyntonkey.PU: "PU",
	}
	return cmp.Or(labels[key],
		phrase.Capital(strings.NewReplacer("/", " per ", "-", " ").Replace(key)))
}
