package mover

import (
	"iter"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Drawer says where a character is drawn. Ask its actor's Mover, to which a network client adds its smoothing.
type Drawer interface {
	Drawn(share float64) (feet geom.Vec, facing geom.Quat)
}

// Self returns the mover that another type embeds.
func (m *Mover) Self() *Mover { return m }

// Appearance is what can be seen of a character that another machine simulates.
type Appearance struct {
	// Pose is its feet and its facing, and Previous those of a tick ago.
	Pose, Previous geom.Pose
	// Carrier is the part of Velocity that its ground gives it.
	Velocity, Carrier geom.Vec
	Ground            motor.Ground
	Mode              motor.Mode
	Crouching         bool
}

// Show stands in for a tick. Others then meet it as they would one that is asleep.
func (m *Mover) Show(a *Appearance) {
	r := m.Rules
	m.Halt()
	m.stand(&walk.Footing{})
	m.figure.Previous, m.figure.Place, m.previousFacing, m.Facing = a.Previous.Pos, a.Pose.Pos, a.Previous.Rot, a.Pose.Rot
	m.lag, m.previousLag, m.placed, m.figure.Intent = 0, 0, true, a.Velocity
	m.Velocity, m.Carrier, m.Ground, m.Mode, m.Crouching = a.Velocity, a.Carrier, a.Ground, a.Mode, a.Crouching
	m.Input = motor.Input{Crouch: a.Crouching, Fly: a.Mode == motor.Flying}
	if r.MaxSpeed > 0 {
		m.Input.Move = m.Own().Scale(1 / r.MaxSpeed).Capped(1)
	}
	up, height := geom.UnitY(), r.Height
	if _, box := m.Type.(Box); !box && (m.Facing.X != 0 || m.Facing.Z != 0) {
		up = m.Facing.Rotate(up)
	}
	if a.Crouching {
		height = min(height, r.CrouchHeight)
	}
	if a.Ground != motor.Airborne {
		m.Normal = up
	}
	if up != m.Up || height != m.Height {
		m.Up, m.Height = up, height
		m.fit()
	}
	m.changed()
	m.Actor.Asleep = true
}

// Touching yields the IDs of its ground and of what it presses against.
func (m *Mover) Touching() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if m.support != 0 && !yield(m.support) {
			return
		}
		for i := range m.touches {
			if !yield(m.touches[i].id) {
				return
			}
		}
	}
}

// TakeJump uses up the press of the jump button that waits, if one does.
func (m *Mover) TakeJump() {
	if m.JumpWanted > 0 {
		m.taken.any, m.taken.fresh = true, m.freshPress()
	}
	m.JumpWanted = 0
}

// Presses reports whether the jump button was pressed since the last tick, and whether the game has taken a press since the last call.
func (m *Mover) Presses() (pressed, taken bool) {
	pressed, taken = m.freshPress() || m.taken.fresh, m.taken.any
	m.taken.any, m.taken.fresh = false, false
	return pressed, taken
}

func (m *Mover) freshPress() bool { return m.JumpWanted > m.Rules.JumpBuffer }
