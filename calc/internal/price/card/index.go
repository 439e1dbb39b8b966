package card

import (
	"slices"
	"strings"
)

// An index finds partitions by name, so that a job costs no more on a card of a thousand of them.
// Its keys are in lower case, and its values are places in Card.Partitions, in order.
type index struct {
	byID map[string]int
	// byName has every name that reaches a partition: its ID, its queues and their aliases.
	byName           map[string][]int
	patterns         []string
	featured         []int
	queues, suffixes []string
}

func newIndex(partitions []Partition) index {
	x := index{byID: map[string]int{}, byName: map[string][]int{}}
	listed := map[string]bool{}
	for i, p := range partitions {
		x.byID[strings.ToLower(p.ID)] = i
		x.add(p.ID, i)
		for j := range p.Tariffs {
			t := &p.Tariffs[j]
			if !t.RunsJobs() {
				continue
			}
			x.add(t.Queue, i)
			for _, alias := range t.QueueAliases {
				x.add(alias, i)
			}
			if t.Queue != "" && !listed[t.Queue] {
				x.queues, listed[t.Queue] = append(x.queues, t.Queue), true
			}
			if t.Constraint != "" {
				x.featured = append(x.featured, i)
			}
			for _, suffix := range t.QueueSuffixes {
				x.suffixes = append(x.suffixes, strings.ToLower(suffix))
			}
		}
	}
	slices.Sort(x.suffixes)
	x.featured, x.suffixes = slices.Compact(x.featured), slices.Compact(x.suffixes)
	return x
}

func (x *index) add(name string, partition int) {
	name = strings.ToLower(name)
	known := x.byName[name]
	if name == "" || (len(known) > 0 && known[len(known)-1] == partition) {
		return
	}
	if len(known) == 0 && strings.Contains(name, "*") {
		x.patterns = append(x.patterns, name)
	}
	x.byName[name] = append(known, partition)
}

// Partition finds a partition by its ID, in any letter case.
func (c *Card) Partition(id string) (*Partition, bool) {
	if i, found := c.index.byID[strings.ToLower(id)]; found {
		return &c.Partitions[i], true
	}
	return nil, false
}

// Queue finds what a partition's ID, or else a queue's name or alias, stands for in a job that
// gives no QOS. A name that several partitions share stands for none.
func (c *Card) Queue(name string) (partition *Partition, tariff *Tariff, found bool) {
	if p, isID := c.Partition(name); isID {
		return p, p.Usual(), true
	}
	places := c.Named(name)
	slices.Sort(places)
	if places = slices.Compact(places); len(places) > 1 {
		places = slices.DeleteFunc(places, func(i int) bool { return c.Partitions[i].Usual().QOS != "" })
	}
	if len(places) != 1 || name == "" {
		return nil, nil, false
	}
	p := &c.Partitions[places[0]]
	i := slices.IndexFunc(p.Tariffs, func(t Tariff) bool { return t.isQueue(name) })
	if i < 0 || p.Usual().isQueue(name) {
		i = p.Default
	}
	return p, &p.Tariffs[i], true
}

func (t *Tariff) isQueue(name string) bool {
	return strings.EqualFold(t.Queue, name) || MatchesAny(t.QueueAliases, name)
}

// Named gives the places in Partitions of those whose ID, queue or alias is name, in no set order.
func (c *Card) Named(name string) []int {
	places := slices.Clone(c.index.byName[strings.ToLower(name)])
	for _, pattern := range c.index.patterns {
		if matches(pattern, name) {
			places = append(places, c.index.byName[pattern]...)
		}
	}
	return places
}

// Featured gives the places in Partitions of those that a node feature picks.
func (c *Card) Featured() []int { return c.index.featured }

// Queues lists the scheduler's names for the card's queues, each once.
func (c *Card) Queues() []string { return slices.Clip(c.index.queues) }

// QueueSuffixes lists the endings by which a queue's name picks a priority, in lower case.
func (c *Card) QueueSuffixes() []string { return c.index.suffixes }

// MatchesAny reports whether a name fits one of some aliases, in any letter case. A * in an alias
// stands for any text.
func MatchesAny(aliases []string, name string) bool {
	return name != "" &&
		slices.ContainsFunc(aliases, func(alias string) bool { return matches(alias, name) })
}

func matches(alias, name string) bool {
	start, end, wild := strings.Cut(alias, "*")
	if !wild {
		return strings.EqualFold(alias, name)
	}
	return len(name) >= len(start)+len(end) && strings.EqualFold(name[:len(start)], start) &&
		strings.EqualFold(name[len(name)-len(end):], end)
}
