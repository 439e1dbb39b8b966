package page

import (
	"cmp"

	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/chart"
)

// download writes the open plan's proposal or, if one is named, another of its tables.
func (p *page) download(format, table string) {
	t := task.Export{Compose: p.composeTask(), Format: format, Layout: table}
	subject := cmp.Or(table, "request")
	if format == "latex-table" {
		subject += "-table"
	}
	// The plan may be another by the time that the file comes.
	name := p.fileName(subject, "")
	p.ask(&pending{}, task.Request{Export: &t}, func(answer task.Answer) {
		if file := answer.Exported; answer.Problem == "" {
			p.browser.Download(name+file.Extension, file.MediaType, file.Content)
		} else {
			p.toast(answer.Problem)
		}
	})
}

func (p *page) copySection() {
	p.withClipboard(func(answer task.Answer) {
		if answer.Problem == "" {
			p.copy("The section", answer.Clipboard.Text, answer.Clipboard.HTML)
		} else {
			p.toast(answer.Problem)
		}
	})
}

// withClipboard uses the open plan's text for pasting, at once if it is ready.
func (p *page) withClipboard(use func(task.Answer)) {
	c := &p.composing
	if c.clipboard != nil {
		use(task.Answer{Clipboard: *c.clipboard})
		return
	}
	edits, t := c.edits, p.composeTask()
	p.ask(&pending{}, task.Request{Copy: &t}, func(answer task.Answer) {
		if answer.Problem == "" && c.edits == edits {
			c.clipboard = &answer.Clipboard
		}
		use(answer)
	})
}

// print opens the browser's dialog as soon as the proposal is ready.
func (p *page) print() { p.whenComposed(p.browser.Print) }

// showPrintout puts the proposal in the page's place while the browser prints.
func (p *page) showPrintout(shown bool) {
	if p.Printing = shown && (!p.Start.Embedded || p.Showing == view.ProposalView); p.Printing {
		p.whenComposed(nil)
	}
}

func (p *page) copy(what, text, html string) {
	p.browser.Copy(text, html, func(ok bool) {
		if ok {
			p.toast(what + " is copied.")
		} else {
			p.toast("The browser would not copy it. Select it and copy it by hand.")
		}
	})
}

func (p *page) fileName(subject, extension string) string {
	return "corehours-" + p.Result.About.Site + "-" + subject + "." + extension
}

func (p *page) saveChart(id string, png bool) {
	for _, section := range p.Result.Sections {
		for _, c := range section.Charts {
			switch {
			case c.ID != id:
			case png:
				p.browser.DownloadPNG(p.fileName(id, "png"), string(chart.SVG(c)), func(ok bool) {
					if !ok {
						p.toast("The browser could not make a PNG. Download the SVG instead.")
					}
				})
			default:
				p.browser.Download(p.fileName(id, "svg"), "image/svg+xml", chart.SVG(c))
			}
		}
	}
}
