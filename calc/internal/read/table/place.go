package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/price/charge"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

var (
	titleOn = regexp.MustCompile(`(requested )?\bon ([^,(]+?)[.*]*(?:, .*| \(.*)?$`)
	// A note under a table may say what all its rows share.
	sharedByRows = regexp.MustCompile(`\b(Partition|Priority): ([\w:.-]+)\.(?: |$)`)
)

// A machine is where a row runs. Its id is for the key "on", and is empty for the open one.
type machine struct {
	*card.Card
	id string
	// rest is what followed its name, as in "LUMI-G".
	rest string
}

// suffix ends the keys that belong to a machine.
func (m machine) suffix() string { return strings.TrimSuffix("@"+typed.Normal(m.id), "@") }

func (m machine) partitions(suits func(*card.Tariff) bool) (ids []string) {
	for _, p := range m.Partitions {
		if suits(&p.Tariffs[p.Default]) {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

func (m machine) options(ids ...string) (options []preview.Option) {
	for _, id := range ids {
		options = append(options, answer("the partition is "+id, preview.Partition+m.suffix(), id))
	}
	return options
}

// machineNamed finds a machine that has a card.
func (s *Reading) machineNamed(name string) machine {
	for end := len(name); end > 0 && s.Card != nil; end = strings.LastIndexAny(name[:end], " -(,") {
		folded, rest := heading.Fold(name[:end]), strings.Trim(name[end:], " -(),")
		if folded == heading.Fold(s.Card.Name) || folded == s.Card.ID {
			return machine{s.Card, "", rest}
		} else if c := s.CardNamed(folded); c != nil {
			return machine{c, c.ID, rest}
		}
	}
	return machine{}
}

func (s *Reading) withoutCard(name string) machine {
	return machine{Card: s.CardNamed("any"), id: "any:" + strings.Join(strings.Fields(name), " ")}
}

// titleMachine is the one in a title such as "Core-hours requested on LUMI", or else the open one.
func (t *table) titleMachine() machine {
	if on := titleOn.FindStringSubmatch(t.title()); on != nil {
		if m := t.machineNamed(on[2]); m.Card != nil {
			return m
		} else if on[1] != "" && t.Card != nil {
			return t.withoutCard(on[2])
		}
	}
	return machine{Card: t.Card}
}

// machineOf reads a cell that names a machine, and perhaps a partition, or only that.
func (t *table) machineOf(name string) machine {
	m := t.machineNamed(name)
	switch {
	case m.Card != nil:
	case isBlank(name), isValueOf(t.Card, plankey.Partition, name),
		intake.InList(heading.Fold(name), "cpu gpu"):
		m = t.titleMachine()
		m.rest = name
	default:
		m = t.withoutCard(strings.TrimPrefix(name, "any:"))
		t.warn(t.header, "%s has no rate card, so its rows are counted in plain hours.",
			phrase.Quote(name))
	}
	return m
}

// isValueOf reports whether a cell names a partition, a queue or a priority of a card.
func isValueOf(c *card.Card, key, cell string) bool {
	name := typed.Normal(cell)
	if c == nil || name == "" {
		return false
	}
	_, isPartition := c.Partition(name)
	has := func(tariff card.Tariff) bool {
		return key == plankey.Queue && strings.EqualFold(tariff.Queue, name) ||
			key == plankey.Priority && strings.EqualFold(tariff.Priority, name)
	}
	return key == plankey.Partition && isPartition ||
		slices.ContainsFunc(c.Partitions, func(p card.Partition) bool {
			return slices.ContainsFunc(p.Tariffs, has)
		})
}

// place puts a row on its machine and partition, and in its pool.
func (t *table) place(r *row, fields map[string]string) {
	if t.Card == nil || t.Whole {
		return
	}
	m := t.machineOf(fields[plankey.On])
	if fields[plankey.On] = m.id; r.has(plankey.Store) {
		return
	}
	if fields[plankey.Partition] == "" && isValueOf(m.Card, plankey.Partition, m.rest) {
		fields[plankey.Partition] = m.rest
	}
	for _, note := range t.notesBelow() {
		for _, shared := range sharedByRows.FindAllStringSubmatch(note.text(), -1) {
			if key := strings.ToLower(shared[1]); !t.has(key) && isValueOf(m.Card, key, shared[2]) {
				fields[key] = cmp.Or(fields[key], shared[2])
			}
		}
	}
	// People write a queue under Partition, and a partition under Queue.
	partition, name := fields[plankey.Partition], fields[plankey.Queue]
	if name == "" && !isValueOf(m.Card, plankey.Partition, partition) &&
		isValueOf(m.Card, plankey.Queue, partition) ||
		partition == "" && isValueOf(m.Card, plankey.Partition, name) {
		partition, name = name, partition
	}
	if fields[plankey.Partition] = partition; name != "" {
		if err := m.placeInQueue(name, fields); err != nil {
			i := t.find(plankey.Queue, plankey.Partition)
			t.stop(r, i, err.Error(), leaveRow(r), t.leaveColumn(i))
		}
	} else if partition == "" {
		fields[plankey.Partition] = t.partitionFor(m, r, fields)
	}
	p, named := m.Partition(fields[plankey.Partition])
	if !named {
		p = &m.Partitions[m.Default]
	}
	pool := p.Tariffs[p.Default].Pool
	// A printed total in the unit that the centre bills is the charge itself.
	if r.isByTotal && r.total >= 0 &&
		(t.Answers[preview.Totals] == "printed" || t.columns[r.total].Charge) {
		fields[plankey.Cost] = strings.ReplaceAll(fields[plankey.Cost],
			" "+m.Pools[pool].Unit.Plural, "")
	}
	if len(m.Pools) == 1 && !t.hasOne(column.isCharge) {
		t.settleCoreHours(m.Pools[0].Unit, r, fields)
	}
	r.pool = m.Suffix(pool) + m.suffix()
}

// settleCoreHours is for a centre with core-hours of its own, such as Titan, which bills 30 for
// a node of 16 cores. A heading that does not name them may mean either.
func (t *table) settleCoreHours(billed unit.Unit, r *row, fields map[string]string) {
	const hours = " core-hours"
	i := t.find(plankey.Cost)
	if r.isByTotal {
		i = r.total
	}
	if i < 0 || !strings.HasSuffix(billed.Plural, hours) || t.columns[i].chosen ||
		!strings.Contains(fields[plankey.Cost], hours) ||
		!strings.Contains(" "+t.columns[i].Unit, hours) {
		return
	}
	c := t.columns[i]
	if !c.names(billed) {
		bare := strings.Join(strings.Fields(strings.Replace(" "+c.Unit, hours, "", 1)), " ")
		t.stop(t.header, i, fmt.Sprintf("%s may be %s, or hours of real cores.", t.name(i), billed),
			t.columnIs(i, "in "+billed.Plural, c.Key+":"+bare),
			t.columnIs(i, "in hours of real cores", c.Key+":"+c.Unit))
	}
	fields[plankey.Cost] = strings.ReplaceAll(fields[plankey.Cost], hours, "")
}

// placeInQueue finds the partition and priority of a scheduler's queue, such as SQUID-H.
func (m machine) placeInQueue(name string, fields map[string]string) error {
	ask := queue.Ask{
		Queue: typed.Normal(name), QOS: fields[plankey.Priority], GPUs: fields[plankey.GPUs] != "",
	}
	place, found := queue.Find(m.Card, ask)
	if p, named := m.Partition(typed.Normal(fields[plankey.Partition])); named {
		tariffs := slices.Concat(p.Tariffs[p.Default:p.Default+1], p.Tariffs)
		i := slices.IndexFunc(tariffs, func(tariff card.Tariff) bool {
			return strings.EqualFold(tariff.Queue, ask.Queue)
		})
		found, place.Partition, place.Tariff = i >= 0, p, &tariffs[max(i, 0)]
	}
	if !found {
		return fmt.Errorf("%s has no queue %s for this row. Check its spelling.", m.Name,
			phrase.Quote(name))
	}
	fields[plankey.Partition] = cmp.Or(fields[plankey.Partition], place.Partition.ID)
	fields[plankey.Priority] = cmp.Or(fields[plankey.Priority], place.Tariff.Priority)
	return nil
}

// billedIn is the unit that a table gives a row's charge, if it gives one.
func (t *table) billedIn(r *row) (billed string) {
	if total := max(r.total, t.find(plankey.Total)); total >= 0 {
		billed = cmp.Or(r.At(t.columns[total].units), t.columns[total].Billed)
	}
	if cost := t.find(plankey.Cost); cost >= 0 {
		billed = cmp.Or(billed, t.columns[cost].Billed)
	}
	return billed
}

func hasGPUs(tariff *card.Tariff) bool { return charge.HasGPUs(tariff) && !queue.IsVector(tariff) }

// suited lists the partitions that have what a row asks for, if it asks: GPUs, or a pool in the
// unit of its cost.
func (t *table) suited(m machine, r *row, fields map[string]string) []string {
	billed := t.billedIn(r)
	text := cmp.Or(fields[plankey.Cost], fields[plankey.Total])
	cost, err := typed.ReadCost(text, unit.Named(billed), nil)
	wantsGPUs := fields[plankey.GPUs] != "" || cost.Of == unit.GPUs ||
		r.has(plankey.Nodes) && onGPUs.MatchString(t.columns[t.find(plankey.Nodes)].title) ||
		err != nil && onGPUs.MatchString(fields[plankey.Cost])
	switch {
	case billed != "":
	case cost.Of != unit.None && fields[plankey.Cost] != "":
		billed = cost.Unit.Plural
	case !wantsGPUs && fields[plankey.Nodes] != "" && fields[plankey.Cores] == "":
		billed = unit.NodeHours.Plural
	}
	inUnit := func(p card.Pool) bool { return heading.SameUnit(p.Unit.Plural, billed) }
	wantsPool := len(m.Pools) > 1 && slices.ContainsFunc(m.Pools, inUnit)
	ids := m.partitions(func(tariff *card.Tariff) bool {
		return (wantsGPUs || wantsPool) && (!wantsGPUs || hasGPUs(tariff)) &&
			(!wantsPool || inUnit(m.Pools[tariff.Pool]))
	})
	if wantsGPUs && ids == nil {
		t.warn(r, "The row asks for GPUs, and %s has none.", m.Name)
	}
	return ids
}

// partitionFor places a row that names no partition. It keeps a request for GPUs out of the pool
// of the default one, which it gives as "".
func (t *table) partitionFor(m machine, r *row, fields map[string]string) string {
	if t.File.Partitions == nil && len(m.Partitions) > 1 && m.id == "" {
		for _, p := range m.Partitions {
			t.File.Partitions = append(t.File.Partitions, result.Choice{Value: p.ID, Label: p.ID})
		}
	}
	ids, gpuIDs, usual := t.suited(m, r, fields), m.partitions(hasGPUs), m.Partitions[m.Default]
	speaksOfGPUs := func(r *row) bool {
		return r.counted && (onGPUs.MatchString(r.section) ||
			slices.ContainsFunc(r.Cells, onGPUs.MatchString) ||
			r.has(plankey.Nodes) && !t.has(plankey.GPUs) && onGPUs.MatchString(t.title()))
	}
	mayWantGPUs := ids == nil && gpuIDs != nil && !slices.Contains(gpuIDs, usual.ID) && speaksOfGPUs(r)
	isBilled := fields[plankey.Cost] != "" && t.columns[t.find(plankey.Cost, plankey.Total)].Unit == ""
	if chosen := t.Answers[preview.Partition+m.suffix()]; chosen != "" {
		p, known := m.Partition(chosen)
		// In a table of CPU and GPU jobs, a partition with GPUs is for the GPU jobs alone.
		isForAll := !t.has(plankey.GPUs) && !slices.ContainsFunc(t.rows, speaksOfGPUs)
		if !known || slices.Contains(ids, p.ID) || mayWantGPUs ||
			ids == nil && (isForAll || !slices.Contains(gpuIDs, p.ID)) {
			return chosen
		}
	}
	switch {
	case mayWantGPUs:
		t.stop(r, -1, "The row speaks of GPUs but names no partition.",
			m.options(append([]string{usual.ID}, gpuIDs...)...)...)
		return ""
	case ids == nil || slices.Contains(ids, usual.ID):
		return ""
	case slices.Contains(ids, usual.WithGPUs):
		return usual.WithGPUs
	case len(ids) > 1 && !isBilled:
		t.stop(r, -1, "The row names no partition, and does not suit "+usual.ID+", the default one.",
			m.options(ids...)...)
	}
	return ids[0]
}
