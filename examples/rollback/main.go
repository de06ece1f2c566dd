// Rollback predicts a two-player game on a client whose server is 100 ms away.
// The client guesses the rival's input. When the server's word differs, it
// restores a snapshot and runs those ticks again. It needs no window.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

const (
	player, rival = 0, 1
	history       = 32 // ticks: more than the longest round trip
)

// command is one player's input for one tick.
type command = controllers.Input

// game is what the client and the server both run. They build it in the same order.
type game struct {
	world      *plugin.World
	characters [2]controllers.Character
}

func newGame() game {
	scene := core.NewNode()
	g := game{world: must(plugin.NewWorld(scene, plugin.DefaultSettings()))}
	nodeAt := func(x, y, z float32) *core.Node {
		node := core.NewNode()
		node.SetPosition(x, y, z)
		scene.Add(node)
		return node
	}
	floor, crate := plugin.DefaultBodySettings(plugin.Static), plugin.DefaultBodySettings(plugin.Dynamic)
	floor.Shape = plugin.Box{Size: mgl64.Vec3{200, 1, 200}}
	crate.Shape, crate.Mass = plugin.Box{Size: mgl64.Vec3{1, 1, 1}}, 20
	must(plugin.AttachBody(g.world, nodeAt(0, -0.5, 0), floor))
	must(plugin.AttachBody(g.world, nodeAt(0, 0.5, 0), crate))
	g.characters[player] = must(controllers.AttachCapsule(g.world, nodeAt(-2, 0, 0), controllers.DefaultSettings()))
	g.characters[rival] = must(controllers.AttachBox(g.world, nodeAt(2, 0, 0), controllers.DefaultSettings()))
	return g
}

// step runs one tick and returns the hash after it.
func (g game) step(commands [2]command) uint64 {
	for i, character := range g.characters {
		character.SetInput(commands[i])
	}
	check(g.world.Step())
	return g.world.Hash()
}

// verdict is the server's word on a tick.
type verdict struct {
	tick  uint64
	rival command
	hash  uint64
}

// record is what the client keeps of a tick until its verdict comes.
type record struct {
	before   plugin.Snapshot
	commands [2]command
	hash     uint64
}

type client struct {
	game
	records           [history]record
	guess             command // the rival's last known input
	rollbacks, agreed int
}

// predict runs the next tick at once, with a guess for the rival.
func (c *client) predict(own command) {
	r := &c.records[c.world.Tick()%history]
	check(c.world.Snapshot(&r.before))
	r.commands = [2]command{player: own, rival: c.guess}
	r.hash = c.step(r.commands)
}

// confirm takes a verdict. If the guess was wrong, it runs the ticks since then again.
func (c *client) confirm(v verdict) {
	r, now := &c.records[v.tick%history], c.world.Tick()
	if c.guess = v.rival; r.commands[rival] != v.rival {
		check(c.world.Restore(&r.before))
		for c.world.Tick() < now {
			c.predict(c.records[c.world.Tick()%history].commands[player])
		}
		c.rollbacks++
	}
	if r.hash == v.hash {
		c.agreed++
	}
}

// bot stands in for a person: three times a second it heads roughly for the middle, and may jump.
type bot struct {
	random *rand.Rand
	held   command
}

func (b *bot) command(tick uint64, feet math32.Vector3) command {
	if tick%20 == 0 {
		move := math32.Vector3{X: 4*b.random.Float32() - 2 - feet.X, Z: 4*b.random.Float32() - 2 - feet.Z}
		b.held = command{Move: move, Jump: b.random.IntN(4) == 0}
	}
	return b.held
}

// play runs a match in which a message takes latency ticks each way.
func play(ticks, latency uint64) (rollbacks, agreed int) {
	server, c := newGame(), &client{game: newGame()}
	defer server.world.Close()
	defer c.world.Close()
	bots := [2]bot{{random: rand.New(rand.NewPCG(1, 1))}, {random: rand.New(rand.NewPCG(2, 2))}}
	toServer, toClient := make(chan command, history), make(chan verdict, history)

	for now := range ticks + 2*latency {
		if now < ticks {
			own := bots[player].command(now, c.characters[player].Feet())
			c.predict(own)
			toServer <- own
		}
		if tick := server.world.Tick(); now >= latency && tick < ticks {
			theirs := bots[rival].command(tick, server.characters[rival].Feet())
			toClient <- verdict{tick, theirs, server.step([2]command{player: <-toServer, rival: theirs})}
		}
		if now >= 2*latency {
			c.confirm(<-toClient)
		}
	}
	return c.rollbacks, c.agreed
}

func main() {
	const ticks = 600
	rollbacks, agreed := play(ticks, 6)
	fmt.Printf("%d rollbacks; the hashes agree on %d of %d ticks\n", rollbacks, agreed, ticks)
	if agreed != ticks {
		log.Fatal("the client has left the server's path")
	}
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
