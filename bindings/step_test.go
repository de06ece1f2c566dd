package bindings

import (
	"math"
	"testing"
)

func TestImpulsesAndIntegration(t *testing.T) {
	w := open(t)
	motions := []Motion{{Body: ball(w, 2), Pose: at(1, 2, 3), Impulse: Vec{X: 6}, Twist: Vec{Y: 0.2}}}
	step(t, w, 0.5, motions, nil)
	m := &motions[0]
	near(t, "the velocity", m.Velocity, Vec{X: 3})
	near(t, "the position", m.Pose.Position, Vec{2.5, 2, 3})
	near(t, "the spin", m.Spin, Vec{Y: 1})
	near(t, "the rotation", Vec{m.Pose.Rotation.X, m.Pose.Rotation.Y, m.Pose.Rotation.W}, Vec{0, math.Sin(0.25), math.Cos(0.25)})

	m.Impulse, m.Twist, m.Velocity = Vec{}, Vec{}, Vec{Z: 9}
	step(t, w, 0.5, motions, nil)
	near(t, "the velocity without Reset", m.Velocity, Vec{X: 3})
	m.Velocity, m.Reset = Vec{Z: 9}, true
	step(t, w, 0.5, motions, nil)
	near(t, "the velocity with Reset", m.Velocity, Vec{Z: 9})
}

func TestAContactAgainstTheWorld(t *testing.T) {
	// An upright body of 2 kg comes down at 4 m/s and sideways at 3, in a step of 0.1 s.
	for name, c := range map[string]struct {
		contact  Contact
		velocity Vec
		impulse  float64
	}{
		"stops":             {Contact{}, Vec{X: 3}, 8},
		"closes a gap":      {Contact{Gap: 0.1}, Vec{3, -1, 0}, 6},
		"is out of reach":   {Contact{Gap: 1, Friction: 1}, Vec{3, -4, 0}, 0},
		"overlaps":          {Contact{Gap: -0.1}, Vec{X: 3}, 8},
		"bounces":           {Contact{Restitution: 0.5}, Vec{3, 2, 0}, 12},
		"slides":            {Contact{Friction: 0.25}, Vec{X: 2}, 8},
		"sticks":            {Contact{Friction: 1}, Vec{}, 8},
		"rides a belt":      {Contact{Friction: 10, Belt: Vec{X: 1, Z: -2}}, Vec{1, 0, -2}, 8},
		"has a wrong guess": {Contact{Impulse: 100}, Vec{X: 3}, 8},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t)
			body := must(w.NewBody(BodySettings{Type: Upright, Shape: furnish(w).shape, Mass: 2}))
			motions := []Motion{{Body: body, Pose: at(0, 1, 0), Velocity: Vec{3, -4, 0}, Reset: true}}
			c.contact.B, c.contact.Normal = -1, Vec{Y: 1}
			contacts := []Contact{c.contact}
			step(t, w, 0.1, motions, contacts)
			near(t, "the velocity", motions[0].Velocity, c.velocity)
			near(t, "the spin", motions[0].Spin, Vec{})
			near(t, "the impulse", Vec{X: contacts[0].Impulse}, Vec{X: c.impulse})
			if c.contact.Gap < 0 && motions[0].Pose.Position.Y <= 1 {
				t.Error("the overlap is no smaller")
			}
		})
	}
}

func TestFrictionIsAlikeInEveryDirection(t *testing.T) {
	w := open(t)
	upright := BodySettings{Type: Upright, Shape: furnish(w).shape, Mass: 1}
	for _, way := range []Vec{{X: 1}, {X: 0.6, Z: 0.8}} {
		// The push comes through a contact, so the crate has no slip for its axes of friction to follow.
		motions := []Motion{
			{Body: must(w.NewBody(upright)), Pose: at(0, 0, 0), Impulse: Vec{Y: -1}},
			{Body: must(w.NewBody(upright)), Pose: at(0, 0, 0), Impulse: Vec{X: 3 * way.X, Z: 3 * way.Z}},
		}
		contacts := []Contact{{B: -1, Normal: Vec{Y: 1}, Friction: 1}, {B: 1, Normal: way}}
		step(t, w, 0.01, motions, contacts)
		a, b := motions[0].Velocity, motions[1].Velocity
		if drag := (Vec{X: a.X + b.X - 3*way.X, Z: a.Z + b.Z - 3*way.Z}); math.Abs(drag.dot(drag)-1) > 1e-4 || drag.dot(way) > -0.98 {
			t.Errorf("friction against %v is %v, want 1 N·s", way, drag)
		}
	}
}

func TestAContactBetweenBodies(t *testing.T) {
	w := open(t)
	for _, c := range []struct {
		b            Body
		wantA, wantB float64
	}{{ball(w, 3), 6, 2}, {must(w.NewBody(BodySettings{Type: Kinematic})), 8, 4}} {
		motions := []Motion{{Body: ball(w, 1), Pose: at(1, 0, 0)}, {Body: c.b, Pose: at(0, 0, 0), Velocity: Vec{X: 4}, Reset: true}}
		step(t, w, 0.01, motions, []Contact{{B: 1, Point: Vec{X: 0.5}, Normal: Vec{X: 1}, Restitution: 1}})
		near(t, "the struck ball's velocity", motions[0].Velocity, Vec{X: c.wantA})
		near(t, "the striker's velocity", motions[1].Velocity, Vec{X: c.wantB})
	}
}

