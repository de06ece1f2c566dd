package main

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// The blocks, in the order of defineBlocks. Saved chunks go by name, so the order may change.
const (
	stone voxel.BlockID = iota + 1
	soil
	turf
	trunk
	leaves
	boards
	lamp
	water
	lava
	fence
	flower
)

var inventory = []voxel.BlockID{boards, stone, lamp, fence, flower, lava}

func defineBlocks(grid *voxel.Grid) {
	earth, green := speckled(0x8a6240, 0.1), speckled(0x6fae45, 0.08)
	plank := painted(func(x, y int) (uint32, float64) {
		if y%4 == 3 || x == y/4*5 {
			return 0x96703c, 0
		}
		return 0xc49a58, 0.05 * noise(x/4, y, 3)
	})
	edge := painted(func(x, y int) (uint32, float64) {
		if float64(y) < 3.5+1.5*noise(x, 0, 1) {
			return 0x6fae45, 0.08 * noise(x, y, 0)
		}
		return 0x8a6240, 0.1 * noise(x, y, 0)
	})
	bark := painted(func(x, y int) (uint32, float64) { return 0x6b4c2c, 0.18 * noise(x, y/5, 4) })
	rings := painted(func(x, y int) (uint32, float64) { return 0xb08a50, -0.15 * float64(max(x-8, 7-x, y-8, 7-y)%2) })
	foliage := painted(func(x, y int) (uint32, float64) {
		if noise(x, y, 5) > 0.5 {
			return hole, 0
		}
		return 0x3f8a36, 0.2 * noise(x, y, 6)
	})
	pane := painted(func(x, y int) (uint32, float64) {
		if x%5 == 0 || y%5 == 0 {
			return 0x7a5a30, 0
		}
		return 0xffe9a8, 0
	})
	bloom := painted(func(x, y int) (uint32, float64) {
		switch out := (2*x-15)*(2*x-15) + (2*y-13)*(2*y-13); {
		case out < 4:
			return 0xffd84a, 0
		case out < 30:
			return 0xe0483c, 0
		case y > 7 && (x == 7 || x == 8), y > 10 && y < 14 && x == 22-y:
			return 0x3f8a36, 0
		}
		return hole, 0
	})

	must(grid.Define(voxel.Block{Name: "stone", Images: &voxel.Images{Sides: speckled(0x8c8f94, 0.07)}}))
	must(grid.Define(voxel.Block{Name: "soil", Images: &voxel.Images{Sides: earth}}))
	must(grid.Define(voxel.Block{Name: "turf", Images: &voxel.Images{Top: green, Sides: edge, Bottom: earth}}))
	must(grid.Define(voxel.Block{Name: "trunk", Images: &voxel.Images{Top: rings, Sides: bark, Bottom: rings}}))
	must(grid.Define(voxel.Block{Name: "leaves", Images: &voxel.Images{Sides: foliage}}))
	must(grid.Define(voxel.Block{Name: "boards", Images: &voxel.Images{Sides: plank}}))
	must(grid.Define(voxel.Block{Name: "lamp", Images: &voxel.Images{Sides: pane}, Glow: true}))
	must(grid.Define(voxel.Block{Name: "water", Zone: voxel.Water}))
	must(grid.Define(voxel.Block{Name: "lava", Zone: voxel.Water, Color: color.NRGBA{R: 255, G: 120, B: 20, A: 255}, Glow: true}))

	rails := must(voxel.Boxes(
		voxel.Box{Min: mgl64.Vec3{0.375, 0, 0.375}, Max: mgl64.Vec3{0.625, 1, 0.625}},
		voxel.Box{Min: mgl64.Vec3{0.44, 0.3, 0}, Max: mgl64.Vec3{0.56, 0.45, 1}},
		voxel.Box{Min: mgl64.Vec3{0.44, 0.7, 0}, Max: mgl64.Vec3{0.56, 0.85, 1}},
	))
	barrier := must(voxel.Boxes(voxel.Box{Min: mgl64.Vec3{0.375, 0, 0}, Max: mgl64.Vec3{0.625, 1.5, 1}}))
	must(grid.Define(voxel.Block{Name: "fence", Shape: rails, Collision: &barrier, Images: &voxel.Images{Sides: plank}}))
	must(grid.Define(voxel.Block{Name: "flower", Shape: voxel.Cross(), Passable: true, Images: &voxel.Images{Sides: bloom}}))
}

// hole is the colour of a pixel that is cut out.
const hole = 0

// painted makes a picture from each pixel's colour, as 0xrrggbb, and the share by which it is brighter.
func painted(pixel func(x, y int) (rgb uint32, brighter float64)) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		if rgb, brighter := pixel(i%16, i/16); rgb != hole {
			part := func(shift int) uint8 { return uint8(min(float64(rgb>>shift&255)*(1+brighter), 255)) }
			img.SetNRGBA(i%16, i/16, color.NRGBA{R: part(16), G: part(8), B: part(0), A: 255})
		}
	}
	return img
}

func speckled(rgb uint32, amount float64) image.Image {
	return painted(func(x, y int) (uint32, float64) { return rgb, amount * noise(x, y, 0) })
}
