package navigate

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	// trimEvery is the seconds after which tiles and meshes that were not used may be dropped.
	trimEvery = 10
	// keptTiles is how many a mesh may keep without using them, and keptMeshes the same for meshes.
	keptTiles, keptMeshes = 2048, 8
)

// meshKey is all that a mesh depends on, beside the geometry. Characters with equal keys share one.
type meshKey struct {
	profile navmesh.Profile
	layers  layers
	costs   costs
}

type mesh struct {
	*navmesh.Mesh
	key           meshKey
	used, dropped bool
}

func keyOf(c controllers.Character, s *controllers.Settings, p *preferences) meshKey {
	profile := navmesh.Profile{
		Width: s.Width, Height: s.Height, CrouchHeight: s.CrouchHeight, StepHeight: s.StepHeight, MaxSlope: s.MaxSlope,
		JumpHeight: s.JumpHeight, MaxDrop: p.maxDrop, Speed: s.MaxSpeed, ClimbSpeed: s.ClimbSpeed, SwimSpeed: s.SwimSpeed,
		AirAcceleration: s.Acceleration * s.AirControl, Gravity: gravityOf(c),
	}
	if s.Jumps == 0 {
		profile.JumpHeight = 0
	}
	return meshKey{profile, layersOf(c), p.costs}
}

func (n *Navigator) meshFor(key meshKey) *mesh {
	m := n.meshes[key]
	if m == nil {
		blocks, layers := key.costs.unpack()
		m = &mesh{Mesh: navmesh.New(key.profile, n.core.source(key.layers, blocks, layers)), key: key}
		n.meshes[key] = m
	}
	m.used = true
	return m
}

// renew drops the tiles whose geometry has changed.
func (n *Navigator) renew() {
	n.core.changes(func(changed geom.Box) {
		for _, m := range n.meshes {
			m.Invalidate(changed)
		}
	})
}

func (n *Navigator) trim(tick uint64, dt float64) {
	if tick%uint64(math.Ceil(trimEvery/dt)) != 0 {
		return
	}
	crowded := len(n.meshes) > keptMeshes
	for key, m := range n.meshes {
		if m.dropped = crowded && !m.used; m.dropped {
			delete(n.meshes, key)
		}
		m.used = false
		m.Trim(keptTiles)
	}
}
