package main

import (
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
)

// bot plays with the moves that a player has.
type bot struct {
	*game
	t *testing.T
}

func newBot(t *testing.T) bot {
	g := newGame()
	t.Cleanup(g.world.Close)
	g.world.OnTick(g.glide)
	return bot{g, t}
}

// until heads for a place, with the jump button as given, until done or for ten seconds.
func (b bot) until(x, z float32, jump bool, done func() bool) {
	b.t.Helper()
	for range 600 {
		feet := b.hero.Feet()
		b.hero.SetInput(controllers.Input{Move: math32.Vector3{X: x - feet.X, Z: z - feet.Z}, Jump: jump})
		check(b.world.Step())
		if done() {
			return
		}
	}
	b.t.Fatalf("stuck at %v on the way to (%v, %v), with %d coins", b.hero.Feet(), x, z, b.taken)
}

func (b bot) walk(x, z float32) {
	b.t.Helper()
	b.until(x, z, false, func() bool { return math32.Abs(b.hero.Feet().X-x)+math32.Abs(b.hero.Feet().Z-z) < 0.3 })
}

func (b bot) leap(x, z float32) {
	b.t.Helper()
	b.until(x, z, true, func() bool { return b.hero.Ground() == controllers.Grounded })
}

func TestEveryCoinCanBeTaken(t *testing.T) {
	b := newBot(t)
	b.walk(-2, -2)
	b.walk(1, -3.7)
	b.leap(1, -7.5)
	b.walk(1, -7.5)
	b.until(1, -9, false, func() bool { return b.ferry.Position().Y > 4 })
	b.until(1, -9, false, func() bool { return b.ferry.Position().Y < 0.61 })
	b.walk(1, -11.2)
	for range 300 { // the ferry alone carries it up
		b.hero.SetInput(controllers.Input{})
		check(b.world.Step())
	}
	b.walk(1, -24)
	b.walk(3.8, -24)
	b.leap(17, -24)
	b.walk(17, -24)
	if b.taken != 6 || b.status() != "You have every coin!" {
		t.Errorf("took %d coins: %s", b.taken, b.status())
	}
	for _, coin := range b.coins {
		if coin.Parent() != nil {
			t.Errorf("the coin at %v is still there", coin.Position())
		}
	}
}

func TestTheParasolSlowsAFall(t *testing.T) {
	b := newBot(t)
	check(b.hero.Teleport(math32.Vector3{Y: 30}))
	b.until(0, 0, false, func() bool { return b.hero.Feet().Y < 20 })
	from, end := b.hero.Feet().Y, b.world.Tick()+120
	b.until(0, 0, true, func() bool { return b.world.Tick() == end })
	b.animate(0)
	if fell := from - b.hero.Feet().Y; math32.Abs(fell-2*glideFall) > 0.4 || !b.parasol.Visible() {
		t.Errorf("fell %v m in 2 s; the parasol is open: %v", fell, b.parasol.Visible())
	}
	if at := b.shadow.Position(); math32.Abs(at.Y) > 0.001 || !b.shadow.Visible() {
		t.Errorf("the shadow is at %v, not on the turf", at)
	}
}

func TestAMissedJumpReturnsToTheLastIsland(t *testing.T) {
	b := newBot(t)
	check(b.hero.Teleport(math32.Vector3{X: 3, Y: 6, Z: -24}))
	b.walk(3.8, -24)
	b.until(3.8, -24, false, func() bool { return b.hero.Ground() == controllers.Grounded })
	b.until(17, -24, true, func() bool { return b.hero.Velocity().Y < 0 })
	b.until(17, -24, false, func() bool { return b.hero.Feet().Y < 0 }) // with no parasol, the gap is too wide
	b.until(17, -24, false, func() bool { return b.hero.Feet().Y > 0 })
	if feet := b.hero.Feet(); feet != (math32.Vector3{X: 1, Y: 5, Z: -24}) {
		t.Errorf("returned to %v", feet)
	}
}
