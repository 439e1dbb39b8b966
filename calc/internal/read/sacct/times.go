package sacct

import (
	"cmp"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

func (r *record) readTime() {
	r.started = readMoment(r.cell(start))
	switch {
	case r.has(elapsedRaw):
		r.seconds = r.number(elapsedRaw, readWhole)
	case r.has(elapsed):
		if r.seconds = r.number(elapsed, readElapsed); len(r.cell(elapsed)) == len("MM:SS") {
			// A line that is cut short can look so too.
			r.doubts = append(r.doubts, "An Elapsed with one colon is read as minutes and seconds")
		}
	case r.timesByCPU():
		r.seconds = r.number(cpuTimeRaw, readWhole) / max(r.cpus, 1)
	case !isUnset(r.cell(start)):
		r.readStartToEnd()
	}
	if r.seconds > math.MaxInt32 {
		r.fail("The job ran for more than 68 years, so its time cannot be right.")
	}
}

// readStartToEnd works out what Elapsed would be, which leaves out the time suspended.
func (r *record) readStartToEnd() {
	ended := readMoment(r.cell(end))
	whole := (ended.clock - ended.offset) - (r.started.clock - r.started.offset)
	switch r.seconds = whole - r.number(suspended, readElapsed); {
	case r.started.clock == 0:
		r.unreadable(start)
	case isUnset(r.cell(end)):
		r.fail("%s cannot be read as End: the job is still running, and only Elapsed gives its time.",
			phrase.Quote(r.cell(end)))
	case ended.clock == 0:
		r.unreadable(end)
	case ended.zoned != r.started.zoned:
		r.fail("Only one of Start and End has a time zone, so the time between them is unknown.")
	case whole < 0:
		r.fail("The job ends before it starts.")
	case r.seconds < 0:
		r.fail("The job was suspended for longer than the time from its start to its end.")
	case !ended.zoned:
		r.doubts = append(r.doubts, "Start and End have no time zone, so a job that ran across a "+
			"change of the clocks is an hour out")
	}
	if !r.has(suspended) {
		r.doubts = append(r.doubts, "With no Elapsed column the time is End − Start, which counts "+
			"any time that the job was suspended")
	}
}

// readElapsed reads [D-]H:M:S or MM:SS.
func readElapsed(text string) (int64, bool) {
	if len(text) == len("MM:SS") && text[2] == ':' {
		text = "0:" + text
	}
	days, clock, found := strings.Cut(text, "-")
	if !found {
		days, clock = "0", text
	}
	hours, rest, _ := strings.Cut(clock, ":")
	minutes, seconds, _ := strings.Cut(rest, ":")
	return intake.Seconds([]string{days, hours, minutes, seconds}, 86400, 3600, 60, 1)
}

// A moment is a cell of Start or End, and is zero if that gives none.
type moment struct {
	// clock is the seconds since 1970 on the cluster's own clock, and offset how far that is ahead.
	clock, offset int64
	zoned         bool
}

// isUnset recognises the Start or End of a job that has not got so far.
func isUnset(text string) bool { return text == "None" || text == "Unknown" || text == "0" }

// anyMoment is what SLURM_TIME_FORMAT or a spreadsheet makes of sacct's 2026-01-31T08:00:00.
var anyMoment = regexp.MustCompile(
	`^(\d{4}[-/]\d\d[-/]\d\d).(\d\d:\d\d)(:\d\d)?(?:\.\d+)? *(Z|[A-Z]{3,5}|([+-]\d\d):?(\d\d)?)?$`)

func readMoment(text string) moment {
	if text == "" {
		return moment{}
	}
	// The usual form comes first, in the layout that package time is by far the quickest with.
	if t, err := time.Parse(time.RFC3339, text+"Z"); err == nil {
		return moment{clock: t.Unix()}
	}
	// Other lengths are not a time of Slurm's, but may be 20260131.
	if seconds, ok := intake.Whole(strings.TrimSuffix(text, ".0")); ok && seconds >= 1e9 &&
		seconds < 1e10 {
		return moment{clock: seconds, zoned: true}
	}
	m := anyMoment.FindStringSubmatch(text)
	if m == nil {
		return moment{}
	}
	zone, ahead := m[4], cmp.Or(m[5], "+00")+":"+cmp.Or(m[6], "00")
	// Only the time between two moments matters, so a name need only tell summer time from the rest.
	if strings.HasSuffix(zone, "DT") || intake.InList(zone, "BST CEST EEST MEST WEST") {
		ahead = "+01:00"
	}
	t, err := time.Parse(time.RFC3339,
		strings.ReplaceAll(m[1], "/", "-")+"T"+m[2]+cmp.Or(m[3], ":00")+ahead)
	if err != nil {
		return moment{}
	}
	_, offset := t.Zone()
	return moment{t.Unix() + int64(offset), int64(offset), zone != ""}
}
