package scenedoc

import (
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// The format's words, in the order of package voxel's constants.
func facingWords() []string { return []string{"+x", "-x", "+z", "-z"} }
func zoneWords() []string   { return []string{"", "trigger", "ladder", "water"} }

func blockShapes() map[string]voxel.Shape {
	return map[string]voxel.Shape{"cube": voxel.Cube(), "slab": voxel.Slab(), "slope": voxel.Slope(), "stairs": voxel.Stairs(), "cross": voxel.Cross()}
}

// Narrow returns v in g3n's precision.
func Narrow(v Vec) math32.Vector3 {
	return math32.Vector3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}

// Widen is the reverse of [Narrow], and loses nothing.
func Widen(v math32.Vector3) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Live returns the surface as bodies and blocks take it. Nil gives nil.
func (s *Surface) Live() *voxel.Surface {
	if s == nil {
		return nil
	}
	if s.Grip == 0 {
		return &voxel.Surface{Slide: s.Slide} // a belt without grip carries nothing
	}
	return &voxel.Surface{Grip: s.Grip, Slide: s.Slide, Velocity: Narrow(s.Velocity)}
}

// Live returns the zone's type. Nil gives NoZone.
func (z *Zone) Live() voxel.ZoneType {
	if z == nil {
		return voxel.NoZone
	}
	return voxel.ZoneType(max(0, slices.Index(zoneWords(), z.Type)))
}

func cellOf(c Cell) voxel.Cell { return voxel.Cell{X: c[0], Y: c[1], Z: c[2]} }

// Corners returns two opposite corners of the fill.
func (f *Fill) Corners() (from, to voxel.Cell) {
	if f.To == nil {
		return cellOf(f.From), cellOf(f.From)
	}
	return cellOf(f.From), cellOf(*f.To)
}

// Corners returns two opposite corners of the region.
func (r *Region) Corners() (from, to voxel.Cell) { return cellOf(r.From), cellOf(r.To) }

// Apply makes the fill in a grid, which takes a block that it lacks from the scene's own.
func (f *Fill) Apply(grid, scene *voxel.Grid) error {
	id, err := Borrow(grid, scene, f.Block)
	if err != nil {
		return err
	}
	from, to := f.Corners()
	return grid.Fill(from, to, voxelOf(id, f.facing()))
}

func (f *Fill) facing() voxel.Facing {
	return voxel.Facing(max(0, slices.Index(facingWords(), f.Facing)))
}

func voxelOf(id voxel.BlockID, facing voxel.Facing) voxel.Voxel {
	if id == voxel.Air {
		return voxel.Voxel{}
	}
	return voxel.Voxel{Block: id, Facing: facing}
}

// Grid returns a new copy of the voxels as the file describes them.
func (d *Document) Grid() *voxel.Grid { return d.assets.grid.Clone() }

// loadVoxels fills the document's grids. After any mistake it only goes on checking.
func (r *reader) loadVoxels(d *Document) {
	d.assets.images = map[string]imageFile{}
	r.checkFillWork(d)
	r.loadNodeGrids(d)
	r.loadGrid(d, &d.Voxels)
	d.assets.images = nil
}

func (r *reader) loadGrid(d *Document, v *Voxels) {
	d.assets.gridAssets = gridAssets{}
	grid, err := voxel.NewGrid(v.Size, v.Origin)
	if err != nil {
		r.failIn(v.place, "size", "%v", err)
		return
	}
	d.assets.grid, d.assets.blocks = grid, map[string]voxel.BlockID{}
	for i := range v.Blocks {
		r.defineBlock(d, &v.Blocks[i])
	}
	if v.File != "" {
		r.loadVox(d, v)
	}
	for id := range voxel.BlockID(grid.BlockCount()) {
		d.assets.blocks[grid.Block(id).Name] = id
	}
	for i := range v.Fills {
		if i%(1<<16) == 0 {
			d.source.report("filling voxels, %d%%", 100*i/len(v.Fills))
		}
		f := &v.Fills[i]
		if r.fillBlocks.names[f.on] != "" {
			r.fillOn(d, v, f)
		} else if id := r.blockOf(d, f.place(), r.fillBlocks.names[f.block]); r.faultCount == 0 {
			from, to := f.corners()
			r.failOn(f.place(), grid.Fill(from, to, voxelOf(id, f.facing)))
		}
	}
	v.Fills = nil // the grid holds what they made
	for i := 0; i < len(v.Unloaded) && r.faultCount == 0; i++ {
		from, to := v.Unloaded[i].Corners()
		r.failOn(v.Unloaded[i].place, grid.SetLoaded(from, to, false))
	}
}

func (r *reader) failOn(p place, err error) {
	if err != nil {
		r.failIn(p, "", "%v", err)
	}
}

// blockOf looks up the block that a fill names.
func (r *reader) blockOf(d *Document, fill place, name string) voxel.BlockID {
	id, found := d.assets.blocks[name]
	if !found && !(fill.flawed && name == "") && !d.assets.voxFailed {
		r.failIn(fill, "block", `there is no block %.60q under "voxels.blocks"%s`, name, r.suggest(name, d.assets.blockNames))
	}
	return id
}

func (r *reader) defineBlock(d *Document, b *Block) {
	if b.Name == "air" {
		r.failIn(b.place, "", `"air" is built in; give this block another name`)
		return
	}
	if b.Zone != nil && b.Zone.Bodies {
		r.failIn(b.Zone.place, "bodies", "only a node's zone can sense bodies; lay one over these blocks")
	}
	live := voxel.Block{
		Name: b.Name, Shape: r.blockShape(&b.Shape), Color: b.liveColor(), Texture: b.Texture, Surface: b.Surface.Live(), Zone: b.Zone.Live(),
		Passable: b.Passable, Glow: b.Glow,
	}
	if b.Texture != "" && b.Images != nil {
		r.failIn(b.place, "images", `give "texture" or "images", not both`)
	} else {
		live.Images = r.blockImages(d, b.Images)
	}
	if b.Collision != nil {
		live.Collision = new(r.blockShape(b.Collision))
	}
	if _, err := d.assets.grid.Define(live); err != nil {
		r.failOn(b.place, err)
		_, _ = d.assets.grid.Define(voxel.Block{Name: b.Name}) // so that its fills are not blamed too
	}
}

func (r *reader) blockShape(s *BlockShape) voxel.Shape {
	if s.Boxes != nil {
		return r.blockOfBoxes(s)
	}
	if s.Vertices == nil && s.Triangles == nil {
		return blockShapes()[s.Type]
	}
	if s.flawed || !r.checkMesh(s.place, s.Vertices, s.Triangles) {
		return voxel.Cube()
	}
	shape, err := voxel.Custom(&mesh.Mesh{Vertices: s.Vertices, Triangles: s.Triangles})
	r.failOn(s.place, err)
	return shape
}

func (r *reader) blockOfBoxes(s *BlockShape) voxel.Shape {
	if s.Vertices != nil || s.Triangles != nil {
		r.failIn(s.place, "boxes", `give "boxes" or "vertices" and "triangles", not both`)
		return voxel.Cube()
	}
	boxes := make([]voxel.Box, len(s.Boxes))
	for i, b := range s.Boxes {
		if b.flawed {
			return voxel.Cube()
		}
		boxes[i] = boxAround(b.From, b.To)
		if _, err := voxel.Boxes(boxes[i]); err != nil {
			r.failIn(b.place, "", `a box needs some size along each axis, and lies from 0 to 1; only the top of a "collision" may reach 2`)
			return voxel.Cube()
		}
	}
	shape, err := voxel.Boxes(boxes...)
	r.failOn(s.place, err)
	return shape
}

func boxAround(points ...Vec) voxel.Box {
	box := voxel.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		for axis, x := range p {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
		}
	}
	return box
}
