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
	// TakeJump is JumpPending, and uses the press up, so that the move of a hook is the only one that it makes.
	TakeJump() bool
	// TurnToward turns it toward a direction at its TurnSpeed, wherever it walks, until it is given zero.
	TurnToward(direction math32.Vector3)

	// Drive takes over its velocity for a time. It still collides, steps and follows the
	// ground. When that is over, it keeps no more speed than its Move asks for.
	Drive(drive Drive) error
	// Driving reports whether a drive goes on in the next tick.
	Driving() bool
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

	// Fits reports whether, at its present height and with its feet at a place, it would be
	// clear of all that it collides with, other characters too. It need not have ground there.
	Fits(feet math32.Vector3) bool

	// Settings returns a copy of them.
	Settings() Settings
	// SetSettings changes them from the next tick on. It grows taller only where there is room.
	SetSettings(settings Settings) error
	// InWorld reports whether it takes part in the next tick.
	InWorld() bool

	// Save appends its state to dst, with its held input and without its settings.
	Save(dst []byte) []byte
	// Load takes what Save wrote, for this character or another. Bytes
	// that it cannot use get an error and change nothing.
	Load(state []byte) error
	// Replay loads a state that is up to 1,024 ticks old, and steps the character
	// alone to the present, calling steer before each tick with a count from 0.
	// Nothing else changes, nothing gives way to it, and no hook or event runs.
	Replay(state []byte, ticks int, steer func(tick int)) error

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

// character is the public side of a driver, which both types embed.
type character struct {
	driver driver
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
	if d := &c.driver; move != d.Input.Move {
		d.Input.Move, d.Actor.Asleep = move, false
	}
}

// Jump implements [Character].
func (c *character) Jump() {
	c.driver.Press(&c.driver.Rules.Rules)
	c.driver.Actor.Asleep = false
}

func (c *character) hold(button *bool, on bool) {
	if *button != on {
		*button, c.driver.Actor.Asleep = on, false
	}
}

// ReleaseJump implements [Character].
func (c *character) ReleaseJump() { c.hold(&c.driver.Input.Jump, false) }

// Crouch implements [Character].
func (c *character) Crouch(on bool) { c.hold(&c.driver.Input.Crouch, on) }

// Sprint implements [Character].
func (c *character) Sprint(on bool) { c.hold(&c.driver.Input.Sprint, on) }

// Fly implements [Character].
func (c *character) Fly(on bool) { c.hold(&c.driver.Input.Fly, on) }

// Input implements [Character].
func (c *character) Input() Input {
	in := &c.driver.Input
	return Input{in.Move.Narrow(), in.Jump, in.Crouch, in.Sprint, in.Fly}
}

// SetInput implements [Character].
func (c *character) SetInput(input Input) {
	c.Move(input.Move)
	if !input.Jump {
		c.ReleaseJump()
	} else if !c.driver.Input.Jump {
		c.Jump()
	}
	c.Crouch(input.Crouch)
	c.Sprint(input.Sprint)
	c.Fly(input.Fly)
}

// JumpPending implements [Character].
func (c *character) JumpPending() bool { return c.driver.JumpWanted > 0 }

// ApplyImpulse implements [Character].
func (c *character) ApplyImpulse(impulse math32.Vector3) error {
	v, err := c.driver.link.Take("impulse", impulse, link.MaxImpulse)
	if err == nil {
		c.driver.Push(v)
	}
	return err
}

// SetForce implements [Character].
func (c *character) SetForce(force math32.Vector3) error {
	v, err := c.driver.link.Take("force", force, link.MaxImpulse)
	if err == nil && v != c.driver.Force {
		c.driver.Force = v
		c.driver.Push(geom.Vec{})
	}
	return err
}

// Teleport implements [Character].
func (c *character) Teleport(feet math32.Vector3) error {
	to, err := c.driver.link.Take("teleport's target", feet, geom.MaxCoordinate)
	if err == nil {
		c.driver.Teleport(to)
		c.driver.link.Forget()
		c.driver.link.WritePosition(to)
	}
	return err
}

