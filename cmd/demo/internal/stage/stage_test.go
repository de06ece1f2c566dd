package stage

import (
	"math"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/view/model"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

func newStage(t *testing.T, text string) *Stage {
	t.Helper()
	doc, err := editor.Parse(editor.Source{Text: []byte(text), Dir: "../../../../scenes/testdata/format1"})
	if err != nil {
		t.Fatal(err)
	}
	live, err := editor.Build(doc, editor.Options{Camera: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(live.Close)
	s, err := New(live)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Dispose)
	return s
}

func TestOutlinesHaveNoDiagonals(t *testing.T) {
	for shape, want := range map[voxel.Shape]int{voxel.Cube(): 12, voxel.Slab(): 12, voxel.Slope(): 9} {
		if got := len(creases(shape.Mesh(voxel.MinusZ))); got != want {
			t.Errorf("%d edges, want %d", got, want)
		}
	}
}

func TestTheCrosshairClearsTheHeadAndStillReachesStraightUp(t *testing.T) {
	s := newStage(t, `{"nodes": [{"controller": {"type": "box"}}]}`)
	for _, test := range []struct{ pitch, distance, want float64 }{{0, 4, 5}, {89.9, 4, 89.91}, {-30, 0, -30}} {
		s.live.Camera().Look(0, test.pitch)
		s.live.Camera().SetDistance(test.distance)
		if err := s.live.Update(0); err != nil {
			t.Fatal(err)
		}
		s.Frame(16.0/9, true)
		_, forward := s.Sight()
		if got := math.Atan2(float64(forward.Y), float64(-forward.Z)) * 180 / math.Pi; math.Abs(got-test.want) > 0.01 {
			t.Errorf("%+v: the sight is at %v°", test, got)
		}
	}
}

func TestTheNearPlaneFitsTheCamerasClearanceInAnyWindow(t *testing.T) {
	s := newStage(t, `{}`)
	for _, aspect := range []float32{0.1, 1, 16.0 / 9, 32.0 / 9, 20} {
		s.Frame(aspect, false)
		up := math32.Tan(math32.DegToRad(s.Lens.Fov() / 2))
		if corner := nearPlane * math32.Sqrt(1+up*up*(1+aspect*aspect)); corner > 0.12 {
			t.Errorf("aspect %v: a corner is %v m from the eye", aspect, corner)
		}
	}
}

func TestASpectatorFacesTheSceneAndFlies(t *testing.T) {
	s := newStage(t, `{"nodes": [{"position": [100, 0, 0], "shape": {}}]}`)
	eye, forward := s.Sight()
	if seen := forward.MultiplyScalar(6).Add(&eye); seen.DistanceTo(&math32.Vector3{X: 100}) > 1e-3 {
		t.Errorf("from %v it looks at %v", eye, seen)
	}
	s.Spectator.Fly(controllers.Input{Move: math32.Vector3{Y: 1}}, 0.5)
	if after, _ := s.Sight(); math32.Abs(after.Y-eye.Y-3) > 1e-3 {
		t.Errorf("flies from %v to %v", eye, after)
	}
}

func TestEffectsLeaveNothingBehind(t *testing.T) {
	e := newStage(t, `{}`).Effects
	e.Blast(math32.Vector3{}, 5)
	e.Ray(math32.Vector3{}, math32.Vector3{Y: -3}, true)
	e.Update(time.Minute) // one slow frame
	during := len(e.root.Children())
	for range 10 {
		e.Update(time.Second / 10)
	}
	if after := len(e.root.Children()); during < 40 || after != 2 {
		t.Errorf("%d nodes during, %d after; the outlines are 2", during, after)
	}
}

func wornModel(node core.INode) *model.Node {
	worn, _ := node.(*model.Node)
	for _, child := range node.Children() {
		if worn == nil {
			worn = wornModel(child)
		}
	}
	return worn
}

func TestAWornModelIsAnimatedInTimeThatIsNotDrawn(t *testing.T) {
	s := newStage(t, `{"nodes": [{"position": [0, -0.5, 0], "shape": {}},
		{"controller": {"type": "box"}, "model": {"file": "figure.gltf", "clips": {"idle": "Bob"}}}]}`)
	for range 30 {
		if err := s.live.Step(); err != nil {
			t.Fatal(err)
		}
		s.Animate(time.Second / 60)
	}
	// The clip rises by 0.1 m in 1 s.
	if y := wornModel(s.live.Root()).Children()[0].Position().Y; math32.Abs(y-0.05) > 0.01 {
		t.Errorf("after 0.5 s it has risen by %v", y)
	}
}
