package main

import (
	"fmt"
	"image/color"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
)

var (
	gold  = color.NRGBA{R: 255, G: 205, B: 50, A: 255}
	steel = color.NRGBA{R: 205, G: 212, B: 224, A: 255}
	blue  = color.NRGBA{R: 50, G: 95, B: 200, A: 255}
	green = color.NRGBA{R: 110, G: 185, B: 70, A: 255}
	ink   = color.NRGBA{R: 30, G: 35, B: 50, A: 255}
)

// game is all that runs without a window.
type game struct {
	scene   *core.Node
	world   *plugin.World
	nav     *navigate.Navigator
	hero    *hero
	enemies []*enemy
	crate   *plugin.Body
	plate   *plugin.Zone
	gate    *plugin.Joint
	won     bool
}

func newGame() *game {
	g := &game{scene: core.NewNode()}
	g.world = must(plugin.NewWorld(g.scene, plugin.DefaultSettings()))
	g.nav = must(navigate.New(g.world))
	g.addYard()
	g.addGate()
	g.addHero()
	for _, at := range []math32.Vector3{{X: -4, Z: -5}, {X: -6, Z: -6}, {X: -2, Z: -7}, {X: 4, Z: -7}, {X: 2, Z: -14}} {
		g.addEnemy(at)
	}
	return g
}

// addYard adds the walls, and past the gate a tower with the cup on top.
func (g *game) addYard() {
	solid := func(texture string, x, z, width, depth, bottom, top float64) {
		middle := math32.Vector3{X: float32(x), Y: float32(bottom+top) / 2, Z: float32(z)}
		must(plugin.AttachStatic(g.world, draw(g.scene, box(width, top-bottom, depth), view.Look{Texture: texture}, middle)))
	}
	solid("cobble", 0, -4, 22, 36, -1, 0)
	for _, side := range []float64{-1, 1} {
		solid("brick", 10.5*side, -4, 1, 34, 0, 5)
		solid("brick", 0, -4+17.5*side, 22, 1, 0, 5)
		solid("brick", 5.75*side, -10.5, 8.5, 1, 0, 5)
	}
	solid("brick", 0, -10.5, 3, 1, 3, 5)
	solid("stone", -4, -2.5, 5, 0.8, 0, 1.6) // the enemies go round it
	solid("stone", 0, -19, 6, 4, 0, 3)

	cup := draw(g.scene, plugin.Cylinder{Radius: 0.25, Height: 0.6}, view.Look{Color: gold, Glow: true}, math32.Vector3{Y: 3.7, Z: -19})
	must(plugin.AttachZone(g.world, cup, plugin.ZoneSettings{Shape: plugin.Sphere{Radius: 0.6}})).Subscribe(plugin.OnEnter, func(string, any) {
		g.scene.Remove(cup)
		g.won = true
	})
}

// addGate adds a gate that slides up, its plate, and a crate to leave on that.
func (g *game) addGate() {
	heavy := func(mass float64, shape plugin.Shape, texture string, at math32.Vector3) *plugin.Body {
		settings := plugin.DefaultBodySettings(plugin.Dynamic)
		settings.Shape, settings.Mass = shape, mass
		return must(plugin.AttachBody(g.world, draw(g.scene, shape, view.Look{Texture: texture}, at), settings))
	}
	g.crate = heavy(20, box(1, 1, 1), "crate", math32.Vector3{X: 6, Y: 0.5, Z: 4})
	door := heavy(100, box(3.4, 3, 0.2), "planks", math32.Vector3{Y: 1.52, Z: -9.85})
	pad := draw(g.scene, box(2, 0.04, 2), view.Look{Texture: "hazard"}, math32.Vector3{X: 6, Y: 0.02})

	g.plate = must(plugin.AttachZone(g.world, pad, plugin.ZoneSettings{Shape: box(2, 0.2, 2), Bodies: true}))
	g.gate = must(plugin.AttachJoint(g.world, door, plugin.JointSettings{Type: plugin.Slider, Axis: math32.Vector3{Y: 1}, MaxDistance: 2.8}))
}

// tick is the hook for before each tick.
func (g *game) tick(dt float64) {
	g.hero.tick(dt)
	for _, e := range g.enemies {
		e.tick(dt)
	}
	motor := plugin.Motor{Speed: -3, Force: 1500}
	if len(g.plate.Inside(nil)) > 0 {
		motor.Speed = 2
	}
	check(g.gate.SetMotor(motor))
}

func (g *game) status() string {
	if g.won {
		return " The cup is yours! "
	}
	return fmt.Sprintf(" Health %d   Enemies %d      W A S D walk, Space jumps and climbs, F slashes, Q rolls, E locks on ", g.hero.health, len(g.enemies))
}

func box(x, y, z float64) plugin.Box { return plugin.Box{Size: mgl64.Vec3{x, y, z}} }

// draw adds a mesh of a shape to parent.
func draw(parent core.INode, shape plugin.Shape, look view.Look, at math32.Vector3) *graphic.Mesh {
	mesh := graphic.NewMesh(must(view.ShapeGeometry(shape)), view.NewMaterial(look))
	mesh.SetPositionVec(&at)
	parent.GetNode().Add(mesh)
	return mesh
}
