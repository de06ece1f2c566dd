package space

import (
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

func TestFootprintsMeetWhereTheirBoxesDo(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	bounds := geom.Box{Min: geom.Vec{X: -3, Z: 10}, Max: geom.Vec{X: 1, Y: 4, Z: 14}}
	point := func() geom.Vec {
		return geom.Vec{X: -3 + 4*dice.Float64(), Y: 4 * dice.Float64(), Z: 10 + 4*dice.Float64()}
	}
	for trial := range 500 {
		var all footprints
		all.reset(&bounds)
		var boxes [mostNearby]geom.Box
		for i := range boxes {
			boxes[i] = geom.Around(point(), geom.Splat(dice.Float64())) // some reach past the bounds
			all.put(i, &boxes[i])
		}
		region := geom.BoxOf([]geom.Vec{point(), point()})
		region.Max.Y = bounds.Max.Y // only their tops are kept
		found, rounded := all.meeting(&region), region.Grown(2*4.0/127)
		for i := range boxes {
			if met := found>>i&1 == 1; met && !boxes[i].Touches(&rounded) || !met && boxes[i].Touches(&region) {
				t.Fatalf("trial %d: met is %v for %v and %v", trial, met, boxes[i], region)
			}
		}
	}
}
