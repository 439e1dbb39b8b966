package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/preview"
)

// fileFlags are the answers that have a flag of their own name.
var fileFlags = []string{preview.Encoding, preview.Sheet, preview.Decimal, preview.Partition,
	preview.Totals, preview.Blanks, preview.Marks}

// answerFlags declares the flags that answer an import's questions.
func answerFlags(flags *flag.FlagSet) preview.Answers {
	a := preview.Answers{}
	for _, name := range fileFlags {
		flags.Func(name, "", func(text string) error { a[name] = text; return nil })
	}
	for name, prefix := range map[string]string{"column": preview.OfColumn, "pick": ""} {
		flags.Func(name, "", func(text string) error {
			at := strings.LastIndexByte(text, '=')
			if at <= 0 {
				return errors.New("write a pair, such as HEADING=KEY")
			}
			a[prefix+strings.TrimSpace(text[:at])] = text[at+1:]
			return nil
		})
	}
	for _, name := range []string{preview.Keep, preview.Skip, preview.Factor} {
		flags.Func(name, "", func(text string) error {
			line, err := strconv.Atoi(text)
			if err != nil || line < 1 {
				return errors.New("write the number of a row's line")
			}
			a[preview.RowKey(line)] = name
			return nil
		})
	}
	return a
}

// withAdvice adds to a refusal the flags that would settle it.
func withAdvice(err error, file preview.File) error {
	text := ""
	if first, found := errors.AsType[*preview.Question](err); found {
		text = advice(*first, file)
		unknown := func(c preview.Column) bool { return c.Key == "" }
		if text == "" && slices.ContainsFunc(file.Columns, unknown) {
			text = " Give a column its meaning with --column HEADING=KEY."
		}
	}
	if file.Encoding != "" && len(file.Questions) > 0 && file.Questions[0].Line == 0 &&
		!file.Questions[0].Blocks {
		text += " Name an encoding with --encoding."
	}
	return fmt.Errorf("%w%s", err, text)
}

// advice writes a question's options as flags.
func advice(question preview.Question, file preview.File) string {
	var all []string
	for _, option := range question.Options {
		var words []string
		for _, key := range slices.Sorted(maps.Keys(option.Answers)) {
			words = append(words, flagOf(key, option.Answers[key], file))
		}
		if _, value, _ := strings.Cut(words[0], " "); !strings.HasSuffix(" "+option.Label, " "+value) {
			words = append(words, "("+option.Label+")")
		}
		all = append(all, strings.Join(words, " "))
	}
	if len(all) == 0 {
		return ""
	}
	return fmt.Sprintf(" Answer with %s.", strings.Join(all, " or "))
}

func flagOf(key, answer string, file preview.File) string {
	if id, found := strings.CutPrefix(key, preview.OfColumn); found {
		return "--column " + shellWord(headingOf(id, file)+"="+answer)
	}
	if line, found := strings.CutPrefix(key, preview.OfRow); found {
		return "--" + answer + " " + line
	}
	if slices.Contains(fileFlags, key) {
		return "--" + key + " " + shellWord(answer)
	}
	return "--pick " + shellWord(key+"="+answer)
}

// headingOf names a column by its heading, unless that is empty, shared or not on one line.
func headingOf(id string, file preview.File) string {
	for _, c := range file.Columns {
		same := func(o preview.Column) bool { return o.Index != c.Index && o.Heading == c.Heading }
		if preview.ColumnID(c.Index) == id && c.Heading != "" && c.Heading == oneLine(c.Heading) &&
			!slices.ContainsFunc(file.Columns, same) {
			return c.Heading
		}
	}
	return id
}

func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789=:_-/") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
