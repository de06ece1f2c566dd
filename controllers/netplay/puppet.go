package netplay

import (
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// driver is what the world steps of a character.
type driver interface {
	sim.Mover
	sim.Portable
	mover.Drawer
	link.Stander
	Self() *mover.Mover
}

// puppet comes between a client's world and a character. It keeps the others out of
// the tick, sees the player's input last of all, and draws a correction fading.
type puppet struct {
	driver
	otherMethods
	client  *Client
	replica *replica
}

// otherMethods lie a level deeper than a puppet's driver, and so add only what that lacks. Other packages ask an actor's Mover for them.
type otherMethods struct{ *mover.Mover }

func (c *Client) capture(r *replica) {
	if a, ok := r.Member.(*sim.Actor); ok {
		d := a.Mover.(driver)
		a.Mover = &puppet{d, otherMethods{d.Self()}, c, r}
	}
}

// free gives a character back to the simulation, with no input unless it is the player's.
func (r *replica) free() {
	a, ok := r.Member.(*sim.Actor)
	if !ok {
		return
	}
	if p, ok := a.Mover.(*puppet); ok {
		if a.Mover, a.Asleep, a.Disturbed = p.driver, false, true; r != p.client.own {
			p.Self().Input.Move = geom.Vec{}
		}
	}
}

// Plan implements sim.Mover.
func (p *puppet) Plan(s *sim.Scratch) (done bool) {
	if p.replica != p.client.own {
		m := p.Self()
		m.Shape().Previous, m.Actor.Asleep, m.Actor.Pushes = m.Feet(), true, false
		return true
	}
	if !p.client.stage.Replaying {
		p.client.beforePlan()
	}
	return p.driver.Plan(s)
}

// Drawn is what a camera follows.
func (p *puppet) Drawn(share float64) (feet geom.Vec, facing geom.Quat) {
	feet, facing = p.driver.Drawn(share)
	return feet.Add(p.replica.offset.at(share).shift), facing
}

// Draw implements sim.Mover.
func (p *puppet) Draw(frame sim.Frame) {
	p.driver.Draw(frame)
	r, m := p.replica, p.Self()
	feet, facing := m.Feet().Add(r.offset.now.shift), m.Facing
	if frame.Smooth {
		feet, facing = p.Drawn(frame.Share)
	}
	if r.WritePosition(feet); r != p.client.own {
		r.WriteRotation(facing)
	}
}

// drawBodies adds their offsets to the nodes that the world has just placed.
func (c *Client) drawBodies(float64) {
	share := c.stage.Frame.Share
	for _, r := range c.movers {
		if r.kind == wire.Character || !r.present() || r.offset == (offset{}) && !r.displaced {
			continue
		}
		b := r.body()
		r.Forget()
		r.WritePose(r.offset.at(share).apply(b.Previous.Blend(b.Pose, share)))
		r.displaced = r.offset != offset{}
	}
}

const (
	// fadeTime is how long a correction takes to shrink to about a third, in seconds, and fastestFade bounds that, in m/s.
	fadeTime, fastestFade = 0.1, 12
	// snapDistance is the longest correction that is smoothed, in metres. A longer one is a teleport.
	snapDistance = 4
)

// offset is how far from its place a thing is drawn, now and a tick ago, so that a correction makes no jump.
type offset struct{ now, before displacement }

// displacement is a move in metres, and a turn about the thing's origin in radians.
type displacement struct{ shift, turn geom.Vec }

func (d displacement) apply(p geom.Pose) geom.Pose {
	if !d.turn.IsZero() {
		p.Rot = geom.Turn(d.turn).Mul(p.Rot)
	}
	return geom.Pose{Pos: p.Pos.Add(d.shift), Rot: p.Rot}
}

// between returns the displacement that takes one pose to another.
func between(from, to geom.Pose) displacement {
	return displacement{to.Pos.Sub(from.Pos), to.Rot.Mul(from.Rot.Inverse()).Vector()}
}

func (o *offset) add(shift, turn geom.Vec) {
	o.now, o.before = displacement{o.now.shift.Add(shift), o.now.turn.Add(turn)}, displacement{o.before.shift.Add(shift), o.before.turn.Add(turn)}
	if o.now.shift.Len() > snapDistance {
		*o = offset{}
	}
}

func (o *offset) fade(dt float64) {
	const unseen = 1e-4 // m and rad
	if o.before = o.now; o.now.shift.Len()+o.now.turn.Len() < unseen {
		o.now = displacement{}
		return
	}
	share := dt / (fadeTime + dt)
	o.now = displacement{o.now.shift.Sub(o.now.shift.Scale(share).Capped(fastestFade * dt)), o.now.turn.Scale(1 - share)}
}

func (o *offset) at(share float64) displacement {
	return displacement{o.before.shift.Lerp(o.now.shift, share), o.before.turn.Lerp(o.now.turn, share)}
}
