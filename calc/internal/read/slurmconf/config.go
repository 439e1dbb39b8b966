package slurmconf

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/jobscript"
)

// Bounds on what is kept. A card has at most 1,000 partitions.
const (
	mostBytes      = 16 << 20
	mostPartitions = 1000
	mostHosts      = 200_000
)

// A setting is one key's value, with its line.
type setting struct {
	text string
	line int
}

// An entry is a partition, a group of nodes or the cluster, by key in lower case.
type entry map[string]setting

type config struct {
	cluster           entry
	partitions, nodes []entry
	nodeSets          map[string]string
	// printed says that the partitions are scontrol's, which leaves out the cluster's defaults.
	printed bool
	include int // the line of the first Include
}

// readConfig reads slurm.conf, where an entry is one line, and scontrol's output, where it runs on
// over several.
func readConfig(lines *intake.Lines) (*config, error) {
	c := &config{cluster: entry{}, nodeSets: map[string]string{}}
	defaults := map[string]entry{"partitionname": {}, "nodename": {}}
	var open entry
	runsOn, size := false, 0
	for line := range lines.All() {
		line = lines.Continue(line)
		first, settings := split(line)
		size += len(line.Text) + 100*len(settings) + 100*len(defaults[first])
		if size > mostBytes || len(c.partitions) > mostPartitions {
			return nil, intake.Refuse(line.Number,
				"The configuration is past the limit of 1,000 partitions or 16 MiB. "+
					"Paste only the partitions that the card needs.")
		}
		switch {
		case first == "":
			if c.include == 0 && strings.HasPrefix(strings.ToLower(line.Text), "include ") {
				c.include = line.Number
			}
		case defaults[first] != nil && strings.EqualFold(settings[first].text, "DEFAULT"):
			maps.Copy(defaults[first], settings)
			open = nil
		case defaults[first] != nil:
			open, runsOn = maps.Clone(defaults[first]), false
			maps.Copy(open, settings)
			if first == "nodename" {
				c.nodes = append(c.nodes, open)
			} else {
				c.partitions = append(c.partitions, open)
			}
		case first == "nodeset":
			c.nodeSets[settings[first].text] = settings["nodes"].text
		case open != nil && !strings.Contains(line.Text, " = ") && !isClusterKey(first) &&
			(runsOn || line.Text[0] <= ' ' || first == "allowgroups"):
			runsOn = true
			maps.Copy(open, settings)
		default:
			open = nil
			maps.Copy(c.cluster, settings)
		}
	}
	for _, p := range c.partitions {
		c.printed = c.printed || p["totalcpus"].text != ""
	}
	return c, lines.Err()
}

func isClusterKey(key string) bool {
	return key == "priorityflags" || key == "clustername" || key == "selecttype"
}

// split reads a line's Key=Value pairs, and says which key comes first.
func split(line intake.Line) (first string, settings entry) {
	settings = entry{}
	text, _, _ := strings.Cut(line.Text, "#")
	for {
		key, rest, found := strings.Cut(text, "=")
		words := strings.Fields(key)
		if !found || len(words) == 0 {
			return first, settings
		}
		key = strings.ToLower(words[len(words)-1])
		if first == "" {
			first = key
		}
		// scontrol show config has spaces around its =, and nothing else on the line.
		if len(settings) == 0 && strings.HasPrefix(rest, " ") {
			rest = strings.TrimSpace(rest)
		}
		var value string
		if inside, quoted := strings.CutPrefix(rest, `"`); quoted {
			value, text, _ = strings.Cut(inside, `"`)
		} else {
			text = strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) })
			value = rest[:len(rest)-len(text)]
		}
		settings[key] = setting{value, line.Number}
	}
}

// isSet tells a value from the ways in which Slurm says that there is none.
func (s setting) isSet() bool {
	return s.text != "" && !slices.Contains([]string{"0", "-1", "unlimited", "infinite", "none",
		"n/a", "(null)"}, strings.ToLower(s.text))
}

// hosts expands a list of nodes and node sets.
func (c *config) hosts(list setting) ([]string, error) {
	names := strings.Split(list.text, ",")
	size := 0
	for i, name := range names {
		if set, found := c.nodeSets[name]; found && size <= mostBytes {
			names[i], size = set, size+len(set)
		}
	}
	hosts, ok := jobscript.Hosts(strings.Join(names, ","), mostHosts)
	if !ok || size > mostBytes {
		return nil, intake.Refuse(list.line,
			"The list of nodes cannot be read, or is past the limit of 200,000. Write it as n[001-100].")
	}
	return hosts, nil
}
