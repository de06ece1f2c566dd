package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// stride is the outcome of trying a short move. Trying changes nothing.
type stride struct {
	feet   geom.Vec
	ground Ground
	// refused says that the character must not end here: no headroom, or a guarded edge.
	refused   bool
	wallCount int
	footing
	walls [4]wall
}

// wall is a plane that took away part of a move.
type wall struct {
	normal geom.Vec
	feet   geom.Vec // when it was met
	piece  int      // -1 for the edge of where the character may go
	slope  bool     // steep ground that it slides down
}

func (st *stride) begin(feet geom.Vec) {
	st.feet, st.ground, st.refused, st.wallCount = feet, Airborne, false, 0
}

func (st *stride) meet(normal geom.Vec, piece int, slope bool) {
	if st.wallCount < len(st.walls) {
		st.walls[st.wallCount] = wall{normal, st.feet, piece, slope}
		st.wallCount++
	}
}

// feel is how far, in metres, a character that is not rising feels for the ground below its move.
const feel = 0.002

// travel moves the character in strides of at most half its width, so that at
// any speed it follows the ground and keeps to a straight line.
func (m *mover) travel(s *sim.Scratch, move geom.Vec) {
	const mostStrides = 256
	var st stride
	if m.staysInClearing(move) {
		if m.actor.Probes != nil { // the overlay shows the casts that this saves
			m.survey(s, &st, move)
		}
		m.feet = m.feet.Add(move)
		return
	}
	if m.capsule != nil && m.capsule.foreseen {
		m.capsule.foreseen = false
		m.commit(s, &m.capsule.stride, move)
		return
	}
	strides := 1
	if longest := m.rules.Width / 2; move.Len2() > longest*longest {
		strides = int(min(math.Ceil(move.Len()/longest), mostStrides))
		move = move.Scale(1 / float64(strides))
	}
	for range strides {
		if m.survey(s, &st, move); st.refused {
			m.deflect(s, &st, move)
			st.clearing = clearing{}
		}
		move = m.commit(s, &st, move)
	}
}

// survey gathers what is around and tries a stride through it.
func (m *mover) survey(s *sim.Scratch, st *stride, move geom.Vec) {
	if m.skims() && m.skim(s, st, move) {
		if m.actor.Probes != nil { // the overlay shows the casts that this saves
			m.gatherFor(s, move)
			m.attempt(s, new(stride), move)
		}
		return
	}
	var region geom.Box
	m.regionFor(&region, move)
	wantsClearing := m.wantsClearing(s.World)
	if wantsClearing {
		s.World.WidenToCells(&region, !m.follow)
	}
	m.gather(s, &region)
	m.attempt(s, st, move)
	if st.ground == Airborne {
		st.footing = footing{}
	}
	if wantsClearing && st.ground != Steep && st.wallCount == 0 && !st.refused {
		m.findClearing(s, st, &region, move)
	}
}

func (m *mover) gatherFor(s *sim.Scratch, move geom.Vec) {
	var region geom.Box
	m.regionFor(&region, move)
	m.gather(s, &region)
}

// regionFor covers all that a stride can meet, however it slides or steps.
func (m *mover) regionFor(region *geom.Box, move geom.Vec) {
	r := m.rules
	way := move.Len()
	around, above := way/2+m.elbowRoom(), way*r.climb
	below := above + feel
	if m.capsule != nil {
		below += r.StepHeight + m.body.Radius*r.climb
	} else if m.follow {
		below += r.StepHeight
	}
	if m.follow || m.capsule != nil || m.mode != Walking {
		above += r.StepHeight
	}
	center := m.feet.Step(m.up, (m.height+above-below)/2).Step(move, 0.5)
	region.Set(center, m.actor.Volume.Extent().Add(geom.Splat(around)).Step(m.up.Abs(), (above+below)/2))
}

func (m *mover) gather(s *sim.Scratch, region *geom.Box) {
	s.Gather(&m.actor, region)
	if m.crushed || m.solver.pushers[0] != nil {
		m.skipPushers(s)
	}
}

func (m *mover) attempt(s *sim.Scratch, st *stride, move geom.Vec) {
	if m.capsule != nil {
		m.capsuleStride(s, st, move)
	} else {
		m.boxStride(s, st, move)
	}
	if m.follow && m.crouching && m.rules.EdgeGuard && st.ground != Grounded {
		st.refused = true
	}
}

// deflect slides a refused move along the edge of what is allowed. Turning the
// move each way until it is allowed shows which way that edge runs.
func (m *mover) deflect(s *sim.Scratch, st *stride, move geom.Vec) {
	level := move.Without(m.up)
	rise, side := move.Sub(level), m.up.Cross(level)
	allowed := func(level geom.Vec) bool {
		m.attempt(s, st, level.Add(rise))
		return !st.refused
	}
	turned := func(angle float64) geom.Vec { return level.Scale(math.Cos(angle)).Step(side, math.Sin(angle)) }
	if !level.IsZero() && allowed(geom.Vec{}) {
		var middle float64
		for _, free := range [...]float64{math.Pi, -math.Pi} {
			blocked := 0.0
			for range 8 {
				if angle := (free + blocked) / 2; allowed(turned(angle)) {
					free = angle
				} else {
					blocked = angle
				}
			}
			middle += free / 2
		}
		normal := turned(middle).Neg().Unit()
		along := level.Clip(normal)
		if !allowed(along) && !allowed(along.Step(normal, 0.03*along.Len())) {
			allowed(geom.Vec{})
			st.meet(level.Neg().Unit(), -1, false)
		}
		st.meet(normal, -1, false)
	} else if m.follow && m.support.Body != nil && st.ground != Grounded {
		// The edge has turned away from under it, so it edges back on.
		back := geom.From32(m.foothold).Without(m.up).Unit()
		if !allowed(back.Scale(0.02*m.rules.Width)) && !allowed(back.Scale(0.2*m.rules.Width)) {
			allowed(geom.Vec{})
		}
		st.meet(back, -1, false)
	} else if !level.IsZero() && !m.follow {
		st.meet(level.Neg().Unit(), -1, false)
	}
}
