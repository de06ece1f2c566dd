package plugin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// lying are shapes that, turned about X by tilt degrees, rest with their origins 0.3 m up.
var lying = map[string]struct {
	shape plugin.Shape
	tilt  float64
}{
	"box":             {box(1, 0.6, 0.8), 0},
	"sphere":          {plugin.Sphere{Radius: 0.3}, 0},
	"capsule":         {plugin.Capsule{Radius: 0.3, Height: 1.5}, 90},
	"drum":            {plugin.Cylinder{Radius: 0.5, Height: 0.6}, 0},
	"roller":          {plugin.Cylinder{Radius: 0.3, Height: 1.2}, 90},
	"off-centre hull": {corners(mgl64.Vec3{1, -0.3, 0}, mgl64.Vec3{2, 0.2, 1}), 0},
	"mesh":            {plugin.Mesh{Mesh: must(corners(mgl64.Vec3{-0.5, -0.3, -0.5}, mgl64.Vec3{0.5, 0.3, 0.5}).Mesh())}, 0},
}

func (r *rig) lay(name string, x, y, z float64, options ...option) prop {
	node := r.at(x, y, z)
	node.SetRotationX(degrees(lying[name].tilt))
	return r.dynamic(node, lying[name].shape, options...)
}

func TestEveryShapeComesToRest(t *testing.T) {
	for name := range lying {
		onEachFloor(t, name, func(r *rig) {
			onSeams, between := r.lay(name, 0, 1.3, 0), r.lay(name, 5.37, 1.3, 0.21)
			r.run(2)
			for p, want := range map[prop][2]float64{onSeams: {0, 0}, between: {5.37, 0.21}} {
				r.near("the node", p.node.Position(), vec(want[0], 0.3, want[1]), 0.01)
				about(r, "its height", p.Position().Y, 0.3, 1e-3)
				r.asleep(p)
			}
		})
	}
}

func TestTumblingShapesLandOnAFace(t *testing.T) {
	onEachFloor(t, "dice", func(r *rig) {
		random := rand.New(rand.NewPCG(1, 1))
		var dice []prop
		for i := range 8 {
			shapes := []plugin.Shape{box(0.6, 0.6, 0.6), corners(mgl64.Vec3{-0.3, -0.3, -0.3}, mgl64.Vec3{0.3, 0.3, 0.3}), plugin.Cylinder{Radius: 0.3, Height: 0.6}}
			node := r.at(float64(4*i-14), 2, 0)
			node.SetRotation(6*random.Float32(), 6*random.Float32(), 6*random.Float32())
			dice = append(dice, r.dynamic(node, shapes[i%3], spinning(100, 200, 0)))
		}
		for range 300 {
			r.run(tick)
			for _, p := range dice {
				if p.Position().Y < 0.28 {
					r.Fatalf("at tick %d one has sunk to %v", r.Tick(), p.Position())
				}
			}
		}
		for i, p := range dice {
			if about(r, "a height", p.Position().Y, 0.3, 2e-3); i%3 < 2 { // cylinders may roll on
				r.asleep(p)
			}
		}
	})
}

func TestAStackOfTenStandsSleepsAndWakes(t *testing.T) {
	onEachFloor(t, "crates", func(r *rig) {
		var stack []prop
		for i := range 10 {
			stack = append(stack, r.crate(0.02*float64(i%2), 0.5+float64(i), 0))
		}
		for range 2 {
			r.run(5)
			for i, p := range stack {
				r.near(fmt.Sprint("crate ", i), p.Position(), vec(0.02*float64(i%2), 0.5+float64(i), 0), 0.03)
				r.asleep(p)
			}
			do(stack[9].ApplyImpulse(vec(0, -0.1, 0)))
		}
	})
}

func TestAHeavyCrateRestsOnALightOne(t *testing.T) {
	r := newRig(t)
	r.floor()
	light, heavy := r.crate(0, 0.5, 0), r.crate(0, 1.5, 0, mass(100))
	r.run(5)
	r.near("the light one", light.Position(), vec(0, 0.5, 0), 0.02)
	r.near("the heavy one", heavy.Position(), vec(0, 1.5, 0), 0.02)
	r.asleep(heavy)
}

