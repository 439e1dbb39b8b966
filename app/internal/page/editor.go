package page

import (
	"cmp"
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/cardform"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

//go:embed starter.json
var starterCard string

// What "Start from" can show, beside a shipped card by its site. No site has a * in it.
const (
	fromOwn     = ""
	fromStarter = "*"
	fromOpen    = "*open"
	fromRefused = "*refused"
	fromEarlier = "*earlier-"
)

// An editor is a rate card being written, with a job to try it on.
// It shows the user's own text, or another card, which becomes theirs only once they change it.
type editor struct {
	view.Editor
	page  *page
	texts cardTexts
	draft *cardform.Draft
	work  pending
	// refused is the card of a link that could not be opened, and unseen says that the editor has
	// yet to show it.
	refused string
	unseen  bool
	// madeFrom is the open plan's card, if the text shown is that card or was made from it.
	madeFrom string
	// renamedAtUse and renamedAtTrial count the draft's renamings that the open plan, and the trial
	// job, have.
	renamedAtUse, renamedAtTrial int
	// undo takes back what Notice tells of.
	undo func()

	// calc is the editor's own, so that trials do not evict the open card.
	calc    *calc.Calculator
	trial   scenario.Scenario
	trialIs trialKind
}

// A trialKind is where the trial job comes from when the card changes.
type trialKind int

const (
	cardsExample trialKind = iota
	jobOnOpenPartition
	usersJob
)

func (p *page) editorOf() *editor {
	if p.editor == nil {
		p.editor = &editor{page: p, calc: calc.New(), Editor: view.Editor{
			Start: result.Field{Key: "ui-card-start", Label: "Start from", Kind: result.Select},
			Text:  result.Field{Key: "ui-card", Label: "Rate card (JSON)", Kind: result.Lines},
			Slurm: result.Field{Key: "ui-slurm",
				Label: "The output of scontrol show partition, or slurm.conf", Kind: result.Lines},
			Mode: result.Field{
				Key: "ui-slurm-mode", Label: "PriorityFlags", Kind: result.Select,
				Reading: "See scontrol show config.",
				Choices: choices("", "As the text says", "sum", "Neither: the sum", "max-tres",
					"MAX_TRES", "max-tres-gres", "MAX_TRES_GRES"),
			},
		}}
	}
	return p.editor
}

// rescue keeps a link's refused card, so that it can be mended.
func (e *editor) rescue(text string) {
	if text != "" {
		e.refused, e.unseen = text, true
	}
}

func (p *page) openEditor() {
	e := p.editorOf()
	if e.draft == nil {
		e.texts.load(p.store)
		e.Slurm.Text, e.Mode.Text = p.store.Text(slurmText), p.store.Text(slurmMode)
	}
	switch open := p.Scenario.Get("card"); {
	case e.unseen:
		e.startFrom(fromRefused)
	case open != "" && open != e.texts.openCard && open != e.texts.own:
		e.startFrom(fromOpen)
	case e.draft != nil && e.Start.Text == fromOwn:
		e.check()
	case e.texts.own != "":
		e.startFrom(fromOwn)
	default:
		e.startFrom(fromStarter)
	}
	e.unseen = false
	p.Dialog = e
}

func (e *editor) typed(name, text string) {
	switch key, inForm := strings.CutPrefix(name, view.CardFormPrefix); {
	case inForm:
		e.draft.Type(key, text)
		e.keep()
	case name == e.Text.Key:
		e.draft.Rewrite(text)
		e.keep()
	case name == e.Start.Key:
		e.startFrom(text)
	case name == e.Slurm.Key || name == e.Mode.Key:
		e.typeSlurm(name, text)
	default:
		e.trial = e.page.calc.SetField(e.trial, strings.TrimPrefix(name, view.TrialPrefix), text)
		e.Trial, e.trialIs = e.calc.Evaluate(e.trial), usersJob
	}
}

// startFrom shows another text, and stores nothing.
func (e *editor) startFrom(source string) {
	text := e.texts.own
	e.madeFrom = ""
	switch number, earlier := strings.CutPrefix(source, fromEarlier); {
	case earlier:
		index, _ := strconv.Atoi(number) // the menu wrote it
		text = e.texts.earlier[index]
	case source == fromStarter:
		text = starterCard
	case source == fromOpen:
		text = e.page.Scenario.Get("card")
	case source == fromRefused:
		text = e.refused
	case source != fromOwn:
		text, _ = e.page.calc.CardText(source, "") // the menu lists only cards
		// A hosted card is this centre's own, on its way to a new edition.
		if about, _ := e.page.calc.About(source); about.Origin == result.Shipped {
			text = cardform.CopyOf(text)
		}
	}
	e.Start.Text = source
	e.show(text)
	if source != fromOwn && e.texts.own != "" {
		e.Notice, e.undo = "Your own card is kept.", func() { e.startFrom(fromOwn) }
	}
	e.check()
}

// show puts a whole new text in the editor.
func (e *editor) show(text string) {
	e.draft, e.Open, e.Notice, e.Notes, e.trialIs = cardform.New(text), 0, "", nil, cardsExample
	e.renamedAtUse, e.renamedAtTrial = 0, 0
	e.ShowsJSON = e.ShowsJSON || !e.draft.HasForm()
	if text == e.page.Scenario.Get("card") {
		e.madeFrom = text
	}
}

// replace makes a whole new text the user's own.
func (e *editor) replace(text string) {
	e.madeFrom = ""
	e.show(text)
	e.keepAsOwn()
}

// keep stores the text after an edit.
func (e *editor) keep() {
	if e.Start.Text != fromOwn {
		e.keepAsOwn()
		return
	}
	e.Notice = ""
	e.page.reportStorage(e.texts.keep(e.draft.Text(), e.page.Scenario.Get("card")))
	e.check()
}

// keepAsOwn stores the text in place of the user's own, which is set aside.
func (e *editor) keepAsOwn() {
	old := e.texts.own
	e.page.reportStorage(e.texts.replace(e.draft.Text(), e.page.Scenario.Get("card")))
	e.Start.Text, e.Notice = fromOwn, ""
	if old != "" && old != e.draft.Text() {
		e.Notice, e.undo = "The card that was here is kept under “Start from”.", func() { e.replace(old) }
	}
	e.check()
}

// receive takes dropped or pasted text as a card, or else as Slurm's configuration.
func (e *editor) receive(text string) {
	if strings.HasPrefix(strings.TrimLeft(text, "\uFEFF \t\r\n"), "{") {
		e.replace(text)
		return
	}
	e.page.Folds["slurm"] = true
	e.typeSlurm(e.Slurm.Key, text)
	e.fromSlurm()
}

func (e *editor) listSources() {
	var list []result.Choice
	add := func(source, text, sentence string) {
		if text != "" {
			list = append(list, result.Choice{Value: source,
				Label: fmt.Sprintf(sentence, cmp.Or(cardform.New(text).Name(), "unfinished"))})
		}
	}
	if e.texts.own == "" && e.Start.Text == fromOwn {
		list = choices(fromOwn, "My card")
	}
	add(fromOwn, e.texts.own, "My card: %s")
	if open := e.page.Scenario.Get("card"); open != e.texts.own {
		add(fromOpen, open, "The card in use: %s")
	}
	add(fromRefused, e.refused, "The link’s refused card: %s")
	for i, name := range e.texts.earlierNames {
		list = append(list, result.Choice{Value: fromEarlier + strconv.Itoa(i),
			Label: fmt.Sprintf("Earlier %d: %s", i+1, name)})
	}
	list = append(list, result.Choice{Value: fromStarter, Label: "A simple card"})
	for _, about := range e.page.calc.Sites() {
		if about.Edition != "" {
			list = append(list, result.Choice{Value: about.Site, Label: about.Name})
		}
	}
	e.Start.Choices = list
}

// check draws the form from the text, and prices the trial job if the card is good.
func (e *editor) check() {
	text := e.draft.Text()
	e.Text.Text, e.Form, e.HasForm = text, e.draft.Form(), e.draft.HasForm()
	e.Open = max(min(e.Open, len(e.Form.Partitions)-1), 0)
	e.listSources()
	e.IDWarning, e.NotSaved = e.idWarning(), ""
	if len(e.Form.Problems) > 0 {
		return
	}
	job := e.calc.Open(scenario.Scenario{}.With("card", text).Link())
	switch e.trialIs {
	case usersJob:
		// The trial job stays on its partition and priority while they are renamed.
		job.Rows = e.draft.Follow(e.trial, e.renamedAtTrial).Rows
	case jobOnOpenPartition:
		job.Rows = []scenario.Fields{e.Form.Partitions[e.Open].Trial}
	}
	e.trial, e.renamedAtTrial = job.With("card", text), e.draft.Renamings()
	e.Trial = e.calc.Evaluate(e.trial)
}
