package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Ways out of scenery that a character is inside.

// inside gathers aside, and returns, the pieces of scenery that the body overlaps with the feet at a place.
func (w *Walker) inside(feet geom.Vec) geom.Pieces {
	s, center := w.s.Aside(), w.center(feet)
	s.GatherScenery(new(geom.Around(center, w.Body.Extent()).Grown(-geom.Graze)), w.Actor.Layers)
	overlapped := s.Pieces[:0]
	for i := range s.Pieces {
		if piece, _, _ := s.Pieces[i:i+1].Deepest(w.Body, center, 1.5*geom.Graze); piece >= 0 {
			overlapped = append(overlapped, s.Pieces[i])
		}
	}
	s.Pieces = overlapped
	return overlapped
}

// Fits reports whether the body is clear of scenery with the feet at a place.
func (w *Walker) Fits(feet geom.Vec) bool { return len(w.inside(feet)) == 0 }

// exit returns how far the body must go along a unit vector to leave some pieces.
func (w *Walker) exit(pieces geom.Pieces, feet, way geom.Vec) (distance float64) {
	center := w.center(feet)
	for i := range pieces {
		p := &pieces[i]
		far := p.Reach(way) - center.Dot(way) + 2*w.Body.Extent().Len()
		if t, _, hit := w.Body.Sweep(p, center.Step(way, far), way.Scale(-far), 1); hit {
			distance = max(distance, far*(1-t))
		}
	}
	return distance
}

// ways returns the straight ways out to try: the one that the faces of some pieces suggest, up, and the level ones.
func (w *Walker) ways(pieces geom.Pieces) (ways [10]geom.Vec) {
	var faces [1 + 2*tolerance.Slides]plane.Plane
	if w.Follow {
		faces[0].Normal = w.up
	}
	for i := range min(len(pieces), len(faces)-1) {
		gap, normal := w.Body.Gap(&pieces[i], w.center(w.Feet))
		faces[i+1] = w.bent(plane.Plane{Normal: normal, Least: -gap}, geom.Vec{})
	}
	ways[0], ways[1] = plane.Nearest(geom.Vec{}, faces[:]).Unit(), w.up
	copy(ways[2:], new(spokes(w.up))[:])
	return ways
}

// wayOut returns the shortest straight move that frees the body, if there is one. It passes
// through nothing that the body is not in, and its middle through nothing that the middle is not in, and not through a crusher.
// Nor does it lead up onto one that came from the side, which would not bear the feet.
func (w *Walker) wayOut() (move geom.Vec, found bool) {
	const furthest, highest = 4, 1.25 // heights: any more would climb the walls that pinch it
	s, center := w.s.Aside(), w.center(w.Feet)
	pieces := w.inside(w.Feet)
	ways := w.ways(pieces)
	var distances [len(ways)]float64
	for i, way := range ways {
		if w.Crusher == nil || way.Dot(w.Side) > -tolerance.Sheer && (way.Dot(w.up) < tolerance.Sheer || w.Side.Dot(w.up) >= w.Rules.Walkable) {
			distances[i] = w.exit(pieces, w.Feet, way)
		}
	}
	shortest := furthest * max(w.height, w.Rules.Width)
	for i, way := range ways {
		if distances[i] == 0 || distances[i] > shortest || distances[i]*way.Dot(w.up) > highest*w.height {
			continue
		}
		try := way.Scale(distances[i])
		s.GatherScenery(new(geom.Around(w.Feet.Step(w.up, w.height/2), w.extent).Swept(try)), w.Actor.Layers)
		body, middle, feet := s.Pieces.Cast(w.Body, center, try), s.Pieces.Ray(center, try), s.Pieces.Ray(w.Feet.Step(w.up, tolerance.Feel), try)
		if !body.Found() && !middle.Found() && !(feet.Found() && try.Dot(w.up) < 0) && w.Fits(w.Feet.Add(try)) {
			move, found, shortest = try, true, distances[i]-tolerance.Feel
		}
	}
	return move, found
}

// Free moves the feet to the nearest place at which the body fits, as for a character that was just put there.
// Only if it is shut in does that take it through anything.
func (w *Walker) Free() {
	const furthest = 2000 // m
	if move, found := w.wayOut(); found {
		w.Feet = w.Feet.Add(move)
		return
	}
	from, shortest := w.Feet, float64(furthest)
	ways := w.ways(nil)
	for _, way := range ways[1:6] {
		for distance := 0.0; distance < shortest; {
			pieces := w.inside(from.Step(way, distance))
			if len(pieces) == 0 {
				w.Feet, shortest = from.Step(way, distance), distance-tolerance.Feel
				break
			}
			distance += max(w.exit(pieces, from.Step(way, distance), way), tolerance.Feel, distance/32)
		}
	}
}

// RoomFor reports whether the figure can grow to a height. If only walls are in the way, as one
// that leans over it, it returns the level move that makes room.
func (w *Walker) RoomFor(height float64) (aside geom.Vec, ok bool) {
	grown := *w.Figure
	grown.Fit(w.up, height)
	region := geom.Around(grown.center(w.Feet), grown.Body.Extent())
	w.gather(&region)
	w.planes = w.planes[:0]
	for i := range w.s.Pieces {
		p := &w.s.Pieces[i]
		if p.Skip = false; !p.Bounds.Touches(&region) {
			continue
		}
		gap, normal := grown.Body.Gap(p, grown.center(w.Feet))
		if gap > -1.5*geom.Graze {
			continue
		}
		before, side := w.Body.Gap(p, w.center(w.Feet))
		if side.Dot(w.up) < -tolerance.Sheer || normal.Dot(w.up) < -tolerance.Sheer {
			return geom.Vec{}, false
		}
		if level := normal.Without(w.up); gap < before-geom.Graze && !level.IsZero() {
			w.planes = append(w.planes, plane.Plane{Normal: level.Unit(), Least: -gap / level.Len()})
		}
	}
	aside = plane.Nearest(geom.Vec{}, w.planes)
	for i := range w.planes {
		if w.planes[i].Lack(aside) > geom.Graze || aside.Len() > w.Rules.Width/2 {
			return geom.Vec{}, false
		}
	}
	return aside, len(w.planes) == 0
}

// spokes returns eight level unit vectors, 45° apart.
func spokes(up geom.Vec) [8]geom.Vec {
	u, v := up.Tangents()
	a, b := u.Add(v).Scale(math.Sqrt2/2), u.Sub(v).Scale(math.Sqrt2/2)
	return [8]geom.Vec{u, u.Neg(), v, v.Neg(), a, a.Neg(), b, b.Neg()}
}
