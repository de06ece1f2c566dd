package view

import (
	"image/color"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/internal/mesher"
	"github.com/surefoot-go/surefoot/plugin/view/internal/paint"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// The blocks of newGrid.
const (
	cube voxel.BlockID = iota + 1
	slab
	slope
	stairs
	water
	ladder
	trigger
	glass
)

func newGrid(t testing.TB) *voxel.Grid {
	t.Helper()
	grid, err := voxel.NewGrid(1, mgl64.Vec3{})
	check(t, err)
	for _, block := range []voxel.Block{
		{Name: "cube"}, {Name: "slab", Shape: voxel.Slab()}, {Name: "slope", Shape: voxel.Slope()},
		{Name: "stairs", Shape: voxel.Stairs()}, {Name: "water", Zone: voxel.Water}, {Name: "ladder", Zone: voxel.Ladder},
		{Name: "trigger", Zone: voxel.Trigger}, {Name: "glass", Texture: "glass"},
	} {
		_, err := grid.Define(block)
		check(t, err)
	}
	return grid
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func cell(x, y, z int) voxel.Cell { return voxel.Cell{X: x, Y: y, Z: z} }

// A face is a drawn triangle in world space.
type face struct {
	corners    [3]mgl64.Vec3
	shades     [3]uint8
	skies      [3]uint8
	rgb, lamp  uint32
	tile       paint.Tile
	seeThrough bool
}

func (f face) area() mgl64.Vec3 {
	return f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Mul(0.5)
}

func facesOf(terrain *Terrain) (faces []face) {
	for _, child := range terrain.Children() {
		m := child.(*chunkMesh)
		values, at, scale := *m.GetGeometry().VBOs()[0].Buffer(), m.Position(), m.Scale().X
		for triangle := range slices.Chunk(m.GetGeometry().Indices(), 3) {
			f := face{seeThrough: m.Materials()[0].IMaterial().GetMaterial().Transparent()}
			for i, index := range triangle {
				v := values[index*mesher.VertexFloats:]
				f.corners[i] = mgl64.Vec3{float64(at.X + scale*v[0]), float64(at.Y + scale*v[1]), float64(at.Z + scale*v[2])}
				f.rgb, f.shades[i] = uint32(v[4]), uint8(uint32(v[5])>>8)
				f.skies[i], f.tile, f.lamp = uint8(uint32(v[5])), paint.Tile(v[8]), uint32(v[9])
			}
			faces = append(faces, f)
		}
	}
	return faces
}

func draw(grid *voxel.Grid) []face {
	terrain := NewTerrain(grid)
	terrain.Update()
	return facesOf(terrain)
}

func areas(faces []face) (solid, seeThrough float64) {
	for _, f := range faces {
		if f.seeThrough {
			seeThrough += f.area().Len()
		} else {
			solid += f.area().Len()
		}
	}
	return solid, seeThrough
}

func TestHiddenFacesAreLeftOut(t *testing.T) {
	const wedge = 3 + math.Sqrt2 // floor, back, two half sides and the incline
	block := func(id voxel.BlockID) voxel.Voxel { return voxel.Voxel{Block: id} }
	toward := func(id voxel.BlockID, f voxel.Facing) voxel.Voxel { return voxel.Voxel{Block: id, Facing: f} }
	for name, c := range map[string]struct {
		first, second     voxel.Voxel // the second lies toward +X, in the next chunk
		solid, seeThrough float64
	}{
		"two cubes":            {block(cube), block(cube), 10, 0},
		"two slabs":            {block(slab), block(slab), 7, 0},
		"slab against cube":    {block(slab), block(cube), 3.5 + 6, 0},
		"slope against cube":   {block(slope), block(cube), wedge - 1 + 5, 0},
		"slopes side by side":  {toward(slope, voxel.PlusZ), toward(slope, voxel.PlusZ), 2*wedge - 1, 0},
		"slopes that cross":    {toward(slope, voxel.PlusZ), toward(slope, voxel.MinusZ), 2 * wedge, 0},
		"a ridge":              {block(slope), toward(slope, voxel.MinusX), 2*wedge - 2, 0},
		"stairs side by side":  {toward(stairs, voxel.PlusZ), toward(stairs, voxel.PlusZ), 2*5.5 - 1.5, 0},
		"slab at stairs' foot": {block(slab), block(stairs), 4 + 5.5 - 1, 0},
		"two waters":           {block(water), block(water), 0, 10},
		"water against cube":   {block(water), block(cube), 6, 5},
		"two glasses":          {block(glass), block(glass), 0, 10},
		"water against glass":  {block(water), block(glass), 0, 12},
		"trigger against cube": {block(trigger), block(cube), 6, 0},
	} {
		grid := newGrid(t)
		check(t, grid.Set(cell(-1, 3, 3), c.first))
		check(t, grid.Set(cell(0, 3, 3), c.second))
		if solid, seeThrough := areas(draw(grid)); math.Abs(solid-c.solid) > 0.05 || math.Abs(seeThrough-c.seeThrough) > 0.05 {
			t.Errorf("%s: drew %.3f m² solid and %.3f m² see-through, want %.3f and %.3f", name, solid, seeThrough, c.solid, c.seeThrough)
		}
	}
}

func TestCustomBlockHidesOnlyWhatItCovers(t *testing.T) {
	// A plate that leaves a strip 1 cm wide of the cube behind it in view.
	plate, err := voxel.Custom(&mesh.Mesh{
		Vertices:  []mgl64.Vec3{{0, 0, 0}, {0, 0, 1}, {0, 0.99, 1}, {0, 0.99, 0}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}},
	})
	check(t, err)
	grid := newGrid(t)
	id, err := grid.Define(voxel.Block{Name: "plate", Shape: plate})
	check(t, err)
	check(t, grid.Set(cell(0, 0, 0), voxel.Voxel{Block: cube}))
	check(t, grid.Set(cell(1, 0, 0), voxel.Voxel{Block: id}))
	if solid, _ := areas(draw(grid)); math.Abs(solid-6) > 0.05 {
		t.Errorf("drew %.3f m², want the whole cube and none of the plate", solid)
	}
}

// The divergence theorem gives the volume only if no face is missing, doubled
// or turned inside out.
func TestRandomCubesAreEnclosed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	grid := newGrid(t)
	for range 1200 {
		check(t, grid.Set(cell(random.IntN(12)-6, random.IntN(12)-6, random.IntN(12)-6), voxel.Voxel{Block: cube}))
	}
	volume := 0.0
	for _, f := range draw(grid) {
		for i, p := range f.corners {
			f.corners[i] = mgl64.Vec3{math.Round(p[0]), math.Round(p[1]), math.Round(p[2])}
		}
		volume += f.area().Dot(f.corners[0]) / 3
	}
	if math.Abs(volume-float64(grid.Count())) > 1e-6 {
		t.Errorf("the faces enclose %g m³, want %d", volume, grid.Count())
	}
}

