package navigate_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

var (
	levels    = flag.Uint64("levels", 12, "how many random levels of each kind to walk")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first")
)

const levelSize = 20 // m

type dice struct{ *rand.Rand }

func roll(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) in(low, high float64) float64 { return low + (high-low)*d.Float64() }

// blockLevel has terraces, pits, ponds, roofs, shaped blocks and towers with ladders.
func blockLevel(r *rig, d dice) {
	r.fill("stone", 0, levelSize-1, -4, -1, 0, levelSize-1)
	for range 45 {
		x, z := d.IntN(levelSize), d.IntN(levelSize)
		x1, z1, y := x+d.IntN(4), z+d.IntN(4), d.IntN(3)
		switch d.IntN(10) {
		case 0:
			r.fill("air", x, x1, -4, 6, z, z1)
		case 1:
			r.fill("stone", x-1, x1+2, -4, -1, z-1, z1+2)
			r.fill("water", x, x1+1, -3, -1, z, z1+1)
		case 2:
			r.fill([]string{"stone", "slab"}[d.IntN(2)], x, x1, y+1, y+1, z, z1)
		case 3:
			r.fill("stone", x, x1, 0, y+2, z, z1)
			r.fill("ladder", x-1, x-1, 0, y+2, z, z)
		case 4, 5:
			v := r.voxel([]string{"slab", "slope", "stairs"}[d.IntN(3)])
			v.Facing = voxel.Facing(d.IntN(4))
			r.ok(r.grid.Fill(voxel.Cell{X: x, Y: y / 2, Z: z}, voxel.Cell{X: x1, Y: y / 2, Z: z}, v))
		default:
			r.fill("stone", x, x1, 0, y, z, z1)
		}
	}
}

func litter(r *rig, d dice, count int) {
	for range count {
		node := r.node(at(d.in(0, levelSize), d.in(-0.5, 1.5), d.in(0, levelSize)))
		node.RotateY(float32(d.in(0, math.Pi)))
		if d.IntN(3) == 0 {
			node.RotateX(float32(d.in(0, 1.2)))
		}
		var shape plugin.Shape = plugin.Box{Size: mgl64.Vec3{d.in(0.1, 5), d.in(0.1, 2.5), d.in(0.5, 5)}}
		switch d.IntN(8) {
		case 0:
			shape = plugin.Sphere{Radius: d.in(0.3, 2)}
		case 1:
			shape = plugin.Cylinder{Radius: d.in(0.2, 2), Height: d.in(0.3, 3)}
		case 2:
			shape = plugin.Capsule{Radius: 0.4, Height: d.in(1, 4)}
		}
		r.solid(node, shape)
	}
}

// shapeLevel has islands of floor, under shapes at any angle.
func shapeLevel(r *rig, d dice) {
	for i := range 9 {
		x, z, gap := float64(i%3*7), float64(i/3*7), max(d.in(-1, 2.5), 0)
		r.block(x, x+7-gap, -3, d.in(-0.6, 0.6), z, z+7-gap)
	}
	litter(r, d, 25)
}

// meshLevel has rough hills, some too steep.
func meshLevel(r *rig, d dice) {
	const n = 14
	var m mesh.Mesh
	rough := d.in(0.3, 1.2)
	for i := range uint32(n * n) {
		m.Vertices = append(m.Vertices, mgl64.Vec3{1.6*float64(i%n) + d.in(-0.4, 0.4), d.in(-rough, rough), 1.6*float64(i/n) + d.in(-0.4, 0.4)})
		if i%n > 0 && i >= n {
			m.Triangles = append(m.Triangles, [3]uint32{i, i - n, i - 1}, [3]uint32{i - 1, i - n, i - n - 1})
		}
	}
	r.solid(r.node(vec{}), plugin.Mesh{Mesh: &m})
	litter(r, d, 6)
}

var kindsOfLevel = []struct {
	name  string
	build func(*rig, dice)
}{{"blocks", blockLevel}, {"shapes", shapeLevel}, {"mesh", meshLevel}}

func anyone(d dice) tuning {
	return func(s *controllers.Settings) {
		if d.IntN(3) == 0 {
			return
		}
		s.Width, s.Height, s.StepHeight = d.in(0.4, 0.9), d.in(1.3, 2), d.in(0.25, 0.6)
		s.CrouchHeight, s.MaxSlope, s.JumpHeight = s.Height*d.in(0.6, 0.8), d.in(35, 55), d.in(0.5, 2)
		s.MaxSpeed, s.Acceleration, s.AirControl = d.in(3, 8), d.in(20, 60), d.in(0.25, 1)
	}
}

