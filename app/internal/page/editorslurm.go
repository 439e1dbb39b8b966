package page

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/app/internal/task"
	"github.com/corehours/corehours/calc/cardform"
)

// The names under which the store keeps Slurm's configuration, and the mode chosen for it.
const slurmText, slurmMode = "editor-slurm", "editor-slurm-mode"

// A larger configuration would crowd the user's plans out of the browser's storage, and is a copy
// of a file anyway.
const mostKeptSlurm = 256 << 10

func (e *editor) cancel() {
	e.work.cancel()
	e.Busy = false
}

func (e *editor) typeSlurm(name, text string) {
	p := e.page
	if name == e.Slurm.Key {
		e.Slurm.Text, e.Slurm.Error = text, ""
		if len(text) > mostKeptSlurm {
			text = ""
		}
		p.reportStorage(p.store.KeepText(slurmText, text))
		return
	}
	e.Mode.Text = text
	p.reportStorage(p.store.KeepText(slurmMode, text))
	if e.Start.Text == fromOwn && e.texts.fromSlurm != "" {
		e.askSlurm(e.changeMode)
	}
}

func (e *editor) fromSlurm() {
	e.askSlurm(func(made task.SlurmCard) {
		e.replace(made.Text)
		e.madeFromSlurm(made)
	})
}

func (e *editor) askSlurm(then func(made task.SlurmCard)) {
	request := task.Request{FromSlurm: &task.FromSlurm{Text: e.Slurm.Text, Mode: e.Mode.Text,
		Today: e.page.Start.Today}}
	e.Busy, e.Slurm.Error = true, ""
	e.page.ask(&e.work, request, func(answer task.Answer) {
		e.Busy, e.Slurm.Error = false, answer.Problem
		if answer.Problem == "" {
			then(answer.SlurmCard)
		}
	})
}

func (e *editor) madeFromSlurm(made task.SlurmCard) {
	e.Notes = made.Notes
	e.page.reportStorage(e.texts.keepFromSlurm(made.Text))
}

// changeMode gives a card that was made from Slurm the charges of another mode. The user's other
// changes to it stay.
func (e *editor) changeMode(made task.SlurmCard) {
	// The user may have turned to another card while the worker was busy.
	if e.Start.Text != fromOwn || e.texts.fromSlurm == "" {
		return
	}
	edited := e.draft.Text() != e.texts.fromSlurm
	if edited {
		if unmatched := e.draft.TakeCharges(cardform.New(made.Text)); len(unmatched) > 0 {
			note := "These partitions are not in the configuration by name, " +
				"so PriorityFlags does not change them: %s."
			made.Notes = append([]string{fmt.Sprintf(note, strings.Join(unmatched, ", "))},
				made.Notes...)
		}
		e.keepAsOwn()
	} else {
		e.draft.Rewrite(made.Text)
		e.keep()
	}
	e.madeFromSlurm(made)
}
