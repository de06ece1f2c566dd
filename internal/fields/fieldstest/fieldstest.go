// Package fieldstest checks that a list of fields leaves none out.
package fieldstest

import (
	"reflect"
	"slices"
	"testing"

	"github.com/surefoot-go/surefoot/internal/fields"
)

// Covers changes each number and flag of a state in turn, and fails unless that changes
// the list's hash. except has the paths, such as "footing.Clearing", of those that need no saving.
func Covers(t *testing.T, state any, list func(*fields.Visitor), except ...string) {
	t.Helper()
	sum := func() uint64 {
		var v fields.Visitor
		list(&v)
		return v.Sum()
	}
	before := sum()
	eachLeaf(reflect.ValueOf(state).Elem(), "", except, func(path string, leaf reflect.Value) {
		old := reflect.New(leaf.Type()).Elem()
		if old.Set(leaf); !change(leaf) || sum() == before {
			t.Errorf("%s is not in the list of fields, so a saved game would lose it: see package fields", path)
		}
		leaf.Set(old)
	})
}

func eachLeaf(value reflect.Value, path string, except []string, visit func(string, reflect.Value)) {
	switch {
	case slices.Contains(except, path):
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			field, name := value.Type().Field(i), path
			if !field.Anonymous && path != "" {
				name += "."
			}
			if !field.Anonymous {
				name += field.Name
			}
			eachLeaf(value.Field(i), name, except, visit)
		}
	case value.Kind() == reflect.Array:
		for i := range value.Len() {
			eachLeaf(value.Index(i), path, except, visit)
		}
	default:
		visit(path, reflect.NewAt(value.Type(), value.Addr().UnsafePointer()).Elem()) // which may be set, though it is unexported
	}
}

func change(leaf reflect.Value) (can bool) {
	switch {
	case leaf.CanFloat():
		leaf.SetFloat(leaf.Float() + 0.5)
	case leaf.CanInt():
		leaf.SetInt(leaf.Int() + 1)
	case leaf.CanUint():
		leaf.SetUint(leaf.Uint() + 1)
	case leaf.Kind() == reflect.Bool:
		leaf.SetBool(!leaf.Bool())
	case leaf.Kind() == reflect.String:
		leaf.SetString(leaf.String() + "x")
	case leaf.Kind() == reflect.Slice:
		leaf.Set(reflect.Append(leaf, reflect.Zero(leaf.Type().Elem())))
	default:
		return false
	}
	return true
}
