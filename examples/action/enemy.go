package main

import (
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
)

const (
	enemyLayer = "enemies"
	sight      = 11  // m
	biteRange  = 1.5 // m
	windUp     = 0.9 // s that it swells before a bite
	stunTime   = 0.7 // s
)

type enemy struct {
	controllers.Character
	node    *core.Node
	body    *graphic.Mesh
	game    *game
	health  int
	stunned float64 // s that are left
	anger   float64 // s for which the hero has been in range
}

func (g *game) addEnemy(at math32.Vector3) {
	e := &enemy{node: core.NewNode(), game: g, health: 2}
	e.node.SetPositionVec(&at)
	g.scene.Add(e.node)
	e.body = draw(e.node, plugin.Capsule{Radius: 0.35, Height: 1}, view.Look{Color: green}, math32.Vector3{Y: 0.5})
	for _, x := range []float32{-0.13, 0.13} {
		draw(e.body, plugin.Sphere{Radius: 0.07}, view.Look{Color: ink}, math32.Vector3{X: x, Y: 0.22, Z: 0.3})
	}
	settings := controllers.DefaultSettings()
	settings.Height, settings.Width, settings.Mass, settings.StepHeight = 1, 0.7, 20, 0.2
	settings.MaxSpeed, settings.Braking, settings.JumpHeight = 3, 0.15, 0.5
	settings.Layer, settings.Unstandable = enemyLayer, true
	e.Character = must(controllers.AttachCapsule(g.world, e.node, settings))
	g.enemies = append(g.enemies, e)
}

func (e *enemy) tick(dt float64) {
	g := e.game
	distance := new(toward(e, g.hero)).Length()
	if e.stunned -= dt; e.stunned <= 0 && distance < sight && g.nav.Target(e.Character) == nil {
		check(g.nav.Follow(e.Character, g.hero.Character))
	}
	if e.anger += dt; e.stunned > 0 || distance > biteRange || !g.inTheOpen(e) {
		e.anger = 0
	} else if e.anger > windUp {
		e.anger = 0
		g.hero.hurt(e)
	}
	size := float32(1 + 0.4*e.anger)
	e.body.SetScale(size, 1, size)
}

// inTheOpen reports whether nothing solid lies between an enemy and the hero.
func (g *game) inTheOpen(e *enemy) bool {
	from, way := e.Feet(), toward(e, g.hero)
	from.Y += 0.6
	distance := way.Length()
	_, blocked := g.world.Raycast(math32.NewRay(&from, way.Normalize()), distance, plugin.Filter{Skip: g.hero.Character, Ignores: []string{enemyLayer}})
	return !blocked
}

// hurt is a blow of the sword.
func (e *enemy) hurt() {
	g := e.game
	g.nav.Stop(e.Character)
	e.stunned = stunTime
	knock(e.Character, toward(g.hero, e), 8)
	if e.health--; e.health == 0 {
		g.enemies = slices.DeleteFunc(g.enemies, func(other *enemy) bool { return other == e })
		g.scene.Remove(e.node)
		e.node.DisposeChildren(true)
	}
}
