package animate_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/internal/footing/footingtest"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

// The knight's nodes.
const rig, hips, leg, torso, arm = 0, 1, 2, 3, 4

// shift moves a node along Y from one height to another in a second.
func shift(node int, from, to float32) mesh.Channel {
	return mesh.Channel{Node: node, Times: []float32{0, 1}, Values: []mgl32.Vec4{{0, from}, {0, to}}}
}

func clip(name string, channels ...mesh.Channel) mesh.Clip {
	return mesh.Clip{Name: name, Duration: 1, Channels: channels}
}

// knight is 0.9 m tall. His rig is in centimetres with +Z up and -Y ahead, so
// that his lunge goes 1.5 m ahead and 0.1 m up.
func knight(more ...mesh.Clip) *mesh.Model {
	m := &mesh.Model{}
	for i, name := range []string{"Armature", "Hips", "LeftLeg", "Spine", "RightArm"} {
		m.Nodes = append(m.Nodes, mesh.Node{Name: name, Parent: []int{-1, rig, hips, hips, torso}[i], Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}})
	}
	m.Nodes[rig].Rotation, m.Nodes[rig].Scale = mgl64.QuatRotate(-math.Pi/2, mgl64.Vec3{1, 0, 0}), mgl64.Vec3{0.01, 0.01, 0.01}
	m.Nodes[rig].Parts = []*mesh.Part{{Mesh: mesh.Mesh{Vertices: []mgl64.Vec3{{-9, -9, 0}, {9, 9, 0}, {0, 0, 90}}, Triangles: [][3]uint32{{0, 1, 2}}}}}
	lunge := mesh.Channel{Node: hips, Times: []float32{0, 1}, Values: []mgl32.Vec4{{}, {0, -150, 10}}}
	m.Clips = append([]mesh.Clip{
		clip("Idle", shift(leg, 1, 1), shift(arm, 1, 1)), clip("Walk", shift(leg, 0, 1)),
		clip("Aim", shift(arm, 3, 5)), clip("Kick", shift(leg, 9, 9), shift(arm, 9, 9)), clip("Lunge", shift(arm, 0, 1), lunge),
	}, more...)
	return m
}

type stage struct {
	*footingtest.Yard
	*animate.Animator
	t    *testing.T
	worn *model.Node
}

func newStage(t *testing.T, settings animate.Settings, more ...mesh.Clip) stage {
	yard := footingtest.NewYard(t)
	steady := yard.Hero.Settings()
	steady.TurnSpeed = 0
	worn, err := model.New(knight(more...))
	if err != nil || yard.Hero.SetSettings(steady) != nil {
		t.Fatal(err)
	}
	animator, err := animate.Attach(yard.World, yard.Hero, worn, settings)
	if err != nil {
		t.Fatal(err)
	}
	yard.EachFrame = animator.Update
	yard.Run(1)
	return stage{yard, animator, t, worn}
}

func (s stage) play(action animate.Action) {
	s.t.Helper()
	if err := s.Play(action); err != nil {
		s.t.Fatal(err)
	}
}

func (s stage) height(bone string) float32 { return s.worn.FindLoaderID(bone).GetNode().Position().Y }

// after plays frames of 10 ms and checks the heights of the leg and the arm.
func (s stage) after(frames int, leg, arm float32) {
	s.t.Helper()
	for range frames {
		s.Update(10 * time.Millisecond)
	}
	if got := (mgl32.Vec2{s.height("LeftLeg"), s.height("RightArm")}); got.Sub(mgl32.Vec2{leg, arm}).Len() > 0.01 {
		s.t.Errorf("the leg and arm are at %v, want %v and %v", got, leg, arm)
	}
}

func TestAnActionFadesInPlaysAndFadesOut(t *testing.T) {
	s := newStage(t, animate.Settings{})
	s.play(animate.Action{Clip: "Aim", Fade: 0.2})
	s.after(10, 1, (1+3.2)/2)
	s.after(40, 1, 4)
	if seconds, ok := s.Playing("Aim"); !ok || math.Abs(seconds-0.5) > 1e-9 {
		t.Errorf("at %v s, playing: %v", seconds, ok)
	}
	s.after(50, 1, 5)
	s.after(10, 1, 3)
	s.after(11, 1, 1)
	if _, ok := s.Playing("Aim"); ok {
		t.Error("still playing")
	}
}

func TestAHeldActionOutlastsOneThatPlaysOnce(t *testing.T) {
	s := newStage(t, animate.Settings{})
	s.play(animate.Action{Clip: "Aim", Bone: "Spine", Hold: true, Start: 0.5, Speed: 2})
	s.after(20, 1, 4.8)
	s.play(animate.Action{Clip: "Kick", Bone: "Spine"})
	s.after(20, 1, 9)
	s.after(200, 1, 5)
	s.play(animate.Action{Clip: "Kick", Bone: "Spine", Loop: true})
	s.after(5, 1, 7) // nothing of the idle shows between the two
	s.after(200, 1, 9)
	s.Stop("Kick")
	s.after(11, 1, 1)
}

