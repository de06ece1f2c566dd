package voxel_test

import (
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func do(err error) { must(0, err) }

func second[T any](_ T, err error) error { return err }

func cell(x, y, z int) voxel.Cell { return voxel.Cell{X: x, Y: y, Z: z} }

var stone, dirt = voxel.Voxel{Block: 1}, voxel.Voxel{Block: 2}

func newGrid() *voxel.Grid {
	g := must(voxel.NewGrid(1, mgl64.Vec3{}))
	must(g.Define(voxel.Block{Name: "stone"}))
	must(g.Define(voxel.Block{Name: "dirt"}))
	return g
}

// cellsIn lists a range in the order of AppendVoxels.
func cellsIn(a, b voxel.Cell) (cells []voxel.Cell) {
	for x := min(a.X, b.X); x <= max(a.X, b.X); x++ {
		for z := min(a.Z, b.Z); z <= max(a.Z, b.Z); z++ {
			for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y++ {
				cells = append(cells, cell(x, y, z))
			}
		}
	}
	return cells
}

// model is a grid beside plain maps of what it should hold.
type model struct {
	grid     *voxel.Grid
	voxels   map[voxel.Cell]voxel.Voxel
	unloaded map[voxel.Cell]bool
}

func (m *model) edit(t *rapid.T) (from, to voxel.Cell) {
	start := rapid.SampledFrom([]int{-17, -16, -1, 0, 0, 0, 15, 127})
	length := rapid.SampledFrom([]int{-2, 0, 1, 7, 15, 15})
	from = cell(start.Draw(t, "x"), start.Draw(t, "y"), start.Draw(t, "z"))
	to = cell(from.X+length.Draw(t, "dx"), from.Y+length.Draw(t, "dy"), from.Z+length.Draw(t, "dz"))
	switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); kind {
	case 0, 1, 2:
		v := voxel.Voxel{Block: voxel.BlockID(kind), Facing: voxel.Facing(rapid.IntRange(0, 3).Draw(t, "facing"))}
		do(m.grid.Fill(from, to, v))
		for _, c := range cellsIn(from, to) {
			if m.voxels[c] = v; kind == 0 {
				delete(m.voxels, c)
			}
		}
	case 3: // long enough for the path of large fills
		from, to = cell(-240, from.Y, from.Z), cell(240, from.Y+1, from.Z)
		do(m.grid.Fill(from, to, dirt))
		for _, c := range cellsIn(from, to) {
			m.voxels[c] = dirt
		}
	default:
		do(m.grid.SetLoaded(from, to, kind == 4))
		for _, c := range cellsIn(from, to) {
			m.unloaded[c] = kind != 4
		}
	}
	return from, to
}

func (m *model) compare(t *rapid.T, from, to voxel.Cell) {
	cells := cellsIn(from, to)
	listed := m.grid.AppendVoxels(nil, cells[0], cells[len(cells)-1])
	for i, c := range cells {
		want := m.voxels[c]
		_, uniform := blocks.Of(m.grid).Uniform(blocks.Cell(c))
		const toChunk = voxel.ChunkSize - 1
		all := m.grid.At(cell(c.X&^toChunk, c.Y&^toChunk, c.Z&^toChunk))
		if m.grid.At(c) != want || listed[i] != want || uniform && all != want || m.grid.Loaded(c) == m.unloaded[c] {
			t.Fatalf("cell %v holds %v and is listed as %v, want %v; loaded: %v", c, m.grid.At(c), listed[i], want, m.grid.Loaded(c))
		}
	}
}

