// Package mover is a character as the simulation steps it. A tick is a short list:
//
//   - Plan: the motor turns input into impulses.
//   - Meet: walls, bodies, other characters and the feet become rows for the solver.
//   - Carry: it takes the solved velocity, and the ground and the bodies that have moved push it.
//   - Finish: it walks the rest of its move, and crosses zones.
package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Rules are a character's settings, with all that follows from them in one world.
type Rules struct {
	motor.Rules
	Layers sim.Layers
}

// Mover is a character of either type. What every tick reads comes first, within what the world prefetches.
type Mover struct {
	Actor  sim.Actor
	figure walk.Figure
	Type   Type
	World  *sim.World

	touches []touch
	zones   []zone

	// These last for one tick.
	plan motor.Plan
	move geom.Vec // what is left to walk
	// fastest is the most speed over its ground, in m/s, that its contacts can account for.
	fastest        float64
	feetRow        int16 // indexes the first of the feet's rows, or is -1
	buried, jammed bool
	// solved is its type's needsSolver.
	solved bool
	// taken is what the game has used up since the last call of Presses.
	taken struct{ any, fresh bool }

	State
	firstTouches [2]touch // the memory of touches, until that needs more
}

// Init readies a mover, which then needs a Teleport. self is what the world steps, which embeds it.
func (m *Mover) Init(w *sim.World, self sim.Mover, t Type, r *Rules) {
	m.World, m.Type, m.Rules, m.solved = w, t, r, t.needsSolver()
	m.Actor.Mover, m.Actor.Carrier, m.Actor.Figure = self, &m.Carrier, &m.figure
	m.figure.Actor, m.figure.Form = &m.Actor, t.form()
	m.touches = m.firstTouches[:0]
	m.Height, m.Gravity, m.Up = r.Height, w.Gravity.Len(), geom.UnitY()
	if m.Gravity > 0 {
		m.Up = w.Gravity.Neg().Unit()
	}
}

// Shape returns its figure.
func (m *Mover) Shape() *walk.Figure { return &m.figure }

// Feet returns its position.
func (m *Mover) Feet() geom.Vec { return m.figure.Place }

// Enter implements sim.Mover.
func (m *Mover) Enter(*sim.World) error { return m.Type.enter(m) }

// Leave implements sim.Mover.
func (m *Mover) Leave(*sim.World) { m.Type.leave(m) }

// walker returns the thread's walker, standing as the character does.
func (m *Mover) walker(s *sim.Scratch) *walk.Walker {
	w := walk.Begin(s, &m.figure)
	w.Feet, w.Footing = m.figure.Place, m.footing
	w.Follow, w.Lands = m.plan.Follow, m.Mode == motor.Walking
	w.Steps = w.Follow || m.Mode == motor.Climbing || m.Mode == motor.Swimming
	w.Guard, w.Crusher, w.Side = m.Crouching && m.Rules.EdgeGuard, nil, m.side
	if m.crusher != 0 {
		if c := m.World.Collider(m.crusher); c != nil && c.Body != nil {
			w.Crusher = c
		}
	}
	return w
}

// fit sizes the volumes to the height, the width and the way up.
func (m *Mover) fit() {
	m.Actor.Layers, m.figure.Rules, m.footing.Clearing = m.Rules.Layers, &m.Rules.Rules, walk.Clearing{}
	m.Actor.Volume = m.figure.Fit(m.Up, m.Height)
	m.publish()
}

// publish tells the world where the character is, and how far it may get in the next tick.
func (m *Mover) publish() {
	const spare = 2 // m/s, for gravity and what pushes it out
	r, a := m.Rules, &m.Actor
	v := m.Next().Abs()
	speed := v.X + v.Y + v.Z + r.Spurt + spare
	if m.Pushed {
		speed = min(speed+m.Impulse.Step(m.Force, r.Dt).Len()*r.PerMass+m.Drive.Velocity.Len(), 2*geom.MaxSpeed)
	}
	way, place := speed*r.Dt, m.figure.Place
	if a.Stride = float32(way); m.Up.Y >= 1 { // the same with a third of the work
		side := r.Width/2 + way
		a.Center = geom.Vec{X: place.X, Y: place.Y + m.Height/2, Z: place.Z}
		a.Reach.Set(geom.Vec{X: place.X, Y: place.Y + r.Height/2, Z: place.Z}, geom.Vec{X: side, Y: side + (r.Height/2 + r.StepHeight + way), Z: side})
	} else {
		a.Center = place.Step(m.Up, m.Height/2)
		a.Reach.Set(place.Step(m.Up, r.Height/2), geom.Splat(r.Width/2+way).Step(m.Up.Abs(), r.Height/2+r.StepHeight+way))
	}
	m.figure.Firm = (m.Ground == motor.Grounded || m.Mode != motor.Walking) && !r.Unstandable
}

// bounds returns the box around the whole character.
func (m *Mover) bounds() geom.Box { return geom.Around(m.Actor.Center, m.Actor.Volume.Extent()) }
