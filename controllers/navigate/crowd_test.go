package navigate_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
)

// send adds a character at each even point, bound for the next, and expects all to arrive in time.
func (r *rig) send(seconds float64, points ...vec) {
	r.Helper()
	var crowd []character
	for i := 0; i < len(points); i += 2 {
		crowd = append(crowd, r.add(points[i]))
		r.ok(r.nav.GoTo(crowd[i/2], points[i+1]))
	}
	r.Logf("%.1f s", r.settle(seconds, crowd...))
	for i, c := range crowd {
		if r.arrivals[c.Parent()] != 1 {
			r.Errorf("number %d is %v at %v after %v", i, r.nav.Status(c), c.Feet(), r.failures[c.Parent()])
		}
	}
}

func TestACrowdGetsThroughADoor(t *testing.T) {
	for seed, door := range []float64{0.9, 1, 1.2, 2} {
		t.Run(fmt.Sprint(door), func(t *testing.T) {
			both(t, func(r *rig) {
				r.floor()
				r.wall(8, door)
				dice := rand.New(rand.NewPCG(uint64(seed), *firstSeed))
				var points []vec
				for i := range 30 {
					row, file := float64(i/6), float64(i%6)
					points = append(points, at(row+dice.Float64()/4, 0, file-2.5+dice.Float64()/4), at(16+1.5*row, 0, 1.5*file-3.75))
				}
				r.send(30, points...)
			})
		})
	}
}

func TestTwoCrowdsCrossInADoor(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.wall(0, 1)
		var points []vec
		for i := range 12 {
			side, z := float64(i%2*2-1), float64(i/2)*1.5-4
			points = append(points, at(4*side, 0, z), at(-8*side, 0, z))
		}
		r.send(40, points...)
	})
}

func TestTwoFilesPassInACorridor(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(-40, 40, 0, 4, -1.9, -0.9)
		r.block(-40, 40, 0, 4, 0.9, 1.9)
		var points []vec
		for i := range 10 {
			side, x := float64(i%2*2-1), float64(4+i/2)
			points = append(points, at(side*x, 0, 0), at(side*(x-20), 0, 0))
		}
		r.send(20, points...)
	})
}

func TestOneBacksOutOfATunnelTooNarrowForTwo(t *testing.T) {
	both(t, func(r *rig) {
		r.fill("stone", -12, 12, -1, -1, -5, 5)
		r.fill("stone", -4, 3, 0, 3, -5, 5)
		r.fill("air", -4, 3, 0, 1, 0, 0)
		r.send(25, at(-6, 0, 0.5), at(8, 0, 0.5), at(6, 0, 0.5), at(-8, 0, 0.5), at(7, 0, 0.5), at(-10, 0, 0.5))
	})
}

func TestOneWhoHasArrivedMakesWayAndComesBack(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.wall(4, 1)
		guard, post := r.add(at(2, 0, 0)), at(4.15, 0, 0)
		r.reach(guard, post, 2)
		r.reach(r.add(vec{}), at(10, 0, 0), 8)
		if r.run(3, nil); apart(guard.Feet(), post) > 0.8 || r.arrivals[guard.Parent()] != 1 {
			t.Errorf("the guard is at %v, with %d arrivals", guard.Feet(), r.arrivals[guard.Parent()])
		}
	})
}

func TestFiveWithOneGoalAllGetThere(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.wall(4, 1)
		var points []vec
		for i := range 5 {
			points = append(points, at(0, 0, float64(i-2)), at(9, 0, 0))
		}
		r.send(20, points...)
	})
}

func TestACrowdTakesTurnsAtAJump(t *testing.T) {
	both(t, func(r *rig) {
		r.block(-8, 0, -1, 0, -4, 4)
		r.block(0, 3, -1, 0, -0.6, 0.6)
		r.block(5, 16, -1, 0, -5, 5)
		var points []vec
		for i := range 6 {
			points = append(points, at(-4, 0, float64(i)-2.5), at(13, 0, 1.5*float64(i)-4))
		}
		r.send(25, points...)
	})
}

func TestTwoMeetAtALadderAndAtAGap(t *testing.T) {
	both(t, func(r *rig) {
		r.block(-8, 4, -1, 0, -4, 4)
		r.block(4, 8, -1, 4, -4, 4)
		r.zone(plugin.Ladder, "", 3.6, 4, 0, 4, -0.4, 0.4)
		r.block(10, 16, -1, 4, -4, 4)
		r.send(30, at(0, 0, 0), at(14, 4, 0), at(7, 4, 0), at(-3, 0, 2), at(15, 4, 0), at(-3, 0, -2), at(-1, 0, 0), at(14, 4, 2))
	})
}

func heavy(s *plugin.BodySettings) { s.Type, s.Mass = plugin.Dynamic, 5000 }

