package plugin

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// originStep is how far the origin may trail, in metres. Within that, a float32 resolves 0.06 mm.
const originStep = 1024

// Origin returns the point of the world at which the scene's origin lies. It is zero until [World.Recenter] moves it.
// A node is in the world at its place in the scene plus this. All other positions are in the world.
func (w *World) Origin() mgl64.Vec3 {
	if s := w.stage(); s != nil {
		return s.Origin.Array()
	}
	return mgl64.Vec3{}
}

// Recenter keeps the scene's origin within 1,024 m of a point along each axis, so that the float32 positions of
// the nodes and cameras there stay fine however far it is from the world's. Call it between ticks, each frame, with
// the player's place. When the origin moves, so do the nodes in the scene, but for directional lights and GUI panels.
func (w *World) Recenter(near mgl64.Vec3) error {
	s := w.stage()
	if err := s.Check(); err != nil {
		return err
	}
	if !geom.FromArray(near).Within(2 * geom.MaxCoordinate) {
		return fmt.Errorf("the point to recenter on is %v: it must be within ±%g m", near, 2*geom.MaxCoordinate)
	}
	if !geom.FromArray(near).Sub(s.Origin).Within(originStep) {
		for axis, x := range near {
			near[axis] = math.Round(x/originStep) * originStep
		}
		s.MoveOrigin(geom.FromArray(near))
	}
	return nil
}
