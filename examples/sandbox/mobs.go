package main

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
)

// A mob chases a player who comes near, and gives up on one who gets away. One left far behind turns up elsewhere. In metres.
const notices, forgets, leftBehind = 14, 22, 60

// mob is a creature that finds its own way to the player, and keeps out of lava.
type mob struct {
	controllers.Character
	// lair is where it turns up, from the player.
	lair math32.Vector3
}

func (g *game) addMobs() (mobs []mob) {
	nav := must(navigate.New(g.world))
	body, wary := controllers.DefaultSettings(), navigate.DefaultSettings()
	body.Height, body.CrouchHeight, body.MaxSpeed = 0.9, 0.9, 3.5
	wary.BlockCosts = map[string]float64{"lava": navigate.Banned, "water": 2}
	wary.SearchLimit = 40 // a player who is walled in is given up on quickly

	for _, lair := range []math32.Vector3{{X: 4, Z: -12}, {X: -8, Z: -9}, {X: 18, Z: 6}, {X: -10, Z: 20}} {
		node := core.NewNode().Add(cube(0.6, 0.9, "crimson", math32.Vector3{Y: 0.45}))
		for _, x := range []float32{-0.14, 0.14} {
			node.Add(cube(0.12, 0.12, "white", math32.Vector3{X: x, Y: 0.68, Z: 0.26}))
		}
		g.scene.Add(node)
		m := mob{must(controllers.AttachBox(g.world, node, body)), lair}
		check(m.Teleport(g.groundNear(lair)))
		check(nav.SetSettings(m.Character, wary))
		mobs = append(mobs, m)
	}
	g.world.OnTick(func(float64) {
		for _, m := range mobs {
			way := new(m.Feet()).Sub(new(g.hero.Feet()))
			switch distance := way.Length(); {
			case distance < notices:
				check(nav.Follow(m.Character, g.hero)) // nothing new to one that follows already
			case way.X*way.X+way.Z*way.Z > leftBehind*leftBehind:
				check(m.Teleport(g.groundNear(m.lair)))
			case distance > forgets:
				nav.Stop(m.Character)
			}
		}
	})
	return mobs
}

// groundNear returns a point just over the land at an offset from the player.
func (g *game) groundNear(offset math32.Vector3) math32.Vector3 {
	at := offset.Add(new(g.hero.Feet())).Floor()
	return math32.Vector3{X: at.X + 0.5, Y: float32(max(groundAt(int(at.X), int(at.Z)), seaLevel) + 1), Z: at.Z + 0.5}
}

func cube(width, height float32, colour string, at math32.Vector3) *graphic.Mesh {
	mesh := graphic.NewMesh(geometry.NewBox(width, height, width), material.NewStandard(math32.NewColor(colour)))
	mesh.SetPositionVec(&at)
	return mesh
}