func TestPlayRefuses(t *testing.T) {
	s := newStage(t, animate.Settings{})
	for want, action := range map[string]animate.Action{
		`no clip "Bow"`: {Clip: "Bow"}, `no bone "Tail"`: {Clip: "Aim", Bone: "Tail"},
		"NaN": {Clip: "Aim", Start: math.NaN()}, "-1": {Clip: "Aim", Fade: -1},
	} {
		if err := s.Play(action); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	s.after(20, 1, 1)
}

func TestRootMotion(t *testing.T) {
	for name, c := range map[string]struct {
		settings animate.Settings
		clip     string
		seconds  float64
		want     math32.Vector3
	}{
		"fitted to twice its size": {animate.Settings{}, "Lunge", 0.5, math32.Vector3{Z: 1.5}},
		"past its end":             {animate.Settings{Scale: 1}, "Lunge", 7, math32.Vector3{Z: 1.5}},
		"turned":                   {animate.Settings{Rotation: math32.Vector3{Y: 90}}, "Lunge", 1, math32.Vector3{X: 3}},
		"a limb is no root":        {animate.Settings{}, "Aim", 1, math32.Vector3{}},
	} {
		travel, err := c.settings.RootMotion(knight(), c.clip, 1.8)
		if err != nil {
			t.Fatal(err)
		}
		if got := travel.At(c.seconds); !(got.DistanceTo(&c.want) < 1e-5) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestInPlaceKeepsTheFigureOnItsCharacter(t *testing.T) {
	for inPlace, ahead := range map[bool]float32{false: 1, true: 0} {
		s := newStage(t, animate.Settings{})
		s.play(animate.Action{Clip: "Lunge", InPlace: inPlace, Start: 0.45})
		s.Update(50 * time.Millisecond) // half faded in, and half of 3 m and 0.2 m
		s.Scene.UpdateMatrixWorld()
		var got math32.Vector3
		s.worn.FindLoaderID("Hips").GetNode().WorldPosition(&got)
		if want := (math32.Vector3{Y: 0.05, Z: 0.75 * ahead}); !(got.DistanceTo(&want) < 0.002) {
			t.Errorf("in place %v: the hips are at %v, want %v", inPlace, got, want)
		}
	}
}

func TestEachWayHasItsClip(t *testing.T) {
	named := animate.Settings{Directions: map[animate.State]animate.Directions{animate.Walk: {Right: "Sidle"}}}
	for _, c := range []struct {
		x, z, want float32
	}{{0, -0.3, 10}, {0.3, 0, 20}, {-0.3, 0, 30}, {0.6, -0.6, 15}} {
		s := newStage(t, named, clip("Walk_Back_Left", shift(leg, 99, 99)), clip("Turn Left", shift(leg, 99, 99)),
			clip("WalkingBackwards", shift(leg, 10, 10)), clip("Left Strafe", shift(leg, 20, 20)), clip("Sidle", shift(leg, 30, 30)))
		s.Hero.Move(math32.Vector3{X: c.x, Z: c.z})
		if s.Run(1.5); math32.Abs(s.height("LeftLeg")-c.want) > 0.1 {
			t.Errorf("%+v: the leg is at %v", c, s.height("LeftLeg"))
		}
	}
}

func TestWithOneClipTheLegsTurnAndBack(t *testing.T) {
	for _, c := range []struct {
		x, z, degrees float32
		backward      bool
	}{{0.2, 0.2, 45, false}, {-0.3, 0, -70, false}, {0, -0.3, 0, true}, {0.2, -0.2, -45, true}} {
		s := newStage(t, animate.Settings{})
		s.Hero.Move(math32.Vector3{X: c.x, Z: c.z})
		s.Run(1.5)
		before := s.height("LeftLeg")
		s.Run(0.01)
		s.Scene.UpdateMatrixWorld()
		yaw := func(bone string) float32 {
			m := s.worn.FindLoaderID(bone).GetNode().MatrixWorld()
			return math32.RadToDeg(math32.Atan2(-m[2], m[0]))
		}
		if step := s.height("LeftLeg") - before; math32.Abs(yaw("LeftLeg")-c.degrees) > 0.5 || math32.Abs(yaw("RightArm")) > 0.5 || step < 0 != c.backward {
			t.Errorf("%+v: the legs face %v° and the chest %v°, and the clip moved by %v", c, yaw("LeftLeg"), yaw("RightArm"), step)
		}
	}
}
