package controllers

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Getting a box past a lip, such as a wall's tile that sticks out by a few
// millimetres. A square edge would catch on any; a capsule slides over them.

// widestLip is the most, as a share of its width, by which a box moves aside.
const widestLip = 1.0 / 60

// mostLips is how many a box clears in one stride: a wall may be several tiles high.
const mostLips = 4

// roundLip returns a short level move after which the face that a box has hit is no longer in its way, or zero.
func (m *mover) roundLip(s *sim.Scratch, feet geom.Vec, piece int, face geom.Vec) geom.Vec {
	if m.capsule != nil || piece >= s.Scenery || s.OwnerOf(piece).Dynamic() {
		return geom.Vec{}
	}
	widest, center := widestLip*m.rules.Width, feet.Step(m.up, m.bodyRise)
	ways := []geom.Vec{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}
	if math.Abs(face.Y) < sheer {
		along := m.up.Cross(face).Unit()
		ways = append(ways[:0], along, along.Neg())
	}
	for _, way := range ways {
		way = way.Scale(widest)
		if _, next, hit := m.body.Sweep(&s.Pieces[piece], center.Add(way), face.Scale(-2*widest), 1); !hit || next.Dot(face) < 0.9 {
			return way.Scale(m.sweep(s, feet, way).T)
		}
	}
	return geom.Vec{}
}

// skirtLips carries on with a level move that would have ended at goal, if up to most lips have stopped it.
func (m *mover) skirtLips(s *sim.Scratch, st *stride, goal geom.Vec, most int) {
	var past stride // declared in the loop, it would be allocated
	for i, met := range st.walls[:st.wallCount] {
		aside := m.roundLip(s, met.feet, met.piece, met.normal)
		if aside.IsZero() {
			continue
		}
		past = *st
		past.feet, past.wallCount = met.feet.Add(aside), len(slices.Delete(past.walls[:past.wallCount], i, i+1))
		rest := goal.Sub(met.feet).Without(m.up)
		for _, other := range past.walls[:past.wallCount] {
			rest = rest.Clip(other.normal)
		}
		if m.glide(s, &past, rest); most > 1 {
			m.skirtLips(s, &past, goal, most-1)
		}
		if st.feet.Sub(past.feet).Dot(met.normal) > max(-rest.Dot(met.normal)/4, geom.Graze) {
			*st = past
			return
		}
	}
}

// castPastLips is cast for a rise or a drop from a stride's feet, which it may move aside.
func (m *mover) castPastLips(s *sim.Scratch, hit *geom.Hit, st *stride, move geom.Vec) {
	// Away from a wall, the rim of a ledge is ground like any other.
	if m.cast(s, hit, st.feet, move); !hit.Found() || math.Abs(hit.Normal.Y) < 0.9 || move.Y < 0 && st.wallCount == 0 {
		return
	}
	if aside := m.roundLip(s, st.feet.Step(move, hit.T), hit.Piece, hit.Normal); !aside.IsZero() {
		feet := st.feet.Step(aside, m.sweep(s, st.feet, aside).T)
		if past := m.sweep(s, feet, move); past.T > (1+hit.T)/2 {
			st.feet, *hit = feet, past
		}
	}
}
