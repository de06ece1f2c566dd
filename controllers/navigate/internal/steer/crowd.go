package steer

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/navigate/internal/navmesh"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Searches take turns, so that a thousand orders at once do not stall a frame.
const (
	// workPerSecond is in regions visited: about a millisecond in a tick of 1/60 s.
	workPerSecond = 300_000
	// workPerSearch stands for the rest of a search.
	workPerSearch = 20
)

// Crowd steps agents together.
type Crowd struct {
	// Debt is the work by which searches have overrun, and Turn the ID from which they go on.
	Debt int
	Turn uint32

	grid  grid
	near  []neighbour
	spare []navmesh.Waypoint
}

// Visit lists the fields that outlive a tick.
func (c *Crowd) Visit(v *fields.Visitor) {
	fields.Whole(v, &c.Debt, math.MaxInt32)
	fields.Whole(v, &c.Turn, math.MaxUint32)
}

// Step sets the Input and the Event of agents, which are in the order of their IDs, among all the bodies there are.
func (c *Crowd) Step(agents []*Agent, bodies []Body, tick uint64, dt float64) {
	if len(agents) == 0 {
		return
	}
	period := uint64(max(checkEvery/dt+0.5, 1))
	for _, a := range agents {
		a.Input, a.Event, a.Why, a.wish, a.barred = Input{}, Idle, nil, geom.Vec{}, false
		a.Retry, a.AsideFor, a.RankFor = max(a.Retry-dt, 0), max(a.AsideFor-dt, 0), max(a.RankFor-dt, 0)
		if a.left = a.wayLeft(); (tick+uint64(a.ID))%period == 0 {
			a.check()
		}
	}
	c.search(agents, dt)
	c.grid.fill(bodies)
	for _, a := range agents {
		c.lookBeforeLeaping(a)
		a.decide(dt)
	}
	for _, a := range agents {
		if !a.leaping() {
			c.steer(a, dt)
		}
	}
}

func (c *Crowd) search(agents []*Agent, dt float64) {
	allowed := int(workPerSecond * dt)
	first := 0
	for first < len(agents) && agents[first].ID < c.Turn {
		first++
	}
	c.Turn = 0
	for i := range agents {
		a := agents[(first+i)%len(agents)]
		if !a.Due || a.leaping() || a.Footing == InAir && a.underWay() || a.adrift() {
			continue
		}
		if c.Debt >= allowed {
			c.Turn = a.ID
			break
		}
		c.Debt += a.search(&c.spare) + workPerSearch
	}
	c.Debt = max(c.Debt-allowed, 0)
}

// adrift reports whether an agent should wait until it has come down, or floated up. It does for as long as its patience lasts.
func (a *Agent) adrift() bool {
	if a.Waited > a.Patience || a.Footing != InAir && a.Footing != InWater {
		return false
	}
	here, found := a.Mesh.Locate(a.Body.Feet)
	return !found || a.Body.Feet.Y-a.Mesh.Position(here).Y > a.Step
}

// decide sets the wish, as if it were alone.
func (a *Agent) decide(dt float64) {
	if a.left = a.wayLeft(); a.underWay() {
		a.watch(dt)
	} else if a.Due && a.Footing != OnGround {
		a.Waited += dt
	}
	if a.leaping() {
		a.leap(dt)
	}
	if a.underWay() && !a.leaping() {
		a.walk(dt)
	}
	if a.AsideFor > 0 && !a.leaping() {
		a.wish = a.Aside.Scale(asidePace * a.top())
	}
	if a.heading = a.wish.Unit(); a.RankFor == 0 {
		if a.Rank = a.left; a.Status != Moving {
			a.Rank += resting
		}
	}
}

// steer turns the wish of an agent on the ground into a move that minds the others.
func (c *Crowd) steer(a *Agent, dt float64) {
	c.near = c.grid.appendNear(c.near[:0], a)
	crowded := a.giveWay(c.near)
	if a.Footing == OnLadder && a.underWay() { // one beside its way has caught it
		rise := geom.Vec{Y: 4 * (a.Path[a.Next].At.Y - a.Body.Feet.Y - a.Step/4)}
		a.Input.Move = a.wish.Scale(0.5).Capped(1).Add(rise.Capped(1))
		return
	}
	if a.wish.IsZero() {
		if a.Footing == OnGround && a.Body.Velocity.Sub(a.Carrier).Len() > 2*creep {
			a.Input.Move = a.drive(level(a.Carrier))
		}
		return
	}
	if !crowded && a.underWay() {
		a.dodge()
		a.hop(dt)
	}
	a.Input.Move = a.drive(a.avoid(c.near))
	a.Input.Jump = a.Input.Press || a.Footing == InAir
}
