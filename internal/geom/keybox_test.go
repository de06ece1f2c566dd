package geom

import (
	"math"
	"testing"
)

func TestKeyBoxesCoverTheirBoxAndLittleMore(t *testing.T) {
	d := newDice(5)
	for trial := range 5000 {
		size := math.Pow(10, float64(d.IntN(15)-6))
		a, b := BoxOf([]Vec{d.corner().Scale(size), d.corner().Scale(size)}), BoxOf([]Vec{d.corner().Scale(size), d.corner().Scale(size)})
		var k keyBox
		k.set(&a)
		kept, slack := Box{Vec{k.low(0), k.low(1), k.low(2)}, Vec{k.high(0), k.high(1), k.high(2)}}, a.Grown(1e-6*size)
		if !kept.Holds(&a) || !slack.Holds(&kept) {
			t.Fatalf("trial %d: %v is kept as %v", trial, a, kept)
		}
		// Boxes on the dice's grid often only meet, and that counts.
		if touches := queryOf(&b).touches(&k); touches && !slack.Touches(new(b.Grown(1e-6*size))) || !touches && a.Touches(&b) {
			t.Fatalf("trial %d: touches is %v for %v and %v", trial, touches, a, b)
		}
	}
}
