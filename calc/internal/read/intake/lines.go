// Package intake is what every file reader shares. A file's bytes go in, and its lines come out as
// UTF-8. A Reading collects what a reader makes of them.
package intake

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

const (
	// MaxBytes is the limit on a file.
	MaxBytes = 128 << 20
	// MaxTableBytes is the limit on a table.
	MaxTableBytes = 8 << 20
	// maxLine leaves room for a whole link, or a rate card, in one cell.
	maxLine   = 2 << 20
	headLines = 2000
)

// A Line is one line of a file, without its line end. Number counts from 1.
type Line struct {
	Number int
	Text   string
}

// Lines streams a file's lines as UTF-8. It leaves out blank lines and the fences of a Markdown
// code block.
type Lines struct {
	source       *bufio.Reader
	scanner      *bufio.Scanner
	size, number int
	ahead        []Line
	err          error
	// Assumed is the encoding taken for a file that is not Unicode, where the user named none.
	Assumed string
	// Doubtful is the first line that rests on that, or has bytes that make no character.
	Doubtful int
}

// Open starts reading r in the encoding named, if any. A byte order mark outranks the name.
func Open(r io.Reader, encoding string) *Lines {
	l := &Lines{}
	text, err := l.decode(r, encoding)
	l.source, l.scanner, l.err = bufio.NewReader(text), bufio.NewScanner(l), err
	l.scanner.Buffer(nil, maxLine)
	l.scanner.Split(scanLines)
	return l
}

// scanLines is bufio.ScanLines, but a CR alone ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	if end := bytes.IndexByte(first, '\r'); end >= 0 && end < len(first)-1 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// Start gives the first 4 KiB of the text. It is for use before any line is read.
func (l *Lines) Start() string {
	if l.err != nil {
		return ""
	}
	start, err := l.source.Peek(l.source.Size())
	l.failed(err)
	return string(start)
}

func (l *Lines) failed(err error) {
	if err != nil && !errors.Is(err, io.EOF) {
		l.err = Unread(err)
	}
}

// Unread wraps an error from a file's source.
func Unread(err error) error { return fmt.Errorf("The file could not be read: %w", err) }

// Read gives the text uncut, in place of its lines, for a format such as JSON.
func (l *Lines) Read(p []byte) (int, error) {
	if l.err != nil {
		return 0, l.err
	}
	n, err := l.source.Read(p)
	l.failed(err)
	if l.size += n; l.size > MaxBytes {
		l.err = errors.New("The file is past the limit of 128 MiB. " +
			"Split it, or leave out what is not needed: sacct -X prints no steps.")
	}
	return n, err
}

// Err is why the text stopped, if that was not the end of the file. It outranks whatever a reader
// made of the part before.
func (l *Lines) Err() error { return l.err }

// Head returns the first lines, enough to tell what the file is, and leaves them for Next.
func (l *Lines) Head() []Line {
	for len(l.ahead) < headLines && l.size < 2*maxLine {
		line, ok := l.scan()
		if !ok {
			break
		}
		l.ahead = append(l.ahead, line)
	}
	return l.ahead
}

// Next returns the next line, or false at the end of the file or an error.
func (l *Lines) Next() (Line, bool) {
	if len(l.ahead) == 0 {
		return l.scan()
	}
	line := l.ahead[0]
	l.ahead = l.ahead[1:]
	return line, true
}

// All yields the lines that are left.
func (l *Lines) All() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for line, ok := l.Next(); ok && yield(line); {
			line, ok = l.Next()
		}
	}
}

// Continue adds to line the lines that a final backslash continues it onto.
func (l *Lines) Continue(line Line) Line {
	var whole strings.Builder
	for part, ok := line, true; ok; part, ok = l.Next() {
		text, continued := strings.CutSuffix(part.Text, `\`)
		if whole.WriteString(text); whole.Len() > maxLine {
			l.err, l.ahead = tooLong(line.Number), nil
		}
		if !continued {
			break
		}
	}
	return Line{line.Number, whole.String()}
}

func tooLong(line int) error {
	return Refuse(line,
		"It is longer than the limit of 2 MiB for one line. Check that this is the right file.")
}

func (l *Lines) scan() (Line, bool) {
	for l.err == nil && l.scanner.Scan() {
		l.number++
		text := l.clean(l.scanner.Text())
		if strings.TrimSpace(text) != "" && !strings.HasPrefix(text, "```") {
			return Line{l.number, text}, true
		}
	}
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		l.err = tooLong(l.number + 1)
	}
	return Line{}, false
}
