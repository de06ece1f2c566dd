package scenedoc

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"math"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// plainColor is the colour of a block that gives none: a picture is left as it is.
func (b *Block) plainColor() Color {
	if b.Texture != "" || b.Images != nil {
		return Color{R: 255, G: 255, B: 255, A: 255}
	}
	return Color{R: 0x8a, G: 0x8a, B: 0x8a, A: 255}
}

func (b *Block) liveColor() Color {
	c := cmp.Or(b.Color, b.plainColor())
	c.A = uint8(math.Round(255 * b.Opacity))
	// The grid takes the zero colour for grey, and this one is invisible.
	return cmp.Or(c, Color{B: 1})
}

// BlockOf describes a grid's block as a file does, but for its images, which
// have no file, and a collision above the cell, which becomes one box.
func BlockOf(live voxel.Block) Block {
	b := defaultOf[Block]()
	b.Name, b.Texture, b.Shape = live.Name, live.Texture, blockShapeOf(live.Shape)
	b.Glow, b.Passable = live.Glow, live.Passable
	if live.Collision != nil {
		b.Collision = new(blockShapeOf(*live.Collision))
	}
	if live.Surface != nil {
		b.Surface = &Surface{Grip: live.Surface.Grip, Slide: live.Surface.Slide, Velocity: Widen(live.Surface.Velocity)}
	}
	if live.Zone != voxel.NoZone {
		b.Zone = &Zone{Type: zoneWords()[live.Zone]}
	}
	c := cmp.Or(live.Color, b.plainColor())
	if opaque := (Color{R: c.R, G: c.G, B: c.B, A: 255}); opaque != b.plainColor() {
		b.Color = opaque
	}
	b.Opacity = math.Round(float64(c.A)/255*1000) / 1000
	return b
}

func blockShapeOf(live voxel.Shape) BlockShape {
	s := defaultOf[BlockShape]()
	for name, shape := range blockShapes() {
		if shape == live {
			s.Type = name
			return s
		}
	}
	m := live.Mesh(voxel.PlusX)
	if box := boxAround(m.Vertices...); box.Max[1] > 1+1e-6 {
		s.Boxes = []BlockBox{{From: box.Min, To: box.Max}}
	} else {
		s.Vertices, s.Triangles = m.Vertices, m.Triangles
	}
	return s
}

// EncodeBlock returns, on one line, the smallest scene that defines a block.
func EncodeBlock(live voxel.Block) []byte {
	return fmt.Appendf(nil, `{"voxels": {"blocks": {%s: %s}}}`, encode(live.Name), encode(BlockOf(live)))
}

// DecodeBlock is the reverse of [EncodeBlock]. It opens no file.
func DecodeBlock(text []byte) (voxel.Block, error) {
	d, err := Parse(Source{Name: "a block", Text: text, FS: embed.FS{}})
	if err != nil {
		return voxel.Block{}, err
	}
	if len(d.Voxels.Blocks) != 1 {
		return voxel.Block{}, errors.New("the text does not define one block")
	}
	return d.assets.grid.Block(1), nil
}
