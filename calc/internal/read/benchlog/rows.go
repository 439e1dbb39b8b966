package benchlog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A reading turns logs into rows, under the user's answers so far.
type reading struct {
	card    *card.Card
	answers preview.Answers
	out     *intake.Reading
	file    *preview.File
	several bool
	// sets counts the sets of scaling evidence so far.
	sets int
}

// Rows gives out a row for each problem in the logs, at the size of its first. A row by speed has
// no work. The lines that it read and its questions go in file, and a question that blocks is the
// error.
func Rows(
	logs []Log, rates *card.Card, answers preview.Answers, out *intake.Reading, file *preview.File,
) error {
	rd := &reading{card: rates, answers: answers, out: out, file: file, several: len(logs) > 1}
	out.Kind = logs[0].program + " log"
	if rd.several {
		out.Kind = counted(int64(len(logs)), unit.New("log", "logs"))
	}
	if err := rd.checkAnswers(len(logs)); err != nil {
		return err
	}
	var taken []choice
	for i, log := range logs {
		c := choice{reading: rd, log: log, index: i}
		if picked, err := c.pick(); err != nil {
			return err
		} else if picked {
			taken = append(taken, c)
		}
	}
	if question := file.Blocked(); question != nil {
		return question
	}
	if len(taken) == 0 {
		return errors.New("Every log is left out. Take one of them.")
	}
	for _, problem := range rd.problems(taken) {
		if err := rd.addRow(problem); err != nil {
			return err
		}
	}
	return nil
}

func (rd *reading) checkAnswers(files int) error {
	for _, key := range slices.Sorted(maps.Keys(rd.answers)) {
		name, suffix, _ := strings.Cut(key, ".")
		number, _ := strconv.Atoi(suffix)
		ofFile := number <= files && key == scenario.Key(name, max(number-1, 0)) &&
			slices.Contains([]string{runKey, plankey.Nodes, plankey.Cores, plankey.GPUs}, name)
		switch value := rd.answers[key]; {
		case value == "" || ofFile || key == preview.Encoding || key == preview.Partition:
		case key != logsKey || value != oneProblem && value != apart:
			return fmt.Errorf("A log has no %s to choose. Choose its run, nodes, cores, gpus or partition, "+
				"or logs=together or logs=apart.", phrase.Quote(key+"="+value))
		}
	}
	return nil
}

// problems puts together the runs of one program on one system and one kind of hardware.
func (rd *reading) problems(taken []choice) (problems [][]choice) {
	answer, doubt := rd.answers[logsKey], ""
	for _, c := range taken {
		at := slices.IndexFunc(problems, func(p []choice) bool {
			first := p[0]
			comparable := first.log.program == c.log.program && first.speedUnit == c.speedUnit &&
				(first.gpus > 0) == (c.gpus > 0)
			alike := first.problem == c.problem && first.setup == c.setup && first.gpuModel == c.gpuModel
			if comparable && alike && c.problem == "" && answer == "" {
				// With no problem size to go by, the same input says that they belong together.
				if c.setup == "" {
					doubt = cmp.Or(doubt, apart)
					return false
				}
				doubt = cmp.Or(doubt, oneProblem)
				return true
			}
			return comparable && (answer == oneProblem || alike && answer != apart)
		})
		if at < 0 {
			at, problems = len(problems), append(problems, nil)
		}
		problems[at] = append(problems[at], c)
	}
	if doubt != "" {
		options := []preview.Option{
			{Label: "One problem", Answers: preview.Answers{logsKey: oneProblem}},
			{Label: "A row for each", Answers: preview.Answers{logsKey: apart}},
		}
		message := "The logs do not give their problem's size, and are read as runs of one problem."
		if doubt == apart {
			message = "The logs do not say what was run, so each has a row of its own."
			slices.Reverse(options)
		}
		rd.file.Questions = append(rd.file.Questions,
			preview.Question{Column: -1, Message: message, Options: options})
	}
	return problems
}

// A point is the runs at one size, as one.
type point struct {
	run
	repeats int
}

// averaged gives a point for each size, in the order of the files.
func averaged(runs []choice) (points []point) {
	for _, c := range runs {
		if at := slices.IndexFunc(points, func(p point) bool { return p.size == c.size }); at >= 0 {
			p := &points[at]
			p.speed, p.seconds, p.repeats = p.speed.Add(c.speed), p.seconds.Add(c.seconds), p.repeats+1
		} else {
			points = append(points, point{c.run, 1})
		}
	}
	for i, p := range points {
		if n := exact.Int(int64(p.repeats)); p.repeats > 1 {
			points[i].speed, points[i].seconds = ratio(p.speed, n), ratio(p.seconds, n)
		}
	}
	return points
}

