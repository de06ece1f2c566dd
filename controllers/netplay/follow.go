package netplay

import (
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
)

// A client has two times. Its own character, the kinematic bodies and the dynamic bodies that it touches are
// simulated, ahead of the server. All else is interpolated between snapshots, behind the server.

// looseTime is how long a body is simulated after the player has last touched it, in seconds.
const looseTime = 1

// follower is the part of a replica that only what moves has.
type follower struct {
	offset    offset
	displaced bool // its node was last drawn with an offset

	track track
	// shown is how it was last placed, in the world but for its Frame. guessed says that no two samples bore that out.
	shown          wire.Motion
	guessed, heard bool

	// state is a kinematic body's newest, and due says that it has yet to take effect.
	state     []byte
	stateTick int
	due       bool

	// A dynamic body is simulated until the tick loose. Its trail is how it has moved since the last snapshot's tick.
	loose int
	trail []knot

	name           string
	steered, flies bool
}

func newFollower(pose geom.Pose) *follower {
	return &follower{track: restingTrack(pose), shown: wire.Motion{Pose: pose}, stateTick: -1}
}

// note keeps a sample, and reports whether the client knows what it is of.
func (c *Client) note(tick int, s *wire.Sample) (known bool) {
	r := c.byID[s.ID]
	if r == nil || r.kind != s.Kind || s.Frame != 0 && c.platform(s.Frame) == nil {
		return false
	}
	if r.kind != wire.Kinematic {
		r.track.add(knot{tick, s.Motion}, c.timing)
	} else if tick > r.stateTick {
		r.state, r.stateTick, r.due = s.State, tick, true
	}
	return true
}

// platform returns the kinematic body with an ID, or nil.
func (c *Client) platform(id uint32) *replica {
	if r := c.byID[id]; r != nil && r.kind == wire.Kinematic {
		return r
	}
	return nil
}

// runPlatforms takes the kinematic bodies that have news from the server's tick to the client's.
func (c *Client) runPlatforms() error {
	for _, r := range c.movers {
		age := c.tick - r.stateTick
		if !r.due || r.state == nil || age < 0 || !r.present() {
			continue
		}
		b := r.body()
		before := b.Pose
		if err := r.Replay(r.state, nil, min(age, link.MostReplayed), nil); err != nil {
			return err
		}
		back := between(b.Pose, before)
		if r.due = false; r.heard {
			r.offset.add(back.shift, back.turn)
		}
		if r.heard = true; back.shift.Len()+back.turn.Len() > geom.Graze {
			c.due, c.doubted = true, true // the player may stand on it
		}
	}
	return nil
}

// loosen lets the simulation have the bodies that the player touches, so that a push or a kick shows at once.
func (c *Client) loosen() {
	if c.own == nil || !c.own.present() {
		return
	}
	for id := range c.own.mover().Touching() {
		if touched := c.stage.Sim.Collider(id); touched != nil && touched.Dynamic() {
			if r := c.byComponent[touched.Body.Owner.(*link.Component)]; r != nil {
				r.loose = c.tick + c.ticks(looseTime)
			}
		}
	}
}

// inWorld turns a motion that is seen from a platform into one in the world. lag is how far that platform is drawn from there.
func (c *Client) inWorld(m wire.Motion) (_ wire.Motion, lag geom.Vec) {
	frame := c.platform(m.Frame)
	if frame == nil {
		return m, lag
	}
	platform := frame.body()
	lag = frame.offset.now.apply(platform.Pose).Apply(m.Pose.Pos)
	m.Pose = platform.Pose.Mul(m.Pose)
	turn, carried := platform.Pose.Rot, platform.VelocityAt(m.Pose.Pos, c.dt)
	m.Velocity, m.Belt, m.Spin = turn.Rotate(m.Velocity).Add(carried), turn.Rotate(m.Belt).Add(carried), turn.Rotate(m.Spin).Add(platform.Spin)
	return m, lag.Sub(m.Pose.Pos)
}

// show ends the tick of a character or a dynamic body that is not the player's.
func (c *Client) show(r *replica) {
	m, guessed := r.track.advance(c.view(), c.timing)
	if c.tick < r.loose {
		c.correct(r)
		return
	}
	if m.Frame != 0 && c.platform(m.Frame) == nil { // its platform has gone
		m = wire.Motion{Pose: r.shown.Pose}
	}
	m, lag := c.inWorld(m)
	m.Pose.Pos = m.Pose.Pos.Add(lag)
	previous, first := r.shown.Pose, !r.heard && r.track.last().tick >= 0
	if first || r.guessed || r.trail != nil || m.Frame != r.shown.Frame {
		// It may not be where its last tick led, and the difference is smoothed.
		previous = displacement{m.Velocity.Scale(-c.dt), m.Spin.Scale(-c.dt)}.apply(m.Pose)
		if back := between(previous, r.shown.Pose); !first {
			r.offset.add(back.shift, back.turn)
		}
	}
	r.shown, r.guessed, r.heard, r.trail = m, guessed, r.heard || first, nil
	if r.kind == wire.Dynamic {
		r.body().Put(previous, m.Pose, m.Velocity, m.Spin)
		return
	}
	r.mover().Show(&mover.Appearance{
		Pose: m.Pose, Previous: previous, Velocity: m.Velocity, Carrier: m.Belt, Ground: m.Ground, Mode: m.Mode, Crouching: m.Crouching,
	})
}

// correct moves a loose body by as much as it was wrong at the tick of the newest snapshot.
func (c *Client) correct(r *replica) {
	b := r.body()
	now := wire.Motion{Pose: b.Pose, Velocity: b.Velocity, Spin: b.Spin}
	r.trail, r.shown = append(r.trail, knot{c.tick, now}), now
	if len(r.trail) > len(c.history) {
		r.trail = r.trail[1:]
	}
	i := c.newest - r.trail[0].tick
	if i < 0 || i >= len(r.trail) {
		return
	}
	was, truth := r.trail[i].Motion, *r.track.last()
	if r.trail = r.trail[i+1:]; truth.tick != c.newest && !truth.rests() {
		return
	}
	if frame := c.platform(truth.Frame); frame != nil {
		then := frame.body().PoseAgo(max(c.tick-c.newest, 0))
		truth.Pose, truth.Velocity, truth.Spin = then.Mul(truth.Pose), was.Velocity, was.Spin
	} else if truth.Frame != 0 {
		return
	}
	off, faster, spun := between(was.Pose, truth.Pose), truth.Velocity.Sub(was.Velocity), truth.Spin.Sub(was.Spin)
	const place, speed = 2e-3, 0.05 // m and rad, and those a second: a little over what a sample rounds off
	if off.shift.Len()+off.turn.Len() < place && faster.Len()+spun.Len() < speed {
		return
	}
	for i := range r.trail {
		k := &r.trail[i]
		k.Pose, k.Velocity, k.Spin = off.apply(k.Pose), k.Velocity.Add(faster), k.Spin.Add(spun)
	}
	b.Put(off.apply(b.Previous), off.apply(b.Pose), b.Velocity.Add(faster), b.Spin.Add(spun))
	b.Wake()
	r.offset.add(off.shift.Neg(), off.turn.Neg())
	r.shown.Pose = b.Pose
}
