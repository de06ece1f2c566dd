package sim

import (
	"cmp"
	"iter"
	"slices"
)

// A tick visits only the bodies that are awake. One that has not drifted for a while
// falls asleep with its island, and keeps its contacts for when it wakes.

// listings are a body's places in the world's sets, each plus one.
type listings [3]int32

const (
	awake   = iota // takes part in the next tick
	undrawn        // has fallen asleep since the last AppendMoved
	unsaved        // has fallen asleep since the last Save
)

// bodySet is a list from which any body can leave at once.
type bodySet struct {
	kind     int
	list     []*Body
	unsorted bool
}

func (s *bodySet) add(b *Body) {
	if b.listings[s.kind] == 0 {
		s.unsorted = s.unsorted || len(s.list) > 0 && s.list[len(s.list)-1].ID > b.ID
		s.list = append(s.list, b)
		b.listings[s.kind] = int32(len(s.list))
	}
}

func (s *bodySet) remove(b *Body) {
	if place, last := b.listings[s.kind], len(s.list)-1; place != 0 {
		s.list[place-1], s.list[last].listings[s.kind] = s.list[last], place
		s.list[last], b.listings[s.kind] = nil, 0
		s.list, s.unsorted = s.list[:last], true
	}
}

// keep drops the bodies for which a test fails, and leaves the others in order.
func (s *bodySet) keep(test func(*Body) bool) {
	kept := s.list[:0]
	for _, b := range s.list {
		if b.listings[s.kind] = 0; test(b) {
			kept = append(kept, b)
			b.listings[s.kind] = int32(len(kept))
		}
	}
	clear(s.list[len(kept):])
	s.list = kept
}

func (s *bodySet) empty() { s.keep(func(*Body) bool { return false }) }

// sorted returns the bodies by ID.
func (s *bodySet) sorted() []*Body {
	if s.unsorted {
		slices.SortFunc(s.list, byID)
		s.keep(func(*Body) bool { return true })
		s.unsorted = false
	}
	return s.list
}

func byID(a, b *Body) int { return cmp.Compare(a.ID, b.ID) }

func (w *World) unlist(b *Body) {
	w.awake.remove(b)
	w.undrawn.remove(b)
	w.unsaved.remove(b)
}

// Asleep reports whether the body is left out of ticks until something disturbs it.
func (b *Body) Asleep() bool { return b.asleep }

// Wake makes a sleeping body take part again. Call it after any change to the state.
func (b *Body) Wake() {
	if b.Present {
		b.wake()
	}
}

func (b *Body) wake() {
	b.asleep, b.waiting, b.bed, b.stillFor = false, false, b.Pose, 0
	b.world.awake.add(b)
}

// rouse wakes a body within a tick, because something touches it. Unless that moves it, it falls asleep again at once.
func (b *Body) rouse() {
	if b.asleep && b.gives() {
		b.asleep, b.roused = false, true
		b.world.awake.add(b)
		b.world.wave = append(b.world.wave, b)
	}
}

// drift brings the sleep timer up to date after a move, and reports whether the body could sleep.
func (b *Body) drift(dt float64) (still bool) {
	turned := b.Pose.Rot.Mul(b.bed.Rot.Inverse())
	turned.W = 0
	swung := 4 * turned.Dot(turned) * b.radius * b.radius // squared
	b.stillFor = min(b.stillFor+dt, sleepTime)
	if b.Pose.Pos.Sub(b.bed.Pos).Len2()+swung > sleepDrift*sleepDrift || b.contacts.driven || !b.Force.IsZero() || b.roused && b.speed() > stirSpeed {
		b.bed, b.stillFor = b.Pose, 0
	}
	return b.stillFor >= sleepTime*(1-1e-9) && b.speed() < 4*noticeSpeed
}

// lull takes the bodies that have fallen asleep off the list.
func (w *World) lull() {
	w.awake.keep(func(b *Body) bool {
		if b.roused = false; b.asleep {
			b.Previous = b.Pose
			b.rest()
			w.undrawn.add(b)
			w.unsaved.add(b)
		}
		return !b.asleep
	})
}

// Awake returns the bodies that take part in the next tick, by ID. The list lasts until one wakes or leaves.
func (w *World) Awake() []*Body { return w.awake.sorted() }

// Redraw has the next AppendMoved list a body, though it sleeps.
func (w *World) Redraw(b *Body) { w.undrawn.add(b) }

// AppendMoved appends, by ID, the bodies that are awake or have been since the last call.
func (w *World) AppendMoved(dst []*Body) []*Body {
	first := len(dst)
	dst = append(dst, w.awake.sorted()...)
	if len(w.undrawn.list) > 0 {
		dst = append(dst, w.undrawn.list...)
		slices.SortFunc(dst[first:], byID)
		dst = dst[:first+len(slices.Compact(dst[first:]))]
		w.undrawn.empty()
	}
	return dst
}

// Bodies yields the moving bodies from an ID on, asleep or not.
func (w *World) Bodies(first uint32) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for _, e := range w.bodies.From(first) {
			if !yield(e.body) {
				return
			}
		}
	}
}
