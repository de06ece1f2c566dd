package navigate_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestItGoesRoundWhatIsBuiltInItsWay(t *testing.T) {
	for name, build := range map[string]func(*rig){
		"blocks": func(r *rig) { r.fill("stone", 10, 10, 0, 3, -8, 8) },
		"a body": func(r *rig) { r.block(10, 11, 0, 4, -8, 9) },
		"a pit":  func(r *rig) { r.fill("air", 9, 15, -1, -1, -8, 8) },
	} {
		t.Run(name, func(t *testing.T) {
			both(t, func(r *rig) {
				r.fill("stone", -12, 24, -1, -1, -12, 12)
				c, goal := r.add(at(0.5, 0, 0.5)), at(18.5, 0, 0.5)
				r.ok(r.nav.GoTo(c, goal))
				r.run(1, nil)
				build(r)
				r.expectAt(c, goal, 7) // up to 27 m
			})
		})
	}
}

// busy makes a random level in which some go to points and some follow. Orders and edits depend on the tick alone.
func busy(t *testing.T, kind string, threads int) (r *rig, crowd []character) {
	r, d := newRig(t, kind, func(s *plugin.Settings) { s.Threads = threads }), roll(3)
	blockLevel(r, d)
	for range 12 {
		feet := at(d.in(1, levelSize-1), 8, d.in(1, levelSize-1))
		crowd = append(crowd, r.add(feet))
	}
	r.prefer(crowd[3], func(s *navigate.Settings) { s.BlockCosts = map[string]float64{"water": navigate.Banned, "slab": 3} })
	r.world.OnTick(func(float64) {
		d := roll(r.world.Tick())
		switch c, x, z := crowd[d.IntN(len(crowd))], d.IntN(levelSize), d.IntN(levelSize); d.IntN(20) {
		case 0:
			r.fill([]string{"air", "stone"}[d.IntN(2)], x, x, 0, d.IntN(2), z, z+2)
		case 1:
			r.ok(r.nav.GoTo(c, somewhere(r, d)))
		case 2:
			if c != crowd[0] {
				r.ok(r.nav.Follow(c, crowd[0]))
			}
		}
	})
	return r, crowd
}

func (r *rig) hashes(ticks int) (list []uint64) {
	for range ticks {
		r.ok(r.world.Step())
		list = append(list, r.world.Hash())
	}
	return list
}

func TestARestoredOrLoadedWorldGoesOnBitForBit(t *testing.T) {
	for _, kind := range []string{"capsule", "box"} {
		r, crowd := busy(t, kind, 1)
		r.hashes(200)
		if !slices.ContainsFunc(crowd, func(c character) bool { return r.nav.Ahead(c) != nil }) {
			t.Fatal("no one is under way")
		}
		var kept plugin.Snapshot
		r.ok(r.world.Snapshot(&kept))
		saved := must(r.world.Save(nil, nil))
		wanted := r.hashes(300)

		r.ok(r.world.Restore(&kept))
		_, _ = r.nav.Find(crowd[1], vec{}, at(19, 0, 19)) // which changes nothing
		if !slices.Equal(r.hashes(300), wanted) {
			t.Errorf("%s: it goes on otherwise after a restore", kind)
		}
		fresh, _ := busy(t, kind, 3)
		must(fresh.world.Load(saved))
		if !slices.Equal(fresh.hashes(300), wanted) {
			t.Errorf("%s: it goes on otherwise from a saved game, with no tile built", kind)
		}
	}
}

func TestAnOrderIsPartOfTheHashAndUndoneByARestore(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		c, before := r.add(vec{}), new(plugin.Snapshot)
		r.ok(r.world.Snapshot(before))
		idle := r.world.Hash()
		if r.ok(r.nav.GoTo(c, at(9, 0, 0))); r.world.Hash() == idle {
			r.Error("the order left the hash as it was")
		}
		r.run(0.5, nil)
		r.ok(r.world.Restore(before))
		if r.run(0.5, nil); r.nav.Status(c) != navigate.Idle || apart(c.Feet(), vec{}) > 0 {
			r.Errorf("it is %v at %v", r.nav.Status(c), c.Feet())
		}
	})
}

func TestAMoveOrAStopEndsTheOrderAndLetsGo(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(1, 20, 1.3, 5, -40, 40)
		c := r.add(vec{})
		for _, move := range []vec{{Z: 1}, {}} {
			r.ok(r.nav.GoTo(c, at(15, 0, 0)))
			if r.run(1, nil); !c.Input().Crouch {
				r.Fatal("it does not crouch")
			}
			if move == (vec{}) {
				r.nav.Stop(c)
			} else {
				c.Move(move)
			}
			if r.run(0.2, nil); r.nav.Status(c) != navigate.Idle || c.Input() != (controllers.Input{Move: move}) {
				r.Errorf("it is %v, with %+v", r.nav.Status(c), c.Input())
			}
		}
	})
}

