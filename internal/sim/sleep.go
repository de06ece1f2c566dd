package sim

import "github.com/surefoot-go/surefoot/internal/geom"

// Bodies that touch form an island, which sleeps once all of it has been still for a while.
const (
	stillSpeed = 0.02 // m/s, of any point
	stillTime  = 0.5  // s
)

// wakeBodies wakes the sleepers that a change to the world or a kinematic body disturbs.
func (w *World) wakeBodies() {
	s := w.workers.main()
	w.props.active = emptied(w.props.active)
	for _, b := range w.bodies {
		switch {
		case b.asleep:
			if w.changed.Touches(new(b.bounds())) || w.edited && b.bedOf(s) != b.bed {
				b.Wake()
			}
		case b.Kinematic && !b.resting():
			b.wakeNeighbours(s)
		}
	}
	w.moving.refresh(w)
}

func (b *Body) bounds() geom.Box {
	bounds := geom.NoBox()
	for _, c := range b.colliders {
		bounds = bounds.Union(c.piece.Bounds)
	}
	return bounds
}

func (b *Body) wakeNeighbours(s *Scratch) {
	for _, c := range b.colliders {
		for _, other := range s.findMoving(&c.swept, c.Layers) {
			if other.Body.asleep {
				other.Body.Wake()
			}
		}
	}
	for _, j := range b.joints {
		j.A.Wake()
	}
}

// bedOf hashes the voxels around a body.
func (b *Body) bedOf(s *Scratch) (bed geom.Hash) {
	s.begin()
	s.addVoxels(new(b.bounds().Grown(propMargin)), Layers{})
	for i := range s.Pieces {
		bed.Vecs(s.Pieces[i].Bounds.Min, s.Pieces[i].Bounds.Max)
		bed.Word(uint64(s.Pieces[i].Cell))
	}
	return bed
}

// link enlists the body that b touches, and makes them one island.
func (p *props) link(w *World, b, other *Body) {
	w.Enlist(other)
	if !other.Kinematic {
		p.active[p.islandOf(b)].island = p.islandOf(other)
	} else if !other.resting() {
		b.stillFor = 0
	}
}

func (p *props) islandOf(b *Body) int32 {
	for parent := p.active[b.island]; parent.island != b.island; parent = p.active[b.island] {
		b.island = parent.island
	}
	return b.island
}

// settle ends the tick for the dynamic bodies, and puts still islands to sleep.
func (p *props) settle(w *World) {
	p.keepImpulses(w)
	for _, b := range p.active {
		if b.stillFor += w.Dt; !b.Force.IsZero() || b.travel(b.Collider.piece.Bounds, w.Dt) > stillSpeed*w.Dt {
			b.stillFor = 0
		}
		b.asleep = !b.Kinematic
	}
	for _, b := range p.active {
		if b.stillFor < stillTime {
			p.active[p.islandOf(b)].asleep = false
		}
	}
	for _, b := range p.active {
		if b.asleep = p.active[p.islandOf(b)].asleep; b.asleep {
			b.Velocity, b.Spin = geom.Vec{}, geom.Vec{}
			b.placeColliders()
			b.bed = b.bedOf(w.workers.main())
		}
	}
}
