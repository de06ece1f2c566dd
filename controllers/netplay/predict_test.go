package netplay_test

import (
	"reflect"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin"
)

func eachType(t *testing.T, test func(t *testing.T, hero string)) {
	for _, hero := range []string{"capsule", "box"} {
		t.Run(hero, func(t *testing.T) { test(t, hero) })
	}
}

func TestAPlayerMovesAsInAGameForOne(t *testing.T) {
	eachType(t, func(t *testing.T, hero string) {
		level := func(s *site) { s.person(hero, vec{}) }
		m, alone := newMatch(t, level), newSite(t, level)
		g := m.join(hero, poor)
		check(t, alone.world.Step())
		alone.character(hero).Move(east)
		g.Character().Move(east)
		g.world.AfterTick(func() {
			check(t, alone.world.Step())
			near(t, "the player", g.Character().Feet(), alone.character(hero).Feet(), 1e-6)
		})
		m.run(60)
		if x := m.character(hero).Feet().X; x < 3.5 || x > g.Character().Feet().X {
			t.Errorf("the server has it at %v, and the client at %v", x, g.Character().Feet().X)
		}
	})
}

func stairs(s *site) {
	for i := range 5 {
		s.body("step", plugin.Static, vec{X: float32(i), Z: 20}, mgl64.Vec3{1, 0.4 * float64(i+1), 3}, 1)
	}
}

func TestAnUndisturbedPlayerIsSeldomCorrected(t *testing.T) {
	eachType(t, func(t *testing.T, hero string) {
		m := newMatch(t, stairs)
		g := m.join(hero, poor)
		stop := g.bot(1)
		m.run(1800)
		stop()
		m.run(240)
		if s := g.Stats(); s.Corrections*500 > s.Ticks || s.Lead.Seconds() > 0.25 {
			t.Errorf("%+v", s)
		}
		near(t, "the player", g.drawn(hero), m.character(hero).Feet(), 1e-4)
	})
}

func TestAPushFromTheServerIsSmoothed(t *testing.T) {
	eachType(t, func(t *testing.T, hero string) {
		m := newMatch(t, func(s *site) { s.person(hero, vec{}) })
		g := m.join(hero, poor)
		drawn, real := g.watchNode(hero), g.watch(func() vec { return g.Character().Feet() })
		check(t, m.character(hero).ApplyImpulse(vec{Z: 300}))
		m.run(240)
		// 3.75 m/s, less 5% a tick, go 1.19 m. By the time that the client hears of it, a third of that has passed.
		near(t, "the player", g.drawn(hero), vec{Z: 1.19}, 0.07)
		near(t, "the player", g.drawn(hero), m.character(hero).Feet(), 1e-4)
		if real.longest < 0.3 || drawn.longest > 0.15 || g.Stats().Corrections != 1 {
			t.Errorf("it jumped by %v m, and was drawn to by %v m, in %d corrections", real.longest, drawn.longest, g.Stats().Corrections)
		}
	})
}

func TestTheCameraFollowsWhatIsDrawn(t *testing.T) {
	m := newMatch(t, func(s *site) { s.person("hero", vec{}) })
	g := m.join("hero", poor)
	camera, err := controllers.AttachCamera(g.world, g.node("eye", vec{}), g.Character(), controllers.DefaultCameraSettings())
	check(t, err)
	m.run(60)
	eye := g.watch(camera.Eye)
	check(t, m.character("hero").Teleport(vec{X: 1}))
	if m.run(120); eye.longest > 0.2 || camera.Eye().X < 0.99 {
		t.Errorf("the eye jumped by %v m, and is at %v", eye.longest, camera.Eye())
	}
}

func TestAFarTeleportIsNotSmoothed(t *testing.T) {
	m := newMatch(t, func(s *site) { s.person("hero", vec{}) })
	g, other := m.join("hero", poor), m.join("other", poor)
	check(t, m.character("hero").Teleport(vec{X: 50}))
	m.run(60, func(int) {
		for _, s := range []*site{g.site, other.site} {
			if x := s.drawn("hero").X; x > 0.01 && x < 49.99 {
				t.Fatalf("it is drawn on the way, at %v", x)
			}
		}
	})
	near(t, "the player", g.drawn("hero"), vec{X: 50}, 1e-3)
	near(t, "the player, to another", other.drawn("hero"), vec{X: 50}, 2e-3)
}

func TestAGamesOwnMoveIsPredicted(t *testing.T) {
	for distance, dash := range map[float32]func(controllers.Character) error{
		1.6: func(c controllers.Character) error { return c.ApplyImpulse(vec{X: 400}) }, // 5 m/s, less 5% a tick
		5: func(c controllers.Character) error {
			return c.Drive(controllers.Drive{Velocity: vec{X: 10}, Seconds: 0.5})
		},
	} {
		m := newMatch(t, nil)
		g := m.join("hero", memlink.Conditions{Delay: 3})
		m.world.OnTick(func(float64) {
			if p := m.Players()[0]; p.Buttons() == 4 {
				check(t, dash(p.Character()))
			}
		})
		// The server's small push makes the client replay the tick of its dash.
		check(t, m.character("hero").ApplyImpulse(vec{Z: 1}))
		m.run(2)
		g.SetButtons(4)
		check(t, dash(g.Character()))
		g.world.AfterTick(func() { g.SetButtons(0) })
		m.run(240)
		near(t, "the player", m.character("hero").Feet(), vec{X: distance, Z: 20}, 0.1)
		if near(t, "the player", g.drawn("hero"), m.character("hero").Feet(), 1e-4); g.Stats().Corrections != 0 {
			t.Errorf("%+v", g.Stats())
		}
	}
}

