package mesher

// Ambient occlusion darkens a vertex by its crowding: how many opaque cubes,
// from 0 to 3, touch it in front of its face.

func shadeOf(crowding float32) uint32 { return uint32(255.5 - 42*min(crowding, 3)) }

// occluder is 1 for an opaque cube and 0 for anything else.
func (m *Mesher) occluder(at int) uint32 { return (uint32(m.cells[at]&hidesAll) + 1) >> sideCount }

// cornerCrowding gives two bits for each corner of a cell's side.
func (m *Mesher) cornerCrowding(at, side int) (corners uint32) {
	front := neighbor(at, side)
	u, v := stride((side/2+1)%3), stride((side/2+2)%3)
	for corner := range 4 {
		du, dv := (corner&1*2-1)*u, (corner&2-1)*v
		a, b := m.occluder(front+du), m.occluder(front+dv)
		// Two cubes that meet along an edge shut out the one behind them.
		corners |= (a + b + (m.occluder(front+du+dv) | a&b)) << (2 * corner)
	}
	return corners
}

// crowding extends cornerCrowding to any point of a cell with any normal, by
// blending the eight cells around a point half a cell in front of it.
func (m *Mesher) crowding(at int, p, normal [3]float32) float32 {
	var weight [3][2]float32
	for axis := range 3 {
		// Measured from the centre of the cell below on this axis.
		x := min(max(p[axis]+normal[axis]/2+0.5, 0), 2)
		if x > 1 {
			x--
		} else {
			at -= stride(axis)
		}
		weight[axis] = [2]float32{1 - x, x}
	}
	var sum float32
	for i := range 8 {
		x, y, z := i&1, i>>1&1, i>>2
		if m.occluder(at+x*strideX+y*strideY+z*strideZ) != 0 {
			sum += weight[0][x] * weight[1][y] * weight[2][z]
		}
	}
	return 4 * sum
}
