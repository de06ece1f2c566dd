// Package steer turns goals into input: it plans paths, follows them, and
// keeps characters out of each other's way. It knows no world.
package steer

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Status says how an order stands.
type Status uint8

// The statuses.
const (
	Idle Status = iota
	Moving
	Arrived
	NoPath
)

// State is all of an agent that outlives a tick.
type State struct {
	Status Status
	Goal   geom.Vec
	// Path is empty while it has nowhere to go. It heads for Path[Next].
	Path []navmesh.Waypoint
	Next int
	// Due says that it waits for a search.
	Due bool
	// Retry is the seconds until a follower with no path searches again.
	Retry float64

	// Flight counts the ticks of the leap at hand, and Aloft says that it has left the ground in it.
	Flight int
	Aloft  bool

	// Nearest is the least way that it has had left. Stalled is the seconds
	// since that fell, and Waited is the same less the time in a queue that moves.
	Nearest, Stalled, Waited float64
	// Mark is where it was then.
	Mark geom.Vec
	// Setbacks counts the falls and failed leaps since it was last nearer than SetbackAt.
	Setbacks  int
	SetbackAt float64

	// Aside is a level direction that it takes in place of its path's, for AsideFor seconds.
	Aside    geom.Vec
	AsideFor float64
	// LeftHanded says which way it goes round what the mesh does not show.
	LeftHanded bool
	// Rank decides who gives way: the higher. It is the way left, or for RankFor seconds that of someone it makes way for.
	Rank, RankFor float64
}

// Visit lists the fields.
func (s *State) Visit(v *fields.Visitor) {
	const most = math.MaxInt32
	fields.Whole(v, &s.Status, NoPath)
	fields.List(v, &s.Path, most, func(w *navmesh.Waypoint, v *fields.Visitor) {
		v.Within(2*geom.MaxCoordinate, &w.At)
		v.Between(0, math.MaxFloat32, &w.Grip)
		fields.Whole(v, &w.Action, navmesh.Climb)
	})
	fields.Whole(v, &s.Next, most)
	fields.Whole(v, &s.Flight, most)
	fields.Whole(v, &s.Setbacks, most)
	v.Bool(&s.Due, &s.Aloft, &s.LeftHanded)
	v.Within(2*geom.MaxCoordinate, &s.Goal, &s.Mark)
	v.Within(2, &s.Aside)
	v.Float(&s.Retry, &s.Nearest, &s.Stalled, &s.Waited, &s.SetbackAt, &s.AsideFor, &s.Rank, &s.RankFor)
	v.Require(len(s.Path) == 0 || s.Next > 0 && s.Next < len(s.Path))
}

// Order starts it toward a goal. It keeps to a path that it has until the new one is found.
func (s *State) Order(goal geom.Vec) {
	s.Status, s.Goal, s.Due = Moving, goal, true
	s.Stalled, s.Waited, s.Setbacks, s.Retry = 0, 0, 0, 0
}

// Halt drops the order.
func (s *State) Halt() { *s = State{Path: s.Path[:0]} }

// Body is a character as others see it.
type Body struct {
	Feet, Velocity geom.Vec
	Half, Height   float64
	Square         bool
	// Layer is a bit, and Ignores are those of the layers that it passes through.
	Layer, Ignores uint64
	// Agent is nil unless it is being steered.
	Agent *Agent
}

// Footing is what holds a character.
type Footing uint8

// The footings.
const (
	InAir Footing = iota
	OnGround
	OnLadder
	InWater
)

// Motor is how a character answers its input.
type Motor struct {
	// Top is its speed at a full move, and Pace the share of it to use.
	Top, Pace, Swim          float64
	Acceleration, AirControl float64
	// Coasting is the share of its speed that it loses in a second with no move, at first.
	Coasting float64
	Step     float64
}

// Input is what a character is to be told.
type Input struct {
	Move               geom.Vec
	Press, Jump, Stoop bool
}

// Agent is a State with what it senses in this tick, and what it decides.
type Agent struct {
	State
	// ID staggers its checks among those of the others.
	ID   uint32
	Body *Body
	// Target is the character that it follows, or nil.
	Target  *Body
	Footing Footing
	// Carrier is the velocity of its ground, and Wall the normal of a moving body that it presses on.
	Carrier, Wall geom.Vec
	Motor
	Mesh *navmesh.Mesh
	// Tiles limits its searches, and Patience is the seconds without progress after which it gives up.
	Tiles    int
	Patience float64

	Input Input
	// Event is Arrived or NoPath if that has just come about, and Why says why there is no path.
	Event Status
	Why   error

	wish    geom.Vec // the level velocity that it wants
	heading geom.Vec // the same at length 1, or zero
	left    float64  // m of way
	barred  bool     // someone is in the way of the leap ahead
}

func level(v geom.Vec) geom.Vec { return geom.Vec{X: v.X, Z: v.Z} }

// rightOf turns a level vector a quarter to the right.
func rightOf(v geom.Vec) geom.Vec { return geom.Vec{X: -v.Z, Z: v.X} }

func (a *Agent) underWay() bool { return len(a.Path) > 0 }

func (a *Agent) leaping() bool { return a.underWay() && a.Path[a.Next].Action.Leaps() }

func (a *Agent) supported() bool { return a.Footing == OnGround || a.Footing == InWater }

// become changes the status, and reports it if it is new.
func (a *Agent) become(status Status, why error) {
	if a.Status != status {
		a.Status, a.Event, a.Why = status, status, why
	}
}
