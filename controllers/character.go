package controllers

import (
	"math"

	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
)

// Character is a [*Capsule] or a [*Box]. It is a g3n node, whose Parent is the
// node that it drives; subscribe to it for its events. Input is held until it
// is changed. Vectors are along the world's axes, and results are those of the
// last tick. The methods that return an error fail on a number that is not
// finite or is out of range, and on a character that is out of the world.
type Character interface {
	core.INode

	// Move sets the direction to go in. Its length, capped at 1, scales the top
	// speed. Its upward part counts only on ladders, in water and in flight.
	// One that is not finite counts as zero.
	Move(direction math32.Vector3)
	// Jump presses the jump button. The press is kept until a tick takes it.
	Jump()
	// ReleaseJump lets go of it, which halves the speed of a jump that is still rising.
	ReleaseJump()
	// Crouch lowers the head and halves the speed. It stands up again once there is room.
	Crouch(on bool)
	// Sprint multiplies the top speed by the SprintFactor.
	Sprint(on bool)
	// Fly frees it of gravity. It still collides.
	Fly(on bool)
	// Input returns what is held.
	Input() Input
	// SetInput sets all of it at once, as a server does for a client. Jump is pressed when it turns true.
	SetInput(input Input)
	// JumpPending reports a press that no jump has used yet. A hook can give it a move of its own.
	JumpPending() bool

	// ApplyImpulse pushes it once, in N·s.
	ApplyImpulse(impulse math32.Vector3) error
	// SetForce pushes it, in N, until it is set again.
	SetForce(force math32.Vector3) error
	// Teleport puts its feet at a point, at rest, without touching what lies between.
	Teleport(feet math32.Vector3) error
	// Face turns it and its node about its up, at once, toward a direction; walking
	// turns it again. A direction with no level part changes nothing.
	Face(direction math32.Vector3) error

	// Feet returns its position. The node's is the smoothed one that is drawn.
	Feet() math32.Vector3
	// Velocity is in m/s, with that of its ground, and without the lift of a step or
	// a slope. It includes impulses at once, so Mass·(wanted - Velocity) is the impulse to any velocity.
	Velocity() math32.Vector3
	// State returns Feet and Velocity in full precision.
	State() (feet, velocity mgl64.Vec3)
	// Ground says what is under it.
	Ground() Ground
	// GroundNormal has length 1, or is zero while it is airborne.
	GroundNormal() math32.Vector3
	// GroundNode is the node that it stands or slides on, or nil.
	GroundNode() core.INode
	// GroundVelocity is that of its ground in m/s, or of the last one while it is airborne.
	GroundVelocity() math32.Vector3
	// WallNormal points away from a wall that it pressed against in the last tick, or is zero.
	WallNormal() math32.Vector3
	// Mode says how it moves.
	Mode() Mode
	// Up is against its gravity, at length 1.
	Up() math32.Vector3
	// Facing is where its node's +Z points, at length 1.
	Facing() math32.Vector3
	// Height is from feet to head now, in metres.
	Height() float64
	// Crouching reports whether it crouches, by input or for lack of room.
	Crouching() bool

	// Settings returns a copy of them.
	Settings() Settings
	// SetSettings changes them from the next tick on. It grows taller only where there is room.
	SetSettings(settings Settings) error
	// InWorld reports whether it takes part in the next tick.
	InWorld() bool

	base() *character
}

// Input is what a character has been told to do.
type Input struct {
	// Move is the direction.
	Move math32.Vector3
	// Jump, Crouch, Sprint and Fly are the buttons.
	Jump, Crouch, Sprint, Fly bool
}

type (
	node = core.Node
	tie  = link.Tie
)

// character is the public side of a mover, which both types embed.
type character struct {
	mover mover
	tie
	node
}

func (c *character) base() *character { return c }

// Move implements [Character].
func (c *character) Move(direction math32.Vector3) {
	move := geom.From32(direction)
	if !move.Within(1e30) {
		move = geom.Vec{}
	}
	if m := &c.mover; move != m.input.move {
		m.input.move, m.actor.Asleep = move, false
	}
}

// Jump implements [Character].
func (c *character) Jump() {
	m := &c.mover
	m.input.jump, m.jumpWanted, m.actor.Asleep = true, m.rules.JumpBuffer+m.rules.dt/2, false
}

func (c *character) hold(button *bool, on bool) {
	if *button != on {
		*button, c.mover.actor.Asleep = on, false
	}
}

// ReleaseJump implements [Character].
func (c *character) ReleaseJump() { c.hold(&c.mover.input.jump, false) }

// Crouch implements [Character].
func (c *character) Crouch(on bool) { c.hold(&c.mover.input.crouch, on) }

// Sprint implements [Character].
func (c *character) Sprint(on bool) { c.hold(&c.mover.input.sprint, on) }

// Fly implements [Character].
func (c *character) Fly(on bool) { c.hold(&c.mover.input.fly, on) }

