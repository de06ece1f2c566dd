package controllers

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// The rates at which the camera eases, in 1/s.
const headRate, outRate, zoomRate, leanRate, riseRate = 14, 4, 12, 8, 5

const (
	// comfort is the boom, in heights of the character, below which it looks for a way round.
	comfort = 1.25
	// maxSwerve is how far it goes round, in radians. The head stays within a view 60° high.
	maxSwerve = 22 * radian
	// leap is how much further than its speed explains a character moves in a teleport, in metres.
	leap = 1.0
)

// update places the camera for a frame, elapsed seconds after the last.
func (c *Camera) update(elapsed float64) {
	if c.Parent() == nil {
		c.Dispose()
		return
	}
	m := &c.Following().base().driver
	if !m.Actor.Present {
		c.fade(nil, 1)
		return
	}
	e := link.EasingOf(&c.eased)
	feet, _ := m.Actor.Mover.(mover.Drawer).Drawn(c.stage.Frame.Share)
	_, velocity := c.follow.State()
	moved, speed := feet.Sub(e.Feet), velocity.Len()
	if !e.Begun || moved.Len() > leap+2*max(speed, e.Speed)*elapsed {
		elapsed, moved = math.Inf(1), geom.Vec{} // every easing has run its course
	}
	e.Begun, e.Feet, e.Speed = true, feet, speed

	e.Head = ease(e.Head, eyeLevel*m.Height, headRate*elapsed)
	if e.Boom < c.settings.Distance {
		e.Boom = ease(e.Boom, c.settings.Distance, outRate*elapsed)
	} else {
		e.Boom = ease(e.Boom, c.settings.Distance, zoomRate*elapsed)
	}
	e.Trail = trail(e.Trail, moved, elapsed, c.settings.Lag, m.Rules.Height)
	if m.Up != e.Up { // carried along, so that the view does not spin at a planet's pole
		e.Frame, e.Up = geom.TurnBetween(e.Up, m.Up).Mul(e.Frame).Unit(), m.Up
	}
	c.swingOut(m, elapsed)
	c.stage.Put(c.owner, geom.Pose{Pos: c.eye, Rot: c.rotation()})

	// It is gone once the eye is within its body, and whole when the eye is a width clear of it.
	spine := feet.Step(m.Up, min(max(c.eye.Sub(feet).Dot(m.Up), 0), e.Head))
	gone := m.Rules.Width / 2
	c.fade(m.link.Owner, share((c.eye.Sub(spine).Len()-gone)/(c.wholeAt(m)-gone)))
}

// wholeAt is the distance from the character's axis, in metres, from which it does not fade.
func (c *Camera) wholeAt(m *driver) float64 { return 1.5*m.Rules.Width + c.settings.Clearance }

func share(x float64) float64 { return min(max(x, 0), 1) }

// ease closes on a target for a number of time constants.
func ease(value, to, constants float64) float64 {
	if value = to + (value-to)*math.Exp(-constants); math.Abs(value-to) < 1e-4 {
		return to
	}
	return value
}

// trail returns how far a follower is behind after a steady move. It is exact
// for any length of frame, and at most limit long.
func trail(behind, moved geom.Vec, elapsed, lag, limit float64) geom.Vec {
	if lag == 0 {
		return geom.Vec{}
	}
	if elapsed > 0 {
		kept := math.Exp(-elapsed / lag)
		behind = behind.Scale(kept).Step(moved, -(1-kept)*lag/elapsed)
	}
	return behind.Scale(limit / max(behind.Len(), limit))
}

// probe is the ball that stands for the eye.
type probe struct {
	world *sim.World
	ball  geom.Volume
	sees  sim.Filter
}

// sweep returns the share of a move that is free.
func (p *probe) sweep(from, move geom.Vec) float64 {
	found, _ := p.world.Cast(p.ball, from, move, p.sees)
	return found.T
}

