package controllers

import (
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Fits implements [Character].
func (c *character) Fits(feet math32.Vector3) bool {
	d := &c.driver
	at, err := d.link.Take("place", feet, geom.MaxCoordinate)
	if err != nil {
		return false
	}
	stage := d.link.Stage
	stage.Notice()
	stage.Settle()
	return d.FitsAt(at)
}

// Stance implements link.Stander.
func (d *driver) Stance() geom.Pose {
	if d.Rules.TurnSpeed == 0 {
		return geom.Pose{Pos: d.Feet(), Rot: d.link.Affine().Rot}
	}
	return geom.Pose{Pos: d.Feet(), Rot: d.Facing}
}
