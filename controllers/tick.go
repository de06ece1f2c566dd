package controllers

import (
	"math"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// mover is a character as the simulation steps it. A tick is Plan, Bullet's
// step, Carry and Finish; a box with nothing moving near it does all in Plan.
type mover struct {
	actor sim.Actor
	link  link.Component
	state
	plan
	// body is what collides: the box, or the capsule above its leg. Its centre is bodyRise above the feet.
	body     geom.Volume
	bodyRise float64
	capsule  *capsule // nil for a box

	intent  geom.Vec  // the velocity before anything was hit
	touched [3]uint32 // becomes touching
	solver  solverPart
	zones   []zone
}

func (m *mover) Plan(s *sim.Scratch) (done bool) {
	m.previous, m.previousLag, m.previousFacing = m.feet, m.lag, m.facing
	m.touched, m.wall = [3]uint32{}, math32.Vector3{}
	if m.actor.Probes != nil {
		*m.actor.Probes = (*m.actor.Probes)[:0]
	}
	if m.strolls() {
		m.plan, m.velocity = plan{follow: true}, m.walk(m.velocity, true)
		if m.crossClearing(s) {
			return true
		}
	} else {
		if m.waits(s) {
			return true
		}
		m.prepare(s)
		m.plan = m.drive()
		m.velocity = m.velocity.Capped(geom.MaxSpeed)
	}
	m.intent = m.velocity
	if m.jumped {
		s.Report(sim.Event{Type: sim.Jumped, Actor: &m.actor, Point: m.feet, Normal: m.up, Speed: m.velocity.Dot(m.up) + m.fall})
	}
	if m.capsule != nil || m.actor.NearBodies {
		m.enterSolver(s)
		return false
	}
	if m.actor.InCompany {
		return false
	}
	m.Finish(s)
	return true
}

// strolls reports whether it only walks on fixed, still ground, so that the motor has nothing to do but walk.
func (m *mover) strolls() bool {
	return m.ground == Grounded && m.mode == Walking && !m.actor.Disturbed && !m.pushed && m.jumpWanted == 0 &&
		!m.input.crouch && !m.input.fly && !m.crouching && m.height == m.rules.Height && len(m.zones) == 0 &&
		m.up.Y == 1 && m.velocity.Y == 0 && m.carrier.IsZero() && m.belt.IsZero() && m.support.Fixed() &&
		(m.capsule == nil || !m.capsule.planet)
}

// waits holds the character while it is in voxels that are not loaded.
func (m *mover) waits(s *sim.Scratch) bool {
	if !m.actor.Disturbed && m.mode != Waiting {
		return false
	}
	m.mode = Walking
	if s.Unloaded(geom.Around(m.actor.Center, m.actor.Volume.Extent()).Grown(-0.1 * min(m.rules.Width, m.height))) {
		m.mode, m.velocity, m.plan = Waiting, geom.Vec{}, plan{}
	}
	return m.mode == Waiting
}

// prepare settles what the motor needs to know: which way is up, the height, and the ground's velocity.
func (m *mover) prepare(s *sim.Scratch) {
	if m.capsule != nil && m.capsule.planet {
		m.faceGravity()
	}
	if m.input.crouch || m.crouching || m.height != m.rules.Height {
		m.crouch(s)
	}
	if !m.placed {
		m.place(s)
	}
	if m.ground == Grounded && (!m.support.Fixed() || m.carrier != m.belt) {
		m.ride()
	}
}

// place finds the ground under a character that was just put somewhere. That is no landing.
func (m *mover) place(s *sim.Scratch) {
	m.placed, m.plan = true, plan{}
	m.pushOut(s)
	var first stride
	m.gatherFor(s, geom.Vec{})
	if m.attempt(s, &first, geom.Vec{}); first.ground == Grounded {
		m.feet, m.ground, m.footing = first.feet, Grounded, first.footing
	}
	m.previous = m.feet
	m.publish()
	m.crossZones(s)
}

func (m *mover) Finish(s *sim.Scratch) {
	if m.mode == Waiting {
		return
	}
	move := m.velocity.Scale(m.rules.dt)
	if m.actor.Slot >= 0 {
		move = m.leaveSolver(s)
	}
	if m.follow { // less what the ground has carried it
		move = move.Sub(m.feet.Sub(m.previous)).Without(m.up)
	} else if m.solver.escort != nil {
		move, m.solver.pushers = move.Sub(m.feet.Sub(m.previous)), [2]*sim.Body{}
	}
	if m.actor.Disturbed && !m.actor.NearBodies {
		m.pushOut(s)
	}
	m.travel(s, move)
	if lift := m.solver.lift; lift != nil && m.ground != Grounded && m.velocity.Sub(m.intent).Dot(m.up) > 0 {
		m.land(s, footing{support: lift, normal: m.up, grip: lift.Grip})
	}
	if m.actor.NearBodies || m.actor.InCompany && m.overlapsCompany(s, m.feet) {
		m.pushOut(s)
	}
	if m.ground != Grounded {
		m.velocity = m.velocity.Step(m.up, -m.fall)
		m.airTime += m.rules.dt
	}
	m.solver.pushers, m.solver.lift, m.solver.escort = [2]*sim.Body{}, nil, nil
	m.arrive(s, move)
}

// arrive ends a tick that made a move.
func (m *mover) arrive(s *sim.Scratch, move geom.Vec) {
	m.touching = m.touched
	m.actor.WillGather = !m.clearing.holds(m.feet.Add(move))
	m.publish()
	if len(m.zones) > 0 || s.World.HasZones() {
		m.crossZones(s)
	}
	m.rest()
}

// rest lets the drawn feet catch up, and sends a character with nothing to do to sleep.
func (m *mover) rest() {
	if m.lag != 0 {
		if m.lag *= m.rules.lagged; math.Abs(m.lag) < 1e-4 {
			m.lag = 0
		}
	}
	if m.actor.Probes != nil && m.capsule != nil {
		center := m.feet.Step(m.up, m.bodyRise)
		m.probe(sim.Probe{Kind: sim.ProbeBody, From: center.Sub(m.body.Half), To: center.Add(m.body.Half), Half: geom.Splat(m.body.Radius)})
	}
	if m.velocity.IsZero() && m.input.move.IsZero() && m.follow && m.ground == Grounded && m.support.Fixed() && m.belt.IsZero() &&
		!m.pushed && !m.actor.Disturbed && m.jumpWanted == 0 && m.previousLag == 0 && m.lag == 0 && m.submerged <= swimDepth &&
		m.crouching == m.input.crouch && m.feet.Sub(m.previous).Len2() < 1e-18 {
		m.actor.Asleep, m.previous, m.previousFacing = true, m.feet, m.facing
	}
}

// fit sizes the volumes to the height, the width and the way up.
func (m *mover) fit() {
	r := m.rules
	m.actor.Layers = r.layers
	if m.capsule != nil {
		m.fitCapsule()
	} else {
		m.body, m.bodyRise = geom.Volume{Half: geom.Vec{X: r.Width / 2, Y: m.height / 2, Z: r.Width / 2}}, m.height/2
		m.actor.Volume = m.body
	}
	m.publish()
}

// publish tells the world where the character is, and how far it may get in the next tick.
func (m *mover) publish() {
	r, a := m.rules, &m.actor
	a.Center = m.feet.Step(m.up, m.height/2)
	v := m.velocity.Abs()
	speed := v.X + v.Y + v.Z + min(r.Acceleration*r.dt, r.MaxSpeed) + 2
	if m.pushed {
		speed = min(speed+m.impulse.Step(m.force, r.dt).Len()*r.perMass, 2*geom.MaxSpeed)
	}
	way := speed * r.dt
	half := geom.Splat(r.Width/2+way).Step(m.up.Abs(), r.Height/2+r.StepHeight+way)
	a.Reach.Set(m.feet.Step(m.up, r.Height/2), half)
	a.Stride = float32(way)
}

func (m *mover) Push(impulse geom.Vec) {
	m.addImpulse(impulse)
	m.changed()
}

func (m *mover) addImpulse(impulse geom.Vec) {
	m.impulse, m.pushed = m.impulse.Add(impulse).Capped(m.rules.Mass*geom.MaxSpeed), true
}

// changed follows any change between ticks to where it is or may get.
func (m *mover) changed() {
	m.actor.Asleep = false
	m.publish()
	m.link.Stage.Sim.ActorMoved()
}

func (m *mover) teleport(feet geom.Vec) {
	m.feet, m.previous, m.lag, m.previousLag = feet, feet, 0, 0
	m.velocity, m.carrier, m.impulse = geom.Vec{}, geom.Vec{}, geom.Vec{}
	m.ground, m.footing, m.placed, m.actor.Disturbed = Airborne, footing{}, false, true
	m.rising, m.leaping, m.crushed, m.airTime = false, false, false, math.MaxFloat32
	if m.capsule != nil {
		m.capsule.velocity, m.capsule.reset = geom.Vec{}, true
	}
	m.changed()
}

// drawnFeet returns the feet at a share of the last tick, smoothed over steps.
func (m *mover) drawnFeet(share float64) geom.Vec {
	return m.previous.Lerp(m.feet, share).Step(m.up, -m.previousLag-(m.lag-m.previousLag)*share)
}

func (m *mover) Draw(frame sim.Frame) {
	if m.link.Displaced() {
		if at := m.link.Affine(); at.Check() == nil {
			m.teleport(at.Pos)
		}
	}
	feet, facing := &m.feet, &m.facing
	if frame.Smooth {
		feet, facing = new(m.drawnFeet(frame.Share)), new(m.previousFacing.Blend(m.facing, frame.Share))
	}
	m.link.WritePosition(*feet)
	if m.rules.TurnSpeed > 0 {
		m.link.WriteRotation(*facing)
	}
}

func (m *mover) probe(p sim.Probe) {
	const most = 64
	if probes := m.actor.Probes; probes != nil && (len(*probes) < most || p.Kind == sim.ProbeBody) {
		*probes = append(*probes, p)
	}
}

func native(v geom.Vec) bindings.Vec { return bindings.Vec(v) }
