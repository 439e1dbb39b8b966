package sacct

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A column is one of those that are read.
type column int

const (
	jobID column = iota
	jobName
	user
	account
	cluster
	partition
	qos
	constraints
	state
	start
	end
	suspended
	elapsed
	elapsedRaw
	cpuTimeRaw
	allocCPUs
	allocNodes
	allocTRES
	reqTRES
	allocGRES
	reqMem
	columnCount
)

// headings are sacct's for each column. Of several, the first that is there is read.
var headings = [columnCount]string{
	jobID: "JobID JobIDRaw", jobName: "JobName", user: "User", account: "Account",
	cluster: "Cluster", partition: "Partition", qos: "QOS", constraints: "Constraints",
	state: "State", start: "Start", end: "End", suspended: "Suspended",
	elapsed: "Elapsed", elapsedRaw: "ElapsedRaw", cpuTimeRaw: "CPUTimeRAW",
	allocCPUs: "AllocCPUS NCPUS", allocNodes: "AllocNodes NNodes",
	allocTRES: "AllocTRES", reqTRES: "ReqTRES", allocGRES: "AllocGRES", reqMem: "ReqMem",
}

// freeText are the columns that users fill, which may hold the separator or a line break.
const freeText = "jobname comment admincomment systemcomment submitline workdir constraints " +
	"extra stdout stderr stdin wckey"

var (
	// separatorMark is the first mark between two headings. --delimiter may be any text.
	separatorMark = regexp.MustCompile(`[^\pL\pN "_\x{a0}]+`)
	dashes        = regexp.MustCompile(`-+`)
)

// A layout is how one output of sacct arranges its columns.
type layout struct {
	names     []string         // as intake.Key gives them
	at        [columnCount]int // the place of each column, or −1
	loose     []int            // the places of those that may hold the separator
	separator string           // empty for fixed widths
	widths    []int            // of all but the last, each with the space after it
	quoted    bool             // the output went through a spreadsheet
	trailing  bool             // each line may end with the separator, as with -p
	implied   bool             // by a command, and not by a header
	lastJob   string           // the ID of the latest record that was no step
}

func newLayout(header string) *layout {
	const mostColumns = 200
	l, names := &layout{separator: separatorMark.FindString(header)}, strings.Fields(header)
	if l.separator != "" {
		l.quoted = l.separator != "|" || strings.Contains(header, `"`)
		names, _ = intake.Split(strings.TrimSuffix(header, l.separator), l.separator)
		l.trailing = strings.HasSuffix(header, l.separator)
	}
	for i, name := range names[:min(len(names), mostColumns)] {
		key := intake.Key(name)
		l.names = append(l.names, key)
		isList := strings.Contains(key, "tres") || key == "nodelist" || key == "partition"
		if l.separator != "" && intake.InList(key, freeText) || l.separator == "," && isList {
			l.loose = append(l.loose, i)
		}
	}
	for c, names := range headings {
		l.at[c] = l.find(strings.ToLower(names))
	}
	return l
}

// find gives the place of the first of the columns named that is there.
func (l *layout) find(names string) int {
	for name := range strings.FieldsSeq(names) {
		if i := slices.Index(l.names, name); i >= 0 {
			return i
		}
	}
	return -1
}

func (l *layout) has(c column) bool { return l.at[c] >= 0 }

// IsHeader reports whether a line is the first of sacct's output.
func IsHeader(text string) bool {
	l := newLayout(text)
	has := func(names string) bool { return l.find(names) >= 0 }
	// A plan may have a Start and an End too, beside the time of one run.
	dated := l.has(start) && l.has(end) && !has("time hours walltime runtime duration runs")
	if l.has(jobID) {
		return has("elapsed elapsedraw alloccpus alloctres exitcode timelimit cputime cputimeraw") ||
			dated && (l.has(allocCPUs) || l.has(allocNodes))
	}
	// A plan may have these headings too, but not as sacct spells them. Read as a plan, every step
	// would count.
	spelt := (strings.Contains(text, "NCPUS") || strings.Contains(text, "NNodes")) && !has("name runs")
	timed := l.has(elapsed) || l.has(elapsedRaw) || dated
	return timed && (spelt || has("alloccpus alloctres allocnodes"))
}

// HasJobID reports whether a line could be sacct's header, though it lacks columns that are needed.
func HasJobID(text string) bool {
	l := newLayout(text)
	return l.has(jobID) && l.find("jobname state partition account user ncpus nnodes start") >= 0
}

// timesByCPU reports whether a job's time can be worked out from its CPU time.
func (l *layout) timesByCPU() bool {
	return l.has(cpuTimeRaw) && (l.has(allocCPUs) || l.has(allocTRES))
}