// somewhere returns a point on top of the level, or on its floor.
func somewhere(r *rig, d dice) vec {
	from := at(d.in(0, levelSize), []float64{9, 0.9}[d.IntN(2)], d.in(0, levelSize))
	hit, _ := r.world.Raycast(math32.NewRay(&from, &vec{Y: -1}), 20, plugin.Filter{})
	return hit.Point
}

func TestEveryPathFoundOnRandomLevelsIsWalked(t *testing.T) {
	for _, level := range kindsOfLevel {
		t.Run(level.name, func(t *testing.T) {
			walked, legs := 0, map[navigate.Action]int{}
			for seed := *firstSeed; seed < *firstSeed+*levels; seed++ {
				for _, kind := range []string{"capsule", "box"} {
					r, d := newRig(t, kind), roll(seed)
					level.build(r, d)
					c := r.add(at(-50, 0, 0), anyone(d))
					for trip := range 8 {
						r.ok(c.Teleport(at(-50, 0, 0)))
						path, err := r.nav.Find(c, somewhere(r, d), somewhere(r, d))
						if err != nil {
							continue
						}
						if fault := walk(r, c, path); fault != "" {
							t.Errorf("seed %d, %s, trip %d: %s", seed, kind, trip, fault)
						}
						for _, w := range path[1:] {
							legs[w.Action]++
						}
						walked++
					}
					r.world.Close()
				}
			}
			t.Logf("%d paths, with legs %v", walked, legs)
			if walked < int(*levels)*4 || legs[navigate.Jump] == 0 {
				t.Errorf("%d paths with legs %v are too few to tell", walked, legs)
			}
		})
	}
}

// walk sends a character along a path. It must arrive in the time that the path's legs call for.
func walk(r *rig, c character, path navigate.Path) (fault string) {
	start, goal, s := path[0].Position, path[len(path)-1].Position, c.Settings()
	start.Y += float32(s.Width / 2) // the box rests on the highest ground under it
	r.ok(c.Teleport(start))
	r.ok(r.nav.GoTo(c, goal))
	allowed := 3.0
	for i, w := range path[1:] {
		speed := map[navigate.Action]float64{navigate.Crouch: s.MaxSpeed / 2, navigate.Swim: s.SwimSpeed, navigate.Climb: s.ClimbSpeed}[w.Action]
		if speed == 0 {
			speed = s.MaxSpeed
		}
		if allowed += 0.3 + 1.3*path[i:i+2].Length()/speed; w.Action >= navigate.Jump {
			allowed += 1.5
		}
	}
	clear(r.failures)
	r.settle(allowed, c)
	defer r.nav.Stop(c)
	if feet := c.Feet(); r.nav.Status(c) != navigate.Arrived || apart(feet, goal) > 0.5 || math32.Abs(feet.Y-goal.Y) > float32(s.Height+s.Width)/2 {
		return fmt.Sprintf("after up to %.1f s it is %v %v at %.2f, on its way from %.2f to %.2f", allowed, r.nav.Status(c), r.failures[c.Parent()], feet, start, goal)
	}
	return ""
}

func TestWhatIsCachedChangesNoPath(t *testing.T) {
	for seed := range uint64(4) {
		warm, d := newRig(t, "box"), roll(seed)
		blockLevel(warm, d)
		c := warm.add(at(-50, 0, 0))
		var blocks [][3]float64
		for range 12 {
			x, y, z := d.IntN(levelSize), d.IntN(4)-1, d.IntN(levelSize)
			warm.fill([]string{"air", "stone", "ladder"}[d.IntN(3)], x, x+d.IntN(2), y, y+d.IntN(3), z, z)
			b := [3]float64{d.in(0, levelSize), d.in(0.3, 3), d.in(0, levelSize)}
			blocks = append(blocks, b)
			warm.block(b[0], b[0]+1, 0, b[1], b[2], b[2]+1)

			cold := newRig(t, "box")
			cold.grid = warm.grid.Clone()
			must(plugin.AttachVoxels(cold.world, cold.node(vec{}), cold.grid))
			for _, b := range blocks {
				cold.block(b[0], b[0]+1, 0, b[1], b[2], b[2]+1)
			}
			twin := cold.add(at(-50, 0, 0))
			for range 10 {
				from, to := somewhere(warm, d), somewhere(warm, d)
				got, _ := warm.nav.Find(c, from, to)
				if wanted, _ := cold.nav.Find(twin, from, to); !slices.Equal(got, wanted) {
					t.Fatalf("seed %d: after edits it finds %v, and afresh %v", seed, got, wanted)
				}
			}
		}
	}
}
