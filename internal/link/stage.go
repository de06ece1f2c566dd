// Package link keeps a g3n scene and a simulation in step: it reads and writes
// node transforms, and notices nodes that leave the scene or come back.
package link

import (
	"errors"
	"sync/atomic"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/idmap"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Stage is a scene and its simulation.
type Stage struct {
	Sim    *sim.World
	Root   core.INode
	Closed bool
	// Origin is where the scene's origin lies in the world.
	Origin geom.Vec
	// Replaying says that one character is being stepped alone.
	Replaying bool
	// Cameras run after each Draw, with the seconds since the last.
	Cameras Hooks[func(elapsed float64)]
	// Frame is that of the last Draw.
	Frame sim.Frame
	// Memo is for package controllers, whose characters share equal settings.
	Memo any
	// Pilot is zero until package navigate sets it.
	Pilot Pilot

	watch      watch
	absent     idmap.Map[*absence]
	swept      uint32 // the key from which absent is next searched for nodes that are gone for good
	exact      map[*core.Node]transform
	carriers   map[*core.Node]*Component   // of moving bodies
	baked      map[*core.Node][]*Component // that have an Exclude
	driven     idmap.Map[drivenNode]       // of moving bodies
	kinematic  idmap.Map[*Component]
	unsettled  []func()
	moved      []*sim.Body
	parent     parentFrame
	runs       runs
	stragglers atomic.Bool

	// For saved games.
	level    []uint32     // the births of all that was attached before the first tick
	held     []*Component // that a load may bring back
	scribble []byte
}

// runs are the stage's work on threads. They are kept, so that a frame allocates no closure.
type runs struct {
	drawActors              func([]*sim.Actor)
	drawBodies, findTouched func([]*sim.Body)
}

// NewStage ties a simulation to a scene.
func NewStage(world *sim.World, root core.INode) *Stage {
	s := &Stage{Sim: world, Root: root, exact: map[*core.Node]transform{}, carriers: map[*core.Node]*Component{}, baked: map[*core.Node][]*Component{}}
	s.runs = runs{s.drawSiblings, s.drawSiblingBodies, s.findTouched}
	s.watch.root = s.sprout(root, nil)
	return s
}

// Close frees the simulation. It can be repeated.
func (s *Stage) Close() {
	if !s.Closed {
		s.Closed = true
		s.watch.prune(&twig{branch: s.watch.root})
		s.watch, s.held = watch{}, nil
		s.Sim.Close()
	}
}

// Defer leaves work for the next Settle, so that many changes cost it once.
func (s *Stage) Defer(work func()) { s.unsettled = append(s.unsettled, work) }

// Settle does the deferred work. It comes before every tick, snapshot and query.
func (s *Stage) Settle() {
	for _, work := range s.unsettled {
		work()
	}
	s.unsettled = nil
}

// Check reports a stage that is missing or closed.
func (s *Stage) Check() error {
	if s == nil {
		return errors.New("there is no world: make one with plugin.NewWorld")
	}
	if s.Closed {
		return bindings.ErrClosed
	}
	return nil
}

// Handle lets a public type carry a stage without exporting it.
type Handle struct{ stage *Stage }

// Holder is a type that embeds a Handle.
type Holder interface{ heldStage() *Stage }

func (h Handle) heldStage() *Stage { return h.stage }

// Hold wraps a stage.
func Hold(s *Stage) Handle { return Handle{s} }

// Of returns the stage that h carries, or nil.
func Of(h Holder) *Stage {
	if IsNil(h) {
		return nil
	}
	return h.heldStage()
}
