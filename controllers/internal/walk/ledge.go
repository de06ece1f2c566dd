package walk

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Ledge is ground at the top of a wall.
type Ledge struct {
	// Collider is nil if there is none.
	Collider *sim.Collider
	Cell     uint16 // its voxel, if it has them
	// Way is the move that takes the feet onto it, square to the wall.
	Way geom.Vec
	// Wall is the level normal of the wall under it, and Gap the body's distance from that, in metres.
	Wall geom.Vec
	Gap  float64
}

// Ledge looks for one beyond a wall that the body is beside, up to a height above the feet.
func (w *Walker) Ledge(wall geom.Vec, height float64) Ledge {
	// How far past the edge the hands feel, in widths. The later tries reach over a rounded edge.
	grasps := [...]float64{0.04, 0.25, 0.5}
	width, side, center := w.Rules.Width, extentAlong(w.Body, wall), w.center(w.Feet)
	s, across := w.s.Aside(), wall.Scale(-side-width/2)
	region := geom.Around(w.Feet, geom.Splat(2*tolerance.Dip)).Swept(across).Swept(w.up.Scale(max(height, w.Rise)))
	s.GatherScenery(&region, w.Actor.Layers)
	for _, grasp := range grasps {
		inward, down := wall.Scale(-side-grasp*width), w.up.Scale(tolerance.Dip-height-tolerance.Feel)
		top := s.Pieces.Ray(w.Feet.Add(inward).Step(w.up, height+tolerance.Feel), down)
		if top.Normal.Dot(w.up) < w.Rules.Walkable || s.Pieces[top.Piece].Cell >= blocks.Unloaded {
			continue
		}
		// The hands must get there, or a seam inside the wall would count.
		rise := height + tolerance.Feel - top.T*down.Len()
		over := w.Feet.Step(w.up, rise+tolerance.Dip)
		if up, in := s.Pieces.Ray(center, over.Sub(center)), s.Pieces.Ray(over, inward); up.Found() || in.Found() {
			continue
		}
		l := Ledge{Collider: s.OwnerOf(top.Piece), Cell: s.Pieces[top.Piece].Cell, Wall: wall}
		if lip := s.Pieces.Ray(w.Feet.Step(w.up, rise-2*tolerance.Dip), across); lip.Found() && lip.Normal.Dot(w.up) < w.Rules.Walkable {
			l.Wall = lip.Normal.Without(w.up).Unit()
			l.Gap = -lip.T*across.Dot(l.Wall) - extentAlong(w.Body, l.Wall)
		}
		l.Way = l.Wall.Scale(inward.Dot(l.Wall)).Step(w.up, rise+motor.Clearance)
		return l
	}
	return Ledge{}
}

// Mantles tries a move onto a ledge, up and then in, and reports whether it ends on ground.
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

// Dangles reports whether the feet can go down by a depth without finding ground.
func (w *Walker) Dangles(depth float64) bool {
	w.Follow, w.Lands, w.Steps = false, true, false
	w.Walk(w.up.Scale(-depth - tolerance.Dip))
	return w.Ground != motor.Grounded
}
