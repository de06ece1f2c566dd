package scenedoc

import (
	"reflect"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// packedFill is a [Fill] in a third of the memory, and with no pointers for the
// collector to follow. A generated terrain has millions.
type packedFill struct {
	id       uint32
	block    uint32 // an index into the reader's fillBlocks
	on       uint32 // likewise
	from, to [3]int32
	facing   voxel.Facing
	flawed   bool
}

func (p *packedFill) place() place { return place{id: p.id, flawed: p.flawed} }

func (p *packedFill) corners() (from, to voxel.Cell) {
	return voxel.Cell{X: int(p.from[0]), Y: int(p.from[1]), Z: int(p.from[2])}, voxel.Cell{X: int(p.to[0]), Y: int(p.to[1]), Z: int(p.to[2])}
}

// nameTable numbers names in the order in which they first come.
type nameTable struct {
	names   []string
	numbers map[string]uint32
}

func (t *nameTable) number(name string) uint32 {
	number, known := t.numbers[name]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]uint32{}
		}
		number = uint32(len(t.names))
		t.names, t.numbers[name] = append(t.names, name), number
	}
	return number
}

// decodeFills reads a list into fills, which has room for it.
func (r *reader) decodeFills(from jsontree.Value, k *key, fills []packedFill) {
	var f Fill
	into, blank, i := reflect.ValueOf(&f).Elem(), k.object.defaults.Interface().(Fill), 0
	for item := range from.Items() {
		if f = blank; !r.full() {
			r.decode(item, k, into)
		}
		from, to := f.Corners()
		fills[i] = packedFill{
			id: f.id, flawed: f.flawed, block: r.fillBlocks.number(f.Block), on: r.fillBlocks.number(f.On), facing: f.facing(),
			from: [3]int32{int32(from.X), int32(from.Y), int32(from.Z)}, to: [3]int32{int32(to.X), int32(to.Y), int32(to.Z)},
		}
		i++
	}
}
