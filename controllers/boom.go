package controllers

import (
	"math"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// update places the camera for a frame, elapsed seconds after the last.
func (c *Camera) update(elapsed float64) {
	const headRate, outRate, zoomRate = 14, 4, 12 // 1/s
	if c.Parent() == nil {
		c.Dispose()
		return
	}
	m := &c.Following().base().driver
	if !m.Actor.Present {
		c.hide(nil)
		return
	}
	e := link.EasingOf(&c.eased)
	ease := func(value *float64, to, rate float64) {
		if *value = to + (*value-to)*math.Exp(-rate*elapsed); math.Abs(*value-to) < 1e-4 {
			*value = to
		}
	}
	ease(&e.Head, eyeLevel*m.Height, headRate)
	if e.Boom < c.settings.Distance {
		ease(&e.Boom, c.settings.Distance, outRate)
	} else {
		ease(&e.Boom, c.settings.Distance, zoomRate)
	}
	if m.Up != e.Up { // carried along, so that the view does not spin at a planet's pole
		e.Frame, e.Up = geom.TurnBetween(e.Up, m.Up).Mul(e.Frame).Unit(), m.Up
	}
	rotation := c.rotation()
	c.swingOut(m, rotation.Rotate(geom.Vec{Z: 1}))
	c.stage.Put(c.owner, geom.Pose{Pos: c.eye, Rot: rotation})
	if e.Boom < 1.5*m.Rules.Width+2*c.settings.Clearance {
		c.hide(m.link.Owner.GetNode())
	} else {
		c.hide(nil)
	}
}

// swingOut sweeps a ball from inside the character, where nothing else can be, to its head and then back along the boom.
func (c *Camera) swingOut(m *driver, back geom.Vec) {
	world, e := c.stage.Sim, link.EasingOf(&c.eased)
	ball := geom.Volume{Radius: c.settings.Clearance}
	scenery := sim.Filter{Ignores: m.Actor.Layers.Ignores, NoActors: true}
	sweep := func(from, move geom.Vec, f sim.Filter) float64 {
		found, _ := world.Cast(ball, from, move, f)
		return found.T
	}
	middle := m.Feet().Step(m.Up, m.Shape().Rise)
	if room := min(m.Rules.Width, m.Height-m.Rules.StepHeight) / 2; room < ball.Radius {
		// The ball is wider than the character, so it may start in a wall.
		ball.Radius = max(room, min(ball.Radius, leastClearance))
		for range 3 {
			world.Overlaps(ball, middle, scenery, func(f sim.Found) { middle = middle.Step(f.Normal, f.T) })
		}
	}
	feet, _ := m.Drawn(c.stage.Frame.Share)
	head := feet.Step(m.Up, e.Head)
	head = middle.Lerp(head, sweep(middle, head.Sub(middle), scenery))
	e.Boom *= sweep(head, back.Scale(e.Boom), scenery)
	// Others may cross the view, but the eye does not stay inside one.
	crowd := sim.Filter{Ignores: m.Actor.Layers.Ignores, Skip: &m.Actor.Collider}
	if e.Boom > 0 && world.InActor(ball, head.Step(back, e.Boom), crowd) {
		e.Boom *= sweep(head, back.Scale(e.Boom), crowd)
	}
	c.eye = head.Step(back, e.Boom)
}

// hide makes one node invisible, or none, and shows the one that it hid before.
func (c *Camera) hide(node *core.Node) {
	if node == c.hidden {
		return
	}
	if c.hidden != nil {
		c.hidden.SetVisible(true)
	}
	if c.hidden = nil; node != nil && node.Visible() {
		c.hidden = node
		node.SetVisible(false)
	}
}
