package sim

import (
	"errors"
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

const dt = 1.0 / 60

// block is the least of movers: a falling cube of 1 m and 80 kg, with a row for each piece that is near.
type block struct {
	Actor
	Mover     // for the methods that no test calls
	velocity  geom.Vec
	leastMass float64
}

func (b *block) Enter(*World) error       { return nil }
func (b *block) Leave(*World)             {}
func (b *block) Plan(*Scratch) bool       { return false }
func (b *block) Carry(*Scratch)           {}
func (b *block) Fields(v *fields.Visitor) { v.Vec(&b.Center, &b.velocity) }

func (b *block) Meet(s *Scratch) {
	*s.Join(&b.Actor) = Joining{Mass: 80, Velocity: b.velocity, Impulse: s.World.Gravity.Scale(80 * dt)}
	s.Gather(&b.Actor, &b.Reach)
	for i := range s.Pieces {
		gap, normal := b.Volume.Gap(&s.Pieces[i], b.Center)
		s.AddRow(&b.Actor, Row{Other: s.OwnerOf(i), Point: b.Center.Step(normal, -0.5), Normal: normal, Speed: -max(gap, 0) / dt, High: math.Inf(1), LeastMass: b.leastMass})
	}
}

func (b *block) Finish(s *Scratch) {
	b.velocity, _ = s.World.Solved(&b.Actor)
	b.Center = b.Center.Step(b.velocity, dt)
	b.Reach.Set(b.Center, geom.Splat(0.8))
}

type rig struct {
	*testing.T
	*World
}

// newRig has a floor at 0.
func newRig(t *testing.T, threads int) rig {
	w, err := NewWorld(geom.Vec{Y: -10}, dt, threads)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	r := rig{t, w}
	r.add(&Collider{Collider: solid(geom.Vec{X: 500, Y: 1, Z: 500}), Local: new(geom.At(geom.Vec{Y: -1}))})
	return r
}

func solid(half geom.Vec) space.Collider {
	return space.Collider{Solid: &space.Solid{Shape: &space.Shape{Half: half}, Material: space.Material{Friction: 0.5, Grip: 1}}}
}

func (r rig) add(m Member) {
	if err := r.Add(m); err != nil {
		r.Fatal(err)
	}
}

func (r rig) crate(at geom.Vec, mass float64) *Body {
	b := &Body{Mass: mass, Collider: Collider{Collider: solid(geom.Splat(0.5))}}
	b.Pose = geom.At(at)
	r.add(b)
	return b
}

func (r rig) block(at geom.Vec) *block {
	b := &block{Actor: Actor{Center: at, Volume: geom.Volume{Half: geom.Splat(0.5)}, Reach: geom.Around(at, geom.Splat(0.8))}}
	b.Actor.Mover = b
	r.add(&b.Actor)
	return b
}

func (r rig) run(ticks int) {
	for range ticks {
		if err := r.Step(); err != nil {
			r.Fatal(err)
		}
	}
}

func TestAHeavyCrateStopsOnAnActorsHead(t *testing.T) {
	r := newRig(t, 1)
	r.block(geom.Vec{Y: 0.5})
	crate := r.crate(geom.Vec{Y: 3.5}, 3000)
	for range 120 {
		if r.run(1); crate.Pose.Pos.Y < 1.5-0.002 {
			t.Fatalf("at tick %d it has sunk to %v", r.Tick, crate.Pose.Pos.Y)
		}
	}
	if !crate.Asleep() {
		t.Errorf("it is awake, at %v m/s", crate.Velocity)
	}
}

func TestAStackSleepsUnderAnIdleRider(t *testing.T) {
	r := newRig(t, 1)
	low, high, rider := r.crate(geom.Vec{Y: 0.5}, 10), r.crate(geom.Vec{Y: 1.5}, 10), r.block(geom.Vec{Y: 2.5})
	r.run(40)
	for range 30 {
		if r.run(1); !low.Asleep() || !high.Asleep() || math.Abs(rider.Center.Y-2.5) > 1e-3 {
			t.Fatalf("at tick %d they are at %v, %v and %v", r.Tick, low.Pose.Pos, high.Pose.Pos, rider.Center)
		}
	}
}

func TestLitterIsNotFiredWhenItsLoadComesOff(t *testing.T) {
	r := newRig(t, 1)
	litter, rider := r.crate(geom.Vec{Y: 0.5}, 0.001), r.block(geom.Vec{Y: 1.5})
	rider.leastMass = 20
	r.run(10)
	rider.velocity.Y = 5
	for range 10 {
		if r.run(1); litter.speed() > 0.001 {
			t.Fatalf("at tick %d it moves at %v", r.Tick, litter.Velocity)
		}
	}
}

func TestOnlyAMovingBodyWakesAnActor(t *testing.T) {
	r := newRig(t, 1)
	crate, sleeper := r.crate(geom.Vec{X: 1.2, Y: 0.5}, 1), r.block(geom.Vec{Y: 0.5})
	r.run(2)
	sleeper.Asleep, sleeper.Disturbed = true, false
	r.crate(geom.Vec{X: 9, Y: 0.5}, 1)
	r.crate(geom.Vec{X: -9, Y: 0.5}, 1)
	if r.run(2); !sleeper.Asleep || sleeper.Disturbed {
		t.Error("a crate at rest has woken it, or two that came far away")
	}
	crate.Push(geom.Vec{Z: 1}, crate.Pose.Pos)
	if r.run(1); sleeper.Asleep {
		t.Error("it sleeps beside a sliding crate")
	}
}

func TestThreadsChangeNoBit(t *testing.T) {
	digest := func(threads int) uint64 {
		r := newRig(t, threads)
		for i := range 300 {
			at := geom.Vec{X: float64(i/2%15) * 1.7, Y: 0.6 + 1.2*float64(i%2), Z: float64(i/30) * 1.7}
			if i%3 == 0 {
				r.block(at).velocity.X = 2
			} else {
				r.crate(at, float64(1+i%50)).Spin = geom.Vec{X: float64(i % 7), Y: 1}
			}
		}
		r.run(90)
		return r.Digest()
	}
	if one, four := digest(1), digest(4); one != four {
		t.Errorf("the digests are %x and %x", one, four)
	}
}

func TestASnapshotCopiesOnlyWhatIsAwake(t *testing.T) {
	r := newRig(t, 1)
	var crates []*Body
	for i := range 200 {
		crates = append(crates, r.crate(geom.Vec{X: float64(2*i - 200), Y: 0.5}, 1))
	}
	r.run(31)
	r.Remove(crates[0])
	r.Remove(crates[199])
	crates[7].Push(geom.Vec{X: 6}, crates[7].Pose.Pos) // into the next
	r.run(1)
	var saved Snapshot
	if r.Save(&saved); len(saved.awake) != 1 {
		t.Errorf("%d bodies are awake", len(saved.awake))
	}
	r.run(200)
	want := r.Digest()
	if r.Save(new(Snapshot)); crates[8].Pose.Pos.X < -183.9 || len(r.Awake()) > 0 {
		t.Errorf("the next is at %v, and %d are awake", crates[8].Pose.Pos, len(r.Awake()))
	}
	if _, _, err := r.Load(&saved); err != nil {
		t.Fatal(err)
	}
	if r.run(200); r.Digest() != want {
		t.Error("the replay differs")
	}
}

func (r rig) refusedUntil(mend func()) {
	r.Helper()
	if _, ok := errors.AsType[*LimitError](r.Step()); !ok || r.Tick != 0 {
		r.Fatal("the tick is not refused")
	}
	mend()
	r.run(1)
}

func TestAThrongInOneSpotIsRefused(t *testing.T) {
	r := newRig(t, 1)
	var throng []*block
	for range 1500 {
		throng = append(throng, r.block(geom.Vec{Y: 0.5}))
	}
	r.refusedUntil(func() {
		for _, b := range throng[100:] {
			r.Remove(&b.Actor)
		}
	})
}

func TestAWideActorOnSmallVoxelsIsRefused(t *testing.T) {
	r, store := newRig(t, 1), blocks.NewStore(0.002, geom.Vec{})
	if err := store.Apply(blocks.Edit{From: blocks.Cell{X: -250, Z: -250}, To: blocks.Cell{X: 250, Z: 250}, Set: blocks.Unloaded}); err != nil {
		t.Fatal(err)
	}
	r.add(&Collider{Collider: space.Collider{Voxels: store}})
	wide := r.block(geom.Vec{Y: 0.5})
	r.refusedUntil(func() { r.Remove(&wide.Actor) })
}
