package main

import (
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/plugin"
)

type move int

const (
	none move = iota
	slash
	roll
)

const (
	fullHealth       = 5
	rollSpeed        = 8          // m/s
	rollTime         = 0.5        // s
	cutFrom, cutTill = 0.12, 0.32 // s into a slash, between which the blade cuts
	lockRange        = 10         // m
)

var start = math32.Vector3{Z: 7}

type hero struct {
	controllers.Character
	node   *core.Node
	game   *game
	blade  *core.Node // the sword's hit box, which is under node only while it cuts
	lunge  animate.RootMotion
	health int

	wanted move // set by a key, and taken by the first tick that is free for it
	locked bool
	doing  move
	clock  float64    // s into that
	onMove func(move) // tells whoever draws it
}

func (g *game) addHero() {
	h := &hero{node: core.NewNode(), game: g, blade: core.NewNode(), health: fullHealth, onMove: func(move) {}}
	h.node.SetPositionVec(&start)
	g.scene.Add(h.node)
	settings := controllers.DefaultSettings()
	settings.Braking, settings.Shove = 0.2, 3000
	settings.MantleHeight, settings.Hang = 1.9, true
	h.Character, g.hero = must(controllers.AttachCapsule(g.world, h.node, settings)), h
	check(h.Face(math32.Vector3{Z: -1}))
	// The knight's clip sets the lunge whatever is worn, so that all players' reach is the same.
	h.lunge = must(animate.Settings{}.RootMotion(knight(), "slash", settings.Height))

	h.blade.SetPosition(0, 0.9, 0.9)
	h.node.Add(h.blade)
	must(plugin.AttachZone(g.world, h.blade, plugin.ZoneSettings{Shape: box(1.6, 1.2, 1.2)})).Subscribe(plugin.OnEnter, func(_ string, event any) {
		struck := event.(*plugin.Event).Node
		if i := slices.IndexFunc(g.enemies, func(e *enemy) bool { return e.node == struck.GetNode() }); i >= 0 && g.inTheOpen(g.enemies[i]) {
			g.enemies[i].hurt()
		}
	})
	h.node.Remove(h.blade)
}

func (h *hero) tick(dt float64) {
	var aim math32.Vector3 // zero lets it face where it walks
	if target := h.target(); target != nil && h.doing != roll {
		aim = toward(h, target)
	}
	h.TurnToward(aim)

	if !h.Driving() && (h.doing != slash || h.clock >= h.lunge.Duration) {
		h.begin(h.wanted)
	}
	if h.doing == slash {
		check(h.lunge.Drive(h.Character, h.clock, h.clock+dt, dt))
	}
	if cuts := h.doing == slash && h.clock >= cutFrom && h.clock < cutTill; !cuts {
		h.node.Remove(h.blade)
	} else if h.blade.Parent() == nil {
		h.node.Add(h.blade)
	}
	h.clock += dt
}

func (h *hero) begin(next move) {
	if h.Mode() != controllers.Walking {
		next = none
	}
	h.doing, h.wanted, h.clock = next, none, 0
	if next == roll {
		way := h.Input().Move
		if way.Length() == 0 {
			way = h.Facing()
		}
		check(h.Face(way))
		check(h.Drive(controllers.Drive{Velocity: *way.SetLength(rollSpeed), Seconds: rollTime}))
	}
	if next != none {
		h.onMove(next)
	}
}

// target returns the enemy that it is locked on to, or nil.
func (h *hero) target() (nearest *enemy) {
	least := float32(lockRange)
	for _, e := range h.game.enemies {
		if way := toward(h, e); h.locked && way.Length() < least {
			nearest, least = e, way.Length()
		}
	}
	return nearest
}

// hurt is a bite. A roll dodges it, and it cuts a slash short.
func (h *hero) hurt(by *enemy) {
	if h.doing == roll {
		return
	}
	h.doing = none
	knock(h.Character, toward(by, h), 6)
	if h.health--; h.health == 0 {
		h.health = fullHealth
		check(h.Teleport(start))
	}
}

// knock ends a character's drive, and throws it a little up and along a way, at a speed in m/s.
func knock(c controllers.Character, way math32.Vector3, speed float32) {
	way.Y = 0
	velocity := way.SetLength(speed).Add(&math32.Vector3{Y: 2})
	check(c.Drive(controllers.Drive{}))
	check(c.ApplyImpulse(*velocity.MultiplyScalar(float32(c.Settings().Mass))))
}

func toward(from, to controllers.Character) math32.Vector3 {
	return *new(to.Feet()).Sub(new(from.Feet()))
}