// swingOut sweeps a ball from inside the character, where nothing else can be,
// to its head and then straight to the eye, which therefore always sees the head.
func (c *Camera) swingOut(m *driver, elapsed float64) {
	world, e, rotation := c.stage.Sim, link.EasingOf(&c.eased), c.pitched(0)
	ignores := m.Actor.Layers.Ignores | world.LayerBits(c.settings.Ignores)
	p := probe{world, geom.Volume{Radius: c.settings.Clearance}, sim.Filter{Ignores: ignores, NoActors: true}}
	head := p.toHead(m, e.Feet.Step(m.Up, e.Head))

	// The eye is at head + (back + lean) × boom. So offset and lag shrink with the
	// boom, and the character keeps its place on the screen as a wall pushes the eye in.
	perMetre := 1 / max(c.settings.Distance, eyeLevel*m.Rules.Height/2)
	back := rotation.Rotate(geom.Vec{Z: 1}).Step(e.Trail, perMetre/max(1, 2*perMetre*e.Trail.Len()))
	var lean geom.Vec
	if offset := rotation.Rotate(geom.Vec{X: c.settings.Offset[0], Y: c.settings.Offset[1]}); offset != (geom.Vec{}) {
		lean = offset.Scale(p.sweep(head, offset) * perMetre)
	}
	var rise float64
	right := rotation.Rotate(geom.Vec{X: 1})
	if reach := min(c.settings.Distance, comfort*m.Rules.Height); reach > 0 {
		lean = lean.Add(p.swerve(head, back.Add(lean), reach))
		rise = p.rise(head, back.Add(lean), right, -c.settings.Pitch*radian, c.settings.Rise*radian, min(reach, c.wholeAt(m)))
	}
	e.Rise = ease(e.Rise, rise, riseRate*elapsed)
	risen := geom.Turn(right.Scale(-e.Rise))
	wanted, t := rotation.Inverse().Rotate(lean), leanRate*elapsed
	e.Lean = geom.Vec{X: ease(e.Lean.X, wanted.X, t), Y: ease(e.Lean.Y, wanted.Y, t), Z: ease(e.Lean.Z, wanted.Z, t)}
	way := risen.Rotate(back.Add(rotation.Rotate(e.Lean)))
	free := p.sweep(head, way.Scale(e.Boom))
	if free < 1 && e.Lean != wanted { // it has to jump, and leaning at once may be the shorter jump
		other := risen.Rotate(back.Add(lean))
		if room := p.sweep(head, other.Scale(e.Boom)); other.Scale(room).Sub(way).Len() < way.Len()*(1-free) {
			e.Lean, way, free = wanted, other, room
		}
	}
	e.Boom *= free

	// Others may cross the view, but the eye does not stay inside one.
	p.sees = sim.Filter{Ignores: ignores, Skip: &m.Actor.Collider}
	if e.Boom > 0 && world.InActor(p.ball, head.Step(way, e.Boom), p.sees) {
		e.Boom *= p.sweep(head, way.Scale(e.Boom))
	}
	c.eye = head.Step(way, e.Boom)
}

// toHead returns how near to the head the ball gets from the character's middle. It shrinks a ball that is too wide.
func (p *probe) toHead(m *driver, head geom.Vec) geom.Vec {
	middle := m.Feet().Step(m.Up, m.Shape().Rise)
	if room := min(m.Rules.Width, m.Height-m.Rules.StepHeight) / 2; room < p.ball.Radius {
		// The ball is wider than the character, so it may start in a wall.
		p.ball.Radius = max(room, min(p.ball.Radius, leastClearance))
		for range 3 {
			p.world.Overlaps(p.ball, middle, p.sees, func(f sim.Found) { middle = middle.Step(f.Normal, f.T) })
		}
	}
	return middle.Lerp(head, p.sweep(middle, head.Sub(middle)))
}

// swerve returns what to add to a boom's way so that it runs along a ceiling or
// a wall that it grazes within reach. Where that gains little room, it is zero.
func (p *probe) swerve(head, way geom.Vec, reach float64) geom.Vec {
	found, hit := p.world.Cast(p.ball, head, way.Scale(reach), p.sees)
	if !hit {
		return geom.Vec{}
	}
	// This lifts the boom's end out of the plane that it hit.
	lift := found.Normal.Scale(-way.Dot(found.Normal) * (1 - found.T))
	ahead := way.Unit()
	aside := lift.Step(ahead, -lift.Dot(ahead))
	if aside.Len() < 1e-9 {
		return geom.Vec{}
	}
	angle := min(math.Atan2(aside.Len(), way.Add(lift).Dot(ahead)), maxSwerve)
	turn := way.Scale(math.Cos(angle)-1).Step(aside.Unit(), way.Len()*math.Sin(angle))
	gain := p.sweep(head, way.Add(turn).Scale(reach)) - found.T
	// A turn is worth it in full if the eye gets as far back as it goes aside, and not at all under a quarter of that.
	worth := gain / math.Sin(angle)
	return turn.Scale(share((worth - 0.25) / 0.75))
}

// rise returns how far a boom at an elevation must climb a wall behind it to be
// reach long, up to most, in radians. It is less where a ceiling would stop
// it, and zero for a player who looks up.
func (p *probe) rise(head, way, right geom.Vec, elevation, most, reach float64) float64 {
	const lookingUp = 15 * radian
	if most == 0 {
		return 0
	}
	free := p.sweep(head, way.Scale(reach))
	if free >= 1 {
		return 0
	}
	angle := min(math.Acos(free*math.Cos(elevation))-math.Abs(elevation), most)
	gain := p.sweep(head, geom.Turn(right.Scale(-angle)).Rotate(way).Scale(reach)) - free
	return angle * share(2*gain/(1-free)) * share(1+elevation/lookingUp)
}
