package netplay_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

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

func TestOthersCanBeInEveryMode(t *testing.T) {
	for mode := controllers.Walking; mode.String() != "unknown"; mode++ {
		var head wire.Snapshot
		sample := wire.Sample{Kind: wire.Character, Motion: wire.Motion{Pose: geom.At(geom.Vec{}), Mode: motor.Mode(mode)}}
		if _, got, err := wire.ReadSnapshot(head.AppendSample(head.Append(nil), &sample), nil); err != nil || got[0].Mode != sample.Mode {
			t.Errorf("%v is read with %v", mode, err)
		}
	}
}

func TestACrateIsPickedUpAndThrown(t *testing.T) {
	m := newMatch(t, yard)
	early, crate := m.join("early", poor), componentOf[*plugin.Body](m.site, "crate")
	seen := early.watchNode("crate")
	check(t, errors.Join(crate.SetType(plugin.Kinematic), crate.SetLayer("held", "default"), crate.MoveTo(vec{X: -5, Y: 2}, math32.Quaternion{}, 1)))
	m.run(90)
	late := m.join("late", poor)
	for _, g := range []*guest{early, late} {
		near(t, "the held crate", g.drawn("crate"), vec{X: -5, Y: 2}, 1e-3)
		ray := math32.NewRay(&vec{X: -5, Y: 9}, &vec{Y: -1})
		if hit, _ := g.world.Raycast(ray, 20, plugin.Filter{Ignores: []string{"held"}}); hit.Node != g.find("floor") {
			t.Error("it is not on its new layer")
		}
	}
	check(t, errors.Join(crate.SetType(plugin.Dynamic), crate.SetLayer(""), crate.SetVelocity(vec{Z: 3})))
	m.run(300)
	for _, g := range []*guest{early, late} {
		near(t, "the thrown crate", g.drawn("crate"), m.drawn("crate"), 1e-3)
	}
	if m.drawn("crate").Z < 1.5 || seen.longest > 0.2 {
		t.Errorf("it is at %v, and moved by up to %v m in a tick", m.drawn("crate"), seen.longest)
	}
}

func TestANewTypeIsAnnouncedOnce(t *testing.T) {
	m := newMatch(t, yard)
	conn := &recorder{Conn: m.network.Dial(memlink.Conditions{Delay: 1})}
	m.guests = append(m.guests, newGuest(newSite(t, m.build), conn, "hero"))
	m.run(60)
	conn.received = nil
	check(t, componentOf[*plugin.Body](m.site, "crate").SetType(plugin.Kinematic))
	m.run(120)
	if frames := slices.DeleteFunc(conn.received, func(packet []byte) bool { return packet[0] == 0 }); len(frames) != 1 {
		t.Errorf("the client is sent %d frames, want 1", len(frames))
	}
}

func TestAShipOfVoxelsIsRiddenAndEdited(t *testing.T) {
	decks := map[*site]*voxel.Grid{}
	m := newMatch(t, func(s *site) {
		ship := s.body("ship", plugin.Kinematic, vec{Y: 3}, mgl64.Vec3{0.1, 0.1, 0.1}, 1)
		decks[s] = s.grid.Clone()
		check(t, decks[s].Fill(voxel.Cell{X: -3, Z: -3}, voxel.Cell{X: 3, Z: 3}, voxel.Voxel{Block: 1}))
		_, err := plugin.MountVoxels(s.world, ship.Parent(), decks[s])
		check(t, errors.Join(err, ship.SetVelocity(vec{X: 4}), ship.SetSpin(vec{Y: 10})))
		s.person("hero", vec{X: 1, Y: 4})
	})
	m.run(100)
	g, other := m.join("hero", poor), m.join("other", poor)
	before := g.Stats().Corrections
	check(t, decks[m.site].Set(voxel.Cell{X: -3, Y: 1}, voxel.Voxel{Block: 1}))
	m.run(300)
	near(t, "the player", g.onBody("hero", "ship"), m.onBody("hero", "ship"), 1e-3)
	near(t, "the player, to another", other.onBody("hero", "ship"), m.onBody("hero", "ship"), 5e-3)
	if count := decks[g.site].Count(); count != 7*7+1 || g.Stats().Corrections != before {
		t.Errorf("the deck has %d blocks; %+v", count, g.Stats())
	}
}

func TestAnEndlessGridComesFromTheServer(t *testing.T) {
	grids := map[*site]*voxel.Grid{}
	var streamer *voxel.Streamer
	m := newMatch(t, func(s *site) {
		grid, err := voxel.NewEndlessGrid(1, mgl64.Vec3{})
		check(t, err)
		_, err = grid.Define(voxel.Block{Name: "stone"})
		check(t, err)
		_, err = plugin.AttachVoxels(s.world, s.node("land", vec{}), grid)
		check(t, err)
		hero := s.person("hero", vec{Y: 16})
		if grids[s] = grid; streamer != nil {
			return
		}
		// Only the server streams, and has its first chunks before it starts to serve.
		streamer, err = voxel.Stream(grid, voxel.StreamSettings{Around: voxel.Near(hero), Radius: 16, Generate: func(low voxel.Cell, chunk *voxel.Chunk) error {
			for i := 0; low.Y == 0 && i < len(chunk); i++ {
				chunk[i].Block = 1
			}
			return nil
		}})
		check(t, err)
		check(t, streamer.Wait())
	})
	defer streamer.Close()
	g := m.join("hero", poor)
	g.Character().Move(vec{X: 1})
	m.run(720, func(int) { check(t, streamer.Wait()) })
	g.Character().Move(vec{})
	m.run(300) // it coasts to a stop
	feet := m.character("hero").Feet()
	near(t, "the player, after 12 s at 5 m/s on a clock within 5%", feet, vec{X: 60, Y: 16}, 3)
	near(t, "the player, to itself", g.Character().Feet(), vec{X: feet.X, Y: 16}, 1e-3)
	for _, g := range []*guest{g, m.join("late", poor)} {
		if got, want := grids[g.site].Count(), grids[m.site].Count(); got != want || want == 0 {
			t.Errorf("a client has %d blocks, and the server %d", got, want)
		}
	}
}
