package scenedoc

import (
	"image/color"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// Version is the newest format version that this package reads.
const Version = 1

// Vec is a point, a direction or a size.
type Vec = mgl64.Vec3

// Color is an sRGB colour, written "#rrggbb". The zero value means not given.
type Color = color.NRGBA

// Path names a file, relative to the scene's own, with forward slashes.
type Path string

// Document is a scene file that has been read and found valid. It does not
// change afterwards, so any number of goroutines may build scenes from it.
type Document struct {
	place
	Schema   string   `key:"$schema" doc:"The JSON Schema that an editor uses for completion."`
	Version  int      `key:"version" def:"1" range:"1,1" doc:"The format version."`
	Title    string   `key:"title" doc:"One line that says what the scene is."`
	Gravity  Vec      `key:"gravity" def:"[0,-9.81,0]" range:"-1e4,1e4" doc:"Acceleration of free fall, in m/s². A box controller needs it along -Y."`
	TickRate float64  `key:"tickRate" def:"60" range:"1,10000" doc:"Fixed simulation steps a second."`
	Respawn  *Respawn `key:"respawn" doc:"Puts characters and dynamic bodies that fall off the world back where they started."`
	Look
	Voxels  Voxels   `key:"voxels" doc:"The grid of blocks."`
	Prefabs []Prefab `key:"prefabs" most:"100000" doc:"Named nodes that other nodes start from and override."`
	// Nodes have their prefabs merged in and their copies made.
	Nodes  []Node  `key:"nodes" most:"500000" doc:"What stands in the scene."`
	Camera *Camera `key:"camera" doc:"The camera that follows a character."`
	// Script is in the order in which its entries apply.
	Script []Entry `key:"script" most:"2000000" doc:"Timed input and edits."`

	source     Source
	named      map[string]*Node
	unexpanded bool // the nodes were past a limit, so their names are unknown
	assets     assets
	paths      []uint32 // the IDs of the values that name files
	warnings   []string
	saves      *sync.Map // what Save last wrote, by the file's real path
}

// Respawn says when something has fallen off the world.
type Respawn struct {
	place
	Below float64 `key:"below" def:"-50" range:"-1e9,1e9" doc:"The height, in m, under which something has fallen off."`
}

// Camera is the starting state of the following camera.
type Camera struct {
	place
	Follow   string  `key:"follow" doc:"The name of the character to follow. Left out, the first one that does not wander."`
	Distance float64 `key:"distance" def:"4" range:"0,1000" doc:"From the head to the eye, in m. 0 is first person."`
	Yaw      float64 `key:"yaw" def:"0" range:"-1e6,1e6" doc:"Degrees. 0 looks along -Z, and more turns toward -X."`
	Pitch    float64 `key:"pitch" def:"-15" range:"-90,90" doc:"Degrees above level. The camera stops at ±89.9."`

	MinPitch float64    `key:"minPitch" def:"-90" range:"-90,90" doc:"The lowest pitch, in degrees."`
	MaxPitch float64    `key:"maxPitch" def:"90" range:"-90,90" doc:"The highest pitch, in degrees."`
	Offset   [2]float64 `key:"offset" def:"[0,0]" range:"-100,100" doc:"Metres right of the head and above it. It shrinks beside a wall."`
	Rise     float64    `key:"rise" def:"70" range:"0,90" doc:"The degrees that the eye may climb over the head when a wall is close behind. With 0 the view never turns by itself."`
	Lag      float64    `key:"lag" def:"0" range:"0,10" doc:"The seconds by which the eye trails the character."`
	Ignores  []string   `key:"ignores" most:"64" doc:"Layers that it sees past."`
}

// Voxels describes the grid.
type Voxels struct {
	place
	Size     float64      `key:"size" def:"1" range:"0.001,1000" doc:"The side of a cell, in m."`
	Origin   Vec          `key:"origin" def:"[0,0,0]" range:"-1e7,1e7" doc:"The low corner of cell [0,0,0], in m."`
	Blocks   []Block      `key:"blocks" most:"8191" doc:"The kinds of block, by name. \"air\" is built in."`
	File     Path         `key:"file" doc:"A MagicaVoxel .vox file, placed with its low corner at cell [0,0,0] before the fills."`
	Fills    []packedFill `key:"fills" most:"4000000" doc:"Boxes of cells to set, in order."`
	Unloaded []Region     `key:"unloaded" most:"100000" doc:"Regions that are not loaded yet. A character waits at them."`
}

// Block is one kind of voxel.
type Block struct {
	place
	Name      string
	Shape     BlockShape  `key:"shape" doc:"\"cube\", \"slab\", \"slope\", \"stairs\", \"cross\", or boxes or triangles within the unit cell."`
	Collision *BlockShape `key:"collision" doc:"What is met in place of the shape. Its boxes may rise to a height of 2, as a fence's do."`
	Passable  bool        `key:"passable" def:"false" doc:"Makes it stop nothing, as a plant. It can still be picked."`
	Surface   *Surface    `key:"surface" doc:"What a character feels on it."`
	Zone      *Zone       `key:"zone" doc:"Makes the block a volume that stops nothing."`
	BlockLook
}

// BlockShape is a built-in shape or, when it has boxes or triangles, a custom one.
type BlockShape struct {
	place
	Type      string      `key:"type" short:"yes" def:"\"cube\"" words:"cube|slab|slope|stairs|cross" doc:"A built-in shape. A slab is the lower half, a slope a 45° wedge, a cross two upright squares for a plant."`
	Boxes     []BlockBox  `key:"boxes" most:"64" doc:"Boxes that make up the shape."`
	Vertices  []Vec       `key:"vertices" range:"0,1" most:"4096" doc:"The corners of a custom block, within the unit cell."`
	Triangles [][3]uint32 `key:"triangles" range:"0,4095" most:"1024" doc:"Indices into vertices, counter-clockwise from outside."`
}

// BlockBox is a part of a cell, which spans from 0 to 1 along each axis.
type BlockBox struct {
	place
	From Vec `key:"from" need:"yes" range:"0,2" doc:"One corner, in cells."`
	To   Vec `key:"to" need:"yes" range:"0,2" doc:"The opposite corner, in cells."`
}

// Cell is the index of a voxel.
type Cell = [3]int

// Fill sets a box of cells to one block.
type Fill struct {
	place
	Block  string `key:"block" need:"yes" doc:"The name of a block, or \"air\"."`
	From   Cell   `key:"from" need:"yes" range:"-4194304,4194304" doc:"One corner cell."`
	To     *Cell  `key:"to" range:"-4194304,4194304" doc:"The opposite corner cell, included. Left out, the same as from."`
	On     string `key:"on" doc:"The node whose voxels it fills. Left out, the scene's own."`
	Facing string `key:"facing" def:"\"+x\"" words:"+x|-x|+z|-z" doc:"The side that a slope or stairs rises toward."`
}

// Region is a box of cells.
type Region struct {
	place
	From Cell `key:"from" need:"yes" range:"-4194304,4194304" doc:"One corner cell."`
	To   Cell `key:"to" need:"yes" range:"-4194304,4194304" doc:"The opposite corner cell, included."`
}
