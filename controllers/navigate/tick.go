package navigate

import (
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/steer"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// pending is an event that waits until all input is set.
type pending struct {
	Event
	character controllers.Character
}

func (n *Navigator) tick(dt float64) {
	n.trim(n.world.Tick(), dt)
	if len(n.agents) == 0 {
		return
	}
	n.core.sync()
	n.renew()
	n.refresh()
	n.prune()
	n.sense()
	n.crowd.Step(n.steered, n.bodies, n.world.Tick(), dt)
	for _, a := range n.agents {
		if a.Body != nil {
			n.act(a)
		}
	}
	n.dispatch()
}

// sense describes all characters, and lists the agents that are to be steered.
func (n *Navigator) sense() {
	n.bodies, n.steered = n.core.appendBodies(n.bodies[:0]), n.steered[:0]
	for _, a := range n.agents {
		c := a.self.character
		switch a.Body, a.Target = nil, nil; {
		case a.Status == steer.Idle || a.Status == steer.NoPath && a.target.id == 0:
			continue
		case a.target.id != 0 && !a.target.present():
			n.fail(a, ErrGoal)
			continue
		case gravityOf(c) == 0:
			n.fail(a, ErrGravity)
			continue
		case a.target.id != 0:
			a.Target = &n.bodies[n.core.indexOf(a.target.id)]
		}
		a.ID, a.Body = a.self.id, &n.bodies[n.core.indexOf(a.self.id)]
		a.Body.Agent = &a.Agent
		n.feel(a, c)
		n.steered = append(n.steered, &a.Agent)
	}
}

func (n *Navigator) feel(a *agent, c controllers.Character) {
	s, p := c.Settings(), &a.preferences
	if key := keyOf(c, &s, p); a.mesh == nil || a.mesh.dropped || a.mesh.key != key {
		a.mesh = n.meshFor(key)
	}
	a.mesh.used = true
	a.Mesh, a.Tiles, a.Patience = a.mesh.Mesh, p.searchLimit, p.patience
	a.Motor = steer.Motor{
		Top: s.MaxSpeed, Pace: p.pace, Swim: s.SwimSpeed, Acceleration: s.Acceleration,
		AirControl: s.AirControl, Coasting: min(60*s.Braking, 10), Step: s.StepHeight,
	}
	if c.Input().Sprint {
		a.Top *= s.SprintFactor
	}
	a.Carrier, a.Wall = geom.From32(c.GroundVelocity()), geom.From32(c.WallNormal())
	if !a.Wall.IsZero() && !n.core.touchesBody(&a.self) {
		a.Wall = geom.Vec{}
	}
	switch mode := c.Mode(); {
	case mode == controllers.Climbing:
		a.Footing = steer.OnLadder
	case mode == controllers.Swimming:
		a.Footing = steer.InWater
	case c.Ground() == controllers.Grounded:
		a.Footing = steer.OnGround
	default:
		a.Footing = steer.InAir
	}
}

func (n *Navigator) act(a *agent) {
	move := a.Input.Move.Narrow()
	a.self.character.Move(move)
	a.held.Move = geom.From32(move)
	if a.press(a.Input); a.Event != steer.Idle {
		n.report(a, a.Why)
	}
}

func (n *Navigator) fail(a *agent, why error) {
	n.report(a, why)
	a.release()
	a.Status = steer.NoPath
}

func (n *Navigator) report(a *agent, why error) {
	n.events = append(n.events, pending{Event{a.self.node(), a.target.node(), why}, a.self.character})
}

func (n *Navigator) dispatch() {
	for _, e := range n.events {
		name := OnArrive
		if n.event = e.Event; e.Err != nil {
			name = OnNoPath
		}
		e.character.Dispatch(name, &n.event)
		e.Node.Dispatch(name, &n.event)
		n.world.Dispatch(name, &n.event)
	}
	clear(n.events)
	n.events = n.events[:0]
}
