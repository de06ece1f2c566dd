package scenedoc

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// reader turns one text into a document and gathers its mistakes.
type reader struct {
	faults
	format  format
	root    jsontree.Value
	prefabs prefabs
	// nodesRead bounds what is allocated before the tree can be counted.
	nodesRead  int
	paths      []uint32
	fillBlocks nameTable
}

func (r *reader) fail(at jsontree.Value, format string, arguments ...any) {
	r.addAt(at.Offset(), format, arguments...)
}

// failIn reports a mistake at the deepest of the nested keys that the object has.
func (r *reader) failIn(p place, keys string, format string, arguments ...any) {
	at := r.root.At(p.id)
	for name := range strings.SplitSeq(keys, ".") {
		if inner, found := at.Find(name); found {
			at = inner
		}
	}
	r.fail(at, format, arguments...)
}

// decode reads from into a value that holds its default, or its prefab's value.
// k is nil for an object that is under no key.
func (r *reader) decode(from jsontree.Value, k *key, into reflect.Value) {
	if from.Kind() == jsontree.Damaged {
		r.faultCount++
		if into.Kind() == reflect.Struct {
			p := sourceOf(into)
			p.id, p.flawed = from.ID(), true
		}
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		r.decodePointer(from, k, into)
	case reflect.Struct:
		switch {
		case k == nil:
			r.decodeObject(from, r.format[into.Type()], into)
		case k.object != nil:
			r.decodeObject(from, k.object, into)
		default:
			r.decodeColor(from, into)
		}
	case reflect.Slice:
		if k.table {
			r.decodeTable(from, k, into)
		} else {
			r.decodeList(from, k, into)
		}
	case reflect.Array:
		r.decodeVector(from, k, into)
	case reflect.String:
		r.decodeString(from, k, into)
	case reflect.Bool:
		if r.expect(from, jsontree.Bool, "true or false") {
			into.SetBool(from.Bool())
		}
	default:
		r.decodeNumber(from, k, into)
	}
}

// decodePointer never writes through the old pointer, which a prefab may share.
func (r *reader) decodePointer(from jsontree.Value, k *key, into reflect.Value) {
	fresh := reflect.New(into.Type().Elem())
	if into.IsNil() {
		k.reset(fresh.Elem())
	} else {
		fresh.Elem().Set(into.Elem())
	}
	r.decode(from, k, fresh.Elem())
	into.Set(fresh)
}

// reset gives a new value of the key, or a new item, its defaults.
func (k *key) reset(value reflect.Value) {
	if k.object != nil && value.Kind() == reflect.Struct {
		value.Set(k.object.defaults)
	}
}

func (r *reader) decodeObject(from jsontree.Value, o *object, into reflect.Value) {
	if into.Type() == nodeType {
		r.inherit(from, into.Addr().Interface().(*Node))
	}
	p, before := sourceOf(into), r.faultCount
	p.id = from.ID()
	switch {
	case o.short != nil && from.Kind() == jsontree.String:
		r.decode(from, o.short, into.FieldByIndex(o.short.index))
		p.given |= o.short.bit
	case o.listed != nil && from.Kind() == jsontree.Array:
		r.decode(from, o.listed, into.FieldByIndex(o.listed.index))
		p.given |= o.listed.bit
	case o.listed != nil && from.Kind() != jsontree.Object:
		r.expect(from, jsontree.Object, "a list of 3 numbers, or a name in double quotes")
	case from.Kind() != jsontree.Object:
		r.expect(from, jsontree.Object, o.sample(from))
	default:
		own := r.decodeMembers(from, o, into, p)
		r.checkKeys(from, o, into, p, own)
	}
	p.flawed = p.flawed || r.faultCount > before
}

// decodeMembers returns a bit for each key that the object itself gives.
func (r *reader) decodeMembers(from jsontree.Value, o *object, into reflect.Value, p *place) (own uint64) {
	var seen uint64
	for label, value := range from.Members() {
		name, _ := label.Bytes()
		switch k := o.find(name); {
		case k == nil:
			p.given |= r.decodeUnknown(label, value, o, into, seen)
		case seen&k.bit != 0:
			r.fail(label, "the key %q is given twice; keep one", k.name)
		case value.Kind() == jsontree.Null:
			into.FieldByIndex(k.index).Set(o.defaults.FieldByIndex(k.index))
			seen, p.given = seen|k.bit, p.given&^k.bit
		default:
			r.decode(value, k, into.FieldByIndex(k.index))
			seen, own, p.given = seen|k.bit, own|k.bit, p.given|k.bit
		}
	}
	return own
}

