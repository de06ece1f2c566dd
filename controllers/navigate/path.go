package navigate

import (
	"fmt"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
)

// Action is how a waypoint is reached from the one before.
type Action uint8

// The actions.
const (
	Walk   = Action(navmesh.Walk)   // also up steps and slopes
	Crouch = Action(navmesh.Crouch) // under something low
	Swim   = Action(navmesh.Swim)   // at the surface
	Jump   = Action(navmesh.Jump)   // up, across or over
	Drop   = Action(navmesh.Drop)   // off an edge
	Climb  = Action(navmesh.Climb)  // up or down a ladder
)

// String returns the action's name in lower case.
func (a Action) String() string {
	if a > Climb {
		return fmt.Sprintf("action %d", uint8(a))
	}
	return [...]string{"walk", "crouch", "swim", "jump", "drop", "climb"}[a]
}

// Waypoint is the end of a leg. Seen from above a leg is straight; in height it follows the ground.
type Waypoint struct {
	// Position is that of the feet.
	Position math32.Vector3
	// Action is how the leg is made.
	Action Action
}

// Path is a way that one character can go. Its first waypoint is the start.
type Path []Waypoint

// Length returns the sum of the distances between its waypoints, in metres.
func (p Path) Length() (metres float64) {
	for i := 1; i < len(p); i++ {
		metres += float64(p[i].Position.DistanceTo(&p[i-1].Position))
	}
	return metres
}

func appendPath(dst Path, waypoints []navmesh.Waypoint) Path {
	for _, w := range waypoints {
		dst = append(dst, Waypoint{w.At.Narrow(), Action(w.Action)})
	}
	return dst
}

// Find returns the path that a character would take between two points, without
// moving it. It changes no state. With no path, the error wraps one of this package's.
func (n *Navigator) Find(c controllers.Character, from, to math32.Vector3) (Path, error) {
	start, err := n.ready(c, "start", from)
	query := navmesh.Query{From: start}
	if err == nil {
		query.To, err = n.ready(c, "goal", to)
	}
	if err != nil {
		return nil, fmt.Errorf("finding a path: %w", err)
	}
	wanted, settings := preferencesOf(DefaultSettings()), c.Settings()
	if a := n.agentOf(c); a != nil {
		wanted = a.preferences
	}
	n.core.sync()
	n.renew()
	query.Depth, query.Tiles = settings.Height, wanted.searchLimit
	var buffer [32]navmesh.Waypoint
	waypoints, _, err := n.meshFor(keyOf(c, &settings, &wanted)).Find(buffer[:0], query)
	if err != nil {
		return nil, fmt.Errorf("finding a path: %w", err)
	}
	return appendPath(make(Path, 0, len(waypoints)), waypoints), nil
}

// Ahead returns what is left of the path that a character is on, from its feet, or nil.
func (n *Navigator) Ahead(c controllers.Character) Path {
	if a := n.agentOf(c); a != nil && len(a.Path) > 0 {
		return appendPath(Path{{Position: c.Feet()}}, a.Path[a.Next:])
	}
	return nil
}

// Characters returns those that have an order, in the order in which they entered the world.
func (n *Navigator) Characters() (list []controllers.Character) {
	if n == nil || n.world == nil {
		return nil
	}
	n.refresh()
	for _, a := range n.agents {
		if a.self.present() && Status(a.Status) != Idle {
			list = append(list, a.self.character)
		}
	}
	return list
}
