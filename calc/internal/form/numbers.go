package form

import (
	"errors"
	"fmt"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// A Value is a number that was read. It is zero where the field is in error, or
// empty with no default. Given says that the user typed something.
type Value struct {
	exact.Num
	Given bool
	// Quantity has the field's words and arithmetic.
	Quantity typed.Quantity
}

// A Reader is one of package typed's.
type Reader func(text string, names typed.Names) (typed.Quantity, error)

// Count reads a whole number of the spec's unit.
func (f *Form) Count(s Spec) Value { return f.plain(s, typed.ReadCount) }

// Decimal reads a measurement, where 14.975 is a decimal.
func (f *Form) Decimal(s Spec) Value { return f.plain(s, typed.ReadDecimal) }

// Amount reads a budget or another large number, where 1,000 is a thousand.
func (f *Form) Amount(s Spec) Value { return f.inUnit(s, typed.ReadAmount) }

// Size reads memory or stored data, into the spec's unit.
func (f *Form) Size(s Spec) Value { return f.inUnit(s, typed.ReadSize) }

// Percent reads a percentage.
func (f *Form) Percent(s Spec) Value { return f.number(s, typed.ReadPercent) }

// Hours reads a length of time.
func (f *Form) Hours(s Spec) Value {
	value := f.Quantity(s, typed.ReadTime)
	if value.Given {
		f.Say(s.Key, typed.Duration(value.Num))
	}
	return value
}

// Number reads a field with a reader of the caller's own.
func (f *Form) Number(s Spec, parse func(string) (exact.Num, error)) Value {
	return f.number(s, func(text string, _ typed.Names) (typed.Quantity, error) {
		n, err := parse(text)
		return typed.Quantity{Value: n}, err
	})
}

type unitReader func(string, unit.Unit, typed.Names) (typed.Quantity, error)

// plain reads a field whose label says what it counts, so that a plain number needs no reading.
func (f *Form) plain(s Spec, read unitReader) Value {
	value := f.inUnit(s, read)
	f.dropPlainReading(s.Key, value.Num)
	return value
}

func (f *Form) inUnit(s Spec, read unitReader) Value {
	return f.number(s, func(text string, names typed.Names) (typed.Quantity, error) {
		q, err := read(typed.WithoutPer(text, s.Per), s.Unit, names)
		if err == nil && s.Per.IsHardware() && q.Mentions(s.Per) {
			err = typed.Refusal{Code: result.TwoReadings, Message: fmt.Sprintf(
				"This is the number for one %s. Leave the %s out.", s.Per.Singular, s.Per)}
		}
		return q, err
	})
}

func (f *Form) number(s Spec, read Reader) Value {
	value := f.Quantity(s, read)
	if value.Given {
		f.Say(s.Key, s.Unit.After(value.Short()))
	}
	if s.Unit == unit.None || s.Unit == unit.Percent {
		f.dropPlainReading(s.Key, value.Num)
	}
	return value
}

// Quantity reads a field, and leaves it to the caller to say how it was read.
func (f *Form) Quantity(s Spec, read Reader) Value {
	text, given := f.add(s, result.Number), f.Has(s.Key)
	if text == "" {
		return Value{}
	}
	q, err := read(text, f.Names)
	switch {
	case err != nil:
		f.Refuse(s.Key, err)
		return Value{Given: given}
	case s.Positive && q.Value.IsZero():
		f.Fail(s.Key, result.OutOfRange, fmt.Sprintf("%s must be more than 0.", s.Label))
	case q.Formula != "":
		f.fields[len(f.fields)-1].Formula = &result.Formula{Text: q.Formula, Value: q.Value}
	}
	return Value{Num: q.Value, Given: given, Quantity: q}
}

// Refuse records a reader's error, under its code, and asks which reading was meant if it has some.
func (f *Form) Refuse(key string, err error) {
	refusal, _ := errors.AsType[typed.Refusal](err)
	f.Ask(key, "Which is meant?", refusal.Answers)
	f.Fail(key, typed.CodeOf(err), err.Error())
}

// Ask offers the readings of a field that has no error yet. Unless one is chosen, Fail it too.
func (f *Form) Ask(key, prompt string, answers []result.Answer) {
	if field := f.field(key); field != nil && field.Error == "" && len(answers) > 0 {
		field.Question = &result.Question{Prompt: prompt, Answers: answers}
	}
}
