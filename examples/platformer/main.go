// Platformer is a small game: ride the ferry, glide over the gap, and take every coin.
// W A S D walk, Space jumps, and holding Space in a fall opens a parasol.
package main

import (
	"fmt"
	"image/color"
	"log"
	"time"

	"github.com/g3n/engine/app"
	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
)

const (
	glideFall = 1.5 // m/s, under the parasol
	pitDepth  = 12  // m below the start, where a fall ends
)

var (
	sky   = math32.Color{R: 0.62, G: 0.80, B: 0.96}
	gold  = color.NRGBA{R: 255, G: 205, B: 50, A: 255}
	coral = color.NRGBA{R: 240, G: 95, B: 75, A: 255}
	cream = color.NRGBA{R: 255, G: 245, B: 225, A: 255}
	ink   = color.NRGBA{R: 30, G: 35, B: 50, A: 255}
)

// game is all that runs without a window.
type game struct {
	scene   *core.Node
	world   *plugin.World
	hero    controllers.Character
	ferry   *plugin.Body
	coins   []*graphic.Mesh
	taken   int
	gliding bool
	respawn math32.Vector3

	parasol, shadow *graphic.Mesh
}

func newGame() *game {
	g := &game{scene: core.NewNode()}
	settings := plugin.DefaultSettings()
	settings.Gravity.Y = -22 // a snappier jump than the Earth's
	g.world = must(plugin.NewWorld(g.scene, settings))
	g.addHero()

	g.addIsland(math32.Vector3{}, 8)
	g.addIsland(math32.Vector3{X: 1, Y: 0.8, Z: -7.5}, 4)
	g.addFerry(math32.Vector3{X: 1, Y: 0.6, Z: -11.2}, math32.Vector3{X: 1, Y: 4.8, Z: -19.3})
	g.addIsland(math32.Vector3{X: 1, Y: 5, Z: -24}, 6)
	g.addIsland(math32.Vector3{X: 17, Y: 2, Z: -24}, 8) // too far for a jump
	for _, at := range []math32.Vector3{
		{X: -2, Y: 1, Z: -2}, {X: 1, Y: 1.8, Z: -7.5}, {X: 1, Y: 3.9, Z: -15.2},
		{X: 1, Y: 6, Z: -24}, {X: 9, Y: 6.2, Z: -24}, {X: 17, Y: 3, Z: -24},
	} {
		g.addCoin(at)
	}
	g.addClouds()
	g.world.AfterTick(g.catchFall)
	return g
}

func (g *game) addHero() {
	player := core.NewNode() // its origin is the feet, and +Z is its front
	g.scene.Add(player)
	draw(player, plugin.Capsule{Radius: 0.35, Height: 1.2}, view.Look{Color: coral}, math32.Vector3{Y: 0.6})
	for _, x := range []float32{-0.13, 0.13} {
		draw(player, plugin.Sphere{Radius: 0.07}, view.Look{Color: ink}, math32.Vector3{X: x, Y: 0.9, Z: 0.3})
	}
	g.parasol = graphic.NewMesh(geometry.NewCone(0.9, 0.35, 12, 1, true), view.NewMaterial(view.Look{Color: cream}))
	g.parasol.SetPositionY(1.8)
	player.Add(g.parasol)
	draw(g.parasol, plugin.Cylinder{Radius: 0.02, Height: 0.7}, view.Look{Color: ink}, math32.Vector3{Y: -0.35})
	g.shadow = draw(g.scene, plugin.Cylinder{Radius: 0.4, Height: 0.02}, view.Look{Color: color.NRGBA{A: 60}}, math32.Vector3{})

	settings := controllers.DefaultSettings()
	settings.Height, settings.Width, settings.CrouchHeight = 1.2, 0.7, 1.2
	settings.MaxSpeed, settings.Braking, settings.AirControl, settings.JumpHeight = 6, 0.25, 0.8, 1.5
	settings.SprintFactor = 1
	g.hero = must(controllers.AttachCapsule(g.world, player, settings))
	check(g.hero.Face(math32.Vector3{Z: -1}))
}

// addIsland adds a square of turf whose middle is at top. Landing on it makes it the place to return to.
func (g *game) addIsland(top math32.Vector3, side float64) {
	turf := draw(g.scene, plugin.Box{Size: mgl64.Vec3{side, 1, side}}, view.Look{Texture: "grass"}, *top.Clone().Add(&math32.Vector3{Y: -0.5}))
	r := side / 2
	rock := plugin.Hull{Vertices: []mgl64.Vec3{{-r, 0, -r}, {r, 0, -r}, {r, 0, r}, {-r, 0, r}, {0, -1.3 * r, 0}}}
	draw(turf, rock, view.Look{Texture: "stone"}, math32.Vector3{Y: -0.5})
	if side > 4 {
		trunk := draw(turf, plugin.Cylinder{Radius: 0.2, Height: 2}, view.Look{Texture: "log"}, math32.Vector3{X: float32(0.8 - r), Y: 1.5, Z: float32(0.8 - r)})
		draw(trunk, plugin.Box{Size: mgl64.Vec3{2, 1.2, 2}}, view.Look{Texture: "leaves"}, math32.Vector3{Y: 1.4})
		draw(trunk, plugin.Box{Size: mgl64.Vec3{1.2, 0.7, 1.2}}, view.Look{Texture: "leaves"}, math32.Vector3{Y: 2.3})
	}
	must(plugin.AttachStatic(g.world, turf)).Subscribe(plugin.OnLand, func(string, any) { g.respawn = top })
}

