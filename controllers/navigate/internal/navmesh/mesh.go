// Package navmesh finds ways for one kind of character over fixed geometry.
//
// Space is cut into tiles, which are built when a search first needs them. A
// tile samples the geometry in columns, keeps as nodes the places where the
// character's whole footprint fits, and merges those into rectangular regions.
// Searches run over regions. A tile is a function of the geometry alone, so no
// answer depends on which tiles are at hand.
package navmesh

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Zone tells what fills a piece that is not solid.
type Zone uint8

// The zones. A Plain one only has a cost.
const (
	Solid Zone = iota
	Plain
	Ladder
	Water
)

// Surface is what a piece means to a character.
type Surface struct {
	Zone Zone
	// Cost is from 1 up. With +Inf the piece is neither stood on nor entered.
	Cost, Grip float32
}

// Source calls add for each piece that touches a region, in an order that depends on the geometry alone.
type Source func(region geom.Box, add func(*geom.Piece, Surface))

// Mesh is the walkable space of one profile. One goroutine at a time may use it.
type Mesh struct {
	build
	source  Source
	stacks  map[[2]int][]*tile // the tiles above each other
	recent  [1024]*tile        // the last one used, by the low bits of its place
	count   int
	era     uint32 // rises with each Trim
	builder builder
	search  search
	// Built counts the tiles that have been built.
	Built int
}

// New returns a mesh with no tile built yet.
func New(p Profile, source Source) *Mesh {
	return &Mesh{build: newBuild(p), source: source, stacks: map[[2]int][]*tile{}}
}

// Cell returns the side of a cell in metres.
func (m *Mesh) Cell() float64 { return m.cell }

const (
	tileBits = 5
	tileSize = 1 << tileBits // cells
)

// tile holds the nodes of a square of columns, within a band of heights.
type tile struct {
	x, z, band int
	// index names each cell's column. Neighbours that are alike share one.
	index   [tileSize * tileSize]uint16
	columns []column
	regions []region
	rims    []rim
	// live lists, in order, the rims that are not known to have no leaps.
	live      []int32
	ladderTop mm
	era       uint32 // of its last use
	searched  uint64
}

// column lists, from the bottom up, what is over one cell.
type column struct {
	solids, ladders []interval
	nodes           []node
}

type interval struct{ low, high mm }

// ground is a place to stand.
type ground struct {
	low, high mm // of the floor in the cell
	top       mm // of all that is underfoot
	ceiling   mm
	// bevelled says that a steep side of a step is underfoot, which is walked over but not landed on.
	bevelled bool
}

// node is a cell on which the footprint can be centred. Its top and ceiling are those of the whole footprint.
type node struct {
	ground
	region int32
}

// spot is a node with its place.
type spot struct {
	x, z int
	ground
	region *region
}

// bandOffset keeps the floors that people build, at round heights, off the borders between bands.
const bandOffset = 0.383

func (m *Mesh) bandOf(y mm) int { return int(math.Floor(float64(y)/float64(m.band) + bandOffset)) }

// boundsOf returns the space whose geometry decides a tile.
func (m *Mesh) boundsOf(x, z, band int) geom.Box {
	bottom := (float64(band) - bandOffset) * metres(m.band)
	around := 2*m.Height + 4*m.StepHeight + 2*m.Width
	return geom.Box{
		Min: geom.Vec{X: float64(x*tileSize-border) * m.cell, Y: bottom - m.MaxDrop - around, Z: float64(z*tileSize-border) * m.cell},
		Max: geom.Vec{X: float64((x+1)*tileSize+border) * m.cell, Y: bottom + metres(m.band+m.jump) + around, Z: float64((z+1)*tileSize+border) * m.cell},
	}
}

func (m *Mesh) tile(x, z, band int) *tile {
	slot := m.slot(x, z, band)
	if t := *slot; t != nil && t.x == x && t.z == z && t.band == band {
		return t
	}
	key := [2]int{x, z}
	stack := m.stacks[key]
	i := slices.IndexFunc(stack, func(t *tile) bool { return t.band == band })
	if i < 0 {
		i, stack = len(stack), append(stack, m.builder.tile(m, x, z, band))
		m.stacks[key] = stack
		m.count++
		m.Built++
	}
	*slot, stack[i].era = stack[i], m.era
	return stack[i]
}

func (m *Mesh) slot(x, z, band int) **tile {
	return &m.recent[((x+16*band)&31)<<5|(z+16*band)&31]
}

