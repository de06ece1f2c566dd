package main

import (
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/plugin"
)

// game is what the server and every client build alike: a lawn, a crate and a lift.
type game struct {
	scene *core.Node
	world *plugin.World
}

func newGame() game {
	scene := core.NewNode()
	g := game{scene, must(plugin.NewWorld(scene, plugin.DefaultSettings()))}
	body := func(kind plugin.BodyType, color string, at, size math32.Vector3) *plugin.Body {
		mesh, settings := block(color, size), plugin.DefaultBodySettings(kind)
		mesh.SetPositionVec(&at)
		scene.Add(mesh)
		settings.Mass = 20
		return must(plugin.AttachBody(g.world, mesh, settings))
	}
	body(plugin.Static, "seagreen", math32.Vector3{Y: -0.5}, math32.Vector3{X: 100, Y: 1, Z: 100})
	body(plugin.Dynamic, "peru", math32.Vector3{Y: 0.5, Z: -4}, math32.Vector3{X: 1, Y: 1, Z: 1})
	lift := body(plugin.Kinematic, "slategray", math32.Vector3{X: 4, Z: -4}, math32.Vector3{X: 3, Y: 0.2, Z: 3})
	check(lift.FollowPath(plugin.Path{Points: []math32.Vector3{{X: 4, Z: -4}, {X: 4, Y: 3, Z: -8}}, Speed: 2, Pause: 2}))
	return g
}

func block(color string, size math32.Vector3) *graphic.Mesh {
	return graphic.NewMesh(geometry.NewBox(size.X, size.Y, size.Z), material.NewStandard(math32.NewColor(color)))
}

// addPerson makes a player's character, on the server and on each client.
func (g game) addPerson(color string) (controllers.Character, error) {
	node, figure := core.NewNode(), block(color, math32.Vector3{X: 0.6, Y: 1.8, Z: 0.4})
	figure.SetPositionY(0.9)
	g.scene.Add(node.Add(figure))
	return controllers.AttachCapsule(g.world, node, controllers.DefaultSettings())
}

func (g game) serve(listener netplay.Listener) (server *netplay.Server) {
	colors := []string{"orange", "royalblue", "crimson", "gold"}
	settings := netplay.DefaultServerSettings()
	settings.Admit = func(*netplay.Player) (controllers.Character, error) {
		color := colors[len(server.Players())%len(colors)]
		person, err := g.addPerson(color)
		if err != nil {
			return nil, err
		}
		return person, server.Share(person.Parent(), []byte(color))
	}
	settings.Leave = func(p *netplay.Player, _ error) {
		if person := p.Character(); person != nil { // nil if it has left the world already
			g.scene.Remove(person.Parent())
		}
	}
	server = must(netplay.NewServer(g.world, listener, settings))
	return server
}

func (g game) join(conn netplay.Conn) *netplay.Client {
	settings := netplay.DefaultClientSettings()
	settings.Make = func(kind []byte) (core.INode, error) {
		if _, known := math32.IsColorName(string(kind)); !known {
			return nil, fmt.Errorf("%q is no colour", kind)
		}
		person, err := g.addPerson(string(kind))
		if err != nil {
			return nil, err
		}
		return person.Parent(), nil
	}
	settings.Drop = func(node core.INode) { node.GetNode().DisposeChildren(true) }
	return must(netplay.NewClient(g.world, conn, settings))
}