func TestAnOrderOutlivesASwapOfEitherCharacter(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		c, leader := r.add(vec{}), r.add(at(15, 0, 0))
		r.ok(r.nav.Follow(c, leader))
		r.run(0.5, nil)
		c, leader = must(controllers.Swap(c)), must(controllers.Swap(leader))
		if r.nav.Target(c) != leader {
			r.Error("it has lost its leader")
		}
		if r.run(4, nil); r.arrivals[c.Parent()] != 1 {
			r.Errorf("it is %v at %v", r.nav.Status(c), c.Feet())
		}
	})
}

func TestAHandlerMayGiveTheNextOrder(t *testing.T) {
	for _, rate := range []float64{20, 60, 240} {
		r := newRig(t, "capsule", func(s *plugin.Settings) { s.TickRate = rate })
		r.floor()
		r.block(2, 3, 0, 1, -40, 40)
		c, posts := r.add(vec{}), []vec{at(6, 0, 0), at(6, 0, 6), {}}
		c.Parent().Subscribe(navigate.OnArrive, func(string, any) {
			if posts = posts[1:]; len(posts) > 0 {
				r.ok(r.nav.GoTo(c, posts[0]))
			}
		})
		r.ok(r.nav.GoTo(c, posts[0]))
		if r.expectAt(c, vec{}, 10); len(posts) > 0 {
			t.Errorf("at %v Hz it has left out %v", rate, posts)
		}
	}
}

func TestAThousandOrdersAreSpreadOverTicks(t *testing.T) {
	r := newRig(t, "box")
	r.floor()
	var crowd []character
	for i := range 1000 {
		crowd = append(crowd, r.add(at(float64(i%32*2-32), 0, float64(i/32*2-32))))
		r.ok(r.nav.GoTo(crowd[i], *new(crowd[i].Feet()).Negate()))
	}
	waiting := func() (count int) {
		for _, c := range crowd {
			if r.nav.Status(c) == navigate.Moving && r.nav.Ahead(c) == nil {
				count++
			}
		}
		return count
	}
	r.ok(r.world.Step())
	first := waiting()
	if r.run(0.3, nil); first < 500 || first == 1000 || waiting() > 0 {
		t.Errorf("%d wait after a tick, and %d after 0.3 s", first, waiting())
	}
}

func TestBadInputIsRefusedByItsCause(t *testing.T) {
	r, other := newRig(t, "capsule"), newRig(t, "box")
	r.floor()
	c, gone, sideways := r.add(vec{}), r.add(at(3, 0, 0)), r.add(at(6, 0, 0))
	r.scene.Remove(gone.Parent())
	r.ok(sideways.(*controllers.Capsule).SetGravity(vec{X: 9}))
	cheap := navigate.DefaultSettings()
	cheap.LayerCosts = map[string]float64{"road": 0.5}
	_, noWorld := navigate.New(nil)
	for cause, err := range map[string]error{
		"no world":          noWorld,
		"no navigator":      new(navigate.Navigator).GoTo(c, vec{}),
		"is nil":            r.nav.GoTo(nil, vec{}),
		"the goal is":       r.nav.GoTo(c, at(math.NaN(), 0, 0)),
		"not of this world": r.nav.GoTo(other.add(vec{}), vec{}),
		"not in the world":  r.nav.Follow(c, gone),
		"itself":            r.nav.Follow(c, c),
		"gravity":           r.nav.GoTo(sideways, vec{}),
		"Pace is 0":         r.nav.SetSettings(c, navigate.Settings{}),
		`"road" is 0.5`:     r.nav.SetSettings(c, cheap),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("for %q the error is %v", cause, err)
		}
	}
	if _, err := r.nav.Find(c, at(1e7, 1e7, 1e7), vec{}); !errors.Is(err, navigate.ErrStart) {
		t.Errorf("from the sky: %v", err)
	}
	if must(navigate.New(r.world)) != r.nav {
		t.Error("a world has two navigators")
	}
}

func TestOddCharactersDoNoHarm(t *testing.T) {
	for _, odd := range []tuning{
		func(s *controllers.Settings) { s.MaxSpeed = 0 },
		func(s *controllers.Settings) { s.Acceleration = 0 },
		func(s *controllers.Settings) { s.AirControl, s.Braking = 0, 0 },
		func(s *controllers.Settings) { s.StepHeight, s.MaxSlope, s.JumpHeight = 0, 0, 0 },
		func(s *controllers.Settings) { s.SwimSpeed, s.ClimbSpeed = 0, 0 },
		func(s *controllers.Settings) { s.Width, s.Height, s.StepHeight = 0.02, 0.05, 0.01 },
		func(s *controllers.Settings) { s.Width, s.Height, s.JumpHeight, s.MaxSpeed = 12, 30, 100, 200 },
	} {
		s := controllers.DefaultSettings()
		if odd(&s); s.Validate() != nil {
			continue
		}
		r := newRig(t, "capsule")
		blockLevel(r, roll(1))
		c := r.add(at(10, 7, 10), odd)
		r.prefer(c, func(s *navigate.Settings) { s.SearchLimit = 30 })
		r.ok(r.nav.GoTo(c, at(10.5, 0, 11)))
		if r.settle(60, c); r.nav.Status(c) == navigate.Moving {
			t.Errorf("%+v neither arrives nor gives up", s)
		}
	}
}
