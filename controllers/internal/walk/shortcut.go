package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Shortcuts for a character that is alone. Each gives the result of a whole stride.

// Clearing is a box in which the feet may be without meeting anything new: a
// rectangle of bare, level floor, or open air. Any stride within it would find
// the same again, so most ticks among blocks and boxes need no cast at all.
type Clearing struct {
	lowX, highX, lowZ, highZ float64
	// lowY and highY count only in the air.
	lowY, highY float64
}

// Covers reports whether some feet are over or under it.
func (c *Clearing) Covers(feet geom.Vec) bool {
	return feet.X > c.lowX && feet.X < c.highX && feet.Z > c.lowZ && feet.Z < c.highZ
}

// Holds reports whether some feet in the air are in it.
func (c *Clearing) Holds(feet geom.Vec) bool {
	return c.Covers(feet) && feet.Y > c.lowY && feet.Y < c.highY
}

// wantsClearing reports whether the next stride is likely to end in one.
func (w *Walker) wantsClearing() bool {
	return (w.Follow && w.Flat || w.Ground == motor.Airborne && w.Lands && !w.s.World.HasMeshes()) &&
		w.up.Y == 1 && w.Actor.Alone() && w.Rules.Cast == voxel.Exact && !w.roomy
}

// findClearing looks round the feet after a stride, among pieces that are complete for a region.
func (w *Walker) findClearing(st *stride, region *geom.Box, move geom.Vec) {
	const feel = tolerance.Feel
	if !w.wantsClearing() || st.ground == motor.Steep || len(st.walls) > 0 {
		return
	}
	feet, half := st.feet, w.halfWidth()+feel
	overhang := max(w.Body.Half.X-feel, 0) // how far past a floor's edge the feet still stand on it alone
	c := Clearing{region.Min.X + half, region.Max.X - half, region.Min.Z + half, region.Max.Z - half, region.Min.Y + 2*feel, region.Max.Y - w.height}
	inAir := st.ground == motor.Airborne
	var floor *geom.Box
	furthest, mixed := math.Inf(-1), false
	for i := range w.s.Pieces {
		p := &w.s.Pieces[i]
		b := &p.Bounds
		// How far the feet are beyond each side.
		west, east, north, south := b.Min.X-feet.X, feet.X-b.Max.X, b.Min.Z-feet.Z, feet.Z-b.Max.Z
		beyond := max(west, east, north, south)
		switch top := b.Max.Y - feet.Y; {
		case b.Min.Y > feet.Y+w.height:
			c.highY = min(c.highY, b.Min.Y-w.height)
		case top < -2*feel:
			c.lowY = max(c.lowY, b.Max.Y+2*feel)
		case inAir || top >= feel/2:
			c.cut(b, half, beyond == west, beyond == east, beyond == north)
		case p.Cell != w.s.Pieces[st.piece].Cell || p.Owner != w.s.Pieces[st.piece].Owner || math.Abs(top) > tolerance.Rounding:
			mixed = true
		default:
			if ahead := (west-east)*move.X + (north-south)*move.Z; p.Kind == geom.BoxPiece && beyond < overhang && ahead > furthest {
				floor, furthest = b, ahead
			}
		}
	}
	if inAir && c.Holds(feet) {
		st.clearing = c
	}
	if floor == nil || mixed { // where two floors meet, the middle decides what it feels
		return
	}
	c.lowX, c.highX = max(c.lowX, floor.Min.X-overhang), min(c.highX, floor.Max.X+overhang)
	c.lowZ, c.highZ = max(c.lowZ, floor.Min.Z-overhang), min(c.highZ, floor.Max.Z+overhang)
	if c.lowY, c.highY = 0, 0; c.Covers(feet) {
		st.clearing = c
	}
}

// cut keeps a character of the given half width to one side of an obstacle.
func (c *Clearing) cut(b *geom.Box, half float64, west, east, north bool) {
	switch {
	case west:
		c.highX = min(c.highX, b.Min.X-half)
	case east:
		c.lowX = max(c.lowX, b.Max.X+half)
	case north:
		c.highZ = min(c.highZ, b.Min.Z-half)
	default:
		c.lowZ = max(c.lowZ, b.Max.Z+half)
	}
}

// skim makes a box's stride on a mesh, if nothing is in the way and the ground is no lower than its slope
// foretells. To confirm that takes half the triangles of the four casts: none that is lower, or to the side.
func (b Box) skim(w *Walker, st *stride, move geom.Vec) bool {
	const bend = 0.2 // by how much the slope may steepen, as rise over run
	lift, run := w.Rules.StepHeight, math.Abs(move.X)+math.Abs(move.Z)
	if !w.Follow || w.Flat || run == 0 || !w.Actor.Alone() || w.Rules.Cast != voxel.Exact || lift >= w.height {
		return false
	}
	depth := min(lift+(move.X*w.Normal.X+move.Z*w.Normal.Z)/w.Normal.Y+bend*run+tolerance.Feel, 2*lift)
	if !(depth > tolerance.Feel) {
		return false
	}
	var way geom.Box
	center := geom.Vec{X: w.Feet.X, Y: w.Feet.Y + w.Rise + lift, Z: w.Feet.Z}
	way.SetSwept(center, w.Body.Half, geom.Vec{X: move.X, Z: move.Z})
	raised := way.Min.Y
	way.Min.Y -= depth
	w.s.Gather(w.Actor, &way)
	if way.Min.Y = raised + geom.Graze; !w.s.Pieces.Clear(&way) {
		return false
	}
	w.bars = w.bars[:0]
	st.begin(w)
	st.feet = geom.Vec{X: w.Feet.X + move.X, Y: w.Feet.Y + lift, Z: w.Feet.Z + move.Z}
	hit := b.sweep(w, st.feet, geom.Vec{Y: -depth})
	if !hit.Found() || hit.Normal.Y < w.Rules.Walkable {
		return false
	}
	st.feet.Y -= depth * hit.T
	st.stand(w.underfoot(st.feet, &hit), hit.Normal)
	b.tidyHeight(w, st)
	return !w.waitsOn(st)
}

func (Capsule) skim(*Walker, *stride, geom.Vec) bool { return false }
