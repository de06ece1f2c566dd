package navigate

import (
	"errors"
	"fmt"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/controllers/navigate/internal/steer"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

// The events of an order, for Subscribe. Each is sent to the character, its node and
// the world, just before a tick. The handler's second argument is an [*Event]. It may give new orders.
const (
	OnArrive = "surefoot.arrive" // it is at its goal, or has caught up with the one it follows
	OnNoPath = "surefoot.nopath" // it cannot get there, for the reason in Err
)

// Event tells how an order went. The next one reuses it, so copy what you keep.
type Event struct {
	// Node is the one that the character drives, and Target that of the character it follows, or nil.
	Node, Target core.INode
	// Err is nil for an arrival, and otherwise one of this package's.
	Err error
}

// The reasons why there is no path.
var (
	ErrStart   = navmesh.ErrStart   // the character is nowhere near ground that it fits on
	ErrGoal    = navmesh.ErrGoal    // nor is the goal, or the character to follow has left the world
	ErrCutOff  = navmesh.ErrCutOff  // the start or the goal is on an island
	ErrTooFar  = navmesh.ErrTooLong // the search met the SearchLimit
	ErrBlocked = steer.ErrBlocked   // a body or a character stayed in its way
	ErrGravity = errors.New("paths need gravity along -Y, and a character with +Y up")
)

// Status says how a character's order stands.
type Status uint8

// The statuses.
const (
	Idle    = Status(steer.Idle)    // it has no order
	Moving  = Status(steer.Moving)  // it is on its way
	Arrived = Status(steer.Arrived) // it holds its place, and steps aside for those under way
	NoPath  = Status(steer.NoPath)  // it has given up; one that follows tries again every second
)

// String returns the status's name in lower case.
func (s Status) String() string {
	if s > NoPath {
		return fmt.Sprintf("status %d", uint8(s))
	}
	return [...]string{"idle", "moving", "arrived", "no path"}[s]
}

// Navigator steers the characters of one world. Make it with [New].
type Navigator struct {
	world *plugin.World
	core  simulation
	// agents are in the order of their characters' IDs, unless unsorted.
	agents   []*agent
	unsorted bool
	byNode   map[*core.Node]*agent
	crowd    steer.Crowd
	meshes   map[meshKey]*mesh

	// These last for a tick.
	bodies  []steer.Body
	steered []*steer.Agent
	events  []pending
	event   Event
}

// New returns the world's navigator, which it makes on the first call. It steers just before each tick,
// after the hooks of [plugin.World.OnTick]. Call New before you load a saved game.
func New(w *plugin.World) (*Navigator, error) {
	stage := link.Of(w)
	if err := stage.Check(); err != nil {
		return nil, fmt.Errorf("making a navigator: %w", err)
	}
	if n := navigatorOf(stage); n != nil {
		return n, nil
	}
	n := &Navigator{world: w, byNode: map[*core.Node]*agent{}, meshes: map[meshKey]*mesh{}}
	n.core.join(stage, n)
	return n, nil
}

// check reports a character that cannot take an order.
func (n *Navigator) check(c controllers.Character) error {
	if n == nil || n.world == nil {
		return errors.New("there is no navigator: make one with navigate.New")
	}
	if link.IsNil(c) {
		return errors.New("the character is nil")
	}
	return n.core.check(c)
}

// ready is check for what needs a path, with a point to check too.
func (n *Navigator) ready(c controllers.Character, name string, point math32.Vector3) (geom.Vec, error) {
	if err := n.check(c); err != nil {
		return geom.Vec{}, err
	}
	if gravityOf(c) == 0 {
		return geom.Vec{}, ErrGravity
	}
	return link.Vector(name, point, geom.MaxCoordinate)
}

// GoTo sends a character to the ground at or just under a point, where it stops. [OnArrive] or
// [OnNoPath] follows. The order replaces its last one, and a Move of your own ends it.
func (n *Navigator) GoTo(c controllers.Character, goal math32.Vector3) error {
	to, err := n.ready(c, "goal", goal)
	if err != nil {
		return fmt.Errorf("sending a character to a point: %w", err)
	}
	n.agentFor(c).order(to, nil)
	return nil
}

// Follow keeps a character close behind another, until it is stopped or the other leaves the world.
// [OnArrive] is sent each time it catches up, and [OnNoPath] each time it loses the way.
func (n *Navigator) Follow(c, target controllers.Character) error {
	_, err := n.ready(c, "", math32.Vector3{})
	if err == nil {
		if err = n.check(target); err != nil {
			err = fmt.Errorf("the one to follow: %w", err)
		} else if c == target {
			err = errors.New("it cannot follow itself")
		}
	}
	if err != nil {
		return fmt.Errorf("making a character follow another: %w", err)
	}
	if a := n.agentFor(c); a.target.character != target || a.Status == steer.Idle || a.overruled() {
		feet, _ := target.State()
		a.order(geom.FromArray(feet), target)
	}
	return nil
}

// Stop ends a character's order, if it has one, and lets go of the input that the order held.
func (n *Navigator) Stop(c controllers.Character) {
	if a := n.agentOf(c); a != nil {
		a.release()
	}
}

// Status returns how a character's order stands.
func (n *Navigator) Status(c controllers.Character) Status {
	if a := n.agentOf(c); a != nil && !a.overruled() {
		return Status(a.Status)
	}
	return Idle
}

// Settings returns a copy of a character's.
func (n *Navigator) Settings(c controllers.Character) Settings {
	if a := n.agentOf(c); a != nil {
		return a.preferences.settings()
	}
	return DefaultSettings()
}

// SetSettings changes a character's, also for the order that it is on.
func (n *Navigator) SetSettings(c controllers.Character, settings Settings) error {
	if err := errors.Join(n.check(c), settings.validate()); err != nil {
		return fmt.Errorf("setting how a character finds its way: %w", err)
	}
	a, wanted := n.agentFor(c), preferencesOf(settings)
	a.Due = a.Due || len(a.Path) > 0 && wanted.costs != a.preferences.costs
	a.preferences = wanted
	return nil
}

// Target returns the character that one follows, or nil.
func (n *Navigator) Target(c controllers.Character) controllers.Character {
	a := n.agentOf(c)
	if a == nil || a.overruled() {
		return nil
	}
	a.target.renew()
	return a.target.character
}
