package netplay_test

import (
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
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

func TestOthersAreDrawnSmoothly(t *testing.T) {
	m := newMatch(t, func(s *site) { s.person("walker", vec{}) })
	g := m.join("hero", poor)
	m.character("walker").Move(east)
	m.character("walker").Crouch(true)
	m.run(90)
	seen := g.watchNode("walker")
	m.run(600)
	// It crouches along at 2.5 m/s, which is 42 mm a tick.
	if seen.longest > 0.048 || seen.jerk > 0.008 {
		t.Errorf("%+v", *seen)
	}
	shown := g.character("walker")
	if behind := m.character("walker").Feet().X - shown.Feet().X; behind < 0.1 || behind > 0.6 || !shown.Crouching() || shown.Ground() != controllers.Grounded {
		t.Errorf("it is %v m behind, %v, and %v m tall", behind, shown.Ground(), shown.Height())
	}
	near(t, "its velocity", shown.Velocity(), vec{X: 2.5}, 0.07)
	near(t, "its facing", shown.Facing(), east, 0.03)
	m.character("walker").Move(vec{})
	m.run(240)
	near(t, "the walker", g.drawn("walker"), m.character("walker").Feet(), 2e-3)
}

func TestOthersAreInTheWay(t *testing.T) {
	m := newMatch(t, func(s *site) { s.person("box", vec{}); s.person("box2", vec{X: 2}) })
	g := m.join("box", poor)
	g.Character().Move(east)
	m.run(120, func(int) {
		if x := g.drawn("box").X; x > 1.41 {
			t.Fatalf("it is at %v, inside the other", x)
		}
	})
	near(t, "the player", g.drawn("box"), vec{X: 1.4}, 0.02)
}

// onBody returns where a node is drawn, as seen from another.
func (s *site) onBody(name, body string) vec {
	at, origin, turn := s.drawn(name), s.drawn(body), s.find(body).GetNode().Quaternion()
	return *at.Sub(&origin).ApplyQuaternion(turn.Inverse())
}

func TestPlatformsAreRiddenWithoutJitter(t *testing.T) {
	motions := map[string]func(s *site, b *plugin.Body){
		"path": func(s *site, b *plugin.Body) {
			check(s.t, b.FollowPath(plugin.Path{Points: []vec{{Y: 1}, {X: 3, Y: 3}}, Speed: 1.5, Pause: 0.3}))
		},
		"spin": func(s *site, b *plugin.Body) { check(s.t, b.SetSpin(vec{Y: 40})) },
		"node": func(s *site, b *plugin.Body) {
			s.world.OnTick(func(dt float64) {
				b.Parent().GetNode().SetPositionX(2 - 2*math32.Cos(float32(float64(s.world.Tick())*dt/2)))
			})
		},
	}
	for name, start := range motions {
		eachType(t, func(t *testing.T, hero string) {
			m := newMatch(t, func(s *site) {
				s.body("deck", plugin.Kinematic, vec{Y: 1}, mgl64.Vec3{8, 0.2, 8}, 1)
				s.body("crate", plugin.Dynamic, vec{Y: 1.35, Z: 2}, mgl64.Vec3{0.5, 0.5, 0.5}, 10)
				s.person(hero, vec{X: 2, Y: 1.1})
				s.person("rider", vec{X: -2, Y: 1.1})
			})
			start(m.site, componentOf[*plugin.Body](m.site, "deck")) // on the server alone
			m.run(100)
			g := m.join(hero, poor)
			m.run(60)
			own, rider := g.watch(func() vec { return g.onBody(hero, "deck") }), g.watch(func() vec { return g.onBody("rider", "deck") })
			deck, before := g.watchNode("deck"), g.Stats().Corrections
			m.run(600, func(int) {
				if y := g.onBody("crate", "deck").Y; math32.Abs(y-0.35) > 0.15 {
					t.Fatalf("%s: the crate is %v m above the deck", name, y)
				}
			})
			if own.longest > 2e-3 || rider.longest > 3e-3 || deck.longest > 0.03 || name != "node" && g.Stats().Corrections != before {
				t.Errorf("%s: the player slips by %v m in a tick, and another by %v m; the deck moves by %v m; %+v", name, own.longest, rider.longest, deck.longest, g.Stats())
			}
			near(t, name+": the player", g.onBody(hero, "deck"), m.onBody(hero, "deck"), 5e-3)
			near(t, name+": the rider", g.onBody("rider", "deck"), m.onBody("rider", "deck"), 5e-3)
		})
	}
}

func TestAPushedCrateMovesAtOnce(t *testing.T) {
	eachType(t, func(t *testing.T, hero string) {
		m := newMatch(t, func(s *site) {
			s.person(hero, vec{})
			s.body("crate", plugin.Dynamic, vec{X: 1.5, Y: 0.5}, mgl64.Vec3{1, 1, 1}, 30)
		})
		g, other := m.join(hero, poor), m.join("other", poor)
		seen := g.watchNode(hero)
		g.Character().Move(east)
		m.run(120, func(tick int) {
			if gap := g.drawn("crate").X - g.drawn(hero).X; gap < 0.72 || tick > 60 && gap > 0.9 { // they touch at 0.8 m
				t.Fatalf("at tick %d the crate is %v m ahead", tick, gap)
			}
		})
		if ahead := g.drawn("crate").X - m.drawn("crate").X; ahead <= 0 || m.drawn("crate").X < 4 || seen.longest > 0.1 {
			t.Errorf("the crate is at %v, and %v m further on the client; the player moves by up to %v m", m.drawn("crate"), ahead, seen.longest)
		}
		g.Character().Move(vec{})
		m.run(300)
		near(t, "the crate", g.drawn("crate"), m.drawn("crate"), 1e-3)
		near(t, "the crate, to another", other.drawn("crate"), m.drawn("crate"), 1e-3)
	})
}

func TestAGamesOwnMoveIsPredicted(t *testing.T) {
	m := newMatch(t, nil)
	g := m.join("hero", memlink.Conditions{Delay: 3})
	dash := vec{X: 400}
	m.world.OnTick(func(float64) {
		if p := m.Players()[0]; p.Buttons() == 4 {
			check(t, p.Character().ApplyImpulse(dash))
		}
	})
	// The server's small push makes the client replay the tick of its dash.
	check(t, m.character("hero").ApplyImpulse(vec{Z: 1}))
	m.run(2)
	g.SetButtons(4)
	check(t, g.Character().ApplyImpulse(dash))
	g.world.AfterTick(func() { g.SetButtons(0) })
	m.run(240)
	near(t, "the player", m.character("hero").Feet(), vec{X: 1.6, Z: 20}, 0.1) // 5 m/s, less 5% a tick
	if near(t, "the player", g.drawn("hero"), m.character("hero").Feet(), 1e-4); g.Stats().Corrections != 0 {
		t.Errorf("%+v", g.Stats())
	}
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
