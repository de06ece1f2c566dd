package space

import (
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func TestFootprintsMeetWhereTheirBoxesDo(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	bounds := geom.Coarse{Low: [3]float32{-3, 0, 10}, High: [3]float32{1, 1, 14}}
	point := func() geom.Vec { return geom.Vec{X: -3 + 4*dice.Float64(), Z: 10 + 4*dice.Float64()} }
	for trial := range 500 {
		var all footprints
		var boxes [mostNearby]geom.Box
		for i := range boxes {
			boxes[i] = geom.Around(point(), geom.Splat(dice.Float64())) // some reach past the bounds
			all.put(i, footprintOf(&boxes[i], &bounds))
		}
		region := geom.BoxOf([]geom.Vec{point(), point()})
		found, rounded := all.meeting(footprintOf(&region, &bounds)), region.Grown(2*4.0/127)
		for i := range boxes {
			if met := found>>i&1 == 1; met && !boxes[i].Touches(&rounded) || !met && boxes[i].Touches(&region) {
				t.Fatalf("trial %d: met is %v for %v and %v", trial, met, boxes[i], region)
			}
		}
	}
}