// Face implements [Character].
func (c *character) Face(direction math32.Vector3) error {
	d := &c.driver
	to, err := d.link.Take("direction to face", direction, math.MaxFloat32)
	level := to.Without(d.Up)
	if err != nil || level.Len() <= 1e-6*to.Len() {
		return err
	}
	heading := d.Heading()
	d.FaceAs(geom.Turn(d.Up.Scale(math.Atan2(heading.Cross(level).Dot(d.Up), heading.Dot(level)))).Mul(d.Facing))
	d.link.Forget()
	d.link.WriteRotation(d.Facing)
	return nil
}

// Feet implements [Character].
func (c *character) Feet() math32.Vector3 { return c.driver.Feet().Narrow() }

// Position returns Feet, in place of the component's own place under its node, which is always zero.
func (c *character) Position() math32.Vector3 { return c.Feet() }

// SetPosition is Teleport, so that it sets what Position returns. It ignores a place that Teleport refuses.
func (c *character) SetPosition(x, y, z float32) { _ = c.Teleport(math32.Vector3{X: x, Y: y, Z: z}) }

// SetPositionVec is SetPosition.
func (c *character) SetPositionVec(feet *math32.Vector3) { c.SetPosition(feet.X, feet.Y, feet.Z) }

// SetPositionX is SetPosition for one coordinate.
func (c *character) SetPositionX(x float32) { c.setCoordinate(0, x) }

// SetPositionY is SetPosition for one coordinate.
func (c *character) SetPositionY(y float32) { c.setCoordinate(1, y) }

// SetPositionZ is SetPosition for one coordinate.
func (c *character) SetPositionZ(z float32) { c.setCoordinate(2, z) }

func (c *character) setCoordinate(axis int, value float32) {
	feet := c.Feet()
	feet.SetComponent(axis, value)
	c.SetPositionVec(&feet)
}

// Velocity implements [Character].
func (c *character) Velocity() math32.Vector3 { return c.driver.Outlook().Narrow() }

// State implements [Character].
func (c *character) State() (feet, velocity mgl64.Vec3) {
	return c.driver.Feet().Array(), c.driver.Outlook().Array()
}

// Ground implements [Character].
func (c *character) Ground() Ground { return Ground(c.driver.Ground) }

// GroundNormal implements [Character].
func (c *character) GroundNormal() math32.Vector3 { return c.driver.Normal.Narrow() }

// GroundNode implements [Character].
func (c *character) GroundNode() core.INode { return link.OwnerOf(c.driver.Support()) }

// GroundVelocity implements [Character].
func (c *character) GroundVelocity() math32.Vector3 { return c.driver.Carrier.Narrow() }

// WallNormal implements [Character].
func (c *character) WallNormal() math32.Vector3 { return c.driver.WallNormal().Narrow() }

// Mode implements [Character].
func (c *character) Mode() Mode { return Mode(c.driver.Mode) }

// Up implements [Character].
func (c *character) Up() math32.Vector3 { return c.driver.Up.Narrow() }

// Facing implements [Character].
func (c *character) Facing() math32.Vector3 {
	if c.driver.Rules.TurnSpeed == 0 {
		return c.driver.link.Affine().Rot.Rotate(geom.Vec{Z: 1}).Narrow()
	}
	return c.driver.Heading().Narrow()
}

// Height implements [Character].
func (c *character) Height() float64 { return c.driver.Height }

// Crouching implements [Character].
func (c *character) Crouching() bool { return c.driver.Crouching }

// Settings implements [Character].
func (c *character) Settings() Settings {
	s := Settings(c.driver.Rules.Settings)
	s.Ignores = slices.Clone(s.Ignores)
	return s
}

// SetSettings implements [Character].
func (c *character) SetSettings(settings Settings) error {
	d := &c.driver
	if err := d.link.Check(); err != nil {
		return err
	}
	rules, err := rulesFor(d.link.Stage, settings)
	if err != nil {
		return err
	}
	if d.Rules.TurnSpeed == 0 {
		d.FaceAs(d.link.Affine().Rot)
	}
	d.SetRules(rules)
	return nil
}

// InWorld implements [Character].
func (c *character) InWorld() bool { return c.driver.link.InWorld() }

// Dispose takes the character out of the world and off its node. It can be repeated.
func (c *character) Dispose() { c.driver.link.Dispose() }

// Clone returns an empty node: attach a new character to a cloned node.
func (c *character) Clone() core.INode { return core.NewNode() }
