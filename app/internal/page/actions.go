package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/app/internal/view"
	"github.com/corehours/corehours/calc/result"
)

// Pressed does what a button says. The view wrote both the action and its argument.
func (p *page) Pressed(action, arg string) {
	index, _ := strconv.Atoi(arg)
	suggestions := p.Suggestions
	p.lastAction, p.Typing, p.Paper.Writing = action, false, ""
	p.Renaming, p.Suggestions = view.Renaming{}, view.Suggestions{}
	switch action {
	// Looking around
	case "view":
		p.showView(arg)
		p.focusButton("view", arg)
	case "fold", "unfold":
		p.setFold(arg, action == "unfold")
	case "open-row":
		p.toggleRow(index)
	case "show-rows":
		p.turnToPlace(index)
	case "show-field":
		p.showField(arg)
	case "show-problems":
		p.showView(view.PlanView)
		p.browser.Focus(view.ProblemsID)
	case "make-request":
		p.Requested, p.NewRow = true, 0
		p.focusField(view.TitleKey)
	case "dialog":
		p.openDialog(arg)
	case "close":
		p.closeDialog()
	case "dismiss":
		p.dismiss(index)

	// Opening another scenario
	case "site":
		p.switchTo(arg)
	case "example":
		p.openExample(index)
	case "showcase":
		p.openShowcase(index)
	case "start-empty":
		p.startEmpty()

	// Editing the plan
	case "undo", "redo":
		p.undoOrRedo(action == "undo")
	case "add-row":
		p.addRun()
	case "add-storage":
		p.addRow(len(p.Scenario.Rows), p.rowAfter(-1, result.ForSpace))
	case "duplicate-row":
		p.duplicateRow(index)
	case "delete-row":
		p.deleteRow(index)
	case "move-up":
		p.focusButton(action, strconv.Itoa(p.moveRow(index, -1)))
	case "move-down":
		p.focusButton(action, strconv.Itoa(p.moveRow(index, 1)))
	case "set-way":
		p.setWay(arg)
	case "add-group":
		p.addGroup()
	case "add-to-group":
		p.addRowNear(p.FirstOfGroup(index))
	case "ungroup":
		p.ungroup(index)
	case "add-value":
		p.addValue()
	case "delete-value":
		p.deleteValue(index)
	case "take-name":
		p.takeName(suggestions, index)
	case "apply":
		p.apply(arg)
	case "answer":
		p.answer(arg)
	case "scale":
		p.scale()
	case "trust-link":
		p.trustLink()
	case "compare-with":
		p.toggleCentre(arg)
	case "move-plan":
		p.movePlan(arg)

	// Writing the proposal
	case "write":
		if p.Paper.Writing = arg; arg != "" {
			p.focusField(arg)
		}
	case "recompose":
		p.Paper.Problem, p.Paper.Failed = "", false
		p.recompose()
	case "choose-layout":
		p.chooseLayout(arg)
		p.focusField(result.LayoutKey)
	case "add-column", "remove-column", "column-up", "column-down":
		p.changeColumns(action, arg)
	case "reset-columns":
		p.change(p.withoutColumns())

	// Taking something away
	case "copy-link":
		p.copyLink()
	case "copy-snippet":
		p.copy("The text", arg, "")
	case "copy-section":
		p.copySection()
	case "download":
		format, table, _ := strings.Cut(arg, " ")
		p.download(format, table)
	case "save-SVG", "save-PNG":
		p.saveChart(arg, action == "save-PNG")
	case "print":
		p.print()
	case "printing":
		p.showPrintout(arg == "on")

	// The installed copy
	case "install":
		p.browser.Install()
	case "update":
		if p.Start.Embedded && len(p.Touched) > 0 {
			// An embed does not keep its address current, and the reload would drop what was typed.
			p.browser.ReplaceAddress(p.Scenario.Link)
		}
		p.browser.Update()

	default:
		if d, open := p.Dialog.(dialog); open {
			d.pressed(action, arg)
		}
	}
}

// PressedAgain answers only the buttons that people press in quick runs. Any other would add or
// delete twice, or is not the one that was aimed at, since the first click moved it under the
// pointer.
func (p *page) PressedAgain(action, arg string) {
	for _, alike := range [][]string{{"undo"}, {"redo"}, {"show-rows"}, {"view"}, {"fold", "unfold"}} {
		if slices.Contains(alike, action) && slices.Contains(alike, p.lastAction) {
			p.Pressed(action, arg)
		}
	}
}

func (p *page) focusField(name string) { p.browser.Focus(view.FieldID(name)) }

func (p *page) selectField(name string) { p.browser.Select(view.FieldID(name)) }

func (p *page) focusButton(action, arg string) { p.browser.Focus(view.ButtonID(action, arg)) }
