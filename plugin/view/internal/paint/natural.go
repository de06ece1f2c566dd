package paint

import "image/color"

func plain(x, y int) color.NRGBA {
	// A faint chequer shows where one block ends, and that one is moving.
	return tone(0xffffff, -0.025*float64((x/BlockPixels+y/BlockPixels)%2))
}

func grass(x, y int) color.NRGBA {
	shade := 0.04*smooth(x, y, 16, 16, 1) + 0.045*random(x, y, 2)
	switch blade := random(x, y/2, 3); {
	case blade > 0.88:
		return tone(0x8cc956, shade)
	case blade < -0.88:
		return tone(0x5fa340, shade)
	}
	return tone(0x74b648, shade)
}

// turf is dirt with grass hanging over its upper edge.
func turf(x, y int) color.NRGBA {
	fringe := 4 + int(1.9*random(x, y/BlockPixels, 4))
	switch depth := y % BlockPixels; {
	case depth < fringe:
		return grass(x, y)
	case depth == fringe:
		return tone(0x6f5236, 0)
	}
	return dirt(x, y)
}

func dirt(x, y int) color.NRGBA {
	if random(x/2, y, 5) > 0.94 {
		return tone(0xb59d82, 0)
	}
	return tone(0x9a7049, 0.08*smooth(x, y, 4, 4, 6)+0.06*random(x, y, 7))
}

func stone(x, y int) color.NRGBA {
	shade := 0.09*smooth(x, y, 8, 2, 8) + 0.05*smooth(x, y, 16, 16, 9) + 0.025*random(x, y, 10)
	return tone(0x9fa0a3, shade)
}

func cobble(x, y int) color.NRGBA {
	value, border := cells(x, y, 8, 11)
	if border < 0.9 {
		return tone(0x8c877d, 0.04*random(x, y, 14))
	}
	return tone(0xb5afa4, 0.08*value+0.015*min(border, 4)+0.025*random(x, y, 15))
}

func sand(x, y int) color.NRGBA {
	return tone(0xecd9a0, 0.025*smooth(x, y, 16, 4, 16)+0.03*random(x, y, 17))
}

func bark(x, y int) color.NRGBA {
	return tone(0x7d5a38, 0.18*smooth(x, y, 1, 8, 18)+0.04*random(x, y, 19))
}

func rings(x, y int) color.NRGBA {
	if inset(x, y) == 0 {
		return bark(x, y)
	}
	return tone(0xc9a268, -0.12*float64(inset(x, y)%2)+0.03*random(x, y, 20))
}

func leaves(x, y int) color.NRGBA {
	value, border := cells(x, y, 4, 21)
	if border < 0.45 {
		return tone(0x357a36, 0)
	}
	return tone(0x4c9c3f, 0.16*value+0.05*random(x, y, 24))
}

func ice(x, y int) color.NRGBA {
	if (x+y)%8 == 0 && smooth(x, y, 4, 4, 25) > 0.15 {
		return tone(0xeaf8ff, 0)
	}
	if inset(x, y) == 0 {
		return tone(0xc6e9fb, 0)
	}
	return tone(0xb2dff7, 0.04*smooth(x, y, 8, 8, 26))
}

func ripples(x, y int) color.NRGBA {
	wave := smooth(x, y, 8, 2, 27)
	if wave > 0.68 {
		return tone(0xffffff, 0)
	}
	return tone(0xeeeeee, 0.04*wave+0.03*smooth(x, y, 32, 16, 28))
}

func water(x, y int) color.NRGBA {
	wave := smooth(x, y, 8, 2, 27)
	if wave > 0.68 {
		return tone(0x6cc8ee, 0)
	}
	return tone(0x2fa3dc, 0.05*wave+0.04*smooth(x, y, 32, 16, 28))
}