func (m *model) compareWhole(t *rapid.T, other *model) {
	changed := map[voxel.Cell]bool{}
	for low := range m.grid.ChangedChunks(other.grid) {
		if changed[low] {
			t.Fatalf("chunk %v is reported twice", low)
		}
		changed[low] = true
	}
	low, high := cell(1e6, 1e6, 1e6), cell(-1e6, -1e6, -1e6)
	for c, v := range m.voxels {
		low, high = cell(min(low.X, c.X), min(low.Y, c.Y), min(low.Z, c.Z)), cell(max(high.X, c.X), max(high.Y, c.Y), max(high.Z, c.Z))
		if m.grid.At(c) != v {
			t.Fatalf("cell %v holds %v, want %v", c, m.grid.At(c), v)
		}
	}
	for _, side := range []*model{m, other} {
		for c := range side.voxels {
			if m.voxels[c] != other.voxels[c] && !changed[cell(c.X&^15, c.Y&^15, c.Z&^15)] {
				t.Fatalf("the change of cell %v is not reported", c)
			}
		}
	}
	if from, to, ok := m.grid.Bounds(); m.grid.Count() != int64(len(m.voxels)) || ok != (len(m.voxels) > 0) || ok && (from != low || to != high) {
		t.Fatalf("%d blocks from %v to %v, want %d from %v to %v", m.grid.Count(), from, to, len(m.voxels), low, high)
	}
}

func TestAGridAndItsCloneAgreeWithMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pair [2]*model
		for i := range pair {
			pair[i] = &model{newGrid(), map[voxel.Cell]voxel.Voxel{}, map[voxel.Cell]bool{}}
		}
		for range 16 {
			i := rapid.IntRange(0, 1).Draw(t, "which")
			m, other, revision := pair[i], pair[1-i], pair[i].grid.Revision()
			if rapid.IntRange(0, 4).Draw(t, "copy") == 4 {
				m.grid.CopyFrom(other.grid)
				m.voxels, m.unloaded = maps.Clone(other.voxels), maps.Clone(other.unloaded)
			} else {
				from, to := m.edit(t)
				m.compare(t, from, to)
				other.compare(t, from, to)
			}
			if m.grid.Revision() <= revision {
				t.Fatal("the revision did not rise")
			}
		}
		pair[0].compareWhole(t, pair[1])
		pair[1].compareWhole(t, pair[0])
	})
}

func TestOneEditChangesOneChunk(t *testing.T) {
	g := newGrid()
	do(g.Fill(cell(-64, -16, -64), cell(63, -1, 63), stone))
	before := g.Clone()
	if all := len(slices.Collect(g.ChangedChunks(nil))); all != 64 {
		t.Errorf("%d chunks hold blocks, want 64", all)
	}
	do(g.Set(cell(-1, -1, 17), dirt))
	if got := slices.Collect(g.ChangedChunks(before)); !slices.Equal(got, []voxel.Cell{cell(-16, -16, 16)}) {
		t.Errorf("changed: %v", got)
	}
	do(g.Set(cell(-1, -1, 17), stone))
	if got := slices.Collect(g.ChangedChunks(before)); got != nil {
		t.Errorf("changed after undoing the edit: %v", got)
	}
}

func TestClonesDefineBlocksOfTheirOwn(t *testing.T) {
	g := newGrid()
	var clones [4]*voxel.Grid
	var cloning sync.WaitGroup
	do(g.Fill(cell(0, 0, 0), cell(15, 15, 15), stone))
	for i := range clones {
		cloning.Go(func() {
			clones[i] = g.Clone()
			do(clones[i].Set(cell(0, 0, 0), voxel.Voxel{Block: must(clones[i].Define(voxel.Block{Name: fmt.Sprint(i)}))}))
		})
	}
	cloning.Wait()
	for i, clone := range clones {
		if name := clone.Block(clone.At(cell(0, 0, 0)).Block).Name; name != fmt.Sprint(i) || g.BlockCount() != 3 || g.At(cell(0, 0, 0)) != stone {
			t.Errorf("clone %d holds %q, and its source %v", i, name, g.At(cell(0, 0, 0)))
		}
	}
}

