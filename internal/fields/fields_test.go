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
	// The flags are on, the vector and its Y as a float32, and then both of the list's second. 2 is 0x4000…, and 300 a varint.
	want := []byte{0b0100101, 0, 0, 0, 0x40, 0b11000, 0xac, 0x02, 2}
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
	infinite := []byte{0b0100101, 0, 0, 0x80, 0x7f, 0, 0, 0}
	damaged := [][]byte{written(sample{count: 1001}), infinite, written(sample{list: make([]float64, 5)})}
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

func TestNumbersKeepTheirBits(t *testing.T) {
	for number, size := range map[float64]int{math.Copysign(0, -1): 5, 1: 1, -1: 5, 0.1: 9, 1e300: 9, 5e-324: 9} {
		w, got := Writer(nil), 7.0
		w.Float(&number)
		r := Reader(w.Bytes())
		if r.Float(&got); r.End() != nil || math.Float64bits(got) != math.Float64bits(number) || len(w.Bytes()) != size {
			t.Errorf("%v came back as %v from %d bytes, want %d; the error is %v", number, got, len(w.Bytes()), size, r.Err())
		}
	}
}

func TestALaterVersionIsRefusedAndItsFieldsAreSkipped(t *testing.T) {
	later, present := Reader([]byte{Version + 1}), Reader([]byte{Version})
	if err := later.Header(); err == nil || errors.Is(err, ErrDamaged) {
		t.Errorf("a later version gives the error %v", err)
	}
	if err := present.Header(); err != nil || !present.Since(Version) || present.Since(Version+1) {
		t.Errorf("the present version gives the error %v, or has the wrong fields", err)
	}
}

func TestABlankSetsZeros(t *testing.T) {
	s, v := sample{on: true, at: geom.Splat(7), count: 3, list: []float64{1}}, Blank()
	if s.visit(&v); v.End() != nil || s.on || !s.at.IsZero() || s.count != 0 || len(s.list) != 0 {
		t.Errorf("got %+v with error %v", s, v.Err())
	}
}

func TestANumberOutOfRangeIsWrittenAsTheNearest(t *testing.T) {
	w, got := Writer(nil), [3]float64{}
	w.Between(-2, 2, new(-9.0), new(math.NaN()), new(math.Inf(1)))
	r := Reader(w.Bytes())
	if r.Between(-2, 2, &got[0], &got[1], &got[2]); r.End() != nil || got != [3]float64{-2, 0, 2} {
		t.Errorf("read %v with error %v", got, r.Err())
	}
}
