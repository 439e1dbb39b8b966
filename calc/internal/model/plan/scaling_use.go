package plan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// offerTiming gives a line of the scaling table its button. That puts the measured size and speed
// into the evidence's row, whose charge then ends the line, or else adds them as a new row.
func (e *evaluation) offerTiming(line *result.TableRow, t timing, all evidence) {
	texts := e.timingInRow(t, all)
	if texts == nil {
		line.Edit = e.addTiming(t, all.of, all.pricedAs)
		return
	}
	was := e.scenario.Rows[all.pricedAs]
	fields := was
	for key, text := range texts {
		fields = fields.With(key, text)
	}
	if job := e.price(all.pricedAs, fields).Job; job != nil {
		line.Cells = append(line.Cells, result.NumberCell(job.Charge))
		own := e.rows[all.pricedAs]
		line.Strong = own.Job != nil && own.Job.Charge.Equal(job.Charge) && own.measuredAt(t, all)
	}
	if !line.Strong {
		line.Edit = editRow(fmt.Sprintf("Use in row %d", all.pricedAs+1), all.pricedAs, texts)
	}
}

func (r *row) measuredAt(t timing, all evidence) bool {
	return askedFor(r.order, quantityOf(all.of)).Equal(t.size)
}

// timingInRow gives the fields that put a measurement into its row, or nil where the row is not
// the run that was measured.
func (e *evaluation) timingInRow(t timing, all evidence) map[string]string {
	row, sized := e.rows[all.pricedAs], string(quantityOf(all.of))
	texts := map[string]string{plankey.Nodes: "", plankey.Cores: "", plankey.GPUs: ""}
	// The row's other sizes keep their proportion where they can.
	if was := askedFor(row.order, quantityOf(all.of)); !was.IsZero() {
		asked := row.order.Asked
		for key, size := range map[string]exact.Num{
			plankey.Nodes: asked.Nodes, plankey.Cores: asked.Cores, plankey.GPUs: asked.GPUs,
		} {
			if size = size.Mul(t.size).Quo(was); !size.IsZero() && size.IsInt() {
				texts[key] = size.String()
			}
		}
	}
	texts[sized] = t.size.String()
	switch present := slices.IndexFunc(all.runs, func(other timing) bool {
		return row.measuredAt(other, all)
	}); {
	case all.weak:
		return nil
	case t.isSpeed() && row.Way == result.BySpeed:
		texts[plankey.Speed] = t.speed.Unit.After(t.speed.Value.String())
	case t.isSpeed() || row.Way != result.ByJob || present < 0 || row.order.Hours.IsZero():
		return nil
	default:
		// The row's run may be longer than the test, so its time changes as the test's did.
		texts[plankey.Time] = typed.TimeText(row.order.Hours.Mul(t.hours).Quo(all.runs[present].hours))
	}
	return texts
}

// addTiming offers a measured run as a new row, queued like the row that it is priced as.
func (e *evaluation) addTiming(t timing, of unit.Unit, pricedAs int) *result.Edit {
	if len(e.rows) == scenario.MaxRows {
		return nil
	}
	like := e.rows[pricedAs]
	texts := maps.Collect(NextRow(e.scenario.Rows[pricedAs]).All())
	texts[plankey.Partition] = like.order.Partition.ID
	texts[plankey.Name] = fmt.Sprintf("Run on %s", of.Count(t.size))
	texts[string(quantityOf(of))] = t.size.String()
	if !t.isSpeed() {
		texts[plankey.Time] = typed.TimeText(t.hours)
		return editRow("Add to plan", len(e.rows), texts)
	}
	texts[plankey.Speed] = t.speed.Unit.After(t.speed.Value.String())
	if typed.Same(like.work.Unit, t.speed.WorkUnit) {
		texts[plankey.Work] = like.given.Work.Text
	}
	return editRow("Add to plan", len(e.rows), texts)
}
