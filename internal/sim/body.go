package sim

import (
	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Body is a kinematic or dynamic rigid body.
type Body struct {
	// swept is what its colliders may pass through in this tick. It comes first, with what else a neighbour reads.
	swept  geom.Box
	radius float64     // about the centre, of all its colliders
	frame  *geom.Basis // its own collider's axes
	Membership
	// Kinematic is set before it enters the world, and by SetKinematic after.
	Kinematic bool
	Mass      float64 // kg
	made      nature
	BodyState
	contacts contacts

	// What follows from its shapes.
	center   geom.Vec  // of mass, in its frame
	axes     geom.Quat // of its inertia, in its frame
	moments  geom.Vec  // of 1 kg about those axes, m²
	lever    float64   // how far turning by a radian moves its outline: a ball's does not move
	inner    float64   // about the centre, within its own collider
	margin   float64   // m
	position geom.Vec  // of the centre in the world, where its colliders are

	world     *World
	colliders []*Collider    // by ID
	parts     []contact.Part // those of them that a dynamic body collides with
	joints    []*Joint       // by ID
	near      []named        // see pairBodies
	aloof     bool           // near lacks some that were waiting when it was
	sets      setBit
	stepping

	// Collider is its own shape, which gives its centre of mass and inertia. Others may ride on it.
	Collider Collider
}

// BodyState is all of a body that changes, but for its contacts.
type BodyState struct {
	Pose, Previous geom.Pose
	Velocity       geom.Vec // of the centre of mass, m/s
	Spin           geom.Vec // rad/s
	Force          geom.Vec // held, N
	Impulse, Twist geom.Vec // for the next tick
	// Target is where a kinematic body is to be: after the next tick if it is Steered, or else when it is Due.
	Target geom.Pose
	// Due counts the ticks of its way to Target, and the one in which it stops.
	Due      int
	Path     *Path
	PathTime float64 // s
	Steered  bool
	role

	asleep bool
	// waiting is a sleep in voxels that are not loaded. It keeps its velocity, and no touch ends it.
	waiting bool
	// It has not drifted from bed for stillFor seconds.
	bed      geom.Pose
	stillFor float64
}

// stepping is what a tick works out for a body, and the next does not read.
type stepping struct {
	stride       geom.Vec // of the centre, if nothing is in the way
	swing        float64  // the furthest that turning moves its outline, m
	heft         float64  // the mass that it counts as, kg
	lift, swirl  geom.Vec // what water adds to its velocity and spin
	vigourBefore float64  // m/s
	index        int32    // in the islands, and then in its own
	roused       bool     // by a touch, in this tick
}

func (b *Body) enter(w *World) error {
	c := &b.Collider
	c.Membership, c.Body, c.Local = b.Membership, b, new(geom.At(geom.Vec{}))
	c.name()
	b.frame = &c.Frame().Axes
	if b.world == nil {
		b.world, b.made = w, nature{b.Kinematic, c.Layers}
	}
	b.takeRole()
	b.weigh()
	if err := c.mount(w); err != nil {
		return err
	}
	c.Present, b.position, b.contacts = true, b.CenterOfMass(), contacts{}
	w.bodies.Set(b.ID, bodyEntry{body: b})
	w.disturb(*c.Bounds())
	b.wake()
	return nil
}

func (b *Body) leave(w *World) {
	for len(b.joints) > 0 {
		w.Remove(b.joints[0])
	}
	for len(b.colliders) > 0 {
		w.Remove(b.colliders[0])
	}
	w.bodies.Delete(b.ID)
	w.sensors.ofBodies.Delete(b.ID)
	w.unlist(b)
	b.setNear(nil)
}

// Dependents returns the members that cannot stay in the world without the body.
func (b *Body) Dependents() (members []Member) {
	for _, j := range b.joints {
		members = append(members, j)
	}
	for _, c := range b.colliders {
		if c != &b.Collider {
			members = append(members, c)
		}
	}
	return members
}

func (b *Body) measure() {
	b.radius, b.lever = 0, 0
	for _, c := range b.colliders {
		about := c.Local.Local(b.center)
		radius := c.Shape.RadiusAbout(about)
		if b.radius = max(b.radius, radius); c.Shape.Mesh == nil && c.Shape.Hull == nil && c.Shape.Round() {
			radius -= c.Shape.Half.X
		}
		b.lever = max(b.lever, radius)
	}
	b.margin = min(contactMargin, marginShare*b.radius)
}

// CenterOfMass returns that point in the world.
func (b *Body) CenterOfMass() geom.Vec {
	if b.center.IsZero() {
		return b.Pose.Pos
	}
	return b.Pose.Apply(b.center)
}

// VelocityAt returns the velocity of the body's point at a place, along the
// chord of its next tick: a tangent would throw a rider off a turntable.
func (b *Body) VelocityAt(point geom.Vec, dt float64) geom.Vec {
	switch {
	case b.asleep:
		return geom.Vec{}
	case b.Spin.IsZero():
		return b.Velocity
	}
	arm := point.Sub(b.CenterOfMass())
	return b.Velocity.Step(geom.Turn(b.Spin.Scale(dt)).Rotate(arm).Sub(arm), 1/dt)
}

// Push adds an impulse, in N·s, at a point of the world.
func (b *Body) Push(impulse, point geom.Vec) {
	b.Impulse = b.Impulse.Add(impulse).Capped(b.Mass * geom.MaxSpeed)
	b.Twist = b.Twist.Add(point.Sub(b.CenterOfMass()).Cross(impulse)).Capped(1e15)
	b.Wake()
}

// Jump puts the body somewhere at once, without touching what lies between.
func (b *Body) Jump(to geom.Pose) {
	for _, c := range b.colliders {
		b.world.disturb(*c.Bounds())
	}
	b.Pose, b.Previous, b.Target = to, to, to
	b.place()
	for _, c := range b.colliders {
		b.world.disturb(*c.Bounds())
	}
	b.rest()
	b.contacts.reset()
	b.Wake()
	for _, j := range b.joints {
		j.A.Wake()
	}
}

// place brings the colliders to the body's pose. Different bodies may be placed at once.
func (b *Body) place() {
	b.position = b.CenterOfMass()
	for _, c := range b.colliders {
		c.Place(c.Pose())
	}
}

// gives reports whether a touch can move the body.
func (b *Body) gives() bool { return !b.Kinematic && !b.waiting }

// aim gives a kinematic body the velocity that takes it to its target.
func (b *Body) aim(dt float64) {
	switch {
	case b.Path != nil:
		b.Velocity = b.Path.At(b.Path.after(b.PathTime, dt)).Sub(b.Pose.Pos).Scale(1 / dt).Capped(b.Path.speed * (1 + 1e-9))
	case b.Steered:
		b.head(dt)
	default:
		b.approach(dt)
	}
}

// head sets the velocity and spin that reach the target in a time.
func (b *BodyState) head(seconds float64) {
	b.Velocity, b.Spin = b.Target.Pos.Sub(b.Pose.Pos).Scale(1/seconds), geom.Vec{}
	if b.Target.Rot != b.Pose.Rot {
		b.Spin = b.Target.Rot.Mul(b.Pose.Rot.Inverse()).Vector().Scale(1 / seconds)
	}
}

// approach is aim for a body that may be Due.
func (b *BodyState) approach(dt float64) {
	if b.Due == 1 {
		b.Velocity, b.Spin = geom.Vec{}, geom.Vec{}
	} else if b.Due > 1 {
		b.head(float64(b.Due-1) * dt)
	}
}

// freeVelocity returns the velocity that the body would have in this tick without contacts or gravity.
func (b *Body) freeVelocity() geom.Vec {
	if b.Kinematic || b.Impulse.IsZero() && b.Force.IsZero() {
		return b.Velocity
	}
	return b.Velocity.Add(b.Impulse.Step(b.Force, b.world.Dt).Scale(1 / b.Mass).Capped(geom.MaxSpeed))
}

// freeSpin is the same for its spin.
func (b *Body) freeSpin() geom.Vec {
	if b.Kinematic || b.Twist.IsZero() {
		return b.Spin
	}
	return b.Spin.Step(b.spinOf(b.Twist), 1/b.Mass).Capped(maxSpin)
}

// spinOf returns the spin that a twist would give 1 kg of the body.
func (b *Body) spinOf(twist geom.Vec) geom.Vec {
	frame := b.Pose.Rot.Mul(b.axes)
	t := frame.Inverse().Rotate(twist)
	return frame.Rotate(geom.Vec{X: t.X / b.moments.X, Y: t.Y / b.moments.Y, Z: t.Z / b.moments.Z})
}

// speed returns that of its fastest point, or a little more.
func (b *Body) speed() float64 { return b.Velocity.Len() + b.Spin.Len()*b.radius }
