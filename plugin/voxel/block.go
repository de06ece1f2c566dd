package voxel

import (
	"errors"
	"fmt"
	"image/color"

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
	// Name is unique in its grid, or empty.
	Name string
	// Shape is a cube unless set.
	Shape Shape
	// Color is in sRGB. The zero colour is drawn grey.
	Color color.NRGBA
	// Texture names the picture that it is drawn with, if any.
	Texture string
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

// Define adds a block to the grid. It fails on a name that is taken, a value
// out of range, or more than [MaxBlocks]. A block cannot be changed afterwards.
func (g *Grid) Define(b Block) (BlockID, error) {
	if _, taken := g.Lookup(b.Name); taken {
		return 0, fmt.Errorf("block %q is already defined", b.Name)
	}
	if g.BlockCount() > MaxBlocks {
		return 0, fmt.Errorf("block %q is past the limit of %d blocks", b.Name, MaxBlocks)
	}
	var err error
	if s := b.Surface; s != nil {
		err = blocks.CheckSurface(s.Grip, geom.Widen(s.Velocity))
	}
	if b.Zone > Water {
		err = errors.New("its zone is not Trigger, Ladder or Water")
	}
	if err != nil {
		return 0, fmt.Errorf("block %q: %w", b.Name, err)
	}
	t := blocks.Type{Shape: b.Shape.shape, Grip: 1, Zone: uint8(b.Zone)}
	if b.Surface != nil {
		b.Surface = new(*b.Surface)
		t.Grip, t.Belt = b.Surface.Grip, geom.Widen(b.Surface.Velocity)
	}
	t.Public = &b
	return BlockID(g.store().Define(t)), nil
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
	for id := BlockID(0); name != "" && int(id) < g.BlockCount(); id++ {
		if g.Block(id).Name == name {
			return id, true
		}
	}
	return Air, false
}
