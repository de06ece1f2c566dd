package mover

import (
	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Type is the capsule or the box: a form, and who owns the velocity.
type Type interface {
	form() walk.Form
	enter(m *Mover) error
	leave(m *Mover)
	// reset says that the character's velocity or mass was set from outside: by a teleport, a restore or new settings.
	reset(m *Mover, velocity bool)
	// needsSolver reports whether Bullet must solve its velocity even if nothing else is near.
	needsSolver() bool
	// join fills in its part in the solve.
	join(m *Mover, j *sim.Joining)
	// foresight returns where to keep a walk that was tried while looking ahead, or nil.
	foresight() *foresight
}

// foresight is a move that meets nothing, and where it ends.
type foresight struct {
	valid   bool
	lift    geom.Vec // what the ground adds to the move
	footing walk.Footing
}

// Capsule is the type whose velocity is that of a rigid body in Bullet. Only impulses and rows change it.
type Capsule struct {
	body bindings.Body
	// stale says that the body must be given the character's velocity, after a teleport or a restore.
	stale    bool
	mass     float64 // kg
	foreseen foresight
	shape    bindings.Shape
}

func (*Capsule) form() walk.Form         { return walk.Capsule{} }
func (*Capsule) needsSolver() bool       { return true }
func (c *Capsule) foresight() *foresight { return &c.foreseen }

func (c *Capsule) enter(m *Mover) (err error) {
	body, native := m.figure.Body, m.World.Native
	radius := max(body.Radius, geom.Graze)
	if c.shape, err = native.NewShape(bindings.ShapeSettings{Type: bindings.Capsule, Half: bindings.Vec{X: radius, Y: body.Half.Len() + radius}}); err == nil {
		c.body, err = native.NewBody(bindings.BodySettings{Shape: c.shape, Mass: m.Rules.Mass})
	}
	c.mass, c.stale = m.Rules.Mass, true
	return err
}

func (c *Capsule) leave(m *Mover) {
	_, _ = m.World.Native.FreeBody(c.body), m.World.Native.FreeShape(c.shape) // they fail only once the world is closed
}

func (c *Capsule) reset(m *Mover, velocity bool) {
	if c.stale = c.stale || velocity; m.Actor.Present && c.mass != m.Rules.Mass {
		c.leave(m)
		_ = c.enter(m) // valid settings make a valid body
	}
}

func (c *Capsule) join(m *Mover, j *sim.Joining) {
	j.Body, j.Mass, j.Impulse, j.Velocity, j.Reset = c.body, c.mass, m.Pending.Scale(c.mass), m.Velocity, c.stale
	c.stale = false
}

// Box is the type that keeps its own velocity, and borrows a body only while it shares momentum with something.
type Box struct{}

func (Box) form() walk.Form       { return walk.Box{} }
func (Box) enter(*Mover) error    { return nil }
func (Box) leave(*Mover)          {}
func (Box) reset(*Mover, bool)    {}
func (Box) needsSolver() bool     { return false }
func (Box) foresight() *foresight { return nil }

func (Box) join(m *Mover, j *sim.Joining) { j.Mass, j.Velocity = m.Rules.Mass, m.Next() }
