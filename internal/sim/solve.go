package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/contact"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// What nothing stops, a kinematic body or an actor's row that demands a speed, would press without
// bound on what it has pinned, and fire it out sideways. So it yields: its impulse is bounded by what
// would stop the whole island and carry it along, and an island that it crushes gains no speed.

// load is the island that is being put into the batch.
type load struct {
	mass, momentum     float64 // kg and N·s, summed without regard to direction
	lightest, heaviest float64 // kg
}

func (l *load) add(mass float64, velocity geom.Vec) {
	l.mass, l.momentum = l.mass+mass, l.momentum+mass*velocity.Len()
	l.lightest, l.heaviest = min(l.lightest, mass), max(l.heaviest, mass)
}

// most returns the bound on the impulse of something that advances at a speed.
func (l *load) most(speed float64, w *World) float64 {
	return l.momentum + l.mass*(speed+crushAcceleration*w.Dt+w.fall/w.Dt)
}

// iterations returns how many the island gets for its constraints.
func (l *load) iterations(constraints int) int32 {
	ratio := min(l.heaviest/l.lightest*iterationsPerRatio, mostIterations)
	return int32(max(fewestIterations, min(max(smallIterations, 2*constraints), smallBudget/constraints), min(int(ratio), ratioBudget/constraints)))
}

// solveIslands solves and advances a run of the world's islands.
func (s *Scratch) solveIslands(from, to int) { s.solve(&s.World.islands, from, to) }

func (s *Scratch) solve(set *islands, from, to int) {
	s.batch.Reset()
	for i := from; i < to; i++ {
		s.addIsland(set.at(i))
	}
	if !s.runBatch() {
		return
	}
	rest := s.batch
	for i := from; i < to; i++ {
		bodies, actors := set.at(i)
		s.readIsland(&rest, bodies, actors)
	}
}

func (s *Scratch) runBatch() (ok bool) {
	if len(s.batch.Motions) == 0 {
		return false
	}
	err := s.solver.Solve(&s.batch)
	if err != nil {
		s.err = err
	}
	return err == nil
}

func (s *Scratch) addIsland(bodies []*Body, actors []*Actor) {
	batch := &s.batch
	motions, manifolds, rows := len(batch.Motions), len(batch.Manifolds), len(batch.Rows)
	s.load = load{lightest: math.Inf(1)}
	for i, b := range bodies {
		b.index = int32(i)
		s.addBody(b)
	}
	for i, a := range actors {
		a.slot = int32(len(bodies) + i)
		s.addActor(a)
		s.load.add(a.joining.Mass, a.joining.Velocity.Step(a.joining.Impulse, 1/a.joining.Mass))
	}
	for _, b := range bodies {
		s.addContacts(b, batch.Motions[motions:])
		for _, j := range b.joints {
			if j.keeper() == b {
				batch.Rows = j.appendRows(batch.Rows, s.World.Dt)
			}
		}
	}
	for _, a := range actors {
		s.addRows(a, len(bodies) > 0)
	}
	manifolds, rows = len(batch.Manifolds)-manifolds, len(batch.Rows)-rows
	batch.Islands = append(batch.Islands, bindings.Island{
		First: int32(motions), Motions: int32(len(bodies) + len(actors)), Manifolds: int32(manifolds), Rows: int32(rows),
		Iterations: s.load.iterations(manifolds + rows/4 + 1),
	})
}

func (s *Scratch) addBody(b *Body) {
	w, velocity := s.World, b.Velocity
	if !b.Impulse.IsZero() || !b.Force.IsZero() {
		velocity = b.freeVelocity()
	}
	velocity = velocity.Step(w.Gravity, w.Dt)
	s.load.add(b.heft, velocity)

	s.batch.Motions = append(s.batch.Motions, bindings.Motion{})
	m := &s.batch.Motions[len(s.batch.Motions)-1]
	m.Mass, m.Velocity, m.Spin = b.heft, bindings.Vec(velocity), bindings.Vec(b.freeSpin())
	axes := &b.Collider.Frame().Axes
	if b.axes.W != 1 {
		s.axes.Set(b.Pose.Rot.Mul(b.axes))
		axes = &s.axes
	}
	var diagonal, products geom.Vec
	for i := range axes {
		axis := axes[i]
		scaled := axis.Scale(1 / max(b.heft*b.moments.Axis(i), 1e-16))
		diagonal, products = diagonal.Add(scaled.Mul(axis)), products.Add(scaled.Mul(geom.Vec{X: axis.Y, Y: axis.Z, Z: axis.X}))
	}
	m.InverseInertia.Diagonal, m.InverseInertia.Products = bindings.Vec(diagonal), bindings.Vec{X: products.Y, Y: products.Z, Z: products.X}
}