// Input implements [Character].
func (c *character) Input() Input {
	in := &c.mover.input
	return Input{in.move.Narrow(), in.jump, in.crouch, in.sprint, in.fly}
}

// SetInput implements [Character].
func (c *character) SetInput(input Input) {
	c.Move(input.Move)
	if !input.Jump {
		c.ReleaseJump()
	} else if !c.mover.input.jump {
		c.Jump()
	}
	c.Crouch(input.Crouch)
	c.Sprint(input.Sprint)
	c.Fly(input.Fly)
}

// JumpPending implements [Character].
func (c *character) JumpPending() bool { return c.mover.jumpWanted > 0 }

// ApplyImpulse implements [Character].
func (c *character) ApplyImpulse(impulse math32.Vector3) error {
	v, err := c.mover.link.Take("impulse", impulse, link.MaxImpulse)
	if err == nil {
		c.mover.Push(v)
	}
	return err
}

// SetForce implements [Character].
func (c *character) SetForce(force math32.Vector3) error {
	v, err := c.mover.link.Take("force", force, link.MaxImpulse)
	if err == nil && v != c.mover.force {
		c.mover.force = v
		c.mover.Push(geom.Vec{})
	}
	return err
}

// Teleport implements [Character].
func (c *character) Teleport(feet math32.Vector3) error {
	to, err := c.mover.link.Take("teleport's target", feet, geom.MaxCoordinate)
	if err == nil {
		c.mover.teleport(to)
		c.mover.link.Forget()
		c.mover.link.WritePosition(to)
	}
	return err
}

// Face implements [Character].
func (c *character) Face(direction math32.Vector3) error {
	m := &c.mover
	to, err := m.link.Take("direction to face", direction, math.MaxFloat32)
	level := to.Without(m.up)
	if err != nil || level.Len() <= 1e-6*to.Len() {
		return err
	}
	m.turn(geom.Turn(m.up.Scale(math.Atan2(m.heading().Cross(level).Dot(m.up), m.heading().Dot(level)))))
	m.previousFacing = m.facing
	m.link.Forget()
	m.link.WriteRotation(m.facing)
	return nil
}

// Feet implements [Character].
func (c *character) Feet() math32.Vector3 { return c.mover.feet.Narrow() }

// Position returns Feet, in place of the component's own place under its node, which is always zero.
func (c *character) Position() math32.Vector3 { return c.Feet() }

// Velocity implements [Character].
func (c *character) Velocity() math32.Vector3 { return c.mover.pushedVelocity().Narrow() }

// State implements [Character].
func (c *character) State() (feet, velocity mgl64.Vec3) {
	return c.mover.feet.Array(), c.mover.pushedVelocity().Array()
}

// Ground implements [Character].
func (c *character) Ground() Ground { return c.mover.ground }

// GroundNormal implements [Character].
func (c *character) GroundNormal() math32.Vector3 { return c.mover.normal.Narrow() }

// GroundNode implements [Character].
func (c *character) GroundNode() core.INode { return link.OwnerOf(c.mover.support) }

// GroundVelocity implements [Character].
func (c *character) GroundVelocity() math32.Vector3 { return c.mover.carrier.Narrow() }

// WallNormal implements [Character].
func (c *character) WallNormal() math32.Vector3 { return c.mover.wall }

// Mode implements [Character].
func (c *character) Mode() Mode { return c.mover.mode }

// Up implements [Character].
func (c *character) Up() math32.Vector3 { return c.mover.up.Narrow() }

// Facing implements [Character].
func (c *character) Facing() math32.Vector3 {
	if c.mover.rules.TurnSpeed == 0 {
		return c.mover.link.Affine().Rot.Rotate(geom.Vec{Z: 1}).Narrow()
	}
	return c.mover.heading().Narrow()
}

// Height implements [Character].
func (c *character) Height() float64 { return c.mover.height }

// Crouching implements [Character].
func (c *character) Crouching() bool { return c.mover.crouching }

// Settings implements [Character].
func (c *character) Settings() Settings {
	s := c.mover.rules.Settings
	s.Ignores = slices.Clone(s.Ignores)
	return s
}

// SetSettings implements [Character].
func (c *character) SetSettings(settings Settings) error {
	m := &c.mover
	if err := m.link.Check(); err != nil {
		return err
	}
	r, err := rulesFor(m.link.Stage, settings)
	if err != nil {
		return err
	}
	if m.rules.TurnSpeed == 0 {
		m.faceAs(m.link.Affine().Rot)
	}
	m.rules, m.height, m.actor.Disturbed = r, min(m.height, r.Height), true
	m.fit()
	m.weigh()
	m.actor.Forget()
	m.changed()
	return nil
}

// InWorld implements [Character].
func (c *character) InWorld() bool { return c.mover.link.InWorld() }

// Dispose takes the character out of the world and off its node. It can be repeated.
func (c *character) Dispose() { c.mover.link.Dispose() }

// Clone returns an empty node: attach a new character to a cloned node.
func (c *character) Clone() core.INode { return core.NewNode() }
