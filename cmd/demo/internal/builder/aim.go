package builder

import (
	"math"
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Target is what a click would do.
type Target struct {
	OnBlock bool
	Block   voxel.Cell // would be removed

	CanPlace bool
	Free     voxel.Cell    // would get
	Piece    session.Piece // this
}

// Aim looks along a ray for up to reach metres, past the player.
func (b *Builder) Aim(eye, forward math32.Vector3, reach float32) Target {
	t := Target{Piece: session.Piece{Block: b.Held()}}
	if shape := t.Piece.Block.Shape; shape != voxel.Cube() && shape != voxel.Slab() {
		t.Piece.Facing = facing(forward, b.Turns)
	}
	grid := b.session.Live().Grid()
	hit, ok := b.cast(math32.NewRay(&eye, &forward), reach)
	switch {
	case !ok && b.void(): // the first block has nothing to lean on
		t.CanPlace, t.Free = true, grid.CellAt(editor.Widen(eye).Add(editor.Widen(forward).Mul(float64(reach)/2)))
	case !ok || b.session.Moves(hit):
	case hit.Voxel.Block != voxel.Air:
		t.OnBlock, t.Block = true, hit.Cell
		t.CanPlace, t.Free = true, hit.Cell.Beside(hit.Normal)
	default: // on a mesh or a shape, the cell just off its surface
		t.CanPlace, t.Free = true, grid.CellAt(editor.Widen(hit.Point).Add(editor.Widen(hit.Normal).Mul(grid.Size()/20)))
	}
	return t
}

func (b *Builder) void() bool {
	live := b.session.Live()
	return live.Grid().Count() == 0 && !slices.ContainsFunc(live.Entities(), func(e *editor.Entity) bool { return e.Body != nil })
}

// cast sees ladder blocks, and water blocks only while water is in hand, so
// that both can be removed and a pool's floor can still be built on.
func (b *Builder) cast(ray *math32.Ray, reach float32) (plugin.Hit, bool) {
	live := b.session.Live()
	filter := plugin.Filter{Zones: true, Passable: true}
	if player := live.Player(); player != nil {
		filter.Skip = player.Node
	}
	if hit, ok := live.World().Raycast(ray, reach, filter); ok && hit.Distance > 0 {
		if zone := live.Grid().Block(hit.Voxel.Block).Zone; zone != voxel.NoZone && (zone != voxel.Water || b.Held().Zone == voxel.Water) {
			return hit, true
		}
	}
	filter.Zones = false
	return live.World().Raycast(ray, reach, filter)
}

func facing(forward math32.Vector3, turns int) voxel.Facing {
	quarters := int(math.Round(math.Atan2(float64(forward.Z), float64(forward.X)) / (math.Pi / 2)))
	return [...]voxel.Facing{voxel.PlusX, voxel.PlusZ, voxel.MinusX, voxel.MinusZ}[(quarters+turns)&3]
}