var worldAxes = geom.Basis{{X: 1}, {Y: 1}, {Z: 1}}

// axesOf returns those that a pair's manifolds lie along.
func axesOf(other *Body) *geom.Basis {
	if other == nil {
		return &worldAxes
	}
	return &other.Collider.Frame().Axes
}

func (s *Scratch) addContacts(b *Body, motions []bindings.Motion) {
	rest := b.contacts.manifolds
	for i := range b.contacts.pairs {
		count := b.contacts.pairs[i].count
		for j := range rest[:count] {
			s.addManifold(b, &rest[j], &b.contacts.links[i], motions)
		}
		rest = rest[count:]
	}
}

func (s *Scratch) addManifold(b *Body, m *contact.Manifold, l *link, motions []bindings.Motion) {
	w, axes := s.World, axesOf(l.other)
	s.batch.Manifolds = append(s.batch.Manifolds, bindings.Manifold{})
	out := &s.batch.Manifolds[len(s.batch.Manifolds)-1]
	out.A, out.B, out.Count, out.Friction, out.Most, out.Twist = b.index, -1, int32(m.Count), m.Friction, math.Inf(1), m.Twist
	out.Normal, out.Belt, out.Rub = bindings.Vec(axes.Rotate(m.Normal)), bindings.Vec(m.Belt), bindings.Vec(axes.Rotate(m.Rub))

	shift, deepest, rate := l.shift.Dot(m.Normal), math.Inf(1), 1/w.Dt
	tilt := m.Normal.Cross(l.turn)
	for i := range m.Points[:m.Count] {
		p, o := &m.Points[i], &out.Points[i]
		o.Arm, o.Gap, o.Impulse = bindings.Vec(axes.Rotate(p.Arm)), p.Gap+shift+tilt.Dot(p.Arm), p.Impulse
		if deepest = min(deepest, o.Gap); o.Gap > slop { // closing each hair's breadth would feed the sway of a stack
			o.Speed = -o.Gap * rate
		}
	}
	var center geom.Vec
	var total float64
	for i := range m.Points[:m.Count] {
		if weight := 1 - (out.Points[i].Gap-deepest)*(1/bearingGap); weight > 0 {
			center, total = center.Step(geom.Vec(out.Points[i].Arm), weight), total+weight
		}
	}
	out.Center = bindings.Vec(center.Scale(1 / total))
	if !m.Belt.IsZero() && deepest < b.margin {
		b.contacts.driven = true
	}
	if other := l.other; other != nil && other.gives() {
		out.B, out.Offset = other.index, bindings.Vec(b.position.Sub(other.position))
	}
	if m.Restitution > 0 {
		s.bounce(out, b, l.other, m.Restitution, motions)
	}
	if other := l.other; other != nil && other.Kinematic && !other.asleep {
		s.drive(out, b, other)
	}
}

// bounce makes the points that will hit in this tick turn round.
func (s *Scratch) bounce(m *bindings.Manifold, b, other *Body, restitution float64, motions []bindings.Motion) {
	w, normal := s.World, geom.Vec(m.Normal)
	velocityAt := func(i int32, arm geom.Vec) geom.Vec {
		return geom.Vec(motions[i].Velocity).Add(geom.Vec(motions[i].Spin).Cross(arm))
	}
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		arm, gained := geom.Vec(p.Arm), 0.0
		closing := -velocityAt(m.A, arm).Dot(normal)
		switch {
		case m.B >= 0:
			closing += velocityAt(m.B, arm.Add(geom.Vec(m.Offset))).Dot(normal)
		case other != nil:
			closing += other.VelocityAt(b.position.Add(arm), w.Dt).Dot(normal)
			fallthrough
		default:
			gained = max(-w.Gravity.Dot(normal)*w.Dt, 0) // to reflect this tick's gravity too would add energy with each bounce
		}
		if closing > max(p.Gap/w.Dt, bounceSpeed) {
			p.Speed, p.Impulse = restitution*max(closing-gained, 0), 0
		}
	}
}