func TestSlidingCrossesSeams(t *testing.T) {
	for name := range lying {
		for _, speed := range []float64{2, 15} {
			onEachFloor(t, fmt.Sprint(name, " at ", speed), func(r *rig) {
				p := r.lay(name, -15, 0.3, -1, friction(0), moving(speed, 0, speed/10))
				for range 120 {
					r.run(tick)
					if about(r, "the height", p.Position().Y, 0.3, 2e-3); r.Failed() {
						return
					}
				}
				r.near("the velocity", p.Velocity(), vec(speed, 0, speed/10), 0.01)
			})
		}
	}
}

func TestFrictionStopsACrateInTheComputedDistance(t *testing.T) {
	onEachFloor(t, "crate", func(r *rig) {
		p := r.lay("box", 0, 0.3, 0, moving(4.8, 0, 1.4)) // 5 m/s
		r.run(2)
		distance := 25/(2*0.5*gravity) - 5*tick/2
		r.near("the crate", p.Position(), vec(0.96*distance, 0.3, 0.28*distance), 0.03)
		r.asleep(p)
	})
}

func TestASkidBecomesARoll(t *testing.T) {
	// The speed left is 1/(1 + I/mr²). The capsule's cylinder has 9/13 of its mass.
	for name, share := range map[string]float64{"sphere": 5.0 / 7, "roller": 2.0 / 3, "capsule": 1 / (1 + 0.5*9/13 + 0.4*4/13)} {
		onEachFloor(t, name, func(r *rig) {
			p := r.lay(name, -10, 0.3, 0.5, moving(4, 0, 0))
			r.run(0.35)
			r.near("the velocity", p.Velocity(), vec(4*share-0.35*0.025*gravity*(1-share), 0, 0), 0.03)
			r.run(3)
			about(r, "the height", p.Position().Y, 0.3, 1e-3)
			about(r, "the speed after 3 s of drag and rolling resistance", p.Velocity().X, 4*share*math.Exp(-0.3*(1-share))-3*0.025*gravity*(1-share), 0.05)
		})
	}
}

func TestACrateSlidesOnlyPastTheAngleOfFriction(t *testing.T) {
	for _, angle := range []float64{20, 25.5, 27.5, 40} { // atan 0.5 is 26.6°
		r := newRig(t)
		ramp := r.at(0, 0, 0)
		ramp.SetRotation(0, 0, degrees(angle))
		r.body(plugin.Static, under(ramp, 0, -0.5, 0), box(100, 1, 10), friction(1))
		p := r.dynamic(under(ramp, 0, 0.25, 0), box(1, 0.5, 1), friction(0.25))
		r.run(2)
		sin, cos := math.Sincos(angle * math.Pi / 180)
		speed := 2 * gravity * max(sin-0.5*cos, 0)
		r.near(fmt.Sprint("the velocity at ", angle), p.Velocity(), vec(-speed*cos, -speed*sin, 0), 0.02)
		r.near("its place on the ramp", p.node.Position(), vec(-speed*(1+tick/2), 0.25, 0), 0.02)
	}
}

func TestABallRollsDownSlopeBlocks(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	slope := voxel.Voxel{Block: must(grid.Define(voxel.Block{Shape: voxel.Slope()}))}
	for i := range 12 {
		do(grid.Fill(cell(i, i, -2), cell(i, i, 2), slope))
		do(grid.Fill(cell(i, i-1, -2), cell(i, -1, 2), stone))
	}
	p := r.dynamic(r.at(11, 11+0.3*math.Sqrt2, 0), plugin.Sphere{Radius: 0.3})
	r.run(2)
	along := 2 * gravity / 2 * 5 / 7 * (1 - 0.1*2/7) // less the drag on its spin
	r.near("the velocity", p.Velocity(), vec(-along, -along, 0), 0.15)
}

func TestBounces(t *testing.T) {
	for _, e := range []float64{0, 0.5, 0.8} {
		onEachFloor(t, fmt.Sprint(e), func(r *rig) {
			for _, name := range []string{"sphere", "box"} {
				p, apex := r.lay(name, 0, 2.3, 0, bouncy(e)), 0.0
				r.run(0.7)
				for range 60 {
					r.run(tick)
					apex = max(apex, float64(p.Position().Y)-0.3)
				}
				about(r, "the rebound of a "+name, apex, 2*e*e, 0.08)
				r.run(8)
				r.asleep(p)
				p.Dispose()
			}
		})
	}
}

