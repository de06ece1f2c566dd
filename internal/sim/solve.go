package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// load is the island that is being put into the batch.
type load struct {
	mass, momentum     float64 // kg and N·s, summed without regard to direction
	lightest, heaviest float64 // kg
}

func (l *load) add(mass float64, velocity geom.Vec) {
	l.mass, l.momentum = l.mass+mass, l.momentum+mass*velocity.Len()
	l.lightest, l.heaviest = min(l.lightest, mass), max(l.heaviest, mass)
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
		s.World.prefetchBodies(set.bodies, int(set.ends[i].bodies))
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
		a.part.slot = int32(len(bodies) + i)
		s.addActor(a)
		s.load.add(a.part.Mass, a.part.Velocity.Step(a.part.Impulse, 1/a.part.Mass))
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
		Residual:   min(max(residualShare*(s.load.momentum/s.load.mass-s.World.fall/s.World.Dt), leastResidual), mostResidual),
	})
}

func (s *Scratch) addBody(b *Body) {
	w, velocity := s.World, b.Velocity
	if !b.Impulse.IsZero() || !b.Force.IsZero() {
		velocity = b.freeVelocity()
	}
	velocity = velocity.Add(b.lift).Step(w.Gravity, w.Dt)
	s.load.add(b.heft, velocity)

	s.batch.Motions = append(roomy(s.batch.Motions), bindings.Motion{})
	m := &s.batch.Motions[len(s.batch.Motions)-1]
	m.Mass, m.Velocity, m.Spin = b.heft, bindings.Vec(velocity), bindings.Vec(b.freeSpin().Add(b.swirl))
	axes := b.frame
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

// readIsland takes the first island off a solved batch, and advances its bodies.
func (s *Scratch) readIsland(rest *bindings.Batch, bodies []*Body, actors []*Actor) {
	island := &rest.Islands[0]
	motions, manifolds, rows := rest.Motions[island.First:], rest.Manifolds[:island.Manifolds], rest.Rows[:island.Rows]
	rest.Islands, rest.Manifolds, rest.Rows = rest.Islands[1:], rest.Manifolds[island.Manifolds:], rest.Rows[island.Rows:]
	pusher := pusherOf(manifolds)
	for i := len(actors) - 1; i >= 0; i-- { // their rows are the last
		a := actors[i]
		first, before := len(rows)-len(a.part.rows), a.part.Velocity.Len()
		a.read(&motions[len(bodies)+i], rows[first:])
		if rows = rows[:first]; len(bodies) > 0 {
			pusher = max(pusher, a.pushSpeed(before, s.World.Gravity))
		}
	}
	if pusher > 0 {
		restrain(bodies, motions, pusher)
	}
	for _, b := range bodies { // before any moves, since manifolds lie along the axes of others
		manifolds = b.contacts.read(manifolds)
	}
	still := true
	for i, b := range bodies {
		s.advance(b, &motions[i])
		still = b.drift(s.World.Dt) && still
	}
	for i := 0; still && i < len(bodies); i++ {
		b := bodies[i]
		b.asleep, b.Velocity, b.Spin = true, geom.Vec{}, geom.Vec{}
		s.lulled = append(s.lulled, b)
	}
}

// hardest, in N·s, is the most of an impulse that is kept. One bad number would fail every later tick.
const hardest = 1e16

func sane(impulse float64) float64 {
	if math.Abs(impulse) <= hardest {
		return impulse
	}
	return 0
}
