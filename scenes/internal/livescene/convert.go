package livescene

import (
	"errors"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

func shapeOf(doc *scenedoc.Document, s *scenedoc.Shape) plugin.Shape {
	if s == nil {
		return nil
	}
	switch s.Type {
	case "sphere":
		return plugin.Sphere{Radius: s.Radius}
	case "capsule":
		return plugin.Capsule{Radius: s.Radius, Height: s.Height}
	case "cylinder":
		return plugin.Cylinder{Radius: s.Radius, Height: s.Height}
	case "hull":
		return plugin.Hull{Vertices: s.Vertices}
	case "mesh":
		return plugin.Mesh{Mesh: doc.Mesh(s)}
	}
	return plugin.Box{Size: s.Size}
}

func bodySettings(n *scenedoc.Node, shape plugin.Shape) plugin.BodySettings {
	settings := plugin.DefaultBodySettings(plugin.Static)
	switch n.BodyType() {
	case "kinematic":
		settings = plugin.DefaultBodySettings(plugin.Kinematic)
	case "dynamic":
		settings = plugin.DefaultBodySettings(plugin.Dynamic)
	}
	if body := n.Body; body != nil {
		settings.Mass, settings.Friction, settings.Restitution = body.Mass, body.Friction, body.Restitution
	}
	if n.Moves() {
		settings.Velocity, settings.Spin = scenedoc.Narrow(n.Body.Velocity), scenedoc.Narrow(n.Body.Spin)
	}
	settings.Shape, settings.Surface, settings.Layer, settings.Ignores = shape, n.Surface.Live(), n.Layer, n.Ignores
	return settings
}

func pathOf(p *scenedoc.BodyPath, frame mgl64.Mat4) plugin.Path {
	path := plugin.Path{Points: make([]math32.Vector3, len(p.Points)), Speed: p.Speed, Pause: p.Pause}
	for i, point := range p.Points {
		path.Points[i] = scenedoc.Narrow(mgl64.TransformCoordinate(point.Add(p.Offset), frame))
	}
	return path
}

// settingsOf leaves the layers for the caller to set, since they are the node's.
func settingsOf(c scenedoc.Controller) controllers.Settings {
	s := controllers.DefaultSettings()
	for _, pair := range numberPairs(&c, &s) {
		*pair.live = *pair.doc
	}
	s.Jumps, s.EdgeGuard, s.Hang, s.Unstandable, s.Cast = c.Jumps, c.EdgeGuard, c.Hang, c.Unstandable, controllers.Exact
	if c.Cast == "bisect" {
		s.Cast = controllers.Bisect
	}
	return s
}

// controllerOf describes a character as if it had the given settings, without its gravity.
func controllerOf(character controllers.Character, s controllers.Settings) scenedoc.Controller {
	c := scenedoc.Controller{Type: "capsule", Jumps: s.Jumps, EdgeGuard: s.EdgeGuard, Hang: s.Hang, Unstandable: s.Unstandable, Cast: "exact"}
	for _, pair := range numberPairs(&c, &s) {
		*pair.doc = *pair.live
	}
	if _, isBox := character.(*controllers.Box); isBox {
		c.Type = "box"
	}
	if s.Cast == controllers.Bisect {
		c.Cast = "bisect"
	}
	return c
}

type numberPair struct{ doc, live *float64 }

func numberPairs(c *scenedoc.Controller, s *controllers.Settings) []numberPair {
	return []numberPair{
		{&c.Height, &s.Height}, {&c.Width, &s.Width}, {&c.Mass, &s.Mass},
		{&c.MaxSpeed, &s.MaxSpeed}, {&c.Acceleration, &s.Acceleration}, {&c.Braking, &s.Braking}, {&c.AirControl, &s.AirControl},
		{&c.StepHeight, &s.StepHeight}, {&c.MaxSlope, &s.MaxSlope},
		{&c.JumpHeight, &s.JumpHeight}, {&c.CoyoteTime, &s.CoyoteTime}, {&c.JumpBuffer, &s.JumpBuffer},
		{&c.CrouchHeight, &s.CrouchHeight}, {&c.SprintFactor, &s.SprintFactor},
		{&c.ClimbSpeed, &s.ClimbSpeed}, {&c.SwimSpeed, &s.SwimSpeed}, {&c.TurnSpeed, &s.TurnSpeed},
		{&c.MantleHeight, &s.MantleHeight}, {&c.Shove, &s.Shove},
	}
}

// setGravity gives a capsule the gravity that c has, if any.
func setGravity(character controllers.Character, c *scenedoc.Controller) error {
	if c.Gravity == nil && c.GravityCenter == nil {
		return nil
	}
	capsule, ok := character.(*controllers.Capsule)
	switch {
	case !ok:
		return errors.New("only a capsule can have a gravity of its own")
	case c.Gravity != nil:
		return capsule.SetGravity(scenedoc.Narrow(*c.Gravity))
	}
	return capsule.SetGravityCenter(scenedoc.Narrow(c.GravityCenter.Position), c.GravityCenter.Strength)
}