// addFerry adds a moving platform.
func (g *game) addFerry(from, to math32.Vector3) {
	settings := plugin.DefaultBodySettings(plugin.Kinematic)
	settings.Shape = plugin.Box{Size: mgl64.Vec3{3, 0.4, 3}}
	deck := draw(g.scene, settings.Shape, view.Look{Texture: "planks"}, from)
	g.ferry = must(plugin.AttachBody(g.world, deck, settings))
	check(g.ferry.FollowPath(plugin.Path{Points: []math32.Vector3{from, to}, Speed: 3, Pause: 1.5}))
}

// addCoin adds a pickup: a trigger that removes its own node.
func (g *game) addCoin(at math32.Vector3) {
	coin := draw(g.scene, plugin.Cylinder{Radius: 0.35, Height: 0.1}, view.Look{Color: gold}, at)
	coin.SetRotationX(math32.Pi / 2)
	g.coins = append(g.coins, coin)
	zone := must(plugin.AttachZone(g.world, coin, plugin.ZoneSettings{Shape: plugin.Sphere{Radius: 0.6}}))
	zone.Subscribe(plugin.OnEnter, func(string, any) {
		g.scene.Remove(coin)
		g.taken++
	})
}

// addClouds adds scenery that is not solid, on a spiral round the level.
func (g *game) addClouds() {
	for i := range 28 {
		angle, reach := 2.4*float32(i), 32+float32(i)
		at := math32.Vector3{X: 6 + reach*math32.Cos(angle), Y: float32(i*7%20 - 14), Z: -14 + reach*math32.Sin(angle)}
		look := view.Look{Glow: true}
		cloud := draw(g.scene, plugin.Box{Size: mgl64.Vec3{9, 1, 5}}, look, at)
		draw(cloud, plugin.Box{Size: mgl64.Vec3{4.5, 1, 3}}, look, math32.Vector3{X: 1, Y: 1})
	}
}

// glide is the game's own move, a hook for before each tick: holding jump caps the speed of a fall.
func (g *game) glide(dt float64) {
	fall := -float64(g.hero.Velocity().Y) - float64(g.world.Settings().Gravity.Y)*dt // by the end of this tick
	g.gliding = g.hero.Input().Jump && g.hero.Ground() == controllers.Airborne && fall > glideFall
	if g.gliding {
		check(g.hero.ApplyImpulse(math32.Vector3{Y: float32((fall - glideFall) * g.hero.Settings().Mass)}))
	}
}

func (g *game) catchFall() {
	if g.hero.Feet().Y < -pitDepth {
		check(g.hero.Teleport(g.respawn))
	}
}

// animate moves what is only for show, once a frame.
func (g *game) animate(elapsed time.Duration) {
	for _, coin := range g.coins {
		coin.RotateZ(3 * float32(elapsed.Seconds()))
	}
	g.parasol.SetVisible(g.gliding)
	above := g.hero.Parent().Position() // as drawn, where Feet is as simulated
	above.Y += 0.5
	hit, ok := g.world.Raycast(math32.NewRay(&above, &math32.Vector3{Y: -1}), 30, plugin.Filter{Skip: g.hero})
	g.shadow.SetVisible(ok)
	g.shadow.SetPositionVec(&hit.Point)
}

func (g *game) status() string {
	if g.taken == len(g.coins) {
		return "You have every coin!"
	}
	return fmt.Sprintf("Coins: %d of %d      W A S D walk, Space jumps, hold it to glide, click to look", g.taken, len(g.coins))
}

func main() {
	a := app.App()
	view.RegisterShaders(a.Renderer())
	g := newGame()
	defer g.world.Close()

	cam := camera.NewPerspective(1, 0.05, 200, 60, camera.Vertical)
	settings := controllers.DefaultCameraSettings()
	settings.Distance, settings.Yaw, settings.Pitch = 7, -8, -18
	must(input.Attach(g.world, must(controllers.AttachCamera(g.world, cam, g.hero, settings)), input.DefaultSettings()))
	g.world.OnTick(g.glide) // after the controls' hook, to see this tick's input

	sun := light.NewDirectional(&math32.Color{R: 1, G: 0.96, B: 0.88}, 0.65)
	sun.SetPosition(-2, 4, 3)
	label := gui.NewLabel("")
	label.SetPosition(16, 12)
	label.SetFontSize(18)
	label.SetColor(math32.NewColor("midnightblue"))
	g.scene.Add(cam).Add(sun).Add(light.NewAmbient(&math32.Color{R: 0.85, G: 0.92, B: 1}, 0.75)).Add(label)
	view.SetAtmosphere(g.scene, &view.Atmosphere{FogColor: sky, FogNear: 15, FogFar: 90})
	a.Gls().ClearColor(sky.R, sky.G, sky.B, 1)
	fit := func(string, any) {
		width, height := a.GetFramebufferSize()
		a.Gls().Viewport(0, 0, int32(width), int32(height))
		cam.SetAspect(float32(width) / float32(max(height, 1)))
	}
	a.Subscribe(window.OnWindowSize, fit)
	fit("", nil)

	a.Run(func(r *renderer.Renderer, elapsed time.Duration) {
		check(g.world.Update(elapsed))
		g.animate(elapsed)
		if status := g.status(); status != label.Text() {
			label.SetText(status)
		}
		a.Gls().Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
		check(r.Render(g.scene, cam))
	})
}

// draw adds a mesh of a shape to parent.
func draw(parent core.INode, shape plugin.Shape, look view.Look, at math32.Vector3) *graphic.Mesh {
	mesh := graphic.NewMesh(must(view.ShapeGeometry(shape)), view.NewMaterial(look))
	mesh.SetPositionVec(&at)
	parent.GetNode().Add(mesh)
	return mesh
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
