package mesher

import (
	"cmp"
	"image"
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

// A look is how a block is drawn, whatever its facing.
type look struct {
	block      voxel.BlockID
	zone       voxel.ZoneType
	seeThrough bool // blended, in the second mesh
	cutOut     bool
	glow       bool
	rgb        float32 // packed
	alpha      uint32
	tiles      [3]paint.Tile // by paint.Face
	flow       [2]float32    // cells a second along X and Z
}

// opaque reports whether the block hides what lies behind it. A liquid never does, as one can be inside it.
func (l *look) opaque() bool { return !l.seeThrough && !l.cutOut && l.zone != voxel.Water }

// shaded reports whether the block's corners are darkened.
func (l *look) shaded() bool { return !l.seeThrough && !l.glow }

// A style is how a block with one facing is drawn.
type style struct {
	*form
	look
}

type formKey struct {
	shape  voxel.Shape
	facing voxel.Facing
}

func styleIndex(v voxel.Voxel) uint16 { return uint16(v.Block)<<2 | uint16(v.Facing&3) }

// LearnBlocks puts the pictures of the grid's new blocks on the sheet. Call it
// before Build. If they did not fit, all pictures have moved: build everything again.
func (m *Mesher) LearnBlocks() (added, moved bool) {
	for len(m.looks) < m.grid.BlockCount() {
		l := m.newLook(voxel.BlockID(len(m.looks)))
		m.looks, m.CutOuts, added = append(m.looks, l), m.CutOuts || l.cutOut, true
		if m.Sheet.Full {
			m.Sheet, m.looks, moved = m.Sheet.Smaller(), nil, true
			clear(m.traits[:])
		}
	}
	return added, moved
}

// learn works out the style and the traits of a voxel when it is first met.
func (m *Mesher) learn(v voxel.Voxel) traits {
	index := styleIndex(v)
	block := m.grid.Block(v.Block)
	m.traits[index] = known
	s := &style{look: m.looks[v.Block]}
	if v.Block == voxel.Air || s.alpha == 0 || block.Zone == voxel.Trigger && s.alpha == 255 && block.Images == nil {
		return known
	}
	m.traits[index] |= drawn
	if block.Zone == voxel.Ladder && block.Images == nil {
		s.form = &form{ladder: true}
	} else {
		key := formKey{block.Shape, v.Facing}
		if m.forms[key] == nil {
			m.forms[key] = newForm(block.Shape.Mesh(v.Facing))
		}
		s.form = m.forms[key]
	}
	if s.opaque() {
		m.traits[index] |= traits(s.whole)
	}
	m.styles[index] = s
	return m.traits[index]
}

func (m *Mesher) newLook(id voxel.BlockID) look {
	block := m.grid.Block(id)
	l := look{block: id, zone: block.Zone, glow: block.Glow}
	tint := cmp.Or(block.Color, color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	if im := block.Images; im != nil {
		for face, img := range [...]image.Image{paint.Top: im.Top, paint.Side: im.Sides, paint.Bottom: im.Bottom} {
			tile, holes := m.Sheet.AddImage(img, im.Blend)
			l.tiles[face], l.seeThrough, l.cutOut = tile, l.seeThrough || holes && im.Blend, l.cutOut || holes && !im.Blend
		}
	} else {
		texture := textureOf(block)
		l.tiles, l.seeThrough = m.Sheet.AddTexture(texture), texture.Holes
		if block.Color == (color.NRGBA{}) && texture.Name == "" {
			tint = color.NRGBA{R: 0x8a, G: 0x8a, B: 0x8a, A: 255}
		}
	}
	if block.Zone == voxel.Water {
		l.flow = [2]float32{0.15, 0}
		if tint.A == 255 && !block.Glow && !l.seeThrough {
			tint.A = 153
		}
	}
	if s, size := block.Surface, float32(m.grid.Size()); s != nil {
		l.flow = [2]float32{s.Velocity.X / size, s.Velocity.Z / size}
	}
	l.rgb, l.alpha = pack(uint32(tint.R), uint32(tint.G), uint32(tint.B)), uint32(tint.A)
	l.seeThrough = l.seeThrough || tint.A < 255
	return l
}

func textureOf(block voxel.Block) paint.Texture {
	name, c := block.Texture, block.Color
	switch {
	case block.Zone == voxel.Ladder && (name == "" || name == "ladder"):
		name = "planks" // the rungs are real, so they need no picture of rungs
	case block.Zone == voxel.Water && name == "" && (c.R != c.G || c.G != c.B):
		return paint.Ripples() // blue water would turn the liquid's own hue to mud
	case block.Zone == voxel.Water && name == "":
		name = "water"
	}
	texture, _ := paint.Find(name)
	return texture
}

// tileFor returns the tile of a face with the given normal, and above its bits, whether it glows.
// The shader lays the tile out by the same rule.
func (l *look) tileFor(normal [3]float32) float32 {
	tile := l.tiles[paint.Side]
	if normal[1] > 0.6 {
		tile = l.tiles[paint.Top]
	} else if normal[1] < -0.6 {
		tile = l.tiles[paint.Bottom]
	}
	if l.glow {
		tile |= 1 << paint.TileBits
	}
	return float32(tile)
}

// pack puts three bytes in a float32, which holds them exactly: g3n's vertex
// buffers take nothing but floats.
func pack(high, middle, low uint32) float32 { return float32(high<<16 | middle<<8 | low) }

func packNormal(n [3]float32) float32 {
	return pack(uint32(n[0]*127+127.5), uint32(n[1]*127+127.5), uint32(n[2]*127+127.5))
}
