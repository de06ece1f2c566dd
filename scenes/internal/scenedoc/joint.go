package scenedoc

import (
	"cmp"
	"maps"
)

// Joint ties its node's dynamic body to another body or to the world.
type Joint struct {
	place
	Type        string  `key:"type" need:"yes" words:"hinge|point|slider" doc:"A hinge turns about one axis, a point joint about all, and a slider moves along one."`
	To          string  `key:"to" doc:"The name of the other body. Left out, the world."`
	Pivot       Vec     `key:"pivot" only:"hinge|point" def:"[0,0,0]" range:"-1e6,1e6" doc:"Where it turns, in m, in this node's own frame."`
	Axis        Vec     `key:"axis" only:"hinge|slider" def:"[0,1,0]" range:"-1e6,1e6" doc:"Its direction, in this node's own frame."`
	MinAngle    float64 `key:"minAngle" only:"hinge" def:"0" range:"-180,180" doc:"The lower stop, in degrees from the start. With both stops 0 it turns freely."`
	MaxAngle    float64 `key:"maxAngle" only:"hinge" def:"0" range:"-180,180" doc:"The upper stop, in degrees from the start."`
	MinDistance float64 `key:"minDistance" only:"slider" def:"0" range:"-1e6,1e6" doc:"The lower stop, in m from the start. With both stops 0 it slides freely."`
	MaxDistance float64 `key:"maxDistance" only:"slider" def:"0" range:"-1e6,1e6" doc:"The upper stop, in m from the start."`
	Motor       *Motor  `key:"motor" only:"hinge|slider" doc:"Drives it at a speed, as far as a force allows."`

	// Other is the body that To names, and Switch the zone that the motor names, among the document's nodes.
	Other, Switch *Node
}

// Motor drives a hinge or a slider.
type Motor struct {
	place
	Speed float64 `key:"speed" def:"0" range:"-1e4,1e4" doc:"In degrees/s, or for a slider in m/s. At 0 the motor is a brake."`
	Force float64 `key:"force" need:"yes" range:"0,1e12" doc:"The most that it uses, in N·m, or for a slider in N. At 0 the motor is off."`
	While string  `key:"while" doc:"The name of a zone. The motor runs backward while nothing is in that. Not for a script."`
}

// namesOthers reports whether the joint has names to resolve.
func (j *Joint) namesOthers() bool { return j.To != "" || j.Motor != nil && j.Motor.While != "" }

func (e *expansion) resolveJoint(n *Node, within *scope) {
	find := func(p place, key, name string) *Node {
		found := within.find(name)
		if found == nil && name != "" {
			e.failIn(p, key, "there is no node named %.60q%s", name, e.suggest(name, maps.Keys(e.top.nodes)))
		}
		return found
	}
	j := new(*n.Joint)
	if n.Joint, j.Other = j, find(j.place, "to", j.To); j.Motor != nil {
		j.Switch = find(j.Motor.place, "while", j.Motor.While)
	}
}

func (c *nodeChecker) checkJoint(n *Node) {
	j := n.Joint
	if j.Axis == (Vec{}) {
		c.failIn(j.place, "axis", "the axis has no direction; give one such as [0, 1, 0]")
	}
	if j.MinAngle >= j.MaxAngle && (j.MinAngle != 0 || j.MaxAngle != 0) {
		c.failIn(j.place, "minAngle", "minAngle is %g and must be under maxAngle, which is %g", j.MinAngle, j.MaxAngle)
	}
	if j.MinDistance >= j.MaxDistance && (j.MinDistance != 0 || j.MaxDistance != 0) {
		c.failIn(j.place, "minDistance", "minDistance is %g and must be under maxDistance, which is %g", j.MinDistance, j.MaxDistance)
	}
	if other := j.Other; other == n {
		c.failIn(j.place, "to", `a body cannot be tied to itself; name another, or leave "to" out for the world`)
	} else if other != nil && (other.Shape == nil && !other.Moves() || other.Zone != nil || other.Controller != nil) {
		c.failIn(j.place, "to", "%q is not a body; a joint ties a solid shape", cmp.Or(other.Name, j.To))
	}
	if j.Switch != nil && j.Switch.Zone == nil && !j.Switch.flawed {
		c.failIn(j.Motor.place, "while", `%q has no "zone"; name the trigger that works the motor`, j.Motor.While)
	}
}

// checkMotor reports a script's motor that could not take effect.
func (c *scriptChecker) checkMotor(e *Entry, n *Node) {
	switch {
	case n.Joint == nil || n.Joint.Type == "point":
		c.failIn(e.place, "motor", `%q has no hinge or slider for a motor to drive; give it a "joint"`, n.Name)
	case e.Motor.While != "":
		c.failIn(e.Motor.place, "while", `a script cannot give a motor a zone; put "while" in the joint's own "motor"`)
	case n.Joint.Switch != nil:
		c.failIn(e.place, "motor", "the motor of %q follows a zone, which would undo this at once", n.Name)
	}
}