func TestCornersAreShaded(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Fill(cell(0, -1, 0), cell(7, -1, 7), voxel.Voxel{Block: cube}))
	check(t, grid.Fill(cell(0, 0, 0), cell(7, 0, 0), voxel.Voxel{Block: cube}))
	check(t, grid.Fill(cell(0, 0, 0), cell(0, 0, 7), voxel.Voxel{Block: cube}))
	shades := map[[2]float64]uint8{}
	for _, f := range draw(grid) {
		for i, p := range f.corners {
			if f.area()[1] > 0 && math.Abs(p[1]) < 0.01 {
				shades[[2]float64{math.Round(p[0]), math.Round(p[2])}] = f.shades[i]
			}
		}
	}
	corner, wall, open := shades[[2]float64{1, 1}], shades[[2]float64{2, 1}], shades[[2]float64{2, 2}]
	if !(0 < corner && corner < wall && wall < open && open == 255) {
		t.Errorf("shades in the corner, by the wall and in the open are %d, %d, %d", corner, wall, open)
	}
}

func TestLadderLeansOnItsWall(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Set(cell(0, 0, -1), voxel.Voxel{Block: cube}))
	check(t, grid.Set(cell(0, 0, 0), voxel.Voxel{Block: ladder})) // faces +X, where there is no wall
	reach := 0.0
	for _, f := range draw(grid) {
		reach = max(reach, f.corners[0][2], f.corners[1][2], f.corners[2][2])
	}
	if reach < 0.05 || reach > 0.2 {
		t.Errorf("the ladder stands %g m out from the wall", reach)
	}
}

