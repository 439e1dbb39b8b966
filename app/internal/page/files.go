package page

import (
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/store"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
)

// A file of saved scenarios is as large as a browser's storage at most.
const mostJSONBytes = 16 << 20

// Received sends a file to the place that reads its kind.
func (p *page) Received(file host.File) {
	_, editing := p.Dialog.(*editor)
	switch {
	case p.Start.Embedded:
	case file.Input == view.SavedFile || file.Input == "ui-card-file" ||
		strings.HasSuffix(strings.ToLower(file.Name), ".json"):
		p.readWhole(file, func(text string) {
			if file.Input == view.SavedFile ||
				(file.Input != "ui-card-file" && strings.Contains(text, store.FileKind)) {
				p.closeDialog()
				p.openSaved().merge(text)
				return
			}
			p.openDialog("editor")
			p.editor.replace(text)
		})
	case editing:
		p.readWhole(file, p.editor.receive)
	default:
		p.importFile(file)
	}
}

func (p *page) importFile(file host.File) {
	d, open := p.Dialog.(*importDialog)
	if !open {
		p.closeDialog()
		d = p.openImport()
	}
	d.Text = ""
	d.read(file)
}

// isSacctJSON looks at a file's start. A failure to read shows when the rest is read.
func isSacctJSON(file host.File) bool {
	file.Size = min(file.Size, 4<<10)
	start, _ := file.Bytes()
	return calc.IsSacctJSON(string(start))
}

// readWhole reads a card or saved scenarios. sacct's JSON, whose name ends the same, goes to
// Import.
func (p *page) readWhole(file host.File, then func(text string)) {
	p.browser.Go(func(apply func(func())) {
		if isSacctJSON(file) {
			apply(func() { p.importFile(file) })
			return
		}
		if file.Size > mostJSONBytes {
			apply(func() {
				p.toast("That file is past the limit of 16 MiB for saved scenarios, " +
					"and of 1 MiB for a rate card.")
			})
			return
		}
		text, err := file.Bytes()
		apply(func() {
			if err != nil {
				p.toast("The browser could not read that file. Choose it again.")
				return
			}
			then(string(text))
		})
	})
}
