package controllers_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// besideUnevenTiles runs a test at walls through z = 1 whose tiles stick out by up to 4 mm.
func besideUnevenTiles(t *testing.T, test func(r *rig)) {
	for _, asMesh := range []bool{false, true} {
		t.Run(fmt.Sprint("mesh ", asMesh), func(t *testing.T) {
			anyHeading(t, func(r *rig) {
				r.floor()
				dice, shape := rand.New(rand.NewPCG(1, 1)), plugin.Shape(plugin.Box{Size: vec{1, 0.7, 1}})
				if asMesh {
					shape = plugin.Mesh{Mesh: &mesh.Mesh{
						Vertices: []vec{{-.5, -.35, -.5}, {-.5, -.35, .5}, {-.5, .35, -.5}, {-.5, .35, .5}, {.5, -.35, -.5}, {.5, -.35, .5}, {.5, .35, -.5}, {.5, .35, .5}},
						Triangles: [][3]uint32{
							{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, {0, 4, 5}, {0, 5, 1},
							{2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3},
						},
					}}
				}
				for i := range 24 * 6 {
					r.body(plugin.Static, shape, vec{float64(i/6 - 2), 0.35 + 0.7*float64(i%6), 1.5 - 0.004*dice.Float64()}, mgl64.QuatIdent())
				}
				test(r)
			})
		})
	}
}

func TestSlidesAlongUnevenTiles(t *testing.T) {
	besideUnevenTiles(t, func(r *rig) {
		h := r.hero(vec{})
		h.walk(vec{1, 0, 1})
		r.run(1.5)
		last, slowest := h.at(), math.Inf(1)
		r.run(2.5, h.staysGrounded, func() { last, slowest = h.at(), min(slowest, (h.at()[0]-last[0])/r.dt) })
		r.within("the slowest speed", slowest, 0.8*5/math.Pow(2, 0.25), 5)
		r.near("height", h.at()[1], 0, 1e-3)
	})
}

func TestJumpsAlongUnevenTilesAndLandsOnNone(t *testing.T) {
	besideUnevenTiles(t, func(r *rig) {
		for x := 0.3; x < 20; x += 2.2 {
			h := r.hero(vec{x, 0, 0})
			h.walk(toWall)
			r.run(0.5)
			h.Jump()
			_, high := r.span(1.2, h)
			r.near("apex", high[1], 1.2, 0.1)
			r.near("height after it", h.at()[1], 0, 1e-3)
		}
	})
}

func TestABoxClearsNoLipThatIsWideOrOneOfTwo(t *testing.T) {
	for name, posts := range map[string][]float64{"wide": {0.28}, "two": {0.296, -1.296}} {
		r := newRig(t, "box")
		r.floor()
		for _, z := range posts {
			r.block(vec{2, 0, z}, vec{3, 3, z + 1})
		}
		h := r.hero(vec{})
		h.walk(east)
		r.run(2)
		r.near(name+": distance from where it first touches", h.at().Sub(vec{1.7, 0, 0}).Len(), 0, 1e-6)
	}
}
