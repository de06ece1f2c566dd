package navmesh

// area is a rectangle of cells, with its last ones included.
type area struct{ x0, z0, x1, z1 int }

func (a area) grown(by int) area { return area{a.x0 - by, a.z0 - by, a.x1 + by, a.z1 + by} }

func (a area) meets(b area) bool { return a.x0 <= b.x1 && b.x0 <= a.x1 && a.z0 <= b.z1 && b.z0 <= a.z1 }

// edge returns the outermost cells on one side.
func (a area) edge(d int) area {
	switch d {
	case east:
		a.x0 = a.x1
	case west:
		a.x1 = a.x0
	case south:
		a.z0 = a.z1
	default:
		a.z1 = a.z0
	}
	return a
}

func (a area) moved(d, by int) area {
	return area{a.x0 + by*stepX[d], a.z0 + by*stepZ[d], a.x1 + by*stepX[d], a.z1 + by*stepZ[d]}
}

func (a area) with(b area) area {
	return area{min(a.x0, b.x0), min(a.z0, b.z0), max(a.x1, b.x1), max(a.z1, b.z1)}
}

// length counts the cells of an area that is one cell broad, and at returns one of them.
func (a area) length() int { return a.x1 - a.x0 + a.z1 - a.z0 + 1 }

func (a area) at(i int) (x, z int) { return min(a.x0+i, a.x1), min(a.z0+i, a.z1) }

// region is a rectangle of nodes of one class. The character fits anywhere between their centres.
type region struct {
	visit
	class
	// linked has a bit for each side whose portals are known.
	linked   uint8
	hasLeaps bool
	portals  []portal
	leaps    []*leap
	area
	heights  interval
	landings []*leap
	flooded  uint64 // by this search
	tile     *tile
	number   int32
}

// spot returns the region's node in a cell.
func (r *region) spot(x, z int) spot {
	nodes := r.tile.column(x, z).nodes
	i := 0
	for nodes[i].region != r.number {
		i++
	}
	return spot{x, z, nodes[i].ground, r}
}

// partition merges the nodes into regions. It starts from those deepest in the open, so that slivers keep to the walls.
func (b *builder) partition(t *tile) {
	b.linkNodes()
	b.sortSeeds()
	for _, seed := range b.seeds {
		if b.floors[seed].whole.region < 0 {
			t.regions = append(t.regions, b.grow(t, seed))
		}
	}
}

func (b *builder) linkNodes() {
	for i := range b.floors {
		f := &b.floors[i]
		for d := east; f.fits && d <= south; d += 2 {
			if g := &b.floors[f.next[d]]; g.fits && g.kind == f.kind && b.passes(&f.whole.ground, &g.whole.ground, f.kind.action == Crouch) {
				f.linked[d], g.linked[d^1] = f.next[d], int32(i)
			}
		}
	}
}

func (b *builder) sortSeeds() {
	beyond := func(f *floor, d int) uint8 {
		if f.linked[d] < 0 {
			return 0
		}
		return b.floors[f.linked[d]].depth + 1
	}
	for i := range b.floors {
		f := &b.floors[i]
		f.depth = min(beyond(f, west), beyond(f, north))
	}
	var starts [tileSize + 1]int
	for i := len(b.floors) - 1; i >= 0; i-- {
		if f := &b.floors[i]; f.fits {
			f.depth = min(f.depth, beyond(f, east), beyond(f, south))
			starts[f.depth]++
		}
	}
	total := 0
	for depth := tileSize; depth >= 0; depth-- {
		starts[depth], total = total, total+starts[depth]
	}
	b.seeds = append(b.seeds[:0], make([]int32, total)...)
	for i := range b.floors {
		if f := &b.floors[i]; f.fits {
			b.seeds[starts[f.depth]] = int32(i)
			starts[f.depth]++
		}
	}
}

// grow widens a region from one node, a side at a time, for as long as it stays a rectangle.
func (b *builder) grow(t *tile, seed int32) region {
	f := &b.floors[seed]
	r := region{class: f.kind, heights: noFloor, tile: t, number: int32(len(t.regions))}
	take := func(i int32) {
		f := &b.floors[i]
		f.whole.region, b.grid[int(f.z)*side+int(f.x)] = r.number, i
		r.heights = r.heights.with(interval{f.low, f.high})
	}
	take(seed)
	a := area{int(f.x), int(f.z), int(f.x), int(f.z)}
	for blocked := 0; blocked != allSides; {
		for d := range 4 {
			if blocked>>d&1 != 0 {
				continue
			}
			edge := a.edge(d)
			if !b.findRow(edge, d) {
				blocked |= 1 << d
				continue
			}
			for _, i := range b.row {
				take(i)
			}
			a = a.with(edge.moved(d, 1))
		}
	}
	r.area = area{a.x0 + b.x, a.z0 + b.z, a.x1 + b.x, a.z1 + b.z}
	for d := range 4 {
		b.findRims(t, r.number, a.edge(d), d)
	}
	return r
}

