package sacct

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/queue"
	"github.com/corehours/corehours/calc/internal/sacctline"
)

// These bound the memory and the time that noticing repeats can take.
const mostRuns, mostRunsOfJob = 1_500_000, 200

// A ledger enters each run of a job once, whichever form of output it came from.
type ledger struct {
	card *card.Card
	out  *intake.Reading
	// layout is that of the latest record. outputs counts the layouts so far.
	layout  *layout
	outputs uint16

	places map[placement]*place
	// clusters, and the partitions that the card lacks, are in the order met.
	clusters []string
	unknown  []*card.Partition
	sizes    map[queue.Shape]*size
	groups   []*group

	// runs wait here in case a later record supersedes them. latest finds a job's by a hash of its ID.
	runs   []run
	latest map[uint64]int32
	seed   maphash.Seed
	// first and last are when the jobs ran. The first is 0 if one of them has no date.
	first, last int64

	users, accounts   []string
	ignored, warnings tallies
	// unpriced is why the first job that ran has no price.
	unpriced error
}

func newLedger(c *card.Card, out *intake.Reading) *ledger {
	out.Kind = "sacct output"
	return &ledger{
		card: c, out: out, places: map[placement]*place{}, sizes: map[queue.Shape]*size{},
		latest: map[uint64]int32{}, seed: maphash.MakeSeed(), first: intake.Huge,
		clusters: []string{""}, ignored: tallies{}, warnings: tallies{},
	}
}

func (b *ledger) advice() string { return "Run: " + sacctline.For(b.card).Text }

// refuse ends a refusal with the command that gives a file which can be read.
func (b *ledger) refuse(line int, format string, args ...any) error {
	return intake.Refuse(line, format+" %s", append(args, b.advice())...)
}

// A run is one run of a job, or of each task in a range. There may be a million, so it is small,
// and holds no pointer for the garbage collector to follow.
type run struct {
	start          int64 // 0 where the output does not say
	seconds, count int32
	// group is an index of the ledger's, and previous the job's run before this, counted from 1.
	group, previous   int32
	cluster, output   uint16
	running, hasState bool
	// again says that the record before it, in the same output, has the same ID.
	again bool
}

// isSame reports whether two records of a job's ID are of one run. A requeued job has several.
func (a *run) isSame(b *run) bool {
	switch {
	case a.cluster != b.cluster && a.cluster != 0 && b.cluster != 0:
		return false
	case a.start != 0 && b.start != 0:
		return a.start == b.start
	case b.again && a.output == b.output && !a.running:
		return false
	case a.running && a.seconds <= b.seconds, b.running && b.seconds <= a.seconds:
		return true
	}
	return a.output != b.output && (a.seconds == b.seconds || !a.hasState || !b.hasState)
}

// enter counts one record.
func (b *ledger) enter(l *layout, j *job, line int) error {
	if l != b.layout {
		// A place is checked against the columns when it is first met.
		if b.layout != nil && b.layout.at != l.at {
			clear(b.places)
		}
		b.layout = l
		b.outputs++
	}
	if j.leftOut != "" {
		b.ignored.add(line, j.leftOut)
		return nil
	}
	again := j.id == l.lastJob
	l.lastJob = j.id
	p, err := b.placeOf(j.placement, line)
	if err != nil {
		return err
	}
	g, err := b.groupOf(p, j, line)
	if g == nil {
		return err
	}
	if !b.addRun(j.id, run{
		start: j.started.clock, seconds: int32(j.seconds), count: int32(j.runs), group: g.index,
		cluster: p.cluster, output: b.outputs, running: j.running, hasState: l.has(state) || l.has(end),
		again: again,
	}) {
		b.ignored.add(line, "A job is listed again, and counts once, at its last state")
		return nil
	}
	if again && j.started.clock == 0 {
		b.warnings.add(line, "This job is listed again, and is counted as another run, as of a "+
			"requeued job. The Start column would tell")
	}
	b.warnings.add(line, j.doubts...)
	b.warnings.add(line, p.doubtsOf(j)...)
	g.addName(j.name)
	b.users, b.accounts = withOwner(b.users, j.user), withOwner(b.accounts, j.account)
	if len(b.runs) == mostRuns {
		b.out.Warn(line, "Past 1,500,000 jobs, one that is listed twice may not be noticed.")
		b.settle()
	}
	return nil
}

