package importer

import (
	"errors"
	"io"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/slurmconf"
)

// CardFromSlurm makes a rate card that bills as Slurm does, from slurm.conf or
// the output of scontrol show partition, with notes on what to check in it.
//
// mode is "sum", "max-tres" or "max-tres-gres"; empty follows the file's
// PriorityFlags, and else sums. today, as 2026-08-05, dates the card.
func CardFromSlurm(r io.Reader, mode, today string) (cardJSON string, notes []string, err error) {
	lines := intake.Open(r, "")
	cardJSON, notes, err = slurmconf.Card(lines, mode, today)
	if lines.Err() != nil {
		err = lines.Err()
	}
	if err != nil {
		return "", nil, err
	}
	if problems := calc.CheckCard(cardJSON); len(problems) > 0 {
		return "", nil, errors.New("The configuration does not make a valid card (" +
			problems[0].Path + "). " + problems[0].Message)
	}
	return cardJSON, notes, nil
}