// findRow lists the nodes beyond an edge, and reports whether they are all free and joined.
func (b *builder) findRow(edge area, d int) bool {
	b.row = b.row[:0]
	along := d&2 ^ 2
	for i := range edge.length() {
		x, z := edge.at(i)
		next := b.floors[b.grid[z*side+x]].linked[d]
		if next < 0 || b.floors[next].whole.region >= 0 || i > 0 && b.floors[b.row[i-1]].linked[along] != next {
			return false
		}
		b.row = append(b.row, next)
	}
	return true
}

// findRims notes the stretches of an edge where the ground may end. On the tile's border, only a probe can tell.
func (b *builder) findRims(t *tile, number int32, edge area, d int) {
	ends := func(i int) bool {
		x, z := edge.at(i)
		return !b.floors[b.floors[b.grid[z*side+x]].next[d]].fits
	}
	for i, n := 0, edge.length(); i < n; i++ {
		first := i
		for i < n && ends(i) {
			i++
		}
		length := i - first
		for part, parts := 0, (length+longestRim-1)/longestRim; part < parts; part++ {
			x0, z0 := edge.at(first + length*part/parts)
			x1, z1 := edge.at(first + length*(part+1)/parts - 1)
			t.live = append(t.live, int32(len(t.rims)))
			t.rims = append(t.rims, rim{area: area{x0 + b.x, z0 + b.z, x1 + b.x, z1 + b.z}, side: d, region: number})
		}
	}
}

// portal is a stretch of a region's edge from which the character walks straight into another.
type portal struct {
	to *region
	// The nodes on the far side lie on a line across the portal's direction, from low to high along it.
	line, low, high float64
	side            int
}

// stepRange returns the heights between which the floors lie that one may join.
func (m *Mesh) stepRange(g *ground) (low, high mm) {
	const steepest = 12 // the rise of a cell at 85°, in cells
	return g.low - m.step - seam, g.high + m.step + seam + mm(steepest*1000*m.cell)
}

// beside returns the node that a character walks onto from another.
func (m *Mesh) beside(from *spot, d int) (to spot) {
	low, high := m.stepRange(&from.ground)
	m.spots(from.x+stepX[d], from.z+stepZ[d], low, high, func(s spot) bool {
		if m.passes(&from.ground, &s.ground, from.region.action == Crouch || s.region.action == Crouch) {
			to = s
		}
		return to.region == nil
	})
	return to
}

const allSides = 0b1111

func (m *Mesh) portalsOf(r *region) []portal {
	if r.tile.era = m.era; r.linked != allSides {
		m.link(r)
	}
	return r.portals
}

// link finds the portals of the sides that lack them. The list is by side, whichever those are.
func (m *Mesh) link(r *region) {
	found := m.search.portals[:0]
	for d := range 4 {
		if r.linked>>d&1 == 0 {
			found = m.appendPortals(found, r, d)
			continue
		}
		for _, p := range r.portals {
			if p.side == d {
				found = append(found, p)
			}
		}
	}
	r.portals, r.linked, m.search.portals = append(r.portals[:0], found...), allSides, found
}

func (m *Mesh) appendPortals(dst []portal, r *region, d int) []portal {
	edge := r.edge(d)
	beyond := edge.moved(d, 1)
	// Where one tile holds all that may lie beyond, equal columns give equal answers.
	var other *tile
	low, high := m.stepRange(&ground{low: r.heights.low, high: r.heights.high})
	if band := m.bandOf(low); band == m.bandOf(high) {
		other = m.tile(beyond.x0>>tileBits, beyond.z0>>tileBits, band)
	}
	var last *region
	var columns [2]*column
	for i := range edge.length() {
		x, z := edge.at(i)
		to, before := last, columns
		if other != nil {
			columns = [2]*column{r.tile.column(x, z), other.column(beyond.at(i))}
		}
		if other == nil || columns != before {
			from := r.spot(x, z)
			to = m.beside(&from, d).region
		}
		line, along := float64(beyond.x0), float64(z)
		if d >= south {
			line, along = float64(beyond.z0), float64(x)
		}
		switch {
		case to == nil:
		case to == last:
			dst[len(dst)-1].high = along
		default:
			dst = append(dst, portal{to, line, along, along, d})
		}
		last = to
	}
	return dst
}
