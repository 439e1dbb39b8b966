// Package proposal composes the resource section of a proposal. A result goes in, with the layout
// that its link chooses, and a document's tree comes out, worded and rounded.
//
// The writer gives the prose, and this package the arithmetic. It inflects none of the writer's
// words, and builds a sentence only around a code, a problem size and a cost's basis.
package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/layout"
	"github.com/corehours/corehours/calc/result"
)

// Options are the choices that are not in the link.
type Options struct {
	// Layout is one of Layouts, in place of the link's layout and columns.
	Layout string
	// Link is the address of the plan, with which the section ends unless it is empty.
	Link string
}

// ErrWithheld is the error for a result that has no total.
var ErrWithheld = errors.New("There is nothing to export while a field is in error. Mend it first.")

// A composer adds a result's parts to a document.
type composer struct {
	result.Result
	*figures
	layout layout.Layout
	// picked are the link's columns, or nil for the layout's.
	picked  []string
	entries []entry
	budgets []*budget
	doc     document.Document
	// heading is the next section's. It is added with the first thing that stands under it.
	heading string
	// level is that of the last heading, and inGroup says that it was a group's.
	level   int
	inGroup bool
	// lastSetUp is the last paragraph's code and problem size, and workedOut has the formulas so far.
	lastSetUp [2]string
	workedOut map[string]bool
}

// sections are what a layout's section can show.
var sections = map[string]func(*composer){
	"request": (*composer).request, "runs": (*composer).runs, "tables": (*composer).summary,
	"storage": (*composer).storage, "schedule": (*composer).schedule, "months": (*composer).months,
	"gantt": (*composer).gantt, "monthly-gantt": (*composer).monthlyGantt,
	"milestones": (*composer).milestones,
	"scaling":    (*composer).scaling, "memory": (*composer).memory, "past-use": (*composer).pastUse,
}

// Compose gives the whole section. Any other table of the result, such as a comparison of centres,
// is for the writer, and comes last only if the options name it.
func Compose(r result.Result, o Options) (document.Document, error) {
	c, err := newComposer(r, o.Layout)
	if err != nil {
		return document.Document{}, err
	}
	if isPlan(r) {
		for _, section := range c.layout.Sections {
			c.heading = section.Heading
			sections[section.Shows](c)
		}
		c.heading = ""
		c.checkForm()
	} else {
		c.model()
	}
	c.otherTable(o.Layout)
	if o.Link != "" && !c.layout.NoURLs {
		c.paragraph(plain("The full working is at "), document.Run{Text: o.Link, URL: o.Link})
	}
	return c.doc, nil
}

// Tables gives the request's tables alone, or the other table that the options name.
func Tables(r result.Result, o Options) (document.Document, error) {
	c, err := newComposer(r, o.Layout)
	switch {
	case err != nil:
		return document.Document{}, err
	case c.otherTable(o.Layout):
	case isPlan(r):
		c.requestTables()
		c.storageTable()
	default:
		c.modelTables()
	}
	c.doc.Blocks = slices.DeleteFunc(c.doc.Blocks, func(b document.Block) bool {
		_, isTable := b.(document.Table)
		return !isTable
	})
	c.doc.Lacking = nil
	return c.doc, nil
}

func newComposer(r result.Result, id string) (*composer, error) {
	if len(r.Headlines) == 0 {
		return nil, ErrWithheld
	}
	if ids := Layouts(r); id != "" && !slices.Contains(ids, id) {
		return nil, fmt.Errorf("There is no layout %s here. Choose %s.",
			phrase.Quote(id), phrase.OneOf(ids))
	}
	c := &composer{Result: r, figures: newFigures(cmp.Or(r.Proposal.Digits, result.DefaultDigits))}
	c.doc.Title, c.workedOut = document.OneLine(cmp.Or(r.Title, r.About.Title)), map[string]bool{}
	if !isPlan(r) {
		return c, nil
	}
	c.doc.Title = cmp.Or(document.OneLine(r.Title), "Computing resources")
	usual, _ := layout.Find(layout.Default)
	var named bool
	if c.layout, named = layout.Find(id); !named {
		c.layout, _ = layout.Find(cmp.Or(r.Proposal.Layout, layout.Default))
		c.picked = r.Proposal.Columns
	}
	if c.layout.Sections == nil {
		c.layout.Sections = usual.Sections
	}
	if c.layout.Tables == nil {
		c.layout.Tables = usual.Tables
	}
	c.gather()
	c.doc.Macros = c.macros()
	return c, nil
}

