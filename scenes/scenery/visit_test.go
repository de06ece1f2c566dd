package scenery

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func vec(x, y, z float32) math32.Vector3 { return math32.Vector3{X: x, Y: y, Z: z} }

// A visit is a drawn scene whose hero a test steers.
type visit struct {
	*testing.T
	scene   *scenes.Scene
	scenery *Scenery
	hero    controllers.Character
	events  map[string]int // the hero's
}

func open(t *testing.T, files fs.FS, name string, options Options) *visit {
	t.Helper()
	doc, err := scenes.LoadFS(files, name)
	check(t, err)
	v := &visit{T: t, events: map[string]int{}}
	v.scene, err = doc.Build(scenes.Options{})
	check(t, err)
	t.Cleanup(v.scene.Close)
	v.scenery, err = New(v.scene, options)
	check(t, err)
	t.Cleanup(v.scenery.Dispose)
	v.hero = v.scene.Character("hero")
	for _, name := range []string{plugin.OnEnter, plugin.OnExit, plugin.OnCrush} {
		v.scene.World().Subscribe(name, func(name string, event any) {
			if event.(*plugin.Event).Node.GetNode() == v.scene.Node("hero") {
				v.events[name]++
			}
		})
	}
	return v
}

func (v *visit) hop(name string) {
	v.Helper()
	stations := v.scenery.Stations()
	i := slices.IndexFunc(stations, func(s Station) bool { return s.Name == name })
	if i < 0 {
		v.Fatalf("there is no station %q", name)
	}
	v.put(stations[i].Feet)
	v.wait(0.2)
	v.expectAt(stations[i].Feet, 0.05)
}

func (v *visit) put(feet math32.Vector3) { check(v, v.hero.Teleport(feet)) }

func (v *visit) wait(seconds float64) {
	for range int(seconds * 60) {
		check(v, v.scene.Step())
	}
}

// until runs the scene until something holds, for 15 s at most.
func (v *visit) until(what string, holds func() bool) {
	v.Helper()
	for range 15 * 60 {
		if holds() {
			return
		}
		check(v, v.scene.Step())
	}
	v.Fatalf("waited in vain until %s; the hero is at %v", what, v.hero.Feet())
}

// push holds a move for a while, and then lets go.
func (v *visit) push(move math32.Vector3, seconds float64) {
	v.hero.Move(move)
	v.wait(seconds)
	v.hero.Move(math32.Vector3{})
}

// walkTo steers the hero to a point of the map and stops there.
func (v *visit) walkTo(x, z float32) {
	v.Helper()
	v.until("it reaches its goal", func() bool {
		way := vec(x-v.hero.Feet().X, 0, z-v.hero.Feet().Z)
		near := way.Length() < 0.1
		v.hero.Move(*way.SetLength(min(1, 0.15+way.Length()/2)))
		return near
	})
	v.push(math32.Vector3{}, 0.3)
}

func (v *visit) expect(what string, got, low, high float32) {
	v.Helper()
	if !(low <= got && got <= high) {
		v.Fatalf("%s is %g, want %g to %g; the hero is at %v", what, got, low, high, v.hero.Feet())
	}
}

func (v *visit) expectHeight(y float32) {
	v.Helper()
	v.expect("the height of the feet", v.hero.Feet().Y, y-0.05, y+0.05)
}

func (v *visit) expectAt(want math32.Vector3, within float32) {
	v.Helper()
	if feet := v.hero.Feet(); !(feet.DistanceTo(&want) <= within) {
		v.Fatalf("the hero is at %v, want %v", feet, want)
	}
}

func (v *visit) body(name string) math32.Vector3 {
	at, _ := v.scene.Body(name).State()
	return vectorOf(at)
}
