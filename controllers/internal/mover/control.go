package mover

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// What a game does to a character between ticks.

// Push implements sim.Mover.
func (m *Mover) Push(impulse geom.Vec) {
	m.State.Push(&m.Rules.Rules, impulse)
	m.changed()
}

// changed follows any change to where it is or may get.
func (m *Mover) changed() {
	m.Actor.Asleep = false
	m.publish()
	m.World.ActorMoved()
}

// Teleport puts the feet somewhere, at rest.
func (m *Mover) Teleport(feet geom.Vec) {
	if m.Actor.Present {
		m.World.Disturb(m.bounds())
	}
	m.figure.Place, m.figure.Previous, m.lag, m.previousLag = feet, feet, 0, 0
	m.crusher, m.side = 0, geom.Vec{}
	m.Halt()
	m.stand(&walk.Footing{})
	m.placed, m.Actor.Disturbed, m.touches = false, true, m.touches[:0]
	m.restored()
	m.changed()
}

// SetRules changes the settings. It grows taller only where there is room.
func (m *Mover) SetRules(r *Rules) {
	m.World.Disturb(m.bounds())
	m.Rules, m.Height, m.Actor.Disturbed = r, min(m.Height, r.Height), true
	m.fit()
	m.Type.reset(m, false)
	m.Actor.Forget()
	m.changed()
}

// SetGravity gives it a gravity of its own, in m/s².
func (m *Mover) SetGravity(gravity geom.Vec) {
	m.planet, m.Gravity = false, gravity.Len()
	m.standUp(gravity.Neg().Unit())
	m.changed()
}

// SetGravityCenter pulls it toward a point, with a strength in m/s².
func (m *Mover) SetGravityCenter(center geom.Vec, strength float64) {
	m.planet, m.center, m.Gravity = true, center, strength
	m.standUp(m.figure.Place.Sub(center).Unit())
	m.changed()
}

// OnPlanet reports whether its gravity has a centre.
func (m *Mover) OnPlanet() bool { return m.planet }

// standUp turns it to a new up: about its feet for a little. For a lot it turns about its middle, and is placed anew.
func (m *Mover) standUp(up geom.Vec) {
	if up.IsZero() || up.Sub(m.Up).Len2() < 1e-24 {
		return
	}
	if up.Dot(m.Up) < tolerance.Alike && m.placed {
		m.figure.Place, m.placed = m.figure.Place.Step(m.Up.Sub(up), m.Height/2), false
		m.stand(&walk.Footing{})
	}
	by := geom.TurnBetween(m.Up, up)
	if own := m.Own(); m.Ground == motor.Grounded { // walking round a planet must not lose speed to the curve
		m.Apply(by.Rotate(own).Sub(own))
		m.footing.Normal = by.Rotate(m.footing.Normal)
	}
	m.Turn(by)
	m.Up, m.Actor.Disturbed = up, true
	m.fit()
}

// FaceAs stands it upright, as near to a rotation as that allows, with no turn to draw.
func (m *Mover) FaceAs(rotation geom.Quat) {
	m.Facing = rotation
	m.Turn(geom.TurnBetween(rotation.Rotate(geom.UnitY()), m.Up))
	m.previousFacing = m.Facing
}

// Outlook returns the velocity that the next tick starts from: with the
// impulses that wait for it, and the change in its ground's velocity.
func (m *Mover) Outlook() geom.Vec {
	v := m.Next().Step(m.Impulse, m.Rules.PerMass)
	support, belt := m.Support(), m.belt
	if !m.placed && m.Actor.Present {
		support, belt = m.groundAfterPlacing()
	} else if m.Ground != motor.Grounded || m.Mode != motor.Walking {
		return v
	}
	if support == nil || m.placed && support.Dynamic() {
		return v
	}
	return v.Add(support.VelocityAt(m.figure.Place, m.Rules.Dt).Add(belt).Sub(m.Carrier))
}

// groundAfterPlacing returns what the next tick will find under the feet, and its surface's velocity.
func (m *Mover) groundAfterPlacing() (support *sim.Collider, belt geom.Vec) {
	f := &m.figure
	filter := sim.Filter{Ignores: m.Actor.Layers.Ignores, Skip: &m.Actor.Collider}
	across := m.Actor.Volume.Extent().Mul(geom.Splat(1).Sub(m.Up.Abs()))
	for _, sole := range [...]geom.Volume{{}, {Half: across.Add(geom.Splat(geom.Graze))}} {
		found, ok := m.World.Cast(sole, f.Place.Step(m.Up, f.Rise), m.Up.Scale(-f.Rise-tolerance.Feel), filter)
		if ok && found.Normal.Dot(m.Up) >= m.Rules.Walkable {
			var cell uint16
			if grid := found.Collider.Voxels; grid != nil {
				cell = grid.At(found.Cell)
			}
			return found.Collider, found.Collider.MaterialAt(cell).Belt.Without(m.Up)
		}
	}
	return nil, geom.Vec{}
}

// Support returns what it stands or slides on, or nil.
func (m *Mover) Support() *sim.Collider {
	if c := m.footing.Support; c != nil && c.Present && c.ID == m.support {
		return c
	}
	return nil
}

// Drawn returns the feet and the facing at a share of the last tick, smoothed over steps.
func (m *Mover) Drawn(share float64) (feet geom.Vec, facing geom.Quat) {
	lag := m.previousLag + (m.lag-m.previousLag)*share
	return m.figure.Previous.Lerp(m.figure.Place, share).Step(m.Up, -lag), m.previousFacing.Blend(m.Facing, share)
}
