// Package motor turns a character's state and input into impulses: thrust,
// drag, braking, jumps, gravity and support. It needs no world.
package motor

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Ground says what is under a character.
type Ground uint8

// The ground states, as in package controllers.
const (
	Airborne Ground = iota
	Steep
	Grounded
)

// Mode says how a character moves.
type Mode uint8

// The modes, as in package controllers.
const (
	Walking Mode = iota
	Climbing
	Swimming
	Flying
	Waiting
	Hanging
	Mantling
)

// Input lasts until it is changed.
type Input struct {
	Move                      geom.Vec
	Jump, Crouch, Sprint, Fly bool
}

// State is what the motor knows of a character. It is a plain value.
type State struct {
	Facing geom.Quat
	Input  Input
	// Velocity is the last result of the solver. The motor only reads it.
	Velocity geom.Vec
	// Pending is the impulse, for each kilogram, that the solver gets next.
	Pending geom.Vec
	// Carrier is the velocity of the ground, or of the last one while in the air.
	Carrier geom.Vec
	Up      geom.Vec
	// Normal is that of the ground, and zero in the air.
	Normal  geom.Vec
	Gravity float64 // m/s², against Up
	Height  float64 // m
	// Grip and Slide are its ground's.
	Grip, Slide float64

	Ground    Ground
	Mode      Mode
	Crouching bool
	Crushed   bool
	// Loose says that the ground is a dynamic body, which holds it up through the solver.
	Loose bool
	// Pushed says that Impulse, Force, Knock or Drive may not be zero.
	Pushed    bool
	rising    bool // in a jump that letting go would cut short
	leaping   bool // in the rise of any jump
	jumpsUsed int32
	// JumpWanted is how long a press still counts, and AirTime how long ago it stood, in seconds.
	JumpWanted, AirTime float64

	// Ladder is the way from the feet to the top of its ladder in metres, or 0. Submerged is a share of its height.
	Ladder, Submerged float64
	Drive             Drive
	// Aim, unless it is zero, is the way that it turns to in place of where it walks.
	Aim geom.Vec

	// A plain tick reads none of the rest.

	// Flow is the velocity of its ladder or water.
	Flow geom.Vec
	// Impulse (N·s) and Force (N) come from outside.
	Impulse, Force geom.Vec
	// Knock is the part of its velocity that came from outside. It hands that on to other characters, and its walk not.
	Knock geom.Vec
	// Ledge is the move that is left to the top of the ledge that it holds.
	Ledge geom.Vec
}

// Fields lists the state. Its order is the format of saved games: see package fields before you change it.
func (s *State) Fields(v *fields.Visitor, r *Rules) {
	v.Quat(&s.Facing)
	v.Within(1e30, &s.Input.Move)
	v.Within(fields.Fastest, &s.Velocity, &s.Pending, &s.Carrier, &s.Flow, &s.Knock)
	v.Within(fields.Hardest, &s.Impulse, &s.Force)
	v.Within(2, &s.Up, &s.Normal)
	v.Between(0, 1e4, &s.JumpWanted)
	v.Between(0, fields.Furthest, &s.Grip, &s.Ladder)
	v.Between(0, 1, &s.Submerged)
	v.Float(&s.AirTime)
	v.Usually(9.81, &s.Gravity)
	v.Usually(r.Height, &s.Height)
	v.Bool(&s.Input.Jump, &s.Input.Crouch, &s.Input.Sprint, &s.Input.Fly, &s.Crouching, &s.Crushed, &s.Loose, &s.Pushed, &s.rising, &s.leaping)
	rare := s.Drive != Drive{} || !s.Aim.IsZero() || !s.Ledge.IsZero() || s.Slide != 0 // one bit stands for all of these
	if v.Bool(&rare); rare {
		v.Within(fields.Fastest, &s.Drive.Velocity)
		v.Within(2, &s.Aim)
		v.Within(1e4, &s.Ledge)
		v.Between(0, 1e4, &s.Drive.Left)
		v.Between(0, 1, &s.Slide)
		v.Bool(&s.Drive.Weightless, &s.Drive.ended)
	}
	fields.Whole(v, &s.Ground, Grounded)
	fields.Whole(v, &s.Mode, Mantling)
	fields.Whole(v, &s.jumpsUsed, math.MaxInt32)
	v.Require(s.Gravity >= 0 && s.Gravity <= 2*geom.MaxSpeed && s.Height >= 0.01 && math.Abs(s.Up.Len2()-1) < 1e-6)
}

// Apply adds an impulse, for each kilogram, to those that the solver gets next.
func (s *State) Apply(impulse geom.Vec) { s.Pending = s.Pending.Add(impulse) }

// Heading returns where Facing takes +Z.
func (s *State) Heading() geom.Vec {
	q := &s.Facing
	return geom.Vec{X: 2 * (q.X*q.Z + q.W*q.Y), Y: 2 * (q.Y*q.Z - q.W*q.X), Z: 1 - 2*(q.X*q.X+q.Y*q.Y)}
}

// Turn turns Facing.
func (s *State) Turn(by geom.Quat) { s.Facing = by.Mul(s.Facing).Unit() }

// Next returns the velocity that the pending impulses lead to, if nothing is in the way.
func (s *State) Next() geom.Vec { return s.Velocity.Add(s.Pending) }

// Own returns Next as seen from the ground.
func (s *State) Own() geom.Vec { return s.Velocity.Add(s.Pending).Sub(s.Carrier) }

// Press presses the jump button.
func (s *State) Press(r *Rules) { s.Input.Jump, s.JumpWanted = true, r.JumpBuffer+r.Dt/2 }

// Push adds an impulse from outside, in N·s.
func (s *State) Push(r *Rules, impulse geom.Vec) {
	s.Impulse, s.Pushed = s.Impulse.Add(impulse).Capped(r.Mass*geom.MaxSpeed), true
}

// Land ends a jump or a fall.
func (s *State) Land() { s.jumpsUsed, s.AirTime, s.rising, s.leaping = 0, 0, false, false }

// Halt leaves it at rest in the air, as after a teleport.
func (s *State) Halt() {
	s.Velocity, s.Pending, s.Carrier, s.Impulse, s.Knock, s.Normal = geom.Vec{}, geom.Vec{}, geom.Vec{}, geom.Vec{}, geom.Vec{}, geom.Vec{}
	s.Ground, s.Loose, s.rising, s.leaping, s.Crushed, s.AirTime = Airborne, false, false, false, false, math.MaxFloat32
	if s.Drive, s.Ledge = (Drive{}), (geom.Vec{}); s.OnLedge() {
		s.Mode = Walking
	}
}
