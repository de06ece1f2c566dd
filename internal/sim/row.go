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

// Join puts an actor in this tick's solve.
func (s *Scratch) Join(a *Actor, m Joining) { a.joining, a.joined = m, true }

// AddRow constrains an actor that has joined.
func (s *Scratch) AddRow(a *Actor, r Row) {
	count := len(a.rows)
	if count > 0 && &a.rows[count-1] != &s.rows[len(s.rows)-1] {
		s.rows = append(s.rows, a.rows...)
	}
	s.rows = append(s.rows, r)
	a.rows = s.rows[len(s.rows)-count-1:]
	s.onBodies = s.onBodies || r.Other != nil && r.Other.Body != nil
}

// Joined reports whether the actor is in this tick's solve.
func (a *Actor) Joined() bool { return a.joined }

// Solved returns an actor's velocity after the solve, and its rows in the order of adding. They last until its group has finished.
func (w *World) Solved(a *Actor) (velocity geom.Vec, rows []Row) { return a.joining.Velocity, a.rows }

// partner returns the index of what gives way at the row's other end, or -1.
func (r *Row) partner() int32 {
	switch other := r.Other; {
	case other == nil:
	case other.Body != nil && other.Present && other.Body.gives():
		return other.Body.index
	case other.Actor != nil && other.Actor.joined:
		return other.Actor.slot
	}
	return -1
}

// eachBodyRow calls visit for the rows of the waiting actors that act on dynamic bodies.
func (w *World) eachBodyRow(visit func(*Row, *Body)) {
	for _, a := range w.waiting {
		for i := range a.rows {
			if other := a.rows[i].Other; other != nil && other.Dynamic() && other.Present {
				visit(&a.rows[i], other.Body)
			}
		}
	}
}

func (s *Scratch) addActor(a *Actor) {
	s.batch.Motions = append(s.batch.Motions, bindings.Motion{})
	m, j := &s.batch.Motions[len(s.batch.Motions)-1], &a.joining
	m.Body, m.Reset, m.Mass, m.Velocity, m.Impulse = j.Body, j.Reset, j.Mass, bindings.Vec(j.Velocity), bindings.Vec(j.Impulse)
}

// addRows adds an actor's rows to the batch. Among bodies, one that drives it yields as a kinematic body does.
func (s *Scratch) addRows(a *Actor, amongBodies bool) {
	for i := range a.rows {
		r := &a.rows[i]
		s.batch.Rows = append(s.batch.Rows, bindings.Row{})
		out := &s.batch.Rows[len(s.batch.Rows)-1]
		out.A, out.B, out.Linear = a.slot, r.partner(), bindings.Vec(r.Normal)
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

// read takes an actor's results. It returns the speed of the fastest row that has had to yield, or 0.
func (a *Actor) read(m *bindings.Motion, rows []bindings.Row) (crusher float64) {
	if a.joining.Velocity = geom.Vec(m.Velocity); !a.joining.Velocity.Within(1e9) {
		a.joining.Velocity = geom.Vec{}
	}
	for i := range rows {
		r := &rows[i]
		if a.rows[i].Impulse = sane(r.Impulse); r.High != a.rows[i].High && saturated(r.Impulse, r.High) {
			crusher = max(crusher, r.Speed)
		}
	}
	return crusher
}
