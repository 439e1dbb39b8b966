// Package layout holds the ways to write a request up: a few plain tables, and programmes' forms.
//
// Each is one JSON file in the folder "files", and comes out as a Layout. Package proposal follows
// it. The page lists them too, so this package composes nothing.
package layout

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"
)

// A Layout says which sections a proposal has, and which columns its tables have.
type Layout struct {
	ID, Title string
	// Source is where a programme's form was read, and zero for a plain table.
	Source Source
	// Also lists what the form asks for that a plan does not hold.
	Also []string
	// Sizes is "asked" where a table gives them as typed, and otherwise they are as assigned.
	Sizes string
	// Unit is the link key's, or Hardware. It is empty for the unit that the centre bills in.
	Unit string
	// Magnitude is the link key's, and GPUMagnitude that of a table of work on GPUs.
	Magnitude, GPUMagnitude string
	// ThirdPerson forbids "we", and NoURLs any address.
	ThirdPerson, NoURLs bool
	// Archive is the programme's word for where output is kept: "Campaign".
	Archive string
	// Sections are in order, and each budget has all the Tables. Without any, the default's serve.
	Sections []Section
	Tables   []Table
	Limits   []Limit
}

// Hardware is the Unit of a form that asks for core-hours of CPU work and GPU-hours of GPU work.
const Hardware = "hardware"

// A Source is the copy of a form that was read. Date is the form's own, and may be empty.
type Source struct {
	Title, URL, Date, Retrieved string
	// Caveat says how the copy falls short of the programme's own blank form.
	Caveat string
}

// A Section Shows one part of the plan. It is left out where the plan has nothing for it.
// Package proposal lists what can be shown in "sections", what If can ask in "conditions", and what
// a limit can bound in "measures".
type Section struct{ Shows, Heading string }

// A Table has a row for each of the plan's or, where Rows is "extremes", for three of them.
type Table struct {
	Title, Rows string
	Columns     []Column
}

// A Column is one of ColumnIDs. In its Heading, {unit} stands for its cells' unit and {gpus} for
// the centre's word for them. An empty Heading is the column's usual one.
type Column struct {
	ID, Heading string
	// If lists what must hold of a table's rows for it to have the column: "gpus", "not gpus".
	If []string
	// Required keeps the column however empty it is, and reports each empty cell as lacking.
	Required bool
}

// A Limit bounds one measure Of a proposal. Most is 0 where there is no upper bound.
type Limit struct {
	Of, Tier    string
	Least, Most int
	Message     string
}

// IsForm tells a programme's form from a plain table.
func (l Layout) IsForm() bool { return l.Source.Title != "" }

// Notice is what the writer should know of a form, in sentences. It is empty for a plain table.
func (l Layout) Notice() string {
	if !l.IsForm() {
		return ""
	}
	from := fmt.Sprintf("From %s (%s).", l.Source.Title, cmp.Or(l.Source.Date, "undated"))
	sentences := []string{from, l.Source.Caveat, "Forms change, so check this year’s."}
	return strings.Join(strings.Fields(strings.Join(append(sentences, l.Also...), " ")), " ")
}

// The layouts that code needs. CSV has the released headings of the file that reads back as the
// plan, and is no choice for a link.
const (
	Default = "jobs"
	CSV     = "csv"
)

// ColumnIDs lists the columns that a layout or a link can name. docs/exporting.md describes them.
func ColumnIDs() []string {
	return strings.Fields(`name group machine period months partition priority code problem why
		basis one-run size nodes cores gpus memory disk volume work microseconds parameters speed
		ns-per-day cost unit-cost time steps step-time step-hours runs scale coefficient per-run output
		storage node-hours core-hours thousand-core-hours gpu-hours charge`)
}

//go:embed files/*.json
var files embed.FS

// shipped panics on a file that cannot be read, which no build that passes its tests has.
var shipped = sync.OnceValue(func() []Layout {
	entries, _ := files.ReadDir("files")
	var all []Layout
	for _, entry := range entries {
		text, _ := files.ReadFile("files/" + entry.Name())
		l, err := read(text)
		if err != nil {
			panic(fmt.Errorf("layout %s: %w", entry.Name(), err))
		}
		l.ID = strings.TrimSuffix(entry.Name(), ".json")
		all = append(all, l)
	}
	return all
})

// All lists what a link can choose: the default, the other plain tables, and then the forms.
// Their slices are shared, so treat them as read-only.
func All() []Layout {
	rank := func(l Layout) int {
		return slices.Index([]bool{l.ID == Default, !l.IsForm(), true}, true)
	}
	all := slices.DeleteFunc(slices.Clone(shipped()), func(l Layout) bool { return l.ID == CSV })
	sort.SliceStable(all, func(a, b int) bool { return rank(all[a]) < rank(all[b]) })
	return all
}

// Find gives the layout of an ID.
func Find(id string) (Layout, bool) {
	if id == "" {
		return Layout{}, false // Most links name none, and need not wait for the files to be read.
	}
	for _, l := range shipped() {
		if l.ID == id {
			return l, true
		}
	}
	return Layout{}, false
}
