package view

import (
	"image"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/texture"

	"github.com/surefoot-go/surefoot/plugin/view/internal/paint"
)

// TextureNames lists the built-in textures, which [Look] and a voxel block's
// Texture accept. They have their own colours; "tiles" and "metal" are pale
// and take a tint well.
func TextureNames() []string {
	var names []string
	for _, t := range paint.All()[1:] {
		names = append(names, t.Name)
	}
	return names
}

// TextureImage paints what a built-in texture shows on a block's face with
// the given unit normal, for an icon. It returns nil for an unknown name.
func TextureImage(name string, normal math32.Vector3) *image.NRGBA {
	t, place := paint.Find(name)
	switch {
	case place == 0:
		return nil
	case normal.Y > 0.6:
		return t.Block(paint.Top)
	case normal.Y < -0.6:
		return t.Block(paint.Bottom)
	}
	return t.Block(paint.Side)
}

// Atlases makes materials that share the built-in textures, of which each
// would otherwise paint and upload its own 55 KB. The zero Atlases is ready.
type Atlases struct {
	byName map[string]*texture.Texture2D
}

// share returns a new reference to a texture's atlas.
func (a *Atlases) share(t paint.Texture) *texture.Texture2D {
	if a.byName == nil {
		a.byName = map[string]*texture.Texture2D{}
	}
	if a.byName[t.Name] == nil {
		img := paint.Atlas(t)
		atlas := texture.NewTexture2DFromData(img.Rect.Dx(), img.Rect.Dy(), gls.RGBA, gls.UNSIGNED_BYTE, gls.RGBA8, img.Pix)
		atlas.SetUniformNames("Atlas", "AtlasInfo")
		a.byName[t.Name] = atlas
	}
	return a.byName[t.Name].Incref()
}

// Dispose lets the textures go. Its materials keep theirs until they are disposed themselves.
func (a *Atlases) Dispose() {
	for _, atlas := range a.byName {
		atlas.Dispose()
	}
	a.byName = nil
}
