package plugin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

func speedOf(p prop) float64 { return float64(new(p.Velocity()).Length()) }

func TestADoorPressesNothingThroughTheFloor(t *testing.T) {
	for name := range lying {
		onEachFloor(t, name, func(r *rig) {
			p, door := r.lay(name, 0.3, 0.3, 0, mass(15)), r.body(plugin.Kinematic, r.at(1, 2.5, 0.1), box(4, 3, 0.4), moving(0, -2, 0))
			for i := range 150 {
				if i == 30 || i == 90 {
					do(door.SetVelocity(vec(0, float64(i-30)/30, 0)))
				}
				if r.run(tick); p.Position().Y < 0.28 || speedOf(p) > 6 {
					r.Fatalf("at tick %d it is at %v, and moves at %v", i, p.Position(), p.Velocity())
				}
			}
		})
	}
}

func TestAWedgedCrateIsNotFired(t *testing.T) {
	for _, turn := range []float64{0, 1, 3, 10} {
		for _, f := range []float64{0, 0.5} {
			r := newRig(t)
			r.floor()
			r.body(plugin.Static, r.at(0.6, 1, 0), box(0.2, 2, 200))
			ram := r.at(-1.5, 1.02, 0)
			ram.SetRotationY(degrees(turn))
			r.body(plugin.Kinematic, ram, box(1, 2, 40), moving(1, 0, 0))
			p := r.crate(0, 0.5, 0, friction(f))
			for range 80 { // without a bound, it would leave at 1/sin(turn) m/s
				if r.run(tick); speedOf(p) > 3 || p.Position().X > 0.01 {
					t.Fatalf("at %v° and friction %v it is at %v, and moves at %v", turn, f, p.Position(), p.Velocity())
				}
			}
		}
	}
}

func TestALiftRaisesAHeavyCrateOnALightOne(t *testing.T) {
	r := newRig(t)
	lift := r.body(plugin.Kinematic, r.at(0, -0.5, 0), box(4, 1, 4))
	r.crate(0, 0.5, 0)
	heavy := r.crate(0, 1.5, 0, mass(200))
	r.run(1)
	do(lift.SetVelocity(vec(0, 3, 0)))
	r.run(1)
	r.near("the heavy one", heavy.Position(), vec(0, 4.5, 0), 0.01)
}

func TestAKnockedBodyDoesNotTunnel(t *testing.T) {
	for _, kind := range []plugin.BodyType{plugin.Static, plugin.Kinematic} {
		r := weightless(t)
		r.body(kind, r.at(1, 0, 0), box(0.01, 9, 9))
		pebble := r.dynamic(r.at(0, 0, 0), plugin.Sphere{Radius: 0.05})
		r.run(1)
		r.dynamic(r.at(-0.11, 0, 0), plugin.Sphere{Radius: 0.05}, moving(50, 0, 0), mass(100), bouncy(1))
		for range 20 {
			if r.run(tick); pebble.Position().X > 1 {
				t.Fatalf("at tick %d it is at %v", r.Tick(), pebble.Position())
			}
		}
	}
}

func TestAPileSleeps(t *testing.T) {
	onEachFloor(t, "crates", func(r *rig) {
		random := rand.New(rand.NewPCG(1, 1))
		for _, side := range []float64{-2, 2} {
			r.body(plugin.Static, r.at(side, 5, 0), box(1, 10, 5))
			r.body(plugin.Static, r.at(0, 5, side), box(5, 10, 1))
		}
		var pile []prop
		for i := range 40 {
			node := r.at(float64(i%2)*1.2-0.6, 1+float64(i/4)*1.2, float64(i/2%2)*1.2-0.6)
			node.SetRotation(random.Float32(), random.Float32(), random.Float32())
			pile = append(pile, r.dynamic(node, box(0.65, 0.65, 0.65)))
		}
		r.run(8)
		for _, p := range pile {
			r.asleep(p)
		}
	})
}

func TestAStackOfTwentyStands(t *testing.T) {
	r := newRig(t)
	r.floor()
	var top prop
	for i := range 20 {
		top = r.crate(0.02*float64(i%2), 0.5+float64(i), 0)
	}
	r.run(4)
	r.near("the top", top.Position(), vec(0.02, 19.5, 0), 0.05)
	r.asleep(top)
}

func TestAnItemDeepInRockComesToRest(t *testing.T) {
	for name := range lying {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			do(r.voxels().Fill(cell(-9, 0, -9), cell(9, 9, 9), stone))
			p := r.lay(name, 0.3, 4.2, 0.1)
			r.run(4)
			r.asleep(p)
			r.near("the item", p.Position(), vec(0.3, 4.2, 0.1), 2)
		})
	}
}

func TestABodyWhoseFloorIsUnloadedStays(t *testing.T) {
	r := newRig(t)
	grid, p := r.voxels(), r.crate(0, 0.5, 0)
	r.run(1)
	for i, top := range []int{-1, 0} {
		do(grid.SetLoaded(cell(-5, -5, -5), cell(5, top, 5), false))
		r.run(1)
		r.near(fmt.Sprint("the crate, at step ", i), p.Position(), vec(0, 0.5, 0), 1e-3)
	}
}

func TestABodyTurnsMoreThan45DegreesInATick(t *testing.T) {
	r := weightless(t)
	p := r.dynamic(r.at(0, 0, 0), box(4, 0.2, 0.2), spinning(0, 5400, 0))
	r.run(tick)
	r.near("its end", r.drawn(p.node, 2, 0, 0), vec(0, 0, -2), 1e-4)
}

func TestFrictionStopsASpinningCrate(t *testing.T) {
	r := newRig(t)
	r.floor()
	p := r.crate(0, 0.5, 0, spinning(0, 360, 0))
	r.run(0.1) // its corners are √½ m out, and its inertia is 1/6 kg·m²
	about(t, "the spin", p.Spin().Y, 360-0.1*0.5*gravity*math.Sqrt(0.5)*6*180/math.Pi, 4)
}

func TestNothingLeavesAMixer(t *testing.T) {
	names := []string{"box", "sphere", "capsule", "drum", "roller", "mesh"}
	for seed := range uint64(3) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 2))
		r.body(plugin.Static, r.at(0, 0, 0), plugin.Mesh{Mesh: must(corners(mgl64.Vec3{-3, 0, -3}, mgl64.Vec3{3, 4, 3}).Mesh())})
		r.body(plugin.Kinematic, r.at(0.5, 0.6, 0), box(7, 1, 0.3), spinning(0, 40+60*random.Float64(), 0))
		r.body(plugin.Kinematic, r.at(-1, 1.5, 1), box(4, 0.3, 2), spinning(30, 0, 60))
		var props []prop
		for i := range 12 {
			props = append(props, r.lay(names[random.IntN(len(names))], float64(i%3)*1.6-1.6, 2.5+float64(i/6), float64(i/3%2)*3-1.5, mass(math.Pow(1000, random.Float64())), bouncy(float64(i%2)/2)))
		}
		for range 300 {
			r.run(tick)
			for i, p := range props {
				// Each holds a ball of 0.3 m, and a knock may sink it by half of that for a moment. The paddles' tips are slower than 7 m/s.
				if at := p.Position(); min(at.Y, 4-at.Y, 3-at.X, 3+at.X, 3-at.Z, 3+at.Z) < 0.14 || speedOf(p) > 25 {
					t.Fatalf("seed %d, tick %d: body %d is at %v, and moves at %v", seed, r.Tick(), i, at, p.Velocity())
				}
			}
		}
	}
}
