package bindings

import (
	"errors"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/internal/nativeheap"
)

func second[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, word string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), word) {
		t.Errorf("got %v, want an error about %q", err, word)
	}
}

func TestBadShapesAreRefused(t *testing.T) {
	w := open(t)
	for _, c := range []struct {
		shape ShapeSettings
		word  string
	}{
		{ShapeSettings{}, "half size"},
		{ShapeSettings{Half: Vec{1, nan, 1}}, "half size"},
		{ShapeSettings{Half: Vec{1, 1, -1}}, "half size"},
		{ShapeSettings{Half: Vec{2e6, 1, 1}}, "half size"},
		{ShapeSettings{Type: Sphere, Half: Vec{X: inf}}, "half size"},
		{ShapeSettings{Type: Cylinder, Half: Vec{X: 1}}, "half size"},
		{ShapeSettings{Type: Capsule, Half: Vec{X: 1, Y: 0.5}}, "twice its radius"},
		{ShapeSettings{Type: Hull}, "0 points"},
		{ShapeSettings{Type: Hull, Points: []Vec{{}, {}, {}, {Y: nan}}}, "point 3"},
		{ShapeSettings{Type: Hull, Points: cube(1e7, Vec{})}, "point 0"},
		{ShapeSettings{Type: Hull, Points: make([]Vec, 1<<22+1)}, "limit"},
		{ShapeSettings{Type: Hull + 1}, "unknown"},
	} {
		refused(t, second(w.NewShape(c.shape)), c.word)
	}
	refused(t, second(ConvexHull(nil)), "0 points")
	refused(t, second(ConvexHull(make([]Vec, 9))), "flat")
	refused(t, second(ConvexHull([]Vec{{}, {X: 1}, {X: 2}, {X: 3}})), "flat")
	refused(t, second(ConvexHull([]Vec{{}, {X: 1}, {Z: 1}, {X: 1, Z: 1}})), "flat")
}

func TestBadBodiesAndJointsAreRefused(t *testing.T) {
	w := open(t)
	shape := must(w.NewShape(ShapeSettings{Half: Vec{1, 1, 1}}))
	for _, mass := range []float64{0, -1, nan, inf, 1e13} {
		refused(t, second(w.NewBody(BodySettings{Shape: shape, Mass: mass})), "mass")
	}
	for _, inertia := range []Vec{{X: 1}, {1, 1, -1}, {1, nan, 1}, {inf, 1, 1}} {
		refused(t, second(w.NewBody(BodySettings{Shape: shape, Mass: 1, Inertia: inertia})), "inertia")
	}
	refused(t, second(w.NewBody(BodySettings{Type: Kinematic + 1})), "unknown")
	if err := w.FreeShape(shape); err != nil {
		t.Errorf("a refused body holds on to its shape: %v", err)
	}
	a, platform, here := ball(w, 1), must(w.NewBody(BodySettings{Type: Kinematic})), at(0, 0, 0)
	for _, c := range []struct {
		joint JointSettings
		word  string
	}{
		{JointSettings{A: a, B: a, InA: here, InB: here}, "different"},
		{JointSettings{A: platform, B: a, InA: here, InB: here}, "impulses move"},
		{JointSettings{A: a, InA: here}, "frames"},
		{JointSettings{A: a, InA: at(nan, 0, 0), InB: here}, "frames"},
		{JointSettings{A: a, InA: here, InB: here, MinAngle: 1}, "angles"},
		{JointSettings{A: a, InA: here, InB: here, MaxAngle: 4}, "angles"},
		{JointSettings{A: a, InA: here, InB: here, MaxAngle: nan}, "angles"},
	} {
		refused(t, second(w.NewJoint(c.joint)), c.word)
	}
}

func TestABadStepChangesNothing(t *testing.T) {
	w := open(t)
	a, platform := ball(w, 1), must(w.NewBody(BodySettings{Type: Kinematic}))
	for _, dt := range []float64{0, -1, 11, nan} {
		refused(t, w.Step(dt, nil, nil, nil), "the step is")
	}
	for word, spoilers := range map[string][]func(*Motion, *Contact){
		"motion 0 has": {
			func(m *Motion, _ *Contact) { m.Pose.Position.X = inf },
			func(m *Motion, _ *Contact) { m.Pose.Rotation = Quat{} },
			func(m *Motion, _ *Contact) { m.Impulse.Y = nan },
			func(m *Motion, _ *Contact) { m.Twist.Z = 1e30 },
			func(m *Motion, _ *Contact) { m.Reset, m.Velocity.X = true, nan },
			func(m *Motion, _ *Contact) { m.Reset, m.Spin.X = true, nan },
		},
		"twice": {func(m *Motion, _ *Contact) { m.Body = platform }},
		"joins": {
			func(_ *Motion, c *Contact) { c.A = -1 },
			func(_ *Motion, c *Contact) { c.B = -2 },
			func(_ *Motion, c *Contact) { c.B = 2 },
			func(_ *Motion, c *Contact) { c.B = 0 },
			func(_ *Motion, c *Contact) { c.A = 1 },
		},
		"contact 0 has": {
			func(_ *Motion, c *Contact) { c.Normal = Vec{} },
			func(_ *Motion, c *Contact) { c.Point.X = nan },
			func(_ *Motion, c *Contact) { c.Belt.X = inf },
			func(_ *Motion, c *Contact) { c.Gap = nan },
			func(_ *Motion, c *Contact) { c.Friction = nan },
			func(_ *Motion, c *Contact) { c.Restitution = 2 },
			func(_ *Motion, c *Contact) { c.Impulse = -1 },
		},
	} {
		for _, spoil := range spoilers {
			motions := []Motion{{Body: a, Pose: at(0, 0, 0), Impulse: Vec{X: 1}}, {Body: platform, Pose: at(0, 0, 0)}}
			contacts := []Contact{{B: -1, Normal: Vec{Y: 1}}}
			spoil(&motions[0], &contacts[0])
			refused(t, w.Step(1, motions, contacts, nil), word)
		}
	}
	motions := []Motion{{Body: a, Pose: at(0, 0, 0)}}
	joint := must(w.NewJoint(JointSettings{A: a, B: platform, InA: at(0, 0, 0), InB: at(0, 0, 0)}))
	refused(t, w.Step(1, motions, nil, []Joint{joint}), "does not list")
	step(t, w, 1, motions, nil)
	near(t, "the velocity after refused impulses", motions[0].Velocity, Vec{})
}

