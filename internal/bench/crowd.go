package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	areaEach     = 65.536 // m² for each character: 1,000 get 256 × 256 m
	turnEvery    = 2      // s
	jumpChance   = 0.2    // between two turns
	crowdStep    = 0.55   // m: a step height that climbs the terraces
	startingDrop = 0.8    // m above the hills, clear of the terrace there
)

// A crowd names one generated scene.
type crowd struct {
	terrain    terrain
	count      int
	kind, cast string // of the controllers
	idle       bool
}

func (c crowd) fileName() string {
	name := fmt.Sprintf("%s-%d-%s", c.terrain, c.count, c.kind)
	if c.cast != "" {
		name += "-" + c.cast
	}
	if c.idle {
		name += "-idle"
	}
	return name + ".json"
}

// side is the width of the square of terrain, in metres.
func (c crowd) side() int {
	return int(math.Round(math.Sqrt(float64(c.count) * areaEach)))
}

// scene depends on the controllers' kind in nothing but that setting, so every
// runner gets the same places and the same input.
func (c crowd) scene(seconds int, seed uint64) scene {
	s := c.terrain.scene(c.side())
	dice := rand.New(rand.NewPCG(seed, 0))
	settings := &controller{Type: c.kind, StepHeight: crowdStep, Cast: c.cast}
	for i, feet := range startingPlaces(c.side(), c.count, dice) {
		name := fmt.Sprint("c", i)
		s.Nodes = append(s.Nodes, node{Name: name, Position: feet, Controller: settings})
		if !c.idle {
			s.Script = append(s.Script, wander(name, seconds, dice)...)
		}
	}
	slices.SortStableFunc(s.Script, func(a, b entry) int { return cmp.Compare(a.At, b.At) })
	return s
}

// startingPlaces picks different cells, away from the walls and off the pillars.
func startingPlaces(side, count int, dice *rand.Rand) []vec {
	var places []vec
	taken := map[[2]int]bool{}
	for len(places) < count {
		x, z := 2+dice.IntN(side-4), 2+dice.IntN(side-4)
		if !taken[[2]int{x, z}] && !hasPillar(x, z) {
			taken[[2]int{x, z}] = true
			places = append(places, vec{float64(x) + 0.5, hills(float64(x), float64(z)) + startingDrop, float64(z) + 0.5})
		}
	}
	return places
}

func wander(name string, seconds int, dice *rand.Rand) []entry {
	var script []entry
	for at := 0.0; at < float64(seconds); at += turnEvery {
		sin, cos := math.Sincos(2 * math.Pi * dice.Float64())
		script = append(script, entry{At: at, Node: name, Move: vec{cos, 0, sin}})
		if dice.Float64() < jumpChance {
			script = append(script, entry{At: at + turnEvery*dice.Float64(), Node: name, Jump: true})
		}
	}
	return script
}
