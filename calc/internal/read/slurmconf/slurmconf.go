// Package slurmconf makes a rate card that bills as Slurm does, from slurm.conf
// or the output of scontrol show partition.
package slurmconf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A cardWriter turns a configuration into JSON, and keeps its notes and its first refusal.
type cardWriter struct {
	*config
	mode   string
	byHost map[string]*node
	kinds  []*node
	listed int // hosts expanded so far
	notes  []string
	err    error
}

func (m *cardWriter) fail(line int, format string, args ...any) {
	if m.err == nil {
		m.err = intake.Refuse(line, format, args...)
	}
}

func (m *cardWriter) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(m.notes) < 100 && !slices.Contains(m.notes, note) {
		m.notes = append(m.notes, note)
	}
}

// Card writes the card's JSON, with notes on what its author should check. An empty mode follows
// PriorityFlags.
func Card(lines *intake.Lines, mode, today string) (text string, notes []string, err error) {
	if mode != "" && mode != modeSum && mode != modeMax && mode != modeMaxGRES {
		return "", nil, fmt.Errorf("There is no mode %s. Choose sum, max-tres or max-tres-gres.",
			phrase.Quote(mode))
	}
	if strings.Trim(today, "0123456789-") != "" {
		return "", nil, errors.New("Write today's date as 2026-08-05.")
	}
	c, err := readConfig(lines)
	if err != nil {
		return "", nil, err
	}
	if len(c.partitions) == 0 {
		return "", nil, errors.New("There is no PartitionName= line here. " +
			"Paste the output of scontrol show partition, or slurm.conf with the files that it includes.")
	}
	m := &cardWriter{config: c, byHost: map[string]*node{}}
	m.settleMode(mode)
	m.defineNodes()
	var partitions []string
	for i := range c.partitions {
		partitions = append(partitions, m.partition(i)...)
	}
	if c.include > 0 {
		m.note("Line %d includes another file, which is not read. "+
			"Paste it too if it has nodes, partitions or PriorityFlags.", c.include)
	}
	m.note("A QOS can scale usage and set limits of its own, and this configuration does not " +
		"show them. Add those as priorities.")
	if m.err != nil {
		return "", nil, m.err
	}
	return m.card(partitions, today), m.notes, nil
}

func (m *cardWriter) settleMode(asked string) {
	flags, given := m.cluster["priorityflags"]
	stated := modeSum
	for flag := range strings.SplitSeq(strings.ToUpper(flags.text), ",") {
		if flag == "MAX_TRES_GRES" {
			stated = modeMaxGRES
		} else if flag == "MAX_TRES" && stated == modeSum {
			stated = modeMax
		}
	}
	m.mode = cmp.Or(asked, stated)
	switch {
	case given && m.mode != stated:
		m.note("PriorityFlags on line %d calls for the mode %s, and %s is used as you asked.",
			flags.line, stated, m.mode)
	case !given && asked == "":
		m.note("Weights are added up, since no PriorityFlags is given. " +
			"If scontrol show config has MAX_TRES or MAX_TRES_GRES there, choose that mode.")
	}
}

func (m *cardWriter) card(partitions []string, today string) string {
	name := m.cluster["clustername"].text
	if !card.IsName(name) {
		name = "my-cluster"
	}
	formula := "Billing hours = hours × the sum of weight × amount, rounded down"
	switch m.mode {
	case modeMax:
		formula = "Billing hours = hours × the largest weight × amount, rounded down"
	case modeMaxGRES:
		formula = "Billing hours = hours × the largest weight × amount of CPUs, memory and " +
			"nodes, plus that of the GPUs, rounded down"
	}
	dated := ""
	if today != "" {
		dated = `, "date": "` + today + `"`
	}
	return fmt.Sprintf(`{
  "format": 1,
  "id": %q,
  "edition": %q,
  "name": %q,
  "formula": %q,
  "scheduler": "slurm",
  "sources": [{"title": "The cluster's Slurm configuration"%s}],
  "rules": [
    "Weights apply to what a job is allocated. A core here is what Slurm calls a CPU.",
    "Slurm works in floating point, so a sum that is exactly whole can come out one lower there."
  ],
  "pools": [{"id": "billing", "unit": "billing hours"}],
  "defaults": {"floor": true},
  "partitions": [
    %s
  ]
}
`, strings.ToLower(name), cmp.Or(today, "1"), name, formula, dated,
		strings.Join(partitions, ",\n    "))
}

// partition writes a partition, and one more for each type of GPU where they differ in weight.
func (m *cardWriter) partition(index int) []string {
	p := m.partitions[index]
	id := p["partitionname"]
	sameName := func(e entry) bool { return strings.EqualFold(e["partitionname"].text, id.text) }
	if !card.IsQueueName(id.text) || slices.IndexFunc(m.partitions, sameName) != index {
		m.fail(id.line, "%s cannot name a partition. "+
			"Give each a name of its own, of letters, digits, hyphens, underscores and full stops.",
			phrase.Quote(id.text))
	}
	n, weights := m.nodeOf(p), m.weights(p)
	rest := `"rate": 1` + m.allocation(p, n, weights) + m.limits(p, n)
	if m.isExclusive(p) && n.gpus == 0 {
		weights = slices.DeleteFunc(weights, func(w weight) bool { return w.of == "gpus" })
	}
	write := func(head, gpuType string) string {
		return `{"id": ` + head + ", " + rest + ",\n     \"charge\": " +
			charge(weights, gpuType, m.mode) + "}"
	}
	head := `"` + id.text + `"`
	// Of several defaults, Slurm takes the last.
	if isDefault(p) && !slices.ContainsFunc(m.partitions[index+1:], isDefault) {
		head += `, "default": true`
	}
	types := gpuTypes(weights, n)
	if len(types) == 0 {
		return []string{write(head, "")}
	}
	if len(types) == 1 {
		return []string{write(head, types[0].gpuType)}
	}
	all := []string{write(head+`, "assumption": "A GPU of no stated type is priced as the dearest."`,
		types[0].gpuType)}
	for _, w := range types {
		if !card.IsQueueName(id.text + "-" + w.gpuType) {
			m.fail(id.line, "%s cannot name a type of GPU here. Rename it with letters and digits.",
				phrase.Quote(w.gpuType))
		}
		all = append(all, write(fmt.Sprintf(`"%s-%s", "queue": "%[1]s"`, id.text, w.gpuType),
			w.gpuType))
	}
	m.note("The types of GPU on %s have their own weights, "+
		"so each has a partition of its own in the card.", id.text)
	return all
}

func isDefault(p entry) bool {
	return slices.Contains([]string{"yes", "true", "1"}, strings.ToLower(p["default"].text))
}
