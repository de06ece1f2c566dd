// Dash adds two moves to a character through the per-tick hook: a dash and a
// wall jump. It needs no window.
package main

import (
	"fmt"
	"log"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

const (
	dashSpeed = 18  // m/s
	dashTime  = 0.2 // s
	kickOut   = 5   // m/s, away from the wall
	kickUp    = 6   // m/s
)

type moves struct {
	world       *plugin.World
	hero        controllers.Character
	dashPressed bool // set by the game's input, taken by the next tick
}

func attachMoves(world *plugin.World, hero controllers.Character) *moves {
	m := &moves{world: world, hero: hero}
	world.OnTick(func(float64) {
		m.dash()
		m.wallJump()
		m.dashPressed = false
	})
	return m
}

// dash goes straight ahead, also over a gap.
func (m *moves) dash() {
	if m.dashPressed && !m.hero.Driving() {
		way := m.hero.Facing()
		check(m.hero.Drive(controllers.Drive{Velocity: *way.MultiplyScalar(dashSpeed), Seconds: dashTime, Weightless: true}))
	}
}

// wallJump turns a press in mid-air into a kick off the wall that the character leans on.
func (m *moves) wallJump() {
	wall := m.hero.WallNormal()
	if m.hero.Ground() == controllers.Airborne && wall.Length() > 0 && m.hero.TakeJump() {
		wanted, now := math32.Vector3{X: kickOut * wall.X, Y: kickUp, Z: kickOut * wall.Z}, m.hero.Velocity()
		check(m.hero.ApplyImpulse(*wanted.Sub(&now).MultiplyScalar(float32(m.hero.Settings().Mass))))
	}
}

// newAlley makes a floor, a wall whose face is at Z = 6, and a character that faces it from the origin.
func newAlley() *moves {
	scene := core.NewNode()
	world := must(plugin.NewWorld(scene, plugin.DefaultSettings()))
	nodeAt := func(x, y, z float32) *core.Node {
		node := core.NewNode()
		node.SetPosition(x, y, z)
		scene.Add(node)
		return node
	}
	solid := plugin.DefaultBodySettings(plugin.Static)
	solid.Shape = plugin.Box{Size: mgl64.Vec3{40, 1, 40}}
	must(plugin.AttachBody(world, nodeAt(0, -0.5, 0), solid))
	solid.Shape = plugin.Box{Size: mgl64.Vec3{40, 10, 1}}
	must(plugin.AttachBody(world, nodeAt(0, 5, 6.5), solid))
	return attachMoves(world, must(controllers.AttachCapsule(world, nodeAt(0, 0, 0), controllers.DefaultSettings())))
}

// run steps the world, and returns the greatest height of the feet.
func (m *moves) run(ticks int) (top float32) {
	for range ticks {
		check(m.world.Step())
		top = max(top, m.hero.Feet().Y)
	}
	return top
}

func main() {
	m := newAlley()
	defer m.world.Close()

	m.dashPressed = true
	m.run(12)
	fmt.Printf("the dash covers %.1f m in %v s\n", m.hero.Feet().Z, dashTime)

	m.hero.Move(math32.Vector3{Z: 1})
	m.run(60)
	m.hero.Jump()
	fmt.Printf("a jump rises to %.1f m\n", m.run(30))

	m.hero.Jump()
	m.hero.Move(math32.Vector3{})
	fmt.Printf("a kick off the wall rises to %.1f m\n", m.run(60))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
