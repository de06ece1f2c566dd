package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"
)

// heights is a grid of 1 m squares, cut as rig.sheet cuts them.
type heights [31][31]float64

func (h *heights) at(x, z float64) float64 {
	i, j := int(x), int(z)
	u, v := x-float64(i), z-float64(j)
	if u+v < 1 {
		return h[i][j] + u*(h[i+1][j]-h[i][j]) + v*(h[i][j+1]-h[i][j])
	}
	return h[i+1][j+1] + (1-u)*(h[i][j+1]-h[i+1][j+1]) + (1-v)*(h[i+1][j]-h[i+1][j+1])
}

// highestUnder looks along the rim of a square of 0.6 m, and at the vertex that it may cover.
func (h *heights) highestUnder(x, z float64) float64 {
	top := math.Inf(-1)
	for d := -0.3; d < 0.3005; d += 0.001 {
		top = max(top, h.at(x+d, z-0.3), h.at(x+d, z+0.3), h.at(x-0.3, z+d), h.at(x+0.3, z+d))
	}
	if i, j := math.Round(x), math.Round(z); math.Abs(i-x) < 0.3 && math.Abs(j-z) < 0.3 {
		top = max(top, h.at(i, j))
	}
	return top
}

func TestABoxRestsOnTheHighestGroundUnderIt(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 4))
	for _, roughness := range []float64{0, 0.02, 0.4} {
		r, ground := newRig(t, "box"), new(heights)
		r.sheet(len(ground), len(ground), func(i, j int) vec {
			ground[i][j] = math.Sin(float64(i)/4) + math.Cos(float64(j)/5) + roughness*dice.Float64()
			return vec{float64(i), ground[i][j], float64(j)}
		})
		h := r.hero(vec{15, 2, 15})
		r.run(1.5)
		for range 12 {
			goal := vec{8 + 14*dice.Float64(), h.at()[1], 8 + 14*dice.Float64()}
			h.walk(goal.Sub(h.at()).Normalize())
			r.run(1, h.staysGrounded, func() {
				at := h.at()
				r.near("height", at[1], ground.highestUnder(at[0], at[2]), 0.001)
			})
		}
	}
}
