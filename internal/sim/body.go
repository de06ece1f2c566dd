package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Body is a kinematic or dynamic rigid body.
type Body struct {
	Membership
	Kinematic bool
	Mass      float64 // kg
	// Collider is its own shape, which gives its centre of mass and inertia. Others may ride on it.
	Collider Collider
	BodyState

	center    geom.Vec  // of mass, in its frame
	axes      geom.Quat // of its inertia, in its frame
	colliders []*Collider
	joints    []*Joint
	native    bindings.Body
	placed    geom.Pose // where its colliders are
	turn      geom.Quat // by its spin, in one tick
	slot      int32     // in the batch; -1 if not in it
	island    int32
	fresh     bool // its colliders' swept bounds are those of a body at rest
}

// BodyState is all of a body that changes.
type BodyState struct {
	Pose, Previous geom.Pose
	Velocity       geom.Vec // of the centre of mass, m/s
	Spin           geom.Vec // rad/s
	Force          geom.Vec // held, N
	Impulse, Twist geom.Vec // for the next tick
	// Target is where a Steered kinematic body is to be after the next tick.
	Target   geom.Pose
	Steered  bool
	Path     *Path
	PathTime float64 // s

	asleep               bool
	stillFor             float64   // s
	bed                  geom.Hash // the voxels around it when it fell asleep
	warmFirst, warmCount int32
}

// propMargin is how near, in metres, things at rest must be to get contacts.
const propMargin = 0.03

// maxSpin, in rad/s, keeps a body's swept bounds finite.
const maxSpin = 1e3

func (b *Body) enter(w *World) (err error) {
	c := &b.Collider
	c.Membership, c.Body, c.Local = b.Membership, b, geom.At(geom.Vec{})
	if err = c.mount(w); err != nil {
		return err
	}
	settings := bindings.BodySettings{Type: bindings.Kinematic}
	if b.axes = geom.NoTurn(); !b.Kinematic {
		axes, moments := c.Shape.inertia()
		b.center, b.axes = c.center, axes
		settings = bindings.BodySettings{Shape: c.native, Mass: b.Mass, Inertia: bindings.Vec(moments.Scale(b.Mass))}
	}
	if b.native, err = w.Native.NewBody(settings); err != nil {
		c.leave(w)
		return err
	}
	c.Present, b.placed, b.slot, b.fresh = true, b.Pose, -1, false
	b.turn, b.warmFirst, b.warmCount = geom.Turn(b.Spin.Scale(w.Dt)), 0, 0
	w.disturb(c.piece.Bounds)
	return nil
}

func (b *Body) leave(w *World) {
	for len(b.joints) > 0 {
		w.Remove(b.joints[0])
	}
	_ = w.Native.FreeBody(b.native) // fails only once the world is closed
	for len(b.colliders) > 0 {
		w.Remove(b.colliders[0])
	}
}

// CenterOfMass returns that point in the world.
func (b *Body) CenterOfMass() geom.Vec { return b.Pose.Apply(b.center) }

// massFrame returns the pose that Bullet knows the body by.
func (b *Body) massFrame() geom.Pose { return b.Pose.Mul(geom.Pose{Pos: b.center, Rot: b.axes}) }

// VelocityAt returns the velocity of the body's point at a place, along the
// chord of its next tick: a tangent would throw a rider off a turntable.
func (b *Body) VelocityAt(point geom.Vec, dt float64) geom.Vec {
	if b.Spin.IsZero() {
		return b.Velocity
	}
	arm := point.Sub(b.CenterOfMass())
	return b.Velocity.Step(b.turn.Rotate(arm).Sub(arm), 1/dt)
}

// Wake makes a sleeping body take part again. Call it after any change to the state.
func (b *Body) Wake() { b.asleep, b.stillFor, b.fresh = false, 0, false }

// Push adds an impulse, in N·s, at a point of the world.
func (b *Body) Push(impulse, point geom.Vec) {
	b.Impulse = b.Impulse.Add(impulse).Capped(b.Mass * geom.MaxSpeed)
	b.Twist = b.Twist.Add(point.Sub(b.CenterOfMass()).Cross(impulse)).Capped(1e15)
	b.Wake()
}

// Jump puts the body somewhere at once, without touching what lies between.
func (b *Body) Jump(w *World, to geom.Pose) {
	for _, pose := range [...]geom.Pose{b.Pose, to} {
		b.Pose = pose
		b.placeColliders()
		for _, c := range b.colliders {
			w.disturb(c.piece.Bounds)
		}
	}
	b.Previous, b.Target = to, to
	b.Wake()
	for _, j := range b.joints {
		j.A.Wake()
	}
}

// aimBodies gives the kinematic bodies the velocities that take them to their targets.
func (w *World) aimBodies() {
	for _, b := range w.bodies {
		b.slot = -1
		switch {
		case b.Path != nil:
			if b.PathTime += w.Dt; b.PathTime > 0 { // it is negative on the way to the first point
				b.PathTime = math.Mod(b.PathTime, b.Path.duration)
			}
			b.Velocity = b.Path.At(b.PathTime).Sub(b.Pose.Pos).Scale(1 / w.Dt).Capped(b.Path.speed * (1 + 1e-9))
		case b.Steered:
			b.Velocity = b.Target.Pos.Sub(b.Pose.Pos).Scale(1 / w.Dt)
			b.Spin = geom.Vec{}
			if b.Target.Rot != b.Pose.Rot {
				b.Spin = b.Target.Rot.Mul(b.Pose.Rot.Inverse()).Vector().Scale(1 / w.Dt)
			}
		}
	}
}

