package view

import (
	"image/color"
	"testing"
)

func TestAtlasesPaintATextureOnce(t *testing.T) {
	var atlases Atlases
	red, blue := atlases.NewMaterial(Look{Texture: "brick", Color: color.NRGBA{R: 255, A: 255}}), atlases.NewMaterial(Look{Texture: "brick"})
	brick := atlases.byName["brick"]
	if sand := atlases.NewMaterial(Look{Texture: "sand"}); !red.HasTexture(brick) || !blue.HasTexture(brick) || sand.HasTexture(brick) {
		t.Error("the bricks do not share one atlas, or the sand has it too")
	}
}
