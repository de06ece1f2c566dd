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

func TestBadBodiesAreRefused(t *testing.T) {
	w := open(t)
	shape := must(w.NewShape(ShapeSettings{Half: Vec{1, 1, 1}}))
	for _, mass := range []float64{0, -1, nan, inf, 1e13} {
		refused(t, second(w.NewBody(BodySettings{Shape: shape, Mass: mass})), "mass")
	}
	if err := w.FreeShape(shape); err != nil {
		t.Errorf("a refused body holds on to its shape: %v", err)
	}
}

func TestABadStepChangesNothing(t *testing.T) {
	w := open(t)
	for _, dt := range []float64{0, -1, 11, nan} {
		refused(t, second(w.NewSolver(Tuning{Dt: dt})), "the step is")
	}
	refused(t, second(w.NewSolver(Tuning{Dt: 1, Slop: nan})), "tuning")
	body, solver := ball(w, 1), must(w.NewSolver(tuning))
	for word, spoilers := range map[string][]func(*Batch){
		"motion": {
			func(b *Batch) { b.Motions[0].Impulse.Y = nan },
			func(b *Batch) { b.Motions[1].Mass = 0 },
			func(b *Batch) { b.Motions[1].Spin.X = inf },
			func(b *Batch) { b.Motions[1].InverseInertia.Products.X = nan },
		},
		"island": {
			func(b *Batch) { b.Islands[0].First = 1 },
			func(b *Batch) { b.Islands[0].Rows = -1 },
			func(b *Batch) { b.Islands[0].Manifolds = 2 },
			func(b *Batch) { b.Islands[0].Iterations = 1e6 },
			func(b *Batch) { b.Islands = append(b.Islands, b.Islands[0]) },
		},
		"manifold": {
			func(b *Batch) { b.Manifolds[0].A = -1 },
			func(b *Batch) { b.Manifolds[0].B = 0 },
			func(b *Batch) { b.Manifolds[0].B = 2 },
			func(b *Batch) { b.Manifolds[0].Count = 5 },
			func(b *Batch) { b.Manifolds[0].Normal = Vec{} },
			func(b *Batch) { b.Manifolds[0].Most = nan },
			func(b *Batch) { b.Manifolds[0].Friction = -1 },
			func(b *Batch) { b.Manifolds[0].Points[0].Gap = nan },
		},
		"row": {
			func(b *Batch) { b.Rows[0].B = -2 },
			func(b *Batch) { b.Rows[0].Low = 1 },
			func(b *Batch) { b.Rows[0].Speed = inf },
			func(b *Batch) { b.Rows[0].Impulse = nan },
		},
	} {
		for _, spoil := range spoilers {
			b := island([]Motion{{Body: body, Impulse: Vec{X: 1}}, {Mass: 1}}, []Manifold{floor(Point{})}, Row{B: 1})
			spoil(b)
			refused(t, solver.Solve(b), word)
		}
	}
	near(t, "the velocity after refused impulses", solve(t, w, &Batch{Motions: []Motion{{Body: body}}}).Motions[0].Velocity, Vec{})
}

func closest(w *World, s Shape, pose Pose, points ...Vec) error {
	_, _, err := w.Closest(s, pose, points)
	return err
}

func TestBadPairsAreRefused(t *testing.T) {
	w := open(t)
	shape := must(w.NewShape(ShapeSettings{Half: Vec{1, 1, 1}}))
	refused(t, closest(w, shape, at(0, 0, 0)), "no point")
	refused(t, closest(w, shape, at(0, 0, 0), Vec{X: nan}), "not finite")
	refused(t, closest(w, shape, at(0, inf, 0), Vec{}), "not finite")
	refused(t, closest(w, shape, Pose{}, Vec{}), "not finite")
}

type things struct {
	shape  Shape
	body   Body
	solver *Solver
}

func furnish(w *World) (made things) {
	made.shape = must(w.NewShape(ShapeSettings{Type: Hull, Points: cube(1, Vec{})}))
	made.body, made.solver = must(w.NewBody(BodySettings{Shape: made.shape, Mass: 1})), must(w.NewSolver(tuning))
	return made
}

// use passes the things to every method that takes a handle, and frees them.
func (s things) use(w *World) []error {
	solver, err := w.NewSolver(tuning)
	if err == nil {
		err = solver.Solve(island([]Motion{{Body: s.body}}, []Manifold{floor(Point{})}))
	}
	return []error{err, closest(w, s.shape, at(0, 0, 0), Vec{X: 1}), w.FreeBody(s.body), w.FreeShape(s.shape)}
}

func (s things) expect(t *testing.T, w *World, want error) {
	t.Helper()
	for i, err := range append(s.use(w), second(w.NewBody(BodySettings{Shape: s.shape, Mass: 1}))) {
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
		refused(t, made.solver.Solve(&Batch{}), "closed")
		refused(t, second(w.NewShape(ShapeSettings{Half: Vec{1, 1, 1}})), "closed")
	}
}

func TestFreeingInTheWrongOrder(t *testing.T) {
	w := open(t)
	made := furnish(w)
	refused(t, w.FreeShape(made.shape), "still uses")
	if err := errors.Join(made.use(w)...); err != nil {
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
