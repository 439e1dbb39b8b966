package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
)

// readShares reads Wynton's compute_shares.tsv into the cluster's totals and its list of labs.
func (t *table) readShares() error {
	t.Out.Kind = "table of Wynton's shares"
	if !t.has(wyntonkey.PU) || !t.has(wyntonkey.Project) {
		return intake.Refuse(t.header.Line,
			"The table needs the columns fshares (or funits), queue_slots and project. "+
				"Add the one that is missing.")
	}
	var labs []string
	var pu, slots exact.Num
	for _, r := range t.rows {
		t.readCells(r, t.header)
		name := strings.Join(strings.Fields(r.fields[wyntonkey.Project]), " ")
		r.counted = !strings.HasPrefix(r.text(), "#") && r.label != onlyTotal
		if said := t.answerOf(r); said != "" {
			r.counted = said == preview.Keep
		}
		if !r.counted {
			t.Out.Ignore(r.Line, "%s is not a lab.", r)
			continue
		}
		labPU, errPU := t.amount(r, wyntonkey.PU)
		labSlots, errSlots := t.amount(r, wyntonkey.QueueSlots)
		switch err := cmp.Or(errPU, errSlots); {
		case err != nil:
			return err
		case name == "":
			return intake.Refuse(r.Line, "The row names no project. Add its name.")
		case len(labs) == scenario.MaxRows:
			return intake.TooManyRows(r.Line)
		}
		labs = append(labs, intake.NumberText(labPU)+" "+intake.NumberText(labSlots)+" "+name)
		pu, slots = pu.Add(labPU), slots.Add(labSlots)
	}
	if pu.IsZero() || slots.IsZero() {
		return intake.Refuse(t.header.Line,
			"The table has no lab with a share, so it gives no totals. Use a copy from another day.")
	}
	if total := t.find(wyntonkey.QueueTotal); total >= 0 {
		cells := []string{"total queue_slots:" + t.rows[0].At(total)}
		t.above = append(slices.Clone(t.above), &row{Record: tabular.Record{Cells: cells}})
	}
	pu, slots = t.declared("totalfshares totalfunits", pu), t.declared("totalqueueslots", slots)
	t.Out.Set("site", "wynton")
	t.Out.Set("total-pu", intake.NumberText(pu))
	t.Out.Set("total-slots", intake.NumberText(slots))
	t.Out.Set("labs", strings.Join(labs, "\n"))
	t.Out.Say(0, "%s, with %s PU and %s slots in all.", phrase.CountOf(len(labs), "lab", "labs"),
		pu.Full(), slots.Full())
	return nil
}

func (t *table) amount(r *row, key string) (exact.Num, error) {
	column := t.find(key)
	t.doubtCell(r, column)
	n, err := typed.Amount(r.fields[key])
	if err != nil {
		return n, intake.Refuse(r.Line,
			"Under %s, %s The row's cells may have slipped into the wrong columns.", t.name(column),
			err)
	}
	return n, nil
}

// declared gives the total that a comment states, or else the rows' sum.
func (t *table) declared(names string, sum exact.Num) exact.Num {
	for _, line := range t.above {
		name, text, _ := strings.Cut(strings.Join(line.Filled(), t.sheet.Separator), ":")
		total, err := typed.Amount(strings.Trim(text, "\t,;\" "))
		if !intake.InList(intake.Key(name), names) || err != nil || total.IsZero() {
			continue
		}
		if !total.Equal(sum) {
			t.Out.Warn(line.Line, "The file states a total of %s, and its rows add up to %s. "+
				"The stated total is used; some labs may be missing.", total.Full(), sum.Full())
		}
		return total
	}
	return sum
}