// drive adds a kinematic body's motion to a manifold, so that the solver sees only what does not move.
func (s *Scratch) drive(m *bindings.Manifold, b, other *Body) {
	w, normal, advance := s.World, geom.Vec(m.Normal), 0.0
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		speed := other.VelocityAt(b.position.Add(geom.Vec(p.Arm)), w.Dt).Dot(normal)
		p.Speed, p.Gap = p.Speed+speed, p.Gap-speed*w.Dt
		advance = max(advance, p.Speed)
	}
	m.Belt = bindings.Vec(geom.Vec(m.Belt).Add(other.VelocityAt(b.position.Add(geom.Vec(m.Center)), w.Dt)))
	if m.Swirl = other.Spin.Dot(normal); advance > 0 {
		m.Most = s.load.most(advance, w)
	}
}

// readIsland takes the first island off a solved batch, and advances its bodies.
func (s *Scratch) readIsland(rest *bindings.Batch, bodies []*Body, actors []*Actor) {
	island := &rest.Islands[0]
	motions, manifolds, rows := rest.Motions[island.First:], rest.Manifolds[:island.Manifolds], rest.Rows[:island.Rows]
	rest.Islands, rest.Manifolds, rest.Rows = rest.Islands[1:], rest.Manifolds[island.Manifolds:], rest.Rows[island.Rows:]
	crusher := crusherOf(manifolds)
	for i := len(actors) - 1; i >= 0; i-- { // their rows are the last
		first := len(rows) - len(actors[i].rows)
		crusher = max(crusher, actors[i].read(&motions[len(bodies)+i], rows[first:]))
		rows = rows[:first]
	}
	for _, b := range bodies { // before any moves, since manifolds lie along the axes of others
		manifolds = b.contacts.read(manifolds)
	}
	still := true
	for i, b := range bodies {
		s.advance(b, &motions[i], crusher)
		still = b.drift(s.World.Dt) && still
	}
	for i := 0; still && i < len(bodies); i++ {
		b := bodies[i]
		b.asleep, b.Velocity, b.Spin = true, geom.Vec{}, geom.Vec{}
	}
}

// crusherOf returns the speed of the fastest kinematic body that has had to yield, or 0.
func crusherOf(manifolds []bindings.Manifold) (speed float64) {
	for i := range manifolds {
		for j := 0; manifolds[i].Most < math.MaxFloat64 && j < int(manifolds[i].Count); j++ {
			if p := &manifolds[i].Points[j]; saturated(p.Impulse, manifolds[i].Most) {
				speed = max(speed, p.Speed, geom.Vec(manifolds[i].Belt).Len())
			}
		}
	}
	return speed
}

func saturated(impulse, most float64) bool { return impulse >= 0.999*most }

// read keeps the impulses of the first of some solved manifolds, and returns the others.
func (c *contacts) read(solved []bindings.Manifold) []bindings.Manifold {
	next := 0
	for i := range c.pairs {
		axes := axesOf(c.links[i].other)
		for range c.pairs[i].count {
			m, from := &c.manifolds[next], &solved[next]
			if m.Rub, m.Twist = axes.Local(geom.Vec(from.Rub)), sane(from.Twist); !m.Rub.Within(hardest) {
				m.Rub = geom.Vec{}
			}
			for j := range m.Points[:m.Count] {
				m.Points[j].Impulse = sane(from.Points[j].Impulse)
			}
			next++
		}
	}
	return solved[next:]
}

// hardest, in N·s, is the most of an impulse that is kept. One bad number would fail every later tick.
const hardest = 1e16

func sane(impulse float64) float64 {
	if math.Abs(impulse) <= hardest {
		return impulse
	}
	return 0
}
