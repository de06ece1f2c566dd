package netplay

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

const (
	// refreshTime is how often a platform on a steady course is sent all the same, in seconds.
	refreshTime = 2
	// flightTime is how long a thing that has left a platform is still measured from it, in seconds.
	flightTime = 1.5
	// stray is how far a platform may be from where its course leads before it is sent, in metres and radians.
	stray = 1e-5
)

// motion is how a published thing moved at the last survey.
type motion struct {
	sample wire.Sample
	// changed is the first tick whose snapshot tells what sample does. It is never 0.
	changed int
	coarse  wire.Motion
	course  course

	// frame is the kinematic body that carries it, through that many others, and framed the tick at which it last did.
	frame         *published
	stack, framed int
}

// course is a kinematic body's motion at the tick when it was last sent.
type course struct {
	pose           geom.Pose
	velocity, spin geom.Vec
	path           *sim.Path
}

// findFrames notes what rides a kinematic body. Clients run those ahead of the riders that
// they interpolate, so a rider's place is sent as seen from the body.
func (s *Server) findFrames() {
	for _, t := range s.movers {
		if !t.present() || t.kind == wire.Kinematic {
			continue
		}
		if t.kind == wire.Character {
			if m := t.mover(); m.Ground == motor.Grounded && m.Support() != nil {
				s.stand(t, m.Support())
			}
			continue
		}
		for id := range t.body().Touching() {
			if other := s.at(id); other != nil && other.tracked != nil {
				s.carry(t, other)
				s.carry(other, t)
			}
		}
	}
	for _, t := range s.movers {
		if t.frame != nil && (s.tick-t.framed > s.ticks(flightTime) || t.frame.kind != wire.Kinematic || !t.frame.present() || s.unknown(t.frame)) {
			t.frame = nil
		}
	}
}

func (s *Server) stand(t *published, ground *sim.Collider) {
	t.frame = nil
	id := ground.ID
	if ground.Body != nil {
		id = ground.Body.ID
	}
	if other := s.at(id); other != nil && other.tracked != nil {
		s.carry(t, other)
	}
}

// carry gives t the frame of what it touches, if that is nearer to a kinematic body than t is. So no two keep each other's.
func (s *Server) carry(t, by *published) {
	switch {
	case t.kind == wire.Kinematic:
	case by.kind == wire.Kinematic:
		if t.kind == wire.Character || s.ridesOn(t, by) {
			t.frame, t.stack, t.framed = by, 0, s.tick
		}
	case by.frame != nil && by.frame.kind == wire.Kinematic && s.tick-by.framed <= s.interval && (t.frame == nil || by.stack < t.stack):
		if t.kind == wire.Character || s.ridesOn(t, by.frame) {
			t.frame, t.stack, t.framed = by.frame, by.stack+1, by.framed
		}
	}
}

// ridesOn reports whether a body moves more like a kinematic one than like the ground. One that it only brushes does not.
func (s *Server) ridesOn(t, platform *published) bool {
	const slack = 0.05 // m/s
	b := t.body()
	return b.Velocity.Sub(platform.body().VelocityAt(b.Pose.Pos, s.dt)).Len() <= b.Velocity.Len()+slack
}

// observe takes a thing's sample, and reports whether clients need it.
func (s *Server) observe(t *published) (changed bool) {
	t.sample.ID, t.sample.Kind = t.id, t.kind
	if t.kind == wire.Kinematic {
		changed = s.leftCourse(t)
	} else {
		t.sample.Motion = s.motionOf(t)
		coarse := t.sample.Coarse(t.kind)
		changed, t.coarse = coarse != t.coarse, coarse
	}
	if changed {
		t.changed = max(s.tick, 1)
		t.current()
	}
	return changed
}

// current returns the sample, with a kinematic body's state as it is now.
func (t *published) current() *wire.Sample {
	if t.kind == wire.Kinematic {
		t.sample.State = t.coasting(t.sample.State[:0])
	}
	return &t.sample
}

// coasting appends a body's state. One that follows its node keeps its velocity instead, since no one moves a client's node.
func (t *published) coasting(dst []byte) []byte {
	b := t.body()
	steered := b.Steered
	b.Steered = false
	dst, b.Steered = t.Save(dst, nil), steered
	return dst
}

func (s *Server) motionOf(t *published) wire.Motion {
	m := wire.Motion{Pose: t.pose()}
	if t.kind == wire.Character {
		c := t.mover()
		m.Velocity, m.Belt, m.Ground, m.Mode, m.Crouching = c.Next(), c.Carrier, c.Ground, c.Mode, c.Crouching
	} else if b := t.body(); !b.Asleep() {
		m.Velocity, m.Spin = b.Velocity, b.Spin
	}
	if t.frame == nil {
		return m
	}
	platform := t.frame.body()
	carried, back := platform.VelocityAt(m.Pose.Pos, s.dt), platform.Pose.Inverse()
	m.Frame, m.Pose, m.Velocity = t.frame.id, back.Mul(m.Pose), back.Rot.Rotate(m.Velocity.Sub(carried))
	if t.kind == wire.Character {
		m.Belt = back.Rot.Rotate(m.Belt.Sub(carried))
	} else {
		m.Spin = back.Rot.Rotate(m.Spin.Sub(platform.Spin))
	}
	return m
}

// leftCourse reports whether a kinematic body is not where clients have run it to.
func (s *Server) leftCourse(t *published) bool {
	b, was := t.body(), &t.course
	seconds := float64(s.tick-t.changed) * s.dt
	turn := b.Pose.Rot.Mul(geom.Turn(was.spin.Scale(seconds)).Mul(was.pose.Rot).Inverse())
	kept := t.changed > 0 && b.Path == was.path && b.Spin == was.spin && turn.Vector().Len() < stray && (b.Asleep() || seconds < refreshTime)
	if b.Path == nil {
		kept = kept && b.Velocity == was.velocity && b.Pose.Pos.Sub(was.pose.Pos.Step(was.velocity, seconds)).Len() < stray
	} else { // a restore may have put it elsewhere on its path
		kept = kept && b.PoseAgo(s.tick-t.changed).Pos.Sub(was.pose.Pos).Len() < stray
	}
	if !kept {
		*was = course{b.Pose, b.Velocity, b.Spin, b.Path}
	}
	return !kept
}
