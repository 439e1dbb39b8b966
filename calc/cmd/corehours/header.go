package main

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/importer"
)

func header(t *terminal, args []string) error {
	flags := newFlags()
	row := flags.Int("row", 0, "")
	a, err := t.answerLink(flags, args)
	if err != nil {
		return err
	}
	reported, rows := t.report(a.result), len(a.result.Rows)
	switch {
	case reported != nil && rows == 0:
		return reported
	case *row < 0 || *row > rows:
		return usageError(fmt.Sprintf("There is no row %d. Give --row a number from 1 to %d.",
			*row, rows))
	}
	snippet, err := importer.Header(calc.New(), a.scenario, max(*row, 1)-1)
	if err != nil {
		return err
	}
	if *row == 0 && rows > 1 {
		t.list("note", []string{fmt.Sprintf("This is for row 1 of %d. Choose another with --row.", rows)})
	}
	if snippet.Note != "" {
		t.list("note", []string{snippet.Note})
	}
	t.print(strings.TrimRight(snippet.Text, "\n") + "\n")
	return reported
}
