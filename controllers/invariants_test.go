package controllers_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
)

// playground is a yard of thin walls, with rocks, crates, things that nothing stops, and characters.
type playground struct {
	*rig
	dice   *rand.Rand
	crowd  []hero
	crates []*plugin.Body
	fixed  map[any]bool // by node
}

const (
	halfYard = 5.0 // m, from the middle to a wall
	// fastestMover, in m/s, is that of the shuttles and of the tip of the bar.
	fastestMover = 3.0
)

func newPlayground(t *testing.T, seed uint64) *playground {
	p := &playground{rig: newRig(t, ""), dice: rand.New(rand.NewPCG(seed, 10)), fixed: map[any]bool{}}
	fix := func(b *plugin.Body) { p.fixed[b.Parent()] = true }
	fix(p.sheet(2, 2, func(i, j int) vec { return vec{float64(20*i - 10), 0, float64(20*j - 10)} }))
	for _, side := range []float64{-halfYard - 0.05, halfYard} {
		fix(p.block(vec{side, 0, -9}, vec{side + 0.05, 40, 9}))
		fix(p.block(vec{-9, 0, side}, vec{9, 40, side + 0.05}))
	}
	for range 5 {
		turn := mgl64.AnglesToQuat(p.between(0, 6), p.between(0, 6), p.between(0, 6), mgl64.XYZ)
		fix(p.body(plugin.Static, plugin.Box{Size: vec{p.between(0.2, 2), p.between(0.2, 2), p.between(0.2, 1)}}, p.spot(p.between(0, 2)), turn))
	}
	for _, size := range []vec{{0.4, 2, 2}, {2, 0.3, 2}} { // they run right up to the walls, and down to the floor
		from, to := p.spot(size[1]/2+0.02), p.spot(size[1]/2+p.between(0.02, 2))
		from[0], to[0] = -halfYard+size[0]/2, halfYard-size[0]/2
		p.ok(p.body(plugin.Kinematic, plugin.Box{Size: size}, from, mgl64.QuatIdent()).FollowPath(plugin.Path{Points: points(from, to), Speed: fastestMover}))
	}
	p.ok(p.body(plugin.Kinematic, plugin.Box{Size: vec{3, 1, 0.2}}, p.spot(0.9), mgl64.QuatIdent()).SetSpin(v32(vec{0, mgl64.RadToDeg(fastestMover / 1.51), 0})))
	for i := range 6 {
		shape := []plugin.Shape{plugin.Box{Size: vec{p.between(0.3, 1.2), p.between(0.3, 1.2), p.between(0.3, 1.2)}}, plugin.Sphere{Radius: p.between(0.15, 0.6)}}[i%3/2]
		p.crates = append(p.crates, p.body(plugin.Dynamic, shape, p.spot(4+1.5*float64(i%2)), mgl64.QuatIdent(), func(s *plugin.BodySettings) { s.Mass = math.Pow(10, p.between(0, 3)) }))
		p.crowd = append(p.crowd, p.heroOf([]string{"capsule", "box"}[i%2], vec{1.5*float64(i) - 4, 7, p.between(-4, 4)}))
	}
	return p
}

func (p *playground) between(low, high float64) float64 { return low + (high-low)*p.dice.Float64() }

func (p *playground) spot(y float64) vec {
	return vec{p.between(1-halfYard, halfYard-1), y, p.between(1-halfYard, halfYard-1)}
}

func (p *playground) steer() {
	for _, h := range p.crowd {
		sin, cos := math.Sincos(p.between(0, 2*math.Pi))
		h.walk(vec{cos, 0, sin}.Mul(float64(min(p.dice.IntN(8), 1))))
		h.Sprint(p.dice.IntN(4) == 0)
		if h.Crouch(p.dice.IntN(6) == 0); p.dice.IntN(3) == 0 {
			h.Jump()
		}
	}
}

// watch returns a check, for after each tick, of what holds whatever a character meets.
func (p *playground) watch(h hero) func() {
	const step, climb, pushOut = 0.4, 1.2, 3
	// A sprint, the drop from where it starts with a jump on top, and a bounce off the fastest mover.
	fastest := math.Sqrt(8*8+2*g*(7+1.2)) + 2*fastestMover
	last, lastVelocity := h.at(), h.speed()
	return func() {
		at, velocity := h.at(), h.speed()
		p.within("distance from the middle", max(math.Abs(at[0]), math.Abs(at[2])), 0, halfYard-0.28)
		p.within("height", at[1], -0.02, 12)
		p.within("speed", velocity.Len(), 0, fastest)
		explained := max(velocity.Len(), lastVelocity.Len()) + pushOut + fastestMover
		for _, crate := range p.crates {
			if p.at(crate).Sub(at).Len() < 3 {
				explained += p.velocity(crate).Len()
			}
		}
		level := math.Hypot(at[0]-last[0], at[2]-last[2])
		p.within("a tick's level move", level, 0, explained*p.dt+0.15) // a step along a leaning wall gives way by a quarter of the width
		p.within("a tick's rise or fall", math.Abs(at[1]-last[1]), 0, explained*p.dt+step+climb*level)
		for _, hit := range overlaps(p.rig, h) {
			if p.fixed[hit.Node] {
				p.within("depth in a fixed solid", float64(hit.Distance), 0, 0.02)
			}
		}
		last, lastVelocity = at, velocity
	}
}

func TestNothingGoesThroughAWallOrGainsSpeedFromASqueeze(t *testing.T) {
	for seed := range uint64(12) {
		p := newPlayground(t, seed)
		checks := []func(){func() {
			for _, crate := range p.crates {
				at := p.at(crate)
				p.within("a crate's distance from the middle", max(math.Abs(at[0]), math.Abs(at[2])), 0, halfYard)
				p.within("a crate's height", at[1], 0, 20)
				p.within("a crate's speed", p.velocity(crate).Len(), 0, 30)
			}
		}}
		for _, h := range p.crowd {
			checks = append(checks, p.watch(h))
		}
		for range 40 {
			p.steer()
			p.run(0.5, append(checks, func() {
				if p.Failed() {
					p.Fatalf("seed %d, tick %d", seed, p.world.Tick())
				}
			})...)
		}
	}
}
