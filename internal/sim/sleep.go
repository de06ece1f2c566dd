package sim

// A tick visits only the bodies that are awake. One that has not drifted for a while
// falls asleep with its island, and keeps its contacts for when it wakes.

func (w *World) unlist(b *Body) {
	w.awake.remove(b)
	w.undrawn.remove(b)
	w.unsaved.remove(b)
	w.unpaired.remove(b)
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
	b.roused = false
	return b.stillFor >= sleepTime*(1-1e-9) && b.speed() < 4*noticeSpeed
}

// lull takes the bodies that have fallen asleep off the list.
func (w *World) lull() {
	for _, s := range w.workers.scratch {
		for _, b := range s.lulled {
			if b.asleep { // unless a sensor has woken it since
				b.Previous = b.Pose
				b.rest()
				w.awake.remove(b)
				w.undrawn.add(b)
				w.unsaved.add(b)
			}
		}
		s.lulled = emptied(s.lulled)
	}
}

// Awake returns the bodies that take part in the next tick, by ID. The list lasts until the next call or tick.
func (w *World) Awake() []*Body { return w.awake.all() }

// Redraw has the next AppendMoved list a body, though it sleeps.
func (w *World) Redraw(b *Body) { w.undrawn.add(b) }

// AppendMoved appends, by ID, the bodies that are awake or have been since the last call.
func (w *World) AppendMoved(dst []*Body) []*Body {
	awake, rest := w.awake.all(), w.undrawn.all()
	for _, b := range rest {
		before, _ := findID(w.awake.ordered[len(w.awake.ordered)-len(awake):], b.ID)
		if dst, awake = append(dst, awake[:before]...), awake[before:]; b.sets&w.awake.bit == 0 {
			dst = append(dst, b)
		}
	}
	w.undrawn.empty()
	return append(dst, awake...)
}
