package controllers_test

import (
	"testing"

	"github.com/g3n/engine/math32"
)

func TestFaceTurnsTheCharacterAndItsNodeAtOnce(t *testing.T) {
	for _, turnSpeed := range []float64{720, 0} {
		both(t, func(r *rig) {
			r.floor()
			h := r.hero(vec{}, func(s *settings) { s.TurnSpeed = turnSpeed })
			r.run(2) // long enough to sleep
			for _, c := range []struct{ direction, want math32.Vector3 }{
				{math32.Vector3{Z: -5}, math32.Vector3{Z: -1}}, // about turn
				{math32.Vector3{X: 3, Y: 9, Z: 4}, math32.Vector3{X: 0.6, Z: 0.8}},
				{math32.Vector3{Y: 1}, math32.Vector3{X: 0.6, Z: 0.8}},
				{math32.Vector3{}, math32.Vector3{X: 0.6, Z: 0.8}},
			} {
				faces := func() {
					facing, rotation := h.Facing(), h.Parent().GetNode().Quaternion()
					r.near("Facing's error", float64(facing.DistanceTo(&c.want)), 0, 1e-5)
					r.near("the node's error", float64(math32.NewVector3(0, 0, 1).ApplyQuaternion(&rotation).DistanceTo(&c.want)), 0, 1e-5)
					r.near("the node's up", float64(math32.NewVector3(0, 1, 0).ApplyQuaternion(&rotation).Y), 1, 1e-5)
				}
				r.ok(h.Face(c.direction))
				faces()
				r.run(0.1, faces)
			}
			if h.Face(math32.Vector3{X: math32.NaN()}) == nil {
				t.Error("it faces NaN")
			}
		})
	}
}
