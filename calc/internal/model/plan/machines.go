package plan

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/catalog"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

const (
	// MachineKey holds the name of the plan's own machine, where it has no card.
	MachineKey   = "machine"
	editionKey   = "edition"
	mostMachines = 20
)

// A machine is one of a plan's, with the rates in force on it.
type machine struct {
	*pricer
	result.Machine
	index int
	// suffix ends the names of its figures and keySuffix its keys: "@lumi". The first is empty
	// in a plan of one machine, and the second for the plan's own.
	suffix, keySuffix string
	rates             rates
	context           string // stands for the rates and the keys, in a cacheKey
	rows              []int
	pools             []*pool
}

// key is the link key of one of the machine's settings. Those of the plan's own may name it too.
func (m *machine) key(f *form.Form, name string) string {
	if m.index == 0 && f.Has(name+"@"+typed.Normal(m.ID)) {
		return name + "@" + typed.Normal(m.ID)
	}
	return name + m.keySuffix
}

// labelled names the machine in a label, in a plan that has several.
func (m *machine) labelled(label string) string {
	if m.suffix == "" {
		return label
	}
	return fmt.Sprintf("%s (%s)", label, m.About.Name)
}

// rowText is what a row's key "on" holds to be on the machine.
func (m *machine) rowText() string {
	if m.index == 0 {
		return ""
	}
	return m.ID
}

// A place is where a row stands in its plan.
type place struct {
	*machine
	period string // as in its outline
	group  int
	// inherited is the coefficient of its period, where the row has none of its own.
	inherited string
	// noMachine says why the row's own cannot be used. The plan's then stands in.
	noMachine string
}

// placeRows finds each row's machine and group.
func (e *evaluation) placeRows(own catalog.Entry) {
	first := e.addMachine(own.About.Site, own, e.form.Text(MachineKey))
	known := map[string]place{"": {machine: first}, first.ID: {machine: first}}
	if own.About.AnyMachine && !first.Unnamed {
		known[machineID(catalog.AnySite+":"+first.About.Name)] = known[""]
	}
	e.places = make([]place, len(e.scenario.Rows))
	e.outlines = e.outlineRows(e.scenario)
	for i, outline := range e.outlines {
		at, found := known[outline.on]
		if !found {
			at = e.findMachine(e.scenario.Rows[i].Get(plankey.On))
			known[outline.on] = at
		}
		at.period = outline.period
		e.places[i], at.rows = at, append(at.rows, i)
	}
	for _, m := range e.machines {
		if len(e.machines) > 1 {
			m.suffix = "@" + m.ID
		}
		e.result.Machines = append(e.result.Machines, m.Machine)
	}
	e.result.About = first.About
	e.findGroups()
}

// splitMachine reads the key "on": a site, and for one with no card, a name.
func splitMachine(text string) (site, name string) {
	site, name, _ = strings.Cut(text, ":")
	return typed.Normal(site), document.OneLine(name)
}

// machineID is one spelling for all that name one machine. Its keys end in it.
func machineID(text string) string {
	site, name := splitMachine(text)
	if name == "" {
		return site
	}
	return site + ":" + typed.Normal(name)
}

func (e *evaluation) findMachine(text string) place {
	refuse := func(format string, args ...any) place {
		return place{machine: e.machines[0], noMachine: fmt.Sprintf(format, args...)}
	}
	site, name := splitMachine(text)
	entry, problem := e.catalog.Find(site, "")
	switch {
	case problem != nil:
		return refuse("There is no rate card for %s. "+
			"Choose a centre, or write %s for a machine with no card.",
			phrase.Quote(text), phrase.Quote(catalog.AnySite+":"+document.OneLine(text)))
	case name != "" && !entry.About.AnyMachine:
		return refuse("Only a machine with no card takes a name. "+
			"Write %s alone, and choose its partition.", site)
	case len(e.machines) == mostMachines:
		return refuse("A plan is limited to %d machines. "+
			"Put this row on one of them, or split the plan.", mostMachines)
	}
	// An edition that is not there is refused at its own field.
	edition := e.form.Text(editionKey + "@" + machineID(text))
	if named, problem := e.catalog.Find(site, edition); problem == nil {
		entry = named
	}
	if name != "" {
		site += ":" + name
	}
	m := e.addMachine(site, entry, name)
	m.keySuffix = "@" + machineID(text)
	return place{machine: m}
}

// addMachine takes a name only for a machine with no card.
func (e *evaluation) addMachine(id string, entry catalog.Entry, name string) *machine {
	m := &machine{pricer: e.pricerOf(entry.Card), index: len(e.machines)}
	m.ID, m.About = id, entry.About
	if name = document.OneLine(name); m.About.AnyMachine && name != "" {
		m.About.Name, m.About.Title = name, fmt.Sprintf("Hours on %s", name)
	}
	m.Unnamed = m.About.AnyMachine && name == ""
	e.machines = append(e.machines, m)
	return m
}

// readMachines asks for the name of the plan's machine, where there is no card to give one,
// and checks the editions of the others.
func (e *evaluation) readMachines() []result.Section {
	var keys []string
	if e.machines[0].About.AnyMachine {
		e.form.Words(form.Spec{Key: MachineKey, Label: "Machine", Hint: "its name, for the proposal"})
		keys = append(keys, MachineKey)
	}
	for _, m := range e.machines[1:] {
		key := editionKey + m.keySuffix
		edition := e.form.Words(form.Spec{Key: key, Label: m.labelled("Edition")})
		if _, problem := e.catalog.Find(m.About.Site, edition); problem != nil {
			e.form.Fail(key, problem.Code, problem.Message)
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	return []result.Section{
		{ID: "machine", Title: "Machine", Open: true, Fields: e.form.Fields(keys...)},
	}
}
