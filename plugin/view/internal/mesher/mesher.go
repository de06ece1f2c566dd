// Package mesher turns chunks of a voxel grid into triangles to draw.
package mesher

import (
	"math/bits"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/plugin/view/internal/paint"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const (
	size = voxel.ChunkSize
	// A chunk is read with a border of one cell, in the grid's order.
	padded  = size + 2
	strideY = 1
	strideZ = padded
	strideX = padded * padded
)

// VertexFloats is the length of a vertex: its position in cells from the
// chunk's low corner; then its normal, its colour, and its alpha, shade and
// sky light, as three packed bytes each; then its texture's flow along X and Z,
// its tile, and three bytes of lamp light.
const VertexFloats = 10

// Surface is a list of triangles.
type Surface struct {
	Vertices []float32
	Indices  []uint32
}

// Mesher meshes the chunks of one grid. It remembers the grid's blocks: make a
// new one if a block is redefined.
type Mesher struct {
	// Solid and SeeThrough are the result of the last Build.
	Solid, SeeThrough Surface
	// Sheet holds the pictures of all blocks, and CutOuts says whether any has holes.
	Sheet   *paint.Sheet
	CutOuts bool
	// Light, if set, gives a cell's light.
	Light func(voxel.Cell) Light

	grid    *voxel.Grid
	looks   []look // by block
	forms   map[formKey]*form
	ladders [sideCount]*form
	styles  [4 * (voxel.MaxBlocks + 1)]*style
	traits  [4 * (voxel.MaxBlocks + 1)]traits

	chunk   voxel.Cell
	voxels  []voxel.Voxel
	lights  [padded * padded * padded]Light
	asked   [padded * padded * padded]bool
	cells   [padded * padded * padded]traits
	squares [sideCount][size]layer
}

// New makes a mesher for a grid.
func New(grid *voxel.Grid) *Mesher {
	return &Mesher{grid: grid, forms: map[formKey]*form{}, Sheet: paint.NewSheet(voxel.MaxImageSize)}
}

// Build meshes the chunk with the given low cell.
func (m *Mesher) Build(chunk voxel.Cell) {
	for _, s := range []*Surface{&m.Solid, &m.SeeThrough} {
		s.Vertices, s.Indices = s.Vertices[:0], s.Indices[:0]
	}
	if m.plainlyUnseen(chunk) {
		return
	}
	m.voxels = m.grid.AppendVoxels(m.voxels[:0],
		voxel.Cell{X: chunk.X - 1, Y: chunk.Y - 1, Z: chunk.Z - 1},
		voxel.Cell{X: chunk.X + size, Y: chunk.Y + size, Z: chunk.Z + size})
	for i, v := range m.voxels {
		m.cells[i] = m.traitsOf(v)
	}
	m.chunk = chunk
	clear(m.asked[:])
	m.closeBorder()
	for x := range size {
		for z := range size {
			at := (x+1)*strideX + (z+1)*strideZ + strideY
			for y, t := range m.cells[at : at+size] {
				if t&drawn == 0 {
					continue
				}
				if open := m.openSides(at + y); open != 0 {
					m.addBlock(at+y, [3]int{x, y, z}, open)
				}
			}
		}
	}
	m.mergeSquares()
}

// missing reports whether a cell's chunk has yet to be loaded into an endless grid.
func (m *Mesher) missing(c voxel.Cell) bool {
	store := blocks.Of(m.grid)
	return store.Endless() && !store.Holds(blocks.Cell(c).Chunk())
}

// closeBorder makes missing chunks hide the faces toward them, which would wall in the whole loaded world.
func (m *Mesher) closeBorder() {
	for side := range sideCount {
		if !m.missing(beside(m.chunk, side)) {
			continue
		}
		first := side%2*(padded-1)*stride(side/2) + strideX + strideY + strideZ - stride(side/2)
		for i := range size * size {
			m.cells[first+i/size*stride((side/2+1)%3)+i%size*stride((side/2+2)%3)] = known | hidesAll
		}
	}
}

// beside returns the chunk across a side of another.
func beside(chunk voxel.Cell, side int) voxel.Cell {
	var step [3]int
	step[side/2] = (side%2*2 - 1) * size
	return voxel.Cell{X: chunk.X + step[0], Y: chunk.Y + step[1], Z: chunk.Z + step[2]}
}

func (m *Mesher) traitsOf(v voxel.Voxel) traits {
	if t := m.traits[styleIndex(v)]; t != 0 {
		return t
	}
	return m.learn(v)
}

// uniform returns the voxel that a chunk is known to be full of.
func (m *Mesher) uniform(chunk voxel.Cell) (voxel.Voxel, bool) {
	_, ok := blocks.Of(m.grid).Uniform(blocks.Cell(chunk))
	return m.grid.At(chunk), ok
}

