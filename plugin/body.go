package plugin

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Body is the component that makes a node solid. Its methods that return an
// error fail on a number that is not finite, on the wrong type of body, and
// when it is out of the world. All its vectors are along the world's axes.
type Body struct {
	component
	moving *sim.Body // nil if static
	// excluded are the nodes that its drawn shape is about to lose.
	excluded map[*core.Node]bool
}

// Type returns what moves the body.
func (b *Body) Type() BodyType {
	switch {
	case b.moving == nil:
		return Static
	case b.moving.Kinematic:
		return Kinematic
	}
	return Dynamic
}

// SetType turns a dynamic body into a kinematic one, which stops it, or the reverse, which
// leaves it its velocity. That is how to pick a crate up and throw it. A static body stays so.
func (b *Body) SetType(t BodyType) error {
	if err := b.link.Check(); err != nil || t == b.Type() {
		return err
	}
	if b.moving == nil || t != Kinematic && t != Dynamic {
		return errors.New("a body's type can change only between Kinematic and Dynamic")
	}
	if err := b.moving.SetKinematic(t == Kinematic); err != nil {
		return fmt.Errorf("making %s dynamic: %w", link.Describe(b.link.Owner), err)
	}
	b.link.Retype()
	b.link.Forget()
	b.link.WritePose(b.moving.Pose)
	return nil
}

// SetLayer changes a moving body's Layer and Ignores. The bodies and zones under its node keep their own.
func (b *Body) SetLayer(layer string, ignores ...string) error {
	if _, err := b.take(Kinematic, "change of layer", math32.Vector3{}, 0); err != nil {
		return err
	}
	return b.moving.SetLayers(layer, ignores)
}

func (b *Body) collider() *sim.Collider {
	if b.moving != nil {
		return &b.moving.Collider
	}
	return b.link.Member.(*sim.Collider)
}

// State returns, in full precision, where the last tick left the node's
// origin, and the velocity of the centre of mass in m/s.
func (b *Body) State() (position, velocity mgl64.Vec3) {
	if b.moving == nil {
		return b.collider().Pose().Pos.Array(), mgl64.Vec3{}
	}
	return b.moving.Pose.Pos.Array(), b.moving.Velocity.Array()
}

// Position returns where the last tick left the node's origin, in the world.
func (b *Body) Position() math32.Vector3 {
	position, _ := b.State()
	return geom.FromArray(position).Narrow()
}

// Quaternion returns how the last tick left the node turned, in the world.
func (b *Body) Quaternion() math32.Quaternion {
	q := b.collider().Pose().Rot
	return math32.Quaternion{X: float32(q.X), Y: float32(q.Y), Z: float32(q.Z), W: float32(q.W)}
}

// Rotation is [Body.Quaternion] as g3n's Euler angles, in radians.
func (b *Body) Rotation() (angles math32.Vector3) {
	return *angles.SetFromQuaternion(new(b.Quaternion()))
}

// Velocity returns that of the centre of mass, in m/s.
func (b *Body) Velocity() math32.Vector3 {
	_, velocity := b.State()
	return geom.FromArray(velocity).Narrow()
}

// Spin returns how fast it turns, in degrees/s.
func (b *Body) Spin() math32.Vector3 {
	if b.moving == nil {
		return math32.Vector3{}
	}
	return b.moving.Spin.Scale(1 / radian).Narrow()
}

// take checks the argument of a method that needs a body of at least the given type.
func (b *Body) take(least BodyType, name string, v math32.Vector3, limit float64) (geom.Vec, error) {
	if b.Type() < least {
		return geom.Vec{}, fmt.Errorf("a %s body takes no %s", [...]string{"static", "kinematic"}[b.Type()], name)
	}
	return b.link.Take(name, v, limit)
}

// release ends a kinematic body's following of its node, or its way to a point.
func (b *Body) release() {
	if b.moving.Steered || b.moving.Due > 0 {
		b.moving.Steered, b.moving.Due, b.moving.Velocity, b.moving.Spin = false, 0, geom.Vec{}, geom.Vec{}
	}
	b.moving.Wake()
}

// SetVelocity gives a moving body a velocity in m/s. A kinematic one keeps it, and leaves its path.
func (b *Body) SetVelocity(velocity math32.Vector3) error {
	v, err := b.take(Kinematic, "velocity", velocity, geom.MaxSpeed)
	if err == nil {
		b.release()
		b.moving.Velocity, b.moving.Path = v, nil
	}
	return err
}

