package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// A box on a mesh mostly carries on along the slope that it is on. To confirm
// that takes half the triangles of a full stride: none that is lower, or to the side.

// skims reports whether the next stride is likely to be such a one.
func (m *mover) skims() bool {
	return m.follow && !m.flat && m.capsule == nil && m.touching[0] == 0 && m.actor.Alone() && !m.crushed &&
		m.rules.Cast == Exact && m.rules.StepHeight < m.height
}

// skim makes the stride that the four casts would, if nothing is in the way and the ground is no lower than the slope foretells.
func (m *mover) skim(s *sim.Scratch, st *stride, move geom.Vec) bool {
	const bend = 0.2 // by how much the slope may steepen, as rise over run
	lift, run := m.rules.StepHeight, math.Abs(move.X)+math.Abs(move.Z)
	depth := min(lift+(move.X*m.normal.X+move.Z*m.normal.Z)/m.normal.Y+bend*run+feel, 2*lift)
	if run == 0 || !(depth > feel) {
		return false
	}
	var way geom.Box
	center := geom.Vec{X: m.feet.X, Y: m.feet.Y + m.bodyRise + lift, Z: m.feet.Z}
	way.SetSwept(center, m.body.Half, geom.Vec{X: move.X, Z: move.Z})
	raised := way.Min.Y
	way.Min.Y -= depth
	s.Gather(&m.actor, &way)
	if way.Min.Y = raised + geom.Graze; !s.Pieces.Clear(&way) {
		return false
	}
	var hit geom.Hit
	center.X, center.Z = center.X+move.X, center.Z+move.Z
	if s.Pieces.CastAxis(&hit, center, m.body.Half, 1, -depth); !hit.Found() || hit.Normal.Y < m.rules.walkable {
		return false
	}
	st.begin(geom.Vec{X: center.X, Y: m.feet.Y + lift - depth*hit.T, Z: center.Z})
	m.standOn(s, st, m.underfoot(s, st.feet, &hit), hit.Normal, Grounded)
	if st.normal.Y == 1 {
		st.feet.Y = tidyHeight(st.feet.Y)
	}
	return true
}
