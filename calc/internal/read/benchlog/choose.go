package benchlog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// The keys of the answers, beside nodes, cores and gpus. Those about the Nth file end in .N, as a
// row's keys do.
const (
	runKey, noRun              = "run", "none"
	logsKey, oneProblem, apart = "logs", "together", "apart"
)

// A choice is the run that is taken from the file at an index.
type choice struct {
	run
	*reading
	log   Log
	index int
}

// about starts a sentence with its file, where there are several, and its line.
func (c choice) about(r remark) string {
	switch {
	case c.several && r.line > 0:
		return fmt.Sprintf("%s, line %d: %s", phrase.Quote(c.log.file), r.line, r.text)
	case c.several:
		return phrase.Quote(c.log.file) + ": " + r.text
	case r.line > 0:
		return fmt.Sprintf("Line %d: %s", r.line, r.text)
	}
	return r.text
}

func (c choice) answer(key string) string { return c.answers[scenario.Key(key, c.index)] }

func (c choice) option(label, key, value string) preview.Option {
	return preview.Option{Label: label, Answers: preview.Answers{scenario.Key(key, c.index): value}}
}

func (c choice) ask(r remark, blocks bool, options ...preview.Option) {
	c.file.Questions = append(c.file.Questions,
		preview.Question{Column: -1, Message: c.about(r), Blocks: blocks, Options: options})
}

// pick takes the run that the user chose, or else the log's main one. It reports false where
// there is none.
func (c *choice) pick() (bool, error) {
	log, wanted := c.log, c.answer(runKey)
	runs := slices.Clone(log.runs)
	slices.SortFunc(runs, func(a, b run) int { return byRank(b, a) })
	var options []preview.Option
	for _, r := range runs {
		label := fmt.Sprintf("Run %d: %s on %s", r.number, r.figure(), r.size)
		if r.length != "" {
			label += ", over " + r.length
		}
		options = append(options, c.option(label, runKey, strconv.Itoa(r.number)))
	}
	leave := c.option("Leave this file out", runKey, noRun)
	at := slices.IndexFunc(runs, func(r run) bool {
		return wanted == "" || wanted == strconv.Itoa(r.number)
	})
	switch {
	case wanted == noRun:
		c.out.Ignore(0, "%s", c.about(remark{text: "The file is left out."}))
		return false, nil
	case len(runs) == 0 && c.several:
		c.ask(log.noFigure(), true, leave)
		return false, nil
	case len(runs) == 0:
		return false, intake.Refuse(0, "%s", c.about(log.noFigure()))
	case at < 0:
		return false, intake.Refuse(0, "%s", c.about(remark{text: fmt.Sprintf(
			"There is no run %s to choose. The main one is %d.", phrase.Quote(wanted), runs[0].number)}))
	case wanted != "":
	case log.cut.text != "":
		if c.several {
			options = append(options, leave)
		}
		c.ask(remark{
			log.cut.line, log.cut.text + " Give the log of one that ended, or take what was timed.",
		}, true, options...)
	case log.count > 1:
		sentence := "The log has %d timed runs. Run %d is taken, as the longest."
		if runs[0].rank.IsZero() {
			sentence = "The log has %d timed runs. Run %d is taken, as the last."
		}
		c.ask(remark{text: fmt.Sprintf(sentence, log.count, runs[0].number)}, false, options...)
	}
	c.run = runs[at]
	slices.SortStableFunc(c.quotes, func(a, b quote) int { return cmp.Compare(a.Number, b.Number) })
	for _, q := range c.quotes {
		text := strings.Join(strings.Fields(strings.ToValidUTF8(q.Text, "")), " ")
		c.file.Quotes = append(c.file.Quotes, preview.Quote{
			File: log.file, Line: q.Number, Text: text, Gave: q.gave,
		})
	}
	if c.warning.text != "" {
		c.out.Warn(0, "%s", c.about(c.warning))
	}
	return true, c.settleSize()
}

// noFigure is why a log has no run to take.
func (l Log) noFigure() remark {
	switch {
	case l.minimises || l.cut.text == "" && l.fault.text != "":
		return l.fault
	case l.cut.text != "":
		return remark{
			l.cut.line, l.cut.text + " It printed no speed or time. Give the log of a run that ended.",
		}
	}
	return remark{text: fmt.Sprintf(
		"This log of %s has no speed or time: it may be of a set-up step, or of a run "+
			"of no steps. Give the log of a short production run.", l.program)}
}

// settleSize takes the user's word for a count, and asks where the log leaves one open.
func (c *choice) settleSize() error {
	for _, part := range []struct {
		key     string
		noun    unit.Unit
		count   *int64
		choices []int64
		open    bool
	}{
		{plankey.Nodes, unit.Nodes, &c.nodes, nil, false},
		{plankey.Cores, unit.Cores, &c.cores, c.coreChoices, c.cores == 0},
		{plankey.GPUs, unit.GPUs, &c.gpus, c.gpuChoices, c.gpuChoices != nil},
	} {
		answer := c.answer(part.key)
		n, isCount := intake.Whole(answer)
		switch {
		case answer != "" && !isCount:
			return intake.Refuse(0, "%s is no number of %s. Give a whole one.",
				phrase.Quote(answer), part.noun)
		case answer != "":
			*part.count = n
		case part.open && part.choices == nil:
			return intake.Refuse(0, "%s", c.about(remark{
				text: "The log does not say how many cores the run used. " +
					"Give the whole log, from its first line."}))
		case part.open:
			var options []preview.Option
			for _, n := range part.choices {
				options = append(options, c.option(counted(n, part.noun), part.key, strconv.FormatInt(n, 10)))
			}
			c.ask(remark{
				text: fmt.Sprintf("The log does not settle how many %s the run used in all.", part.noun),
			}, true, options...)
		}
	}
	return nil
}
