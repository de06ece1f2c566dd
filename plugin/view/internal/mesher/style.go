package mesher

import (
	"image/color"

	"github.com/surefoot-go/surefoot/plugin/view/internal/paint"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// traits are what the loop over a chunk needs of a voxel, in one byte.
type traits uint8

const (
	hidesAll traits = 1<<sideCount - 1 // a bit for each side that is filled and opaque
	drawn    traits = 1 << 6
	known    traits = 1 << 7
)

// A style is how a block with one facing is drawn.
type style struct {
	*form
	block      voxel.BlockID
	zone       voxel.ZoneType
	seeThrough bool
	rgb        float32 // packed
	alpha      uint32
	texture    uint32
	flow       [2]float32 // cells a second along X and Z
}

type formKey struct {
	shape  voxel.Shape
	facing voxel.Facing
}

func styleIndex(v voxel.Voxel) uint16 { return uint16(v.Block)<<2 | uint16(v.Facing&3) }

// learn works out the style and the traits of a voxel when it is first met.
func (m *Mesher) learn(v voxel.Voxel) traits {
	index := styleIndex(v)
	block := m.grid.Block(v.Block)
	m.traits[index] = known
	s := newStyle(block, float32(m.grid.Size()))
	if v.Block == voxel.Air || s.alpha == 0 || block.Zone == voxel.Trigger && s.alpha == 255 {
		return known
	}
	s.block = v.Block
	m.traits[index] |= drawn
	if block.Zone == voxel.Ladder {
		s.form = &form{}
	} else {
		key := formKey{block.Shape, v.Facing}
		if m.forms[key] == nil {
			m.forms[key] = newForm(block.Shape.Mesh(v.Facing))
		}
		s.form = m.forms[key]
	}
	if !s.seeThrough {
		m.traits[index] |= traits(s.whole)
	}
	m.styles[index] = s
	return m.traits[index]
}

func newStyle(block voxel.Block, cellSize float32) *style {
	name := block.Texture
	switch {
	case block.Zone == voxel.Ladder && (name == "" || name == "ladder"):
		name = "planks" // the rungs are real, so they need no picture of rungs
	case block.Zone == voxel.Water && name == "":
		name = "water"
	}
	texture, place := paint.Find(name)
	tint := block.Color
	if tint == (color.NRGBA{}) {
		tint = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
		if place == 0 {
			tint = color.NRGBA{R: 0x8a, G: 0x8a, B: 0x8a, A: 255}
		}
	}
	s := &style{zone: block.Zone, texture: uint32(place), rgb: pack(uint32(tint.R), uint32(tint.G), uint32(tint.B))}
	if block.Zone == voxel.Water {
		s.flow = [2]float32{0.15, 0}
		if tint.A == 255 {
			tint.A = 153
		}
	}
	if block.Surface != nil {
		s.flow = [2]float32{block.Surface.Velocity.X / cellSize, block.Surface.Velocity.Z / cellSize}
	}
	s.alpha = uint32(tint.A)
	s.seeThrough = tint.A < 255 || texture.Holes
	return s
}

// pack puts three bytes in a float32, which holds them exactly: g3n's vertex
// buffers take nothing but floats.
func pack(high, middle, low uint32) float32 { return float32(high<<16 | middle<<8 | low) }

func packNormal(n [3]float32) float32 {
	return pack(uint32(n[0]*127+127.5), uint32(n[1]*127+127.5), uint32(n[2]*127+127.5))
}
