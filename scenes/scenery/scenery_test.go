package scenery

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

func openText(t *testing.T, text string) *visit {
	t.Helper()
	return open(t, fstest.MapFS{
		"scene.json": {Data: []byte(text)},
		"wedge.obj":  {Data: []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")},
	}, "scene.json", Options{})
}

func (v *visit) lookFrom(eye math32.Vector3) {
	v.scenery.Settle(eye)
	v.scenery.Update(time.Second/60, eye)
}

// graphicsUnder lists what a renderer would draw or, with all, could draw.
func graphicsUnder(node core.INode, all bool) (found []graphic.IGraphic) {
	if !all && !node.Visible() {
		return nil
	}
	if g, ok := node.(graphic.IGraphic); ok {
		found = append(found, g)
	}
	for _, child := range node.Children() {
		found = append(found, graphicsUnder(child, all)...)
	}
	return found
}

func materialOf(g graphic.IGraphic) *material.Material {
	return g.GetGraphic().Materials()[0].IMaterial().GetMaterial()
}

const everything = `{
	"voxels": {"blocks": {"rock": {}, "water": {"zone": "water"}}, "unloaded": [{"from": [8, 0, 8], "to": [9, 1, 9]}],
		"fills": [{"block": "rock", "from": [-9, -1, -9], "to": [9, -1, 9]}, {"block": "water", "from": [-5, 0, -5]}]},
	"nodes": [
		{"name": "hero", "controller": {"type": "box"}, "label": "Hero"},
		{"name": "dressed", "position": [0, 0, 7], "controller": {"type": "capsule"}, "model": "wedge.obj"},
		{"name": "crate", "position": [2, 0.5, 0], "copies": {"count": [2, 1, 1], "step": [2, 1, 1]}, "shape": {}, "texture": "crate"},
		{"name": "level", "position": [0, 0, -3], "shape": {"type": "mesh", "file": "wedge.obj"}, "color": "#ff0000"},
		{"name": "pond", "position": [5, 1, 5], "shape": {"size": [2, 2, 2]}, "zone": "water"},
		{"name": "alarm", "position": [-3, 1, 0], "shape": {}, "zone": "trigger", "opacity": 0.3},
		{"name": "unseen", "position": [-3, 1, 3], "shape": {}, "zone": "trigger"},
		{"name": "hidden", "hidden": true, "children": [{"position": [0, 5, 0], "shape": {}, "label": "No"}]},
		{"name": "mirrored", "position": [7, 1, 0], "scale": [-1, 1, 1], "shape": {"type": "sphere"}},
		{"name": "lamp", "position": [0, 4, 0], "light": {}}
	]}`

func TestNodesAreDrawnAsTheirKeysSay(t *testing.T) {
	v := openText(t, everything)
	drawn := func(name string) []graphic.IGraphic { return graphicsUnder(v.scene.Node(name), false) }
	for name, want := range map[string]int{"hero": 1, "dressed": 1, "crate-1": 1, "level": 1, "pond": 1, "alarm": 1, "unseen": 0, "hidden": 0} {
		if got := len(drawn(name)); got != want {
			t.Fatalf("%s draws %d things, want %d", name, got, want)
		}
	}
	first, second := drawn("crate-1")[0], drawn("crate-2")[0]
	if first.GetGeometry() != second.GetGeometry() || materialOf(first) != materialOf(second) {
		t.Error("like crates do not share their geometry and material")
	}
	if !materialOf(drawn("pond")[0]).Transparent() || materialOf(first).Transparent() {
		t.Error("water should be see-through, and a crate not")
	}
	if materialOf(drawn("mirrored")[0]).Side() != material.SideBack {
		t.Error("a mirrored shape is drawn inside out")
	}
}

func TestDisposeFreesEverything(t *testing.T) {
	for _, v := range []*visit{openText(t, everything), open(t, scenes.Embedded(), "island.json", Options{})} {
		v.lookFrom(vec(0, 2, 5))
		made := graphicsUnder(v.scene.Root(), true)
		hero := v.scene.Node("hero")
		v.scene.Root().Remove(hero)
		v.scenery.Dispose()
		v.lookFrom(vec(0, 2, 5))
		if left := len(graphicsUnder(v.scene.Root(), true)) + len(graphicsUnder(hero, true)); left != 0 || len(made) < 10 {
			t.Errorf("%d of %d drawn things are left in the scene", left, len(made))
		}
		for _, g := range made {
			// g3n empties a geometry or a material when its last reference goes.
			if len(g.GetGeometry().VBOs()) != 0 || materialOf(g).TextureCount() != 0 {
				t.Errorf("a %T keeps its buffers or its textures", g)
			}
		}
	}
}

func TestRemovedAndRestoredNodesAreFollowed(t *testing.T) {
	v := openText(t, everything)
	count := func() (shadows, drawn int, light float32) {
		v.wait(0.1)
		v.lookFrom(vec(0, 2, 5))
		return v.scenery.shadows.GetGeometry().Items() / 6, len(graphicsUnder(v.scene.Root(), false)), v.scenery.lamps.lights[0].Intensity()
	}
	_, whole, _ := count()
	var before plugin.Snapshot
	check(t, v.scene.World().Snapshot(&before))
	v.scene.Root().Remove(v.scene.Node("hero"))
	v.scene.Root().Remove(v.scene.Node("crate-1"))
	if shadows, drawn, light := count(); shadows != 1 || drawn != whole-3 || light != 1 {
		t.Errorf("after removal: %d shadows, %d of %d things, light %g", shadows, drawn, whole, light)
	}
	check(t, v.scene.World().Restore(&before))
	v.scene.Root().Remove(v.scene.Node("lamp"))
	if shadows, drawn, light := count(); shadows != 2 || drawn != whole || light != 0 {
		t.Errorf("after the restore: %d shadows, %d of %d things, light %g", shadows, drawn, whole, light)
	}
}

func TestDrawingLeavesTheSimulationAlone(t *testing.T) {
	drawn, bare := open(t, scenes.Embedded(), "island.json", Options{}), open(t, scenes.Embedded(), "island.json", Options{})
	bare.scenery.Dispose()
	for range 120 {
		drawn.lookFrom(vec(0, 2, 5))
		check(t, drawn.scene.Step())
		check(t, bare.scene.Step())
	}
	if drawn.scene.World().Hash() != bare.scene.World().Hash() {
		t.Error("the two runs differ")
	}
}

func TestWaterTintsTheViewFromInside(t *testing.T) {
	v := openText(t, everything)
	for eye, want := range map[math32.Vector3]bool{
		vec(5, 1.9, 5): true, vec(5, 2.1, 5): false, vec(-4.5, 0.9, -4.5): true, vec(-4.5, 1.1, -4.5): false, vec(-3, 1, 0): false,
	} {
		v.lookFrom(eye)
		if tinted := v.scenery.atmosphere.FogNear < 0; tinted != want {
			t.Errorf("at %v, tinted is %v", eye, tinted)
		}
	}
}

func TestTriggerFlashesAndRegionShowsWhileNotLoaded(t *testing.T) {
	v := openText(t, everything)
	flash, ghost := v.scenery.zones.triggers[0].flash, v.scenery.unloaded[0].marker
	if v.lookFrom(vec(0, 2, 5)); flash.Visible() || !ghost.Visible() {
		t.Errorf("at first the flash shows: %v; the region: %v", flash.Visible(), ghost.Visible())
	}
	v.walkTo(-3, 0)
	check(t, v.scene.Grid().SetLoaded(voxel.Cell{X: 8, Z: 8}, voxel.Cell{X: 9, Y: 1, Z: 9}, true))
	if v.lookFrom(vec(0, 2, 5)); !flash.Visible() || ghost.Visible() {
		t.Errorf("then the flash shows: %v; the region: %v", flash.Visible(), ghost.Visible())
	}
}

func TestShadowLiesOnTheGroundUnderOwnGravity(t *testing.T) {
	v := openText(t, `{"gravity": [0, 0, 0], "nodes": [
		{"shape": {"type": "sphere", "radius": 10}},
		{"name": "hero", "position": [13, 0, 0], "controller": {"type": "capsule", "gravityCenter": {}}}]}`)
	v.wait(0.1)
	v.lookFrom(vec(20, 0, 0))
	v.expect("the shadow's corners", float32(v.scenery.shadows.GetGeometry().Items()), 6, 6)
	v.scenery.shadows.GetGeometry().ReadVertices(func(corner math32.Vector3) bool {
		v.expect("a corner's x", corner.X, 10, 10.05)
		return false
	})
}

type standIn struct{ *core.Node }

func (standIn) Follow(controllers.Character) {}

func TestShadowLiesUnderTheFigure(t *testing.T) {
	v := openText(t, `{"nodes": [{"position": [0, -0.5, 0], "shape": {"size": [20, 1, 20]}},
		{"name": "hero", "position": [3, 0, 0], "rotation": [0, 90, 0], "controller": {"type": "box"}}]}`)
	figure := standIn{core.NewNode()}
	figure.SetPositionZ(-0.5) // behind a hero that faces +X
	v.scene.Node("hero").Add(figure)
	v.wait(0.1)
	v.lookFrom(vec(0, 2, 5))
	box := v.scenery.shadows.GetGeometry().BoundingBox()
	v.expect("the shadow's x", (box.Min.X+box.Max.X)/2, 2.49, 2.51)
}

func TestNearestLampsShine(t *testing.T) {
	v := openText(t, `{"nodes": [{"light": {}, "copies": {"count": [20, 1, 1], "step": [10, 1, 1]}}]}`)
	v.lookFrom(vec(190, 0, 0))
	v.expect("the lights", float32(len(v.scenery.lamps.lights)), 8, 8)
	for _, lamp := range v.scenery.lamps.lights {
		v.expect("a light's x", lamp.Position().X, 120, 190)
	}
}

func TestLabelShowsMoreAsTheEyeNears(t *testing.T) {
	v := openText(t, `{"nodes": [{"position": [100, 0, 0], "label": "Title\nA hint"}]}`)
	sign := v.scenery.labels.all[0]
	for _, c := range []struct{ x, lines float32 }{{0, 0}, {80, 1}, {95, 2}, {80, 1}, {0, 0}} {
		v.lookFrom(vec(c.x, 0, 0))
		v.expect("the lines shown", float32(sign.shown), c.lines, c.lines)
		v.expect("the pictures kept", float32(sign.material.TextureCount()), min(c.lines, 1), min(c.lines, 1))
	}
}

func TestOnlyTheLabelAheadShowsItsHints(t *testing.T) {
	v := openText(t, `{"camera": {"pitch": 0}, "nodes": [{"name": "hero", "controller": {"type": "box"}},
		{"position": [0, 0, 3], "label": "Behind\nA hint"}, {"position": [0, 0, -9], "label": "Ahead\nA hint"},
		{"position": [6, 0, -6], "label": "Aside\nA hint"}, {"position": [1, 0, -20], "label": "Covered\nA hint"}]}`)
	v.lookFrom(vec(0, 0, 0))
	for i, want := range []float32{1, 2, 1, 0} {
		sign := v.scenery.labels.all[i]
		v.expect("the lines of "+sign.lines[0], float32(sign.shown), want, want)
	}
}

func TestLabelTextStaysText(t *testing.T) {
	for text, want := range map[string][]string{
		"":                              nil,
		"%s <b>é</b>\r\n\x1b[2J\u202ex": {"%s <b>é</b>", " [2J x"},
		strings.Repeat("ж", 1e5):        {strings.Repeat("ж", 63) + "…"},
		strings.Repeat("a\n", 1e5):      {"a", "a", "a", "a", "a", "a", "a", "…"},
	} {
		if got := linesOf(text); !slices.Equal(got, want) {
			t.Errorf("%.20q gives %q, want %q", text, got, want)
		}
	}
}

func TestSceneFilesAcceptEveryTexture(t *testing.T) {
	for _, keys := range []reflect.Type{reflect.TypeFor[scenedoc.NodeLook](), reflect.TypeFor[scenedoc.BlockLook]()} {
		field, _ := keys.FieldByName("Texture")
		if got := strings.Split(field.Tag.Get("words"), "|"); !slices.Equal(got, view.TextureNames()) {
			t.Errorf("%v accepts %v, and there are %v", keys, got, view.TextureNames())
		}
	}
}
