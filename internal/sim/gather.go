package sim

import (
	"iter"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// Scratch is one thread's working memory.
type Scratch struct {
	World *World
	// Query has the Pieces of the last gather.
	space.Query
	// Local is for the movers' own working memory.
	Local any
	// Scenery counts the pieces before the first that is an actor.
	Scenery int

	aside    *Scratch
	ids      []int32
	overlaps []space.Found

	// For actors.
	events        []Event
	parts         []part
	rows          []Row
	lone, pending []*Actor
	waiting       []*Actor   // for the bodies' solve
	groups        []int      // the end of each in waiting
	unsettled     []geom.Box // where sleeping bodies are to wake
	onBodies      bool       // a row of the group acts on a body
	outgrown      bool       // an actor has left its room

	// For contacts.
	bare     space.Query
	finder   contact.Finder
	contacts contacts
	touched  []*Body
	near     []named
	axes     geom.Basis

	// What a thread leaves for the world to do alone.
	outgrew, kinematic, lulled []*Body

	// For the solve.
	solver  *bindings.Solver
	batch   bindings.Batch
	islands islands
	load    load
	err     error

	_ [64]byte // keeps two threads off one cache line
}

// NewScratch returns working memory for a goroutine's queries.
func (w *World) NewScratch() *Scratch { return &Scratch{World: w, Query: w.Space.Query()} }

// Aside returns a second scratch, for a gather that must not end the last one.
func (s *Scratch) Aside() *Scratch {
	if s.aside == nil {
		s.aside = s.World.NewScratch()
	}
	return s.aside
}

// OwnerOf returns the collider of a gathered piece.
func (s *Scratch) OwnerOf(piece int) *Collider { return colliderOf(s.Owners[s.Pieces[piece].Owner]) }

// Own returns the Owner for a piece of a collider that the caller adds to the gather.
func (s *Scratch) Own(c *Collider) int32 {
	s.Owners = append(s.Owners, &c.Collider)
	return int32(len(s.Owners) - 1)
}

// Gather collects the solid pieces that an actor can meet in a region, but for other actors. Their
// order depends on nothing but the state of the world.
func (s *Scratch) Gather(a *Actor, region *geom.Box) {
	if s.Begin(); a.Volume.Radius > 0 {
		s.Detail = space.Faced
	}
	s.AddVoxels(region, a.Layers)
	s.AddNearby(&a.nearby, region, a.Layers)
	if a.NearBodies {
		s.AddMoving(&a.lookout, region, a.Layers)
	}
	s.Scenery = len(s.Pieces)
}

// GatherScenery is Gather for a region that may lie beyond the actor's reach.
func (s *Scratch) GatherScenery(region *geom.Box, layers Layers) {
	s.Begin()
	s.AddVoxels(region, layers)
	s.AddFixed(region, layers)
	s.AddMoving(nil, region, layers)
	s.Scenery = len(s.Pieces)
}

// GatherZones collects the pieces of the zones in a region.
func (s *Scratch) GatherZones(a *Actor, region *geom.Box) {
	if s.Begin(); a.NearBodies {
		s.AddZones(&a.lookout, region, a.Layers)
	} else {
		s.AddZones(nil, region, a.Layers)
	}
}

// Neighbours yields the actors within reach, in a fixed order.
func (s *Scratch) Neighbours(a *Actor) iter.Seq[*Actor] {
	return func(yield func(*Actor) bool) {
		c := &s.World.crowd
		for t := c.firstTie[a.index]; t >= 0; t = c.ties[t].next {
			if !yield(c.actors[c.ties[t].actor]) {
				return
			}
		}
	}
}

func (s *Scratch) addVolume(a *Actor, region *geom.Box, layers Layers) {
	var bounds geom.Box
	if bounds.Set(a.Center, a.Volume.Extent()); bounds.Touches(region) && a.Layers.Meets(layers) {
		s.AddVolume(&a.Collider.Collider, a.Volume, a.Center)
	}
}
