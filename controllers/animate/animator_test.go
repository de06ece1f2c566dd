package animate_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/internal/footing/footingtest"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/model"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// puppet stands from y = -50 to 50, with a node "top" at its top. Clip i holds
// the node "dial" at x = i.
func puppet() *mesh.Model {
	part := &mesh.Part{Mesh: mesh.Mesh{Vertices: []mgl64.Vec3{{-10, -50, -5}, {10, -50, 5}, {0, 50, 0}}, Triangles: [][3]uint32{{0, 1, 2}}}}
	node := mesh.Node{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
	m := &mesh.Model{Nodes: []mesh.Node{node, node}}
	m.Nodes[0].Name, m.Nodes[1].Name, m.Nodes[1].Position = "dial", "top", mgl64.Vec3{0, 50, 0}
	m.Nodes[0].Parts = []*mesh.Part{part}
	for i, name := range []string{"Idle", "Walk", "Run", "Jump", "Tumble"} {
		hold := mesh.Channel{Times: []float32{0}, Values: []mgl32.Vec4{{float32(i)}}}
		m.Clips = append(m.Clips, mesh.Clip{Name: name, Channels: []mesh.Channel{hold}})
	}
	return m
}

func dress(t *testing.T, yard *footingtest.Yard, settings animate.Settings) (*animate.Animator, *model.Node) {
	t.Helper()
	worn, err := model.New(puppet())
	if err != nil {
		t.Fatal(err)
	}
	animator, err := animate.Attach(yard.World, yard.Hero, worn, settings)
	if err != nil {
		t.Fatal(err)
	}
	yard.EachFrame = animator.Update
	return animator, worn
}

func top(yard *footingtest.Yard, worn core.INode) (place math32.Vector3) {
	yard.Scene.UpdateMatrixWorld()
	worn.GetNode().FindLoaderID("top").GetNode().WorldPosition(&place)
	return place
}

func TestClipsFollowTheCharacter(t *testing.T) {
	yard := footingtest.NewYard(t)
	animator, worn := dress(t, yard, animate.Settings{Clips: map[animate.State]string{animate.Fall: "Tumble"}})
	expect := func(seconds float64, state animate.State) {
		t.Helper()
		yard.Run(seconds)
		dial := worn.FindLoaderID("dial").GetNode().Position().X
		if got := animate.StateOf(yard.Hero); got != state || math.Abs(float64(dial)-float64(state)) > 0.05 {
			t.Errorf("%v with the dial at %v, want %v", got, dial, state)
		}
	}
	expect(1, animate.Idle)
	yard.Hero.Move(math32.Vector3{X: -0.3})
	expect(0.6, animate.Walk)
	yard.Swap()
	animator.Follow(yard.Hero)
	yard.Hero.Move(math32.Vector3{X: -1})
	expect(0.6, animate.Run)
	yard.Hero.Jump() // 1.2 m high takes 0.49 s each way
	expect(0.4, animate.Jump)
	expect(0.45, animate.Fall)
}

func TestStatesOfZonesAndCrouching(t *testing.T) {
	for want, zone := range map[animate.State]voxel.ZoneType{animate.Swim: voxel.Water, animate.Climb: voxel.Ladder, animate.Crouch: voxel.Trigger} {
		yard := footingtest.NewYard(t)
		yard.Fill(voxel.Block{Zone: zone}, voxel.Cell{X: -4, Z: -4}, voxel.Cell{X: 4, Y: 20, Z: 4})
		yard.Hero.Move(math32.Vector3{Y: 1})
		yard.Hero.Crouch(want == animate.Crouch)
		if yard.Run(0.3); animate.StateOf(yard.Hero) != want {
			t.Errorf("got %v, want %v", animate.StateOf(yard.Hero), want)
		}
	}
}

func TestModelIsFitted(t *testing.T) {
	for name, c := range map[string]struct {
		settings animate.Settings
		crouch   bool
		want     math32.Vector3
	}{
		"to the height":          {animate.Settings{}, false, math32.Vector3{Y: 1.8}},
		"squashed with no clip":  {animate.Settings{}, true, math32.Vector3{Y: 1.2}},
		"not if it has a scale":  {animate.Settings{Scale: 0.01}, false, math32.Vector3{Y: 0.5}},
		"after it is turned":     {animate.Settings{Rotation: math32.Vector3{X: 90}}, false, math32.Vector3{Y: 0.9, Z: 9}},
		"turned about X, then Y": {animate.Settings{Scale: 0.01, Rotation: math32.Vector3{X: 90, Y: 90}}, false, math32.Vector3{X: 0.5}},
	} {
		yard := footingtest.NewYard(t)
		_, worn := dress(t, yard, c.settings)
		yard.Hero.Crouch(c.crouch)
		yard.Run(1)
		if got := top(yard, worn); !(got.DistanceTo(&c.want) < 0.002) {
			t.Errorf("%s: the top is at %v, want %v", name, got, c.want)
		}
	}
}

func TestAttachRefusesAndDisposeDetaches(t *testing.T) {
	yard := footingtest.NewYard(t)
	animator, worn := dress(t, yard, animate.Settings{})
	for want, settings := range map[string]animate.Settings{
		`no clip "Dance" for run; it has ["Idle"`: {Clips: map[animate.State]string{animate.Run: "Dance"}},
		"State(99) is not a state":                {Clips: map[animate.State]string{99: "Idle"}},
		"scale is -1":                             {Scale: -1},
		"rotation":                                {Rotation: math32.Vector3{X: math32.NaN()}},
	} {
		if _, err := animate.Attach(yard.World, yard.Hero, worn, settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := animate.Attach(yard.World, controllers.Character(nil), worn, animate.Settings{}); err == nil {
		t.Error("dressed nobody")
	}
	animator.Dispose()
	animator.Dispose()
	animator.Update(time.Second)
	if children := yard.Hero.Parent().Children(); len(children) != 1 {
		t.Errorf("%d nodes are left with the character", len(children))
	}
}
