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
	On      string // the node whose grid has the cells, or "" for the scene's
	OnBlock bool
	Block   voxel.Cell // would be removed

	CanPlace bool
	Free     voxel.Cell    // would get
	Piece    session.Piece // this
}

// Spot returns one of the target's cells with its grid.
func (t Target) Spot(cell voxel.Cell) session.Spot { return session.Spot{On: t.On, Cell: cell} }

// Aim looks along a ray of the scene for up to reach metres, past the player.
func (b *Builder) Aim(eye, forward math32.Vector3, reach float32) Target {
	t := Target{Piece: session.Piece{Block: b.Held()}}
	live := b.session.Live()
	grid, origin := live.Grid(), live.World().Origin()
	hit, ok := b.cast(math32.NewRay(&eye, &forward), reach)
	switch {
	case !ok && b.void(): // the first block has nothing to lean on
		t.CanPlace, t.Free = true, grid.CellAt(origin.Add(editor.Widen(eye)).Add(editor.Widen(forward).Mul(float64(reach)/2)))
	case !ok || b.session.Moves(hit):
	case hit.Voxel.Block != voxel.Air:
		if hit.Grid != grid {
			t.On = hit.Node.Name()
		}
		if live.GridOn(t.On) == hit.Grid { // no fill can name a ship without a name
			t.OnBlock, t.Block = true, hit.Cell
			t.CanPlace, t.Free = true, hit.Beside
		}
	default: // on a mesh or a shape, the cell just off its surface
		t.CanPlace, t.Free = true, grid.CellAt(origin.Add(editor.Widen(hit.Point)).Add(editor.Widen(hit.Normal).Mul(grid.Size()/20)))
	}
	if shape := t.Piece.Block.Shape; shape != voxel.Cube() && shape != voxel.Slab() {
		_, turn := b.session.Locate(t.Spot(t.Free))
		t.Piece.Facing = facing(*forward.ApplyQuaternion(turn.Conjugate()), b.Turns)
	}
	return t
}

func (b *Builder) void() bool {
	live := b.session.Live()
	return live.Grid().Count() == 0 && !slices.ContainsFunc(live.Entities(), func(e *editor.Entity) bool { return e.Body != nil || e.Grid != nil })
}

// cast sees ladder blocks, and water blocks only while water is in hand, so
// that both can be removed and a pool's floor can still be built on.
func (b *Builder) cast(ray *math32.Ray, reach float32) (plugin.Hit, bool) {
	live := b.session.Live()
	filter := plugin.Filter{Zones: true, Passable: true, Origin: live.World().Origin()}
	if player := live.Player(); player != nil {
		filter.Skip = player.Node
	}
	if hit, ok := live.World().Raycast(ray, reach, filter); ok && hit.Distance > 0 && hit.Grid != nil {
		if zone := hit.Grid.Block(hit.Voxel.Block).Zone; zone != voxel.NoZone && (zone != voxel.Water || b.Held().Zone == voxel.Water) {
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