// Layouts lists what Options.Layout can be: the request's layouts, with the default first, and
// then the tables that the result's own sections hold.
func Layouts(r result.Result) []string {
	var ids []string
	for _, l := range layout.All() {
		ids = append(ids, l.ID)
	}
	if !isPlan(r) {
		ids = []string{figuresID}
	}
	for _, section := range r.Sections {
		for _, table := range section.Tables {
			if table.ID != rowsID && !slices.Contains(ids, table.ID) {
				ids = append(ids, table.ID)
			}
		}
	}
	return ids
}

// isPlan tells a result with priced rows from a model's, or from one that only follows a grant.
func isPlan(r result.Result) bool {
	return slices.ContainsFunc(r.Rows, func(row result.Row) bool { return row.Job != nil })
}

func (c *composer) add(blocks ...document.Block) {
	if c.heading != "" && len(blocks) > 0 {
		c.doc.Blocks = append(c.doc.Blocks, document.Heading{Level: 1, Text: c.heading})
		c.heading, c.level, c.inGroup = "", 1, false
	}
	c.doc.Blocks = append(c.doc.Blocks, blocks...)
}

func (c *composer) paragraph(runs ...document.Run) {
	if len(runs) > 0 {
		c.add(document.Paragraph{Runs: runs})
	}
}

func plain(text string) document.Run { return document.Run{Text: text} }

func keyed(key, text string) document.Run { return document.Run{Text: text, Key: key} }

// lead opens a paragraph with a name, unless that is empty.
func lead(key, name string) []document.Run {
	if name == "" {
		return nil
	}
	return []document.Run{{Text: name + fullStop(name), Strong: true, Key: key}, plain(" ")}
}

// fullStop is what a text needs to end as a sentence does.
func fullStop(text string) string {
	text = strings.TrimRight(text, " \t\r\n)\"”’")
	if text == "" || strings.TrimRight(text, ".:?!…。？！") != text {
		return ""
	}
	return "."
}

// sentence puts runs in the place of a pattern's %s, in order, and a space after it.
func sentence(pattern string, runs ...document.Run) []document.Run {
	var all []document.Run
	for i, text := range strings.Split(pattern+" ", "%s") {
		if i > 0 {
			all = append(all, runs[i-1])
		}
		all = append(all, plain(text))
	}
	return all
}

// listed joins items as "a, b and c", with another word before the last.
func listed(items [][]document.Run, last string) []document.Run {
	var all []document.Run
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			all = append(all, plain(last))
		default:
			all = append(all, plain(", "))
		}
		all = append(all, item...)
	}
	return all
}

// words are the writer's, in which a figure has the digits that it has elsewhere.
func (c *composer) words(text result.Text) string {
	var b strings.Builder
	for _, part := range text {
		switch f := part.Figure; {
		case f == nil:
			b.WriteString(part.Text)
		case part.BeforeUnit:
			b.WriteString(inWords(c.shown(f.Value)))
		default:
			b.WriteString(c.amount(f.Value, f.Unit))
		}
	}
	return strings.TrimSpace(b.String())
}

// prose is a field of the writer's words, which the page edits in place.
func (c *composer) prose(key, prompt string, text result.Text) document.Run {
	run := document.Run{Text: c.words(text), Key: key, Prompt: prompt}
	c.checkWords(key, run.Text)
	return run
}
