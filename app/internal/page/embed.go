package page

import (
	"strings"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/snippet"
	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
)

// fieldChoice starts the name of the menu that says how the reader sees a field, which is one of
// the three after it.
const (
	fieldChoice   = "ui-show-"
	editableField = "open"
	fixedField    = "locked"
	hiddenField   = "hidden"
)

type embedDialog struct {
	view.EmbedDialog
	page   *page
	preset view.Preset
	// offered has what is known of each of Fields.
	offered []view.PresetField
}

func (p *page) openEmbed() {
	d := &embedDialog{page: p, preset: view.Preset{Scenario: p.Scenario, Result: p.Result}}
	d.offered = d.preset.Fields()
	for _, f := range d.offered {
		menu := result.Field{
			Key: fieldChoice + f.Key, Label: f.Label, Kind: result.Select, Text: hiddenField,
			Choices: choices(editableField, "Editable", fixedField, "Fixed", hiddenField, "Hidden"),
		}
		if f.Usual {
			menu.Text = editableField
		}
		d.Fields = append(d.Fields, menu)
	}
	d.Format = result.Field{
		Key: "ui-embed-format", Label: "Snippet for", Kind: result.Select, Text: "html",
		Choices: choices("html", "HTML or Markdown", "rst", "reStructuredText",
			"iframe", "A wiki (iframe)"),
	}
	d.Theme = result.Field{
		Key: "ui-embed-theme", Label: "Theme", Kind: result.Select,
		Choices: choices("", "Follow the page", "light", "Light", "dark", "Dark"),
	}
	d.Accent = result.Field{
		Key: "ui-embed-accent", Label: "Accent colour", Kind: result.Words,
		Placeholder: "e.g. #7b2d8e", IsExample: true,
	}
	d.write()
	p.Dialog = d
}

func (d *embedDialog) typed(name, text string) {
	controls := []*result.Field{&d.Format, &d.Theme, &d.Accent}
	for i := range d.Fields {
		controls = append(controls, &d.Fields[i])
	}
	for _, control := range controls {
		if control.Key == name {
			control.Text = text
		}
	}
	d.write()
}

func (*embedDialog) pressed(string, string) {}

func (d *embedDialog) write() {
	p := d.page
	e := snippet.Embed{Base: p.Start.Base, Scenario: p.Scenario, Result: p.Result}
	if p.Showing == view.ProposalView {
		e.Scenario = p.WithView(p.Scenario)
	}
	e.Theme, e.Accent = d.Theme.Text, d.accent()
	e.Fields, e.Locked = d.chosen()
	switch d.Format.Text {
	case "rst":
		d.Snippet = e.RST()
	case "iframe":
		options := map[string]string{
			"fields": strings.Join(e.Fields, ","), "locked": strings.Join(e.Locked, ","),
		}
		start := host.Start{Embedded: true, Options: options}
		embed := view.State{Start: start, Preset: d.preset, Scenario: p.Scenario, Result: p.Result}
		embed.Showing = p.Showing
		d.Snippet = e.IFrame(embed.FrameHeight())
	default:
		d.Snippet = e.HTML()
	}
	if strings.Contains(e.Base, "//127.0.0.1") || strings.Contains(e.Base, "//localhost") {
		d.Note = "This snippet points at your own machine. " +
			"For a published manual, make it on the published calculator."
	}
	if address := e.Address(); address != d.Preview {
		d.Preview, d.Turn = address, d.Turn+1
	}
}

// chosen gives the embed's two lists of keys, and warns at each choice that the reader could do
// nothing with. There are no fields to list where the usual ones show.
func (d *embedDialog) chosen() (fields, locked []string) {
	usual := true
	for i, f := range d.offered {
		menu := &d.Fields[i]
		menu.Error = ""
		shown := menu.Text != hiddenField
		if usual = usual && shown == f.Usual; shown {
			fields = append(fields, f.Key)
		}
		if menu.Text == fixedField {
			locked = append(locked, f.Key)
		}
		if menu.Text == fixedField && f.Empty {
			menu.Error = "This field is empty, and the reader could not fill it in. " +
				"Give it a value first, or hide it."
		}
	}
	switch {
	case usual:
		fields = nil
	case len(fields) == 0:
		fields = []string{"none"}
	}
	return fields, locked
}

func (d *embedDialog) accent() string {
	f := &d.Accent
	f.Error = ""
	digits := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(f.Text)), "#")
	if digits == "" {
		return ""
	}
	if strings.Trim(digits, "0123456789abcdef") != "" || (len(digits) != 3 && len(digits) != 6) {
		f.Error = "Write a colour as #rrggbb, such as #7b2d8e."
		return ""
	}
	return "#" + digits
}
