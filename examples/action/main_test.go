package main

import (
	"testing"
	"time"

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
	g.world.OnTick(g.tick)
	return bot{g, t}
}

// duel leaves one enemy, at a place, and too stunned to move.
func duel(t *testing.T, at math32.Vector3) (bot, *enemy) {
	b := newBot(t)
	for _, e := range b.enemies[1:] {
		b.scene.Remove(e.node)
	}
	b.enemies = b.enemies[:1]
	b.enemies[0].stunned = 100
	check(b.enemies[0].Teleport(at))
	b.wait(0.1)
	return b, b.enemies[0]
}

func (b bot) wait(seconds float64) {
	for range int(seconds * 60) {
		check(b.world.Step())
	}
}

func (b bot) until(what string, done func() bool) {
	b.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if check(b.world.Step()); ticks > 60*60 {
			b.t.Fatalf("waited in vain until %s; the hero is at %v, with %d enemies left", what, b.hero.Feet(), len(b.enemies))
		}
	}
}

func (b bot) walk(x, z float32) {
	b.t.Helper()
	b.until("it arrives", func() bool {
		way := math32.Vector3{X: x - b.hero.Feet().X, Z: z - b.hero.Feet().Z}
		b.hero.Move(way)
		return way.Length() < 0.15
	})
	b.hero.Move(math32.Vector3{})
}

// fight slashes at whatever comes, until so many enemies are left.
func (b bot) fight(left int) {
	b.t.Helper()
	b.hero.locked = true
	b.until("the enemies are beaten", func() bool {
		if e := b.hero.target(); e != nil && b.hero.doing == none && new(toward(b.hero, e)).Length() < 2.5 {
			b.hero.wanted = slash
		}
		return len(b.enemies) <= left
	})
	b.hero.locked = false
}

func (b bot) near(what string, got, want, within float32) {
	b.t.Helper()
	if !(math32.Abs(got-want) <= within) {
		b.t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

func TestTheCupCanBeWon(t *testing.T) {
	b := newBot(t)
	b.walk(0, 1)
	b.fight(1)
	b.walk(6, 0) // the hero's own weight holds the gate only while it stays
	b.wait(2)
	b.near("the gate's height", float32(b.gate.Travel()), 2.8, 0.03)
	b.walk(3, 2)
	b.wait(1.5)
	b.near("the gate's height", float32(b.gate.Travel()), 0, 0.03)
	b.walk(3, 6)
	b.walk(6, 6)
	b.walk(6, 1.2)
	b.walk(3, 1)
	b.walk(0, -8)
	b.walk(0, -12)
	b.fight(0)
	b.walk(0, -16.5)
	b.hero.SetInput(controllers.Input{Move: math32.Vector3{Z: -1}, Jump: true})
	b.until("it hangs", func() bool { return b.hero.Mode() == controllers.Hanging })
	b.hero.Jump()
	b.until("it has the cup", func() bool { return b.won })
}

func TestTheGateHoldsTheHeroIn(t *testing.T) {
	b, _ := duel(t, math32.Vector3{X: -8, Z: 10})
	b.hero.Move(math32.Vector3{Z: -1})
	b.wait(4)
	b.hero.wanted = roll
	b.wait(1)
	b.near("z, half a width from the gate's face", b.hero.Feet().Z, -9.45, 0.05)
}

func TestASlashLungesAndHitsOnce(t *testing.T) {
	b, e := duel(t, math32.Vector3{Z: 4.6})
	b.hero.wanted = slash
	b.wait(0.8)
	b.near("the lunge", start.Z-b.hero.Feet().Z, 1.5, 0.01)
	b.near("the enemy's health", float32(e.health), 1, 0)
	// 0.41 s in the air at 8 m/s, and then up to 0.76 m of braking.
	b.near("the knock back", 4.6-e.Feet().Z, 3.7, 0.4)
}

func TestASlashMissesWhatIsBehindUnlessLockedOn(t *testing.T) {
	for locked, health := range map[bool]float32{false: 2, true: 1} {
		b, e := duel(t, math32.Vector3{Z: 9})
		b.hero.locked = locked
		b.wait(0.3)
		b.hero.wanted = slash
		b.wait(0.6)
		b.near("the enemy's health", float32(e.health), health, 0)
	}
}

func TestNoBlowGoesThroughTheGate(t *testing.T) {
	b, e := duel(t, math32.Vector3{Z: -10.4})
	check(b.hero.Teleport(math32.Vector3{Z: -9.4}))
	e.stunned, b.hero.wanted = 0, slash
	b.wait(2)
	b.near("the health that both have lost", float32(2-e.health+fullHealth-b.hero.health), 0, 0)
}

func TestARollCoversFourMetresAndDodges(t *testing.T) {
	b, e := duel(t, math32.Vector3{X: -8})
	b.hero.wanted = roll
	b.wait(0.2)
	b.hero.hurt(e)
	b.wait(1)
	b.near("the way", start.Z-b.hero.Feet().Z, 4, 0.001)
	b.near("the health", float32(b.hero.health), fullHealth, 0)
}

func TestAnEnemyComesRoundTheWallAndBites(t *testing.T) {
	b, e := duel(t, math32.Vector3{X: -4, Z: -4})
	check(b.hero.Teleport(math32.Vector3{X: -4, Z: -1}))
	e.stunned = 0
	b.until("it bites", func() bool { return b.hero.health < fullHealth })
	if e.Feet().Z < -2.1 {
		t.Errorf("it bit from %v, through the wall", e.Feet())
	}
}

func TestTheKnightPlaysItsMoves(t *testing.T) {
	b := newBot(t)
	animator := dress(b.game, costume{knight(), "slash", "roll", "hand", 0})
	for m, clip := range map[move]string{slash: "slash", roll: "roll"} {
		b.hero.wanted = m
		b.wait(0.6)
		animator.Update(100 * time.Millisecond)
		if _, ok := animator.Playing(clip); !ok {
			t.Errorf("%s is not playing", clip)
		}
	}
}