func TestAPerfectBallKeepsItsHeight(t *testing.T) {
	r := newRig(t)
	r.floor(bouncy(1))
	p, apex := r.lay("sphere", 0, 2.3, 0), 0.0
	r.run(20)
	for range 90 {
		r.run(tick)
		apex = max(apex, float64(p.Position().Y))
	}
	about(t, "the apex after 15 bounces", apex, 2.3, 0.01)
}

func TestACollisionKeepsMomentum(t *testing.T) {
	for e, want := range map[float64][2]float64{0: {1, 1}, 1: {-2, 2}} {
		r := weightless(t)
		target := r.crate(3, 0, 0, mass(3))
		r.run(1) // it falls asleep
		ball := r.dynamic(r.at(0, 0, 0), plugin.Sphere{Radius: 0.5}, moving(4, 0, 0), bouncy(e))
		r.run(1)
		r.near("the ball's velocity", ball.Velocity(), vec(want[0], 0, 0), 0.01)
		r.near("the target's", target.Velocity(), vec(want[1], 0, 0), 0.01)
	}
}

func TestConveyorsCarryCrates(t *testing.T) {
	belt := &plugin.Surface{Grip: 1, Velocity: vec(1, 0, -0.5)}
	r := newRig(t)
	r.floor(func(s *plugin.BodySettings) { s.Surface = belt })
	p := r.crate(0, 0.5, 0)
	r.run(2)
	r.near("the velocity on a body", p.Velocity(), belt.Velocity, 0.01)

	r = newRig(t)
	grid, p := r.voxels(), r.crate(0, 0.5, 0)
	r.run(1)
	do(grid.Fill(cell(-9, -1, -9), cell(9, -1, 9), voxel.Voxel{Block: must(grid.Define(voxel.Block{Surface: belt}))}))
	r.run(2)
	r.near("the velocity on blocks", p.Velocity(), belt.Velocity, 0.01)
}

func TestFastBodiesDoNotTunnel(t *testing.T) {
	for name := range lying {
		for _, speed := range []float64{50, 1000} {
			onEachFloor(t, fmt.Sprint(name, " at ", speed), func(r *rig) {
				node := r.at(0.3, 30, 0.4)
				node.SetRotation(0.3, 0.2, 0.1)
				p := r.dynamic(node, lying[name].shape, moving(0, -speed, 0))
				for range 60 {
					r.run(tick)
					if at := r.drawn(node, 0, 0, 0); at.Y < -2 && math.Abs(float64(at.X)) < 17 && math.Abs(float64(at.Z)) < 2 && p.Velocity().Y < -float32(speed)/10 {
						r.Fatalf("at tick %d it is at %v", r.Tick(), at)
					}
				}
			})
		}
	}
}

func TestSleepersWakeWhenTheirSupportGoes(t *testing.T) {
	for name, support := range map[string]func(*rig) (remove func()){
		"dug": func(r *rig) func() {
			grid := r.voxels()
			return func() { do(grid.Fill(cell(-1, -1, -1), cell(0, -1, 0), voxel.Voxel{})) }
		},
		"voxels removed": func(r *rig) func() {
			r.voxels()
			return func() { r.scene.RemoveAt(0) }
		},
		"disposed": func(r *rig) func() { return r.floor().Dispose },
		"teleported": func(r *rig) func() {
			p := r.body(plugin.Kinematic, r.at(0, -0.5, 0), box(2, 1, 2))
			return func() { do(p.Teleport(vec(50, 0, 0))) }
		},
		"lowered": func(r *rig) func() {
			p := r.body(plugin.Kinematic, r.at(0, -0.5, 0), box(2, 1, 2))
			return func() { do(p.SetVelocity(vec(0, -20, 0))) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			remove := support(r)
			r.lay("drum", 0, 0.3, 0)
			top := r.lay("sphere", 0, 0.9, 0)
			r.run(2)
			r.asleep(top)
			remove()
			r.run(1)
			about(t, "the speed after a second", top.Velocity().Y, -gravity, 0.2)
		})
	}
}

