package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
)

// ImportKeep is the name of the switch that keeps the plan's settings.
const ImportKeep = "ui-import-keep"

// ImportMenus are the answers that have a menu, each named by ImportMenu.
var ImportMenus = []string{
	preview.Sheet, preview.Encoding, preview.Partition, preview.Decimal, preview.Totals,
}

// ImportMenu is the name of the menu for an answer about the whole file.
func ImportMenu(key string) string { return "ui-import-" + key }

// Import is a file on its way into the plan.
type Import struct {
	Text, Name string
	Site       result.Field
	// Sacct is the command for the chosen site.
	Sacct result.Snippet
	// Read and Size are in bytes, while Busy.
	Busy       bool
	Read, Size int64
	Problem    string
	// File is how it was read, under the Answers so far.
	File    preview.File
	Answers preview.Answers
	// AllRows shows the whole of a long grid, and DropsSettings replaces the plan's settings along
	// with its rows.
	AllRows, DropsSettings bool
	Findings
}

// Findings describe a file that gives a plan.
type Findings struct {
	Kind                          string
	Understood, Ignored, Warnings []string
	Rows                          int
	Preview                       result.Result
	IsLink, HasUsed               bool
	// CanAdd is false where the rows belong to another calculator or rate card.
	CanAdd bool
	// AddLeads says that the plan has rows of the user's own, which replacing would lose.
	AddLeads bool
	// Kept and Dropped are the keys of the plan's settings that a replacement keeps, and does not.
	Kept, Dropped []string
}

func (*Import) title() string { return "Import" }

func (m *Import) body(*State) []*node {
	paste := result.Field{Key: "ui-paste", Label: "Paste here, or drop a file anywhere on the page",
		Text: m.Text, Kind: result.Lines}
	progress := el("progress", "").Set("max", strconv.FormatInt(max(m.Size, 1), 10)).Set("value",
		strconv.FormatInt(m.Read, 10))
	picker := filePicker("Choose files", "ui-import-file", "")
	picker.Children[len(picker.Children)-1].Flag("multiple", true)
	hasGrid, problem := len(m.File.Columns) > 0, m.Problem
	if m.File.Blocked() != nil {
		// The question stands beside its cell.
		problem = ""
	}
	return []*node{
		words("p", "intro", "A job script or an sbatch line, sacct output, a table or an .xlsx "+
			"workbook, benchmark logs, a Corehours link, "+
			"compute_shares.tsv or site-info.def. It is read on this device."),
		fieldGrid(paste),
		div("search", field(m.Site, fieldOptions{}), picker), words("p", "intro", m.Name),
		when(m.Text+m.Name == "" && m.Sacct.Text != "", snippet(m.Sacct)),
		when(m.Busy && !hasGrid,
			div("tools", progress.Set("aria-label", "Reading"),
				button("", "Cancel", "cancel-import", "").Set("id", "cancel-import"))),
		alert(problem),
		m.menus(), m.questions(func(q preview.Question) bool { return q.Line == 0 || !hasGrid }),
		when(hasGrid, m.grid()), when(m.Kind != "", m.findings()),
		when(len(m.File.Quotes) > 0, m.quotes()), when(m.Kind != "" || hasGrid, m.foot()),
	}
}

// menus are the choices for the whole file, each shown where it matters.
func (m *Import) menus() *node {
	var sheets []result.Choice
	for _, name := range m.File.Sheets {
		sheets = append(sheets, result.Choice{Value: name, Label: name})
	}
	menus, some := div("fields import-menus"), false
	add := func(shown bool, key, label, text string, choices ...result.Choice) {
		f := result.Field{Key: ImportMenu(key), Label: label, Kind: result.Select, Choices: choices}
		f.Text = cmp.Or(m.Answers[key], text)
		menus.Add(when(shown, field(f, fieldOptions{})))
		some = some || shown
	}
	add(len(sheets) > 1, preview.Sheet, "Sheet", m.File.Sheet, sheets...)
	add(m.File.Encoding != "", preview.Encoding, "Encoding", m.File.Encoding, preview.Encodings()...)
	add(len(m.File.Partitions) > 0, preview.Partition, "Partition, where a row names none", "",
		append([]result.Choice{{Label: "The default"}}, m.File.Partitions...)...)
	add(m.Answers[preview.Decimal] != "", preview.Decimal, "Decimal mark", "",
		result.Choice{Value: ".", Label: "Point: 1,234.5"},
		result.Choice{Value: ",", Label: "Comma: 1.234,5"})
	add(m.Answers[preview.Totals] != "", preview.Totals, "Where the totals differ, go by", "",
		result.Choice{Value: "ours", Label: "What the rows come to"},
		result.Choice{Value: "printed", Label: "The printed totals"})
	return when(some, menus)
}

