package walk_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// hills are 40 m square, with level valleys.
func hills(dice *rand.Rand) *mesh.Mesh {
	const side = 41
	m, rough := &mesh.Mesh{}, dice.Float64()*dice.Float64()
	for i := range uint32(side * side) {
		x, z := float64(i/side), float64(i%side)
		m.Vertices = append(m.Vertices, mgl64.Vec3{x, max(math.Sin(x/3)+math.Cos(z/4)+rough*dice.Float64(), 0.5), z})
		if x < side-1 && z < side-1 {
			m.Triangles = append(m.Triangles, [3]uint32{i, i + 1, i + side}, [3]uint32{i + 1, i + side + 1, i + side})
		}
	}
	return m
}

// roam lets characters of random build run and jump on hills for five seconds.
func roam[C controllers.Character](seed uint64, attach func(*plugin.World, core.INode, controllers.Settings) (C, error), compare func(skimmed, whole walk.End)) {
	scene, dice := core.NewNode(), rand.New(rand.NewPCG(seed, 0))
	world := must(plugin.NewWorld(scene, plugin.DefaultSettings()))
	defer world.Close()
	place := func(x, y, z int) *core.Node {
		node := core.NewNode()
		node.SetPosition(float32(x), float32(y), float32(z))
		scene.Add(node)
		return node
	}
	ground := plugin.DefaultBodySettings(plugin.Static)
	ground.Shape = plugin.Mesh{Mesh: hills(dice)}
	must(plugin.AttachBody(world, place(0, 0, 0), ground))
	var crowd []C
	for i := range 49 {
		s := controllers.DefaultSettings()
		s.Width, s.MaxSpeed = []float64{0.3, 0.6, 1.2}[dice.IntN(3)], []float64{1, 5, 5, 25}[dice.IntN(4)]
		s.StepHeight, s.EdgeGuard = []float64{0, 0.05, 0.4, 0.55}[dice.IntN(4)], dice.IntN(2) == 0
		c := must(attach(world, place(i%7*5+5, 3, i/7*5+5), s))
		walk.FigureOf(link.ComponentOf(any(c).(link.Tied)).Member.(*sim.Actor)).AuditSkims(compare)
		crowd = append(crowd, c)
	}
	for range 300 {
		c := crowd[dice.IntN(len(crowd))]
		sin, cos := math.Sincos(7 * dice.Float64())
		if c.Move(math32.Vector3{X: float32(cos), Z: float32(sin)}); dice.IntN(6) == 0 {
			c.Jump()
		}
		must(0, world.Step())
	}
}

func TestASkimEndsWhereTheWholeStrideDoes(t *testing.T) {
	for kind, run := range map[string]func(uint64, func(skimmed, whole walk.End)){
		"box":     func(seed uint64, compare func(_, _ walk.End)) { roam(seed, controllers.AttachBox, compare) },
		"capsule": func(seed uint64, compare func(_, _ walk.End)) { roam(seed, controllers.AttachCapsule, compare) },
	} {
		skims := map[motor.Ground]int{}
		for seed := range uint64(6) {
			run(seed, func(skimmed, whole walk.End) {
				skims[skimmed.Ground]++
				// On a crease, two faces are within a graze of the feet. Each stride may rest on another.
				apart, sameFace := skimmed.Feet.Sub(whole.Feet).Len(), skimmed.Normal.Sub(whole.Normal).Len() < 1e-6
				if apart > geom.Graze || apart < 1e-9 && !sameFace || skimmed.Ground != whole.Ground || skimmed.Walls != whole.Walls {
					t.Errorf("%s, seed %d: a skim ends %+v, and the whole stride %+v", kind, seed, skimmed, whole)
				}
			})
		}
		if skims[motor.Grounded] < 1000 || skims[motor.Airborne] < 1000 {
			t.Errorf("%s: too few skims to tell: %v", kind, skims)
		}
	}
}