func TestAPointJointTurnsAPushIntoASwing(t *testing.T) {
	w := open(t)
	motions := []Motion{{Body: ball(w, 1), Pose: at(0, -1, 0), Impulse: Vec{1.1, -5, 0}}}
	step(t, w, 0.001, motions, nil, must(w.NewJoint(JointSettings{A: motions[0].Body, InA: at(0, 1, 0), InB: at(0, 0, 0)})))
	// The inertia about the pivot is 1.1 kg·m².
	near(t, "the velocity", motions[0].Velocity, Vec{X: 1})
	near(t, "the spin", motions[0].Spin, Vec{Z: 1})
}

func TestAHingeStopsAtItsAngles(t *testing.T) {
	for twist, want := range map[float64]float64{0.002: 1, -0.002: -0.25} {
		w := open(t)
		motions := []Motion{{Body: ball(w, 1), Pose: at(0, 0, 0), Twist: Vec{0.002, 0, twist}}}
		hinge := must(w.NewJoint(JointSettings{A: motions[0].Body, InA: at(0, 0, 0), InB: at(0, 0, 0), Hinge: true, MinAngle: -0.25, MaxAngle: 1}))
		for range 400 {
			step(t, w, 0.01, motions, nil, hinge)
		}
		q := motions[0].Pose.Rotation
		if angle := 2 * math.Atan(q.Z/q.W); math.Abs(angle-want) > 0.01 || math.Abs(q.X) > 1e-4 {
			t.Errorf("it ends at %v rad (%v), want %v about Z alone", angle, q, want)
		}
	}
}

func TestSlowMotionFarFromTheOrigin(t *testing.T) {
	w := open(t)
	motions := []Motion{{Body: ball(w, 1), Pose: at(1e7+0.3, 0, 0), Velocity: Vec{X: 0.1}, Reset: true}}
	step(t, w, 0.01, motions, nil)
	near(t, "the position", motions[0].Pose.Position, Vec{X: 1e7 + 0.301})
}

func TestClosest(t *testing.T) {
	w, root := open(t), math.Sqrt2/2
	sphere := ShapeSettings{Type: Sphere, Half: Vec{X: 0.5}}
	for name, c := range map[string]struct {
		shape         ShapeSettings
		pose          Pose
		points        []Vec
		radius        float64
		normal, point Vec
	}{
		"over a face":   {sphere, at(0.25, 3, 0), cube(1, Vec{}), 0, Vec{Y: 1}, Vec{0.25, 1, 0}},
		"in a face":     {sphere, at(0.25, 1.25, 0), cube(1, Vec{}), 0, Vec{Y: 1}, Vec{0.25, 1, 0}},
		"by an edge":    {sphere, at(2, 2, 0.5), cube(1, Vec{}), 0, Vec{root, root, 0}, Vec{1, 1, 0.5}},
		"far out":       {sphere, at(1e7, 3, 0), cube(1, Vec{X: 1e7}), 0, Vec{Y: 1}, Vec{1e7, 1, 0}},
		"a thick point": {ShapeSettings{Type: Capsule, Half: Vec{X: 0.5, Y: 2}}, at(3, 1, 0), []Vec{{}}, 1, Vec{X: 1}, Vec{X: 1}},
		"a turned box":  {ShapeSettings{Half: Vec{1, 1, 1}}, Pose{Vec{3, 3, 0}, Quat{Z: math.Sin(math.Pi / 8), W: math.Cos(math.Pi / 8)}}, []Vec{{}}, 0, Vec{root, root, 0}, Vec{}},
		"a lid":         {ShapeSettings{Type: Cylinder, Half: Vec{X: 1, Y: 1}}, at(0, 0, 0), []Vec{{0, 2, 0}}, 0, Vec{Y: -1}, Vec{0, 2, 0}},
		"a hull":        {ShapeSettings{Type: Hull, Points: cube(1, Vec{})}, at(0, 0, 0), []Vec{{0.5, 0.5, 3}}, 0, Vec{Z: -1}, Vec{0.5, 0.5, 3}},
	} {
		pairs := []Pair{{Shape: must(w.NewShape(c.shape)), Pose: c.pose, First: 1, Count: int32(len(c.points)), Radius: c.radius}}
		if err := w.Closest(pairs, append([]Vec{{Y: 2}}, c.points...)); err != nil {
			t.Fatal(err)
		}
		near(t, name+": the normal", pairs[0].Normal, c.normal)
		near(t, name+": the point", pairs[0].Point, c.point)
	}
}

func TestConvexHullOfACubeWithPointsInside(t *testing.T) {
	points := append(cube(0.5, Vec{}), cube(1, Vec{})...)
	faces := must(ConvexHull(points))
	for _, face := range faces {
		if len(faces) != 6 || len(face) != 4 || min(face[0], face[1], face[2], face[3]) < 8 {
			t.Fatalf("the faces are %v, want six squares of the outer points", faces)
		}
		a, b, c := points[face[0]], points[face[1]], points[face[2]]
		if a.dot(Vec{b.Y*c.Z - b.Z*c.Y, b.Z*c.X - b.X*c.Z, b.X*c.Y - b.Y*c.X}) <= 0 {
			t.Errorf("face %v is clockwise from outside", face)
		}
	}
}

func TestBatchesDoNotAllocate(t *testing.T) {
	w := open(t)
	made, points := furnish(w), cube(1, Vec{Y: -2})
	if count := testing.AllocsPerRun(10, func() {
		step(t, w, 0.01, []Motion{{Body: made.body, Pose: at(0, 0, 0)}}, []Contact{{B: -1, Normal: Vec{Y: 1}}}, made.joint)
		if err := w.Closest([]Pair{{Shape: made.shape, Pose: at(0, 0, 0), Count: 8}}, points); err != nil {
			t.Fatal(err)
		}
	}); count > 0 {
		t.Errorf("%v allocations", count)
	}
}
