package view

import (
	"image/color"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
)

// Blending is slow in software, and its order is only roughly right.
func TestOnlySeeThroughLooksAreBlended(t *testing.T) {
	for _, c := range []struct {
		look    Look
		blended bool
	}{
		{Look{}, false},
		{Look{Texture: "brick", Color: color.NRGBA{R: 9, A: 255}}, false},
		{Look{Texture: "ladder", Cutout: true}, false},
		{Look{Texture: "glass"}, true},
		{Look{Color: color.NRGBA{R: 9, A: 254}}, true},
	} {
		if got := NewMaterial(c.look).Transparent(); got != c.blended {
			t.Errorf("%+v: blended is %v", c.look, got)
		}
	}
}

func TestAtmosphereReachesNestedMeshesAndLaterChunks(t *testing.T) {
	look, terrain := NewMaterial(Look{}), NewTerrain(newGrid(t))
	scene := core.NewNode().Add(core.NewNode().Add(graphic.NewMesh(newCapsule(1, 3), look))).Add(terrain)
	a := &Atmosphere{FogFar: 10}
	SetAtmosphere(scene, a)
	if look.atmosphere != a || terrain.solid.atmosphere != a || terrain.seeThrough.atmosphere != a {
		t.Error("a material was missed")
	}
}

func TestTextureImageFollowsTheFace(t *testing.T) {
	top, bottom := TextureImage("grass", math32.Vector3{Y: 1}).NRGBAAt(8, 8), TextureImage("grass", math32.Vector3{Y: -1}).NRGBAAt(8, 8)
	if top.G <= top.R || bottom.R <= bottom.G {
		t.Errorf("grass is %v on top and %v below, want green and brown", top, bottom)
	}
	for _, name := range TextureNames() {
		if TextureImage(name, math32.Vector3{X: 1}) == nil {
			t.Errorf("%q has no image", name)
		}
	}
	if TextureImage("velvet", math32.Vector3{X: 1}) != nil {
		t.Error("an unknown texture has an image")
	}
}
