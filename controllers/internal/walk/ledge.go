package walk

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Ledge looks for ground at the top of a wall that the body is beside, up to a height above the feet.
// It returns the move that takes the feet onto it, and its collider, which is nil if there is none.
func (w *Walker) Ledge(wall geom.Vec, height float64) (way geom.Vec, ledge *sim.Collider) {
	grasp := 2 * tolerance.Toe * w.Rules.Width // how far past the edge the hands are
	inward := wall.Scale(-extentAlong(w.Body, wall) - grasp)
	from, down := w.Feet.Add(inward).Step(w.up, height+tolerance.Feel), w.up.Scale(-height-tolerance.Feel+tolerance.Dip)
	s := w.s.Aside()
	s.GatherScenery(new(geom.Around(from, geom.Splat(geom.Graze)).Swept(down)), w.Actor.Layers)
	top := s.Pieces.Ray(from, down)
	if top.Normal.Dot(w.up) < w.Rules.Walkable || s.Pieces[top.Piece].Cell >= blocks.Unloaded {
		return geom.Vec{}, nil
	}
	return from.Step(down, top.T).Step(w.up, tolerance.Feel).Sub(w.Feet), s.OwnerOf(top.Piece)
}

// Mantles tries a move that Ledge has returned, up and then in, and reports whether it ends on ground.
func (w *Walker) Mantles(way geom.Vec) bool {
	goal, near := w.Feet.Add(way), tolerance.GiveWay*w.Rules.Width/4
	w.Follow, w.Lands, w.Steps = false, false, false
	w.Walk(w.up.Scale(way.Dot(w.up)))
	if goal.Sub(w.Feet).Dot(w.up) > geom.Graze {
		return false
	}
	w.Walk(goal.Sub(w.Feet).Without(w.up))
	w.Walk(w.up.Scale(-w.Rules.Width / 2))
	return goal.Sub(w.Feet).Without(w.up).Len() < near && w.Ground == motor.Grounded
}
