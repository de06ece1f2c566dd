package sim

import (
	"iter"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Joining is how an actor enters a solve, as an upright body.
type Joining struct {
	// Body is the actor's own. Its velocity is Bullet's: Velocity is used only with Reset.
	// With the zero Body, a stand-in of Mass and Velocity takes its place.
	Body              bindings.Body
	Mass              float64  // kg
	Velocity, Impulse geom.Vec // m/s and N·s
	Reset             bool
}

// Row is a constraint without friction or restitution:
// Normal·(the actor's velocity − Other's at Point) >= Speed.
type Row struct {
	// Other is a dynamic body's collider, or another actor of the group. Nil does not give way.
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

type part struct {
	Joining
	joined bool
	slot   int32
	rows   []Row
}

// Join puts an actor in this tick's solve.
func (s *Scratch) Join(a *Actor, m Joining) { a.part.Joining, a.part.joined = m, true }

// AddRow constrains an actor that has joined.
func (s *Scratch) AddRow(a *Actor, r Row) { a.part.rows = append(a.part.rows, r) }

// Joined reports whether the actor is in this tick's solve.
func (a *Actor) Joined() bool { return a.part.joined }

// Solved returns an actor's velocity after the solve, and its rows in the order of adding.
func (w *World) Solved(a *Actor) (velocity geom.Vec, rows []Row) { return a.part.Velocity, a.part.rows }

// Collider returns the collider or the actor with an ID, or nil if it has gone.
func (w *World) Collider(id uint32) *Collider { return w.byID[id] }

// Asleep reports whether the body sleeps.
func (b *Body) Asleep() bool { return b.asleep }

// Neighbours yields the actors within reach, in a fixed order.
func (s *Scratch) Neighbours(a *Actor) iter.Seq[*Actor] {
	return func(yield func(*Actor) bool) {
		c := &s.World.crowd
		for l := c.firstLink[a.index]; l >= 0 && yield(c.actors[c.links[l].actor]); l = c.links[l].next {
		}
	}
}

func (w *World) writeRows() {
	s := w.workers.main()
	w.rows = w.rows[:0]
	for _, a := range s.pending {
		if p := &a.part; p.joined {
			m := bindings.Motion{Body: p.Body, Pose: nativePose(geom.At(a.Center)), Velocity: bindings.Vec(p.Velocity), Impulse: bindings.Vec(p.Impulse), Reset: p.Reset}
			if p.Body == (bindings.Body{}) {
				m.Body, m.Reset = w.Borrow(p.Mass), true
			}
			p.slot, s.Motions = int32(len(s.Motions)), append(s.Motions, m)
		}
	}
	for _, a := range s.pending {
		for _, r := range a.part.rows {
			row := bindings.Row{A: a.part.slot, B: -1, Point: bindings.Vec(r.Point), Normal: bindings.Vec(r.Normal), Speed: r.Speed, Low: r.Low, High: r.High, Impulse: r.Impulse}
			switch o := r.Other; {
			case o == nil:
			case o.Body != nil:
				row.B = w.Enlist(o.Body)
				if m, heft := &s.Motions[row.B], r.LeastMass/o.Body.Mass; o.Dynamic() && heft > max(m.Heft, 1) {
					m.Heft, m.Impulse = heft, bindings.Vec(o.Body.pull(w).Scale(heft))
				}
			case o.Actor != nil && o.Actor.Joined():
				row.B = o.Actor.part.slot
			}
			w.rows = append(w.rows, row)
		}
	}
}

func (w *World) readRows() {
	s, next := w.workers.main(), 0
	for _, a := range s.pending {
		if p := &a.part; p.joined {
			p.Velocity = geom.Vec(s.Motions[p.slot].Velocity)
			for i := range p.rows {
				p.rows[i].Impulse, next = w.rows[next].Impulse, next+1
			}
		}
	}
}
