package mesher

import "math/bits"

// seamOverlap, in cells, widens each opaque rectangle. Where a long edge meets
// two short ones, rounding would otherwise let single pixels of sky through.
const seamOverlap = 1.0 / 1024

// A layer holds the visible whole sides that share a plane and a direction,
// until they are merged into rectangles.
type layer struct {
	rows [size]uint16       // a bit for each square that is waiting
	keys [size][size]uint32 // its style's index << 8 | its corners' crowding
}

func (m *Mesher) addSquare(index uint16, at int, cell [3]int, side int) {
	key := uint32(index) << 8
	if !m.styles[index].seeThrough {
		key |= m.cornerCrowding(at, side)
	}
	l := &m.squares[side][cell[side/2]]
	u, v := cell[(side/2+1)%3], cell[(side/2+2)%3]
	l.rows[v] |= 1 << u
	l.keys[v][u] = key
}

// mergeSquares empties the layers into the surfaces.
func (m *Mesher) mergeSquares() {
	for side := range m.squares {
		for depth := range m.squares[side] {
			l := &m.squares[side][depth]
			for v := range size {
				for l.rows[v] != 0 {
					u := bits.TrailingZeros16(l.rows[v])
					width, height := l.take(u, v)
					m.addRectangle(l.keys[v][u], side, depth, [2]int{u, u + width}, [2]int{v, v + height})
				}
			}
		}
	}
}

// take removes a rectangle of like squares that starts at u, v. It grows only
// along an axis on which the shade is even, so merging never changes the picture.
func (l *layer) take(u, v int) (width, height int) {
	key := l.keys[v][u]
	width, height = 1, 1
	if evenAlongU := key&0x33 == key>>2&0x33; evenAlongU {
		for u+width < size && l.holds(u+width, v, 1, key) {
			width++
		}
	}
	if evenAlongV := key&0x0f == key>>4&0x0f; evenAlongV {
		for v+height < size && l.holds(u, v+height, width, key) {
			height++
		}
	}
	for row := v; row < v+height; row++ {
		l.rows[row] &^= (1<<width - 1) << u
	}
	return width, height
}

func (l *layer) holds(u, v, width int, key uint32) bool {
	for i := u; i < u+width; i++ {
		if l.rows[v]&(1<<i) == 0 || l.keys[v][i] != key {
			return false
		}
	}
	return true
}

func (m *Mesher) addRectangle(key uint32, side, depth int, us, vs [2]int) {
	s := m.styles[key>>8]
	out := m.surfaceOf(s)
	overlap := [2]float32{-seamOverlap, seamOverlap}
	if s.seeThrough {
		overlap = [2]float32{}
	}
	var p, direction [3]float32
	p[side/2], direction[side/2] = float32(depth+side%2), float32(side%2*2-1)
	normal := packNormal(direction)

	first := uint32(len(out.Vertices) / VertexFloats)
	var crowding [4]uint32
	for i, corner := range cornerOrder(side) {
		crowding[i] = key >> (2 * corner) & 3
		p[(side/2+1)%3] = float32(us[corner&1]) + overlap[corner&1]
		p[(side/2+2)%3] = float32(vs[corner>>1]) + overlap[corner>>1]
		out.add(s, p, normal, shadeOf(float32(crowding[i])))
	}
	// Cutting between the lighter corners keeps a dark one from streaking.
	if crowding[0]+crowding[2] > crowding[1]+crowding[3] {
		out.Indices = append(out.Indices, first+1, first+2, first+3, first+1, first+3, first)
	} else {
		out.Indices = append(out.Indices, first, first+1, first+2, first, first+2, first+3)
	}
}
