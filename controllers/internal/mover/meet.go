package mover

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/controllers/internal/walk"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// meeting adds one character's rows to the solve.
type meeting struct {
	*Mover
	s    *sim.Scratch
	rows int16
	// stops are the rows that stop its walk and pass nothing on, as planes of its velocity over the ground.
	stops     [mostTouches]plane.Plane
	stopCount int
}

// Meet implements sim.Mover. Rows that give way come first, so that those that do not have the last word.
func (m *Mover) Meet(s *sim.Scratch) {
	coupled := m.Actor.Coupled && !m.Actor.Alone()
	if m.feetRow = -1; !coupled && !m.solved {
		return
	}
	m.addRows(s, coupled)
	m.Type.join(m, s.Join(&m.Actor))
}

func (m *Mover) addRows(s *sim.Scratch, coupled bool) {
	if f := m.Type.foresight(); f != nil {
		f.valid = false
	}
	move := m.figure.Intent.Scale(m.Rules.Dt)
	if m.plan.Follow {
		move = move.Without(m.Up)
	}
	if !coupled && m.staysInClearing(s, move) {
		return
	}
	meet, w := meeting{Mover: m, s: s}, m.walker(s)
	if coupled {
		meet.surroundings(w)
		move = move.Step(m.Carrier.Sub(m.belt).Without(m.Up), -m.Rules.Dt) // the ground has not moved yet
	}
	meet.lookAhead(w, move, coupled)
	if coupled && m.plan.Follow {
		meet.feet()
	}
}

// lookAhead tries the tick's walk, and adds a row for each wall on its way that does not give way.
func (m *meeting) lookAhead(w *walk.Walker, move geom.Vec, coupled bool) {
	w.Walk(move)
	for i := range w.Walls {
		wall := &w.Walls[i]
		if other := wall.Collider; other == nil || !other.Dynamic() && (other.Actor == nil || !coupled) {
			row := m.rowAt(wall)
			m.addStop(row)
			m.add(other, wall.Slope, row)
		}
	}
	if coupled && !m.plan.Follow && w.Ground == motor.Grounded && !w.Support.Dynamic() && w.Support.Actor == nil {
		// What it carries must stop with it when it lands. The row lies just under the ground, so that it does land.
		m.add(nil, true, m.rowAt(&walk.Wall{Normal: m.Up, Feet: w.Feet.Step(m.Up, -tolerance.Feel), Collider: w.Support}))
	}
	if f := m.Type.foresight(); f != nil && len(w.Walls) == 0 && m.Actor.Alone() && !m.Actor.Disturbed {
		f.valid, f.lift, f.footing = true, w.Feet.Sub(m.figure.Place.Add(move)), w.Footing
	}
}

// rowAt returns the row that lets it come as far as a wall in this tick.
func (m *Mover) rowAt(wall *walk.Wall) sim.Row {
	gap := max(m.figure.Place.Sub(wall.Feet).Dot(wall.Normal), 0)
	return sim.Row{Normal: wall.Normal, Speed: m.speedOf(wall) - gap/m.Rules.Dt, High: math.Inf(1)}
}

// speedOf returns that of a wall along its normal. An edge, and another character, move with their ground.
func (m *Mover) speedOf(wall *walk.Wall) float64 {
	if wall.Collider == nil {
		return m.Carrier.Sub(m.belt).Dot(wall.Normal)
	}
	return wall.Collider.VelocityAt(m.Actor.Center, m.Rules.Dt).Dot(wall.Normal)
}

// surroundings adds the rows of bodies and other characters, and of the walls that they may push it against.
func (m *meeting) surroundings(w *walk.Walker) {
	contacts := w.Contacts(m.figure.Intent, m.Carrier)
	top := m.Rules.MaxSpeed
	m.fastest = max(m.Own().Len(), top)
	if below := m.footing.Support; below != nil && below.Actor != nil {
		m.fastest = max(m.fastest, walk.FigureOf(below.Actor).Intent.Sub(m.Carrier).Len())
	}
	for i := range contacts {
		c := &contacts[i]
		speed := c.Velocity.Sub(m.Carrier).Len()
		switch {
		case c.Other.Actor != nil:
			m.neighbour(c)
		case c.Other.Dynamic():
			m.body(c)
			fallthrough
		default:
			const slant = 1.5 // a slanted face sends it off faster than the face moves
			speed = math.Sqrt(top*top + slant*slant*speed*speed)
		}
		m.fastest = max(m.fastest, speed)
	}
	for _, fixed := range [...]bool{false, true} {
		for i := range contacts {
			if c := &contacts[i]; c.Other.Fixed() == fixed && c.Other.Actor == nil && !c.Other.Dynamic() {
				m.obstacle(c)
			}
		}
	}
}

// flattened returns the way in which a contact pushes, and how much of its normal lies that way.
// A face that it does not fall onto pushes level, so that no one rides up it.
func (m *meeting) flattened(c *walk.Contact) (normal geom.Vec, share float64) {
	level := c.Normal.Without(m.Up)
	if c.Normal.Dot(m.Up) > -tolerance.Sheer && level.Len() > tolerance.Sheer && (m.plan.Follow || m.Own().Dot(m.Up) >= 0) {
		return level.Unit(), level.Len()
	}
	return c.Normal, 1
}

