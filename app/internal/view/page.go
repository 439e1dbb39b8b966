package view

import "github.com/corehours/corehours/app/internal/markup"

// Draw gives the whole page.
func (s *State) Draw() *markup.Node {
	if s.Start.Embedded {
		return div("app", s.embed(), s.toast(s.Showing == ProposalView), s.printout())
	}
	s.sortWarnings()
	class := "band"
	if s.IsRequest() {
		class += " of-request"
	}
	band := div(class, s.heading(), s.total())
	screen := div("screen", s.bar(), el("main", "", s.notices(), band, s.openView()), s.footer())
	return div("app", screen, s.dialog(), s.toast(s.Dialog == nil), s.printout())
}

// A Tab is a calculator in the top bar.
type Tab struct {
	Site, Name string
	Current    bool
	// Recent marks one that is there because the user went to it.
	Recent bool
}

func (s *State) bar() *node {
	tabs := div("tab-strip")
	for _, tab := range s.Tabs {
		class := "tab"
		if tab.Recent {
			class += " recent"
		}
		b := button(class, tab.Name, "site", tab.Site)
		if tab.Current {
			b.Set("aria-current", "page")
		}
		tabs.Add(b)
	}
	more := button("tab", "More", "dialog", "picker").
		Add(words("span", "wide-only", " centres"), markup.Text("…"))
	return el("header", "bar",
		words("a", "skip", "Skip to the form").Set("href", "#inputs"),
		el("span", "brand", logo(), words("span", "", "Corehours")),
		el("nav", "tabs", tabs, more).Set("aria-label", "Calculators"),
		div("tools",
			button("quiet", "Import", "dialog", "import"),
			button("quiet", "Saved", "dialog", "saved"),
			button("quiet", "Embed", "dialog", "embed").Flag("hidden", s.Start.Portable),
			button("primary", "Copy link", "copy-link", "")))
}

func logo() *node {
	return icon("M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z" +
		"M9 1v3M15 1v3M9 20v3M15 20v3M1 9h3M1 15h3M20 9h3M20 15h3M12 8v4l3 2")
}

func (s *State) notices() *node {
	all := div("notices").Set("role", "alert")
	if s.Scenario.Damaged() {
		notice := div("notice bad")
		for _, fault := range s.Scenario.Faults {
			notice.Add(words("p", "", fault.Message))
		}
		all.Add(notice.Add(when(!s.Start.Embedded,
			button("small", "Use what is here", "trust-link", ""))))
	}
	for i, text := range s.Notices {
		all.Add(div("notice", words("p", "", text), button("small", "Dismiss", "dismiss", itoa(i))))
	}
	return all.Add(s.updateNotice())
}

// updateNotice offers the release that is waiting, if there is one.
func (s *State) updateNotice() *node {
	if !s.Status.UpdateReady {
		return nil
	}
	class, news := "notice good", "A new release is ready. Your scenario stays as it is."
	if s.Start.Embedded {
		class = "notice"
		news = "This calculator has been updated since your last visit, and its rates may have changed."
	}
	label := "Reload"
	if s.Status.Updating {
		label = "Reloading…"
	}
	reload := enabled(button("small", label, "update", ""), !s.Status.Updating)
	return div(class, words("p", "", news), reload)
}

func (s *State) footer() *node {
	state := ""
	if s.Status.OfflineReady || s.Start.Portable {
		state = "Ready for offline use."
	}
	return el("footer", "",
		words("span", "",
			"Every figure is exact unless marked ≈. Nothing that you enter leaves this device."),
		s.exactToggle(),
		button("link", "Help", "dialog", "help"),
		s.oneFileLink(),
		words("span", "offline", state).Set("role", "status"),
		button("small", "Install", "install", "").Flag("hidden", !s.Status.CanInstall))
}

// toast is drawn inside an open dialog, since everything behind one is inert.
func (s *State) toast(here bool) *node {
	region := div("toast").Set("role", "status")
	if here && s.Toast != "" {
		region.Add(words("p", "", s.Toast))
	}
	return region
}

// oneFileLink is followed by the shell, which puts the file together: see web/scripts/copy.js.
func (s *State) oneFileLink() *node {
	news := ""
	switch {
	case s.Status.Copying:
		news = " Making the file…"
	case s.Status.CopyFailed:
		news = " The file could not be made. Check the connection, reload and try again."
	}
	link := words("a", "", "Download as one file").Set("href", "corehours.html").
		Set("download", "corehours.html")
	return el("span", "", link, words("span", "", news).Set("role", "status")).
		Flag("hidden", s.Start.Portable)
}