func TestCellsAndCorners(t *testing.T) {
	g := must(voxel.NewGrid(0.5, mgl64.Vec3{10, -1, 0}))
	if got := g.CellAt(mgl64.Vec3{9.9, -1, 1.2}); got != cell(-1, 0, 2) {
		t.Errorf("the cell is %v", got)
	}
	if got := g.Corner(cell(-1, 0, 2)); got != (mgl64.Vec3{9.5, -1, 1}) {
		t.Errorf("the corner is %v", got)
	}
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	g, far := newGrid(), voxel.MaxCoordinate
	triangle := func(x float64) *mesh.Mesh {
		return &mesh.Mesh{Vertices: []mgl64.Vec3{{}, {x, 0, 0}, {0, 1, 0}}, Triangles: [][3]uint32{{0, 1, 2}}}
	}
	for i, c := range []struct {
		err  error
		word string
	}{
		{second(voxel.NewGrid(0, mgl64.Vec3{})), "size"},
		{second(voxel.NewGrid(math.NaN(), mgl64.Vec3{})), "size"},
		{second(voxel.NewGrid(1, mgl64.Vec3{math.Inf(1)})), "origin"},
		{second(g.Define(voxel.Block{Name: "stone"})), "already"},
		{second(g.Define(voxel.Block{Name: "air"})), "already"},
		{second(g.Define(voxel.Block{Zone: voxel.Water + 1})), "zone"},
		{second(g.Define(voxel.Block{Surface: &voxel.Surface{Grip: -1}})), "grip"},
		{second(g.Define(voxel.Block{Surface: &voxel.Surface{Velocity: math32.Vector3{X: math32.NaN()}}})), "velocity"},
		{second(g.Define(voxel.Block{Surface: &voxel.Surface{Velocity: math32.Vector3{X: 1}}})), "no grip"},
		{g.Set(cell(0, 0, 0), voxel.Voxel{Block: 3}), "not defined"},
		{g.Set(cell(0, 0, 0), voxel.Voxel{Block: 1, Facing: 4}), "facing"},
		{g.Set(cell(far+1, 0, 0), stone), "limit"},
		{g.Fill(cell(math.MinInt, 0, 0), cell(math.MaxInt, 0, 0), stone), "limit"},
		{g.Fill(cell(-far, -far, -far), cell(far, far, far), stone), "limit"},
		{g.SetLoaded(cell(0, 0, 0), cell(far, far, 0), false), "limit"},
		{g.Fill(cell(0, 0, 0), cell(9999, 0, 9999), stone), "mixed blocks"},
		{g.Fill(cell(-far, 0, 0), cell(far-1, 15, 15), stone), "regions"},
		{second(voxel.Custom(nil)), "mesh"},
		{second(voxel.Custom(triangle(2))), "unit cell"},
		{second(voxel.Custom(triangle(0))), "area"},
		{second(voxel.Custom(&mesh.Mesh{Vertices: triangle(1).Vertices, Triangles: make([][3]uint32, 1025)})), "limit"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.word) {
			t.Errorf("case %d gave %v, want an error about %q", i, c.err, c.word)
		}
	}
	if g.Count() != 0 || g.BlockCount() != 3 || g.Revision() != 0 {
		t.Errorf("the grid has %d cells and %d blocks", g.Count(), g.BlockCount())
	}
}

func TestTheLastBlockInTheLastCell(t *testing.T) {
	g, corner := newGrid(), cell(voxel.MaxCoordinate, -voxel.MaxCoordinate, 0)
	for g.BlockCount() <= voxel.MaxBlocks {
		must(g.Define(voxel.Block{}))
	}
	last := voxel.Voxel{Block: voxel.MaxBlocks, Facing: voxel.MinusZ}
	if do(g.Set(corner, last)); g.At(corner) != last || !g.Loaded(corner) {
		t.Errorf("the cell holds %v", g.At(corner))
	}
	if _, err := g.Define(voxel.Block{}); err == nil {
		t.Error("a block past the limit was defined")
	}
}