func TestEveryPaletteColourIsKept(t *testing.T) {
	grid, err := voxel.NewGrid(0.1, mgl64.Vec3{5, 0, 0})
	check(t, err)
	rgb := func(i uint8) uint32 { return uint32(i)<<16 | uint32(255-i)<<8 | uint32(i*7) }
	for i := range uint8(255) {
		id, err := grid.Define(voxel.Block{Name: string(rune(0x100 + int(i))), Color: color.NRGBA{R: i, G: 255 - i, B: i * 7, A: 255}})
		check(t, err)
		check(t, grid.Set(cell(int(i), 0, 0), voxel.Voxel{Block: id}))
	}
	tops := 0
	for _, f := range draw(grid) {
		if f.area()[1] > 0 {
			tops++
			middle := (f.corners[0][0] + f.corners[1][0] + f.corners[2][0]) / 3
			if want := rgb(uint8((middle - 5) * 10)); f.rgb != want {
				t.Fatalf("colour at x = %g is %06x, want %06x", middle, f.rgb, want)
			}
		}
	}
	if tops != 2*255 {
		t.Errorf("%d triangles face up, want two for each block", tops)
	}
}

func countFaces(faces []face) map[face]int {
	counts := map[face]int{}
	for _, f := range faces {
		counts[f]++
	}
	return counts
}

func TestEditsGiveWhatAFreshTerrainDraws(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	grid := newGrid(t)
	check(t, grid.Fill(cell(-16, -16, -16), cell(15, -1, 15), voxel.Voxel{Block: cube}))
	earlier := grid.Clone()
	terrain := NewTerrain(grid)
	for round := range 30 {
		for range 8 {
			at := cell(random.IntN(4)-2, random.IntN(4)-2, random.IntN(4)-2) // where eight chunks meet
			check(t, grid.Set(at, voxel.Voxel{Block: voxel.BlockID(random.IntN(int(glass) + 1)), Facing: voxel.Facing(random.IntN(4))}))
			terrain.Update()
		}
		if round%10 == 9 {
			grid.CopyFrom(earlier)
			terrain.Update()
		}
		if !maps.Equal(countFaces(facesOf(terrain)), countFaces(draw(grid))) {
			t.Fatalf("round %d: the edited terrain differs from a fresh one", round)
		}
	}
}

func TestRedefinedBlockIsRedrawn(t *testing.T) {
	grid := newGrid(t)
	earlier := grid.Clone()
	terrain := NewTerrain(grid)
	for _, red := range []uint8{10, 200} {
		grid.CopyFrom(earlier)
		id, err := grid.Define(voxel.Block{Name: "paint", Color: color.NRGBA{R: red, A: 255}})
		check(t, err)
		check(t, grid.Set(cell(0, 0, 0), voxel.Voxel{Block: id}))
		terrain.Update()
		if got := facesOf(terrain)[0].rgb >> 16; got != uint32(red) {
			t.Errorf("red is %d, want %d", got, red)
		}
	}
}

func TestOnlyTouchedChunksAreRebuilt(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Fill(cell(-32, -32, -32), cell(31, 7, 31), voxel.Voxel{Block: cube}))
	terrain := NewTerrain(grid)
	terrain.Update()
	for at, want := range map[voxel.Cell]int{cell(5, 5, 5): 1, cell(15, 5, 5): 2, cell(0, 5, 15): 4, cell(0, 0, 0): 8} {
		check(t, grid.Set(at, voxel.Voxel{}))
		built := 1 // with no budget, each call builds one chunk
		for !terrain.UpdateNear(math32.Vector3{}, math32.Infinity, 0) {
			built++
		}
		if built != want {
			t.Errorf("an edit at %v rebuilt %d chunks, want %d", at, built, want)
		}
	}
	if allocations := testing.AllocsPerRun(10, terrain.Update); allocations != 0 {
		t.Errorf("an update with no edit allocates %g times", allocations)
	}
}

