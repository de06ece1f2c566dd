// Server loads one scene and steps several worlds of it in parallel, with no window.
// In each, a bot stands in for a client and drives the character named "hero".
//
//	go run ./examples/server [-worlds 4] [-ticks 600] [SCENE.json]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"sync"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes"
)

func main() {
	worlds := flag.Uint("worlds", 4, "how many worlds to run")
	ticks := flag.Uint64("ticks", 600, "how many ticks each runs")
	flag.Parse()
	log.SetFlags(0)

	doc, err := load(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	results, err := playAll(doc, *worlds, *ticks)
	if err != nil {
		log.Fatal(err)
	}
	for i, r := range results {
		fmt.Printf("world %d: %d jumps, feet at (%.2f, %.2f, %.2f), hash %016x\n", i, r.jumps, r.feet.X, r.feet.Y, r.feet.Z, r.hash)
	}
}

func load(path string) (*scenes.Document, error) {
	if path == "" {
		return scenes.LoadFS(scenes.Embedded(), "minimal.json")
	}
	return scenes.Load(path)
}

// result is how one world ended.
type result struct {
	jumps int
	feet  math32.Vector3
	hash  uint64
}

// playAll gives each world a goroutine. They share only the document, which never changes.
func playAll(doc *scenes.Document, worlds uint, ticks uint64) ([]result, error) {
	results, errs := make([]result, worlds), make([]error, worlds)
	var running sync.WaitGroup
	for i := range worlds {
		running.Go(func() { results[i], errs[i] = play(doc, uint64(i), ticks) })
	}
	running.Wait()
	return results, errors.Join(errs...)
}

// play builds a world and steps it as fast as it can. A real server would wait for a time.Ticker in each turn.
func play(doc *scenes.Document, seed, ticks uint64) (result, error) {
	scene, err := doc.Build(scenes.Options{})
	if err != nil {
		return result{}, err
	}
	defer scene.Close()
	world, hero := scene.World(), scene.Character("hero")
	if hero == nil {
		return result{}, errors.New(`the scene has no character named "hero"`)
	}

	var r result
	hero.Subscribe(plugin.OnJump, func(string, any) { r.jumps++ })
	random := rand.New(rand.NewPCG(seed, 0))
	for world.Tick() < ticks {
		if world.Tick()%30 == 0 {
			hero.SetInput(botInput(random))
		}
		if err := scene.Step(); err != nil {
			return result{}, err
		}
	}
	r.feet, r.hash = hero.Feet(), world.Hash()
	return r, nil
}

// botInput is what a client would send.
func botInput(random *rand.Rand) controllers.Input {
	angle := 2 * math32.Pi * random.Float32()
	return controllers.Input{Move: math32.Vector3{X: math32.Cos(angle), Z: math32.Sin(angle)}, Jump: random.IntN(3) == 0}
}
