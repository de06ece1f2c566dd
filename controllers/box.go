package controllers

import (
	"errors"
	"math"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin"
)

// Box is the character that is an axis-aligned box, moved by four casts: a
// step up, X, Z, and Y. It is the cheaper type, and fits voxels exactly.
type Box struct{ character }

// AttachBox makes a node a box character, with its feet at the node's origin.
// It fails unless the world's gravity is along -Y, or zero.
func AttachBox(w *plugin.World, node core.INode, settings Settings) (*Box, error) {
	b := new(Box)
	if err := b.attach(w, b, node, settings); err != nil {
		return nil, attachError("a box", node, err)
	}
	return b, nil
}

func checkBoxGravity(gravity geom.Vec) error {
	if gravity.X != 0 || gravity.Z != 0 || gravity.Y > 0 {
		return errors.New("the box needs +Y up, so gravity must point along -Y: use a capsule for any other")
	}
	return nil
}

// boxStride tries a move raised by a step. If that is blocked, as by a lintel, it tries lower and keeps the best.
func (m *mover) boxStride(s *sim.Scratch, st *stride, move geom.Vec) {
	lift := 0.0
	if (m.follow || m.mode == Climbing || m.mode == Swimming) && (move.X != 0 || move.Z != 0 || m.actor.NearBodies) {
		lift = m.rules.StepHeight
	}
	m.fourCasts(s, st, move, lift)
	if lift == 0 || !st.refused && m.blocksAtAnyLift(s, st) {
		return
	}
	lintel := math.Inf(1)
	if st.wallCount > 0 {
		lintel = s.Pieces[st.walls[0].piece].Bounds.Min.Y - (m.feet.Y + m.height)
	}
	var other stride
	try := func(lower float64) {
		m.fourCasts(s, &other, move, lower)
		gain := other.feet.Sub(st.feet)
		if !other.refused && (st.refused || gain.X*move.X+gain.Z*move.Z > 1e-12) {
			*st = other
		}
	}
	try(0)
	sill := 0.0
	if other.wallCount > 0 {
		sill = s.Pieces[other.walls[0].piece].Bounds.Max.Y - m.feet.Y
	}
	for _, lower := range [...]float64{lintel, sill} {
		if lower > 0 && lower < lift {
			try(lower)
		}
	}
	if m.follow && st.wallCount > 0 {
		m.stepAlong(s, st, move)
	}
}

// blocksAtAnyLift reports whether the stride's walls, if any, reach down to the unraised box.
func (m *mover) blocksAtAnyLift(s *sim.Scratch, st *stride) bool {
	for i := range st.walls[:st.wallCount] {
		if p := &s.Pieces[st.walls[i].piece]; p.Kind != geom.BoxPiece || p.Bounds.Min.Y > m.feet.Y+m.height-2*geom.Graze {
			return false
		}
	}
	return true
}

func (m *mover) fourCasts(s *sim.Scratch, st *stride, move geom.Vec, lift float64) {
	st.begin(m.feet)
	// Mostly the way up and along is clear, which one test shows.
	var way geom.Box
	way.SetSwept(geom.Vec{X: m.feet.X, Y: m.feet.Y + m.bodyRise + lift, Z: m.feet.Z}, m.body.Half.Sub(geom.Vec{Y: geom.Graze}), geom.Vec{X: move.X, Z: move.Z})
	if way.Max.Y += geom.Graze; lift < m.height && m.rules.Cast == Exact && m.actor.Probes == nil && s.Pieces.Clear(&way) {
		st.feet = geom.Vec{X: m.feet.X + move.X, Y: m.feet.Y + lift, Z: m.feet.Z + move.Z}
	} else {
		var up geom.Hit
		m.castAxis(s, &up, st.feet, 1, lift)
		lift *= up.T
		st.feet.Y += lift
		m.castLevel(s, st, move)
	}
	switch rise := move.Y - lift; {
	case m.follow:
		m.stepDown(s, st, move, lift)
	case rise > 0:
		m.ascend(s, st, rise)
	case move.Y > 0:
		m.descend(s, st, -rise, 0)
	default:
		m.descend(s, st, -rise, feel)
	}
	if st.ground == Grounded && m.rules.Cast == Exact && st.normal.Y == 1 {
		st.feet.Y = tidyHeight(st.feet.Y)
	}
}

// tidyHeight takes off the rounding that going up and down again leaves on a level floor.
func tidyHeight(y float64) float64 {
	const scale = 1 << 20
	if grid := math.RoundToEven(y*scale) / scale; math.Abs(grid-y) < 1e-12 {
		return grid
	}
	return y
}

func (m *mover) castAxis(s *sim.Scratch, hit *geom.Hit, feet geom.Vec, axis int, distance float64) {
	center := geom.Vec{X: feet.X, Y: feet.Y + m.bodyRise, Z: feet.Z}
	if m.rules.Cast == Exact {
		s.Pieces.CastAxis(hit, center, m.body.Half, axis, distance)
	} else {
		*hit = s.Pieces.Bisect(center, m.body.Half, geom.AlongAxis(axis, distance))
	}
	if m.actor.Probes != nil && distance != 0 {
		m.showCast(hit, feet, geom.AlongAxis(axis, distance))
	}
}