func TestAStreamedWorldMovesOnForEver(t *testing.T) {
	const kept, steps = 50, 40000 // more regions than a grid can hold at once
	g, place := newGrid(), func(i int) voxel.Cell { return cell(i%200*128, 0, i/200*128) }
	for i := range steps {
		if do(g.Set(place(i), stone)); i < kept {
			continue
		}
		if g.At(place(i-kept)) != stone {
			t.Fatalf("block %d was lost", i-kept)
		}
		do(g.Set(place(i-kept), voxel.Voxel{}))
	}
	if g.Count() != kept {
		t.Errorf("%d blocks are left, want %d", g.Count(), kept)
	}
}

func megabytesOf(build func(*voxel.Grid)) (float64, *voxel.Grid) {
	var before, after runtime.MemStats
	g := newGrid()
	measure := func(into *runtime.MemStats) {
		runtime.GC()
		runtime.GC() // spare chunks outlive one collection
		runtime.ReadMemStats(into)
	}
	measure(&before)
	build(g)
	measure(&after)
	return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / 1e6, g
}

func TestUniformChunksCostAPointer(t *testing.T) {
	size, g := megabytesOf(func(g *voxel.Grid) { do(g.Fill(cell(-3, -3, -3), cell(1020, 252, 1020), stone)) })
	if size > 2 || g.Count() != 1024*256*1024 {
		t.Errorf("one fill: %d blocks take %.1f MB", g.Count(), size)
	}
	// These 512 chunks would take over 1 MB if each stayed its own.
	size, g = megabytesOf(func(g *voxel.Grid) {
		for _, c := range cellsIn(cell(0, 0, 0), cell(127, 0, 127)) {
			do(g.Fill(c, cell(c.X, 127, c.Z), stone))
		}
	})
	if size > 0.5 || g.Count() != 128*128*128 {
		t.Errorf("column by column: %d blocks take %.1f MB", g.Count(), size)
	}
}

func TestShapesEncloseTheirVolumes(t *testing.T) {
	toward := [...]mgl64.Vec3{voxel.PlusX: {1, 0, 0}, voxel.MinusX: {-1, 0, 0}, voxel.PlusZ: {0, 0, 1}, voxel.MinusZ: {0, 0, -1}}
	// lean is how far the centre of mass lies from the cell's, toward the facing.
	for shape, want := range map[voxel.Shape]struct{ volume, area, lean float64 }{
		voxel.Cube(): {1, 6, 0}, voxel.Slab(): {0.5, 4, 0}, voxel.Slope(): {0.5, 3 + math.Sqrt2, 1.0 / 6}, voxel.Stairs(): {0.75, 5.5, 1.0 / 12},
	} {
		for facing, direction := range toward {
			var volume, area, moment float64
			m := shape.Mesh(voxel.Facing(facing))
			for _, corners := range m.Triangles {
				a, b, c := m.Vertices[corners[0]], m.Vertices[corners[1]], m.Vertices[corners[2]]
				part := a.Dot(b.Cross(c)) / 6
				volume, area = volume+part, area+b.Sub(a).Cross(c.Sub(a)).Len()/2
				moment += part * a.Add(b).Add(c).Mul(0.25).Sub(mgl64.Vec3{0.5, 0.5, 0.5}).Dot(direction)
			}
			if math.Abs(volume-want.volume)+math.Abs(area-want.area)+math.Abs(moment/volume-want.lean) > 1e-9 {
				t.Errorf("facing %d: volume, area and lean are %v, %v and %v, want %v", facing, volume, area, moment/volume, want)
			}
		}
	}
}

func TestBesideCrossesTheNearestFace(t *testing.T) {
	for normal, want := range map[math32.Vector3]voxel.Cell{
		{}:                     cell(1, 2, 3),
		{X: -1}:                cell(0, 2, 3),
		{Y: -1}:                cell(1, 1, 3),
		{X: 0.6, Z: 0.8}:       cell(1, 2, 4),
		{X: 0.7072, Y: 0.7071}: cell(1, 3, 3), // a slope, with rounding against it
	} {
		if got := cell(1, 2, 3).Beside(normal); got != want {
			t.Errorf("beside %v is %v, want %v", normal, got, want)
		}
	}
}
