package space

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Immersion is the part of some shapes that lies under a level.
type Immersion struct {
	Volume float64  // m³
	Moment geom.Vec // the volume times the way from a chosen origin to its centre, m⁴
	Area   float64  // of the cut at the level, m²
}

// Immerse adds the part of a convex shape that lies under a level, which is a height above origin along the unit vector up.
func (m *Immersion) Immerse(s *Solid, origin, up geom.Vec, level float64) {
	center := s.pose.Pos.Sub(origin)
	if s.Shape.Hull == nil && s.Shape.Round() {
		m.addCapsule(center, s.frame.Axes[1], s.Shape.Half, up, level)
		return
	}
	// Each wet triangle makes a tetrahedron with a point of the level, so the cut itself adds no volume.
	apex := center.Step(up, level-center.Dot(up))
	hull, area := s.hull(Faced), 0.0
	add := func(a, b, c geom.Vec) {
		volume := a.Dot(b.Cross(c)) / 6
		m.Volume, m.Moment = m.Volume+volume, m.Moment.Step(apex.Step(a.Add(b).Add(c), 0.25), volume)
		area -= b.Sub(a).Cross(c.Sub(a)).Dot(up) / 2
	}
	for _, face := range hull.Faces {
		var first, last geom.Vec
		count := 0
		fan := func(p geom.Vec) {
			if count++; count == 1 {
				first = p
			} else if count > 2 {
				add(first, last, p)
			}
			last = p
		}
		for i := range face {
			a, b := hull.Vertices[face[i]].Add(center).Sub(apex), hull.Vertices[face[(i+1)%len(face)]].Add(center).Sub(apex)
			from, to := a.Dot(up), b.Dot(up)
			if from < 0 {
				fan(a)
			}
			if from < 0 != (to < 0) {
				fan(a.Lerp(b, from/(from-to)))
			}
		}
	}
	m.Area += max(area, 0)
}

// addCapsule takes a capsule for a row of balls that share its volume, which is exact for a sphere.
func (m *Immersion) addCapsule(center, axis, half, up geom.Vec, level float64) {
	r, length := half.X, 2*(half.Y-half.X)
	balls := int(min(math.Ceil(2*length/r), 15)) + 1
	share := (1 + 0.75*length/r) / float64(balls)
	for i := range balls {
		at := center.Step(axis, length*(float64(i)-float64(balls-1)/2)/float64(max(balls-1, 1)))
		if h := min(level-at.Dot(up)+r, 2*r); h > 0 {
			volume := share * math.Pi * h * h * (r - h/3)
			m.Volume, m.Area = m.Volume+volume, m.Area+share*math.Pi*h*(2*r-h)
			m.Moment = m.Moment.Step(at.Step(up, -0.75*(2*r-h)*(2*r-h)/(3*r-h)), volume)
		}
	}
}
