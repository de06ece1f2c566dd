package paint

import "image/color"

func nothing(int, int) color.NRGBA { return color.NRGBA{R: 0xa8, G: 0x7c, B: 0x48} }

func planks(x, y int) color.NRGBA {
	row := y / 4
	along := (x + row*13) % TilePixels
	if y%4 == 3 || along%32 == 0 {
		return tone(0x9a7240, 0)
	}
	return tone(0xc89c5e, 0.06*random(along/32, row, 30)+0.05*smooth(x, y, 8, 1, 31))
}

func brick(x, y int) color.NRGBA {
	row := y / 4
	along := (x + row%2*4) % TilePixels
	if y%4 == 3 || along%8 == 7 {
		return tone(0xcdb9a5, 0.03*random(x, y, 32))
	}
	return tone(0xbd6048, 0.1*random(along/8, row, 33)+0.04*random(x, y, 34))
}

func metal(x, y int) color.NRGBA {
	u, v := x%BlockPixels, y%BlockPixels
	switch {
	case u == 15 || v == 15:
		return tone(0x98a1ab, 0)
	case u == 0 || v == 0:
		return tone(0xe4eaf0, 0)
	case (u == 2 || u == 13) && (v == 2 || v == 13):
		return tone(0x858e99, 0)
	}
	return tone(0xc9d1da, 0.025*smooth(x, y, 8, 1, 35))
}

// belt has arrows that point along +x.
func belt(x, y int) color.NRGBA {
	v := y % BlockPixels
	fromMiddle := max(v-8, 7-v)
	if fromMiddle < 5 && (x+fromMiddle+6)%BlockPixels < 3 {
		return tone(0xf5c431, 0)
	}
	return tone(0x454951, -0.12*float64(x/2%2))
}

func rollers(x, y int) color.NRGBA {
	dx, dy := 2*(x%8)-7, 2*(y%8)-7
	switch d := dx*dx + dy*dy; {
	case d < 4:
		return tone(0x454951, 0)
	case d < 30:
		return tone(0xaab2bc, 0)
	}
	return tone(0x5b616b, 0)
}

func crate(x, y int) color.NRGBA {
	u, v := x%BlockPixels, y%BlockPixels
	grain := 0.04 * random(x, y, 36)
	fromBrace := max(u-v, v-u)
	switch {
	case (u == 1 || u == 14) && (v == 1 || v == 14):
		return tone(0x59504a, 0)
	case inset(x, y) < 2, fromBrace < 2 && inset(x, y) > 2:
		return tone(0xdfae66, grain)
	case inset(x, y) == 2, fromBrace == 2:
		return tone(0x8a6030, grain)
	case u%3 == 0:
		return tone(0xa9793e, grain)
	}
	return tone(0xbf8d4b, grain)
}

func ladder(x, y int) color.NRGBA {
	u := x % BlockPixels
	switch {
	case u == 2 || u == 3 || u == 12 || u == 13:
		return tone(0xa87c48, 0.05*random(x, y, 37))
	case u > 0 && u < 15 && y%4 == 1:
		return tone(0xd0a564, 0.05*random(x, y, 37))
	}
	return nothing(x, y)
}

func glass(x, y int) color.NRGBA {
	pane := tone(0xd5effa, 0)
	switch diagonal := x%BlockPixels + y%BlockPixels; {
	case inset(x, y) == 0:
	case inset(x, y) > 1 && (diagonal == 8 || diagonal == 11):
		pane.A = 170
	default:
		pane.A = 60
	}
	return pane
}

func tiles(x, y int) color.NRGBA {
	if x%8 == 7 || y%8 == 7 {
		return tone(0xcfcdc6, 0)
	}
	return tone(0xf0eee8, 0.025*random(x/8, y/8, 38))
}

func hazard(x, y int) color.NRGBA {
	if (x+y)%8 < 4 {
		return tone(0xf5c431, 0)
	}
	return tone(0x3a3a40, 0)
}
