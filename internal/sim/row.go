package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Joining is how an actor enters a solve, as an upright body.
type Joining struct {
	// Body is the actor's own. Its velocity is Bullet's: Velocity is set only with Reset.
	// With the zero Body, a stand-in of Mass and Velocity takes its place.
	Body bindings.Body
	// Mass, in kg, and Velocity, in m/s, also tell how hard its island is to solve, so give them with a Body too.
	Mass              float64
	Velocity, Impulse geom.Vec
	Reset             bool
}

// Row is a constraint without friction or restitution:
// Normal·(the actor's velocity − Other's at Point) >= Speed.
type Row struct {
	// Other is a body's collider, or another actor of the group. Nil does not give way.
	Other         *Collider
	Point, Normal geom.Vec
	Speed         float64 // m/s; negative for a gap
	// Low and High bound the impulse, in N·s: 0 and +Inf for a contact, ±limit for a row that holds.
	Low, High float64
	// Impulse is the warm start, and then the result.
	Impulse float64
	// LeastMass makes a lighter Other count as this heavy for the tick, so that feet do not fire litter.
	LeastMass float64
}

// part is an actor's in one tick's solve. It lies in the memory of the thread that planned it.
type part struct {
	Joining
	joined bool
	slot   int32 // in the islands, and then in its own
	rows   []Row
}

func (s *Scratch) partOf(a *Actor) *part {
	if a.part == nil {
		s.parts = append(roomy(s.parts), part{})
		a.part = &s.parts[len(s.parts)-1]
	}
	return a.part
}

// Join puts an actor in this tick's solve. The caller fills in the result at once.
func (s *Scratch) Join(a *Actor) *Joining {
	p := s.partOf(a)
	p.joined = true
	return &p.Joining
}

// AddRow constrains an actor, which must have joined by the end of its group's Meet.
func (s *Scratch) AddRow(a *Actor, r Row) {
	p := s.partOf(a)
	count := len(p.rows)
	if count > 0 && &p.rows[count-1] != &s.rows[len(s.rows)-1] {
		s.rows = append(s.rows, p.rows...)
	}
	s.rows = append(roomy(s.rows), r)
	p.rows = s.rows[len(s.rows)-count-1:]
	s.onBodies = s.onBodies || r.Other != nil && r.Other.Body != nil
}

// Joined reports whether the actor is in this tick's solve.
func (a *Actor) Joined() bool { return a.part != nil && a.part.joined }

// Solved returns the velocity of an actor that has joined, and its rows in the order of adding. They last until its group has finished.
func (w *World) Solved(a *Actor) (velocity geom.Vec, rows []Row) {
	if a.part == nil {
		return geom.Vec{}, nil
	}
	return a.part.Velocity, a.part.rows
}

// partner returns the index of what gives way at the row's other end, or -1.
func (r *Row) partner() int32 {
	switch other := r.Other; {
	case other == nil:
	case other.Body != nil && other.Present && other.Body.gives():
		return other.Body.index
	case other.Actor != nil && other.Actor.Joined():
		return other.Actor.part.slot
	}
	return -1
}

// eachBodyRow calls visit for the rows of the waiting actors that act on dynamic bodies.
func (w *World) eachBodyRow(visit func(*Row, *Body)) {
	for _, a := range w.waiting {
		for i := 0; a.Joined() && i < len(a.part.rows); i++ {
			if other := a.part.rows[i].Other; other != nil && other.Dynamic() && other.Present {
				visit(&a.part.rows[i], other.Body)
			}
		}
	}
}

func (s *Scratch) addActor(a *Actor) {
	s.batch.Motions = append(roomy(s.batch.Motions), bindings.Motion{})
	m, j := &s.batch.Motions[len(s.batch.Motions)-1], &a.part.Joining
	m.Body, m.Reset, m.Mass, m.Velocity, m.Impulse = j.Body, j.Reset, j.Mass, bindings.Vec(j.Velocity), bindings.Vec(j.Impulse)
}

// addRows adds an actor's rows to the batch. Among bodies, one that drives it yields as a kinematic body does.
func (s *Scratch) addRows(a *Actor, amongBodies bool) {
	for i := range a.part.rows {
		r := &a.part.rows[i]
		s.batch.Rows = append(roomy(s.batch.Rows), bindings.Row{})
		out := &s.batch.Rows[len(s.batch.Rows)-1]
		out.A, out.B, out.Linear = a.part.slot, r.partner(), bindings.Vec(r.Normal)
		out.Speed, out.Low, out.High, out.Impulse = r.Speed, r.Low, r.High, r.Impulse
		switch {
		case r.Other == nil || r.Other.Body == nil:
		case out.B >= 0:
			out.AngularB = bindings.Vec(r.Point.Sub(r.Other.Body.position).Cross(r.Normal))
		default:
			out.Speed += r.Other.Body.VelocityAt(r.Point, s.World.Dt).Dot(r.Normal)
		}
		if amongBodies && out.Speed > 0 && math.IsInf(r.High, 1) {
			out.High = s.load.most(out.Speed, s.World)
		}
	}
}

// read takes an actor's results.
func (a *Actor) read(m *bindings.Motion, rows []bindings.Row) {
	if a.part.Velocity = geom.Vec(m.Velocity); !a.part.Velocity.Within(1e9) {
		a.part.Velocity = geom.Vec{}
	}
	for i := range rows {
		a.part.rows[i].Impulse = sane(rows[i].Impulse)
	}
}
