package paint

import (
	"bytes"
	"testing"
)

// Holes decides whether a block hides its neighbours, so it must be true.
func TestHolesAreDeclared(t *testing.T) {
	for _, texture := range All() {
		if opaque := Atlas(texture).Opaque(); opaque == texture.Holes {
			t.Errorf("%q: opaque is %v, and so is Holes", texture.Name, opaque)
		}
	}
}

func TestTexturesDiffer(t *testing.T) {
	all := All()
	for i, a := range all {
		for _, b := range all[:i] {
			if bytes.Equal(a.Block(Side).Pix, b.Block(Side).Pix) {
				t.Errorf("%q looks like %q", a.Name, b.Name)
			}
		}
	}
}

func TestAtlasIsLaidOutAsTheShaderReadsIt(t *testing.T) {
	atlas := Atlas(All()...)
	texture, place := Find("grass")
	for face := range faceCount {
		if got, want := atlas.NRGBAAt(3, (place*3+int(face))*64+9), texture.Block(face).NRGBAAt(3, 9); got != want {
			t.Errorf("face %d: got %v, want %v", face, got, want)
		}
	}
}