// SetSpin gives a moving body a spin in degrees/s. A kinematic one keeps it.
func (b *Body) SetSpin(spin math32.Vector3) error {
	v, err := b.take(Kinematic, "spin", spin, maxSpin)
	if err == nil {
		b.release()
		b.moving.Spin = v.Scale(radian)
	}
	return err
}

// ApplyImpulse pushes a dynamic body at its centre of mass, once, in N·s.
func (b *Body) ApplyImpulse(impulse math32.Vector3) error {
	v, err := b.take(Dynamic, "impulse", impulse, link.MaxImpulse)
	if err == nil {
		b.moving.Push(v, b.moving.CenterOfMass())
	}
	return err
}

// ApplyImpulseAt is [Body.ApplyImpulse] at a point of the world, which turns the body too.
func (b *Body) ApplyImpulseAt(impulse, point math32.Vector3) error {
	v, err := b.take(Dynamic, "impulse", impulse, link.MaxImpulse)
	if err != nil {
		return err
	}
	at, err := link.Vector("point", point, geom.MaxCoordinate)
	if err == nil {
		b.moving.Push(v, at)
	}
	return err
}

// SetForce pushes a dynamic body at its centre of mass, in N, until it is set again.
func (b *Body) SetForce(force math32.Vector3) error {
	v, err := b.take(Dynamic, "force", force, link.MaxImpulse)
	if err == nil {
		b.moving.Force = v
		b.moving.Wake()
	}
	return err
}

// Teleport puts a moving body at a point of the world, at rest, without
// touching what lies between. It leaves its path.
func (b *Body) Teleport(position math32.Vector3) error {
	to, err := b.take(Kinematic, "teleport", position, geom.MaxCoordinate)
	if err != nil {
		return err
	}
	b.moving.Halt()
	b.moving.Jump(geom.Pose{Pos: to, Rot: b.moving.Pose.Rot})
	b.link.Forget()
	b.link.WritePose(b.moving.Pose)
	return nil
}

// MoveTo sends a kinematic body to a place and a rotation in the world, at a steady pace, and stops it
// there. It takes the nearest whole number of ticks, and at least one. The zero Quaternion keeps its rotation.
func (b *Body) MoveTo(position math32.Vector3, rotation math32.Quaternion, seconds float64) error {
	const longest = 1e5 // s
	if b.Type() != Kinematic {
		return errors.New("only a kinematic body can be sent to a point")
	}
	to, err := b.link.Take("position", position, geom.MaxCoordinate)
	turn, turnErr := link.Rotation(rotation, b.moving.Pose.Rot)
	if err = errors.Join(err, turnErr); err != nil {
		return err
	}
	dt := b.link.Stage.Sim.Dt
	ticks := max(math.Round(seconds/dt), 1)
	if !(seconds >= 0 && seconds <= longest) || to.Sub(b.moving.Pose.Pos).Len() > geom.MaxSpeed*ticks*dt {
		return fmt.Errorf("the time is %v s: it must be from 0 to %g, and enough to get there at %g m/s", seconds, longest, geom.MaxSpeed)
	}
	b.release()
	b.moving.Path, b.moving.Target, b.moving.Due = nil, geom.Pose{Pos: to, Rot: turn}, int(ticks)+1
	return nil
}

// Path is a loop for a kinematic body.
type Path struct {
	// Points are in the world. The body visits them in order, and goes from the last back to the first.
	Points []math32.Vector3
	// Speed is in m/s.
	Speed float64
	// Pause is how long it waits at each point, in seconds.
	Pause float64
}

// FollowPath sends a kinematic body round a path until it is given other
// motion. If it is not at the first point, it goes there first.
func (b *Body) FollowPath(path Path) error {
	if b.Type() != Kinematic {
		return errors.New("only a kinematic body can follow a path")
	}
	var points []geom.Vec
	for _, p := range path.Points {
		point, err := b.link.Take("path's point", p, geom.MaxCoordinate)
		if err != nil {
			return err
		}
		points = append(points, point)
	}
	if len(slices.Compact(slices.Clone(points))) < 2 {
		return errors.New("a path needs two different points")
	}
	if !(path.Speed >= 1e-6 && path.Speed <= geom.MaxSpeed && path.Pause >= 0 && path.Pause <= 1e9) {
		return fmt.Errorf("the path's speed is %v and its pause %v: the speed must be positive, and the pause 0 or more", path.Speed, path.Pause)
	}
	b.release()
	b.moving.Path = sim.NewPath(points, path.Speed, path.Pause)
	b.moving.PathTime = -points[0].Sub(b.moving.Pose.Pos).Len() / path.Speed
	return nil
}