func TestAMoveOnTheJumpButtonIsPredicted(t *testing.T) {
	m := newMatch(t, nil)
	g := m.join("hero", memlink.Conditions{Delay: 3})
	for world, c := range map[*plugin.World]controllers.Character{m.world: m.character("hero"), g.world: g.Character()} {
		world.OnTick(func(float64) {
			if c.TakeJump() {
				check(t, c.Drive(controllers.Drive{Velocity: vec{X: 10}, Seconds: 0.5}))
			}
		})
	}
	// The server's small push makes the client replay the tick of the press.
	check(t, m.character("hero").ApplyImpulse(vec{Z: 1}))
	m.run(2)
	g.Character().Jump()
	m.run(240, func(int) {
		if y := g.Character().Feet().Y; y > 0.01 {
			t.Fatalf("it jumped to %g m", y)
		}
	})
	near(t, "the player", m.character("hero").Feet(), vec{X: 5, Z: 20}, 0.1)
	if g.Stats().Corrections != 0 {
		t.Errorf("%+v", g.Stats())
	}
}

func TestAimingIsInput(t *testing.T) {
	m := newMatch(t, nil)
	g := m.join("hero", poor)
	g.Character().TurnToward(vec{X: -3, Z: 4})
	g.Character().Move(east)
	m.run(60)
	near(t, "its facing", m.character("hero").Facing(), vec{X: -0.6, Z: 0.8}, 1e-3)
	near(t, "its facing on the client", g.Character().Facing(), m.character("hero").Facing(), 1e-6)
}

func TestAGameMayTurnThePlayer(t *testing.T) {
	m := newMatch(t, func(s *site) {
		settings := controllers.DefaultSettings()
		settings.TurnSpeed = 0
		check(t, s.person("hero", vec{}).SetSettings(settings))
	})
	g, other := m.join("hero", poor), m.join("other", poor)
	g.find("hero").GetNode().SetRotationY(math32.Pi / 2)
	m.run(60)
	near(t, "its facing", m.character("hero").Facing(), east, 1e-3)
	near(t, "its facing, to another", other.character("hero").Facing(), east, 0.03)
}

func TestAClientKeepsInStep(t *testing.T) {
	for name, upset := range map[string]func(m *match, g *guest){
		"a fast clock": func(_ *match, g *guest) { g.speed = 1.02 },
		"a slow clock": func(_ *match, g *guest) { g.speed = 0.98 },
		"a hitch": func(m *match, g *guest) {
			g.frozen = true
			m.run(40)
			g.frozen = false
		},
		"lost time": func(m *match, g *guest) {
			g.frozen = true
			m.run(200)
			g.frozen, g.owed = false, 0
		},
		"a server that has lost time": func(_ *match, g *guest) { g.owed += 200 },
	} {
		m := newMatch(t, nil)
		g := m.join("hero", poor)
		g.bot(2)
		upset(m, g)
		m.run(300)
		before := g.Stats().Corrections
		m.run(600)
		if s := g.Stats(); s.Corrections > before+1 || s.Lead.Seconds() > 0.25 || !g.In() {
			t.Errorf("after %s: %+v, of which %d corrections came earlier; %v", name, s, before, g.Err())
		}
	}
}

func TestOnlyTheServerAllowsFlight(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		m := newMatch(t, nil, func(s *netplay.ServerSettings) { s.Flying = allowed })
		g := m.join("hero", poor)
		g.Character().SetInput(controllers.Input{Move: vec{Y: 1}, Fly: true})
		m.run(60)
		if y := m.character("hero").Feet().Y; y > 1 != allowed || g.Stats().Corrections > 0 {
			t.Errorf("with flight %v it is at a height of %v; %+v", allowed, y, g.Stats())
		}
		m.character("hero").Fly(true)
		if m.run(60); g.Character().Mode() != controllers.Flying {
			t.Errorf("with flight %v it does not fly when the server says so", allowed)
		}
	}
}

func TestAClientsCharacterLosesNoMethod(t *testing.T) {
	m := newMatch(t, nil)
	moverOf := func(c controllers.Character) reflect.Type {
		return reflect.TypeOf(link.ComponentOf(c.(link.Tied)).Member.(*sim.Actor).Mover)
	}
	wrapped := moverOf(m.join("hero", poor).Character())
	for method := range moverOf(m.character("hero")).Methods() {
		if _, has := wrapped.MethodByName(method.Name); !has {
			t.Errorf("it has no %s, which the simulation may ask for", method.Name)
		}
	}
}
