package siteinfo

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// capabilities reads CE_CAPABILITY into the baseline, the VOs' shares and the rest.
func (s *site) capabilities() {
	v := s.variables["CE_CAPABILITY"]
	var shares, others []string
	for word := range strings.FieldsSeq(v.text) {
		switch name, text, _ := strings.Cut(word, "="); strings.ToLower(name) {
		case "cpuscalingreferencesi00":
			if s.out.Fields["baseline"] != "" {
				s.out.Warn(v.line, "CPUScalingReferenceSI00 is given twice. The later value is used.")
			}
			s.out.Set("baseline",
				intake.NumberText(s.number(name, variable{v.line, text}).Quo(exact.Int(si2kPerHS06))))
		case "share":
			shares = append(shares, text)
		case "none":
		default:
			others = append(others, word)
		}
	}
	if s.out.Fields["baseline"] == "" {
		s.out.Warn(v.line,
			"CE_CAPABILITY has no CPUScalingReferenceSI00, so the baseline is left at its default.")
	}
	s.out.Set("capabilities", strings.Join(others, " "))
	s.out.Set("shares", strings.Join(s.validShares(shares, v.line), ","))
}

// validShares reports each share that EGI's rules refuse, and leaves it out so that the site's
// power can still be shown.
func (s *site) validShares(shares []string, line int) []string {
	var valid, names []string
	var sum int64
	for _, share := range shares[:min(len(shares), 1000)] {
		vo, text, _ := strings.Cut(strings.ToLower(share), ":")
		percent, whole := intake.Whole(text)
		switch {
		case !whole || percent > 100 || vo == "" ||
			strings.Trim(vo, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "":
			s.out.Warn(line, "The share %s is left out. "+
				"EGI's rules want a VO, a colon and a whole number from 0 to 100.", phrase.Quote(share))
		case slices.Contains(names, vo):
			s.out.Warn(line, "The share %s is left out. EGI's rules allow one share for each VO.",
				phrase.Quote(share))
		default:
			valid, names, sum = append(valid, share), append(names, vo), sum+percent
		}
	}
	if sum > 100 || len(shares) > 1000 {
		s.out.Warn(line,
			"The shares add up to %d%%, and EGI's rules allow 100%% at most. They are all left out.", sum)
		return nil
	}
	return valid
}
