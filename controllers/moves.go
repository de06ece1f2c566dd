package controllers

import (
	"fmt"
	"math"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Drive is a move that owns the velocity for a time: a dash, a roll, or a tick of root motion.
type Drive struct {
	// Velocity is over its ground, in m/s. It holds whatever the input, the braking and the grip are,
	// and takes the place of impulses too: end the drive to knock the character back.
	Velocity math32.Vector3
	// Seconds is how long it lasts. A drive of 0 only ends the one before.
	Seconds float64
	// Weightless makes the upward part of Velocity count too, and keeps the character from falling and jumping.
	Weightless bool
}

// longestDrive is in seconds.
const longestDrive = 1e4

// Drive implements [Character].
func (c *character) Drive(drive Drive) error {
	d := &c.driver
	velocity, err := d.link.Take("drive's velocity", drive.Velocity, geom.MaxSpeed)
	if err != nil {
		return err
	}
	if !(drive.Seconds >= 0 && drive.Seconds <= longestDrive) {
		return fmt.Errorf("the drive lasts %v s: it must be from 0 to %g", drive.Seconds, longestDrive)
	}
	d.StartDrive(motor.Drive{Velocity: velocity.Capped(geom.MaxSpeed), Left: drive.Seconds, Weightless: drive.Weightless})
	d.Push(geom.Vec{})
	return nil
}

// Driving implements [Character].
func (c *character) Driving() bool { return c.driver.Drive.Left > 0 }

// TurnToward implements [Character].
func (c *character) TurnToward(direction math32.Vector3) {
	aim := geom.From32(direction)
	if !aim.Within(math.MaxFloat32) {
		aim = geom.Vec{}
	}
	c.driver.Aim, c.driver.Actor.Asleep = aim.Unit(), false
}

// TakeJump implements [Character].
func (c *character) TakeJump() bool {
	pending := c.JumpPending()
	c.driver.TakeJump()
	return pending
}
