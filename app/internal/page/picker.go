package page

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/result"
)

type pickerDialog struct {
	view.Picker
	page *page
	all  []result.About
}

func (p *page) openPicker() {
	d := &pickerDialog{page: p, all: p.calc.Sites()}
	if anyMachine, found := p.calc.About(calc.AnySite); found {
		d.all = append(d.all, anyMachine)
	}
	d.typed("", "")
	p.Dialog = d
	p.focusField(view.SearchField)
}

func (d *pickerDialog) typed(_, query string) {
	d.Query, d.Sites = query, calc.FindSites(d.all, query)
}

func (d *pickerDialog) pressed(action, _ string) {
	if action == "any-machine" {
		d.page.openWork(d.page.calc.Open("site="+calc.AnySite).With(calc.MachineKey,
			strings.TrimSpace(d.Query)))
	}
}

// keyed opens the first offer on Enter, and moves the focus through the offers with the arrow keys.
func (d *pickerDialog) keyed(key host.Key) bool {
	controls := d.Controls()
	at := slices.Index(controls, key.Control)
	switch {
	case at < 0 || key.Ctrl || key.Alt || key.Shift:
		return false
	case key.Name == "ArrowDown":
		d.page.focusField(controls[min(at+1, len(controls)-1)])
	case key.Name == "ArrowUp":
		d.page.focusField(controls[max(at-1, 0)])
	case key.Name != "Enter" || at > 0:
		return false
	case len(d.Sites) > 0:
		d.page.switchTo(d.Sites[0].Site)
	default:
		d.pressed("any-machine", "")
	}
	return true
}
