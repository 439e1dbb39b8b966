package task

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/goccy/go-json/jsontext"
)

// go-json's Marshal and Unmarshal would add a third to the page's wasm, and its Encoder a little
// more, so messages are appended and then read token by token.

// Encode writes a message as JSON, without its empty fields.
// It panics on what is not plain data, such as an unexported field. A type that has one
// travels by its MarshalText and UnmarshalText. An interface must hold one of the variants.
func Encode[M Request | Answer](message M) []byte {
	return write(nil, reflect.ValueOf(&message).Elem())
}

// Decode reads what Encode wrote.
func Decode[M Request | Answer](text []byte) (M, error) {
	var message M
	if err := read(jsontext.NewDecoder(bytes.NewBuffer(text)),
		reflect.ValueOf(&message).Elem()); err != nil {
		return *new(M), err
	}
	return message, nil
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// asText gives a struct that is written as text, such as an exact number.
func asText(v reflect.Value) (textual, bool) {
	if v.Kind() != reflect.Struct {
		return nil, false
	}
	return reflect.TypeAssert[textual](v.Addr())
}

// quote turns bytes that are not UTF-8 into U+FFFD, which is all that its error could report.
func quote(to []byte, text string) []byte {
	to, _ = jsontext.AppendQuote(to, text)
	return to
}

// closed ends an object or array, each of whose items has a comma after it.
func closed(to []byte, bracket byte) []byte {
	return append(bytes.TrimSuffix(to, []byte(",")), bracket)
}

func write(to []byte, v reflect.Value) []byte {
	item := func(v reflect.Value) { to = append(write(to, v), ',') }
	member := func(name string, v reflect.Value) {
		to = append(quote(to, name), ':')
		item(v)
	}
	if t, is := asText(v); is {
		text, err := t.MarshalText()
		if err != nil {
			panic(err)
		}
		return quote(to, string(text))
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return quote(to, v.String())
	case kind == reflect.Bool:
		return strconv.AppendBool(to, v.Bool())
	case v.CanInt():
		return strconv.AppendInt(to, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(to, v.Uint(), 10)
	case v.CanFloat():
		return quote(to, strconv.FormatFloat(v.Float(), 'g', -1, 64)) // JSON has no NaN.
	case (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return append(to, "null"...)
	case kind == reflect.Interface && slices.Contains(variants, v.Elem().Type()):
		to = append(to, '{')
		member(v.Elem().Type().String(), addressable(v.Elem()))
		return closed(to, '}')
	case kind == reflect.Pointer:
		return write(to, v.Elem())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return quote(to, base64.StdEncoding.EncodeToString(v.Bytes()))
	case kind == reflect.Slice || kind == reflect.Array:
		to = append(to, '[')
		for i := range v.Len() {
			item(v.Index(i))
		}
		return closed(to, ']')
	case kind == reflect.Map:
		// Keys and values take turns in an array, so that a key may be of any type.
		to = append(to, '[')
		for entry := v.MapRange(); entry.Next(); {
			item(addressable(entry.Key()))
			item(addressable(entry.Value()))
		}
		return closed(to, ']')
	case kind == reflect.Struct:
		to = append(to, '{')
		for i := range v.NumField() {
			if v.Field(i).IsZero() {
				continue
			}
			if !v.Field(i).CanSet() {
				panic(fmt.Sprintf("%s has an unexported field", v.Type()))
			}
			member(v.Type().Field(i).Name, v.Field(i))
		}
		return closed(to, '}')
	}
	panic(fmt.Sprintf("%s is not plain data", v.Type()))
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

var errShape = errors.New("The message is not of this release.")

func read(d *jsontext.Decoder, v reflect.Value) error {
	if v.Kind() == reflect.Pointer && d.PeekKind() != jsontext.KindNull {
		v.Set(reflect.New(v.Type().Elem()))
		return read(d, v.Elem())
	}
	token, err := d.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case jsontext.KindNull:
		return nil
	case jsontext.KindBeginObject, jsontext.KindBeginArray:
		for i := 0; d.PeekKind() != jsontext.KindEndObject && d.PeekKind() != jsontext.KindEndArray; i++ {
			if err := readItem(d, v, i); err != nil {
				return err
			}
		}
		_, err = d.ReadToken()
		return err
	}
	return set(v, token.String())
}

// readItem reads the next field, element or entry of v.
func readItem(d *jsontext.Decoder, v reflect.Value, i int) error {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		name, err := d.ReadToken()
		if err != nil {
			return err
		}
		if field := v.FieldByName(name.String()); field.CanSet() {
			return read(d, field)
		}
	case kind == reflect.Interface:
		name, err := d.ReadToken()
		if err != nil {
			return err
		}
		for _, variant := range variants {
			if variant.String() == name.String() && variant.AssignableTo(v.Type()) {
				value := reflect.New(variant).Elem()
				err := read(d, value)
				v.Set(value)
				return err
			}
		}
	case kind == reflect.Slice:
		v.Grow(1)
		v.SetLen(i + 1)
		return read(d, v.Index(i))
	case kind == reflect.Array && i < v.Len():
		return read(d, v.Index(i))
	case kind == reflect.Map:
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		err := errors.Join(read(d, key), read(d, value))
		v.SetMapIndex(key, value)
		return err
	}
	return errShape
}

func set(v reflect.Value, text string) error {
	if t, is := asText(v); is {
		return t.UnmarshalText([]byte(text))
	}
	switch {
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		v.SetBool(text == "true")
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, 64)
		v.SetInt(n)
		return err
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, 64)
		v.SetUint(n)
		return err
	case v.CanFloat():
		n, err := strconv.ParseFloat(text, 64)
		v.SetFloat(n)
		return err
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		content, err := base64.StdEncoding.DecodeString(text)
		v.SetBytes(content)
		return err
	default:
		return errShape
	}
	return nil
}
