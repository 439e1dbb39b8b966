package importer

import (
	"errors"
	"maps"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

// checked evaluates what was read, so that a value which the form would refuse is refused now, at
// its line.
func (im *fileReader) checked() (scenario.Scenario, error) {
	s, err := im.scenario()
	if err != nil {
		return s, err
	}
	if !s.Fits() {
		return s, errors.New("The plan would be past the limit of 1 MiB for a link. " +
			"Shorten its names, or split the file.")
	}
	r := im.Evaluate(s)
	if im.table != nil {
		im.table.Reconcile(r)
	}
	if question := im.file.Blocked(); question != nil {
		return s, question
	}
	for _, problem := range r.Errors {
		switch name, row := s.Locate(problem.Field); {
		case im.out.LacksWork && name == plankey.Work && problem.Code == result.Missing:
		case row < 0:
			return s, intake.Refuse(0, "The file's %s cannot be used. %s",
				phrase.Quote(name), problem.Message)
		case row >= im.out.Unplaced && row < len(s.Rows):
			return s, intake.Refuse(im.out.RowLines[row], "Check the %s. %s", name, problem.Message)
		}
	}
	for i := range s.Rows {
		s.Rows[i] = asChosen(s.Rows[i], r.Rows[i].Fields)
	}
	return s, nil
}

// scenario puts what was read under the file's own site, or else under the open one.
func (im *fileReader) scenario() (scenario.Scenario, error) {
	s := scenario.Scenario{Rows: im.out.Rows}
	if im.out.Fields["site"]+im.out.Fields["card"] == "" {
		if _, err := im.openCard(); err != nil {
			return s, err
		}
		s = s.Under(im.into)
	}
	texts := maps.Collect(s.Fields.All())
	maps.Copy(texts, im.out.Fields)
	s.Fields = scenario.NewFields(texts)
	s, err := im.Pin(s)
	if err != nil {
		return s, err
	}
	for key := range s.Fields.All() {
		if _, row := s.Locate(key); row >= 0 {
			return s, intake.Refuse(0,
				"%s is not a setting of the whole plan. Put rows in the table at the top.", phrase.Quote(key))
		}
	}
	return s, nil
}

// asChosen spells each choice as the form does: std for STD.
func asChosen(row scenario.Fields, fields []result.Field) scenario.Fields {
	for _, field := range fields {
		if text := row.Get(field.Key); field.Kind == result.Select && text != "" && text != field.Text {
			row = row.With(field.Key, field.Text)
		}
	}
	return row
}
