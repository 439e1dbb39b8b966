package view

import (
	"github.com/corehours/corehours/calc/result"
)

// EmbedDialog is the writer's choices and the snippet that follows from them.
type EmbedDialog struct {
	// Fields are a menu for each field of the calculator, saying how the reader sees it.
	Fields                []result.Field
	Format, Theme, Accent result.Field
	Snippet, Note         string
	Preview               string // the address of embed.html
	// Turn counts the previews, since each needs a frame of its own.
	Turn int
}

func (*EmbedDialog) title() string { return "Embed this calculator" }

func (e *EmbedDialog) body(s *State) []*node {
	frame := el("iframe", "").Set("title", "Preview of the embed").Set("src", e.Preview)
	class := "preview"
	if len(s.Result.Rows) > 1 {
		class += " several"
	}
	// A frame that changes its address adds to the history, so each preview gets a new one.
	holder := el([]string{"div", "section"}[e.Turn%2], class, frame)
	shown := div("shown-fields", words("h3", "", "What the reader sees"))
	for _, f := range e.Fields {
		shown.Add(field(f, fieldOptions{}))
	}
	shown.Add(words("p", "intro", "A hidden field still shows while it is in error, "+
		"or where the reader picks a queue that needs it."))
	written := snippet(result.Snippet{ID: "embed", Title: "Snippet", Text: e.Snippet, Note: e.Note})
	return []*node{
		div("embedder", shown, div("", words("h3", "", "Preview"), holder,
			fieldGrid(e.Format, e.Theme, e.Accent), written)),
	}
}