func TestOnlyChunksInReachAreKept(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Fill(cell(0, 0, 0), cell(999, 0, 0), voxel.Voxel{Block: cube}))
	terrain := NewTerrain(grid)
	for _, x := range []float64{100, 800, 802, 100} {
		if !terrain.UpdateNear(math32.Vector3{X: float32(x)}, 50, math.MaxInt64) {
			t.Fatal("not done, with no limit on time")
		}
		low, high := math.Inf(1), math.Inf(-1)
		for _, f := range facesOf(terrain) {
			low, high = min(low, f.corners[0][0]), max(high, f.corners[0][0], f.corners[1][0], f.corners[2][0])
		}
		if low > x-50 || high < x+50 || low < x-80 || high > x+80 {
			t.Errorf("from x = %g, the terrain spans %g to %g", x, low, high)
		}
	}
}

func TestNearestChunksAreKeptWhenMemoryRunsShort(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Fill(cell(0, 0, 0), cell(319, 0, 0), voxel.Voxel{Block: cube}))
	terrain := NewTerrain(grid)
	terrain.mostVertices = 60 // a chunk of this beam has four sides of four vertices
	for _, x := range []int{40, 280, 40} {
		terrain.UpdateNear(math32.Vector3{X: float32(x)}, 1000, math.MaxInt64)
		for _, near := range []int{x - 24, x - 8, x + 8} {
			if terrain.chunks[cell(near, 0, 0)] == nil || len(terrain.chunks) > 5 {
				t.Errorf("from x = %d, %d chunks are kept; want at most 5, with the one at %d", x, len(terrain.chunks), near)
			}
		}
	}
	if terrain.Update(); len(terrain.chunks) != 20 {
		t.Errorf("Update draws %d of 20 chunks", len(terrain.chunks))
	}
}

func TestChunksComeAndGoUnnoticedByTheScene(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Set(cell(0, 0, 0), voxel.Voxel{Block: cube}))
	terrain := NewTerrain(grid)
	core.NewNode().Add(terrain).Subscribe(core.OnDescendant, func(string, any) { t.Error("the scene was told") })
	terrain.Update()
}

func TestTerrainCanBeDisposedWithItsParent(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Set(cell(0, 0, 0), voxel.Voxel{Block: cube}))
	terrain, scene := NewTerrain(grid), core.NewNode()
	scene.Add(terrain)
	terrain.Update()
	shape := terrain.Children()[0].(*chunkMesh).GetGeometry()
	scene.DisposeChildren(true)
	terrain.Dispose()
	terrain.Update()
	if len(shape.VBOs()) != 0 || terrain.solid.TextureCount() != 0 || len(terrain.Children()) != 0 {
		t.Error("a buffer, a texture or a mesh is left")
	}
}

// hills is rough ground that crosses y = 0, so that eight chunks meet on it.
func hills(b *testing.B) *voxel.Grid {
	grid := newGrid(b)
	for x := -32; x < 32; x++ {
		for z := -32; z < 32; z++ {
			height := int(4*math.Sin(float64(x)/3) + 4*math.Sin(float64(z)/4))
			check(b, grid.Fill(cell(x, -32, z), cell(x, height, z), voxel.Voxel{Block: cube}))
		}
	}
	return grid
}

func BenchmarkTerrainEdit(b *testing.B) {
	for _, c := range []struct {
		name string
		at   voxel.Cell
	}{{"inside a chunk", cell(8, 5, 8)}, {"where eight chunks meet", cell(0, 0, 0)}} {
		b.Run(c.name, func(b *testing.B) {
			grid := hills(b)
			terrain := NewTerrain(grid)
			terrain.Update()
			for b.Loop() {
				check(b, grid.Set(c.at, voxel.Voxel{Block: cube - grid.At(c.at).Block}))
				terrain.Update()
			}
		})
	}
}

func BenchmarkTerrainFilledWorld(b *testing.B) {
	grid := newGrid(b)
	check(b, grid.Fill(cell(0, 0, 0), cell(1023, 255, 1023), voxel.Voxel{Block: cube}))
	for b.Loop() {
		NewTerrain(grid).UpdateNear(math32.Vector3{X: 512, Y: 258, Z: 512}, 220, math.MaxInt64)
	}
}
