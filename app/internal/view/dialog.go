package view

// A Dialog is the content of one of the page's dialogs.
type Dialog interface {
	title() string
	body(s *State) []*node
}

func (s *State) dialog() *node {
	dialog := el("dialog", "").Set("aria-labelledby", "dialog-title")
	if s.Dialog == nil {
		return dialog
	}
	head := div("dialog-head", words("h2", "", s.Dialog.title()).Set("id", "dialog-title"),
		iconButton("×", "Close", "close", ""))
	return dialog.Flag("data-open", true).
		Add(head, div("dialog-body", s.Dialog.body(s)...), s.toast(true))
}

func alert(message string) *node { return words("p", "error", message).Set("role", "alert") }

// DamagedLink is the dialog in place of one that would pass a damaged link's scenario on.
type DamagedLink struct{}

func (DamagedLink) title() string { return "Check the link first" }

func (DamagedLink) body(s *State) []*node {
	var body []*node
	for _, fault := range s.Scenario.Faults {
		body = append(body, alert(fault.Message))
	}
	return append(body, div("tools", button("", "Use what is here", "trust-link", "")))
}
