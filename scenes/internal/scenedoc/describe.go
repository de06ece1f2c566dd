package scenedoc

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// place ties an object to the text that it was read from.
type place struct {
	id     uint32 // of its JSON value
	flawed bool   // it has a mistake, so checks that span its keys would only echo that
	given  uint64 // a bit for each key that the text, or a prefab, has set
}

func (p *place) origin() *place { return p }

type placed interface{ origin() *place }

// object describes a struct type as the format sees it.
type object struct {
	name     string
	keys     []*key
	byName   map[string]*key
	short    *key   // the key that a bare string sets, or nil
	listed   *key   // the same for a bare list
	kind     *key   // "type", where other keys depend on it
	checked  []*key // those that must be given, or that go with some types only
	defaults reflect.Value
}

// key describes one field.
type key struct {
	name, doc, def string
	bit            uint64
	index          []int
	typ            reflect.Type
	low, high      float64
	aboveLow       bool
	words, only    []string
	need           bool
	most           int
	object         *object // what its value, or each of its items, is; nil for plain values
	table          bool
}

// format describes every struct type under Document.
type format map[reflect.Type]*object

var theFormat = sync.OnceValue(func() format {
	f := format{}
	f.add(reflect.TypeFor[Document]())
	return f
})

var (
	colorType      = reflect.TypeFor[Color]()
	pathType       = reflect.TypeFor[Path]()
	nodeType       = reflect.TypeFor[Node]()
	prefabType     = reflect.TypeFor[Prefab]()
	packedFillType = reflect.TypeFor[packedFill]()
)

// writtenAs returns the type whose tags describe t.
func writtenAs(t reflect.Type) reflect.Type {
	switch t {
	case prefabType:
		return nodeType
	case packedFillType:
		return reflect.TypeFor[Fill]()
	}
	return t
}

// defaultOf returns an object that has none of its keys given.
func defaultOf[T any]() T {
	return theFormat()[reflect.TypeFor[T]()].defaults.Interface().(T)
}

// isTable reports whether a type is written as an object of named values.
func isTable(t reflect.Type) bool {
	if t.Kind() != reflect.Slice || t.Elem().Kind() != reflect.Struct {
		return false
	}
	name, found := t.Elem().FieldByName("Name")
	return found && name.Tag.Get("key") == ""
}

// add describes the struct type under t, if there is one.
func (f format) add(t reflect.Type) *object {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
		t = t.Elem()
	}
	if t = writtenAs(t); t.Kind() != reflect.Struct || t == colorType || f[t] != nil {
		return f[t]
	}
	o := &object{name: strings.ToLower(t.Name()[:1]) + t.Name()[1:], byName: map[string]*key{}, defaults: reflect.New(t).Elem()}
	f[t] = o
	for _, field := range reflect.VisibleFields(t) {
		if field.Tag.Get("key") == "" {
			continue
		}
		k := describeKey(field, len(o.keys))
		o.keys, o.byName[k.name] = append(o.keys, k), k
		switch field.Tag.Get("short") {
		case "yes":
			o.short = k
		case "list":
			o.listed = k
		}
		if k.only != nil {
			o.kind = o.byName["type"]
		}
		if k.need || k.only != nil {
			o.checked = append(o.checked, k)
		}
		k.object = f.add(field.Type)
		f.setDefault(k, o.defaults.FieldByIndex(k.index))
	}
	return o
}

// describeKey panics on a malformed tag, which any test of this package shows.
func describeKey(field reflect.StructField, number int) *key {
	tag := field.Tag
	k := &key{
		name: tag.Get("key"), doc: tag.Get("doc"), def: tag.Get("def"), need: tag.Get("need") != "",
		bit: 1 << number, index: field.Index, typ: field.Type, low: -math.MaxFloat32, high: math.MaxFloat32, most: 1000,
		table: isTable(field.Type),
	}
	split := func(name string) []string {
		return strings.FieldsFunc(tag.Get(name), func(r rune) bool { return r == '|' })
	}
	if words := split("words"); len(words) > 0 {
		k.words = words
	}
	if only := split("only"); len(only) > 0 {
		k.only = only
	}
	var err error
	if most := tag.Get("most"); most != "" {
		k.most, err = strconv.Atoi(most)
	}
	if bounds := tag.Get("range"); bounds != "" && err == nil {
		bounds, k.aboveLow = strings.CutPrefix(bounds, "(")
		_, err = fmt.Sscanf(bounds, "%g,%g", &k.low, &k.high)
	}
	if err != nil || k.bit == 0 {
		panic(fmt.Sprintf("scenedoc: the tags of %s are malformed: %v", field.Name, err))
	}
	return k
}

func (f format) setDefault(k *key, field reflect.Value) {
	if nested := f[k.typ]; nested != nil {
		field.Set(nested.defaults)
	}
	if k.def == "" {
		return
	}
	root, _, ok := jsontree.Parse([]byte(k.def))
	r := &reader{format: f, root: root}
	if ok {
		r.decode(root, k, field)
	}
	if !ok || r.faultCount > 0 {
		panic(fmt.Sprintf("scenedoc: the default of %s is malformed", k.name))
	}
}

// objectOf returns the object that is a key's value, or nil for a list or a plain value.
func (f format) objectOf(k *key) *object {
	if k.typ.Kind() == reflect.Pointer {
		return f[k.typ.Elem()]
	}
	return f[k.typ]
}

// sample says what would do in place of a value that is not an object.
func (o *object) sample(found jsontree.Value) string {
	if k := o.byName["type"]; k != nil && found.Kind() == jsontree.String {
		if word, _ := found.Text(); slices.Contains(k.words, word) {
			return fmt.Sprintf(`an object, as in {"type": %q}`, word)
		}
	}
	return "an object in { }"
}

// find returns the key of that name in any letter case, or nil.
func (o *object) find(name []byte) *key {
	for _, k := range o.keys {
		if k.name == string(name) {
			return k
		}
	}
	for _, k := range o.keys {
		if bytes.EqualFold([]byte(k.name), name) {
			return k
		}
	}
	return nil
}

func (o *object) names() []string {
	names := make([]string, len(o.keys))
	for i, k := range o.keys {
		names[i] = k.name
	}
	return names
}

// applies reports whether k goes with the type that value has.
func (o *object) applies(k *key, value reflect.Value) bool {
	return k.only == nil || slices.Contains(k.only, value.FieldByIndex(o.kind.index).String())
}

// sourceOf returns an addressable struct's place, or a spare one if it has none.
func sourceOf(value reflect.Value) *place {
	if p, ok := value.Addr().Interface().(placed); ok {
		return p.origin()
	}
	return new(place)
}
