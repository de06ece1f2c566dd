package controllers

import (
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// digOut takes the shortest straight way out of solid scenery. It goes through
// more voxels, but through no other wall unless it is shut in, and never down through its floor.
func (m *mover) digOut(s *sim.Scratch, normal geom.Vec) {
	const furthest = 2000 // m
	const downward = -0.1
	if upward := normal.Dot(m.up); upward < 0 && upward >= downward {
		normal = normal.Without(m.up).Unit() // or it would take the leg into the floor
	}
	ways := [11]geom.Vec{m.up, normal, m.up.Neg()}
	for i, spoke := range spokes(m.up, 1) {
		ways[3+2*i], ways[4+2*i] = spoke, spoke.Neg()
	}
	for _, throughWalls := range [...]bool{false, true} {
		best, shortest := geom.Vec{}, float64(furthest)
		for _, way := range ways {
			cost := 1.0
			if way.Dot(m.up) < downward {
				if cost = 2; m.ground == Grounded || throughWalls {
					continue
				}
			}
			if distance, ok := m.tunnel(s, way, shortest/cost, throughWalls); ok && (cost == 1 || m.hasLegroom(s, m.feet.Step(way, distance))) {
				best, shortest = way.Scale(distance), distance*cost-feel
			}
		}
		if !best.IsZero() {
			m.feet = m.feet.Add(best)
			return
		}
	}
}

func (m *mover) hasLegroom(s *sim.Scratch, feet geom.Vec) bool {
	region := geom.Around(feet.Step(m.up, m.height/2), m.actor.Volume.Extent())
	s.GatherScenery(&region, m.actor.Layers)
	return m.legInGround(s, feet) <= feel
}

// tunnel returns how far along a direction, if under limit, the body first comes free.
func (m *mover) tunnel(s *sim.Scratch, way geom.Vec, limit float64, throughWalls bool) (distance float64, ok bool) {
	start := m.feet.Step(m.up, m.bodyRise)
	for near := 0.0; near < limit; {
		far := min(near+max(m.rules.Width/8, near/32), limit)
		from, move := start.Step(way, near), way.Scale(far-near)
		region := geom.Around(from, m.body.Extent()).Swept(move).Grown(feel)
		s.GatherScenery(&region, m.actor.Layers)
		if !throughWalls && m.crossesWall(s, start, from, move) {
			return 0, false
		}
		if piece, _, _ := m.deepest(s, m.feet.Step(way, far)); piece >= 0 {
			near = far
			continue
		}
		for far-near > geom.Graze/8 {
			middle := (near + far) / 2
			if piece, _, _ := m.deepest(s, m.feet.Step(way, middle)); piece >= 0 {
				near = middle
			} else {
				far = middle
			}
		}
		return far + m.inside(), true
	}
	return 0, false
}

// crossesWall reports whether a move meets a piece, not a voxel, that the body did not start in.
func (m *mover) crossesWall(s *sim.Scratch, start, from, move geom.Vec) bool {
	for i := range s.Pieces {
		p := &s.Pieces[i]
		if _, _, hit := m.body.Sweep(p, from, move, 1); hit && p.Cell == 0 {
			if gap, _ := m.body.Gap(p, start); gap > -m.inside() {
				return true
			}
		}
	}
	return false
}