func TestBadPairsAreRefused(t *testing.T) {
	w := open(t)
	shape, points := must(w.NewShape(ShapeSettings{Half: Vec{1, 1, 1}})), cube(1, Vec{})
	refused(t, w.Closest(nil, []Vec{{X: nan}}), "point 0")
	for _, p := range []Pair{{}, {First: -1, Count: 1}, {First: 1, Count: 8}, {First: 1<<31 - 1, Count: 1<<31 - 1}} {
		p.Shape, p.Pose = shape, at(0, 0, 0)
		refused(t, w.Closest([]Pair{p}, points), "points from")
	}
	for _, p := range []Pair{{}, {Pose: at(0, inf, 0)}, {Pose: at(0, 0, 0), Radius: -1}, {Pose: at(0, 0, 0), Radius: nan}} {
		p.Shape, p.Count = shape, 8
		refused(t, w.Closest([]Pair{p}, points), "not finite")
	}
}

type things struct {
	shape Shape
	body  Body
	joint Joint
}

func furnish(w *World) (made things) {
	made.shape = must(w.NewShape(ShapeSettings{Type: Hull, Points: cube(1, Vec{})}))
	made.body = must(w.NewBody(BodySettings{Shape: made.shape, Mass: 1}))
	made.joint = must(w.NewJoint(JointSettings{A: made.body, InA: at(0, 0, 0), InB: at(0, 0, 0), Hinge: true}))
	return made
}

// use passes the things to every method that takes a handle, and frees them.
func (s things) use(w *World) []error {
	motions := []Motion{{Body: s.body, Pose: at(0, 0, 0)}}
	errs := []error{
		w.Step(1, motions, []Contact{{B: -1, Normal: Vec{Y: 1}}}, []Joint{s.joint}),
		w.Closest([]Pair{{Shape: s.shape, Pose: at(0, 0, 0), Count: 8}}, cube(1, Vec{X: 1})),
	}
	return append(errs, w.FreeJoint(s.joint), w.FreeBody(s.body), w.FreeShape(s.shape))
}

func (s things) expect(t *testing.T, w *World, want error) {
	t.Helper()
	for i, err := range append(s.use(w), w.Step(1, nil, nil, []Joint{s.joint}),
		second(w.NewBody(BodySettings{Shape: s.shape, Mass: 1})), second(w.NewJoint(JointSettings{A: s.body}))) {
		if !errors.Is(err, want) {
			t.Errorf("call %d gave %v, want %v", i, err, want)
		}
	}
}

func TestStaleHandles(t *testing.T) {
	w := open(t)
	freed := furnish(w)
	if err := errors.Join(freed.use(w)...); err != nil {
		t.Fatal(err)
	}
	freed.expect(t, w, ErrStale)
	current := furnish(w) // takes the same slots
	freed.expect(t, w, ErrStale)
	things{}.expect(t, w, ErrStale)
	furnish(open(t)).expect(t, w, ErrStale)
	if err := errors.Join(current.use(w)...); err != nil {
		t.Errorf("stale handles harmed the current ones: %v", err)
	}
}

func TestUseAfterClose(t *testing.T) {
	closed := NewWorld()
	made := furnish(closed)
	for _, w := range []*World{closed, {}, nil} {
		w.Close()
		w.Close()
		made.expect(t, w, ErrClosed)
		refused(t, second(w.NewShape(ShapeSettings{Half: Vec{1, 1, 1}})), "closed")
	}
}

func TestFreeingInTheWrongOrder(t *testing.T) {
	w := open(t)
	made, other := furnish(w), ball(w, 1)
	tie := must(w.NewJoint(JointSettings{A: made.body, B: other, InA: at(0, 0, 0), InB: at(0, 0, 0)}))
	refused(t, w.FreeShape(made.shape), "still uses")
	refused(t, w.FreeBody(made.body), "still has a joint")
	refused(t, w.FreeBody(other), "still has a joint")
	if err := errors.Join(w.FreeJoint(tie), w.FreeBody(other), errors.Join(made.use(w)...)); err != nil {
		t.Error(err)
	}
}

func TestAThousandWorldsLeakNothing(t *testing.T) {
	if _, ok := nativeheap.InUse(); !ok {
		t.Skip("the C heap cannot be measured here")
	}
	growth := func(end func(*World)) int {
		before, _ := nativeheap.InUse()
		for range 1000 {
			w := NewWorld()
			furnish(w).use(w)
			furnish(w)
			end(w)
		}
		after, _ := nativeheap.InUse()
		return after - before
	}
	growth((*World).Close) // fills malloc's caches
	// The smallest block, lost once in each world, would be 32,000 bytes.
	if grown := growth((*World).Close); grown >= 32000 {
		t.Errorf("the C heap grew by %d bytes", grown)
	}
	if grown := growth(func(w *World) { t.Cleanup(w.Close) }); grown < 1e6 {
		t.Errorf("1,000 open worlds measure only %d bytes, so a leak would not show", grown)
	}
}