func (l *layout) missingColumn() string {
	switch {
	case !l.has(jobID):
		return "JobID"
	case !l.has(elapsed) && !l.has(elapsedRaw) && !l.timesByCPU() && (!l.has(start) || !l.has(end)):
		return "Elapsed"
	case !l.has(allocCPUs) && !l.has(allocNodes) && !l.has(allocTRES):
		return "AllocTRES or AllocCPUS"
	}
	return ""
}

// endsInText reports whether the last column is free text, whose line breaks cannot be told from a
// record's end.
func (l *layout) endsInText() bool { return slices.Contains(l.loose, len(l.names)-1) }

func (l *layout) hasJobID(cells []string) bool {
	return l.at[jobID] < len(cells) && isJobID(cells[l.at[jobID]])
}

// takeRule reports whether a line is the dashes under the header, and takes their widths.
func (l *layout) takeRule(text string) bool {
	if l.separator != "" || strings.Trim(text, "- \t") != "" {
		return false
	}
	if rules := dashes.FindAllStringIndex(text, -1); len(rules) == len(l.names) {
		l.widths, rules[0][0] = nil, 0
		for i, next := range rules[1:] {
			l.widths = append(l.widths, next[0]-rules[i][0])
		}
	}
	return true
}

// cut splits the record that starts at line. There are more cells than columns where a text holds
// the separator.
func (l *layout) cut(line intake.Line, lines *intake.Lines) (cells []string, err error) {
	switch {
	case l.quoted:
		return lines.Record(line, l.separator)
	case l.separator != "":
		return intake.Trimmed(strings.Split(line.Text, l.separator)), nil
	case l.widths != nil:
		// sacct pads by bytes. Text that was saved in another encoding is padded by characters.
		if cells = l.cutFixed(line.Text, false); len(cells) < len(l.names) {
			cells = l.cutFixed(line.Text, true)
		}
	default:
		cells = strings.Fields(line.Text)
		// A step has no partition, so without the dashes its cells cannot be placed. Its ID is enough.
		if id := cells[0]; l.at[jobID] == 0 && len(cells) != len(l.names) &&
			strings.Contains(id, ".") && !strings.Contains(id, "[") {
			cells = append(cells[:1], make([]string, len(l.names)-1)...)
		}
	}
	if len(cells) != len(l.names) {
		err = errors.New("Its columns do not line up with the header's.")
	}
	return cells, err
}

// cutFixed cuts a line by the columns' widths, and stops where text crosses into the next.
func (l *layout) cutFixed(text string, byCharacters bool) (cells []string) {
	for _, width := range l.widths {
		cell := text[:min(width, len(text))]
		if byCharacters {
			cell = fmt.Sprintf("%.*s", width, text)
		}
		if text = text[len(cell):]; text != "" && !strings.HasSuffix(cell, " ") {
			return cells
		}
		cells = append(cells, strings.TrimSpace(cell))
	}
	return append(cells, strings.TrimSpace(text))
}

// readCells reads a record whose free text may have cut it short, or into too many cells.
func (l *layout) readCells(cells []string, lines *intake.Lines) (job, error) {
	for len(cells) < len(l.names) && len(l.loose) > 0 && l.loose[0] < len(cells) {
		next, ok := lines.Next()
		more := intake.Trimmed(strings.Split(next.Text, l.separator))
		// Another record, or the start of one, is no continuation.
		if !ok || len(more) >= len(l.names) ||
			len(more) > 1 && l.at[jobID] < l.loose[0] && l.hasJobID(more) {
			break
		}
		cells = append(cells, more[1:]...)
	}
	if last := len(cells) - 1; last >= len(l.names) && cells[last] == "" &&
		(l.trailing || l.implied || len(l.loose) == 0) {
		cells = cells[:last]
	}
	switch {
	case len(cells) < len(l.names):
		return job{}, errors.New(
			"It has fewer cells than the header has columns, so the file may be cut short.")
	case len(cells) > len(l.names):
		return l.readLoose(cells)
	}
	return l.read(cells)
}

// readLoose tries each free text as the one that holds the separator. All that work must agree.
func (l *layout) readLoose(cells []string) (job, error) {
	var readings []job
	for _, from := range l.loose {
		to := from + 1 + len(cells) - len(l.names)
		joined := slices.Replace(slices.Clone(cells), from, to, strings.Join(cells[from:to], l.separator))
		j, err := l.read(joined)
		// Where commas separate, a part of AllocTRES can pass for the whole.
		partial := l.has(allocTRES) && joined[l.at[allocTRES]] != "" && j.leftOut == "" &&
			(j.nodes == 0 || j.cpus == 0)
		if err == nil && !partial {
			readings = append(readings, j)
		}
	}
	if len(readings) == 0 || slices.ContainsFunc(readings, func(j job) bool {
		first := readings[0]
		return j.holding != first.holding || j.partition != first.partition || j.leftOut != first.leftOut
	}) {
		return job{}, fmt.Errorf("It has %d cells for %d columns, and where the extra ones belong "+
			"cannot be told.", len(cells), len(l.names))
	}
	return readings[0], nil
}
