package mesher

import "math/bits"

// seamOverlap, in cells, widens each opaque rectangle. Where a long edge meets
// two short ones, rounding would otherwise let single pixels of sky through.
const seamOverlap = 1.0 / 1024

// A layer holds the visible whole sides that share a plane and a direction,
// until they are merged into rectangles.
type layer struct {
	rows [size]uint16 // a bit for each square that is waiting
	keys [size][size]square
}

// A square is all that tells one whole side from another.
type square struct {
	style    uint16 // its index
	crowding uint16 // two bits for each corner
	lights   [4]Light
}

func (m *Mesher) addSquare(index uint16, at int, cell [3]int, side int) {
	key := square{style: index}
	if s := m.styles[index]; !s.glow {
		key.lights = m.cornerLights(at, side)
		if s.shaded() {
			key.crowding = uint16(m.cornerCrowding(at, side))
		}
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
// along an axis on which shade and light are even, so merging never changes the picture.
func (l *layer) take(u, v int) (width, height int) {
	key := l.keys[v][u]
	crowding, lights := key.crowding, &key.lights
	width, height = 1, 1
	if evenAlongU := crowding&0x33 == crowding>>2&0x33 && lights[0] == lights[1] && lights[2] == lights[3]; evenAlongU {
		for u+width < size && l.holds(u+width, v, 1, key) {
			width++
		}
	}
	if evenAlongV := crowding&0x0f == crowding>>4 && lights[0] == lights[2] && lights[1] == lights[3]; evenAlongV {
		for v+height < size && l.holds(u, v+height, width, key) {
			height++
		}
	}
	for row := v; row < v+height; row++ {
		l.rows[row] &^= (1<<width - 1) << u
	}
	return width, height
}

func (l *layer) holds(u, v, width int, key square) bool {
	for i := u; i < u+width; i++ {
		if l.rows[v]&(1<<i) == 0 || l.keys[v][i] != key {
			return false
		}
	}
	return true
}

func (m *Mesher) addRectangle(key square, side, depth int, us, vs [2]int) {
	s := m.styles[key.style]
	out := m.surfaceOf(s)
	overlap := [2]float32{-seamOverlap, seamOverlap}
	if s.seeThrough || s.cutOut {
		overlap = [2]float32{}
	}
	var p, direction [3]float32
	p[side/2], direction[side/2] = float32(depth+side%2), float32(side%2*2-1)
	normal, tile := packNormal(direction), s.tileFor(direction)

	first := uint32(len(out.Vertices) / VertexFloats)
	var crowding [4]uint16
	for i, corner := range cornerOrder(side) {
		crowding[i] = key.crowding >> (2 * corner) & 3
		p[(side/2+1)%3] = float32(us[corner&1]) + overlap[corner&1]
		p[(side/2+2)%3] = float32(vs[corner>>1]) + overlap[corner>>1]
		out.add(s, p, normal, tile, shadeOf(float32(crowding[i])), key.lights[corner])
	}
	// Cutting between the lighter corners keeps a dark one from streaking.
	if crowding[0]+crowding[2] > crowding[1]+crowding[3] {
		out.Indices = append(out.Indices, first+1, first+2, first+3, first+1, first+3, first)
	} else {
		out.Indices = append(out.Indices, first, first+1, first+2, first, first+2, first+3)
	}
}
