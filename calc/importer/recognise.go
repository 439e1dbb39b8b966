package importer

import (
	"errors"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/benchlog"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/jobscript"
	"github.com/corehours/corehours/calc/internal/read/sacct"
	"github.com/corehours/corehours/calc/internal/read/siteinfo"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/internal/sacctline"
)

// readText gives the file to the reader that its first telling line calls for.
func (im *fileReader) readText() error {
	lines, out := im.lines, im.out
	withCard := func(read func(*intake.Lines, *card.Card, *intake.Reading) error) error {
		rates, err := im.openCard()
		if err != nil {
			return err
		}
		return read(lines, rates, out)
	}
	if sacctline.StartsJSON(lines.Start()) {
		return withCard(sacct.ReadJSON)
	}
	head, headings := lines.Head(), heading.NewVocabularies()
	if benchlog.Starts(head) {
		return im.readLogs(benchlog.Scan("", lines))
	}
	isShell := has(head, jobscript.IsDirective) || has(head, siteinfo.IsSetting)
	// The words and styles around a document's tables are no header.
	if has(head, tabular.IsHTML) && !isShell {
		return im.readTable(tabular.ReadHTML(lines))
	}
	if has(head, tabular.IsLaTeX) && !isShell {
		return im.readTable(tabular.ReadLaTeX(lines))
	}
	ruled := -1
	for i := len(head) - 2; i >= 0; i-- {
		if tabular.IsRule(head[i+1].Text) && strings.Contains(head[i].Text, "|") &&
			headings.Separator(head[i:]) != "" {
			ruled = i
		}
	}
	for i, line := range head {
		text := strings.TrimSpace(line.Text)
		switch {
		case jobscript.IsDirective(text):
			return withCard(jobscript.Read)
		case siteinfo.IsSetting(text):
			return siteinfo.Read(lines, out)
		case strings.HasPrefix(strings.ToLower(text), "partitionname="):
			return intake.Refuse(line.Number,
				"This is Slurm's configuration, which makes a rate card and not a plan. "+
					"Paste it into the card editor, or run corehours card from-slurm.")
		case strings.HasPrefix(text, "#") && (isShell || strings.HasPrefix(head[0].Text, "#!")):
			// A comment such as "# nodes, time" is no table's header.
		case i > heading.MostAbove && i != ruled:
		case sacct.Starts(head[i:]):
			return withCard(sacct.Read)
		case i >= ruled && headings.Separator(head[i:]) != "":
			return im.readTable(tabular.ReadText(lines, line.Text, headings.Separator(head[i:])))
		case sacct.HasJobID(line.Text):
			return withCard(sacct.Read)
		}
	}
	// In a script, srun starts a step and not a job.
	first := slices.IndexFunc(head, func(line intake.Line) bool {
		return jobscript.IsCommand(line.Text)
	})
	if first == 0 || (first > 0 && !strings.Contains(head[first].Text, "srun")) {
		return withCard(jobscript.ReadCommands)
	}
	if fragment := findLink(head); fragment != "" {
		return im.openLink(fragment)
	}
	for i := heading.MostAbove; i < len(head); i++ {
		if len(head[i].Text) < 400 &&
			(headings.Separator(head[i:]) != "" || sacct.IsHeader(head[i].Text)) {
			return intake.Refuse(head[i].Number, "This header has %d lines above it, and the limit is %d. "+
				"Remove some of them.", i, heading.MostAbove)
		}
	}
	// Code has commas too, but no ruled table under a heading.
	at, separator := heading.FindUnknown(head)
	if separator == "|" && has(head, tabular.IsRule) ||
		separator != "" && !strings.ContainsAny(head[0].Text[:1], "#{") {
		return im.readTable(tabular.ReadText(lines, head[at].Text, separator))
	}
	return unrecognised(head)
}

func has(lines []intake.Line, is func(string) bool) bool {
	return slices.ContainsFunc(lines, func(line intake.Line) bool { return is(line.Text) })
}

func unrecognised(head []intake.Line) error {
	if len(head) == 0 {
		return errors.New("The file is empty. Paste or choose a job script, sacct's output or a table.")
	}
	for _, line := range head {
		if strings.HasPrefix(line.Text, "#BSUB") || strings.HasPrefix(line.Text, "#$ ") {
			return intake.Refuse(line.Number, "This is a script for LSF or Grid Engine. "+
				"Those for Slurm, Torque, PBS Pro and NQSV can be read. Type its size and time into a row.")
		}
	}
	why := "starts nothing that can be read: a job script, an sbatch or qsub command, sacct's " +
		"output with its header, a table with headings such as Name, Cores, Time and Runs, a " +
		"Corehours link, Wynton's compute_shares.tsv, a site-info.def, or a log of " +
		phrase.OneOf(benchlog.Kinds())
	switch text := strings.TrimSpace(head[0].Text); {
	case strings.HasPrefix(text, "#!"):
		why = "starts a script with no #SBATCH or #PBS line. " +
			"A line that starts with ## or “# ” is a comment"
	case strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{|"):
		why = "starts JSON, which is not sacct's. A rate card goes in the card editor"
	}
	return intake.Refuse(head[0].Number, "%s %s.", phrase.Quote(head[0].Text), why)
}
