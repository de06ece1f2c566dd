package scenery

import (
	"image/color"

	"github.com/g3n/engine/graphic"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// An unloadedRegion is shown as a ghost of a box while it is not loaded, since
// it would otherwise be a wall that nobody can see.
type unloadedRegion struct {
	middle voxel.Cell
	marker *graphic.Mesh
}

// markUnloaded makes a marker for each region that the file ever unloads.
func (s *Scenery) markUnloaded() {
	doc := s.live.Document()
	for _, region := range doc.Voxels.Unloaded {
		s.markRegion(region)
	}
	for _, entry := range doc.Script {
		if entry.Unload != nil {
			s.markRegion(*entry.Unload)
		}
	}
}

func (s *Scenery) markRegion(r scenedoc.Region) {
	const margin = 0.02 // m, to stand clear of the blocks' own faces
	low := voxel.Cell{X: min(r.From[0], r.To[0]), Y: min(r.From[1], r.To[1]), Z: min(r.From[2], r.To[2])}
	high := voxel.Cell{X: max(r.From[0], r.To[0]) + 1, Y: max(r.From[1], r.To[1]) + 1, Z: max(r.From[2], r.To[2]) + 1}
	from, to := s.live.Grid().Corner(low), s.live.Grid().Corner(high)
	shape, err := view.ShapeGeometry(plugin.Box{Size: to.Sub(from).Add(mgl64.Vec3{margin, margin, margin})})
	if err != nil {
		return
	}
	ghost := view.Look{Texture: "hazard", Color: color.NRGBA{R: 255, G: 255, B: 255, A: 70}, Glow: true}
	marker, middle := graphic.NewMesh(shape, s.props.material(ghost, false)), from.Add(to).Mul(0.5)
	marker.SetPosition(float32(middle[0]), float32(middle[1]), float32(middle[2]))
	s.add(s.live.Root(), marker)
	s.unloaded = append(s.unloaded, unloadedRegion{s.live.Grid().CellAt(middle), marker})
}