func (b *Body) resting() bool {
	return b.asleep || b.Kinematic && b.Velocity.IsZero() && b.Spin.IsZero()
}

// pull returns the impulse that the body gets in this tick, before contacts.
func (b *Body) pull(w *World) geom.Vec {
	if b.Kinematic {
		return geom.Vec{}
	}
	return b.Impulse.Step(b.Force, w.Dt).Capped(b.Mass*geom.MaxSpeed).Step(w.Gravity, b.Mass*w.Dt)
}

// stride returns how far the centre of mass would move in this tick if nothing were in the way.
func (b *Body) stride(w *World) geom.Vec {
	if b.Kinematic || b.asleep {
		return b.Velocity.Scale(w.Dt)
	}
	return b.Velocity.Step(b.pull(w), 1/b.Mass).Scale(w.Dt)
}

// swing returns the furthest that the spin moves a point within bounds in one tick.
func (b *Body) swing(bounds geom.Box, dt float64) float64 {
	if b.Spin.IsZero() {
		return 0
	}
	arm := bounds.Center().Sub(b.CenterOfMass()).Abs().Add(bounds.Half()).Len()
	return arm * min(b.Spin.Len()*dt, 2)
}

func (b *Body) travel(bounds geom.Box, dt float64) float64 {
	return b.Velocity.Len()*dt + b.swing(bounds, dt)
}

// sweep updates what its colliders may pass through, and reports whether that could have changed.
func (b *Body) sweep(w *World) bool {
	if !b.placeColliders() && b.fresh && b.resting() && !w.moving.stale {
		return false
	}
	b.turn, b.fresh = geom.Turn(b.Spin.Scale(w.Dt)), b.resting()
	stride := b.stride(w)
	for _, c := range b.colliders {
		c.swept = c.piece.Bounds.Swept(stride).Grown(propMargin + b.swing(c.piece.Bounds, w.Dt))
	}
	return true
}

func (b *Body) placeColliders() (moved bool) {
	if b.placed == b.Pose {
		return false
	}
	b.placed, b.fresh = b.Pose, false
	for _, c := range b.colliders {
		c.place(b.Pose.Mul(c.Local))
	}
	return true
}

func (b *Body) motion(w *World) bindings.Motion {
	return bindings.Motion{
		Body: b.native, Pose: nativePose(b.massFrame()), Reset: true,
		Velocity: bindings.Vec(b.Velocity), Spin: bindings.Vec(b.Spin), Impulse: bindings.Vec(b.pull(w)), Twist: bindings.Vec(b.Twist),
	}
}

// resistRolling slows the spin of a round body that a contact's impulse bears on, so that it comes to rest.
func (b *Body) resistRolling(impulse, dt float64) {
	const resistance = 0.025 // a ball on the level loses 0.07 m/s each second
	shape := b.Collider.Shape
	if shape.Type == bindings.Box || shape.Type == bindings.Hull || impulse == 0 {
		return
	}
	b.Spin = b.Spin.Sub(b.Spin.Capped(resistance * impulse / (b.Mass * shape.Half.X)))
	b.turn = geom.Turn(b.Spin.Scale(dt))
}

// advance moves the body to the end of the tick.
func (b *Body) advance(motions []bindings.Motion, dt float64) {
	const spinDrag = 0.1 // 1/s: without it a ball rolls for ever
	b.Previous = b.Pose
	next := b.Pose
	switch {
	case b.Steered:
		next = b.Target
	case b.Kinematic:
		next.Pos = next.Pos.Step(b.Velocity, dt)
		if !b.Spin.IsZero() {
			next.Rot = b.turn.Mul(next.Rot).Unit()
		}
	case b.slot >= 0:
		m := &motions[b.slot]
		next.Rot = geom.Quat(m.Pose.Rotation).Mul(b.axes.Inverse()).Unit()
		next.Pos = geom.Vec(m.Pose.Position).Sub(next.Rot.Rotate(b.center))
		b.Velocity = geom.Vec(m.Velocity).Capped(geom.MaxSpeed)
		b.Spin = geom.Vec(m.Spin).Scale(1 / (1 + spinDrag*dt)).Capped(maxSpin)
		b.Impulse, b.Twist, b.turn = geom.Vec{}, geom.Vec{}, geom.Turn(b.Spin.Scale(dt))
	}
	// A body stops at the edge of the world, where one bad number would fail every later tick.
	if next.Pos.Within(2*geom.MaxCoordinate) && b.Velocity.Within(1e9) && b.Spin.Within(1e9) {
		b.Pose = next
	} else {
		b.Velocity, b.Spin = geom.Vec{}, geom.Vec{}
	}
}
