package importer

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/table"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/scenario"
)

func (im *fileReader) readTable(sheets ...tabular.Sheet) error {
	// With no card open, the table may still be another calculator's.
	open, _ := im.Card(im.into)
	ids := sync.OnceValue(func() map[string]string {
		ids := map[string]string{calc.AnySite: calc.AnySite}
		for _, about := range im.Sites() {
			ids[heading.Fold(about.Name)], ids[heading.Fold(about.Site)] = about.Site, about.Site
		}
		return ids
	})
	cardNamed := func(name string) (found *card.Card) {
		if id := ids()[name]; id != "" {
			found, _ = im.Card(scenario.Scenario{}.With("site", id))
		}
		return found
	}
	price := func(out *intake.Reading) result.Result {
		other := fileReader{Calculator: im.Calculator, into: im.into, out: out}
		s, _ := other.scenario() // Its settings are those that the first reading got past.
		return im.Evaluate(s)
	}
	im.table = &table.Reading{Card: open, CardNamed: cardNamed, Price: price,
		Answers: im.answers, Out: im.out, File: &im.file}
	return im.table.Read(sheets)
}

// askOfEncoding raises a question, before any other, where the file was not plainly Unicode. It
// gives the question's message.
func (im *fileReader) askOfEncoding() string {
	if im.lines == nil {
		return ""
	}
	im.file.Encoding = cmp.Or(im.answers[preview.Encoding], im.lines.Assumed)
	if im.lines.Doubtful == 0 {
		return ""
	}
	im.file.Encoding = cmp.Or(im.file.Encoding, "utf-8")
	question := preview.Question{Column: -1,
		Message: fmt.Sprintf("Line %d has characters that cannot be read as %s. "+
			"Name the file's encoding, or save it as UTF-8.", im.lines.Doubtful, im.file.Encoding)}
	if im.lines.Assumed != "" {
		question.Message = fmt.Sprintf(
			"The file is not in UTF-8, as line %d shows, and is read as Windows-1252. "+
				"If its words look wrong, name its encoding.", im.lines.Doubtful)
		question.Options = []preview.Option{
			{Label: "Windows-1252", Answers: preview.Answers{preview.Encoding: im.lines.Assumed}},
			{Label: "Shift-JIS", Answers: preview.Answers{preview.Encoding: "shift_jis"}},
		}
	}
	im.file.Questions = slices.Insert(im.file.Questions, 0, question)
	return question.Message
}
