package store

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
)

var errShape = errors.New("The JSON is not of the expected shape.")

// A record is a JSON object of any stored format. Each format uses some of its members.
type record struct {
	Entry
	version    int
	kind, text string
	scenarios  []Entry
}

// encode writes a record of today's version.
func encode(members string) string {
	return `{"version":` + strconv.Itoa(version) + "," + members + "}"
}

// members are the entry's part of a record.
func (e Entry) members() string {
	members := `"name":` + quote(e.Name) + `,"saved":` + quote(e.Saved) + `,"link":` + quote(e.Link)
	if e.Origins != "" {
		members += `,"origins":` + quote(e.Origins)
	}
	return members
}

func quote(text string) string {
	// Bytes that are not UTF-8 become U+FFFD, and are all that the error could report.
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

// A reader goes on past a value of the wrong type, since the version may still be to come, and
// says whether a newer release wrote the record.
type reader struct {
	*jsontext.Decoder
	syntax, shape error
}

// decode reads a record, and skips members that it does not know. After an error it still gives
// what it read.
func decode(text string) (record, error) {
	in := reader{Decoder: jsontext.NewDecoder(strings.NewReader(text),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))}
	r := in.record()
	if _, rest := in.ReadToken(); in.syntax == nil && !errors.Is(rest, io.EOF) {
		in.syntax = &jsontext.SyntacticError{ByteOffset: in.InputOffset(), Err: errShape}
	}
	return r, errors.Join(in.syntax, in.shape)
}

// take reads the next token if it is of a kind. Otherwise it skips the value, which may be null.
func (in *reader) take(kind jsontext.Kind) (text string, taken bool) {
	next := in.PeekKind()
	if in.syntax != nil {
		return "", false
	}
	if next != kind {
		if in.syntax = in.SkipValue(); next != jsontext.KindNull {
			in.shape = errShape
		}
		return "", false
	}
	token, err := in.ReadToken()
	in.syntax = err
	return token.String(), err == nil
}

// each reads an object or an array, and calls item at each of its members or values.
func (in *reader) each(begin, end jsontext.Kind, item func()) {
	if _, open := in.take(begin); open {
		for in.syntax == nil && in.PeekKind() != end {
			item()
		}
		in.take(end)
	}
}

func (in *reader) record() (r record) {
	texts := map[string]*string{
		"kind": &r.kind, "text": &r.text,
		"name": &r.Name, "saved": &r.Saved, "link": &r.Link, "origins": &r.Origins,
	}
	in.each(jsontext.KindBeginObject, jsontext.KindEndObject, func() {
		switch name, named := in.take(jsontext.KindString); {
		case !named:
		case texts[name] != nil:
			*texts[name], _ = in.take(jsontext.KindString)
		case name == "version":
			number, _ := in.take(jsontext.KindNumber)
			r.version, _ = strconv.Atoi(number) // 0 is no version of ours
		case name == "scenarios":
			in.each(jsontext.KindBeginArray, jsontext.KindEndArray, func() {
				r.scenarios = append(r.scenarios, in.record().Entry)
			})
		default:
			in.syntax = in.SkipValue()
		}
	})
	return r
}
