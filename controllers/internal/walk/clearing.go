package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Clearing is a box in which the feet may be without meeting new scenery: a
// rectangle of bare, level floor, or open air. Any stride within it would find
// the same again, so most ticks among blocks and boxes need no cast at all.
// It gives the very bits that the casts would, so a saved game need not hold it.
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

// InOneStride reports whether a move is short enough not to be split, which would round it otherwise.
func (f *Figure) InOneStride(move geom.Vec) bool {
	longest := tolerance.Stride * f.Rules.Width
	return move.Len2() <= longest*longest
}

// wantsClearing reports whether the next stride is likely to end in one.
func (w *Walker) wantsClearing() bool {
	return (w.Follow && w.Flat || w.Ground == motor.Airborne && w.Lands && !w.s.World.HasMeshes()) &&
		w.up.Y == 1 && !w.Actor.NearBodies && w.Rules.Cast == voxel.Exact && !w.roomy
}

// widenForClearing extends a stride's region to whole cells, and to as deep as any stride looks.
func (w *Walker) widenForClearing(region *geom.Box) {
	region.Min.Y = min(region.Min.Y, w.Feet.Y-w.snap(geom.Vec{X: tolerance.Stride * w.Rules.Width}))
	w.s.World.WidenToCells(region, !w.Follow)
}

// crossClearings makes a stride out of a clearing with no cast, if it ends in another on the same ground.
func (w *Walker) crossClearings(st *stride, region *geom.Box, move geom.Vec) bool {
	if !w.Follow || !w.Clearing.Covers(w.Feet) || w.Actor.Probes != nil || len(w.s.Pieces) > w.s.Scenery {
		return false
	}
	st.begin(w)
	st.feet = w.Feet.Add(move)
	for i := range w.s.Pieces {
		if p := &w.s.Pieces[i]; math.Abs(p.Bounds.Max.Y-w.Feet.Y) < leastStretch && p.Cell == w.Cell && w.s.OwnerOf(i) == w.Support {
			st.stand(i, w.up)
			return w.findClearing(st, region, move) && !w.waitsOn(st)
		}
	}
	return false
}

// findClearing looks round the feet after a stride, among pieces that are complete for a region.
// It reports whether they stand in one, with nothing in the way from where the stride began.
func (w *Walker) findClearing(st *stride, region *geom.Box, move geom.Vec) (open bool) {
	const feel = tolerance.Feel
	if len(st.walls) > 0 || !w.wantsClearing() || st.ground == motor.Steep || st.ground == motor.Grounded && st.piece >= w.s.Scenery {
		return false
	}
	feet, half, overhang := st.feet, w.halfWidth()+feel, w.sureOverhang(st.feet)
	c := Clearing{region.Min.X + half, region.Max.X - half, region.Min.Z + half, region.Max.Z - half, region.Min.Y + 2*feel, region.Max.Y - w.height}
	inAir := st.ground == motor.Airborne
	var floor *geom.Box
	furthest, mixed := math.Inf(-1), false
	for i := range w.s.Scenery {
		p := &w.s.Pieces[i]
		b := &p.Bounds
		top := b.Max.Y - feet.Y
		if top < -2*feel {
			c.lowY = max(c.lowY, b.Max.Y+2*feel)
			continue
		}
		// How far the feet are beyond each side.
		west, east, north, south := b.Min.X-feet.X, feet.X-b.Max.X, b.Min.Z-feet.Z, feet.Z-b.Max.Z
		beyond := max(west, east, north, south)
		switch {
		case b.Min.Y > feet.Y+w.height:
			c.highY = min(c.highY, b.Min.Y-w.height)
		case inAir || top >= max(w.leg-feel, feel/2):
			c.cut(b, half, beyond == west, beyond == east, beyond == north)
		case top >= feel/2: // the body passes over it, and only the leg must keep off
			c.cut(b, feel, beyond == west, beyond == east, beyond == north)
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
		return false
	}
	if w.leg > 0 && (max(c.lowX, floor.Min.X)+feel > min(c.highX, floor.Max.X) || max(c.lowZ, floor.Min.Z)+feel > min(c.highZ, floor.Max.Z)) {
		return false // the ring needs floor within the clearing, where nothing lies on it
	}
	open = c.Covers(w.Feet)
	c.lowX, c.highX = max(c.lowX, floor.Min.X-overhang), min(c.highX, floor.Max.X+overhang)
	c.lowZ, c.highZ = max(c.lowZ, floor.Min.Z-overhang), min(c.highZ, floor.Max.Z+overhang)
	if c.lowY, c.highY = 0, 0; !c.Covers(feet) {
		return false
	}
	st.clearing = c
	return open
}

// sureOverhang returns how far past the edges of a floor, along X and Z at once, the feet are sure to stay at its height.
// A capsule's ring holds them there, unless the ground beside is near enough to follow, or may slope up to them.
func (w *Walker) sureOverhang(feet geom.Vec) float64 {
	const feel = tolerance.Feel
	if w.Body.Radius == 0 {
		return max(w.Body.Half.X-feel, 0)
	}
	if w.s.Scenery >= mostRays || w.leg < tolerance.Dip+w.toeWidth() {
		return 0
	}
	for i := range w.s.Scenery {
		p := &w.s.Pieces[i]
		if top := p.Bounds.Max.Y - feet.Y; top < feel && (p.Kind != geom.BoxPiece || top < -tolerance.Rounding && top > -tolerance.Dip-feel) {
			return 0
		}
	}
	return max(w.ringRadius()/math.Sqrt2-feel, 0)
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
