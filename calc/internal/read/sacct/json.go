package sacct

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// jsonHeader has the columns that a job of sacct --json is turned into, to be read as a record.
const jsonHeader = "JobID|JobName|User|Account|Cluster|Partition|QOS|Constraints|" +
	"AllocTRES|NNodes|ElapsedRaw|Start|State"

// A jsonReader holds one job at a time, and skips its steps unread.
type jsonReader struct {
	*ledger
	decoder *jsontext.Decoder
	output  *layout
	// values has the job's so far, by their paths, and resources its list of TRES.
	values    map[string]string
	resources []string

	source *bufio.Reader
	// rest is what the decoder has still to get of the line numbered line. It has had given bytes.
	rest   []byte
	line   int
	midway bool
	given  int64
}

// ReadJSON reads outputs of sacct --json, and the prompts around them, into rows of a card.
func ReadJSON(text *intake.Lines, c *card.Card, out *intake.Reading) error {
	r := &jsonReader{ledger: newLedger(c, out), source: bufio.NewReader(text)}
	for {
		r.decoder = jsontext.NewDecoder(r,
			jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		r.output, r.values = newLayout(jsonHeader), map[string]string{}
		err := r.walk("")
		switch _, invalid := errors.AsType[*jsontext.SyntacticError](err); {
		case err == nil:
			r.rest, r.given = slices.Concat(r.decoder.UnreadBuffer(), r.rest), 0
		case errors.Is(err, errLongValue):
			return intake.Refuse(r.line, "%s", errLongValue)
		case errors.Is(err, ErrMixed):
			return ErrMixed
		case errors.Is(err, io.EOF) && r.decoder.StackDepth() == 0:
			return r.finish()
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return intake.Refuse(r.line, "The JSON ends too early, so the file is cut short. Make it again.")
		case invalid:
			return intake.Refuse(r.line,
				"This is not valid JSON. Make the file again with sacct --json, and do not edit it.")
		default:
			return err
		}
	}
}

// The decoder holds a whole string, so one that never ends must be stopped.
var errLongValue = errors.New(
	"A value is past the limit of 16 MiB. Check that this is sacct's output.")

// ErrMixed refuses both forms at once. They name an array's tasks differently, and so cannot be
// told to overlap.
var ErrMixed = errors.New(
	"Some of sacct's output is JSON, and some is text. Make all of it in one form.")

// Read feeds the decoder a line at a time, which keeps their count, and leaves out those between
// outputs.
func (r *jsonReader) Read(into []byte) (int, error) {
	if r.given-r.decoder.InputOffset() > 16<<20 {
		return 0, errLongValue
	}
	for len(r.rest) == 0 || r.given == 0 && !bytes.HasPrefix(bytes.TrimSpace(r.rest), []byte("{")) {
		between := strings.TrimSpace(strings.ToValidUTF8(string(r.rest), ""))
		if IsHeader(between) && !command.MatchString(between) {
			return 0, ErrMixed
		}
		r.reportBetween(between)
		text, err := r.source.ReadSlice('\n')
		if len(text) == 0 {
			return 0, err
		}
		if !r.midway {
			r.line++
		}
		r.rest, r.midway = text, errors.Is(err, bufio.ErrBufferFull)
	}
	n := copy(into, r.rest)
	r.rest, r.given = r.rest[n:], r.given+int64(n)
	return n, nil
}

func (r *jsonReader) reportBetween(text string) {
	switch {
	case text == "" || strings.HasPrefix(text, "```"):
	case prompt.MatchString(text) || command.MatchString(text) || text[0] == '-':
		r.out.Ignore(r.line, "%s is not part of the output.", phrase.Quote(text))
	default:
		r.out.Warn(r.line, "%s is outside the JSON, and is left out.", phrase.Quote(text))
	}
}

// walk reads the next value, whose keys from the top make path. Slurm's versions write a number
// bare or as {"set": true, "number": 5}, and a state as one word or a list, whose first counts.
func (r *jsonReader) walk(path string) error {
	const deepest, mostValues = 6, 1000
	if path == "/jobs/steps" || r.decoder.StackDepth() > deepest || len(path) > 100 {
		return r.decoder.SkipValue()
	}
	token, err := r.decoder.ReadToken()
	kind, line := token.Kind(), r.line
	if kind != '{' && kind != '[' {
		path = strings.TrimSuffix(path, "/number")
		if err == nil && kind != 'n' && r.values[path] == "" && len(r.values) < mostValues {
			r.values[path] = token.String()
		}
		return err
	}
	for err == nil && r.decoder.PeekKind() != '}' && r.decoder.PeekKind() != ']' {
		if kind == '[' {
			err = r.walk(path)
		} else if token, err = r.decoder.ReadToken(); err == nil {
			err = r.walk(path + "/" + token.String())
		}
	}
	if err == nil {
		_, err = r.decoder.ReadToken()
	}
	if err != nil || kind == '[' {
		return err
	}
	return r.endObject(path, line)
}

// take gives a value of the job, and makes room for the next.
func (r *jsonReader) take(path string) string {
	defer delete(r.values, "/jobs/"+path)
	return r.values["/jobs/"+path]
}

func (r *jsonReader) endObject(path string, line int) error {
	const mostResources = 200
	switch path {
	case "/errors":
		r.out.Warn(0, "The output's “errors” is not empty, so it may lack jobs.")
	case "/jobs/tres/allocated":
		// {"type": "gres", "name": "gpu", "count": 2} is gres/gpu=2. Memory is in MiB in both.
		name := r.take("tres/allocated/type") + "/" + r.take("tres/allocated/name")
		r.resources = append(r.resources[:min(len(r.resources), mostResources)],
			strings.TrimSuffix(name, "/")+"="+r.take("tres/allocated/count"))
	case "/jobs":
		return r.endJob(line)
	}
	return nil
}

func (r *jsonReader) endJob(line int) error {
	id, seconds := r.take("job_id"), r.take("time/elapsed")
	if seconds == "" {
		return r.refuse(line, "The job has no elapsed time. "+
			"This may be the output of squeue or scontrol, and only sacct's has it.")
	}
	// Tasks that the array has not yet split off share a record. Slurm may give them as a mask.
	if tasks := r.take("array/task"); strings.ContainsAny(tasks, "-,x") {
		id += "_[" + tasks + "]"
	}
	j, err := r.output.read([]string{
		id, r.take("name"), r.take("user"), r.take("account"), r.take("cluster"), r.take("partition"),
		r.take("qos"), r.take("constraints"), strings.Join(r.resources, ","),
		cmp.Or(r.take("allocation_nodes"), "0"), seconds, r.take("time/start"), r.take("state/current"),
	})
	if err != nil {
		return r.refuse(line, "%s Remove the job, or make the file again.", err)
	}
	clear(r.values)
	r.resources = nil
	return r.enter(r.output, &j, line)
}
