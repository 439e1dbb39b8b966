package grid

import (
	"fmt"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/result"
)

// softwareSection gives the same numbers as other programs' settings. docs/models.md names the
// reference for each.
func softwareSection(s *site, ok bool) result.Section {
	section := result.Section{
		ID: "software", Title: "Torque, ARC, HTCondor-CE and APEL",
		Intro: "Account in one of two ways: scaled job times with the baseline, or unscaled times " +
			"with the site’s average. " +
			"Scaled times with the average count a node’s speed twice.",
	}
	if s == nil || !ok || !s.measure.known {
		return section
	}
	average, baseline := s.benchmark.Value.Fixed(2), s.baseline.Value.String()
	// No setting takes a fraction.
	if strings.Contains(baseline, "/") {
		baseline = s.baseline.Value.Fixed(4)
	}
	torque := s.perType(func(factor string) string {
		return "$cputmult " + factor + "\n$wallmult " +
			factor + "\n"
	})
	condor := s.perType(func(factor string) string {
		return "ApelScaling = " + factor + "\nSTARTD_ATTRS = $(STARTD_ATTRS) ApelScaling\n"
	})
	if torque != "" {
		const ownLines = "Give each worker node only the lines for its type. "
		section.Snippets = []result.Snippet{
			{ID: "torque", Title: "Torque: mom_priv/config", Text: torque,
				Note: ownLines + "Torque applies them to the time charged and to queue limits."},
			{ID: "htcondor-ce", Title: "HTCondor-CE: each worker’s StartD configuration", Text: condor,
				Note: ownLines + "The factor is relative to APEL’s manual_spec1. " +
					"ApelSpecs, if set, takes precedence."},
		}
	}
	section.Snippets = append(section.Snippets, s.apel(average, baseline), s.arc(average, baseline))
	return section
}

func (s *site) apel(average, baseline string) result.Snippet {
	const setting = "[spec_updater]\nmanual_spec1 = ce.example.org:9619/ce.example.org-condor,%s,%s\n"
	note := fmt.Sprintf("Put your CE’s identifier in place of the example, which is an "+
		"HTCondor-CE’s, and set site_name too. "+
		"The value is the baseline, to go with scaled times. "+
		"If the workers do not scale them, use the average, %s.", average)
	if s.measure.unit == hs23Unit {
		note += " HEPscore23 needs APEL 1.9.2 or later."
	}
	return result.Snippet{ID: "apel", Title: "APEL: client.cfg",
		Text: fmt.Sprintf(setting, s.measure.accounted, baseline), Note: note}
}

func (s *site) arc(average, baseline string) result.Snippet {
	text := fmt.Sprintf("[queue:grid]\ntotalcpus=%s\nbenchmark=%s %s\n", s.first.logical.Value,
		s.measure.accounted, average)
	note := fmt.Sprintf(
		"Put your queue’s name in place of grid. This is for the first CE; any other has totalcpus=1. "+
			"From 6.4 ARC also accounts with this benchmark, so if the batch system scales job times, "+
			"accounting needs the baseline, %s.", baseline)
	if s.measure.unit == hs23Unit {
		note += " HEPscore23 needs ARC 6.18 or later. " +
			"Keep its capitals as they are: ARC reports any other spelling as HEPSPEC 1.0."
	}
	return result.Snippet{ID: "arc", Title: "ARC 6: arc.conf", Text: text, Note: note}
}

// perType writes a setting for each type in the batch system, which VAC nodes are not.
func (s *site) perType(setting func(factor string) string) string {
	var blocks []string
	for _, t := range s.types {
		if t.vac {
			continue
		}
		// Quoted, a name cannot leave its comment by a new line or by a final backslash.
		comment := "# " + phrase.Quote(t.name)
		factor, whole := t.scaling.Value.Shown()
		if !whole {
			comment = fmt.Sprintf("# %s, rounded from %s", phrase.Quote(t.name), t.scaling.Value)
		}
		blocks = append(blocks, comment+"\n"+setting(factor.String()))
	}
	return strings.Join(blocks, "\n")
}
