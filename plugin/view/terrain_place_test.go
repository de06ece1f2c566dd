package view

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestChunksMeetAt1000Km(t *testing.T) {
	grid, err := voxel.NewGrid(0.3, mgl64.Vec3{1e6 + 0.01, 0, 1e6})
	check(t, err)
	put(t, grid, voxel.Block{}, cell(15, 0, 0), cell(16, 0, 0))
	terrain, cam := NewTerrain(grid), camera.New(1)
	scene := core.NewNode().Add(terrain).Add(cam)
	terrain.Update()
	cam.SetRotation(0.3, 0.7, 0)
	for _, origin := range []float64{0, 1e6} {
		terrain.SetOrigin(mgl64.Vec3{origin, 0, origin})
		cam.SetPosition(float32(1e6-origin+4), 4, float32(1e6-origin))
		scene.UpdateMatrixWorld()
		var view math32.Matrix4
		cam.ViewMatrix(&view)
		left, right := terrain.chunks[cell(0, 0, 0)].solid.modelView(view), terrain.chunks[cell(16, 0, 0)].solid.modelView(view)
		a, b := math32.NewVector3(16, 0, 0).ApplyMatrix4(&left), math32.NewVec3().ApplyMatrix4(&right)
		if gap := a.DistanceTo(b); gap > 1e-5 {
			t.Errorf("with the origin at %g, the chunks are %g m apart", origin, gap)
		}
		// The seam is 0.81 m along X from the camera, and 4 m below it.
		if want := math.Hypot(0.81, 4); origin > 0 && math.Abs(float64(a.Length())-want) > 1e-5 {
			t.Errorf("the seam is drawn %g m away, want %g", a.Length(), want)
		}
	}
}

func TestATerrainUnderAShipBuildsWhatIsNearTheEye(t *testing.T) {
	grid := newGrid(t)
	check(t, grid.Fill(cell(0, 0, 0), cell(319, 0, 0), voxel.Voxel{Block: cube}))
	terrain, ship := NewTerrain(grid), core.NewNode()
	ship.Add(terrain)
	ship.SetRotationY(math32.Pi / 2) // the beam points along -Z
	for z, want := range map[float32]int{40: 32, 300: 288} {
		ship.SetPosition(500, 0, z)
		terrain.UpdateNear(math32.Vector3{X: 500}, 2, math.MaxInt64)
		if terrain.chunks[cell(want, 0, 0)] == nil || len(terrain.chunks) != 1 {
			t.Fatalf("with the ship at z = %v, %d chunks are built", z, len(terrain.chunks))
		}
		ship.UpdateMatrixWorld()
		placed := terrain.chunks[cell(want, 0, 0)].solid.modelView(*math32.NewMatrix4())
		if got := math32.NewVec3().ApplyMatrix4(&placed); got.DistanceTo(&math32.Vector3{X: 500, Z: z - float32(want)}) > 1e-3 {
			t.Errorf("the chunk is drawn at %v", got)
		}
	}
}

func endlessGround(t *testing.T) (*voxel.Grid, func(voxel.Cell)) {
	grid, err := voxel.NewEndlessGrid(1, mgl64.Vec3{})
	check(t, err)
	put(t, grid, voxel.Block{Name: "rock"})
	return grid, func(low voxel.Cell) {
		var c voxel.Chunk
		for i := 0; low.Y < 0 && i < len(c); i++ {
			c[i].Block = 1
		}
		check(t, grid.LoadChunk(low, &c))
	}
}

func TestChunksThatArriveInAnyOrderDrawTheGroundAlone(t *testing.T) {
	grid, load := endlessGround(t)
	terrain := NewTerrain(grid)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(27) {
		load(cell(i%3*16, i/3%3*16-32, i/9*16))
		terrain.Update()
	}
	if solid, _ := areas(facesOf(terrain)); math.Abs(solid-48*48) > 1 || !maps.Equal(countFaces(facesOf(terrain)), countFaces(draw(grid))) {
		t.Errorf("drew %.1f m², or not what a fresh terrain draws", solid)
	}
}

func TestAnEndlessWorldLeavesNoTrail(t *testing.T) {
	grid, load := endlessGround(t)
	terrain := NewTerrain(grid)
	for x := 0; x < 3200; x += 16 {
		for _, y := range []int{-16, 0} {
			load(cell(x, y, 0))
			check(t, grid.UnloadChunk(cell(x-80, y, 0)))
		}
		terrain.UpdateNear(math32.Vector3{X: float32(x)}, 20, math.MaxInt64)
	}
	if len(terrain.stale)+len(terrain.chunks) != 5 {
		t.Errorf("%d chunks are stale and %d built, of the 5 that have blocks", len(terrain.stale), len(terrain.chunks))
	}
}
