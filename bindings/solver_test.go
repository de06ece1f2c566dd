package bindings

import (
	"math"
	"testing"
)

func TestABodyKeepsItsVelocity(t *testing.T) {
	w := open(t)
	body := ball(w, 2)
	push := func(m Motion) Vec {
		m.Body = body
		return solve(t, w, &Batch{Motions: []Motion{m}}).Motions[0].Velocity
	}
	near(t, "after one impulse", push(Motion{Impulse: Vec{X: 2}}), Vec{X: 1})
	near(t, "after two", push(Motion{Impulse: Vec{Y: 4}, Velocity: Vec{Z: 9}}), Vec{1, 2, 0})
	solve(t, w, island([]Motion{{Body: body}}, nil, Row{B: -1, Linear: Vec{Y: -1}, High: inf}))
	near(t, "after a ceiling", push(Motion{}), Vec{X: 1})
	near(t, "after a reset", push(Motion{Reset: true, Velocity: Vec{Z: 9}}), Vec{Z: 9})
}

func TestAContactAgainstTheWorld(t *testing.T) {
	for name, c := range map[string]struct {
		point                    Point
		most                     float64
		velocity, shift, impulse float64
	}{
		"touching":         {Point{}, inf, 0, 0, 8},
		"a gap":            {Point{Speed: -1, Gap: 0.1}, inf, -1, 0, 6},
		"out of reach":     {Point{Speed: -5, Gap: 0.5}, inf, -4, 0, 0},
		"an overlap":       {Point{Gap: -0.1}, inf, 0, 0.05, 8},
		"a deep overlap":   {Point{Gap: -9}, inf, 0, 0.3, 8},
		"one that yields":  {Point{Gap: 1}, 2, -3, 0, 2},
		"a bad warm start": {Point{Impulse: 1e4}, inf, 0, 0, 8},
	} {
		m := floor(c.point)
		m.Most = c.most
		b := solve(t, open(t), island([]Motion{{Mass: 2, Velocity: Vec{Y: -4}}}, []Manifold{m}))
		near(t, name, Vec{b.Motions[0].Velocity.Y, b.Motions[0].Shift.Y, b.Manifolds[0].Points[0].Impulse}, Vec{c.velocity, c.shift, c.impulse})
	}
}

func TestFrictionIsAlikeInEveryDirection(t *testing.T) {
	for angle := 0.0; angle < 7; angle += 0.4 {
		sin, cos := math.Sincos(angle)
		m := floor(Point{})
		m.Friction = 0.5
		b := solve(t, open(t), island([]Motion{{Mass: 1, Velocity: Vec{3 * cos, -2, 3 * sin}}}, []Manifold{m}))
		near(t, "the velocity", b.Motions[0].Velocity, Vec{2 * cos, 0, 2 * sin})
	}
}

func TestARowTurnsAPushIntoASwing(t *testing.T) {
	// The pivot is 1 m above the centre, so the inertia about it is 1.1 kg·m².
	bob := Motion{Mass: 1, Impulse: Vec{X: 1.1}, InverseInertia: Symmetric{Diagonal: Vec{10, 10, 10}}}
	b := solve(t, open(t), island([]Motion{bob}, nil, Row{B: -1, Linear: Vec{X: 1}, AngularA: Vec{Z: -1}, Low: -inf, High: inf}))
	near(t, "the velocity", b.Motions[0].Velocity, Vec{X: 1})
	near(t, "the spin", b.Motions[0].Spin, Vec{Z: 1})
}

func TestAHeavyBodyIsStoppedThroughALightOne(t *testing.T) {
	up := Vec{Y: 1}
	b := solve(t, open(t), island([]Motion{{Mass: 1}, {Mass: 100, Velocity: Vec{Y: -1}}}, nil, Row{A: 1, Linear: up, High: inf}, Row{B: -1, Linear: up, High: inf}))
	// Plain iterations would leave (100/101)¹⁰⁰ of its speed, which is 37%.
	if left := -b.Motions[1].Velocity.Y; math.Abs(left) > 0.01 {
		t.Errorf("it keeps %v m/s", left)
	}
}

func TestClosest(t *testing.T) {
	w, root := open(t), math.Sqrt2/2
	sphere := ShapeSettings{Type: Sphere, Half: Vec{X: 0.5}}
	for name, c := range map[string]struct {
		shape         ShapeSettings
		pose          Pose
		points        []Vec
		normal, point Vec
	}{
		"over a face":  {sphere, at(0.25, 3, 0), cube(1, Vec{}), Vec{Y: 1}, Vec{0.25, 1, 0}},
		"in a face":    {sphere, at(0.25, 1.25, 0), cube(1, Vec{}), Vec{Y: 1}, Vec{0.25, 1, 0}},
		"by an edge":   {sphere, at(2, 2, 0.5), cube(1, Vec{}), Vec{root, root, 0}, Vec{1, 1, 0.5}},
		"far out":      {sphere, at(1e7, 3, 0), cube(1, Vec{X: 1e7}), Vec{Y: 1}, Vec{1e7, 1, 0}},
		"a capsule":    {ShapeSettings{Type: Capsule, Half: Vec{X: 0.5, Y: 2}}, at(3, 1, 0), []Vec{{}}, Vec{X: 1}, Vec{}},
		"a turned box": {ShapeSettings{Half: Vec{1, 1, 1}}, Pose{Vec{3, 3, 0}, Quat{Z: math.Sin(math.Pi / 8), W: math.Cos(math.Pi / 8)}}, []Vec{{}}, Vec{root, root, 0}, Vec{}},
		"a lid":        {ShapeSettings{Type: Cylinder, Half: Vec{X: 1, Y: 1}}, at(0, 0, 0), []Vec{{0, 2, 0}}, Vec{Y: -1}, Vec{0, 2, 0}},
		"a hull":       {ShapeSettings{Type: Hull, Points: cube(1, Vec{})}, at(0, 0, 0), []Vec{{0.5, 0.5, 3}}, Vec{Z: -1}, Vec{0.5, 0.5, 3}},
	} {
		normal, point, err := w.Closest(must(w.NewShape(c.shape)), c.pose, c.points)
		if err != nil {
			t.Fatal(err)
		}
		near(t, name+": the normal", normal, c.normal)
		near(t, name+": the point", point, c.point)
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
		if a.X*(b.Y*c.Z-b.Z*c.Y)+a.Y*(b.Z*c.X-b.X*c.Z)+a.Z*(b.X*c.Y-b.Y*c.X) <= 0 {
			t.Errorf("face %v is clockwise from outside", face)
		}
	}
}

func TestBatchesDoNotAllocate(t *testing.T) {
	w := open(t)
	made, points := furnish(w), cube(1, Vec{Y: -2})
	batch := island([]Motion{{Body: made.body}}, []Manifold{floor(Point{})})
	if count := testing.AllocsPerRun(10, func() {
		if _, _, err := w.Closest(made.shape, at(0, 0, 0), points); err != nil || made.solver.Solve(batch) != nil {
			t.Fatal("a call failed")
		}
	}); count > 0 {
		t.Errorf("%v allocations", count)
	}
}