func TestABodyWaitsInUnloadedVoxels(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	do(grid.SetLoaded(cell(-5, 0, -5), cell(5, 9, 5), false))
	inside, stacked, above := r.crate(0, 5, 0), r.crate(0, 6, 0), r.crate(3, 12, 0)
	edge, lid := r.crate(-3, 9.4, 0), r.crate(-3, 10.5, 0)
	r.run(2)
	for p, want := range map[prop]float64{inside: 5, stacked: 6, above: 10.5, edge: 9.4, lid: 10.5} {
		about(t, "a height while unloaded", p.Position().Y, want, 1e-3)
	}
	do(grid.SetLoaded(cell(-5, 0, -5), cell(5, 9, 5), true))
	r.run(3)
	for p, want := range map[prop]float64{inside: 0.5, stacked: 1.5, above: 0.5} {
		about(t, "a height once loaded", p.Position().Y, want, 5e-3)
	}
}

func TestABuriedBodyComesOutGently(t *testing.T) {
	for name := range lying {
		onEachFloor(t, name, func(r *rig) {
			p := r.lay(name, 0.1, 0.15, 0.1)
			for range 90 {
				if r.run(tick); p.Position().Y > 0.35 {
					r.Fatalf("it is thrown to %v", p.Position())
				}
			}
			r.near("the body", p.Position(), vec(0.1, 0.3, 0.1), 0.1)
		})
	}
}

func TestAHeapSettlesInItsBin(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	do(grid.Fill(cell(-3, 0, -3), cell(2, 20, 2), stone))
	do(grid.Fill(cell(-2, 0, -2), cell(1, 20, 1), voxel.Voxel{}))
	var heap []prop
	for i := range 40 {
		name := [...]string{"box", "sphere", "capsule", "drum", "mesh"}[i%5]
		heap = append(heap, r.lay(name, float64(i%2)*1.2-0.6+0.01*float64(i), 1+0.4*float64(i), float64(i/2%2)*1.6-0.8))
	}
	r.run(12)
	var speeds []float32
	for _, p := range heap {
		at := p.Position()
		if speeds = append(speeds, new(p.Velocity()).Length()); at.Y < 0.29 || max(at.X, -at.X, at.Z, -at.Z) > 1.71 {
			t.Errorf("a body is in a wall, at %v", at)
		}
	}
	slices.Sort(speeds) // a few round ones may still be rolling off
	about(t, "the median speed", speeds[len(speeds)/2], 0, 0.05)
}

func TestARollingBallComesToRest(t *testing.T) {
	r := newRig(t)
	r.floor()
	ball := r.lay("sphere", 0, 0.3, 0, moving(1, 0, 0))
	r.run(10) // it rolls off at 5/7 m/s, and loses over 0.07 m/s each second
	r.asleep(ball)
}

func TestLayersChooseWhatCollides(t *testing.T) {
	r := newRig(t)
	r.floor(func(s *plugin.BodySettings) { s.Layer, s.Ignores = "grate", []string{"sand"} })
	plain := r.crate(0, 0.5, 0)
	sand := r.crate(2, 0.5, 0, func(s *plugin.BodySettings) { s.Layer = "sand" })
	ghost := r.crate(4, 0.5, 0, func(s *plugin.BodySettings) { s.Ignores = []string{"grate"} })
	r.run(1)
	for p, want := range map[prop]float64{plain: 0, sand: -gravity, ghost: -gravity} {
		about(t, "a speed", p.Velocity().Y, want, 1e-4)
	}
}

func TestAChangeWakesOnlyWhatItTouches(t *testing.T) {
	r := newRig(t)
	grid := r.voxels()
	undermined, removed, rider := r.crate(0.5, 0.5, 0.5), r.crate(8.5, 0.5, 0.5), r.crate(8.5, 1.5, 0.5)
	for x := range 8 {
		r.crate(float64(3*x), 0.5, 4.5)
	}
	r.run(2)
	awake := func(after string, want int) {
		t.Helper()
		do(r.Step())
		if got := len(link.Of(r.World).Sim.Awake()); got != want {
			t.Errorf("after %s, %d bodies are awake, not %d", after, got, want)
		}
	}
	awake("a rest", 0)
	do(grid.Fill(cell(-1, -1, -1), cell(1, -1, 1), voxel.Voxel{}))
	awake("digging", 1)
	undermined.Dispose()
	removed.Dispose()
	awake("removing a support", 1)
	rider.Dispose()
	r.crate(-8, 5, 0)
	awake("adding a body", 1)
}
