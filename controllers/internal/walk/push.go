package walk

import (
	"slices"

	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// push is the source of a plane that a character must keep to while the world moves.
type push struct {
	rank  rank
	other *sim.Collider
}

// rank says which of two planes wins where they contradict each other: the lower.
type rank uint8

const (
	fixed rank = iota
	floor
	appeared // a fixed thing that it is inside
	kinematic
	_ // a crusher ranks just after its like, or the two jaws of a vice would take turns
	dynamic
)

func (w *Walker) rankOf(c *sim.Collider) (r rank) {
	if c.Fixed() {
		return fixed
	}
	if r = kinematic; c.Dynamic() {
		r = dynamic
	}
	if c == w.Crusher {
		r++
	}
	return r
}

// Pushed is the result of Push.
type Pushed struct {
	// Jam is what it could not get out of the way of, if anything, and Side the way from that to the character.
	Jam  *sim.Collider
	Side geom.Vec
	// Overlaps says that it was inside something. Buried says that it has no other move: it is on its way out, or has none.
	Overlaps, Buried bool
}

// Displacement returns how far the last step has moved a collider's point that was at a place.
func Displacement(c *sim.Collider, point geom.Vec) geom.Vec {
	if b := c.Body; b != nil && b.Pose != b.Previous {
		if b.Pose.Rot == b.Previous.Rot {
			return b.Pose.Pos.Sub(b.Previous.Pos)
		}
		return b.Pose.Apply(b.Previous.Local(point)).Sub(point)
	}
	return geom.Vec{}
}

// shift returns how far the last step has moved a piece, where it is nearest to the body.
func (w *Walker) shift(piece int) geom.Vec {
	other := w.s.OwnerOf(piece)
	if other.Body == nil {
		return geom.Vec{}
	}
	return Displacement(other, w.nearestOf(piece))
}

// nearestOf returns about the point of a piece's core that is nearest to the body. A ball's spin moves nothing toward it.
func (w *Walker) nearestOf(piece int) geom.Vec {
	p := &w.s.Pieces[piece]
	radius := geom.Splat(p.Radius())
	return w.center(w.Feet).Max(p.Bounds.Min.Add(radius)).Min(p.Bounds.Max.Sub(radius))
}

// Push moves the feet from the world before the step into the world after it: along with their ground, apart
// from other characters, ahead of the bodies that have come at them, and a bounded way out of what they are inside. Fixed things stop
// all of that. It returns what is left of the tick's whole move, which can be walked as if nothing moved.
func (w *Walker) Push(ground, apart, move geom.Vec) (rest geom.Vec, result Pushed) {
	along := ground.Step(w.up, -min(ground.Dot(w.up), 0)).Add(apart) // the feet follow ground down by themselves
	limit := w.gatherForPush(along)
	w.planes, w.pushes = w.planes[:0], w.pushes[:0]
	if w.Follow {
		w.addPush(plane.Plane{Normal: w.up, Least: ground.Dot(w.up)}, push{min(w.rankOf(w.Support), floor), w.Support})
	}
	if result = w.addOverlaps(along); result.Buried {
		return geom.Vec{}, result
	}
	x := w.solvePushes(along, move, limit)
	// What has pushed it, or still overlaps it, also bounds the rest.
	bounds := w.planes[:0]
	for i, p := range w.planes {
		lack := p.Lack(x)
		if other := w.pushes[i].other; lack > geom.Graze && (result.Jam == nil || other == w.Crusher) {
			result.Jam, result.Side = other, p.Normal
		}
		if lack > -geom.Graze && w.pushes[i].rank > floor {
			bounds = append(bounds, plane.Plane{Normal: p.Normal})
		}
	}
	w.Feet = w.Feet.Add(x)
	if rest = move.Add(apart).Sub(x); w.Follow {
		for i := range bounds {
			bounds[i].Normal = bounds[i].Normal.Without(w.up).Unit()
		}
		rest = rest.Without(w.up)
	}
	return plane.Nearest(rest, bounds), result
}

// gatherForPush collects the scenery, and returns the furthest that any of it can push in this tick.
func (w *Walker) gatherForPush(along geom.Vec) (limit float64) {
	out := tolerance.PushOut * w.Rules.Dt
	path := geom.Around(w.Feet.Step(w.up, w.height/2), w.extent).Swept(along).Grown(2 * along.Len()) // fixed things and the floor may each turn it aside
	w.s.Gather(w.Actor, new(path.Grown(2*out)))
	for i := range w.s.Scenery {
		if !w.s.OwnerOf(i).Fixed() {
			limit = max(limit, w.shift(i).Sub(along).Len())
		}
	}
	if limit > out {
		w.s.Gather(w.Actor, new(path.Grown(limit+out)))
	}
	return limit + out
}

func (w *Walker) addPush(p plane.Plane, source push) {
	at := len(w.pushes)
	for at > 0 && w.pushes[at-1].rank > source.rank {
		at--
	}
	w.planes, w.pushes = slices.Insert(w.planes, at, p), slices.Insert(w.pushes, at, source)
}

// bent returns a plane that asks as much as p of a move by along, but pushes as the feet allow:
// ground straight up, and a steep face level, so that it lifts no one off the floor.
func (w *Walker) bent(p plane.Plane, along geom.Vec) plane.Plane {
	normal := p.Normal
	if upward := normal.Dot(w.up); upward >= w.Rules.Walkable {
		normal = w.up
	} else if upward > 0 && w.Follow {
		normal = normal.Without(w.up).Unit()
	}
	return plane.Plane{Normal: normal, Least: normal.Dot(along) + p.Lack(along)/normal.Dot(p.Normal)}
}

// addOverlaps adds the planes of what the body was inside before the step, and skips those pieces from then on.
// If that is deep and fixed, it takes a step along the way out instead.
func (w *Walker) addOverlaps(along geom.Vec) (result Pushed) {
	out, center := tolerance.PushOut*w.Rules.Dt, w.center(w.Feet)
	for i := range w.s.Scenery {
		p, other := &w.s.Pieces[i], w.s.OwnerOf(i)
		if other.Fixed() && !w.Actor.Disturbed {
			continue
		}
		shift := w.shift(i)
		if core := geom.Around(center.Add(shift), w.Body.Extent()).Grown(-geom.Graze); !core.Touches(&p.Bounds) && other != w.Crusher {
			continue
		}
		gap, normal := w.gap(i, w.Feet.Add(shift))
		if gap > -geom.Graze*1.5 {
			continue
		}
		p.Skip, result.Overlaps = true, true
		if other.Fixed() {
			w.addPush(plane.Plane{Normal: normal}, push{fixed, other})
		}
		if !other.Dynamic() && shift.IsZero() && gap < -out && (result.Jam == nil || other.Fixed()) {
			result.Jam, result.Side = other, normal
		}
		outward := w.bent(plane.Plane{Normal: normal, Least: shift.Dot(normal)}, along)
		outward.Least += min(-gap/normal.Dot(outward.Normal), out)
		w.addPush(outward, push{max(w.rankOf(other), appeared), other})
	}
	if result.Jam != nil {
		way, found := w.wayOut()
		if found {
			w.Feet = w.Feet.Add(way.Capped(out))
			return Pushed{Overlaps: true, Buried: true}
		}
		result.Buried = result.Jam.Fixed()
	}
	return result
}

// nearestWithin returns the move nearest to along that the planes allow. Those that rank
// after the floor push by no more than limit in all, and each rank only with what the ones before leave.
// A dynamic body has had its say in the solver, so it adds no more than the solved move and a push-out.
func (w *Walker) nearestWithin(along, move geom.Vec, limit float64) (x geom.Vec) {
	x = along
	for i, source := range w.pushes {
		if i+1 < len(w.pushes) && w.pushes[i+1].rank == source.rank {
			continue
		}
		push := plane.Nearest(along, w.planes[:i+1]).Sub(x)
		if source.rank >= dynamic {
			limit = min(limit, move.Sub(x).Len()+tolerance.PushOut*w.Rules.Dt)
		}
		if source.rank == floor { // between it and a ceiling that is almost level, the nearest free place is metres away
			push = push.Capped(along.Len())
		}
		if source.rank > floor {
			push = push.Capped(limit)
			limit = max(limit-push.Len(), 0)
		}
		x = x.Add(push)
	}
	return x
}

// solvePushes sweeps the move that the planes allow. What it hits first adds its plane, until it hits nothing.
func (w *Walker) solvePushes(along, move geom.Vec, limit float64) (x geom.Vec) {
	for tries := 1; ; tries++ {
		x = w.nearestWithin(along, move, limit)
		hit, shift := w.sweepMoving(x, tries > 2*tolerance.Slides)
		if !hit.Found() {
			return x
		}
		if tries > 2*tolerance.Slides {
			return x.Scale(hit.T)
		}
		other := w.s.OwnerOf(hit.Piece)
		met := plane.Plane{Normal: hit.Normal, Least: shift.Lerp(x, hit.T).Dot(hit.Normal)}
		if !other.Fixed() {
			w.s.Pieces[hit.Piece].Skip = true
		}
		if !other.Fixed() || hit.Normal.Dot(w.up) < w.Rules.Walkable {
			met = w.bent(met, x)
		}
		w.addPush(met, push{w.rankOf(other), other})
	}
}

// sweepMoving returns the first piece that the body or the feet meet on a move while each piece makes its own, and that one's.
func (w *Walker) sweepMoving(move geom.Vec, onlyFixed bool) (first geom.Hit, shift geom.Vec) {
	first = geom.NoHit()
	center := w.center(w.Feet)
	for i := range w.s.Scenery {
		p, other := &w.s.Pieces[i], w.s.OwnerOf(i)
		own := w.shift(i)
		relative := move.Sub(own)
		if p.Skip || onlyFixed && !other.Fixed() || relative.Len2() < tolerance.Rounding*tolerance.Rounding {
			continue
		}
		hit := geom.Hit{Piece: i}
		var found bool
		if hit.T, hit.Normal, found = w.Body.Sweep(p, center.Add(own), relative, first.T); found {
			// What is no higher than a step moves under the feet, and the walk takes it.
			if other.Fixed() || hit.Normal.Dot(w.up) >= w.Rules.Walkable || !w.Form.passes(w, w.Feet.Add(own).Step(relative, hit.T), hit) {
				first, shift = hit, own
			}
		}
		if w.leg > 0 && (!w.Follow || other != w.Support) {
			if hit.T, hit.Normal, found = p.Ray(w.Feet.Add(own).Step(w.up, geom.Graze), relative, first.T); found && hit.Normal.Dot(w.up) >= w.Rules.Walkable {
				first, shift = hit, own
			}
		}
	}
	return first, shift
}