// castLevel moves along X, then Z, which slides along any wall that lies
// along the axes. A slanted one would stop that dead, so it glides instead.
func (m *mover) castLevel(s *sim.Scratch, st *stride, move geom.Vec) {
	start := st.feet
	var x, z geom.Hit
	m.castAxis(s, &x, st.feet, 0, move.X)
	if st.feet.X += move.X * x.T; x.Found() {
		st.meet(x.Normal, x.Piece, false)
	}
	m.castAxis(s, &z, st.feet, 2, move.Z)
	if st.feet.Z += move.Z * z.T; z.Found() {
		st.meet(z.Normal, z.Piece, false)
	}
	for i := range st.walls[:st.wallCount] {
		if w := &st.walls[i]; s.Pieces[w.piece].Kind != geom.BoxPiece || w.normal.Y != 0 {
			st.begin(start)
			m.glide(s, st, geom.Vec{X: move.X, Z: move.Z})
			break
		}
	}
	m.skirtLips(s, st, start.Add(move), mostLips)
}

// upright is the upward part of a normal below which a face is a wall, and never the side of a step.
const upright = 0.1

// stepDown takes back the lift, and follows the ground down by up to a step.
func (m *mover) stepDown(s *sim.Scratch, st *stride, move geom.Vec, lift float64) {
	unraised := st.feet.Y - lift
	depth := st.feet.Y - m.feet.Y + m.snap(move)
	var hit geom.Hit
	m.castAxis(s, &hit, st.feet, 1, -depth)
	if !hit.Found() {
		st.feet.Y = unraised
		return
	}
	st.feet.Y -= depth * hit.T
	switch walkable, gains := hit.Normal.Y >= m.rules.walkable, st.feet.Y > unraised+1e-9; {
	case walkable && m.follows(m.feet.Y-st.feet.Y, hit.Normal):
		m.standOn(s, st, m.underfoot(s, st.feet, &hit), hit.Normal, Grounded)
	case !walkable && !gains && m.sinksAlong(s, st, hit, move):
	case !walkable && (hit.Normal.Y > upright || !gains) && (m.wedged(s, st.feet, hit.Normal, !gains) || m.bevelled(s, st.feet, hit.Normal, move)):
		m.standOn(s, st, hit.Piece, m.up, Grounded)
	case gains && lift > 0:
		st.refused = true // or it would climb anything
	default:
		st.feet.Y = max(st.feet.Y, unraised)
	}
}

// underfoot chooses, of level floors at one height, the one under the middle of the box.
func (m *mover) underfoot(s *sim.Scratch, feet geom.Vec, floor *geom.Hit) (piece int) {
	p := &s.Pieces[floor.Piece]
	if m.capsule != nil || floor.Normal.Y < 1-1e-9 || p.Kind == geom.BoxPiece && min(feet.X-p.Bounds.Min.X, p.Bounds.Max.X-feet.X, feet.Z-p.Bounds.Min.Z, p.Bounds.Max.Z-feet.Z) >= 0 {
		return floor.Piece
	}
	for i := range s.Pieces {
		if other := &s.Pieces[i]; (other.Owner != p.Owner || other.Cell != p.Cell) && math.Abs(other.Bounds.Max.Y-feet.Y) < feel && !other.Skip {
			if _, _, under := other.Ray(feet.Step(m.up, feel), geom.Vec{Y: -2 * feel}, 1); under {
				return i
			}
		}
	}
	return floor.Piece
}

// bevelled reports whether a steep face is only the side of a step: ground lies
// within a step's height beyond it, the way that the box is going, or both ways if it goes along the face.
func (m *mover) bevelled(s *sim.Scratch, feet, face, move geom.Vec) bool {
	downhill := m.footOf(face)
	along := downhill.Unit().Dot(move.Unit())
	return !move.IsZero() && (along < -0.05 || m.groundAhead(s, feet, downhill)) && (along > 0.05 || m.groundAhead(s, feet, downhill.Neg()))
}

// footOf returns the level way down a steep face in which it drops by a step.
func (m *mover) footOf(face geom.Vec) geom.Vec {
	run := min(m.rules.StepHeight*face.Y/math.Sqrt(1-face.Y*face.Y), 2*m.rules.Width) + feel
	return face.Without(m.up).Unit().Scale(run)
}

// groundAhead reports whether a step from feet by ahead would end on ground.
func (m *mover) groundAhead(s *sim.Scratch, feet, ahead geom.Vec) bool {
	step := m.rules.StepHeight
	aside := s.Aside()
	region := geom.Around(feet.Step(m.up, m.bodyRise), m.body.Half).Swept(ahead).Grown(2 * step)
	aside.GatherScenery(&region, m.actor.Layers)
	lift := m.up.Scale(m.feet.Y + step - feet.Y)
	feet = feet.Step(lift, m.sweep(aside, feet, lift).T)
	feet = feet.Step(ahead, m.sweep(aside, feet, ahead).T)
	floor := m.sweep(aside, feet, m.up.Scale(m.feet.Y-step-feel-feet.Y))
	return floor.Found() && floor.Normal.Y >= m.rules.walkable
}
