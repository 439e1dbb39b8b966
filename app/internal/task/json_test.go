package task

import (
	"reflect"
	"slices"
	"testing"

	"github.com/corehours/corehours/calc/exact"
)

// fill gives a value to all that v holds, and fails on what Encode would refuse.
func fill(t *testing.T, v reflect.Value, depth int) {
	if n, is := reflect.TypeAssert[*exact.Num](v.Addr()); is {
		*n = exact.Frac(-7, 3)
		return
	}
	if _, is := asText(v); is || depth == 0 {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString("é\"\n\u2028")
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(-100)
	case v.CanUint():
		v.SetUint(200)
	case v.CanFloat():
		v.SetFloat(0.125)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), depth-1)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2)) // The second stays empty.
		fill(t, v.Index(0), depth-1)
	case kind == reflect.Interface:
		at := slices.IndexFunc(variants, func(variant reflect.Type) bool { return variant.AssignableTo(v.Type()) })
		if at < 0 {
			t.Fatalf("no variant is a %s", v.Type())
		}
		value := reflect.New(variants[at]).Elem()
		fill(t, value, depth-1)
		v.Set(value)
	case kind == reflect.Array:
		fill(t, v.Index(0), depth-1)
	case kind == reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(t, key, depth-1)
		fill(t, value, depth-1)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if !field.IsExported() {
				t.Fatalf("%s.%s is unexported, and would not arrive", v.Type(), field.Name)
			}
			fill(t, value, depth-1)
		}
	default:
		t.Fatalf("%s is not plain data", v.Type())
	}
}

func checkTravels[M Request | Answer](t *testing.T) {
	const depth = 14 // A document's blocks may hold blocks.
	var sent M
	fill(t, reflect.ValueOf(&sent).Elem(), depth)
	text := Encode(sent)
	if got, err := Decode[M](text); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("%v: sent\n%s\nand got\n%s", err, text, Encode(got))
	}
	if _, err := Decode[M](text[:len(text)/2]); err == nil {
		t.Error("half a message was read")
	}
}

func TestEveryFieldOfAMessageArrives(t *testing.T) {
	checkTravels[Request](t)
	checkTravels[Answer](t)
}
