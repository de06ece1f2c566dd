package fields

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

type sample struct {
	on, off bool
	at      geom.Vec
	count   uint16
	list    []float64
}

func (s *sample) visit(v *Visitor) {
	v.Bool(&s.on, &s.off)
	v.Vec(&s.at)
	Whole(v, &s.count, 1000)
	List(v, &s.list, 4, func(x *float64, v *Visitor) { v.Float(x) })
}

func written(s sample) []byte {
	w := Writer(nil)
	s.visit(&w)
	return w.Bytes()
}

func TestBytesComeBackAsTheyWere(t *testing.T) {
	before := sample{on: true, at: geom.Vec{Y: 2}, count: 300, list: []float64{0, 1}}
	// The flags are on, Y and the list's second; 2 is 0x4000…, 300 is a varint, 1 is 0x3ff0….
	want := []byte{0b1001001, 0, 0, 0, 0, 0, 0, 0, 0x40, 0xac, 0x02, 2, 0, 0, 0, 0, 0, 0, 0xf0, 0x3f}
	if got := written(before); !bytes.Equal(got, want) {
		t.Fatalf("the bytes are %x, want %x", got, want)
	}
	after, r := sample{off: true, at: geom.Splat(7)}, Reader(want)
	if after.visit(&r); r.Err() != nil || !reflect.DeepEqual(after, before) {
		t.Errorf("read %+v with error %v, want %+v", after, r.Err(), before)
	}
}

func TestDamageIsFound(t *testing.T) {
	good := written(sample{at: geom.Splat(1), list: []float64{3}})
	damaged := [][]byte{written(sample{count: 1001}), written(sample{at: geom.Vec{X: math.NaN()}}), written(sample{list: make([]float64, 5)})}
	for size := range good {
		damaged = append(damaged, good[:size])
	}
	for _, data := range damaged {
		r := Reader(data)
		if new(sample).visit(&r); !errors.Is(r.Err(), ErrDamaged) {
			t.Errorf("%x gives the error %v", data, r.Err())
		}
	}
}

func TestEachFieldChangesTheHash(t *testing.T) {
	seen := map[uint64]bool{}
	for _, s := range []sample{{}, {on: true}, {off: true}, {at: geom.Vec{Z: 1}}, {count: 1}, {list: []float64{0}}} {
		var v Visitor
		if s.visit(&v); seen[v.Sum()] {
			t.Errorf("%+v has the hash of another", s)
		}
		seen[v.Sum()] = true
	}
}
