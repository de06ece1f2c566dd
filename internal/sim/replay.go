package sim

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Portable is the side of a Mover whose state leaves the process.
type Portable interface {
	// Read returns, for Load, the state whose Fields were written. It changes nothing.
	Read(*fields.Visitor) (state any, err error)
	// Rejoin follows that Load. It finds what the state names, and forgets what is not there.
	Rejoin()

	// WriteAlone and ReadAlone leave the settings out, and add its place on its Bearer.
	WriteAlone(*fields.Visitor)
	ReadAlone(*fields.Visitor) (state any)
	// Resume takes on such a state, of some ticks ago, in a world that may have changed since.
	Resume(s *Scratch, state any, ago int)

	// Bearer returns the moving body that it stands on or hangs from, or nil.
	Bearer() *Body
	// Places returns where its feet are, and were a tick ago.
	Places() (place, previous *geom.Vec)
}

func (a *Actor) portable() Portable { return a.Mover.(Portable) }

// replay is what has been wound back for one actor's tick, and how it really stands.
type replay struct {
	running bool
	bodies  []woundBody
	actors  []woundActor
}

type woundBody struct {
	body *Body
	real BodyState
	next geom.Pose
}

type woundActor struct {
	actor           *Actor
	place, previous geom.Vec
}

// Replay gives an actor a state from ReadAlone that is some ticks old, and steps it
// alone up to the present. Nothing else changes, and nothing gives way to it. steer runs before each tick.
func (w *World) Replay(a *Actor, state any, ticks int, steer func(tick int) (goOn bool)) (err error) {
	w.Refresh()
	s, c := w.workers.main(), &w.crowd
	a.NearBodies, a.InCompany = false, false
	a.portable().Resume(s, state, ticks)
	for tick := 0; tick < ticks && err == nil; tick++ {
		if !steer(tick) || !a.Present {
			return nil
		}
		if c.untidy || len(c.rooms.boxes) != len(c.actors) {
			w.Refresh()
		}
		if err = w.checkActorSize(a); err == nil {
			err = s.replayTick(a, ticks-tick)
		}
	}
	// Its room is left as it was until now, since a new one costs a pass over all actors.
	c.Stale = c.Stale || c.untidy || len(c.rooms.boxes) != len(c.actors) || !c.rooms.boxes[a.index].Holds(&a.Reach)
	return err
}

// Replaying reports whether the tick that is running is one of a Replay.
func (w *World) Replaying() bool { return w.replay.running }

func (w *World) checkActorSize(a *Actor) error {
	for _, g := range w.grids {
		if err := g.check(geom.Around(a.Center, a.Volume.Extent()), a.Layers, a.Owner); err != nil {
			return err
		}
	}
	return nil
}

// replayTick runs an actor's part of the tick that began some ticks ago.
func (s *Scratch) replayTick(a *Actor, ago int) (err error) {
	w := s.World
	w.replay.running = true
	s.windBodies(a, ago)
	s.windNeighbours(a, ago)
	defer w.unwind()
	if a.NearBodies = s.nearBodies(a); a.Asleep && a.Alone() {
		return nil
	}
	if a.Asleep = false; !a.Mover.Plan(s) {
		a.Coupled = a.NearBodies || a.Pushes
		a.Mover.Meet(s)
		s.solveAgainstAll(a)
		w.advanceWound()
		if !a.Alone() {
			a.Mover.Carry(s)
		}
		a.Mover.Finish(s)
	}
	a.part, s.parts = nil, s.parts[:0]
	s.rows, s.events, s.unsettled = s.rows[:0], s.events[:0], s.unsettled[:0]
	err, s.err = s.err, nil
	return err
}

// solveAgainstAll solves an actor's rows as if whatever they act on kept its velocity.
func (s *Scratch) solveAgainstAll(a *Actor) {
	if !a.Joined() {
		return
	}
	for i := range a.part.rows {
		if r := &a.part.rows[i]; r.Other != nil {
			r.Speed, r.Other = r.Speed+r.Other.VelocityAt(r.Point, s.World.Dt).Dot(r.Normal), nil
		}
	}
	s.batch.Reset()
	if s.addAlone(a); s.runBatch() {
		a.read(&s.batch.Motions[0], s.batch.Rows)
	}
}

