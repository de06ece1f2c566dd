package navmesh

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Directions along the lattice. d^1 is the opposite of d, and d^2 lies across it.
const east, west, south, north = 0, 1, 2, 3

var stepX, stepZ = [4]int{1, -1, 0, 0}, [4]int{0, 0, 1, -1}

// class is what the nodes of a region have in common.
type class struct {
	action Action // Walk, Crouch or Swim
	// cost is that of a metre, in metres of plain walking.
	cost, grip float32
}

// floor is ground in one cell, while a tile is built.
type floor struct {
	ground
	class
	next [4]int32 // the floors that it joins, or -1
	x, z uint8
	// rough rules it out: something steep sticks up from it.
	rough bool
	// These are set if the footprint fits here.
	fits   bool
	whole  node
	kind   class
	linked [4]int32 // the nodes that it joins, or -1
	depth  uint8    // cells to the nearest node that is unlike it
}

// builder is the working memory for making tiles.
type builder struct {
	raster
	floors []floor
	first  [side*side + 1]int32 // of each cell's floors
	seeds  []int32
	row    []int32
	grid   [side * side]int32
	column column
}

func (b *builder) tile(m *Mesh, x, z, band int) *tile {
	t := &tile{x: x, z: z, band: band, ladderTop: bottomless}
	b.begin(&m.build, x*tileSize-border, z*tileSize-border)
	empty := true
	m.source(m.boundsOf(x, z, band), func(p *geom.Piece, s Surface) { empty = false; b.add(p, s) })
	if empty {
		t.columns = make([]column, 1)
		return t
	}
	b.floors = b.floors[:0]
	for i := range b.solids {
		b.first[i] = int32(len(b.floors))
		b.findFloors(i)
	}
	b.first[side*side] = int32(len(b.floors))
	b.dropBumps()
	b.joinFloors()
	for i := range b.floors {
		if f := &b.floors[i]; f.x-border < tileSize && f.z-border < tileSize && m.bandOf(f.high) == band {
			b.fit(f)
		}
	}
	b.partition(t)
	b.pack(t)
	return t
}

// findFloors lists a cell's places to stand or float, one for each gap between its solids.
func (b *builder) findFloors(cell int) {
	solids := b.solids[cell]
	for i := -1; i < len(solids); i++ {
		g, c, firm := ground{bottomless, bottomless, bottomless, open, false}, class{Walk, 1, 1}, false
		if i >= 0 {
			s := &solids[i]
			g.low, g.high, g.top = s.floor.low, s.floor.high, s.high
			c.cost, c.grip, firm = s.surface.Cost, s.surface.Grip, s.floor.high >= s.high-b.step-seam
			firm = firm && (s.bank.high < s.floor.low-seam || s.bank.high-s.bank.low <= 3*bump)
		}
		if i+1 < len(solids) {
			g.ceiling = solids[i+1].low
		}
		for j := range b.zones[cell] {
			z := &b.zones[cell][j]
			if afloat := z.high - mm(floatDepth*float64(b.height)); z.surface.Zone == Water && z.low < g.ceiling && afloat > g.top {
				g.low, g.high, g.top, c, firm = afloat, afloat, afloat, class{Swim, 1, 1}, b.SwimSpeed > 0
			}
		}
		if !firm || g.ceiling-g.top < b.crouch || c.cost > math.MaxFloat32 {
			continue
		}
		for j := range b.zones[cell] {
			if z := &b.zones[cell][j]; z.high > g.high && z.low < g.high+b.height {
				c.cost = max(c.cost, z.surface.Cost)
			}
		}
		none := [4]int32{-1, -1, -1, -1}
		b.floors = append(b.floors, floor{ground: g, class: c, next: none, linked: none, x: uint8(cell % side), z: uint8(cell / side)})
	}
}

// steps reports whether the floors of two cells side by side are one surface, or within a step.
func (b *build) steps(p, q *ground) bool {
	// On a slope a step may be as high as from the foot of one cell to the top of the other.
	lip := max(p.low-q.high, q.low-p.high)
	return lip <= max(seam, min(bump, b.step)) || max(p.high-q.low, q.high-p.low) <= b.step
}

func room(p, q *ground) mm { return min(p.ceiling, q.ceiling) - max(p.top, q.top) }

