package blocks

import (
	"math"
	"math/bits"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// Type is a kind of block.
type Type struct {
	Shape Shape
	// Grip and Belt are what a character feels underfoot; Belt is in m/s.
	Grip float64
	Belt geom.Vec
	// Zone is zero for a solid block.
	Zone uint8
	// Public is the definition as the user gave it.
	Public any
	parts  *[4]Parts
}

// Define adds a type and returns its number.
func (s *Store) Define(t Type) int {
	t.parts = new([4]Parts)
	for facing := range t.parts {
		t.parts[facing] = t.Shape.Parts(facing, s.Size)
	}
	f := t.Shape.form
	if t.Zone != 0 {
		f, s.hasZones = zone, true
	}
	s.Types, s.forms = append(s.Types, t), append(s.forms, f)
	return len(s.Types) - 1
}

// TypeOf returns the type of a cell's value. An unloaded cell counts as air.
func (s *Store) TypeOf(value uint16) *Type {
	if value >= Unloaded {
		value = 0
	}
	return &s.Types[value>>FacingBits]
}

// HasZones reports whether any type is a zone.
func (s *Store) HasZones() bool { return s.hasZones }

// HasUnloaded reports whether any cell may be unloaded.
func (s *Store) HasUnloaded() bool { return s.contents.unloaded }

// Empty reports whether every cell is air, and loaded.
func (s *Store) Empty() bool { return s.contents.chunks == 0 }

// CellAt returns the cell that holds a point.
func (s *Store) CellAt(p geom.Vec) Cell {
	const far = 4 * MaxCoordinate
	p = p.Sub(s.Origin)
	p = geom.Vec{X: p.X / s.Size, Y: p.Y / s.Size, Z: p.Z / s.Size}.Max(geom.Splat(-far)).Min(geom.Splat(far))
	return Cell{int(math.Floor(p.X)), int(math.Floor(p.Y)), int(math.Floor(p.Z))}
}

// Corner returns a cell's low corner.
func (s *State) Corner(c Cell) geom.Vec {
	return s.Origin.Step(geom.Vec{X: float64(c.X), Y: float64(c.Y), Z: float64(c.Z)}, s.Size)
}

// Extent returns a box around every cell that is not air.
func (s *State) Extent() geom.Box { return s.boxOf(s.contents.low, s.contents.high) }

// boxOf returns the space that the blocks in a range of cells can take.
func (s *State) boxOf(low, high Cell) geom.Box {
	return geom.Box{Min: s.Corner(low), Max: s.Corner(high.plus(1))}
}

// roughCell is CellAt without the divisions, for ranges that have a margin.
func (s *Store) roughCell(p geom.Vec) Cell {
	const bias = 1 << 30 // makes truncation round down
	p = p.Sub(s.Origin).Scale(s.perMetre).Add(geom.Splat(bias))
	return Cell{int(p.X) - bias, int(p.Y) - bias, int(p.Z) - bias}
}

// halvesOf says which halves of a cell are full: both for a cube, the lower
// for a slab. The upper alone stands for any other solid shape, and for a cell that is not loaded.
func halvesOf(value uint16, forms []form) uint32 {
	if value >= Unloaded {
		return 0b10
	}
	const table = 0b11<<(2*cube) | 0b01<<(2*slab) | 0b10<<(2*slope) | 0b10<<(2*stairs) | 0b10<<(2*custom)
	return uint32(table) >> (2 * forms[value>>FacingBits] & 31) & 3
}

// AppendSolid appends the solid blocks and the unloaded cells that a region
// touches. Cubes on top of each other, with a slab on them, make one piece
// whose Cell is the top one.
func (s *Store) AppendSolid(list *geom.Pieces, region *geom.Box, owner int32) {
	low, high := s.roughCell(region.Min).most(s.contents.low), s.roughCell(region.Max).least(s.contents.high)
	const last = ChunkSize - 1
	for x := low.X; x <= high.X; x = x | last + 1 {
		for z := low.Z; z <= high.Z; z = z | last + 1 {
			// Two chunks at a time, so that a run is not cut where they meet. Only a taller region has seams, and those are flush.
			for y := low.Y; y <= high.Y; y = y | last + 1 + ChunkSize {
				from := Cell{x, y, z}
				to := Cell{x | last, y | last + ChunkSize, z | last}.least(high)
				at := from.shr(chunkBits)
				var tower [2]*chunk
				if tower[0] = s.contents.chunkAt(at); to.Y > y|last {
					tower[1] = s.contents.chunkAt(Cell{at.X, at.Y + 1, at.Z})
				}
				if tower[0] != nil || tower[1] != nil {
					s.appendTower(list, &tower, from, to, owner)
				}
			}
		}
	}
}

// Prefetch starts loading the rows of columns that a gather at the foot of a region will read.
func (s *Store) Prefetch(region *geom.Box) {
	at := s.roughCell(geom.Vec{X: region.Min.X, Y: region.Min.Y, Z: (region.Min.Z + region.Max.Z) / 2})
	if found := s.contents.chunkAt(at.shr(chunkBits)); found != nil {
		row := at.index(chunkBits) >> chunkBits
		rows := &found.outlines
		prefetch.Three(&rows[row], &rows[(row+ChunkSize)%len(rows)], &rows[(row+2*ChunkSize)%len(rows)])
	}
}

func (s *Store) appendTower(list *geom.Pieces, tower *[2]*chunk, from, to Cell, owner int32) {
	const uppers = 0xaaaaaaaaaaaaaaaa
	base := from.Y &^ (ChunkSize - 1)
	wanted := ^uint64(0) << (2 * (from.Y - base) & 63) & (^uint64(0) >> ((62 - 2*(to.Y-base)) & 63))
	for x := from.X; x <= to.X; x++ {
		for z := from.Z; z <= to.Z; z++ {
			column := Cell{x, 0, z}.index(chunkBits)
			var halves uint64
			if tower[0] != nil {
				halves = uint64(tower[0].outlines[column>>chunkBits].halves)
			}
			if tower[1] != nil {
				halves |= uint64(tower[1].outlines[column>>chunkBits].halves) << 32
			}
			halves &= wanted
			shaped := halves &^ (halves << 1) & uppers
			for halves &^= shaped; halves != 0; {
				first := bits.TrailingZeros64(halves)
				end := first + bits.TrailingZeros64(^(halves >> first))
				halves &= halves + halves&-halves // clears the lowest run
				top := (end - 1) >> 1
				p := list.Add(geom.BoxPiece, owner, tower[top>>chunkBits&1].valueAt(column, top&(ChunkSize-1)))
				p.Bounds.Min = s.Origin.Step(geom.Vec{X: float64(x), Y: float64(2*base+first) / 2, Z: float64(z)}, s.Size)
				p.Bounds.Max = s.Origin.Step(geom.Vec{X: float64(x + 1), Y: float64(2*base+end) / 2, Z: float64(z + 1)}, s.Size)
			}
			for ; shaped != 0; shaped &= shaped - 1 {
				y := bits.TrailingZeros64(shaped) >> 1
				s.appendParts(list, Cell{x, base + y, z}, tower[y>>chunkBits&1].column(column)[y&(ChunkSize-1)], owner)
			}
		}
	}
}

func (s *Store) appendParts(list *geom.Pieces, at Cell, value uint16, owner int32) {
	if value >= Unloaded {
		list.Add(geom.BoxPiece, owner, value).Bounds = geom.Box{Min: s.Corner(at), Max: s.Corner(at.plus(1))}
		return
	}
	s.TypeOf(value).parts[value&(1<<FacingBits-1)].AppendAt(list, s.Corner(at), owner, value)
}

// AppendAt appends the parts as pieces of the cell whose low corner is given.
func (p *Parts) AppendAt(list *geom.Pieces, corner geom.Vec, owner int32, value uint16) {
	for _, b := range p.Boxes {
		list.Add(geom.BoxPiece, owner, value).Bounds = b.Moved(corner)
	}
	if p.Hull != nil {
		list.Add(geom.HullPiece, owner, value).SetHull(p.Hull, corner)
	}
	for _, t := range p.Triangles {
		list.Add(geom.TrianglePiece, owner, value).SetTriangle(t[0].Add(corner), t[1].Add(corner), t[2].Add(corner))
	}
}

// AppendZones appends the zone blocks that a region touches.
func (s *Store) AppendZones(list *geom.Pieces, region *geom.Box, owner int32) {
	low, high := s.roughCell(region.Min).most(s.contents.low), s.roughCell(region.Max).least(s.contents.high)
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			for y := low.Y; y <= high.Y; y = y | (ChunkSize - 1) + 1 {
				column := s.Column(Cell{x, y, z})
				for i, value := range column[:min(len(column), high.Y-y+1)] {
					if value != 0 && value < Unloaded && s.forms[value>>FacingBits] == zone {
						s.appendParts(list, Cell{x, y + i, z}, value, owner)
					}
				}
			}
		}
	}
}
