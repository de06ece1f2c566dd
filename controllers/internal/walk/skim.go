package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// A skim is a stride over open ground or through open air, made among fewer pieces and with fewer casts.
// It ends where a whole stride does, to within geom.Graze, or fails.

// skim makes a box's stride on a mesh, if nothing is in the way and the ground is no lower than its slope
// foretells. To confirm that takes half the triangles of the four casts: none that is lower, or to the side.
func (b Box) skim(w *Walker, st *stride, move geom.Vec) bool {
	const bend = 0.2 // by how much the slope may steepen, as rise over run
	if !w.Follow {
		return w.soar(st, move)
	}
	lift, run := w.Rules.StepHeight, math.Abs(move.X)+math.Abs(move.Z)
	if w.Flat || run == 0 || w.Actor.NearBodies || w.Rules.Cast != voxel.Exact || lift >= w.height || w.hindered(move) {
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
	var hit geom.Hit
	whole := st.feet.Y - w.Feet.Y + w.snap(geom.Vec{X: move.X, Z: move.Z}) // as stepDown casts, to round alike
	if center = (geom.Vec{X: st.feet.X, Y: st.feet.Y + w.Rise, Z: st.feet.Z}); !w.s.Pieces.DropCorner(&hit, center, w.Body.Half, w.Normal, whole) {
		w.s.Pieces.CastAxis(&hit, center, w.Body.Half, 1, -whole)
	}
	if !hit.Found() || whole*hit.T > depth-tolerance.Feel/2 || hit.Normal.Y < w.Rules.Walkable {
		return false
	}
	st.feet.Y -= whole * hit.T
	st.stand(w.underfoot(st.feet, &hit), hit.Normal)
	b.tidyHeight(w, st)
	return !w.waitsOn(st)
}

// skim makes a capsule's stride, if nothing is near its body and the ground under its leg goes on much as it did.
func (Capsule) skim(w *Walker, st *stride, move geom.Vec) bool {
	const dip = tolerance.Dip
	if !w.Follow {
		return w.soar(st, move)
	}
	if w.Flat && !w.Actor.NearBodies || w.up.Y != 1 || w.leg < 2*dip || w.Crusher != nil || w.hindered(move) {
		return false
	}
	level := move.Without(w.up)
	along := level.Step(w.up, -level.Dot(w.Normal)/w.Normal.Dot(w.up))
	var way geom.Box
	way.SetSwept(w.center(w.Feet), w.Body.Extent().Add(geom.Vec{X: tolerance.Feel, Y: dip + tolerance.Feel, Z: tolerance.Feel}), along)
	bottom := way.Min.Y
	way.Min.Y -= w.leg
	w.s.Gather(w.Actor, &way)
	if way.Min.Y = bottom; !w.s.Pieces.Clear(&way) {
		return false
	}
	w.bars = w.bars[:0]
	if st.begin(w); level.Len2() >= tolerance.Rounding*tolerance.Rounding {
		st.feet = w.Feet.Add(along)
	}
	var found sole
	w.ray(&found, st.feet, max(st.feet.Y-w.Feet.Y, 0)+w.snap(level)+w.toeWidth())
	if !found.holds || math.Abs(found.rise) >= dip || !w.follows(st.feet.Step(w.up, found.rise), found.normal) {
		return false
	}
	if found.rise <= -geom.Graze && len(w.s.Pieces) > 1 && w.s.OwnerOf(found.piece).Body != nil {
		return false // another may hold the feet while their ground sinks
	}
	if math.Abs(found.rise) >= leastStretch {
		st.feet = st.feet.Step(w.up, found.rise)
	}
	st.stand(found.piece, found.normal)
	return !w.waitsOn(st)
}

// soar makes a stride through open air among meshes, where a clearing would take too many triangles.
func (w *Walker) soar(st *stride, move geom.Vec) bool {
	if !w.s.World.HasMeshes() || w.Steps || w.sink != 0 || w.up.Y != 1 || !w.Actor.Alone() || w.Rules.Cast != voxel.Exact {
		return false
	}
	var way geom.Box
	way.SetSwept(w.Feet.Step(w.up, w.height/2), w.extent.Add(geom.Splat(2*tolerance.Feel)), move)
	if w.s.Gather(w.Actor, &way); !w.s.Pieces.Clear(&way) {
		return false
	}
	w.bars = w.bars[:0]
	st.begin(w)
	st.feet = w.Feet.Add(move)
	return true
}

func (w *Walker) hindered(move geom.Vec) bool {
	return w.Actor.InCompany && !w.Unhindered(w.s, w.Feet, move)
}
