package scenedoc

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// AppendNumber appends the shortest JSON number that reads back as x.
func AppendNumber(dst []byte, x float64) []byte {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// encode returns a value of the format on one line.
func encode(value any) string {
	return string(theFormat().appendValue(nil, reflect.ValueOf(value)))
}

func (f format) appendValue(dst []byte, value reflect.Value) []byte {
	switch {
	case value.Type() == colorType:
		c := value.Interface().(Color)
		return fmt.Appendf(dst, `"#%02x%02x%02x"`, c.R, c.G, c.B)
	case value.Kind() == reflect.Pointer && value.IsNil():
		return append(dst, "null"...)
	case value.Kind() == reflect.Pointer:
		return f.appendValue(dst, value.Elem())
	case value.Kind() == reflect.Struct:
		return f.appendObject(dst, value)
	case value.Kind() == reflect.String:
		return jsontree.AppendSource(dst, value.String())
	case value.Kind() == reflect.Bool:
		return strconv.AppendBool(dst, value.Bool())
	case value.CanFloat():
		return AppendNumber(dst, value.Float())
	case value.CanInt():
		return strconv.AppendInt(dst, value.Int(), 10)
	case value.CanUint():
		return strconv.AppendUint(dst, value.Uint(), 10)
	}
	dst = append(dst, '[')
	for i := range value.Len() {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = f.appendValue(dst, value.Index(i))
	}
	return append(dst, ']')
}

func (f format) appendObject(dst []byte, value reflect.Value) []byte {
	keys := f.keysToWrite(value)
	if o := f[value.Type()]; len(keys) == 1 && (keys[0] == o.short || keys[0] == o.listed) && value.Type() != reflect.TypeFor[Zone]() {
		return f.appendValue(dst, value.FieldByIndex(keys[0].index))
	}
	dst = append(dst, '{')
	for i, k := range keys {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(jsontree.AppendString(dst, k.name), ": "...)
		dst = f.appendValue(dst, value.FieldByIndex(k.index))
	}
	return append(dst, '}')
}

// keysToWrite returns the keys that an object needs and those that it gives. One
// that was made in Go gives what differs from the defaults, but for empty text.
func (f format) keysToWrite(value reflect.Value) (keys []*key) {
	o := f[value.Type()]
	var given uint64
	if p, ok := value.Interface().(interface{ givenKeys() uint64 }); ok {
		given = p.givenKeys()
	}
	for _, k := range o.keys {
		field := value.FieldByIndex(k.index)
		switch {
		case k.need || given&k.bit != 0:
		case given != 0 || field.Kind() == reflect.String && field.Len() == 0:
			continue
		case f[k.typ] != nil && len(f.keysToWrite(field)) == 0:
			continue
		case reflect.DeepEqual(field.Interface(), o.defaults.FieldByIndex(k.index).Interface()):
			continue
		}
		keys = append(keys, k)
	}
	return keys
}

func (p place) givenKeys() uint64 { return p.given }

// AsRead returns an entry that was made in Go as a file would give it back, or
// why a file could not hold it. Playing only such entries keeps a recording exact.
func (e Entry) AsRead() (Entry, error) {
	e.place = place{}
	text := []byte(encode(e))
	root, _, ok := jsontree.Parse(text)
	if !ok {
		return e, errors.New("the entry cannot be written as JSON")
	}
	r, read := &reader{format: theFormat(), root: root}, defaultOf[Entry]()
	if r.decode(root, nil, reflect.ValueOf(&read).Elem()); r.faultCount == 0 {
		return read, nil
	}
	if all := r.mistakes("", text, &root); len(all) > 0 {
		return e, fmt.Errorf("%s: %s", all[0].Where, all[0].Problem)
	}
	return e, errors.New("a number is not finite")
}