func (m *meeting) obstacle(c *walk.Contact) {
	if c.Other.Fixed() && c.Normal.Dot(m.Up) < -tolerance.Sheer && !m.plan.Follow {
		return // looking ahead finds a ceiling, which must not turn a jump aside
	}
	normal, share := m.flattened(c)
	rest := m.Carrier.Dot(c.Normal.Step(normal, -share)) // its ground's rise, which the flat normal leaves out
	row := sim.Row{Normal: normal, Speed: (c.Velocity.Dot(c.Normal) - max(c.Gap, 0)/m.Rules.Dt - rest) / share, High: math.Inf(1)}
	m.addStop(row)
	m.add(c.Other, false, row)
}

func (m *meeting) body(c *walk.Contact) {
	const recovery = 0.2 // the share of an overlap that a tick undoes
	body := c.Other.Body
	if body.Asleep() && m.atEase() {
		return
	}
	normal, share := m.flattened(c)
	row := sim.Row{Other: c.Other, Point: c.Point, Normal: normal, Speed: -c.Gap / share / m.Rules.Dt, High: math.Inf(1)}
	if c.Gap < 0 {
		row.Speed = min(max(-c.Gap-tolerance.Slop, 0)*recovery/m.Rules.Dt, tolerance.Yield)
	}
	if math.Abs(normal.Dot(m.Up)) < tolerance.Sheer {
		// Pushing at the height of its centre of mass slides a crate, where a shoulder would tip it.
		height := min(max(body.CenterOfMass().Sub(m.figure.Place).Dot(m.Up), 0), m.Height)
		row.Point = c.Point.Step(m.Up, height-c.Point.Sub(m.figure.Place).Dot(m.Up))
	}
	if m.Loose && body == m.footing.Support.Body { // or its walk would drive the cart that it stands in
		m.addStop(sim.Row{Normal: normal, Speed: row.Speed + m.Carrier.Dot(normal)})
	}
	m.add(c.Other, false, row)
}

// neighbour adds two rows. The first stops as much as the character's own walk brings, and pushes
// nothing, or a crowd would crush its front. The second shares what is left between the two.
func (m *meeting) neighbour(c *walk.Contact) {
	other, closing := c.Other.Actor, max(c.Gap, 0)/m.Rules.Dt
	walking := m.Own().Sub(m.Knock)
	if m.Mode == motor.Walking {
		walking = walking.Without(m.Up)
	}
	if speed := -walking.Dot(c.Normal); speed > 0 {
		row := sim.Row{Normal: c.Normal, Speed: other.Carrier.Dot(c.Normal) - closing, High: speed * m.Rules.Mass}
		m.addStop(row)
		m.add(c.Other, false, row)
	}
	// Of two that touch, the later adds the row between them, once both have had their first.
	// One on top of the other, each adds its own, since a capsule's leg makes no contact.
	if m.Actor.ID > other.ID || other.Asleep || c.Gap > tolerance.Margin || math.Abs(c.Normal.Dot(m.Up)) > tolerance.Alike {
		m.add(c.Other, m.Own().Dot(c.Normal) >= 0, sim.Row{Other: c.Other, Normal: c.Normal, Speed: -closing, High: math.Inf(1)})
	}
}

// feet adds the row that holds it up. On a dynamic body two more, of limited
// force, hold it to the velocity that it walks at, so that its mass counts.
func (m *meeting) feet() {
	support := m.footing.Support
	row := sim.Row{Normal: m.Up, Speed: m.Carrier.Dot(m.Up), High: math.Inf(1)}
	if support.Actor != nil { // whose jump lifts it
		m.s.AddRow(&m.Actor, sim.Row{Other: support, Normal: m.Up, High: math.Inf(1)})
	}
	if !m.Loose {
		m.s.AddRow(&m.Actor, row)
		return
	}
	walking := m.Own().Without(m.Up)
	allowed := plane.Nearest(walking, m.stops[:m.stopCount]).Without(m.Up)
	m.feetRow = m.rows
	row.Other, row.Point, row.LeastMass = support, m.figure.Place.Add(m.footing.Foothold), tolerance.Ballast*m.Rules.Mass
	row.Speed, row.Impulse = 0, max(m.bearing.Dot(m.Up), 0)
	m.s.AddRow(&m.Actor, row)
	u, v := m.Up.Tangents()
	row.High = tolerance.Traction * m.Rules.Mass * m.Rules.Dt
	row.Low = -row.High
	for _, row.Normal = range [...]geom.Vec{u, v} {
		row.Speed, row.Impulse = allowed.Add(m.belt).Dot(row.Normal), min(max(m.bearing.Dot(row.Normal), row.Low), row.High)
		m.s.AddRow(&m.Actor, row)
	}
	m.Apply(allowed.Sub(walking)) // what stops the walk takes its thrust, and the feet pass none of that on
}

func (m *meeting) addStop(row sim.Row) {
	if level := row.Normal.Without(m.Up); m.Loose && m.stopCount < len(m.stops) && level.Len() > tolerance.Sheer {
		m.stops[m.stopCount] = plane.Plane{Normal: level.Unit(), Least: min(row.Speed-m.Carrier.Dot(row.Normal), 0) / level.Len()}
		m.stopCount++
	}
}

// add adds a row for a touch of a collider, which starts from the impulse that the touch had. A quiet one sends no event.
func (m *meeting) add(other *sim.Collider, quiet bool, row sim.Row) {
	if other != nil {
		if t := m.touchOf(other, row.Normal); t != nil {
			if t.rowCount == 0 {
				t.firstRow, t.silent = m.rows, quiet
			}
			if t.firstRow+t.rowCount == m.rows {
				t.rowCount++
			}
			if row.High == math.Inf(1) && !m.Crushed && m.Actor.Coupled {
				row.Impulse, t.impulse = t.impulse, 0
			}
		}
	}
	m.s.AddRow(&m.Actor, row)
	m.rows++
}
