package steer

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	// horizon is how far ahead a collision counts, in seconds.
	horizon = 0.4
	// elbowRoom is added to the distance at which two touch, as a share of it.
	elbowRoom = 0.05
	// These weigh a collision that is upon it, a change of velocity and a turn to the left against standing still, which weighs 1.
	collisionWeight, changeWeight, leftWeight = 2.5, 0.12, 0.06
)

// option is a velocity in terms of the wish: ahead and to the right, as shares of its speed.
type option struct{ ahead, right, loss float64 }

func optionOf(ahead, right float64) option {
	o := option{ahead, right, 1 - ahead + math.Abs(right)/20}
	if right < 0 {
		o.loss += leftWeight
	}
	return o
}

// options lists the velocities that are tried, about in the order of what they lose.
func options() (list []option) {
	// Cosines and sines of 0°, 15°, 30°, 50°, 70°, 90° and 110°.
	turns := [...][2]float64{{1, 0}, {0.966, 0.259}, {0.866, 0.5}, {0.643, 0.766}, {0.342, 0.94}, {0, 1}, {-0.342, 0.94}}
	for _, pace := range [...]float64{1, 0.5, 0.2} {
		for _, turn := range turns {
			ahead, right := pace*turn[0], pace*turn[1]
			if pace == 1 && ahead < 0.5 {
				continue
			}
			if list = append(list, optionOf(ahead, right)); right > 0 {
				list = append(list, optionOf(ahead, -right))
			}
		}
	}
	return list
}

var tried = options()

// meets returns the seconds until it runs into a neighbour at a velocity, or the limit.
func (n *neighbour) meets(vx, vz, limit float64) float64 {
	vx, vz = vx-n.Velocity.X, vz-n.Velocity.Z
	x, z, touch := n.offset.X, n.offset.Z, n.touch*(1+elbowRoom)
	closing := x*vx + z*vz
	if !n.square {
		excess := n.squared - touch*touch
		root := closing*closing - (vx*vx+vz*vz)*excess
		switch {
		case closing <= 1e-3 || root <= 0:
			return limit
		case excess <= 0:
			return 0
		}
		return min(excess/(closing+math.Sqrt(root)), limit)
	}
	// Mirrored and swapped so that the neighbour lies beyond the face at +X.
	if math.Abs(z) > math.Abs(x) {
		x, z, vx, vz = z, x, vz, vx
	}
	if x < 0 {
		x, vx = -x, -vx
	}
	if vx <= 1e-3 || x-touch >= limit*vx {
		return limit
	}
	enter, leave := max(x-touch, 0)/vx, (x+touch)/vx
	if z < 0 {
		z, vz = -z, -vz
	}
	switch {
	case z > touch && vz <= 0:
		return limit
	case vz > 0:
		enter, leave = max(enter, (z-touch)/vz), min(leave, (z+touch)/vz)
	case vz < 0:
		leave = min(leave, (z-touch)/vz)
	}
	if enter < leave && enter < limit {
		return enter
	}
	return limit
}

// leads reports whether it is ahead of a neighbour who goes the same way.
func (a *Agent) leads(n *neighbour) bool {
	other := n.Agent
	return other != nil && other.underWay() && a.underWay() && a.heading.Dot(other.heading) > -0.5 && n.toward().Dot(a.heading.Add(other.heading)) < 0
}

// avoid returns the velocity near its wish that runs into no one soon, and keeps to the mesh.
func (a *Agent) avoid(near []neighbour) geom.Vec {
	speed := a.wish.Len()
	limit := horizon
	if a.AsideFor == 0 {
		limit = min(horizon, a.left/speed) // what is beyond its goal is not in its way
	}
	// Of two who go the same way, the one ahead need not mind the other.
	near = slices.DeleteFunc(near, func(n neighbour) bool { return n.Body == a.Target || a.AsideFor == 0 && a.leads(&n) })
	var blocker *neighbour
	danger := func(v geom.Vec) float64 {
		soonest := limit
		for i := range near {
			if t := near[i].meets(v.X, v.Z, soonest); t < soonest {
				soonest, blocker = t, &near[i]
			}
		}
		share := 1 - soonest/limit
		return collisionWeight * share * share
	}
	if len(near) == 0 || limit <= 0 || danger(a.wish) == 0 && a.AsideFor == 0 {
		return a.wish
	}
	// Behind one who goes its way it queues. Anyone else, it would rather go round.
	best, least := geom.Vec{}, 1.5
	if blocker != nil && blocker.Agent != nil && blocker.Agent.Status == Moving && blocker.Agent.heading.Dot(a.heading) > 0 {
		least = 0.95
	}
	var here navmesh.Place
	located, right, velocity := false, rightOf(a.wish), level(a.Body.Velocity)
	// Besides the fixed turns it tries sliding along the one in its way, which none of those does exactly.
	var buffer [40]option
	choices := append(buffer[:0], tried...)
	if blocker != nil {
		along := rightOf(blocker.toward()).Scale(0.6 / speed)
		ahead, across := along.Dot(a.wish), along.Dot(right)
		choices = append(choices, optionOf(ahead, across), optionOf(-ahead, -across))
	}
	for i := range choices {
		o := &choices[i]
		if o.loss >= least {
			continue
		}
		v := a.wish.Scale(o.ahead).Step(right, o.right)
		cost := o.loss + changeWeight*v.Sub(velocity).Len()/max(speed, creep)
		if cost >= least {
			continue
		}
		if cost += danger(v); cost >= least {
			continue
		}
		if o.right != 0 || a.AsideFor > 0 {
			if !located {
				if here, located = a.Mesh.Locate(a.Body.Feet); !located {
					return a.wish
				}
			}
			// Far enough to stop in.
			if !a.Mesh.Open(here, v.Unit().Scale(a.Body.Half/2+v.Len2()/max(a.Acceleration, 1))) {
				continue
			}
		}
		best, least = v, cost
	}
	return best
}