// quotes shows the lines that the figures came from.
func (m *Import) quotes() *node {
	list := el("dl", "import-quotes")
	for _, q := range m.File.Quotes {
		place := strings.TrimPrefix(fmt.Sprintf("%s, line %d", q.File, q.Line), ", ")
		list.Add(words("dt", "", q.Gave),
			el("dd", "", words("code", "", q.Text), words("span", "aside", place)))
	}
	return list
}

func (m *Import) findings() *node {
	keep := el("input", "").Set("type", "checkbox").Set("name", ImportKeep).Set("value",
		"1").Flag("checked", !m.DropsSettings)
	return div("findings", words("h3", "", m.Kind),
		headed("h4", "Warnings", bullets("cautions", m.Warnings), len(m.Warnings) > 0),
		headed("h4", "Understood", bullets("notes", m.Understood), len(m.Understood) > 0),
		when(m.Kept != nil, el("label", "import-keep", keep,
			words("span", "", "In replacing, keep the plan’s "+settingNames(m.Kept)))),
		when(m.Dropped != nil, words("p", "intro",
			"Replacing drops the plan’s "+settingNames(m.Dropped)+", so that the total is the file’s own.")),
		headed("h4", "Ignored", bullets("notes", m.Ignored), len(m.Ignored) > 0))
}

// settingKinds say what a key is about, by the key's first word.
var settingKinds = map[string]string{
	"title": "title", "intro": "text", "about": "text", "let": "named values",
	"budget": "budget", "used": "budget", "usage": "budget",
	"from": "dates", "until": "dates", "as": "dates", "schedule": "schedule",
	"contingency": "contingency", "round": "rounding", "rate": "rates",
	"compare": "comparison", "timings": "timings",
}

// settingNames lists keys by their kinds: "budget, rates and title".
func settingNames(keys []string) string {
	var names, others []string
	for _, key := range keys {
		name := settingKinds[key[:strings.IndexAny(key+".", ".@-")]]
		if name == "" {
			others = []string{"other settings"}
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	names = append(names, others...)
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// foot keeps the total in sight while the grid is worked on.
func (m *Import) foot() *node {
	open := len(slices.DeleteFunc(slices.Clone(m.File.Questions), func(q preview.Question) bool {
		return !q.Blocks
	}))
	replace, action := "Replace the plan", "import-replace"
	switch {
	case m.IsLink:
		replace = "Open the link"
	case m.Rows == 0 && m.Kind != "":
		replace, action = "Use it", "import-add"
	}
	replaceClass, addClass := "primary", ""
	if m.AddLeads {
		replaceClass, addClass = addClass, replaceClass
	}
	offer := func(b *node, shown bool) *node {
		return enabled(b, open == 0 && !m.Busy && m.Kind != "").Flag("hidden", !shown)
	}
	return div("dialog-foot import-foot",
		words("p", "verdict", m.verdict(open)).Set("aria-live", "polite"),
		div("tools",
			button("", "Go to the question", "import-question", "").Flag("hidden", open == 0),
			offer(button(replaceClass, replace, action, "").Set("id", "import-replace"), true),
			offer(button(addClass, "Add to the plan", "import-add", "").Set("id", "import-add"),
				m.CanAdd && m.Rows > 0),
			offer(button("", "Fill in what is used", "import-used", ""), m.HasUsed)))
}

func (m *Import) verdict(open int) string {
	var parts []string
	switch {
	case m.Kind == "":
		parts = []string{"No total yet"}
	case m.Rows == 0:
		parts = []string{fmt.Sprintf("For %s", m.Preview.About.Name)}
	default:
		parts = []string{fmt.Sprintf("%s for %s", count(m.Rows, "row", "rows"), m.Preview.About.Name)}
	}
	totals := m.Preview.Headlines
	if m.Preview.IsRequest {
		// The file's own total is checked against the exact one.
		totals = m.Preview.Totals
	}
	for _, f := range totals {
		parts = append(parts, f.Label+" "+f.Short())
	}
	if open > 0 {
		parts = append(parts, fmt.Sprintf("%s to answer first", count(open, "question", "questions")))
	} else if n := len(m.Warnings) + len(m.File.Questions); n > 0 {
		parts = append(parts, count(n, "warning", "warnings"))
	}
	return strings.Join(parts, " · ")
}
