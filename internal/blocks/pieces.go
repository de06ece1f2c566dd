package blocks

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/prefetch"
)

// HasUnloaded reports whether any cell may be unloaded.
func (s *Store) HasUnloaded() bool { return s.contents.unloaded }

// Empty reports whether every cell is air, and loaded.
func (s *Store) Empty() bool { return s.contents.chunks == 0 && !s.Endless() }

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

// CellOf returns the cell whose block made a piece, given a point on the piece and the normal there.
func (s *Store) CellOf(p *geom.Piece, point, normal geom.Vec) Cell {
	inset := 1e-6 * s.Size // a point on a face belongs to two cells
	inside := p.Bounds.Grown(-inset).Nearest(point.Step(normal, -inset))
	if s.TypeOf(p.Cell).Shape.Tall() {
		inside.Y = p.Bounds.Min.Y + inset
	}
	return s.CellAt(inside)
}

// Extent returns a box around every block and every unloaded cell.
func (s *State) Extent() geom.Box { return s.boxOf(s.contents.reach()) }

// reach returns the range of cells outside which all is air, and loaded.
func (c *Contents) reach() (low, high Cell) {
	if c.missing != nil {
		return Cell{}.plus(-4 * MaxCoordinate), Cell{}.plus(4 * MaxCoordinate)
	}
	return c.low, c.high
}

// cellsIn returns the part of the reach that a region touches.
func (s *Store) cellsIn(region *geom.Box) (low, high Cell) {
	low, high = s.contents.reach()
	return s.roughCell(region.Min).most(low), s.roughCell(region.Max).least(high)
}

// boxOf returns the space that the blocks in a range of cells can take.
func (s *State) boxOf(low, high Cell) geom.Box {
	high.Y += one(s.has[tall])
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
	const table = 0b11<<(2*cube) | 0b01<<(2*slab) | 0b10<<(2*slope) | 0b10<<(2*stairs) | 0b10<<(2*custom) | 0b10<<(2*tall)
	return uint32(table) >> (2 * forms[value>>FacingBits] & 31) & 3
}

// AppendSolid appends the solid blocks and the unloaded cells that a region
// touches. Cubes on top of each other, with a slab on them, make one piece
// whose Cell is the top one. So do the cells of an endless store's missing chunks.
func (s *Store) AppendSolid(list *geom.Pieces, region *geom.Box, owner int32) {
	low, high := s.cellsIn(region)
	if s.has[tall] && low.Y-1 <= high.Y {
		s.appendTall(list, Cell{low.X, low.Y - 1, low.Z}, high, owner)
	}
	const last = ChunkSize - 1
	missing := s.contents.missing
	for x := low.X; x <= high.X; x = x | last + 1 {
		for z := low.Z; z <= high.Z; z = z | last + 1 {
			// Two chunks at a time, so that a run is not cut where they meet. Only a taller region has seams, and those are flush.
			for y := low.Y; y <= high.Y; y = y | last + 1 + ChunkSize {
				from := Cell{x, y, z}
				to := Cell{x | last, y | last + ChunkSize, z | last}.least(high)
				at := from.shr(chunkBits)
				tower, home := [2]*Chunk{missing, missing}, s.contents.regionAt(at.shr(regionBits))
				if home != nil {
					tower[0] = cmp.Or(home.chunks[at.index(regionBits)], missing)
				}
				if at.Y++; to.Y > y|last {
					if at.Y%regionSize == 0 {
						home = s.contents.regionAt(at.shr(regionBits))
					}
					if home != nil {
						tower[1] = cmp.Or(home.chunks[at.index(regionBits)], missing)
					}
				}
				if tower[0] != missing || tower[1] != missing {
					s.appendTower(list, &tower, from, to, owner)
				} else if missing != nil {
					list.Add(geom.BoxPiece, owner, Unloaded).Bounds = geom.Box{Min: s.Corner(from), Max: s.Corner(to.plus(1))}
				}
			}
		}
	}
}