func TestItGoesRoundWhatTheMapDoesNotShow(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.add(at(3, 0, 0))
		r.block(6, 8, 0, 2, -1.5, 1.5, heavy)
		r.reach(r.add(vec{}), at(12, 0, 0), 9)
	})
}

func TestItGivesUpAtADoorThatStaysBlocked(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.wall(4, 1)
		r.block(3, 4, 0, 3, -0.8, 0.8, func(s *plugin.BodySettings) { s.Type = plugin.Kinematic })
		c := r.add(vec{})
		r.ok(r.nav.GoTo(c, at(9, 0, 0)))
		seconds := r.settle(30, c)
		if failures := r.failures[c.Parent()]; len(failures) != 1 || !errors.Is(failures[0], navigate.ErrBlocked) || seconds < 5 || seconds > 12 {
			t.Errorf("after %v s it has %v", seconds, failures)
		}
	})
}

func TestItRecoversFromBeingKnockedOffABridge(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(0, 20, 0, 2, -0.5, 0.5)
		r.block(-1, 0, 0, 1, -1, 1)
		c, goal := r.add(at(1, 2, 0)), at(19, 2, 0)
		r.ok(r.nav.GoTo(c, goal))
		r.run(1, nil)
		r.ok(c.ApplyImpulse(at(0, 300, 2400)))
		if r.run(3, func() bool { return c.Feet().Y < 0.1 }); c.Feet().Y > 0.1 {
			r.Fatalf("it is still up, at %v", c.Feet())
		}
		r.expectAt(c, goal, 12)
	})
}

func TestAFollowerCatchesUpEachTime(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		r.block(5, 6, 0, 4, -6, 6)
		c, prey := r.add(vec{}), r.add(at(10, 0, 0), func(s *controllers.Settings) { s.MaxSpeed = 2 })
		r.ok(r.nav.Follow(c, prey))
		expectNear := func(arrivals int) {
			r.Helper()
			if d := apart(c.Feet(), prey.Feet()); d > 1.6 || r.arrivals[c.Parent()] != arrivals {
				r.Fatalf("it is %.2f m away, with %d arrivals", d, r.arrivals[c.Parent()])
			}
		}
		prey.Move(at(0.6, 0, 0.8))
		r.run(10, nil)
		expectNear(1)
		prey.Move(vec{})
		r.run(2, nil)
		if expectNear(1); c.Input().Move != (vec{}) {
			t.Errorf("it still pushes on, with %v", c.Input().Move)
		}
		r.ok(prey.Teleport(at(0, 0, 0)))
		r.run(9, nil)
		expectNear(2)
		prey.Parent().GetNode().Parent().GetNode().Remove(prey.Parent())
		if r.run(0.1, nil); r.nav.Status(c) != navigate.NoPath || len(r.failures[c.Parent()]) != 1 {
			t.Errorf("with no one to follow it is %v, after %v", r.nav.Status(c), r.failures)
		}
	})
}

func TestAFollowerTriesAgainWhenAWayOpens(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		wall := r.block(3, 4, 0, 4, -40, 40)
		c := r.add(vec{})
		r.ok(r.nav.Follow(c, r.add(at(8, 0, 0))))
		r.run(3, nil)
		r.scene.Remove(wall)
		if r.run(4, nil); len(r.failures[c.Parent()]) != 1 || r.arrivals[c.Parent()] != 1 {
			t.Errorf("it has %v, and %v", r.failures, r.arrivals)
		}
	})
}

func TestManyFollowersGatherRoundAndStand(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		leader := r.add(at(12, 0, 0))
		var crowd []character
		for i := range 25 {
			crowd = append(crowd, r.add(at(float64(i/5), 0, float64(i%5-2))))
			r.ok(r.nav.Follow(crowd[i], leader))
		}
		for _, place := range []vec{at(12, 0, 0), at(12, 0, 20)} {
			r.ok(leader.Teleport(place))
			r.run(14, nil)
			for i, c := range crowd {
				if r.nav.Status(c) != navigate.Arrived || apart(c.Feet(), place) > 6 || c.Input().Move != (vec{}) || len(r.failures) > 0 {
					r.Fatalf("number %d is %v at %v, with %v", i, r.nav.Status(c), c.Feet(), r.failures)
				}
			}
		}
	})
}

func TestAGiantAndACrowdMindEachOther(t *testing.T) {
	both(t, func(r *rig) {
		r.floor()
		giant := r.add(at(14, 0, 0), func(s *controllers.Settings) { s.Width, s.Height, s.CrouchHeight = 4, 9, 9 })
		r.ok(r.nav.GoTo(giant, at(-14, 0, 0)))
		var points []vec
		for i := range 12 {
			x, z := float64(i/4), float64(i%4)*1.2-1.8
			points = append(points, at(x, 0, z), at(20+1.5*x, 0, z))
		}
		r.send(12, points...)
		r.expectAt(giant, at(-14, 0, 0), 10)
	})
}
