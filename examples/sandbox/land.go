package main

import (
	"math"
	"math/rand/v2"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const seaLevel = -4

// noise gives a fixed value from -1 to 1 for each place and seed.
func noise(x, z, seed int) float64 {
	return float64(rand.NewPCG(uint64(x)*0x9e3779b97f4a7c15, uint64(z)<<8+uint64(seed)).Uint64()>>11)/(1<<52) - 1
}

// swell is noise that varies smoothly over 2^bits cells.
func swell(x, z, bits int) float64 {
	ease := func(n int) float64 {
		t := float64(n&(1<<bits-1)) / float64(int(1)<<bits)
		return t * t * (3 - 2*t)
	}
	row := func(z int) float64 { return noise(x>>bits, z, bits)*(1-ease(x)) + noise(x>>bits+1, z, bits)*ease(x) }
	return row(z>>bits)*(1-ease(z)) + row(z>>bits+1)*ease(z)
}

// groundAt returns the height of a column's top block.
func groundAt(x, z int) int {
	z += 48 // the start is on a hill by a lake
	return int(math.Floor(2 + 14*swell(x, z, 6) + 5*swell(x, z, 5) + 2*swell(x, z, 4)))
}

// generate fills one chunk. It runs on the streamer's goroutine.
func generate(low voxel.Cell, chunk *voxel.Chunk) error {
	const size, crown = voxel.ChunkSize, 2
	set := func(x, y, z int, block voxel.BlockID) {
		if (voxel.Cell{X: x, Y: y, Z: z}).Chunk() == low && chunk.At(x, y, z).Block == voxel.Air {
			chunk.Set(x, y, z, voxel.Voxel{Block: block})
		}
	}
	for i := range size * size {
		x, z := low.X+i/size, low.Z+i%size
		for y, ground := low.Y, groundAt(x, z); y < low.Y+size; y++ {
			switch {
			case y < ground-3:
				set(x, y, z, stone)
			case y == ground && y >= seaLevel:
				set(x, y, z, turf)
			case y <= ground:
				set(x, y, z, soil)
			case y <= seaLevel:
				set(x, y, z, water)
			case y == ground+1 && noise(x, z, 1) > 0.95:
				set(x, y, z, flower)
			}
		}
	}
	// A tree next door may reach into this chunk.
	for x := low.X - crown; x < low.X+size+crown; x++ {
		for z := low.Z - crown; z < low.Z+size+crown; z++ {
			if noise(x, z, 1) > -0.99 || groundAt(x, z) < seaLevel || x*x+z*z < 16 {
				continue
			}
			top := groundAt(x, z) + 5
			for y := top - 4; y <= top; y++ {
				set(x, y, z, trunk)
			}
			for i := range 5 * 5 * 4 {
				if dx, dy, dz := i%5-crown, i/25-1, i/5%5-crown; dx*dx+dy*dy+dz*dz < 7 {
					set(x+dx, top+dy, z+dz, leaves)
				}
			}
		}
	}
	return nil
}
