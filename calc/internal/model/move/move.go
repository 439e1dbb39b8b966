// Package move takes the rows on one machine of a plan to another centre, and compares them across
// several. A scenario goes in, and a new scenario or a section of tables comes out.
//
// A moved row keeps the cores or GPUs that it asked for, and its time unless the user gives a
// relative speed. The planner prices it there, so a comparison shows what a move would give.
//
// Both read each row of the source as a shape, rewrite it for a destination, and price the
// rewrites as a placement. Move puts those in the plan, and Compare in tables.
package move

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/model/plan"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// A Mover compares and moves plans, with the cards that its planner finds.
type Mover struct {
	planner *plan.Planner
	cache   cache
}

// New makes a mover.
func New(planner *plan.Planner) *Mover { return &Mover{planner: planner} }

// Move takes the rows of the machine that FromKey names to a site.
func (m *Mover) Move(
	s scenario.Scenario, site string,
) (scenario.Scenario, []result.Problem, error) {
	home, err := m.centreOf(s)
	if err != nil {
		return s, nil, err
	}
	s = m.planner.Claim(s)
	own, keys := m.Split(s)
	f := form.New(keys)
	src, err := m.source(f, s, home.evaluate(own))
	if err != nil {
		return s, nil, err
	}
	to, err := m.destination(src, typed.Normal(site))
	if err != nil {
		return s, nil, err
	}
	src.readRows(1)
	src.readChoices(f, &to)
	var read result.Result
	switch f.Report(&read, 0); {
	case len(read.Errors) > 0:
		return s, nil, fmt.Errorf("%s: %s", read.Errors[0].Field, read.Errors[0].Message)
	case src.isAt(to.centre):
		return s, nil, fmt.Errorf("The rows are at %s already. Name another centre.", to.about.Name)
	case len(src.shapes) == 0 || s.Damaged():
		return s, nil, errors.New("The plan has no total, so it cannot be moved. Mend its errors first.")
	}
	moved, notes := src.moveTo(to)
	if src.machine == 0 {
		home = to.centre
	}
	return src.renameFigures(moved, func(s scenario.Scenario) result.Result {
		own, _ := m.Split(s)
		return home.evaluate(own)
	}), notes, nil
}

// moveTo gives the plan with the source's rows at a destination. A row that cannot move is kept,
// and left in error so that it is never priced as something else. The notes name the keys of the
// new scenario, and the first says what speed was assumed.
func (src *source) moveTo(to destination) (moved scenario.Scenario, notes []result.Problem) {
	at := src.place(to)
	settings, left := src.settingsAfter(to)
	changes := append([]string{src.speedSentence(to)}, src.changes(at)...)
	if len(left) > 0 {
		changes = append(changes, fmt.Sprintf("What was filled in for %s is left behind: %s.",
			src.about.Name, phrase.All(left)))
	}
	for _, message := range changes {
		notes = append(notes,
			result.Problem{Field: "site", Code: result.ChangedByMove, Message: message})
	}

	on := to.about.Site
	if src.machine == 0 || to.machine == 0 {
		on = ""
	}
	moved.Fields, moved.Rows = src.compareFromThere(settings, to), slices.Clone(src.plan.Rows)
	for _, row := range at.rows {
		w := cmp.Or(row.rewrite, row.newRewrite())
		if row.stuck.given() {
			w = row.newRewrite()
			key := src.markStuck(w, row.shape, to)
			notes = append(notes, result.Problem{
				Field: scenario.Key(key, row.row), Code: result.CannotMove,
				Message: fmt.Sprintf("%s cannot move, and is kept for you to mend. %s",
					row.name(), row.stuck),
			})
		}
		moved.Rows[row.row] = row.withOwnWords(w.row).With(plankey.On, on)
	}
	return moved, notes
}

// speedSentence says what speed the plan is priced at there.
func (src *source) speedSentence(to destination) string {
	here, there := src.about.Name, to.about.Name
	switch cpu, gpu, differ := src.speedsAt(to); {
	case differ:
		return fmt.Sprintf("At %s, CPU jobs are taken to run %s times as fast as at %s, "+
			"and GPU jobs %s times.", there, cpu, here, gpu)
	case !cpu.isOne():
		return fmt.Sprintf("At %s, jobs are taken to run %s times as fast as at %s.",
			there, cpu, here)
	}
	return fmt.Sprintf("At %s, jobs are assumed to run as fast as at %s. "+
		"Measure them there to be sure.", there, here)
}

// changes says how the rows that moved differ from the plan's own, beyond their partition.
func (src *source) changes(at placement) (notes []string) {
	add := func(format string, args ...any) {
		notes = phrase.AddOnce(notes, fmt.Sprintf(format, args...))
	}
	here, there := src.about.Name, at.about.Name
	for _, row := range at.rows {
		before, after := row.job, row.priced
		if after == nil {
			continue
		}
		if row.texts.Get(plankey.Priority) != "" {
			add("Priorities do not move, so %s prices every row at its default.", there)
		}
		if row.billed == inHardwareHours && !row.perUnit.IsOne() {
			add("A charge in %s at %s is taken as the %s that it buys there.",
				before.Unit, here, row.hoursOf(before.GPUName))
		}
		if row.kind == onGPUs && before.GPUName != after.GPUName {
			add("The %s at %s are taken as the same number of %s at %s.",
				before.GPUName, here, after.GPUName, there)
		}
		if row.kind == onGPUs && !row.gpus.IsInt() && after.Asked.GPUs.IsInt() {
			add("%s has no such part of a GPU, so it is rounded up.", there)
		}
		if row.kind == inStorage && before.VolumeUnit != after.VolumeUnit {
			add("%s counts storage in %s, and reads each volume in that unit.",
				there, after.VolumeUnit)
		}
	}
	return notes
}
