package geom

import (
	"math"
	"slices"
)

// mostCorners bounds a polytope, which then has under twice as many facets.
const mostCorners = 64

// polytope is a part of a difference, which grows toward that one's nearest face.
type polytope struct {
	corners [mostCorners]Vec
	inside  Vec
}

type facet struct {
	corners [3]uint8
	plane
}

func (p *polytope) facet(a, b, c uint8) facet {
	first := p.corners[a]
	normal := p.corners[b].Sub(first).Cross(p.corners[c].Sub(first))
	if size := normal.Len(); size > 0 {
		normal = normal.Scale(math.Copysign(1/size, normal.Dot(first.Sub(p.inside))))
		return facet{[3]uint8{a, b, c}, plane{normal, normal.Dot(first)}}
	}
	return facet{[3]uint8{a, b, c}, plane{offset: math.Inf(1)}}
}

// seed makes a tetrahedron, each corner as far as it can be from those before.
func (p *polytope) seed(d *difference) {
	c := &p.corners
	c[0], _ = d.support(Vec{X: 1})
	c[1], _ = d.support(Vec{X: -1})
	further := func(along Vec) Vec {
		ahead, _ := d.support(along)
		if behind, _ := d.support(along.Neg()); c[0].Sub(behind).Dot(along) > ahead.Sub(c[0]).Dot(along) {
			return behind
		}
		return ahead
	}
	across, _ := c[1].Sub(c[0]).Unit().Tangents()
	c[2] = further(across)
	c[3] = further(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])))
	p.inside = c[0].Add(c[1]).Add(c[2]).Add(c[3]).Scale(0.25)
}

// depth returns how far the origin is inside the difference of two polyhedra, and the normal of the
// nearest face, by the expanding polytope algorithm. If that runs out of corners, the depth errs on the deep side.
func (d *difference) depth() (depth float64, normal Vec) {
	const flat = 1e-9 // m
	var p polytope
	p.seed(d)
	facets := append(make([]facet, 0, 2*mostCorners), p.facet(0, 1, 2), p.facet(0, 1, 3), p.facet(0, 2, 3), p.facet(1, 2, 3))
	rim := make([][2]uint8, 0, 2*mostCorners)
	depth = math.Inf(1)
	for next := uint8(4); next < mostCorners && len(facets) > 0; next++ {
		nearest := &facets[0]
		for i := range facets {
			if facets[i].offset < nearest.offset {
				nearest = &facets[i]
			}
		}
		corner, _ := d.support(nearest.normal)
		if reach := corner.Dot(nearest.normal); reach < depth {
			depth, normal = reach, nearest.normal
		}
		if depth-nearest.offset <= 2*flat {
			break
		}
		p.corners[next], rim = corner, rim[:0]
		kept := facets[:0]
		for _, f := range facets {
			if corner.Dot(f.normal)-f.offset <= flat {
				kept = append(kept, f)
				continue
			}
			for i, a := range f.corners { // an edge between two facets that go is not on the rim
				b := f.corners[(i+1)%3]
				edge := [2]uint8{min(a, b), max(a, b)}
				if twin := slices.Index(rim, edge); twin >= 0 {
					rim = slices.Delete(rim, twin, twin+1)
				} else {
					rim = append(rim, edge)
				}
			}
		}
		facets = kept
		for _, edge := range rim {
			facets = append(facets, p.facet(edge[0], edge[1], next))
		}
	}
	return depth, normal
}
