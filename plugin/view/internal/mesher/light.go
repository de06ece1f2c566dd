package mesher

import "github.com/surefoot-go/surefoot/plugin/voxel"

// Light is four bytes, from the top: a cell's share of the sky's light, and the red, green and blue of lamps.
type Light uint32

// daylight is what every cell has unless the game says otherwise.
const daylight Light = 255 << 24

// lightAt asks the game about a cell, once for each build.
func (m *Mesher) lightAt(at int) Light {
	if m.Light == nil {
		return daylight
	}
	if !m.asked[at] {
		c := voxel.Cell{X: m.chunk.X + at/strideX - 1, Y: m.chunk.Y + at%padded - 1, Z: m.chunk.Z + at/strideZ%padded - 1}
		m.lights[at], m.asked[at] = m.Light(c), true
	}
	return m.lights[at]
}

// cornerLights gives each corner of a cell's side the mean light of the open
// cells that touch it in front, so that light fades smoothly and not through walls.
func (m *Mesher) cornerLights(at, side int) (corners [4]Light) {
	if m.Light == nil {
		return [4]Light{daylight, daylight, daylight, daylight}
	}
	front := neighbor(at, side)
	u, v := stride((side/2+1)%3), stride((side/2+2)%3)
	for corner := range corners {
		du, dv := (corner&1*2-1)*u, (corner&2-1)*v
		a, b := m.occluder(front+du), m.occluder(front+dv)
		shut := [4]uint32{0, a, b, m.occluder(front+du+dv) | a&b}
		var sum [4]Light
		var count Light
		for i, cell := range [4]int{front, front + du, front + dv, front + du + dv} {
			if shut[i] == 0 {
				l := m.lightAt(cell)
				sum, count = [4]Light{sum[0] + l>>24, sum[1] + l>>16&255, sum[2] + l>>8&255, sum[3] + l&255}, count+1
			}
		}
		corners[corner] = sum[0]/count<<24 | sum[1]/count<<16 | sum[2]/count<<8 | sum[3]/count
	}
	return corners
}

// triangleLight is the light of the cell that a triangle looks into. For one
// inside a block, which the game may count as dark, that is the brighter of its own and the next.
func (m *Mesher) triangleLight(at int, t *triangle) Light {
	if t.side != inside {
		return m.lightAt(neighbor(at, t.side))
	}
	own, next := m.lightAt(at), neighbor(at, t.toward)
	if m.occluder(next) != 0 {
		return own
	}
	var brighter Light
	for mask := Light(255); mask != 0; mask <<= 8 {
		brighter |= max(own&mask, m.lightAt(next)&mask)
	}
	return brighter
}
