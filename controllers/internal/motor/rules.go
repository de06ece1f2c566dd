package motor

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Settings are those of package controllers, field for field.
type Settings struct {
	Height, Width, Mass                         float64
	MaxSpeed, Acceleration, Braking, AirControl float64
	StepHeight, MaxSlope, JumpHeight            float64
	Jumps                                       int
	CoyoteTime, JumpBuffer, CrouchHeight        float64
	EdgeGuard                                   bool
	Cast                                        voxel.Cast
	SprintFactor, ClimbSpeed, SwimSpeed         float64
	TurnSpeed                                   float64
	Layer                                       string
	Ignores                                     []string
	MantleHeight                                float64
	Hang                                        bool
	Shove                                       float64
	Unstandable                                 bool
}

// Fields lists them. Its order is the format of saved games: see package fields before you change it.
func (s *Settings) Fields(v *fields.Visitor) {
	v.Float(&s.Height, &s.Width, &s.Mass, &s.MaxSpeed, &s.Acceleration, &s.Braking, &s.AirControl, &s.StepHeight, &s.MaxSlope)
	v.Float(&s.JumpHeight, &s.CoyoteTime, &s.JumpBuffer, &s.CrouchHeight, &s.SprintFactor, &s.ClimbSpeed, &s.SwimSpeed, &s.TurnSpeed)
	v.Float(&s.MantleHeight, &s.Shove)
	v.Bool(&s.EdgeGuard, &s.Hang, &s.Unstandable)
	fields.Whole(v, &s.Jumps, math.MaxInt32)
	fields.Whole(v, &s.Cast, voxel.Bisect)
	v.Text(&s.Layer, math.MaxInt)
	fields.List(v, &s.Ignores, math.MaxUint16, func(name *string, v *fields.Visitor) { v.Text(name, math.MaxInt) })
}

// Rules are settings with what follows from them at one tick rate. They never
// change, so snapshots and characters of equal settings share them.
type Rules struct {
	Settings
	Dt      float64 // s
	PerMass float64 // 1/kg
	// Walkable is the least upward part of a normal that is ground, and Climb the most rise for each metre of level way.
	Walkable, Climb float64
	// Lagged is the share of a step that the drawn feet still lack a tick later.
	Lagged float64
	// Spurt is the most speed that a tick's thrust adds, in m/s.
	Spurt float64

	gain float64 // the share of the top speed that a tick from rest reaches, on plain ground
	// These are shares of a velocity that one tick leaves.
	braked, onLadder, inWater, inFlight, knocked float64
	// turnCos is the cosine of a tick's turn; the others are of half that angle.
	turnCos, halfTurnSin, halfTurnCos float64
}

// NewRules works out the rules of valid settings, for ticks of dt seconds.
func NewRules(s Settings, dt float64) Rules {
	// How fast, in 1/s, velocity follows the input, walking takes over from a knock, and the drawn node follows a step.
	const ladderRate, waterRate, flightRate, knockRate, lagRate = 25, 4, 8, 8, 16
	const radian = math.Pi / 180 // per degree
	slope, turn := min(s.MaxSlope, 85)*radian, min(s.TurnSpeed*dt, 180)*radian
	return Rules{
		Settings: s, Dt: dt, PerMass: 1 / s.Mass, Walkable: math.Cos(slope) - 1e-7, Climb: math.Tan(slope), Lagged: decay(lagRate * dt),
		Spurt: min(s.Acceleration*dt, s.MaxSpeed), gain: tanh(s.Acceleration*dt, s.MaxSpeed), braked: power(1-s.Braking, 60*dt),
		onLadder: decay(ladderRate * dt), inWater: decay(waterRate * dt), inFlight: decay(flightRate * dt), knocked: decay(knockRate * dt),
		turnCos: math.Cos(turn), halfTurnSin: math.Sin(turn / 2), halfTurnCos: math.Cos(turn / 2),
	}
}