func (t *tile) column(x, z int) *column {
	return &t.columns[t.index[(z&(tileSize-1))<<tileBits|x&(tileSize-1)]]
}

// column returns what is over a cell, around a height.
func (m *Mesh) column(x, z int, y mm) *column {
	return m.tile(x>>tileBits, z>>tileBits, m.bandOf(y)).column(x, z)
}

// spots yields the nodes of a cell whose floors are between two heights, from the top down.
func (m *Mesh) spots(x, z int, low, high mm, yield func(spot) bool) {
	for band, last := m.bandOf(high), m.bandOf(low); band >= last; band-- {
		t := m.tile(x>>tileBits, z>>tileBits, band)
		nodes := t.column(x, z).nodes
		for i := len(nodes) - 1; i >= 0; i-- {
			if n := &nodes[i]; n.high >= low && n.high <= high && !yield(spot{x, z, n.ground, &t.regions[n.region]}) {
				return
			}
		}
	}
}

// Invalidate drops the tiles that a change of the geometry within a box may alter.
func (m *Mesh) Invalidate(changed geom.Box) {
	changed = changed.Grown(1e-3)
	stale := func(t *tile) bool {
		bounds := m.boundsOf(t.x, t.z, t.band)
		return bounds.Touches(&changed)
	}
	side := tileSize * m.cell
	x0, x1 := math.Floor((changed.Min.X-border*m.cell)/side), math.Floor((changed.Max.X+border*m.cell)/side)
	z0, z1 := math.Floor((changed.Min.Z-border*m.cell)/side), math.Floor((changed.Max.Z+border*m.cell)/side)
	if !((x1-x0+1)*(z1-z0+1) < float64(len(m.stacks))) {
		for key := range m.stacks {
			m.dropFrom(key, stale)
		}
		return
	}
	for x := int(x0); x <= int(x1); x++ {
		for z := int(z0); z <= int(z1); z++ {
			m.dropFrom([2]int{x, z}, stale)
		}
	}
}

// Trim drops the tiles that nothing has used since the last Trim, if there are more than keep.
func (m *Mesh) Trim(keep int) {
	if m.count > keep {
		for key := range m.stacks {
			m.dropFrom(key, func(t *tile) bool { return t.era != m.era })
		}
	}
	m.era++
	clear(m.recent[:]) // so that each tile's next use is noted
}

// dropFrom drops some tiles of a stack, and all links that lead into them or were found by reading them.
func (m *Mesh) dropFrom(key [2]int, stale func(*tile) bool) {
	before := len(m.stacks[key])
	stack := slices.DeleteFunc(m.stacks[key], stale)
	if len(stack) == before {
		return
	}
	if m.stacks[key] = stack; len(stack) == 0 {
		delete(m.stacks, key)
	}
	m.count += len(stack) - before
	*m.slot(key[0], key[1], 0), *m.slot(key[0], key[1], 1) = nil, nil
	gone := area{key[0] * tileSize, key[1] * tileSize, key[0]*tileSize + tileSize - 1, key[1]*tileSize + tileSize - 1}
	margin := m.reach + longestRim + 2
	ring := (margin + tileSize - 1) / tileSize
	for x := key[0] - ring; x <= key[0]+ring; x++ {
		for z := key[1] - ring; z <= key[1]+ring; z++ {
			for _, t := range m.stacks[[2]int{x, z}] {
				t.forget(gone, margin)
			}
		}
	}
}

// forget drops the links that may depend on some cells.
func (t *tile) forget(gone area, margin int) {
	for i := range t.regions {
		r := &t.regions[i]
		if !r.meets(gone.grown(margin)) {
			continue
		}
		r.leaps, r.landings, r.hasLeaps = nil, nil, false
		for d := 0; d < 4 && r.meets(gone.grown(1)); d++ {
			if r.edge(d).moved(d, 1).meets(gone) {
				r.linked &^= 1 << d
			}
		}
		r.portals = slices.DeleteFunc(r.portals, func(p portal) bool { return r.linked>>p.side&1 == 0 })
	}
	for i := range t.rims {
		if r := &t.rims[i]; r.probed > 0 && r.meets(gone.grown(r.probed+2)) && r.ahead(r.probed).meets(gone.grown(2)) {
			r.leaps, r.probed = nil, 0
			if at, listed := slices.BinarySearch(t.live, int32(i)); !listed {
				t.live = slices.Insert(t.live, at, int32(i))
			}
		}
	}
}
