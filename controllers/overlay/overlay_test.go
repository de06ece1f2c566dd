package overlay

import (
	"slices"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// room has a floor at y = 0, a wall at x = 2, and a capsule that walks along it.
func room(t *testing.T) (*plugin.World, controllers.Character) {
	scene := core.NewNode()
	world, err := plugin.NewWorld(scene, plugin.DefaultSettings())
	check(t, err)
	t.Cleanup(world.Close)
	for _, center := range []math32.Vector3{{Y: -50}, {X: 52}} {
		node, settings := core.NewNode(), plugin.DefaultBodySettings(plugin.Static)
		node.SetPositionVec(&center)
		scene.Add(node)
		settings.Shape = plugin.Box{Size: mgl64.Vec3{100, 100, 100}}
		_, err := plugin.AttachBody(world, node, settings)
		check(t, err)
	}
	node := core.NewNode()
	scene.Add(node)
	hero, err := controllers.AttachCapsule(world, node, controllers.DefaultSettings())
	check(t, err)
	hero.Move(math32.Vector3{X: 1, Z: 0.2})
	return world, hero
}

func run(t *testing.T, world *plugin.World, ticks int) {
	for range ticks {
		check(t, world.Step())
	}
}

// extent bounds the lines of one colour, and counts them.
func extent(o *Overlay, rgb uint32) (box math32.Box3, lines int) {
	box.MakeEmpty()
	want := ink(rgb, 0)
	for v := range slices.Chunk(*o.lines.GetGeometry().VBOs()[0].Buffer(), 7) {
		if uint8(v[3]*255+0.5) == want.R && uint8(v[4]*255+0.5) == want.G && uint8(v[5]*255+0.5) == want.B {
			box.ExpandByPoint(&math32.Vector3{X: v[0], Y: v[1], Z: v[2]})
			lines++
		}
	}
	return box, lines / 2
}

func expectNear(t *testing.T, what string, got, want float32) {
	t.Helper()
	if !(math32.Abs(got-want) < 0.05) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestCapsuleShowsItsBodyRayAndContact(t *testing.T) {
	world, hero := room(t)
	o := New(hero)
	run(t, world, 90)
	o.Update()
	body, _ := extent(o, cyan)
	expectNear(t, "the body's bottom", body.Min.Y, 0.4)
	expectNear(t, "the body's top", body.Max.Y, 1.8)
	ray, _ := extent(o, orange)
	expectNear(t, "the ray's end", ray.Min.Y, 0)
	contact, _ := extent(o, magenta)
	expectNear(t, "the contact's x", contact.Max.X, 2)
}

func TestCapsuleThatWasAlreadyAtRestShowsItsBodyAndRay(t *testing.T) {
	world, hero := room(t)
	hero.Move(math32.Vector3{})
	run(t, world, 60)
	o := New(hero)
	run(t, world, 5)
	o.Update()
	body, _ := extent(o, cyan)
	expectNear(t, "the body's bottom", body.Min.Y, 0.4)
	expectNear(t, "the body's top", body.Max.Y, 1.8)
	expectNear(t, "the body's side", body.Max.X, 0.3)
	ray, _ := extent(o, orange)
	expectNear(t, "the ray's end", ray.Min.Y, 0)
}

func TestBoxShowsItsCastsAfterASwap(t *testing.T) {
	world, hero := room(t)
	o := New(hero)
	hero, err := controllers.Swap(hero)
	check(t, err)
	o.Follow(hero)
	run(t, world, 90)
	o.Update()
	box, edges := extent(o, white)
	expectNear(t, "the box's side at the wall", box.Max.X, 2)
	expectNear(t, "the box's top", box.Max.Y, 1.8)
	_, free := extent(o, yellow)
	_, blocked := extent(o, orange)
	const linesACast = 13
	if edges != 12 || free+blocked < 4*linesACast || free == 0 || blocked == 0 {
		t.Errorf("%d edges, %d lines of free casts and %d of blocked ones", edges, free, blocked)
	}
}

func TestBeingFollowedChangesNothing(t *testing.T) {
	watched, hero := room(t)
	unwatched, _ := room(t)
	o := New(hero)
	run(t, watched, 90)
	run(t, unwatched, 90)
	if watched.Hash() != unwatched.Hash() {
		t.Error("the two runs differ")
	}
	o.Dispose()
	o.Dispose()
	o.Update()
	if run(t, watched, 1); len(link.Probes(hero)) != 0 {
		t.Error("the character still records its casts")
	}
}

func TestRemovedCharacterIsNotDrawn(t *testing.T) {
	world, hero := room(t)
	o := New(hero)
	o.Update()
	hero.Parent().Parent().GetNode().Remove(hero.Parent())
	run(t, world, 1)
	if o.Update(); o.lines.Renderable() {
		t.Error("lines are left")
	}
}