// dropBumps rules out floors on which something steep sticks up, unless that is the bevelled side of a step in the next cell.
func (b *builder) dropBumps() {
	for i := range b.floors {
		f := &b.floors[i]
		f.bevelled = f.top-f.high > bump
		f.rough = f.bevelled
		for d := 0; d < 4 && f.rough; d++ {
			x, z := int(f.x)+stepX[d], int(f.z)+stepZ[d]
			if x < 0 || z < 0 || x == side || z == side {
				continue
			}
			for _, g := range b.floors[b.first[z*side+x]:b.first[z*side+x+1]] {
				f.rough = f.rough && !(g.top-g.high <= bump && g.low >= f.top-seam && g.high <= f.low+b.step)
			}
		}
	}
}

func (b *builder) joinFloors() {
	for i := range b.floors {
		f := &b.floors[i]
		for d := east; d <= south && !f.rough; d += 2 {
			x, z := int(f.x)+stepX[d], int(f.z)+stepZ[d]
			if x == side || z == side {
				continue
			}
			for j := b.first[z*side+x]; j < b.first[z*side+x+1]; j++ {
				g := &b.floors[j]
				// What sticks up from a floor adds to the step.
				tall := max(f.top-f.high, g.top-g.high) > bump && max(f.top, g.top)-min(f.high, g.high) > b.step
				if !tall && !g.rough && g.next[d^1] < 0 && b.steps(&f.ground, &g.ground) && room(&f.ground, &g.ground) >= b.crouch {
					f.next[d], g.next[d^1] = j, int32(i)
					break
				}
			}
		}
	}
}

// fit makes a floor a node if it and the eight around it are all joined, with room above the highest.
func (b *builder) fit(f *floor) {
	if f.next[0]|f.next[1]|f.next[2]|f.next[3] < 0 {
		return
	}
	g, c := f.ground, f.class
	take := func(o *floor) {
		g.top, g.ceiling, g.bevelled = max(g.top, o.top), min(g.ceiling, o.ceiling), g.bevelled || o.bevelled
		if o.cost > c.cost {
			c.cost = o.cost
		}
		if o.grip < c.grip {
			c.grip = o.grip
		}
	}
	for d := east; d <= west; d++ {
		beside := &b.floors[f.next[d]]
		take(beside)
		take(&b.floors[f.next[d^2]])
		for e := south; e <= north; e++ {
			corner := beside.next[e]
			if corner < 0 || corner != b.floors[f.next[e]].next[d] {
				return
			}
			take(&b.floors[corner])
		}
	}
	if g.ceiling < open {
		g.ceiling -= g.high - g.low // on a slope, a stride is made level and then followed down
	}
	switch room := g.ceiling - g.top; {
	case room < b.crouch || room < b.height && c.action == Swim:
		return
	case room < b.height:
		c.action, c.cost = Crouch, 2*c.cost
	case c.action == Swim:
		c.cost *= float32(max(b.Speed/b.SwimSpeed, 1))
	}
	f.fits, f.whole, f.kind = true, node{g, -1}, c
}

// passes reports whether a character gets from one node to the one beside it.
func (b *build) passes(p, q *ground, crouching bool) bool {
	need := b.height
	if crouching {
		need = b.crouch
	}
	return b.steps(p, q) && room(p, q) >= need
}

// pack stores what later queries read.
func (b *builder) pack(t *tile) {
	c := &b.column
	for i := range t.index {
		cell := (i>>tileBits+border)*side + i&(tileSize-1) + border
		c.solids, c.ladders, c.nodes = c.solids[:0], c.ladders[:0], c.nodes[:0]
		for j := range b.solids[cell] {
			c.solids = append(c.solids, b.solids[cell][j].interval)
		}
		for j := range b.zones[cell] {
			if z := &b.zones[cell][j]; z.surface.Zone == Ladder {
				c.ladders, t.ladderTop = append(c.ladders, z.interval), max(t.ladderTop, z.high)
			}
		}
		for j := b.first[cell]; j < b.first[cell+1]; j++ {
			if f := &b.floors[j]; f.fits {
				c.nodes = append(c.nodes, f.whole)
			}
		}
		switch {
		case i > 0 && c.equals(&t.columns[t.index[i-1]]):
			t.index[i] = t.index[i-1]
		case i >= tileSize && c.equals(&t.columns[t.index[i-tileSize]]):
			t.index[i] = t.index[i-tileSize]
		default:
			t.index[i] = uint16(len(t.columns))
			t.columns = append(t.columns, column{slices.Clone(c.solids), slices.Clone(c.ladders), slices.Clone(c.nodes)})
		}
	}
}

func (c *column) equals(d *column) bool {
	return slices.Equal(c.nodes, d.nodes) && slices.Equal(c.solids, d.solids) && slices.Equal(c.ladders, d.ladders)
}
