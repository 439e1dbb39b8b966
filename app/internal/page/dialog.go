package page

import (
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
)

// A dialog embeds its view, and answers the controls that it draws. One that waits on the worker
// also has cancel, which closing calls.
type dialog interface {
	view.Dialog
	typed(name, text string)
	pressed(action, arg string)
}

func (p *page) openDialog(name string) {
	p.closeDialog()
	p.Toast = ""
	if p.Scenario.Damaged() && name == "embed" {
		p.Dialog = view.DamagedLink{}
		return
	}
	switch name {
	case "help":
		p.Dialog = view.Help{}
	case "picker":
		p.openPicker()
	case "import":
		p.openImport()
	case "saved":
		p.openSaved()
	case "embed":
		p.openEmbed()
	case "editor":
		p.openEditor()
	}
}

func (p *page) closeDialog() {
	if working, open := p.Dialog.(interface{ cancel() }); open {
		working.cancel()
	}
	p.Dialog = nil
}

func choices(valuesAndLabels ...string) []result.Choice {
	var all []result.Choice
	for i := 0; i < len(valuesAndLabels); i += 2 {
		all = append(all, result.Choice{Value: valuesAndLabels[i], Label: valuesAndLabels[i+1]})
	}
	return all
}