// appendTall appends the blocks of low's layer that reach into the one above.
func (s *Store) appendTall(list *geom.Pieces, low, high Cell, owner int32) {
	const last = ChunkSize - 1
	y := low.Y & last
	for x0 := low.X; x0 <= high.X; x0 = x0 | last + 1 {
		for z0 := low.Z; z0 <= high.Z; z0 = z0 | last + 1 {
			found := s.contents.held(Cell{x0, low.Y, z0}.Chunk())
			for x := x0; found != nil && x <= min(x0|last, high.X); x++ {
				for z := z0; z <= min(z0|last, high.Z); z++ {
					line := &found.outlines[x&last<<chunkBits|z&last]
					if line.halves>>(2*y)&3 != 0b10 {
						continue
					}
					if value := found.patterns[line.pattern].cells[y]; value < Unloaded && s.forms[value>>FacingBits] == tall {
						s.appendParts(list, Cell{x, low.Y, z}, value, owner)
					}
				}
			}
		}
	}
}

// Prefetch starts loading the rows of columns that a gather of a character's reach will read.
func (s *Store) Prefetch(region *geom.Box) {
	at := s.roughCell(geom.Vec{X: region.Min.X, Y: region.Min.Y, Z: (region.Min.Z + region.Max.Z) / 2})
	row, chunk, top := at.index(chunkBits)>>chunkBits, at.shr(chunkBits), s.roughCell(region.Max).Y>>chunkBits
	for last := min(top, chunk.Y+1); chunk.Y <= last; chunk.Y++ {
		if found := s.contents.held(chunk); found != nil {
			rows := &found.outlines
			prefetch.Three(&rows[row], &rows[(row+ChunkSize)%len(rows)], &rows[(row+2*ChunkSize)%len(rows)])
		}
	}
}

func (s *Store) appendTower(list *geom.Pieces, tower *[2]*Chunk, from, to Cell, owner int32) {
	const uppers = 0xaaaaaaaaaaaaaaaa
	base := from.Y &^ (ChunkSize - 1)
	wanted := ^uint64(0) << (2 * (from.Y - base) & 63) & (^uint64(0) >> ((62 - 2*(to.Y-base)) & 63))
	for x := from.X; x <= to.X; x++ {
		for z := from.Z; z <= to.Z; z++ {
			column := Cell{x, 0, z}.index(chunkBits)
			var lines [2]outline
			if tower[0] != nil {
				lines[0] = tower[0].outlines[column>>chunkBits]
			}
			if tower[1] != nil {
				lines[1] = tower[1].outlines[column>>chunkBits]
			}
			halves := (uint64(lines[0].halves) | uint64(lines[1].halves)<<32) & wanted
			shaped := halves &^ (halves << 1) & uppers
			for halves &^= shaped; halves != 0; {
				first := bits.TrailingZeros64(halves)
				end := first + bits.TrailingZeros64(^(halves >> first))
				halves &= halves + halves&-halves // clears the lowest run
				top := (end - 1) >> 1
				line := &lines[top>>chunkBits&1]
				value := line.top
				if y := top & (ChunkSize - 1); line.halves>>(2*y) >= 4 { // it is not the column's highest
					value = tower[top>>chunkBits&1].patterns[line.pattern].cells[y]
				}
				p := list.Add(geom.BoxPiece, owner, value)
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
	low, high := s.cellsIn(region)
	s.appendForm(list, low, high, zone, owner)
}

// AppendPassable appends the blocks that a region touches which stop nothing but can be picked.
func (s *Store) AppendPassable(list *geom.Pieces, region *geom.Box, owner int32) {
	low, high := s.cellsIn(region)
	s.appendForm(list, low, high, passable, owner)
}

func (s *Store) appendForm(list *geom.Pieces, low, high Cell, f form, owner int32) {
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			for y := low.Y; y <= high.Y; y = y | (ChunkSize - 1) + 1 {
				column := s.Column(Cell{x, y, z})
				for i, value := range column[:min(len(column), high.Y-y+1)] {
					if value != 0 && value < Unloaded && s.forms[value>>FacingBits] == f {
						s.appendParts(list, Cell{x, y + i, z}, value, owner)
					}
				}
			}
		}
	}
}
