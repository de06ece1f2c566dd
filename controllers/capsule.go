package controllers

import (
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin"
)

// Capsule is the character that is a Bullet rigid body, floating on a ray a
// step above its feet. It moves by impulses alone, slides round corners, and
// stands against any gravity.
type Capsule struct {
	character
	own capsule
}

// capsule is what only that type of mover has.
type capsule struct {
	rigid
	leg   float64 // m
	mass  float64 // of body, kg
	shape bindings.Shape
	body  bindings.Body
	// reset says that the body in Bullet has lost track of velocity: after a teleport or a restore.
	reset bool
	// foreseen says that stride, worked out while looking ahead, is this tick's whole move.
	foreseen bool
	stride   stride
}

// rigid is the part of a capsule that snapshots hold.
type rigid struct {
	// velocity is that of the body in Bullet. The character's own also has
	// what the leg and gravity have added since, which the next impulse brings.
	velocity geom.Vec
	// planet makes gravity pull toward center.
	planet bool
	center geom.Vec
}

// AttachCapsule makes a node a capsule character, with its feet at the node's origin.
func AttachCapsule(w *plugin.World, node core.INode, settings Settings) (*Capsule, error) {
	c := new(Capsule)
	c.mover.capsule = &c.own
	if err := c.attach(w, c, node, settings); err != nil {
		return nil, attachError("a capsule", node, err)
	}
	return c, nil
}

// SetGravity gives the character a gravity of its own, in m/s², and stands it
// up against that. With zero it keeps the up that it has.
func (c *Capsule) SetGravity(gravity math32.Vector3) error {
	g, err := c.mover.link.Take("gravity", gravity, geom.MaxSpeed)
	if err == nil {
		c.own.planet, c.mover.gravity = false, g.Len()
		c.mover.standUp(g.Neg().Unit())
		c.mover.changed()
	}
	return err
}

// SetGravityCenter pulls the character toward a point of the world, with a
// strength in m/s² that is the same at any distance, until gravity is set again.
func (c *Capsule) SetGravityCenter(center math32.Vector3, strength float64) error {
	point, err := c.mover.link.Take("gravity's centre", center, geom.MaxCoordinate)
	if err != nil {
		return err
	}
	if !(strength >= 0 && strength <= geom.MaxSpeed) {
		return fmt.Errorf("the gravity's strength is %v: it must be from 0 to %g m/s²", strength, geom.MaxSpeed)
	}
	c.own.planet, c.own.center, c.mover.gravity = true, point, strength
	c.mover.faceGravity()
	c.mover.changed()
	return nil
}

func (m *mover) faceGravity() { m.standUp(m.feet.Sub(m.capsule.center).Unit()) }

// standUp turns the capsule to a new up: about its feet for a little, about its middle for a lot.
func (m *mover) standUp(up geom.Vec) {
	if up.IsZero() || up.Sub(m.up).Len2() < 1e-24 {
		return
	}
	if up.Dot(m.up) < 0.95 && m.placed {
		m.feet = m.feet.Step(m.up.Sub(up), m.height/2)
		m.ground, m.footing = Airborne, footing{}
	}
	by := geom.TurnBetween(m.up, up)
	if m.ground == Grounded { // walking round a planet must not lose speed to the curve
		m.velocity = by.Rotate(m.velocity.Sub(m.carrier)).Add(m.carrier)
	}
	m.turn(by)
	m.up, m.actor.Disturbed = up, true
	m.fit()
}

// fitCapsule makes the body narrower where there is too little height above the leg.
func (m *mover) fitCapsule() {
	leg := m.rules.StepHeight
	if m.height < m.rules.Height {
		leg = min(leg, 0.75*m.height)
	}
	leg = min(leg, 0.98*m.height)
	radius := min(m.rules.Width, m.height-leg) / 2
	m.capsule.leg, m.bodyRise = leg, (leg+m.height)/2
	m.body = geom.Volume{Half: m.up.Scale((m.height-leg)/2 - radius), Radius: radius}
	m.actor.Volume = geom.Volume{Half: m.up.Scale(m.height/2 - radius), Radius: radius}
}
