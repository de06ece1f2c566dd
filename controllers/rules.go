package controllers

import (
	"math"
	"reflect"
	"slices"

	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// rules are settings with what follows from them at one tick rate. They never
// change, so snapshots and characters of equal settings share them.
type rules struct {
	Settings
	dt       float64
	perMass  float64
	gain     float64 // the share of the top speed that a tick from rest reaches, on plain ground
	walkable float64 // the least upward part of a normal that is ground
	climb    float64 // the most rise for each metre of level way
	// These are shares of something that one tick leaves.
	braked, onLadder, inWater, inFlight, lagged float64
	// turnCos is the cosine of a tick's turn; the others are of half that angle.
	turnCos, halfTurnSin, halfTurnCos float64
	layers                            sim.Layers
}

const radian = math.Pi / 180 // per degree

func newRules(s Settings, dt float64) *rules {
	// How fast, in 1/s, velocity follows the input, and the drawn node follows a step.
	const ladderRate, waterRate, flightRate, lagRate = 25, 4, 8, 16
	s.Ignores = slices.Clone(s.Ignores)
	slope, turn := min(s.MaxSlope, 85)*radian, min(s.TurnSpeed*dt, 180)*radian
	return &rules{
		Settings: s, dt: dt, perMass: 1 / s.Mass, gain: tanh(s.Acceleration*dt, s.MaxSpeed),
		walkable: math.Cos(slope) - 1e-7, climb: math.Tan(slope),
		braked:   power(1-s.Braking, 60*dt),
		onLadder: decay(ladderRate * dt), inWater: decay(waterRate * dt),
		inFlight: decay(flightRate * dt), lagged: decay(lagRate * dt),
		turnCos: math.Cos(turn), halfTurnSin: math.Sin(turn / 2), halfTurnCos: math.Cos(turn / 2),
	}
}

// rulesFor checks settings and returns their rules.
func rulesFor(stage *link.Stage, s Settings) (*rules, error) {
	if last, ok := stage.Memo.(*rules); ok && reflect.DeepEqual(last.Settings, s) {
		return last, nil
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	r := newRules(s, stage.Sim.Dt)
	var err error
	if r.layers, err = stage.Sim.Layers(s.Layer, s.Ignores); err != nil {
		return nil, err
	}
	stage.Memo = r
	return r, nil
}
