package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// In metres.
const (
	sight = 80
	reach = 6
)

var errNoTarget = errors.New("there is nothing to dig or to build on")

// game is all but the window.
type game struct {
	folder   string
	scene    *core.Node
	world    *plugin.World
	grid     *voxel.Grid
	streamer *voxel.Streamer
	hero     controllers.Character
	camera   *controllers.Camera
	eye      core.INode
	held     voxel.BlockID
}

// place is where the player left off.
type place struct {
	Feet       struct{ X, Y, Z float64 }
	Yaw, Pitch float64
}

func newGame(folder string, eye core.INode) *game {
	land, player := core.NewNode(), core.NewNode()
	g := &game{folder: folder, scene: core.NewNode().Add(land).Add(player).Add(eye), eye: eye, held: inventory[0]}
	g.world = must(plugin.NewWorld(g.scene, plugin.DefaultSettings()))

	grid := must(voxel.NewEndlessGrid(1, mgl64.Vec3{}))
	defineBlocks(grid)
	must(plugin.AttachVoxels(g.world, land, grid))

	start := must(loadPlace(folder))
	feet := mgl64.Vec3{start.Feet.X, start.Feet.Y, start.Feet.Z}
	check(g.world.Recenter(feet))
	feet = feet.Sub(g.world.Origin())
	player.SetPosition(float32(feet[0]), float32(feet[1]), float32(feet[2]))
	hero := must(controllers.AttachBox(g.world, player, controllers.DefaultSettings()))
	firstPerson := controllers.DefaultCameraSettings()
	firstPerson.Distance, firstPerson.Yaw, firstPerson.Pitch = 0, start.Yaw, start.Pitch
	g.camera = must(controllers.AttachCamera(g.world, eye, hero, firstPerson))

	streamer := must(voxel.Stream(grid, voxel.StreamSettings{
		Around:   voxel.Near(hero),
		Radius:   sight,
		Height:   48,
		Generate: generate,
		Store:    voxel.Folder(folder),
	}))
	check(streamer.Wait()) // the first chunks
	g.grid, g.hero, g.streamer = grid, hero, streamer
	return g
}

func (g *game) update(elapsed time.Duration) error {
	feet, _ := g.hero.State()
	return errors.Join(g.world.Recenter(feet), g.streamer.Update(), g.world.Update(elapsed))
}

func (g *game) close() error {
	defer g.world.Close()
	return errors.Join(g.streamer.Close(), g.savePlace())
}

func (g *game) aim() (plugin.Hit, bool) {
	ray := math32.NewRay(new(g.eye.Position()), new(g.camera.Forward()))
	hit, ok := g.world.Raycast(ray, reach, plugin.Filter{Skip: g.hero, Passable: true, Origin: g.world.Origin()})
	return hit, ok && hit.Voxel.Block != voxel.Air
}

// dig removes the block in sight, with a flower that grows on it.
func (g *game) dig() (voxel.Cell, error) {
	hit, ok := g.aim()
	if !ok {
		return hit.Cell, errNoTarget
	}
	top := hit.Cell
	if above := top.Beside(math32.Vector3{Y: 1}); g.grid.At(above).Block == flower {
		top = above
	}
	return hit.Cell, g.grid.Fill(hit.Cell, top, voxel.Voxel{})
}

// build puts the held block against the one in sight, or in place of a flower, unless the player is in the way.
func (g *game) build() (voxel.Cell, error) {
	hit, ok := g.aim()
	at := hit.Beside
	if hit.Voxel.Block == flower {
		at = hit.Cell
	}
	inside := g.world.Overlap(nil, math32.Box3{Max: math32.Vector3{X: 1, Y: 1, Z: 1}}, plugin.Filter{Origin: g.grid.Corner(at)})
	if !ok || slices.ContainsFunc(inside, func(h plugin.Hit) bool { return h.Node == g.hero.Parent() }) {
		return at, errNoTarget
	}
	v := voxel.Voxel{Block: g.held}
	if ahead := g.camera.Forward(); math32.Abs(ahead.Z) > math32.Abs(ahead.X) {
		v.Facing = voxel.PlusZ // a fence stands across the way
	}
	return at, g.grid.Set(at, v)
}

func loadPlace(folder string) (p place, err error) {
	path := filepath.Join(folder, "player.json")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		p.Feet.X, p.Feet.Y, p.Feet.Z = 0.5, float64(groundAt(0, 0)+1), 0.5
		return p, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &p)
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// savePlace replaces the file in one step, so that a crash leaves no half of a file.
func (g *game) savePlace() error {
	p, path := place{}, filepath.Join(g.folder, "player.json")
	feet, _ := g.hero.State()
	p.Feet.X, p.Feet.Y, p.Feet.Z = feet.Elem()
	p.Yaw, p.Pitch = g.camera.Angles()
	if err := os.MkdirAll(g.folder, 0o777); err != nil {
		return err
	}
	return plugin.WriteSaved(path, must(json.Marshal(p)))
}