// PoseAgo returns where the body was some ticks ago, if it has kept to its path or else its velocity.
func (b *Body) PoseAgo(ticks int) geom.Pose {
	if ticks == 0 || b.asleep {
		return b.Pose
	}
	time := float64(ticks) * b.world.Dt
	move := b.Velocity.Scale(-time)
	if p := b.Path; p != nil && b.PathTime >= 0 {
		move = p.At(math.Mod(math.Mod(b.PathTime-time, p.duration)+p.duration, p.duration)).Sub(p.At(b.PathTime))
	}
	rotation := turned(b.Pose.Rot, b.Spin.Scale(-time))
	return geom.Pose{Pos: b.CenterOfMass().Add(move).Sub(rotation.Rotate(b.center)), Rot: rotation}
}

// windBodies puts the bodies that were near an actor some ticks ago where they were then.
func (s *Scratch) windBodies(a *Actor, ago int) {
	const fastest = 30 // m/s: a body that has left faster than this is missed, unless it bears the actor
	w, r := s.World, &s.World.replay
	if len(w.awake.all()) == 0 {
		return
	}
	time := float64(ago+1) * w.Dt
	add := func(b *Body) {
		if b != nil && !b.asleep && !slices.ContainsFunc(r.bodies, func(other woundBody) bool { return other.body == b }) {
			r.bodies = append(r.bodies, woundBody{body: b})
		}
	}
	for _, c := range s.Moving(new(a.Reach.Grown(fastest*time)), a.Layers) {
		b := colliderOf(c).Body
		speed := b.speed()
		if b.Path != nil {
			speed += b.Path.speed
		}
		if c.Bounds().Touches(new(a.Reach.Grown(speed*time + contactMargin))) {
			add(b)
		}
	}
	add(a.portable().Bearer())
	for i := range r.bodies {
		wound := &r.bodies[i]
		b := wound.body
		wound.real, wound.next = b.BodyState, b.PoseAgo(ago-1)
		if b.Pose = b.PoseAgo(ago); b.Path != nil {
			b.Velocity = wound.next.Pos.Sub(b.Pose.Pos).Scale(1 / w.Dt)
		}
		b.Previous = b.Pose
		b.place()
		b.claim(b.Velocity.Scale(w.Dt), b.lever*min(b.Spin.Len()*w.Dt, 1))
		b.renew()
	}
}

// windNeighbours ties an actor to those near it. Those that their ground carries go back with it.
func (s *Scratch) windNeighbours(a *Actor, ago int) {
	w, c, r := s.World, &s.World.crowd, &s.World.replay
	time := float64(ago) * w.Dt
	s.ids = c.appendIn(s.ids[:0], new(a.Reach.Swept(a.Carrier.Scale(time))))
	slices.Sort(s.ids)
	c.firstTie, c.ties = resized(c.firstTie, len(c.actors)), c.ties[:0] // each tick makes both anew
	c.firstTie[a.index] = -1
	for _, i := range slices.Compact(s.ids) {
		other := c.actors[i]
		back := other.Carrier.Scale(-time)
		if other == a || !a.Reach.Touches(new(other.Reach.Moved(back))) {
			continue
		}
		c.ties = append(c.ties, tie{i, c.firstTie[a.index]})
		c.firstTie[a.index] = int32(len(c.ties) - 1)
		place, previous := other.portable().Places()
		r.actors = append(r.actors, woundActor{other, *place, *previous})
		*place = place.Add(back)
		*previous = *place
	}
	a.InCompany = len(c.ties) > 0
}

// advanceWound moves what has been wound back to the end of the tick.
func (w *World) advanceWound() {
	for i := range w.replay.bodies {
		wound := &w.replay.bodies[i]
		wound.body.Pose = wound.next
		wound.body.place()
		wound.body.cover()
	}
	for _, wound := range w.replay.actors {
		place, _ := wound.actor.portable().Places()
		*place = place.Step(*wound.actor.Carrier, w.Dt)
	}
}

func (w *World) unwind() {
	r := &w.replay
	for i := range r.bodies {
		b := r.bodies[i].body
		b.BodyState = r.bodies[i].real
		b.place()
		b.rest()
	}
	for _, wound := range r.actors {
		place, previous := wound.actor.portable().Places()
		*place, *previous = wound.place, wound.previous
	}
	r.running, r.bodies, r.actors = false, emptied(r.bodies), emptied(r.actors)
}
