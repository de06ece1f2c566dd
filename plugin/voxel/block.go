package voxel

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// BlockID names a block that a grid has defined.
type BlockID uint16

// Air is the block of an empty cell. Every grid has it, named "air".
const Air BlockID = 0

// MaxBlocks is the most blocks that a grid can define, beside [Air].
const MaxBlocks = 8191

// Block is a kind of voxel.
type Block struct {
	// Name is unique in its grid, or empty. Stored chunks refer to a block by
	// it, so an endless grid needs one.
	Name string
	// Shape is a cube unless set.
	Shape Shape
	// Collision, if set, is what characters, bodies and queries meet in place of
	// Shape. Made by [Boxes], it may reach into the cell above, as a fence's does.
	Collision *Shape
	// Passable blocks, such as plants, stop nothing, but a query can pick them.
	Passable bool
	// Color is in sRGB. The zero colour is drawn grey.
	Color color.NRGBA
	// Texture names the built-in picture that it is drawn with, if any.
	Texture string
	// Images are the game's own pictures, in place of a Texture.
	Images *Images
	// Glow shows the block at full brightness, whatever the light.
	Glow bool
	// Surface is what a character feels on it. Nil is plain ground.
	Surface *Surface
	// Zone, if set, makes it a volume that blocks nothing.
	Zone ZoneType
}

// Surface is what a character feels underfoot.
type Surface struct {
	// Grip multiplies acceleration, drag and the braking rate: 1 is plain ground,
	// 0.1 is ice, and 0 is no grip at all.
	Grip float64
	// Velocity is a conveyor's, in m/s along the world's axes. It needs a Grip above 0.
	Velocity math32.Vector3
	// Slide is the share of gravity, from 0 to 1, that pulls a character down a slope of it. Give it little Grip too.
	Slide float64
}

// ZoneType says what a volume does to a character in it. All send enter and exit events.
type ZoneType uint8

// The types of zone.
const (
	NoZone  ZoneType = iota // solid
	Trigger                 // only sends the events
	Ladder                  // holds a character, and lets it climb
	Water                   // floats a character, and lets it swim
)

// Facing is the side that a slope or stairs rises toward.
type Facing uint8

// The four facings.
const (
	PlusX  Facing = iota // toward +X
	MinusX               // toward -X
	PlusZ                // toward +Z
	MinusZ               // toward -Z
)

// Voxel is what a cell holds.
type Voxel struct {
	// Block is one that the grid has defined.
	Block BlockID
	// Facing turns the block's shape about Y.
	Facing Facing
}

func unpack(value uint16) Voxel {
	return Voxel{BlockID(value &^ blocks.Unloaded >> blocks.FacingBits), Facing(value & (1<<blocks.FacingBits - 1))}
}

// pack returns a checked voxel's value. Air has no facing.
func (v Voxel) pack() uint16 {
	notAir := uint16(-int32(v.Block) >> 31) // all ones or none: a branch would be guessed wrong all through a mixed chunk
	return (uint16(v.Block)<<blocks.FacingBits | uint16(v.Facing)) & notAir
}

// checkVoxels reports a voxel that a grid with so many blocks cannot hold.
func checkVoxels(blockCount int, voxels ...Voxel) error {
	for _, v := range voxels {
		if int(v.Block) >= blockCount {
			return fmt.Errorf("block %d is not defined in this grid", v.Block)
		}
		if v.Facing > MinusZ {
			return fmt.Errorf("facing %d is not PlusX, MinusX, PlusZ or MinusZ", v.Facing)
		}
	}
	return nil
}

// Define adds a block to the grid. It fails on a name that is taken, an unknown
// texture, a value out of range, or more than [MaxBlocks]. A block cannot be changed afterwards.
func (g *Grid) Define(b Block) (BlockID, error) {
	if _, taken := g.Lookup(b.Name); taken {
		return 0, fmt.Errorf("block %q is already defined", b.Name)
	}
	if g.BlockCount() > MaxBlocks {
		return 0, fmt.Errorf("block %q is past the limit of %d blocks", b.Name, MaxBlocks)
	}
	if b.Name == "" && g.Endless() {
		return 0, errors.New("the block has no name, which an endless grid needs to store its chunks")
	}
	err := b.check()
	if err == nil && b.Images != nil {
		b.Images, err = b.Images.copied()
	}
	if err != nil {
		return 0, fmt.Errorf("block %q: %w", b.Name, err)
	}
	t := blocks.Type{Name: b.Name, Shape: b.Shape.shape, Grip: 1, Zone: uint8(b.Zone), Passable: b.Passable}
	if b.Collision != nil {
		b.Collision, t.Shape = new(*b.Collision), b.Collision.shape
	}
	if b.Surface != nil {
		b.Surface = new(*b.Surface)
		t.Grip, t.Slide, t.Belt = b.Surface.Grip, b.Surface.Slide, geom.Widen(b.Surface.Velocity)
	}
	t.Public = &b
	return BlockID(g.store().Define(t)), nil
}

func (b *Block) check() error {
	switch {
	case b.Zone > Water:
		return errors.New("its zone is not Trigger, Ladder or Water")
	case b.Zone != NoZone && b.Passable:
		return errors.New("it is both a zone and passable: a zone already stops nothing")
	case b.Shape.shape.Tall():
		return errors.New("its shape reaches into the cell above, which only its Collision may")
	case b.Collision != nil && b.Collision.shape.Tall() && (b.Zone != NoZone || b.Passable):
		return errors.New("its collision reaches into the cell above, which only a solid block's may")
	case b.Texture != "" && b.Images != nil:
		return errors.New("it has both a Texture and Images: give one")
	case b.Texture != "" && !slices.Contains(blocks.TextureNames(), b.Texture):
		return fmt.Errorf("the texture %q is not built in: use one of %s, or give Images", b.Texture, strings.Join(blocks.TextureNames(), ", "))
	case b.Surface != nil:
		return blocks.CheckSurface(b.Surface.Grip, b.Surface.Slide, geom.Widen(b.Surface.Velocity))
	}
	return nil
}

// Block returns a block's definition. An unknown ID gives air's.
func (g *Grid) Block(id BlockID) Block {
	if id == Air || int(id) >= g.BlockCount() {
		return Block{Name: "air"}
	}
	return *g.store().Types[id].Public.(*Block)
}

// BlockCount returns the number of blocks, [Air] included. Their IDs count up from it.
func (g *Grid) BlockCount() int { return len(g.store().Types) }

// Lookup finds a block by its name.
func (g *Grid) Lookup(name string) (BlockID, bool) {
	types := g.store().Types
	for id := 1; name != "" && id < len(types); id++ {
		if types[id].Name == name {
			return BlockID(id), true
		}
	}
	return Air, name == "air"
}
