package builder

import (
	"errors"
	"image/color"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const lawn = `{
  "voxels": {
    "blocks": {"brick": {"color": "#ff0000"}, "lawn": {"texture": "grass"}},
    "fills": [{"block": "lawn", "from": [-9, -1, -9], "to": [9, -1, 9]}, {"block": "brick", "from": [-5, 0, 0]}]
  },
  "nodes": [{"position": [0.5, 0, 0.5], "controller": {"type": "box"}}]
}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, text string) (*Builder, *session.Session) {
	t.Helper()
	t.Chdir(t.TempDir())
	s, err := session.Open(session.Source{Name: "test", Data: []byte(text)}, session.Options{}, func(string) {})
	must(t, err)
	t.Cleanup(s.Close)
	return New(s), s
}

// above aims straight down at the middle of a column of cells.
func (b *Builder) above(x, z int) Target {
	return b.Aim(math32.Vector3{X: float32(x) + 0.5, Y: 6, Z: float32(z) + 0.5}, math32.Vector3{Y: -1}, 9)
}

func TestPlacesAgainstEachFace(t *testing.T) {
	b, s := open(t, lawn)
	must(t, s.Put(session.Spot{Cell: voxel.Cell{X: 4, Y: 5, Z: 4}}, session.Piece{Block: b.Held()}))
	for _, side := range [][3]int{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		out := math32.Vector3{X: float32(side[0]), Y: float32(side[1]), Z: float32(side[2])}
		eye := out.Clone().MultiplyScalar(3).Add(&math32.Vector3{X: 4.5, Y: 5.5, Z: 4.5})
		want := voxel.Cell{X: 4 + side[0], Y: 5 + side[1], Z: 4 + side[2]}
		if got := b.Aim(*eye, *out.Clone().Negate(), 3); !got.CanPlace || got.Free != want || got.Block != (voxel.Cell{X: 4, Y: 5, Z: 4}) {
			t.Errorf("from %v: %+v", side, got)
		}
		if err := b.Place(b.Aim(*eye, *out.Negate(), 2)); err != ErrOutOfReach {
			t.Errorf("from %v, too far: %v", side, err)
		}
	}
}

func TestEveryMaterialAndShapeSurvivesASave(t *testing.T) {
	b, s := open(t, lawn)
	each := func(visit func(x, z int)) {
		for b.Material = range b.Materials {
			for b.Shape = range b.Shapes {
				visit(b.Material-4, b.Shape+2)
			}
		}
	}
	each(func(x, z int) { must(t, b.Place(b.above(x, z))) })
	_, err := s.Save()
	must(t, err)
	count := s.Live().Grid().BlockCount()
	if !s.Reload() {
		t.Fatal(s.Problem())
	}
	each(func(x, z int) {
		if got := s.At(session.Spot{Cell: voxel.Cell{X: x, Z: z}}).Block; !session.Alike(got, b.Held()) {
			t.Errorf("placed %+v, found %+v", b.Held(), got)
		}
		must(t, b.Place(b.above(x, z-8)))
	})
	if now := s.Live().Grid().BlockCount(); now != count {
		t.Errorf("building again takes the palette from %d blocks to %d", count, now)
	}
	if got := s.At(session.Spot{Cell: voxel.Cell{X: 0, Z: 2}}).Block.Name; got != "lawn" {
		t.Errorf("grass is placed as %q, though the scene has it as lawn", got)
	}
}

func TestSlopesRiseAwayFromThePlayerUntilTurned(t *testing.T) {
	b, _ := open(t, lawn)
	b.Shape = 2
	for turns, want := range []voxel.Facing{voxel.MinusZ, voxel.PlusX, voxel.PlusZ, voxel.MinusX} {
		b.Turns = turns
		if got := b.Aim(math32.Vector3{Y: 2}, math32.Vector3{Y: -0.6, Z: -0.8}, 9).Piece.Facing; got != want {
			t.Errorf("%d turns: facing %v, want %v", turns, got, want)
		}
	}
}

func TestUndoAndRedoOutlastAReload(t *testing.T) {
	b, s := open(t, lawn)
	cell := voxel.Cell{X: -5}
	step := func(err error, want string) {
		t.Helper()
		if must(t, err); s.At(session.Spot{Cell: cell}).Block.Name != want {
			t.Fatalf("the cell holds %q, want %q", s.At(session.Spot{Cell: cell}).Block.Name, want)
		}
	}
	step(b.Remove(b.above(-5, 0)), "")
	step(b.Place(b.above(-5, 0)), "brick-2") // the scene's own brick is another block
	s.Reload()
	step(s.Problem(), "brick-2")
	step(b.Undo(), "")
	step(b.Undo(), "brick")
	if err := b.Undo(); err != ErrNothingToUndo || s.Unsaved() {
		t.Errorf("%v; unsaved: %v", err, s.Unsaved())
	}
	step(b.Redo(), "")
	must(t, b.Place(b.above(3, 3)))
	if err := b.Redo(); err != ErrNothingToRedo {
		t.Errorf("a new edit leaves a redo: %v", err)
	}
}

func TestNeitherPlaceNorUndoBuriesThePlayer(t *testing.T) {
	b, s := open(t, lawn)
	if err := b.Place(b.above(0, 0)); !errors.Is(err, session.ErrOccupied) {
		t.Errorf("placing: %v", err)
	}
	must(t, b.Remove(b.above(-5, 0)))
	must(t, s.Teleport(mgl64.Vec3{-4.5, 0, 0.5}))
	if err := b.Undo(); !errors.Is(err, session.ErrOccupied) {
		t.Errorf("undoing: %v", err)
	}
	must(t, s.Respawn())
	must(t, b.Undo())
}

func TestWaterIsAimedAtOnlyWithWaterInHand(t *testing.T) {
	b, _ := open(t, lawn)
	b.Material = 9
	must(t, b.Place(b.above(3, 3)))
	withWater := b.above(3, 3)
	b.Material = 0
	if withBrick := b.above(3, 3); withWater.Block.Y != 0 || withBrick.Block.Y != -1 || b.Place(withBrick) != nil {
		t.Errorf("with water %+v, with brick %+v", withWater, withBrick)
	}
}

func TestPickTakesABlockOfTheScene(t *testing.T) {
	b, s := open(t, lawn)
	must(t, b.Pick(b.above(3, 3)))
	if b.Material != 4 {
		t.Errorf("grass is slot %d", b.Material)
	}
	must(t, b.Pick(b.above(-5, 0)))
	must(t, b.Place(b.above(3, 3)))
	if got := s.At(session.Spot{Cell: voxel.Cell{X: 3, Z: 3}}).Block; got.Name != "brick" || got.Color != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("placed %+v", got)
	}
}

func TestBuildsWithoutVoxelsOrACharacter(t *testing.T) {
	for text, want := range map[string]voxel.Cell{
		`{"nodes": [{"position": [0, 2.5, 0], "shape": {"size": [9, 1, 9]}}]}`: {X: 2, Y: 3, Z: 2},
		`{}`: {X: 2, Y: 1, Z: 2}, // half the reach away
	} {
		b, s := open(t, text)
		must(t, b.Place(b.above(2, 2)))
		_, err := s.Save()
		must(t, err)
		if !s.Reload() || s.At(session.Spot{Cell: want}).Block.Texture != "brick" {
			t.Errorf("%s: %v holds %+v (%v)", text, want, s.At(session.Spot{Cell: want}), s.Problem())
		}
	}
}

func TestAnIconShowsTheShapeAndTheColour(t *testing.T) {
	red := color.NRGBA{R: 200, A: 255}
	cube, slab := Icon(voxel.Block{Color: red}, 0), Icon(voxel.Block{Color: red, Shape: voxel.Slab()}, 0)
	if top := cube.RGBAAt(48, 18); top != (color.RGBA{R: 200, A: 255}) || slab.RGBAAt(48, 18).A != 0 || cube.RGBAAt(1, 1).A != 0 {
		t.Errorf("the cube's top is %v, and there the slab is %v", top, slab.RGBAAt(48, 18))
	}
}

func TestBuildsOnATurnedShipAndKeepsItOverAReload(t *testing.T) {
	b, s := open(t, `{"nodes": [{"name": "raft", "position": [0, 0, 5], "rotation": [0, 90, 0], "body": {"type": "kinematic"},
	  "voxels": {"blocks": {"plank": {}}, "fills": [{"block": "plank", "from": [3, 0, 0]}]}}]}`)
	// The raft's +Z is the world's +X.
	target := b.Aim(math32.Vector3{X: 4, Y: 0.5, Z: 1.5}, math32.Vector3{X: -1}, 9)
	must(t, b.Place(target))
	spot := session.Spot{On: "raft", Cell: voxel.Cell{X: 3, Z: 1}}
	if !s.Reload() || s.At(spot).Block.Texture != "brick" || s.Live().Grid().Count() != 0 {
		t.Errorf("aimed at %+v, and the raft has %+v (%v)", target, s.At(spot), s.Problem())
	}
	if must(t, b.Undo()); s.Unsaved() {
		t.Error("undoing leaves something unsaved")
	}
}
