package steer

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Avoidance alone jams at doors and in tunnels. So agents have a rank, and one
// that holds up a better one takes on that rank and steps aside, which passes
// the demand on to those in its own way. The best of all then always gets on.

const (
	// heldUp is the seconds without progress after which an agent asks for way.
	heldUp = 0.3
	// yieldFor is the seconds for which way is given, each time.
	yieldFor = 0.35
	// asidePace is the share of its speed at which it steps aside.
	asidePace = 0.6
	// resting is added to the rank of those that are going nowhere, and handedOn sets an heir apart.
	resting, handedOn = 1e9, 1e-3
)

// giveWay makes way for the best of the agents that it holds up. It reports whether any character is close ahead of it.
func (a *Agent) giveWay(near []neighbour) (crowded bool) {
	var best *neighbour
	for i := range near {
		n := &near[i]
		gap := n.gap()
		if n.Agent != nil && n.Agent.underWay() && gap < 2*n.touch {
			a.Waited = min(a.Waited, n.Agent.Waited+heldUp) // a queue is no reason to give up while any of it moves
		}
		if gap > n.touch {
			continue
		}
		crowded = crowded || gap < n.touch/2 && n.offset.Dot(a.heading) > 0
		other := n.Agent
		if other != nil && a.Target != nil && a.Target == other.Target && other.Status == Arrived && !other.underWay() &&
			a.underWay() && gap < n.touch/2 && n.offset.Dot(a.heading) > 0 && a.Stalled > heldUp/2 && a.Next == len(a.Path)-1 {
			a.Path, a.Goal, a.wish, a.heading = a.Path[:0], a.Target.Feet, geom.Vec{}, geom.Vec{}
			a.become(Arrived, nil) // it joins the ring round the one they both follow
			return crowded
		}
		if other == nil || other.heading.IsZero() || other.Target == a.Body {
			continue
		}
		if other.Rank > a.Rank || other.Rank == a.Rank && other.ID > a.ID {
			continue
		}
		asks := gap < n.touch/2 && (other.Stalled > heldUp || other.RankFor > 0) || a.AsideFor > 0 && a.RankFor > 0
		if asks && other.Rank < resting && (inWayOf(n, other.heading) || wedges(n)) && (best == nil || other.Rank < best.Agent.Rank) {
			best = n
		}
	}
	if best == nil || a.Status == NoPath && a.Target == nil || !a.supported() {
		return crowded
	}
	if a.RankFor = yieldFor; a.AsideFor == 0 && a.leads(best) {
		a.Rank = best.Agent.Rank - handedOn // it is ahead on the same way, so going on is giving way
	} else {
		a.stepAside(best, best.Agent.heading)
	}
	return crowded
}

// stepAside takes on the rank of a neighbour that goes along a heading, and gets out of its way.
func (a *Agent) stepAside(n *neighbour, heading geom.Vec) {
	a.Rank, a.RankFor = n.Agent.Rank+handedOn, yieldFor
	if aside := a.wayOut(n, heading); !aside.IsZero() {
		a.Aside, a.AsideFor = aside, yieldFor
	}
}

// lookBeforeLeaping bars a leap while someone is in its way, and asks one of a worse rank to leave.
func (c *Crowd) lookBeforeLeaping(a *Agent) {
	if !a.underWay() || a.leaping() || a.Next+1 == len(a.Path) {
		return
	}
	from, to := a.Path[a.Next].At, &a.Path[a.Next+1]
	if !to.Action.Leaps() || level(from.Sub(a.Body.Feet)).Len() > 2*a.Body.Half+a.Top/10 {
		return
	}
	blocker := c.grid.inLeap(a, to.At, func(b *Body) bool {
		sameClimb := to.Action == navmesh.Climb && b.Agent != nil && b.Agent.leaping() && b.Agent.Path[b.Agent.Next].At == to.At
		return !sameClimb
	})
	if a.barred = blocker != nil; !a.barred || blocker.Agent == nil {
		return
	}
	other := blocker.Agent
	if other.underWay() {
		a.Waited = min(a.Waited, other.Waited+heldUp)
	}
	if a.Stalled > heldUp && other.Rank > a.Rank && a.Rank < resting && other.supported() && !other.leaping() {
		offset := level(a.Body.Feet.Sub(blocker.Feet))
		other.stepAside(&neighbour{a.Body, offset, offset.Len2(), a.Body.Half + blocker.Half, false}, level(to.At.Sub(from)).Unit())
	}
}

// inWayOf reports whether the one who sees a neighbour would be hit by it, going along a heading.
func inWayOf(n *neighbour, heading geom.Vec) bool {
	breadth := n.touch * (1 + elbowRoom)
	if n.square {
		breadth *= math.Abs(heading.X) + math.Abs(heading.Z)
	}
	return n.toward().Dot(heading) < -0.05 && math.Abs(n.offset.Dot(rightOf(heading))) < breadth
}

// wedges reports whether the one who sees a neighbour has long been hard against its side.
func wedges(n *neighbour) bool {
	return n.Agent.Stalled > 2*heldUp && n.gap() < 2*elbowRoom*n.touch && n.toward().Dot(n.Agent.heading) < 0.6
}

// wayOut returns a direction out of a neighbour's way: to the side if there is room, or else ahead of it.
func (a *Agent) wayOut(n *neighbour, ahead geom.Vec) geom.Vec {
	here, found := a.Mesh.Locate(a.Body.Feet)
	if !found {
		return geom.Vec{}
	}
	side := rightOf(ahead)
	if side.Dot(n.offset) > 0 {
		side = side.Neg()
	}
	// Tunnels of blocks run along the axes.
	axis := geom.Vec{X: math.Copysign(1, ahead.X)}
	if math.Abs(ahead.Z) > math.Abs(ahead.X) {
		axis = geom.Vec{Z: math.Copysign(1, ahead.Z)}
	}
	for _, way := range [...]geom.Vec{side, side.Add(ahead), side.Sub(ahead), n.toward().Neg(), ahead.Neg(), ahead, axis, rightOf(axis), rightOf(axis).Neg()} {
		if way = way.Unit(); way.Dot(n.toward()) < 0.05 && a.Mesh.Open(here, way.Scale(1.5*a.Body.Half)) {
			return way
		}
	}
	return geom.Vec{}
}
