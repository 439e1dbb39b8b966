package wynton

import (
	"errors"
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A lab is one line of Wynton's table of shares.
type lab struct {
	name      string
	pu, slots exact.Num
}

// labsSection sets every lab's configured slots beside the formula's.
func labsSection(f *form.Form, c cluster) result.Section {
	text := f.Lines(form.Spec{Key: "labs", Label: "Labs", Example: "400 133 Charlie Lab",
		Hint: "one lab a line: PU, slots, name"})
	labs, err := readLabs(text)
	if err != nil {
		f.Refuse("labs", err)
	} else if text != "" {
		f.Say("labs", phrase.CountOf(len(labs), "lab", "labs"))
	}
	section := result.Section{
		ID: "labs", Title: "Every lab", Open: text != "", Fields: f.Fields("labs"),
		Intro: "Import Wynton’s compute_shares.tsv to compare each lab’s configured slots with the " +
			"formula’s, and to pick your own lab.",
	}
	if len(labs) > 0 && f.OK("total-pu", "total-slots") {
		compareLabs(&section, labs, c)
	}
	return section
}

func readLabs(text string) ([]lab, error) {
	var labs []lab
	number := 0
	for line := range strings.Lines(text) {
		number++
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if len(labs) == scenario.MaxRows {
			return nil, errors.New("The list is past the limit of 1,000 labs. Shorten it.")
		}
		if len(words) < 3 {
			return nil, fmt.Errorf("Line %d, %s, needs PU, slots and a name, such as 400 133 Charlie "+
				"Lab.", number, phrase.Quote(line))
		}
		pu, puErr := readPU(words[0])
		slots, slotsErr := typed.Count(words[1])
		if puErr != nil {
			return nil, fmt.Errorf("Line %d, PU: %w", number, puErr)
		}
		if slotsErr != nil {
			return nil, fmt.Errorf("Line %d, slots: %w", number, slotsErr)
		}
		labs = append(labs, lab{strings.Join(words[2:], " "), pu, slots})
	}
	return labs, nil
}

// readPU takes 1,200 as Wynton's page writes it, and 2.125 as a row's PU is read.
func readPU(text string) (exact.Num, error) {
	pu, err := typed.Amount(text)
	if typed.HasTwoReadings(err) {
		return typed.Decimal(text)
	}
	return pu, err
}

func compareLabs(section *result.Section, labs []lab, c cluster) {
	table := result.Table{ID: "labs", Title: "Configured slots and the formula’s estimate",
		Columns: result.Headings(1, "Lab", "PU", "Share (%)", "Configured slots", "Formula’s slots",
			"Difference")}
	chart := result.Chart{ID: "labs", Title: "Slots by lab", XLabel: "Lab", YLabel: "member.q slots",
		Bars: true}
	configured, formula := result.Series{Name: "Configured"}, result.Series{Name: "Formula"}
	var listedPU, listedSlots exact.Num
	agree := 0
	for _, l := range labs {
		var record working.Record
		s := shareOf(&record, working.Of(l.pu, puUnit), c.totals)
		gap := record.Do("Difference", unit.Slots, result.Difference, working.Of(l.slots, unit.Slots),
			s.slots).Value
		if gap.IsZero() {
			agree++
		}
		row := result.Line(l.name, l.pu, s.share.Value, l.slots, s.slots.Value, gap)
		row.Strong = l.pu.Sign() > 0 && l.pu.Equal(c.prior.Value)
		row.Edit = &result.Edit{Label: "Pick",
			Set: map[string]string{"prior": l.pu.String(), "basis": bases()[added].Value}}
		table.Rows = append(table.Rows, row)
		chart.Categories = append(chart.Categories, l.name)
		configured.Points = append(configured.Points, result.Point{Y: l.slots})
		formula.Points = append(formula.Points, result.Point{Y: s.slots.Value})
		listedPU, listedSlots = listedPU.Add(l.pu), listedSlots.Add(l.slots)
	}
	chart.Series = []result.Series{configured, formula}
	section.Tables, section.Charts = []result.Table{table}, []result.Chart{chart}
	section.Notes = []string{
		fmt.Sprintf("The formula gives the configured slots for %d of %d.", agree, len(labs)),
		"Picking a lab sets its earlier PUs, and weighs the contribution as a purchase that the " +
			"totals do not count yet. " +
			"Empty the contribution to see the lab as it stands.",
	}
	if !listedPU.Equal(c.totals.pu.Value) || !listedSlots.Equal(c.totals.slots.Value) {
		section.Notes = append(section.Notes, fmt.Sprintf(
			"These labs add up to %s PU and %s, but the formula uses the totals of %s and %s.",
			listedPU.Text(), unit.Slots.Count(listedSlots), c.totals.pu, c.totals.slots))
	}
}
