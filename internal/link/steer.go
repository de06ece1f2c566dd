package link

import (
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// steering is how a kinematic body follows a node that the game moves. The
// game does so once a frame, so the ticks in a frame share the way out by
// their time; taking it all in the first would jerk whatever rides the body.
type steering struct {
	from, to geom.Pose
	// unframed says that the node was last found at to, under parents that add nothing to its place.
	unframed bool
}

func (s *steering) rest(at geom.Pose) { *s = steering{from: at, to: at} }

// Retype follows a change of a body's type, or an entry into the world: only a kinematic body is steered by its node.
func (c *Component) Retype() {
	s, b := c.Stage, c.Member.(*sim.Body)
	if b.Kinematic && c.listed == 0 {
		c.steering, c.listed = new(steering), b.ID
		c.steering.rest(s.AffineOf(c.node).Pose)
		s.kinematic.Set(b.ID, c)
	} else if !b.Kinematic {
		s.kinematic.Delete(c.listed)
		c.steering, c.listed = nil, 0
	}
}

// BeginFrame reads where the game has put the kinematic nodes since the last frame.
func (s *Stage) BeginFrame() {
	s.parent = parentFrame{plain: true}
	for _, c := range s.kinematic.From(0) {
		c.steering.from = c.steering.to
		c.sample(c.Member.(*sim.Body))
	}
}

// Steer aims the bodies that follow nodes, for a tick that ends at a
// share of the frame. It also teleports the dynamic ones whose nodes have been moved.
func (s *Stage) Steer(share float64) {
	const fastest = 300 // m/s: a node that moves faster was meant to jump
	s.watch.turn.body = s.adoptMoved()
	s.parent = parentFrame{plain: true}
	for _, c := range s.kinematic.From(0) {
		b := c.Member.(*sim.Body)
		if c.sample(b) { // moved by a hook, for this very tick
			c.steering.from = c.steering.to
		}
		if !b.Steered {
			continue
		}
		if b.Target = c.steering.to; share < 1 {
			b.Target = c.steering.from.Blend(c.steering.to, share)
		}
		if b.Target.Pos.Sub(b.Pose.Pos).Len() > fastest*s.Sim.Dt {
			c.steering.from = c.steering.to
			b.Jump(c.steering.to)
		} else if b.Target != b.Pose {
			b.Wake()
		}
	}
}

// sample reports whether the game has moved the node, itself or, if the body has no motion of its own, by a parent.
func (c *Component) sample(b *sim.Body) bool {
	idle := b.Path == nil && b.Due == 0 && b.Velocity.IsZero() && b.Spin.IsZero()
	if !b.Steered && !idle && !c.touched() {
		return false
	}
	plain := c.Stage.frameOf(c.parent).plain
	if plain && c.steering.unframed && !c.touched() {
		return false
	}
	at := c.Affine()
	if c.steering.unframed = plain && at.Pose == c.steering.to; at.Pose == c.steering.to || at.Check() != nil {
		return false
	}
	if !b.Steered && !c.touched() {
		if carrier, _ := c.Carrier(at); carrier != nil && !carrier.Steered {
			return false // the world moved that parent, not the game
		}
	}
	c.steering.to, c.wrote = at.Pose, c.place()
	b.Steered, b.Path, b.Due = true, nil, 0
	b.Wake()
	return true
}
