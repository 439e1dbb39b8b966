// Package importer reads the files that people have into scenarios: job scripts, accounting
// output, tables and links go in, and a scenario comes out with an account of what was read.
// It also writes a row back as a job script's header.
package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/benchlog"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/internal/read/sacct"
	"github.com/corehours/corehours/calc/internal/read/table"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/internal/sacctline"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/scenario"
)

// Imported is what was made of a file.
type Imported struct {
	// Kind is what the file is: "Slurm job script", "sacct output".
	Kind string
	// Scenario has the site and edition (or the custom card), the rows, and what else the file gives.
	// It is free of errors, but for a link's own and for jobs on a partition that the card lacks.
	Scenario scenario.Scenario
	// Understood says what was read, and Ignored what was left out and cannot
	// change the answer. Warnings has all that might, dropped rows included.
	Understood, Ignored, Warnings []string
	// Used is set for sacct's output, and is no part of Scenario. See calc.WithUsed.
	Used scenario.Fields
	// Whole says that the file is a link or our own export, which has every setting of its plan.
	Whole bool
	// File is how the file was read: a table's own grid, and the questions that are still open.
	File preview.File
}

// A File is one to import. Its Name is used in messages only.
type File struct {
	Name string
	io.Reader
}

// Import streams a job script, a submit command, sacct's output, a table, a workbook, a program's
// log, a link, Wynton's shares or a YAIM site-info.def, and tells which it is from its content.
//
// The site, edition and card of into pick the rate card. A file that belongs to another calculator
// gives a scenario of that one. A refusal names the line and the cause, and wraps an error from r.
// A question is a warning, or a refusal if there is no plan without its answer.
func Import(c *calc.Calculator, into scenario.Scenario, r io.Reader) (Imported, error) {
	imported, err := ImportFiles(c, into, nil, File{Reader: r})
	for _, question := range imported.File.Questions {
		imported.Warnings = append(imported.Warnings, question.Error())
	}
	return imported, err
}

// ImportFiles is Import under a user's answers, of one file or of several that belong together.
// The open questions are in File, and not in Warnings. Kind and File are set beside an error too,
// and errors.As finds a *preview.Question in one that an answer would mend.
func ImportFiles(
	c *calc.Calculator, into scenario.Scenario, answers preview.Answers, files ...File,
) (Imported, error) {
	im := &fileReader{Calculator: c, into: into, answers: answers, out: &intake.Reading{}}
	var err error
	if len(files) == 1 {
		err = im.read(files[0], answers[preview.Encoding])
	} else {
		err = im.readSeveral(files)
	}
	if owners := cardsWith(c, im.out.Foreign); err != nil && len(owners) > 0 {
		err = fmt.Errorf("%w The file would fit %s.", err, phrase.OneOf(owners))
	}
	for _, key := range slices.Sorted(maps.Keys(answers)) {
		unasked := im.lines != nil && im.table == nil && im.file.Quotes == nil && key != preview.Encoding
		if err == nil && unasked && answers[key] != "" {
			err = fmt.Errorf("This file is no table, so there is no %s to choose.", key)
		}
	}
	s, isWhole := im.whole, im.whole.Fields != scenario.Fields{}
	if err == nil && !isWhole {
		s, err = im.checked()
	}
	if doubt := im.askOfEncoding(); err != nil && doubt != "" {
		err = fmt.Errorf("%w %s", err, doubt)
	}
	if err != nil {
		return Imported{Kind: im.out.Kind, File: im.file}, err
	}
	return Imported{
		Kind: im.out.Kind, Scenario: s, File: im.file, Used: scenario.NewFields(im.out.Used),
		Understood: im.out.Understood, Ignored: im.out.Ignored, Warnings: im.out.Warnings,
		Whole: isWhole || im.table != nil && im.table.Whole,
	}, nil
}

// A fileReader is one reading of the files.
type fileReader struct {
	*calc.Calculator
	into    scenario.Scenario
	answers preview.Answers
	lines   *intake.Lines // nil for a workbook

	out  *intake.Reading
	file preview.File
	// table is set where the file is one, and whole where it is a link or our own workbook.
	table *table.Reading
	whole scenario.Scenario
}

func (im *fileReader) read(r io.Reader, encoding string) error {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(len(tabular.WorkbookMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return intake.Unread(err)
	}
	if string(start) == tabular.WorkbookMagic {
		return im.readWorkbook(buffered)
	}
	im.lines = intake.Open(buffered, encoding)
	err = im.readText()
	if im.lines.Err() != nil {
		im.file, im.out.Foreign = preview.File{}, nil
		return im.lines.Err()
	}
	return err
}

// readSeveral reads programs' logs, or outputs of sacct as if they stood in one file.
func (im *fileReader) readSeveral(files []File) error {
	var texts []io.Reader
	var logs []benchlog.Log
	var hasJSON, hasText bool
	for _, file := range files {
		lines := intake.Open(file, im.answers[preview.Encoding])
		switch isJSON := sacctline.StartsJSON(lines.Start()); {
		case isJSON, slices.ContainsFunc(strings.Split(lines.Start(), "\n"), sacct.IsHeader):
			texts = append(texts, lines, strings.NewReader("\n"))
			hasJSON, hasText = hasJSON || isJSON, hasText || !isJSON
		case benchlog.Starts(lines.Head()):
			logs = append(logs, benchlog.Scan(file.Name, lines))
		case lines.Err() == nil:
			return fmt.Errorf("%s is neither sacct's output nor a log of %s. Only those are read "+
				"together, so import it alone.", phrase.Quote(file.Name), phrase.OneOf(benchlog.Kinds()))
		}
		if lines.Err() != nil {
			return fmt.Errorf("%s: %w", phrase.Quote(file.Name), lines.Err())
		}
	}
	switch {
	case hasJSON && hasText:
		return sacct.ErrMixed
	case logs == nil:
		return im.read(io.MultiReader(texts...), "")
	case texts != nil:
		return errors.New(
			"Some of the files are logs, and some sacct's output. Import one kind at a time.")
	}
	return im.readLogs(logs...)
}

func (im *fileReader) readLogs(logs ...benchlog.Log) error {
	rates, err := im.openCard()
	if err != nil {
		return err
	}
	return benchlog.Rows(logs, rates, im.answers, im.out, &im.file)
}

func (im *fileReader) openCard() (*card.Card, error) {
	rates, err := im.Card(im.into)
	if err == nil && rates == nil {
		err = errors.New("This file lists jobs, and the open calculator does not price jobs. " +
			"Choose the centre where they run, and import it again.")
	}
	return rates, err
}

// cardsWith names the centres that have all of these queues.
func cardsWith(c *calc.Calculator, queues []string) (names []string) {
	if len(queues) == 0 {
		return nil
	}
	for _, about := range c.Sites() {
		rates, _ := c.Card(scenario.Scenario{}.With("site", about.Site))
		lacks := func(name string) bool {
			_, found := queue.Find(rates, queue.Ask{Queue: name})
			return !found
		}
		if rates != nil && !slices.ContainsFunc(queues, lacks) {
			names = append(names, about.Name)
		}
	}
	return names
}