// addRun keeps a run, or the later of two records of it, and reports whether the run is new.
func (b *ledger) addRun(id string, now run) bool {
	key := maphash.String(b.seed, id)
	// An ID that a fixed width has cut short may be that of many jobs.
	if !strings.HasSuffix(id, "+") {
		now.previous = b.latest[key]
	}
	for n, tried := now.previous, 0; n > 0 && tried < mostRunsOfJob; tried++ {
		earlier := &b.runs[n-1]
		if n = earlier.previous; !earlier.isSame(&now) {
			continue
		}
		// A run's time only grows, so the longer record is the later one.
		if now.seconds > earlier.seconds || earlier.running && !now.running {
			now.previous = earlier.previous
			*earlier = now
		}
		return false
	}
	b.runs = append(b.runs, now)
	b.latest[key] = int32(len(b.runs))
	return true
}

// settle adds the waiting runs to their groups.
func (b *ledger) settle() {
	for _, r := range b.runs {
		ended := r.start + int64(r.seconds)
		b.first, b.last = min(b.first, r.start), max(b.last, ended)
		b.groups[r.group].add(int64(r.count), int64(r.seconds), b.monthOf(ended))
	}
	b.runs, b.latest = nil, map[uint64]int32{}
}

func (b *ledger) finish() error {
	b.settle()
	var jobs int64
	var priced, unplaced []*group
	for _, g := range b.groups {
		if g.runs > 0 && g.unknown {
			unplaced = append(unplaced, g)
		} else if g.runs > 0 {
			priced, jobs = append(priced, g), jobs+g.runs
		}
	}
	switch {
	case len(unplaced) > mostGroups, len(unplaced) > 0 && jobs == 0:
		return b.noSuchPartition(unplaced[0].line)
	case jobs == 0:
		return cmp.Or(b.unpriced, b.refuse(0, "The output has no job that ran. Without -S, sacct "+
			"looks back only to midnight, and -A must name your project's account in Slurm."))
	case len(unplaced) == 0: // Jobs with no price would leave what is used too low.
		b.out.Used = b.used(priced)
	}
	b.warnings.report(b.out.Warn)
	b.ignored.report(b.out.Ignore)
	b.reportOwners()
	if b.card.Scheduler != "" && b.card.Scheduler != "slurm" {
		b.out.Warn(0, "%s does not run Slurm. Check that this is the right centre.", b.card.Name)
	}
	b.out.Say(0, "The output has %s, each priced by the time that it really ran. "+
		"Raise a row's runs, or add contingency, to scale up.", phrase.CountOf(int(jobs), "job", "jobs"))
	return writeRows(unplaced, priced, b.out)
}

// tallies count the records that each sentence is true of, and remember the line of the first.
type tallies map[string]struct{ line, count int }

func (all tallies) add(line int, sentences ...string) {
	for _, sentence := range sentences {
		t := all[sentence]
		t.line, t.count = cmp.Or(t.line, line), t.count+1
		all[sentence] = t
	}
}

func (all tallies) report(say func(line int, format string, args ...any)) {
	for _, sentence := range slices.SortedFunc(maps.Keys(all), func(a, b string) int {
		return cmp.Or(all[a].line-all[b].line, strings.Compare(a, b))
	}) {
		t := all[sentence]
		say(t.line, "%s (%s in all).", sentence, phrase.CountOf(t.count, "record", "records"))
	}
}

// mostOwners is how many accounts a warning names.
const mostOwners = 8

// withOwner lists the different names in a column, up to one more than mostOwners.
func withOwner(owners []string, name string) []string {
	if len(owners) > mostOwners {
		return owners
	}
	return phrase.AddOnce(owners, name)
}

// reportOwners warns where the jobs may be more than one grant's, or less.
func (b *ledger) reportOwners() {
	var accounts []string
	for _, name := range b.accounts {
		accounts = append(accounts, phrase.Quote(name))
	}
	if len(accounts) > mostOwners {
		accounts[mostOwners] = "others"
	}
	if len(accounts) > 1 {
		b.out.Warn(0, "The jobs of the accounts %s are added together. "+
			"If those are different grants, have sacct -A list only one.", phrase.All(accounts))
	}
	if len(b.users) == 1 {
		b.out.Warn(0, "Every job is by the user %s. "+
			"If others share the grant, their use is missing: sacct lists it only with -a, "+
			"and at some centres only for the account's coordinator.", phrase.Quote(b.users[0]))
	}
}
