package steer

import (
	"errors"
	"math"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
)

// ErrBlocked says that a character has a path, but gets no further on it.
var ErrBlocked = errors.New("something that the map does not show is in the way")

const (
	// checkEvery is the seconds between two looks at whether a path still holds.
	checkEvery = 0.1
	// checkAhead is how much of it is looked at, in metres.
	checkAhead = 40
	// retryAfter is the seconds that a follower waits after a search that failed.
	retryAfter = 1
	// progress is the least gain that counts, and setback the least loss, in metres.
	progress, setback = 0.2, 3
	mostSetbacks      = 5
	// followGap is how near a follower comes, side to side, and followSlack how much further the other may go before it sets off again.
	followGap, followSlack = 0.4, 0.6
	// strayed is how far one that has arrived may be from its goal, in metres, before it goes back.
	strayed = 0.5
)

// goalDepth is how far under the goal its ground may lie, in metres.
func (a *Agent) goalDepth() float64 {
	if a.Target != nil {
		return 2*a.Body.Height + a.Mesh.MaxDrop // it may be in mid-jump
	}
	return a.Body.Height
}

// search replaces the path, and returns the work that it took.
func (a *Agent) search(spare *[]navmesh.Waypoint) (work int) {
	before := a.wayLeft()
	path, work, err := a.Mesh.Find((*spare)[:0], navmesh.Query{From: a.Body.Feet, To: a.Goal, Depth: a.goalDepth(), Tiles: a.Tiles})
	if a.Due = false; err != nil {
		a.giveUp(err)
		return work
	}
	if len(path) == 1 {
		path = append(path, path[0])
	}
	if *spare = path; a.Status == NoPath {
		a.Status = Moving
	}
	fresh := !a.underWay()
	a.Path, a.Next = append(a.Path[:0], path...), 1
	if a.Path[1].Action.Leaps() { // it must line up first
		a.Path = append(append(a.Path[:0], path[0]), path...)
	}
	if a.Nearest += a.wayLeft() - before; fresh {
		a.Nearest, a.Stalled, a.Waited = a.wayLeft(), 0, 0
	}
	return work
}

func (a *Agent) giveUp(why error) {
	a.Path, a.Due, a.Retry, a.Setbacks = a.Path[:0], false, retryAfter, 0
	if a.Status == Arrived && a.Target == nil {
		a.Goal = a.Body.Feet // it has made way, and someone has taken its place
		return
	}
	a.become(NoPath, why)
}

func (a *Agent) wayLeft() (metres float64) {
	if !a.underWay() {
		return 0
	}
	from := &a.Body.Feet
	for i := a.Next; i < len(a.Path); i++ {
		way := a.Path[i].At.Sub(*from)
		if a.Path[i].Action != navmesh.Climb {
			way.Y = 0
		}
		metres, from = metres+way.Len(), &a.Path[i].At
	}
	return metres
}

// check looks at whether the path still leads from here to the goal. It reads
// the world as it is, not its changes, so a restored agent decides as before.
func (a *Agent) check() {
	if a.Target != nil {
		a.track()
	} else if a.Status == Arrived && !a.underWay() && a.RankFor == 0 && level(a.Goal.Sub(a.Body.Feet)).Len() > strayed+a.Body.Half {
		a.Due = true
	}
	if !a.underWay() || a.Due || a.leaping() || !a.supported() {
		return
	}
	if a.Path[a.Next-1].At == a.Path[a.Next].At && a.Stalled < heldUp {
		return // it has just landed, and the nearest node may still be where it came from
	}
	here, found := a.Mesh.Locate(a.Body.Feet)
	if !found {
		a.Due = a.Footing != InWater // one that has plunged in floats back up
		return
	}
	at, first, way := here, a.Next, 0.0
	for i := a.Next; i < len(a.Path) && way < checkAhead; i++ {
		w := &a.Path[i]
		if at, found = a.Mesh.Follow(at, w); !found {
			a.Due = true
			return
		}
		// Where the straight way from here is free, it is the new leg: that cuts corners, and keeps a crowd spread out.
		if i <= first+1 && w.Action == a.Path[first].Action && a.Mesh.Fits(here, at) {
			a.Next, a.Path[i-1].At = i, a.Mesh.Position(here)
		}
		if i > first {
			way += w.At.Sub(a.Path[i-1].At).Len()
		}
	}
}

// reach is the distance from feet to feet at which a follower has caught up.
func (a *Agent) reach() float64 { return a.Body.Half + a.Target.Half + followGap }

// caughtUp reports whether a follower is within its reach and some more, with no wall between.
func (a *Agent) caughtUp(more float64) bool {
	way := a.Target.Feet.Sub(a.Body.Feet)
	if level(way).Len() > a.reach()+more || math.Abs(way.Y) > a.Body.Height {
		return false
	}
	return !a.underWay() || a.left <= a.reach()+more+a.Body.Half
}

// track moves the goal after the target, with no search where the last leg can just be turned.
func (a *Agent) track() {
	moved := a.Target.Feet.Sub(a.Goal).Len()
	if a.Status == Arrived && !a.caughtUp(followSlack) && (a.underWay() || moved > followSlack) {
		a.Status = Moving
	}
	if !a.underWay() {
		if a.Status != Arrived && a.Retry == 0 {
			a.Goal, a.Due = a.Target.Feet, true
		}
		return
	}
	if moved < max(progress, a.left/10) {
		return
	}
	a.Goal = a.Target.Feet
	last := &a.Path[len(a.Path)-1]
	start := a.Path[len(a.Path)-2].At
	if a.Next == len(a.Path)-1 {
		start = a.Body.Feet
	}
	from, ok := a.Mesh.Locate(start)
	to, found := a.Mesh.LocateGoal(a.Goal, a.goalDepth())
	if ok && found && last.Action == to.Action() && a.Mesh.Fits(from, to) {
		before := a.wayLeft()
		last.At = a.Mesh.Position(to)
		a.Nearest += a.wayLeft() - before
	} else if found || a.Next == len(a.Path)-1 && a.left < a.reach() {
		a.Due = true
	}
}

// watch keeps the clocks of progress, and gives up when they run out.
func (a *Agent) watch(dt float64) {
	switch {
	case a.left < a.Nearest-progress && a.Body.Feet.Sub(a.Mark).Len() > progress/2: // a new path alone is no progress
		a.Nearest, a.Mark, a.Stalled, a.Waited = a.left, a.Body.Feet, 0, 0
		if a.left < a.SetbackAt-setback {
			a.Setbacks = 0
		}
		return
	case a.RankFor > 0:
		a.Nearest = max(a.Nearest, a.left)
	case a.left > a.Nearest+setback:
		a.setBack()
	}
	a.Stalled, a.Waited = a.Stalled+dt, a.Waited+dt
	if a.Waited > a.Patience || a.Setbacks > mostSetbacks {
		a.giveUp(ErrBlocked)
	}
}

func (a *Agent) setBack() {
	if a.Setbacks++; a.Setbacks == 1 || a.Nearest < a.SetbackAt {
		a.SetbackAt = a.Nearest
	}
	a.Nearest = a.left
}
