package livescene

import (
	"cmp"
	"errors"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// gate is a joint whose motor follows a zone.
type gate struct {
	joint *plugin.Joint
	zone  *plugin.Zone
	motor plugin.Motor
}

func motorOf(m *scenedoc.Motor) plugin.Motor {
	if m == nil {
		return plugin.Motor{}
	}
	return plugin.Motor{Speed: m.Speed, Force: m.Force}
}

func (b *builder) attachJoint(e *Entity, world mgl64.Mat4) (err error) {
	j := e.Doc.Joint
	settings := plugin.JointSettings{
		Pivot:    scenedoc.Narrow(mgl64.TransformCoordinate(j.Pivot, world)),
		Axis:     scenedoc.Narrow(mgl64.TransformNormal(j.Axis, world).Normalize()),
		MinAngle: j.MinAngle, MaxAngle: j.MaxAngle, MinDistance: j.MinDistance, MaxDistance: j.MaxDistance, Motor: motorOf(j.Motor),
	}
	switch j.Type {
	case "hinge":
		settings.Type = plugin.Hinge
	case "slider":
		settings.Type = plugin.Slider
	}
	if j.Other != nil {
		settings.To = b.byDoc[j.Other].Body
	}
	if e.Joint, err = plugin.AttachJoint(b.world, e.Body, settings); err == nil && j.Switch != nil {
		b.gates = append(b.gates, gate{e.Joint, b.byDoc[j.Switch].Zone, settings.Motor})
	}
	return err
}

// workGates sets the motors that follow zones. It keeps no state, so a restore needs none.
func (s *Scene) workGates() {
	for _, g := range s.gates {
		if s.inside = g.zone.Inside(s.inside[:0]); len(s.inside) == 0 {
			g.motor.Speed = -g.motor.Speed
		}
		if g.joint.InWorld() {
			s.failure = cmp.Or(s.failure, g.joint.SetMotor(g.motor))
		}
	}
}

// recast applies the actions that change what a body is. They come before those that move it.
func recast(e *scenedoc.Entry, body *plugin.Body) (err error) {
	if e.BodyType != nil {
		kind := plugin.Kinematic
		if *e.BodyType == "dynamic" {
			kind = plugin.Dynamic
		}
		err = body.SetType(kind)
	}
	if e.Layer != nil {
		err = cmp.Or(err, body.SetLayer(e.Layer.Name, e.Layer.Ignores...))
	}
	return err
}

// send applies the actions that drive a body over time.
func send(e *scenedoc.Entry, target *Entity) (err error) {
	if to := e.MoveTo; to != nil {
		var rotation math32.Quaternion
		if to.Rotation != nil {
			rotation = quaternionOf(*to.Rotation)
		}
		err = target.Body.MoveTo(scenedoc.Narrow(to.Position), rotation, to.Seconds)
	}
	if e.Motor != nil && target.Joint == nil {
		return errors.New("it has no joint for a motor to drive")
	} else if e.Motor != nil && target.Joint.InWorld() {
		err = cmp.Or(err, target.Joint.SetMotor(motorOf(e.Motor)))
	}
	return err
}

func quaternionOf(degrees scenedoc.Vec) math32.Quaternion {
	q := scenedoc.Turn(degrees)
	return math32.Quaternion{X: float32(q.V[0]), Y: float32(q.V[1]), Z: float32(q.V[2]), W: float32(q.W)}
}

// sweep runs a script's sweep, and tells the tracer.
func (s *Scene) sweep(e *scenedoc.Sweep) error {
	hit, found, err := s.world.Sweep(shapeOf(s.doc, e.Shape), scenedoc.Narrow(e.From), quaternionOf(e.Rotation), scenedoc.Narrow(e.To.Sub(e.From)), plugin.Filter{})
	if err == nil && s.onCast != nil {
		s.onCast("sweep", hit, found)
	}
	return err
}