func (rd *reading) addRow(runs []choice) error {
	first, points := runs[0], averaged(runs)
	shape, err := first.place()
	if err != nil {
		return err
	}
	row, name := shape.Row(), cmp.Or(first.name, first.log.program)
	row[plankey.Name], row[plankey.Problem], row[plankey.Basis] = name,
		first.problem, points[0].basis()
	if !first.asCPUs {
		row[plankey.Code] = strings.TrimSpace(name + " " + first.version)
	}
	if first.speedUnit == "" {
		row[plankey.Time] = points[0].field()
	} else {
		row[plankey.Speed] = points[0].field()
	}
	rd.out.Say(0, "%s: %s", cmp.Or(row[plankey.Code], name), row[plankey.Basis])
	// The basis must still hold when another of the sizes is put into the row.
	if len(points) > 1 {
		row[plankey.Basis] += " " + alsoMeasured(points[1:])
	}
	if first.speedUnit != "" {
		rd.out.LacksWork = true
		rd.out.Say(0, "The work is left for you to fill in, since a test is shorter than the real run.")
	}
	if slices.ContainsFunc(runs, func(c choice) bool { return c.version != first.version }) {
		rd.out.Warn(0, "The logs of %s are from different versions, whose speeds may not compare.", name)
	}
	if err := rd.out.Add(0, row); err != nil {
		return err
	}
	rd.addEvidence(points, shape.Nodes == first.nodes && shape.Tariff.Allocation == card.WholeNodes)
	return nil
}

// basis says where the figure was measured, for a reviewer.
func (p point) basis() string {
	hardware := p.String()
	if p.gpuModel != "" {
		hardware = strings.Replace(hardware, "GPU", p.gpuModel+" GPU", 1)
	}
	var about []string
	if p.length != "" {
		about = append(about, p.length)
	}
	if p.speedUnit != "" && !p.seconds.IsZero() {
		about = append(about, p.wallTime())
	}
	text := fmt.Sprintf("Measured at %s on %s", p.figure(), hardware)
	switch {
	case p.repeats > 1:
		return fmt.Sprintf("%s, the average of %d runs.", text, p.repeats)
	case about != nil:
		return fmt.Sprintf("%s, in a run of %s.", text, phrase.All(about))
	}
	return text + "."
}

func alsoMeasured(points []point) string {
	const mostListed = 4
	if len(points) > mostListed {
		return fmt.Sprintf("Also measured at %d other sizes.", len(points))
	}
	var all []string
	for _, p := range points {
		all = append(all, fmt.Sprintf("at %s on %s", p.figure(), p.size))
	}
	return fmt.Sprintf("Also measured %s.", phrase.All(all))
}

// addEvidence writes the points of the last row, where they are of several sizes.
func (rd *reading) addEvidence(points []point, byNodes bool) {
	const most = 50
	noun, count := unit.Cores, func(p point) int64 { return p.cores }
	lacksOwnNodes := func(p point) bool {
		return p.nodes == 0 || slices.ContainsFunc(points, func(q point) bool {
			return q.nodes == p.nodes && q.size != p.size
		})
	}
	if points[0].gpus > 0 {
		noun, count = unit.GPUs, func(p point) int64 { return p.gpus }
	} else if byNodes && !slices.ContainsFunc(points, lacksOwnNodes) {
		noun, count = unit.Nodes, func(p point) int64 { return p.nodes }
	}
	lines := map[int64]string{}
	for _, p := range points {
		if p.repeats > 1 {
			rd.out.Say(0, "The %d runs on %s are averaged.", p.repeats, p.size)
		}
		if lines[count(p)] != "" || len(lines) == most {
			rd.out.Warn(0, "The run on %s is left out of the scaling evidence, "+
				"which takes one for each number of %s, and %d in all.", p.size, noun, most)
			continue
		}
		lines[count(p)] = strings.ReplaceAll(counted(count(p), noun), ",", "") + " " + p.field()
	}
	if len(lines) < 2 {
		return
	}
	var sorted []string
	for _, n := range slices.Sorted(maps.Keys(lines)) {
		sorted = append(sorted, lines[n])
	}
	rd.out.Set(scenario.Key("timings", rd.sets), strings.Join(sorted, "\n"))
	rd.out.Set(scenario.Key("timings-row", rd.sets), strconv.Itoa(len(rd.out.Rows)))
	rd.out.Say(0, "Its %d sizes become scaling evidence.", len(lines))
	rd.sets++
}