// plainlyUnseen spares reading the empty and the buried chunks, which are
// nearly all of a large world.
func (m *Mesher) plainlyUnseen(chunk voxel.Cell) bool {
	own, uniform := m.uniform(chunk)
	if !uniform {
		return false
	}
	if m.traitsOf(own)&drawn == 0 {
		return true
	}
	if s := m.styles[styleIndex(own)]; traits(s.whole) != hidesAll || len(s.triangles) > 0 || s.cutOut {
		return false
	}
	for side := range sideCount {
		if m.missing(beside(chunk, side)) {
			continue
		}
		other, uniform := m.uniform(beside(chunk, side))
		if !uniform || other != own && m.traitsOf(other)&hidesAll != hidesAll {
			return false
		}
	}
	return true
}

// openSides has a bit for each side of a cell that its neighbour does not
// wholly hide.
func (m *Mesher) openSides(at int) uint8 {
	c := &m.cells
	hidden := c[at-strideX]>>1&1 | c[at+strideX]<<1&2 |
		c[at-strideY]>>1&4 | c[at+strideY]<<1&8 |
		c[at-strideZ]>>1&16 | c[at+strideZ]<<1&32
	return uint8(hidesAll &^ hidden)
}

func stride(axis int) int { return [3]int{strideX, strideY, strideZ}[axis] }

func neighbor(at, side int) int { return at + (side%2*2-1)*stride(side/2) }

func (m *Mesher) addBlock(at int, cell [3]int, open uint8) {
	index := styleIndex(m.voxels[at])
	s := m.styles[index]
	for sides := open & s.whole; sides != 0; sides &= sides - 1 {
		side := bits.TrailingZeros8(sides)
		if !m.hidden(s, at, side, wholeSide) {
			m.addSquare(index, at, cell, side)
		}
	}
	triangles := s.triangles
	if s.ladder {
		triangles = m.ladderAt(at).triangles
	}
	for i := range triangles {
		t := &triangles[i]
		if t.side == inside || open&(1<<t.side) != 0 && !m.hidden(s, at, t.side, t.touches) {
			m.addTriangle(s, at, cell, t)
		}
	}
}

// hidden reports whether the neighbour on a side hides those patches of it.
func (m *Mesher) hidden(s *style, at, side int, part patches) bool {
	next := neighbor(at, side)
	if m.cells[next]&drawn == 0 {
		return false
	}
	other := m.styles[styleIndex(m.voxels[next])]
	if s.zone == voxel.Water && side != top && other.opaque() {
		return true // or a step in a pool would stand in a box of water walls
	}
	if other.cutOut || !other.opaque() && other.block != s.block {
		return false
	}
	return part&^other.covers[side^1] == 0
}

// ladderAt leans a ladder on the side that it faces or, if only another side
// has a wall, on that one.
func (m *Mesher) ladderAt(at int) *form {
	wall := [4]int{voxel.PlusX: 1, voxel.MinusX: 0, voxel.PlusZ: 5, voxel.MinusZ: 4}[m.voxels[at].Facing&3]
	open := m.openSides(at)
	for _, side := range [5]int{wall, 0, 1, 4, 5} {
		if open&(1<<side) == 0 {
			wall = side
			break
		}
	}
	if m.ladders[wall] == nil {
		m.ladders[wall] = newForm(ladderMesh(wall))
	}
	return m.ladders[wall]
}

func (m *Mesher) addTriangle(s *style, at int, cell [3]int, t *triangle) {
	out := m.surfaceOf(s)
	first := uint32(len(out.Vertices) / VertexFloats)
	normal, tile, light := packNormal(t.normal), s.tileFor(t.normal), m.triangleLight(at, t)
	for _, p := range t.corners {
		shade := uint32(255)
		if s.shaded() {
			shade = shadeOf(m.crowding(at, p, t.normal))
		}
		out.add(s, [3]float32{float32(cell[0]) + p[0], float32(cell[1]) + p[1], float32(cell[2]) + p[2]}, normal, tile, shade, light)
	}
	out.Indices = append(out.Indices, first, first+1, first+2)
}

func (m *Mesher) surfaceOf(s *style) *Surface {
	if s.seeThrough {
		return &m.SeeThrough
	}
	return &m.Solid
}

func (out *Surface) add(s *style, p [3]float32, normal, tile float32, shade uint32, light Light) {
	out.Vertices = append(out.Vertices, p[0], p[1], p[2], normal, s.rgb, pack(s.alpha, shade, uint32(light>>24)),
		s.flow[0], s.flow[1], tile, float32(light&(1<<24-1)))
}