// decodeUnknown reports an unknown key. If it is plainly a slip for another, its
// value is read as that one's, so that the slip is the only mistake reported.
func (r *reader) decodeUnknown(label, value jsontree.Value, o *object, into reflect.Value, seen uint64) (bit uint64) {
	name, _ := label.Text()
	best, isSlip := r.nearest(name, slices.Values(o.names()))
	switch home := r.homeOf(name, o); {
	case best == "":
		r.fail(label, "unknown key %.60q", name)
	case !isSlip && home != "":
		r.fail(label, "unknown key %.60q; it belongs %s", name, home)
	case !isSlip:
		r.fail(label, "unknown key %.60q; the nearest is %q, of %s", name, best, strings.Join(o.names(), ", "))
	default:
		r.fail(label, "unknown key %.60q; did you mean %q?", name, best)
		if k := o.byName[best]; seen&k.bit == 0 && !r.muted {
			r.muted = true
			r.decode(value, k, into.FieldByIndex(k.index))
			r.muted = false
			return k.bit
		}
	}
	return 0
}

// homeOf says where a key that o lacks would be right, one level down or up, or returns "".
func (r *reader) homeOf(name string, o *object) string {
	var inside []string
	for _, k := range o.keys {
		if part := r.format.objectOf(k); part != nil && part.find([]byte(name)) != nil {
			inside = append(inside, k.name)
		}
	}
	if inside != nil {
		return "inside " + listed(inside)
	}
	if node := r.format[nodeType]; node != nil && node.find([]byte(name)) != nil {
		for _, k := range node.keys {
			if r.format.objectOf(k) == o {
				return fmt.Sprintf("to the node, beside %q", k.name)
			}
		}
	}
	return ""
}

// checkKeys reports keys that are missing, or that belong to another type.
func (r *reader) checkKeys(from jsontree.Value, o *object, into reflect.Value, p *place, own uint64) {
	for _, k := range o.checked {
		switch {
		case k.need && p.given&k.bit == 0:
			r.fail(from, "the key %q is missing: %s", k.name, wanted(k))
		case p.given&k.bit == 0 || o.applies(k, into):
		case own&k.bit == 0: // from a prefab of another type
			into.FieldByIndex(k.index).Set(o.defaults.FieldByIndex(k.index))
			p.given &^= k.bit
		case r.typeIsSound(from, o):
			r.failIn(*p, k.name, "%q does not go with the type %q; it needs the type %s",
				k.name, into.FieldByIndex(o.kind.index).String(), listed(k.only))
		}
	}
}

func (r *reader) typeIsSound(from jsontree.Value, o *object) bool {
	value, found := from.Find(o.kind.name)
	if !found {
		return true
	}
	word, _ := value.Text()
	return slices.Contains(o.kind.words, strings.ToLower(word))
}

// wanted says what would do for a key.
func wanted(k *key) string {
	if k.words != nil {
		return "give " + listed(k.words)
	}
	return strings.ToLower(k.doc[:1]) + strings.TrimSuffix(k.doc[1:], ".")
}

// allot makes room for a list's or a table's items, unless they are too many.
func (r *reader) allot(from jsontree.Value, k *key, into reflect.Value) bool {
	count := from.Len()
	if count > k.most {
		r.fail(from, "%d items are past the limit of %d", count, k.most)
		return false
	}
	if into.Type().Elem() == nodeType {
		if r.nodesRead += count; r.nodesRead > MaxNodes {
			r.fail(r.root, tooManyNodes, MaxNodes)
			return false
		}
	}
	into.Set(reflect.MakeSlice(into.Type(), count, count))
	return true
}

func (r *reader) decodeList(from jsontree.Value, k *key, into reflect.Value) {
	if !r.expect(from, jsontree.Array, "a list in [ ]") || !r.allot(from, k, into) {
		return
	}
	if k.typ.Elem() == packedFillType {
		r.decodeFills(from, k, into.Interface().([]packedFill))
		return
	}
	i := 0
	for item := range from.Items() {
		k.reset(into.Index(i))
		if !r.full() {
			r.decode(item, k, into.Index(i))
		}
		i++
	}
}

func (r *reader) decodeTable(from jsontree.Value, k *key, into reflect.Value) {
	if !r.expect(from, jsontree.Object, `an object of names, as in {"name": {…}}`) || !r.allot(from, k, into) {
		return
	}
	seen, i := map[string]bool{}, 0
	for label, value := range from.Members() {
		name, _ := label.Text()
		if seen[name] {
			r.fail(label, "the name %.60q is given twice; keep one", name)
			continue
		}
		r.checkName(label, name)
		seen[name] = true
		item := into.Index(i)
		i++
		if prefab, ok := item.Addr().Interface().(*Prefab); ok {
			prefab.Node, _ = r.prefab(label, name)
		} else if k.reset(item); value.Kind() != jsontree.Null {
			r.decode(value, k, item)
		}
		item.FieldByName("Name").SetString(name)
	}
	into.SetLen(i)
}
