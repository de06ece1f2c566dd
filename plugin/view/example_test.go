package view_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func ExampleNewTerrain() {
	grid, err := voxel.NewGrid(1, mgl64.Vec3{})
	if err != nil {
		log.Fatal(err)
	}
	grass, err := grid.Define(voxel.Block{Name: "grass", Texture: "grass"})
	if err != nil {
		log.Fatal(err)
	}
	if err := grid.Fill(voxel.Cell{}, voxel.Cell{X: 31, Z: 31}, voxel.Voxel{Block: grass}); err != nil {
		log.Fatal(err)
	}

	scene := core.NewNode()
	terrain := view.NewTerrain(grid)
	defer terrain.Dispose()
	scene.Add(terrain)

	terrain.Update() // each frame, before rendering
	fmt.Println(len(terrain.Children()), "meshes")
	// Output: 4 meshes
}

func ExampleNewMaterial() {
	scene := core.NewNode()
	red := view.NewMaterial(view.Look{Texture: "metal", Color: color.NRGBA{R: 230, G: 80, B: 60, A: 255}})
	capsule, err := view.ShapeGeometry(plugin.Capsule{Radius: 0.3, Height: 1.8})
	if err != nil {
		log.Fatal(err)
	}
	body := graphic.NewMesh(capsule, red)
	body.SetPositionY(0.9) // a character's node is at its feet
	scene.Add(body)

	view.SetAtmosphere(scene, &view.Atmosphere{FogColor: math32.Color{R: 0.8, G: 0.9, B: 1}, FogNear: 50, FogFar: 200})
	fmt.Printf("%.1f m tall\n", 2*body.BoundingBox().Max.Y)
	// Output: 1.8 m tall
}
